//! The browser's database as a [`Disk`]. Reads come from the page's copy of it in memory.

use std::io;
use std::time::Duration;

use js_sys::Promise;
use slint::Timer;
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};

use super::promise::when_settled;
use crate::platform::{Content, Disk, Done, Swap, Swapped};

#[wasm_bindgen(raw_module = "./database.js")]
extern "C" {
    fn read(name: &str) -> Option<Vec<u8>>;
    fn list(prefix: &str) -> Vec<String>;
    fn swap(name: &str, from: Option<Vec<u8>>, to: Option<Vec<u8>>, set_aside: bool) -> Promise;

    type Outcome;
    #[wasm_bindgen(method, getter)]
    fn made(outcome: &Outcome) -> bool;
    #[wasm_bindgen(method, getter)]
    fn kept(outcome: &Outcome) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn found(outcome: &Outcome) -> Option<Vec<u8>>;
}

pub(super) struct Database;

impl Disk for Database {
    fn read(&self, name: &str) -> io::Result<Content> {
        Ok(read(name).map(Into::into))
    }

    fn fetch(&self, names: Vec<String>, done: Done<Vec<(String, Vec<u8>)>>) {
        let with_content = |name: String| read(&name).map(|bytes| (name, bytes));
        let files = names.into_iter().filter_map(with_content).collect();
        Timer::single_shot(Duration::ZERO, || done(Ok(files)));
    }

    fn list(&self, folder: &str) -> Vec<String> {
        list(format!("{folder}/").trim_start_matches('/'))
    }

    fn swap(&self, Swap { name, from, to, set_aside }: Swap, done: Done<Swapped>) {
        let bytes = |content: Content| content.as_deref().map(<[u8]>::to_vec);
        when_settled(swap(&name, bytes(from), bytes(to), set_aside), swapped, done);
    }

    /// A page cannot wait. The browser finishes what it has been given.
    fn finish(&self) {}

    fn place(&self, name: &str) -> String {
        name.to_owned()
    }
}

fn swapped(outcome: JsValue) -> Swapped {
    let outcome: Outcome = outcome.unchecked_into();
    if outcome.made() {
        Swapped::Made(outcome.kept())
    } else {
        Swapped::Outdated(outcome.found().map(Into::into))
    }
}
