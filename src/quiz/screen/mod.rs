//! The screen for the class: a second window of the moderator's Parlor, or another device's. Both show a
//! [`Board`], in which there is no answer before its time.

mod board;
mod watch;

use std::rc::Rc;

use slint::{CloseRequestResponse, ComponentHandle, PlatformError};

pub(super) use self::board::{Board, Piece};
pub(super) use self::watch::Watch;
use super::media::Media;
use super::table::Stage;
use crate::shell::Shell;
use crate::ui::{Nav, QuizNav, QuizPage, Screen};

/// It closes when it is dropped.
pub(super) struct SecondWindow {
    shell: Rc<Shell>,
    stage: Stage,
    _media: Media,
}

impl SecondWindow {
    /// `closed` is called when the user closes it.
    pub(super) fn open(first: &Shell, closed: impl Fn() + 'static) -> Result<Self, PlatformError> {
        let shell = Rc::new(first.beside()?);
        let window = shell.window();
        window.set_for_class(true);
        shell.global::<Nav>().set_screen(Screen::Quiz);
        shell.global::<QuizNav>().set_page(QuizPage::Watch);
        window.window().on_close_requested(move || {
            closed();
            CloseRequestResponse::HideWindow
        });
        let weak = window.as_weak();
        shell.global::<Nav>().on_back(move || {
            weak.upgrade().map(|window| window.window().set_fullscreen(false)).is_some()
        });
        window.show()?;
        Ok(Self { stage: Stage::new(&shell), _media: Media::connect(&shell), shell })
    }

    pub(super) fn is_open(&self) -> bool {
        self.shell.window().window().is_visible()
    }

    pub(super) fn show(&mut self, board: &Board) {
        board.show(&self.shell, &mut self.stage);
    }
}

impl Drop for SecondWindow {
    fn drop(&mut self) {
        self.shell.window().hide().ok();
    }
}
