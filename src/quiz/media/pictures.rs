//! Has pictures read and decoded, one at a time, and remembers those that were shown last.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use parlor_jobs::backup::Files;
use parlor_jobs::picture::{self, Decode, Picture, Pixels};
use questions::PictureId;
use slint::{Image, SharedPixelBuffer};

use super::announce_arrival;
use crate::quiz::library::built_in_picture;
use crate::shell::{Handle, Shell, Task};
use crate::ui::{LoadedPicture, QuizMedia};

/// Beyond this many, pictures are forgotten that no screen has asked for since the arrival before last.
const USUALLY_KEPT: usize = 8;
/// Long enough for every screen to have asked again after an arrival.
const A_FEW_FRAMES: Duration = Duration::from_secs(2);

pub(super) struct Pictures {
    this: Handle<Self>,
    shell: Rc<Shell>,
    /// Those of a file that is being imported, or of a game on another device.
    pub(super) lent: HashMap<PictureId, Picture>,
    /// Those that the other device is asked for.
    pub(super) expected: Vec<PictureId>,
    /// Each with when it was last asked for. One that is on its way is blank.
    known: HashMap<PictureId, (LoadedPicture, Duration)>,
    wanted: VecDeque<PictureId>,
    task: Option<Task>,
    last_arrival: Duration,
}

impl Pictures {
    pub(super) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<Self>> {
        Handle::own(|this: Handle<Self>| {
            let asked = this.clone();
            shell.global::<QuizMedia>().on_picture(move |id, _| {
                id.parse().map(|id| asked.get(|pictures| pictures.get(id))).unwrap_or_default()
            });
            let (lent, expected, known, wanted, last_arrival) = Default::default();
            Self {
                this,
                shell: Rc::clone(shell),
                lent,
                expected,
                known,
                wanted,
                task: None,
                last_arrival,
            }
        })
    }

    /// Has the pictures that were missing looked for anew.
    pub(super) fn look_again(&mut self) {
        self.known.retain(|_, (picture, _)| !picture.missing);
        announce_arrival(&self.shell);
    }

    fn get(&mut self, id: PictureId) -> LoadedPicture {
        if self.expected.contains(&id) && !self.lent.contains_key(&id) {
            return LoadedPicture::default();
        }
        let (picture, asked) = self.known.entry(id).or_insert_with(|| {
            self.wanted.push_back(id);
            Default::default()
        });
        *asked = self.shell.now();
        let picture = picture.clone();
        self.load_next();
        picture
    }

    fn load_next(&mut self) {
        let Some(id) = self.task.is_none().then(|| self.wanted.pop_front()).flatten() else {
            return;
        };
        let arrive = self.this.call1(move |pictures, decoded: Option<Result<Pixels, _>>| {
            pictures.arrive(id, decoded.and_then(Result::ok));
        });
        self.task = Some(match self.lent.get(&id).cloned().or_else(|| built_in_picture(id)) {
            Some(picture) => self.shell.run(&Decode(picture.bytes), arrive),
            None => {
                let decode = |files: Files| Decode(files.into_values().next().unwrap_or_default());
                self.shell.run_on(picture::files(id).into(), decode, arrive)
            }
        });
    }

    fn arrive(&mut self, id: PictureId, pixels: Option<Pixels>) {
        let now = self.shell.now();
        if self.known.len() > USUALLY_KEPT {
            let stale = self.last_arrival.saturating_sub(A_FEW_FRAMES);
            self.known.retain(|_, (_, asked)| *asked >= stale);
        }
        let image = pixels.map(|Pixels { width, height, rgba }| {
            Image::from_rgba8(SharedPixelBuffer::clone_from_slice(&rgba, width, height))
        });
        let picture = LoadedPicture { missing: image.is_none(), image: image.unwrap_or_default() };
        self.known.insert(id, (picture, now));
        (self.task, self.last_arrival) = (None, now);
        self.load_next();
        announce_arrival(&self.shell);
    }
}
