//! The page of the people at a table, for the host and for a guest.

use std::rc::Rc;

use slint::{Model, SharedString, VecModel};

use super::letters::{Place, Sitter, Table as Roll, Terms};
use crate::durak::DurakRoom;
use crate::durak::data::LONGEST_NAME;
use crate::durak::seating::{computer_face, person_face};
use crate::durak::words::{describe_table, join, level_name, person_name};
use crate::shell::{Handle, Room, Shell, Table, count, index, sync, tidy_name};
use crate::ui::{DurakPage, DurakPeopleAdapter, DurakPeopleWords, DurakSitter, DurakWords};

pub(crate) struct PeoplePage(Rc<VecModel<DurakSitter>>);

impl PeoplePage {
    /// What is done through `room` must be followed up.
    pub(crate) fn connect(shell: &Shell, room: &Handle<DurakRoom>) -> Self {
        let (page, sitters) = (shell.global::<DurakPeopleAdapter>(), Rc::<VecModel<_>>::default());
        page.set_sitters(Rc::clone(&sitters).into());
        page.on_set_opponents(room.call1(|room, opponents| {
            room.prefer(move |preferences| {
                preferences.choose_players(index(opponents).saturating_add(1))
            });
        }));
        page.on_rename(room.call2(|room, at, name: SharedString| {
            match room.hosted.party.member(index(at)).filter(|_| at > 0 && room.guest.is_none()) {
                Some(member) => member.person.name = tidy_name(&name, LONGEST_NAME),
                None => {
                    _ = room.records.statistics.change(move |statistics| statistics.rename(&name))
                }
            }
            room.introduce();
        }));
        page.on_agree(room.call1(|room, agrees| {
            match &mut room.guest {
                Some(guest) => guest.agrees = Some(agrees),
                None => {
                    room.hosted.party.member(0).into_iter().for_each(|host| host.agrees = agrees)
                }
            }
            room.introduce();
        }));
        page.on_act(room.call1(|room, at| room.act_on_sitter(index(at))));
        page.on_change_teams(room.call(|room| room.hosted.party.seats[1..].rotate_right(1)));
        page.on_leave(room.call(DurakRoom::ask_to_leave));
        page.on_go(room.call(|room| match room.guest.is_some() {
            true if room.table.sitting().is_visiting() => room.jump(&[DurakPage::Table]),
            true => {}
            false if room.playing().is_some() => room.resume(),
            false => room.deal_to_party(),
        }));
        Self(sitters)
    }
}

impl DurakRoom {
    pub(in crate::durak) fn show_people(&mut self) {
        let (page, words) =
            (self.shell.global::<DurakPeopleAdapter>(), self.shell.global::<DurakPeopleWords>());
        let is_host = self.guest.is_none();
        let (roll, own) = match &self.guest {
            Some(guest) => guest.roll.clone().unzip(),
            None => (Some(self.roll()), Some(Some(0))),
        };
        let own = own.flatten();
        let sitters = roll
            .iter()
            .flat_map(|roll| (0..roll.sitters.len()).map(|at| self.sitter(roll, at, own)));
        sync(&self.people.0, sitters);
        page.set_is_host(is_host);
        let is_seated = own
            .zip(roll.as_ref())
            .and_then(|(at, roll)| roll.sitters.get(at))
            .is_some_and(|own| own.place != Place::Waiting);
        let is_playing = is_seated && roll.as_ref().is_some_and(|roll| !roll.is_gathering);
        page.set_waiting(match roll.as_ref().filter(|_| is_host) {
            _ if is_playing => SharedString::new(),
            None => words.invoke_host_deals(),
            Some(roll) if Self::can_deal(roll) => SharedString::new(),
            Some(roll) => roll.away().first().map_or_else(
                || words.invoke_alone(),
                |&at| {
                    words.invoke_waiting_for(person_name(
                        self.shell.window(),
                        &roll.sitters[at].name,
                        at,
                    ))
                },
            ),
        });
        let Some(Roll { terms, sitters, allows_help, is_gathering }) = roll else { return };
        let (Terms { rules, level, match_to }, window) = (terms, self.shell.window());
        page.set_table(describe_table(window, &rules, level_name(window, level), match_to));
        page.set_teams(rules.teams);
        page.set_opponents(count(rules.players - 1));
        page.set_most_opponents(count(rules.deck.most_players() - 1));
        page.set_gathering(is_gathering);
        page.set_all_agree(allows_help);
        let vote = self.guest.as_ref().and_then(|guest| guest.agrees);
        page.set_agrees(vote.or_else(|| Some(sitters.get(own?)?.agrees)).unwrap_or_default());
    }

    fn sitter(&self, roll: &Roll, at: usize, own: Option<usize>) -> DurakSitter {
        let (words, is_host) = (self.shell.global::<DurakPeopleWords>(), self.guest.is_none());
        let Sitter { name, place, agrees } = &roll.sitters[at];
        let named = |at: usize| person_name(self.shell.window(), &roll.sitters[at].name, at);
        let detail = match place {
            Place::Computer => words.invoke_computer(),
            _ if own == Some(at) && *place != Place::Waiting => words.invoke_here(),
            Place::Here if is_host => words.invoke_here(),
            Place::Here if at == 0 => words.invoke_host(),
            Place::Here => words.invoke_with_host(),
            Place::Elsewhere => words.invoke_elsewhere(),
            Place::Away => words.invoke_away(),
            Place::StoodIn => words.invoke_replaced(),
            Place::Waiting => words.invoke_standing(),
        };
        let action = match (place, Self::vacant_seat(roll)) {
            _ if !is_host || at == 0 => SharedString::new(),
            (Place::Waiting, Some(seat)) => words.invoke_give_seat(named(seat)),
            (Place::Away, Some(_)) => words.invoke_stand_in(),
            (Place::Computer, _) if roll.is_gathering => words.invoke_seat_here(),
            _ if roll.is_gathering || *place == Place::Waiting => words.invoke_remove(),
            _ => SharedString::new(),
        };
        let field = match place {
            _ if !roll.is_gathering => SharedString::new(),
            _ if own == Some(at) => words.invoke_your_name(),
            Place::Here if is_host => words.invoke_name_of(count(at)),
            _ => SharedString::new(),
        };
        let computers = self.shell.global::<DurakWords>().get_opponents();
        let is_computer = *place == Place::Computer;
        let has_team = roll.terms.rules.teams && *place != Place::Waiting;
        let team = has_team.then(|| words.invoke_team(count(at % 2 + 1)));
        DurakSitter {
            name: if is_computer {
                computers.row_data(computer_face(at)).unwrap_or_default()
            } else {
                named(at)
            },
            typed: if own == Some(at) {
                self.records.statistics.get().name()
            } else {
                name.clone()
            }
            .into(),
            field,
            portrait: count(if is_computer { computer_face(at) } else { person_face(at) }),
            detail: join(
                team.into_iter().chain([detail]).chain(agrees.then(|| words.invoke_agrees())),
                " · ",
            ),
            action,
        }
    }
}
