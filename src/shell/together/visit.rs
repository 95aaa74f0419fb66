//! A guest's stay in somebody else's room, and the ticket that gets it back in.

use std::rc::Rc;

use relay::protocol::{FromGuest, Hello, Reason, ToGuest, encode};
use relay::{Address, Code, DeviceId, Heard, Token};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use slint::SharedString;

use super::guests::raw;
use super::trouble::{Trouble, dial, passes};
use super::{Asked, Dialect, Numbered};
use crate::platform::Line;
use crate::shell::Shell;
use crate::storage::{Document, Stored};
use crate::ui::{Nav, Notices};

/// The way back into a room.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub(super) address: Address,
    pub(super) code: Code,
    pub(super) token: Token,
    pub(super) host: DeviceId,
    pub(super) game: String,
}

/// What a guest keeps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Wallet {
    pub(super) ticket: Option<Ticket>,
    /// Where it joined last.
    pub(super) address: Option<Address>,
}

impl Document for Wallet {}

impl Wallet {
    /// It holds a secret, so its name keeps it out of backups.
    pub(super) fn of(shell: &Shell) -> Stored<Self> {
        Stored::new(shell.store(), "ticket.key")
    }
}

pub(crate) struct Visit {
    shell: Rc<Shell>,
    dialect: Dialect,
    ticket: Ticket,
    line: Option<Box<dyn Line>>,
    /// The number of the last view since the line came up, and how many messages have been sent since.
    place: Option<(u64, u32)>,
    /// Why the relay is about to hang up, if it has said so.
    wait: Option<Trouble>,
}

impl Visit {
    /// `hear` must hand what it gets to [`Self::hear`].
    pub(crate) fn begin(
        shell: &Rc<Shell>,
        dialect: Dialect,
        ticket: Ticket,
        hear: impl Fn(Heard) + 'static,
    ) -> Self {
        let hello = Hello::guest(ticket.token, Some(ticket.host));
        let line = dial(shell, &ticket.address, ticket.code, &hello, hear);
        let trouble = line.as_ref().err().cloned().unwrap_or(Trouble::Connecting);
        let mut visit = Self {
            shell: Rc::clone(shell),
            dialect,
            ticket,
            line: line.ok(),
            place: None,
            wait: None,
        };
        shell.global::<Nav>().set_visiting(true);
        visit.interrupt(trouble);
        visit
    }

    /// Whether the last view is the present one, as far as this device can tell.
    pub(crate) fn is_up(&self) -> bool {
        self.place.is_some()
    }

    /// Follows the relay's news, and gives both parts of a new view.
    pub(crate) fn hear<A: DeserializeOwned, O: DeserializeOwned>(
        &mut self,
        heard: Heard,
    ) -> Option<(A, O)> {
        let Heard::Text(text) = heard else {
            let trouble = self.wait.take().unwrap_or(Trouble::Lost);
            self.interrupt(trouble);
            return None;
        };
        match serde_json::from_str(&text).ok()? {
            ToGuest::Told { all, own } => {
                match (serde_json::from_str(all.get()), serde_json::from_str(own.get())) {
                    (Ok(Numbered { number, .. }), _)
                        if self.place.is_some_and(|(last, _)| number <= last) => {}
                    (Ok(Numbered { number, view }), Ok(own)) => {
                        self.place = Some((number, 0));
                        self.shell.global::<Notices>().set_line(SharedString::new());
                        return Some((view, own));
                    }
                    _ => self.reject(),
                }
            }
            ToGuest::Joined { about, .. } => match self.dialect.fits(&about) {
                Ok(()) => self.interrupt(Trouble::Connecting),
                Err(trouble) => self.end(trouble),
            },
            ToGuest::HostAway => self.interrupt(Trouble::HostAway),
            ToGuest::Refused(refusal) if passes(refusal.reason) => {
                self.wait = Some(if refusal.reason == Reason::NoRoom {
                    Trouble::HostAway
                } else {
                    Trouble::Refused(refusal)
                });
            }
            ToGuest::Refused(refusal) => {
                if matches!(refusal.reason, Reason::Closed | Reason::Removed | Reason::Locked) {
                    self.tear_up_ticket();
                }
                self.end(Trouble::Refused(refusal));
            }
        }
        None
    }

    /// While the line is down, this is dropped. The next view says how things stand.
    pub(crate) fn ask(&mut self, ask: &impl Serialize) {
        if let Some(((view, count), line)) = self.place.as_mut().zip(self.line.as_ref()) {
            *count += 1;
            line.send(encode(&FromGuest::Say(&raw(&Asked { view: *view, count: *count, ask }))));
        }
    }

    /// Ends the visit over a view that makes no sense.
    pub(crate) fn reject(&mut self) {
        self.end(Trouble::garbled());
    }

    /// Gives up the way back.
    pub(crate) fn tear_up_ticket(&self) {
        let own = self.ticket.clone();
        Wallet::of(&self.shell)
            .change(move |wallet| _ = wallet.ticket.take_if(|kept| *kept == own));
    }

    fn end(&mut self, trouble: Trouble) {
        self.line = None;
        self.interrupt(trouble);
    }

    fn interrupt(&mut self, trouble: Trouble) {
        self.place = None;
        self.shell.global::<Notices>().set_line(trouble.words(&self.shell));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.shell.global::<Nav>().set_visiting(false);
        self.shell.global::<Notices>().set_line(SharedString::new());
    }
}
