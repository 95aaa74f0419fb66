//! All rooms by their codes, and who is let into which.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::allowance::Guesses;
use super::outbox::{Budget, Letters, Outbox, outbox};
use super::room::Room;
use crate::limits::{LONGEST_GAME, Limits};
use crate::protocol::{About, Hello, Reason};
use crate::{Code, DeviceId};

type SharedRoom = Arc<Mutex<Room>>;

/// The directory is locked only to come in. Messages take the lock of their own room.
pub(super) struct Rooms {
    directory: Mutex<Directory>,
    places: Arc<Semaphore>,
    budget: Budget,
}

struct Directory {
    limits: Limits,
    rooms: HashMap<Code, SharedRoom>,
    /// Those of guests, and those of hosts. Pupils' slips must not keep their teacher out.
    guesses: Guesses,
    claims: Guesses,
    opened: u64,
}

/// A connection's place in a room, which it leaves when this is dropped.
pub(super) struct Member {
    room: SharedRoom,
    device: DeviceId,
    pub(super) letters: Letters,
    _place: OwnedSemaphorePermit,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rooms {
    pub(super) fn new(limits: Limits) -> Self {
        let [guesses, claims] = [limits.guesses; 2].map(Guesses::new);
        let directory =
            Directory { limits, rooms: HashMap::new(), guesses, claims, opened: 0 }.into();
        Self {
            directory,
            places: Arc::new(Semaphore::new(limits.devices)),
            budget: Budget::new(limits.all_backlogs.into()),
        }
    }

    pub(super) fn has(&self, code: Code) -> bool {
        lock(&self.directory).find(code).is_some()
    }

    pub(super) fn enter(&self, code: Code, hello: Hello, from: IpAddr) -> Result<Member, Reason> {
        let _place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| Reason::Busy)?;
        let (device, (outbox, letters)) = (hello.token.device(), outbox(&self.budget));
        let mut directory = lock(&self.directory);
        let room = match hello.about {
            Some(about) => directory.host(code, device, about, from, outbox)?,
            None => directory.join(code, device, hello.host, from, outbox)?,
        };
        Ok(Member { room, device, letters, _place })
    }

    pub(super) fn sweep(&self) {
        let (mut directory, now) = (lock(&self.directory), Instant::now());
        directory.guesses.sweep(now);
        directory.claims.sweep(now);
        directory.rooms.retain(|_, room| {
            let mut room = lock(room);
            room.expire(now);
            if room.is_closed {
                tracing::info!(room = room.number, "closed");
            }
            !room.is_closed
        });
    }

    /// Ends every connection, and takes no more.
    pub(super) fn shut(&self) {
        self.places.close();
        lock(&self.directory).rooms.drain().for_each(|(_, room)| lock(&room).close(None));
    }
}

impl Directory {
    fn find(&self, code: Code) -> Option<SharedRoom> {
        self.rooms.get(&code).filter(|room| !lock(room).is_closed).cloned()
    }

    fn host(
        &mut self,
        code: Code,
        owner: DeviceId,
        about: About,
        from: IpAddr,
        outbox: Outbox,
    ) -> Result<SharedRoom, Reason> {
        let room = match self.find(code) {
            _ if about.game.len() > LONGEST_GAME => return Err(Reason::TooLarge),
            Some(room) if lock(&room).owner == owner => room,
            // Whether a code is free tells as much as whether it is right.
            _ if !self.claims.admit(from, true, Instant::now()) => {
                return Err(Reason::TooManyGuesses);
            }
            Some(_) => return Err(Reason::CodeTaken),
            None if self.rooms.len() >= self.limits.rooms => return Err(Reason::Busy),
            None => {
                self.opened += 1;
                let room =
                    Arc::new(Mutex::new(Room::new(self.opened, owner, about.clone(), self.limits)));
                self.rooms.insert(code, Arc::clone(&room));
                tracing::info!(room = self.opened, rooms = self.rooms.len(), "opened");
                room
            }
        };
        lock(&room).seat_host(about, outbox);
        Ok(room)
    }

    /// A guest who names the host is not guessing: the answer is the same for a wrong code as for a wrong
    /// host. So those who are in a game get back into it, whatever others at their address have tried.
    fn join(
        &mut self,
        code: Code,
        guest: DeviceId,
        host: Option<DeviceId>,
        from: IpAddr,
        outbox: Outbox,
    ) -> Result<SharedRoom, Reason> {
        let room = self.find(code).filter(|room| host.is_none_or(|host| lock(room).owner == host));
        if host.is_none() && !self.guesses.admit(from, room.is_none(), Instant::now()) {
            return Err(Reason::TooManyGuesses);
        }
        let room = room.ok_or(Reason::NoRoom)?;
        let mut entered = lock(&room);
        // Its host may have closed it this very moment.
        if entered.is_closed {
            return Err(Reason::NoRoom);
        }
        entered.seat_guest(guest, outbox)?;
        drop(entered);
        Ok(room)
    }
}

impl Member {
    pub(super) fn say(&self, text: &str) -> Result<(), Reason> {
        lock(&self.room).hear(self.device, &self.letters, text)
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        lock(&self.room).leave(self.device, &self.letters);
    }
}
