//! Stores a change to a bank, and keeps its listing true.
//!
//! The change is made on the file as it is then. If another window replaces the file meanwhile, that
//! one's stays, and the change is made again on it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use parlor_jobs::ByteBuf;
use parlor_jobs::bank::NewBank;
use parlor_jobs::revise::{Change, Found, Revise, Revised};
use slint::Timer;

use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Listing};
use crate::quiz::editor::{Editor, Subject};
use crate::ui::QuizNav;

/// Is given the change as it was made, or `None` if its question is no longer in the bank.
type Then = Box<dyn FnOnce(&mut QuizRoom, Option<Change>)>;

impl QuizRoom {
    pub(super) fn revise_bank(
        &mut self,
        change: Change,
        then: impl FnOnce(&mut Self, Option<Change>) + 'static,
    ) {
        self.try_change(change, Box::new(then));
    }

    fn try_change(&mut self, change: Change, then: Then) {
        let Some(Editor { id, subject: Subject::Bank(bank), .. }) = &self.editor else { return };
        let (id, query, seed) = (id.clone(), bank.list.query().to_owned(), self.shell.seed());
        let base = Rc::new(Cell::new(ByteBuf::new()));
        let read = Rc::clone(&base);
        let job = move |stored: ByteBuf| {
            read.set(stored.clone());
            Revise { stored, change, query, seed }
        };
        self.run_job_on(&id.clone(), job, move |room, Revised { made, found }| {
            let Some((change, new)) = made else { return room.end_change(found, None, then) };
            let (this, file, listed) = (room.this.clone(), id.bank_file(), Listing::from(&new));
            let NewBank { stored, .. } = new;
            let done = move |room: &mut Self, stands| {
                room.set_writing(false);
                if stands {
                    room.list_change(&id, change.clone(), listed.content);
                    room.end_change(found, Some(change), then);
                } else {
                    room.try_change(change, then);
                }
            };
            room.set_writing(true);
            room.shell.store().replace(&file, &base.take(), &stored, move |stands| {
                // The store may answer in the middle of a call from the room.
                Timer::single_shot(Duration::ZERO, move || this.with(|room| done(room, stands)));
            });
        });
    }

    fn set_writing(&mut self, is_writing: bool) {
        self.bank_editor().into_iter().for_each(|bank| bank.is_writing = is_writing);
        self.cancel_job();
        self.shell.global::<QuizNav>().set_busy(is_writing);
    }

    /// `new` is the content of a listing for the changed bank, of which nothing has been played.
    fn list_change(&mut self, id: &BoardId, change: Change, new: Content) {
        self.library.reload_one(id);
        self.library.change(id, move |listing| {
            let mut new = new.clone();
            if let (Content::Bank { used: played, .. }, Content::Bank { used, .. }) =
                (&listing.content, &mut new)
            {
                used.clone_from(played);
                change.renumber(used);
                listing.content = new;
            }
        });
    }

    fn end_change(&mut self, found: Found, made: Option<Change>, then: Then) {
        let Some(bank) = self.bank_editor() else { return };
        bank.list.set_found(found);
        bank.list.is_fresh = true;
        then(self, made);
        self.bank_editor().into_iter().for_each(|bank| bank.list.is_fresh = false);
        self.fill_editor(false);
    }
}
