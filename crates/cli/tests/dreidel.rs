//! `parlor-cli dreidel simulate`, run as a user runs it.

use std::process::{Command, Output};

use serde_json::Value;

fn simulate(arguments: &str, cores: u32) -> Output {
    Command::new(env!("CARGO_BIN_EXE_parlor-cli"))
        .args(["dreidel", "simulate"])
        .args(arguments.split(' '))
        .env("RAYON_NUM_THREADS", cores.to_string())
        .output()
        .unwrap()
}

fn report(arguments: &str, cores: u32) -> Value {
    serde_json::from_slice(&simulate(&format!("{arguments} --json"), cores).stdout).unwrap()
}

#[test]
fn reports_the_known_figures() {
    let report = report("--players 2 --tokens 3 --games 20000", 2);
    assert!((report["mean_spins"].as_f64().unwrap() - 16.108).abs() < 0.4);
    assert!((report["wins"][0].as_f64().unwrap() - 0.52).abs() < 0.015);
}

#[test]
fn the_figures_depend_on_the_seed_and_not_on_the_cores() {
    assert_eq!(report("--games 100 --seed 5", 1), report("--games 100 --seed 5", 3));
    assert_ne!(report("--games 100 --seed 5", 1), report("--games 100 --seed 6", 1));
}

#[test]
fn rising_stakes_follow_the_clock() {
    for pace in [4.0, 15.0] {
        let report = report(&format!("--games 500 --minutes 10 --seconds-per-spin {pace}"), 2);
        assert!((480.0..720.0).contains(&(report["mean_spins"].as_f64().unwrap() * pace)));
        assert!(report["p90_spins"].as_f64().unwrap() * pace <= 900.0);
    }
}

#[test]
fn bad_input_is_named_in_one_line() {
    for (arguments, cause) in [
        ("--players 4000000000", "2 to 12 players"),
        ("--tokens 0", "1 to 99 tokens"),
        ("--minutes 0", "1 to 180 minutes"),
        ("--games 0", "--games"),
        ("--seconds-per-spin 0", "--seconds-per-spin"),
    ] {
        let output = simulate(arguments, 1);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1));
        assert!(message.contains(cause), "{message}");
    }
}
