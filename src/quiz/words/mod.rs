//! Puts boards, questions and plays into words.

mod card;

use games::quiz::{Play, ShownCard, Verdict};
use slint::SharedString;

pub(super) use self::card::{
    LONGEST_SHOWN, blocks, directed, heading, label, one_line, question_card, reads_rtl,
};
use crate::shell::{LONGEST_LINE, Shell, count, isolate, shortened};
use crate::ui::{QuizWords, TileMark};

/// The most characters in a team's name.
pub(super) const LONGEST_TEAM_NAME: usize = 40;

/// A board's title or a topic, to be placed in a sentence.
pub(super) fn quoted(heading: &str) -> SharedString {
    isolate(&shortened(heading, LONGEST_LINE))
}

/// What a screen reader says of a question: its text, or once it is revealed its answer.
pub(super) fn spoken(shell: &Shell, card: &ShownCard) -> SharedString {
    match card.right_choice() {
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

pub(super) fn mark(play: Play) -> TileMark {
    match play.verdict {
        Verdict::Right => TileMark::Right,
        Verdict::Wrong => TileMark::Wrong,
        Verdict::Discarded => TileMark::Discarded,
    }
}

/// Who answered what.
pub(super) fn story(
    shell: &Shell,
    names: &[SharedString],
    card: &ShownCard,
    play: Play,
) -> SharedString {
    let words = shell.global::<QuizWords>();
    let (picker, team) = (isolate(&names[play.picker]), isolate(&names[play.team]));
    let choice = play.choice.and_then(|place| card.choice(place));
    match choice.map(|choice| isolate(&one_line(choice))) {
        None => words.invoke_discarded(picker, team),
        Some(choice) if play.was_passed() => words.invoke_answered_after_pass(picker, team, choice),
        Some(choice) => words.invoke_answered(team, choice),
    }
}
