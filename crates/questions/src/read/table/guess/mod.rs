//! Which column of a table holds what, found from the cells where no known heading says.

mod beside;
mod cells;
mod first_row;
mod sample;
mod series;

pub(super) use beside::find_key;
pub(super) use sample::{Sample, asks, word_count};

use super::columns::{Columns, LAST};
use super::sheet::Row;
use crate::read::doubt::Doubt;
use crate::read::options::KeyStyle;
use crate::read::{fields, key};
use cells::Fit;
use series::Series;

/// Reads the layout of a table whose headings, if it has any, are not known.
pub(super) fn columns(rows: &[Row]) -> Option<Columns> {
    /// How many rows of notes may stand between a title and the header.
    const NOTES: usize = 5;
    let first = first_row(rows)?;
    let width = Sample::new(rows).usual_width();
    for at in (first..rows.len()).take(NOTES) {
        if is_labelled_header(rows, at) {
            return under(rows, at);
        }
        if rows[at].filled().count() * 3 > width * 2 {
            break;
        }
    }
    let body = Sample::new(&rows[first + 1..]);
    by_cells(rows, Some(first), first + 1)
        .filter(|columns| first_row::is_header(&rows[first], &body, columns))
        .or_else(|| without_header(rows))
}

/// The first row that is more than a title.
fn first_row(rows: &[Row]) -> Option<usize> {
    let least = if Sample::new(rows).usual_width() > 4 { 3 } else { 2 };
    rows.iter().position(|row| row.filled().count() >= least)
}

/// Whether `rows[at]` has headings such as `R1, R2, R3`.
pub(super) fn is_labelled_header(rows: &[Row], at: usize) -> bool {
    let body = Sample::new(&rows[at + 1..]);
    body.len() > 0 && Series::heading(&rows[at], &body).is_some()
}

pub(super) fn without_header(rows: &[Row]) -> Option<Columns> {
    by_cells(rows, None, first_row(rows)?)
}

/// The layout if `rows[at]` is a header.
pub(super) fn under(rows: &[Row], at: usize) -> Option<Columns> {
    let (header, sample) = (&rows[at], Sample::new(&rows[at + 1..]));
    let width = header.cells.len().max(sample.usual_width());
    let Some(series) = Series::find(header, &Vec::from_iter(0..width)) else {
        return by_cells(rows, Some(at), at + 1);
    };
    let mut spare: Vec<usize> = (0..width).filter(|c| !series.columns.contains(c)).collect();
    let asking = spare.iter().copied().find(|&column| sample.share(column, 34, asks));
    let before = spare.iter().copied().filter(|&column| column < series.columns[0]);
    let question = asking
        .or_else(|| sample.wordiest(before))
        .or_else(|| sample.wordiest(spare.iter().copied()))?;
    spare.retain(|&column| column != question && sample.filled(column) > 0);

    let mut columns =
        Columns { header: Some(at), body: at + 1, width, question, ..Columns::default() };
    take_series(&mut columns, series);
    find_key(header, &sample, &mut columns, &spare);
    describe(&sample, &mut columns, &spare);
    Some(columns)
}

fn take_series(columns: &mut Columns, series: Series) {
    columns.choices = series.columns;
    match series.labels.first() {
        Some('0') => columns.hint = Some(KeyStyle::NumberFromZero),
        Some('2' | 'b') => columns.choices.insert(0, super::columns::MISSING),
        _ => {}
    }
    columns.labels = series.labels;
}

/// Takes columns under unknown headings for the choices beside a known question and answer.
pub(super) fn unheaded_choices(
    header: &Row,
    sample: &Sample,
    columns: &mut Columns,
    spare: &[usize],
) {
    let is_used = |&column: &usize| column > columns.question && sample.filled(column) > 0;
    let spare: Vec<usize> = spare.iter().copied().filter(is_used).collect();
    let Some(series) = Series::find(header, &spare) else {
        if let Some(fit) = Fit::new(sample, columns, columns.keys[0], &spare) {
            *columns = fit.judge(sample);
        }
        return;
    };
    let mut with_choices = columns.clone();
    take_series(&mut with_choices, series);
    if sample.fit(&with_choices).is_some() {
        *columns = with_choices;
    } else if columns.asks && !sample.mostly(columns.keys[0], key::is_mark) {
        // Numbered columns that never hold the answer are its wrong choices, or else hints.
        with_choices.choices.retain(|&column| column != super::columns::MISSING);
        *columns = Columns { wrong_only: true, doubt: Some(Doubt::Columns), ..with_choices };
    }
}

