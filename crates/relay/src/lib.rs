//! Carries messages between the host of a room and its guests. It knows no game, and stores nothing.
//!
//! docs/protocol.md describes what goes over the wire. That and the flags of `parlor-relay` stay the same
//! between releases; this library exists for Parlor's own programs, and may change.

mod address;
mod keys;
pub mod limits;
#[cfg(feature = "line")]
pub mod line;
pub mod protocol;
#[cfg(feature = "server")]
mod server;

pub use address::{Address, BadAddress, Call, Heard};
pub use keys::{BadKey, Code, DeviceId, Token};
#[cfg(feature = "server")]
pub use server::Relay;
