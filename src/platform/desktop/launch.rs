//! Starts the desktop app: its window, the window's size, and a renderer that works.

use std::process::{Command, ExitCode};
use std::rc::Rc;
use std::{env, io};

use clap::Parser;
use slint::{ComponentHandle, LogicalSize, PlatformError};

use super::command_line::Arguments;
use super::host::Desktop;
use crate::platform::device::Device;
use crate::shell::App;
use crate::ui::Notices;

/// Slint's variable for choosing a renderer.
const BACKEND: &str = "SLINT_BACKEND";
/// Hands a warning that was never seen to the second start. A damaged file is found only once.
const UNSEEN_WARNING: &str = "PARLOR_UNSEEN_WARNING";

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
    if let Ok(warning) = env::var(UNSEEN_WARNING) {
        notices.set_warning(warning.into());
    }
    let weak = Rc::downgrade(&app);
    app.window().on_minimized_changed(move |minimized| {
        if let Some(app) = weak.upgrade() {
            app.set_foreground(!minimized);
        }
    });

    match app.window().run() {
        Ok(()) => {
            let size = window.size().to_logical(window.scale_factor());
            let special = window.is_fullscreen() || window.is_maximized() || window.is_minimized();
            if !special && is_sane(&size) {
                app.remember_size(size);
            }
            Ok(ExitCode::SUCCESS)
        }
        Err(_) if env::var_os(BACKEND).is_none_or(|choice| choice.is_empty()) => {
            let warning = notices.get_warning();
            drop(app);
            restart_without_opengl(&warning).map_err(|error| error.to_string())
        }
        Err(error) => Err(cause(error)),
    }
}

/// Whether a size could be that of a usable window. The settings can be edited by hand.
fn is_sane(size: &LogicalSize) -> bool {
    [size.width, size.height].iter().all(|side| (300.0..=5120.0).contains(side))
}

/// Slint learns that OpenGL is missing only once its event loop runs, and by then the process cannot
/// change its renderer. Probing beforehand would slow every start.
fn restart_without_opengl(warning: &str) -> io::Result<ExitCode> {
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(BACKEND, "winit-software");
    if !warning.is_empty() {
        command.env(UNSEEN_WARNING, warning);
    }
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    return Ok(if command.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
}

/// One line from Slint's report, which has several and names source files.
fn cause(error: PlatformError) -> String {
    let report = error.to_string();
    if report.contains("DISPLAY is set") {
        return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into();
    }
    let mut lines = report.lines().filter(|line| !line.starts_with("No backends"));
    let line = lines.next_back().unwrap_or_default();
    line.rsplit(": ").next().unwrap_or(line).into()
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
}
