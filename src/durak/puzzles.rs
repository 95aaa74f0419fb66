//! The page of puzzles: Parlor's own, and the won endings that the player let slip.

use std::rc::Rc;

use chrono::Datelike;
use games::durak::{Level, Puzzle};
use games::session::Seated;
use parlor_jobs::durak::FindSlip;

use super::data::{Exercise, GameNotes, Puzzles, SavedGame, Score, Solved, Start, archive};
use crate::shell::{Handle, Shell, Task, count, date_and_time, index, model};
use crate::storage::Stored;
use crate::ui::{DurakPuzzle, DurakPuzzlesAdapter, DurakSlip, DurakSolved};

/// Each day's puzzle lies this far on from the day before's. It has no factor in common with their
/// number, so all come up in turn, and the grades alternate.
const DAILY_STRIDE: usize = 137;
const SLIPS_LISTED: usize = 20;

pub(super) struct PuzzlesPage {
    this: Handle<Self>,
    shell: Rc<Shell>,
    puzzles: Stored<Puzzles>,
    grade: usize,
    /// The past games that are still to be searched, the latest last.
    unsearched: Vec<String>,
    search: Option<Task>,
}

impl PuzzlesPage {
    pub(super) fn connect(shell: &Rc<Shell>, this: Handle<Self>, puzzles: Stored<Puzzles>) -> Self {
        shell.global::<DurakPuzzlesAdapter>().on_choose_grade(this.call1(|page, grade| {
            page.grade = index(grade);
            page.show();
        }));
        Self {
            this,
            shell: Rc::clone(shell),
            puzzles,
            grade: 0,
            unsearched: Vec::new(),
            search: None,
        }
    }

    /// Looks through the past games that it has not seen, for as long as the page is on screen.
    pub(super) fn set_active(&mut self, active: bool) {
        if !active {
            self.search = None;
        } else if self.search.is_none() {
            let searched: Vec<_> =
                self.puzzles.reload().searched.iter().map(|id| archive::file(id)).collect();
            let latest =
                archive::files(self.shell.store()).into_iter().take(Puzzles::GAMES_SEARCHED);
            self.unsearched = latest.rev().filter(|file| !searched.contains(file)).collect();
            self.search_on();
        }
    }

    fn search_on(&mut self) {
        let store = self.shell.store();
        let next = std::iter::from_fn(|| self.unsearched.pop())
            .find_map(|file| archive::load(store, &file));
        self.search = next.map(|SavedGame { notes, record }| {
            let (seat, is_won) = (notes.seat, notes.score(record.state()) == Some(Score::Win));
            let done = self.this.call1(move |page, slip: Option<Option<usize>>| {
                if let Some(slip) = slip {
                    // What a practice game was given belongs to the game that it came from.
                    let slip = slip.filter(|&moves| !is_won && moves >= notes.moves_given());
                    let id = notes.id.clone();
                    page.puzzles.change(move |puzzles| puzzles.note_search(&id, slip));
                }
                page.search_on();
                page.show();
            });
            self.shell.run(&FindSlip(record, seat), done)
        });
    }

    pub(super) fn show(&self) {
        let (adapter, puzzles) = (self.shell.global::<DurakPuzzlesAdapter>(), self.puzzles.get());
        let row = |number: usize| DurakPuzzle {
            number: count(number),
            grade: count(Puzzle::all()[number - 1].grade()),
            solved: mark(puzzles.solved.get(&number).copied()),
        };
        let day = self.shell.date().num_days_from_ce().unsigned_abs() as usize;
        adapter.set_today(row(day * DAILY_STRIDE % Puzzle::all().len() + 1));
        let all = (1..=Puzzle::all().len()).map(row);
        let listed: Vec<_> = all.filter(|row| index(row.grade) == self.grade).collect();
        let is_open = |row: &&DurakPuzzle| row.solved == DurakSolved::No;
        adapter.set_grade(count(self.grade));
        adapter.set_next(listed.iter().find(is_open).map_or(0, |row| row.number));
        adapter.set_solved(count(listed.len() - listed.iter().filter(is_open).count()));
        adapter.set_puzzles(model(listed));

        let mut slips: Vec<_> = puzzles.slips.iter().rev().collect();
        slips.sort_by_key(|(_, slip)| slip.solved.is_some());
        adapter.set_slips(model(slips.into_iter().take(SLIPS_LISTED).filter_map(|(id, slip)| {
            let started = self.started(id)?;
            Some(DurakSlip { id: id.into(), started, solved: mark(slip.solved) })
        })));
        adapter.set_is_searching(self.search.is_some());
    }

    /// When a game began, by its id.
    fn started(&self, id: &str) -> Option<slint::SharedString> {
        let utc = GameNotes::time_of(id)?;
        let local = utc.with_timezone(self.shell.date().offset());
        Some(date_and_time(local.naive_local()))
    }

    pub(super) fn puzzle(number: usize) -> Option<Start> {
        let record = Puzzle::all().get(number.checked_sub(1)?)?.record();
        Some(Start {
            seat: record.state().to_move()?,
            played_on_from: Some(String::new()),
            exercise: Some(Exercise::Puzzle(number)),
            ..Start::new(record, vec![Level::Expert; 2])
        })
    }

    pub(super) fn slip(&self, id: &str) -> Option<Start> {
        let moves = self.puzzles.get().slips.get(id)?.moves;
        let game = archive::load(self.shell.store(), &archive::file(id))?;
        Some(Start { exercise: Some(Exercise::Slip), ..Start::branch(&game, moves) })
    }

    /// The first puzzle after this one, and of its kind, that has not been solved.
    pub(super) fn next(&self, notes: &GameNotes) -> Option<Start> {
        let puzzles = self.puzzles.get();
        if let Some(Exercise::Puzzle(number)) = notes.exercise {
            let mut later = (number.saturating_add(1)..=Puzzle::all().len()).chain(1..number);
            return Self::puzzle(later.find(|number| !puzzles.solved.contains_key(number))?);
        }
        let own = notes.played_on.as_ref().map(|from| &from.game);
        let mut open = puzzles
            .slips
            .iter()
            .rev()
            .filter(|(id, slip)| slip.solved.is_none() && Some(*id) != own);
        open.find_map(|(id, _)| self.slip(id))
    }
}

fn mark(solved: Option<Solved>) -> DurakSolved {
    match solved {
        None => DurakSolved::No,
        Some(Solved::WithHelp) => DurakSolved::WithHelp,
        Some(Solved::Alone) => DurakSolved::Alone,
    }
}
