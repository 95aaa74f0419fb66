//! A class on its phones, through real sockets: letting it in, polls, buzzers, stakes and the report.

use serde_json::{Value, json};
use slint::platform::Key;

use super::{SHEET, answer, choice, game, import, last_saved, menu, press};
use crate::driver::{DESKTOP, PHONE, Parlor, Phone, Relay, TABLET, Way, label_of};

pub fn invite(app: &Parlor) -> Way {
    app.tap("Phones and screens");
    app.invite()
}

pub fn pupil(app: &Parlor, way: &Way, number: u32, name: &str, team: usize) -> Phone {
    let phone = Phone::dial(way, number);
    app.await_others(|_| phone.all("door").is_object());
    phone.ask(json!({ "enter": { "name": name, "team": team } }));
    app.await_others(|_| phone.own("pupil").is_object());
    phone
}

/// Ana and Ben for Red, and Cy for Blue, at the board.
fn class(app: &Parlor) -> (Way, [Phone; 3]) {
    let way = invite(app);
    let phones = [(1, "Ana", 0), (2, "=Ben()", 0), (3, "<b>Cy</b>", 1)];
    let phones = phones.map(|(number, name, team)| pupil(app, &way, number, name, team));
    app.tap("To the game");
    (way, phones)
}

fn await_stage(app: &Parlor, phones: &[Phone], stage: &str) {
    app.await_others(|_| phones.iter().all(|phone| phone.all("game/stage") == stage));
}

fn play(phone: &Phone, deed: Value) -> String {
    phone.ask(json!({ "play": { "turn": phone.all("game/turn"), "deed": deed } }))
}

pub fn vote(app: &Parlor, phone: &Phone, text: &str) -> String {
    app.await_others(|_| phone.all("game/stage") == "answering");
    let choices = phone.all("game/question/choices");
    let place = choices
        .as_array()
        .unwrap()
        .iter()
        .position(|choice| choice["text"]["parts"][0]["words"] == text);
    let ballot = place.map_or(json!("pass"), |place| json!(place));
    let sent = play(phone, json!({ "answer": ballot }));
    app.await_others(|_| phone.own("pupil/ballot") == ballot);
    sent
}

fn votes(app: &Parlor, text: &str) -> String {
    let (label, controls) = (choice(app, text), app.controls());
    controls
        .iter()
        .find(|control| label_of(control) == label)
        .unwrap()
        .accessible_description()
        .unwrap()
        .into()
}

#[test]
fn a_game_on_one_device_opens_no_socket() {
    let app = game(TABLET);
    press(&app, "Cats for 100");
    answer(&app, "yes");
    app.tap_each(&[
        "Continue",
        "Phones and screens",
        "To the game",
        "Back",
        "Back",
        "Durak",
        "Play with friends",
    ]);
    app.tap_each(&["A person here", "Deal"]);
    assert_eq!(app.device.calls.get(), 0);
}

