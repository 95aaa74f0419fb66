//! Playing at the table: by taps, drags and keys, at small tables and large.

use games::durak::{DeckSize, Move, Outcome, Phase, Rules};
use parlor::internal::{Program, Sound};
use slint::LogicalPosition;
use slint::platform::Key;

use super::*;
use crate::driver::{Area, DESKTOP, PHONE};

/// The player's hand, then Masha's. Hearts are trumps.
const HANDS: &str = "7C 7D 9S QS 8H KD  9C 9D 6S TD JC 6C";

fn attacked_by(lead: &str, rules: Rules) -> Parlor {
    seated(&arranged(rules, HANDS, 1, &[lead]), DESKTOP)
}

fn labels(app: &Parlor) -> Vec<String> {
    app.hand().iter().map(label_of).collect()
}

#[test]
fn a_whole_game_by_taps_survives_a_rotation_and_a_crash() {
    let mut app = Parlor::start(PHONE);
    app.set_insets(24.0, 48.0, 0.0, 0.0);
    for label in ["Durak", "Choose the table", "Easy", "24 cards", "Transfers"] {
        app.tap(label);
    }
    app.fill("Deal number", "7");
    app.tap("Deal");
    assert!(app.device.awake.get());
    let table = rules(DeckSize::TwentyFour, 2, true);
    assert_eq!(app.game().setup(), &Setup::numbered(table, 7, None).unwrap());

    app.make(easy_move(&app.await_turn().unwrap()));
    app.rotate();
    app.make(easy_move(&app.await_turn().unwrap()));
    app.await_turn();
    app.wait(3000);
    let hand = labels(&app);
    app.kill_and_restart();
    app.tap("Continue Durak");
    assert_eq!(labels(&app), hand);
    app.finish();

    let end = app.game().opening().position().played_out();
    assert_eq!(app.game().state().position(), &end);
    assert_eq!(app.figures()[0], 1);
    assert!(!app.device.awake.get());
    assert!(app.device.sounds.borrow().contains(&Sound::Card));

    let Some(Outcome::Fool(fool)) = end.outcome() else { panic!("this deal has a fool") };
    app.expect(["You are the durak", "You win!"][fool]);
    app.tap("Rematch");
    assert_eq!((app.game().setup().rules(), app.game().setup().first()), (table, 1 - fool));
}

#[test]
fn a_whole_game_by_keyboard() {
    let app = seated(&reached(rules(DeckSize::Twenty, 2, false), is_yours), DESKTOP);
    while let Some(game) = app.await_turn() {
        let mv = easy_move(&game);
        if let Some(card) = mv.cards().lowest() {
            let reaches = |_| app.key(Key::RightArrow) && app.announcement() == spoken(card);
            assert!((0..20).any(reaches), "the cursor never reached {card}");
        }
        app.key(match mv {
            Move::Take => "t",
            Move::Pass => "d",
            _ => "\n",
        });
        assert_eq!(app.game().actions()[game.actions().len()], mv);
    }
    app.wait_until(|app| app.can_tap("Rematch"));
    for key in [Key::Tab, Key::Tab, Key::Return] {
        app.key(key);
    }
    app.expect("Bout 1");
    assert_eq!(app.figures()[0], 1);
}

#[test]
fn a_whole_game_from_seat_2() {
    let setup = Setup::numbered(rules(DeckSize::TwentyFour, 3, false), 7, None).unwrap();
    let mut save = save_of(&Game::new(setup).unwrap());
    save["notes"]["seat"] = 2.into();
    let device = Device::new();
    device.put(SAVE, save.to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap("Continue Durak");
    let dealt = app.game().state().position().hand(2);
    assert!(dealt.iter().all(|card| labels(&app).contains(&spoken(card))));

    let has_choice = |game: &Game| {
        let position = game.state().position();
        position.to_move() == Some(2) && position.legal_moves() != [Move::Pass]
    };
    while !app.can_tap("Rematch") {
        app.wait_until(|app| has_choice(&app.game()) || app.can_tap("Rematch"));
        if let Some(game) = Some(app.game()).filter(has_choice) {
            app.make(easy_move(&game));
        }
    }
    let end = app.game().opening().position().played_out();
    assert_eq!(app.game().state().position(), &end);
    assert_eq!(app.figures()[..2], [1, u64::from(end.score(2) == Some(1.0))]);
    assert!(app.log().contains("Players: Masha, Boris, Player\n"));
}

#[test]
fn the_first_game_is_two_taps_from_home() {
    let app = Parlor::start(DESKTOP);
    app.tap("Durak");
    app.expect("New to Durak?");
    app.tap("New game");
    assert_eq!(app.device.json(SAVE)["notes"]["level"], "normal");
    assert_eq!(app.game().setup().rules(), Rules::default());
}

#[test]
fn a_card_tapped_during_the_deal_is_played() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.give_up();
    app.wait_until(|app| app.can_tap("Same deal"));
    app.tap("Same deal");
    app.expect("Dealing");
    app.tap_card("7C");
    assert_eq!(app.last_move(), "lead 7C");
    assert_eq!(app.device.json(SAVE)["notes"]["helped"], true, "the hands have been seen");
}

