//! Handing a spreadsheet to the user, through the device's save dialog.

use super::QuizRoom;
use crate::ui::QuizWords;

/// Short enough for any file system, in any script.
const LONGEST_NAME: usize = 60;

impl QuizRoom {
    pub(super) fn save_csv(&self, title: &str, csv: impl Into<Vec<u8>>) {
        let tell = self.this.call1(|room, result: std::io::Result<Option<()>>| {
            let words = room.shell.global::<QuizWords>();
            match result {
                Ok(Some(())) => room.shell.toast(words.invoke_saved()),
                Ok(None) => {}
                Err(error) => room.shell.toast(words.invoke_not_saved(room.shell.cause(&error))),
            }
        });
        self.shell.platform().save_file(&file_name(title), csv.into(), Box::new(tell));
    }
}

fn file_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let name: String = name.chars().take(LONGEST_NAME).collect();
    format!("{}.csv", if name.is_empty() { "questions" } else { name.trim_end() })
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_makes_a_plain_file_name() {
        let names = ["Unit 3: cells/tissues?", "../..", "חידון"].map(super::file_name);
        assert_eq!(names, ["Unit 3 cells tissues.csv", "questions.csv", "חידון.csv"]);
    }
}
