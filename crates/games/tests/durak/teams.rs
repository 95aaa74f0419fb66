//! Teams, finishing places and epaulettes.

use games::Game;
use games::durak::{Durak, Level, Outcome, Player, Rules, Setup, SetupError};

use crate::tables::{dealt, play, rules};

/// Four hands that are the whole deck, with spades for trumps.
const HANDS: [&str; 4] =
    ["9C 9D 9H TC TD TH", "JC JD JH QC QD QH", "KC KD KH AC AD AH", "9S TS JS QS KS AS"];

fn in_teams() -> Rules {
    rules(24, 4, |rules| rules.teams = true)
}

#[test]
fn teams_need_four_or_six_seats_and_everybody_s_right_to_add() {
    let check = |players, neighbours_only| {
        rules(52, players, |rules| (rules.teams, rules.neighbours_only) = (true, neighbours_only))
            .check()
    };
    assert_eq!([check(4, false), check(6, false)], [Ok(()), Ok(())]);
    assert_eq!(check(2, false), Err(SetupError::UnevenTeams(2)));
    assert_eq!(check(5, false).unwrap_err().to_string(), "teams are for 4 or 6 players, not 5");
    assert_eq!(check(4, true), Err(SetupError::TeamsOfNeighbours));
    // An earlier Parlor refuses rules with a field that it does not know.
    assert!(!serde_json::to_string(&Rules::default()).unwrap().contains("teams"));
}

#[test]
fn the_defender_s_partner_is_not_asked_and_a_partner_who_is_out_shares_the_result() {
    let mut game = dealt(in_teams(), &HANDS, "AS");
    play(&mut game, "lead 9C, take, pass");
    assert_eq!(game.position().to_move(), Some(2));
    play(&mut game, "pass");
    assert_eq!((game.position().attacker(), game.position().defender()), (2, 3));

    let mut game = dealt(in_teams(), &HANDS, "AS");
    play(&mut game, "lead 9C 9D 9H, beat 9C JC, beat 9D JD, beat 9H JH, pass, pass");
    play(&mut game, "lead QC QD QH, take, add QS, pass");
    assert_eq!(game.position().score(1), None);
    while let Some(view) = game.view() {
        game.apply(&Level::Easy.choose(&view, 0)).unwrap();
    }
    assert_eq!(game.place(1), 1);
    assert_eq!(game.position().score(1), game.position().score(3));
}

#[test]
fn epaulettes_are_plain_cards_of_the_lowest_rank_that_end_the_last_attack() {
    let ending = |hand: &str, moves: &str| {
        let mut game =
            dealt(rules(20, 3, |_| ()), &[hand, "QC QD QH KC KD KH", "JC JD JH AC AD AH"], "AS");
        play(&mut game, moves);
        game
    };
    // Two are still in, so nobody is the fool yet.
    assert_eq!(ending("TC TD TH TS JS QS", "lead TC TD, take, pass, pass").epaulettes(), None);

    let (mut seen, table) = ([0; 3], rules(20, 2, |_| ()));
    for number in 0..3000 {
        let mut game = Durak::start(&Setup::numbered(table, number, None).unwrap()).unwrap();
        let (mut attacks, mut taken) = (Vec::new(), false);
        while let Some(view) = game.view() {
            // Keeping the cheap cards to the end is how epaulettes are given.
            let moves = view.legal_moves();
            let mv = match moves[..] {
                [.., last] if last.to_string().starts_with("lead") => last,
                _ => Level::Easy.choose(&view, 0),
            };
            let word = mv.to_string();
            if word.starts_with("lead") {
                (attacks, taken) = (Vec::new(), false);
            }
            attacks.extend(mv.cards().iter().filter(|_| !word.starts_with("beat")));
            taken |= word == "take";
            game.apply(&mv).unwrap();
        }
        let tens: Vec<_> =
            attacks.iter().rev().take_while(|card| card.to_string().starts_with('T')).collect();
        let are_plain = tens.iter().all(|card| card.suit() != game.position().trump());
        let count = if taken && are_plain { tens.len().min(2) } else { 0 };
        let expected = match game.outcome() {
            Some(Outcome::Fool(fool)) if count > 0 => Some((fool, count)),
            _ => None,
        };
        assert_eq!(game.epaulettes(), expected, "deal {number}");
        seen[count] += 1;
    }
    assert!(seen.iter().all(|&games| games > 10), "{seen:?}");
}
