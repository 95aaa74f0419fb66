//! The screen for the class: a second window, and another Parlor that watches.

use i_slint_backend_testing::ElementQuery;
use parlor::internal::{Program, QuizMedia};
use parlor_jobs::Job;
use parlor_jobs::picture::Add;
use serde_json::json;
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};

use super::phones::{invite, pupil};
use super::{answer, game, menu, press};
use crate::driver::{DESKTOP, Parlor, Phone, TABLET, label_of};

fn second_window(app: &Parlor) -> String {
    app.wait(100);
    let window = app.device.second_window.borrow();
    let elements = ElementQuery::from_root(window.as_ref().unwrap()).match_descendants().find_all();
    Vec::from_iter(elements.iter().map(label_of)).join("\n")
}

#[test]
fn a_second_window_shows_the_board_and_only_the_moderator_sees_the_answer() {
    let app = game(DESKTOP);
    app.tap_each(&["Phones and screens", "Open a second window", "To the game"]);
    assert!(second_window(&app).contains("Cats for 100"));
    press(&app, "Cats for 100");
    app.expect("The right answer: ");
    let shown = second_window(&app);
    assert!(
        shown.contains("Do cats purr?")
            && !shown.contains("right answer")
            && !shown.contains("Pass"),
        "{shown}"
    );
    answer(&app, "never");
    assert!(second_window(&app).contains("They purr at any age."));
    assert_eq!(app.device.calls.get(), 0);

    app.tap_each(&["Continue", "Dogs for 100"]);
    let window = app.device.second_window.take().unwrap();
    window.window().dispatch_event(WindowEvent::CloseRequested);
    assert!(
        !window.window().is_visible() && !app.sees("The right answer"),
        "this may now be the class's screen"
    );
}

#[test]
fn another_parlor_watches_and_can_do_nothing() {
    let host = game(TABLET);
    let way = invite(&host);
    let mut screen = game(DESKTOP);
    screen.tap_each(&["Back", "Back"]);
    screen.join(&way);
    screen.await_text(&way.code);
    host.tap("Show the answers");
    let _ana = pupil(&host, &way, 1, "Ana", 0);
    screen.await_text("Pupils here: 1");
    screen.stop("quiz-poster");
    host.tap_each(&["Lock the room", "To the game"]);
    screen.await_text("Red Team choose a question");
    screen.key(Key::Return);
    screen.key(Key::Return);
    assert_eq!(
        screen
            .controls()
            .iter()
            .filter(|control| control.accessible_enabled() != Some(false))
            .count(),
        1
    );

    press(&host, "Cats for 100");
    host.expect("The right answer: ");
    screen.await_text("Do cats purr?");
    screen.restart();
    screen.tap("Join a game");
    screen.tap(&format!("Go back to room {}", way.code));
    screen.await_text("Do cats purr?");
    screen.stop("quiz-screen");
    assert!(!screen.sees("right answer") && screen.device.awake.get());
    answer(&host, "yes");
    screen.await_text("They purr at any age.");
    host.tap_each(&["Continue", "Cats for 100, answered right"]);
    screen.await_text("Red Team answered: yes");

    screen.back();
    screen.expect("Go back to room");
    screen.tap_each(&["Back", "Continue Quiz Board", "Cats for 100"]);
    screen.expect("Question for Red Team");
    screen.end_tour();
}

/// Too grainy to fit one message.
fn photograph(seed: u32) -> Add {
    let grain = |at: u32| (at ^ seed).wrapping_mul(2_654_435_761).rotate_left(at % 29) as u8;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 500, 400);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&Vec::from_iter((0..600_000).map(grain)))
        .unwrap();
    Add::File(file.into())
}

#[test]
fn a_screen_gets_the_pictures_on_show_and_no_other() {
    let [shown, hidden] = [1, 2].map(|seed| photograph(seed).run().unwrap());
    assert!(shown.bytes.len() > 100_000);
    let host = menu(TABLET);
    let question = format!(
        "\"Which?\n{}\",yes,no,A,{}",
        shown.id.reference("Grain"),
        hidden.id.reference("Why")
    );
    for picture in [&shown, &hidden] {
        host.device.put(&picture.file(), &picture.bytes[..]);
    }
    super::import(
        &host,
        "Grain.csv",
        format!("Topic,Value,Question,A,B,Answer,Explanation\nArt,100,{question}\n"),
    );
    host.tap("Start the game");
    let way = invite(&host);
    host.tap("To the game");
    press(&host, "Art for 100");

    let spy = Phone::dial(&way, 1);
    host.await_others(|_| spy.all("door").is_object());
    spy.ask(json!("watch"));
    host.await_others(|_| spy.all("board").is_object());
    spy.ask(json!({ "picture": { "id": hidden.id, "from": 0 } }));
    let screen = Parlor::start_as_guest(DESKTOP, &way);
    let media = screen.app().window().global::<QuizMedia>();
    screen.await_text("Grain");
    screen.await_others(|_| {
        media.invoke_picture(shown.id.to_string().into(), 0).image.size().width == 500
    });
    assert!(!spy.transcript().contains(&hidden.id.to_string()));
    assert!(!screen.device.files().iter().any(|file| file.starts_with("quiz/pictures")));
}
