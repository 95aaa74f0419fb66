//! Brings a picture into the form, from a file or the clipboard.

use std::io;

use parlor_jobs::picture::{Add, MOST_BYTES};
use questions::pictures_in;

use crate::platform::{Paste, PickedFile, Wanted};
use crate::quiz::QuizRoom;
use crate::quiz::import::problems::picture_error;
use crate::shell::count;
use crate::ui::{QuizEditorWords, QuizFormAdapter, QuizPage, QuizProblems};

const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "gif"];
/// In one text.
const MOST_PICTURES: usize = 6;

impl QuizRoom {
    pub(super) fn pick_picture(&mut self) {
        let picked = self.this.call1(|room, file: io::Result<Option<PickedFile>>| {
            file.transpose().into_iter().for_each(|file| room.add_picture_file(file));
        });
        let name = self.shell.global::<QuizEditorWords>().get_pictures().into();
        let wanted = Wanted { name, extensions: EXTENSIONS, limit: MOST_BYTES };
        self.shell.platform().pick_file(wanted, Box::new(picked));
    }

    /// The keys for pasting are mostly meant for text, so with `by_keys` no picture is no news.
    pub(super) fn paste_picture(&mut self, by_keys: bool) {
        let pasted = self.this.call1(move |room, picture: io::Result<Option<Add>>| {
            let words = room.shell.global::<QuizEditorWords>();
            match picture {
                Ok(Some(picture)) => room.add_picture(&picture),
                _ if by_keys => {}
                Ok(None) => room.shell.toast(words.get_no_picture_copied()),
                Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                    room.shell.toast(words.get_cannot_paste_pictures());
                }
                Err(_) => room.shell.toast(words.get_picture_not_pasted()),
            }
        });
        let paste = if by_keys { Paste::Keys } else { Paste::Button };
        self.shell.platform().read_clipboard_picture(paste, Box::new(pasted));
    }

    pub(in crate::quiz::editor) fn add_picture_file(&mut self, file: io::Result<PickedFile>) {
        match file {
            Ok(file) => self.add_picture(&Add::File(file.bytes.into())),
            Err(error) => {
                let words = self.shell.global::<QuizProblems>();
                self.shell.toast(words.invoke_not_opened(self.shell.cause(&error)));
            }
        }
    }

    /// Adds it to the text that had the focus last, and asks for its description.
    fn add_picture(&mut self, original: &Add) {
        // The user can walk on while a dialog is open.
        let editor = self.editor.as_ref().filter(|_| self.page() == QuizPage::Tile);
        let Some(written) = editor.and_then(|editor| editor.written()) else { return };
        let part = self.slot(self.shell.global::<QuizFormAdapter>().get_target()).part;
        if pictures_in(part.text(&written.question)).count() >= MOST_PICTURES {
            let words = self.shell.global::<QuizEditorWords>();
            return self.shell.toast(words.invoke_too_many_pictures(count(MOST_PICTURES)));
        }
        if self.job.is_some() {
            return self.shell.toast(self.shell.global::<QuizEditorWords>().get_one_at_a_time());
        }
        self.run_job(original, move |room, prepared| match prepared {
            Ok(picture) => {
                room.media.keep(&picture);
                room.edit_question(None, |old| part.change(old, |text| text.add(picture.id)));
                let row = room.editor.as_ref().and_then(|editor| editor.form.last_row_of(part));
                room.shell.global::<QuizFormAdapter>().set_due(row.map_or(-1, count));
            }
            Err(why) => room.shell.toast(picture_error(&room.shell.global(), why)),
        });
    }
}
