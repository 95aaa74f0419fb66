//! The page of the people at a table, for the host and for a guest.

use std::rc::Rc;

use slint::VecModel;

use super::letters::Place;
use crate::dreidel::DreidelRoom;
use crate::dreidel::data::names;
use crate::dreidel::words::names_of;
use crate::shell::{Handle, Shell, index, sync};
use crate::ui::{DreidelPage, DreidelPeople, DreidelPlace, DreidelSitter};

pub(crate) struct PeoplePage(Rc<VecModel<DreidelSitter>>);

impl PeoplePage {
    pub(crate) fn connect(shell: &Shell, room: &Handle<DreidelRoom>) -> Self {
        let (page, sitters) = (shell.global::<DreidelPeople>(), Rc::<VecModel<_>>::default());
        page.set_sitters(Rc::clone(&sitters).into());
        page.on_remove(room.call1(|room, at| match &mut room.guest {
            Some(guest) => guest.withdraw(index(at)),
            None => room.remove_sitter(index(at)),
        }));
        page.on_go(room.call(|room| {
            if room.guest.is_some() || room.is_playing() {
                room.go_to(DreidelPage::Table)
            } else {
                room.start_as_chosen()
            }
        }));
        Self(sitters)
    }
}

impl DreidelRoom {
    pub(in crate::dreidel) fn show_people(&self) {
        let page = self.shell.global::<DreidelPeople>();
        let sitters = match &self.guest {
            Some(guest) => guest.sitters.clone(),
            None => self.sitters().into_iter().map(|(sitter, _)| sitter).collect(),
        };
        let names = names_of(&self.shell, sitters.iter().map(|sitter| &sitter.player));
        let rows = sitters.iter().zip(names).enumerate().map(|(at, (sitter, name))| {
            let is_own = self
                .guest
                .as_ref()
                .map_or(sitter.place == Place::Here, |guest| guest.own.contains(&at));
            let place = match sitter.place {
                _ if sitter.player.computer => DreidelPlace::Computer,
                _ if is_own => DreidelPlace::Here,
                Place::Here => DreidelPlace::WithHost,
                Place::Elsewhere => DreidelPlace::Elsewhere,
                Place::Away => DreidelPlace::Away,
            };
            DreidelSitter {
                name,
                emblem: names::emblem(&sitter.player),
                place,
                is_removable: is_own == self.guest.is_some(),
            }
        });
        sync(&self.people.0, rows);
        page.set_playing(sitters.iter().any(|sitter| sitter.seat.is_some()));
        page.set_has_room(self.guest.as_ref().is_some_and(|guest| guest.has_room));
    }
}
