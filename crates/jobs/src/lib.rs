//! The work that Parlor does off its UI thread.
//!
//! A [`Job`] and its output are plain data, because a browser's Worker shares no memory with the page.
//! The app turns a job into a [`request`], something calls [`perform`] on it, and the app reads the
//! [`reply`]. So the page's module, which never calls `perform`, holds no search and no reader of files.
//!
//! This crate serves the app alone, and may change in any release.

pub mod backup;
pub mod bank;
pub mod changes;
pub mod document;
pub mod dreidel;
pub mod durak;
pub mod formula;
pub mod import;
pub mod manner;
mod message;
mod pages;
mod pen;
pub mod picture;
pub mod print;
pub mod revise;
pub mod share;

pub use message::{Garbled, Job, reply, request};
pub use pages::Pages;
pub use serde_bytes::ByteBuf;

use message::Worker;

/// Every kind of job.
const WORKERS: &[Worker] = &[
    Worker::of::<backup::Pack>(),
    Worker::of::<backup::Unpack>(),
    Worker::of::<bank::Copy>(),
    Worker::of::<bank::Deal>(),
    Worker::of::<bank::Export>(),
    Worker::of::<bank::ListPictures>(),
    Worker::of::<revise::Revise>(),
    Worker::of::<revise::Search>(),
    Worker::of::<share::FindUnshown>(),
    Worker::of::<share::Share>(),
    Worker::of::<dreidel::EstimateLength>(),
    Worker::of::<durak::Advise>(),
    Worker::of::<durak::Analyse>(),
    Worker::of::<durak::Defend>(),
    Worker::of::<durak::FindSlip>(),
    Worker::of::<durak::PlayOut>(),
    Worker::of::<durak::Think>(),
    Worker::of::<formula::Typeset>(),
    Worker::of::<import::Prepare>(),
    Worker::of::<import::Read>(),
    Worker::of::<picture::Add>(),
    Worker::of::<picture::Decode>(),
    Worker::of::<picture::Encode>(),
    Worker::of::<print::Letter>(),
    Worker::of::<print::Print>(),
];

/// Does the job of a [`request`], and returns its [`reply`].
pub fn perform(request: &[u8]) -> Result<Vec<u8>, Garbled> {
    message::perform(WORKERS, request)
}
