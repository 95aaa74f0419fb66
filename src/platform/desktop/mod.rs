//! Linux, Windows and macOS.

mod awake;
mod command_line;
mod host;
mod launch;
mod renderer;
#[cfg(windows)]
mod win32;

pub use launch::run;
