//! Which column of a sheet holds what, found from its header.

use super::header::{Header, is_plural};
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
    /// Whether the header calls them questions, and not terms.
    pub asks: bool,
    /// In the order of their labels.
    pub choices: Vec<usize>,
    /// The letters and digits in the choices' headings.
    pub labels: Vec<char>,
    /// Whether one cell lists all the choices, or all the wrong ones.
    pub listed: bool,
    /// Whether the choices are the wrong ones only, and the key is the right one.
    pub wrong_only: bool,
    pub keys: Vec<usize>,
    /// In place of keys: for each choice, the column that says whether it is right.
    pub flags: Vec<usize>,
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
    /// Finds the header, passing over titles above it.
    pub fn by_header(rows: &[Row]) -> Option<Self> {
        // A heading that spans columns may sit just above a fuller header.
        const NEAR: usize = 5;
        let mut found = (0..rows.len().min(HEADER_ROWS)).filter_map(|at| Self::under(rows, at));
        let first = found.next()?;
        let is_fuller = |next: &Self| next.known > first.known && next.body <= first.body + NEAR;
        Some(found.find(is_fuller).unwrap_or(first))
    }

    /// The columns if `rows[at]` is the header.
    fn under(rows: &[Row], at: usize) -> Option<Self> {
        let (header, body) = (Header::new(&rows[at])?, &rows[at + 1..]);
        let mut found = Self {
            body: at + 1,
            known: header.headings.len(),
            width: header.row.cells.len(),
            topic: header.best(Role::Topic),
            value: header.best(Role::Value),
            difficulty: header.best(Role::Difficulty),
            explanation: header.best(Role::Explanation),
            kind: header.best(Role::Kind),
            media: header.columns(Role::Media),
            ..Self::default()
        };
        found.find_choices(&header, body);
        found.find_keys(&header);

        let has_choices = found.choices.len() >= 2 || found.listed || found.wrong_only;
        let (term, definition) = (header.exact(Role::Term), header.exact(Role::Definition));
        if !has_choices && found.keys.is_empty() {
            found.choices.clear();
            found.keys.extend(definition.or(header.exact(Role::Question).and(term)));
        } else {
            found.asks = header.best(Role::Question).is_some();
        }
        let unheaded = |width| (0..width).filter(|&column| !header.knows(column));
        let definition = definition.filter(|column| !found.keys.contains(column));
        found.question = match header.best(Role::Question).or(term).or(definition) {
            Some(column) if has_choices || !found.keys.is_empty() => column,
            None if has_choices
                && header.exact(Role::Key).is_some()
                && header.is_mostly_known() =>
            {
                guess::wordiest(body, unheaded(found.width)).unwrap_or(MISSING)
            }
            _ => return None,
        };

        if has_choices
            && found.keys.len() == found.choices.len()
            && guess::are_flags(body, &found.keys)
        {
            found.flags = std::mem::take(&mut found.keys);
        } else if has_choices && found.keys.is_empty() {
            let spare = unheaded(found.width.max(guess::usual_width(body)));
            let spare = spare.filter(|column| !found.choices.contains(column));
            found.keys.extend(guess::lettered_or_spelt_key(body, &found, spare));
        } else if found.choices.is_empty() {
            if is_amid_pairs(rows, at) {
                return None;
            }
            let spare = unheaded(found.width).collect();
            guess::unheaded_choices(body, &mut found, spare);
        }
        Some(found)
    }

    fn find_choices(&mut self, header: &Header, body: &[Row]) {
        let choices: Vec<_> = header.all(Role::Choice).collect();
        self.labels = choices.iter().filter_map(|(_, heading)| heading.label).collect();
        self.choices = in_label_order(&choices);
        // In "Answer, Option 2, Option 3" the answer is the first option.
        let follows_key = |second| header.columns(Role::Key).iter().any(|key| key + 1 == second);
        let key_is_first = matches!(self.choices[..], [MISSING, second, ..] if follows_key(second));
        if key_is_first || header.best(Role::Wrong).is_some() {
            self.choices = [header.columns(Role::Choice), header.columns(Role::Wrong)].concat();
            self.choices.sort_unstable();
            self.wrong_only = true;
            self.listed = matches!(self.choices[..], [only] if is_plural(header.row.cell(only)));
        } else if let (true, Some(list)) = (choices.len() < 2, header.best(Role::Choices)) {
            // A heading merged over several columns leaves the others without one.
            let next = (list + 1..self.width).find(|&column| !header.row.cell(column).is_empty());
            self.choices = (list..next.unwrap_or(guess::usual_width(body).max(list + 1))).collect();
            self.width = self.width.max(list + self.choices.len());
            self.listed = self.choices.len() == 1;
        }
    }

    fn find_keys(&mut self, header: &Header) {
        let any_exact = header.exact(Role::Key).is_some();
        let keys: Vec<_> = header.all(Role::Key).filter(|(_, h)| h.exact || !any_exact).collect();
        self.keys = keys.iter().map(|&(column, _)| column).collect();

        let from_zero = self.labels.contains(&'0').then_some(KeyStyle::NumberFromZero);
        let said = if let [(_, heading)] = keys[..] { heading.style } else { None };
        // The quiz sites' templates have a time limit, and number both their choices and keys.
        let is_template = header.best(Role::Time).is_some() && self.labels.contains(&'1');
        self.hint = from_zero.or(said).or(is_template.then_some(KeyStyle::Number));
    }

    /// Whether there are choices, and something that tells the right one.
    pub fn is_keyed(&self) -> bool {
        !self.choices.is_empty() && self.keys.len() + self.flags.len() > 0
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

/// Whether a row stands in a list of pairs, as "front, back" may in a list of opposites. Notes
/// above a real header are few, or set off from it.
fn is_amid_pairs(rows: &[Row], at: usize) -> bool {
    let is_note = |row: &Row| row.cell(0).ends_with(':') || row.cell(0).starts_with('#');
    let is_like = |row: &&Row| row.filled().count() == rows[at].filled().count() && !is_note(row);
    rows[..at].iter().filter(is_like).count() > 2 && rows[at - 1].number + 1 == rows[at].number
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
