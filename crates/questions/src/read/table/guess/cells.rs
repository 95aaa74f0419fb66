//! Finds the choices and the key from the cells alone, and says when they do not prove it.

use super::sample::{Odd, Sample};
use crate::Question;
use crate::read::doubt::Doubt;
use crate::read::key::{self, Keying};
use crate::read::options::KeyStyle;
use crate::read::table::columns::{Columns, LAST, key_of};
use crate::read::table::marks;
use crate::read::table::sheet::Row;

/// The choices among a run of columns, and whether a likely one was cut from its start.
pub(super) fn choices_in<'c>(sample: &Sample, mut run: &'c [usize]) -> (&'c [usize], bool) {
    let is_round = |cell: &str| cell.parse().is_ok_and(|n: u32| n >= 5 && n.is_multiple_of(5));
    while let [kept @ .., last] = run
        && kept.len() >= 2
    {
        // A time limit, or the points.
        let is_amount = sample.share(*last, 100, is_round)
            && (!sample.is_numeric(kept[0]) || kept.len() >= 4 && sample.repeats(*last));
        let nearest = &kept[kept.len().saturating_sub(3)..];
        if !is_amount && sample.oddness(*last, nearest).is_none() {
            break;
        }
        run = kept;
    }
    let mut is_guess = false;
    while let [first, kept @ ..] = run
        && kept.len() >= 2
        && let Some(odd) = sample.leading_oddness(*first, &kept[kept.len().saturating_sub(3)..])
    {
        (run, is_guess) = (kept, is_guess || odd == Odd::Likely);
    }
    (run, is_guess)
}

/// A key column that fits some choices.
pub(super) struct Fit {
    columns: Columns,
    keying: Keying,
    /// Whether the keys would name other choices, had a column that was cut been one.
    is_shifted: bool,
}

impl Fit {
    pub fn new(sample: &Sample, base: &Columns, key: usize, run: &[usize]) -> Option<Self> {
        let with = |choices: &[usize], is_shifted| {
            let columns = Columns { keys: vec![key], choices: choices.to_vec(), ..base.clone() };
            let keying = (choices.len() >= 2).then(|| sample.fit(&columns))??;
            Some(Self { columns, keying, is_shifted })
        };
        let whole = with(run, false)?;
        let (choices, is_guess) = if key == LAST { (run, false) } else { choices_in(sample, run) };
        if choices == run {
            return Some(whole);
        }
        let cut = with(choices, is_guess).filter(|cut| cut.keying.fitting >= whole.keying.fitting);
        Some(cut.unwrap_or(whole))
    }

    /// Asks, unless the cells leave no other reading.
    pub fn judge(self, sample: &Sample) -> Columns {
        /// With this many rows, chance leaves no choice unnamed.
        const MANY: usize = 16;
        const USUAL_CHOICES: usize = 4;
        let Self { mut columns, keying, is_shifted } = self;
        let (key, count) = (columns.keys[0], columns.choices.len());
        let is_named = |place: usize| keying.named.contains(&place);
        let is_wide = key != LAST && count > USUAL_CHOICES;
        if keying.is_text() {
            let has_idle_end = is_wide && !(is_named(0) && is_named(count - 1));
            columns.doubt = (has_idle_end || !sample.is_good(&keying)).then_some(Doubt::Columns);
            return columns;
        }
        // A key that names the last choice shows where the first one is.
        let is_pinned = key == LAST || is_named(count - 1);
        let is_loose =
            !is_pinned && (is_wide || is_shifted || sample.len() >= MANY && keying.named.len() > 1);
        let is_headed_key = columns.known > 0;
        // As a key or as points, a 1 in every row leaves the first choice the right one.
        let is_moot = count > 2
            && keying.styles == [KeyStyle::Number]
            && keying.named.iter().eq([&0])
            && sample.len() >= MANY
            && !sample.repeats(columns.choices[0]);
        let may_be_points = keying.counts()
            && !is_headed_key
            && !is_moot
            && (columns.header.is_some()
                || sample.is_constant(key)
                || !is_pinned && sample.len() >= 3);

        // In "1 + 1?, 2, 3, 1" the last number may be a key or one more wrong choice.
        let is_like_key = |&column: &usize| {
            sample.mostly(column, key::is_mark)
                && sample.is_numeric(column) == sample.is_numeric(key)
        };
        let is_new = |row: &&Row| !columns.choices_of(row).contains(&key_of(row, key));
        let may_be_choice = count < USUAL_CHOICES
            && !is_headed_key
            && columns.choices.iter().all(is_like_key)
            && sample.0.iter().all(is_new);

        let mut first = Columns { keys: Vec::new(), ..columns.clone() };
        if may_be_choice && key != LAST {
            first.choices.push(key);
            first.choices.sort_unstable();
        }
        if may_be_choice || may_be_points {
            columns.ask([&keying.styles[..], &[KeyStyle::FirstChoice]].concat());
        } else if is_loose || !sample.is_good(&keying) {
            columns.ask(keying.styles);
        }
        columns.set_rival(KeyStyle::FirstChoice, first);
        columns
    }
}

/// Finds the key and the choices among the columns `before` and `after` the question.
pub(super) fn keyed(
    sample: &Sample,
    base: &Columns,
    before: &[usize],
    after: &[usize],
) -> Option<Columns> {
    let with = |key: usize, run: &[usize]| Fit::new(sample, base, key, run);
    let after = &after[..after.len().min(Question::MAX_CHOICES + 4)];
    if let Some(columns) = listed(sample, base, after) {
        return Some(columns);
    }
    let mut fits: Vec<_> =
        (2..after.len()).filter_map(|at| with(after[at], &after[..at])).collect();
    // Among choices that look like keys themselves, an early column can fit by chance.
    let plain_choices = !sample.share(*after.first()?, 50, key::is_mark);
    let mut is_tied = false;
    if plain_choices && fits.len() > 1 {
        let varies = |fit: &Fit| sample.distinct(fit.columns.keys[0]) > 1;
        fits.sort_by_key(|fit| (fit.keying.counts(), fit.keying.counts() && !varies(fit)));
        is_tied = fits[..2].iter().all(|fit| fit.keying.counts() && varies(fit));
        fits.truncate(1);
    }
    fits.reverse();
    fits.extend(with(LAST, after));
    fits.extend(with(after[0], &after[1..]));
    let may_be_key = |&&column: &&usize| !sample.is_numeric(column);
    fits.extend(before.iter().filter(may_be_key).filter_map(|&key| with(key, after)));
    let best = fits.into_iter().rev().max_by_key(|fit| fit.keying.fitting)?;
    let styles = best.keying.styles.clone();
    let mut columns = best.judge(sample);
    if is_tied {
        columns.ask(styles);
    }
    Some(columns)
}

/// Finds a column that lists each row's choices, with letters or answers for them in the next.
fn listed(sample: &Sample, base: &Columns, after: &[usize]) -> Option<Columns> {
    let [list, key, ..] = *after else { return None };
    let columns = Columns { choices: vec![list], keys: vec![key], listed: true, ..base.clone() };
    let is_list = sample.mostly(list, |cell| marks::split_list(cell).len() > 2);
    let keying = is_list.then(|| sample.fit(&columns))??;
    (!keying.counts() && sample.is_good(&keying) && !sample.is_constant(key)).then_some(columns)
}
