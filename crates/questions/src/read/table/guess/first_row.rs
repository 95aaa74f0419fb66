//! Tells a header in an unknown language from a first question.

use super::sample::{Sample, asks, word_count};
use crate::read::headings::Heading;
use crate::read::key::{self, Keyed};
use crate::read::table::columns::{Columns, key_of};
use crate::read::table::sheet::Row;
use crate::words::{among, fold, number};

/// What people write above the two columns of a list. Spelt as `fold` leaves them.
const NOUNS: &str = "country countries nation state states province capital capitals city river \
    continent currency flag element symbol formula compound name abbreviation acronym author writer \
    book title work artist painter composer inventor invention scientist discovery person president \
    event date year century animal young sound habitat organ function part planet fact quantity \
    unit singular plural verb infinitive present past tense participle noun adjective opposite \
    antonym synonym prefix suffix root phrase idiom expression sentence example description problem \
    sum result equation cause effect quote character command shortcut language english spanish \
    french german italian portuguese russian hebrew latin greek chinese japanese korean arabic \
    dutch polish turkish kanji pinyin reading \
    sport team player instrument food plant colour color shape material metal mineral disease bone \
    muscle hormone vitamin species scientific battle war king leader film song genre place landmark \
    location region ocean mountain nationality adverb conjugation numeral roman fraction decimal \
    percent percentage prime square product code port protocol god goddess tool use purpose role pais estado ciudad cidade elemento simbolo autor obra \
    fecha ano evento ingles espanol frances aleman portugues land hauptstadt stadt jahr ereignis \
    deutsch englisch franzosisch spanisch pays capitale ville annee evenement anglais francais \
    allemand espagnol paese stato italiano inglese hoofdstad engels nederlands kraj stolica ulke \
    baskent страна столица город дата год событие автор русский английский מדינה בירה עברית אנגלית \
    国家 國家 首都 国 英語 日本語 中文 英文";

fn names_column(cell: &str) -> bool {
    let words = fold(cell);
    Heading::parse(cell).is_some_and(|heading| heading.exact && heading.label.is_none())
        || word_count(cell) <= 2 && words.split(' ').any(|word| among(NOUNS, word))
}

/// Whether `row` heads the rows of `body`, which are laid out as `columns`.
pub(super) fn is_header(row: &Row, body: &Sample, columns: &Columns) -> bool {
    let front = row.cell(columns.question);
    let is_caption = |cell: &str| word_count(cell) <= 3 && cell.contains(char::is_alphabetic);
    if !is_caption(front) || asks(front.trim_end_matches(':')) {
        return false;
    }
    let others_ask = body.share(columns.question, 75, |cell| asks(cell) || word_count(cell) > 4);
    let Some(&column) = columns.keys.first() else { return others_ask && body.len() >= 2 };
    let back = key_of(row, column);
    if !is_caption(back) || key::is_mark(back) || key::stated_truth(back).is_some() {
        return false;
    }
    if !columns.choices.is_empty() {
        let keyed = Keyed { key: back, choices: &columns.choices_of(row) };
        return keyed.by_text().is_none() && !keyed.lists_several();
    }

    let sides = [(columns.question, front), (column, back)];
    let is_capital = |cell: &str| !cell.starts_with(char::is_lowercase);
    let stands_apart = |&(column, cell): &(usize, &str)| {
        body.share(column, 100, |below| {
            number(below).is_some() || key::stated_truth(below).is_some()
        }) || row.is_stressed(column) && body.0.iter().all(|below| !below.is_stressed(column))
            || names_column(cell) && is_capital(cell) && body.share(column, 100, |c| !is_capital(c))
    };
    // In a list of such words themselves, the first is one more.
    let are_cards = sides.iter().any(|&(column, _)| body.share(column, 50, names_column));
    let named = sides.iter().filter(|(_, cell)| names_column(cell)).count();
    let are_titles = sides.iter().all(|(_, cell)| is_capital(cell));
    body.len() >= 2
        && (others_ask && are_titles
            || sides.iter().any(stands_apart) && (are_titles || named > 0)
            || !are_cards && (named == 2 || named == 1 && are_titles))
}
