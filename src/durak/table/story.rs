//! The list of the moves so far, a passage for each bout, the latest first.

use std::rc::Rc;

use games::Record;
use games::durak::{Durak, Event, Move};
use slint::{Model, SharedString, VecModel};

use crate::durak::words::{Words, join};
use crate::shell::{Shell, count};
use crate::ui::{DurakFeltAdapter, DurakPassage};

pub(super) struct Story(Rc<VecModel<DurakPassage>>);

impl Story {
    pub(super) fn connect(shell: &Shell) -> Self {
        let bouts = Rc::<VecModel<_>>::default();
        shell.global::<DurakFeltAdapter>().set_bouts(Rc::clone(&bouts).into());
        Self(bouts)
    }

    /// Tells the game from after its first `skipped` moves.
    pub(super) fn retell(&self, words: &Words, record: &Record<Durak>, skipped: usize) {
        let title = words.table.invoke_bout(count(record.state_after(skipped).bout()));
        let text = if skipped == 0 { words.opening(record) } else { SharedString::new() };
        self.0.set_vec([DurakPassage { title, text }]);
        for (events, _) in record.history().skip(skipped) {
            self.add(words, &events);
        }
    }

    pub(super) fn add(&self, words: &Words, events: &[Event]) {
        for &event in events {
            match (event, self.0.row_data(0)) {
                (Event::BoutBegan(bout), _) => {
                    let title = words.table.invoke_bout(count(bout));
                    self.0.insert(0, DurakPassage { title, ..DurakPassage::default() });
                }
                // At a large table they would be most of the list, and the seats show them.
                (Event::Moved(_, Move::Pass), _) | (_, None) => {}
                (_, Some(DurakPassage { title, text })) => {
                    let text = join([text, words.event(event)], "\n");
                    self.0.set_row_data(0, DurakPassage { title, text });
                }
            }
        }
    }
}
