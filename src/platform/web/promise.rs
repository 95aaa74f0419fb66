//! Brings what the page promises back into the app's event loop.

use std::io::{self, ErrorKind};

use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use crate::platform::Done;

/// Calls `done` with what `read` makes of the promised value, or with the reason for its rejection.
pub(super) fn when_settled<T: 'static>(promise: Promise, read: fn(JsValue) -> T, done: Done<T>) {
    let wait = async move { done(JsFuture::from(promise).await.map(read).map_err(explain)) };
    // This fails only once the event loop has ended, and nobody is left to tell.
    slint::spawn_local(wait).ok();
}

/// A `DOMException` has a name and a message, as an `Error` has.
pub(super) fn explain(thrown: JsValue) -> io::Error {
    let Some(error) = thrown.dyn_ref::<js_sys::Error>() else {
        return io::Error::other(format!("{thrown:?}"));
    };
    let kind = match String::from(error.name()).as_str() {
        "QuotaExceededError" => ErrorKind::QuotaExceeded,
        "SecurityError" | "NotAllowedError" => ErrorKind::PermissionDenied,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, String::from(error.message()))
}
