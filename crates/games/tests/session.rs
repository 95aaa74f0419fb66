//! The session: who may act and when, what undo takes back, and that no view depends on a secret.

#[allow(dead_code, reason = "these tests play through a session, and need only the seeded cases")]
mod laws;

use cards::{Card, CardSet};
use games::Record;
use games::contest::{self, Contest, Drill, Round, Spot, StudyAction, Tile};
use games::dreidel::{self, Ending, Letter, Table};
use games::durak::{self, DeckSize, Durak, Move, Rules};
use games::session::{Occupant, Rejection, Seat, Seated, Session, View};
use proptest::prelude::*;
use questions::{Board, Question, Topic};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

const FIRST: Tile = Tile { column: 0, row: 0 };

fn play<G: Seated>(session: &mut Session<G>, action: G::Action) {
    let actor = session.record().state().actor(&action);
    session.submit(actor, session.revision(), action).map(drop).unwrap();
}

/// A view as it goes to another device, where it must read back the same.
fn sent<G: Seated>(session: &Session<G>, seat: Seat) -> Value {
    let sent = serde_json::to_value(session.view(seat)).unwrap();
    let received: View<G::Scene> = serde_json::from_value(sent.clone()).unwrap();
    assert_eq!(serde_json::to_value(received).unwrap(), sent);
    sent
}

/// Ana, the computer, and Ben.
fn dreidel() -> Session<Table> {
    let mut players = ["Ana", "Robot", "Ben"].map(|name| dreidel::Player::new(name, 0)).to_vec();
    players[1].computer = true;
    Session::new(Record::new(dreidel::Setup::new(players, 10, Ending::LastToken)).unwrap())
}

const SPIN: dreidel::Action = dreidel::Action::Spin { letter: Letter::Nun, at: 0 };

#[test]
fn an_action_must_come_from_its_seat_and_answer_the_present_revision() {
    let mut session = dreidel();
    let first = session.revision();
    for seat in [Seat::Player(1), Seat::Player(99), Seat::Spectator] {
        assert_eq!(session.submit(seat, first, SPIN), Err(Rejection::WrongSeat));
    }
    let leave = dreidel::Action::Leave(7);
    assert_eq!(session.submit(Seat::Player(0), first, leave.clone()), Err(Rejection::WrongSeat));
    let refused = Rejection::Refused(dreidel::Refusal::EmptySeat(7));
    assert_eq!(session.submit(Seat::Host, first, leave), Err(refused));

    assert!(
        session.submit(Seat::Host, first, SPIN).is_ok(),
        "the host acts for those who are here"
    );
    assert_eq!(session.submit(Seat::Player(1), first, SPIN), Err(Rejection::Stale));
    assert_eq!(session.computer_to_move(), Some(1));
    assert_eq!(session.submit(Seat::Host, session.revision(), SPIN), Err(Rejection::WrongSeat));
    play(&mut session, SPIN);
    session.seat(2, Occupant::Elsewhere);
    assert_eq!(session.submit(Seat::Host, session.revision(), SPIN), Err(Rejection::WrongSeat));
    assert_eq!(sent(&session, Seat::Spectator)["scene"]["actions"], json!([SPIN, SPIN]));
}

#[test]
fn the_revision_grows_with_every_change() {
    let changes: [fn(&mut Session<Table>); 6] = [
        |session| play(session, SPIN),
        |session| drop(session.undo(Seat::Host, session.revision())),
        |session| session.seat(0, Occupant::Computer),
        |session| session.set_undo_floor(1),
        Session::abandon,
        |session| session.replace(dreidel().record().clone()),
    ];
    let mut session = dreidel();
    for change in changes {
        let before = session.revision();
        change(&mut session);
        assert!(session.revision() > before);
    }
}

#[test]
fn undo_takes_back_one_s_own_last_decision_and_what_the_computer_did_since() {
    let mut session = dreidel();
    (0..3).for_each(|_| play(&mut session, SPIN));
    let mut session = Session::new(session.record().clone());
    let can_undo = [0, 1, 2].map(|player| session.view(Seat::Player(player)).can_undo);
    assert_eq!(can_undo, [false, false, true]);
    assert_eq!(session.undo(Seat::Spectator, session.revision()), Err(Rejection::NothingToUndo));
    assert_eq!(session.undo(Seat::Player(2), session.revision()), Ok(vec![SPIN]));
    session.set_undo_floor(1);
    assert_eq!(session.undo(Seat::Host, session.revision()), Err(Rejection::NothingToUndo));
    session.set_undo_floor(0);
    assert_eq!(session.undo(Seat::Host, session.revision()), Ok(vec![SPIN, SPIN]));
}

fn durak(moves: &str) -> Session<Durak> {
    let mut rules = Rules::default();
    rules.deck = DeckSize::Twenty;
    let deal = "TC QD QS KD KS AD  JC JD JS TD TS QC  KC AC AS TH JH QH KH AH";
    let setup = durak::Setup::new(rules, deal.split_whitespace().flat_map(str::parse).collect(), 0);
    let mut session =
        Session::new(Record::replay(setup, moves.split(',').flat_map(str::parse)).unwrap());
    session.seat(1, Occupant::Computer);
    session
}

