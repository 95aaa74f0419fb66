//! The report after a game or a study: who answered what, on the screen and as a spreadsheet.

use games::Record;
use games::quiz::{Card, Quiz, Study, Verdict};
use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::table::view::{mark, story, team_names};
use crate::quiz::words::{blocks, one_line, question_card};
use crate::shell::{Handle, Shell, count, index, isolate, model};
use crate::ui::{QuestionCard, QuizPage, QuizReportAdapter, QuizWords, ReportLine, TileMark};

/// Studying has no teams, and borrows the green one's colour for its ticks.
const STUDY_COLOUR: usize = 2;

/// The missed questions first.
#[derive(Default)]
pub(crate) struct Report {
    title: String,
    lines: Vec<ReportLine>,
    cards: Vec<QuestionCard>,
    /// A heading and a row for each line. Like the logs, it stays in English.
    table: Vec<Vec<String>>,
}

pub(in crate::quiz) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizReportAdapter>();
    page.on_show(room.call1(|room, at| {
        if let Some(card) = room.report.cards.get(index(at)) {
            let page = room.shell.global::<QuizReportAdapter>();
            page.set_card(card.clone());
            page.set_shown(at);
            room.open(QuizPage::Review);
        }
    }));
    page.on_save(room.call(|room| {
        let name = format!("{} results", room.report.title);
        room.save_csv(&name, questions::safe_csv(&room.report.table));
    }));
}

impl QuizRoom {
    pub(crate) fn show_report(&mut self) {
        self.report = if self.trail.contains(&QuizPage::Study) {
            self.lesson.as_ref().map(|lesson| Report::of_study(&self.shell, lesson.record()))
        } else {
            self.contest.as_ref().map(|contest| Report::of_game(&self.shell, contest.record()))
        }
        .unwrap_or_default();
        let (lines, page) = (&self.report.lines, self.shell.global::<QuizReportAdapter>());
        page.set_missed(count(lines.iter().filter(|line| line.mark != TileMark::Right).count()));
        page.set_lines(model(lines.iter().cloned()));
    }
}

impl Report {
    fn new(title: &str, more_headings: &[&str]) -> Self {
        let headings = ["Topic", "Value", "Question", "Right answer"].iter().chain(more_headings);
        let table = vec![headings.map(|&heading| heading.to_owned()).collect()];
        Self { title: title.to_owned(), table, ..Self::default() }
    }

    fn of_game(shell: &Shell, record: &Record<Quiz>) -> Self {
        let (quiz, names) = (record.state(), team_names(shell, record));
        let headings = ["Picked by", "Passed to", "Answer given", "Result"];
        let mut report = Self::new(quiz.board().board().title(), &headings);
        for (card, play) in quiz.report() {
            let cells = [
                names[play.picker].as_str(),
                if play.was_passed() { &names[play.team] } else { "" },
                play.choice.and_then(|place| card.choices().nth(place)).unwrap_or_default(),
                match play.verdict {
                    Verdict::Right => "right",
                    Verdict::Wrong => "wrong",
                    Verdict::Discarded => "discarded",
                },
            ];
            report.add(card, story(shell, &names, card, play), mark(play), play.team, &cells);
        }
        report
    }

    fn of_study(shell: &Shell, record: &Record<Study>) -> Self {
        let (study, words) = (record.state(), shell.global::<QuizWords>());
        let mut report =
            Self::new(study.board().board().title(), &["Times missed", "Wrong answers"]);
        for card in study.report() {
            let choices = card.question().choices();
            let wrong = study.misses(card.tile()).map(|miss| one_line(&choices[miss.given]));
            let wrong: Vec<String> = wrong.collect();
            let (times, listed) = (wrong.len(), wrong.join("; "));
            let (story, mark) = match times {
                0 => (words.invoke_right_first_time(), TileMark::Right),
                _ => (words.invoke_missed(count(times), isolate(&listed)), TileMark::Wrong),
            };
            report.add(card, story, mark, STUDY_COLOUR, &[&times.to_string(), &listed]);
        }
        report
    }

    fn add(&mut self, card: Card, story: SharedString, mark: TileMark, team: usize, more: &[&str]) {
        let question = card.question();
        self.lines.push(ReportLine {
            topic: isolate(card.topic()),
            value: count(card.value()),
            blocks: blocks(question.text()),
            answer: isolate(&one_line(question.right_choice())),
            story,
            mark,
            team: count(team),
        });
        self.cards.push(question_card(card, true));
        let value = card.value().to_string();
        let cells = [card.topic(), &value, question.text(), question.right_choice()];
        self.table.push(cells.iter().chain(more).map(|&cell| cell.to_owned()).collect());
    }
}
