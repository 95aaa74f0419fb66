//! Who plays a seat in the arena: one of Parlor's levels, or a program that speaks the engine protocol.

use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use games::Record;
use games::durak::{Durak, Level, Move, Player, View};
use games::session::{Seat, Session};
use serde::Deserialize;
use serde_json::json;

use crate::output::Failure;

/// How long a program may think about one move,
const PATIENCE: Duration = Duration::from_secs(60);
/// and the most bytes of its answer.
const LONGEST_ANSWER: u64 = 1 << 20;

#[derive(Clone)]
pub enum Rival {
    Level(Level),
    /// With the command as it was given.
    Engine(String),
}

impl FromStr for Rival {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(match text.trim().strip_prefix("engine:") {
            Some(command) => Self::Engine(command.to_owned()),
            None => Self::Level(text.parse()?),
        })
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Engine(command) => write!(f, "engine:{command}"),
        }
    }
}

/// A rival in its seat. A program is started when it is first asked, and ends with this.
pub struct Seated<'a> {
    rival: &'a Rival,
    engine: Option<Engine>,
}

impl<'a> Seated<'a> {
    pub fn new(rival: &'a Rival) -> Self {
        Self { rival, engine: None }
    }

    /// A legal move for the seat whose `view` of `record` this is.
    pub fn choose(
        &mut self,
        record: &Record<Durak>,
        view: &View,
        seed: u64,
    ) -> Result<Move, Failure> {
        let command = match (self.rival, &view.legal_moves()[..]) {
            (_, &[only]) => return Ok(only),
            (Rival::Level(level), _) => return Ok(level.choose(view, seed)),
            (Rival::Engine(command), _) => command,
        };
        let mut ask = || {
            let engine = match &mut self.engine {
                Some(engine) => engine,
                none => none.insert(Engine::start(command)?),
            };
            let mv = engine.ask(&request(record, view, seed))?;
            let refusal = record.state().position().check(mv).err();
            refusal.map_or(Ok(mv), |why| Err(Failure::new(format!("it played {mv}, but {why}"))))
        };
        ask().map_err(|cause| Failure::new(format!("engine:{command}: {cause}")))
    }
}

/// The cards that the seat has not seen are sent in made-up places, so that no program can cheat.
fn request(record: &Record<Durak>, view: &View, seed: u64) -> String {
    let scene = Session::new(record.clone()).view(Seat::Player(view.seat())).scene;
    let setup = scene.stand_in().setup();
    // Every language can read a seed of 31 bits.
    json!({
        "rules": setup.rules(), "deal": setup.deal(), "first": setup.first(),
        "moves": record.actions(), "level": Level::Expert, "seed": seed >> 33,
    })
    .to_string()
}

#[derive(Deserialize)]
struct Answer {
    r#move: Option<Move>,
    error: Option<String>,
}

struct Engine {
    child: Child,
    requests: ChildStdin,
    answers: Receiver<String>,
}

impl Engine {
    fn start(command: &str) -> Result<Self, Failure> {
        let words = shlex::split(command).ok_or(Failure::new("a quote is not closed"))?;
        let (program, arguments) =
            words.split_first().ok_or(Failure::new("it names no program"))?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (requests, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (tell, answers) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            loop {
                let mut line = String::new();
                let read = output.by_ref().take(LONGEST_ANSWER).read_line(&mut line);
                if !matches!(read, Ok(1..)) || tell.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, requests, answers })
    }

    fn ask(&mut self, request: &str) -> Result<Move, Failure> {
        let ended = || Failure::new("it ended without an answer");
        self.requests.write_all(format!("{request}\n").as_bytes()).map_err(|_| ended())?;
        let line = self.answers.recv_timeout(PATIENCE).map_err(|error| match error {
            RecvTimeoutError::Timeout => Failure::new(format!("it gave no answer in {PATIENCE:?}")),
            RecvTimeoutError::Disconnected => ended(),
        })?;
        let Answer { r#move, error } = serde_json::from_str(&line)?;
        r#move.ok_or_else(|| Failure::new(error.unwrap_or("its answer has no move".to_owned())))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
