//! The program, for a desktop or a web page.

// Without this, Windows opens a console beside the window.
#![windows_subsystem = "windows"]

use parlor::internal::{App, run};

fn main() -> std::process::ExitCode {
    run::<App>()
}
