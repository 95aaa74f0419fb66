//! Open questions, Show rules and the tie-break: by example, and by random play.

mod laws;

use games::contest::Action::*;
use games::contest::{
    Action, Contest, Drill, Phase, Refusal, Round, Scene, Setup, ShowRules, Spot, StudyAction, Tile,
};
use games::session::{Seat, Session};
use games::{Game, Record};
use proptest::prelude::*;
use questions::{Item, MixedBoard, MixedTopic, OpenQuestion, Question};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Its right choice is the first of three.
const CHOICE: Tile = Tile { column: 0, row: 0 };
const OPEN: Tile = Tile { column: 0, row: 1 };

fn open(text: &str) -> Option<Item> {
    Some(OpenQuestion::new(text, format!("key to {text}")).unwrap().with_topic("Last").into())
}

fn board() -> MixedBoard {
    let choice = Question::new("Which?", ["this", "that", "other"], 0).unwrap();
    let topic = MixedTopic::new("T", vec![Some(choice.into()), open("tile")]);
    let board = MixedBoard::new("Test", vec![100, 200], vec![topic]).unwrap();
    board.with_final(open("final")).with_tie_break(open("tie"))
}

fn review(teams: usize) -> Setup {
    Setup::new(Round::in_order(board()), vec![""; teams])
}

fn show(teams: usize, change: impl FnOnce(&mut ShowRules)) -> Setup {
    let mut setup = review(teams);
    change(setup.show.insert(ShowRules::default()));
    setup
}

fn play(setup: &Setup, actions: &[Action]) -> Record<Contest> {
    Record::replay(setup.clone(), actions.to_vec()).unwrap()
}

fn scene(game: &Record<Contest>, seat: Seat) -> Scene {
    Session::new(game.clone()).view(seat).scene
}

fn is_seen(game: &Record<Contest>, seat: Seat, text: &str) -> bool {
    serde_json::to_string(&scene(game, seat)).unwrap().contains(text)
}

/// Under Show rules: team 0 ends on 100, team 1 on -200, and any other on nothing.
const BOARD_PLAYED: [Action; 9] = [
    Pick(CHOICE),
    Call(0),
    Answer(0),
    Continue,
    Pick(OPEN),
    Call(1),
    Judge(false),
    Discard,
    Continue,
];

#[test]
fn an_open_question_has_the_same_five_outcomes() {
    for (ending, scores) in [
        (vec![Reveal, Judge(true)], [200, 0]),
        (vec![TimeUp, Reveal, Judge(false)], [-200, 0]),
        (vec![Pass, Reveal, Judge(true)], [0, 200]),
        (vec![Pass, Reveal, Judge(false)], [0, -200]),
        (vec![Pass, Discard], [0, 0]),
    ] {
        let game = play(&review(2), &[&[Pick(OPEN)], &ending[..], &[Continue]].concat());
        assert_eq!((game.state().scores(), game.state().team()), (&scores[..], Some(1)));
    }
    let mut game = play(&review(2), &[Pick(OPEN)]);
    assert!(!is_seen(&game, Seat::Spectator, "key to"));
    for early in [Judge(true), Judge(false), Call(0), OpenBuzzers] {
        assert_eq!(game.apply(early), Err(Refusal::NotNow));
    }
    game.apply(Reveal).unwrap();
    assert!(is_seen(&game, Seat::Spectator, "key to tile"));
    assert_eq!(game.apply(Pass), Err(Refusal::NotNow));
}

#[test]
fn a_wrong_choice_is_struck_out_and_the_thief_picks_next() {
    let mut game = play(&show(3, |_| ()), &[Pick(CHOICE)]);
    assert_eq!(game.apply(Buzz(1)), Err(Refusal::NotNow));
    for action in [OpenBuzzers, Buzz(1), Answer(1)] {
        game.apply(action).unwrap();
    }
    assert_eq!(game.apply(Buzz(1)), Err(Refusal::NotWaitedFor));
    game.apply(Buzz(2)).unwrap();
    assert_eq!(game.apply(Buzz(0)), Err(Refusal::NotNow));
    assert_eq!(game.apply(Pass), Err(Refusal::NotNow));
    assert_eq!(game.apply(Answer(1)), Err(Refusal::NoSuchChoice));
    game.apply(Answer(0)).unwrap();
    game.apply(Continue).unwrap();
    assert_eq!((game.state().scores(), game.state().team()), (&[0, -100, 100][..], Some(2)));
}

