//! A bank's questions a page at a time, and the search that narrows them down.

use std::rc::Rc;
use std::time::Duration;

use parlor_jobs::Pages;
use parlor_jobs::backup::Files;
use parlor_jobs::revise::{Found, Placed, Search};
use slint::{Timer, VecModel};

use crate::quiz::QuizRoom;
use crate::quiz::editor::{Editor, Subject};
use crate::quiz::lobby::menu::title;
use crate::quiz::words::{directed, heading, one_line, reads_rtl};
use crate::shell::{Room, Shell, Task, count, shortened, sync};
use crate::storage::Unusable;
use crate::ui::{BankEntry, QuizBankAdapter, QuizPage, QuizWords};

/// Every search reads the whole bank, so it waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(250);
const PAGE: usize = Pages::<Placed>::LENGTH;
/// The most characters of a question or an answer that the list holds.
const EXCERPT: usize = 300;

#[derive(Default)]
pub(super) struct List {
    query: String,
    found: Option<Found>,
    page: usize,
    /// The place on the page that is to be in sight.
    marked: Option<usize>,
    /// `found` came with a change that has just been stored, and needs no new search.
    pub(super) is_fresh: bool,
    pause: Timer,
    search: Option<Task>,
    entries: Rc<VecModel<BankEntry>>,
}

impl QuizRoom {
    /// Looks at the bank again, as another window may have changed it.
    pub(super) fn show_list(&mut self) {
        let Some(id) = self.editor.as_ref().map(|editor| editor.id.clone()) else { return };
        self.library.reload_one(&id);
        if let Some(listing) = self.library.get(&id) {
            self.shell.global::<QuizBankAdapter>().set_title(heading(&title(&self.shell, listing)));
        }
        if self.trail.is_active() && self.bank_editor().is_some_and(|bank| !bank.list.is_fresh) {
            self.search();
        }
    }

    pub(super) fn search_soon(&mut self, query: &str) {
        let Some(Editor { subject: Subject::Bank(bank), .. }) = &mut self.editor else { return };
        let list = &mut bank.list;
        (list.query, list.page, list.marked, list.search) = (query.into(), 0, None, None);
        self.this.after(&list.pause, PAUSE, Self::search);
    }

    /// Unlike the room's other jobs, this leaves the page in use.
    fn search(&mut self) {
        let Some(Editor { id, subject: Subject::Bank(bank), .. }) = &mut self.editor else {
            return;
        };
        let query = bank.list.query.clone();
        let job =
            |files: Files| Search { stored: files.into_values().next().unwrap_or_default(), query };
        let done = self.this.call1(Self::take_found);
        bank.list.search = Some(self.shell.run_on(vec![id.bank_file()], job, done));
    }

    fn take_found(&mut self, found: Option<Result<Found, Unusable>>) {
        let Some(Editor { id, subject: Subject::Bank(bank), .. }) = &mut self.editor else {
            return;
        };
        match found {
            Some(Ok(found)) => {
                bank.list.set_found(found);
                self.fill_editor(false);
            }
            Some(Err(why)) => {
                self.shell.store().set_aside(&id.bank_file(), why);
                if self.page() == QuizPage::Bank {
                    self.shell.toast(self.shell.global::<QuizWords>().invoke_board_gone());
                    self.close_page();
                }
            }
            None => {}
        }
    }
}

impl List {
    pub(super) fn attach(&self, shell: &Shell) {
        shell.global::<QuizBankAdapter>().set_entries(Rc::clone(&self.entries).into());
    }

    pub(super) fn query(&self) -> &str {
        &self.query
    }

    pub(super) fn clear_query(&mut self) {
        self.query.clear();
    }

    /// A search that is still running has read the bank as it was before.
    pub(super) fn set_found(&mut self, found: Found) {
        (self.found, self.search) = (Some(found), None);
        self.page = self.page.min(self.last_page());
    }

    pub(super) fn turn(&mut self, pages: i32) {
        self.page = self.page.saturating_add_signed(pages as isize).min(self.last_page());
        self.marked = None;
    }

    pub(super) fn go_to_end(&mut self) {
        (self.page, self.marked) = (self.last_page(), Some(self.count().saturating_sub(1) % PAGE));
    }

    /// The question at a place on the page, to which the list will come back.
    pub(super) fn entry(&mut self, at: usize) -> Option<Placed> {
        self.marked = Some(at);
        self.on_page().into_iter().nth(at)
    }

    pub(super) fn show(&self, shell: &Shell) {
        let (page, entries) = (shell.global::<QuizBankAdapter>(), self.on_page());
        page.set_query(self.query.as_str().into());
        page.set_total(self.found.as_ref().map_or(0, |found| count(found.total)));
        page.set_found(count(self.count()));
        page.set_first(count(self.page * PAGE + 1));
        page.set_marked(self.marked.map_or(-1, count));
        sync(&self.entries, entries.iter().map(entry));
    }

    pub(super) fn show_opened(&self, shell: &Shell, old: Option<&Placed>) {
        shell.global::<QuizBankAdapter>().set_opened(old.map_or(0, |old| count(old.at + 1)));
    }

    fn on_page(&self) -> Vec<Placed> {
        self.found.as_ref().map(|found| found.questions.page(self.page)).unwrap_or_default()
    }

    fn count(&self) -> usize {
        self.found.as_ref().map_or(0, |found| found.questions.count())
    }

    fn last_page(&self) -> usize {
        self.count().saturating_sub(1) / PAGE
    }
}

fn entry(Placed { at, item }: &Placed) -> BankEntry {
    let excerpt = |text| directed(&shortened(&one_line(text), EXCERPT));
    BankEntry {
        number: count(at + 1),
        text: excerpt(item.text()),
        answer: excerpt(item.right_answer()),
        topic: heading(item.topic().unwrap_or_default()),
        value: item.value().map_or(0, count),
        rtl: reads_rtl(&one_line(item.text())),
    }
}
