//! A visit to every page and sheet, with the built-in boards and with the hardest ones to lay out.

use parlor::internal::{Program, QuizNav};
use questions::{Board, Question, Topic};
use slint::ComponentHandle;
use slint::platform::Key;

use super::*;
use crate::driver::TABLET;

/// Eight by eight with gaps. The first row holds the questions that are hardest to show.
fn large_board() -> Vec<u8> {
    let words = |length: usize, start: usize| {
        let text = "When a population of finches is split between two islands with different seeds, \
                    and only a few birds cross the water in each generation, the shape of the beak \
                    slowly drifts apart. ";
        text.chars().cycle().skip(start).take(length).collect::<String>()
    };
    let hebrew = ["ירושלים", "תל אביב (יפו)", "Haifa", "באר שבע"];
    let planets = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];
    let first_row = [
        Question::new(words(750, 0), [5, 7, 18, 21].map(|start| words(200, start)), 0)
            .map(|question| question.with_explanation(words(180, 0))),
        Question::new("UNESCO הכריזה על העיר העתיקה שלה כאתר מורשת ב-1981. מהי העיר?", hebrew, 0),
        Question::new("Which planet is the largest?", planets, 4),
    ];
    let names = [
        "Evolution",
        "גאוגרפיה",
        "Planets",
        "Photosynthesis",
        "Cells and How They Divide",
        "DNA",
        "Ecosystems",
        "The Human Body",
    ];
    let topics = names.into_iter().enumerate().map(|(column, name)| {
        let tile = |row| match first_row.get(column).filter(|_| row == 0) {
            Some(question) => question.clone().ok(),
            None if (column, row) == (5, 6) => None,
            None => Question::new("Is it so?", ["yes", "never"], 0).ok(),
        };
        Topic::new(name, (0..8).map(tile).collect())
    });
    let board =
        Board::new("Science Review", (1..=8).map(|row| row * 200).collect(), topics.collect());
    serde_json::to_vec(&board.unwrap()).unwrap()
}

fn press_all(app: &Parlor, labels: &[&str]) {
    labels.iter().for_each(|label| press(app, label));
}

/// Answers the open question of Exam 1, which is in this column and row, rightly or not.
fn answer_exam(app: &Parlor, (column, row): (usize, usize), rightly: bool) {
    let json = include_str!("../../../assets/boards/exam-1.json");
    let board: Board = serde_json::from_str(json).unwrap();
    let question = board.question(column, row).unwrap();
    let given = (question.answer() + usize::from(!rightly)) % question.choices().len();
    answer(app, &question.choices()[given]);
}

#[test]
fn tour_of_a_game() {
    let mut app = menu(TABLET);
    app.stop("quiz-menu");
    app.tap("Rules");
    app.stop("quiz-rules");
    app.back();
    app.tap("Exam 1");
    app.stop("quiz-setup");
    press_all(&app, &["Start the game", "Classes and Objects for 100"]);
    app.stop("quiz-question");
    answer_exam(&app, (0, 0), true);
    app.stop("quiz-answer");
    press_all(&app, &["Continue", "Inheritance for 500"]);
    app.stop("quiz-code");
    press(&app, "Pass");
    app.stop("quiz-passed");
    answer_exam(&app, (1, 4), true);
    app.stop("quiz-code-answer");
    for (tile, place, rightly) in
        [("Testing for 200", (4, 1), false), ("Exceptions for 300", (3, 2), true)]
    {
        press_all(&app, &["Continue", tile]);
        answer_exam(&app, place, rightly);
    }
    press_all(&app, &["Continue", "UML and Design for 400", "Pass", "Discard", "Continue"]);
    app.stop("quiz");
    press_all(&app, &["Scores and teams", "End the game now"]);
    app.wait(1_500);
    app.stop("quiz-winner");
    app.tap("Go through the questions");
    app.stop("quiz-report");
    app.tap("Show one by one");
    app.stop("quiz-review");
    app.end_tour();
}

#[test]
fn tour_of_a_large_board() {
    let mut app = menu(TABLET);
    import(&app, "large.json", large_board());
    (0..4).for_each(|_| app.tap("More: Teams"));
    app.fill("Name of team 3", "The Mighty Mitochondria");
    app.fill("Name of team 4", "הינשופים");
    app.stop("quiz-setup-large");
    press_all(&app, &["Start the game", "Evolution for 200"]);
    app.stop("quiz-long");
    app.key("a");
    app.stop("quiz-long-answer");
    press(&app, "Continue");
    for key in [Key::Return, Key::RightArrow, Key::UpArrow] {
        app.key(key);
    }
    app.stop("quiz-large");
    app.tap("גאוגרפיה for 200");
    app.stop("quiz-hebrew");
    press_all(&app, &["Pass", "Discard", "Continue", "Planets for 200", "End the countdown now"]);
    app.stop("quiz-eight-choices");
    answer(&app, "Jupiter");
    app.tap("Scores and teams");
    app.stop("quiz-scores");
    app.tap("End the game now");
    app.wait(1_500);
    app.stop("quiz-winner-large");
    app.end_tour();
}

#[test]
fn tour_of_own_questions() {
    let mut app = menu(TABLET);
    open_file(&app, "empty.csv", "");
    app.stop("quiz-add");
    // Real work is over too soon to be looked at.
    app.app().window().global::<QuizNav>().set_busy(true);
    app.stop("quiz-busy");
    app.app().window().global::<QuizNav>().set_busy(false);
    app.tap("Paste");
    app.stop("quiz-paste");
    app.back();
    app.back();
    open_file(&app, "Sums.csv", "Question,A,B,C,Answer\nWhat is 1 + 1?,2,3,4,2\n");
    app.stop("quiz-ambiguous");
    app.back();
    app.back();
    open_file(&app, "Pets.csv", SHEET);
    app.stop("quiz-preview");
    app.tap("Keep for later");
    app.stop("quiz-boards");
    app.tap("Pets");
    app.stop("quiz-board-sheet");
    press_all(&app, &["Edit", "Play", "Study alone"]);
    answer(&app, "never");
    app.stop("quiz-study");
    app.back();
    app.stop("quiz-menu-continue");
    app.tap("Continue studying");
    for _ in TILES {
        app.tap("Continue");
        answer(&app, "yes");
    }
    app.tap("Continue");
    app.stop("quiz-study-done");
    app.end_tour();
}
