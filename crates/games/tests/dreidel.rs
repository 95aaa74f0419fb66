//! Dreidel's rules: by example, by random play, and against known figures.

mod laws;

use games::dreidel::Letter::{Gimel, Hey, Nun, Shin};
use games::dreidel::{
    Action, Dreidel, Elimination, Ending, Event, Finish, HouseRules, Letter, Player, Refusal,
    Setup, SetupError, Simulation, Table,
};
use games::{Game, Record};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;

fn setup(players: usize, tokens: u32, ending: Ending) -> Setup {
    Setup::new(vec![Player::new("Ana", 0); players], tokens, ending)
}

fn spin_at(table: &mut Table, letter: Letter, at: u32) -> Vec<Event> {
    table.apply(&Action::Spin { letter, at }).unwrap()
}

/// Returns the events of the last spin.
fn spin(table: &mut Table, letters: &[Letter]) -> Vec<Event> {
    letters.iter().fold(vec![], |_, &letter| spin_at(table, letter, table.seconds()))
}

/// A table whose spin-off `starter` has won.
fn begun(setup: &Setup, starter: usize) -> Table {
    let mut table = Table::start(setup).unwrap();
    for seat in 0..setup.players.len() {
        spin(&mut table, &[if seat == starter { Nun } else { Hey }]);
    }
    table
}

fn house(players: usize, tokens: u32, change: impl FnOnce(&mut HouseRules)) -> Table {
    let mut setup = setup(players, tokens, Ending::TimeLimit { minutes: 10 });
    change(&mut setup.house_rules);
    begun(&setup, 0)
}

fn classic(players: usize, tokens: u32) -> Table {
    house(players, tokens, |_| ())
}

/// The purses and the pot.
fn tokens(table: &Table) -> (Vec<u32>, u32) {
    (table.seats().iter().map(|seat| seat.tokens()).collect(), table.pot())
}

fn result(table: &Table) -> (Finish, Vec<usize>) {
    let outcome = table.outcome().expect("the game is over");
    (outcome.finish, outcome.winners().collect())
}

#[test]
fn the_letters_are_equally_likely() {
    let (mut dreidel, mut rng) = (Dreidel::new(), StdRng::seed_from_u64(1));
    let mut counts = [0.0_f64; 4];
    for _ in 0..400_000 {
        counts[dreidel.spin(&mut rng).index()] += 1.0;
    }
    let chi_squared: f64 = counts.iter().map(|count| (count - 1e5).powi(2) / 1e5).sum();
    assert!(chi_squared < 16.27, "a fair top exceeds this once in a thousand seeds: {counts:?}");
    assert_eq!(Letter::ALL.map(Letter::index), [0, 1, 2, 3]);
}

#[test]
fn those_tied_for_highest_spin_off_again() {
    let mut table = Table::start(&setup(4, 10, Ending::LastToken)).unwrap();
    let events = spin(&mut table, &[Hey, Gimel, Shin, Gimel]);
    assert_eq!(events.last(), Some(&Event::Tied { letter: Gimel }));
    assert_eq!(table.spin_off(), Some(&[(1, None), (3, None)][..]));
    assert_eq!(spin(&mut table, &[Gimel, Nun]).last(), Some(&Event::Starts { seat: 3 }));
    assert_eq!((tokens(&table), table.spins()), ((vec![9; 4], 4), 0));
    spin(&mut table, &[Nun]);
    assert_eq!(table.turn(), Some(0));
}

#[test]
fn each_letter_has_its_effect() {
    let after = |letter| {
        let mut table = classic(3, 10);
        spin(&mut table, &[letter]);
        tokens(&table)
    };
    assert_eq!(after(Nun), (vec![9, 9, 9], 3));
    assert_eq!(after(Gimel), (vec![11, 8, 8], 3));
    assert_eq!(after(Hey), (vec![11, 9, 9], 1));
    assert_eq!(after(Shin), (vec![8, 9, 9], 4));
}

