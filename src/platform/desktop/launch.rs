//! Starts the desktop app: its window, the window's size, and what is said when there can be none.

use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;
use slint::{ComponentHandle, LogicalSize, PlatformError};

use super::command_line::Arguments;
use super::host::Desktop;
use super::renderer;
use crate::platform::device::Device;
use crate::shell::App;
use crate::ui::Notices;

/// Runs Parlor as its command line asks.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    super::win32::attach_console();
    show(Arguments::parse()).unwrap_or_else(|cause| {
        eprintln!("parlor: cannot open a window: {cause}");
        ExitCode::FAILURE
    })
}

fn show(arguments: Arguments) -> Result<ExitCode, String> {
    // Left to Slint, this step would report its failure among those of its other attempts.
    slint::BackendSelector::new().select().map_err(cause)?;
    let app = Rc::new(App::start(Rc::new(Device::new(Desktop::default()))).map_err(cause)?);
    // The name of the .desktop file, by which a dock finds the window's icon.
    slint::set_xdg_app_id("parlor").map_err(cause)?;
    let (window, notices) = (app.window().window(), app.window().global::<Notices>());
    if let Some(size) = app.remembered_size().filter(is_sane) {
        window.set_size(size);
    }
    if let Some((screen, entry)) = arguments.destination() {
        app.open(screen, entry);
    }
    if let Some(warning) = renderer::unseen_warning() {
        notices.set_warning(warning.into());
    }
    let weak = Rc::downgrade(&app);
    app.window().on_minimized_changed(move |minimized| {
        if let Some(app) = weak.upgrade() {
            app.set_foreground(!minimized);
        }
    });

    match renderer::run(window) {
        Ok(()) => {
            let size = window.size().to_logical(window.scale_factor());
            let special = window.is_fullscreen() || window.is_maximized() || window.is_minimized();
            if !special && is_sane(&size) {
                app.remember_size(size);
            }
            Ok(ExitCode::SUCCESS)
        }
        Err(_) if !renderer::is_chosen_by_user() => {
            let warning = notices.get_warning();
            drop(app);
            renderer::restart_without_opengl(&warning).map_err(|error| error.to_string())
        }
        Err(error) => Err(cause(error)),
    }
}

/// Whether a size could be that of a usable window. The settings can be edited by hand.
fn is_sane(size: &LogicalSize) -> bool {
    [size.width, size.height].iter().all(|side| (300.0..=5120.0).contains(side))
}

/// Slint's report as one line, without the place in winit's source that it may begin with.
fn cause(error: PlatformError) -> String {
    let report = error.to_string();
    if report.contains("DISPLAY is set") {
        return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into();
    }
    let without_place = report.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    without_place.map_or(&*report, |(_, rest)| rest).replace('\n', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absurd_size_is_not_used() {
        let sane = |width, height| is_sane(&LogicalSize::new(width, height));
        assert!(sane(360.0, 640.0) && sane(3840.0, 2160.0));
        assert!(!sane(0.0, 700.0) && !sane(1024.0, 65_535.0));
    }

    #[test]
    fn a_cause_is_one_plain_line() {
        let report = "Error: os error at winit/src/mod.rs:788: Failed to connect:\nrefused";
        assert_eq!(cause(report.into()), "Failed to connect: refused");
    }
}
