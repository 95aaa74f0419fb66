//! The [`Platform`] of a browser.

use std::rc::Rc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, Local};
use js_sys::{Promise, Uint8Array};
use parlor_jobs::picture::{Add, MOST_BYTES};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use web_time::Instant;

use super::database::Database;
use super::line::Lines;
use super::promise::when_settled;
use crate::platform::{Abandon, Disk, Done, Network, Paste, PickedFile, Platform, Wanted};
use crate::sound::Sound;

#[wasm_bindgen(raw_module = "./jobs.js")]
extern "C" {
    fn perform(request: Vec<u8>) -> Job;

    type Job;
    #[wasm_bindgen(method, getter)]
    fn reply(job: &Job) -> Promise;
    #[wasm_bindgen(method)]
    fn abandon(job: &Job);
}

#[wasm_bindgen(raw_module = "./awake.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepAwake)]
    fn keep_awake(awake: bool);
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    fn play(sound: u8, samples: &dyn Fn(u32) -> Vec<f32>);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn choose(limit: usize) -> Promise;
    fn download(name: &str, bytes: Vec<u8>) -> Promise;

    pub type Chosen;
    #[wasm_bindgen(method, getter)]
    fn name(file: &Chosen) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(file: &Chosen) -> Vec<u8>;
}

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text() -> Promise;
    #[wasm_bindgen(js_name = readPicture)]
    fn read_picture(limit: usize) -> Promise;
}

/// The file that the page has read, unless the user chose none.
pub(super) fn picked(chosen: JsValue) -> Option<PickedFile> {
    let file = (!chosen.is_undefined()).then(|| chosen.unchecked_into::<Chosen>())?;
    Some(PickedFile { name: file.name(), bytes: file.bytes() })
}

pub(super) struct Browser {
    started: Instant,
}

impl Browser {
    pub(super) fn new() -> Self {
        Self { started: Instant::now() }
    }
}

impl Platform for Browser {
    fn disk(&self) -> Rc<dyn Disk> {
        Rc::new(Database)
    }

    fn network(&self) -> &dyn Network {
        &Lines
    }

    fn has_windows(&self) -> bool {
        false
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn date(&self) -> DateTime<FixedOffset> {
        Local::now().fixed_offset()
    }

    fn seed(&self) -> u64 {
        rand::random()
    }

    fn work(&self, request: Vec<u8>, done: Done<Vec<u8>>) -> Abandon {
        let job = perform(request);
        when_settled(job.reply(), |reply| reply.unchecked_into::<Uint8Array>().to_vec(), done);
        Box::new(move || job.abandon())
    }

    fn keep_awake(&self, awake: bool) {
        keep_awake(awake);
    }

    fn play(&self, sound: Sound) {
        play(sound as u8, &|rate| sound.samples(rate));
    }

    /// There is no filter, because iOS then refuses every file whose extension it does not know.
    fn pick_file(&self, wanted: Wanted, done: Done<Option<PickedFile>>) {
        when_settled(choose(wanted.limit), picked, done);
    }

    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<Option<()>>) {
        when_settled(download(name, bytes), |_| Some(()), done);
    }

    fn read_clipboard(&self, done: Done<String>) {
        when_settled(read_text(), |text| text.as_string().unwrap_or_default(), done);
    }

    /// The page itself tells the keys from a button.
    fn read_clipboard_picture(&self, _: Paste, done: Done<Option<Add>>) {
        let file = read_picture(MOST_BYTES);
        when_settled(file, |file| picked(file).map(|file| Add::File(file.bytes.into())), done);
    }
}
