//! The set-up before a game: the boards, the class and its teams, the rules and the countdown.

pub(crate) mod menu;
mod start;

use std::rc::Rc;

use games::contest::Contest;
use questions::MixedBoard;
use slint::{SharedString, VecModel};

use self::menu::summary;
use super::QuizRoom;
use super::classes::folded;
use super::data::{BoardId, Choices, Countdown, GameNotes, HouseRules};
use super::words::{class_name, heading};
use crate::shell::{Handle, Room, Shell, count, index, model, sync};
use crate::storage::Stored;
use crate::ui::{BoardOutline, QuizPage, QuizSetupAdapter, QuizSheet, QuizWords};

/// A board that is about to be played.
struct Dealt {
    source: BoardId,
    board: MixedBoard,
    /// Where a bank's questions came from. They count as used once a game starts.
    places: Vec<usize>,
}

pub(crate) struct Lobby {
    shell: Rc<Shell>,
    choices: Stored<Choices>,
    names: Rc<VecModel<SharedString>>,
    first: Dealt,
    /// The board of a second round, under Show rules.
    second: Option<Dealt>,
    class: String,
    /// The classes that have played before, each with the teams of its last game.
    classes: Vec<(String, Vec<String>)>,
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
    let rule = |rule: fn(&mut HouseRules) -> &mut bool| {
        room.call1(move |room, on| {
            room.with_lobby(|lobby| {
                lobby.choose(move |choices| *rule(&mut choices.house_rules) = on)
            });
        })
    };
    page.on_set_confirms(rule(|rules| &mut rules.confirms));
    page.on_set_stops_at_zero(rule(|rules| &mut rules.stops_at_zero));
    page.on_set_keeps_order(rule(|rules| &mut rules.keeps_order));
    page.on_set_breaks_ties(rule(|rules| &mut rules.breaks_ties));
    page.on_set_show(rule(|rules| &mut rules.is_show));
    page.on_set_doubles(room.call1(|room, doubles| {
        room.with_lobby(|lobby| {
            lobby.choose(move |choices| choices.house_rules.doubles = index(doubles))
        });
    }));
    page.on_set_class(room.call1(|room, class: SharedString| {
        room.with_lobby(|lobby| {
            lobby.class = class.into();
            lobby.show_choices();
        });
    }));
    page.on_choose_class(
        room.call1(|room, at| room.with_lobby(|lobby| lobby.choose_class(index(at)))),
    );
    page.on_ask_second(room.call(|room| {
        room.list_boards();
        room.open_sheet(QuizSheet::SecondRound);
    }));
    page.on_choose_second(room.call1(|room, at| room.choose_second(room.library.id_at(index(at)))));
    page.on_edit(room.call(|room| {
        if let Some(source) = room.lobby.as_ref().map(|lobby| lobby.first.source.clone()) {
            // The set-up holds the board as it was, so Back must not lead there.
            room.close_page();
            room.edit_or_copy(source);
        }
    }));
    page.on_play(room.call(|room| room.start(|room| &mut room.table, QuizRoom::new_game)));
    page.on_study(room.call(QuizRoom::start_study));
}

impl QuizRoom {
    /// Opens the set-up for a board, or for a fresh deal from a bank.
    pub(crate) fn set_up(&mut self, source: BoardId) {
        self.enter_lobby(source, |room| room.open(QuizPage::Setup));
    }

    /// Goes straight to studying a board, which needs no set-up.
    pub(crate) fn study(&mut self, source: BoardId) {
        self.enter_lobby(source, Self::start_study);
    }

    /// Opens the set-up for a saved study's board, which may have been changed or deleted since.
    pub(crate) fn study_again(&mut self) {
        self.library.reload();
        self.study.source().into_iter().for_each(|source| self.set_up(source));
    }

    /// The same for a saved game, with its class and its second round.
    pub(crate) fn play_again(&mut self) {
        self.library.reload();
        let Some(GameNotes { source, second_source, class, .. }) = self.table.notes() else {
            return;
        };
        self.enter_lobby(source, move |room| {
            room.with_lobby(|lobby| {
                lobby.known_class(&class).into_iter().for_each(|at| lobby.choose_class(at));
            });
            room.open(QuizPage::Setup);
            room.choose_second(second_source);
        });
    }

