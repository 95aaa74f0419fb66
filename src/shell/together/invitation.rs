//! What a host keeps of its room, so that it can open the same one again after a restart.

use std::net::{Ipv4Addr, SocketAddr};

use chrono::{DateTime, FixedOffset, TimeDelta};
use relay::{Address, Code, Token};
use serde::{Deserialize, Serialize};

use crate::shell::Shell;
use crate::storage::Document;

/// Tried first, so that the address is the same from one day to the next.
pub(super) const USUAL_PORT: u16 = 7373;
/// An invitation that has not been used for this long is not taken up unasked: a school day.
const LASTS: TimeDelta = TimeDelta::hours(12);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Kept {
    pub(super) invitation: Option<Invitation>,
}

impl Document for Kept {}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Invitation {
    pub(super) code: Code,
    pub(super) token: Token,
    /// The address of this device that is given out. Without one, the room is on a relay if there is one.
    pub(super) here: Option<Ipv4Addr>,
    /// The one that was given out first. Where it is taken, another serves for the time being.
    pub(super) port: Option<u16>,
    pub(super) used: DateTime<FixedOffset>,
}

/// Where a room is.
#[derive(Clone, PartialEq)]
pub(super) enum Place {
    Relay(Address),
    Here(Ipv4Addr),
}

impl Invitation {
    pub(super) fn new(shell: &Shell) -> Self {
        let rng = &mut shell.secret_rng();
        let (code, token) = (Code::random(rng), Token::random(rng));
        Self { code, token, here: None, port: None, used: shell.date() }
    }

    pub(super) fn is_fresh(&self, shell: &Shell) -> bool {
        shell.date() - self.used < LASTS
    }

    /// The one of `places` that was chosen, or the nearest thing to it.
    pub(super) fn place(&self, places: &[Place]) -> Option<Place> {
        let here = || places.iter().find(|place| matches!(place, Place::Here(_)));
        let chosen = |ip| places.iter().find(|&place| *place == Place::Here(ip)).or_else(here);
        self.here.and_then(chosen).or(places.first()).cloned()
    }
}

impl Place {
    /// All that this device has: the relay first.
    pub(super) fn all(shell: &Shell) -> Vec<Self> {
        let here = shell.platform().network().addresses().into_iter().map(Self::Here);
        shell.relay().map(Self::Relay).into_iter().chain(here).collect()
    }

    pub(super) fn ip(&self) -> Option<Ipv4Addr> {
        if let Self::Here(ip) = *self { Some(ip) } else { None }
    }

    /// What others call.
    pub(super) fn address(&self, port: u16) -> Address {
        match self {
            Self::Relay(address) => address.clone(),
            Self::Here(ip) => SocketAddr::from((*ip, port)).into(),
        }
    }
}
