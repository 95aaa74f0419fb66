//! Reads a board that is laid out as it is played, with topics across and values down.
//!
//! A clue's answer stands in the row below it, in the column beside it, after it in its own cell,
//! or at the same place in a second grid.

use super::Row;
use super::guess::word_count;
use super::item::{Details, Item, Sink};
use crate::read::cards::{Card, Deck};
use crate::read::headings::{Heading, Role};
use crate::read::{ColumnRole, ReadError, SkipReason, fields};
use crate::{OpenQuestion, QuestionError};

/// More rows than a few boards have.
const MOST_ROWS: usize = 400;

pub(super) struct Grid<'a> {
    /// The index of the row with the first board's topics.
    pub header: usize,
    pub roles: Vec<ColumnRole>,
    clues: Vec<Clue<'a>>,
    /// The rows between and below the boards that belong to none.
    strays: Vec<&'a Row>,
}

struct Clue<'a> {
    row: &'a Row,
    topic: &'a str,
    value: u32,
    text: &'a str,
    answer: &'a str,
}

fn says(cell: &str, roles: &[Role]) -> bool {
    Heading::parse(cell).is_some_and(|heading| heading.exact && roles.contains(&heading.role))
}

/// Whether a label such as `Answer`, `A` or `200 answer` has a word for an answer.
fn says_answer(cell: &str) -> bool {
    let is_word = |word: &str| word == "A" || says(word, &[Role::Answer, Role::Key]);
    word_count(cell) <= 4 && cell.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Reads `200`, `$200` and `Question 200`.
fn value(cell: &str) -> Option<u32> {
    fields::value(cell).filter(|_| word_count(cell) <= 3 && !says_answer(cell))
}

/// Splits `clue` from `answer` at a line break, a bar or a label.
fn split(cell: &str) -> Option<(&str, &str)> {
    let labelled = ["Answer:", "ANSWER:", "\nA:", " A:"].iter().find_map(|l| cell.rsplit_once(l));
    let marked = || ["\n", " | ", " / ", " -> ", " → "].iter().find_map(|m| cell.rsplit_once(m));
    let bracketed = || cell.strip_suffix([')', ']'])?.rsplit_once(['(', '[']);
    let (clue, answer) = labelled.or_else(marked).or_else(bracketed)?;
    let clue = clue.trim_end_matches([' ', '\n', '(', '[', '|', '/', '-', '–', '—']);
    let is_wrapped = labelled.is_some_and(|(before, _)| before.ends_with(['(', '[']));
    let answer = if is_wrapped { answer.trim_end_matches([')', ']']) } else { answer };
    Some((clue.strip_prefix("Q:").unwrap_or(clue).trim(), answer.trim()))
}

/// One board.
struct Block<'a> {
    clues: Vec<Clue<'a>>,
    roles: Vec<ColumnRole>,
    /// How many rows it has, with that of its topics.
    height: usize,
}

impl<'a> Block<'a> {
    fn at(rows: &'a [Row]) -> Option<Self> {
        let (top, rest) = rows.split_first()?;
        let is_caption = |cell: &str| says(cell, &[Role::Question]) || says_answer(cell);
        let captions = usize::from(rest.first()?.cells.iter().skip(1).all(|cell| is_caption(cell)));
        let rest = &rest[captions..];
        let side = rest.first()?.cells.iter().position(|cell| !cell.is_empty())?;
        let beside = |column: usize| top.cell(column).is_empty() || says_answer(top.cell(column));
        let width = top.cells.len().max(rest[0].cells.len());
        let is_paired = width >= side + 5 && (side + 2..width).step_by(2).all(beside);
        let columns = (side + 1..width).step_by(1 + usize::from(is_paired));
        let columns: Vec<usize> = columns.filter(|&column| !top.cell(column).is_empty()).collect();
        let is_heading = |&column: &usize| says(top.cell(column), &[Role::Question, Role::Choice]);
        let is_number = top.cell(side).parse::<u32>().is_ok() || top.cell(side).starts_with('$');
        if columns.len() < 2 || is_number || columns.iter().any(is_heading) {
            return None;
        }

        let (mut lines, mut height) = (Vec::<(u32, &Row, Option<&Row>)>::new(), 0);
        while let Some(row) = rest.get(height)
            && let Some(points) = value(row.cell(side))
            && lines.last().is_none_or(|line| line.0 < points)
        {
            let is_answers = |next: &&Row| {
                let label = next.cell(side);
                let is_next = next.number == row.number + 1 && next.filled().count() > 1;
                let is_unknown_word = value(label).is_none() && word_count(label) <= 1;
                says_answer(label) || is_next && (is_unknown_word || value(label) == Some(points))
            };
            let below = rest.get(height + 1).filter(is_answers).filter(|_| !is_paired);
            height += 1 + usize::from(below.is_some());
            lines.push((points, row, below));
        }
        let is_stacked = lines.iter().all(|line| line.2.is_some());
        if lines.len() < 2 || !lines.iter().all(|line| line.0.is_multiple_of(5)) && !is_stacked {
            return None;
        }

        let mut block = Self { clues: Vec::new(), roles: vec![ColumnRole::Ignore; width], height };
        block.height += 1 + captions;
        block.roles[side] = ColumnRole::Value;
        for &column in &columns {
            block.roles[column] = ColumnRole::Question;
            if let Some(role) = block.roles.get_mut(column + 1).filter(|_| is_paired) {
                *role = ColumnRole::Right;
            }
            let topic = match top.cell(column).rsplit_once(' ') {
                Some((topic, last)) if is_paired && says(last, &[Role::Question]) => topic,
                _ => top.cell(column),
            };
            for &(value, row, below) in lines.iter().filter(|l| !l.1.cell(column).is_empty()) {
                let beside = if is_paired { row.cell(column + 1) } else { "" };
                let answer = below.map_or(beside, |below| below.cell(column));
                block.clues.push(Clue { row, topic, value, text: row.cell(column), answer });
            }
        }
        if block.is_mostly(|clue| clue.answer.is_empty() && split(clue.text).is_some()) {
            for clue in &mut block.clues {
                (clue.text, clue.answer) = split(clue.text).unwrap_or((clue.text, ""));
            }
        }
        Some(block)
    }

