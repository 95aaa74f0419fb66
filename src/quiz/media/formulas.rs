//! Has formulas typeset, remembers their outlines, and draws them at the size that a screen asks for.
//!
//! They are not left to `Path`, whose edges FemtoVG widens until small letters run together.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use parlor_jobs::formula::{self, Typeset};

use slint::Image;

use super::announce_arrival;
use crate::shell::{Handle, Shell, Task, draw_svg};
use crate::ui::{Formula, QuizMedia};

/// Typing in the editor makes ever new formulas, so the memory starts again when it holds this many.
/// No screen shows as many.
const MOST_KEPT: usize = 30_000;

/// Its LaTeX, and whether it stands on a line of its own.
type Source = (String, bool);

#[derive(Default)]
struct Known {
    formula: Formula,
    svg: String,
    /// As it was drawn last.
    image: Image,
}

pub(super) struct Formulas {
    this: Handle<Self>,
    shell: Rc<Shell>,
    /// One that is being set is blank.
    known: HashMap<Source, Known>,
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
            let asked = this.clone();
            shell.global::<QuizMedia>().on_draw_formula(move |latex, display, width| {
                asked.get(|formulas| formulas.draw(&(latex.into(), display), width))
            });
            let (known, wanted) = Default::default();
            Self { this, shell: Rc::clone(shell), known, wanted, task: None }
        })
    }

    fn get(&mut self, source: Source) -> Formula {
        if let Some(known) = self.known.get(&source) {
            return known.formula.clone();
        }
        if self.known.len() >= MOST_KEPT {
            self.known.clear();
        }
        self.known.insert(source.clone(), Known::default());
        self.wanted.push(source);
        self.set_wanted();
        Formula::default()
    }

    fn draw(&mut self, source: &Source, width: i32) -> Image {
        let Some(known) = self.known.get_mut(source) else { return Image::default() };
        if i64::from(known.image.size().width) != i64::from(width) {
            known.image = draw_svg(&known.svg, width).unwrap_or_default();
        }
        known.image.clone()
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
                formulas.known.extend(sources.into_iter().zip(set.map(Known::of)));
                formulas.task = None;
                formulas.set_wanted();
                announce_arrival(&formulas.shell);
            });
        }));
    }
}

impl Known {
    fn of(set: Option<formula::Formula>) -> Self {
        let Some(formula::Formula { path, width, height, depth }) = set else {
            return Self {
                formula: Formula { failed: true, ..Formula::default() },
                ..Self::default()
            };
        };
        let size = format!(r#"width="{width}" height="{}""#, height + depth);
        Self {
            formula: Formula { width, height, depth, failed: false },
            svg: format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><path d="{path}"/></svg>"#
            ),
            image: Image::default(),
        }
    }
}
