//! Finds the columns of a table from headings that are known.

use super::columns::{Columns, MISSING, in_label_order};
use super::guess::{self, Sample, asks, word_count};
use super::header::{Header, is_plural};
use super::marks;
use super::sheet::Row;
use crate::read::doubt::Doubt;
use crate::read::fields;
use crate::read::headings::{Heading, Role};
use crate::read::options::KeyStyle;
use crate::words::{among, fold};

/// How far down a header is looked for.
pub(super) const HEADER_ROWS: usize = 40;

/// Finds the header, passing over titles above it.
pub(super) fn columns(rows: &[Row]) -> Option<Columns> {
    // A heading that spans columns may sit just above a fuller header.
    const NEAR: usize = 5;
    let mut found = (0..rows.len().min(HEADER_ROWS)).filter_map(|at| under(rows, at));
    let first = found.next()?;
    let is_fuller = |next: &Columns| next.known > first.known && next.body <= first.body + NEAR;
    Some(found.find(is_fuller).unwrap_or(first))
}

/// The columns if `rows[at]` is a header with known headings.
pub(super) fn under(rows: &[Row], at: usize) -> Option<Columns> {
    let (header, body) = (Header::new(&rows[at])?, Sample::new(&rows[at + 1..]));
    let mut found = Columns {
        header: Some(at),
        body: at + 1,
        known: header.headings.len(),
        width: header.row.cells.len(),
        topic: header.best(Role::Topic),
        value: header.best(Role::Value),
        difficulty: header.best(Role::Difficulty),
        kind: header.best(Role::Kind),
        media: header.columns(Role::Media),
        ..Columns::default()
    };
    found.media.retain(|&column| !body.is_placeholder(column));
    found.find_choices(&header, &body);
    found.find_keys(&header);
    found.find_explanations(&header, &body);

    let has_choices = found.choices.len() >= 2 || found.listed || found.wrong_only;
    let (term, definition) = (header.exact(Role::Term), header.exact(Role::Definition));
    if !has_choices && found.keys.is_empty() {
        found.choices.clear();
        found.keys.extend(definition.or(header.exact(Role::Question).and(term)));
    } else {
        found.asks = header.best(Role::Question).is_some();
    }
    let width = found.width.max(body.usual_width());
    let mut spare: Vec<usize> =
        (0..width).filter(|c| !header.knows(*c) && !found.choices.contains(c)).collect();
    let definition = definition.filter(|column| !found.keys.contains(column));
    found.question = match question(&header, &body).or(term).or(definition) {
        Some(column) if has_choices || !found.keys.is_empty() => column,
        None if has_choices && header.exact(Role::Key).is_some() && header.is_mostly_known() => {
            body.wordiest(spare.iter().copied()).unwrap_or(MISSING)
        }
        _ => return None,
    };
    found.pass_over_labels(&body, &spare);
    spare.retain(|&column| column != found.question && body.filled(column) > 0);

    if has_choices && found.keys.len() == found.choices.len() && body.are_flags(&found.keys) {
        found.flags = std::mem::take(&mut found.keys);
    } else if found.keys.is_empty() && found.has_credits(&header, &body) {
        found.flags = found.choices.iter().map(|choice| choice + 1).collect();
        found.value = found.value.filter(|value| !found.flags.contains(value));
    } else if has_choices && found.keys.is_empty() {
        guess::find_key(header.row, &body, &mut found, &spare);
    } else if found.choices.is_empty() {
        if is_amid_pairs(rows, at) {
            return None;
        }
        if body.share(found.keys[0], 25, marks::is_marked_list) {
            found.keys.truncate(1);
            (found.choices, found.listed) = (found.keys.clone(), true);
        } else {
            guess::unheaded_choices(header.row, &body, &mut found, &spare);
            found.mind_television(&body);
        }
    }
    // Two tables side by side, or two languages.
    let is_twice =
        |role| header.all(role).filter(|(_, h)| h.exact && h.label.is_none()).count() > 1;
    let also_asks = |(column, _): (usize, _)| column != found.question && body.mostly(column, asks);
    let labels = &found.labels;
    let twice = (1..labels.len()).filter(|&at| labels[..at].contains(&labels[at])).count();
    if twice > 1 || is_twice(Role::Key) && header.all(Role::Question).any(also_asks) {
        found.doubt = Some(Doubt::Columns);
    }
    Some(found)
}

