//! Finds one board's clues and answers among the rows of a grid.

use crate::read::fields;
use crate::read::headings::{Heading, Role};
use crate::read::roles::ColumnRole;
use crate::read::table::guess::{asks, word_count};
use crate::read::table::sheet::Row;

pub(super) struct Clue<'a> {
    pub row: &'a Row,
    pub topic: &'a str,
    pub value: u32,
    pub text: &'a str,
    /// Empty if it has none.
    pub answer: &'a str,
}

/// One board.
pub(super) struct Block<'a> {
    pub clues: Vec<Clue<'a>>,
    pub roles: Vec<ColumnRole>,
    /// How many rows it has, with its top one.
    pub height: usize,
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

/// Whether these are a board's values, and no row numbers or answers.
fn are_values(values: &[u32]) -> bool {
    values.len() >= 2 && values.is_sorted_by(|a, b| a < b) && values.iter().all(|v| v % 5 == 0)
}

/// Whether the cells can name topics, and are not the headings of a list of questions.
fn are_topics<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let is_topic =
        |cell: &str| !says(cell, &[Role::Question, Role::Choice]) && !cell.ends_with('?');
    let mut count = 0;
    cells.inspect(|_| count += 1).all(is_topic) && count >= 2
}

/// Splits a clue from its answer at a label, a line break, a bar or a bracket.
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

impl<'a> Block<'a> {
    /// The board whose top row is the first of `rows`.
    pub fn at(rows: &'a [Row]) -> Option<Self> {
        let (top, rest) = rows.split_first()?;
        let mut block = Self::values_in_rows(top, rest)
            .or_else(|| Self::values_across(top, rest))
            .or_else(|| Self::values_down(top, rest))
            .or_else(|| Self::without_values(top, rest))?;
        block.clues.retain(|clue| !clue.text.is_empty());
        if block.is_mostly(|clue| clue.answer.is_empty() && split(clue.text).is_some()) {
            for clue in &mut block.clues {
                (clue.text, clue.answer) = split(clue.text).unwrap_or((clue.text, ""));
            }
        }
        Some(block)
    }

    fn new(
        width: usize,
        side: Option<(usize, ColumnRole)>,
        columns: &[usize],
        height: usize,
    ) -> Self {
        let role = |column| match side {
            _ if columns.contains(&column) => ColumnRole::Question,
            Some((side, role)) if side == column => role,
            _ => ColumnRole::Ignore,
        };
        Self { clues: Vec::new(), roles: (0..width).map(role).collect(), height }
    }

    /// Topics across the top, and values down the side.
    fn values_down(top: &'a Row, rest: &'a [Row]) -> Option<Self> {
        let is_caption = |cell: &String| says(cell, &[Role::Question]) || says_answer(cell);
        let captions = usize::from(rest.first()?.cells.iter().skip(1).all(is_caption));
        let rest = &rest[captions..];
        let side = rest.first()?.cells.iter().position(|cell| !cell.is_empty())?;
        let beside = |column: usize| top.cell(column).is_empty() || says_answer(top.cell(column));
        let width = top.cells.len().max(rest[0].cells.len());
        let is_paired = width >= side + 5 && (side + 2..width).step_by(2).all(beside);
        let columns = (side + 1..width).step_by(1 + usize::from(is_paired));
        let columns: Vec<usize> = columns.filter(|&column| !top.cell(column).is_empty()).collect();
        let is_number = top.cell(side).parse::<u32>().is_ok() || top.cell(side).starts_with('$');
        if is_number || !are_topics(columns.iter().map(|&column| top.cell(column))) {
            return None;
        }

        let (mut lines, mut height) = (Vec::<(u32, &Row, Option<&Row>)>::new(), 0);
        while let Some(row) = rest.get(height)
            && let Some(points) = value(row.cell(side))
            && lines.last().is_none_or(|line| line.0 < points)
        {
            let is_answers = |next: &&Row| {
                let label = next.cell(side);
                let is_next =
                    next.number.checked_sub(1) == Some(row.number) && next.filled().count() > 1;
                let is_unknown_word = value(label).is_none() && word_count(label) <= 1;
                says_answer(label) || is_next && (is_unknown_word || value(label) == Some(points))
            };
            let below = rest.get(height + 1).filter(is_answers).filter(|_| !is_paired);
            height += 1 + usize::from(below.is_some());
            lines.push((points, row, below));
        }
        let is_labelled = |below: &Row| says_answer(below.cell(side));
        let is_stacked = lines.len() >= 2 && lines.iter().all(|l| l.2.is_some_and(is_labelled));
        let has_answers = |row: &Row| columns.iter().all(|&c| split(row.cell(c)).is_some());
        let is_whole = lines.len() >= 2 && lines.iter().all(|line| has_answers(line.1));
        if !is_stacked && !is_whole && !are_values(&Vec::from_iter(lines.iter().map(|line| line.0)))
        {
            return None;
        }

        let side = Some((side, ColumnRole::Value));
        let mut block = Self::new(width, side, &columns, 1 + captions + height);
        for column in columns {
            if let Some(role) = block.roles.get_mut(column + 1).filter(|_| is_paired) {
                *role = ColumnRole::Right;
            }
            let topic = match top.cell(column).rsplit_once(' ') {
                Some((topic, last)) if is_paired && says(last, &[Role::Question]) => topic,
                _ => top.cell(column),
            };
            for &(value, row, below) in &lines {
                let beside = if is_paired { row.cell(column + 1) } else { "" };
                let answer = below.map_or(beside, |below| below.cell(column));
                block.clues.push(Clue { row, topic, value, text: row.cell(column), answer });
            }
        }
        Some(block)
    }

