//! What tells the right choices of a table, decided once for all its rows.

use super::body::Table;
use super::columns::{MISSING, key_of};
use super::guess::asks;
use super::marks::is_marked_right;
use super::sheet::Row;
use crate::read::doubt::Doubt;
use crate::read::key::{self, Keyed};
use crate::read::options::KeyStyle;
use crate::read::report::SkipReason;
use crate::words::only_char;

/// What tells the right choice.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sign {
    /// A key, or the user's word that it comes first.
    #[default]
    Key,
    /// It has a column of its own, and names none of the others.
    OwnColumn,
    /// A cell beside it.
    Flag,
    /// A star or a word in its cell.
    Mark,
    /// It is bold or on a colour.
    Stress,
}

/// What the user is asked about a table.
#[derive(Default)]
pub(super) struct Asked {
    pub options: Vec<KeyStyle>,
    /// `None` once it is settled.
    pub doubt: Option<Doubt>,
}

/// What was decided about a table's keys.
#[derive(Default)]
pub(super) struct Keys {
    pub sign: Sign,
    pub asked: Asked,
    /// Whether no row can be trusted until the user has picked.
    pub undecided: bool,
    /// Each column with the styles it may be in.
    columns: Vec<(usize, Vec<KeyStyle>)>,
    /// Whether a key that is also one of its row's choices means that choice.
    prefers_text: bool,
    /// Whether that has yet to be said.
    contested: bool,
    false_friend: Option<char>,
}

impl Keys {
    pub fn new(table: &Table, choices: &[Vec<&str>]) -> Self {
        let columns = table.columns;
        let mut keys = if columns.wrong_only {
            Self { sign: Sign::OwnColumn, ..Self::default() }
        } else if !columns.flags.is_empty() {
            Self { sign: Sign::Flag, ..Self::default() }
        } else if columns.is_marked_list() {
            Self { sign: Sign::Mark, ..Self::default() }
        } else if columns.keys.is_empty() {
            Self::without_column(table, choices)
        } else {
            Self::of_columns(table, choices)
        };
        if !columns.offered.is_empty() {
            keys.asked.options.clone_from(&columns.offered);
        }
        let is_open = !keys.asked.options.is_empty() && table.pick(&keys.asked.options).is_none();
        keys.undecided |= is_open && !columns.offered.is_empty();
        // A pick among what was offered settles the columns too.
        let guessed = columns.doubt.filter(|_| is_open || columns.offered.is_empty());
        let own = keys.asked.doubt.filter(|&doubt| doubt == Doubt::Key || !columns.is_given);
        keys.asked.doubt = guessed.or(is_open.then_some(Doubt::Key)).or(own);
        keys
    }

    fn without_column(table: &Table, choices: &[Vec<&str>]) -> Self {
        let Table { columns, rows, .. } = *table;
        let count = |test: &dyn Fn(usize) -> bool| (0..rows.len()).filter(|&row| test(row)).count();
        let marked = count(&|row| choices[row].iter().any(|choice| is_marked_right(choice)));
        if marked * 2 > rows.len() {
            return Self { sign: Sign::Mark, ..Self::default() };
        }
        let stressed = |row: usize| {
            let mut places =
                columns.choices.iter().filter(|&&column| rows[row].is_stressed(column));
            places.next().filter(|_| places.next().is_none() && !columns.listed)
        };
        let is_stressed = count(&|row| stressed(row).is_some()) * 2 > rows.len()
            && (0..rows.len()).filter_map(stressed).any(|column| *column != columns.choices[0]);
        if is_stressed && table.picked != Some(KeyStyle::FirstChoice) {
            let undecided = table.picked != Some(KeyStyle::Highlighted);
            let asked = Asked {
                options: vec![KeyStyle::Highlighted],
                doubt: undecided.then_some(Doubt::Key),
            };
            return Self { sign: Sign::Stress, asked, undecided, ..Self::default() };
        }

        // A column of letters or small numbers, questions for choices, or a mark on a later choice, says otherwise.
        let is_keys = |column: usize| {
            let keys = count(&|row| key::is_mark(rows[row].cell(column)));
            keys * 2 > rows.len()
        };
        let first = columns.choices.first().copied().unwrap_or(MISSING);
        // In a board's grid, or a list of names, all columns are alike and none asks.
        let length = |column| rows.iter().map(|row| row.cell(column).len()).sum::<usize>();
        let asked = length(columns.question);
        let is_like_question = |&column: &usize| length(column).abs_diff(asked) * 3 < asked;
        let is_uniform = columns.known == 0
            && count(&|row| asks(rows[row].cell(columns.question))) == 0
            && columns.choices.iter().all(is_like_question);
        let is_denied = !columns.is_given
            && (is_uniform
                || count(&|row| choices[row].first().is_none_or(|first| first.is_empty())) * 2
                    > rows.len()
                || count(&|row| rows[row].cell(first).ends_with('?')) * 3 > rows.len()
                || !is_keys(first) && columns.choices.iter().any(|&column| is_keys(column))
                || count(&|row| choices[row].iter().skip(1).any(|c| is_marked_right(c))) * 4
                    > rows.len());
        let options = Vec::from_iter((!is_denied).then_some(KeyStyle::FirstChoice));
        let picked = table.pick(&options).filter(|&style| style == KeyStyle::FirstChoice);
        // Any other pick leaves the rows without a key.
        let doubt = picked.is_none().then_some(if is_denied { Doubt::Columns } else { Doubt::Key });
        Self {
            columns: Vec::from_iter(picked.map(|style| (MISSING, vec![style]))),
            asked: Asked { options, doubt },
            ..Self::default()
        }
    }

