//! The result of a game that is closed, and how its players stand.

use games::durak::{Durak, Outcome, Seat};
use slint::{ComponentHandle, SharedString};

use super::{Words, join};
use crate::durak::data::{GameNotes, Score};
use crate::shell::count;
use crate::ui::{DurakPuzzleWords, DurakResult, DurakResultWords, DurakScore, DurakStanding};

impl<'a> Words<'a> {
    pub(in crate::durak) fn results(&self) -> DurakResultWords<'a> {
        self.window.global()
    }

    pub(in crate::durak) fn puzzles(&self) -> DurakPuzzleWords<'a> {
        self.window.global()
    }

    pub(in crate::durak) fn result(&self, notes: &GameNotes, game: &Durak) -> DurakResult {
        let mut result = match notes.score(game) {
            score if notes.is_puzzle() => return self.of_puzzle(score == Some(Score::Win)),
            score => self.for_all(notes, game).unwrap_or_else(|| self.own(notes, game, score)),
        };
        let words = self.results();
        let epaulettes = game.epaulettes().map(|(seat, number)| {
            let who = if self.is_shared(notes) { self.name(seat) } else { self.who(seat) };
            words.invoke_epaulettes(who, number > 1)
        });
        let series = notes.match_after(game).map(|series| match series.loser() {
            None => words.invoke_match_goes_on(series.game.into(), series.to.into()),
            Some(seat) if self.is_shared(notes) => {
                words.invoke_match_lost_by(self.side(game, seat))
            }
            Some(_) if series.is_lost_by(notes.seat) => words.get_match_lost(),
            Some(_) if game.position().rules().players == 2 || game.position().rules().teams => {
                words.get_match_won()
            }
            Some(seat) => words.invoke_match_lost_by(self.name(seat)),
        });
        result.detail = join([result.detail].into_iter().chain(epaulettes).chain(series), " ");
        result.epaulettes = game.epaulettes().map_or(0, |(_, number)| count(number));
        result
    }

    /// Everybody in the order of going out, unless that says no more than the result.
    pub(in crate::durak) fn standings(
        &self,
        notes: &GameNotes,
        game: &Durak,
    ) -> Vec<DurakStanding> {
        let (rules, series) = (game.position().rules(), notes.match_after(game));
        let row = |seat: Seat| DurakStanding {
            place: count(match notes.is_fool(game, seat) {
                is_fool if rules.teams => 1 + usize::from(is_fool),
                true => rules.players,
                false => game.place(seat),
            }),
            portrait: self.portrait(seat),
            name: if self.is_shared(notes) { self.name(seat) } else { self.label(seat) },
            is_own: !self.is_shared(notes) && rules.are_on_one_side(notes.seat, seat),
            fools: series.as_ref().map_or(0, |series| series.fools[seat].into()),
            of: series.as_ref().map_or(0, |series| series.to.into()),
            epaulettes: series.as_ref().map_or(0, |series| series.epaulettes[seat].into()),
        };
        let has_places = rules.players > 2 && game.position().outcome().is_some();
        let seats = (0..rules.players).filter(|_| has_places || series.is_some());
        let mut rows: Vec<_> = seats.map(row).collect();
        rows.sort_by_key(|row| row.place);
        rows
    }

    /// What a list of games says beyond the headline.
    pub(in crate::durak) fn remark(&self, notes: &GameNotes, game: &Durak) -> SharedString {
        match notes.score(game) {
            _ if notes.is_cut_short(game) => SharedString::new(),
            _ if !notes.counts(game) => self.results().get_practice(),
            Some(Score::Win) if notes.helped => self.results().get_helped(),
            _ => SharedString::new(),
        }
    }

    fn of_puzzle(&self, is_solved: bool) -> DurakResult {
        let (words, rest) =
            (self.puzzles(), DurakResult { portrait: -1, ..DurakResult::default() });
        match is_solved {
            true => DurakResult { score: DurakScore::Win, headline: words.get_solved(), ..rest },
            false => DurakResult {
                score: DurakScore::Loss,
                headline: words.get_not_solved(),
                detail: words.get_there_was_a_win(),
                ..rest
            },
        }
    }

    fn own(&self, notes: &GameNotes, game: &Durak, score: Option<Score>) -> DurakResult {
        let (words, position) = (self.results(), game.position());
        let teams = position.rules().teams;
        let (score, headline) = match score {
            Some(Score::Win) => (DurakScore::Win, words.invoke_won(teams)),
            Some(Score::Tie) => (DurakScore::Tie, words.get_tied()),
            _ if notes.left => (DurakScore::Loss, words.get_gave_up()),
            _ => (DurakScore::Loss, words.invoke_lost(teams)),
        };
        let held = position.hand(notes.seat).len();
        let (fool, ending) = match position.outcome() {
            _ if score == DurakScore::Loss && held > 0 => {
                (Some(notes.seat), words.invoke_left_with(count(held)))
            }
            Some(Outcome::Fool(seat)) => {
                let seat = game.epaulettes().map_or(seat, |(wearer, _)| wearer);
                (Some(seat), words.invoke_is_fool(self.who(seat)))
            }
            Some(Outcome::Tie) => (None, words.get_no_fool()),
            None => (None, SharedString::new()),
        };
        let detail = join([ending, self.remark(notes, game)], " ");
        let portrait = fool.map_or(-1, |seat| self.portrait(seat));
        DurakResult { score, headline, detail, portrait, epaulettes: 0 }
    }

    /// A result that is not the player's own: the host has ended the game, or several people look at it.
    fn for_all(&self, notes: &GameNotes, game: &Durak) -> Option<DurakResult> {
        let (people, words) = (self.people(), self.results());
        let called_off = || DurakResult {
            score: DurakScore::Tie,
            headline: people.invoke_called_off(),
            portrait: -1,
            ..DurakResult::default()
        };
        match game.position().outcome() {
            Some(Outcome::Fool(seat)) if self.is_shared(notes) => Some(DurakResult {
                score: DurakScore::Loss,
                headline: match game.position().rules().teams {
                    true => words.invoke_team_loses(self.side(game, seat)),
                    false => words.invoke_is_fool(self.name(seat)),
                },
                portrait: self.portrait(seat),
                ..DurakResult::default()
            }),
            None if notes.is_cut_short(game) => {
                Some(DurakResult { detail: people.invoke_not_counted(), ..called_off() })
            }
            None if self.is_shared(notes) => Some(called_off()),
            _ => None,
        }
    }

    fn is_shared(&self, notes: &GameNotes) -> bool {
        notes.company.as_ref().is_some_and(|company| company.shares_device(notes.seat))
    }

    /// The names of a seat and its partners.
    fn side(&self, game: &Durak, seat: Seat) -> SharedString {
        let rules = game.position().rules();
        let side = (0..rules.players).filter(|&other| rules.are_on_one_side(seat, other));
        join(side.map(|seat| self.name(seat)), ", ")
    }
}
