//! Study alone: turns a student's taps and keys into actions, and shows the next question.

use std::rc::Rc;

use games::quiz::{ShuffledBoard, Study, StudyAction};
use games::{Game, Record};
use serde::{Deserialize, Serialize};
use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::data::BoardId;
use crate::quiz::table::keys::{self, Shortcut};
use crate::quiz::table::view::spoken;
use crate::quiz::words::{directed, question_card};
use crate::shell::{Handle, Shell, count, index, isolate};
use crate::sound::Sound;
use crate::storage::{Autosave, Notes};
use crate::ui::{QuizStudyAdapter, QuizWords};

#[derive(Serialize, Deserialize)]
struct StudyNotes {
    /// Where the board came from, for "Study again".
    source: BoardId,
}

impl Notes for StudyNotes {
    type Game = Study;
    const FILE: &'static str = "quiz/study.json";
}

pub(crate) struct Lesson {
    shell: Rc<Shell>,
    game: Autosave<StudyNotes>,
}

pub(in crate::quiz) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let press = |room: &mut QuizRoom, key| room.with_lesson(|lesson| lesson.press(key));
    let page = shell.global::<QuizStudyAdapter>();
    page.on_choose(room.call1(move |room, place| press(room, Shortcut::Choice(index(place)))));
    page.on_proceed(room.call(move |room| press(room, Shortcut::Proceed)));
    page.on_undo(room.call(move |room| press(room, Shortcut::Undo)));
    page.on_key(keys::callback(room, press));
    page.on_study_again(room.call(|room| {
        if let Some(source) = room.lesson.as_ref().map(|done| done.game.notes().source.clone()) {
            room.set_up_again(source);
        }
    }));
}

impl Lesson {
    pub(crate) fn start(shell: &Rc<Shell>, board: ShuffledBoard, source: BoardId) -> Self {
        let Ok(record) = Record::new(board);
        let game = Autosave::start(shell.store(), record, StudyNotes { source });
        Self { shell: Rc::clone(shell), game }
    }

    pub(crate) fn resume(shell: &Rc<Shell>) -> Option<Self> {
        Some(Self { shell: Rc::clone(shell), game: Autosave::resume(shell.store())? })
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.game.is_behind()
    }

    pub(crate) fn record(&self) -> &Record<Study> {
        self.game.record()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.state().outcome().is_some()
    }

    /// The board's title and how much of it is learnt, unless all of it is.
    pub(crate) fn progress(&self) -> Option<SharedString> {
        let (study, words) = (self.game.state(), self.shell.global::<QuizWords>());
        let board = study.board().board();
        let (learnt, total) = (count(study.learnt()), count(board.question_count()));
        (!self.is_over())
            .then(|| words.invoke_study_progress(isolate(board.title()), learnt, total))
    }

    pub(crate) fn show(&self) {
        let (study, page) = (self.game.state(), self.shell.global::<QuizStudyAdapter>());
        let (board, revealed) = (study.board().board(), study.revealed());
        page.set_title(directed(board.title()));
        page.set_learnt(count(study.learnt()));
        page.set_total(count(board.question_count()));
        page.set_right(revealed.is_some_and(|attempt| attempt.right));
        page.set_can_undo(!self.record().actions().is_empty());
        page.set_done(self.is_over());
        page.set_right_first_time(study.outcome().map_or(0, |end| count(end.right_first_time)));
        let mut said = SharedString::new();
        if let Some(card) = study.card() {
            page.set_card(question_card(card, revealed.is_some()));
            page.set_repeated(study.misses(card.tile()).next().is_some());
            said = spoken(&self.shell, card, revealed.is_some());
        }
        self.shell.announce(format!("{}\n{said}", page.get_instruction()).trim_end());
    }

    fn press(&mut self, key: Shortcut) {
        let action = match key {
            Shortcut::Choice(place) => StudyAction::Answer(place),
            Shortcut::Proceed => self.game.state().next_action(&mut self.shell.rng()),
            Shortcut::Undo => {
                self.game.change(|record, _| record.undo());
                return self.show();
            }
            _ => return,
        };
        let Ok(attempts) = self.game.apply(action) else { return };
        match attempts.first() {
            Some(attempt) if attempt.right => self.shell.play(Sound::Right),
            Some(_) => self.shell.play(Sound::Wrong),
            None if self.is_over() => self.shell.play(Sound::Fanfare),
            None => {}
        }
        self.show();
    }
}
