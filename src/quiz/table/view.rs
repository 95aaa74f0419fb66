//! Puts a game between teams on the screen: the board, the question, the scores and the podium.

use std::cmp::Reverse;
use std::rc::Rc;

use games::quiz::{Card, Phase, Play, Quiz, Tile, Verdict};
use games::{Game, Record};
use slint::{Model, SharedString, VecModel};

use crate::quiz::data::Countdown;
use crate::quiz::words::{directed, one_line, question_card};
use crate::shell::{Shell, count, index, isolate, model, sync};
use crate::ui::{
    BoardTile, QuizBoardAdapter, QuizGameAdapter, QuizPhase, QuizTeam, QuizWords, Standing,
    TileMark,
};

/// The models of the game page. They are changed in place, so that a tap which has begun is not lost
/// when the countdown ends, nor the cursor in a field.
pub(crate) struct Stage {
    shell: Rc<Shell>,
    tiles: Rc<VecModel<BoardTile>>,
    teams: Rc<VecModel<QuizTeam>>,
    /// The question on show, and whether with its answer.
    shown: Option<(Tile, bool)>,
    /// What a screen reader hears after the instruction.
    spoken: SharedString,
}

impl Stage {
    pub(crate) fn new(shell: &Rc<Shell>) -> Self {
        let (tiles, teams, spoken) = Default::default();
        let stage = Self { shell: Rc::clone(shell), tiles, teams, shown: None, spoken };
        shell.global::<QuizBoardAdapter>().set_tiles(Rc::clone(&stage.tiles).into());
        shell.global::<QuizGameAdapter>().set_teams(Rc::clone(&stage.teams).into());
        stage
    }

    pub(crate) fn show(&mut self, record: &Record<Quiz>, review: Option<Play>) {
        let quiz = record.state();
        let names = team_names(&self.shell, record);
        let (phase, play) = match (review, quiz.phase()) {
            (Some(play), _) => (QuizPhase::Reviewing, Some(play)),
            (_, Phase::Picking) => (QuizPhase::Picking, None),
            (_, Phase::Thinking(_)) => (QuizPhase::Thinking, None),
            (_, Phase::TimeUp(_)) => (QuizPhase::TimeUp, None),
            (_, Phase::Passed(_)) => (QuizPhase::Passed, None),
            (_, Phase::Revealed(play)) => (QuizPhase::Revealed, Some(play)),
            (_, Phase::Over) => (QuizPhase::Over, None),
        };
        let card = play.map_or(quiz.card(), |play| quiz.board().card(play.tile));
        self.show_card(card, play.is_some());
        self.show_board(quiz);
        let teams = names.iter().zip(&record.setup().teams).zip(quiz.scores());
        let teams = teams.map(|((name, typed), score)| QuizTeam {
            name: isolate(name),
            plate: directed(name),
            typed: typed.into(),
            score: slint::format!("{score}"),
        });
        sync(&self.teams, teams);

        let page = self.shell.global::<QuizGameAdapter>();
        if let Some((card, play)) = card.zip(play) {
            page.set_mark(mark(play));
            page.set_story(story(&self.shell, &names, card, play));
        }
        if let Some(outcome) = quiz.outcome() {
            page.set_tie(outcome.winners.len() > 1);
            page.set_standings(model(standings(&names, quiz.scores())));
        }
        let board = quiz.board().board();
        page.set_title(directed(board.title()));
        page.set_score_step(count(board.values().iter().copied().min().unwrap_or(1)));
        page.set_picker(count(quiz.picker()));
        page.set_team(count(quiz.team()));
        page.set_can_undo(!record.actions().is_empty());
        page.set_phase(phase);
    }

    /// Returns whether the number of seconds has changed.
    pub(crate) fn show_countdown(&self, countdown: Option<Countdown>) -> bool {
        let page = self.shell.global::<QuizGameAdapter>();
        let before = page.get_seconds_left();
        page.set_seconds(countdown.map_or(0, |countdown| countdown.seconds().into()));
        page.set_seconds_left(countdown.map_or(0, |c| count(c.seconds_left(self.shell.now()))));
        page.set_paused(countdown.is_some_and(|countdown| countdown.is_paused()));
        page.get_seconds_left() != before
    }

    pub(crate) fn announce(&mut self) {
        let instruction = self.shell.global::<QuizGameAdapter>().get_instruction();
        let said = format!("{instruction}\n{}", std::mem::take(&mut self.spoken));
        self.shell.announce(said.trim_end());
    }

