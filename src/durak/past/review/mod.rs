//! The review of a finished game: a replay with all hands open, and the coach's analysis, which runs
//! in the background.

mod steps;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use games::durak::{Analysis, Move};
use parlor_jobs::durak::Analyse;

use self::steps::{Step, steps};
use self::view::Lists;
use crate::durak::data::{Exercise, Preferences, SavedGame, Start};
use crate::durak::felt::Felt;
use crate::shell::{Handle, Shell, Task};
use crate::storage::Stored;
use crate::ui::{DurakFeltAdapter, DurakReviewAdapter};

pub(crate) struct Review {
    this: Handle<Self>,
    shell: Rc<Shell>,
    preferences: Stored<Preferences>,
    felt: Rc<Felt>,
    lists: Lists,
    game: Option<SavedGame>,
    steps: Vec<Step>,
    at: usize,
    /// By step. A decision that could not be analysed has `None`.
    analyses: BTreeMap<usize, Option<Analysis>>,
    /// The mistakes whose answers the player has asked for.
    revealed: BTreeSet<usize>,
    search: Option<Task>,
}

impl Review {
    pub(crate) fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        preferences: Stored<Preferences>,
        felt: Rc<Felt>,
    ) -> Self {
        let adapter = shell.global::<DurakReviewAdapter>();
        adapter.on_go_to(this.call1(Self::go_to));
        adapter.on_reveal(this.call(|review| {
            review.revealed.insert(review.at);
            review.tell();
        }));
        Self {
            this,
            shell: Rc::clone(shell),
            preferences,
            felt,
            lists: Lists::connect(&adapter),
            game: None,
            steps: Vec::new(),
            at: 0,
            analyses: BTreeMap::new(),
            revealed: BTreeSet::new(),
            search: None,
        }
    }

    pub(crate) fn open(&mut self, game: SavedGame) {
        (self.steps, self.at, self.search) = (steps(&game), 0, None);
        self.game = Some(game);
        (self.analyses, self.revealed) = Default::default();
    }

    /// The analysis runs only while the review is on screen, and goes on where it stopped.
    pub(crate) fn set_active(&mut self, active: bool) {
        let next = self.decisions().find(|(at, _)| active && !self.analyses.contains_key(at));
        self.search = self.game.as_ref().zip(next).map(|(game, (at, &(after, _)))| {
            let analysed = self.this.call1(move |review, analysis: Option<_>| {
                if let Some(analysis) = analysis {
                    review.analyses.insert(at, analysis);
                    review.set_active(true);
                    review.show();
                }
            });
            self.shell.run(&Analyse { record: game.record.clone(), after }, analysed)
        });
    }

    /// A game that goes on from the step on screen, if the player is still in it there.
    pub(crate) fn play_on(&self) -> Option<Start> {
        let start = Start::branch(self.game.as_ref()?, self.steps.get(self.at)?.moves);
        let position = *start.record.state().position();
        let is_open = position.to_move().is_some() && position.is_in(start.seat);
        is_open.then_some(Start { hands_seen: true, ..start })
    }

    /// A second try at the decision on screen.
    pub(crate) fn retry(&self) -> Option<Start> {
        let (moves, played) = self.steps.get(self.at)?.decision?;
        let start = Start::branch(self.game.as_ref()?, moves);
        Some(Start { exercise: Some(Exercise::Retry(played)), ..start })
    }

    fn go_to(&mut self, step: i32) {
        self.at = usize::try_from(step).unwrap_or(0).min(self.steps.len().saturating_sub(1));
        self.tell();
    }

    fn tell(&self) {
        self.show();
        self.shell.announce(self.shell.global::<DurakFeltAdapter>().get_note());
    }

    fn decisions(&self) -> impl Iterator<Item = (usize, &(usize, Move))> {
        self.steps.iter().enumerate().filter_map(|(at, step)| Some((at, step.decision.as_ref()?)))
    }

    /// The decisions that have been analysed, with their steps.
    fn analysed(&self) -> impl Iterator<Item = (usize, &Analysis)> + Clone {
        self.analyses.iter().filter_map(|(&at, analysis)| Some((at, analysis.as_ref()?)))
    }

    fn analysis_at(&self, at: usize) -> Option<&Analysis> {
        self.analyses.get(&at)?.as_ref()
    }

    /// The move that was played at a step, if it was a mistake.
    fn mistake_at(&self, at: usize) -> Option<Move> {
        self.analysis_at(at)?.judgement.mistake?;
        Some(self.steps.get(at)?.decision?.1)
    }
}
