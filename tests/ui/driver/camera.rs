//! Photographs of a tour, taken in a real window.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `PARLOR_SHOTS` | the folder for the pictures; setting it turns the camera on |
//! | `PARLOR_SHOT_SIZES` | such as `360x640,1280x800`; by default the size that the tour runs at |
//! | `PARLOR_SHOT_STOPS` | the names of the stops to photograph, with commas; by default all |
//! | `PARLOR_SHOT_LANGUAGE` | `ru` or `he` |
//!
//! A process has one real event loop, so run one tour at a time.

use std::cell::RefCell;
use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use parlor::internal::Language;
use slint::ComponentHandle;

use super::{Parlor, Size};

pub(super) fn is_on() -> bool {
    env::var_os("PARLOR_SHOTS").is_some()
}

pub(super) fn run_for(time: Duration) {
    slint::Timer::single_shot(time, || slint::quit_event_loop().unwrap());
    slint::run_event_loop_until_quit().unwrap();
}

fn sizes() -> Option<Vec<Size>> {
    let parse = |size: &str| {
        let (width, height) = size.split_once('x').expect("a size looks like 360x640");
        (width.parse().unwrap(), height.parse().unwrap())
    };
    Some(env::var("PARLOR_SHOT_SIZES").ok()?.split(',').map(parse).collect())
}

impl Parlor {
    pub(super) fn photograph(&mut self, name: &str) {
        // Also at a stop that is passed over, or the next tap might count as a double tap.
        self.wait(700);
        if env::var("PARLOR_SHOT_STOPS").is_ok_and(|stops| stops.split(',').all(|s| s != name)) {
            return;
        }
        let language: Option<Language> = env::var("PARLOR_SHOT_LANGUAGE")
            .ok()
            .map(|code| serde_json::from_value(code.into()).unwrap());
        let own_size = self.size;
        if language.is_some() {
            self.app().set_language(language);
        }
        for size in sizes().unwrap_or(vec![own_size]) {
            if size != self.size {
                self.resize(size);
                self.wait(400);
            }
            self.snap(&format!("{name}-{}x{}", size.0, size.1));
        }
        if language.is_some() {
            self.app().set_language(None);
        }
        self.resize(own_size);
    }

    /// Runs the real event loop, and gives how long each of its turns took, drawing included.
    pub fn turns_of_loop(&self, time: Duration) -> Vec<Duration> {
        assert!(is_on(), "this needs a real window: set PARLOR_SHOTS");
        let (moments, pulse) =
            (Rc::new(RefCell::new(vec![Instant::now()])), slint::Timer::default());
        let (noted, device) = (Rc::clone(&moments), Rc::clone(&self.device));
        pulse.start(slint::TimerMode::Repeated, Duration::from_millis(1), move || {
            let before = *noted.borrow().last().unwrap();
            device.clock.set(device.clock.get() + before.elapsed());
            noted.borrow_mut().push(Instant::now());
        });
        run_for(time);
        moments.take().windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    /// Saves the window as it is this instant, if the camera is on.
    pub fn snap(&self, name: &str) {
        let Some(folder) = env::var_os("PARLOR_SHOTS").map(PathBuf::from) else { return };
        fs::create_dir_all(&folder).unwrap();
        let pixels = self.window().window().take_snapshot().unwrap();
        let file = File::create(folder.join(format!("{name}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, pixels.width(), pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header().unwrap().write_image_data(pixels.as_bytes()).unwrap();
    }
}
