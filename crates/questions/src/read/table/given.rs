//! Goes between the columns of a table and the roles that the user sees and sets.

use super::columns::{Columns, LAST, MISSING, in_label_order};
use super::guess::Sample;
use super::sheet::Row;
use crate::read::headings::Heading;
use crate::read::limits::MAX_COLUMNS;
use crate::read::roles::ColumnRole;

impl Columns {
    /// The role of each of the first `width` columns.
    pub fn roles(&self, width: usize) -> Vec<ColumnRole> {
        let mut roles = vec![ColumnRole::Ignore; width];
        let mut set = |columns: &[usize], role| {
            for &column in columns {
                let column = if column == LAST { self.width.saturating_sub(1) } else { column };
                if let Some(slot) = roles.get_mut(column) {
                    *slot = role;
                }
            }
        };
        set(&self.media, ColumnRole::Picture);
        set(&self.remarks, ColumnRole::Explanation);
        set(self.explanation.as_slice(), ColumnRole::Explanation);
        set(self.difficulty.as_slice(), ColumnRole::Difficulty);
        set(self.value.as_slice(), ColumnRole::Value);
        set(self.topic.as_slice(), ColumnRole::Topic);
        let is_answer = self.wrong_only || self.choices.is_empty();
        set(&self.choices, if is_answer { ColumnRole::Wrong } else { ColumnRole::Choice });
        if !self.is_marked_list() {
            set(&self.keys, if is_answer { ColumnRole::Right } else { ColumnRole::Key });
        }
        set(&self.flags, ColumnRole::Key);
        set(&[self.question], ColumnRole::Question);
        roles
    }

    /// The columns with these roles. What roles cannot say, such as the column with each row's
    /// kind, is kept from `self`.
    pub fn with_roles(&self, roles: &[ColumnRole], rows: &[Row]) -> Self {
        let roles = &roles[..roles.len().min(MAX_COLUMNS)];
        let all = |role| Vec::from_iter((0..roles.len()).filter(|&column| roles[column] == role));
        let one = |role| all(role).first().copied();
        let sample = Sample::new(&rows[self.body..]);
        let mut given = Self {
            header: self.header,
            body: self.body,
            known: self.known,
            width: self.width.max(roles.len()),
            question: one(ColumnRole::Question).unwrap_or(MISSING),
            asks: self.asks || !self.choices.is_empty(),
            choices: all(ColumnRole::Choice),
            keys: all(ColumnRole::Key),
            topic: one(ColumnRole::Topic),
            value: one(ColumnRole::Value),
            difficulty: one(ColumnRole::Difficulty),
            explanation: one(ColumnRole::Explanation),
            kind: self
                .kind
                .filter(|&kind| roles.get(kind).is_none_or(|&r| r == ColumnRole::Ignore)),
            media: all(ColumnRole::Picture),
            is_given: true,
            ..Self::default()
        };
        let (right, wrong) = (all(ColumnRole::Right), all(ColumnRole::Wrong));
        let mut with_right = Self { keys: right.clone(), ..given.clone() };
        if !wrong.is_empty() || !right.is_empty() && given.keys.is_empty() {
            // A right answer that stands among the choices as well only names one of them.
            let is_among = wrong.is_empty() && sample.fit(&with_right).is_some_and(|v| v.is_text());
            with_right.choices.extend(wrong);
            with_right.choices.sort_unstable();
            with_right.wrong_only = !is_among && !with_right.choices.is_empty();
            if right.is_empty() {
                with_right.keys = given.keys;
            }
            given = with_right;
        } else if given.keys.len() == given.choices.len() && sample.are_flags(&given.keys) {
            given.flags = std::mem::take(&mut given.keys);
        } else {
            given.order_by_label(rows);
            if given.keys == self.keys {
                given.hint = self.hint;
            }
            if self.keys == [LAST] && given.keys == [self.width.saturating_sub(1)] {
                given.keys = vec![LAST];
            }
        }
        if let [only] = given.choices[..] {
            given.listed =
                !given.wrong_only || sample.mostly(only, |cell| cell.contains(['|', ';', '\n']));
        }
        let explanations = all(ColumnRole::Explanation);
        if explanations.len() > 1 && explanations.len() == given.choices.len() {
            (given.explanation, given.remarks) = (None, explanations);
        } else if self.remarks.iter().all(|c| explanations.contains(c))
            && given.choices == self.choices
        {
            given.explanation = explanations.into_iter().find(|c| !self.remarks.contains(c));
            given.remarks.clone_from(&self.remarks);
        }
        given
    }

    /// Letters name the choices that are headed with them, wherever those stand.
    fn order_by_label(&mut self, rows: &[Row]) {
        let Some(header) = self.header.map(|at| &rows[at]) else { return };
        let heading = |&column: &usize| Some((column, Heading::parse(header.cell(column))?));
        if let Some(headings) = self.choices.iter().map(heading).collect::<Option<Vec<_>>>() {
            self.labels = headings.iter().filter_map(|(_, heading)| heading.label).collect();
            self.choices = in_label_order(&headings);
        }
    }
}