#[test]
fn with_nobody_left_or_willing_the_same_team_picks_again() {
    for ending in [vec![Discard], vec![Call(1), Answer(1), Call(0), Judge(false)]] {
        let game = play(&show(2, |_| ()), &[&[Pick(CHOICE)], &ending[..], &[Continue]].concat());
        assert_eq!((game.state().phase(), game.state().team()), (Phase::Picking, Some(0)));
    }
}

#[test]
fn only_the_moderator_can_peek_at_an_answer_that_may_be_stolen() {
    let mut game = play(&show(2, |_| ()), &[Pick(OPEN), Call(1)]);
    assert_eq!(game.apply(Reveal), Err(Refusal::NotNow));
    assert_eq!(scene(&game, Seat::Host).peek.unwrap().answer.as_deref(), Some("key to tile"));
    assert!(
        !is_seen(&game, Seat::Player(1), "key to") && !is_seen(&game, Seat::Spectator, "key to")
    );
    game.apply(Judge(false)).unwrap();
    assert!(!is_seen(&game, Seat::Spectator, "key to"));
}

#[test]
fn a_double_is_the_pickers_alone_for_a_stake_made_blind() {
    let setup = show(2, |rules| rules.doubles = vec![Spot::Tile(0, CHOICE)]);
    assert!(!is_seen(&play(&setup, &[]), Seat::Host, "double"));
    let mut game = play(&setup, &[Pick(CHOICE)]);
    assert!(!is_seen(&game, Seat::Host, "Which?"));
    assert_eq!(game.apply(Stake { team: 0, points: 201 }), Err(Refusal::StakeTooHigh));
    assert_eq!(game.apply(Stake { team: 1, points: 0 }), Err(Refusal::NotWaitedFor));
    for action in [Correct { team: 0, points: 900 }, Stake { team: 0, points: 900 }, Answer(2)] {
        game.apply(action).unwrap();
    }
    assert_eq!((game.state().scores(), game.state().phase()), (&[0, 0][..], Phase::Revealed));
}

#[test]
fn doubles_lie_below_the_top_row_unless_the_board_marks_them() {
    let rng = &mut StdRng::seed_from_u64(1);
    let marked = Round::in_order(board().with_doubles([(0, 0)]));
    let rules = ShowRules::draw(&Round::in_order(board()), Some(marked.clone()), 2, rng);
    assert_eq!(rules.doubles, [Spot::Tile(0, OPEN), Spot::Tile(1, CHOICE)]);
    assert_eq!(ShowRules::draw(&marked, None, 0, rng).doubles, []);
}

#[test]
fn the_last_team_opens_a_second_round_at_doubled_values() {
    let setup = show(3, |rules| rules.second = Some(Round::in_order(board())));
    let game = play(&setup, &BOARD_PLAYED);
    let seen = scene(&game, Seat::Spectator);
    assert_eq!(
        (seen.round, seen.team, seen.values, seen.questions),
        (1, Some(1), vec![200, 400], 5)
    );
    let game = play(&setup, &[&BOARD_PLAYED[..], &[Pick(OPEN), Call(2), Judge(true)]].concat());
    assert_eq!(game.state().scores(), [100, -200, 400]);
}

#[test]
fn the_final_is_staked_in_secret_and_judged_from_the_lowest_score_up() {
    let mut game = play(&show(3, |_| ()), &BOARD_PLAYED);
    game.apply(Correct { team: 0, points: -30 }).unwrap();
    let seen = scene(&game, Seat::Host);
    assert_eq!((seen.phase, seen.highest_stakes), (Phase::Staking, vec![70, 100, 100]));
    for (team, points) in [(2, 93), (0, 67), (1, 81)] {
        assert!(
            is_seen(&game, Seat::Spectator, "Last")
                && !is_seen(&game, Seat::Spectator, ":\"final\",\"choices")
        );
        game.apply(Stake { team, points }).unwrap();
        assert!(!is_seen(&game, Seat::Host, &points.to_string()));
    }
    game.apply(Reveal).unwrap();
    for (team, stake, is_right) in [(1, 81, true), (2, 93, true), (0, 67, false)] {
        let seen = scene(&game, Seat::Spectator);
        assert_eq!((seen.team, seen.stake), (Some(team), Some(stake)));
        game.apply(Judge(is_right)).unwrap();
    }
    game.apply(Continue).unwrap();
    assert_eq!(game.state().scores(), [3, -119, 93]);
    assert_eq!(game.state().outcome().unwrap().winners, [2]);
}

