//! The report on a game, a study or a class: who answered what, on the screen and as a spreadsheet.

use std::cmp::Reverse;
use std::collections::HashMap;

use games::contest::{Card, DrillScene, Play, Scene, Setup, ShownCard, Spot, Try, Verdict};
use questions::{Item, MixedBank, MixedBoard};
use rand::Rng;
use slint::SharedString;

use crate::quiz::classes::Game;
use crate::quiz::data::GameNotes;
use crate::quiz::words::{
    blocks, card_title, class_name, has_picture, mark, one_line, question_card, story, team_names,
};
use crate::shell::{Shell, count, index, isolate, model};
use crate::ui::{QuestionCard, QuizReportAdapter, QuizWords, ReportLine, TileMark};

/// Where no one team answered, ticks borrow the green one's colour and crosses the red one's.
const GREEN: usize = 2;
const RED: usize = 0;
/// How many of a class's missed questions are listed, which is what one board always holds.
const BOARDFUL: usize = 30;

pub(crate) const QUESTION_HEADINGS: [&str; 4] = ["Topic", "Value", "Question", "Right answer"];

/// The missed questions first.
#[derive(Default)]
pub(crate) struct Report {
    /// Of the board, or of the class.
    title: String,
    is_of_class: bool,
    lines: Vec<ReportLine>,
    cards: Vec<QuestionCard>,
    /// How many of the first lines were missed.
    missed_lines: usize,
    /// The missed questions, with their topics, to make a board of.
    missed: Vec<Item>,
    /// A heading and the rows. Like the logs, it stays in English.
    table: Vec<Vec<String>>,
}

impl Report {
    pub(crate) fn show(&self, shell: &Shell) {
        let (lines, page) = (&self.lines, shell.global::<QuizReportAdapter>());
        page.set_of_class(self.is_of_class);
        page.set_class(class_name(&self.title));
        page.set_can_make_board(!self.missed.is_empty());
        page.set_missed(count(self.missed_lines));
        page.set_lines(model(lines.iter().cloned()));
    }

    /// Shows the question of one line, and says whether there is such a line.
    pub(crate) fn show_card(&self, shell: &Shell, at: i32) -> bool {
        let Some(card) = self.cards.get(index(at)) else { return false };
        let page = shell.global::<QuizReportAdapter>();
        page.set_card(card.clone());
        page.set_shown(at);
        true
    }

    /// The line whose question was shown last.
    pub(crate) fn shown(&self, shell: &Shell) -> Option<usize> {
        Some(index(shell.global::<QuizReportAdapter>().get_shown()))
            .filter(|&at| at < self.cards.len())
    }

    /// A name for the spreadsheet, and its content.
    pub(crate) fn csv(&self, shell: &Shell) -> (SharedString, Vec<u8>) {
        let name = shell.global::<QuizWords>().invoke_results_file(self.title.as_str().into());
        (name, questions::safe_csv_of_scores(&self.table).into())
    }

    /// A board of the missed questions, if there are any.
    pub(crate) fn board(&self, shell: &Shell, rng: &mut impl Rng) -> Option<MixedBoard> {
        let title = shell.global::<QuizWords>().invoke_missed_board(self.title.trim().into());
        Some(MixedBank::new(title, self.missed.clone()).ok()?.deal(&[], rng).board)
    }

    fn new(title: &str, more_headings: &[&str]) -> Self {
        let headings = QUESTION_HEADINGS.iter().chain(more_headings);
        let table = vec![headings.map(|&heading| heading.to_owned()).collect()];
        Self { title: title.to_owned(), table, ..Self::default() }
    }

    /// The spreadsheet has a row for each try, and every row has what a gradebook needs of the game.
    pub(super) fn of_game(shell: &Shell, quiz: &Scene, setup: &Setup, notes: &GameNotes) -> Self {
        let (names, title) = (team_names(shell, &quiz.teams), quiz.title.as_str());
        let of_try = ["Picked by", "Passed to", "Answer given", "Result", "Answered by", "Points"];
        let headings = [&of_try[..], &["Date", "Class", "Board"]].concat();
        let mut report = Self::new(format!("{} {title}", notes.class).trim(), &headings);
        report.table[0].extend(names.iter().map(|name| format!("Final score: {name}")));
        let date = notes.date();

        for (card, play) in &quiz.report {
            let team = play.deciding().map_or(play.picker, |deciding| deciding.team);
            report.add_line(card, story(shell, &names, card, play), mark(play.verdict()), team);
            if play.was_missed() {
                report.missed_lines += 1;
                report.missed.extend(taught(setup, play).map(placed));
            }
            let round = if let Spot::Tile(round, _) = card.spot { round } else { 0 };
            let board = setup.rounds().nth(round).map_or(title, |round| round.board().title());
            let tries = play.tries.iter().map(Some).chain(play.tries.is_empty().then_some(None));
            for attempt in tries {
                let of_game = [date.as_str(), &notes.class, board].map(str::to_owned);
                let scores = quiz.scores.iter().map(i64::to_string);
                let of_try = try_cells(&names, card, play, attempt).into_iter();
                report.add_row(card, of_try.chain(of_game).chain(scores));
            }
        }
        report
    }

