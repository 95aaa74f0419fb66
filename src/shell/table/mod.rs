//! What every table is: a session that is saved, shown from one seat's view, and played on by its
//! computers. Turn-taking, undo, saving and catching up are written here, once.

mod sitting;

use games::Game;
use games::session::{Rejection, Revision, Seat, Seated, Session, View};
use serde::{Deserialize, Serialize};
use slint::SharedString;

pub(crate) use self::sitting::{Presence, Sitting};
use crate::storage::{Lag, Notes, Saved};
use crate::ui::{Notices, Prompt};

type GameOf<T> = <<T as Table>::Notes as Notes>::Game;
type ActionOf<T> = <GameOf<T> as Game>::Action;
type Answer<T> = Result<(), Rejection<<GameOf<T> as Game>::Refusal>>;
/// What one seat of a table's game may know.
pub(crate) type ViewOf<T> = View<<GameOf<T> as Seated>::Scene>;

/// What has happened to a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// A new game lies on it.
    Began,
    /// A saved game lies on it, from an earlier start or another window.
    Loaded,
    /// One action was played.
    Played,
    /// The game was changed in another way, as by an undo.
    Rewritten,
    /// It came into full view, and its clocks may run.
    Resumed,
    /// It ceased to be in full view.
    Paused,
}

/// What a guest does at a table that another device hosts, in answer to a revision.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed<A> {
    Play { revision: Revision, action: A },
    Undo { revision: Revision },
}

/// The page on which a game is played. It writes the first three methods, and perhaps the next four.
pub(crate) trait Table: Sized + 'static {
    /// What is saved beside the game. It names the game.
    type Notes: Notes;
    type Page;
    const PAGE: Self::Page;

    fn sitting(&mut self) -> &mut Sitting<Self>;

    /// Fills the page from [`Sitting::view`]. It is called only while the page is on screen.
    fn show(&mut self);

    /// A line about the game in `view`, unless nothing is left to go on with.
    fn progress(&self, view: &ViewOf<Self>) -> Option<SharedString>;

    /// Starts the sounds, animations and clocks that `change` calls for. [`Self::show`] follows.
    fn changed(&mut self, _change: Change) {}

    /// A computer is to move, and sees `view`. The answer goes to [`Sitting::decide`], now or later.
    fn think(&mut self, _view: ViewOf<Self>) {}

    /// While this holds, computers wait. [`Self::go_on`] follows when it ends.
    fn is_animating(&self) -> bool {
        false
    }

    /// What to ask before a new game takes the place of the saved one, if anything.
    fn ask_before_replacing(&mut self) -> Option<Prompt> {
        let progress = self.saved_progress()?;
        Some(self.sitting().shell.global::<Notices>().invoke_ask_replace(progress))
    }

    /// Plays what the person here has chosen from the view on screen.
    fn act(&mut self, action: ActionOf<Self>) -> Answer<Self> {
        let revision = self.sitting().view().ok_or(Rejection::Stale)?.revision;
        self.act_at(revision, action)
    }

    /// The same, for a choice that was made from an earlier view.
    fn act_at(&mut self, revision: Revision, action: ActionOf<Self>) -> Answer<Self> {
        let seat = self.sitting().view().ok_or(Rejection::Stale)?.seat;
        submit(self, seat, revision, action, true)
    }

    /// Plays for the person here what needs no choice, such as the end of a countdown.
    fn act_unattended(&mut self, action: ActionOf<Self>) -> Answer<Self> {
        let view = self.sitting().view().ok_or(Rejection::Stale)?;
        submit(self, view.seat, view.revision, action, false)
    }

    /// Takes back the last decision of the person here, if the view says that they can.
    fn undo(&mut self) {
        let Some(view) = self.sitting().view().filter(|view| view.can_undo) else { return };
        let undo = Deed::Undo { revision: view.revision };
        if let Err(undo) = self.sitting().pass_to_host(undo) {
            self.act_for(view.seat, undo);
        }
    }

    /// Does for any seat what the session allows that seat. Anything else changes nothing.
    fn act_for(&mut self, seat: Seat, deed: Deed<ActionOf<Self>>) {
        match deed {
            Deed::Play { revision, action } => _ = submit(self, seat, revision, action, true),
            Deed::Undo { revision } => {
                let view = self.sitting().view_from(seat);
                if view.is_some_and(|view| view.can_undo && view.revision == revision) {
                    self.rewrite(|session, notes| {
                        if let Ok(undone) = session.undo(seat, revision) {
                            notes.note_undo(session.record().actions().len(), undone);
                        }
                    });
                }
            }
        }
    }

    /// Shows a view that another device has sent, and takes `change` for what led to it. The saved game
    /// waits, and comes back with `None`.
    fn visit(&mut self, visited: Option<(ViewOf<Self>, Self::Notes)>, change: Change) {
        self.sitting().set_visited(visited);
        tell(self, change);
    }

    /// Changes the saved game by something other than one action.
    fn rewrite(&mut self, change: impl FnOnce(&mut Session<GameOf<Self>>, &mut Self::Notes)) {
        if self.sitting().rewrite(change) {
            tell(self, Change::Rewritten);
        }
    }

    /// Puts a new game on the table, in place of the saved one.
    fn begin(&mut self, game: Saved<Self::Notes>) {
        self.sitting().begin(game);
        tell(self, Change::Began);
    }

    /// Puts a game on the table that is never saved, and is seen from `seat`. The saved one waits.
    fn begin_tutorial(&mut self, session: Session<GameOf<Self>>, seat: Seat) {
        self.sitting().set_tutorial(Some((session, seat)));
        tell(self, Change::Began);
    }

    /// Shows the table, saves what has changed, and asks a computer that is to move.
    fn go_on(&mut self) {
        if self.sitting().is_on_screen() {
            self.show();
        }
        self.sitting().save();
        if !self.is_animating()
            && let Some(view) = self.sitting().ask_computer()
        {
            self.think(view);
        }
    }
}