#[test]
fn the_team_in_turn_is_polled_and_the_report_has_every_pupil_s_answers() {
    let app = game(TABLET);
    let (way, phones) = class(&app);
    let [ana, ben, cy] = &phones;
    app.expect("Pupils here: 3");
    press(&app, "Cats for 100");
    let first = vote(&app, ana, "never");
    vote(&app, ana, "yes");
    ana.send(first);
    vote(&app, cy, "never");
    vote(&app, ben, "yes");
    app.expect("Answered by phone: 2 of 2");
    assert_eq!([votes(&app, "yes"), votes(&app, "never")], ["Votes: 2", ""]);
    assert!(!cy.transcript().contains("Ana") && !cy.transcript().contains("any age"));
    app.key(Key::Return);
    app.expect("Right! Red Team gains 100 points");
    await_stage(&app, &phones, "revealed");
    assert_eq!(ana.own("pupil/ballot"), ana.all("game/question/key"));

    press(&app, "Continue");
    press(&app, "Dogs for 100");
    vote(&app, cy, "pass");
    app.key(Key::Return);
    app.await_others(|_| ana.all("game/team") == 0);
    vote(&app, ana, "never");
    answer(&app, "never");
    app.tap_each(&["Scores and teams", "End the game now"]);
    await_stage(&app, &phones, "over");

    app.tap_each(&["Go through the questions", "Each pupil's answers", "Ana"]);
    app.expect("Red Team · right: 1 of 2 · answers: 2");
    app.expect("Dogs for 100: never (wrong)\nCats for 100: yes (right)");
    app.tap("Save as CSV");
    let (name, csv) = last_saved(&app);
    assert_eq!((name.as_str(), csv.lines().count()), ("Pets pupils.csv", 7));
    for row in [
        "Pupil,Team,Topic,Value,Question,Right answer,Answer given,Result,Date,Class,Board",
        "'=Ben(),Red Team,Dogs,100,Do dogs bark?,yes,,no answer,",
        "<b>Cy</b>,Blue Team,Cats,100,Do cats purr?,yes,never,wrong,",
        "<b>Cy</b>,Blue Team,Dogs,100,Do dogs bark?,yes,,pass,",
    ] {
        assert!(csv.contains(row), "{row} in {csv}");
    }

    app.tap_each(&["Back", "Back", "Play again", "Start the game"]);
    await_stage(&app, &phones, "picking");
    assert_eq!(cy.own("pupil/team"), 1, "the class comes along into the next game");
    app.tap_each(&["Back", "Classes"]);
    app.tap_starting("Result of");
    app.tap_each(&["Go through the questions", "Each pupil's answers"]);
    app.expect("Red Team · right: 1 of 2 · answers: 2");
    let _late = pupil(&app, &way, 4, "Dov", 1);
    assert_eq!(cy.all("game/stage"), "picking", "a look at old results leaves it there");
}

#[test]
fn phones_buzz_and_send_the_final_s_stakes_and_answers() {
    let app = menu(TABLET);
    app.tap_starting("Science Lab");
    app.tap_each(&["Show rules", "Start the game"]);
    let (_, phones) = class(&app);
    let [ana, ben, cy] = &phones;
    app.key(Key::Return);
    app.key(Key::Return);
    await_stage(&app, &phones, "reading");
    let early = ana.all("game/turn");
    press(&app, "Open the buzzers");
    await_stage(&app, &phones, "buzzing");
    ana.ask(json!({ "play": { "turn": early, "deed": { "buzz": 0 } } }));
    play(cy, json!({ "buzz": 900 }));
    app.await_text("Question for Blue Team");
    app.expect("<b>Cy</b> was the first to buzz");
    app.key('n');
    press(&app, "Nobody");
    app.tap_each(&["Continue", "Scores and teams", "Skip the rest of the board"]);

    await_stage(&app, &phones, "staking");
    app.key('1');
    play(cy, json!({ "stake": 73 }));
    app.await_others(|_| cy.all("game/teams/1/is_awaited") == false);
    app.expect("A secret stake");
    app.key(Key::Backspace);
    play(ana, json!({ "stake": 41 }));
    app.await_text("Stakes by phone: 1 of 2");
    press(&app, "Stake");
    await_stage(&app, &phones, "answering");
    for (phone, words) in [(ana, "Photosynthesis"), (ben, " photosynthesis "), (cy, "Osmosis")] {
        play(phone, json!({ "answer": { "words": words } }));
        app.await_others(|_| phone.own("pupil/ballot").is_object());
    }
    app.expect("Answered by phone: 3 of 3");
    assert!(
        !app.sees("Osmosis")
            && !ana.transcript().contains("Osmosis")
            && !ana.transcript().contains(":73,")
    );
    press(&app, "Answered");
    app.expect("Blue Team staked 73. Is their answer right?\nTheir answer: Osmosis (1)");
    press(&app, "Wrong");
    app.expect("Red Team staked 41. Is their answer right?\nTheir answer: Photosynthesis (2)");
}

