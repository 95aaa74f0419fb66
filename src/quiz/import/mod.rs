//! Gets questions from a file or pasted text, reads them off the UI thread, and keeps them.

mod preview;
mod problems;

use std::io;
use std::path::Path;
use std::sync::Arc;

use parlor_jobs::bank::{Made, Make};
use parlor_jobs::import::Read;
use questions::{KeyStyle, MAX_FILE_BYTES};
use slint::SharedString;

pub(super) use self::preview::Preview;
use super::QuizRoom;
use crate::platform::{PickedFile, Wanted};
use crate::quiz::data::{BoardId, Listing};
use crate::shell::{Handle, LONGEST_TEXT, Room, Shell, fits, index};
use crate::ui::{QuizImportAdapter, QuizPage, QuizProblems, QuizWords};

/// What a file dialog shows first. A file is known by its content, whatever its name.
const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "xlsx", "ods", "gift", "xml", "zip", "json"];

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizImportAdapter>();
    page.on_open_file(room.call(|room| {
        let picked = room.this.call1(|room, file: io::Result<Option<PickedFile>>| {
            // On a desktop the user can walk on while the dialog is open.
            if let Some(file) = file.transpose().filter(|_| room.page() == QuizPage::Add) {
                room.import_file(file);
            }
        });
        let name = room.shell.global::<QuizWords>().invoke_question_files().into();
        let wanted = Wanted { name, extensions: EXTENSIONS, limit: MAX_FILE_BYTES };
        room.shell.platform().pick_file(wanted, Box::new(picked));
    }));
    page.on_read_text(room.call1(|room, text: SharedString| room.read_text(&text)));
    page.on_read_clipboard(room.call(|room| {
        room.shell.platform().read_clipboard(Box::new(room.this.call1(QuizRoom::paste)));
    }));
    page.on_save_template(room.call(|room| {
        let name = room.shell.global::<QuizWords>().invoke_template();
        room.save_csv(&name, questions::template_csv());
    }));
    page.on_choose_key(room.call1(|room, at| {
        if let Some((bytes, key)) = room.preview.as_ref().map(|old| old.with_key(index(at))) {
            room.read(bytes, key, None);
        }
    }));
    page.on_show_skipped(room.call1(|room, skipped| {
        room.preview.iter_mut().for_each(|preview| preview.show_skipped(skipped));
        room.show_preview();
    }));
    page.on_turn(room.call1(|room, pages| {
        room.preview.iter_mut().for_each(|preview| preview.turn(pages));
        room.show_preview();
    }));
    page.on_keep(room.call1(QuizRoom::keep));
}

impl QuizRoom {
    pub(crate) fn show_preview(&self) {
        self.preview.iter().for_each(|preview| preview.show(&self.shell));
    }

    /// Says why a file was refused, or with an empty text stops saying so.
    pub(crate) fn show_problem(&self, problem: SharedString) {
        self.shell.global::<QuizImportAdapter>().set_problem(problem);
    }

    fn paste(&mut self, clipboard: io::Result<String>) {
        // A browser may have asked for leave first, and the user walked on meanwhile.
        if !matches!(self.page(), QuizPage::Add | QuizPage::Paste) {
            return;
        }
        let Ok(text) = clipboard else {
            return self.show_problem(self.shell.global::<QuizProblems>().get_no_clipboard());
        };
        // A paste that fits also goes into the field, where it can be mended.
        if fits(&text, LONGEST_TEXT) {
            self.shell.global::<QuizImportAdapter>().set_pasted(text.as_str().into());
        }
        self.read_text(&text);
    }

    fn read_text(&mut self, text: &str) {
        let name = self.shell.global::<QuizWords>().invoke_pasted();
        self.read(text.as_bytes().into(), None, Some(name.into()));
    }

    pub(crate) fn import_file(&mut self, file: io::Result<PickedFile>) {
        match file {
            Ok(PickedFile { name, bytes }) => {
                let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
                self.read(bytes.into(), None, Some(stem.replace('_', " ")));
            }
            Err(error) => {
                let words = self.shell.global::<QuizProblems>();
                self.show_problem(words.invoke_not_opened(self.shell.cause(&error)));
            }
        }
    }

    /// `name` is the title for a file that has none of its own. Without it the title stays as typed.
    fn read(&mut self, bytes: Arc<[u8]>, key: Option<KeyStyle>, name: Option<String>) {
        self.run_job(
            &Read { bytes: bytes.to_vec().into(), key, seed: self.shell.seed() },
            move |room, findings| match findings {
                Ok(findings) => {
                    let preview = Preview::new(bytes, key, findings);
                    if let Some(name) = name {
                        let title = preview.title().unwrap_or(&name);
                        room.shell.global::<QuizImportAdapter>().set_title(title.into());
                    }
                    room.preview = Some(preview);
                    room.open(QuizPage::Preview);
                }
                Err(error) => room.show_problem(problems::read_error(&room.shell.global(), &error)),
            },
        );
    }

    /// A teacher who opens the same file before every lesson gets one board or bank, not a pile.
    fn keep(&mut self, play: bool) {
        let Some(preview) = &self.preview else { return };
        let title = self.shell.global::<QuizImportAdapter>().get_title();
        self.library.reload();
        if let Some(board) = preview.board() {
            let listing = Listing::from(&board.clone().with_title(title));
            let id = self.library.find(&listing).unwrap_or_else(|| self.library.add(listing));
            return self.kept(id, play);
        }
        let (questions, seed) = (preview.questions().clone(), self.shell.seed());
        let known = self.library.find_bank(&title);
        self.run_job_with(
            known.clone().as_ref(),
            move |namesake| Make { title: title.into(), questions, namesake, seed },
            move |room, made| match (made, known) {
                (Some(Made::New(bank)), _) => {
                    let id = room.library.add_bank(bank);
                    room.kept(id, play);
                }
                (Some(Made::Before), Some(id)) => room.kept(id, play),
                _ => {}
            },
        );
    }

    fn kept(&mut self, id: BoardId, play: bool) {
        self.preview = None;
        self.shell.global::<QuizImportAdapter>().set_pasted(SharedString::new());
        if play {
            self.jump(&[]);
            self.set_up(id);
        } else {
            self.jump(&[QuizPage::Boards]);
        }
    }
}
