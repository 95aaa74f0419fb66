//! Which column of a sheet holds what, found from its header.

use super::{Row, guess};
use crate::read::KeyStyle;
use crate::read::headings::{Heading, Role};

/// How far down a header is looked for.
const HEADER_ROWS: usize = 40;
/// The place of a choice that has no column, as C has none among A, B and D.
pub(super) const MISSING: usize = usize::MAX;
/// Stands for each row's last cell, where rows have as many choices as they need.
pub(super) const LAST: usize = usize::MAX - 1;

#[derive(Clone, Default)]
pub(super) struct Columns {
    /// The index of the first row of questions.
    pub body: usize,
    /// How many headings were understood; 0 without a header.
    pub known: usize,
    /// How many cells a row can have.
    pub width: usize,
    pub question: usize,
    /// In the order of their labels.
    pub choices: Vec<usize>,
    /// The letters and digits in the choices' headings.
    pub labels: Vec<char>,
    /// Whether one cell lists all the choices, or all the wrong ones.
    pub listed: bool,
    /// Whether the choices are the wrong ones only, and the key is the right one.
    pub wrong_only: bool,
    pub keys: Vec<usize>,
    pub hint: Option<KeyStyle>,
    /// The style of a key column that could as well be one more choice.
    pub doubtful: Option<KeyStyle>,
    pub topic: Option<usize>,
    pub value: Option<usize>,
    pub difficulty: Option<usize>,
    pub explanation: Option<usize>,
    pub kind: Option<usize>,
    pub media: Vec<usize>,
}

impl Columns {
    /// Takes the row with the most known headings, so that a title above it is passed over.
    pub fn by_header(rows: &[Row]) -> Option<Self> {
        let mut found = (0..rows.len().min(HEADER_ROWS)).filter_map(|at| Self::under(rows, at));
        let first = found.next()?;
        Some(
            found
                .find(|next| next.known > first.known && next.body <= first.body + 5)
                .unwrap_or(first),
        )
    }

    fn under(rows: &[Row], at: usize) -> Option<Self> {
        let (header, body) = (&rows[at], &rows[at + 1..]);
        let headings = header.cells.iter().enumerate();
        let mut headings: Vec<(usize, Heading)> =
            headings.filter_map(|(column, cell)| Some((column, Heading::parse(cell)?))).collect();
        settle_answers(&mut headings, header);
        let all = |role| headings.iter().filter(move |(_, heading)| heading.role == role);
        let columns = |role| all(role).map(|&(column, _)| column).collect::<Vec<_>>();
        let best = |role| all(role).min_by_key(|(_, heading)| !heading.exact).map(|found| found.0);
        let exact = |role| all(role).find(|(_, heading)| heading.exact).map(|found| found.0);

        let mut found = Self {
            body: at + 1,
            known: headings.len(),
            width: header.cells.len(),
            topic: best(Role::Topic),
            value: best(Role::Value),
            difficulty: best(Role::Difficulty),
            explanation: best(Role::Explanation),
            kind: best(Role::Kind),
            media: columns(Role::Media),
            ..Self::default()
        };
        let choices: Vec<_> = all(Role::Choice).copied().collect();
        found.labels = choices.iter().filter_map(|(_, heading)| heading.label).collect();
        found.choices = in_label_order(&choices);
        if all(Role::Wrong).next().is_some() {
            found.choices = [columns(Role::Choice), columns(Role::Wrong)].concat();
            found.choices.sort_unstable();
            found.wrong_only = true;
            found.listed = found.choices.len() == 1 && is_plural(header.cell(found.choices[0]));
        } else if let (true, Some(list)) = (choices.len() < 2, best(Role::Choices)) {
            // A heading merged over several columns leaves the others without one.
            let next =
                (list + 1..header.cells.len()).find(|&column| !header.cell(column).is_empty());
            found.choices =
                (list..next.unwrap_or(guess::usual_width(body).max(list + 1))).collect();
            found.width = found.width.max(list + found.choices.len());
            found.listed = found.choices.len() == 1;
        }
        let has_exact_key = exact(Role::Key).is_some();
        found.keys =
            all(Role::Key).filter(|(_, h)| h.exact || !has_exact_key).map(|k| k.0).collect();

        let counts_from_zero = found.labels.contains(&'0').then_some(KeyStyle::NumberFromZero);
        // The templates of the quiz sites, which all have a time limit, number their keys.
        let is_template = best(Role::Time).map(|_| KeyStyle::Number);
        let said =
            all(Role::Key).find_map(|(_, heading)| heading.style).filter(|_| found.keys.len() == 1);
        found.hint = counts_from_zero.or(said).or(is_template);

        let has_choices = found.choices.len() >= 2 || found.listed || found.wrong_only;
        let (term, definition) = (exact(Role::Term), exact(Role::Definition));
        if !has_choices && found.keys.is_empty() {
            found.choices.clear();
            found.keys.extend(definition.or(term.filter(|_| exact(Role::Question).is_some())));
        }
        let asked =
            best(Role::Question).or(term).or(definition.filter(|d| !found.keys.contains(d)));
        let is_unknown = |column: &usize| headings.iter().all(|(known, _)| known != column);
        found.question = match asked {
            Some(column) if has_choices || !found.keys.is_empty() => column,
            None if has_choices && has_exact_key => {
                guess::wordiest(body, (0..found.width).filter(is_unknown))?
            }
            _ => return None,
        };
        if headings.iter().filter(|(_, heading)| heading.exact).count() < 2 {
            return None;
        }
        if has_choices && found.keys.is_empty() {
            let widest = found.width.max(guess::usual_width(body));
            let spare = (0..widest).filter(is_unknown).filter(|c| !found.choices.contains(c));
            found.keys.extend(guess::lettered_or_spelt_key(body, &found, spare));
        }
        if !has_choices && found.choices.is_empty() {
            let spare: Vec<usize> = (0..found.width).filter(is_unknown).collect();
            guess::unheaded_choices(body, &mut found, spare);
        }
        Some(found)
    }

