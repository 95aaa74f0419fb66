//! The messages between a device and the relay. Each is JSON in one text frame of a WebSocket.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{DeviceId, Token};

/// The version of these messages.
pub const VERSION: u32 = 1;

/// The relay sends this every [`BEAT`](crate::limits::BEAT), and the device sends it back.
pub const BEAT: &str = "\"beat\"";

/// A device's first message.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    /// Checked before anything else is read.
    pub version: u32,
    /// A second connection with the same token takes the place of the first.
    pub token: Token,
    /// From a host: what its room is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<About>,
    /// From a guest that comes back: the host that it had. No other will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<DeviceId>,
}

impl Hello {
    /// That of a host.
    pub fn host(token: Token, about: About) -> Self {
        Self { version: VERSION, token, about: Some(about), host: None }
    }

    /// That of a guest.
    pub fn guest(token: Token, host: Option<DeviceId>) -> Self {
        Self { version: VERSION, token, about: None, host }
    }
}

/// What the host and its guests speak to each other. The relay only passes it on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// The game's name.
    pub game: String,
    /// The version of its messages.
    pub version: u32,
}

/// What a host sends.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromHost<'a> {
    /// A message for some guests. What is the same for all of them crosses the host's connection once.
    Tell {
        /// What each of them gets.
        #[serde(borrow)]
        all: &'a RawValue,
        /// The guests, each with what only that one gets.
        #[serde(borrow)]
        to: BTreeMap<DeviceId, &'a RawValue>,
    },
    /// Sends a guest away.
    Dismiss {
        /// Which guest.
        guest: DeviceId,
        /// What it is told.
        reason: Reason,
    },
    /// Ends the room for everybody.
    Close,
}

/// What a guest sends.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromGuest<'a> {
    /// A message for the host.
    Say(#[serde(borrow)] &'a RawValue),
}

/// What a host is sent.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost<'a> {
    /// The room is open.
    Opened {
        /// Those who were waiting in it.
        guests: Vec<DeviceId>,
    },
    /// A guest has connected, perhaps in place of its own earlier connection.
    Came(DeviceId),
    /// A guest has lost its connection.
    Went(DeviceId),
    /// A guest's message.
    Said {
        /// Whose it is, by the relay's word.
        guest: DeviceId,
        /// What it said.
        #[serde(borrow)]
        body: &'a RawValue,
    },
    /// The last message of a connection.
    Refused(Refusal),
}

/// What a guest is sent.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest<'a> {
    /// The guest is in the room. It comes again whenever the host has connected anew.
    Joined {
        /// For [`Hello::host`].
        host: DeviceId,
        /// What the host has said of its room.
        about: About,
    },
    /// The host has lost its connection.
    HostAway,
    /// The guest's share of a [`FromHost::Tell`].
    Told {
        /// What others get too.
        #[serde(borrow)]
        all: &'a RawValue,
        /// What only this guest gets.
        #[serde(borrow)]
        own: &'a RawValue,
    },
    /// The last message of a connection.
    Refused(Refusal),
}

/// Why the relay ends a connection. Its form is the same in every version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The cause.
    pub reason: Reason,
    /// The [`VERSION`] that the relay speaks.
    pub version: u32,
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, version: VERSION }
    }
}

/// The cause of a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The device speaks another version.
    Version,
    /// No room has that code, or none with the host that was asked for.
    NoRoom,
    /// Another host has that code.
    CodeTaken,
    /// Too many wrong codes have come from this network address.
    TooManyGuesses,
    /// The room has no place left.
    Full,
    /// The relay has none.
    Busy,
    /// The host lets nobody new in.
    Locked,
    /// The host has sent this guest away.
    Removed,
    /// The same device has connected again.
    Replaced,
    /// The host has ended the room.
    Closed,
    /// The host has told nothing for hours.
    Idle,
    /// Too many messages.
    TooFast,
    /// Too long a message.
    TooLarge,
    /// A message that could not be understood. It also stands for a cause that came after this version.
    #[serde(other)]
    Malformed,
}

/// A message as it is sent.
pub fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only text for keys")
}