#[test]
fn the_opponent_waits_behind_a_sheet_and_up_plays_no_card_in_defence() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.tap_card("7C");
    app.tap("Options");
    app.wait(5_000);
    app.settle();
    assert_eq!(app.last_move(), "lead 7C");
    app.back();
    app.wait_until(|app| app.last_move() != "lead 7C");

    let can_beat = |position: &games::durak::Position| {
        is_yours(position)
            && position.phase() == games::durak::Phase::Defend
            && position.legal_moves().len() > 1
    };
    let game = reached(Rules::default(), can_beat);
    let app = seated(&game, DESKTOP);
    app.await_turn();
    app.key(Key::RightArrow);
    app.key(Key::UpArrow);
    assert_eq!(app.game().actions(), game.actions());
}

#[test]
fn an_unplayable_card_says_why() {
    let app = attacked_by("lead 9C", Rules::default());
    app.expect("Beat 9♣, or take");
    let stands_out = |card: &&ElementHandle| card.accessible_description().unwrap() != "";
    let playable: Vec<_> = app.hand().iter().filter(stands_out).map(label_of).collect();
    assert_eq!(playable, ["8 of hearts"]);
    app.tap_card("7C");
    app.expect("7♣ doesn't beat 9♣");
    assert_eq!(app.announcement(), "7♣ doesn't beat 9♣");
    assert_eq!(app.last_move(), "lead 9C");
}

#[test]
fn the_player_chooses_where_a_card_can_do_several_things() {
    let mut table = rules(DeckSize::ThirtySix, 2, true);
    table.transfer_by_showing = true;
    let game = arranged(table, "9H 7D 9S QS 8H KD  9C 9D 6S TD JC 6C", 1, &["lead 9C 9D"]);
    let app = seated(&game, DESKTOP);
    for (target, played) in [
        ("Beat 9♣", "beat 9C 9H"),
        ("Beat 9♦", "beat 9D 9H"),
        ("Transfer", "transfer 9H"),
        ("Show", "show 9H"),
    ] {
        app.tap_card("9H");
        assert_eq!(app.last_move(), "lead 9C 9D");
        app.tap(target);
        assert_eq!(app.last_move(), played);
        app.tap("Undo");
    }
    app.tap_card("9H");
    app.key(Key::Return);
    assert_eq!(app.last_move(), "lead 9C 9D", "Enter first shows where it would play");
    assert!(app.back());
    assert!(app.can_tap("Take") && !app.can_tap("Transfer"), "Back only puts the card back");

    assert!((0..6).any(|_| app.key(Key::LeftArrow) && app.announcement() == "9 of hearts"));
    for key in [Key::Return, Key::RightArrow, Key::Return] {
        app.key(key);
    }
    assert_eq!(app.last_move(), "beat 9D 9H");
}

#[test]
fn a_card_is_dragged_onto_an_attack_or_back_to_the_hand() {
    let app = attacked_by("lead 9C 9D", Rules::default());
    let trump = Area::of(&app.hand().pop().unwrap()).centre();
    app.drag(trump, LogicalPosition::new(trump.x - 80.0, trump.y));
    assert_eq!(app.last_move(), "lead 9C 9D");

    app.tap_card("8H");
    let second = app.controls().into_iter().find(|target| label_of(target) == "Beat 9♦").unwrap();
    let second = Area::of(&second).centre();
    app.back();
    app.drag(trump, second);
    assert_eq!(app.last_move(), "beat 9D 8H");
}

