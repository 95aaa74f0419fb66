//! Keeps what was read: as a new board or bank, or in place of the one that the file made before.

use parlor_jobs::backup::Files;
use parlor_jobs::changes::{Change, Changes};
use parlor_jobs::import::{Findings, Namesake, Prepare, Prepared};
use slint::SharedString;

use super::preview::Pending;
use super::remembered;
use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Draft, Listing};
use crate::quiz::words::{directed, one_line};
use crate::shell::{Room, count, model};
use crate::ui::{ChangedQuestions, QuizImportAdapter, QuizPage, QuizSheet};

impl QuizRoom {
    /// The title under which the user keeps what a file of this name held.
    pub(super) fn title_kept_for(&mut self, file: Option<&str>) -> Option<String> {
        self.library.reload();
        let mut listings = self.library.all().map(|(_, listing)| listing);
        let kept = listings.find(|listing| file.is_some() && listing.source.as_deref() == file);
        kept.map(|listing| listing.title.clone())
    }

    pub(super) fn keep(&mut self, play: bool) {
        self.library.reload();
        let Some(preview) = &self.preview else { return };
        let Findings { board, questions, .. } = &preview.found;
        let title = self.shell.global::<QuizImportAdapter>().get_title().trim().to_owned();
        // A bank's content comes from the job.
        let draft = board.as_ref().map_or_else(|| Draft::blank(1, 1), Draft::from);
        let listing = Listing {
            source: preview.source.name().map(String::from),
            ..Listing::new(title.clone(), Content::Board(draft))
        };
        let found = self.library.all().find(|(id, old)| !id.is_built_in() && old.title == title);
        let (namesake, old) = found.map(|(id, old)| (id.clone(), old.content.clone())).unzip();
        let bank = board.is_none().then_some(title);
        let is_ready = bank.is_none() && namesake.is_none();
        let names = namesake.iter().map(BoardId::bank_file).collect();
        let pending = Pending { listing, prepared: Prepared::default(), namesake, play };
        if is_ready {
            return self.store_import(pending, false);
        }

        let (questions, seed) = (questions.clone(), self.shell.seed());
        let job = move |files: Files| {
            let namesake = old.map(|old| {
                let (board, used) = match old {
                    Content::Board(draft) => (draft.board("", |_| "?".into()), Vec::new()),
                    Content::Bank { used, .. } => (None, used),
                };
                Namesake { board, bank: files.into_values().next(), used }
            });
            Prepare { questions, bank, namesake, seed }
        };
        self.run_job_with(names, job, move |room, prepared| {
            room.offer(Pending { prepared, ..pending })
        });
    }

    /// A teacher who opens the same file before every lesson gets one board or bank, not a pile.
    fn offer(&mut self, mut pending: Pending) {
        let Pending { listing, prepared, namesake, play } = &mut pending;
        if let Some(bank) = &prepared.bank {
            listing.content = Listing::from(bank).content;
        }
        let old = namesake.as_ref().and_then(|id| Some((id.clone(), self.library.get(id)?)));
        let Some((id, old)) = old else { return self.store_import(pending, false) };
        if prepared.is_same_bank || (prepared.bank.is_none() && old.content == listing.content) {
            self.keep_pictures();
            return self.finish_import(id, *play);
        }
        // All pasted questions start with one title, and most have nothing else in common.
        if !prepared.changes.overlaps() && (old.source.is_none() || old.source != listing.source) {
            return self.store_import(pending, false);
        }
        show_changes(&self.shell.global(), &prepared.changes);
        if let Some(preview) = &mut self.preview {
            preview.pending = Some(pending);
        }
        self.open_sheet(QuizSheet::Replace);
    }

    /// Takes the user's word on whether the changed file replaces its board.
    pub(super) fn keep_changed(&mut self, replaces: bool) {
        if let Some(pending) = self.preview.as_mut().and_then(|preview| preview.pending.take()) {
            self.store_import(pending, replaces);
        }
    }

    fn store_import(&mut self, pending: Pending, replaces: bool) {
        let Pending { mut listing, prepared, namesake, play } = pending;
        if let (Content::Bank { used, .. }, true) = (&mut listing.content, replaces) {
            *used = prepared.used;
        }
        let (old, bank) = (namesake.filter(|_| replaces), prepared.bank.map(|bank| bank.stored));
        let last_picture = self.keep_pictures();
        let id = self.library.put(old, listing, bank.as_ref(), last_picture.as_deref());
        self.finish_import(id, play);
    }

    fn keep_pictures(&mut self) -> Option<String> {
        self.media.keep_lent(&self.preview.as_ref()?.found.shown)
    }

    fn finish_import(&mut self, id: BoardId, play: bool) {
        if let Some(preview) = self.preview.take() {
            remembered::add(self.shell.store(), preview.tables_laid_out());
        }
        self.shell.global::<QuizImportAdapter>().set_pasted(SharedString::new());
        if play {
            self.jump(&[]);
            self.set_up(id);
        } else {
            self.jump(&[QuizPage::Boards]);
        }
    }
}

fn show_changes(page: &QuizImportAdapter, changes: &Changes) {
    let shown = |change: &Change| ChangedQuestions {
        count: count(change.count),
        examples: model(change.examples.iter().map(|text| directed(&one_line(text)))),
    };
    let Changes { rekeyed, edited, added, removed, .. } = changes;
    page.set_changes(model([rekeyed, edited, added, removed].map(shown)));
}
