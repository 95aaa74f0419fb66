//! Puts a game between teams on the screen: the board, the question, the scores and the podium.

use std::cmp::Reverse;
use std::rc::Rc;

use games::quiz::{Phase, Scene, ShownCard, Tile};
use games::session::View;
use slint::{Model, SharedString, VecModel};

use crate::quiz::data::Countdown;
use crate::quiz::words::{directed, heading, mark, question_card, spoken, story, team_names};
use crate::shell::{Shell, count, index, isolate, model, sync};
use crate::ui::{
    BoardTile, QuizBoardAdapter, QuizGameAdapter, QuizPhase, QuizTeam, Standing, TileMark,
};

/// The models of the game page. They are changed in place, so that a tap which has begun is not lost
/// when the countdown ends, nor the cursor in a field.
pub(super) struct Stage {
    shell: Rc<Shell>,
    tiles: Rc<VecModel<BoardTile>>,
    teams: Rc<VecModel<QuizTeam>>,
    shown: Option<ShownCard>,
    /// What a screen reader hears after the instruction.
    spoken: SharedString,
}

impl Stage {
    pub(super) fn new(shell: &Rc<Shell>) -> Self {
        let (tiles, teams, spoken) = Default::default();
        let stage = Self { shell: Rc::clone(shell), tiles, teams, shown: None, spoken };
        shell.global::<QuizBoardAdapter>().set_tiles(Rc::clone(&stage.tiles).into());
        shell.global::<QuizGameAdapter>().set_teams(Rc::clone(&stage.teams).into());
        stage
    }

    /// `review` is a played tile that is being shown again, and `selected` a choice to be confirmed.
    pub(super) fn show(
        &mut self,
        view: &View<Scene>,
        review: Option<Tile>,
        selected: Option<usize>,
    ) {
        let quiz = &view.scene;
        let (names, review) =
            (team_names(&self.shell, &quiz.teams), review.and_then(|t| quiz.played(t)));
        let (phase, play) = match (review, quiz.phase) {
            (Some(&(_, play)), _) => (QuizPhase::Reviewing, Some(play)),
            (_, Phase::Picking) => (QuizPhase::Picking, None),
            (_, Phase::Thinking(_)) => (QuizPhase::Thinking, None),
            (_, Phase::TimeUp(_)) => (QuizPhase::TimeUp, None),
            (_, Phase::Passed(_)) => (QuizPhase::Passed, None),
            (_, Phase::Revealed(play)) => (QuizPhase::Revealed, Some(play)),
            (_, Phase::Over) => (QuizPhase::Over, None),
        };
        let card = review.map(|(card, _)| card).or(quiz.card.as_ref());
        self.show_card(card);
        self.show_board(quiz);
        let teams = names.iter().zip(&quiz.teams).zip(&quiz.scores);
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
            page.set_points(count(play.points.abs()));
            page.set_story(story(&self.shell, &names, card, play));
        }
        if view.is_over {
            page.set_tie(quiz.winners.len() > 1);
            page.set_standings(model(standings(&names, &quiz.scores)));
        }
        page.set_title(heading(&quiz.title));
        page.set_score_step(count(quiz.values.iter().copied().min().unwrap_or(1)));
        page.set_selected(selected.map_or(-1, count));
        page.set_picker(count(quiz.picker));
        page.set_team(count(quiz.team));
        page.set_can_undo(view.can_undo);
        page.set_phase(phase);
    }

    /// Returns whether the number of seconds has changed.
    pub(super) fn show_countdown(&self, countdown: Option<Countdown>) -> bool {
        let page = self.shell.global::<QuizGameAdapter>();
        let before = page.get_seconds_left();
        page.set_seconds(countdown.map_or(0, |countdown| countdown.seconds().into()));
        page.set_seconds_left(countdown.map_or(0, |countdown| count(countdown.seconds_left())));
        page.set_paused(countdown.is_some_and(|countdown| countdown.paused));
        page.get_seconds_left() != before
    }

    pub(super) fn announce(&mut self) {
        let instruction = self.shell.global::<QuizGameAdapter>().get_instruction();
        let said = format!("{instruction}\n{}", std::mem::take(&mut self.spoken));
        self.shell.announce(said.trim_end());
    }

    /// Moves the keyboard's cursor to the nearest tile in a direction, over any gaps. Without a
    /// cursor, it puts one on the first tile that is still open.
    pub(super) fn move_cursor(&self, right: i32, down: i32) {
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

    fn show_card(&mut self, card: Option<&ShownCard>) {
        if self.shown.as_ref() == card {
            return;
        }
        self.shown = card.cloned();
        self.spoken = card.map(|card| spoken(&self.shell, card)).unwrap_or_default();
        if let Some(card) = card {
            self.shell.global::<QuizGameAdapter>().set_card(question_card(card));
        }
    }

    fn show_board(&self, quiz: &Scene) {
        let tile = |&tile: &Tile| {
            let play = quiz.played(tile).map(|&(_, play)| play);
            BoardTile {
                column: count(tile.column),
                row: count(tile.row),
                value: quiz.values.get(tile.row).copied().map_or(0, count),
                mark: play.map_or(TileMark::Open, mark),
                team: play.map_or(0, |play| count(play.team)),
            }
        };
        sync(&self.tiles, quiz.tiles.iter().map(tile));
        let board = self.shell.global::<QuizBoardAdapter>();
        board.set_topics(model(quiz.topics.iter().map(|topic| heading(topic))));
        board.set_rows(count(quiz.values.len()));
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
