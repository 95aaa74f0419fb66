//! The house around the three rooms: the window, navigation, settings and shared services.

mod app;
mod art;
mod backup;
mod handle;
mod jobs;
mod keys;
mod language;
mod models;
mod names;
mod room;
mod services;
mod settings;

pub use app::App;
pub(crate) use handle::Handle;
pub(crate) use jobs::Task;
pub(crate) use keys::latin_key;
pub use language::Language;
pub(crate) use language::isolate;
pub(crate) use models::{chosen, count, index, model, place_of, sync};
pub(crate) use names::tidy_name;
pub use room::Entry;
pub(crate) use room::Room;
pub(crate) use services::Shell;
