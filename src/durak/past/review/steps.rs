//! The pictures that a review steps through.

use games::durak::{Event, Move};

use crate::durak::data::SavedGame;
use crate::durak::felt::Tableau;

/// One picture of the replay.
pub(super) struct Step {
    /// How many moves have been played.
    pub(super) moves: usize,
    pub(super) tableau: Tableau,
    /// What led to it.
    pub(super) events: Vec<Event>,
    /// The move that the player chose here and its place in the record, if they had a choice.
    pub(super) decision: Option<(usize, Move)>,
}

pub(super) fn steps(game: &SavedGame) -> Vec<Step> {
    let (record, you) = (&game.record, game.notes.seat);
    let step = |moves, tableau, events: &[Event]| Step {
        moves,
        tableau,
        events: events.to_vec(),
        decision: None,
    };
    let mut before = record.opening().clone();
    let mut steps = vec![step(0, Tableau::of(&before), &[])];
    for (index, (events, after)) in record.history().enumerate() {
        let (position, mv) = (before.position(), record.actions()[index]);
        if position.to_move() == Some(you)
            && position.legal_moves().len() > 1
            && let Some(last) = steps.last_mut()
        {
            last.decision = Some((index, mv));
        }
        // A bout's last card gets a picture of its own, before the table is swept.
        let laid = Tableau::between(&before, &events).into_iter().next();
        match laid.filter(|_| events.len() > 1 && mv != Move::Pass) {
            Some((_, tableau)) => steps.extend([
                step(index + 1, tableau, &events[..1]),
                step(index + 1, Tableau::of(&after), &events[1..]),
            ]),
            // An opponent's pass moves no card, and is not worth a stop.
            None if mv == Move::Pass && events.len() == 1 && position.to_move() != Some(you) => {
                steps.last_mut().into_iter().for_each(|last| last.moves = index + 1);
            }
            None => steps.push(step(index + 1, Tableau::of(&after), &events)),
        }
        before = after;
    }
    steps
}