    /// Moves the keyboard's cursor to the nearest tile in a direction, over any gaps. Without a
    /// cursor, it puts one on the first tile that is still open.
    pub(crate) fn move_cursor(&self, right: i32, down: i32) {
        let board = self.shell.global::<QuizBoardAdapter>();
        let mut tiles = self.tiles.iter().enumerate();
        let target = match self.tiles.row_data(index(board.get_cursor())) {
            None => tiles.find(|(_, tile)| tile.mark == TileMark::Open).map(|(at, _)| at),
            Some(from) => tiles
                .map(|(at, tile)| (at, tile.column - from.column, tile.row - from.row))
                .filter(|&(_, columns, rows)| {
                    columns * right > 0 || (columns == 0 && rows * down > 0)
                })
                .min_by_key(|&(_, columns, rows)| (columns.abs(), rows.abs()))
                .map(|(at, ..)| at),
        };
        if let Some(target) = target {
            board.set_cursor(count(target));
        }
    }

    fn show_card(&mut self, card: Option<Card>, revealed: bool) {
        let shown = card.map(|card| (card.tile(), revealed));
        if std::mem::replace(&mut self.shown, shown) == shown {
            return;
        }
        self.spoken = card.map(|card| spoken(&self.shell, card, revealed)).unwrap_or_default();
        if let Some(card) = card {
            self.shell.global::<QuizGameAdapter>().set_card(question_card(card, revealed));
        }
    }

    fn show_board(&self, quiz: &Quiz) {
        let tile = |card: Card| {
            let play = quiz.play_on(card.tile());
            BoardTile {
                column: count(card.tile().column),
                row: count(card.tile().row),
                value: count(card.value()),
                mark: play.map_or(TileMark::Open, mark),
                team: play.map_or(0, |play| count(play.team)),
            }
        };
        sync(&self.tiles, quiz.board().cards().map(tile));
        let (board, view) = (quiz.board().board(), self.shell.global::<QuizBoardAdapter>());
        view.set_topics(model(board.topics().iter().map(|topic| directed(topic.name()))));
        view.set_rows(count(board.values().len()));
    }
}

/// What a screen reader says of a question: its text, or once `revealed` its answer.
pub(crate) fn spoken(shell: &Shell, card: Card, revealed: bool) -> SharedString {
    if revealed {
        let answer = isolate(&one_line(card.question().right_choice()));
        shell.global::<QuizWords>().invoke_right_answer(answer)
    } else {
        one_line(card.question().text()).into()
    }
}

/// A team that was given no name goes by its colour, in whatever the language is now.
pub(crate) fn team_names(shell: &Shell, record: &Record<Quiz>) -> Vec<SharedString> {
    let name = |(team, typed): (usize, &String)| match typed.trim() {
        "" => shell.global::<QuizWords>().invoke_team(count(team)),
        name => name.into(),
    };
    record.setup().teams.iter().enumerate().map(name).collect()
}

pub(crate) fn mark(play: Play) -> TileMark {
    match play.verdict {
        Verdict::Right => TileMark::Right,
        Verdict::Wrong => TileMark::Wrong,
        Verdict::Discarded => TileMark::Discarded,
    }
}

/// Who answered what.
pub(crate) fn story(shell: &Shell, names: &[SharedString], card: Card, play: Play) -> SharedString {
    let words = shell.global::<QuizWords>();
    let (picker, team) = (isolate(&names[play.picker]), isolate(&names[play.team]));
    let choice = play.choice.and_then(|place| card.choices().nth(place));
    match choice.map(|choice| isolate(&one_line(choice))) {
        None => words.invoke_discarded(picker, team),
        Some(choice) if play.was_passed() => words.invoke_answered_after_pass(picker, team, choice),
        Some(choice) => words.invoke_answered(team, choice),
    }
}

fn standings(names: &[SharedString], scores: &[i64]) -> impl Iterator<Item = Standing> {
    let mut teams: Vec<usize> = (0..scores.len()).collect();
    teams.sort_by_key(|&team| Reverse(scores[team]));
    teams.into_iter().map(move |team| Standing {
        team: count(team),
        name: isolate(&names[team]),
        score: slint::format!("{}", scores[team]),
        rank: count(1 + scores.iter().filter(|&&other| other > scores[team]).count()),
    })
}
