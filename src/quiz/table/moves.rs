//! The buttons of the moderator's box: which there are, what each does, and what undoing it says.

use games::contest::{Action, Phase, Scene, Spot};

use crate::shell::Shell;
use crate::ui::{Notices, QuizMove, QuizWords};

/// The buttons for this point of a game, the likeliest first.
pub(super) fn offered(quiz: &Scene) -> &'static [QuizMove] {
    use QuizMove::*;
    let Some((card, _)) = &quiz.asked else { return &[] };
    let is_open = card.choices.is_empty();
    match quiz.phase {
        Phase::Staking => &[Stake],
        Phase::Reading => &[OpenBuzzers, Nobody],
        Phase::Buzzing => &[Nobody],
        Phase::Thinking if card.spot == Spot::Final => &[Reveal],
        Phase::Thinking if quiz.is_race && is_open => &[Right, Wrong],
        Phase::Thinking if quiz.is_show && is_open => &[Reveal],
        Phase::Thinking if quiz.is_show || quiz.is_race => &[NoAnswer],
        Phase::Thinking if is_open => &[Reveal, Pass],
        Phase::Thinking => &[Pass],
        Phase::Passed if is_open => &[Reveal, Discard],
        Phase::Passed => &[Discard],
        Phase::Judging => &[Right, Wrong],
        _ => &[Proceed],
    }
}

/// `stake` is the team that is to stake, and what has been typed for it.
pub(super) fn action(chosen: QuizMove, stake: Option<(usize, u32)>) -> Option<Action> {
    Some(match chosen {
        QuizMove::Proceed => Action::Continue,
        QuizMove::Pass => Action::Pass,
        QuizMove::Discard | QuizMove::Nobody => Action::Discard,
        QuizMove::Reveal => Action::Reveal,
        QuizMove::Right => Action::Judge(true),
        QuizMove::Wrong | QuizMove::NoAnswer => Action::Judge(false),
        QuizMove::OpenBuzzers => Action::OpenBuzzers,
        QuizMove::Stake => stake.map(|(team, points)| Action::Stake { team, points })?,
    })
}

/// Names what was taken back, unless it only turned the page or ran the clock.
pub(super) fn tell_undone(shell: &Shell, action: &Action) {
    let words = shell.global::<QuizWords>();
    shell.toast(match action {
        Action::Pick(_) => words.invoke_pick_undone(),
        Action::Answer(_) | Action::Reveal | Action::Judge(_) => words.invoke_answer_undone(),
        Action::Pass | Action::Discard => words.invoke_pass_undone(),
        Action::Buzz(_) | Action::Call(_) => words.invoke_buzz_undone(),
        Action::Stake { .. } => words.invoke_stake_undone(),
        Action::Correct { .. } => words.invoke_correction_undone(),
        Action::End | Action::SkipBoard => {
            return shell.global::<Notices>().invoke_tell_end_undone();
        }
        _ => return,
    });
}

/// Whether the choice at a place can be given now.
pub(super) fn takes_choice(quiz: &Scene, place: usize) -> bool {
    let mut tries = quiz.asked.iter().flat_map(|(_, play)| &play.tries);
    matches!(quiz.phase, Phase::Thinking | Phase::Passed)
        && quiz.team.is_some()
        && tries.all(|earlier| earlier.choice != Some(place))
}
