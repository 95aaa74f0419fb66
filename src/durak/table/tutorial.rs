//! The tutorial: a short game on a fixed deal, in which both sides follow a script.

use games::Record;
use games::durak::{DeckSize, Durak, Move, Rules, Seat, Setup};
use games::session::{self, Occupant, Seated, Session};

const PUPIL: Seat = 0;
const TEACHER: Seat = 1;
/// The player's hand, Masha's, and the stock.
const DEAL: &str = "TC JD KS TH QC KC  JC JH TS TD JS QS  AC AS KD QH QD AD KH AH";
/// A bout to a line. Each decision of the player has its lesson in `DurakCoachWords`.
const SCRIPT: &str = "\
    lead TC, beat TC JC, add JD, beat JD JH, pass,
    lead TS, beat TS KS, add TD, beat TD TH, add KD, take, pass,
    lead QS, transfer QC, take, pass,
    lead TD TH TS, take, pass,
    lead KC KD KS, beat KD AD, beat KS TH, beat KC QH, add AH, take, add AC, add AS";

/// The game, and the seat that it is seen from.
pub(super) fn session() -> (Session<Durak>, session::Seat) {
    let mut rules = Rules::default();
    (rules.deck, rules.transfer) = (DeckSize::Twenty, true);
    let deal = DEAL.split_whitespace().flat_map(str::parse).collect();
    let record = Record::new(Setup::new(rules, deal, PUPIL)).expect("DEAL is the whole deck");
    let mut session = Session::new(record);
    session.seat(TEACHER, Occupant::Computer);
    (session, session::Seat::Player(PUPIL))
}

/// The move that the script has next, for either side.
pub(super) fn next_move(record: &Record<Durak>) -> Option<Move> {
    SCRIPT.split(',').nth(record.actions().len())?.parse().ok()
}

/// Whether the player has a lesson to act on.
pub(super) fn awaits_player(game: &Durak) -> bool {
    game.to_move() == Some(PUPIL) && !game.is_forced()
}

/// The lesson to act on once the table has `settled`, or else the last one.
pub(super) fn lesson(record: &Record<Durak>, settled: bool) -> usize {
    let later = record.history().map(|(_, game)| game);
    let states = std::iter::once(record.opening().clone()).chain(later);
    let seen = states.take(record.actions().len() + usize::from(settled));
    seen.filter(awaits_player).count().saturating_sub(1)
}