    /// Topics across the top, and a row that repeats the value above each row of clues.
    fn values_in_rows(top: &'a Row, rest: &'a [Row]) -> Option<Self> {
        let columns = Vec::from_iter((0..top.cells.len()).filter(|&c| !top.cell(c).is_empty()));
        let band = |row: &Row| {
            let first = row.cell(*columns.first()?);
            value(first).filter(|_| columns.iter().all(|&column| row.cell(column) == first))
        };
        band(rest.first()?).filter(|_| are_topics(top.filled()))?;
        let (mut lines, mut height) = (Vec::new(), 1);
        for rows in rest.chunk_by(|_, next| band(next).is_none()) {
            let (Some(value), Some(row)) = (band(&rows[0]), rows.get(1)) else { break };
            lines.push((value, row, rows.get(2)));
            height += rows.len().min(3);
            if rows.len() > 3 {
                break;
            }
        }
        let mut block = Self::new(top.cells.len(), None, &columns, height);
        for &column in &columns {
            for &(value, row, below) in &lines {
                let (topic, answer) = (top.cell(column), below.map_or("", |row| row.cell(column)));
                block.clues.push(Clue { row, topic, value, text: row.cell(column), answer });
            }
        }
        are_values(&Vec::from_iter(lines.iter().map(|line| line.0))).then_some(block)
    }

    /// Values across the top, and topics down the side.
    fn values_across(top: &'a Row, rest: &'a [Row]) -> Option<Self> {
        let columns = Vec::from_iter(1..top.cells.len());
        let values: Vec<u32> =
            top.cells.iter().skip(1).map(|cell| value(cell)).collect::<Option<_>>()?;
        if !are_values(&values)
            || values[0] < 10
            || word_count(top.cell(0)) > 2
            || asks(top.cell(0))
        {
            return None;
        }
        let mut block = Self::new(top.cells.len(), Some((0, ColumnRole::Topic)), &columns, 1);
        while let Some(row) = rest.get(block.height - 1)
            && row.filled().skip(1).any(|cell| word_count(cell) > 1 || asks(cell))
        {
            let is_answers = |next: &&Row| next.cell(0).is_empty() || says_answer(next.cell(0));
            let below = rest.get(block.height).filter(is_answers);
            block.height += 1 + usize::from(below.is_some());
            for (&column, &value) in columns.iter().zip(&values) {
                let (topic, answer) = (row.cell(0), below.map_or("", |row| row.cell(column)));
                block.clues.push(Clue { row, topic, value, text: row.cell(column), answer });
            }
        }
        (!block.clues.is_empty()).then_some(block)
    }

    /// Topics across the top, and under them nothing but clues with their answers.
    fn without_values(top: &'a Row, rest: &'a [Row]) -> Option<Self> {
        let width = top.cells.len();
        let is_clue = |cell: &String| split(cell).is_some_and(|(clue, _)| word_count(clue) > 2);
        let is_full = |row: &&Row| row.cells.len() == width && row.cells.iter().all(is_clue);
        let height = rest.iter().take_while(is_full).count();
        if width < 3 || height < 2 || top.cells.iter().any(is_clue) || !are_topics(top.filled()) {
            return None;
        }
        let columns = Vec::from_iter(0..width);
        let mut block = Self::new(width, None, &columns, 1 + height);
        for column in columns {
            for (value, row) in (100..).step_by(100).zip(&rest[..height]) {
                let (topic, text) = (top.cell(column), row.cell(column));
                block.clues.push(Clue { row, topic, value, text, answer: "" });
            }
        }
        Some(block)
    }

    fn is_mostly(&self, test: impl Fn(&Clue) -> bool) -> bool {
        self.clues.iter().filter(|clue| test(clue)).count() * 4 > self.clues.len() * 3
    }

    /// Whether it is a board, and not a list of questions under unknown headings.
    pub fn is_board(&self) -> bool {
        let columns = self.roles.iter().filter(|&&role| role == ColumnRole::Question).count();
        self.is_mostly(|clue| !clue.answer.is_empty() && clue.text.len() > 2)
            || self.is_mostly(|clue| asks(clue.text) || columns >= 3 && word_count(clue.text) >= 4)
    }

    /// Takes the answers from a block with the same tiles, if neither has any.
    pub fn take_answers(&mut self, key: &Self) -> bool {
        let tile = |clue: &Clue<'a>| (clue.topic, clue.value);
        let fits = self.clues.iter().chain(&key.clues).all(|clue| clue.answer.is_empty())
            && self.clues.iter().map(tile).eq(key.clues.iter().map(tile))
            && key.clues.iter().map(|c| c.text.len()).sum::<usize>()
                < self.clues.iter().map(|c| c.text.len()).sum();
        for (clue, answer) in self.clues.iter_mut().zip(&key.clues).filter(|_| fits) {
            clue.answer = answer.text;
        }
        fits
    }
}
