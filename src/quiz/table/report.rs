//! The report after a game or a study: who answered what, on the screen and as a spreadsheet.

use games::quiz::{Scene, ShownCard, StudyScene, Verdict};
use slint::SharedString;

use crate::quiz::words::{blocks, mark, one_line, question_card, quoted, story, team_names};
use crate::shell::{Shell, count, index, isolate, model};
use crate::ui::{QuestionCard, QuizReportAdapter, QuizWords, ReportLine, TileMark};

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

impl Report {
    pub(crate) fn show(&self, shell: &Shell) {
        let (lines, page) = (&self.lines, shell.global::<QuizReportAdapter>());
        page.set_missed(count(lines.iter().filter(|line| line.mark != TileMark::Right).count()));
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

    /// A name for the spreadsheet, and its content.
    pub(crate) fn csv(&self) -> (String, Vec<u8>) {
        (format!("{} results", self.title), questions::safe_csv(&self.table).into())
    }

    fn new(title: &str, more_headings: &[&str]) -> Self {
        let headings = ["Topic", "Value", "Question", "Right answer"].iter().chain(more_headings);
        let table = vec![headings.map(|&heading| heading.to_owned()).collect()];
        Self { title: title.to_owned(), table, ..Self::default() }
    }

    pub(super) fn of_game(shell: &Shell, quiz: &Scene) -> Self {
        let names = team_names(shell, &quiz.teams);
        let headings = ["Picked by", "Passed to", "Answer given", "Result"];
        let mut report = Self::new(&quiz.title, &headings);
        for &(ref card, play) in &quiz.report {
            let cells = [
                names[play.picker].as_str(),
                if play.was_passed() { &names[play.team] } else { "" },
                play.choice.and_then(|place| card.choice(place)).unwrap_or_default(),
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

    pub(super) fn of_study(shell: &Shell, study: &StudyScene) -> Self {
        let words = shell.global::<QuizWords>();
        let mut report = Self::new(&study.title, &["Times missed", "Wrong answers"]);
        for (card, wrong) in &study.report {
            let wrong: Vec<_> = wrong.iter().map(|choice| one_line(choice)).collect();
            let (times, listed) = (wrong.len(), wrong.join("; "));
            let (story, mark) = match times {
                0 => (words.invoke_right_first_time(), TileMark::Right),
                _ => (words.invoke_missed(count(times), isolate(&listed)), TileMark::Wrong),
            };
            report.add(card, story, mark, STUDY_COLOUR, &[&times.to_string(), &listed]);
        }
        report
    }

    fn add(
        &mut self,
        card: &ShownCard,
        story: SharedString,
        mark: TileMark,
        team: usize,
        more: &[&str],
    ) {
        let right = card.right_choice().unwrap_or_default();
        self.lines.push(ReportLine {
            topic: quoted(&card.topic),
            value: count(card.value),
            blocks: blocks(&card.text),
            answer: isolate(&one_line(right)),
            story,
            mark,
            team: count(team),
        });
        self.cards.push(question_card(card));
        let value = card.value.to_string();
        let cells = [card.topic.as_str(), &value, &card.text, right];
        self.table.push(cells.iter().chain(more).map(|&cell| cell.to_owned()).collect());
    }
}
