//! Writes CSV that spreadsheets open safely and that reads back as it was.

use crate::{Bank, Board, Question};

/// The first cell of an exported board. The title and the size follow it.
pub(crate) const BOARD_MARK: &str = "Parlor board";
/// The first cell of an exported bank. The title follows it.
pub(crate) const BANK_MARK: &str = "Parlor questions";

/// Writes rows as CSV in which no cell can run as a formula.
///
/// A cell that starts with `=`, `+`, `-` or `@` gets an apostrophe before it. The text starts with
/// a byte order mark, without which Excel does not take it for UTF-8.
///
/// ```
/// assert_eq!(questions::safe_csv([["Red", "=1+1"]]), "\u{feff}Red,'=1+1\r\n");
/// ```
pub fn safe_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        let cells = row.into_iter().map(|cell| match cell.as_ref() {
            cell if needs_guard(cell) => format!("'{cell}"),
            cell => cell.to_owned(),
        });
        writer.write_record(cells).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

/// Looks past apostrophes, so that the guard can be told from one that the author typed.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Takes back the apostrophe that [`safe_csv`] adds.
pub(crate) fn unguard(cell: &mut String) {
    if cell.starts_with('\'') && needs_guard(cell) {
        cell.remove(0);
    }
}

/// An example sheet for a teacher to fill in.
///
/// ```
/// let reading = questions::read(questions::template_csv().as_bytes())?;
/// assert!(!reading.questions.is_empty() && reading.skipped.is_empty());
/// # Ok::<(), questions::ReadError>(())
/// ```
pub fn template_csv() -> String {
    const SHEET: &str = "\
        Topic|Value|Question|Choice A|Choice B|Choice C|Choice D|Correct letter|Explanation
        Space|100|Which planet is closest to the Sun?|Venus|Mercury|Mars|Earth|B|
        Space|200|The Moon makes its own light.|True|False|||B|It reflects sunlight.
        Numbers|100|What is 7 × 8?|54|58|56|64|C|
        Numbers|200|Which of these is prime?|29|21|27|33|A|The others divide by 3.";
    safe_csv(SHEET.lines().map(|line| line.trim_start().split('|')))
}

impl Board {
    /// The board as a sheet with a row for each tile, which [`read`](crate::read) gives back
    /// whole, with its gaps.
    ///
    /// ```
    /// use questions::{Board, Question, Topic, read};
    ///
    /// let sums = Topic::new("Sums", vec![Some(Question::new("2 + 2?", ["3", "4"], 1)?), None]);
    /// let board = Board::new("Maths", vec![100, 200], vec![sums])?;
    /// assert_eq!(read(board.to_csv().as_bytes())?.board, Some(board));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_csv(&self) -> String {
        let size = format!("{} x {}", self.topics().len(), self.values().len());
        let rows = self.topics().iter().flat_map(|topic| {
            let tiles = self.values().iter().zip(topic.questions());
            tiles.map(|(&value, tile)| (topic.name(), Some(value), tile.as_ref()))
        });
        sheet(&[BOARD_MARK, self.title(), &size], &rows.collect::<Vec<_>>())
    }
}

impl Bank {
    /// The bank as a sheet with a row for each question, which [`read`](crate::read) gives back.
    pub fn to_csv(&self) -> String {
        let rows = self.questions().iter().map(|q| (q.topic().unwrap_or(""), q.value(), Some(q)));
        sheet(&[BANK_MARK, self.title()], &rows.collect::<Vec<_>>())
    }
}

fn sheet(title: &[&str], rows: &[(&str, Option<u32>, Option<&Question>)]) -> String {
    const USUAL_CHOICES: usize = 4;
    let letter = |index| ('A'..).nth(index).map(String::from).unwrap_or_default();
    let questions = || rows.iter().filter_map(|row| row.2);
    let width = questions().map(|q| q.choices().len()).fold(USUAL_CHOICES, usize::max);
    let graded = questions().any(|question| question.difficulty().is_some());

    let mut header = Vec::from(["Topic", "Value", "Question"].map(String::from));
    header.extend((0..width).map(|index| format!("Choice {}", letter(index))));
    header.extend(["Correct letter", "Explanation"].map(String::from));
    header.extend(graded.then(|| "Difficulty".to_owned()));

    let columns = header.len();
    let body = rows.iter().map(|&(topic, value, question)| {
        let mut cells = vec![topic.to_owned(), value.map(|v| v.to_string()).unwrap_or_default()];
        if let Some(question) = question {
            cells.push(question.text().to_owned());
            cells
                .extend((0..width).map(|i| question.choices().get(i).cloned().unwrap_or_default()));
            cells.push(letter(question.answer()));
            cells.push(question.explanation().unwrap_or_default().to_owned());
            cells.extend(question.difficulty().map(|difficulty| difficulty.to_string()));
        }
        cells.resize(columns, String::new());
        cells
    });
    let title = title.iter().map(|&cell| cell.to_owned()).collect();
    safe_csv([title, header].into_iter().chain(body))
}
