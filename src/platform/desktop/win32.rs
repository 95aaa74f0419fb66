//! The two calls into Windows that the standard library lacks.

#[allow(unsafe_code, reason = "both take a plain number and are sound for any value of it")]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn SetThreadExecutionState(flags: u32) -> u32;
}

/// Prints to the terminal that started the program, if one did. A windowed program has none of its own.
pub(super) fn attach_console() {
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    AttachConsole(ATTACH_PARENT_PROCESS);
}

/// Keeps the display on, until this is called again or the thread ends.
pub(super) fn keep_display_on(on: bool) {
    const ES_CONTINUOUS: u32 = 0x8000_0000;
    const ES_DISPLAY_REQUIRED: u32 = 0x2;
    SetThreadExecutionState(if on { ES_CONTINUOUS | ES_DISPLAY_REQUIRED } else { ES_CONTINUOUS });
}
