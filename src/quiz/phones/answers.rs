//! The report on each pupil's answers, on the screen and as a spreadsheet. It never leaves the host.

use games::contest::{Scene, ShownCard};
use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::data::{Ballot, Pupil, Register, key};
use crate::quiz::table::{QUESTION_HEADINGS, cell, question_cells};
use crate::quiz::words::{called, card_title, directed, team_names};
use crate::shell::{Handle, Shell, count, index, isolate, model};
use crate::ui::{PupilLine, PupilWords, QuizPupilsAdapter, QuizWords};

/// The pupils of the game whose report is open.
#[derive(Default)]
pub(super) struct Reported {
    register: Register,
    /// The line whose answers are listed.
    opened: Option<usize>,
}

/// A pupil's answer to a question that has been played.
struct Answer<'a> {
    card: &'a ShownCard,
    ballot: Option<&'a Ballot>,
}

impl Answer<'_> {
    /// Only a choice can be marked.
    fn is_right(&self) -> Option<bool> {
        let Some(&Ballot::Choice(place)) = self.ballot else { return None };
        Some(self.card.key == Some(place))
    }
}

fn answers<'a>(quiz: &'a Scene, pupil: &'a Pupil) -> impl Iterator<Item = Answer<'a>> + Clone {
    quiz.report.iter().map(|(card, _)| Answer { card, ballot: pupil.ballot(&key(card.spot)) })
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizPupilsAdapter>();
    page.on_open(room.call1(|room, at| {
        let opened = &mut room.phones.reported.opened;
        *opened = Some(index(at)).filter(|&at| *opened != Some(at));
        room.list_answers();
    }));
    page.on_save(room.call(QuizRoom::save_answers));
}

impl QuizRoom {
    /// Finds the pupils of the game on the table, and says whether there are any.
    pub(in crate::quiz) fn report_on_pupils(&mut self) -> bool {
        let Some(view) = self.table.view() else { return false };
        let mut register = match self.table.file() {
            game if game == self.phones.game => self.phones.class.register.clone(),
            game => self.shell.store().load(&Register::file(game)).unwrap_or_default(),
        };
        register.fit(view.scene.teams.len());
        self.phones.reported = Reported { register, opened: None };
        !self.phones.reported.register.pupils.is_empty()
    }

    pub(in crate::quiz) fn show_pupils_answers(&mut self) {
        let Some(view) = self.table.view() else { return };
        let (quiz, register) = (&view.scene, &self.phones.reported.register);
        let (teams, words) =
            (team_names(&self.shell, &quiz.teams), self.shell.global::<PupilWords>());
        let marked = count(quiz.report.iter().filter(|(card, _)| card.key.is_some()).count());
        let line = |at: usize| {
            let pupil = &register.pupils[at];
            let right =
                answers(quiz, pupil).filter(|answer| answer.is_right() == Some(true)).count();
            let given = answers(quiz, pupil).filter(|answer| answer.ballot.is_some()).count();
            let summary = words.invoke_summary(
                isolate(&teams[pupil.team]),
                count(right),
                marked,
                count(given),
            );
            PupilLine { name: directed(&pupil.name), team: count(pupil.team), summary }
        };
        self.shell
            .global::<QuizPupilsAdapter>()
            .set_lines(model(register.in_order().into_iter().map(line)));
        self.list_answers();
    }

    fn list_answers(&self) {
        let (page, register) =
            (self.shell.global::<QuizPupilsAdapter>(), &self.phones.reported.register);
        let opened = self.phones.reported.opened;
        page.set_opened(opened.map_or(-1, count));
        let at = opened.and_then(|line| register.in_order().get(line).copied());
        let Some((at, view)) = at.zip(self.table.view()) else { return };
        let lines =
            answers(&view.scene, &register.pupils[at]).map(|answer| self.answer_line(&answer));
        page.set_answers(Vec::from_iter(lines).join("\n").into());
    }

    fn answer_line(&self, answer: &Answer) -> String {
        let words = self.shell.global::<PupilWords>();
        let given: SharedString = match answer.ballot {
            None => words.invoke_silent(),
            Some(Ballot::Pass) => words.invoke_passed(),
            Some(Ballot::Words(typed)) => isolate(typed),
            Some(&Ballot::Choice(place)) => {
                let mark = if answer.is_right() == Some(true) {
                    words.invoke_right()
                } else {
                    words.invoke_wrong()
                };
                slint::format!("{} ({mark})", isolate(&called(answer.card, place)))
            }
        };
        format!(
            "{}: {given}",
            self.shell.global::<QuizWords>().invoke_card_title(card_title(answer.card))
        )
    }

    /// A row for each pupil and question. Like the teams' report, it stays in English.
    fn save_answers(&mut self) {
        let Some((view, notes)) = self.table.view().zip(self.table.notes()) else { return };
        let (quiz, register) = (&view.scene, &self.phones.reported.register);
        let teams = team_names(&self.shell, &quiz.teams);
        let of_game = [notes.date(), notes.class.clone(), quiz.title.clone()];
        let headings = [
            &["Pupil", "Team"][..],
            &QUESTION_HEADINGS,
            &["Answer given", "Result", "Date", "Class", "Board"],
        ];
        let mut table = vec![Vec::from_iter(headings.concat().into_iter().map(str::to_owned))];
        for pupil in register.in_order().into_iter().map(|at| &register.pupils[at]) {
            table.extend(answers(quiz, pupil).map(|answer| {
                let (given, result) = match answer.ballot {
                    None => (String::new(), "no answer"),
                    Some(Ballot::Pass) => (String::new(), "pass"),
                    Some(Ballot::Words(typed)) => (typed.clone(), "not marked"),
                    Some(&Ballot::Choice(place)) => (
                        answer.card.choice(place).map(cell).unwrap_or_default(),
                        if answer.is_right() == Some(true) { "right" } else { "wrong" },
                    ),
                };
                let who = [pupil.name.clone(), teams[pupil.team].to_string()];
                [&who[..], &question_cells(answer.card), &[given, result.to_owned()], &of_game]
                    .concat()
            }));
        }
        let title = slint::format!("{} {}", notes.class, quiz.title);
        let name = self.shell.global::<QuizWords>().invoke_pupils_file(title);
        self.save_csv(name.trim(), questions::safe_csv_of_scores(&table));
    }
}
