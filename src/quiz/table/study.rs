//! Study alone: turns a student's taps and keys into actions, and shows the next question.

use std::rc::Rc;

use games::contest::{DrillScene, StudyAction};
use games::session::View;
use slint::SharedString;

use super::Report;
use super::keys::{self, Shortcut};
use crate::quiz::data::{BoardId, StudyNotes};
use crate::quiz::words::{heading, question_card, quoted, spoken};
use crate::shell::{Change, Handle, Shell, Sitting, Table, count, index};
use crate::sound::Sound;
use crate::ui::{QuizPage, QuizStudyAdapter, QuizWords};

pub(crate) struct StudyTable {
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
}

impl Table for StudyTable {
    type Notes = StudyNotes;
    type Page = QuizPage;
    const PAGE: QuizPage = QuizPage::Study;

    fn sitting(&mut self) -> &mut Sitting<Self> {
        &mut self.sitting
    }

    fn show(&mut self) {
        let Some(view) = self.sitting.view() else { return };
        let (study, page) = (&view.scene, self.shell.global::<QuizStudyAdapter>());
        page.set_title(heading(&study.title));
        page.set_learnt(count(study.learnt));
        page.set_total(count(study.questions));
        page.set_right(study.is_right == Some(true));
        page.set_answered(study.is_right.is_some());
        page.set_can_undo(view.can_undo);
        page.set_done(view.is_over);
        let never_missed = study.report.iter().filter(|(_, wrong)| wrong.is_empty());
        page.set_right_first_time(count(never_missed.count()));
        let mut said = SharedString::new();
        if let Some(card) = &study.card {
            page.set_card(question_card(card, &[]));
            page.set_repeated(study.was_missed);
            said = spoken(&self.shell, card);
        }
        if self.sitting.is_running() {
            self.shell.announce(format!("{}\n{said}", page.get_instruction()).trim_end());
        }
    }

    fn progress(&self, view: &View<DrillScene>) -> Option<SharedString> {
        let (study, words) = (&view.scene, self.shell.global::<QuizWords>());
        let (learnt, total) = (count(study.learnt), count(study.questions));
        (!view.is_over).then(|| words.invoke_study_progress(quoted(&study.title), learnt, total))
    }

    fn changed(&mut self, change: Change) {
        if change == Change::Played {
            self.shell.ignore_second_click();
            self.shell.play(match self.sitting.in_play().map(|study| study.is_right) {
                Some(Some(true)) => Sound::Right,
                Some(Some(false)) => Sound::Wrong,
                Some(None) => return,
                None => Sound::Fanfare,
            });
        }
    }
}

impl StudyTable {
    pub(crate) fn connect(shell: &Rc<Shell>, this: &Handle<Self>) -> Self {
        let page = shell.global::<QuizStudyAdapter>();
        page.on_choose(this.call1(|table, place| table.press(Shortcut::Choice(index(place)))));
        page.on_proceed(this.call(|table| table.press(Shortcut::Proceed)));
        page.on_judge(this.call1(|table, knew| table.press(Shortcut::Judge(knew))));
        page.on_undo(this.call(Table::undo));
        page.on_key(keys::callback(this, Self::press));
        Self { shell: Rc::clone(shell), sitting: Sitting::new(shell, this) }
    }

    pub(crate) fn source(&self) -> Option<BoardId> {
        self.sitting.notes().map(|notes| notes.source.clone())
    }

    pub(crate) fn report(&self) -> Option<Report> {
        self.sitting.scene().map(|study| Report::of_study(&self.shell, study))
    }

    fn press(&mut self, key: Shortcut) {
        if let Some(place) =
            self.sitting.scene().and_then(|study| key.place_on(study.card.as_ref()?))
        {
            self.act(StudyAction::Answer(place)).ok();
            return;
        }
        let is_asked = self.sitting.scene().is_some_and(|study| study.is_right.is_none());
        let action = match (key, self.sitting.saved()) {
            (Shortcut::Proceed | Shortcut::Reveal, _) if is_asked => StudyAction::Reveal,
            (Shortcut::Judge(knew), _) => StudyAction::Judge(knew),
            // A missed question's choices are shuffled anew, which only the whole game can do.
            (Shortcut::Proceed, Some((game, _))) => game.state().next_action(&mut self.shell.rng()),
            (Shortcut::Undo, _) => return self.undo(),
            _ => return,
        };
        self.act(action).ok();
    }
}
