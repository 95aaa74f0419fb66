//! Puts a game between teams on the screen: the board, the question, the scores and the podium.

use std::rc::Rc;

use games::contest::{Action, Phase, Play, Scene, ShownCard, Tile};
use games::session::{Seat, View};
use slint::{Model, SharedString, VecModel};

use super::keys::BUZZERS;
use super::moves;
use crate::quiz::data::{Ballot, Countdown};
use crate::quiz::phones::Poll;
use crate::quiz::words::{
    blocks, called, directed, heading, label, mark, one_line, question_card, ranking, spoken,
    standing, story, team_names,
};
use crate::shell::{Shell, count, index, isolate, model, sync};
use crate::ui::{
    BoardTile, PupilWords, QuizBoardAdapter, QuizGameAdapter, QuizMove, QuizPhase, QuizTeam,
    Standing, TileMark,
};

/// How many of a team's different answers the moderator is shown.
const ANSWERS_LISTED: usize = 3;

/// What the moderator has pointed at or typed, which is no part of the game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    /// The place in the scene's report of a question that is being shown again.
    pub(crate) review: Option<usize>,
    /// The choice that waits to be confirmed.
    pub(crate) selected: Option<usize>,
    /// The stake as far as it has been typed.
    pub(crate) stake: Option<u32>,
    /// The class has a screen of its own, so this one may show the answer all along.
    pub(crate) shows_answers: bool,
}

/// The models of the game page. They are changed in place, so that a tap which has begun is not lost
/// when the countdown ends, nor the cursor in a field.
pub(crate) struct Stage {
    shell: Rc<Shell>,
    tiles: Rc<VecModel<BoardTile>>,
    topics: Rc<VecModel<SharedString>>,
    teams: Rc<VecModel<QuizTeam>>,
    moves: Rc<VecModel<QuizMove>>,
    votes: Rc<VecModel<i32>>,
    shown: Option<(ShownCard, Play)>,
    peek: Option<String>,
    /// What a screen reader hears after the instruction.
    spoken: SharedString,
}

impl Stage {
    pub(crate) fn new(shell: &Rc<Shell>) -> Self {
        let (tiles, topics, teams, moves, votes, spoken) = Default::default();
        Self {
            shell: Rc::clone(shell),
            tiles,
            topics,
            teams,
            moves,
            votes,
            shown: None,
            peek: None,
            spoken,
        }
    }

    pub(crate) fn show(&mut self, view: &View<Scene>, marks: Marks) {
        self.take_page();
        let (quiz, review) = (&view.scene, marks.review.and_then(|at| view.scene.report.get(at)));
        let (names, asked) = (team_names(&self.shell, &quiz.teams), review.or(quiz.asked.as_ref()));
        self.show_card(asked);
        self.show_board(quiz);
        let team = |(team, name): (usize, &SharedString)| QuizTeam {
            name: isolate(name),
            plate: directed(name),
            typed: quiz.teams[team].as_str().into(),
            score: slint::format!("{}", quiz.scores[team]),
            buzzer: BUZZERS[team].into(),
            awaited: quiz.waiting.contains(&team),
        };
        sync(&self.teams, names.iter().enumerate().map(team));
        let moves = review.map_or(moves::offered(quiz), |_| &[QuizMove::Proceed]);
        sync(&self.moves, moves.iter().copied().filter(|_| view.seat == Seat::Host));
        self.show_peek(quiz, marks.shows_answers);

        let page = self.shell.global::<QuizGameAdapter>();
        if let Some((card, play)) = asked {
            let last = play.tries.last();
            page.set_tries(count(play.tries.len()));
            page.set_tried_last(last.map_or(0, |last| count(last.team)));
            page.set_points(last.map_or(0, |last| count(last.points.abs())));
            page.set_mark(mark(play.verdict()));
            page.set_story(story(&self.shell, &names, card, play));
        }
        let standings = Vec::from_iter(standings(&names, quiz));
        if view.is_over && !page.get_standings().iter().eq(standings.iter().cloned()) {
            page.set_tie(quiz.winners.len() > 1);
            page.set_standings(model(standings));
        }
        page.set_title(heading(if view.is_over { &quiz.title } else { &quiz.board }));
        page.set_can_skip_board(quiz.can_skip_board);
        page.set_second_round(quiz.round > 0);
        page.set_show(quiz.is_show || quiz.is_race);
        page.set_race(quiz.is_race);
        page.set_highest_stake(quiz.team.map_or(0, |team| count(quiz.highest_stakes[team])));
        let stake = if quiz.phase == Phase::Staking { marks.stake } else { quiz.stake };
        page.set_stake(stake.map_or(-1, count));
        page.set_score_step(count(quiz.values.iter().copied().min().unwrap_or(1)));
        page.set_selected(marks.selected.map_or(-1, count));
        page.set_picker(count(quiz.picker));
        page.set_team(quiz.team.map_or(-1, count));
        page.set_can_undo(view.can_undo);
        page.set_time_up(quiz.is_time_up);
        page.set_phase(match quiz.phase {
            _ if review.is_some() => QuizPhase::Reviewing,
            Phase::Picking => QuizPhase::Picking,
            Phase::Staking => QuizPhase::Staking,
            Phase::Reading => QuizPhase::Reading,
            Phase::Buzzing => QuizPhase::Buzzing,
            Phase::Thinking => QuizPhase::Thinking,
            Phase::Passed => QuizPhase::Passed,
            Phase::Judging => QuizPhase::Judging,
            Phase::Revealed => QuizPhase::Revealed,
            _ => QuizPhase::Over,
        });
    }