#[test]
fn undo_passes_over_a_move_that_was_no_decision() {
    let mut session = durak("lead TC, beat TC JC, pass");
    assert_eq!(session.undo(Seat::Player(0), session.revision()).unwrap().len(), 3);
}

#[test]
fn undo_does_not_tell_that_another_person_had_no_choice() {
    let mut session = durak("lead TC, beat TC JC, pass");
    session.seat(1, Occupant::Elsewhere);
    assert!(session.record().state_after(2).is_forced());
    assert!(!session.view(Seat::Player(1)).can_undo);
}

#[test]
fn an_abandoned_game_takes_no_action_and_keeps_no_secret() {
    let mut session = durak("lead TC");
    assert_eq!(session.view(Seat::Host).scene.unseen().len(), 18);
    session.abandon();
    let view = session.view(Seat::Player(0));
    assert!(view.is_over && !view.can_undo && view.scene.unseen().is_empty());
    assert_eq!(view.scene.position().hand(1), session.record().state().position().hand(1));
    assert_eq!(session.computer_to_move(), None);
    assert_eq!(
        session.submit(Seat::Player(1), view.revision, Move::Take),
        Err(Rejection::Abandoned)
    );
}

#[test]
fn a_durak_scene_that_breaks_the_rules_is_not_read() {
    let scene = sent(&durak("lead TC"), Seat::Player(1))["scene"].take();
    let spoilt = [("deal", json!([])), ("first", json!(9)), ("moves", json!(["take"]))];
    for (field, value) in spoilt {
        let mut scene = scene.clone();
        scene[field] = value;
        assert!(serde_json::from_value::<durak::Scene>(scene).is_err(), "{field}");
    }
}

/// The cards that `seat` has no way to know the places of, worked out from the events.
fn hidden_from(record: &Record<Durak>, seat: Seat) -> CardSet {
    let (setup, position) = (record.setup(), record.state().position());
    let shown = setup.shown_trump().into_iter().chain([position.trump_card()]);
    let known: CardSet = record.actions().iter().flat_map(|mv| mv.cards()).chain(shown).collect();
    let own = if let Seat::Player(player) = seat { position.hand(player) } else { CardSet::EMPTY };
    setup.rules().deck.cards() - known - own
}

/// The same moves after a deal in which two cards have changed places, if the rules allow that.
fn with_swapped(record: &Record<Durak>, one: Card, other: Card) -> Option<Record<Durak>> {
    let mut stored = serde_json::to_value(record).unwrap();
    let place = |card| record.setup().deal().iter().position(|&dealt| dealt == card).unwrap();
    stored["setup"]["deal"].as_array_mut().unwrap().swap(place(one), place(other));
    let swapped: Record<Durak> = serde_json::from_value(stored).ok()?;
    (swapped.setup().shown_trump() == record.setup().shown_trump()).then_some(swapped)
}

/// Four questions, whose right answers and explanations follow from `key`.
fn board(key: [usize; 4]) -> Round {
    let question = |at: usize| {
        let question = Question::new(format!("Question {at}"), ["red", "green", "blue"], key[at]);
        Some(question.unwrap().with_explanation(format!("It is choice {}.", key[at])))
    };
    let topics = [0, 2].map(|at| Topic::new("T", vec![question(at), question(at + 1)]));
    let board = Board::new("Test", vec![100, 200], topics.to_vec()).unwrap();
    Round::shuffled(board.into(), &mut StdRng::seed_from_u64(1))
}

/// `key`, with another answer for every question that is not among the `revealed`.
fn other_key(key: [usize; 4], revealed: &[Spot]) -> [usize; 4] {
    let is_revealed =
        |at: usize| revealed.contains(&Spot::Tile(0, Tile { column: at / 2, row: at % 2 }));
    std::array::from_fn(|at| if is_revealed(at) { key[at] } else { (key[at] + 1) % 3 })
}

fn scene_of<G: Seated>(record: Record<G>, seat: Seat) -> Value {
    sent(&Session::new(record), seat)["scene"].take()
}

#[test]
fn a_team_answers_for_itself_and_the_moderator_runs_the_game() {
    let record =
        Record::<Contest>::new(contest::Setup::new(board([0; 4]), ["Red", "Blue"])).unwrap();
    let mut session = Session::new(record);
    for (action, allowed, barred) in [
        (contest::Action::Pick(FIRST), Seat::Player(0), Seat::Player(1)),
        (contest::Action::TimeUp, Seat::Host, Seat::Player(0)),
        (contest::Action::Pass, Seat::Player(0), Seat::Player(1)),
        (contest::Action::Discard, Seat::Player(1), Seat::Player(0)),
    ] {
        assert_eq!(session.submit(barred, session.revision(), action), Err(Rejection::WrongSeat));
        assert!(session.submit(allowed, session.revision(), action).is_ok());
    }
    let card = session.view(Seat::Spectator).scene.asked.unwrap().0;
    assert_eq!(card.answer.as_deref(), Some("red"));
    assert_eq!(card.explanation.as_deref(), Some("It is choice 0."));
}

