//! Settings' Save a backup and Restore.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

use parlor_jobs::backup::{self, Files, Pack, Refusal, Unpack};
use slint::SharedString;

use super::{Handle, Shell, Task, count};
use crate::platform::{PickedFile, Wanted};
use crate::ui::{BackupAdapter, BackupKind, BackupWords};

/// The kinds of stored things, in the order in which a restore names them.
const KINDS: [BackupKind; 5] = [
    BackupKind::Board,
    BackupKind::GameInProgress,
    BackupKind::PastGame,
    BackupKind::Statistics,
    BackupKind::Settings,
];

pub(super) struct Backups {
    this: Handle<Self>,
    shell: Rc<Shell>,
    /// Makes the rooms forget all that they have read.
    reopen_rooms: Box<dyn Fn()>,
    task: Option<Task>,
}

/// What a file holds, by the names that all rooms keep to. A bank, a picture or a log goes with a board
/// or a game, and is not named beside it.
fn kind_of(name: &str) -> Option<BackupKind> {
    match name.split('/').collect::<Vec<_>>()[..] {
        [_, "boards", _] => Some(BackupKind::Board),
        [_, "games", _] => Some(BackupKind::PastGame),
        [_, "game.json" | "study.json" | "practice.json" | "exercise.json"] | [_, "saves", _] => {
            Some(BackupKind::GameInProgress)
        }
        [_, "statistics.json" | "chronicle.json" | "puzzles.json"] => Some(BackupKind::Statistics),
        [_] | [_, _] => Some(BackupKind::Settings),
        _ => None,
    }
}

impl Backups {
    pub(super) fn connect(
        shell: &Rc<Shell>,
        reopen_rooms: impl Fn() + 'static,
    ) -> Rc<RefCell<Self>> {
        Handle::own(|this: Handle<Self>| {
            let adapter = shell.global::<BackupAdapter>();
            adapter.on_save(this.call(Self::save));
            adapter.on_restore(this.call(|backups| backups.pick()));
            Self { this, shell: Rc::clone(shell), reopen_rooms: Box::new(reopen_rooms), task: None }
        })
    }

    fn save(&mut self) {
        let names = self.shell.store().names_under("").into_iter();
        let packed = self.this.call1(|backups, packed: Option<Result<_, _>>| {
            if let Some(zip) = backups.accept(packed) {
                let date = backups.shell.date().format("%Y-%m-%d").to_string();
                let name = backups.shell.global::<BackupWords>().invoke_file_name(date.into());
                backups
                    .shell
                    .save_file(&format!("{name}.zip"), parlor_jobs::ByteBuf::into_vec(zip));
            }
        });
        let names = names.filter(|name| backup::is_backed_up(name)).collect();
        self.task = Some(self.shell.run_on(names, Pack, packed));
        self.set_busy(true);
    }

    fn pick(&self) {
        let name = self.shell.global::<BackupWords>().get_files().into();
        let wanted = Wanted { name, extensions: &["zip"], limit: backup::MOST_BYTES };
        self.shell.platform().pick_file(wanted, Box::new(self.this.call1(Self::unpack)));
    }

    fn unpack(&mut self, picked: io::Result<Option<PickedFile>>) {
        match picked {
            Ok(Some(file)) if file.bytes.len() > backup::MOST_BYTES => {
                self.refuse(Refusal::TooLarge)
            }
            Ok(Some(file)) => {
                let unpacked = self.this.call1(Self::compare);
                self.task = Some(self.shell.run(&Unpack(file.bytes.into()), unpacked));
                self.set_busy(true);
            }
            Ok(None) => {}
            Err(error) => self.cannot_open(&error),
        }
    }

    fn compare(&mut self, unpacked: Option<Result<Files, Refusal>>) {
        let Some(files) = self.accept(unpacked) else { return };
        let this = self.this.clone();
        self.set_busy(true);
        self.shell.store().fetch(files.keys().cloned().collect(), move |present| {
            this.with(|backups| {
                backups.set_busy(false);
                match present {
                    Ok(present) => backups.ask(files, &present),
                    Err(error) => backups.cannot_open(&error),
                }
            });
        });
    }

    /// Says what `files` would add to those that are `present`, and which they would replace.
    fn ask(&self, mut files: Files, present: &Files) {
        let words = self.shell.global::<BackupWords>();
        files.retain(|name, content| present.get(name) != Some(content));
        if files.is_empty() {
            return self.say(words.get_nothing_new());
        }
        let list = |replaces: bool| {
            let names = || files.keys().filter(|name| present.contains_key(*name) == replaces);
            let line = |kind| {
                let number = names().filter(|name| kind_of(name) == Some(kind)).count();
                (number > 0).then(|| format!("\n• {}", words.invoke_things(kind, count(number))))
            };
            SharedString::from(KINDS.into_iter().filter_map(line).collect::<String>())
        };
        let prompt = words.invoke_ask(list(false), list(true));
        let this = self.this.clone();
        self.shell.ask(prompt, move || this.with(|backups| backups.restore(&files)));
    }

    fn restore(&self, files: &Files) {
        self.set_busy(true);
        let (store, left) = (self.shell.store(), Rc::new(Cell::new(files.len())));
        let names: Rc<[String]> = files.keys().cloned().collect();
        for (name, content) in files {
            let (left, names, shell) = (left.clone(), names.clone(), Rc::downgrade(&self.shell));
            store.when_written(name, &store.put(name, content, None), move || {
                left.set(left.get() - 1);
                if let Some(shell) = shell.upgrade().filter(|_| left.get() == 0) {
                    let is_whole = !names.iter().any(|name| shell.store().is_unsaved(name));
                    let adapter = shell.global::<BackupAdapter>();
                    adapter.set_busy(false);
                    adapter.set_outcome(shell.global::<BackupWords>().invoke_restored(is_whole));
                }
            });
        }
        store.forget_copies();
        (self.reopen_rooms)();
    }

    /// A job's output. If there is none, the user has been told why.
    fn accept<T>(&self, output: Option<Result<T, Refusal>>) -> Option<T> {
        self.set_busy(false);
        output?.map_err(|refusal| self.refuse(refusal)).ok()
    }

    fn refuse(&self, refusal: Refusal) {
        let words = self.shell.global::<BackupWords>();
        self.say(match refusal {
            Refusal::Foreign => words.get_foreign(),
            Refusal::Damaged => words.get_damaged(),
            Refusal::Newer => words.get_newer(),
            Refusal::TooLarge => {
                words.invoke_too_large(count(backup::MOST_BYTES >> 20), count(backup::MOST_FILES))
            }
        });
    }

    fn cannot_open(&self, error: &io::Error) {
        self.say(self.shell.global::<BackupWords>().invoke_not_opened(self.shell.cause(error)));
    }

    fn say(&self, outcome: SharedString) {
        self.shell.global::<BackupAdapter>().set_outcome(outcome);
    }

    fn set_busy(&self, busy: bool) {
        self.say(SharedString::new());
        self.shell.global::<BackupAdapter>().set_busy(busy);
    }
}