impl Columns {
    /// Takes the wording from another column if the one headed "question" holds `Q1`, `Q2` and so on.
    fn pass_over_labels(&mut self, body: &Sample, spare: &[usize]) {
        /// A sum is a question, however short.
        const SIGNS: [char; 8] = ['+', '=', '*', '×', '÷', '/', '?', '^'];
        let has_wording =
            |&column: &usize| body.mostly(column, |cell| asks(cell) || word_count(cell) > 2);
        let worded: Vec<usize> = spare.iter().copied().filter(has_wording).collect();
        let is_code = |cell: &str| word_count(cell) == 1 && cell.contains(char::is_numeric);
        let is_label = fields::are_labels(body.cells(self.question))
            || body.counts_up(self.question)
            || body.share(self.question, 100, |cell| is_code(cell) && !cell.contains(SIGNS));
        let asking = worded.iter().copied().find(|&column| body.share(column, 50, asks));
        match asking.or(worded.first().copied()) {
            Some(column) if is_label => {
                self.question = column;
                self.doubt = (asking.is_none() && worded.len() > 1).then_some(Doubt::Columns);
            }
            // A name, such as "Heart", may stand in for the wording too.
            Some(column)
                if asking.is_some()
                    && body.mostly(self.question, |cell| !asks(cell) && word_count(cell) <= 2) =>
            {
                (self.question, self.doubt) = (column, Some(Doubt::Columns));
            }
            _ => {}
        }
    }

    /// Whether each choice has its points beside it, and they are 1 and 0.
    fn has_credits(&self, header: &Header, body: &Sample) -> bool {
        let beside: Vec<usize> =
            self.choices.iter().map(|choice| choice.saturating_add(1)).collect();
        let points = header.columns(Role::Value);
        beside.iter().all(|column| points.contains(column)) && body.are_flags(&beside)
    }

    /// On television the "answer" is read out, and the "question" is what the players say.
    fn mind_television(&mut self, body: &Sample) {
        let ([answer], []) = (&self.keys[..], &self.choices[..]) else { return };
        let (question, answer) = (self.question, *answer);
        let points = |cell: &str| fold(cell).split(' ').any(|word| among("this these", word));
        let responds = |cell: &str| {
            let cell = fold(cell);
            let (pronoun, rest) = cell.split_once(' ').unwrap_or_default();
            among("what who where", pronoun)
                && among("is are was were", rest.split(' ').next().unwrap_or(""))
        };
        let is_board = self.value.is_some() || self.topic.is_some();
        let is_longer = body.length(answer) * 2 > body.length(question) * 3;
        let is_response = body.mostly(question, |cell| responds(cell) || !asks(cell));
        let is_clue = answer < question && is_longer || is_board && body.share(answer, 50, points);
        if self.asks && is_response && is_clue {
            (self.question, self.keys, self.doubt) = (answer, vec![question], Some(Doubt::Sides));
        }
    }

