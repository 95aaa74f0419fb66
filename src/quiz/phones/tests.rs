//! The class without a window or a socket: the race, the stakes, and that no message gives a secret away.

use std::time::Duration;

use games::Record;
use games::contest::{Action, Contest, Phase, Round, Scene, Setup, ShowRules, Spot, Tile};
use games::session::{Seat, Session, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use questions::{Item, MixedBoard, MixedTopic, OpenQuestion, PictureId, Question};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use relay::DeviceId;
use serde_json::{Value, json};

use super::class::Class;
use super::letters::{All, Deed, Own};
use super::text::{Outlines, sources};
use crate::quiz::data::{Ballot, NameRefusal, Register, key};
use crate::quiz::screen::Board;

const TILES: [Tile; 2] = [Tile { column: 0, row: 0 }, Tile { column: 0, row: 1 }];
const SPOTS: [Spot; 3] = [Spot::Tile(0, TILES[0]), Spot::Tile(0, TILES[1]), Spot::Final];
const TO_THE_FINAL: [Action; 1] = [Action::SkipBoard];

fn phone(number: usize) -> DeviceId {
    format!("{number:032x}").parse().unwrap()
}

/// A question with choices, an open one and a final, whose answers and explanations follow from `keys`.
fn setup(keys: [usize; 3], is_show: bool) -> Setup {
    let why =
        |key: usize| format!("\\(x^{key}\\)\n{}", PictureId::of(&[key as u8]).reference("Why"));
    let choice = Question::new("Which?", ["red", "green", "blue"], keys[0])
        .unwrap()
        .with_explanation(why(keys[0]));
    let open = |key: usize| Item::from(OpenQuestion::new("What?", format!("\\({key}\\)")).unwrap());
    let topic = MixedTopic::new("Topic", vec![Some(choice.into()), Some(open(keys[1]))]);
    let board = MixedBoard::new("Test", vec![100, 200], vec![topic])
        .unwrap()
        .with_final(Some(open(keys[2])));
    let mut setup = Setup::new(Round::in_order(board), ["Red", "Blue"]);
    setup.show = is_show.then(ShowRules::default);
    setup
}

fn public(record: &Record<Contest>) -> View<Scene> {
    Session::new(record.clone()).view(Seat::Spectator)
}

/// Six pupils, the even ones on the first team.
fn class(is_show: bool, actions: &[Action]) -> (Class, Scene) {
    let mut register = Register::default();
    (0..6).for_each(|at| {
        register.admit(phone(at), &format!("Pupil {at}"), None, 2, |_| true).unwrap()
    });
    let quiz = public(&Record::replay(setup([0; 3], is_show), actions.to_vec()).unwrap()).scene;
    let mut class = Class::new(register, 0);
    class.follow(&quiz, Duration::ZERO);
    (class, quiz)
}

fn take(class: &mut Class, quiz: &Scene, from: usize, deed: Deed, milliseconds: u64) -> bool {
    class.take(phone(from), class.turn(), deed, quiz, Duration::from_millis(milliseconds)).is_some()
}

#[test]
fn the_quickest_finger_wins_on_a_slow_connection_but_not_by_reloading() {
    let race = |presses: &[(usize, u32, u64)]| {
        let (mut class, quiz) = class(true, &[Action::Pick(TILES[0]), Action::OpenBuzzers]);
        for &(from, took, arrives) in presses {
            take(&mut class, &quiz, from, Deed::Buzz(took), arrives);
        }
        class.winner(&quiz)
    };
    assert_eq!(race(&[(0, 400, 420), (1, 250, 850)]), Some(1));
    assert_eq!(race(&[(0, 400, 420), (1, 450, 460), (1, 1, 470)]), Some(0), "a phone presses once");
    assert_eq!(race(&[(0, 3000, 3900), (1, 5, 4100)]), Some(0));
}

#[test]
fn only_the_team_in_turn_is_polled_and_a_late_or_foreign_deed_changes_nothing() {
    let (mut class, quiz) = class(false, &[Action::Pick(TILES[0])]);
    for (from, ballot, counts) in [
        (0, Ballot::Choice(2), true),
        (2, Ballot::Pass, true),
        (1, Ballot::Choice(1), true),
        (3, Ballot::Pass, false),
        (4, Ballot::Choice(3), false),
        (4, Ballot::Words("blue".into()), false),
        (9, Ballot::Choice(0), false),
    ] {
        assert_eq!(take(&mut class, &quiz, from, Deed::Answer(ballot), 0), counts, "{from}");
    }
    assert!(
        !take(&mut class, &quiz, 0, Deed::Buzz(1), 0)
            && !take(&mut class, &quiz, 0, Deed::Stake(0), 0)
    );
    assert_eq!(
        class.take(phone(4), class.turn() - 1, Deed::Answer(Ballot::Pass), &quiz, Duration::ZERO),
        None
    );
    let poll = class.poll(&quiz, |_| true);
    assert_eq!(
        (poll.votes, poll.passes, poll.lead, poll.turnout),
        (vec![0, 0, 1], 1, None, Some((2, 3)))
    );

    take(&mut class, &quiz, 2, Deed::Answer(Ballot::Choice(2)), 0);
    let poll = class.poll(&quiz, |_| false);
    assert_eq!((poll.lead, poll.turnout), (Some(Action::Answer(2)), Some((2, 2))));
}

#[test]
fn an_answer_that_was_given_stands_once_the_right_one_has_been_seen() {
    let (mut class, asked) = class(false, &[Action::Pick(TILES[0])]);
    assert!(take(&mut class, &asked, 0, Deed::Answer(Ballot::Choice(1)), 0));
    for quiz in [&self::class(false, &[Action::Pick(TILES[0]), Action::Answer(2)]).1, &asked] {
        class.follow(quiz, Duration::ZERO);
    }
    assert!(!take(&mut class, &asked, 0, Deed::Answer(Ballot::Choice(0)), 0));
}

#[test]
fn the_moderator_sees_what_a_team_that_has_buzzed_writes() {
    let (mut class, quiz) = class(true, &[Action::Pick(TILES[1]), Action::Call(1)]);
    for (from, words) in [(0, "Venus"), (1, "Mars"), (3, "mars")] {
        take(&mut class, &quiz, from, Deed::Answer(Ballot::Words(words.into())), 0);
    }
    assert_eq!(class.poll(&quiz, |_| true).answers, [(Ballot::Words("Mars".into()), 2)]);
}

#[test]
fn a_phone_that_sleeps_between_two_games_keeps_its_name_and_team() {
    let mut register = class(false, &[]).0.register.carried_over().carried_over();
    assert!(register.pupils.is_empty() && register.restore(|device| device == phone(3)));
    assert_eq!(Vec::from_iter(register.members(1).map(|pupil| pupil.name.as_str())), ["Pupil 3"]);
}

#[test]
fn a_team_stakes_the_middle_one_of_its_members_stakes() {
    let (mut class, quiz) = class(true, &TO_THE_FINAL);
    assert!(!take(&mut class, &quiz, 0, Deed::Stake(101), 0));
    for (from, points) in [(0, 100), (2, 10), (4, 30), (1, 77)] {
        assert!(take(&mut class, &quiz, from, Deed::Stake(points), 0));
    }
    assert_eq!(class.stake(0, &quiz), Some(Action::Stake { team: 0, points: 30 }));
    class.register.pupils[1].move_to(0);
    assert_eq!((class.stake(1, &quiz), class.register.pupils[1].stake), (None, None));
}

#[test]
fn a_name_leads_back_to_its_place_and_the_first_phone_keeps_its_right() {
    let mut register = class(false, &[]).0.register;
    assert_eq!(
        register.admit(phone(7), " \u{202e}\n", None, 2, |_| true),
        Err(NameRefusal::NameEmpty)
    );
    assert_eq!(
        register.admit(phone(7), "pupil  1", None, 2, |_| true),
        Err(NameRefusal::NameTaken)
    );
    assert_eq!(register.admit(phone(7), "pupil  1", None, 2, |_| false), Ok(()));
    assert_eq!(
        (register.find(phone(7)), register.find(phone(1)), register.pupils.len()),
        (Some(1), None, 6)
    );
    assert!(register.restore(|device| device == phone(1)));
    assert_eq!((register.find(phone(7)), register.find(phone(1))), (None, Some(1)));

    register.is_locked = true;
    let rooms =
        ["00000001", "00000001", "00000002"].map(|code| register.meet_in(code.parse().unwrap()));
    assert_eq!((rooms, register.is_locked), ([false, false, true], false));
    register.admit(phone(8), "Pupil 1", None, 2, |_| false).unwrap();
    assert_eq!(
        register.pupils[1].device,
        phone(8),
        "on another day, the first to come has the right"
    );
}

#[test]
fn the_longest_question_fits_a_message() {
    let endless = || "\u{1}\\(x\\)".repeat(50_000);
    let choices = (0..8).map(|place| format!("{place}{}", endless()));
    let question = Question::new(endless(), choices, 0).unwrap().with_explanation(endless());
    let board = MixedBoard::new(
        endless(),
        vec![100],
        vec![MixedTopic::new(endless(), vec![Some(question.into())])],
    );
    let setup = Setup::new(Round::in_order(board.unwrap()), [endless(), endless()]);
    for actions in [&[Action::Pick(TILES[0])][..], &[Action::Pick(TILES[0]), Action::Answer(0)]] {
        let told = messages(
            &Record::replay(setup.clone(), actions.to_vec()).unwrap(),
            Register::default(),
            0,
        );
        assert!(told.to_string().len() < relay::limits::HOST_MESSAGE / 2);
    }
}

/// All that a stranger, a screen and the phones of `team` are sent, and what is typeset and handed out
/// for them.
fn messages(record: &Record<Contest>, register: Register, team: usize) -> Value {
    let (view, mut class) = (public(record), Class::new(register, 0));
    class.follow(&view.scene, Duration::ZERO);
    let (card, board) =
        (view.scene.asked.as_ref().map(|(card, _)| card), Board::new(&view, None, None, None));
    let key = card.map(|card| key(card.spot));
    let own = Vec::from_iter(
        class.register.members(team).map(|pupil| Own::pupil(pupil, key.as_deref(), &class)),
    );
    let game = All::game(&view.scene, &class, &Outlines::default());
    json!([All::door(&view.scene), game, own, card.map(sources), board.pictures(), board])
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_message_depends_on_an_unrevealed_answer_or_on_another_team_s_secrets(seed: u64, is_show: bool) {
        use Action::*;
        let rng = &mut StdRng::seed_from_u64(seed);
        let (keys, mut class) = ([(); 3].map(|()| rng.random_range(0..3)), class(is_show, &[]).0);
        let mut record = Record::<Contest>::new(setup(keys, is_show)).unwrap();
        while record.state().phase() != Phase::Over {
            let (team, place, points) = (rng.random_range(0..2), rng.random_range(0..3), rng.random_range(0..100));
            let actions = [
                Pick(TILES[team]), OpenBuzzers, Buzz(team), Answer(place), Pass, Discard, Reveal,
                Judge(rng.random()), Stake { team, points }, TimeUp, Continue,
            ];
            if record.apply(*actions.choose(rng).unwrap()).is_err() {
                continue;
            }
            let (game, quiz) = (record.state(), public(&record).scene);
            class.follow(&quiz, Duration::ZERO);
            for deed in [Deed::Answer(Ballot::Choice(place)), Deed::Answer(Ballot::Words("Mars".into())), Deed::Stake(points)] {
                take(&mut class, &quiz, rng.random_range(0..6), deed, 0);
            }

            // A wrong choice tells something of the right one, and so counts as revealing.
            let is_told = |play: &&games::contest::Play| {
                game.phase() == Phase::Judging || play.tries.iter().any(|attempt| attempt.choice.is_some())
            };
            let told = Vec::from_iter(game.plays().iter().chain(game.play().filter(is_told)).map(|play| play.spot));
            let other_keys = [0, 1, 2].map(|at| if told.contains(&SPOTS[at]) { keys[at] } else { (keys[at] + 1) % 3 });
            let restaked = record.actions().iter().map(|&action| match action {
                Stake { team: 1, points } if !told.contains(&Spot::Final) => Stake { team: 1, points: points / 2 },
                action => action,
            });
            let twin = Record::replay(setup(other_keys, is_show), restaked).unwrap();
            let mut other_register = class.register.clone();
            for pupil in other_register.pupils.iter_mut().filter(|pupil| pupil.team == 1) {
                pupil.stake = Some(points);
                SPOTS.into_iter().for_each(|spot| pupil.cast(spot, Ballot::Words("Venus".into())));
            }
            prop_assert_eq!(messages(&twin, other_register, 0), messages(&record, class.register.clone(), 0));
        }
    }
}

#[test]
fn the_sample_of_a_register_opens_whole() {
    let stored = include_str!(
        "../../../tests/samples/together/host/quiz/pupils/20261229-180439398-2dfb197a.json"
    );
    let Ok(register) = parlor_jobs::document::decode::<Register>(stored.as_bytes()) else {
        panic!("it is refused");
    };
    assert_eq!(parlor_jobs::document::encode(&register), stored.as_bytes());
    assert_eq!(register.pupils[0].name, "Noa");
}
