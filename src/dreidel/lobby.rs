//! The set-up page, and the form for somebody who joins in mid-game.

use std::rc::Rc;

use games::dreidel::{Elimination, Ending, HouseRules, Player, Setup};
use parlor_jobs::dreidel::EstimateLength;
use slint::{SharedString, VecModel};

use super::data::{Choices, fitted, names};
use crate::shell::{Handle, Shell, Task, chosen, count, index, model, place_of, shortened, sync};
use crate::storage::Stored;
use crate::ui::{DreidelEnding, DreidelOptions, DreidelPerson, DreidelSetup, DreidelWords};

/// The ways to be out, in the order in which the page lists them.
const ELIMINATIONS: [Elimination; 3] =
    [Elimination::CannotPay, Elimination::AtZero, Elimination::Never];

/// Edits the [`Choices`].
pub(super) struct Lobby {
    this: Handle<Self>,
    shell: Rc<Shell>,
    choices: Choices,
    /// The choices as they were last read or stored.
    remembered: Choices,
    stored: Stored<Choices>,
    /// While somebody is joining a game: its players, then the newcomer.
    joining: Option<Vec<Player>>,
    rows: Rc<VecModel<DreidelPerson>>,
    /// The simulation of the usual length, and the players, tokens and rules that it is for.
    estimate: Option<((usize, u32, HouseRules), Task)>,
}

impl Lobby {
    pub fn connect(shell: &Rc<Shell>, this: Handle<Self>, stored: Stored<Choices>) -> Self {
        let rows = Rc::new(VecModel::default());
        let adapter = shell.global::<DreidelSetup>();
        adapter.set_players(Rc::clone(&rows).into());
        adapter.set_most_minutes(count(*Setup::MINUTES.end()));
        adapter.set_longest_name(count(names::LONGEST));
        adapter.on_rename(this.call2(Self::rename));
        adapter.on_tidy_names(this.call(Self::settle));
        adapter.on_next_emblem(this.call1(Self::next_emblem));
        adapter.on_switch_computer(this.call1(Self::switch_computer));
        adapter.on_add(this.call(|lobby| lobby.seat(&Player::new("", 0))));
        adapter.on_add_friend(this.call1(Self::add_friend));
        adapter.on_remove(this.call1(Self::remove));
        adapter.on_swap(this.call1(Self::swap));
        adapter.on_suit_children(this.call1(|lobby, on| {
            lobby.choices.set_for_children(on);
            lobby.settle();
        }));
        adapter.on_options_changed(this.call(Self::read_options));
        Self {
            this,
            shell: Rc::clone(shell),
            choices: Choices::default(),
            remembered: Choices::default(),
            stored,
            joining: None,
            rows,
            estimate: None,
        }
    }

    /// Reads what was chosen last, in any window.
    pub fn load(&mut self) {
        self.choices.repair();
        self.remember();
        self.choices = self.stored.reload();
        self.choices.repair();
        self.remembered = self.choices.clone();
    }

    /// Stores those of the choices that have changed.
    fn remember(&mut self) {
        let after = self.choices.clone();
        let before = std::mem::replace(&mut self.remembered, after.clone());
        if before != after {
            self.stored.change(move |stored| stored.merge(&before, &after));
        }
    }

    /// Fills the set-up page.
    pub fn show(&mut self) {
        self.joining = None;
        self.load();
        self.settle();
    }

    /// Fills the form for one more player beside `seated`.
    pub fn show_newcomer(&mut self, mut seated: Vec<Player>) {
        let begun = self.joining.take().filter(|people| people.starts_with(&seated));
        let newcomer = begun.and_then(|mut people| people.drain(seated.len()..).next());
        seated.push(newcomer.unwrap_or_else(|| Player::new("", 0)));
        self.joining = Some(seated);
        self.load();
        self.settle();
    }

    /// What was chosen, put right.
    pub fn agree(&mut self) -> &Choices {
        self.settle();
        &self.choices
    }

    /// The same as it stands, perhaps with a name that is still being typed.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// The player that the form describes.
    pub fn admit_newcomer(&mut self) -> Player {
        self.settle();
        let newcomer = self.joining.take().and_then(|mut people| people.pop());
        let newcomer = newcomer.unwrap_or_else(|| Player::new("", 0));
        self.choices.befriend(&newcomer);
        self.remember();
        newcomer
    }

    fn people(&mut self) -> &mut Vec<Player> {
        self.joining.as_mut().unwrap_or(&mut self.choices.players)
    }

    /// Where among [`Self::people`] the first row is. The form shows only the newcomer.
    fn first_row(&self) -> usize {
        self.joining.as_ref().map_or(0, |people| people.len().saturating_sub(1))
    }

    fn index_of(&mut self, row: i32) -> Option<usize> {
        let index = self.first_row().saturating_add(index(row));
        (index < self.people().len()).then_some(index)
    }

    /// A name is left as it is typed until the typing is finished.
    fn rename(&mut self, row: i32, typed: SharedString) {
        if let Some(index) = self.index_of(row) {
            self.people()[index].name = typed.into();
            self.show_people();
        }
    }

    fn next_emblem(&mut self, row: i32) {
        let Some(index) = self.index_of(row) else { return };
        let is_joining = self.joining.is_some();
        let people = self.people();
        let (old, next) = (people[index].emblem, names::free_emblem(people[index].emblem + 1, &[]));
        let new = if is_joining || people.len() < *Setup::PLAYERS.end() {
            names::free_emblem(next, &[&people[..index], &people[index + 1..]].concat())
        } else {
            // At a full table none is free, so two players swap.
            people
                .iter_mut()
                .filter(|other| other.emblem == next)
                .for_each(|other| other.emblem = old);
            next
        };
        people[index].emblem = new;
        self.settle();
    }

