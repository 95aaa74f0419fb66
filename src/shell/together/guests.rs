//! Who is connected to a host, what each has been told, and which of their messages are new.

use std::collections::BTreeMap;
use std::rc::Rc;

use relay::DeviceId;
use relay::protocol::{FromHost, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

use super::{Asked, Numbered};

pub(super) struct Guests {
    present: BTreeMap<DeviceId, Guest>,
    /// That of the last view sent to anybody.
    number: u64,
}

struct Guest {
    /// The place of its last message that counted.
    heard: (u64, u32),
    /// Both parts of its last view.
    told: Option<(Rc<str>, Box<RawValue>)>,
}

pub(super) fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("a message has only text for keys")
}

impl Guests {
    /// Views are numbered from `chance`, so that nothing from before a restart answers one of these. It is
    /// small enough for JavaScript's numbers.
    pub(super) fn new(chance: u64) -> Self {
        Self { present: BTreeMap::new(), number: chance >> 16 }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = DeviceId> {
        self.present.keys().copied()
    }

    pub(super) fn has(&self, guest: DeviceId) -> bool {
        self.present.contains_key(&guest)
    }

    /// Whatever it had seen before, it gets a whole view, and must answer that one or a later.
    pub(super) fn welcome(&mut self, guest: DeviceId) {
        self.present.insert(guest, Guest { heard: (self.number + 1, 0), told: None });
    }

    pub(super) fn forget(&mut self, guest: DeviceId) {
        self.present.remove(&guest);
    }

    pub(super) fn forget_all(&mut self) {
        self.present.clear();
    }

    /// What a guest asks, unless that is garbled, repeated, or overtaken by its own later message.
    pub(super) fn read<A: DeserializeOwned>(
        &mut self,
        from: DeviceId,
        body: &RawValue,
    ) -> Option<A> {
        let Asked { view, count, ask } = serde_json::from_str(body.get()).ok()?;
        let guest = self.present.get_mut(&from)?;
        (view <= self.number && (view, count) > guest.heard).then(|| {
            guest.heard = (view, count);
            ask
        })
    }

    /// The message that brings these guests up to date, unless they all are.
    pub(super) fn tell(
        &mut self,
        all: &impl Serialize,
        own: impl IntoIterator<Item = (DeviceId, impl Serialize)>,
    ) -> Option<String> {
        let view = raw(all);
        let (text, mut behind) = (Rc::<str>::from(view.get()), Vec::new());
        for (device, own) in own {
            let Some(guest) = self.present.get_mut(&device) else { continue };
            let own = raw(&own);
            if guest.told.as_ref().is_none_or(|told| told.0 != text || told.1.get() != own.get()) {
                guest.told = Some((Rc::clone(&text), own));
                behind.push(device);
            }
        }
        self.number += u64::from(!behind.is_empty());
        let part = |device| Some((device, &*self.present.get(&device)?.told.as_ref()?.1));
        let to = BTreeMap::from_iter(behind.into_iter().filter_map(part));
        let all = || raw(&Numbered { number: self.number, view });
        (!to.is_empty()).then(|| encode(&FromHost::Tell { all: &all(), to }))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn two_guests() -> (Guests, [DeviceId; 2]) {
        let (mut guests, ids) =
            (Guests::new(0), ["a", "b"].map(|sign| sign.repeat(32).parse().unwrap()));
        ids.into_iter().for_each(|id| guests.welcome(id));
        (guests, ids)
    }

    #[test]
    fn a_guest_is_told_only_of_a_change_or_when_it_comes_back() {
        let (mut guests, [ana, ben]) = two_guests();
        let tell = |guests: &mut Guests, all, to_ben| {
            let text = guests.tell(&all, [(ana, 0), (ben, to_ben)])?;
            Some(serde_json::from_str::<Value>(&text).unwrap()["tell"].take())
        };
        assert_eq!(tell(&mut guests, "x", 0).unwrap()["to"].as_object().unwrap().len(), 2);
        assert_eq!(tell(&mut guests, "x", 0), None);
        let only_ben = json!({ "all": { "number": 2, "view": "x" }, "to": { ben.to_string(): 1 } });
        assert_eq!(tell(&mut guests, "x", 1), Some(only_ben));
        guests.welcome(ana);
        assert_eq!(tell(&mut guests, "x", 1).unwrap()["to"], json!({ ana.to_string(): 0 }));
    }

    #[test]
    fn a_message_that_is_late_or_repeated_is_not_read() {
        let (mut guests, [ana, ben]) = two_guests();
        let read = |guests: &mut Guests, from, view, count| {
            guests.read::<()>(from, &raw(&Asked { view, count, ask: () })).is_some()
        };
        assert!(!read(&mut guests, ana, 1, 1), "no such view has been sent");
        guests.tell(&"x", [(ana, 0), (ben, 0)]);
        let counted = [2, 2, 1, 3].map(|count| read(&mut guests, ana, 1, count));
        assert_eq!(counted, [true, false, false, true]);
        assert!(read(&mut guests, ben, 1, 1));
        guests.welcome(ben);
        assert!(!read(&mut guests, ben, 1, 2), "it is from before the guest came back");
        guests.forget(ana);
        assert!(!read(&mut guests, ana, 1, 9));
    }
}
