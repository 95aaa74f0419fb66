//! Finds the choices under headings in any language, by their labels: `R1, R2, R3` or `Şık A, Şık B`.

use super::sample::{Sample, asks, word_count};
use crate::read::headings::words_of;
use crate::read::key;
use crate::read::table::sheet::Row;
use crate::words::{letter_place, only_char};

/// Columns whose headings differ only in a label that counts up, or not at all.
pub(super) struct Series {
    pub columns: Vec<usize>,
    pub labels: Vec<char>,
    stem: Vec<String>,
}

/// A heading's last label with its place, and its other words.
fn split(heading: &str) -> (Option<(char, usize)>, Vec<String>) {
    const MORE_LABELS: [&str; 7] = [
        "一二三四五六七八",
        "甲乙丙丁戊己",
        "アイウエオカ",
        "가나다라마",
        "กขคงจ",
        "αβγδε",
        "أبجده",
    ];
    let place = |c: char| {
        let listed = || MORE_LABELS.iter().find_map(|list| list.chars().position(|l| l == c));
        let letter = || letter_place(c).or_else(listed).map(|place| place + 1);
        Some((c, c.to_digit(10).map(|digit| digit as usize).or_else(letter)?))
    };
    let mut words = words_of(heading);
    if let Some(at) = words.iter().rposition(|word| only_char(word).and_then(place).is_some()) {
        return (only_char(&words.remove(at)).and_then(place), words);
    }
    let glued =
        words.last_mut().filter(|word| word.ends_with(|c| MORE_LABELS[..3].concat().contains(c)));
    (glued.and_then(String::pop).and_then(place), words)
}

impl Series {
    /// The first of the longest series among some columns of a header.
    pub fn find(header: &Row, among: &[usize]) -> Option<Self> {
        const LONGEST: usize = 80;
        let is_heading = |&column: &usize| (1..=LONGEST).contains(&header.cell(column).len());
        let mut found: Vec<(Self, Option<usize>)> = Vec::new();
        for column in among.iter().copied().filter(is_heading) {
            let (label, stem) = split(header.cell(column));
            let place = label.map(|(_, place)| place);
            let goes_on = |(series, last): &(Self, Option<usize>)| {
                series.stem == stem && last.map(|last| last + 1) == place
            };
            let at = found.iter().position(goes_on).unwrap_or(found.len());
            if at == found.len() {
                if place.map_or(stem.is_empty(), |place| place > 2) {
                    continue;
                }
                found.push((Self { columns: Vec::new(), labels: Vec::new(), stem }, None));
            }
            found[at].0.columns.push(column);
            found[at].0.labels.extend(label.map(|(label, _)| label));
            found[at].1 = place;
        }
        let all = found.into_iter().rev().map(|(series, _)| series);
        all.max_by_key(|series| series.columns.len()).filter(|series| series.columns.len() >= 2)
    }

    /// The series of a row that is a header, and no question about vitamins A, B and C.
    pub fn heading(row: &Row, body: &Sample) -> Option<Self> {
        if row.filled().any(|cell| cell.ends_with(['?', '？']) && word_count(cell) > 2) {
            return None;
        }
        let series = Self::find(row, &Vec::from_iter(0..row.cells.len()))?;
        let is_choice = |cell: &str| series.columns.iter().any(|&column| row.cell(column) == cell);
        let is_heading = |cell: &str| {
            let cell = cell.trim_end_matches(':');
            !key::is_mark(cell) && !is_choice(cell) && !asks(cell) && word_count(cell) <= 6
        };
        let others = (0..row.cells.len()).filter(|column| !series.columns.contains(column));
        // Remarks on the choices are labelled too, and a short heading can be a letter.
        let odd = others.filter(|&column| {
            let cell = row.cell(column);
            !is_heading(cell) && (key::is_mark(cell) == body.mostly(column, key::is_mark))
        });
        (odd.count() == 0 && row.filled().count() > series.columns.len()).then_some(series)
    }

    /// The series that the known headings of some columns make.
    pub fn of(header: &Row, columns: &[usize]) -> Self {
        let (label, stem) = split(columns.first().map_or("", |&first| header.cell(first)));
        Self { columns: columns.to_vec(), labels: Vec::from_iter(label.map(|l| l.0)), stem }
    }

    /// Whether a heading has a word of the series' own, as "right answer" has of "answer 1".
    pub fn is_akin(&self, heading: &str) -> bool {
        let is_unspaced = |c: char| c > '\u{2e80}';
        words_of(heading).iter().any(|word| {
            self.stem.iter().any(|own| {
                let pairs = || own.chars().zip(own.chars().skip(1)).filter(|p| is_unspaced(p.0));
                own == word && own.len() > 2
                    || pairs().any(|(a, b)| word.contains(&String::from_iter([a, b])))
            })
        })
    }
}
