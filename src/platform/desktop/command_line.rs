//! The arguments of `parlor`.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::ui::Screen;

#[derive(Parser)]
#[command(name = "parlor", version, about, disable_help_subcommand = true)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
#[command(after_help = "\
Without a game, Parlor opens on Home. A game opens where it was left.

Environment:
  PARLOR_DATA_DIR  The folder for settings, saved games and statistics
  SLINT_BACKEND    winit-software draws without OpenGL, winit-femtovg only with it")]
pub(super) struct Arguments {
    #[command(subcommand)]
    game: Option<Game>,
}

#[derive(Subcommand)]
enum Game {
    /// Spin for the pot, around one screen
    Dreidel,
    /// Play cards against the computer
    Durak,
    /// Run a quiz for teams
    Quiz {
        /// A file of questions to import
        file: Option<PathBuf>,
    },
}

impl Arguments {
    /// Where the app should open, if not on Home, and with which file.
    pub(super) fn destination(self) -> Option<(Screen, Option<PathBuf>)> {
        Some(match self.game? {
            Game::Dreidel => (Screen::Dreidel, None),
            Game::Durak => (Screen::Durak, None),
            Game::Quiz { file } => (Screen::Quiz, file),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Option<(Screen, Option<PathBuf>)>, clap::Error> {
        Arguments::try_parse_from(line.split(' ')).map(Arguments::destination)
    }

    #[test]
    fn a_game_is_opened_by_its_name() {
        assert_eq!(parse("parlor").unwrap(), None);
        let games =
            [("dreidel", Screen::Dreidel), ("durak", Screen::Durak), ("quiz", Screen::Quiz)];
        for (name, screen) in games {
            assert_eq!(parse(&format!("parlor {name}")).unwrap(), Some((screen, None)));
        }
    }

    #[test]
    fn only_the_quiz_takes_a_file() {
        let file = Some("week 3.csv".into());
        let arguments = Arguments::parse_from(["parlor", "quiz", "week 3.csv"]);
        assert_eq!(arguments.destination(), Some((Screen::Quiz, file)));
        assert!(parse("parlor durak deck.csv").is_err());
    }
}
