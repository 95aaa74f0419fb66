//! Rewrites a sheet that has a row for each choice as one that has a row for each question.

use super::sheet::Row;
use crate::Question;
use crate::read::headings::{Heading, Role};
use crate::read::key;
use crate::read::limits::MAX_COLUMNS;

/// One more than a question can have, so that too many are still refused.
const MOST_CHOICES: usize = Question::MAX_CHOICES + 1;

/// The columns of such a sheet, whose first row is its header.
struct Stack {
    question: usize,
    choice: usize,
    /// Says whether the row's choice is right.
    flag: usize,
}

/// The flags become a key, and the choices follow the last column.
pub(super) fn widen(rows: &mut Vec<Row>) {
    let Some((header, body)) = rows.split_first() else { return };
    let Some(stack) = Stack::find(header, body) else { return };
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
        row.cells[stack.flag] = right.join(", ");
        wide.push(row);
    }
    *rows = wide;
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
            let mut cells = body.iter().map(|row| row.cell(*column));
            cells.all(|cell| cell.is_empty() || key::flag(cell).is_some())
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
