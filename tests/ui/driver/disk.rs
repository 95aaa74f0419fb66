//! The data folder, with a count of the calls for which the UI thread has to wait.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use parlor::internal::{Content, Disk, Done, Folder, Swap, Swapped};

pub(super) struct CountedDisk(pub Rc<Folder>, pub Rc<Cell<usize>>);

impl CountedDisk {
    fn waited_for(&self) -> &Folder {
        self.1.update(|count| count + 1);
        &self.0
    }
}

impl Disk for CountedDisk {
    fn read(&self, name: &str) -> io::Result<Content> {
        self.waited_for().read(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.waited_for().list(folder)
    }

    fn finish(&self) {
        self.waited_for().finish();
    }

    fn fetch(&self, names: Vec<String>, done: Done<Vec<(String, Vec<u8>)>>) {
        self.0.fetch(names, done);
    }

    fn swap(&self, swap: Swap, done: Done<Swapped>) {
        self.0.swap(swap, done);
    }

    fn place(&self, name: &str) -> String {
        self.0.place(name)
    }
}
