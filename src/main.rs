//! The desktop program.

// Without this, Windows opens a console beside the window.
#![windows_subsystem = "windows"]

#[cfg(not(target_os = "android"))]
fn main() -> std::process::ExitCode {
    parlor::internal::run()
}

/// Android starts the library's `android_main` instead.
#[cfg(target_os = "android")]
fn main() {}
