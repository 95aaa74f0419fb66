//! Which column of a sheet holds what, found from the cells where no header says.

use std::collections::HashSet;

use super::columns::{LAST, key_of};
use super::{Columns, MAX_COLUMNS, Row};
use crate::Question;
use crate::read::key::{self, Keyed, Verdict};
use crate::read::{KeyStyle, fields};
use crate::words::number;

/// How many rows are enough to tell what a column is.
const SAMPLE_ROWS: usize = 200;

/// The first rows that have more than a title in them.
struct Sample<'a>(Vec<&'a Row>);

impl<'a> Sample<'a> {
    fn new(rows: &'a [Row]) -> Self {
        Self(rows.iter().filter(|row| row.filled().nth(1).is_some()).take(SAMPLE_ROWS).collect())
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(move |row| key_of(row, column)).filter(|cell| !cell.is_empty())
    }

    /// Whether at least `percent` of a column's filled cells pass a test.
    fn share(&self, column: usize, percent: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.cells(column).filter(|cell| test(cell)).count();
        passed > 0 && passed * 100 >= self.cells(column).count() * percent
    }

    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.share(column, 75, test)
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.mostly(column, |cell| number(cell.trim_start_matches('$')).is_some())
    }

    fn distinct(&self, column: usize) -> usize {
        self.cells(column).collect::<HashSet<_>>().len()
    }

    fn repeats(&self, column: usize) -> bool {
        self.distinct(column) * 3 <= self.0.len() * 2
    }

    fn length(&self, column: usize) -> usize {
        self.cells(column).map(|cell| cell.chars().count()).sum::<usize>() / self.0.len().max(1)
    }

    /// The column that asks: the first with question marks, or else the first that is no topic.
    fn question(&self, used: &[usize]) -> usize {
        let front = &used[..(used.len() - 1).min(5)];
        let asks = |cell: &str| cell.ends_with(['?', ':', '؟', '？']) || cell.contains("___");
        let texts: Vec<usize> = front.iter().copied().filter(|&c| !self.is_numeric(c)).collect();
        let is_label = |pair: &[usize]| {
            let (this, next) = (self.length(pair[0]), self.length(pair[1]));
            next > this && (self.repeats(pair[0]) || next > 2 * this && used.len() > 3)
        };
        let asking = texts.iter().find(|&&column| self.share(column, 34, asks));
        let first = texts.windows(2).find(|pair| !is_label(pair)).map(|pair| &pair[0]);
        *asking.or(first).or(texts.last()).unwrap_or(&used[0])
    }

    /// How the keys are meant, if most of them name one of the choices.
    fn fit(&self, columns: &Columns) -> Option<Verdict> {
        let choices: Vec<_> = self.0.iter().map(|row| columns.choices_of(row)).collect();
        let rows = self.0.iter().zip(&choices);
        let keyed: Vec<_> = rows
            .map(|(row, choices)| Keyed { key: key_of(row, columns.keys[0]), choices })
            .collect();
        Some(key::decide(&keyed, None)).filter(|verdict| verdict.fitting * 2 > keyed.len())
    }

    /// Choices without the time limit or the points that stand after them.
    fn trimmed<'c>(&self, choices: &'c [usize]) -> &'c [usize] {
        let is_round = |cell: &str| cell.parse().is_ok_and(|n: u32| n >= 5 && n.is_multiple_of(5));
        match choices {
            [kept @ .., last] if kept.len() >= 2 && self.share(*last, 100, is_round) => {
                let is_apart = !self.is_numeric(kept[0]) || kept.len() >= 4 && self.repeats(*last);
                if is_apart { self.trimmed(kept) } else { choices }
            }
            _ => choices,
        }
    }

    /// Finds the key and the choices among the columns `before` and `after` the question.
    fn keyed(&self, base: &Columns, before: &[usize], after: &[usize]) -> Option<Columns> {
        let with = |key: usize, choices: &[usize]| {
            let choices = self.trimmed(choices).to_vec();
            let columns = Columns { keys: vec![key], choices, ..base.clone() };
            let verdict = (columns.choices.len() >= 2).then(|| self.fit(&columns))??;
            Some((columns, verdict))
        };
        let after = &after[..after.len().min(Question::MAX_CHOICES + 4)];
        let mut fits: Vec<_> =
            (2..after.len()).filter_map(|at| with(after[at], &after[..at])).collect();
        // Among choices that look like keys themselves, an early column can fit by chance.
        let plain_choices = !self.share(*after.first()?, 50, key::is_mark);
        if plain_choices && fits.len() > 1 {
            let (first, rival) = (&fits[0], fits[1].0.keys[0]);
            let both_count =
                first.1.styles[0] != KeyStyle::Letter && self.is_numeric(first.0.keys[0]);
            if both_count && self.is_numeric(rival) && self.distinct(rival) > 1 {
                return None;
            }
            fits.truncate(1);
        }
        fits.reverse();
        fits.extend(with(LAST, after));
        fits.extend(with(after[0], &after[1..]));
        let is_lettered = |&&column: &&usize| !self.is_numeric(column);
        fits.extend(before.iter().filter(is_lettered).filter_map(|&key| with(key, after)));
        let (mut columns, verdict) = fits.into_iter().rev().max_by_key(|fit| fit.1.fitting)?;

        // In "1 + 1?, 2, 3, 1" the last number may be a key or one more wrong choice.
        let key = columns.keys[0];
        let is_new = |row: &&Row| !columns.choices_of(row).contains(&key_of(row, key));
        let is_doubtful = verdict.styles[0] != KeyStyle::Text
            && columns.choices.len() < 4
            && columns.choices.iter().all(|&column| self.mostly(column, key::is_mark))
            && columns
                .choices
                .iter()
                .all(|&column| self.is_numeric(column) == self.is_numeric(key))
            && self.0.iter().all(is_new);
        columns.doubtful = is_doubtful.then_some(verdict.styles[0]);
        Some(columns)
    }

    /// Gives the columns that are left a use, where their cells show one.
    fn describe(&self, columns: &mut Columns, spare: impl Iterator<Item = usize>) {
        let is_points = |cell: &str| {
            cell.len() < 10 && fields::value(cell).is_some_and(|value| value.is_multiple_of(50))
        };
        let is_topic = |column| {
            let is_full = self.cells(column).count() == self.0.len();
            is_full && self.repeats(column) && self.distinct(column) > 1
        };
        for column in spare {
            let role = if self.mostly(column, is_points) {
                &mut columns.value
            } else if self.is_numeric(column) {
                continue;
            } else if self.mostly(column, |cell| fields::difficulty_word(cell).is_some()) {
                &mut columns.difficulty
            } else if column < columns.question || is_topic(column) {
                &mut columns.topic
            } else if self.mostly(column, |cell| cell.contains(' ')) {
                &mut columns.explanation
            } else {
                continue;
            };
            role.get_or_insert(column);
        }
    }
}

