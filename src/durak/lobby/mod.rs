//! Choosing the table, and dealing for it. Each choice is remembered as it is made.

pub(super) mod options;

use std::ops::Range;

use games::Record;
use games::durak::{DeckSize, Durak, Level, Outcome, Rules, Seat, Setup};
use rand::RngExt;

use crate::durak::data::{Company, Match, Preferences, SavedGame, Start};
use crate::durak::words::{describe_table, level_name};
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
    let (rules, adapter) = (preferences.rules(), shell.global::<DurakSetupAdapter>());
    let level = preferences.common_level(rules.players);
    adapter.set_choices(DurakChoices {
        opponents: count(rules.players - 1),
        deck: place_of(DeckSize::ALL, rules.deck),
        match_length: place_of(Match::LENGTHS, preferences.match_to()),
        teams: rules.teams,
        transfer: rules.transfer,
        first_cap_five: rules.first_cap_five,
        neighbours_only: rules.neighbours_only,
        transfer_by_showing: rules.transfer_by_showing,
        redeal_long_suit: rules.redeal_long_suit,
    });
    adapter.set_level(level.map_or(-1, |level| place_of(Level::ALL, level)));
    let levels = preferences.levels(rules.players).into_iter().skip(1);
    adapter.set_levels(model(levels.map(|level| place_of(Level::ALL, level))));
    let levels = level_name(shell.window(), level);
    adapter.set_table(describe_table(shell.window(), &rules, levels, preferences.match_to()));
}

pub(super) fn read(choices: &DurakChoices, preferences: &mut Preferences) {
    let mut rules = Rules::default();
    rules.players = usize::try_from(choices.opponents).unwrap_or_default() + 1;
    rules.deck = chosen(DeckSize::ALL, choices.deck);
    rules.teams = choices.teams;
    rules.transfer = choices.transfer;
    rules.first_cap_five = choices.first_cap_five;
    rules.neighbours_only = choices.neighbours_only && !choices.teams;
    rules.transfer_by_showing = choices.transfer_by_showing;
    rules.redeal_long_suit = choices.redeal_long_suit;
    // Asking for teams brings the table to a size that has them.
    if rules.teams && !preferences.rules().teams {
        rules = seating(rules, rules.players.next_multiple_of(2).clamp(4, 6));
    }
    preferences.choose_rules(rules);
    preferences.choose_match(chosen(Match::LENGTHS, choices.match_length));
}

/// The deal of this number, or a new one, at the table that was chosen.
pub(super) fn deal(shell: &Shell, preferences: &Preferences, number: Option<u64>) -> Option<Start> {
    let (deal, rules) = (number.unwrap_or_else(|| new_deal(shell)), preferences.rules());
    let record = Setup::numbered(rules, deal, None).and_then(Record::new).ok()?;
    Some(Start { deal: Some(deal), ..start(record, preferences) })
}

/// A deal that nobody can work out, for several people. After a `last` game of theirs it is a rematch.
pub(super) fn deal_in_company(
    shell: &Shell,
    preferences: &Preferences,
    company: Company,
    last: Option<SavedGame>,
) -> Option<Start> {
    let rules = rules_for(preferences, company.people.len());
    let first = last.as_ref().and_then(first_in_rematch);
    let record =
        Setup::shuffled(rules, &mut shell.secret_rng(), first).and_then(Record::new).ok()?;
    let fresh = start(record, preferences);
    let begun = last
        .filter(|last| last.record.setup().rules() == rules)
        .and_then(|last| last.notes.match_to_continue(last.record.state()))
        .filter(|series| series.to == preferences.match_to());
    Some(Start { company: Some(company), series: begun.or(fresh.series), ..fresh })
}

/// The chosen rules for this many players.
pub(super) fn rules_for(preferences: &Preferences, players: usize) -> Rules {
    seating(preferences.rules(), players)
}

/// With a larger deck if so many players need one, and without teams if they cannot form any.
fn seating(mut rules: Rules, players: usize) -> Rules {
    let suffices = |deck: &DeckSize| deck.most_players() >= players;
    rules.deck =
        [rules.deck].iter().chain(DeckSize::ALL).copied().find(suffices).unwrap_or(rules.deck);
    rules.players = players;
    rules.teams &= rules.check().is_ok();
    rules
}

fn start(record: Record<Durak>, preferences: &Preferences) -> Start {
    let players = record.setup().rules().players;
    let series = Match::new(preferences.match_to(), players);
    Start { series, ..Start::new(record, preferences.levels(players)) }
}

/// The seat after the fool, if the game had one.
fn first_in_rematch(game: &SavedGame) -> Option<Seat> {
    let position = game.record.state().position();
    let fool = match position.outcome() {
        Some(Outcome::Fool(seat)) => Some(seat),
        Some(Outcome::Tie) => None,
        None => Some(game.notes.seat).filter(|&seat| !position.is_safe(seat)),
    };
    fool.map(|fool| (fool + 1) % position.rules().players)
}

/// A new deal at the same table: the next game of its match, or else the first of another.
pub(super) fn rematch(shell: &Shell, game: SavedGame) -> Option<Start> {
    let (rules, deal, first) =
        (game.record.setup().rules(), new_deal(shell), first_in_rematch(&game));
    let record = Setup::numbered(rules, deal, first).and_then(Record::new).ok()?;
    let another = || Match::new(game.notes.series.as_ref()?.to, rules.players);
    let series = game.notes.match_to_continue(game.record.state()).or_else(another);
    Some(Start { record, deal: Some(deal), hands_seen: false, series, ..same_deal(game) })
}

pub(super) fn same_deal(game: SavedGame) -> Start {
    Start { hands_seen: true, played_on_from: None, ..Start::branch(&game, 0) }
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
