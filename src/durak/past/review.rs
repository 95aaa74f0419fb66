//! The review of a finished game: a replay with all hands open, and the coach's analysis, which runs
//! in the background.

use std::collections::BTreeMap;
use std::rc::Rc;

use games::durak::{Event, Judgement, Move};
use parlor_jobs::durak::Judge;
use slint::{SharedString, VecModel};

use crate::durak::data::{Preferences, SavedGame, Score, Start};
use crate::durak::felt::{Felt, Marks, Tableau};
use crate::durak::seating::Seating;
use crate::durak::words::{Words, join, percent};
use crate::shell::{Handle, Shell, Task, count, sync};
use crate::storage::Stored;
use crate::ui::{DurakFeltAdapter, DurakMistake, DurakReviewAdapter, Nav};

const MISTAKES_LISTED: usize = 5;

/// One picture of the replay.
struct Step {
    /// How many moves have been played.
    moves: usize,
    tableau: Tableau,
    /// What led to it.
    events: Vec<Event>,
    /// The move that the player chose here and its place in the record, if they had a choice.
    decision: Option<(usize, Move)>,
}

fn steps(game: &SavedGame) -> Vec<Step> {
    let (record, you) = (&game.record, game.notes.seat);
    let step = |moves, tableau, events: &[Event]| Step {
        moves,
        tableau,
        events: events.to_vec(),
        decision: None,
    };
    let mut before = record.opening().clone();
    let mut steps = vec![step(0, Tableau::of(&before), &[])];
    for (index, (events, after)) in record.history().enumerate() {
        let (position, mv) = (before.position(), record.actions()[index]);
        if position.to_move() == Some(you)
            && position.legal_moves().len() > 1
            && let Some(last) = steps.last_mut()
        {
            last.decision = Some((index, mv));
        }
        // A bout's last card gets a picture of its own, before the table is swept.
        let laid = Tableau::between(&before, &events).into_iter().next();
        match laid.filter(|_| events.len() > 1 && mv != Move::Pass) {
            Some((_, tableau)) => steps.extend([
                step(index + 1, tableau, &events[..1]),
                step(index + 1, Tableau::of(&after), &events[1..]),
            ]),
            // An opponent's pass moves no card, and is not worth a stop.
            None if mv == Move::Pass && events.len() == 1 && position.to_move() != Some(you) => {
                steps.last_mut().into_iter().for_each(|last| last.moves = index + 1);
            }
            None => steps.push(step(index + 1, Tableau::of(&after), &events)),
        }
        before = after;
    }
    steps
}

pub(crate) struct Review {
    this: Handle<Self>,
    shell: Rc<Shell>,
    preferences: Stored<Preferences>,
    felt: Rc<Felt>,
    game: Option<SavedGame>,
    steps: Vec<Step>,
    at: usize,
    /// By step. A decision that could not be judged has `None`.
    judgements: BTreeMap<usize, Option<Judgement>>,
    mistakes: Rc<VecModel<DurakMistake>>,
    analysis: Option<Task>,
}