/// The number of cells that most rows have.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut counts = [0; MAX_COLUMNS + 1];
    Sample::new(rows).0.iter().for_each(|row| counts[row.cells.len()] += 1);
    (0..counts.len()).rev().max_by_key(|&width| counts[width]).unwrap_or(0)
}

/// The column with the longest texts.
pub(super) fn wordiest(rows: &[Row], among: impl Iterator<Item = usize>) -> Option<usize> {
    let sample = Sample::new(rows);
    among
        .filter(|&column| sample.length(column) > 0 && !sample.is_numeric(column))
        .max_by_key(|&column| sample.length(column))
}

/// Whether columns hold nothing but ticks and crosses.
pub(super) fn are_flags(rows: &[Row], columns: &[usize]) -> bool {
    let sample = Sample::new(rows);
    let cells = || columns.iter().flat_map(|&column| sample.cells(column));
    let flags = cells().filter(|cell| key::flag(cell).is_some()).count();
    columns.len() >= 2 && flags * 4 > cells().count() * 3
}

/// A key column under an unknown heading. Numbers will not do: they could be anything.
pub(super) fn lettered_or_spelt_key(
    rows: &[Row],
    columns: &Columns,
    spare: impl Iterator<Item = usize>,
) -> Option<usize> {
    let sample = Sample::new(rows);
    spare.filter(|&key| key != columns.question).find(|&key| {
        let verdict = sample.fit(&Columns { keys: vec![key], ..columns.clone() });
        verdict.is_some_and(|verdict| {
            matches!(verdict.styles[..], [KeyStyle::Letter | KeyStyle::Text])
        })
    })
}

