//! The pages and sheets around the table, each with its own adapter.

pub(super) mod history;
pub(super) mod options;
pub(super) mod review;
pub(super) mod setup;
pub(super) mod statistics;
