//! The session itself, which alone decides whether an action is this seat's to make, and in time.

use std::collections::BTreeMap;

use super::{Occupant, Revision, Seat, Seated, View, Viewer};
use crate::Record;

/// Why a session did not do what a seat asked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection<R> {
    /// It answers another revision: a double tap, a late move or a repeated message.
    #[error("the game has moved on")]
    Stale,
    /// The action belongs to another seat.
    #[error("that is for another seat to do")]
    WrongSeat,
    /// The game was [abandoned](Session::abandon).
    #[error("the game was abandoned")]
    Abandoned,
    /// The seat has no decision that it may take back.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The rules do not allow it.
    #[error("{0}")]
    Refused(R),
}

/// A [`Record`] with seats. See [the module](super) for an example.
#[derive(Clone)]
pub struct Session<G: Seated> {
    record: Record<G>,
    revision: Revision,
    occupants: BTreeMap<usize, Occupant>,
    /// For each action, its seat and whether that had no choice.
    deciders: Vec<(Seat, bool)>,
    /// How many of the first actions cannot be taken back.
    undo_floor: usize,
    abandoned: bool,
}

impl<G: Seated> Session<G> {
    /// Goes on with `record`.
    pub fn new(record: Record<G>) -> Self {
        Self {
            deciders: deciders(&record),
            record,
            revision: Revision::default(),
            occupants: BTreeMap::new(),
            undo_floor: 0,
            abandoned: false,
        }
    }

    /// Begins anew with `record`, at a later revision, so that nothing meant for the game before
    /// can reach this one.
    pub fn replace(&mut self, record: Record<G>) {
        *self = Self { revision: self.revision, ..Self::new(record) };
        self.revision.advance();
    }

    /// The whole game, secrets included: for saving, not for showing.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The revision that the next action must answer.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether the game has ended, by its rules or because it was abandoned.
    pub fn is_over(&self) -> bool {
        self.abandoned || self.record.state().outcome().is_some()
    }

    /// Who plays in a player's seat.
    pub fn occupant(&self, player: usize) -> Occupant {
        self.occupants.get(&player).copied().unwrap_or_else(|| self.record.state().occupant(player))
    }

    /// Gives a player's seat to `occupant`. What the one before was about to do is then stale.
    pub fn seat(&mut self, player: usize, occupant: Occupant) {
        if self.occupant(player) != occupant {
            self.occupants.insert(player, occupant);
            self.revision.advance();
        }
    }

    /// The player to move, if that is a computer.
    pub fn computer_to_move(&self) -> Option<usize> {
        let player = self.record.state().to_move().filter(|_| !self.abandoned)?;
        (self.occupant(player) == Occupant::Computer).then_some(player)
    }

    /// Puts the first `count` actions beyond undo. `usize::MAX` switches undo off.
    pub fn set_undo_floor(&mut self, count: usize) {
        if std::mem::replace(&mut self.undo_floor, count) != count {
            self.revision.advance();
        }
    }

    /// Ends the game where it stands. It takes no more actions, and keeps no more secrets.
    pub fn abandon(&mut self) {
        if !std::mem::replace(&mut self.abandoned, true) {
            self.revision.advance();
        }
    }

    /// What `seat` may know now.
    pub fn view(&self, seat: Seat) -> View<G::Scene> {
        let is_over = self.is_over();
        View {
            seat,
            revision: self.revision,
            is_over,
            can_undo: !self.abandoned && self.last_decision(seat).is_some(),
            scene: G::scene(&self.record, Viewer { seat, is_over }),
        }
    }

    /// Plays `action`, if it is `seat`'s to make and answers the present revision. The events may
    /// hold secrets.
    pub fn submit(
        &mut self,
        seat: Seat,
        revision: Revision,
        action: G::Action,
    ) -> Result<Vec<G::Event>, Rejection<G::Refusal>> {
        self.admit(revision)?;
        let state = self.record.state();
        if !self.acts_for(seat, state.actor(&action)) {
            return Err(Rejection::WrongSeat);
        }
        let decider = decider(state, &action);
        let events = self.record.apply(action).map_err(Rejection::Refused)?;
        self.deciders.push(decider);
        self.revision.advance();
        Ok(events)
    }

    /// Takes back the last decision of a person, if it was `seat`'s, with the computers' moves and
    /// its own forced ones that followed. Returns those actions in the order they were played.
    pub fn undo(
        &mut self,
        seat: Seat,
        revision: Revision,
    ) -> Result<Vec<G::Action>, Rejection<G::Refusal>> {
        self.admit(revision)?;
        let kept = self.last_decision(seat).ok_or(Rejection::NothingToUndo)?;
        self.deciders.truncate(kept);
        self.revision.advance();
        Ok(self.record.rewind(kept))
    }

    fn admit(&self, revision: Revision) -> Result<(), Rejection<G::Refusal>> {
        if revision != self.revision {
            Err(Rejection::Stale)
        } else if self.abandoned {
            Err(Rejection::Abandoned)
        } else {
            Ok(())
        }
    }

    fn acts_for(&self, seat: Seat, actor: Seat) -> bool {
        match (seat, actor) {
            (Seat::Spectator, _) => false,
            (Seat::Host, Seat::Player(player)) => self.occupant(player) == Occupant::Here,
            _ => seat == actor,
        }
    }

    /// The place in the record of what `seat` can take back.
    fn last_decision(&self, seat: Seat) -> Option<usize> {
        let is_computer =
            |decider| matches!(decider, Seat::Player(p) if self.occupant(p) == Occupant::Computer);
        // Another person's move counts even if it was forced, or undo would tell that they had no choice.
        let counts = |&(_, &(decider, is_forced)): &(usize, &(Seat, bool))| {
            !(is_computer(decider) || is_forced && self.acts_for(seat, decider))
        };
        let (place, &(decider, _)) =
            self.deciders.iter().enumerate().skip(self.undo_floor).rev().find(counts)?;
        self.acts_for(seat, decider).then_some(place)
    }
}

fn decider<G: Seated>(state: &G, action: &G::Action) -> (Seat, bool) {
    let actor = state.actor(action);
    (actor, actor != Seat::Host && state.is_forced())
}

fn deciders<G: Seated>(record: &Record<G>) -> Vec<(Seat, bool)> {
    let later = record.history().map(|(_, state)| state);
    let states = std::iter::once(record.opening().clone()).chain(later);
    record.actions().iter().zip(states).map(|(action, state)| decider(&state, action)).collect()
}