    fn of_columns(table: &Table, choices: &[Vec<&str>]) -> Self {
        let Table { columns, rows, .. } = *table;
        // Rows without choices are statements or open questions, whose keys name no place.
        let keyed = |column: usize| {
            let all = rows
                .iter()
                .zip(choices)
                .map(|(row, choices)| Keyed { key: key_of(row, column), choices });
            let has_choices = |row: &Keyed| row.choices.iter().any(|choice| !choice.is_empty());
            Vec::from_iter(all.filter(has_choices).filter(|row| !row.key.is_empty()))
        };
        let mut keyings: Vec<_> = (columns.keys.iter())
            .map(|&column| {
                let keyed = keyed(column);
                (column, key::decide(&keyed, columns.hint), keyed.len())
            })
            .collect();
        keyings.sort_by_key(|(_, v, _)| (std::cmp::Reverse(v.fitting), v.styles.len()));
        let (main, fitting, filled) = (keyings[0].0, keyings[0].1.fitting, keyings[0].2);
        // A second key column may be filled only where there is a second right choice.
        keyings.retain(|(_, v, filled)| v.fitting * 2 >= fitting || v.fitting * 2 > *filled);
        let mut styles: Vec<_> = keyings.into_iter().map(|(c, v, _)| (c, v.styles)).collect();

        let mut options = styles[0].1.clone();
        let is_told =
            table.verbatim || styles.len() > 1 || columns.hint == options.first().copied();
        let contested =
            matches!(options[..], [style] if !is_told && key::is_contested(&keyed(main), style));
        options.extend(contested.then_some(KeyStyle::Text));
        if options.len() == 1 {
            options.clear();
        }
        let picked = table.pick(&[&options[..], &columns.offered].concat());
        let prefers_text = contested && picked == Some(KeyStyle::Text);
        if let Some(style) = picked.filter(|_| !prefers_text) {
            styles.truncate(1);
            styles[0].1 = vec![style];
        }

        // An answer that is never among three options makes the fourth.
        let keys = || rows.iter().map(|row| table.key(row));
        let spelt = keys().filter(|key| !key.is_empty() && !key::is_mark(key)).count();
        let few =
            columns.choices.len() == 3 && fitting == 0 && spelt >= 3 && spelt * 2 > rows.len();
        let misfits = !few && picked.is_none() && filled >= 2 && fitting * 2 < filled;
        let letters = keys().filter_map(only_char).chain(columns.labels.iter().copied());
        Self {
            sign: if picked.is_none() && few { Sign::OwnColumn } else { Sign::Key },
            asked: Asked { options, doubt: misfits.then_some(Doubt::Columns) },
            undecided: false,
            columns: styles,
            prefers_text,
            contested: contested && picked.is_none(),
            false_friend: key::false_friend(letters),
        }
    }

    /// Whether the other rows' keys may count from 0.
    pub fn counts_from_zero(&self) -> bool {
        self.columns.iter().any(|(_, styles)| styles.contains(&KeyStyle::NumberFromZero))
    }

    /// The answer on which all the key columns that a row fills agree.
    pub fn answer(&self, table: &Table, row: &Row, choices: &[&str]) -> Result<usize, SkipReason> {
        let mut found = Err(SkipReason::NoKey);
        for (column, styles) in &self.columns {
            let keyed = Keyed { key: key_of(row, *column), choices };
            if styles == &[KeyStyle::Letter]
                && !table.verbatim
                && key::is_letter(keyed.key, self.false_friend)
            {
                return Err(SkipReason::AmbiguousKey);
            }
            let answer = match styles.first().and_then(|&style| keyed.rival(style)) {
                Some(_) if self.contested => Err(SkipReason::AmbiguousKey),
                Some(spelt) if self.prefers_text => Ok(spelt),
                _ => key::agreed(keyed, styles),
            };
            match (found, answer) {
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
