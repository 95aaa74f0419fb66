//! What the window system says and Slint does not pass on: a dropped file, the focus, and the end.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::winit::window::{Window, WindowId};
use slint::winit_030::{CustomApplicationHandler, EventResult};
use slint::{ComponentHandle, LogicalSize};

use super::dialogs;
use crate::platform::{Program, Threads};

/// It must exist before the app can, and does not keep it alive.
pub(super) struct Events<P> {
    pub(super) app: Weak<OnceCell<P>>,
    pub(super) threads: Threads,
}

impl<P: Program> Events<P> {
    pub(super) fn new(app: &Rc<OnceCell<P>>, threads: &Threads) -> Self {
        Self { app: Rc::downgrade(app), threads: threads.clone() }
    }

    pub(super) fn offer(&self, path: PathBuf) {
        with(&self.app, |app| {
            let (limit, app) = (app.largest_offer(), Weak::clone(&self.app));
            let offer = move |file| with(&app, |app| app.offer(file));
            self.threads.run(move || dialogs::read(&path, limit), Box::new(offer));
        });
    }
}

pub(super) fn with<P>(app: &Weak<OnceCell<P>>, action: impl FnOnce(&P)) {
    app.upgrade().as_deref().and_then(OnceCell::get).map(action);
}

impl<P: Program> CustomApplicationHandler for Events<P> {
    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        _: WindowId,
        _: Option<&Window>,
        _: Option<&slint::Window>,
        event: &WindowEvent,
    ) -> EventResult {
        match event {
            WindowEvent::DroppedFile(path) => self.offer(path.clone()),
            WindowEvent::Focused(true) => with(&self.app, P::catch_up),
            _ => {}
        }
        EventResult::Propagate
    }

    /// After Cmd+Q on macOS the event loop never returns, so this is the last chance.
    fn exiting(&mut self, _: &ActiveEventLoop) -> EventResult {
        with(&self.app, |app| {
            let window = app.window().window();
            let size = window.size().to_logical(window.scale_factor());
            let special = window.is_fullscreen() || window.is_maximized() || window.is_minimized();
            if !special && is_usable(&size) {
                app.remember_size(size);
            }
            app.put_away();
        });
        EventResult::Propagate
    }
}

/// Whether a size could be that of a window. The settings can be edited by hand.
pub(super) fn is_usable(size: &LogicalSize) -> bool {
    [size.width, size.height].iter().all(|side| (300.0..=5120.0).contains(side))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absurd_size_is_not_used() {
        let usable = |width, height| is_usable(&LogicalSize::new(width, height));
        assert!(usable(360.0, 640.0) && usable(3840.0, 2160.0));
        assert!(!usable(0.0, 700.0) && !usable(1024.0, 65_535.0));
    }
}