fn submit<T: Table>(
    table: &mut T,
    seat: Seat,
    revision: Revision,
    action: ActionOf<T>,
    is_attended: bool,
) -> Answer<T> {
    let Err(Deed::Play { action, .. }) =
        table.sitting().pass_to_host(Deed::Play { revision, action })
    else {
        return Ok(());
    };
    table.sitting().submit(seat, revision, action, is_attended)?;
    tell(table, Change::Played);
    Ok(())
}

fn tell<T: Table>(table: &mut T, change: Change) {
    table.changed(change);
    table.go_on();
}

/// A [`Table`], as its room's trail deals with it.
pub(crate) trait AnyTable<Page> {
    fn page(&self) -> Page;

    /// Takes up the stored game, if another window has saved since this one.
    fn catch_up(&mut self) -> Lag;

    /// Shows the table anew, if it is on screen.
    fn set_presence(&mut self, presence: Presence);

    /// Whether it is in full view, with moves left to play.
    fn is_played(&mut self) -> bool;

    /// A line about the saved game, if it is in progress.
    fn saved_progress(&mut self) -> Option<SharedString>;

    /// Puts the saved game on the table, and names the page if it is in progress.
    fn resume(&mut self) -> Option<Page>;
}

impl<T: Table> AnyTable<T::Page> for T {
    fn page(&self) -> T::Page {
        T::PAGE
    }

    fn catch_up(&mut self) -> Lag {
        let Some(lag) = self.sitting().catch_up() else { return Lag::None };
        tell(self, Change::Loaded);
        lag
    }

    fn set_presence(&mut self, presence: Presence) {
        match self.sitting().set_presence(presence) {
            Some(change) => tell(self, change),
            None => self.go_on(),
        }
    }

    fn is_played(&mut self) -> bool {
        self.sitting().is_played()
    }

    fn saved_progress(&mut self) -> Option<SharedString> {
        let view = self.sitting().saved_view()?;
        self.progress(&view)
    }

    fn resume(&mut self) -> Option<T::Page> {
        if self.sitting().is_tutorial() {
            self.sitting().set_tutorial(None);
            tell(self, Change::Loaded);
        }
        self.saved_progress().map(|_| T::PAGE)
    }
}
