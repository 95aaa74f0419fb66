//! `parlor-cli durak`: the engine protocol, and matches between the levels.

mod arena;
mod engine;
mod rival;

use clap::Subcommand;

use crate::output::{Failure, Output};

#[derive(Subcommand)]
pub enum Command {
    /// Play the levels, or other programs, against each other
    Arena(arena::Arena),
    /// Answer JSON requests for moves, one a line, from standard input
    Engine,
}

impl Command {
    pub fn run(self, output: &Output) -> Result<(), Failure> {
        match self {
            Self::Arena(arena) => arena.run(output),
            Self::Engine => Ok(engine::serve(std::io::stdin().lock(), std::io::stdout().lock())?),
        }
    }
}
