//! What the class's screen is told: a spectator's view, and what the moderator has put up beside the game.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use games::contest::{Contest, Phase, Play, Scene, ShownCard};
use games::session::{Seat, View};
use questions::{PictureId, pictures_in};
use serde::{Deserialize, Serialize};

use crate::quiz::data::Countdown;
use crate::quiz::table::{Marks, Stage};
use crate::quiz::words::shortened_but_for_pictures;
use crate::shell::{LONGEST_LINE, Poster, Shell, count, shortened};
use crate::ui::{QuizNav, QuizPupilsAdapter};

/// The most bytes of a picture in one message.
const PIECE: usize = 48 << 10;
/// No board has as many topics or rows.
const MOST_LINES: usize = 64;

#[derive(Serialize, Deserialize)]
pub(crate) struct Board {
    view: View<Scene>,
    /// The place in the scene's report of a question that is shown again.
    review: Option<usize>,
    countdown: Option<Countdown>,
    /// While the moderator is letting pupils in: the way in, and how many have come.
    poster: Option<(Poster, usize)>,
}

/// A part of a picture's file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(super) id: PictureId,
    pub(super) from: usize,
    /// That of the whole file, or 0 if the host has none.
    pub(super) length: usize,
    base64: String,
}

impl Piece {
    pub(crate) fn of(id: PictureId, file: &[u8], from: usize) -> Self {
        let bytes = file.get(from..).and_then(|rest| rest.chunks(PIECE).next()).unwrap_or_default();
        Self { id, from, length: file.len(), base64: STANDARD.encode(bytes) }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        STANDARD.decode(&self.base64).unwrap_or_default()
    }
}

fn texts(card: &ShownCard) -> impl Iterator<Item = &String> {
    [&card.text].into_iter().chain(&card.choices).chain(&card.answer).chain(&card.explanation)
}

fn texts_mut(card: &mut ShownCard) -> impl Iterator<Item = &mut String> {
    [&mut card.text]
        .into_iter()
        .chain(&mut card.choices)
        .chain(&mut card.answer)
        .chain(&mut card.explanation)
}

impl Board {
    /// It holds no more of any text than a screen shows, so that it fits a message. `view` must be a
    /// spectator's.
    pub(crate) fn new(
        view: &View<Scene>,
        review: Option<usize>,
        countdown: Option<Countdown>,
        poster: Option<(Poster, usize)>,
    ) -> Self {
        let mut view = view.clone();
        let Scene { title, board, topics, teams, asked, report, .. } = &mut view.scene;
        let mut headings = Vec::from_iter([title, board].into_iter().chain(topics).chain(teams));
        let played = report.iter_mut().enumerate().map(|(at, played)| (Some(at) == review, played));
        for (is_shown, (card, _)) in
            played.chain(asked.iter_mut().map(|asked| (review.is_none(), asked)))
        {
            for text in texts_mut(card) {
                *text = if is_shown { shortened_but_for_pictures(text) } else { String::new() };
            }
            card.topic.truncate(if is_shown { usize::MAX } else { 0 });
            headings.push(&mut card.topic);
        }
        headings.into_iter().for_each(|heading| *heading = shortened(heading, LONGEST_LINE).into());
        Self { view, review, countdown: countdown.map(Countdown::in_whole_seconds), poster }
    }

    /// Those of the question on show.
    pub(crate) fn pictures(&self) -> BTreeSet<PictureId> {
        let shown = self.reviewed().or(self.view.scene.asked.as_ref());
        shown
            .into_iter()
            .flat_map(|(card, _)| texts(card))
            .flat_map(|text| pictures_in(text))
            .collect()
    }

    /// Whether it can be drawn. One that comes from another device may be anything.
    pub(super) fn is_sound(&self) -> bool {
        let quiz = &self.view.scene;
        let (teams, mut plays) = (quiz.teams.len(), quiz.report.iter().chain(&quiz.asked));
        let fits = |(card, play): &(ShownCard, Play)| {
            let is_team =
                play.picker < teams && play.tries.iter().all(|attempt| attempt.team < teams);
            let has_sum = play.tries.iter().all(|attempt| attempt.points != i64::MIN);
            is_team && has_sum && play.tries.len() <= teams && card.choices.len() <= MOST_LINES
        };
        self.view.seat == Seat::Spectator
            && Contest::TEAMS.contains(&teams)
            && [quiz.scores.len(), quiz.highest_stakes.len()] == [teams; 2]
            && quiz.team.is_none_or(|team| team < teams)
            && quiz.topics.len().max(quiz.values.len()) <= MOST_LINES
            && quiz.tiles.len() <= quiz.topics.len() * quiz.values.len()
            && quiz
                .tiles
                .iter()
                .all(|tile| tile.column < quiz.topics.len() && tile.row < quiz.values.len())
            && (quiz.phase == Phase::Over) == self.view.is_over
            && plays.all(fits)
            && self.countdown.is_none_or(Countdown::is_valid)
    }

    pub(super) fn show(&self, shell: &Shell, stage: &mut Stage) {
        stage.show(&self.view, Marks { review: self.review, ..Marks::default() });
        stage.show_countdown(self.countdown);
        stage.show_poll(&self.view.scene, &Default::default());
        Poster::show(self.poster.as_ref().map(|(poster, _)| poster), shell);
        shell
            .global::<QuizPupilsAdapter>()
            .set_present(self.poster.as_ref().map_or(0, |&(_, pupils)| count(pupils)));
        shell.global::<QuizNav>().set_shows_board(self.poster.is_none());
    }

    fn reviewed(&self) -> Option<&(ShownCard, Play)> {
        self.view.scene.report.get(self.review?)
    }
}
