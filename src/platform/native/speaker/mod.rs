//! Plays sounds on a thread of its own, which holds the device only while there is something to hear.

#[cfg(not(target_os = "linux"))]
mod cpal_output;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse_output;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

#[cfg(not(target_os = "linux"))]
use self::cpal_output::CpalOutput as SystemOutput;
use self::mixer::Mixer;
#[cfg(target_os = "linux")]
use self::pulse_output::PulseOutput as SystemOutput;
use crate::sound::Sound;

/// The device stays open this long after a sound, so that the next one starts at once.
const LINGER: Duration = Duration::from_secs(2);
/// The same sound asked for twice within this time would only be heard as one louder sound.
const TOO_SOON: Duration = Duration::from_millis(40);
/// A sound that has waited this long for the device no longer matches the screen.
const TOO_LATE: Duration = Duration::from_millis(700);

/// An open sound device, which plays from a mixer until it is dropped.
trait Output: Sized {
    /// `None` if the machine has no sound.
    fn open(mixer: Mixer) -> Option<Self>;

    /// Samples a second.
    fn rate(&self) -> u32;
}

/// A sound, and when it was asked for.
type Request = (Sound, Instant);

/// The machine's sound. It costs nothing until the first one is played.
#[derive(Default)]
pub(crate) struct Speaker(OnceCell<Sender<Request>>);

impl Speaker {
    /// Starts a sound and returns at once.
    pub(crate) fn play(&self, sound: Sound) {
        let requests = self.0.get_or_init(|| {
            let (sender, requests) = mpsc::channel();
            // If the thread cannot start, or dies, the game goes on in silence.
            std::thread::Builder::new().spawn(move || serve::<SystemOutput>(&requests)).ok();
            sender
        });
        requests.send((sound, Instant::now())).ok();
    }
}

fn serve<O: Output>(requests: &Receiver<Request>) {
    let mut next = requests.recv().ok();
    while let Some(first) = next {
        next = play_until_quiet::<O>(first, requests).or_else(|| requests.recv().ok());
    }
}

/// Opens the device for a run of sounds. If it goes away, returns the request that it missed.
fn play_until_quiet<O: Output>(first: Request, requests: &Receiver<Request>) -> Option<Request> {
    let mixer = Mixer::default();
    let output = O::open(mixer.clone())?;
    let mut started = HashMap::new();
    let mut request = first;
    loop {
        let (sound, asked) = request;
        let repeated = started.get(&sound).is_some_and(|&last| asked - last < TOO_SOON);
        if !repeated && asked.elapsed() < TOO_LATE {
            started.insert(sound, asked);
            mixer.add(&sound.samples(output.rate()));
        }
        let playing = Duration::from_secs(mixer.remaining() as u64) / output.rate().max(1);
        request = requests.recv_timeout(playing + LINGER).ok()?;
        if mixer.is_unplugged() {
            return Some(request);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    const RATE: u32 = 8_000;

    thread_local! {
        /// The mixer of each device that was opened.
        static OPENED: RefCell<Vec<Mixer>> = const { RefCell::new(Vec::new()) };
    }

    /// A device that plays nothing, so that all it was given stays in its mixer.
    struct Fake<const UNPLUGGED: bool>;

    impl<const UNPLUGGED: bool> Output for Fake<UNPLUGGED> {
        fn open(mixer: Mixer) -> Option<Self> {
            if UNPLUGGED {
                mixer.unplug();
            }
            OPENED.with_borrow_mut(|opened| opened.push(mixer));
            Some(Self)
        }

        fn rate(&self) -> u32 {
            RATE
        }
    }

    /// Serves the requests, and returns what each opened device would have played.
    fn heard<O: Output>(asked: &[Request]) -> Vec<Vec<f32>> {
        let (sender, requests) = mpsc::channel();
        asked.iter().for_each(|&request| sender.send(request).unwrap());
        drop(sender);
        serve::<O>(&requests);
        let drain = |mixer: Mixer| {
            let mut samples = vec![0.0; mixer.remaining()];
            mixer.fill(&mut samples, 1);
            samples
        };
        OPENED.take().into_iter().map(drain).collect()
    }

    /// A request that is not too late, however slowly the test runs.
    fn fresh(sound: Sound) -> Request {
        (sound, Instant::now() + Duration::from_secs(3600))
    }

    fn alone(sound: Sound) -> Vec<f32> {
        sound.samples(RATE).into_iter().map(f32::tanh).collect()
    }

    #[test]
    fn a_burst_of_one_sound_is_heard_once() {
        assert_eq!(heard::<Fake<false>>(&[fresh(Sound::Card); 6]), [alone(Sound::Card)]);
    }

    #[test]
    fn a_late_sound_is_dropped() {
        let asked = [(Sound::Coins, Instant::now() - TOO_LATE), fresh(Sound::Tick)];
        assert_eq!(heard::<Fake<false>>(&asked), [alone(Sound::Tick)]);
    }

    #[test]
    fn a_lost_device_is_opened_again_for_the_next_sound() {
        let asked = [fresh(Sound::Card), fresh(Sound::Tick)];
        assert_eq!(heard::<Fake<true>>(&asked), [alone(Sound::Card), alone(Sound::Tick)]);
    }
}
