//! The way to other devices. Nothing here opens a socket until it is asked to.

use std::io;
use std::net::Ipv4Addr;

use relay::{Address, Call, Heard};

/// What a device can do on the network.
pub trait Network {
    /// Keeps this device in a room, through lost connections, until the line is dropped. `hear` is called
    /// on the UI thread, and never before this has returned or after the line is gone.
    fn dial(&self, call: Call, hear: Box<dyn Fn(Heard)>) -> io::Result<Box<dyn Line>>;

    /// Runs a relay at all of [`Self::addresses`] until it is dropped: on `port`, or else on any.
    fn serve(&self, port: u16) -> io::Result<Box<dyn Server>>;

    /// Where others may find this device, the likeliest first. There is none if it cannot serve.
    fn addresses(&self) -> Vec<Ipv4Addr>;

    /// Where the app was loaded from, which may be a relay.
    fn site(&self) -> Option<Address>;
}

/// A device's connection to its room.
pub trait Line {
    /// Without a connection, the text is dropped.
    fn send(&self, text: String);
}

/// A relay inside the app.
pub trait Server {
    /// The port that it listens on.
    fn port(&self) -> u16;
}
