//! Times the reading of 1,000 and 10,000 questions in each format, and reports the peak memory.
//!
//! Each file is read by a process of its own, so that the peak belongs to that file alone.

#[path = "../tests/suite/samples.rs"]
mod samples;

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const MEASURE: &str = "--measure";
const RUNS: usize = 5;

fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == MEASURE) {
        return measure();
    }
    println!("{:<16} {:>8} {:>10} {:>8} {:>8}", "format", "file MB", "questions", "ms", "peak MB");
    for kind in samples::KINDS {
        for count in [1_000, 10_000] {
            let file = samples::file(kind, count);
            print!("{kind:<16} {:>8.2} ", file.len() as f64 / f64::from(1 << 20));
            io::stdout().flush()?;
            let mut child = Command::new(std::env::current_exe()?)
                .arg(MEASURE)
                .stdin(Stdio::piped())
                .spawn()?;
            child.stdin.take().expect("it was piped").write_all(&file)?;
            assert!(child.wait()?.success(), "{kind} could not be read");
        }
    }
    Ok(())
}

/// Reads the file on standard input several times, and prints the median time.
fn measure() -> io::Result<()> {
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let (mut times, mut count) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        let reading = questions::read(&file).map_err(io::Error::other)?;
        count = reading.questions.len() + reading.open.len();
        times.push(start.elapsed());
    }
    times.sort();
    let peak = peak_megabytes().map_or("unknown".to_owned(), |peak| format!("{peak:.1}"));
    println!("{count:>10} {:>8.1} {peak:>8}", times[RUNS / 2].as_secs_f64() * 1000.0);
    Ok(())
}

/// The most memory this process has held, which only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}
