//! A game's plain-text log. It is made whole from the saved game, so writing it twice does no harm,
//! and each version begins with the one before.

use games::Record;
use games::durak::{Durak, Event, Level, Move, Outcome, Rules, Seat};

use super::statistics::LONGEST_NAME;
use super::{Company, GameNotes, SavedGame, Score};
use crate::durak::seating::computer_face;
use crate::shell::tidy_name;

const OPPONENTS: [&str; 6] = ["Masha", "Boris", "Olga", "Ivan", "Vera", "Grisha"];

pub(super) fn file(id: &str) -> String {
    format!("durak/logs/{id}.txt")
}

pub(crate) fn text(SavedGame { notes, record }: &SavedGame) -> String {
    let mut log = Log::new(notes, record.setup().rules().players);
    log.opening(record);
    let mut told = 0;
    for (index, attempt) in notes.attempts(record).iter().flatten().enumerate() {
        log.moves(attempt, told);
        if let Some(undo) = notes.undos.get(index) {
            told = undo.kept;
            log.undo(undo.moves.len(), &attempt.state_after(told));
        }
    }
    log.result(record.state());
    log.lines.join("\n") + "\n"
}

struct Log<'a> {
    notes: &'a GameNotes,
    names: Vec<String>,
    lines: Vec<String>,
}

impl<'a> Log<'a> {
    fn new(notes: &'a GameNotes, players: usize) -> Self {
        if let Some(company) = &notes.company {
            return Self { notes, names: names_in(company), lines: Vec::new() };
        }
        let player = match tidy_name(&notes.name, LONGEST_NAME) {
            name if name.is_empty() => "Player".to_owned(),
            name if OPPONENTS.contains(&name.as_str()) => format!("{name} (player)"),
            name => name,
        };
        let names = std::iter::once(player).chain(OPPONENTS.map(String::from));
        let mut names: Vec<_> = names.take(players).collect();
        names.rotate_right(notes.seat);
        Self { notes, names, lines: Vec::new() }
    }

    fn opening(&mut self, record: &Record<Durak>) {
        let (notes, setup, position) = (self.notes, record.setup(), record.opening().position());
        let names = &self.names;
        let levels = self.levels(record.state());
        self.lines.extend([
            "Durak".to_owned(),
            format!("Started: {}", notes.started.format("%Y-%m-%d %H:%M:%S %:z")),
            format!("Rules: {}", describe(setup.rules())),
            format!("Players: {}", names.join(", ")),
            format!("Level: {levels}"),
            format!(
                "Deal number: {}",
                notes.deal.map_or("none".to_owned(), |deal| deal.to_string())
            ),
            format!("Trump card: {:#}", position.trump_card()),
        ]);
        if let Some(series) = &notes.series {
            self.lines
                .push(format!("Match: game {}, to {} times the durak", series.game, series.to));
        }
        if let Some(from) = &notes.played_on {
            self.lines.push(format!("Played on after move {} of game {}", from.moves, from.game));
        }
        self.lines.push("\nHands".to_owned());
        let hand = |(seat, name)| format!("  {name}: {:#}", position.hand(seat));
        self.lines.extend(names.iter().enumerate().map(hand));
        if let Some(trump) = setup.shown_trump() {
            self.deed(setup.first(), &format!("shows the lowest trump, {trump:#}"));
        }
        self.bout(record.opening());
    }

    fn levels(&self, game: &Durak) -> String {
        let notes = self.notes;
        let is_computer = |&(seat, _): &(Seat, Level)| {
            notes.company.as_ref().map_or(seat != notes.seat, |all| all.person(seat).is_none())
        };
        let each = notes.levels(game).into_iter().enumerate().filter(is_computer);
        let each: Vec<_> =
            each.map(|(seat, level)| format!("{} {level}", self.names[seat])).collect();
        notes.common_level().map_or(each.join(", "), |level| level.to_string())
    }

    fn bout(&mut self, game: &Durak) {
        let position = game.position();
        let (attacker, defender) =
            (&self.names[position.attacker()], &self.names[position.defender()]);
        self.lines.push(format!("\nBout {}: {attacker} attacks {defender}", game.bout()));
    }

    fn deed(&mut self, seat: Seat, deed: &str) {
        self.lines.push(format!("  {} {deed}", self.names[seat]));
    }

