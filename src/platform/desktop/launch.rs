//! Starts the desktop app, and says why when there can be no window.

use std::cell::OnceCell;
use std::env;
use std::error::Error;
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;
use slint::{BackendSelector, ComponentHandle};

use super::command_line::Arguments;
use super::events::{self, Events};
use super::host::Desktop;
use super::renderer;
use crate::platform::native::Device;
use crate::platform::{Program, bundle_fonts};
use crate::ui::Notices;

/// Runs the app as its command line asks.
pub fn run<P: Program>() -> ExitCode {
    #[cfg(windows)]
    super::win32::attach_console();
    show::<P>(Arguments::parse()).unwrap_or_else(|cause| {
        eprintln!("parlor: cannot open a window: {}", cause.to_string().replace('\n', " "));
        ExitCode::FAILURE
    })
}

fn show<P: Program>(arguments: Arguments) -> Result<ExitCode, Box<dyn Error>> {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    if cfg!(target_os = "linux") && !displays.into_iter().any(is_set) {
        return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into());
    }
    let (slot, device) = (Rc::new(OnceCell::new()), Rc::new(Device::new(Desktop::default())));
    let events = || Events::<P>::new(&slot, &device.threads);
    BackendSelector::new().with_winit_custom_application_handler(events()).select()?;
    bundle_fonts();
    let app = P::start(device.clone())?;
    let app = slot.get_or_init(|| app);
    device.host.window.get_or_init(|| app.window().as_weak());
    // The name of the .desktop file, by which a dock finds the window's icon.
    slint::set_xdg_app_id("parlor")?;

    let (window, notices) = (app.window().window(), app.window().global::<Notices>());
    if let Some(size) = app.remembered_size().filter(events::is_usable) {
        window.set_size(size);
    }
    if let Some((screen, file)) = arguments.destination() {
        file.map_or_else(|| app.resume(screen), |path| events().offer(path));
    }
    if let Some(warning) = renderer::unseen_warning() {
        notices.set_warning(warning.into());
    }
    let weak = Rc::downgrade(&slot);
    app.window().on_minimized_changed(move |minimized| {
        events::with(&weak, |app| app.set_foreground(!minimized));
    });

    match renderer::run(window) {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(_) if !renderer::is_chosen_by_user() => {
            app.put_away();
            Ok(renderer::restart_without_opengl(&notices.get_warning())?)
        }
        Err(error) => Err(error.into()),
    }
}
