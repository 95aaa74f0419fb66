//! This device as the screen for a class whose moderator is at another.

use std::collections::BTreeSet;

use parlor_jobs::picture::{MOST_BYTES, Picture};
use questions::PictureId;
use relay::Heard;

use super::{Board, Piece};
use crate::quiz::media::Media;
use crate::quiz::phones::letters::{All, Ask, Own};
use crate::quiz::table::Stage;
use crate::quiz::{DIALECT, QuizRoom};
use crate::shell::{Poster, Room, Shell, Ticket, Visit};
use crate::ui::{QuizNav, QuizPage};

pub(crate) struct Watch {
    visit: Visit,
    stage: Stage,
    /// Those of the question on show.
    pictures: BTreeSet<PictureId>,
    /// The one of them that has been asked for, as far as it has come.
    fetching: Option<(PictureId, Vec<u8>)>,
}

impl QuizRoom {
    pub(in crate::quiz) fn watch(&mut self, ticket: Ticket) {
        let hear = self.this.call1(|room, heard| {
            if let Some(watch) = &mut room.watch {
                watch.hear(&room.shell, &room.media, heard);
            }
        });
        let (visit, stage) =
            (Visit::begin(&self.shell, DIALECT, ticket, hear), Stage::new(&self.shell));
        self.watch = Some(Watch { visit, stage, pictures: BTreeSet::new(), fetching: None });
        Poster::show(None, &self.shell);
        self.shell.global::<QuizNav>().set_shows_board(false);
        self.jump(&[QuizPage::Watch]);
    }

    pub(in crate::quiz) fn stop_watching(&mut self) {
        if self.watch.take().is_some() {
            self.media.expect(&BTreeSet::new());
        }
    }
}

impl Watch {
    fn hear(&mut self, shell: &Shell, media: &Media, heard: Heard) {
        match self.visit.hear(heard) {
            Some((All::Board(board), Own::Screen { piece })) if board.is_sound() => {
                self.fetch(media, &board, piece);
                board.show(shell, &mut self.stage);
                self.stage.announce();
            }
            Some((All::Door { .. }, _)) => self.visit.ask(&Ask::Watch),
            Some(_) => self.visit.reject(),
            None => _ = self.fetching.take_if(|_| !self.visit.is_up()),
        }
    }

    /// Takes a piece of a picture, and asks for the next.
    fn fetch(&mut self, media: &Media, board: &Board, piece: Option<Piece>) {
        if std::mem::replace(&mut self.pictures, board.pictures()) != self.pictures {
            self.fetching = None;
            media.expect(&self.pictures);
        }
        let (id, bytes) = match (self.fetching.take(), piece) {
            (Some((id, mut bytes)), Some(piece)) if (id, bytes.len()) == (piece.id, piece.from) => {
                bytes.extend(piece.bytes());
                if bytes.len() > piece.from && bytes.len() < piece.length.min(MOST_BYTES) {
                    (id, bytes)
                } else {
                    media.lend(vec![Picture { id, bytes: bytes.into() }]);
                    return self.fetch(media, board, None);
                }
            }
            (Some(waiting), _) => return self.fetching = Some(waiting),
            (None, _) => match media.expected() {
                Some(id) => (id, Vec::new()),
                None => return,
            },
        };
        self.visit.ask(&Ask::Picture { id, from: bytes.len() });
        self.fetching = Some((id, bytes));
    }
}
