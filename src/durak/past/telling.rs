//! A finished game from its deal to its result, in the user's language. The log's file stays English.

use games::durak::Event;
use slint::SharedString;

use crate::durak::data::SavedGame;
use crate::durak::words::{Words, join};
use crate::shell::{count, date_and_time};
use crate::ui::DurakPassage;

pub(super) fn started(game: &SavedGame) -> SharedString {
    date_and_time(game.notes.started.naive_local())
}

pub(super) fn passages(words: &Words, game: &SavedGame) -> Vec<DurakPassage> {
    let SavedGame { notes, record } = game;
    let (opening, end) = (record.opening().position(), record.state());
    let deal = notes.deal.map(|deal| words.table.invoke_deal(deal.to_string().into()));
    let trump = words.table.invoke_trump_card(words.signs(opening.trump_card()));
    let about = [words.table_of(notes, end)].into_iter().chain(deal).chain([trump]);
    let mut passages = vec![DurakPassage { title: started(game), text: join(about, "\n") }];
    let hand =
        |seat| DurakPassage { title: words.holds(seat), text: words.signs(opening.hand(seat)) };
    passages.extend((0..opening.rules().players).map(hand));

    let bout =
        |number: usize, text| DurakPassage { title: words.table.invoke_bout(count(number)), text };
    passages.push(bout(1, words.opening(record)));
    for event in record.history().flat_map(|(events, _)| events) {
        let line = match event {
            Event::PickedUp(_, cards) | Event::Drew(_, cards) => {
                join([words.event(event), words.signs(cards)], ": ")
            }
            _ => words.event(event),
        };
        match (event, passages.last_mut()) {
            (Event::BoutBegan(number), _) => passages.push(bout(number, line)),
            (_, Some(last)) => last.text = join([last.text.clone(), line], "\n"),
            (_, None) => {}
        }
    }
    let result = words.result(notes, end);
    passages.push(DurakPassage { title: result.headline, text: result.detail });
    passages
}
