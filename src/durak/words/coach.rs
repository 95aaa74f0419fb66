//! What the coach says.

use games::durak::{Hint, Move, Reason, Seat};
use slint::SharedString;

use super::{Words, join, percent};

impl Words<'_> {
    pub(in crate::durak) fn advice(&self, mv: Move) -> SharedString {
        let (coach, cards) = (&self.coach, self.signs(mv.cards()));
        match mv {
            Move::Lead(_) => coach.invoke_lead(cards),
            Move::Add(_) => coach.invoke_add(cards),
            Move::Beat(attack, _) => coach.invoke_beat(self.signs(attack), cards),
            Move::Transfer(_) => coach.invoke_transfer(cards),
            Move::Show(_) => coach.invoke_show(cards),
            Move::Take => coach.get_take(),
            _ => coach.get_pass(),
        }
    }

    pub(in crate::durak) fn reason(&self, reason: Reason) -> SharedString {
        let coach = &self.coach;
        match reason {
            Reason::OnlyMove => coach.get_only_move(),
            Reason::ForcedWin => coach.get_forced_win(),
            Reason::ForcedTie => coach.get_forced_tie(),
            Reason::LostAnyway => coach.get_lost_anyway(),
            Reason::Unbeatable => coach.get_unbeatable(),
            Reason::ShedsSeveral => coach.get_sheds_several(),
            Reason::ShedsCheapest => coach.get_sheds_cheapest(),
            Reason::DefenderTakes => coach.get_defender_takes(),
            Reason::NoNewRank => coach.get_no_new_rank(),
            Reason::CheapestAnswer => coach.get_cheapest_answer(),
            Reason::PassesAttackOn => coach.get_passes_attack_on(),
            Reason::CannotBeatAll => coach.get_cannot_beat_all(),
            Reason::SavesTrumps => coach.get_saves_trumps(),
            Reason::GainsTrump => coach.get_gains_trump(),
            Reason::KeepsCards => coach.get_keeps_cards(),
            Reason::GoesOut => coach.get_goes_out(),
            Reason::CostsATrump => coach.get_costs_a_trump(),
            Reason::HasATwin => coach.get_has_a_twin(),
            Reason::LastOfItsRank => coach.get_last_of_its_rank(),
            Reason::EndsTheAttack => coach.get_ends_the_attack(),
            Reason::KeepsAPair => coach.get_keeps_a_pair(),
            Reason::SavesTopTrump => coach.get_saves_top_trump(),
            Reason::ShedsASuit => coach.get_sheds_a_suit(),
            Reason::SparesATrump => coach.get_spares_a_trump(),
            _ => coach.get_did_best(),
        }
    }

    pub(in crate::durak) fn hint(&self, hint: &Hint) -> SharedString {
        let chances = self.coach.invoke_chances(percent(hint.chance));
        join([self.advice(hint.best), self.reason(hint.reason), chances], " ")
    }

    /// The first `most` of some moves, without the passes.
    pub(in crate::durak) fn line(&self, moves: &[(Seat, Move)], most: usize) -> SharedString {
        let told = moves.iter().filter(|(_, mv)| *mv != Move::Pass).take(most);
        join(told.map(|&(seat, mv)| self.played(seat, mv)), " · ")
    }
}