impl Review {
    pub(crate) fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        preferences: Stored<Preferences>,
        felt: Rc<Felt>,
    ) -> Self {
        let mistakes = Rc::<VecModel<_>>::default();
        let adapter = shell.global::<DurakReviewAdapter>();
        adapter.set_mistakes(Rc::clone(&mistakes).into());
        adapter.on_go_to(this.call1(Self::go_to));
        Self {
            this,
            shell: Rc::clone(shell),
            preferences,
            felt,
            game: None,
            steps: Vec::new(),
            at: 0,
            judgements: BTreeMap::new(),
            mistakes,
            analysis: None,
        }
    }

    pub(crate) fn open(&mut self, game: SavedGame) {
        (self.steps, self.at, self.analysis) = (steps(&game), 0, None);
        self.game = Some(game);
        self.judgements.clear();
    }

    /// The analysis runs only while the review is on screen, and goes on where it stopped.
    pub(crate) fn set_active(&mut self, active: bool) {
        let next = self.decisions().find(|(at, _)| active && !self.judgements.contains_key(at));
        self.analysis = self.game.as_ref().zip(next).map(|(game, (at, &(after, _)))| {
            let judged = self.this.call1(move |review, judgement: Option<_>| {
                if let Some(judgement) = judgement {
                    review.judgements.insert(at, judgement);
                    review.set_active(true);
                    review.show();
                }
            });
            let job = Judge { record: game.record.clone(), after, seed: game.notes.seed };
            self.shell.run(&job, judged)
        });
    }

    /// A game that goes on from the step on screen, if the player is still in it there.
    pub(crate) fn play_on(&self) -> Option<Start> {
        let (game, step) = (self.game.as_ref()?, self.steps.get(self.at)?);
        let mut record = game.record.clone();
        record.rewind(step.moves);
        let position = *record.state().position();
        (position.to_move().is_some() && position.is_in(game.notes.seat)).then(|| Start {
            hands_seen: true,
            record,
            seat: game.notes.seat,
            level: game.notes.level,
            deal: game.notes.deal,
            company: None,
            played_on_from: Some(game.notes.id.clone()),
        })
    }

    pub(crate) fn show(&self) {
        let Some((game, step)) = self.game.as_ref().zip(self.steps.get(self.at)) else { return };
        let seating = Seating::new(&game.notes, game.record.state());
        let words = Words::new(self.shell.window(), seating);
        let better = self.mistake_at(self.at).map(|(judgement, _)| judgement.hint.best.cards());
        let advised = better.unwrap_or_default();
        let marks = Marks { open: true, waiting: true, advised, ..Marks::default() };
        let options = self.preferences.get().options;
        self.felt.draw(&words, options, game.record.setup().deal(), &step.tableau, &marks);

        let felt = self.shell.global::<DurakFeltAdapter>();
        felt.set_title(words.table.invoke_bout(count(step.tableau.bout)));
        felt.set_note(self.note(&words, game, step));

        let adapter = self.shell.global::<DurakReviewAdapter>();
        adapter.set_step(count(self.at));
        adapter.set_last_step(count(self.steps.len() - 1));
        adapter.set_can_play_on(
            self.play_on().is_some() && !self.shell.global::<Nav>().get_visiting(),
        );
        let (judged, all) = (self.judgements.len(), self.decisions().count());
        adapter.set_progress(if judged == all { 1.0 } else { judged as f32 / all as f32 });
        let (curve, area) = chart(&self.chances(game, judged == all));
        adapter.set_curve(curve);
        adapter.set_area(area);
        sync(&self.mistakes, self.costliest(&words));
    }

    fn go_to(&mut self, step: i32) {
        self.at = usize::try_from(step).unwrap_or(0).min(self.steps.len().saturating_sub(1));
        self.show();
        self.shell.announce(self.shell.global::<DurakFeltAdapter>().get_note());
    }

    fn decisions(&self) -> impl Iterator<Item = (usize, &(usize, Move))> {
        self.steps.iter().enumerate().filter_map(|(at, step)| Some((at, step.decision.as_ref()?)))
    }

    fn judgement_at(&self, at: usize) -> Option<&Judgement> {
        self.judgements.get(&at)?.as_ref()
    }

    /// The judgement of the decision at a step and the move played there, if it was a mistake.
    fn mistake_at(&self, at: usize) -> Option<(&Judgement, Move)> {
        let judgement = self.judgement_at(at).filter(|judgement| judgement.mistake.is_some())?;
        Some((judgement, self.steps.get(at)?.decision.as_ref()?.1))
    }

    fn criticism(&self, words: &Words, at: usize) -> Option<SharedString> {
        let (judgement, played) = self.mistake_at(at)?;
        let (played, advice) =
            (words.played(words.seating.you, played), words.advice(judgement.hint.best));
        Some(words.coach.invoke_mistake(played, advice))
    }

    /// The coach's word on the move to come, or else what has just happened.
    fn note(&self, words: &Words, game: &SavedGame, step: &Step) -> SharedString {
        let judgement = self.judgement_at(self.at);
        if let Some((criticism, judgement)) = self.criticism(words, self.at).zip(judgement) {
            return join([criticism, words.reason(judgement.hint.reason)], " ");
        }
        let opening = (self.at == 0).then(|| words.opening(&game.record));
        let told = step.events.iter().filter(|event| !matches!(event, Event::Drew(..)));
        let is_last = self.at + 1 == self.steps.len();
        let result = is_last.then(|| words.result(&game.notes, game.record.state()).headline);
        let lines = opening.into_iter().chain(told.map(|&event| words.event(event))).chain(result);
        let chances = judgement.map(|found| words.coach.invoke_chances(percent(found.hint.chance)));
        join([join(lines, " · ")].into_iter().chain(chances), "\n")
    }

    /// A step's place along the chart, from 0 to 1.
    fn along(&self, at: usize) -> f32 {
        at as f32 / self.steps.len().saturating_sub(1).max(1) as f32
    }

    /// The chances before and after each decision, and at the end, along the game.
    fn chances(&self, game: &SavedGame, complete: bool) -> Vec<(f32, f32)> {
        let judged = self.judgements.iter().filter_map(|(&at, found)| Some((at, (*found)?)));
        let points = judged.flat_map(|(at, found)| {
            // A cost that may be noise is not drawn as a fall.
            let after = found.mistake.map(|_| (self.along(at + 1), found.chance));
            [(self.along(at), found.hint.chance)].into_iter().chain(after)
        });
        let end = game.notes.score(game.record.state()).filter(|_| complete);
        let end = end.map(|score| match score {
            Score::Win => (1.0, 1.0),
            Score::Tie => (1.0, 0.5),
            Score::Loss => (1.0, 0.0),
        });
        points.chain(end).collect()
    }

    fn costliest(&self, words: &Words) -> Vec<DurakMistake> {
        let cost = |at: usize| Some((at, self.judgement_at(at)?.mistake?));
        let mut mistakes: Vec<_> = self.judgements.keys().copied().filter_map(cost).collect();
        mistakes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let row = |(at, _)| {
            let found = self.judgement_at(at)?;
            let (best, after) = (percent(found.hint.chance), percent(found.chance));
            Some(DurakMistake {
                step: count(at),
                at: self.along(at),
                chance: found.hint.chance,
                title: words.coach.invoke_cost(count(self.steps[at].tableau.bout), best, after),
                text: self.criticism(words, at)?,
            })
        };
        mistakes.into_iter().take(MISTAKES_LISTED).filter_map(row).collect()
    }
}

/// Path commands for a line through `points` from the left edge, and for the area under it.
fn chart(points: &[(f32, f32)]) -> (SharedString, SharedString) {
    let (Some(&(_, first)), Some(&(end, _))) = (points.first(), points.last()) else {
        return Default::default();
    };
    let corner =
        |&(x, chance): &(f32, f32)| format!("{:.2} {:.2}", 100.0 * x, 100.0 - 100.0 * chance);
    let corners: Vec<_> = [(0.0, first)].iter().chain(points).map(corner).collect();
    let curve = format!("M {}", corners.join(" L "));
    (curve.as_str().into(), slint::format!("{curve} L {} L 0 100 Z", corner(&(end, 0.0))))
}