/// Takes columns under unknown headings for the choices, if the keys name them.
pub(super) fn unheaded_choices(rows: &[Row], columns: &mut Columns, mut spare: Vec<usize>) {
    let sample = Sample::new(rows);
    spare.retain(|&column| column > columns.question && sample.cells(column).next().is_some());
    let with_choices = Columns { choices: spare, ..columns.clone() };
    if with_choices.choices.len() >= 2 && sample.fit(&with_choices).is_some() {
        *columns = with_choices;
    }
}

/// Reads the layout of a sheet that has no header. `picked` is the user's word on its keys.
pub(super) fn columns(rows: &[Row], picked: Option<KeyStyle>) -> Option<Columns> {
    let width = usual_width(rows);
    let body = rows.iter().position(|row| row.filled().count() >= if width > 4 { 3 } else { 2 })?;
    let sample = Sample::new(&rows[body..]);
    let widest = sample.0.iter().map(|row| row.cells.len()).max()?;
    let in_use = |&column: &usize| match sample.cells(column).count() {
        // A stray separator widens a few rows of a list of terms.
        cells if width == 2 && column >= width => cells * 3 > sample.0.len(),
        cells => cells > 0,
    };
    let used: Vec<usize> = (0..widest).filter(in_use).collect();
    if used.len() < 2 {
        return None;
    }
    let question = sample.question(&used);
    let (before, after) = used.split_at(used.iter().position(|&column| column == question)?);
    let after = &after[1..];
    let base = Columns { body, question, width, ..Columns::default() };

    // Blackboard follows each choice with "correct" or "incorrect".
    let (choices, flags): (Vec<_>, Vec<_>) =
        after.as_chunks().0.iter().map(|&[c, f]| (c, f)).unzip();
    let is_spelt = |&column: &usize| sample.mostly(column, |cell| cell.len() > 1);
    if flags.iter().all(is_spelt)
        && are_flags(&rows[body..], &flags)
        && !are_flags(&rows[body..], &choices)
    {
        return Some(Columns { choices, flags, width: widest, ..base });
    }

    let judges = |&column: &usize| sample.mostly(column, |cell| key::verdict(cell).is_some());
    let is_statement = judges(&after[0]) && !after.get(1).is_some_and(judges);
    let keyed = || sample.keyed(&base, before, after);
    let is_note = |&column: &usize| {
        sample.repeats(column) || sample.cells(column).count() * 2 <= sample.0.len()
    };
    let mut columns = match (!is_statement).then(keyed).flatten() {
        Some(Columns { doubtful, .. }) if picked == Some(KeyStyle::FirstChoice) => {
            Columns { choices: after.to_vec(), doubtful, ..base }
        }
        Some(columns) => columns,
        None if is_statement || after[1..].iter().all(is_note) && after.len() < 4 => {
            Columns { keys: vec![after[0]], ..base }
        }
        None => Columns { choices: sample.trimmed(after).to_vec(), ..base },
    };
    if columns.keys == [LAST] || columns.keys.is_empty() {
        columns.width = widest;
    }
    let taken = [&columns.choices[..], &columns.keys, &[question]].concat();
    sample.describe(&mut columns, used.into_iter().filter(|column| !taken.contains(column)));
    Some(columns)
}
