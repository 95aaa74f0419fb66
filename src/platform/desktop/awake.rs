//! Keeps a desktop's screen on, by the means that its system comes with.

#[cfg(not(windows))]
use std::process::{ChildStdin, Command, Stdio};

/// The screen stays on until this is dropped.
pub(super) struct Awake {
    #[cfg(not(windows))]
    _input: Option<ChildStdin>,
}

#[cfg(not(windows))]
impl Awake {
    /// Each of these tools keeps the screen on while it runs a command. That command is `cat`, which
    /// ends when its input closes, and so never outlives Parlor, even a Parlor that is killed.
    pub(super) fn begin() -> Self {
        let desktop = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
        let (tool, options): (_, &[_]) = if cfg!(target_os = "macos") {
            ("caffeinate", &["-d"])
        } else if desktop.contains("GNOME") {
            ("gnome-session-inhibit", &["--inhibit", "idle", "--app-id", "parlor"])
        } else {
            ("systemd-inhibit", &["--what=idle", "--who=Parlor", "--why=A game is on"])
        };
        let mut command = Command::new(tool);
        command.args(options).arg("cat");
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Without the tool, the screen dims as it always does.
        let input = command.spawn().ok().and_then(|mut child| {
            let input = child.stdin.take();
            std::thread::spawn(move || child.wait());
            input
        });
        Self { _input: input }
    }
}

#[cfg(windows)]
impl Awake {
    pub(super) fn begin() -> Self {
        super::win32::keep_display_on(true);
        Self {}
    }
}

#[cfg(windows)]
impl Drop for Awake {
    fn drop(&mut self) {
        super::win32::keep_display_on(false);
    }
}
