//! What a sheet's key columns mean, decided once for all its rows.

use super::Row;
use super::answers::{Table, unstar};
use super::columns::{MISSING, key_of};
use crate::read::key::{self, Keyed};
use crate::read::{KeyStyle, SkipReason};
use crate::words::only_char;

/// What was decided about a sheet's key columns.
#[derive(Default)]
pub(super) struct Keys {
    /// Each column with the styles it may be in.
    columns: Vec<(usize, Vec<KeyStyle>)>,
    pub options: Vec<KeyStyle>,
    /// Whether the key is a choice of its own, and names none of the others.
    pub stand_apart: bool,
    /// Whether no row can be trusted until the user has picked.
    undecided: bool,
    false_friend: Option<char>,
}

impl Keys {
    pub fn new(table: &Table, choices: &[Vec<&str>]) -> Self {
        let Table { columns, rows, picked, .. } = *table;
        if columns.wrong_only {
            return Self { stand_apart: true, ..Self::default() };
        }
        if !columns.flags.is_empty() {
            return Self::default();
        }
        if columns.keys.is_empty() {
            let has_star =
                |choices: &&Vec<&str>| choices.iter().any(|choice| unstar(choice).is_some());
            let starred = choices.iter().filter(has_star).count() * 2 > rows.len();
            return Self {
                columns: Vec::from_iter(
                    picked.filter(|&p| p == KeyStyle::FirstChoice).map(|p| (MISSING, vec![p])),
                ),
                options: if starred {
                    Vec::new()
                } else {
                    columns.doubtful.into_iter().chain([KeyStyle::FirstChoice]).collect()
                },
                ..Self::default()
            };
        }
        let mut verdicts: Vec<_> = columns
            .keys
            .iter()
            .map(|&column| {
                let rows = rows.iter().zip(choices);
                let keyed: Vec<_> = rows
                    .map(|(row, choices)| Keyed { key: key_of(row, column), choices })
                    .collect();
                (column, key::decide(&keyed, columns.hint))
            })
            .collect();
        verdicts
            .sort_by_key(|(_, verdict)| (std::cmp::Reverse(verdict.fitting), verdict.styles.len()));
        let fitting = verdicts[0].1.fitting;
        verdicts.retain(|(_, verdict)| verdict.fitting * 2 >= fitting);

        let mut options = verdicts[0].1.styles.clone();
        options.extend(columns.doubtful.and(Some(KeyStyle::FirstChoice)));
        if options.len() == 1 {
            options.clear();
        }
        let picked = picked.filter(|style| !table.shares_pick || options.contains(style));
        if let Some(style) = picked {
            verdicts.truncate(1);
            verdicts[0].1.styles = vec![style];
        }
        // An answer that is never among three options makes the fourth.
        let keys = || rows.iter().map(|row| table.key(row));

        let spelt = keys().filter(|key| !key.is_empty() && !key::is_mark(key)).count();
        let few =
            columns.choices.len() == 3 && fitting == 0 && spelt >= 3 && spelt * 2 > rows.len();
        let letters = keys().filter_map(only_char).chain(columns.labels.iter().copied());
        Self {
            stand_apart: picked.is_none() && few,
            undecided: columns.doubtful.is_some() && picked.is_none(),
            false_friend: key::false_friend(letters),
            columns: verdicts
                .into_iter()
                .map(|(column, verdict)| (column, verdict.styles))
                .collect(),
            options,
        }
    }

    /// The answer on which all the key columns that a row fills agree.
    pub fn answer(&self, table: &Table, row: &Row, choices: &[&str]) -> Result<usize, SkipReason> {
        if self.undecided {
            return Err(SkipReason::AmbiguousKey);
        }
        let mut found = Err(SkipReason::NoKey);
        for (column, styles) in &self.columns {
            let key = key_of(row, *column);
            if styles == &[KeyStyle::Letter]
                && !table.verbatim
                && key::is_letter(key, self.false_friend)
            {
                return Err(SkipReason::AmbiguousKey);
            }
            match (found, key::agreed(Keyed { key, choices }, styles)) {
                (_, Err(SkipReason::NoKey)) => {}
                (Ok(earlier), Ok(answer)) if earlier != answer => {
                    return Err(SkipReason::SeveralRight);
                }
                (_, answer) => found = Ok(answer?),
            }
        }
        found
    }
}
