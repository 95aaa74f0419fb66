//! Has formulas typeset, and remembers their outlines.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use parlor_jobs::formula::{self, Typeset};

use super::announce_arrival;
use crate::shell::{Handle, Shell, Task};
use crate::ui::{Formula, QuizMedia};

/// Typing in the editor makes ever new formulas, so the memory starts again when it holds this many.
/// No screen shows as many.
const MOST_KEPT: usize = 30_000;

/// Its LaTeX, and whether it stands on a line of its own.
type Source = (String, bool);

pub(super) struct Formulas {
    this: Handle<Self>,
    shell: Rc<Shell>,
    /// One that is being set is blank.
    known: HashMap<Source, Formula>,
    wanted: Vec<Source>,
    task: Option<Task>,
}

impl Formulas {
    pub(super) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<Self>> {
        Handle::own(|this: Handle<Self>| {
            let asked = this.clone();
            shell.global::<QuizMedia>().on_formula(move |latex, display, _| {
                asked.get(|formulas| formulas.get((latex.into(), display)))
            });
            let (known, wanted) = Default::default();
            Self { this, shell: Rc::clone(shell), known, wanted, task: None }
        })
    }

    fn get(&mut self, source: Source) -> Formula {
        if let Some(formula) = self.known.get(&source) {
            return formula.clone();
        }
        if self.known.len() >= MOST_KEPT {
            self.known.clear();
        }
        self.known.insert(source.clone(), Formula::default());
        self.wanted.push(source);
        self.set_wanted();
        Formula::default()
    }

    fn set_wanted(&mut self) {
        if self.task.is_some() || self.wanted.is_empty() {
            return;
        }
        let (job, this) = (Typeset(std::mem::take(&mut self.wanted)), self.this.clone());
        let sources = job.0.clone();
        self.task = Some(self.shell.run(&job, move |set| {
            this.with(|formulas| {
                let set = set.into_iter().flatten().chain(std::iter::repeat(None));
                formulas.known.extend(sources.into_iter().zip(set.map(outline)));
                formulas.task = None;
                formulas.set_wanted();
                announce_arrival(&formulas.shell);
            });
        }));
    }
}

fn outline(set: Option<formula::Formula>) -> Formula {
    match set {
        Some(formula::Formula { path, width, height, depth }) => {
            Formula { path: path.into(), width, height, depth, failed: false }
        }
        None => Formula { failed: true, ..Formula::default() },
    }
}