    pub(crate) fn show_poll(&self, quiz: &Scene, poll: &Poll) {
        let (page, words) =
            (self.shell.global::<QuizGameAdapter>(), self.shell.global::<PupilWords>());
        sync(&self.votes, poll.votes.iter().copied().map(count));
        page.set_passes(count(poll.passes));
        page.set_leading(if let Some(Action::Answer(place)) = poll.lead {
            count(place)
        } else {
            -1
        });
        page.set_has_proposed_stake(matches!(poll.lead, Some(Action::Stake { .. })));
        let given = poll.answers.iter().take(ANSWERS_LISTED).filter_map(|(ballot, votes)| {
            let answer = match ballot {
                Ballot::Words(words) => words.clone(),
                Ballot::Choice(place) => called(&quiz.asked.as_ref()?.0, *place),
                Ballot::Pass => return None,
            };
            Some(format!("{} ({votes})", isolate(&answer)))
        });
        let given = Some(Vec::from_iter(given).join(", ")).filter(|given| !given.is_empty());
        let turnout = poll.turnout.map(|(sent, asked)| match quiz.phase {
            Phase::Staking => words.invoke_staked(count(sent), count(asked)),
            _ => words.invoke_answered(count(sent), count(asked)),
        });
        let buzzer = poll.buzzer.as_deref().map(|name| words.invoke_buzzed(isolate(name)));
        let lines = [buzzer, turnout, given.map(|given| words.invoke_wrote(given.into()))];
        page.set_poll(
            Vec::from_iter(lines.into_iter().flatten().map(String::from)).join(" · ").into(),
        );
    }

    /// Returns whether the number of seconds has changed.
    pub(crate) fn show_countdown(&self, countdown: Option<Countdown>) -> bool {
        let page = self.shell.global::<QuizGameAdapter>();
        let before = page.get_seconds_left();
        page.set_seconds(countdown.map_or(0, |countdown| countdown.seconds().into()));
        page.set_seconds_left(countdown.map_or(0, |countdown| count(countdown.seconds_left())));
        page.set_paused(countdown.is_some_and(|countdown| countdown.paused));
        page.get_seconds_left() != before
    }

    pub(crate) fn announce(&mut self) {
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

    /// A window has one game page, for its own games and for those that it watches.
    fn take_page(&mut self) {
        let (board, page) =
            (self.shell.global::<QuizBoardAdapter>(), self.shell.global::<QuizGameAdapter>());
        if page.get_teams() != Rc::clone(&self.teams).into() {
            board.set_tiles(Rc::clone(&self.tiles).into());
            board.set_topics(Rc::clone(&self.topics).into());
            page.set_teams(Rc::clone(&self.teams).into());
            page.set_moves(Rc::clone(&self.moves).into());
            page.set_votes(Rc::clone(&self.votes).into());
            page.set_peek(blocks(""));
            (self.shown, self.peek) = (None, None);
        }
    }

    /// Unasked, the moderator gets only an answer that must be judged while others may still steal it.
    fn show_peek(&mut self, quiz: &Scene, shows_answers: bool) {
        let is_needed = |card: &&ShownCard| {
            quiz.is_race && quiz.phase == Phase::Thinking && card.choices.is_empty()
        };
        let peek =
            quiz.peek.as_ref().filter(|card| shows_answers || is_needed(card)).and_then(|card| {
                let answer = card.answer.clone()?;
                Some(card.key.map_or(answer.clone(), |place| {
                    format!("{}: {}", label(card, place), one_line(&answer))
                }))
            });
        let page = self.shell.global::<QuizGameAdapter>();
        page.set_shows_answers(shows_answers);
        if self.peek != peek {
            page.set_peek(blocks(peek.as_deref().unwrap_or_default()));
            self.peek = peek;
        }
    }

    fn show_card(&mut self, asked: Option<&(ShownCard, Play)>) {
        if self.shown.as_ref() == asked {
            return;
        }
        let before = std::mem::replace(&mut self.shown, asked.cloned());
        let Some((card, play)) = asked else { return self.spoken = SharedString::new() };
        if before.is_none_or(|(before, _)| before != *card) {
            self.spoken = spoken(&self.shell, card);
        }
        let struck: Vec<_> = play.tries.iter().filter_map(|attempt| attempt.choice).collect();
        self.shell.global::<QuizGameAdapter>().set_card(question_card(card, &struck));
    }

    fn show_board(&self, quiz: &Scene) {
        let tile = |&tile: &Tile| {
            let play = quiz.played(tile).map(|(_, play)| play);
            BoardTile {
                column: count(tile.column),
                row: count(tile.row),
                value: quiz.values.get(tile.row).copied().map_or(0, count),
                mark: play.map_or(TileMark::Open, |play| mark(play.verdict())),
                team: play.and_then(Play::deciding).map_or(0, |deciding| count(deciding.team)),
            }
        };
        sync(&self.tiles, quiz.tiles.iter().map(tile));
        sync(&self.topics, quiz.topics.iter().map(|topic| heading(topic)));
        self.shell.global::<QuizBoardAdapter>().set_rows(count(quiz.values.len()));
    }
}

fn standings(names: &[SharedString], quiz: &Scene) -> impl Iterator<Item = Standing> {
    ranking(quiz).into_iter().map(move |team| {
        let ahead = (0..names.len()).filter(|&other| standing(quiz, other) < standing(quiz, team));
        Standing {
            team: count(team),
            name: isolate(&names[team]),
            score: slint::format!("{}", quiz.scores[team]),
            rank: count(1 + ahead.count()),
        }
    })
}
