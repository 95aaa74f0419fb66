//! The rules of Quiz Board: the five outcomes by example, and the rest by random play.

mod laws;

use games::quiz::{
    Action, Phase, Quiz, Refusal, Setup, SetupError, ShuffledBoard, Study, StudyAction, Tile,
};
use games::{Game, Record};
use proptest::prelude::*;
use questions::{Board, Question, Topic};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const FIRST: Tile = Tile { column: 0, row: 0 };

/// A board worth 100, 200, … with a gap wherever `gaps` has a bit, apart from the first tile.
fn board(columns: usize, rows: usize, gaps: u64) -> ShuffledBoard {
    let question = |at: usize| {
        let choices = (0..2 + (at + 2) % 7).map(|choice| format!("choice{choice}"));
        let question = Question::new(format!("Question {at}"), choices, 1).unwrap();
        (at == 0 || gaps >> at & 1 == 0).then_some(question)
    };
    let topic = |column| Topic::new("T", (0..rows).map(|row| question(column * 8 + row)).collect());
    let values = (1..).map(|row| row * 100).take(rows).collect();
    let board = Board::new("Test", values, (0..columns).map(topic).collect()).unwrap();
    ShuffledBoard::new(board, &mut StdRng::seed_from_u64(gaps))
}

fn game(teams: usize, actions: &[Action]) -> Record<Quiz> {
    Record::replay(Setup::new(board(3, 2, 0), vec![""; teams]), actions.to_vec()).unwrap()
}

fn right(tile: Tile) -> Action {
    Action::Answer(board(3, 2, 0).card(tile).unwrap().answer())
}

fn wrong(tile: Tile) -> Action {
    Action::Answer(usize::from(right(tile) == Action::Answer(0)))
}

#[test]
fn five_outcomes_score_and_the_pick_changes_sides() {
    let outcomes = [
        (vec![right(FIRST)], [100, 0]),
        (vec![wrong(FIRST)], [-100, 0]),
        (vec![Action::Pass, right(FIRST)], [0, 100]),
        (vec![Action::Pass, wrong(FIRST)], [0, -100]),
        (vec![Action::Pass, Action::Discard], [0, 0]),
    ];
    for (ending, scores) in outcomes {
        for wait in [&[][..], &[Action::TimeUp]] {
            let turn = [&[Action::Pick(FIRST)], wait, &ending, &[Action::Continue]].concat();
            let game = game(2, &turn);
            assert_eq!(game.state().scores(), scores);
            assert_eq!((game.state().phase(), game.state().team()), (Phase::Picking, 1));
        }
    }
}

#[test]
fn what_the_rules_forbid_is_refused() {
    use Action::*;
    let played = vec![Pick(FIRST), right(FIRST), Continue];
    let cases = [
        (vec![Pick(FIRST)], Discard, Refusal::NotNow),
        (vec![Pick(FIRST), Pass], Pass, Refusal::NotNow),
        (vec![Pick(FIRST), Pass], TimeUp, Refusal::NotNow),
        (vec![Pick(FIRST), wrong(FIRST)], right(FIRST), Refusal::NotNow),
        (vec![Pick(FIRST)], Answer(4), Refusal::NoSuchChoice),
        (played, Pick(FIRST), Refusal::AlreadyPlayed),
        (vec![], Pick(Tile { column: 3, row: 0 }), Refusal::NoQuestion),
        (vec![], Correct { team: 2, points: 1 }, Refusal::NoSuchTeam),
        (vec![End], Pick(FIRST), Refusal::NotNow),
    ];
    for (before, action, refusal) in cases {
        assert_eq!(game(2, &before).apply(action), Err(refusal), "{action:?} after {before:?}");
    }
    for teams in [0, 1, 7] {
        let setup = Setup::new(board(1, 1, 0), vec![""; teams]);
        assert_eq!(Quiz::start(&setup), Err(SetupError::Teams(teams)));
    }
}

#[test]
fn the_last_team_passes_to_the_first_and_missed_questions_lead_the_report() {
    use Action::*;
    let [a, b, c] = [0, 1, 2].map(|column| Tile { column, row: 1 });
    let turns = [Pick(a), right(a), Continue, Pick(b), Pass, Discard, Continue, Pick(c), Pass];
    let mut game = game(3, &turns);
    game.apply(wrong(c)).unwrap();
    let report = game.state().report();
    let report: Vec<_> = report.iter().map(|(card, play)| (card.tile(), play.team)).collect();
    assert_eq!(report, [(b, 2), (c, 0), (a, 0)]);
}

#[test]
fn ending_early_drops_the_open_question_and_a_correction_can_break_the_tie() {
    let mut game = game(3, &[Action::Pick(FIRST), Action::End]);
    assert!(game.state().plays().is_empty());
    assert_eq!(game.state().outcome().unwrap().winners, [0, 1, 2]);
    game.apply(Action::Correct { team: 1, points: 50 }).unwrap();
    assert_eq!(game.state().outcome().unwrap().winners, [1]);
}

