//! Gets questions from a file or pasted text, and reads them off the UI thread as the user directs.

mod columns;
mod keep;
mod preview;
pub(super) mod problems;
mod remembered;

use std::io;
use std::mem::take;
use std::path::Path;

use questions::{Layout, MAX_ILLUSTRATED_BYTES};
use slint::SharedString;

use self::columns::{Asked, Table};
pub(super) use self::preview::Preview;
use self::preview::Source;
use super::QuizRoom;
use crate::platform::{PickedFile, Wanted};
use crate::shell::{Handle, LONGEST_TEXT, Room, Shell, fits, index};
use crate::ui::{
    QuizColumnsAdapter, QuizImportAdapter, QuizPage, QuizProblems, QuizSheet, QuizWords,
};

/// What a file dialog shows first. A file is known by its content, whatever its name.
const EXTENSIONS: &[&str] = &[
    "parlor", "csv", "tsv", "txt", "xlsx", "xls", "ods", "docx", "md", "gift", "xml", "zip",
    "json", "yaml", "yml", "h5p",
    "siq", // Those below are not read, but answered with the way to export them.
    "pdf", "doc", "rtf", "odt", "pptx", "apkg", "pages", "numbers",
];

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
        let wanted = Wanted { name, extensions: EXTENSIONS, limit: MAX_ILLUSTRATED_BYTES };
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
    page.on_choose_key(room.call1(|room, at| room.read_again(|old| old.with_key(index(at)))));
    page.on_draw_choices(room.call1(|room, draws| room.read_again(|old| old.with_drawn(draws))));
    page.on_confirm(room.call(|room| room.read_again(Preview::confirmed)));
    page.on_show_list(room.call1(|room, list| {
        room.preview.iter_mut().for_each(|preview| preview.show_list(list));
        room.show_preview();
    }));
    page.on_turn(room.call1(|room, pages| {
        room.preview.iter_mut().for_each(|preview| preview.turn(pages));
        room.show_preview();
    }));
    page.on_keep(room.call1(QuizRoom::keep));
    page.on_replace(room.call1(QuizRoom::keep_changed));

    let columns = shell.global::<QuizColumnsAdapter>();
    columns.on_show_table(room.call1(|room, at| {
        room.preview.iter_mut().for_each(|preview| preview.show_table(index(at)));
        room.show_preview();
    }));
    columns
        .on_read_table(room.call1(|room, is_read| room.lay_out(|t, _| columns::read(t, is_read))));
    columns.on_ask_role(room.call1(|room, at| room.ask_about(Asked::Role(index(at)))));
    columns.on_ask_header(room.call(|room| room.ask_about(Asked::Header)));
    columns.on_pick(room.call1(|room, at| {
        if let Some(asked) = room.preview.as_ref().map(Preview::asked) {
            room.open_sheet(QuizSheet::None);
            room.lay_out(|table, said| asked.answer(table, said, index(at)));
        }
    }));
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
        self.read(text.as_bytes().to_vec(), None, name.into());
    }

    pub(crate) fn import_file(&mut self, file: io::Result<PickedFile>) {
        match file {
            Ok(PickedFile { name, bytes }) => {
                let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
                let title = stem.replace('_', " ");
                self.read(bytes, Some(name), title);
            }
            Err(error) => {
                let words = self.shell.global::<QuizProblems>();
                self.show_problem(words.invoke_not_opened(self.shell.cause(&error)));
            }
        }
    }

    /// `title` is for a file that has none of its own, and has not been kept under another.
    fn read(&mut self, bytes: Vec<u8>, name: Option<String>, title: String) {
        let source = Source::new(bytes, name, remembered::load(self.shell.store()));
        self.media.forget_lent();
        let job = source.job(self.media.lent(), self.shell.seed());
        self.run_job(&job, move |room, findings| match findings {
            Ok(mut findings) => {
                room.media.lend(take(&mut findings.pictures));
                let kept = room.title_kept_for(source.name());
                let title = kept.or(findings.reading.title.clone()).unwrap_or(title);
                room.shell.global::<QuizImportAdapter>().set_title(title.into());
                room.preview = Some(Preview::new(source, findings));
                room.open(QuizPage::Preview);
            }
            Err(error) => room.show_problem(problems::read_error(&room.shell.global(), &error)),
        });
    }

    /// Reads the file in another way. Until that has worked, the preview stays as it is.
    fn read_again(&mut self, change: impl FnOnce(&Preview) -> Source) {
        let Some(source) = self.preview.as_ref().map(change) else { return };
        self.run_job(&source.job(self.media.lent(), self.shell.seed()), move |room, findings| {
            match findings {
                Ok(mut findings) => {
                    room.media.lend(take(&mut findings.pictures));
                    room.preview = room.preview.take().map(|old| old.renewed(source, findings))
                }
                Err(error) => room.shell.toast(problems::read_error(&room.shell.global(), &error)),
            }
            room.show_preview();
        });
    }

    /// Changes the layout of the table that is showing, given the one that the user set before.
    fn lay_out(&mut self, change: impl FnOnce(Table, Option<&Layout>) -> Layout) {
        self.read_again(|preview| preview.with_layout(change));
    }

    fn ask_about(&mut self, asked: Asked) {
        self.preview.iter_mut().for_each(|preview| preview.ask(asked));
        self.open_sheet(QuizSheet::Columns);
    }
}
