//! Finds the right answer beside columns that are known to be choices, under a heading that is not.

use super::sample::Sample;
use super::series::Series;
use crate::read::doubt::Doubt;
use crate::read::key::Keying;
use crate::read::options::KeyStyle;
use crate::read::table::columns::{Columns, MISSING};
use crate::read::table::sheet::Row;

/// Gives `columns` a key, or a right answer, from among the `spare` columns, if one has it.
pub(in crate::read::table) fn find_key(
    header: &Row,
    sample: &Sample,
    columns: &mut Columns,
    spare: &[usize],
) {
    let present: Vec<usize> = columns.choices.iter().copied().filter(|&c| c != MISSING).collect();
    let series = Series::of(header, &present);
    let is_akin = |column: usize| series.is_akin(header.cell(column));

    let is_row_number = |column| column < columns.question && sample.counts_up(column);
    let fit = |&key: &usize| {
        Some((key, sample.fit(&Columns { keys: vec![key], ..columns.clone() })?))
            .filter(|_| !is_row_number(key) && !columns.wrong_only)
    };
    let mut fits: Vec<(usize, Keying)> = spare.iter().filter_map(fit).collect();
    let rank = |(key, keying): &(usize, Keying)| {
        (!keying.counts(), is_akin(*key), !sample.is_constant(*key), keying.fitting)
    };
    fits.sort_by_key(|fit| std::cmp::Reverse(rank(fit)));

    let twin = twin(sample, &present, spare).filter(|&twin| {
        let lacks_one = present.len() == 3 || columns.choices.first() == Some(&MISSING);
        let is_key = fits.first().is_some_and(|fit| fit.0 == twin);
        !is_key && (is_akin(twin) || lacks_one || columns.wrong_only)
    });
    let as_right = |twin: usize| Columns {
        choices: present.clone(),
        keys: vec![twin],
        wrong_only: true,
        ..columns.clone()
    };
    let said_as = |twin| if twin < present[0] { KeyStyle::FirstChoice } else { KeyStyle::Text };

    let Some((key, keying)) = fits.first() else {
        if let Some(twin) = twin {
            *columns = as_right(twin);
            columns.ask(vec![said_as(twin)]);
        }
        return;
    };
    let mut keyed = Columns { keys: vec![*key], ..columns.clone() };
    // Small numbers may as well be points, or how hard a question is.
    let is_tied = fits.get(1).is_some_and(|next| rank(next) == rank(&fits[0]));
    let is_proven = !keying.counts()
        || !is_tied && (is_akin(*key) || twin.is_none() && !sample.is_constant(*key));
    match twin {
        _ if is_proven && sample.is_good(keying) && !twin.is_some_and(is_akin) => {}
        Some(twin) if keying.counts() => {
            let (mut right, style) = (as_right(twin), said_as(twin));
            if keying.fitting < sample.len() {
                right.ask(vec![style]);
                keyed = right;
            } else {
                keyed.ask([&keying.styles[..], &[style]].concat());
                keyed.set_rival(style, right);
            }
        }
        None if keying.counts() && !is_tied && !is_akin(*key) => {
            keyed.ask([&keying.styles[..], &[KeyStyle::FirstChoice]].concat());
        }
        _ if keying.is_text() => keyed.doubt = Some(Doubt::Columns),
        _ => keyed.ask(keying.styles.clone()),
    }
    *columns = keyed;
}

/// A column next to the choices whose cells are like theirs.
fn twin(sample: &Sample, choices: &[usize], spare: &[usize]) -> Option<usize> {
    let (&first, &last) = (choices.iter().min()?, choices.iter().max()?);
    [first.checked_sub(1), Some(last + 1)].into_iter().flatten().find(|&column| {
        spare.contains(&column)
            && sample.leading_oddness(column, choices).is_none()
            && sample.is_numeric(column) == sample.is_numeric(first)
    })
}