#[test]
fn a_board_can_be_cut_short_for_what_follows_it() {
    let setup = show(2, |rules| rules.second = Some(Round::in_order(board())));
    let mut game = play(&setup, &[SkipBoard, Pick(OPEN), Discard, Continue, SkipBoard]);
    assert_eq!(game.state().play().unwrap().spot, Spot::Final);
    let stake = |team| Stake { team, points: 0 };
    for action in [stake(0), stake(1), Reveal, Judge(true), Judge(false), Continue] {
        game.apply(action).unwrap();
    }
    assert_eq!(game.state().phase(), Phase::Over);
    assert!(game.state().plays().iter().all(|play| play.was_missed()));
    assert_eq!(play(&review(2), &[]).apply(SkipBoard), Err(Refusal::NotNow));
}

#[test]
fn the_leaders_race_for_the_tie_break_which_moves_no_points() {
    let mut setup = review(3);
    setup.breaks_ties = true;
    let level = [Pick(CHOICE), Answer(1), Continue, Pick(OPEN), Pass, Discard, Continue];
    assert_eq!(play(&setup, &level).apply(Call(0)), Err(Refusal::NotWaitedFor));
    for (ending, winners) in [
        (vec![Call(1), Judge(false), Call(2), Judge(true)], vec![2]),
        (vec![Call(1), Judge(false), Discard], vec![1, 2]),
    ] {
        let game = play(&setup, &[&level[..], &ending, &[Continue]].concat());
        assert_eq!(game.state().scores(), [-100, 0, 0]);
        assert_eq!(game.state().outcome().unwrap().winners, winners);
    }
    assert_eq!(play(&review(3), &level).state().phase(), Phase::Over);
}

#[test]
fn an_open_question_that_a_student_did_not_know_comes_back() {
    use StudyAction::*;
    let first = [Answer(0), Continue, Reveal, Judge(false), Requeue(Vec::new())];
    let mut drill = Record::<Drill>::replay(Round::in_order(board()), first).unwrap();
    assert_eq!(drill.apply(Judge(true)), Err(Refusal::NotNow));
    for action in [Reveal, Judge(true), Continue] {
        drill.apply(action).unwrap();
    }
    assert_eq!(drill.state().outcome().unwrap().right_first_time, 1);
}

fn any_action(_: &Contest, rng: &mut StdRng) -> Action {
    let team = rng.random_range(0..7);
    match rng.random_range(0..1_200) {
        0 => End,
        1..10 => Correct { team, points: rng.random_range(0..300) },
        roll => [
            Pick(Tile { column: 0, row: team % 3 }),
            TimeUp,
            Answer(team % 4),
            Pass,
            Discard,
            Continue,
            Reveal,
            Judge(rng.random()),
            OpenBuzzers,
            Buzz(team),
            Call(team),
            Stake { team, points: rng.random_range(0..500) },
        ][roll % 12],
    }
}

proptest! {
    #![proptest_config(laws::seeded(300))]

    #[test]
    fn random_games_keep_the_books(teams in 2..=6_usize, options: [bool; 4], seed: u64) {
        let mut setup = review(teams);
        let second = options[0].then(|| setup.board.clone());
        let rules = ShowRules::draw(&setup.board, second, teams % 3, &mut StdRng::seed_from_u64(seed));
        setup.show = options[1].then_some(rules);
        (setup.stops_at_zero, setup.breaks_ties) = (options[2], options[3]);
        let record = laws::play_randomly(setup, seed, 100_000, any_action, |game: &Contest| {
            assert!(!options[2] || game.scores().iter().all(|&score| score >= 0));
        });

        let (mut scores, plays) = (vec![0; teams], record.state().plays());
        for action in record.actions() {
            if let &Correct { team, points } = action {
                scores[team] += i64::from(points);
            }
        }
        for (turn, play) in plays.iter().enumerate() {
            prop_assert!(plays[..turn].iter().all(|earlier| earlier.spot != play.spot));
            for (at, attempt) in play.tries.iter().enumerate() {
                prop_assert!(play.tries[..at].iter().all(|earlier| earlier.team != attempt.team));
                scores[attempt.team] += attempt.points;
            }
        }
        prop_assert_eq!(record.state().scores(), scores);
        let asked = plays.iter().filter(|play| play.spot != Spot::TieBreak).count();
        prop_assert!(record.actions().contains(&End) || asked == scene(&record, Seat::Host).questions);
    }
}