    fn enter_lobby(&mut self, source: BoardId, then: impl FnOnce(&mut Self) + 'static) {
        self.deal(&source.clone(), &[], move |room, board, places| {
            let shell = Rc::clone(&room.shell);
            let page = shell.global::<QuizSetupAdapter>();
            if let Some(listing) = room.library.get(&source) {
                let about = summary(&shell, &source, listing);
                page.set_bank(if about.bank { about.questions } else { 0 });
                page.set_unfinished(about.unfinished);
                let own = room.library.all().position(|(id, _)| *id == source);
                page.set_own_place(own.filter(|_| !about.bank).map_or(-1, count));
            }
            let remembered = room.lobby.take().map(|earlier| earlier.choices);
            let choices = remembered.unwrap_or_else(|| Stored::new(shell.store(), Choices::FILE));
            choices.reload();
            let names = Rc::<VecModel<_>>::default();
            page.set_names(Rc::clone(&names).into());
            room.history.reload();
            let with_teams = |class: String| {
                let (_, game) =
                    room.history.of_class(&class).next().filter(|_| !class.is_empty())?;
                let teams = game.record.setup().teams.clone();
                Some((class, teams))
            };
            let classes = room.history.classes().into_iter().filter_map(with_teams).collect();
            let (first, class) = (Dealt { source, board, places }, String::new());
            room.lobby = Some(Lobby { shell, choices, names, first, second: None, class, classes });
            then(room);
        });
    }

    fn choose_second(&mut self, source: Option<BoardId>) {
        self.with_lobby(|lobby| lobby.second = None);
        self.open_sheet(QuizSheet::None);
        let Some((source, lobby)) = source.zip(self.lobby.as_ref()) else { return };
        let taken =
            if source == lobby.first.source { lobby.first.places.clone() } else { Vec::new() };
        self.deal(&source.clone(), &taken.clone(), move |room, board, places| {
            match (Dealt { source, board, places }).without(&taken) {
                Some(second) => room.with_lobby(|lobby| lobby.second = Some(second)),
                None => room.shell.toast(room.shell.global::<QuizWords>().invoke_bank_used_up()),
            }
            room.with_lobby(|lobby| lobby.show_choices());
        });
    }

    pub(crate) fn with_lobby(&mut self, action: impl FnOnce(&mut Lobby)) {
        self.lobby.as_mut().map(action);
    }
}

impl Lobby {
    pub(crate) fn show(&self) {
        let (board, page) = (&self.first.board, self.shell.global::<QuizSetupAdapter>());
        let tiles = board.topics().iter().flat_map(|topic| topic.questions());
        page.set_title(heading(board.title()));
        page.set_questions(count(board.question_count()));
        page.set_outline(BoardOutline {
            topics: model(board.topics().iter().map(|topic| heading(topic.name()))),
            values: model(board.values().iter().map(|&value| count(value))),
            filled: model(tiles.map(Option::is_some)),
        });
        page.set_fewest_teams(count(*Contest::TEAMS.start()));
        page.set_most_teams(count(*Contest::TEAMS.end()));
        page.set_shortest(count(*Countdown::SECONDS.start()));
        page.set_longest(count(*Countdown::SECONDS.end()));
        page.set_classes(model(self.classes.iter().map(|(class, _)| class_name(class))));
        page.set_class(self.class.as_str().into());
        self.show_names();
        self.show_choices();
    }

    fn known_class(&self, name: &str) -> Option<usize> {
        self.classes.iter().position(|(class, _)| folded(class) == folded(name))
    }

    /// A class plays in the teams of its last game.
    fn choose_class(&mut self, at: usize) {
        let Some((class, teams)) = self.classes.get(at).cloned() else { return };
        self.choices.change(move |choices| {
            choices.teams = teams.len();
            choices.names.iter_mut().zip(&teams).for_each(|(name, team)| name.clone_from(team));
        });
        // A field that has been typed in no longer follows its row, so the fields are made anew.
        self.names.clear();
        self.class = class;
        self.show();
    }

    /// The boards of the game, as the rules stand.
    fn boards(&self) -> impl DoubleEndedIterator<Item = &Dealt> {
        let is_show = self.choices.get().house_rules.is_show;
        std::iter::once(&self.first).chain(self.second.as_ref().filter(|_| is_show))
    }

    fn show_names(&self) {
        sync(&self.names, self.choices.get().names().iter().map(SharedString::from));
    }

    fn show_choices(&self) {
        let (choices, page) = (self.choices.get(), self.shell.global::<QuizSetupAdapter>());
        page.set_confirms(choices.house_rules.confirms);
        page.set_stops_at_zero(choices.house_rules.stops_at_zero);
        page.set_keeps_order(choices.house_rules.keeps_order);
        page.set_breaks_ties(choices.house_rules.breaks_ties);
        page.set_show(choices.house_rules.is_show);
        page.set_doubles(count(choices.house_rules.doubles));
        page.set_known_class(self.known_class(&self.class).map_or(-1, count));
        page.set_has_second(self.second.is_some());
        page.set_second(
            self.second.as_ref().map(|dealt| heading(dealt.board.title())).unwrap_or_default(),
        );
        page.set_has_final(self.boards().any(|dealt| dealt.board.final_question().is_some()));
        page.set_has_tie_break(self.boards().any(|dealt| dealt.board.tie_break().is_some()));
        page.set_timed(choices.timed);
        page.set_seconds(choices.seconds().into());
    }

    fn choose(&mut self, change: impl Fn(&mut Choices) + 'static) {
        self.choices.change(change);
        self.show_choices();
    }
}
