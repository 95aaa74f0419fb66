//! Falls back from OpenGL to the software renderer.
//!
//! Slint 1.18 falls back by itself only if a renderer cannot be constructed. Its OpenGL renderer always
//! can, and meets a missing driver when the running event loop makes the window. By then neither the
//! backend nor the renderer can be chosen again, and winit allows one event loop to a process. Making a
//! context of our own beforehand would load the driver twice at every start, so Parlor starts again.

use std::cell::Cell;
use std::process::{Command, ExitCode};
use std::rc::Rc;
use std::time::Duration;
use std::{env, io};

use slint::{PlatformError, Timer, TimerMode, Window};

/// Slint's variable for choosing a renderer.
const BACKEND: &str = "SLINT_BACKEND";
/// Hands a warning that was never seen to the second start. A damaged file is found only once.
const UNSEEN_WARNING: &str = "PARLOR_UNSEEN_WARNING";
/// How often a window that has not been drawn yet is looked into.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) fn is_chosen_by_user() -> bool {
    env::var_os(BACKEND).is_some_and(|choice| !choice.is_empty())
}

/// Shows the window until it is closed.
///
/// When Slint cannot make the window, it may keep the error and run on with nothing on the screen. So
/// until the first frame, the loop is stopped now and then, which makes it give up any such error.
pub(super) fn run(window: &Window) -> Result<(), PlatformError> {
    let (watch, interrupted) = (Rc::new(Timer::default()), Rc::new(Cell::new(false)));
    let (on_frame, on_time) = (Rc::clone(&watch), Rc::clone(&interrupted));
    // The software renderer refuses the notifier, and needs no watching.
    if cfg!(target_os = "linux")
        && window.set_rendering_notifier(move |_, _| on_frame.stop()).is_ok()
    {
        watch.start(TimerMode::Repeated, PATIENCE, move || {
            on_time.set(slint::quit_event_loop().is_ok());
        });
    }
    window.show()?;
    loop {
        slint::run_event_loop()?;
        if !interrupted.take() || !window.is_visible() {
            return window.hide();
        }
    }
}

/// Runs Parlor again with the same arguments. On Unix that replaces this process.
pub(super) fn restart_without_opengl(warning: &str) -> io::Result<ExitCode> {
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

/// The warning that the first start passed to [`restart_without_opengl`].
pub(super) fn unseen_warning() -> Option<String> {
    env::var(UNSEEN_WARNING).ok()
}
