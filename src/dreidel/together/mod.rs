//! Dreidel with relatives far away: hosting a table, and sitting at another device's.

mod guest;
mod host;
mod letters;
mod page;

pub(super) use self::guest::Guest;
pub(super) use self::host::Hosted;
pub(super) use self::page::PeoplePage;