#[test]
fn an_empty_purse_spins_until_it_has_to_pay() {
    let mut table = classic(3, 1);
    assert!(spin(&mut table, &[Nun, Shin]).contains(&Event::Out { seat: 1 }));
    spin(&mut table, &[Nun, Nun]);
    assert_eq!(table.turn(), Some(2));
    spin(&mut table, &[Gimel]);
    assert_eq!(result(&table), (Finish::LastPlayer, vec![2]));
    assert_eq!(tokens(&table), (vec![0, 0, 3], 0));
    let order: Vec<_> = table.outcome().unwrap().standings.iter().map(|s| s.seat).collect();
    assert_eq!(order, [2, 0, 1]);
    assert_eq!(table.apply(&Action::Stop), Err(Refusal::Over));
}

#[test]
fn the_round_is_finished_when_time_is_up() {
    let mut table = begun(&setup(3, 10, Ending::TimeLimit { minutes: 1 }), 1);
    for (letter, at) in [(Nun, 10), (Nun, 20), (Nun, 59), (Nun, 60), (Hey, 70)] {
        spin_at(&mut table, letter, at);
    }
    assert_eq!(table.apply(&Action::Spin { letter: Nun, at: 69 }), Err(Refusal::TimeRunsBack));
    spin_at(&mut table, Nun, 80);
    assert_eq!(result(&table), (Finish::TimeUp, vec![2]));
}

#[test]
fn a_round_ends_at_the_starters_seat_after_they_have_left() {
    let mut table = classic(3, 10);
    table.apply(&Action::Leave(0)).unwrap();
    spin_at(&mut table, Nun, 600);
    assert_eq!(table.turn(), Some(2));
    spin_at(&mut table, Nun, 601);
    assert_eq!(result(&table), (Finish::TimeUp, vec![1, 2]));
}

#[test]
fn tied_leaders_share_the_win_when_the_table_stops() {
    let mut table = classic(3, 10);
    spin(&mut table, &[Shin]);
    table.apply(&Action::Stop).unwrap();
    assert_eq!(result(&table), (Finish::Stopped, vec![1, 2]));
}

#[test]
fn house_rules_change_what_is_paid() {
    let after = |mut table: Table, letter| {
        spin(&mut table, &[letter]);
        tokens(&table)
    };
    assert_eq!(after(house(3, 10, |r| r.hey_rounds_down = true), Hey), (vec![10, 9, 9], 2));
    assert_eq!(after(house(2, 10, |r| r.shin_cost = 3), Shin), (vec![6, 9], 5));
    assert_eq!(after(house(2, 3, |r| r.shin_cost = 3), Shin), (vec![0, 2], 4));
    assert_eq!(after(house(3, 10, |r| r.ante_at_one = true), Hey), (vec![10, 8, 8], 4));
}

#[test]
fn house_rules_change_who_is_out() {
    let mut strict = house(3, 2, |rules| rules.elimination = Elimination::AtZero);
    assert!(spin(&mut strict, &[Shin]).contains(&Event::Out { seat: 0 }));

    let mut gentle = house(2, 1, |rules| rules.elimination = Elimination::Never);
    spin(&mut gentle, &[Shin, Gimel, Shin]);
    assert_eq!(tokens(&gentle), (vec![0, 1], 1));
    assert!(gentle.seats().iter().all(|seat| seat.is_in()));
}

#[test]
fn people_come_and_go() {
    let mut table = classic(12, 5);
    let join = Action::Join(Player::new("Ben", 1));
    assert_eq!(table.apply(&join), Err(Refusal::TableFull));
    assert_eq!(table.apply(&Action::Leave(0)), Ok(vec![Event::Left { seat: 0, tokens: 4 }]));
    assert_eq!(table.apply(&Action::Leave(0)), Err(Refusal::EmptySeat(0)));
    assert_eq!((table.turn(), table.pot()), (Some(1), 16));
    assert_eq!(table.apply(&join), Ok(vec![Event::Joined { seat: 12 }]));
    assert_eq!(table.seats()[12].tokens(), 5);
}

