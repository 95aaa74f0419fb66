//! Handing a spreadsheet to the user, through the device's save dialog.

use crate::quiz::QuizRoom;

/// Short enough for any file system, in any script.
const LONGEST_NAME: usize = 60;

impl QuizRoom {
    pub(crate) fn save_csv(&self, title: &str, csv: impl Into<Vec<u8>>) {
        self.shell.save_file(&file_name(title), csv.into());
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
