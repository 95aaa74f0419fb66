//! `parlor-cli`: the games without a window. This file parses the command line and sets the exit status.

mod dreidel;
mod durak;
mod output;
mod quiz;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::{Failure, Output};

/// Parlor's games without a window.
#[derive(Parser)]
#[command(name = "parlor-cli", version)]
struct Cli {
    /// Print one JSON object instead of text for people
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Durak: the engine protocol, and matches between the levels
    #[command(subcommand)]
    Durak(durak::Command),
    /// Study the game of dreidel
    #[command(subcommand)]
    Dreidel(dreidel::Command),
    /// Check question files for Quiz Board
    #[command(subcommand)]
    Quiz(quiz::Command),
}

fn run(cli: Cli) -> Result<(), Failure> {
    let output = Output::new(cli.json);
    match cli.game {
        Game::Durak(command) => command.run(&output),
        Game::Dreidel(command) => command.run(&output),
        Game::Quiz(command) => command.run(&output),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            // Where the cause cannot be written, the status still tells of the failure.
            writeln!(io::stderr(), "parlor-cli: {failure}").ok();
            ExitCode::FAILURE
        }
    }
}
