//! Hands the pictures of the question on show to the class's screens, a piece at a time, so that no
//! message holds up the game.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use parlor_jobs::backup::Files;
use parlor_jobs::picture;
use questions::PictureId;
use relay::DeviceId;

use crate::quiz::screen::Piece;
use crate::shell::{Handle, Shell};

pub(super) struct Courier {
    shell: Rc<Shell>,
    this: Handle<Self>,
    /// For each screen, the picture that it waits for and how much of it it has.
    wanted: BTreeMap<DeviceId, (PictureId, usize)>,
    /// `None` while it is being read. One that is not stored is empty.
    files: BTreeMap<PictureId, Option<Vec<u8>>>,
}

impl Courier {
    pub(super) fn new(shell: &Rc<Shell>, this: Handle<Self>) -> Self {
        Self { shell: Rc::clone(shell), this, wanted: BTreeMap::new(), files: BTreeMap::new() }
    }

    pub(super) fn ask(&mut self, screen: DeviceId, id: PictureId, from: usize) {
        self.wanted.insert(screen, (id, from));
    }

    pub(super) fn has_more(&self) -> bool {
        self.wanted.values().any(|(id, _)| self.files.get(id).is_some_and(Option::is_some))
    }

    /// The next piece to send. Only what is `shown` is given out: an explanation's picture may give the
    /// answer away.
    pub(super) fn next(&mut self, shown: &BTreeSet<PictureId>) -> Option<(DeviceId, Piece)> {
        self.wanted.retain(|_, (id, _)| shown.contains(id));
        self.files.retain(|id, _| shown.contains(id));
        for &(id, _) in self.wanted.values() {
            self.files.entry(id).or_insert_with(|| {
                let read = self.this.call1(move |courier, files: std::io::Result<Files>| {
                    let file = files.unwrap_or_default().into_values().next().unwrap_or_default();
                    courier.files.insert(id, Some(file.into_vec()));
                });
                self.shell.store().fetch(picture::files(id).into(), read);
                None
            });
        }
        let ready = |(&screen, &(id, from))| {
            Some((screen, Piece::of(id, self.files.get(&id)?.as_ref()?, from)))
        };
        self.wanted.iter().find_map(ready).inspect(|(screen, _)| _ = self.wanted.remove(screen))
    }
}