#[test]
fn a_setup_that_makes_no_game_is_refused() {
    let error = |players, tokens, ending, elimination| {
        let mut setup = setup(players, tokens, ending);
        setup.house_rules.elimination = elimination;
        Table::start(&setup).unwrap_err()
    };
    let (long, usual) = (Ending::LastToken, Elimination::CannotPay);
    assert_eq!(error(1, 10, long, usual), SetupError::Players(1));
    assert_eq!(error(2, 100, long, usual), SetupError::Tokens(100));
    assert_eq!(error(2, 10, Ending::RisingStakes { minutes: 0 }, usual), SetupError::Minutes(0));
    assert_eq!(error(2, 10, long, Elimination::Never), SetupError::Endless);
    assert_eq!(error(2, 1, long, Elimination::AtZero), SetupError::OutAtOnce);
}

#[test]
fn the_stored_form_is_read() {
    let record: Record<Table> = serde_json::from_str(
        r#"{"setup": {"players": [{"name": "Ana", "emblem": 0, "computer": false},
                                  {"name": "Ben", "emblem": 1, "computer": true}],
                      "tokens": 5, "ending": {"rising_stakes": {"minutes": 10}}, "house_rules": {}},
            "actions": [{"spin": {"letter": "nun", "at": 0}}, {"spin": {"letter": "hey", "at": 0}},
                        {"spin": {"letter": "shin", "at": 4294967295}}, "stop"]}"#,
    )
    .unwrap();
    assert_eq!(tokens(record.state()), (vec![0, 4], 6));
}

/// The rises of a game of nothing but Nuns, as seconds played and new stake.
fn rises(players: usize, tokens: u32, minutes: u32, pace: u32) -> Vec<(u32, u32)> {
    let mut table = begun(&setup(players, tokens, Ending::RisingStakes { minutes }), 0);
    let mut rises = Vec::new();
    for at in (1..=minutes * 90 / pace).map(|spin| spin * pace) {
        let shown = table.stakes_at(at - pace);
        if let [Event::StakeRose { stake }, ..] = spin_at(&mut table, Nun, at)[..] {
            rises.push((at, stake));
            assert_eq!(shown.next.map(|rise| rise.stake), Some(stake), "the rise was announced");
        }
        let promised = shown.next.filter(|rise| (at + 1..=at - pace + 60).contains(&rise.at));
        assert!(promised.is_none() || promised == table.stakes_at(at).next);
    }
    rises
}

/// Saved games replay through the schedule, so these values must never change.
#[test]
fn the_schedule_is_frozen() {
    let stakes = |rises: Vec<(u32, u32)>| rises.into_iter().map(|rise| rise.1).collect::<Vec<_>>();
    assert_eq!(rises(4, 10, 10, 8)[..3], [(240, 2), (304, 3), (360, 4)]);
    assert_eq!(stakes(rises(4, 10, 10, 8)), [2, 3, 4, 5, 6, 8, 9, 11, 13, 40]);
    assert_eq!(stakes(rises(12, 20, 10, 15)), [4, 10, 18, 28, 41, 56, 73, 93, 115, 140, 240]);
    assert_eq!(rises(2, 10, 20, 8), [(1560, 4), (1680, 16), (1800, 20)]);
}

#[test]
fn a_game_that_is_short_enough_keeps_a_stake_of_one_until_time_is_up() {
    for pace in [4, 8, 15] {
        assert!(rises(2, 5, 15, pace)[0].0 > 15 * 60);
    }
}