    pub(super) fn of_study(shell: &Shell, study: &DrillScene) -> Self {
        let words = shell.global::<QuizWords>();
        let mut report = Self::new(&study.title, &["Times missed", "Wrong answers"]);
        for (card, misses) in &study.report {
            let wrong: Vec<_> = misses.iter().flatten().map(|choice| one_line(choice)).collect();
            let (times, listed) = (misses.len(), wrong.join("; "));
            let (story, mark) = match times {
                0 => (words.invoke_right_first_time(), TileMark::Right),
                _ if wrong.is_empty() => (words.invoke_missed_open(count(times)), TileMark::Wrong),
                _ => (words.invoke_missed(count(times), isolate(&listed)), TileMark::Wrong),
            };
            report.missed_lines += usize::from(times > 0);
            report.add_line(card, story, mark, GREEN);
            report.add_row(card, [times.to_string(), listed]);
        }
        report
    }

    /// The questions that were missed most often in `games`, wherever each stood on a board.
    pub(crate) fn of_class<'a>(
        shell: &Shell,
        class: &str,
        games: impl Iterator<Item = &'a Game>,
    ) -> Self {
        let (mut tallies, mut places) = (Vec::new(), HashMap::new());
        for record in games.map(|game| &game.record) {
            for play in record.state().plays() {
                let Some(card) = taught(record.setup(), play) else { continue };
                let question = (card.item().text(), card.item().right_answer());
                let place = *places.entry(question).or_insert_with(|| {
                    tallies.push((card, 0, 0));
                    tallies.len() - 1
                });
                let (_, missed, asked) = &mut tallies[place];
                (*missed, *asked) = (*missed + i32::from(play.was_missed()), *asked + 1);
            }
        }
        tallies.retain(|&(_, missed, _)| missed > 0);
        tallies.sort_by_key(|&(_, missed, asked)| (Reverse(missed), asked));

        let mut report = Self::new(class, &["Times missed", "Times asked", "Class"]);
        report.is_of_class = true;
        for (card, missed, asked) in tallies.into_iter().take(BOARDFUL) {
            let shown = ShownCard::revealed(card);
            let story = shell.global::<QuizWords>().invoke_missed_of(missed, asked);
            report.add_line(&shown, story, TileMark::Wrong, RED);
            report.add_row(&shown, [missed.to_string(), asked.to_string(), class.to_owned()]);
            report.missed.push(placed(card));
        }
        report
    }

    fn add_line(&mut self, card: &ShownCard, story: SharedString, mark: TileMark, team: usize) {
        let answer = card.answer.as_deref().unwrap_or_default();
        self.lines.push(ReportLine {
            title: card_title(card),
            blocks: blocks(&card.text),
            answer: blocks(answer),
            answer_text: isolate(&one_line(answer)),
            story,
            mark,
            team: count(team),
        });
        self.cards.push(question_card(card, &[]));
    }

    fn add_row(&mut self, card: &ShownCard, more: impl IntoIterator<Item = String>) {
        self.table.push(question_cells(card).into_iter().chain(more).collect());
    }
}

/// What goes under [`QUESTION_HEADINGS`].
pub(crate) fn question_cells(card: &ShownCard) -> [String; 4] {
    let value = match card.spot {
        Spot::Final => "final".to_owned(),
        Spot::TieBreak => "tie-break".to_owned(),
        _ => card.value.to_string(),
    };
    [card.topic.clone(), value, cell(&card.text), cell(card.answer.as_deref().unwrap_or_default())]
}

fn try_cells(
    names: &[SharedString],
    card: &ShownCard,
    play: &Play,
    attempt: Option<&Try>,
) -> [String; 6] {
    let team = attempt.map_or("", |attempt| &names[attempt.team]);
    let given = attempt.and_then(|attempt| card.choice(attempt.choice?));
    [
        if matches!(card.spot, Spot::Tile(..)) { &names[play.picker] } else { "" },
        if play.was_passed { team } else { "" },
        &given.map(cell).unwrap_or_default(),
        match attempt.map(|attempt| attempt.verdict) {
            Some(Verdict::Right) => "right",
            Some(Verdict::Wrong) => "wrong",
            Some(Verdict::Discarded) | None => "discarded",
        },
        team,
        &attempt.map_or(0, |attempt| attempt.points).to_string(),
    ]
    .map(str::to_owned)
}

/// A text as it was typed, unless a picture must give way to its description.
pub(crate) fn cell(text: &str) -> String {
    if has_picture(text) { one_line(text) } else { text.to_owned() }
}

/// The question of a play, unless it is the tie-break, which need not belong to the lesson.
fn taught<'a>(setup: &'a Setup, play: &Play) -> Option<Card<'a>> {
    setup.card(play.spot).filter(|_| play.spot != Spot::TieBreak)
}

/// A question that carries its topic, and is as hard as its tile was worth.
fn placed(card: Card) -> Item {
    let hardness = u8::try_from(card.value() / 100).unwrap_or(u8::MAX);
    card.item().clone().with_topic(card.topic()).with_difficulty(hardness)
}
