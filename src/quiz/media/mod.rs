//! The pictures and formulas in questions. A screen asks for one when it comes to draw it, and asks
//! again whenever one has arrived from off the UI thread.

mod formulas;
mod pictures;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use parlor_jobs::backup::Files;
use parlor_jobs::picture::{self, Picture};
use parlor_jobs::share::FindUnshown;
use questions::PictureId;

use self::formulas::Formulas;
use self::pictures::Pictures;
use super::library::built_in_picture;
use crate::shell::{Shell, Task};
use crate::ui::QuizMedia;

const ROOM_FOLDER: &str = "quiz";
const FOLDER: &str = "quiz/pictures";

/// Its parts have cells of their own, because a screen may ask while the room is busy.
pub(crate) struct Media {
    shell: Rc<Shell>,
    pictures: Rc<RefCell<Pictures>>,
    _formulas: Rc<RefCell<Formulas>>,
    /// The files of those that were added in the editor.
    added: Vec<String>,
    sweeping: Option<Task>,
}

impl Media {
    pub(crate) fn connect(shell: &Rc<Shell>) -> Self {
        let (pictures, _formulas) = (Pictures::connect(shell), Formulas::connect(shell));
        Self { shell: Rc::clone(shell), pictures, _formulas, added: Vec::new(), sweeping: None }
    }

    /// Stores a picture, unless it is stored.
    pub(crate) fn keep(&mut self, picture: &Picture) {
        self.keep_all([picture]);
        self.added.push(picture.file());
        self.pictures.borrow_mut().look_again();
    }

    /// Whether the disk has refused a picture that was added.
    pub(crate) fn has_unsaved(&self) -> bool {
        self.added.iter().any(|file| self.shell.store().is_unsaved(file))
    }

    /// Lets screens show the pictures of a file that may never be kept.
    pub(crate) fn lend(&self, pictures: Vec<Picture>) {
        let mut own = self.pictures.borrow_mut();
        own.lent.extend(pictures.into_iter().map(|picture| (picture.id, picture)));
        own.look_again();
    }

    /// Leaves these pictures blank until they are lent, unless they are built in. Others that were lent
    /// are forgotten.
    pub(crate) fn expect(&self, ids: &BTreeSet<PictureId>) {
        let mut own = self.pictures.borrow_mut();
        own.lent.retain(|id, _| ids.contains(id));
        own.expected = ids.iter().copied().filter(|&id| built_in_picture(id).is_none()).collect();
    }

    /// One of those that is yet to be lent.
    pub(crate) fn expected(&self) -> Option<PictureId> {
        let own = self.pictures.borrow();
        own.expected.iter().copied().find(|id| !own.lent.contains_key(id))
    }

    pub(crate) fn lent(&self) -> BTreeSet<PictureId> {
        self.pictures.borrow().lent.keys().copied().collect()
    }

    pub(crate) fn forget_lent(&self) {
        self.pictures.borrow_mut().lent.clear();
    }

    /// Stores those of the lent pictures that are `wanted`, and forgets the others. Names the file that
    /// the disk gets last, if any.
    pub(crate) fn keep_lent(&mut self, wanted: &BTreeSet<PictureId>) -> Option<String> {
        let lent = std::mem::take(&mut self.pictures.borrow_mut().lent);
        self.keep_all(lent.values().filter(|picture| wanted.contains(&picture.id)))
    }

    /// Deletes the pictures that no board, bank or game shows any more.
    pub(crate) fn sweep(&mut self) {
        let (pictures, store) = (self.stored(), Rc::clone(self.shell.store()));
        if pictures.is_empty() {
            return;
        }
        let others = store.names_under(ROOM_FOLDER).into_iter();
        let others = others.filter(|name| !name.starts_with(FOLDER)).collect();
        let job = |files: Files| FindUnshown { pictures, files: files.into_values().collect() };
        self.sweeping = Some(self.shell.run_on(others, job, move |unshown| {
            let files = unshown.into_iter().flatten().flat_map(picture::files);
            files.for_each(|file| store.remove(&file));
        }));
    }

    fn keep_all<'a>(&mut self, pictures: impl IntoIterator<Item = &'a Picture>) -> Option<String> {
        // A sweep that began earlier would take these for unshown.
        self.sweeping = None;
        let stored = self.stored();
        let new = pictures.into_iter().filter(|picture| !stored.contains(&picture.id));
        new.fold(None, |last: Option<String>, picture| {
            self.shell.store().put(&picture.file(), &picture.bytes, last.as_deref());
            Some(picture.file())
        })
    }

    fn stored(&self) -> BTreeSet<PictureId> {
        let id = |name: &String| name.rsplit_once('/')?.1.rsplit_once('.')?.0.parse().ok();
        self.shell.store().names_under(FOLDER).iter().filter_map(id).collect()
    }
}

fn announce_arrival(shell: &Shell) {
    let media = shell.global::<QuizMedia>();
    media.set_arrivals(media.get_arrivals().wrapping_add(1));
}
