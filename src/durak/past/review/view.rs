//! Shows a review: the table at one step, the coach's word on it, the chart and the lists.

use std::rc::Rc;

use games::durak::{Analysis, Event, Judgement};
use slint::{SharedString, VecModel};

use super::{Review, Step};
use crate::durak::data::SavedGame;
use crate::durak::felt::Marks;
use crate::durak::past::chart::chart;
use crate::durak::seating::Seating;
use crate::durak::words::{Words, join, percent};
use crate::shell::{count, sync};
use crate::ui::{
    DurakCandidate, DurakFeltAdapter, DurakMistake, DurakReviewAdapter, DurakStep, Nav,
};

const MISTAKES_LISTED: usize = 5;
const LONGEST_LINE: usize = 8;
/// For the accuracy, a move that costs this much or more is wholly wrong.
const BLUNDER: f32 = 0.2;

pub(super) struct Lists {
    mistakes: Rc<VecModel<DurakMistake>>,
    candidates: Rc<VecModel<DurakCandidate>>,
    steps: Rc<VecModel<DurakStep>>,
}

impl Lists {
    pub(super) fn connect(adapter: &DurakReviewAdapter) -> Self {
        let lists =
            Self { mistakes: Rc::default(), candidates: Rc::default(), steps: Rc::default() };
        adapter.set_mistakes(Rc::clone(&lists.mistakes).into());
        adapter.set_candidates(Rc::clone(&lists.candidates).into());
        adapter.set_steps(Rc::clone(&lists.steps).into());
        lists
    }
}

impl Review {
    pub(crate) fn show(&self) {
        let Some((game, step)) = self.game.as_ref().zip(self.steps.get(self.at)) else { return };
        let seating = Seating::new(&game.notes, game.record.state());
        let words = Words::new(self.shell.window(), seating);
        let is_mistake = self.mistake_at(self.at).is_some();
        let is_hidden = is_mistake && !self.revealed.contains(&self.at);
        let told = self.analysis_at(self.at).filter(|_| !is_hidden);
        let better = told.filter(|_| is_mistake).map(|found| found.judgement.hint.best.cards());
        let advised = better.unwrap_or_default();
        let marks = Marks { open: !is_hidden, waiting: true, advised, ..Marks::default() };
        let options = self.preferences.get().options;
        self.felt.draw(&words, options, game.record.setup().deal(), &step.tableau, &marks);

        let felt = self.shell.global::<DurakFeltAdapter>();
        felt.set_title(words.table.invoke_bout(count(step.tableau.bout)));
        felt.set_note(
            self.criticism(&words, is_hidden).unwrap_or_else(|| self.note(&words, game, step)),
        );

        let adapter = self.shell.global::<DurakReviewAdapter>();
        let is_at_home = !self.shell.global::<Nav>().get_visiting();
        adapter.set_step(count(self.at));
        adapter.set_last_step(count(self.steps.len() - 1));
        adapter.set_can_play_on(self.play_on().is_some() && is_at_home);
        adapter.set_can_retry(is_mistake && is_at_home);
        adapter.set_is_hidden(is_hidden);
        let (judged, all) = (self.analyses.len(), self.decisions().count());
        adapter.set_progress(if judged == all { 1.0 } else { judged as f32 / all as f32 });
        adapter.set_accuracy(self.accuracy().filter(|_| judged == all).map_or(-1, percent));
        let (curve, area) = chart(&self.chances(game, judged == all));
        adapter.set_curve(curve);
        adapter.set_area(area);
        adapter
            .set_line(told.map(|found| words.line(&found.line, LONGEST_LINE)).unwrap_or_default());
        sync(
            &self.lists.candidates,
            told.into_iter().flat_map(|found| candidates(&words, step, found)),
        );
        sync(&self.lists.mistakes, self.costliest(&words));
        sync(&self.lists.steps, self.moves(&words));
    }

    /// The coach's word on the move to come, if that was a mistake.
    fn criticism(&self, words: &Words, is_hidden: bool) -> Option<SharedString> {
        let played = words.played(words.seating.you, self.mistake_at(self.at)?);
        let Judgement { hint, chance, .. } = self.analysis_at(self.at)?.judgement;
        Some(match is_hidden {
            true => words.coach.invoke_fell(played, percent(hint.chance), percent(chance)),
            false => {
                let better = words.coach.invoke_mistake(played, words.advice(hint.best));
                join([better, words.reason(hint.reason)], " ")
            }
        })
    }

