//! Makes a game or a study of what was chosen in the set-up.

use games::Record;
use games::contest::{Round, Setup, ShowRules};
use questions::{Item, MixedBoard, MixedTopic, OpenQuestion};
use rand::{Rng, RngExt};

use super::{Dealt, Lobby};
use crate::quiz::QuizRoom;
use crate::quiz::data::{Content, Countdown, GameId, GameNotes, StudyNotes};
use crate::quiz::library::Library;
use crate::shell::Room;
use crate::storage::Saved;

impl QuizRoom {
    pub(super) fn start_study(&mut self) {
        self.start(|room| &mut room.study, Self::new_study);
    }

    pub(super) fn new_game(&mut self) -> Option<Saved<GameNotes>> {
        let (lobby, rng) = (self.lobby.as_ref()?, &mut self.shell.rng());
        let choices = lobby.choices.get();
        let rules = choices.house_rules;
        let mut first = lobby.first.board.clone();
        if rules.breaks_ties && lobby.boards().all(|dealt| dealt.board.tie_break().is_none()) {
            first = first.with_tie_break(sum(rng));
        }
        let mut setup = Setup::new(lobby.ordered(first, rng), choices.names());
        let second = lobby.boards().nth(1).map(|dealt| lobby.ordered(dealt.board.clone(), rng));
        setup.show =
            rules.is_show.then(|| ShowRules::draw(&setup.board, second, rules.doubles, rng));
        (setup.stops_at_zero, setup.breaks_ties) = (rules.stops_at_zero, rules.breaks_ties);
        let notes = GameNotes {
            source: lobby.first.source.clone(),
            second_source: lobby.boards().nth(1).map(|dealt| dealt.source.clone()),
            class: lobby.class.trim().to_owned(),
            started: Some(self.shell.date()),
            countdown: choices.timed.then(|| Countdown::new(choices.seconds())),
            is_counting: false,
            confirms: rules.confirms,
        };
        let record = Record::new(setup).ok()?;
        lobby.boards().for_each(|dealt| dealt.use_up(&mut self.library));
        self.table.turn_to(GameId::fresh(&self.shell));
        Some(Saved { notes, record })
    }

    fn new_study(&mut self) -> Option<Saved<StudyNotes>> {
        let lobby = self.lobby.as_ref()?;
        lobby.first.use_up(&mut self.library);
        let round = lobby.ordered(lobby.first.board.clone(), &mut self.shell.rng());
        let notes = StudyNotes { source: lobby.first.source.clone() };
        Some(Saved { notes, record: Record::new(round).ok()? })
    }
}

impl Lobby {
    fn ordered(&self, board: MixedBoard, rng: &mut impl Rng) -> Round {
        match self.choices.get().house_rules.keeps_order {
            true => Round::in_order(board),
            false => Round::shuffled(board, rng),
        }
    }
}

impl Dealt {
    /// The same deal with gaps for the bank's questions at `taken`, unless that leaves none.
    pub(super) fn without(mut self, taken: &[usize]) -> Option<Self> {
        if !self.places.iter().any(|place| taken.contains(place)) {
            return Some(self);
        }
        let mut is_free = self.places.iter().map(|place| !taken.contains(place));
        let topics = self.board.topics().iter().map(|topic| {
            let tiles = topic.questions().iter().cloned();
            let tiles = tiles.map(|tile| tile.filter(|_| is_free.next() == Some(true)));
            MixedTopic::new(topic.name(), tiles.collect())
        });
        let (values, topics) = (self.board.values().to_vec(), topics.collect());
        self.board = MixedBoard::new(self.board.title(), values, topics).ok()?;
        self.places.retain(|place| !taken.contains(place));
        Some(self)
    }

    fn use_up(&self, library: &mut Library) {
        let places = self.places.clone();
        if !places.is_empty() {
            library.change(&self.source, move |listing| {
                if let Content::Bank { used, .. } = &mut listing.content {
                    used.extend(&places);
                }
            });
        }
    }
}

/// A tie-break for a board that has none, which needs no language and favours no subject.
fn sum(rng: &mut impl Rng) -> Option<Item> {
    let (a, b, c) = (rng.random_range(12..20), rng.random_range(3..10), rng.random_range(11..30));
    let question =
        OpenQuestion::new(format!(r"\({a} \times {b} + {c} = {{?}}\)"), (a * b + c).to_string());
    question.ok().map(Item::from)
}