    fn moves(&mut self, record: &Record<Durak>, from: usize) {
        for (events, game) in record.history().skip(from) {
            for event in events {
                match event {
                    Event::Moved(seat, mv) => self.deed(seat, &deed(mv)),
                    Event::Discarded(cards) => self.lines.push(format!("  Discarded: {cards:#}")),
                    Event::PickedUp(seat, cards) => self.deed(seat, &format!("picks up {cards:#}")),
                    Event::Drew(seat, cards) => self.deed(seat, &format!("draws {cards:#}")),
                    Event::WentOut(seat) => self.deed(seat, "is out"),
                    Event::BoutBegan(_) => self.bout(&game),
                    _ => {}
                }
            }
        }
    }

    fn undo(&mut self, moves: usize, game: &Durak) {
        let moves = if moves == 1 { "move".to_owned() } else { format!("{moves} moves") };
        self.lines.push(format!("\nUndone: the last {moves}. Bout {} goes on.", game.bout()));
    }

    fn result(&mut self, game: &Durak) {
        let Some(score) = self.notes.score(game).filter(|_| self.notes.is_closed(game)) else {
            return;
        };
        let player = &self.names[self.notes.seat];
        let ending = match game.position().outcome() {
            Some(Outcome::Fool(seat)) if game.position().rules().teams => {
                let team: Vec<_> = self.names.iter().skip(seat % 2).step_by(2).cloned().collect();
                format!("{} lose", team.join(" and "))
            }
            Some(Outcome::Fool(seat)) => format!("{} is the durak", self.names[seat]),
            Some(Outcome::Tie) => "a tie".to_owned(),
            None if self.notes.called_off => "the host ended the game".to_owned(),
            None if score == Score::Win => format!("{player} is out and left the table"),
            None => format!("{player} gave up"),
        };
        let counted = match score {
            _ if !self.notes.counts(game) => "not counted",
            Score::Win if self.notes.helped => "a win, with help",
            Score::Win => "a win",
            Score::Tie => "a tie",
            Score::Loss => "a loss",
        };
        self.lines.push(format!("\nResult: {ending}\nFor {player}: {counted}"));
        if let Some((seat, count)) = game.epaulettes() {
            self.lines.push(format!("Epaulettes: {count} for {}", self.names[seat]));
        }
        if let Some(series) = self.notes.match_after(game) {
            let times = |(name, fools)| format!("{name} {fools}");
            let times: Vec<_> = self.names.iter().zip(&series.fools).map(times).collect();
            self.lines.push(format!("Times the durak: {}", times.join(", ")));
        }
    }
}

/// Those who would have the same name are told apart by their seats.
fn names_in(company: &Company) -> Vec<String> {
    let name = |seat| match company.person(seat).map(|person| tidy_name(&person.name, LONGEST_NAME))
    {
        None => OPPONENTS[computer_face(seat)].to_owned(),
        Some(name) if name.is_empty() => format!("Player {}", seat + 1),
        Some(name) => name,
    };
    let names: Vec<_> = (0..company.people.len()).map(name).collect();
    let distinct =
        |(seat, name): (Seat, &String)| match names.iter().filter(|&other| other == name).count() {
            1 => name.clone(),
            _ => format!("{name} (seat {})", seat + 1),
        };
    names.iter().enumerate().map(distinct).collect()
}

fn deed(mv: Move) -> String {
    match mv {
        Move::Lead(cards) => format!("leads {cards:#}"),
        Move::Add(card) => format!("adds {card:#}"),
        Move::Beat(attack, answer) => format!("beats {attack:#} with {answer:#}"),
        Move::Transfer(card) => format!("transfers with {card:#}"),
        Move::Show(card) => format!("transfers by showing {card:#}"),
        Move::Take => "takes".to_owned(),
        Move::Pass => "passes".to_owned(),
        other => format!("plays {other}"),
    }
}

fn describe(rules: Rules) -> String {
    let options = [
        (rules.teams, ", in teams"),
        (rules.transfer, ", transfers"),
        (!rules.transfer, ", no transfers"),
        (rules.transfer && rules.transfer_by_showing, ", transfer by showing"),
        (rules.first_cap_five, ", five cards until the first discard"),
        (rules.neighbours_only, ", only neighbours add"),
        (rules.redeal_long_suit, ", long suits are dealt again"),
    ];
    let chosen: String = options.iter().filter(|(on, _)| *on).map(|(_, words)| *words).collect();
    format!("{} cards, {} players{chosen}", rules.deck, rules.players)
}
