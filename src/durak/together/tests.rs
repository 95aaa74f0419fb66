//! The table without a window or a socket: who sits where, and that no message gives a card away.

use cards::{Card, CardSet};
use chrono::DateTime;
use games::Record;
use games::durak::{DeckSize, Durak, Level, Rules, Seat, Setup};
use games::session::Session;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use relay::DeviceId;
use serde_json::{Value, json};

use super::letters::{Own, Table, Terms};
use super::party::Party;
use crate::durak::data::{GameNotes, Start};
use crate::storage::Notes;

fn device(number: usize) -> DeviceId {
    format!("{number:032x}").parse().unwrap()
}

/// The host, and guests who are numbered from 1 and all agree to help.
fn party(guests: usize, most: usize) -> Party {
    let mut party = Party::default();
    party.member(0).unwrap().agrees = true;
    (1..=guests).for_each(|guest| assert!(party.greet(device(guest), "Guest", true)));
    party.seat_waiting(most);
    party
}

#[test]
fn guests_fill_the_table_and_help_needs_every_vote() {
    let mut party = party(3, 3);
    assert_eq!((party.company().seat_of(device(2)), party.waiting.len()), (Some(2), 1));
    party.resize(2);
    assert!(party.seats.len() == 3 && party.company().allows_help, "nobody loses a seat");
    party.greet(device(2), "Ben", false);
    assert!(!party.company().allows_help);
    party.unseat(device(2));
    party.seat_waiting(3);
    assert_eq!((party.company().seat_of(device(3)), party.company().allows_help), (Some(2), true));
}

/// All that a guest is sent. It must read back as sound.
fn messages(party: &Party, record: &Record<Durak>, seed: u64, guest: usize) -> Value {
    let (rules, level) = (record.setup().rules(), Level::Easy);
    let start = Start {
        company: Some(party.company()),
        ..Start::new(record.clone(), vec![level; rules.players])
    };
    let notes = GameNotes::new(&start, String::new(), seed, DateTime::UNIX_EPOCH.into());
    let mut session = Session::new(start.record);
    notes.arrange(&mut session);
    let table =
        Table::of(party, Terms { rules, level: Some(level), match_to: 1 }, Some(&notes), |_| true);
    let own =
        json!(Own::of(device(guest), party, Some(&notes), |seat| Some(session.view(seat)), None));
    assert!(table.is_sound() && serde_json::from_value::<Own>(own.clone()).unwrap().is_sound());
    json!([table, own])
}

/// The same moves after a deal in which the cards that `seat` has not seen lie elsewhere, as far as the
/// rules allow that.
fn twin(record: &Record<Durak>, seat: Option<Seat>, rng: &mut StdRng) -> Record<Durak> {
    let (setup, position) = (record.setup(), record.state().position());
    let shown = setup.shown_trump().into_iter().chain([position.trump_card()]);
    let seen: CardSet = record.actions().iter().flat_map(|mv| mv.cards()).chain(shown).collect();
    let own = seat.map(|seat| position.hand(seat)).unwrap_or_default();
    let is_hidden = |&place: &usize| !(seen | own).contains(setup.deal()[place]);
    let hidden = Vec::from_iter((0..setup.deal().len()).filter(is_hidden));
    let swap = |twin: Record<Durak>, _| {
        let (mut stored, mut deal): (_, Vec<Card>) = (json!(twin), twin.setup().deal().into());
        hidden
            .choose(rng)
            .zip(hidden.choose(rng))
            .into_iter()
            .for_each(|(&one, &other)| deal.swap(one, other));
        stored["setup"]["deal"] = json!(deal);
        let swapped = serde_json::from_value::<Record<Durak>>(stored).ok();
        swapped
            .filter(|swapped| swapped.setup().shown_trump() == setup.shown_trump())
            .unwrap_or(twin)
    };
    (0..6).fold(record.clone(), swap)
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_message_depends_on_another_hand_or_on_the_stock(seed: u64, players in 2..=4usize) {
        let (rng, mut rules) = (&mut StdRng::seed_from_u64(seed), Rules::default());
        (rules.deck, rules.players, rules.transfer) = (DeckSize::TwentyFour, players, rng.random());
        // The last guest has no seat.
        let party = party(players, players);
        let mut record = Record::<Durak>::new(Setup::shuffled(rules, rng, None).unwrap()).unwrap();
        while record.state().position().to_move().is_some() {
            let guest = rng.random_range(1..=players);
            let twin = twin(&record, party.company().seat_of(device(guest)), rng);
            prop_assert_eq!(messages(&party, &twin, 1, guest), messages(&party, &record, 2, guest));
            let moves = record.state().position().legal_moves();
            record.apply(if rng.random_bool(0.7) { moves[0] } else { *moves.choose(rng).unwrap() }).unwrap();
        }
    }
}
