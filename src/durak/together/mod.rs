//! Durak between people: gathering a table, hosting it, and sitting at another device's.

mod guest;
mod host;
mod letters;
mod page;
mod party;
#[cfg(test)]
mod tests;

pub(super) use self::guest::Guest;
pub(super) use self::host::Hosted;
pub(super) use self::page::PeoplePage;