    fn find_explanations(&mut self, header: &Header, body: &Sample) {
        // Moodle's own "Your answer is correct." explains nothing, and a French "note" is a mark.
        let is_note = |column: usize| fold(header.row.cell(column)).starts_with("note");
        let explains = |&(column, heading): &(usize, Heading)| {
            let is_stock = !heading.exact || fold(header.row.cell(column)).contains("correct");
            !(is_note(column) && body.is_numeric(column)
                || is_stock && body.mostly(column, |cell| cell.starts_with("Your answer is")))
        };
        let follows = |choice: &usize| {
            header.all(Role::Explanation).any(|(c, _)| Some(c) == choice.checked_add(1))
        };
        if self.choices.len() > 1 && self.choices.iter().all(follows) && !self.wrong_only {
            self.remarks = self.choices.iter().map(|choice| choice + 1).collect();
        }
        let (remarks, general): (Vec<_>, Vec<_>) = header
            .all(Role::Explanation)
            .filter(|found| explains(found) && !self.remarks.contains(&found.0))
            .partition(|(_, heading)| heading.label.is_some());
        let rank = |&(column, heading): &(usize, Heading)| {
            (body.filled(column) == 0, !heading.exact, is_note(column))
        };
        self.explanation = general.into_iter().min_by_key(rank).map(|(column, _)| column);
        if remarks.len() > 1 && !self.wrong_only {
            self.remarks = in_label_order(&remarks);
        } else {
            self.explanation = self.explanation.or(remarks.first().map(|remark| remark.0));
        }
    }

    fn find_choices(&mut self, header: &Header, body: &Sample) {
        let choices: Vec<_> = header.all(Role::Choice).collect();
        self.labels = choices.iter().filter_map(|(_, heading)| heading.label).collect();
        self.choices = in_label_order(&choices);
        // In "Answer, Option 2, Option 3" the answer is the first option.
        let follows_key = |second| header.columns(Role::Key).iter().any(|key| key + 1 == second);
        let key_is_first = matches!(self.choices[..], [MISSING, second, ..] if follows_key(second));
        if key_is_first || header.best(Role::Wrong).is_some() {
            self.choices = [header.columns(Role::Choice), header.columns(Role::Wrong)].concat();
            self.choices.sort_unstable();
            self.wrong_only = true;
            self.listed = matches!(self.choices[..], [only] if is_plural(header.row.cell(only)));
        } else if let (true, Some(list)) = (choices.len() < 2, header.best(Role::Choices)) {
            // A heading merged over several columns leaves the others without one.
            let next = (list + 1..self.width).find(|&column| !header.row.cell(column).is_empty());
            self.choices = (list..next.unwrap_or(body.usual_width().max(list + 1))).collect();
            self.width = self.width.max(list + self.choices.len());
            self.listed = self.choices.len() == 1;
        }
    }

    fn find_keys(&mut self, header: &Header) {
        let any_exact = header.exact(Role::Key).is_some();
        let keys: Vec<_> = header.all(Role::Key).filter(|(_, h)| h.exact || !any_exact).collect();
        self.keys = keys.iter().map(|&(column, _)| column).collect();

        let from_zero = self.labels.contains(&'0').then_some(KeyStyle::NumberFromZero);
        let said = if let [(_, heading)] = keys[..] { heading.style } else { None };
        // The quiz sites' templates have a time limit, and number both their choices and keys.
        let is_template = header.best(Role::Time).is_some() && self.labels.contains(&'1');
        self.hint = from_zero.or(said).or(is_template.then_some(KeyStyle::Number));
    }
}

/// Of the columns headed "question", the one with its wording, and not its name.
fn question(header: &Header, body: &Sample) -> Option<usize> {
    let rank = |&(column, heading): &(usize, Heading)| {
        let is_name = fields::are_labels(body.cells(column)) || body.is_numeric(column);
        let is_text = heading.style == Some(KeyStyle::Text);
        (
            body.filled(column) == 0 || is_name,
            !body.share(column, 34, asks),
            !heading.exact,
            !is_text,
        )
    };
    header.all(Role::Question).min_by_key(rank).map(|(column, _)| column)
}

/// Whether a row stands in a list of pairs, as "front, back" may in a list of opposites. Notes
/// above a real header are few, or set off from it.
fn is_amid_pairs(rows: &[Row], at: usize) -> bool {
    let is_note = |row: &Row| row.cell(0).ends_with(':') || row.cell(0).starts_with('#');
    let is_like = |row: &&Row| row.filled().count() == rows[at].filled().count() && !is_note(row);
    rows[..at].iter().filter(is_like).count() > 2 && rows[at - 1].number + 1 == rows[at].number
}