#[test]
fn several_of_a_rank_are_led_together() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.tap("Several");
    app.tap_card("7C");
    app.tap_card("9S");
    app.expect("must be of one rank");
    app.tap_card("7D");
    app.tap("Lead");
    assert_eq!(app.last_move(), "lead 7C 7D");
}

#[test]
fn a_card_tapped_out_of_turn_is_added_when_the_turn_comes() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.tap_card("7C");
    app.tap_card("KD");
    app.expect("Wait: Masha is to move");
    app.tap_card("7D");
    app.wait_until(|app| app.game().actions().len() >= 3);
    assert_eq!(app.last_move(), "add 7D");
}

#[test]
fn the_game_passes_for_the_player_but_never_takes() {
    let hands = "7C 8D 8S QS QC KD  9C 9D 6S TD JC 6H";
    let app = seated(&arranged(Rules::default(), hands, 0, &["lead 7C", "beat 7C 9C"]), DESKTOP);
    app.wait(1000);
    app.expect("You have nothing to add");
    app.wait(600);
    assert_eq!(app.last_move(), "pass");

    let app = seated(&arranged(Rules::default(), hands, 1, &["lead 6H"]), DESKTOP);
    app.wait(20_000);
    app.expect("You cannot beat 6♥: press Take");
    assert_eq!(app.last_move(), "lead 6H");
}

#[test]
fn opponents_wait_in_the_background_and_an_undo_drops_their_answer() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.tap_card("7C");
    app.tap("Undo");
    app.expect("Taken back: “You lead");
    app.settle();
    app.wait(5000);
    assert_eq!(app.last_move(), "");

    app.tap_card("7D");
    app.app().set_foreground(false);
    app.wait(5000);
    assert_eq!((app.last_move().as_str(), app.device.awake.get()), ("lead 7D", false));
    app.app().set_foreground(true);
    app.await_turn();
    assert_eq!(app.announcement(), "Masha beats 7♦ with 9♦. Add a card, or press Done");
}

#[test]
fn hidden_cards_are_named_nowhere_until_an_aid_shows_those_that_were_seen() {
    let taken = ["lead 8H", "take", "pass", "lead 7C", "beat 7C 9C", "pass", "lead 6S"];
    let app = seated(&arranged(Rules::default(), HANDS, 0, &taken), DESKTOP);
    for hidden in ["9D", "TD", "JC", "6C"].map(card) {
        assert!(!app.sees(&spoken(hidden)) && !app.sees(&format!("{hidden:#}")), "{hidden} shows");
    }
    assert!(!app.sees("Masha holds") && !app.sees("Discarded"));
    app.tap("Options");
    app.tap("Show cards that opponents are known to hold");
    app.tap("Show the discarded cards");
    app.back();
    let texts = app.texts();
    let under = |title| texts.iter().skip_while(|text| *text != title).nth(1).unwrap();
    assert_eq!([under("Masha holds"), under("Discarded")], ["8♥", "♣ 7 9"]);
}

#[test]
fn the_hand_sorts_by_suit_or_rank_with_trumps_apart_and_that_is_remembered() {
    let mut app = attacked_by("lead 9C", Rules::default());
    let order = |cards: &str| cards.split(' ').map(card).map(spoken).collect::<Vec<_>>();
    assert_eq!(labels(&app), order("7C 7D KD 9S QS 8H"));
    app.key("s");
    app.restart();
    app.tap("Continue Durak");
    assert_eq!(labels(&app), order("7C 7D 9S QS KD 8H"));
}

#[test]
fn each_of_forty_cards_can_be_picked_on_a_phone() {
    let game = with_forty_cards();
    let mut app = seated(&game, PHONE);
    app.set_insets(24.0, 48.0, 0.0, 0.0);
    let position = game.state().position();
    let mut hand = app.hand();
    assert_eq!(hand.len(), 40);
    for held in &hand {
        assert!(held.size().width >= 26.0 && held.size().height >= 40.0, "{:?}", held.size());
    }
    for card in position.hand(0) {
        app.tap_element(hand.iter().find(|held| label_of(held) == spoken(card)).unwrap());
        assert!(app.announcement().contains(&format!("{card:#}")), "{card} was not the card hit");
        if app.game().actions().len() > game.actions().len() {
            app.key("u");
            hand = app.hand();
        }
    }
}

