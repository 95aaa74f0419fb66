//! The table is drawn from one seat's view, and from nothing else.

use games::Record;
use games::durak::{Durak, Level, Player, Rules, Scene, Setup};
use games::session::{self, Session, View};
use slint::Model;

use super::*;
use crate::durak::seating::Seating;

#[test]
fn a_table_is_drawn_from_seat_2_s_view_alone() {
    let mut rules = Rules::default();
    rules.players = 4;
    let mut record = Record::<Durak>::new(Setup::numbered(rules, 7, None).unwrap()).unwrap();
    while record.state().bout() < 3 || record.state().pairs().is_empty() {
        record.apply(Level::Easy.choose(&record.state().view().unwrap(), 0)).unwrap();
    }
    let truth = *record.state().position();
    let sent = serde_json::to_string(&Session::new(record).view(session::Seat::Player(2))).unwrap();

    i_slint_backend_testing::init_no_event_loop();
    let window = AppWindow::new().unwrap();
    let view: View<Scene> = serde_json::from_str(&sent).unwrap();
    let (words, game) =
        (Words::new(&window, Seating::of(&view, None).unwrap()), view.scene.stand_in());
    let (felt, tableau) = (Felt::connect(&window), Tableau::of(game.state()));
    felt.draw(&words, Options::default(), game.setup().deal(), &tableau, &Marks::default());

    let adapter = window.global::<DurakFeltAdapter>();
    let card = |face: i32| Card::from_index(face.try_into().ok()?);
    let hand: CardSet = adapter.get_hand().iter().filter_map(|held| card(held.face)).collect();
    let face_up: CardSet = adapter.get_cards().iter().filter_map(|row| card(row.face)).collect();
    assert_eq!(hand, truth.hand(2));
    assert_eq!(face_up, truth.hand(2) | truth.table() | truth.trump_card());
    assert_eq!(adapter.get_stock(), count(truth.stock_len()));

    let rows = adapter.get_cards();
    let opponents = adapter.get_opponents().iter().collect::<Vec<_>>();
    assert_eq!(opponents.len(), 3);
    for ((place, plate), seat) in (1..).zip(&opponents).zip([3, 0, 1]) {
        let backs = rows.iter().filter(|row| row.place == DurakPlace::Seat && row.seat == place);
        assert_eq!([plate.cards, count(backs.count())], [count(truth.hand(seat).len()); 2]);
        assert_eq!(plate.role == DurakRole::Attacks, seat == truth.attacker());
    }
    assert_eq!(opponents[0].name, "Masha");
}