    /// The choices of a row, blank where it has none.
    pub fn choices_of<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        if self.listed {
            return split_list(row.cell(self.choices[0]));
        }
        let end = if self.keys == [LAST] { row.cells.len().saturating_sub(1) } else { MISSING };
        self.choices
            .iter()
            .map(|&column| if column < end { row.cell(column) } else { "" })
            .collect()
    }
}

pub(super) fn key_of(row: &Row, column: usize) -> &str {
    row.cell(if column == LAST { row.cells.len().saturating_sub(1) } else { column })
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

fn is_plural(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    ["s", "en", "ы", "ות"].iter().any(|ending| heading.ends_with(ending))
}

/// Puts each choice where its label says, whatever the order of the columns.
fn in_label_order(choices: &[(usize, Heading)]) -> Vec<usize> {
    let in_turn = || choices.iter().map(|&(column, _)| column).collect();
    let Some(places) = choices.iter().map(|(_, h)| h.place()).collect::<Option<Vec<_>>>() else {
        return in_turn();
    };
    let from_one = choices.iter().all(|(_, h)| h.label.is_some_and(|l| ('1'..='9').contains(&l)));
    let mut columns = Vec::new();
    for (&(column, _), place) in choices.iter().zip(places) {
        let place = place - usize::from(from_one);
        columns.resize(columns.len().max(place + 1), MISSING);
        if std::mem::replace(&mut columns[place], column) != MISSING {
            return in_turn();
        }
    }
    columns
}

/// Splits `red | green`, `red; green` or `["red", "green"]`.
fn split_list(cell: &str) -> Vec<&str> {
    const MOST: usize = 16;
    if let Some(inside) = cell.strip_prefix('[').and_then(|cell| cell.strip_suffix(']'))
        && let Some(quote) = inside.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''))
    {
        let is_item = |part: &&str| !part.trim_matches([' ', ',']).is_empty();
        return inside.split(quote).filter(is_item).take(MOST).map(str::trim).collect();
    }
    let mark = ['\n', '|', ';'].into_iter().find(|&mark| cell.contains(mark)).unwrap_or(',');
    cell.split(mark).take(MOST).map(str::trim).collect()
}
