//! Linux, Windows and macOS.

mod clipboard;
mod command_line;
mod dialogs;
mod events;
mod host;
mod launch;
mod renderer;
#[cfg(windows)]
mod win32;

pub use launch::run;