fn by_cells(rows: &[Row], header: Option<usize>, body: usize) -> Option<Columns> {
    let sample = Sample::new(&rows[body..]);
    let (width, widest) = (sample.usual_width(), sample.widest());
    let in_use = |&column: &usize| match sample.filled(column) {
        // A stray separator widens a few rows of a list of terms.
        cells if width == 2 && column >= width => cells * 3 > sample.len(),
        cells => cells > 0,
    };
    let mut used: Vec<usize> = (0..widest).filter(in_use).collect();
    if used.len() < 2 {
        return None;
    }
    let mut question = question(&sample, &used);
    // The question may stand after its choices.
    let is_asked = |&column: &usize| sample.mostly(column, |cell| cell.ends_with(['?', '؟', '？']));
    if let Some(at) = used.iter().position(is_asked)
        && used.len() > 3
        && !sample.share(question, 34, asks)
        && !used[at + 1..].iter().any(is_asked)
    {
        used[..=at].rotate_right(1);
        question = used[0];
    }
    let (before, after) = used.split_at(used.iter().position(|&column| column == question)?);
    let after = &after[1..];
    let base = Columns { header, body, question, width, ..Columns::default() };

    // Each choice may be followed by "correct" or "incorrect".
    let (choices, flags): (Vec<_>, Vec<_>) =
        after.as_chunks().0.iter().map(|&[c, f]| (c, f)).unzip();
    let is_spelt = |&column: &usize| sample.mostly(column, |cell| cell.len() > 1);
    if flags.iter().all(is_spelt) && sample.are_flags(&flags) && !sample.are_flags(&choices) {
        return Some(Columns { choices, flags, width: widest, ..base });
    }

    let judges = |&column: &usize| sample.mostly(column, |cell| key::stated_truth(cell).is_some());
    let is_statement = judges(&after[0]) && !after.get(1).is_some_and(judges);
    let is_note = |&column: &usize| {
        sample.repeats(column)
            || sample.filled(column) * 2 <= sample.len()
            || sample.oddness(column, &after[..1]).is_some()
    };
    let keyed = || cells::keyed(&sample, &base, before, after);
    let mut columns = match (!is_statement).then(keyed).flatten() {
        Some(columns) => columns,
        None if is_statement || after[1..].iter().all(is_note) && after.len() < 4 => {
            // "Yes" and "No" repeat as notes do.
            let may_be_choice = |&column: &usize| {
                sample.filled(column) == sample.len()
                    && sample.oddness(column, &after[..1]).is_none()
            };
            let is_guess = !is_statement && after[1..].iter().any(may_be_choice);
            Columns {
                keys: vec![after[0]],
                asks: sample.share(question, 50, |cell| cell.ends_with(['?', '؟', '？'])),
                doubt: is_guess.then_some(Doubt::Columns),
                ..base
            }
        }
        None => Columns { choices: cells::choices_in(&sample, after).0.to_vec(), ..base },
    };
    if columns.keys == [LAST] || columns.keys.is_empty() {
        columns.width = widest;
    }
    describe(&sample, &mut columns, &used);
    columns.asks |= columns.value.is_some();
    Some(columns)
}

/// The column that asks: the first with question marks, or else the first that is no topic.
fn question(sample: &Sample, used: &[usize]) -> usize {
    let front = &used[..(used.len() - 1).min(5)];
    let texts: Vec<usize> = front.iter().copied().filter(|&c| !sample.is_numeric(c)).collect();
    let is_label = |pair: &[usize]| {
        let (this, next) = (sample.length(pair[0]), sample.length(pair[1]));
        next > this && (sample.repeats(pair[0]) || next > 2 * this && used.len() > 3)
    };
    let asking = texts.iter().find(|&&column| sample.share(column, 34, asks));
    let first = texts.windows(2).find(|pair| !is_label(pair)).map(|pair| &pair[0]);
    *asking.or(first).or(texts.last()).unwrap_or(&used[0])
}

/// Gives those columns `among` that have no use one, where their cells show it.
fn describe(sample: &Sample, columns: &mut Columns, among: &[usize]) {
    let is_points = |cell: &str| {
        cell.len() < 10 && fields::value(cell).is_some_and(|value| value.is_multiple_of(50))
    };
    let is_topic = |column| {
        sample.filled(column) == sample.len()
            && sample.repeats(column)
            && sample.distinct(column) > 1
    };
    let is_sentence = |cell: &str| word_count(cell) > 1;
    let taken = [&columns.choices[..], &columns.keys, &[columns.question]].concat();
    for column in among.iter().copied().filter(|column| !taken.contains(column)) {
        let role = if sample.mostly(column, is_points) {
            &mut columns.value
        } else if sample.is_numeric(column) || sample.mostly(column, key::is_mark) {
            continue;
        } else if sample.cells(column).any(fields::is_media) {
            columns.media.extend((!sample.is_placeholder(column)).then_some(column));
            continue;
        } else if sample.mostly(column, |cell| fields::difficulty_word(cell).is_some()) {
            &mut columns.difficulty
        } else if column < columns.question && !fields::are_labels(sample.cells(column))
            || is_topic(column)
        {
            &mut columns.topic
        } else if column > columns.question && sample.mostly(column, is_sentence) {
            // Several such columns are remarks on each choice, and none explains them all.
            let is_amid_choices = columns.choices.first().is_some_and(|&first| first < column)
                && columns.choices.last().is_some_and(|&last| last > column);
            let follows_remarks =
                matches!(columns.choices[..], [.., a, b] if a + 2 == b && b + 1 == column);
            if is_amid_choices || follows_remarks {
                continue;
            }
            &mut columns.explanation
        } else {
            continue;
        };
        role.get_or_insert(column);
    }
    if let Some((style, rival)) = columns.rival.take() {
        let Columns { topic, value, difficulty, explanation, .. } = *columns;
        let free = |column: Option<usize>| column.filter(|column| !rival.keys.contains(column));
        let (topic, explanation, media) = (free(topic), free(explanation), columns.media.clone());
        columns
            .set_rival(style, Columns { topic, value, difficulty, explanation, media, ..*rival });
    }
}
