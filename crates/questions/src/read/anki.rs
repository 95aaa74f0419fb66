//! Reads Anki's plain-text export, which describes itself in `#name:value` lines.

use super::cards::{Card, Deck};
use super::collect::Collector;
use super::error::ReadError;
use super::html::{Plain, has_markup};
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use super::table::{Row, Separator};

/// The columns that describe a note, and are not among its fields.
const ABOUT: [&str; 4] = ["guid column", "notetype column", "deck column", "tags column"];

/// The lines at the top, each with the separator that a spreadsheet has padded it with.
fn settings(text: &str) -> impl Iterator<Item = (&str, &str, Option<char>)> {
    text.lines().map_while(|line| {
        let (name, value) =
            line.trim_start_matches([' ', '"']).strip_prefix('#')?.split_once(':')?;
        let bare = value.trim_end_matches([',', ';', '\t', ' ']).trim_end_matches('"');
        // In `#separator:;` the first sign is the value itself.
        let end = if bare.is_empty() { value.ceil_char_boundary(1) } else { bare.len() };
        let padding = value[end..].chars().find(|c| [',', ';', '\t'].contains(c));
        Some((name.trim(), value[..end].trim_matches(' '), padding))
    })
}

pub(super) fn recognises(text: &str) -> bool {
    let is_anki = |name| matches!(name, "separator" | "html" | "notetype") || ABOUT.contains(&name);
    settings(text).any(|(name, ..)| is_anki(name))
}

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    let setting = |wanted| settings(text).find(|&(name, ..)| name == wanted).map(|found| found.1);
    let column = |name| setting(name)?.parse::<usize>().ok()?.checked_sub(1);
    let header_lines = settings(text).count();
    let named = match setting("separator").unwrap_or_default().to_lowercase().as_str() {
        "comma" | "," => Some(','),
        "semicolon" | ";" => Some(';'),
        "pipe" | "|" => Some('|'),
        "colon" | ":" => Some(':'),
        "space" => Some(' '),
        "tab" | "\t" => Some('\t'),
        _ => None,
    };
    // A spreadsheet saves with its own separator, whatever the first line says.
    let padding = settings(text).find_map(|(.., padding)| padding);
    let first = text.lines().skip(header_lines).find(|line| !line.trim().is_empty());
    let mut candidates = [padding, named].into_iter().flatten().chain(['\t', '|', ';', ',']);
    let separator = candidates.find(|&c| first.is_some_and(|line| line.contains(c)));
    let separator = separator.or(named).unwrap_or('\t');
    let about = ABOUT.map(column);
    let deck = column("deck column");
    let is_html = setting("html").map(|html| html.eq_ignore_ascii_case("true"));

    let mut rows = Separator::new(separator).rows(text)?;
    rows.retain(|row| row.number > header_lines);
    let notes: Vec<_> = rows.iter().map(|row| sides(row, &about, is_html, pictures)).collect();
    let cards: Vec<Card> = rows
        .iter()
        .zip(&notes)
        .map(|(row, (front, back))| Card {
            front,
            back: back.as_deref().map_err(|&reason| reason),
            topic: deck.and_then(|deck| row.cell(deck).rsplit("::").next()).unwrap_or_default(),
        })
        .collect();
    let deck = Deck::new(&cards);
    let mut out = Collector::new(Format::TermDefinition);
    out.offer_title(setting("deck").unwrap_or_default());
    for (card, row) in cards.iter().zip(&rows) {
        out.add(Place::Row(row.number), card.front, deck.question(card))?;
    }
    Ok(out.reading)
}

fn sides(
    row: &Row,
    about: &[Option<usize>],
    is_html: Option<bool>,
    pictures: Pictures,
) -> (String, Result<String, SkipReason>) {
    let mut fields = (0..).filter(|&column| !about.contains(&Some(column))).map(|c| row.shown(c));
    let (front, back) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let (front, back) = (&*front, &*back);
    // Such a note hides parts of a picture. Its first field is their shapes, or the add-on's id.
    let is_occlusion = about[1].is_some_and(|kind| row.cell(kind).starts_with("Image Occlusion"));
    if is_occlusion || front.contains("::image-occlusion:") {
        return (String::new(), Err(SkipReason::NeedsMedia));
    }
    let plain = |source: &str| {
        let mut plain = Plain::new(source, is_html.unwrap_or_else(|| has_markup(source)), pictures);
        if !pictures.is_blind() {
            plain.text = delimit(plain.text);
        }
        if plain.text.contains("[sound:") {
            let mut parts = plain.text.split("[sound:");
            let first = parts.next().into_iter();
            let rest = parts.map(|part| part.split_once(']').map_or("", |(_, after)| after));
            plain.text = first.chain(rest).collect::<String>().trim().to_owned();
            // Beside a word, a sound only says how it is spoken.
            if plain.text.is_empty() {
                plain.show(Err(SkipReason::NeedsMedia));
            }
        }
        plain
    };
    let (front, back) = match cloze(front) {
        Some(Ok((front, back))) => (plain(&front), plain(back)),
        Some(Err(reason)) => return (plain(front).text, Err(reason)),
        None => (plain(front), plain(after_question(back))),
    };
    let missing = front.missing.or(back.missing.filter(|_| back.text.is_empty()));
    (front.text, missing.map_or(Ok(back.text), Err))
}

/// Gives Anki's own formulas the usual delimiters.
fn delimit(text: String) -> String {
    let tags = [("[$$]", r"\["), ("[/$$]", r"\]"), ("[$]", r"\("), ("[/$]", r"\)")];
    let has_any = text.contains("[/$");
    tags.iter().filter(|_| has_any).fold(text, |text, (tag, usual)| text.replace(tag, usual))
}

/// A card's back repeats its front above a rule, which would give the answer away.
fn after_question(back: &str) -> &str {
    let rules = ["<hr id=answer>", "<hr id=\"answer\">"];
    rules.iter().find_map(|rule| back.split_once(rule)).map_or(back, |(_, answer)| answer)
}

/// The text and the hidden words of a note with one `{{c1::deletion::hint}}`.
fn cloze(front: &str) -> Option<Result<(String, &str), SkipReason>> {
    let (before, rest) = front.split_once("{{c")?;
    let (deletion, after) = rest.split_once("}}")?;
    let hidden = deletion.split("::").nth(1)?;
    let several = after.contains("{{c");
    Some(if several {
        Err(SkipReason::OtherKind)
    } else {
        Ok((format!("{before}_____{after}"), hidden))
    })
}