#[test]
fn a_save_whose_orders_do_not_fit_is_refused() {
    for orders in ["[]", "[[0,1,2]]", "[[0,1,2,2]]", "[[0,1,2,9]]", "[[0,1,2,3],[0,1]]"] {
        let mut json = serde_json::to_value(board(1, 1, 0)).unwrap();
        json["orders"] = serde_json::from_str(orders).unwrap();
        assert!(serde_json::from_value::<ShuffledBoard>(json).is_err(), "{orders}");
    }
}

#[test]
fn a_missed_question_returns_after_four_others_in_its_new_order() {
    let mut study = Study::start(&board(3, 2, 0)).unwrap();
    let miss = usize::from(study.card().unwrap().answer() == 0);
    study.apply(&StudyAction::Answer(miss)).unwrap();
    assert_eq!(study.apply(&StudyAction::Continue), Err(Refusal::NotNow));
    study.apply(&StudyAction::Requeue(vec![3, 2, 1, 0])).unwrap();
    for _ in 0..4 {
        let card = study.card().unwrap();
        assert_ne!(card.tile(), FIRST);
        study.apply(&StudyAction::Answer(card.answer())).unwrap();
        study.apply(&StudyAction::Continue).unwrap();
    }
    let card = study.card().unwrap();
    assert_eq!((card.tile(), card.answer()), (FIRST, 2));
    assert_eq!(card.choices().next(), Some("choice3"));
}

fn any_action(_: &Quiz, rng: &mut StdRng) -> Action {
    match rng.random_range(0..20_000) {
        0 => Action::End,
        roll => match roll % 12 {
            0 => Action::TimeUp,
            1 => Action::Pass,
            2 => Action::Discard,
            3 => Action::Continue,
            4 | 5 => Action::Answer(rng.random_range(0..9)),
            6 if roll < 400 => Action::Correct { team: rng.random_range(0..7), points: roll - 200 },
            _ => Action::Pick(Tile { column: rng.random_range(0..9), row: rng.random_range(0..9) }),
        },
    }
}

proptest! {
    #![proptest_config(laws::seeded(128))]

    #[test]
    fn random_games_keep_the_books(
        columns in 1..=8_usize, rows in 1..=8_usize, teams in 2..=6_usize, gaps: u64, seed: u64,
    ) {
        let board = board(columns, rows, gaps);
        let setup = Setup::new(board.clone(), vec![""; teams]);
        let record = laws::play_randomly(setup, seed, 100_000, any_action, |quiz: &Quiz| {
            assert_eq!(quiz.outcome().is_some(), quiz.phase() == Phase::Over);
        });

        let mut scores = vec![0; teams];
        for action in record.actions() {
            if let &Action::Correct { team, points } = action {
                scores[team] += i64::from(points);
            }
        }
        let plays = record.state().plays();
        for (turn, play) in plays.iter().enumerate() {
            prop_assert_eq!(play.picker, turn % teams);
            prop_assert_eq!(play.team, (turn + usize::from(play.was_passed())) % teams);
            prop_assert!(plays[..turn].iter().all(|earlier| earlier.tile != play.tile));
            let value = 100 * (play.tile.row as i64 + 1);
            let given = play.choice.and_then(|at| board.card(play.tile)?.choices().nth(at));
            scores[play.team] += given.map_or(0, |text| if text == "choice1" { value } else { -value });
        }
        prop_assert_eq!(record.state().scores(), scores);
        let ended_early = record.actions().contains(&Action::End);
        prop_assert!(ended_early || plays.len() == board.board().question_count());
    }

    #[test]
    fn study_ends_when_every_question_has_been_right_once(
        columns in 1..=4_usize, rows in 1..=4_usize, gaps: u64, seed: u64,
    ) {
        let board = board(columns, rows, gaps);
        let propose = |study: &Study, rng: &mut StdRng| match rng.random_range(0..4) {
            0 => study.next_action(rng),
            1 => StudyAction::Requeue(vec![rng.random_range(0..3), 0]),
            _ => StudyAction::Answer(rng.random_range(0..9)),
        };
        let record = laws::play_randomly(board.clone(), seed, 100_000, propose, |study| {
            assert_eq!(study.outcome().is_some(), study.card().is_none());
        });

        let attempts: Vec<_> = record.history().flat_map(|(events, _)| events).collect();
        let mut first_time = 0;
        for card in board.cards() {
            let own: Vec<_> = attempts.iter().filter(|a| a.tile == card.tile()).collect();
            prop_assert_eq!(own.iter().position(|attempt| attempt.given == 1), Some(own.len() - 1));
            first_time += usize::from(own.len() == 1);
        }
        prop_assert_eq!(record.state().outcome().unwrap().right_first_time, first_time);
    }
}
