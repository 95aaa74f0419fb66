//! The classes: the games of each, to go on with, look at again or delete.

mod history;

use games::session::{Seat, Session};
use slint::SharedString;

pub(super) use self::history::{Game, History, folded, is_over};
use super::QuizRoom;
use super::data::GameId;
use super::words::{class_name, progress, ranking, team_names};
use crate::shell::{Handle, Room, Shell, count, date_and_time, index, isolate, model};
use crate::ui::{GameLine, QuizClassesAdapter, QuizPage, QuizWords};

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizClassesAdapter>();
    page.on_choose(room.call1(|room, at| {
        room.class = room.history.classes().into_iter().nth(index(at));
        room.show_classes();
    }));
    let on = |method: fn(&mut QuizRoom, GameId)| {
        room.call1(move |room, file: SharedString| {
            room.history.reload();
            match room.history.find(&file) {
                Some((id, _)) => method(room, id.clone()),
                None => room.show(),
            }
        })
    };
    page.on_open(on(QuizRoom::open_game));
    page.on_delete(on(QuizRoom::delete_game));
}

impl QuizRoom {
    pub(super) fn show_classes(&mut self) {
        self.history.reload();
        let classes = self.history.classes();
        let newest = self.history.all().next().map(|(_, game)| &game.notes.class);
        let place = |name: &String| classes.iter().position(|class| folded(class) == folded(name));
        let current = self.class.iter().chain(newest).find_map(place);
        self.class = current.map(|at| classes[at].clone());

        let page = self.shell.global::<QuizClassesAdapter>();
        let games = || self.history.of_class(self.class.as_deref().unwrap_or_default());
        page.set_classes(model(classes.iter().map(|class| class_name(class))));
        page.set_current(current.map_or(-1, count));
        page.set_games(model(games().map(|(id, game)| game_line(&self.shell, id, game))));
        page.set_has_finished(games().any(|(_, game)| is_over(game)));
    }

    fn open_game(&mut self, id: GameId) {
        self.table.turn_to(id);
        self.open(QuizPage::Game);
    }

    fn delete_game(&mut self, id: GameId) {
        let Some((_, game)) = self.history.find(id.file()) else { return };
        let about = game_line(&self.shell, &id, game).progress;
        let prompt = self.shell.global::<QuizWords>().invoke_delete_game(about);
        let delete = self.this.call(move |room| {
            room.table.let_go_of(&id);
            room.forget_class_of(id.file());
            room.shell.store().remove(id.file());
            room.media.sweep();
            room.show();
        });
        self.shell.ask(prompt, delete);
    }
}

pub(super) fn game_line(shell: &Shell, id: &GameId, game: &Game) -> GameLine {
    let quiz = Session::new(game.record.clone()).view(Seat::Spectator).scene;
    let names = team_names(shell, &quiz.teams);
    let score = |team: usize| {
        format!("{}:\u{a0}\u{2066}{}\u{2069}", isolate(&names[team]), quiz.scores[team])
    };
    GameLine {
        file: id.file().into(),
        class: class_name(&game.notes.class),
        progress: progress(shell, &quiz),
        started: game
            .notes
            .started
            .map(|started| date_and_time(started.naive_local()))
            .unwrap_or_default(),
        scores: Vec::from_iter(ranking(&quiz).into_iter().map(score)).join(" · ").into(),
        over: is_over(game),
    }
}
