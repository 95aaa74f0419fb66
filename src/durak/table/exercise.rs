//! What the table adds for a puzzle or a second try at a mistake: a perfect defence, and a verdict.

use games::Record;
use games::durak::{Analysis, Durak, Judgement, Move, Seat};
use parlor_jobs::durak::{Analyse, Defence, Defend};
use slint::SharedString;

use super::{DurakTable, LOOK};
use crate::durak::data::Exercise;
use crate::durak::words::{Words, join, percent};
use crate::shell::{Table, Task, count};

/// The moves of a refutation that are told. The table shows the rest.
const MOVES_TOLD: usize = 4;

#[derive(Default)]
pub(super) enum Verdict {
    #[default]
    None,
    Awaited {
        _search: Task,
    },
    /// A puzzle's win has slipped, and the best play goes on like this.
    Refuted(Vec<(Seat, Move)>),
    /// Of a second try.
    Judged(Judgement),
}

impl DurakTable {
    pub(super) fn defend_puzzle(&mut self, record: &Record<Durak>) {
        let Some(you) = self.you() else { return };
        self.sitting.search(&Defend(record.clone(), you), |table, defence| {
            let Some(Defence { best, refutation }) = defence else { return };
            if !refutation.is_empty() && !table.has_failed() {
                table.give(Verdict::Refuted(refutation));
            }
            let pause = table.pause(LOOK);
            table.sitting.decide(best, pause);
        });
    }

    /// Looks for the refutation of a move by `seat` in a puzzle, if the computer does not answer it.
    pub(super) fn check_puzzle_move(&mut self, seat: Seat) {
        let Some((record, notes)) = self.record().zip(self.sitting.notes()) else { return };
        let moves_again = seat == notes.seat && self.your_turn().is_some();
        if notes.is_puzzle() && moves_again && !self.has_failed() {
            let checked = self.this.call1(|table, defence: Option<Option<Defence>>| {
                let line = defence.flatten().map(|defence| defence.refutation);
                table.give(
                    line.filter(|line| !line.is_empty()).map_or(Verdict::None, Verdict::Refuted),
                );
            });
            let job = Defend(record.clone(), seat);
            self.verdict = Verdict::Awaited { _search: self.shell.run(&job, checked) };
        }
    }

    /// Asks the coach about the move that has just been played, if it is a second try.
    pub(super) fn judge_retry(&mut self) {
        let Some((record, notes)) = self.record().zip(self.sitting.notes()) else { return };
        let after = notes.moves_given();
        if matches!(notes.exercise, Some(Exercise::Retry(_))) && record.actions().len() == after + 1
        {
            let judged = self.this.call1(|table, analysis: Option<Option<Analysis>>| {
                let judgement = analysis.flatten().map(|analysis| analysis.judgement);
                table.give(judgement.map_or(Verdict::None, Verdict::Judged));
            });
            let job = Analyse { record: record.clone(), after };
            self.verdict = Verdict::Awaited { _search: self.shell.run(&job, judged) };
        }
    }

    fn give(&mut self, verdict: Verdict) {
        self.verdict = verdict;
        self.words().inspect(|words| self.shell.announce(self.task(words)));
        self.go_on();
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(
            self.verdict,
            Verdict::Refuted(_) | Verdict::Judged(Judgement { mistake: Some(_), .. })
        )
    }

    pub(super) fn exercise(&self) -> Option<Exercise> {
        self.sitting.notes()?.exercise
    }

    pub(super) fn exercise_title(&self, words: &Words) -> Option<SharedString> {
        Some(match self.exercise()? {
            Exercise::Puzzle(number) => words.puzzles().invoke_name(count(number)),
            Exercise::Slip => words.puzzles().get_from_your_game(),
            Exercise::Retry(_) => words.puzzles().get_second_try(),
        })
    }

    /// What is to be done, or how it has gone. Empty unless this is an exercise.
    pub(super) fn task(&self, all: &Words) -> SharedString {
        let words = all.puzzles();
        let is_fresh = self.record().zip(self.sitting.notes());
        let is_fresh =
            is_fresh.is_some_and(|(record, notes)| record.actions().len() == notes.moves_given());
        match (&self.verdict, self.exercise()) {
            (Verdict::Awaited { .. }, _) => all.coach.get_thinking(),
            (Verdict::Refuted(line), _) => words.invoke_refuted(all.line(line, MOVES_TOLD)),
            (Verdict::Judged(Judgement { chance, mistake, .. }), _) => {
                let verdict =
                    if mistake.is_some() { words.get_no_better() } else { words.get_better() };
                join([verdict, all.coach.invoke_chances(percent(*chance))], " ")
            }
            (_, Some(Exercise::Retry(played))) if is_fresh => {
                words.invoke_find_better(all.played(all.seating.you, played))
            }
            (_, Some(Exercise::Retry(_)) | None) => SharedString::new(),
            (_, Some(Exercise::Puzzle(_))) if is_fresh => words.get_one_move_wins(),
            _ => words.get_play_to_win(),
        }
    }
}