/// The sorted lengths of `games` games, and each seat's share of the wins.
fn simulate(setup: &Setup, pace: u32, games: usize) -> (Vec<u32>, Vec<f64>) {
    let (simulation, mut rng) = (Simulation::new(setup, pace).unwrap(), StdRng::seed_from_u64(1));
    let mut wins = vec![0.0; setup.players.len()];
    let mut spins = Vec::new();
    for trial in (0..games).map(|_| simulation.play(&mut rng)) {
        wins[trial.winner] += 1.0 / games as f64;
        spins.push(trial.spins);
    }
    spins.sort_unstable();
    (spins, wins)
}

fn mean(spins: &[u32]) -> f64 {
    spins.iter().map(|&spins| f64::from(spins)).sum::<f64>() / spins.len() as f64
}

#[test]
fn the_classic_game_has_its_known_length_and_winners() {
    let known: [(u32, usize, f64, &[f64]); 4] = [
        (3, 100_000, 16.108, &[0.5200, 0.4800]),
        (10, 20_000, 180.97, &[0.5057, 0.4943]),
        (3, 50_000, 72.40, &[0.2923, 0.2628, 0.2348, 0.2101]),
        (10, 5_000, 856.0, &[0.263, 0.254, 0.245, 0.238]),
    ];
    for (tokens, games, length, shares) in known {
        let (spins, wins) = simulate(&setup(shares.len(), tokens, Ending::LastToken), 8, games);
        // Four standard errors or so.
        let noise = 1.0 / (games as f64).sqrt();
        assert!((mean(&spins) / length - 1.0).abs() < 3.0 * noise, "{} for {length}", mean(&spins));
        assert!(wins.iter().zip(shares).all(|(a, b)| (a - b).abs() < 2.0 * noise), "{wins:?}");
    }
}

#[test]
fn the_usual_length_is_near_the_simulated_mean() {
    for (players, tokens) in [(4, 10), (3, 30)] {
        let setup = setup(players, tokens, Ending::LastToken);
        let usual = Simulation::usual_seconds(&setup, &mut StdRng::seed_from_u64(2)).unwrap();
        let ratio = usual as f64 / (8.0 * mean(&simulate(&setup, 8, 1_000).0));
        assert!((0.9..1.1).contains(&ratio), "{ratio}");
    }
}

/// Checks the bounds of rising stakes for each table at every length and pace, and prints the extremes.
fn check_rising_stakes(tables: &[(usize, u32)], games: usize) {
    let mut rows: Vec<_> = (tables.par_iter())
        .flat_map_iter(|&(players, tokens)| {
            // Beyond this size the classic game is many times too long for any of the lengths.
            let classic = (players as u32 * tokens <= 40)
                .then(|| mean(&simulate(&setup(players, tokens, Ending::LastToken), 8, games).0));
            let cases = [10, 15, 20, 30].into_iter().flat_map(|m| [4, 8, 15].map(|pace| (m, pace)));
            cases.map(move |(minutes, pace)| {
                let rising = setup(players, tokens, Ending::RisingStakes { minutes });
                let spins = simulate(&rising, pace, games).0;
                let chosen = f64::from(minutes * 60) / f64::from(pace);
                let is_short = classic.is_some_and(|classic| classic < chosen);
                let case = format!("{players} players, {tokens} tokens, {minutes} min, {pace} s");
                (mean(&spins) / chosen, f64::from(spins[games * 9 / 10]) / chosen, is_short, case)
            })
        })
        .collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let shortest = rows.iter().find(|row| !row.2).unwrap();
    let longest = rows.last().unwrap();
    let latest = rows.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    println!("lowest mean:  {:.3} ({})", shortest.0, shortest.3);
    println!("highest mean: {:.3} ({})", longest.0, longest.3);
    println!("highest p90:  {:.3} ({})", latest.1, latest.3);
    assert!(shortest.0 >= 0.8 && longest.0 <= 1.2 && latest.1 <= 1.5);
}

