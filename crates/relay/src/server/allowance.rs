//! How much a connection may still send, and how many codes a network address may still try.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Instant;

use crate::limits::Rate;

/// Further addresses share one allowance, so that the table stays bounded.
const MOST_ADDRESSES: usize = 100_000;

/// What is left of a [`Rate`], kept as the moment at which all of its burst will be back.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    whole_at: Instant,
}

impl Allowance {
    pub(super) fn whole(now: Instant) -> Self {
        Self { whole_at: now }
    }

    /// Takes `cost` off, if that much is left.
    pub(super) fn spend(&mut self, rate: Rate, cost: u32, now: Instant) -> bool {
        let whole_at = self.whole_at.max(now) + rate.interval * cost;
        let is_allowed = whole_at <= now + rate.interval * rate.burst;
        if is_allowed {
            self.whole_at = whole_at;
        }
        is_allowed
    }
}

pub(super) struct Guesses {
    rate: Rate,
    spent: HashMap<IpAddr, Allowance>,
}

impl Guesses {
    pub(super) fn new(rate: Rate) -> Self {
        Self { rate, spent: HashMap::new() }
    }

    /// Whether `address` may try a code. Only a try that `counts` uses any of its allowance, but past that
    /// a right code is refused too, or it would stand out.
    pub(super) fn admit(&mut self, address: IpAddr, counts: bool, now: Instant) -> bool {
        let key = match address.to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let has_place = self.spent.len() < MOST_ADDRESSES || self.spent.contains_key(&key);
        let key = if has_place { key } else { Ipv6Addr::UNSPECIFIED.into() };
        let mut allowance = self.spent.get(&key).copied().unwrap_or(Allowance::whole(now));
        let is_allowed = allowance.spend(self.rate, 1, now);
        if counts {
            self.spent.insert(key, allowance);
        }
        is_allowed
    }

    pub(super) fn sweep(&mut self, now: Instant) {
        self.spent.retain(|_, allowance| allowance.whole_at > now);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn guesses_come_back_with_time_and_are_counted_for_a_whole_subscriber() {
        let (now, second) = (Instant::now(), Duration::from_secs(1));
        let mut guesses = Guesses::new(Rate { burst: 2, interval: second });
        let mut admit =
            |address: &str, counts, now| guesses.admit(address.parse().unwrap(), counts, now);
        assert!((0..9).all(|_| admit("2001:db8::1", false, now)));
        assert!(admit("2001:db8::1", true, now) && admit("2001:db8::2", true, now));
        assert!(!admit("2001:db8::3", false, now));
        assert!(admit("2001:db8:0:1::1", true, now));
        assert!(
            admit("2001:db8::3", true, now + second) && !admit("2001:db8::3", true, now + second)
        );
        guesses.sweep(now + 3 * second);
        assert!(guesses.spent.is_empty());
    }
}
