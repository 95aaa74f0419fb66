//! Handing questions to the user through the device's save dialog: as a spreadsheet, as a PDF, or
//! as a file for another Parlor.

use std::collections::BTreeSet;

use parlor_jobs::backup::Files;
use parlor_jobs::picture::{self, Picture};
use parlor_jobs::print::{Labels, Paper, Print, Questions};
use parlor_jobs::share::Share;
use parlor_jobs::{Job, bank};
use questions::{Item, MAX_ILLUSTRATED_BYTES, MixedBoard, PictureId};

use super::built_in_picture;
use crate::quiz::QuizRoom;
use crate::quiz::data::BoardId;
use crate::shell::count;
use crate::storage::Unusable;
use crate::ui::{QuizWords, Theme};

/// Short enough for any file system, in any script.
const LONGEST_NAME: usize = 60;
/// The regions whose printers take Letter, and not A4.
const LETTER_REGIONS: [&str; 4] = ["-US", "-CA", "-MX", "-PH"];

impl QuizRoom {
    pub(crate) fn save_csv(&self, title: &str, csv: impl Into<Vec<u8>>) {
        self.shell.save_file(&file_name(title, "csv"), csv.into());
    }

    pub(super) fn export(&mut self, id: BoardId) {
        let title = self.title_of(&id);
        if self.draft(&id).is_some() {
            self.deal(&id, &[], move |room, board, _| room.save_csv(&title, board.to_csv()));
        } else {
            self.run_job_on(
                &id,
                |stored| bank::Export { stored },
                move |room, csv| room.save_csv(&title, csv.into_vec()),
            );
        }
    }

    pub(super) fn share(&mut self, id: BoardId) {
        let title = self.title_of(&id).to_string();
        let name = file_name(&title, "parlor");
        self.run_job_on_all_of(
            id,
            |questions, pictures| Share { title, questions, pictures },
            move |room, file| {
                if file.len() > MAX_ILLUSTRATED_BYTES {
                    let words = room.shell.global::<QuizWords>();
                    room.shell
                        .warn(words.invoke_too_large_to_share(count(MAX_ILLUSTRATED_BYTES >> 20)));
                } else {
                    room.shell.save_file(&name, file.into_vec());
                }
            },
        );
    }

    pub(super) fn print(&mut self, id: BoardId, paper: Paper) {
        let (title, words) = (self.title_of(&id).to_string(), self.shell.global::<QuizWords>());
        let labels = Labels {
            subtitle: words.invoke_paper(matches!(paper, Paper::AnswerKey)).into(),
            name: words.invoke_pupil_name().into(),
            date: words.invoke_date().into(),
            final_question: words.invoke_final().into(),
            tie_break: words.invoke_tie_break().into(),
            rtl: self.shell.global::<Theme>().get_rtl(),
        };
        let name = file_name(&format!("{title} {}", labels.subtitle), "pdf");
        let locale = self.shell.platform().locale().unwrap_or_default();
        let letter_size = LETTER_REGIONS.iter().any(|region| locale.ends_with(region));
        self.run_job_on_all_of(
            id,
            move |questions, pictures| Print {
                paper,
                title,
                questions,
                labels,
                pictures,
                letter_size,
            },
            move |room, printed| {
                if printed.lacks_letters {
                    room.shell.warn(room.shell.global::<QuizWords>().invoke_lacks_letters());
                }
                if printed.left_out > 0 {
                    room.shell.warn(
                        room.shell
                            .global::<QuizWords>()
                            .invoke_not_printed(count(printed.left_out)),
                    );
                }
                room.shell.save_file(&name, printed.pdf.into_vec());
            },
        );
    }

    /// Runs a job that takes a board or a bank with its pictures.
    fn run_job_on_all_of<T, J: Job<Output = Result<T, Unusable>>>(
        &mut self,
        id: BoardId,
        job: impl FnOnce(Questions, Vec<Picture>) -> J + 'static,
        done: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let bank_file = id.bank_file();
        let run = move |room: &mut Self, board: Option<MixedBoard>, shown: BTreeSet<PictureId>| {
            let names = shown.iter().flat_map(|&id| picture::files(id));
            let names = names.chain([bank_file.clone()]).collect();
            let job = move |mut files: Files| {
                let stored = files.remove(&bank_file).unwrap_or_default();
                let found = |id| {
                    let bytes = picture::files(id).iter().find_map(|name| files.remove(name));
                    bytes.map(|bytes| Picture { id, bytes }).or_else(|| built_in_picture(id))
                };
                let pictures = shown.into_iter().filter_map(found).collect();
                job(board.map_or(Questions::Bank(stored), Questions::Board), pictures)
            };
            room.run_job_with(names, job, |room, output| match output {
                Ok(output) => done(room, output),
                Err(_) => room.shell.toast(room.shell.global::<QuizWords>().invoke_board_gone()),
            });
        };
        if self.draft(&id).is_some() {
            self.deal(&id, &[], |room, board, _| {
                let shown = board.items().flat_map(Item::pictures).collect();
                run(room, Some(board), shown);
            });
        } else {
            let list = |stored| bank::ListPictures { stored };
            self.run_job_on(&id, list, |room, shown| run(room, None, shown));
        }
    }
}

fn file_name(title: &str, extension: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let name: String = name.chars().take(LONGEST_NAME).collect();
    format!("{}.{extension}", if name.is_empty() { "Parlor" } else { name.trim_end() })
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_makes_a_plain_file_name() {
        let names = ["Unit 3: cells/tissues?", "../..", "חידון"]
            .map(|title| super::file_name(title, "csv"));
        assert_eq!(names, ["Unit 3 cells tissues.csv", "Parlor.csv", "חידון.csv"]);
    }
}
