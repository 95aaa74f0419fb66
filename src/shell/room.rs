//! What every room is: pages and sheets on a trail, with a table on some of them. Back, Continue,
//! starting a game and following another window are written here, once.

use std::io;

use slint::SharedString;

use super::table::{AnyTable, Presence};
use super::{Table, Ticket, Trail};
use crate::platform::PickedFile;
use crate::storage::{Lag, Saved};
use crate::ui::{Focus, Notices};

/// How the user comes into a room.
pub enum Entry {
    /// To the room's first page.
    Menu,
    /// Straight to the game in progress, or to the first page if there is none.
    Continue,
    /// With a file, or the reason why it could not be read.
    File(io::Result<PickedFile>),
    /// As a guest at another device's game.
    Visit(Ticket),
}

/// One game's part of the app. It writes the first three methods, and perhaps the next seven.
pub(crate) trait Room: Sized + 'static {
    /// The default is the room's first page.
    type Page: Copy + Default + PartialEq;
    /// The default is no sheet.
    type Sheet: Copy + Default + PartialEq;

    fn trail(&mut self) -> &mut Trail<Self>;

    /// Continue leads to the first of these that has a game in progress.
    fn tables(&mut self) -> Vec<&mut dyn AnyTable<Self::Page>>;

    /// Tells the window the page and the sheet, and fills them. A table fills its own page.
    fn show(&mut self);

    /// The user has moved to another page or sheet, which is about to be shown.
    fn turned(&mut self) {}

    /// Takes back something smaller than a sheet, and says whether there was anything.
    fn back_out(&mut self) -> bool {
        false
    }

    /// Moves on, if a table has come to a point that calls for it.
    fn follow_up(&mut self) {}

    /// Where a table has several saved games, turns it to the one that Continue leads to.
    fn choose_game(&mut self) {}

    /// Uses a dropped or pasted file on the page that is open, or gives it back.
    fn intercept(&mut self, file: io::Result<PickedFile>) -> Option<io::Result<PickedFile>> {
        Some(file)
    }

    /// The user leaves for another screen. Whatever the room has open on the network closes.
    fn leave(&mut self) {}

    fn enter(&mut self, entry: Entry) {
        if matches!(entry, Entry::Continue) { self.resume() } else { self.jump(&[]) }
    }

    /// Goes one page deeper.
    fn open(&mut self, page: Self::Page) {
        let mut pages = self.trail().pages.clone();
        pages.extend((page != self.trail().page()).then_some(page));
        self.jump(&pages);
    }

    /// Goes to the last of `pages`, from where Back leads up the others and to the first page.
    fn jump(&mut self, pages: &[Self::Page]) {
        let trail = self.trail();
        (trail.pages, trail.sheets) = (pages.to_vec(), Vec::new());
        catch_up(self);
        turn(self);
    }

    /// Opens a sheet over any that is open. "No sheet" closes them all.
    fn open_sheet(&mut self, sheet: Self::Sheet) {
        let trail = self.trail();
        if sheet == Self::Sheet::default() {
            trail.sheets.clear();
        } else if sheet != trail.sheet() {
            trail.sheets.push(sheet);
        }
        turn(self);
    }

    /// Goes up from the top page, and says whether there was one above the first.
    fn close_page(&mut self) -> bool {
        let mut pages = self.trail().pages.clone();
        pages.pop().inspect(|_| self.jump(&pages)).is_some()
    }

    /// Goes to the game in progress, which another window may have begun, or else to the first page.
    fn resume(&mut self) {
        self.choose_game();
        catch_up(self);
        let page = self.tables().into_iter().find_map(|table| table.resume());
        self.jump(page.as_slice());
    }

    /// Begins the game that `new_game` makes, after asking if that ends one of any window.
    fn start<T: Table<Page = Self::Page>>(
        &mut self,
        table: fn(&mut Self) -> &mut T,
        new_game: impl FnOnce(&mut Self) -> Option<Saved<T::Notes>> + 'static,
    ) {
        table(self).catch_up();
        let Some(prompt) = table(self).ask_before_replacing() else {
            return begin(self, table, new_game);
        };
        let asked_about = table(self).sitting().saved_revision();
        let Trail { shell, room, .. } = self.trail();
        let this = room.clone();
        shell.ask(prompt, move || {
            this.with(|room| {
                table(room).catch_up();
                if table(room).sitting().saved_revision() == asked_about {
                    begin(room, table, new_game);
                } else {
                    room.start(table, new_game);
                }
            });
        });
    }
}

