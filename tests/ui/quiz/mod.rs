//! Quiz Board, played through the real UI, and the steps that its tests share.

mod boards;
mod classes;
mod classroom;
mod crowd;
mod editor;
mod house_rules;
mod import;
mod media;
mod phones;
mod screen;
mod show;
mod stored;
mod tour;
mod windows;

use parlor::internal::PickedFile;

use crate::driver::{Parlor, Size, label_of};

/// Two topics by three values, with one gap. Every right answer is "yes", which no other choice is.
const SHEET: &str = "\
Topic,Value,Question,A,B,C,Answer,Explanation
Cats,100,Do cats purr?,yes,never,only kittens,A,They purr at any age.
Cats,200,Do cats climb?,never,yes,only kittens,B,
Cats,300,Do cats swim?,never,only kittens,yes,C,
Dogs,100,Do dogs bark?,yes,never,only puppies,A,
Dogs,300,Do dogs dream?,yes,never,only puppies,A,
";
const TILES: [&str; 5] =
    ["Cats for 100", "Cats for 200", "Cats for 300", "Dogs for 100", "Dogs for 300"];

fn menu(size: Size) -> Parlor {
    let app = Parlor::start(size);
    app.tap("Quiz Board");
    app
}

/// From the menu to the preview of a file, or to the reason why there is none.
fn open_file(app: &Parlor, name: &str, content: impl Into<Vec<u8>>) {
    app.tap("Add questions");
    app.device.file_to_pick.replace(Some(PickedFile { name: name.into(), bytes: content.into() }));
    app.tap("Open a file");
    app.settle();
    app.wait(30);
}

/// From the menu to the set-up for a file.
fn import(app: &Parlor, name: &str, content: impl Into<Vec<u8>>) {
    open_file(app, name, content);
    app.tap("Keep and play");
    app.settle();
}

/// A game on [`SHEET`] that has just begun.
fn game(size: Size) -> Parlor {
    let app = menu(size);
    import(&app, "Pets.csv", SHEET);
    app.tap("Start the game");
    app
}

/// Taps, and waits long enough that the next tap is no double tap.
#[track_caller]
fn press(app: &Parlor, label: &str) {
    app.tap(label);
    app.wait(500);
}

/// The label of the choice with this text, such as "B: yes".
#[track_caller]
fn choice(app: &Parlor, text: &str) -> String {
    let mut labels = app.controls().into_iter().map(|control| label_of(&control));
    let found = labels.find(|label| label.get(1..).is_some_and(|rest| rest == format!(": {text}")));
    found.unwrap_or_else(|| panic!("no choice {text:?} among {:#?}", app.texts()))
}

#[track_caller]
fn answer(app: &Parlor, text: &str) {
    press(app, &choice(app, text));
}

/// Sums such as "12 + 1?" in the Aiken format.
fn sums(count: usize) -> String {
    let sum = |n: usize| format!("{n} + 1?\nA. {}\nB. {n}\nANSWER: A\n\n", n + 1);
    (0..count).map(sum).collect()
}

/// The file of the game that was opened last.
fn last_game(app: &Parlor) -> String {
    app.device.json("quiz/last-game.json")["game"].as_str().unwrap().to_owned()
}

/// What was last saved through a dialog: its name and its text.
fn last_saved(app: &Parlor) -> (String, String) {
    let (name, bytes) = app.device.saved_files.borrow_mut().pop().expect("a file was saved");
    (name, String::from_utf8(bytes).unwrap())
}
