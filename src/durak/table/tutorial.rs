//! The tutorial: a short game on a fixed deal, in which both sides follow a script.

use games::Record;
use games::durak::{DeckSize, Durak, Event, Move, Refusal, Rules, Setup};

use crate::durak::YOU;
use crate::durak::data::must_pass;

/// The player's hand, Masha's, and the stock.
const DEAL: &str = "TC JD KS TH QC KC  JC JH TS TD JS QS  AC AS KD QH QD AD KH AH";
/// A bout to a line. Each decision of the player has its lesson in `DurakCoachWords`.
const SCRIPT: &str = "\
    lead TC, beat TC JC, add JD, beat JD JH, pass,
    lead TS, beat TS KS, add TD, beat TD TH, add KD, take, pass,
    lead QS, transfer QC, take, pass,
    lead TD TH TS, take, pass,
    lead KC KD KS, beat KD AD, beat KS TH, beat KC QH, add AH, take, add AC, add AS";

pub(super) struct Tutorial {
    record: Record<Durak>,
    /// The number of decisions that the player has made.
    decisions: usize,
}

impl Tutorial {
    pub(super) fn new() -> Self {
        let mut rules = Rules::default();
        (rules.deck, rules.transfer) = (DeckSize::Twenty, true);
        let deal = DEAL.split_whitespace().flat_map(str::parse).collect();
        let record = Record::new(Setup::new(rules, deal, YOU)).expect("DEAL is the whole deck");
        Self { record, decisions: 0 }
    }

    pub(super) fn record(&self) -> &Record<Durak> {
        &self.record
    }

    /// The move that the script has next, for either side.
    pub(super) fn next_move(&self) -> Option<Move> {
        SCRIPT.split(',').nth(self.record.actions().len())?.parse().ok()
    }

    /// Whether the player has a lesson to act on now.
    pub(super) fn awaits_player(&self) -> bool {
        let position = self.record.state().position();
        position.to_move() == Some(YOU) && !must_pass(position)
    }

    /// The lesson to act on, or else the last one.
    pub(super) fn lesson(&self, settled: bool) -> usize {
        let begun = settled && self.awaits_player();
        self.decisions.saturating_sub((!begun).into())
    }

    pub(super) fn play(&mut self, mv: Move) -> Result<Vec<Event>, Refusal> {
        let decided = self.awaits_player();
        self.record.apply(mv).inspect(|_| self.decisions += usize::from(decided))
    }
}
