//! Durak, played through the real UI. This file stages games and plays moves for the tests.

mod coach;
mod friends;
mod play;
mod puzzles;
mod records;
mod series;
mod tour;

use cards::{Card, CardSet};
use games::Record;
use games::durak::{DeckSize, Durak, Level, Move, Player, Position, Rules, Setup};
use i_slint_backend_testing::ElementHandle;
use serde_json::{Value, json};

use crate::driver::{Device, Parlor, Size, label_of};

const SAVE: &str = "durak/game.json";
const PRACTICE: &str = "durak/practice.json";
const EXERCISE: &str = "durak/exercise.json";
const STATISTICS: &str = "durak/statistics.json";
const STAGED_ID: &str = "2026-01-02-030405-000000";

type Game = Record<Durak>;

fn rules(deck: DeckSize, players: usize, transfer: bool) -> Rules {
    let mut rules = Rules::default();
    (rules.deck, rules.players, rules.transfer) = (deck, players, transfer);
    rules
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

/// A game whose deal begins with `hands`, with the ace of hearts for the trump card.
fn arranged(rules: Rules, hands: &str, first: usize, moves: &[&str]) -> Game {
    let (held, trump) = (hands.split_whitespace().map(card), card("AH"));
    let stock = rules.deck.cards() - held.clone().collect::<CardSet>() - trump;
    let setup = Setup::new(rules, held.chain(stock).chain([trump]).collect(), first);
    Record::replay(setup, moves.iter().map(|mv| mv.parse().unwrap())).unwrap()
}

fn easy_move(game: &Game) -> Move {
    Level::Easy.choose(&game.state().view().unwrap(), 0)
}

/// The first numbered deal in which `policy` reaches a `wanted` position, played up to there.
fn reached_by(rules: Rules, policy: fn(&Game) -> Move, wanted: impl Fn(&Position) -> bool) -> Game {
    let play = |number| {
        let mut game = Game::new(Setup::numbered(rules, number, None).unwrap()).unwrap();
        while !wanted(game.state().position()) {
            game.state().position().to_move()?;
            game.apply(policy(&game)).unwrap();
        }
        Some(game)
    };
    (1..2000).find_map(play).expect("no deal gets there")
}

fn reached(rules: Rules, wanted: impl Fn(&Position) -> bool) -> Game {
    reached_by(rules, easy_move, wanted)
}

/// The player has taken whatever came, and is attacked again.
fn with_forty_cards() -> Game {
    let taking = |game: &Game| match game.state().position() {
        position if position.to_move() == Some(0) && position.defender() == 0 => Move::Take,
        _ => easy_move(game),
    };
    let wanted = |position: &Position| position.hand(0).len() == 40 && is_yours(position);
    reached_by(rules(DeckSize::FiftyTwo, 2, false), taking, wanted)
}

/// Whether the player has something to decide.
fn is_yours(position: &Position) -> bool {
    position.to_move() == Some(0) && position.legal_moves() != [Move::Pass]
}

fn save_of(game: &Game) -> Value {
    let notes = json!({
        "id": STAGED_ID, "started": "2026-01-02T03:04:05+00:00", "name": "",
        "level": "easy", "deal": 1, "seed": 1, "helped": false, "left": false, "played_on": null,
        "undos": [],
    });
    json!({ "version": 1, "notes": notes, "record": game })
}

fn spoken(card: Card) -> String {
    let rank = match card.rank().index().checked_sub(9) {
        Some(high) => ["Jack", "Queen", "King", "Ace"][high].to_owned(),
        None => format!("{:#}", card.rank()),
    };
    format!("{rank} of {}", ["clubs", "diamonds", "hearts", "spades"][card.suit().index()])
}

/// Starts the app with `game` on the table, against the easy level.
fn seated(game: &Game, size: Size) -> Parlor {
    seated_at(&save_of(game), size)
}

fn seated_at(save: &Value, size: Size) -> Parlor {
    let device = Device::new();
    device.put(SAVE, save.to_string());
    let app = Parlor::start_on(device, size);
    app.tap("Continue Durak");
    app
}

/// What a player does and sees at the Durak table.
trait AtTable {
    fn game(&self) -> Game;
    fn game_in(&self, file: &str) -> Game;
    fn last_move(&self) -> String;
    fn log(&self) -> String;
    /// Games, wins, wins with help, ties and losses.
    fn figures(&self) -> [u64; 5];
    fn hand(&self) -> Vec<ElementHandle>;
    fn tap_card(&self, card: &str);
    fn give_up(&self);
    /// Waits for the player's next decision. `None` once the game is over.
    fn await_turn(&self) -> Option<Game>;
    fn make(&self, mv: Move);
    /// Plays as the easy level would, until the result is shown.
    fn finish(&self);
}

impl AtTable for Parlor {
    fn game(&self) -> Game {
        self.game_in(SAVE)
    }

    fn game_in(&self, file: &str) -> Game {
        serde_json::from_value(self.device.json(file)["record"].take()).unwrap()
    }

    fn last_move(&self) -> String {
        self.game().actions().last().map(Move::to_string).unwrap_or_default()
    }

    fn log(&self) -> String {
        let file =
            format!("durak/logs/{}.txt", self.device.json(SAVE)["notes"]["id"].as_str().unwrap());
        std::fs::read_to_string(self.device.path(&file)).unwrap()
    }

    fn figures(&self) -> [u64; 5] {
        if !self.device.path(STATISTICS).exists() {
            return [0; 5];
        }
        let total = self.device.json(STATISTICS)["total"].take();
        ["games", "wins", "helped_wins", "ties", "losses"].map(|key| total[key].as_u64().unwrap())
    }

    fn hand(&self) -> Vec<ElementHandle> {
        let is_held =
            |card: &ElementHandle| card.accessible_id().is_some_and(|id| id == "hand-card");
        self.controls().into_iter().filter(is_held).collect()
    }

    fn tap_card(&self, text: &str) {
        let label = spoken(card(text));
        let find = |app: &Self| app.hand().into_iter().find(|held| label_of(held) == label);
        // It may be on its way from the stock.
        self.wait_until(|app| find(app).is_some());
        self.tap_element(&find(self).unwrap());
    }

    fn give_up(&self) {
        self.tap_each(&["Options", "Give up", "Give up"]);
    }

    fn await_turn(&self) -> Option<Game> {
        self.wait_until(|app| {
            let position = *app.game().state().position();
            is_yours(&position) || position.to_move().is_none()
        });
        Some(self.game()).filter(|game| game.state().position().to_move().is_some())
    }

    fn make(&self, mv: Move) {
        match mv {
            Move::Take => self.tap("Take"),
            Move::Pass => self.tap("Done"),
            Move::Lead(cards) if cards.len() > 1 => {
                self.wait_until(|app| app.can_tap("Several"));
                self.tap("Several");
                cards.iter().for_each(|card| self.tap_card(&card.to_string()));
                self.tap("Lead");
            }
            _ => self.tap_card(&mv.cards().to_string()),
        }
        let target = match mv {
            Move::Beat(attack, _) => format!("Beat {attack:#}"),
            Move::Transfer(_) => "Transfer".to_owned(),
            _ => return,
        };
        if self.announcement().starts_with("Choose") {
            self.tap(&target);
        }
    }

    fn finish(&self) {
        while let Some(game) = self.await_turn() {
            self.make(easy_move(&game));
            assert!(self.game().actions().len() > game.actions().len(), "the move was not played");
        }
        self.wait_until(|app| app.can_tap("Rematch") || app.can_tap("Next game"));
    }
}

/// The player's moves in the tutorial, each with some words of its lesson.
const LESSONS: [(&str, &str); 12] = [
    ("Lead a low card", "lead TC"),
    ("add J♦", "add JD"),
    ("hearts trumps", "pass"),
    ("drew back up to six", "beat TS KS"),
    ("lowest trump will do", "beat TD TH"),
    ("Press Take", "take"),
    ("allows transfers", "transfer QC"),
    ("three tens", "lead TD TH TS"),
    ("three kings", "lead KC KD KS"),
    ("Add A♥", "add AH"),
    ("Add A♣", "add AC"),
    ("your last card", "add AS"),
];

fn follow(app: &Parlor, lessons: &[(&str, &str)]) {
    for (words, mv) in lessons {
        while !app.sees(words) {
            assert!(app.device.clock.get().as_secs() < 600, "no lesson says {words:?}");
            app.wait(700);
        }
        app.make(mv.parse().unwrap());
    }
}
