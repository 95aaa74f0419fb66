//! The house around the rooms: the window, navigation, tables, settings and shared services.

mod app;
mod art;
mod backup;
mod door;
mod handle;
mod jobs;
mod keys;
mod language;
mod models;
mod room;
mod services;
mod settings;
mod stopwatch;
mod table;
mod text;
mod together;
mod trail;

pub use app::App;
pub(crate) use art::{draw_svg, svg_of};
pub use door::{Door, Rooms};
pub(crate) use handle::Handle;
pub(crate) use jobs::Task;
pub(crate) use keys::latin_key;
pub use language::Language;
pub(crate) use language::isolate;
pub(crate) use models::{chosen, count, index, model, place_of, sync};
pub use room::Entry;
pub(crate) use room::{AnyRoom, Room};
pub(crate) use services::Shell;
pub(crate) use stopwatch::Stopwatch;
pub(crate) use table::{AnyTable, Change, Deed, Sitting, Table};
pub(crate) use text::{LONGEST_LINE, LONGEST_TEXT, date_and_time, fits, shortened, tidy_name};
pub use together::Ticket;
pub(crate) use together::{Dialect, Host, Hosting, Poster, Visit};
pub(crate) use trail::Trail;
