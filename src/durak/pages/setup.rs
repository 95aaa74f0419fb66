//! Choosing the table. Each choice is remembered as it is made.

use games::durak::{DeckSize, Level, Rules};

use crate::durak::data::Preferences;
use crate::shell::{Shell, count, model};
use crate::shell::{chosen, place_of};
use crate::ui::{DurakChoices, DurakDeck, DurakSetupAdapter};

/// Every number of this many digits fits a deal number.
const MOST_DIGITS: usize = u64::MAX.ilog10() as usize;

pub(crate) fn connect(shell: &Shell) {
    let adapter = shell.global::<DurakSetupAdapter>();
    adapter.set_decks(model(DeckSize::ALL.iter().map(|&deck| DurakDeck {
        cards: count(usize::from(deck)),
        most_opponents: count(deck.most_players() - 1),
    })));
    adapter.on_is_deal_number(|text| text.trim().is_empty() || parse(&text).is_some());
}

pub(crate) fn show(shell: &Shell, preferences: &Preferences) {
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

pub(crate) fn read(choices: &DurakChoices, preferences: &mut Preferences) {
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

/// The deal number that was typed, if one was.
pub(crate) fn deal_number(shell: &Shell) -> Option<u64> {
    parse(&shell.global::<DurakSetupAdapter>().get_deal_number())
}

fn parse(text: &str) -> Option<u64> {
    let digits = text.trim();
    let is_plain = digits.len() <= MOST_DIGITS && digits.bytes().all(|sign| sign.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
}
