//! A row taken as a header: the meaning of each of its cells, given the others.

use super::sheet::Row;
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
        settle_labels(&mut headings);
        settle_answers(&mut headings, row);
        let exact = headings.iter().filter(|(_, heading)| heading.exact).count();
        (exact >= 2).then_some(Self { row, headings })
    }

    pub fn names_question(cell: &str) -> bool {
        cell.len() < 20 && Heading::parse(cell).is_some_and(|h| h.exact && h.role == Role::Question)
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

/// Decides what the labelled columns are that stand beside a full set of labelled choices.
fn settle_labels(headings: &mut Vec<(usize, Heading)>) {
    let is_choice = |h: &Heading| matches!(h.role, Role::Choice | Role::Answer);
    let labelled = |test: &dyn Fn(&Heading) -> bool| -> Vec<char> {
        headings.iter().filter(|(_, h)| h.exact && test(h)).filter_map(|(_, h)| h.label).collect()
    };
    let (choices, any) = (labelled(&|h| h.role == Role::Choice), labelled(&is_choice));
    if any.len() < 2 {
        return;
    }
    let has_key = headings
        .iter()
        .any(|(_, h)| h.role == Role::Key || h.role == Role::Answer && h.label.is_none());
    for (_, heading) in headings.iter_mut() {
        match heading.label {
            // "Option A remark", in words that are not known.
            Some(label) if is_choice(heading) && !heading.exact && any.contains(&label) => {
                heading.role = Role::Other;
            }
            // Moodle's "A, B, C, D, Answer 1, Answer 2".
            Some(label @ '0'..='9')
                if heading.role == Role::Answer
                    && choices.len() >= 2
                    && !has_key
                    && (!choices[0].is_ascii_digit() || choices.contains(&label)) =>
            {
                (heading.role, heading.label) = (Role::Key, None);
            }
            _ => {}
        }
    }
    // In "Answer 1, Response 1, Answer 2, Response 2" each second column is a remark.
    let is_remark = |&at: &usize| {
        let [(before, choice), (column, heading)] = [headings[at - 1], headings[at]];
        let is_pair = before + 1 == column && is_choice(&choice) && is_choice(&heading);
        is_pair && heading.label.is_some() && heading.label == choice.label
    };
    let remarks = Vec::from_iter((1..headings.len()).filter(is_remark));
    // One alone is a slip in typing the headings.
    if remarks.len() > 1 {
        remarks.into_iter().for_each(|at| headings[at].1.role = Role::Explanation);
    }
    // "Option layout" is no choice among "Option 1" and "Option 2".
    headings.retain(|(_, h)| {
        h.exact || h.label.is_some() || !matches!(h.role, Role::Choice | Role::Choices)
    });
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
    // "Answer" is the key, whatever "MC answers" beside it may be.
    let has_aside = bare == 2 && count(&|h| h.role == Role::Answer && h.exact) == 1;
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
            Role::Answer if has_aside && !has_key && !has_choices => match heading.exact {
                true => Role::Key,
                false => Role::Other,
            },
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
