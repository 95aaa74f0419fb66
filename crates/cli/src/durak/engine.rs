//! The engine protocol: one JSON request a line in, one answer a line out, and no state in between.

use std::io::{self, BufRead, Read, Write};

use cards::Card;
use games::durak::{Durak, Level, Move, Outcome, Player, Rules, Seat, Setup};
use games::{Game, Record};
use serde::{Deserialize, Deserializer, Serialize};

use crate::output::Failure;

/// The most bytes in a request. The longest games need a few hundredths of it.
const LONGEST_LINE: usize = 1 << 20;

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    rules: Rules,
    deal: Vec<Card>,
    first: Seat,
    #[serde(default)]
    moves: Vec<Move>,
    #[serde(default)]
    level: Level,
    #[serde(default, deserialize_with = "any_seed")]
    seed: u64,
}

/// Many languages have only signed integers, so a negative seed stands for the same 64 bits.
fn any_seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    i128::deserialize(deserializer).map(|seed| seed as u64)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Turn { seat: Seat, legal: Vec<Move>, r#move: Move },
    Over { over: bool, fool: Option<Seat> },
    Error { error: String },
}

/// Answers every line of `input`, until it ends.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    while let Some(line) = read_line(&mut input)? {
        let answer =
            answer(&line).unwrap_or_else(|error| Answer::Error { error: error.to_string() });
        writeln!(output, "{}", serde_json::to_string(&answer)?)?;
        output.flush()?;
    }
    Ok(())
}

/// The next line without its end. Of one that is too long, only enough is kept to see that it is.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > LONGEST_LINE {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

fn answer(line: &[u8]) -> Result<Answer, Failure> {
    if line.len() > LONGEST_LINE {
        return Err(Failure::new(format!("a request is at most {LONGEST_LINE} bytes long")));
    }
    let request: Request =
        serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))?;
    let setup = Setup::new(request.rules, request.deal, request.first);
    let record = Record::<Durak>::replay(setup, request.moves)?;
    Ok(match (record.state().view(), record.state().outcome()) {
        (Some(view), _) => Answer::Turn {
            seat: view.seat(),
            legal: view.legal_moves(),
            r#move: request.level.choose(&view, request.seed),
        },
        (None, Some(Outcome::Fool(seat))) => Answer::Over { over: true, fool: Some(seat) },
        (None, _) => Answer::Over { over: true, fool: None },
    })
}
