//! What must hold for every [`Game`], checked by random play.

use std::fmt::Debug;

use games::{Game, Record};
use proptest::test_runner::{Config, RngSeed};
use rand::{SeedableRng, rngs::StdRng};
use serde::{Serialize, de::DeserializeOwned};

/// The same `cases` cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Plays the actions that `propose` makes up, legal or not, until the game ends, and calls
/// `invariant` on every state. Checks that the game ends within `patience` proposals, that a refused
/// action changes nothing, that undo restores the state, and that a reloaded record is the same game.
pub fn play_randomly<G>(
    setup: G::Setup,
    seed: u64,
    patience: usize,
    mut propose: impl FnMut(&G, &mut StdRng) -> G::Action,
    invariant: impl Fn(&G),
) -> Record<G>
where
    G: Game<Setup: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>,
    G: PartialEq + Debug,
{
    let mut rng = StdRng::seed_from_u64(seed);
    let mut record = Record::<G>::new(setup).expect("the setup is playable");
    let mut states = vec![record.state().clone()];
    for _ in 0..patience {
        invariant(record.state());
        if record.state().outcome().is_some() {
            break;
        }
        match record.apply(propose(record.state(), &mut rng)) {
            Ok(_) => states.push(record.state().clone()),
            Err(_) => assert_eq!(Some(record.state()), states.last(), "a refusal changed the game"),
        }
    }
    assert!(record.state().outcome().is_some(), "the game did not end");

    let json = serde_json::to_string(&record).unwrap();
    let mut reloaded: Record<G> = serde_json::from_str(&json).unwrap();
    assert_eq!(reloaded.state(), record.state());
    assert!(reloaded.history().map(|(_, state)| state).eq(states[1..].iter().cloned()));

    for earlier in states.iter().rev().skip(1).take(3) {
        assert!(reloaded.undo().is_some());
        assert_eq!(reloaded.state(), earlier);
    }
    reloaded.rewind(0);
    assert_eq!(reloaded.state(), &states[0]);
    record
}