    /// What has just happened, and the chances if the player is to decide.
    fn note(&self, words: &Words, game: &SavedGame, step: &Step) -> SharedString {
        let opening = (self.at == 0).then(|| words.opening(&game.record));
        let is_last = self.at + 1 == self.steps.len();
        let result = is_last.then(|| words.result(&game.notes, game.record.state()).headline);
        let lines = opening.into_iter().chain([story(words, step)]).chain(result);
        let chance = self.analysis_at(self.at).map(|found| percent(found.judgement.hint.chance));
        let chances = chance.map(|chance| words.coach.invoke_chances(chance));
        join([join(lines, " · ")].into_iter().chain(chances), "\n")
    }

    /// From 0 to 1: how little the player's decisions cost, on average.
    fn accuracy(&self) -> Option<f32> {
        let costs =
            self.analysed().map(|(_, found)| found.judgement.hint.chance - found.judgement.chance);
        let decisions = Some(costs.clone().count()).filter(|&decisions| decisions > 0)?;
        Some(costs.map(|cost| 1.0 - (cost / BLUNDER).min(1.0)).sum::<f32>() / decisions as f32)
    }

    /// A step's place along the chart, from 0 to 1.
    fn along(&self, at: usize) -> f32 {
        at as f32 / self.steps.len().saturating_sub(1).max(1) as f32
    }

    /// The chances before and after each decision, and at the end, along the game.
    fn chances(&self, game: &SavedGame, complete: bool) -> Vec<(f32, f32)> {
        let points = self.analysed().flat_map(|(at, Analysis { judgement: found, .. })| {
            // A cost that may be noise is not drawn as a fall.
            let after = found.mistake.map(|_| (self.along(at + 1), found.chance));
            [(self.along(at), found.hint.chance)].into_iter().chain(after)
        });
        let end = game.notes.score(game.record.state()).filter(|_| complete);
        points.chain(end.map(|score| (1.0, score.points()))).collect()
    }

    fn costliest(&self, words: &Words) -> Vec<DurakMistake> {
        let with_cost =
            |(at, found): (usize, &Analysis)| Some((at, found.judgement, found.judgement.mistake?));
        let mut mistakes: Vec<_> = self.analysed().filter_map(with_cost).collect();
        mistakes.sort_by(|a, b| b.2.total_cmp(&a.2));
        let row = |(at, found, _): (usize, Judgement, f32)| {
            let (best, after) = (percent(found.hint.chance), percent(found.chance));
            Some(DurakMistake {
                step: count(at),
                at: self.along(at),
                chance: found.hint.chance,
                title: words.coach.invoke_cost(count(self.steps[at].tableau.bout), best, after),
                text: words.played(words.seating.you, self.mistake_at(at)?),
            })
        };
        mistakes.into_iter().take(MISTAKES_LISTED).filter_map(row).collect()
    }

    /// A row for each step. That of the player's own move leads to the moment of the choice.
    fn moves(&self, words: &Words) -> Vec<DurakStep> {
        let row = |(at, pair): (usize, &[Step])| {
            let (before, step) = (&pair[0], &pair[1]);
            let opens_bout = at == 0 || self.steps[at - 1].tableau.bout != before.tableau.bout;
            let bout = opens_bout.then(|| words.table.invoke_bout(count(before.tableau.bout)));
            DurakStep {
                step: count(at + usize::from(before.decision.is_none())),
                bout: bout.unwrap_or_default(),
                text: story(words, step),
                is_mistake: self.mistake_at(at).is_some(),
            }
        };
        self.steps.windows(2).enumerate().map(row).collect()
    }
}

fn story(words: &Words, step: &Step) -> SharedString {
    let told = step.events.iter().filter(|event| !matches!(event, Event::Drew(..)));
    join(told.map(|&event| words.event(event)), " · ")
}

fn candidates(words: &Words, step: &Step, found: &Analysis) -> Vec<DurakCandidate> {
    let row = |&(mv, chance)| DurakCandidate {
        text: words.advice(mv).trim_end_matches('.').into(),
        chance: percent(chance),
        was_played: step.decision.is_some_and(|(_, played)| played == mv),
    };
    found.candidates.iter().map(row).collect()
}
