//! Every saved game, finished or not, by class.

use std::collections::BTreeMap;
use std::rc::Rc;

use games::contest::Phase;

use crate::quiz::data::{GameId, GameNotes};
use crate::storage::{Revision, Saved, Store};

pub(crate) type Game = Saved<GameNotes>;

pub(crate) struct History {
    store: Rc<Store>,
    /// Each with the revision of its file.
    games: BTreeMap<GameId, (Game, Revision)>,
}

impl History {
    /// Reads nothing until [`Self::reload`].
    pub(crate) fn new(store: &Rc<Store>) -> Self {
        Self { store: Rc::clone(store), games: BTreeMap::new() }
    }

    /// Catches up with the table and with other windows.
    pub(crate) fn reload(&mut self) {
        let mut before = std::mem::take(&mut self.games);
        let open = |id: GameId| {
            let known = before.remove(&id);
            let revision = known.as_ref().map(|(_, revision)| revision.clone()).unwrap_or_default();
            match self.store.open_unless(id.file(), &revision) {
                Some((game, revision)) => Some((id, (game?, revision))),
                None => Some((id, known?)),
            }
        };
        self.games = GameId::stored(&self.store).filter_map(open).collect();
    }

    /// From the newest on.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&GameId, &Game)> {
        self.games.iter().rev().map(|(id, (game, _))| (id, game))
    }

    pub(crate) fn find(&self, file: &str) -> Option<(&GameId, &Game)> {
        self.all().find(|(id, _)| id.file() == file)
    }

    /// The games of a class, however its name was typed, from the newest on.
    pub(crate) fn of_class(&self, class: &str) -> impl Iterator<Item = (&GameId, &Game)> {
        let class = folded(class);
        self.all().filter(move |(_, game)| folded(&game.notes.class) == class)
    }

    /// The names of the classes in order, as they were last typed. Games without one have the empty name.
    pub(crate) fn classes(&self) -> Vec<String> {
        let names = self.games.values().map(|(game, _)| game.notes.class.trim());
        let classes: BTreeMap<_, _> = names.map(|name| (folded(name), name.to_owned())).collect();
        classes.into_values().collect()
    }
}

pub(crate) fn is_over(game: &Game) -> bool {
    game.record.state().phase() == Phase::Over
}

/// What two spellings of one class have in common.
pub(crate) fn folded(class: &str) -> String {
    class.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
