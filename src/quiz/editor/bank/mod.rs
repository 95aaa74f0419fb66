//! Editing a bank: a list to search, and one question at a time in the form.
//!
//! A bank is too large to be stored at every keystroke, so a question goes into it when its form closes.
//! Until then the form has a small file of its own, from which it opens again after a kill.

mod list;
mod store;

use parlor_jobs::document;
use parlor_jobs::revise::{Change, Placed};
use questions::Item;
use serde::{Deserialize, Serialize};
use slint::SharedString;

use self::list::List;
use super::{Editor, Field, Subject, Written};
use crate::quiz::QuizRoom;
use crate::quiz::data::BoardId;
use crate::shell::{Handle, Room, Shell, index};
use crate::storage::Document;
use crate::ui::{
    FormKind, QuizBankAdapter, QuizEditorAdapter, QuizEditorWords, QuizFormAdapter, QuizPage,
    QuizSheet, QuizWords, TileState,
};

#[derive(Default)]
pub(super) struct BankEditor {
    list: List,
    open: Option<Open>,
    /// The changes that take back those made, the latest last.
    undo: Vec<Change>,
    /// A change is on its way to the disk, and can no longer be given up.
    is_writing: bool,
}

/// The question in the form.
#[derive(Serialize, Deserialize)]
struct Open {
    /// As it is in the bank, unless it is new.
    old: Option<Placed>,
    written: Written,
    #[serde(skip)]
    history: Vec<Written>,
    #[serde(skip)]
    typing: Option<Field>,
}

impl Document for Open {
    fn is_consistent(&self) -> bool {
        self.written.question.is_valid()
    }
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizBankAdapter>();
    page.on_search(room.call1(|room, query: SharedString| room.search_soon(&query)));
    page.on_turn(room.call1(|room, pages| {
        room.bank_editor().into_iter().for_each(|bank| bank.list.turn(pages));
        room.fill_editor(false);
    }));
    page.on_add(room.call(|room| room.open_in_bank(None)));
    page.on_open(room.call1(|room, at| {
        if let Some(old) = room.bank_editor().and_then(|bank| bank.list.entry(index(at))) {
            room.open_in_bank(Some(old));
        }
    }));
    page.on_delete(room.call1(|room, at| {
        if let Some(old) = room.bank_editor().and_then(|bank| bank.list.entry(index(at))) {
            room.revise_bank(Change::Remove(old), |room, made| {
                let words = room.shell.global::<QuizEditorWords>();
                let is_made = made.is_some();
                room.shell.toast(if is_made { words.get_deleted() } else { words.get_overtaken() });
                room.note_change(made);
            });
        }
    }));
}

impl QuizRoom {
    /// Opens one of the user's banks in the editor.
    pub(crate) fn edit_bank(&mut self, id: BoardId) {
        let mut open = self.shell.store().load::<Open>(&id.form_file());
        let mut pages = vec![QuizPage::Boards, QuizPage::Bank];
        if let Some(open) = &mut open {
            open.history.push(unchanged(open.old.as_ref()));
            pages.push(QuizPage::Tile);
        }
        let bank = BankEditor { open, ..BankEditor::default() };
        bank.list.attach(&self.shell);
        self.begin_editing(id, Subject::Bank(bank.into()));
        self.jump(&pages);
    }

    /// Stores the question of a bank's form, or asks what is to become of it. `false` means that
    /// there is none, and Back may do what it always does.
    pub(crate) fn leave_bank_form(&mut self) -> bool {
        let is_at_form = (self.page(), self.trail.sheet()) == (QuizPage::Tile, QuizSheet::None);
        if is_at_form
            && let Some(Editor { id, subject: Subject::Bank(_), .. }) = &self.editor
            && !self.shell.store().names_under("quiz").contains(&id.bank_file())
        {
            self.shell.toast(self.shell.global::<QuizWords>().invoke_board_gone());
            self.jump(&[QuizPage::Boards]);
            return true;
        }
        let Some(bank) = self.bank_editor() else { return false };
        let open = bank.open.as_ref().filter(|open| is_at_form && open.is_changed());
        let Some(open) = open.filter(|_| !bank.is_writing) else { return bank.is_writing };
        match (open.item(), open.old.clone()) {
            (Some(new), Some(old)) => self.store_changed(old, new),
            (Some(new), None) => self.store_new(new),
            (None, _) => {
                let prompt = self.shell.global::<QuizEditorWords>().get_discard();
                self.shell.ask(prompt, self.this.call(Self::close_bank_form));
            }
        }
        true
    }

    pub(super) fn catch_up_with_bank(&mut self) {
        if self.page() == QuizPage::Bank {
            if self.bank_editor().and_then(|bank| bank.open.take()).is_some() {
                self.store_form();
            }
            self.show_list();
        }
    }

    pub(super) fn write_for_bank(&mut self, field: Option<Field>, written: Written) {
        let Some(open) = self.bank_editor().and_then(|bank| bank.open.as_mut()) else { return };
        let before = std::mem::replace(&mut open.written, written);
        if field.is_none() || field != open.typing {
            open.history.push(before);
        }
        open.typing = field;
        self.store_form();
        self.fill_editor(field.is_some());
    }

