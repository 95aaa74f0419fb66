//! The Parlor app: its window, its three rooms and what they share.
//!
//! This library exists for the `parlor` binary, the Android activity and the UI tests. It is not an
//! interface for other programs: those are the crates under `crates/`.

mod dreidel;
mod durak;
mod platform;
mod quiz;
mod rooms;
mod shell;
mod sound;
mod storage;

use parlor_ui as ui;

platform::export_activity!(rooms::App);

/// What the binary and the UI tests need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use parlor_ui::{AppWindow, Clicks, Nav, QuizMedia, QuizNav, Screen};

    pub use crate::platform::*;
    pub use crate::rooms::App;
    pub use crate::shell::{Entry, Language};
    pub use crate::sound::Sound;
}
