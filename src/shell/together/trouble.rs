//! Why a device is not in its room, and how that is put to the user.

use std::cmp::Ordering;

use relay::protocol::{About, Hello, Reason, Refusal, VERSION};
use relay::{Address, Code, Heard};
use slint::SharedString;

use super::Dialect;
use super::poster::left_to_right;
use crate::platform::Line;
use crate::shell::{LONGEST_LINE, Shell, isolate, shortened};
use crate::ui::LineWords;

#[derive(Clone, PartialEq)]
pub(super) enum Trouble {
    Connecting,
    Lost,
    HostAway,
    /// With the system's words for it, if it has any.
    Unreachable(Address, String),
    NoRelay,
    /// A page that came over https may not call this address.
    Insecure(Address),
    CannotServe(String),
    BadAddress,
    BadCode,
    OldGuest,
    OldHost,
    Refused(Refusal),
}

/// Calls a room, unless it is plain that this cannot work.
pub(super) fn dial(
    shell: &Shell,
    address: &Address,
    code: Code,
    hello: &Hello,
    hear: impl Fn(Heard) + 'static,
) -> Result<Box<dyn Line>, Trouble> {
    let network = shell.platform().network();
    if network.site().is_some_and(|site| site.is_secure()) && !address.is_secure() {
        return Err(Trouble::Insecure(address.clone()));
    }
    let line = network.dial(address.call(code, hello), Box::new(hear));
    line.map_err(|error| Trouble::Unreachable(address.clone(), error.to_string()))
}

impl Dialect {
    /// Whether a guest who speaks this can play in a room.
    pub(super) fn fits(self, room: &About) -> Result<(), Trouble> {
        match room.version.cmp(&self.version) {
            Ordering::Equal if room.game == self.game => Ok(()),
            Ordering::Less if room.game == self.game => Err(Trouble::OldHost),
            _ => Err(Trouble::OldGuest),
        }
    }
}

impl Trouble {
    pub(super) fn garbled() -> Self {
        Self::Refused(Reason::Malformed.into())
    }

    pub(super) fn words(&self, shell: &Shell) -> SharedString {
        let words = shell.global::<LineWords>();
        let named = |address: &Address| left_to_right(&address.to_string());
        match self {
            Self::Connecting => words.invoke_connecting(),
            Self::Lost => words.invoke_reconnecting(),
            Self::HostAway => words.invoke_host_away(),
            Self::Unreachable(address, cause) if cause.is_empty() => {
                words.invoke_unreachable(named(address))
            }
            Self::Unreachable(address, cause) => {
                let cause = isolate(&shortened(cause, 2 * LONGEST_LINE));
                slint::format!("{} ({cause})", words.invoke_unreachable(named(address)))
            }
            Self::NoRelay => words.invoke_no_relay(),
            Self::Insecure(address) => words.invoke_insecure(named(address)),
            Self::CannotServe(cause) => words.invoke_cannot_serve(isolate(cause)),
            Self::BadAddress => words.invoke_bad_address(),
            Self::BadCode => words.invoke_bad_code(),
            Self::OldGuest => words.invoke_update_this(),
            Self::OldHost => words.invoke_update_host(),
            Self::Refused(Refusal { reason, version }) => match reason {
                Reason::Version if *version > VERSION => words.invoke_update_this(),
                Reason::Version => words.invoke_update_relay(),
                Reason::NoRoom => words.invoke_no_room(),
                Reason::TooManyGuesses => words.invoke_too_many_guesses(),
                Reason::Full => words.invoke_full(),
                Reason::Busy => words.invoke_busy(),
                Reason::Locked => words.invoke_locked(),
                Reason::Removed => words.invoke_removed(),
                Reason::Replaced | Reason::CodeTaken => words.invoke_replaced(),
                Reason::Closed => words.invoke_closed(),
                Reason::Idle => words.invoke_idle(),
                Reason::TooFast | Reason::TooLarge => words.invoke_too_much(),
                Reason::Malformed => words.invoke_garbled(),
            },
        }
    }
}

/// Whether a device that belongs in a room goes on calling after this refusal.
pub(super) fn passes(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::NoRoom | Reason::Busy | Reason::Full | Reason::TooFast | Reason::TooManyGuesses
    )
}