    /// A question of a bank needs no value, so its field may be `blank`.
    pub(super) fn set_bank_value(&mut self, value: Option<u32>, is_blank: bool) {
        let Some(open) = self.bank_editor().and_then(|bank| bank.open.as_ref()) else { return };
        let is_refused = value.is_none() && !is_blank;
        let typed_over = open.history.last().filter(|_| open.typing == Some(Field::Value));
        let value = if is_refused { typed_over.unwrap_or(&open.written).value } else { value };
        let written = Written { value, ..open.written.clone() };
        self.write_for_bank(Some(Field::Value), written);
        self.shell.global::<QuizFormAdapter>().set_value_refused(is_refused);
    }

    /// Takes back a step in the form, or in the list a whole change.
    pub(super) fn undo_in_bank(&mut self) {
        let Some(Editor { subject: Subject::Bank(bank), form, .. }) = &mut self.editor else {
            return;
        };
        if let Some(open) = &mut bank.open {
            open.written = open.history.pop().unwrap_or_else(|| open.written.clone());
            (open.typing, form.starts_open) = (None, false);
            form.start_afresh();
            self.store_form();
            self.fill_editor(false);
        } else if let Some(change) = bank.undo.last().cloned() {
            self.revise_bank(change, |room, made| {
                room.bank_editor().into_iter().for_each(|bank| _ = bank.undo.pop());
                if made.is_none() {
                    room.shell.toast(room.shell.global::<QuizEditorWords>().get_overtaken());
                }
            });
        }
    }

    /// The form's file exists only while the form holds something that the bank does not.
    fn store_form(&self) {
        let Some(Editor { id, subject: Subject::Bank(bank), .. }) = &self.editor else { return };
        match bank.open.as_ref().filter(|open| open.is_changed()) {
            Some(open) => {
                _ = self.shell.store().put(&id.form_file(), &document::encode(open), None)
            }
            None => self.shell.store().remove(&id.form_file()),
        }
    }

    fn bank_editor(&mut self) -> Option<&mut BankEditor> {
        match &mut self.editor.as_mut()?.subject {
            Subject::Bank(bank) => Some(bank),
            Subject::Board(_) => None,
        }
    }

    fn open_in_bank(&mut self, old: Option<Placed>) {
        let Some(Editor { subject: Subject::Bank(bank), form, .. }) = &mut self.editor else {
            return;
        };
        let written = unchanged(old.as_ref());
        bank.open = Some(Open { old, written, history: Vec::new(), typing: None });
        form.start_afresh();
        self.open(QuizPage::Tile);
    }

    /// If another window has changed or deleted the question meanwhile, neither version is lost.
    fn store_changed(&mut self, old: Placed, new: Item) {
        self.revise_bank(Change::Replace(old, new.clone()), move |room, made| {
            if made.is_some() {
                room.note_change(made);
                room.close_bank_form();
            } else {
                room.shell.toast(room.shell.global::<QuizEditorWords>().get_kept_as_new());
                room.store_new(new);
            }
        });
    }

    /// Adds a question at the end, and shows it there.
    fn store_new(&mut self, item: Item) {
        self.bank_editor().into_iter().for_each(|bank| bank.list.clear_query());
        self.revise_bank(Change::Insert(Placed { at: usize::MAX, item }), |room, made| {
            room.note_change(made);
            room.bank_editor().into_iter().for_each(|bank| bank.list.go_to_end());
            room.close_bank_form();
        });
    }

    fn note_change(&mut self, made: Option<Change>) {
        if let Some(bank) = self.bank_editor() {
            bank.undo.extend(made.map(Change::reversed));
        }
    }

    fn close_bank_form(&mut self) {
        if self.page() == QuizPage::Tile {
            self.close_page();
        }
    }
}

impl BankEditor {
    pub(super) fn written(&self) -> Option<Written> {
        self.open.as_ref().map(|open| open.written.clone())
    }

    pub(super) fn show(&self, shell: &Shell) {
        let can_undo = match &self.open {
            Some(open) => !open.history.is_empty(),
            None => !self.undo.is_empty(),
        };
        shell.global::<QuizEditorAdapter>().set_can_undo(can_undo);
        shell.global::<QuizFormAdapter>().set_kind(FormKind::Bank);
        match &self.open {
            Some(open) => self.list.show_opened(shell, open.old.as_ref()),
            None => self.list.show(shell),
        }
    }
}

impl Open {
    fn is_changed(&self) -> bool {
        match &self.old {
            Some(old) => self.written != Written::from(&old.item),
            None => self.written.question.state() != TileState::Blank,
        }
    }

    /// The question, if it is finished.
    fn item(&self) -> Option<Item> {
        let difficulty = self.old.as_ref().and_then(|old| old.item.difficulty());
        let item = self.written.question.finish().ok()?;
        Some(item.with_value(self.written.value).with_difficulty(difficulty))
    }
}

/// What the form holds at first, for a question of the bank or for a new one.
fn unchanged(old: Option<&Placed>) -> Written {
    old.map(|old| Written::from(&old.item)).unwrap_or_default()
}

impl From<&Item> for Written {
    fn from(item: &Item) -> Self {
        Self { question: item.into(), value: item.value() }
    }
}