    fn is_mostly(&self, test: impl Fn(&Clue) -> bool) -> bool {
        self.clues.iter().filter(|clue| test(clue)).count() * 4 > self.clues.len() * 3
    }

    /// Whether it is a board, and not a list of questions under unknown headings.
    fn is_board(&self) -> bool {
        let topics = self.roles.iter().filter(|&&role| role == ColumnRole::Question).count();
        self.is_mostly(|clue| !clue.answer.is_empty()) && self.is_mostly(|clue| clue.text.len() > 2)
            || topics >= 3 && self.is_mostly(|clue| word_count(clue.text) >= 4)
    }

    /// Takes the answers from a block with the same tiles, if it has none of its own.
    fn take_answers(&mut self, key: &Self) -> bool {
        let tile = |clue: &Clue<'a>| (clue.topic, clue.value);
        let fits = self.clues.iter().chain(&key.clues).all(|clue| clue.answer.is_empty())
            && self.clues.iter().map(tile).eq(key.clues.iter().map(tile));
        for (clue, answer) in self.clues.iter_mut().zip(&key.clues).filter(|_| fits) {
            clue.answer = answer.text;
        }
        fits
    }
}

impl<'a> Grid<'a> {
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        const TITLES: usize = 6;
        if rows.len() > MOST_ROWS {
            return None;
        }
        let (header, first) =
            (0..rows.len().min(TITLES)).find_map(|at| Some((at, Block::at(&rows[at..])?)))?;
        if rows[..header].iter().any(|row| row.filled().count() > 2) {
            return None;
        }
        let (mut at, mut strays) = (header + first.height, Vec::new());
        let mut blocks = vec![first];
        while let Some(row) = rows.get(at) {
            match Block::at(&rows[at..]) {
                Some(block) => {
                    at += block.height;
                    if !blocks.iter_mut().any(|earlier| earlier.take_answers(&block)) {
                        blocks.push(block);
                    }
                }
                None => {
                    strays.extend(row.filled().nth(1).map(|_| row));
                    at += 1;
                }
            }
        }
        let is_board = blocks[0].is_board() && strays.len() * 2 < rows.len() - header - 1;
        let roles = blocks[0].roles.clone();
        let clues = blocks.into_iter().flat_map(|block| block.clues).collect();
        is_board.then_some(Self { header, roles, clues, strays })
    }

    pub fn has_answers(&self) -> bool {
        self.clues.iter().any(|clue| !clue.answer.is_empty())
    }

    pub fn read(&self, sink: &mut Sink) -> Result<(), ReadError> {
        let card = |clue: &Clue<'a>| Card {
            front: clue.text,
            back: match clue.answer {
                "" => Err(QuestionError::NoAnswer.into()),
                // Which clue of the row a picture belongs to is not known.
                _ if clue.row.picture.is_some() => Err(SkipReason::NeedsMedia),
                answer => Ok(answer),
            },
            topic: clue.topic,
        };
        let cards: Vec<Card> = self.clues.iter().map(card).collect();
        let deck = (!sink.opens(true)).then(|| Deck::new(&cards));
        for (clue, card) in self.clues.iter().zip(&cards) {
            let item = match &deck {
                Some(deck) => deck.question(card).map(Item::Chosen),
                None => {
                    card.back.and_then(|back| Ok(Item::Open(OpenQuestion::new(card.front, back)?)))
                }
            };
            let details =
                Details { topic: clue.topic, value: Some(clue.value), ..Details::default() };
            sink.add(clue.row.number, clue.text, item, details)?;
        }
        self.strays.iter().try_for_each(|row| {
            let text = row.filled().max_by_key(|cell| cell.len()).unwrap_or_default();
            sink.add(row.number, text, Err(SkipReason::Malformed), Details::default())
        })
    }
}
