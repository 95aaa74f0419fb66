//! Decides how the keys of a whole file are meant. Programmers count from 0 and teachers from 1,
//! so only the keys themselves can settle it.

use super::item::Item;
use crate::read::key::{self, Keyed};
use crate::read::options::KeyStyle;
use crate::read::report::SkipReason;

pub(super) enum Keys {
    /// Each key is the id of a choice.
    Ids,
    /// One style, or several that the user must choose among.
    Styles(Vec<KeyStyle>),
}

impl Keys {
    pub fn decide(items: &[Item]) -> Self {
        use KeyStyle::{Letter, Number, NumberFromZero, Text};
        let is_keyed = |item: &&Item| item.keys.len() == 1 && item.choices.len() > 1;
        let keyed: Vec<&Item> = items.iter().filter(is_keyed).collect();
        let places = |style| keyed.iter().map(|item| strictly(item, style)).collect::<Vec<_>>();
        let readings = [Letter, Number, NumberFromZero, Text].map(|style| (style, places(style)));
        let fitting = |places: &[Option<usize>]| places.iter().flatten().count();
        let agree = |these: &[Option<usize>], those: &[Option<usize>]| {
            these.iter().zip(those).all(|(a, b)| a.is_none() || b.is_none() || a == b)
        };
        let best = readings.iter().map(|(_, places)| fitting(places)).max().unwrap_or(0);
        let [.., (_, texts)] = &readings;
        // Chance does not put nearly every key among its choices; a typing slip can spoil one.
        let are_texts = fitting(texts) * 10 >= best * 9;

        let ids: Vec<_> = keyed.iter().map(|item| by_id(item)).collect();
        let are_ids = fitting(&ids) >= best.max(1) && keyed.iter().all(|item| !item.is_indexed);
        if are_ids && (!are_texts || agree(&ids, texts)) {
            return Self::Ids;
        }
        // A way of counting stays in the running until far more keys speak against it than for it.
        let only = |these: &[Option<usize>], those: &[Option<usize>]| {
            these.iter().zip(those).filter(|(a, b)| a.is_some() && b.is_none()).count()
        };
        let (tops, zeros) =
            (only(&readings[1].1, &readings[2].1), only(&readings[2].1, &readings[1].1));
        let are_numbers = fitting(&readings[1].1).max(fitting(&readings[2].1)) == best;
        let is_indexed = keyed.iter().all(|item| item.is_indexed);
        let runs = [
            fitting(&readings[0].1) == best,
            are_numbers && zeros <= 5 * tops,
            are_numbers && tops <= 5 * zeros,
            are_texts && !(is_indexed && are_numbers),
        ];
        let mut rivals: Vec<_> = readings.iter().zip(runs).filter(|r| r.1).map(|r| r.0).collect();
        if rivals.iter().all(|(_, places)| agree(places, &rivals[0].1)) {
            rivals.truncate(1);
        }
        Self::Styles(rivals.iter().map(|(style, _)| *style).collect())
    }

    /// The place of an item's right choice.
    pub fn answer(&self, item: &Item) -> Result<usize, SkipReason> {
        let mut flagged = (0..item.choices.len()).filter(|&place| item.choices[place].is_right);
        match (flagged.next(), flagged.next(), &item.keys[..]) {
            (Some(place), None, [key])
                if self.named(item, key).is_ok_and(|named| named != place) =>
            {
                Err(SkipReason::AmbiguousKey)
            }
            (Some(place), None, _) => Ok(place),
            (Some(_), Some(_), _) | (.., [_, _, ..]) => Err(SkipReason::SeveralRight),
            (.., keys) => self.named(item, keys.first().copied().unwrap_or_default()),
        }
    }

    fn named(&self, item: &Item, key: &str) -> Result<usize, SkipReason> {
        let keyed = Keyed { key, choices: &item.texts() };
        match self {
            Self::Ids => by_id(item).map_or_else(|| keyed.resolve(KeyStyle::Text), Ok),
            Self::Styles(styles) => key::agreed(keyed, styles),
        }
    }
}

/// The place that a key names if it is written in `style`, and not merely spelt out.
fn strictly(item: &Item, style: KeyStyle) -> Option<usize> {
    let keyed = Keyed { key: item.keys[0], choices: &item.texts() };
    let is_spelt_out = || !key::is_mark(keyed.key) && keyed.resolve(KeyStyle::Text).is_ok();
    keyed.resolve(style).ok().filter(|_| style == KeyStyle::Text || !is_spelt_out())
}

fn by_id(item: &Item) -> Option<usize> {
    let key = item.keys.first()?;
    let mut named =
        (0..item.choices.len()).filter(|&i| item.choices[i].id.eq_ignore_ascii_case(key));
    named.next().filter(|_| named.next().is_none())
}
