//! Choosing the table, and dealing for it. Each choice is remembered as it is made.

pub(super) mod options;

use std::ops::Range;

use games::Record;
use games::durak::{DeckSize, Durak, Level, Outcome, Rules, Seat, Setup};
use rand::RngExt;

use crate::durak::data::{Company, Preferences, SavedGame, Start};
use crate::shell::{Shell, chosen, count, model, place_of};
use crate::ui::{DurakChoices, DurakDeck, DurakSetupAdapter};

/// The numbers of new deals: short enough to tell to a friend.
const NEW_DEALS: Range<u64> = 1..100_000_000;
/// Every number of this many digits fits a deal number.
const MOST_DIGITS: usize = u64::MAX.ilog10() as usize;

pub(super) fn connect(shell: &Shell) {
    let adapter = shell.global::<DurakSetupAdapter>();
    adapter.set_decks(model(DeckSize::ALL.iter().map(|&deck| DurakDeck {
        cards: count(usize::from(deck)),
        most_opponents: count(deck.most_players() - 1),
    })));
    adapter.on_is_deal_number(|text| text.trim().is_empty() || parse(&text).is_some());
}

pub(super) fn show(shell: &Shell, preferences: &Preferences) {
    let rules = preferences.rules();
    shell.global::<DurakSetupAdapter>().set_choices(DurakChoices {
        opponents: count(rules.players - 1),
        deck: place_of(DeckSize::ALL, rules.deck),
        level: place_of(Level::ALL, preferences.level),
        transfer: rules.transfer,
        first_cap_five: rules.first_cap_five,
        neighbours_only: rules.neighbours_only,
        transfer_by_showing: rules.transfer_by_showing,
        redeal_long_suit: rules.redeal_long_suit,
    });
}

pub(super) fn read(choices: &DurakChoices, preferences: &mut Preferences) {
    let mut rules = Rules::default();
    rules.players = usize::try_from(choices.opponents).unwrap_or_default() + 1;
    rules.deck = chosen(DeckSize::ALL, choices.deck);
    rules.transfer = choices.transfer;
    rules.first_cap_five = choices.first_cap_five;
    rules.neighbours_only = choices.neighbours_only;
    rules.transfer_by_showing = choices.transfer_by_showing;
    rules.redeal_long_suit = choices.redeal_long_suit;
    preferences.choose_rules(rules);
    preferences.level = chosen(Level::ALL, choices.level);
}

/// The deal of this number, or a new one, at the table that was chosen.
pub(super) fn deal(shell: &Shell, preferences: &Preferences, number: Option<u64>) -> Option<Start> {
    let (deal, level) = (number.unwrap_or_else(|| new_deal(shell)), preferences.level);
    let record = Setup::numbered(preferences.rules(), deal, None).and_then(Record::new).ok()?;
    Some(Start { deal: Some(deal), ..start(record, level) })
}

/// A deal that nobody can work out, for several people.
pub(super) fn deal_in_company(
    shell: &Shell,
    rules: Rules,
    level: Level,
    company: Company,
    first: Option<Seat>,
) -> Option<Start> {
    let record =
        Setup::shuffled(rules, &mut shell.secret_rng(), first).and_then(Record::new).ok()?;
    Some(Start { company: Some(company), ..start(record, level) })
}

/// The chosen rules for this many players, with a larger deck if they need one.
pub(super) fn rules_for(preferences: &Preferences, players: usize) -> Rules {
    let mut rules = preferences.rules();
    let suffices = |deck: &DeckSize| deck.most_players() >= players;
    rules.deck =
        [rules.deck].iter().chain(DeckSize::ALL).copied().find(suffices).unwrap_or(rules.deck);
    rules.players = players;
    rules
}

fn start(record: Record<Durak>, level: Level) -> Start {
    Start {
        record,
        seat: Seat::default(),
        level,
        deal: None,
        company: None,
        hands_seen: false,
        played_on_from: None,
    }
}

/// The seat after the fool, if the game had one.
pub(super) fn first_in_rematch(game: &SavedGame) -> Option<Seat> {
    let position = game.record.state().position();
    let fool = match position.outcome() {
        Some(Outcome::Fool(seat)) => Some(seat),
        Some(Outcome::Tie) => None,
        None => Some(game.notes.seat).filter(|&seat| position.is_in(seat)),
    };
    fool.map(|fool| (fool + 1) % position.rules().players)
}

/// A new deal at the same table.
pub(super) fn rematch(shell: &Shell, game: SavedGame) -> Option<Start> {
    let (rules, deal, first) =
        (game.record.setup().rules(), new_deal(shell), first_in_rematch(&game));
    let record = Setup::numbered(rules, deal, first).and_then(Record::new).ok()?;
    Some(Start { record, deal: Some(deal), hands_seen: false, ..same_deal(game) })
}

pub(super) fn same_deal(SavedGame { notes, mut record }: SavedGame) -> Start {
    record.rewind(0);
    Start { seat: notes.seat, deal: notes.deal, hands_seen: true, ..start(record, notes.level) }
}

fn new_deal(shell: &Shell) -> u64 {
    shell.rng().random_range(NEW_DEALS)
}

/// The deal number that was typed, if one was.
pub(super) fn deal_number(shell: &Shell) -> Option<u64> {
    parse(&shell.global::<DurakSetupAdapter>().get_deal_number())
}

fn parse(text: &str) -> Option<u64> {
    let digits = text.trim();
    let is_plain = digits.len() <= MOST_DIGITS && digits.bytes().all(|sign| sign.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
}
