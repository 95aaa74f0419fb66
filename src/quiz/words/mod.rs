//! Puts boards, questions and plays into words.

mod blocks;
mod card;
mod text;

use std::cmp::Reverse;

use games::contest::{Play, Scene, ShownCard, Spot, Try, Verdict};
use slint::SharedString;

pub(super) use self::blocks::{blocks, shortened_but_for_pictures};
pub(super) use self::card::{card_title, choice, label, question_card};
pub(super) use self::text::{LONGEST_SHOWN, directed, has_picture, heading, one_line, reads_rtl};
use crate::shell::{LONGEST_LINE, Shell, count, isolate, shortened};
use crate::ui::{QuizWords, TileMark};

/// The most characters in the name of a team or a class.
pub(super) const LONGEST_TEAM_NAME: usize = 40;

/// A board's title or a topic, to be placed in a sentence.
pub(super) fn quoted(heading: &str) -> SharedString {
    isolate(&shortened(heading, LONGEST_LINE))
}

/// What a screen reader says of a question: its text, or once it is revealed its answer.
pub(super) fn spoken(shell: &Shell, card: &ShownCard) -> SharedString {
    match &card.answer {
        Some(right) => shell.global::<QuizWords>().invoke_right_answer(isolate(&one_line(right))),
        None => one_line(&card.text).into(),
    }
}

/// A team that was given no name goes by its colour, in whatever the language is now.
pub(super) fn team_names(shell: &Shell, teams: &[String]) -> Vec<SharedString> {
    let name = |(team, typed): (usize, &String)| match typed.trim() {
        "" => shell.global::<QuizWords>().invoke_team(count(team)),
        name => shortened(name, LONGEST_TEAM_NAME).as_ref().into(),
    };
    teams.iter().enumerate().map(name).collect()
}

/// A class's name, or nothing if it has none.
pub(super) fn class_name(typed: &str) -> SharedString {
    match typed.trim() {
        "" => SharedString::new(),
        name => isolate(&shortened(name, LONGEST_TEAM_NAME)),
    }
}

/// The board's title and how much of the game has been played.
pub(super) fn progress(shell: &Shell, quiz: &Scene) -> SharedString {
    let played = quiz.report.iter().filter(|(card, _)| card.spot != Spot::TieBreak).count();
    let words = shell.global::<QuizWords>();
    words.invoke_game_progress(quoted(&quiz.title), count(played), count(quiz.questions))
}

/// What decides a team's place: the less, the better.
pub(super) fn standing(quiz: &Scene, team: usize) -> impl Ord + use<> {
    Reverse((quiz.scores[team], quiz.winners.contains(&team)))
}

/// The teams from the first place down.
pub(super) fn ranking(quiz: &Scene) -> Vec<usize> {
    let mut teams: Vec<usize> = (0..quiz.scores.len()).collect();
    teams.sort_by_key(|&team| standing(quiz, team));
    teams
}

pub(super) fn mark(verdict: Verdict) -> TileMark {
    match verdict {
        Verdict::Right => TileMark::Right,
        Verdict::Wrong => TileMark::Wrong,
        Verdict::Discarded => TileMark::Discarded,
    }
}

/// Who answered what, or where several teams did, what came of it for each.
pub(super) fn story(
    shell: &Shell,
    names: &[SharedString],
    card: &ShownCard,
    play: &Play,
) -> SharedString {
    let (words, name) = (shell.global::<QuizWords>(), |team: usize| isolate(&names[team]));
    let outcome = |attempt: &Try| {
        let points = match attempt.points {
            0 => String::new(),
            points => format!(" \u{2066}{points:+}\u{2069}"),
        };
        format!("{}{points}", words.invoke_judged(name(attempt.team), mark(attempt.verdict)))
    };
    let attempt = match play.tries[..] {
        [] => return words.invoke_nobody_answered(),
        [attempt] => attempt,
        _ => return Vec::from_iter(play.tries.iter().map(outcome)).join(" · ").into(),
    };
    let (picker, team) = (name(play.picker), name(attempt.team));
    match attempt.choice.map(|place| isolate(&called(card, place))) {
        None if attempt.verdict == Verdict::Discarded => words.invoke_discarded(picker, team),
        None if play.was_passed => words.invoke_after_pass(picker, outcome(&attempt).into()),
        None => outcome(&attempt).into(),
        Some(choice) if play.was_passed => words.invoke_answered_after_pass(picker, team, choice),
        Some(choice) => words.invoke_answered(team, choice),
    }
}

/// A choice in a sentence: its words, or its label if it is a formula or a picture.
pub(super) fn called(card: &ShownCard, place: usize) -> String {
    let words = card.choice(place).filter(|choice| text::is_plain(choice));
    words.map_or_else(|| label(card, place).into(), one_line)
}