proptest! {
    #![proptest_config(laws::seeded(40))]

    #[test]
    fn a_durak_view_shows_the_table_and_depends_on_no_hidden_card(seed: u64) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut rules = Rules::default();
        rules.deck = *DeckSize::ALL.choose(rng).unwrap();
        rules.players = rng.random_range(2..=rules.deck.most_players());
        (rules.transfer, rules.transfer_by_showing) = rng.random();
        let seat = match rng.random_range(0..=rules.players) {
            player if player < rules.players => Seat::Player(player),
            _ => Seat::Spectator,
        };
        let setup = durak::Setup::numbered(rules, seed, None).unwrap();
        let mut session = Session::new(Record::<Durak>::new(setup).unwrap());
        let mut earlier = session.view(seat).scene;

        while !session.is_over() {
            let truth = *session.record().state().position();
            let scene = session.view(seat).scene;
            let hidden = hidden_from(session.record(), seat);
            prop_assert_eq!(scene.unseen(), hidden);
            for player in 0..rules.players {
                let (shown, held) = (scene.position().hand(player), truth.hand(player));
                prop_assert_eq!((shown - hidden, shown.len()), (held - hidden, held.len()));
            }
            if truth.to_move().map(Seat::Player) == Some(seat) {
                prop_assert_eq!(scene.stand_in().state().view(), session.record().state().view());
            }
            let hidden: Vec<Card> = hidden.iter().collect();
            if let Some((&one, &other)) = hidden.choose(rng).zip(hidden.choose(rng))
                && let Some(swapped) = with_swapped(session.record(), one, other)
            {
                prop_assert_eq!(scene_of(swapped, seat), sent(&session, seat)["scene"].take());
            }

            // Taking as often as anything else would make the games very long.
            let moves = truth.legal_moves();
            let mv = if rng.random_bool(0.7) { moves[0] } else { *moves.choose(rng).unwrap() };
            play(&mut session, mv);
            let later = session.view(seat).scene;
            let places = earlier.stand_in().setup().deal().iter().zip(later.stand_in().setup().deal());
            for (was, is) in places {
                prop_assert!(was == is || earlier.unseen().contains(*was), "{} moved", was);
            }
            earlier = later;
        }
        prop_assert!(earlier.unseen().is_empty());
    }

    #[test]
    fn a_quiz_view_depends_on_no_unrevealed_answer(seed: u64, key in [0..3usize, 0..3, 0..3, 0..3]) {
        use contest::Action::{Answer, Continue, Discard, Pass, Pick, TimeUp};
        let rng = &mut StdRng::seed_from_u64(seed);
        let setup = |key| contest::Setup::new(board(key), ["Red", "Blue"]);
        let mut session = Session::new(Record::<Contest>::new(setup(key)).unwrap());
        while !session.is_over() {
            let tile = Tile { column: rng.random_range(0..2), row: rng.random_range(0..2) };
            let actions = [Pick(tile), TimeUp, Answer(rng.random_range(0..3)), Pass, Discard, Continue];
            if session.submit(Seat::Host, session.revision(), *actions.choose(rng).unwrap()).is_err() {
                continue;
            }
            let record = session.record();
            let revealed: Vec<_> = record.state().plays().iter().map(|play| play.spot).collect();
            let twin = Record::<Contest>::replay(setup(other_key(key, &revealed)), record.actions().to_vec());
            let twin = twin.unwrap();
            for seat in [Seat::Player(0), Seat::Spectator] {
                prop_assert_eq!(scene_of(twin.clone(), seat), scene_of(record.clone(), seat));
            }
        }
    }

    #[test]
    fn a_study_view_depends_on_no_unrevealed_answer(seed: u64, key in [0..3usize, 0..3, 0..3, 0..3]) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut session = Session::new(Record::<Drill>::new(board(key)).unwrap());
        let mut revealed = Vec::new();
        while let Some(card) = session.record().state().card() {
            let study = session.record().state();
            let action = if study.answered().is_some() {
                study.next_action(rng)
            } else {
                revealed.push(card.spot());
                StudyAction::Answer(rng.random_range(0..3))
            };
            play(&mut session, action);
            let record = session.record();
            let twin = Record::<Drill>::replay(board(other_key(key, &revealed)), record.actions().to_vec());
            prop_assert_eq!(scene_of(twin.unwrap(), Seat::Host), scene_of(record.clone(), Seat::Host));
            let scene = session.view(Seat::Host).scene;
            let answer = scene.card.and_then(|card| card.answer);
            prop_assert_eq!(answer.is_some(), record.state().answered().is_some());
            prop_assert_eq!(scene.report.len(), if session.is_over() { 4 } else { 0 });
        }
    }
}