#[test]
fn the_moderator_moves_renames_deals_removes_and_locks() {
    let app = game(PHONE);
    let (way, [ana, ben, cy]) = class(&app);
    let twin = Phone::dial(&way, 4);
    app.await_others(|_| twin.all("door").is_object());
    twin.ask(json!({ "enter": { "name": "ANA", "team": 99 } }));
    app.await_others(|_| twin.own("stranger/refusal") == "name_taken");

    app.tap_each(&["Phones and screens", "<b>Cy</b>", "Red Team"]);
    app.fill("The pupil's name", "Ana");
    app.expect("Another pupil has that name.");
    app.fill("The pupil's name", "Cyril");
    app.back();
    app.await_others(|_| cy.own("pupil/name") == "Cyril" && cy.own("pupil/team") == 0);
    app.tap_each(&["=Ben()", "Remove"]);
    app.await_others(|_| ben.transcript().contains("removed"));
    drop(ben);
    app.tap_each(&["Deal into even teams", "Lock the room"]);
    app.await_others(|_| {
        ana.own("pupil/team") != cy.own("pupil/team") && twin.transcript().contains("locked")
    });

    drop(ana);
    let ana = Phone::dial(&way, 1);
    app.await_others(|_| ana.own("pupil/name") == "Ana");
    app.expect("Pupils here: 2 of 2");
    app.tap_each(&["Stop inviting", "Stop inviting"]);
    app.await_others(|_| cy.transcript().contains("closed"));
    assert_ne!(app.invite().code, way.code);
}

#[test]
fn a_class_keeps_its_places_and_answers_through_restarts_of_the_relay_and_the_host() {
    let (relay, mut app) = (Relay::start(0), Parlor::start(DESKTOP));
    let port = relay.port();
    app.use_relay(&relay);
    app.tap("Quiz Board");
    import(&app, "Pets.csv", SHEET);
    app.tap("Start the game");
    let (way, phones) = class(&app);
    assert_eq!(way.address, format!("127.0.0.1:{port}/join"));
    press(&app, "Cats for 100");
    let old = vote(&app, &phones[0], "never");
    vote(&app, &phones[0], "yes");

    drop(relay);
    app.await_text("The connection is lost");
    let _relay = Relay::start(port);
    vote(&app, &phones[1], "yes");
    assert!(!app.sees("The connection is lost"));

    app.wait(1000);
    app.kill_and_restart();
    app.await_others(|_| phones[0].last("") == "host_away");
    app.tap("Continue Quiz Board");
    await_stage(&app, &phones, "answering");
    phones[0].send(old);
    vote(&app, &phones[2], "yes");
    app.expect("Answered by phone: 2 of 2");
    assert_eq!(votes(&app, "yes"), "Votes: 2");

    app.tap_each(&["Back", "Classes"]);
    app.tap_starting("Delete");
    app.tap("Delete for good");
    app.wait(1000);
    assert!(!app.device.files().iter().any(|file| file.starts_with("quiz/pupils/")));
}

#[test]
fn tour() {
    let mut app = game(TABLET);
    let (way, phones) = class(&app);
    let names = ["Александра Вишневская-Ли", "נועה", "Omar", "Li Wei", "Sofía", "Tom"];
    let more = Vec::from_iter(
        (4..).zip(names).map(|(number, name)| pupil(&app, &way, number, name, number as usize % 2)),
    );
    app.tap("Phones and screens");
    app.wait(6_000);
    app.stop("quiz-phones");
    app.tap("Omar");
    app.stop("quiz-pupil");
    app.back();
    app.tap_each(&["Show the answers here", "To the game"]);
    press(&app, "Cats for 100");
    for (phone, text) in
        phones.iter().chain(&more).zip(["yes", "yes", "yes", "never", "yes", "pass"])
    {
        vote(&app, phone, text);
    }
    app.stop("quiz-poll");
    answer(&app, "yes");
    app.tap_each(&[
        "Scores and teams",
        "End the game now",
        "Go through the questions",
        "Each pupil's answers",
        "Ana",
    ]);
    app.stop("quiz-answers");
    app.end_tour();
}