#[test]
fn a_table_that_cannot_be_dealt_cannot_be_chosen() {
    let mut app = Parlor::start(DESKTOP);
    app.tap("Durak");
    app.tap("Choose the table");
    (0..4).for_each(|_| app.tap("More: Opponents"));
    assert!(!app.can_tap("More: Opponents") && !app.can_tap("24 cards"));
    app.expect("more opponents need a larger deck");
    app.expect("takes at least 36 cards");
    app.fill("Deal number", "12x");
    assert!(!app.can_tap("Deal"));
    app.expect("made of digits");

    app.restart();
    app.tap("Durak");
    app.tap("New game");
    assert_eq!(app.game().setup().rules(), rules(DeckSize::ThirtySix, 6, false));
    app.wait(1000);
    app.expect("Vera is dealt the trump card");
}

#[test]
fn seats_say_who_attacks_defends_and_passed() {
    let game = reached(rules(DeckSize::FiftyTwo, 7, false), |position| {
        is_yours(position) && position.phase() == Phase::Add && position.attacker() == 4
    });
    let app = seated(&game, DESKTOP);
    let part = |name: &str| {
        let plate = app.texts().into_iter().find(|text| text.starts_with(&format!("{name}, ")));
        plate.unwrap().split(", ").skip(2).collect::<Vec<_>>().join(" ")
    };
    let defence = if game.state().position().is_taking() { "takes" } else { "defends" };
    assert_eq!(
        ["Ivan", "Vera", "Grisha", "Masha"].map(part),
        ["attacks passed", defence, "passed", ""]
    );
}

#[test]
fn a_player_who_is_out_has_won_and_may_skip_to_the_result() {
    let game = reached(rules(DeckSize::TwentyFour, 4, false), |position| {
        !position.is_in(0) && (1..4).all(|seat| position.is_in(seat))
    });
    let app = seated(&game, DESKTOP);
    assert_eq!(app.figures(), [1, 1, 0, 0, 0]);
    assert!(!app.can_tap("Undo"));
    app.wait_until(|app| app.game().actions().len() > game.actions().len());
    app.tap("Skip");
    app.wait_until(|app| app.can_tap("Rematch"));
    app.expect("You win!");
    assert_eq!(app.figures(), [1, 1, 0, 0, 0]);
}

#[test]
fn back_goes_up_one_step_from_every_screen() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), PHONE);
    for path in
        [&["Moves so far"][..], &["Options"], &["Options", "Rules"], &["Options", "Give up"]]
    {
        app.tap_each(path);
        assert!(app.back() && app.can_tap("Hint"), "Back from {path:?}");
    }
    app.back();
    assert!(!app.device.awake.get());
    for door in ["Continue", "Choose the table", "Tutorial", "Rules", "Statistics", "Past games"] {
        app.tap(door);
        assert!(!app.can_tap("New game"), "{door} did not open");
        assert!(app.back() && app.can_tap("New game"), "Back from {door}");
    }
    assert!(app.back() && app.can_tap("Continue Durak"));
    assert_eq!(app.figures(), [0; 5]);
}

#[test]
fn hurrying_plays_no_card_and_a_double_click_only_one() {
    let app = seated(&arranged(Rules::default(), HANDS, 0, &[]), DESKTOP);
    app.double_click("7 of clubs");
    app.await_turn();
    assert_eq!(app.last_move(), "beat 7C 9C", "the other seven has slid under the pointer");

    app.key(Key::RightArrow);
    app.key("d");
    for _ in 0..20 {
        app.key(" ");
        app.settle();
    }
    assert_eq!(app.game().actions().len(), 4, "Masha leads at once, and nothing answers");
}

#[test]
fn the_opponents_talk_unless_told_not_to() {
    let moves = ["lead 9C 9D", "beat 9C JC", "beat 9D 8H", "add JD", "take"];
    let game = arranged(Rules::default(), "JC 7D 7S QS 8H 6D  9C 9D 6S TD JD 6C", 1, &moves);
    for talks in [true, false] {
        let app = seated(&game, DESKTOP);
        if !talks {
            app.tap_each(&["Options", "Table talk", "Close"]);
        }
        app.wait_until(|app| app.last_move() == "pass");
        assert_eq!(app.all("Remark").len(), usize::from(talks));
        app.wait(3000);
        assert!(app.all("Remark").is_empty());
    }
}
