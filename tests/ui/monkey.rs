//! A seeded monkey: random taps, drags, keys, resizes, Backs and restarts across the whole UI.
//!
//! `PARLOR_MONKEY_STEPS` and `PARLOR_MONKEY_SEED` set a longer or another run.

use std::collections::BTreeMap;

use parlor::internal::{Nav, PickedFile, Program, Screen};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition};

use crate::driver::{Area, PHONE, Parlor, SIZES};

/// The monkey stays in one room for this many steps, and then has to find its way Home.
const VISIT: u64 = 200;
const ROOMS: [Screen; 4] = [Screen::Dreidel, Screen::Durak, Screen::Quiz, Screen::Home];
/// No screen is deeper than this.
const MOST_BACKS: usize = 10;

const KEYS: [Key; 14] = {
    use Key::*;
    [
        Tab, Tab, Tab, Return, Return, Space, Space, LeftArrow, RightArrow, UpArrow, DownArrow,
        Backspace, PageDown, Delete,
    ]
};
const TYPED: &str = "abcdhpxstnu1290 ,;=\"<{ёש";
const FILES: [&[u8]; 3] = [
    b"Question,A,B,Answer\nOne and one?,2,3,A\nTwo and two?,5,4,B\nBroken,,,\n",
    b"Question,1,2,3,Answer\nFirst?,2,3,1,1\nSecond?,3,1,2,2\n",
    b"\x00\xff not questions",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn screen(app: &Parlor) -> Screen {
    app.app().window().global::<Nav>().get_screen()
}

fn somewhere(app: &Parlor, rng: &mut Xoshiro256PlusPlus) -> LogicalPosition {
    let size = app.app().window().window().size();
    LogicalPosition::new(
        rng.random_range(0..size.width) as f32,
        rng.random_range(0..size.height) as f32,
    )
}

fn back(app: &Parlor) -> bool {
    let handled = app.back();
    assert!(handled || screen(app) == Screen::Home, "Back closed the app from {:?}", screen(app));
    handled
}

fn act(app: &mut Parlor, rng: &mut Xoshiro256PlusPlus) {
    match rng.random_range(0..1000) {
        0..450 => {
            let mut controls = app.controls();
            controls.retain(|control| control.accessible_enabled() != Some(false));
            // The first control is usually the way out. Taken as often as the others, it would end
            // every game within a few moves.
            let from = usize::from(controls.len() > 1 && rng.random_bool(0.9));
            let control = controls[from..].choose(rng);
            let control =
                control.unwrap_or_else(|| panic!("nothing to tap among {:#?}", app.texts()));
            app.tap_at(Area::of(control).centre());
        }
        450..560 => app.tap_at(somewhere(app, rng)),
        560..620 => app.drag(somewhere(app, rng), somewhere(app, rng)),
        620..820 => drop(app.key(*KEYS.choose(rng).unwrap())),
        820..930 => drop(app.key(*TYPED.chars().collect::<Vec<_>>().choose(rng).unwrap())),
        930..945 => app.chord(Key::Control, "z"),
        945..970 => app.resize(*SIZES.choose(rng).unwrap()),
        970..992 => drop(back(app)),
        992..998 => {
            app.app().set_foreground(false);
            app.wait(200);
            app.app().set_foreground(true);
        }
        _ => app.kill_and_restart(),
    }
}

#[test]
fn the_monkey_finds_no_panic_and_no_dead_end() {
    let steps = setting("PARLOR_MONKEY_STEPS", 800);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(setting("PARLOR_MONKEY_SEED", 1));
    let mut app = Parlor::start(PHONE);
    let mut visited = BTreeMap::<String, u64>::new();
    for step in 0..steps {
        if step % VISIT == 0 {
            assert!(
                (0..MOST_BACKS).any(|_| !back(&app)),
                "Back never reaches Home from {:#?}",
                app.texts()
            );
            let bytes = FILES.choose(&mut rng).unwrap().to_vec();
            app.device.file_to_pick.replace(Some(PickedFile { name: "monkey.csv".into(), bytes }));
            app.app()
                .window()
                .global::<Nav>()
                .invoke_resume(ROOMS[(step / VISIT) as usize % ROOMS.len()]);
        }
        act(&mut app, &mut rng);
        // Other threads finish at moments of their own, which would make the run unrepeatable.
        app.settle();
        if rng.random_bool(0.2) {
            app.wait(rng.random_range(0..900));
        }
        *visited.entry(format!("{:?}", screen(&app))).or_default() += 1;
    }
    println!("steps by screen: {visited:?}");
    let kept: Vec<_> =
        app.device.files().into_iter().filter(|name| name.contains(".kept-")).collect();
    assert_eq!(kept, [""; 0], "the app could not read its own files");
}
