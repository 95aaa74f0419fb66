//! The changes that can be made to a draft, and what each of them overwrites.

use questions::Board;

use super::{Column, Draft, DraftQuestion, Spot};

const USUAL_STEP: u32 = 100;

/// A change to a draft. One that names a place which is not there does nothing.
#[derive(Clone)]
pub(crate) enum Edit {
    AddTopic,
    RemoveTopic(usize),
    NameTopic(usize, String),
    /// From one column to another.
    MoveTopic(usize, usize),
    AddRow,
    RemoveRow(usize),
    /// The questions of one row go to another. The values stay where they are.
    MoveRow(usize, usize),
    SetValue(usize, u32),
    SetQuestion(Spot, DraftQuestion),
    Swap(Spot, Spot),
}

impl Draft {
    /// Whether what `edit` would overwrite, move or remove is the same here and in `other`.
    pub(crate) fn agrees_on(&self, other: &Self, edit: &Edit) -> bool {
        let row_of = |draft: &'_ Self, row: usize| {
            let questions = draft.topics.iter().map(|topic| topic.questions.get(row).cloned());
            (draft.values.get(row).copied(), questions.collect::<Vec<_>>())
        };
        let on_question = |spot| self.question(spot) == other.question(spot);
        match *edit {
            Edit::AddTopic | Edit::AddRow => true,
            Edit::RemoveTopic(column) | Edit::MoveTopic(column, _) => {
                self.topics.get(column) == other.topics.get(column)
            }
            Edit::NameTopic(column, _) => self.topics().nth(column) == other.topics().nth(column),
            Edit::RemoveRow(row) | Edit::MoveRow(row, _) => row_of(self, row) == row_of(other, row),
            Edit::SetValue(row, _) => self.values.get(row) == other.values.get(row),
            Edit::SetQuestion(spot, _) => on_question(spot),
            Edit::Swap(one, another) => on_question(one) && on_question(another),
        }
    }

    pub(crate) fn apply(&mut self, edit: Edit) {
        let (columns, rows) = (self.topics.len(), self.values.len());
        match edit {
            Edit::AddTopic if columns < Board::MAX_SIDE => {
                let questions = vec![DraftQuestion::default(); rows];
                self.topics.push(Column { name: String::new(), questions });
            }
            Edit::RemoveTopic(column) if column < columns && columns > 1 => {
                self.topics.remove(column);
            }
            Edit::NameTopic(column, name) if column < columns => self.topics[column].name = name,
            Edit::MoveTopic(from, to) if from.max(to) < columns => {
                shift(&mut self.topics, from, to)
            }
            Edit::AddRow if rows < Board::MAX_SIDE => {
                self.values.push(self.next_value());
                self.topics.iter_mut().for_each(|topic| topic.questions.push(Default::default()));
            }
            Edit::RemoveRow(row) if row < rows && rows > 1 => {
                self.values.remove(row);
                self.topics.iter_mut().for_each(|topic| _ = topic.questions.remove(row));
            }
            Edit::MoveRow(from, to) if from.max(to) < rows => {
                self.topics.iter_mut().for_each(|topic| shift(&mut topic.questions, from, to));
            }
            Edit::SetValue(row, value) if row < rows && Board::VALUES.contains(&value) => {
                self.values[row] = value;
            }
            Edit::SetQuestion(spot, question) => self.put(spot, question),
            Edit::Swap(one, another) => {
                let both = self.question(one).cloned().zip(self.question(another).cloned());
                if let Some((first, second)) = both {
                    self.put(one, second);
                    self.put(another, first);
                }
            }
            _ => {}
        }
    }

    fn put(&mut self, spot: Spot, question: DraftQuestion) {
        let old = match spot {
            Spot::Tile(column, row) => {
                self.topics.get_mut(column).and_then(|topic| topic.questions.get_mut(row))
            }
            Spot::Final => Some(&mut *self.final_question),
            Spot::TieBreak => Some(&mut *self.tie_break),
        };
        if let Some(old) = old {
            *old = question;
        }
    }

    /// A new row goes on by the same step as the last two.
    fn next_value(&self) -> u32 {
        let next = match self.values[..] {
            [.., before, last] if last > before => last + (last - before),
            [.., last] => last + last.min(USUAL_STEP),
            [] => USUAL_STEP,
        };
        next.min(*Board::VALUES.end())
    }
}

fn shift<T>(list: &mut Vec<T>, from: usize, to: usize) {
    let moved = list.remove(from);
    list.insert(to, moved);
}
