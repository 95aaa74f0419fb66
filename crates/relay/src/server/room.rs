//! One room: its host, its guests, and what goes between them.

use std::collections::HashMap;
use std::time::Instant;

use super::outbox::{Letters, Outbox};
use crate::DeviceId;
use crate::limits::Limits;
use crate::protocol::{About, FromGuest, FromHost, Reason, ToGuest, ToHost};

/// How many times a guest's backlog a host may have. Guests' messages may fill half of that.
const HOST_SHARE: usize = 8;

pub(super) struct Room {
    /// Stands for the room in the log, where its code must not.
    pub(super) number: u64,
    pub(super) owner: DeviceId,
    limits: Limits,
    about: About,
    host: Option<Outbox>,
    guests: HashMap<DeviceId, Outbox>,
    /// When the host last came, went or told something.
    stirred: Instant,
    pub(super) is_closed: bool,
}

impl Room {
    pub(super) fn new(number: u64, owner: DeviceId, about: About, limits: Limits) -> Self {
        let (guests, stirred) = (HashMap::new(), Instant::now());
        Self { number, owner, limits, about, host: None, guests, stirred, is_closed: false }
    }

    pub(super) fn seat_host(&mut self, about: About, outbox: Outbox) {
        (self.about, self.stirred) = (about, Instant::now());
        self.host.replace(outbox).into_iter().for_each(|older| older.refuse(Reason::Replaced));
        self.tell_host(&ToHost::Opened { guests: self.guests.keys().copied().collect() });
        self.tell_everybody(&self.welcome());
    }

    pub(super) fn seat_guest(&mut self, guest: DeviceId, outbox: Outbox) -> Result<(), Reason> {
        if self.guests.len() >= self.limits.guests && !self.guests.contains_key(&guest) {
            return Err(Reason::Full);
        }
        self.guests
            .insert(guest, outbox)
            .into_iter()
            .for_each(|older| older.refuse(Reason::Replaced));
        self.tell(guest, &self.welcome());
        match self.host {
            Some(_) => self.tell_host(&ToHost::Came(guest)),
            None => self.tell(guest, &ToGuest::HostAway),
        }
        Ok(())
    }

    /// Passes on a message. A connection that has lost its place is not heard.
    pub(super) fn hear(
        &mut self,
        from: DeviceId,
        letters: &Letters,
        text: &str,
    ) -> Result<(), Reason> {
        if self.is_host(letters) {
            self.obey(serde_json::from_str(text).map_err(|_| Reason::Malformed)?);
        } else if self.is_guest(from, letters) {
            let FromGuest::Say(body) = serde_json::from_str(text).map_err(|_| Reason::Malformed)?;
            let (said, most) =
                (ToHost::Said { guest: from, body }, self.limits.backlog * HOST_SHARE / 2);
            // A flood must cost the guest its connection, and not the host.
            if self.host.as_ref().is_some_and(|host| !host.post(&said, most)) {
                return Err(Reason::TooFast);
            }
        }
        Ok(())
    }

    /// A connection has ended.
    pub(super) fn leave(&mut self, device: DeviceId, letters: &Letters) {
        if self.is_host(letters) {
            self.drop_host();
        } else if self.is_guest(device, letters) {
            self.take_guest(device);
        }
    }

    /// Closes the room if its host has been away or idle for too long.
    pub(super) fn expire(&mut self, now: Instant) {
        let (patience, reason) = match self.host {
            Some(_) => (self.limits.idleness, Reason::Idle),
            None => (self.limits.absence, Reason::NoRoom),
        };
        if now >= self.stirred + patience {
            self.close(Some(reason));
        }
    }

    /// Without a reason, the devices take it for a lost connection.
    pub(super) fn close(&mut self, reason: Option<Reason>) {
        self.is_closed = true;
        for outbox in self.guests.drain().map(|(_, outbox)| outbox).chain(self.host.take()) {
            if let Some(reason) = reason {
                outbox.refuse(reason);
            }
        }
    }

    fn obey(&mut self, order: FromHost) {
        self.stirred = Instant::now();
        match order {
            FromHost::Tell { all, to } => {
                to.into_iter()
                    .for_each(|(guest, own)| self.tell(guest, &ToGuest::Told { all, own }));
            }
            FromHost::Dismiss { guest, reason } => {
                self.take_guest(guest).into_iter().for_each(|outbox| outbox.refuse(reason));
            }
            FromHost::Close => self.close(Some(Reason::Closed)),
        }
    }

    fn is_host(&self, letters: &Letters) -> bool {
        self.host.as_ref().is_some_and(|host| host.feeds(letters))
    }

    fn is_guest(&self, guest: DeviceId, letters: &Letters) -> bool {
        self.guests.get(&guest).is_some_and(|outbox| outbox.feeds(letters))
    }

    fn welcome(&self) -> ToGuest<'static> {
        ToGuest::Joined { host: self.owner, about: self.about.clone() }
    }

    /// A device that has fallen too far behind is dropped. It connects again, and is brought up to date.
    fn tell(&mut self, guest: DeviceId, message: &ToGuest) {
        if self.guests.get(&guest).is_some_and(|outbox| !outbox.post(message, self.limits.backlog))
        {
            self.take_guest(guest);
        }
    }

    fn tell_everybody(&mut self, message: &ToGuest) {
        for guest in Vec::from_iter(self.guests.keys().copied()) {
            self.tell(guest, message);
        }
    }

    fn tell_host(&mut self, message: &ToHost) {
        if self
            .host
            .as_ref()
            .is_some_and(|host| !host.post(message, self.limits.backlog * HOST_SHARE))
        {
            self.drop_host();
        }
    }

    fn take_guest(&mut self, guest: DeviceId) -> Option<Outbox> {
        self.guests.remove(&guest).inspect(|_| self.tell_host(&ToHost::Went(guest)))
    }

    fn drop_host(&mut self) {
        (self.host, self.stirred) = (None, Instant::now());
        self.tell_everybody(&ToGuest::HostAway);
    }
}
