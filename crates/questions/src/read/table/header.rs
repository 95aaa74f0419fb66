//! A row taken as a header: the meaning of each of its cells, given the others.

use super::Row;
use crate::read::headings::{Heading, Role};

pub(super) struct Header<'a> {
    pub row: &'a Row,
    /// The cells that were understood, with their columns.
    pub headings: Vec<(usize, Heading)>,
}

impl<'a> Header<'a> {
    /// `None` unless two cells are wholly understood.
    pub fn new(row: &'a Row) -> Option<Self> {
        let parse = |(column, cell): (usize, &String)| {
            // "Which question?" is one, and heads none.
            let heading = Heading::parse(cell).filter(|h| h.exact || !cell.ends_with('?'))?;
            Some((column, heading))
        };
        let mut headings: Vec<_> = row.cells.iter().enumerate().filter_map(parse).collect();
        settle_answers(&mut headings, row);
        let exact = headings.iter().filter(|(_, heading)| heading.exact).count();
        (exact >= 2).then_some(Self { row, headings })
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = (usize, Heading)> {
        self.headings.iter().copied().filter(move |(_, heading)| heading.role == role)
    }

    pub fn columns(&self, role: Role) -> Vec<usize> {
        self.all(role).map(|(column, _)| column).collect()
    }

    /// The first column of a role whose heading is wholly understood.
    pub fn exact(&self, role: Role) -> Option<usize> {
        self.all(role).find(|(_, heading)| heading.exact).map(|(column, _)| column)
    }

    /// That column, or else the first of the role.
    pub fn best(&self, role: Role) -> Option<usize> {
        self.exact(role).or_else(|| self.all(role).next().map(|(column, _)| column))
    }

    pub fn knows(&self, column: usize) -> bool {
        self.headings.iter().any(|&(known, _)| known == column)
    }

    /// Whether the row is headings through and through, and not a question with such words in it.
    pub fn is_mostly_known(&self) -> bool {
        let asks = self.row.filled().any(|cell| cell.ends_with('?'));
        !asks && self.headings.len() * 2 > self.row.filled().count()
    }
}

/// Decides which of the columns headed "answer" are choices and which is the key.
fn settle_answers(headings: &mut [(usize, Heading)], header: &Row) {
    let count =
        |wanted: &dyn Fn(&Heading) -> bool| headings.iter().filter(|(_, h)| wanted(h)).count();
    let bare = count(&|h| h.role == Role::Answer && h.label.is_none());
    let labelled = count(&|h| matches!(h.role, Role::Answer | Role::Choice) && h.label.is_some());
    let has_key = count(&|h| h.role == Role::Key) > 0;
    let has_choices = labelled >= 2
        || count(&|h| matches!(h.role, Role::Choice | Role::Choices | Role::Wrong)) > 0;
    let has_list = count(&|h| h.role == Role::Choices) > 0;
    for (column, heading) in headings {
        let name = header.cell(*column);
        heading.role = match heading.role {
            // "Q" and "A".
            Role::Choice
                if labelled == 1 && bare == 0 && !has_key && name.eq_ignore_ascii_case("a") =>
            {
                Role::Key
            }
            Role::Choice if heading.label.is_none() && labelled >= 2 && heading.style.is_some() => {
                Role::Key
            }
            Role::Choice if name.eq_ignore_ascii_case("choix") && labelled == 0 && !has_list => {
                Role::Choices
            }
            Role::Answer if heading.label.is_some() => Role::Choice,
            Role::Answer if bare > 1 && !has_choices => Role::Choice,
            Role::Answer if has_key && !has_choices && is_plural(name) => Role::Choices,
            Role::Answer if has_key && !has_choices => Role::Choice,
            Role::Answer => Role::Key,
            role => role,
        };
    }
}

pub(super) fn is_plural(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    ["s", "en", "ы", "ות"].iter().any(|ending| heading.ends_with(ending))
}
