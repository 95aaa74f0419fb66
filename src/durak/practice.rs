//! Games beside the real one: practice from a review, second tries and puzzles. Each has a place of its
//! own, so none of them ends the game in progress.

use slint::SharedString;

use super::DurakRoom;
use super::data::{SavedGame, Slot, Start};
use super::puzzles::PuzzlesPage;
use super::seating::Seating;
use super::words::Words;
use crate::shell::{AnyTable, Handle, Room, Shell, Table, index};
use crate::ui::{DurakAdapter, DurakPage, DurakPuzzlesAdapter, DurakWords};

pub(super) fn connect(shell: &Shell, this: &Handle<DurakRoom>) {
    let adapter = shell.global::<DurakAdapter>();
    adapter.on_learn(this.call(|room| {
        if room.may_step_aside() {
            room.table.teach();
            room.jump(&[DurakPage::Table]);
        }
    }));
    adapter.on_play_on(this.call(|room| room.practise(room.review.play_on())));
    adapter.on_resume_practice(this.call(|room| {
        if room.may_step_aside() {
            room.table.turn_to(Slot::Practice);
            room.table.resume();
            room.jump(&[DurakPage::Table]);
        }
    }));
    adapter.on_retry(this.call(|room| room.exercise(room.review.retry())));
    adapter.on_start_over(this.call(|room| {
        let again = room.table.saved().map(|(record, notes)| {
            let game = SavedGame { notes: notes.clone(), record: record.clone() };
            Start {
                played_on_from: notes.played_on.as_ref().map(|from| from.game.clone()),
                exercise: notes.exercise,
                hands_seen: notes.helped,
                ..Start::branch(&game, notes.moves_given())
            }
        });
        room.exercise(again.filter(|start| start.exercise.is_some()));
    }));
    adapter.on_next_puzzle(this.call(|room| {
        match room.table.saved().and_then(|(_, notes)| room.puzzles.next(notes)) {
            None => _ = room.close_page(),
            next => room.exercise(next),
        }
    }));
    adapter.on_leave_table(this.call(|room| _ = room.close_page()));

    let puzzles = shell.global::<DurakPuzzlesAdapter>();
    puzzles.on_play(this.call1(|room, number| room.exercise(PuzzlesPage::puzzle(index(number)))));
    puzzles
        .on_play_slip(this.call1(|room, id: SharedString| room.exercise(room.puzzles.slip(&id))));
}

impl DurakRoom {
    /// A line about the practice game, if one is in progress.
    pub(super) fn practice_progress(&self) -> Option<SharedString> {
        let SavedGame { notes, record } = self.shell.store().load(Slot::Practice.file())?;
        let words = Words::new(self.shell.window(), Seating::new(&notes, record.state()));
        (!notes.is_closed(record.state())).then(|| words.progress(record.state()))
    }

    /// Whether the table is free for another game. It is not while guests are playing at it.
    fn may_step_aside(&self) -> bool {
        let is_taken = self.playing().is_some() && self.hosted.hosting.is_inviting();
        if is_taken {
            self.shell.toast(self.shell.global::<DurakWords>().get_not_now());
        }
        !is_taken
    }

    fn practise(&mut self, start: Option<Start>) {
        if start.is_some() && self.may_step_aside() {
            // Back must not lead to the table any more, even if the new game is then declined.
            self.jump(&self.pages_but_the_table());
            self.play(start);
            // The review shares the felt, which the table has cleared.
            if self.trail.page() == DurakPage::Review {
                self.review.show();
            }
        }
    }

    /// Back leads from it to the page where it was chosen.
    fn exercise(&mut self, start: Option<Start>) {
        let Some(start) = start.filter(|_| self.may_step_aside()) else { return };
        self.table.turn_to(Slot::Exercise);
        let game = self.new_game(start);
        self.table.begin(game);
        self.jump(&[self.pages_but_the_table(), vec![DurakPage::Table]].concat());
    }

    fn pages_but_the_table(&self) -> Vec<DurakPage> {
        self.trail.pages().iter().copied().filter(|&page| page != DurakPage::Table).collect()
    }
}
