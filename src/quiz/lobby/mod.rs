//! The set-up before a game: the board, the teams, the countdown and the house rules.

pub(crate) mod menu;

use std::rc::Rc;

use games::Record;
use games::quiz::{Quiz, Setup, ShuffledBoard};
use questions::Board;
use slint::{SharedString, VecModel};

use self::menu::summary;
use super::QuizRoom;
use super::data::{BoardId, Choices, Content, Countdown, GameNotes, HouseRules, StudyNotes};
use super::words::heading;
use crate::shell::{Handle, Room, Shell, count, index, model, sync};
use crate::storage::{Saved, Stored};
use crate::ui::{BoardOutline, QuizPage, QuizSetupAdapter};

/// A board that is about to be played.
pub(crate) struct Lobby {
    shell: Rc<Shell>,
    choices: Stored<Choices>,
    names: Rc<VecModel<SharedString>>,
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
    page.on_edit(room.call(|room| {
        if let Some(source) = room.lobby.as_ref().map(|lobby| lobby.source.clone()) {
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

    fn start_study(&mut self) {
        self.start(|room| &mut room.study, Self::new_study);
    }

    fn enter_lobby(&mut self, source: BoardId, then: fn(&mut Self)) {
        self.deal(&source.clone(), move |room, board, dealt| {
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
            let names = Rc::<VecModel<_>>::default();
            shell.global::<QuizSetupAdapter>().set_names(Rc::clone(&names).into());
            room.lobby = Some(Lobby { shell, choices, names, source, board, dealt });
            then(room);
        });
    }

    /// Opens the set-up for a saved game, whose board may have been changed or deleted since.
    pub(crate) fn set_up_again(&mut self, source: Option<BoardId>) {
        self.library.reload();
        source.into_iter().for_each(|source| self.set_up(source));
    }

    pub(crate) fn with_lobby(&mut self, action: impl FnOnce(&mut Lobby)) {
        self.lobby.as_mut().map(action);
    }

    fn new_game(&mut self) -> Option<Saved<GameNotes>> {
        let (board, source, choices) = self.leave_lobby()?;
        let countdown = choices.timed.then(|| Countdown::new(choices.seconds()));
        let HouseRules { confirms, stops_at_zero, .. } = choices.house_rules;
        let mut setup = Setup::new(board, choices.names());
        setup.stops_at_zero = stops_at_zero;
        let notes = GameNotes { source, countdown, is_counting: false, confirms };
        Some(Saved { notes, record: Record::new(setup).ok()? })
    }

    fn new_study(&mut self) -> Option<Saved<StudyNotes>> {
        let (board, source, _) = self.leave_lobby()?;
        Some(Saved { notes: StudyNotes { source }, record: Record::new(board).ok()? })
    }

    fn leave_lobby(&mut self) -> Option<(ShuffledBoard, BoardId, Choices)> {
        let lobby = self.lobby.as_ref()?;
        if !lobby.dealt.is_empty() {
            let dealt = lobby.dealt.clone();
            self.library.change(&lobby.source, move |listing| {
                if let Content::Bank { used, .. } = &mut listing.content {
                    used.extend(&dealt);
                }
            });
        }
        let (board, choices) = (lobby.board.clone(), lobby.choices.get());
        let board = if choices.house_rules.keeps_order {
            ShuffledBoard::in_order(board)
        } else {
            ShuffledBoard::new(board, &mut self.shell.rng())
        };
        Some((board, lobby.source.clone(), choices))
    }
}

impl Lobby {
    pub(crate) fn show(&self) {
        let (board, page) = (&self.board, self.shell.global::<QuizSetupAdapter>());
        let tiles = board.topics().iter().flat_map(|topic| topic.questions());
        page.set_title(heading(board.title()));
        page.set_questions(count(board.question_count()));
        page.set_outline(BoardOutline {
            topics: model(board.topics().iter().map(|topic| heading(topic.name()))),
            values: model(board.values().iter().map(|&value| count(value))),
            filled: model(tiles.map(Option::is_some)),
        });
        page.set_fewest_teams(count(*Quiz::TEAMS.start()));
        page.set_most_teams(count(*Quiz::TEAMS.end()));
        page.set_shortest(count(*Countdown::SECONDS.start()));
        page.set_longest(count(*Countdown::SECONDS.end()));
        self.show_names();
        self.show_choices();
    }

    fn show_names(&self) {
        sync(&self.names, self.choices.get().names().iter().map(SharedString::from));
    }

    fn show_choices(&self) {
        let (choices, page) = (self.choices.get(), self.shell.global::<QuizSetupAdapter>());
        page.set_confirms(choices.house_rules.confirms);
        page.set_stops_at_zero(choices.house_rules.stops_at_zero);
        page.set_keeps_order(choices.house_rules.keeps_order);
        page.set_timed(choices.timed);
        page.set_seconds(choices.seconds().into());
    }

    fn choose(&mut self, change: impl Fn(&mut Choices) + 'static) {
        self.choices.change(change);
        self.show_choices();
    }
}
