//! The set-up before a game: the teams and the countdown, which are remembered for the next one.

pub(crate) mod menu;

use std::rc::Rc;

use games::Record;
use games::quiz::{Quiz, Setup, ShuffledBoard};
use questions::Board;
use serde::{Deserialize, Serialize};
use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Countdown};
use crate::quiz::lobby::menu::summary;
use crate::quiz::table::Contest;
use crate::quiz::table::study::Lesson;
use crate::quiz::words::directed;
use crate::shell::{Handle, Shell, count, index, model};
use crate::storage::{Document, Stored};
use crate::ui::{BoardOutline, QuizPage, QuizSetupAdapter, QuizWords};

#[derive(Clone, Serialize, Deserialize)]
struct Choices {
    teams: usize,
    /// Also those of teams that sit this game out. An empty one stands for the team's colour.
    names: [String; *Quiz::TEAMS.end()],
    timed: bool,
    seconds: u16,
}

impl Choices {
    const FILE: &str = "quiz/setup.json";

    fn names(&self) -> &[String] {
        &self.names[..self.teams.clamp(*Quiz::TEAMS.start(), *Quiz::TEAMS.end())]
    }

    fn seconds(&self) -> u16 {
        self.seconds.clamp(*Countdown::SECONDS.start(), *Countdown::SECONDS.end())
    }
}

impl Default for Choices {
    fn default() -> Self {
        Self { teams: 2, names: Default::default(), timed: true, seconds: 30 }
    }
}

impl Document for Choices {}

/// A board that is about to be played.
pub(crate) struct Lobby {
    shell: Rc<Shell>,
    choices: Stored<Choices>,
    source: BoardId,
    board: Board,
    /// Where a bank's questions came from. They count as used once a game starts.
    dealt: Vec<usize>,
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizSetupAdapter>();
    page.on_set_teams(room.call1(|room, teams| {
        room.with_lobby(|lobby| {
            lobby.choose(move |choices| choices.teams = index(teams));
            lobby.show_names();
        });
    }));
    page.on_rename(room.call2(|room, team, name: SharedString| {
        let rename = move |choices: &mut Choices| {
            choices.names.get_mut(index(team)).into_iter().for_each(|old| *old = name.to_string());
        };
        room.with_lobby(|lobby| lobby.choose(rename));
    }));
    page.on_set_timed(room.call1(|room, timed| {
        room.with_lobby(|lobby| lobby.choose(move |choices| choices.timed = timed));
    }));
    page.on_set_seconds(room.call1(|room, seconds: i32| {
        let seconds = seconds.try_into().unwrap_or_default();
        room.with_lobby(|lobby| lobby.choose(move |choices| choices.seconds = seconds));
    }));
    page.on_play(room.call(|room| {
        let begun = room.contest.as_ref().filter(|game| !game.record().actions().is_empty());
        room.replace(begun.and_then(Contest::progress), QuizRoom::start_game);
    }));
    page.on_study(room.call(|room| {
        let begun = room.lesson.as_ref().filter(|study| !study.record().actions().is_empty());
        room.replace(begun.and_then(Lesson::progress), QuizRoom::start_study);
    }));
}

impl QuizRoom {
    /// Opens the set-up for a board, or for a fresh deal from a bank.
    pub(crate) fn set_up(&mut self, source: BoardId) {
        self.deal(&source.clone(), |room, board, dealt| {
            if let Some(listing) = room.library.get(&source) {
                let about = summary(&room.shell, &source, listing);
                let page = room.shell.global::<QuizSetupAdapter>();
                page.set_bank(if about.bank { about.questions } else { 0 });
                page.set_unfinished(about.unfinished);
            }
            let remembered = room.lobby.take().map(|earlier| earlier.choices);
            let shell = Rc::clone(&room.shell);
            let choices = remembered.unwrap_or_else(|| Stored::new(shell.store(), Choices::FILE));
            choices.reload();
            room.lobby = Some(Lobby { shell, choices, source, board, dealt });
            room.open(QuizPage::Setup);
        });
    }

    /// The same, for a saved game, whose board may have been changed or deleted since.
    pub(crate) fn set_up_again(&mut self, source: BoardId) {
        self.library.reload();
        self.set_up(source);
    }

    pub(crate) fn with_lobby(&mut self, action: impl FnOnce(&mut Lobby)) {
        self.lobby.as_mut().map(action);
    }

    /// Runs `start`, after asking if that would be the end of something in progress.
    fn replace(&mut self, in_progress: Option<SharedString>, start: fn(&mut Self)) {
        match in_progress {
            Some(progress) => {
                let prompt = self.shell.global::<QuizWords>().invoke_replace_game(progress);
                self.shell.ask(prompt, self.this.call(start));
            }
            None => start(self),
        }
    }

    fn start_game(&mut self) {
        let Some((board, source, choices)) = self.leave_lobby() else { return };
        let record = Record::new(Setup::new(board, choices.names()))
            .expect("the number of teams is within the rules");
        let countdown = choices.timed.then(|| Countdown::new(choices.seconds()));
        self.contest = Some(Contest::start(&self.shell, &self.this, record, source, countdown));
        self.jump(&[QuizPage::Game]);
    }

    fn start_study(&mut self) {
        let Some((board, source, _)) = self.leave_lobby() else { return };
        self.lesson = Some(Lesson::start(&self.shell, board, source));
        self.jump(&[QuizPage::Study]);
    }

    fn leave_lobby(&mut self) -> Option<(ShuffledBoard, BoardId, Choices)> {
        let lobby = self.lobby.as_ref()?;
        if !lobby.dealt.is_empty() {
            self.library.change(&lobby.source, |listing| {
                if let Content::Bank { used, .. } = &mut listing.content {
                    used.extend(&lobby.dealt);
                }
            });
        }
        let board = ShuffledBoard::new(lobby.board.clone(), &mut self.shell.rng());
        Some((board, lobby.source.clone(), lobby.choices.get()))
    }
}

impl Lobby {
    pub(crate) fn show(&self) {
        let (board, page) = (&self.board, self.shell.global::<QuizSetupAdapter>());
        let tiles = board.topics().iter().flat_map(|topic| topic.questions());
        page.set_title(directed(board.title()));
        page.set_questions(count(board.question_count()));
        page.set_outline(BoardOutline {
            topics: model(board.topics().iter().map(|topic| directed(topic.name()))),
            values: model(board.values().iter().map(|&value| count(value))),
            filled: model(tiles.map(Option::is_some)),
        });
        page.set_fewest_teams(count(*Quiz::TEAMS.start()));
        page.set_most_teams(count(*Quiz::TEAMS.end()));
        page.set_shortest(count(*Countdown::SECONDS.start()));
        page.set_longest(count(*Countdown::SECONDS.end()));
        self.show_names();
        self.show_countdown();
    }

    fn show_names(&self) {
        let choices = self.choices.get();
        let names = choices.names().iter().map(SharedString::from);
        self.shell.global::<QuizSetupAdapter>().set_names(model(names));
    }

    fn show_countdown(&self) {
        let (choices, page) = (self.choices.get(), self.shell.global::<QuizSetupAdapter>());
        page.set_timed(choices.timed);
        page.set_seconds(choices.seconds().into());
    }

    fn choose(&mut self, change: impl Fn(&mut Choices) + 'static) {
        self.choices.change(change);
        self.show_countdown();
    }
}
