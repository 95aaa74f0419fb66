//! Writes CSV that spreadsheets open safely and that reads back as it was.

use crate::{Bank, Board, Item, MixedBank, MixedBoard, Question};

/// The first cell of an exported board. The title and the size follow it.
pub(crate) const BOARD_MARK: &str = "Parlor board";
/// The first cell of an exported bank. The title follows it.
pub(crate) const BANK_MARK: &str = "Parlor questions";

/// The heading of the column with the answers of open questions.
pub(crate) const OPEN_ANSWER: &str = "Open answer";
/// The heading of the column that says "yes" where the choices are not to be shuffled.
pub(crate) const KEEP_ORDER: &str = "Keep order";
/// The heading of the column that says which of the three below a row is, if any.
pub(crate) const SPECIAL: &str = "Special";
pub(crate) const DOUBLE: &str = "Double";
pub(crate) const FINAL: &str = "Final";
pub(crate) const TIE_BREAK: &str = "Tie-break";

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
    write_csv(rows, needs_guard)
}

/// Like [`safe_csv`], but a negative whole number stays a number that a spreadsheet can add up.
///
/// ```
/// assert_eq!(questions::safe_csv_of_scores([["-1+1", "-200"]]), "\u{feff}'-1+1,-200\r\n");
/// ```
pub fn safe_csv_of_scores(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    write_csv(rows, |cell| needs_guard(cell) && !cell.parse().is_ok_and(i64::is_negative))
}

fn write_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    needs_guard: fn(&str) -> bool,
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
        Numbers|100|What is \\(7 \\times 8\\)?|54|58|56|64|C|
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
        MixedBoard::from(self.clone()).to_csv()
    }
}

impl Bank {
    /// The bank as a sheet with a row for each question, which [`read`](crate::read) gives back.
    pub fn to_csv(&self) -> String {
        MixedBank::from(self.clone()).to_csv()
    }
}

impl MixedBoard {
    /// The board as a sheet with a row for each tile, the final and the tie-break, which
    /// [`read`](crate::read) gives back whole. Of a picture it holds only the reference.
    pub fn to_csv(&self) -> String {
        let mut rows = Vec::new();
        for (column, topic) in self.topics().iter().enumerate() {
            for (row, (&value, tile)) in self.values().iter().zip(topic.questions()).enumerate() {
                let special = if self.doubles().contains(&(column, row)) { DOUBLE } else { "" };
                let (topic, value, item) = (topic.name(), Some(value), tile.as_ref());
                rows.push(Row { topic, value, item, special });
            }
        }
        rows.extend(self.final_question().map(|item| Row::of(item, FINAL)));
        rows.extend(self.tie_break().map(|item| Row::of(item, TIE_BREAK)));
        let size = format!("{} x {}", self.topics().len(), self.values().len());
        sheet(&[BOARD_MARK, self.title(), &size], &rows)
    }
}

impl MixedBank {
    /// The bank as a sheet with a row for each question, which [`read`](crate::read) gives back.
    /// Of a picture it holds only the reference.
    pub fn to_csv(&self) -> String {
        let rows = Vec::from_iter(self.questions().iter().map(|item| Row::of(item, "")));
        sheet(&[BANK_MARK, self.title()], &rows)
    }
}

struct Row<'a> {
    topic: &'a str,
    value: Option<u32>,
    /// `None` for a gap.
    item: Option<&'a Item>,
    special: &'static str,
}

impl<'a> Row<'a> {
    fn of(item: &'a Item, special: &'static str) -> Self {
        Self { topic: item.topic().unwrap_or(""), value: item.value(), item: Some(item), special }
    }
}

fn sheet(title: &[&str], rows: &[Row]) -> String {
    const USUAL_CHOICES: usize = 4;
    let letter = |index| ('A'..).nth(index).map(String::from);
    let cells = |cell: &dyn Fn(&Item) -> Option<String>| {
        Vec::from_iter(rows.iter().map(|row| row.item.and_then(cell)))
    };
    let mut table = vec![Vec::new(); 1 + rows.len()];
    // A column that few boards need is left out where it is empty.
    let mut add = |heading: &str, is_usual: bool, cells: Vec<Option<String>>| {
        if is_usual || cells.iter().flatten().any(|cell| !cell.is_empty()) {
            let column = [Some(heading.to_owned())].into_iter().chain(cells);
            table.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell.unwrap_or_default()));
        }
    };

    add("Topic", true, rows.iter().map(|row| Some(row.topic.to_owned())).collect());
    add("Value", true, rows.iter().map(|row| Some(row.value?.to_string())).collect());
    add("Question", true, cells(&|item| Some(item.text().to_owned())));
    for index in 0..Question::MAX_CHOICES {
        let heading = format!("Choice {}", letter(index).unwrap_or_default());
        add(&heading, index < USUAL_CHOICES, cells(&|item| item.choices().get(index).cloned()));
    }
    add("Correct letter", true, cells(&|item| letter(item.key()?)));
    add(
        OPEN_ANSWER,
        false,
        cells(&|item| item.key().is_none().then(|| item.right_answer().into())),
    );
    add("Explanation", true, cells(&|item| item.explanation().map(String::from)));
    add("Difficulty", false, cells(&|item| Some(item.difficulty()?.to_string())));
    add(
        KEEP_ORDER,
        false,
        cells(&|item| item.as_choice()?.has_fixed_order().then(|| "yes".into())),
    );
    add(SPECIAL, false, rows.iter().map(|row| Some(row.special.to_owned())).collect());

    let title = title.iter().map(|&cell| cell.to_owned()).collect();
    safe_csv([title].into_iter().chain(table))
}
