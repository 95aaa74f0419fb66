//! The messages that wait for one connection. Adding one never waits, so a slow device holds up nobody.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::protocol::{Reason, ToGuest, encode};

/// What a message costs beyond its text.
const OVERHEAD: usize = 64;
/// So much may wait for any connection, however much the others hold.
const OWN_SHARE: usize = 16 << 10;

/// The bytes that are left for all connections together.
pub(super) type Budget = Arc<AtomicUsize>;

/// A room's end. Dropping it ends the connection, once what is waiting has gone out.
pub(super) struct Outbox {
    sender: UnboundedSender<String>,
    backlog: Arc<Backlog>,
}

/// The connection's end.
pub(super) struct Letters {
    receiver: UnboundedReceiver<String>,
    backlog: Arc<Backlog>,
}

struct Backlog {
    bytes: AtomicUsize,
    /// What it has taken of the budget. It keeps that to the end, as a socket's buffer never shrinks.
    taken: AtomicUsize,
    budget: Budget,
}

pub(super) fn outbox(budget: &Budget) -> (Outbox, Letters) {
    let (sender, receiver) = unbounded_channel();
    let backlog =
        Arc::new(Backlog { bytes: 0.into(), taken: 0.into(), budget: Arc::clone(budget) });
    (Outbox { sender, backlog: Arc::clone(&backlog) }, Letters { receiver, backlog })
}

/// It reads the same to a host and a guest.
pub(super) fn refusal(reason: Reason) -> String {
    encode(&ToGuest::Refused(reason.into()))
}

impl Outbox {
    /// `false` if more than `most` bytes would then be waiting, or more than the budget allows.
    #[must_use]
    pub(super) fn post(&self, message: &impl Serialize, most: usize) -> bool {
        let text = encode(message);
        let bytes = self.backlog.bytes.load(Relaxed) + text.len() + OVERHEAD;
        let fits = bytes <= most && self.backlog.make_room(bytes);
        if fits {
            self.push(text);
        }
        fits
    }

    pub(super) fn refuse(self, reason: Reason) {
        self.push(refusal(reason));
    }

    pub(super) fn feeds(&self, letters: &Letters) -> bool {
        Arc::ptr_eq(&self.backlog, &letters.backlog)
    }

    fn push(&self, text: String) {
        self.backlog.bytes.fetch_add(text.len() + OVERHEAD, Relaxed);
        // A connection that has just ended is about to leave its room.
        self.sender.send(text).ok();
    }
}

impl Letters {
    pub(super) async fn next(&mut self) -> Option<String> {
        let text = self.receiver.recv().await?;
        self.backlog.bytes.fetch_sub(text.len() + OVERHEAD, Relaxed);
        Some(text)
    }
}

impl Backlog {
    fn make_room(&self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(OWN_SHARE + self.taken.load(Relaxed));
        let take = |left: usize| left.checked_sub(more);
        more == 0
            || self
                .budget
                .fetch_update(Relaxed, Relaxed, take)
                .map(|_| self.taken.fetch_add(more, Relaxed))
                .is_ok()
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.budget.fetch_add(*self.taken.get_mut(), Relaxed);
    }
}
