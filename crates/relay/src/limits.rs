//! The limits of the protocol and of a relay. docs/relay.md lists them for its users.

use std::time::Duration;

/// The most bytes in a message from a host.
pub const HOST_MESSAGE: usize = 512 << 10;
/// The same from a guest.
pub const GUEST_MESSAGE: usize = 4 << 10;
/// The most bytes in a relay's address.
pub const LONGEST_ADDRESS: usize = 200;
/// The most bytes in the name of a room's game.
pub const LONGEST_GAME: usize = 32;

/// How often the relay sends its beat.
pub const BEAT: Duration = Duration::from_secs(2);

/// So much at once, and after that one more for each `interval` that has passed.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many are allowed at once.
    pub burst: u32,
    /// How long it takes to earn one more.
    pub interval: Duration,
}

/// What one relay takes on. Tests make these smaller.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rooms at one time.
    pub rooms: usize,
    /// Guests in a room.
    pub guests: usize,
    /// Hosts and guests in all.
    pub devices: usize,
    /// Messages of a guest.
    pub guest_rate: Rate,
    /// Messages of a host. Each 8 KiB counts as one more.
    pub host_rate: Rate,
    /// Wrong codes from one network address, and apart from those its new rooms. The burst is two slips
    /// each for 300 pupils.
    pub guesses: Rate,
    /// The bytes that may wait for a guest. A host may have eight times as many.
    pub backlog: usize,
    /// The bytes that the longest backlogs of all connections may come to, beyond a few for each.
    pub all_backlogs: usize,
    /// How long a connection may say nothing, or take nothing in.
    pub silence: Duration,
    /// How long a room waits for a host that has gone.
    pub absence: Duration,
    /// How long a room lasts whose host tells nothing.
    pub idleness: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: 1_000,
            guests: 400,
            devices: 10_000,
            guest_rate: Rate { burst: 60, interval: Duration::from_millis(40) },
            host_rate: Rate { burst: 2_000, interval: Duration::from_millis(1) },
            guesses: Rate { burst: 600, interval: Duration::from_secs(6) },
            backlog: 2 * HOST_MESSAGE,
            all_backlogs: 256 << 20,
            silence: Duration::from_secs(10),
            absence: Duration::from_secs(10 * 60),
            idleness: Duration::from_secs(4 * 60 * 60),
        }
    }
}