fn begin<R: Room, T: Table<Page = R::Page>>(
    room: &mut R,
    table: fn(&mut R) -> &mut T,
    new_game: impl FnOnce(&mut R) -> Option<Saved<T::Notes>>,
) {
    if let Some(game) = new_game(room) {
        table(room).begin(game);
        room.jump(&[T::PAGE]);
    }
}

/// Takes up what other windows have played. If that is the game on screen, says so.
fn catch_up<R: Room>(room: &mut R) {
    let lags: Vec<_> = room.tables().into_iter().map(|t| (t.page(), t.catch_up())).collect();
    let trail = room.trail();
    for (page, lag) in lags {
        if lag != Lag::None && trail.passes(page) {
            trail.shell.global::<Notices>().invoke_tell_caught_up();
            trail.sheets.clear();
            // Left to play on by itself, it would take moves from the window that people are using.
            trail.pages = if lag == Lag::Overtaken { Vec::new() } else { vec![page] };
        }
    }
}

fn turn<R: Room>(room: &mut R) {
    room.turned();
    refresh(room);
}

/// Shows everything anew, and lets only a table that is in full view run.
fn refresh<R: Room>(room: &mut R) {
    let trail = room.trail();
    let (page, is_in_view) = (trail.page(), trail.is_active && trail.sheets.is_empty());
    let top = (page, trail.sheet());
    if std::mem::replace(&mut trail.shown, top) != top {
        trail.shell.ignore_second_click();
        trail.shell.global::<Focus>().invoke_check();
    }
    let mut is_played = false;
    for table in room.tables() {
        table.set_presence(match table.page() == page {
            true if is_in_view => Presence::Running,
            true => Presence::Paused,
            false => Presence::Away,
        });
        is_played |= table.is_played();
    }
    room.trail().shell.platform().keep_awake(is_played);
    room.show();
    room.follow_up();
}

/// A [`Room`], as the shell holds it.
pub(crate) trait AnyRoom {
    /// The user comes in, with the app in the foreground or not.
    fn come_in(&mut self, entry: Entry, active: bool);

    /// The user goes out, `for_good` or to come in again at once.
    fn go_out(&mut self, for_good: bool);

    /// Offers a file to the page that is open, which may give it back.
    fn offer(&mut self, file: io::Result<PickedFile>) -> Option<io::Result<PickedFile>>;

    /// Goes back one step. `false` means that there is none left in this room.
    fn back(&mut self) -> bool;

    /// While a room is not active, none of its clocks run.
    fn set_active(&mut self, active: bool);

    /// A line for Home about the game in progress in any window, if there is one.
    fn game_in_progress(&mut self) -> Option<SharedString>;

    /// Shows everything anew, as after a change of language or of the stored files.
    fn refresh(&mut self);
}

impl<R: Room> AnyRoom for R {
    fn come_in(&mut self, entry: Entry, active: bool) {
        let trail = self.trail();
        (trail.pages, trail.is_active) = (Vec::new(), active);
        self.enter(entry);
    }

    fn go_out(&mut self, for_good: bool) {
        self.set_active(false);
        if for_good {
            self.leave();
        }
    }

    fn offer(&mut self, file: io::Result<PickedFile>) -> Option<io::Result<PickedFile>> {
        self.intercept(file)
    }

    fn back(&mut self) -> bool {
        if self.back_out() {
            return true;
        }
        self.trail().sheets.pop().inspect(|_| turn(self)).is_some() || self.close_page()
    }

    fn set_active(&mut self, active: bool) {
        self.trail().is_active = active;
        if active {
            catch_up(self);
        }
        refresh(self);
    }

    fn game_in_progress(&mut self) -> Option<SharedString> {
        self.choose_game();
        self.tables().into_iter().find_map(|table| {
            table.catch_up();
            table.saved_progress()
        })
    }

    fn refresh(&mut self) {
        catch_up(self);
        refresh(self);
    }
}