    fn switch_computer(&mut self, row: i32) {
        if let Some(index) = self.index_of(row) {
            self.people()[index].computer ^= true;
            self.settle();
        }
    }

    fn add_friend(&mut self, row: i32) {
        let seated = self.people().clone();
        let friends = self.choices.friends_besides(&seated);
        if let Some(friend) = friends.get(index(row)) {
            self.seat(friend);
        }
    }

    /// Adds `player` to the set-up, or fills the newcomer's form with them.
    fn seat(&mut self, player: &Player) {
        if let Some(people) = &mut self.joining {
            people.pop();
        }
        self.people().push(player.clone());
        self.settle();
    }

    fn remove(&mut self, row: i32) {
        self.settle();
        if let Some(index) = self.index_of(row) {
            let player = self.people().remove(index);
            self.choices.befriend(&player);
            self.settle();
        }
    }

    /// The players of this row and the next change places.
    fn swap(&mut self, row: i32) {
        if let Some((upper, lower)) = self.index_of(row).zip(self.index_of(row.saturating_add(1))) {
            self.people().swap(upper, lower);
            self.settle();
        }
    }

    fn read_options(&mut self) {
        let options = self.shell.global::<DreidelSetup>().get_options();
        let choices = &mut self.choices;
        let before = choices.house_rules.elimination;
        // The two timed endings offer different lengths, so a change of kind starts from the usual one.
        let same_kind = options.ending == ending_kind(choices.ending);
        let minutes =
            if same_kind { options.minutes.unsigned_abs() } else { Choices::USUAL_MINUTES };
        choices.ending = match options.ending {
            DreidelEnding::TimeLimit => Ending::TimeLimit { minutes },
            DreidelEnding::RisingStakes => Ending::RisingStakes { minutes },
            DreidelEnding::LastToken => Ending::LastToken,
        };
        choices.tokens = options.tokens.unsigned_abs();
        choices.real_top = options.real_top;
        let rules = &mut choices.house_rules;
        rules.israeli = options.israeli;
        rules.hey_rounds_down = options.hey_rounds_down;
        rules.shin_cost = options.shin_cost.unsigned_abs();
        rules.ante_at_one = options.ante_at_one;
        rules.elimination = chosen(&ELIMINATIONS, options.elimination);

        // "Nobody is out" needs a time limit. Of the two, the choice made last stands.
        if rules.elimination == Elimination::Never && options.ending != DreidelEnding::TimeLimit {
            let words = self.shell.global::<DreidelWords>();
            if before == Elimination::Never {
                self.shell.toast(words.invoke_players_can_be_out());
            } else {
                choices.ending = Choices::default().ending;
                self.shell.toast(words.invoke_time_limit_set());
            }
        }
        self.settle();
    }

    /// Puts right what needs it, stores the choices and shows them.
    fn settle(&mut self) {
        if let Some((newcomer, seated)) = self.joining.as_mut().and_then(|p| p.split_last_mut()) {
            *newcomer = fitted(newcomer, seated);
        } else {
            self.choices.repair();
            self.remember();
            self.shell.global::<DreidelSetup>().set_options(options(&self.choices));
            self.estimate_length();
        }
        self.show_people();
    }

    fn show_people(&mut self) {
        let people = self.people().clone();
        sync(&self.rows, people[self.first_row()..].iter().map(person));
        let friends = self.choices.friends_besides(&people);
        self.shell.global::<DreidelSetup>().set_friends(model(friends.iter().map(person)));
    }

    fn estimate_length(&mut self) {
        let setup = self.choices.setup();
        let table = (setup.players.len(), setup.tokens, setup.house_rules);
        if self.estimate.as_ref().is_some_and(|(known, _)| *known == table) {
            return;
        }
        let task = self.shell.run(
            &EstimateLength { setup, seed: self.shell.seed() },
            self.this.call1(|lobby, seconds: Option<Option<u64>>| {
                let minutes = seconds.flatten().map_or(0, |seconds| ((seconds + 30) / 60).max(1));
                lobby.shell.global::<DreidelSetup>().set_usual_minutes(count(minutes));
            }),
        );
        self.estimate = Some((table, task));
    }
}

fn person(player: &Player) -> DreidelPerson {
    DreidelPerson {
        name: shortened(&player.name, names::LONGEST).as_ref().into(),
        emblem: names::emblem(player),
        computer: player.computer,
    }
}

pub(super) fn ending_kind(ending: Ending) -> DreidelEnding {
    match ending {
        Ending::TimeLimit { .. } => DreidelEnding::TimeLimit,
        Ending::RisingStakes { .. } => DreidelEnding::RisingStakes,
        _ => DreidelEnding::LastToken,
    }
}

fn options(choices: &Choices) -> DreidelOptions {
    DreidelOptions {
        tokens: count(choices.tokens),
        ending: ending_kind(choices.ending),
        minutes: count(choices.ending.minutes().unwrap_or(Choices::USUAL_MINUTES)),
        real_top: choices.real_top,
        for_children: choices.suit_children(),
        ..house_options(choices.house_rules)
    }
}

/// The options with only the house rules filled in.
pub(super) fn house_options(rules: HouseRules) -> DreidelOptions {
    DreidelOptions {
        israeli: rules.israeli,
        hey_rounds_down: rules.hey_rounds_down,
        shin_cost: count(rules.shin_cost),
        ante_at_one: rules.ante_at_one,
        elimination: place_of(&ELIMINATIONS, rules.elimination),
        ..DreidelOptions::default()
    }
}
