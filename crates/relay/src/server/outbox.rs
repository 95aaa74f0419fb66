//! The messages that wait for one connection. Adding one never waits, so a slow device holds up nobody.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::protocol::{Reason, ToGuest, encode};

/// What a message costs beyond its text.
const OVERHEAD: usize = 64;

/// A room's end. Dropping it ends the connection, once what is waiting has gone out.
pub(super) struct Outbox {
    sender: UnboundedSender<String>,
    backlog: Arc<AtomicUsize>,
}

/// The connection's end.
pub(super) struct Letters {
    receiver: UnboundedReceiver<String>,
    backlog: Arc<AtomicUsize>,
}

pub(super) fn outbox() -> (Outbox, Letters) {
    let ((sender, receiver), backlog) = (unbounded_channel(), Arc::default());
    (Outbox { sender, backlog: Arc::clone(&backlog) }, Letters { receiver, backlog })
}

/// It reads the same to a host and a guest.
pub(super) fn refusal(reason: Reason) -> String {
    encode(&ToGuest::Refused(reason.into()))
}

impl Outbox {
    /// `false` if more than `most` bytes would then be waiting.
    #[must_use]
    pub(super) fn post(&self, message: &impl Serialize, most: usize) -> bool {
        let text = encode(message);
        let fits = self.backlog.load(Relaxed) + text.len() + OVERHEAD <= most;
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
        self.backlog.fetch_add(text.len() + OVERHEAD, Relaxed);
        // A connection that has just ended is about to leave its room.
        self.sender.send(text).ok();
    }
}

impl Letters {
    pub(super) async fn next(&mut self) -> Option<String> {
        let text = self.receiver.recv().await?;
        self.backlog.fetch_sub(text.len() + OVERHEAD, Relaxed);
        Some(text)
    }
}
