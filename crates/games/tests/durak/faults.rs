//! Faults that other Durak programs have shipped, one test each.

use games::Game;
use games::durak::{Durak, Level, Move, Outcome, Phase, Player, Refusal, Rules, Setup};

use crate::tables::{dealt, play, rules};

/// Plays `easy` on deals 0, 1, 2… and shows `look` every step, until `look` has said `true` often enough.
fn watch(rules: Rules, times: usize, mut look: impl FnMut(&Durak, Move, &Durak) -> bool) {
    let mut seen = 0;
    for number in 0..5000 {
        let mut game = Durak::start(&Setup::numbered(rules, number, None).unwrap()).unwrap();
        while let Some(view) = game.view() {
            let (before, mv) = (game.clone(), Level::Easy.choose(&view, 0));
            game.apply(&mv).unwrap();
            seen += usize::from(look(&before, mv, &game));
        }
        if seen >= times {
            return;
        }
    }
    panic!("the situation came up only {seen} times");
}

#[test]
fn the_turn_never_reaches_a_player_who_is_out() {
    watch(rules(36, 5, |rules| rules.transfer = true), 2000, |_, _, game| {
        let position = game.position();
        if let Some(seat) = position.to_move() {
            assert!(
                [seat, position.attacker(), position.defender()]
                    .iter()
                    .all(|&seat| position.is_in(seat))
            );
            assert!(!position.hand(seat).is_empty());
        }
        (0..5).any(|seat| !position.is_in(seat))
    });
}

#[test]
fn cards_added_after_take_stop_at_the_cap() {
    let mut game = dealt(
        rules(36, 3, |_| ()),
        &["6C 6D 6H 7C 7D 7H", "8C 9D TD JD QD KD", "6S 7S 8D 8H 8S 9S"],
        "AS",
    );
    play(
        &mut game,
        "lead 7C, beat 7C 8C, add 7D, take, add 7H, pass, add 7S, pass, add 8D, pass, add 8H",
    );
    assert_eq!((game.bout(), game.position().hand(1).len()), (2, 12));
    assert!(game.position().hand(2).contains("8S".parse::<cards::Card>().unwrap()));
}

#[test]
fn the_cap_does_not_shrink_as_the_defender_plays() {
    let mut game = dealt(Rules::default(), &["6C 6D 6H 7S 8C 8D", "7C 7D 8H 9S 9C 9D"], "AS");
    play(
        &mut game,
        "lead 6C 6D 6H, beat 6C 7C, beat 6D 7D, beat 6H 8H, add 7S, beat 7S 9S, add 8C, beat 8C 9C",
    );
    assert_eq!((game.position().cap(), game.position().hand(1).len()), (6, 1));
    play(&mut game, "add 8D, beat 8D 9D");
    assert_eq!((game.position().discard().len(), game.position().attacker()), (12, 1));
}

#[test]
fn the_game_ends_when_the_loser_takes_the_last_attack() {
    watch(Rules::default(), 20, |before, mv, game| {
        let last_attack = before.position().stock_len() == 0
            && mv == Move::Take
            && before.position().hand(before.position().attacker()).is_empty();
        if last_attack {
            assert_eq!(game.outcome(), Some(Outcome::Fool(before.position().defender())));
        }
        last_attack
    });
}

#[test]
fn three_players_can_go_out_together_in_a_tie() {
    let start = |number| {
        Durak::start(&Setup::numbered(rules(24, 3, |_| ()), number, None).unwrap()).unwrap()
    };
    let mut endings = (0..200_000).map(|number| start(number).position().played_out());
    let end = endings
        .find(|end| (0..3).all(|seat| end.is_in(seat) && end.hand(seat).is_empty()))
        .unwrap();
    assert_eq!((end.outcome(), end.to_move()), (Some(Outcome::Tie), None));
    assert_eq!([0, 1, 2].map(|seat| end.score(seat)), [Some(0.5); 3]);
}

#[test]
fn nobody_attacks_themselves_after_a_transfer() {
    let mut game = dealt(
        rules(36, 2, |rules| rules.transfer = true),
        &["6C 6H 8C 8D 9C 9D", "6D 7C 7D 7H TC TD"],
        "AS",
    );
    for (mv, attacker, defender) in
        [("lead 6C", 0, 1), ("transfer 6D", 1, 0), ("transfer 6H", 0, 1)]
    {
        play(&mut game, mv);
        let position = game.position();
        assert_eq!(
            (position.attacker(), position.defender(), position.to_move()),
            (attacker, defender, Some(defender))
        );
    }
    assert_eq!(game.position().cap(), 5);
}

#[test]
fn a_card_is_played_once_and_only_by_its_holder() {
    let mut game = dealt(Rules::default(), &["6C 6H 8C 8D 9C 9D", "6D 7C 7D 7H TC TD"], "AS");
    let refusal = |game: &mut Durak, mv: &str| game.apply(&mv.parse().unwrap()).unwrap_err();
    let not_held = |card: &str| Refusal::NotHeld(card.parse().unwrap());
    assert!("lead 6C 6C".parse::<Move>().is_err());
    assert_eq!(refusal(&mut game, "lead 6C 6D"), not_held("6D"));
    play(&mut game, "lead 6C 6H, beat 6C 7C");
    assert_eq!(refusal(&mut game, "beat 6H 7C"), not_held("7C"));
    assert_eq!(refusal(&mut game, "beat 6C TC"), Refusal::NotUnbeaten("6C".parse().unwrap()));
    play(&mut game, "beat 6H 7H");
    assert_eq!(refusal(&mut game, "add 6C"), not_held("6C"));
}

#[test]
fn six_players_share_36_cards_and_see_the_trump_in_the_last_hand() {
    let game = Durak::start(&Setup::numbered(rules(36, 6, |_| ()), 1, None).unwrap()).unwrap();
    let position = game.position();
    assert_eq!(position.stock_len(), 0);
    assert!(position.known_hand(5).contains(position.trump_card()));
    assert!(position.played_out().outcome().is_some());
}

#[test]
fn cards_that_go_round_for_sixty_bouts_make_a_tie() {
    let mut game =
        Durak::start(&Setup::numbered(rules(20, 3, |_| ()), 1, Some(0)).unwrap()).unwrap();
    let mut last_draw = 0;
    // Everybody leads one card and takes one, round and round.
    while let Some(view) = game.view() {
        if game.position().stock_len() > 0 {
            last_draw = game.bout();
        }
        let mv = match view.phase() {
            Phase::Lead => Level::Easy.choose(&view, 0),
            Phase::Defend => Move::Take,
            _ => Move::Pass,
        };
        game.apply(&mv).unwrap();
    }
    assert_eq!((game.outcome(), game.bout() - last_draw), (Some(Outcome::Tie), 60));
}
