//! Every field has a limit and says so. What is stored beyond it opens whole, and is shown cut.

use serde_json::{Value, json};
use slint::platform::Key;

use crate::driver::{Device, PHONE, Parlor, TABLET, label_of};

const EDITOR: [&str; 3] = ["Quiz Board", "Add questions", "Write a board"];

#[test]
fn a_long_paste_is_cut_at_each_field_s_limit() {
    let tile = [&EDITOR[..], &["Topic 1 for 100, empty"]].concat();
    let topic = [&EDITOR[..], &["Edit the topic Topic 1"]].concat();
    let scores = ["Quiz Board", "Exam 1", "Start the game", "Scores and teams"];
    let fields: [(&[&str], &str, usize); 12] = [
        (&["Dreidel"], "Name of player 1", 16),
        (&["Durak", "Statistics"], "Your name", 24),
        (&["Durak", "Choose the table"], "Deal number", 100),
        (&["Quiz Board", "Exam 1"], "Name of team 1", 40),
        (&scores, "Name of team 2", 40),
        (&scores, "Score of Red Team", 100),
        (&EDITOR, "Name of the board", 100),
        (&topic, "Name of the topic", 100),
        (&tile, "Choice A", 500),
        (&tile, "Question", 5_000),
        (&tile, "Explanation", 5_000),
        (&tile, "Points for this row", 100),
    ];
    for (way, field, limit) in fields {
        let app = Parlor::start(TABLET);
        way.iter().for_each(|label| app.tap(label));
        app.paste(field, &"W".repeat(6_000));
        app.snap(&format!("limit-{field}"));
        let control = app.controls().into_iter().find(|control| label_of(control) == field);
        assert_eq!(control.unwrap().accessible_value().unwrap(), "W".repeat(limit), "{field}");
        let said = app.texts().into_iter().find(|text| text.starts_with("Too long."));
        assert!(said.is_some_and(|said| said.contains(&format!(": {limit}"))), "{field}");
    }
}

#[test]
fn a_full_field_keeps_its_end_when_more_is_typed_in_front() {
    let app = Parlor::start(TABLET);
    app.tap("Dreidel");
    app.fill("Name of player 1", "artholomew Cubb");
    app.key(Key::Home);
    app.key("B");
    app.key("x");
    assert_eq!(app.value("Name of player 1"), "Bartholomew Cubb");
}

#[test]
fn what_is_stored_beyond_a_limit_stays_whole_and_is_shown_cut() {
    let (device, endless) = (Device::new(), "Owls ".repeat(200_000));
    let put = |file: &str, sample: &str, pointers: &[&str]| {
        let mut document: Value = serde_json::from_str(sample).unwrap();
        pointers.iter().for_each(|at| *document.pointer_mut(at).unwrap() = json!(endless));
        device.put(file, document.to_string());
    };
    let (team, title) = ("/record/setup/teams/0", "/record/setup/board/board/title");
    put("quiz/game.json", include_str!("../samples/quiz/game.json"), &[team, title]);
    put("quiz/setup.json", include_str!("../samples/quiz/setup.json"), &["/names/0"]);
    let headings = ["/title", "/board/topics/0/name"];
    put("quiz/boards/a.json", include_str!("../samples/quiz/board.json"), &headings);
    let player = ["/record/setup/players/0/name"];
    put("dreidel/game.json", include_str!("../samples/dreidel/game-1.json"), &player);
    let friend = ["/friends/0/name"];
    put("dreidel/choices.json", include_str!("../samples/dreidel/choices-1.json"), &friend);

    let mut app = Parlor::start_on(device, PHONE);
    let cut = format!("{}…", &endless[..99]);
    let ways: [&[&str]; 4] = [
        &["Continue Dreidel", "Back"],
        &["Continue Quiz Board", "Pass", "Scores and teams"],
        &["Quiz Board", &cut],
        &["Quiz Board", "My boards", &cut, "Edit"],
    ];
    for way in ways {
        app.restart();
        for label in way {
            app.tap(label);
            let values = app.controls().into_iter().filter_map(|field| field.accessible_value());
            let longest = values.map(String::from).chain(app.texts()).map(|text| text.len()).max();
            assert!(longest < Some(400), "{label} shows {longest:?} bytes");
            app.snap(&format!("cut-{}", &label[..4]));
        }
    }
    assert_eq!(app.device.json("quiz/game.json").pointer(team).unwrap(), &endless);
    assert_eq!(app.device.json("quiz/setup.json")["names"][0], endless);
    assert_eq!(app.device.json("quiz/boards/a.json")["title"], endless);
}