#[test]
fn rising_stakes_end_on_time() {
    check_rising_stakes(
        &[(2, 5), (2, 10), (2, 20), (3, 7), (4, 10), (7, 13), (12, 5), (12, 20)],
        1_000,
    );
}

#[test]
#[ignore = "measures 2,112 cases"]
fn rising_stakes_end_on_time_at_every_table() {
    let tables: Vec<_> = (2..=12).flat_map(|players| (5..=20).map(move |t| (players, t))).collect();
    check_rising_stakes(&tables, 1_000);
}

fn any_setup() -> impl Strategy<Value = Setup> {
    let ending = prop_oneof![
        (1..=10_u32).prop_map(|minutes| Ending::TimeLimit { minutes }),
        (1..=10_u32).prop_map(|minutes| Ending::RisingStakes { minutes }),
        Just(Ending::LastToken),
    ];
    let out =
        prop::sample::select(vec![Elimination::CannotPay, Elimination::AtZero, Elimination::Never]);
    (Setup::PLAYERS, 1..=6_u32, ending, any::<[bool; 2]>(), HouseRules::SHIN_COSTS, out)
        .prop_map(|(players, tokens, ending, [down, at_one], shin_cost, elimination)| {
            let mut setup = setup(players, tokens, ending);
            let rules = &mut setup.house_rules;
            (rules.hey_rounds_down, rules.ante_at_one) = (down, at_one);
            (rules.shin_cost, rules.elimination) = (shin_cost, elimination);
            setup
        })
        .prop_filter("playable", |setup| setup.check().is_ok())
}

fn any_action(table: &Table, rng: &mut StdRng) -> Action {
    let restlessness = if table.spin_off().is_some() { 30 } else { 1_000 };
    match rng.random_range(0..restlessness) {
        0..3 => Action::Join(Player::new("Ben", 1)),
        3..10 => Action::Leave(rng.random_range(0..=table.seats().len())),
        999 => Action::Stop,
        _ => {
            let at = table.seconds().saturating_add_signed(rng.random_range(-2..20));
            Action::Spin { letter: Dreidel::new().spin(rng), at }
        }
    }
}

proptest! {
    #![proptest_config(laws::seeded(300))]

    #[test]
    fn random_games_keep_their_tokens_and_end(setup in any_setup(), seed: u64) {
        let each = setup.tokens;
        let record = laws::play_randomly(setup, seed, 50_000, any_action, |table: &Table| {
            let (purses, pot) = tokens(table);
            assert_eq!(purses.iter().sum::<u32>() + pot, each * purses.len() as u32);
            assert!(table.seats().iter().all(|seat| seat.is_in() || seat.tokens() == 0));
            assert!(table.turn().is_none_or(|seat| table.seats()[seat].is_in() && pot > 0));
        });
        let (table, (_, winners)) = (record.state(), result(record.state()));
        let most = tokens(table).0.into_iter().max();
        prop_assert!(!winners.is_empty());
        prop_assert!(winners.iter().all(|&seat| Some(table.seats()[seat].tokens()) == most));
    }
}

#[test]
fn the_lot_ends_the_spin_off_in_favour_of_somebody_who_is_still_in_it() {
    let players = (0..3).map(|emblem| Player::new("", emblem)).collect();
    let mut table = Table::start(&Setup::new(players, 5, Ending::LastToken)).unwrap();
    for letter in [Letter::Nun, Letter::Hey, Letter::Nun] {
        table.apply(&Action::Spin { letter, at: 0 }).unwrap();
    }
    assert_eq!(table.apply(&Action::Start(1)), Err(Refusal::NotInSpinOff(1)));
    assert_eq!(table.apply(&Action::Start(2)), Ok(vec![Event::Starts { seat: 2 }]));
    assert_eq!((table.turn(), table.spin_off(), table.pot()), (Some(2), None, 3));
    assert_eq!(table.apply(&Action::Start(2)), Err(Refusal::NotInSpinOff(2)));
}
