//! Rewrites a sheet that has a row for each choice as one that has a row for each question.

use super::sheet::Row;
use crate::Question;
use crate::read::headings::{Heading, Role};
use crate::read::key;
use crate::read::limits::MAX_COLUMNS;

/// One more than a question can have, so that too many are still refused.
const MOST_CHOICES: usize = Question::MAX_CHOICES + 1;

/// How many rows may stand above the header.
const TITLES: usize = 5;

/// The columns of such a sheet.
struct Stack {
    question: usize,
    choice: usize,
    /// Says whether the row's choice is right.
    flag: usize,
}

/// The flags become a key, and the choices follow the last column.
pub(super) fn widen(rows: &mut Vec<Row>) {
    let find = |at| Some((at, Stack::find(&rows[at], &rows[at + 1..])?));
    let Some((at, stack)) = (0..rows.len().min(TITLES + 1)).find_map(find) else { return };
    let (header, body) = (&rows[at], &rows[at + 1..]);
    let (width, letters) = (header.cells.len(), || ('A'..).take(MOST_CHOICES));
    let groups = Vec::from_iter(stack.groups(body));
    let most = groups.iter().map(|group| group.len()).max().unwrap_or(0);

    let mut wide = vec![header.clone()];
    wide[0].cells[stack.flag] = "Correct letter".to_owned();
    wide[0].cells.extend(letters().take(most).map(|letter| format!("Choice {letter}")));
    wide[0].cells[stack.choice].clear();
    for group in groups {
        let mut row = group[0].clone();
        row.cells.resize(width, String::new());
        row.cells[stack.choice].clear();
        row.pictures.retain(|&(column, _)| column != stack.choice);
        let mut right = Vec::new();
        for (letter, choice) in letters().zip(group) {
            let pictures = choice.pictures.iter().filter(|&&(column, _)| column == stack.choice);
            row.pictures.extend(pictures.map(|&(_, mark)| (row.cells.len(), mark)));
            row.cells.push(choice.cell(stack.choice).to_owned());
            right.extend(stack.is_right(choice).then(|| letter.to_string()));
        }
        // A flag that is not understood could mark a right choice too.
        let is_clear = |row: &Row| {
            row.cell(stack.flag).is_empty() || key::flag(row.cell(stack.flag)).is_some()
        };
        row.cells[stack.flag] =
            if group.iter().all(is_clear) { right.join(", ") } else { String::new() };
        wide.push(row);
    }
    rows.splice(at.., wide);
}

impl Stack {
    fn find(header: &Row, body: &[Row]) -> Option<Self> {
        let width = Some(header.cells.len()).filter(|width| width + MOST_CHOICES <= MAX_COLUMNS)?;
        let roles =
            Vec::from_iter(header.cells.iter().map(|cell| Some(Heading::parse(cell)?.role)));
        let headed = |among: &[Role]| {
            Vec::from_iter((0..width).filter(|&at| roles[at].is_some_and(|r| among.contains(&r))))
        };
        let is_flags = |column: &usize| {
            let cells = || body.iter().map(|row| row.cell(*column)).filter(|cell| !cell.is_empty());
            cells().filter_map(key::flag).count() * 4 >= cells().count() * 3
        };
        let answers = headed(&[Role::Choice, Role::Choices, Role::Answer, Role::Key]);
        let (flags, choices): (Vec<_>, Vec<_>) = answers.into_iter().partition(is_flags);
        let ([flag], [choice]) = (&flags[..], &choices[..]) else { return None };
        let length = |&column: &usize| body.iter().map(|row| row.cell(column).len()).sum::<usize>();
        let question = headed(&[Role::Question]).into_iter().max_by_key(length)?;

        let stack = Self { question, choice: *choice, flag: *flag };
        let is_question = |group: &&[Row]| {
            group.len() > 1 && group.iter().filter(|row| stack.is_right(row)).count() == 1
        };
        let fits = stack.groups(body).filter(is_question).count() * 2 > stack.groups(body).count();
        fits.then_some(stack)
    }

    /// The rows of each question, which either repeat it or leave it blank.
    fn groups<'r>(&self, body: &'r [Row]) -> impl Iterator<Item = &'r [Row]> {
        let column = self.question;
        body.chunk_by(move |above, row| ["", above.cell(column)].contains(&row.cell(column)))
    }

    fn is_right(&self, row: &Row) -> bool {
        key::flag(row.cell(self.flag)) == Some(true)
    }
}
