//! The one call into Windows that the standard library lacks.

#[allow(unsafe_code, reason = "it takes a plain number and is sound for any value of it")]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

/// Prints to the terminal that started the program, if one did. A windowed program has none of its own.
pub(super) fn attach_console() {
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    AttachConsole(ATTACH_PARENT_PROCESS);
}
