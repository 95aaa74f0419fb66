//! Every screen, at every size and in every language.

use super::*;

/// Two years of games.
fn chronicle() -> String {
    let game = |(id, day): (usize, &str)| {
        let score = |seat: usize| json!({"name": FAMILY[seat], "emblem": seat, "won": seat == id % 3, "gimels": (id + 2 * seat) % 5, "pot": 4 + 3 * seat});
        json!({"id": id, "ended": format!("{day}T19:00:00"), "scores": Value::from_iter((0..4).map(score))})
    };
    let days = ["2025-12-14", "2025-12-21", "2026-12-04", "2026-12-05", "2026-12-07"];
    json!({"version": 1, "games": Value::from_iter(days.into_iter().enumerate().map(game))})
        .to_string()
}

#[test]
fn tour() {
    let device = Device::new();
    device.date.set("2026-12-08T18:00:00+02:00".parse().unwrap());
    device.put(CHRONICLE, chronicle());
    let friends = players(12).as_array().unwrap()[3..].to_vec();
    let mut app =
        set_up(device, json!({"players": players(3), "friends": friends, "real_top": true}));
    app.settle();
    app.stop("dreidel-setup");
    app.tap("Eight nights");
    app.wait(1_500);
    app.stop("dreidel-nights");
    app.back();
    app.tap("House rules");
    app.stop("dreidel-house-rules");
    app.back();
    app.tap("Rules");
    app.stop("dreidel-rules");
    app.back();
    app.tap("Start the game");
    enter(&app, &["Gimel", "Hey", "Gimel"]);
    app.stop("dreidel-real-top");

    continue_after(&mut app, 4, "shngshsnhgsshnsghnsshgsnhnhnnsnsg");
    app.stop("dreidel");
    app.tap("Pause");
    app.stop("dreidel-pause");
    app.tap("Sound, text and language");
    app.stop("dreidel-comfort");
    app.back();
    app.tap("Join or leave");
    app.stop("dreidel-people");
    app.tap("Add a player");
    app.stop("dreidel-join");

    continue_after(&mut app, 12, "shngshsnhgsshnsghnsshgsnsg");
    app.stop("dreidel-twelve");
    app.tap("Pause");
    app.tap("End the game now");
    app.stop("dreidel-confirm");
    app.tap("End the game");
    app.stop("dreidel-end");
    app.end_tour();
}

#[test]
fn tour_with_relatives() {
    let mut host = set_up(device_at("2026-12-11T18"), json!({"players": players(2), "look": 3}));
    host.tap("Eight nights");
    host.stop("dreidel-tops");
    host.tap_each(&["Back", "Relatives far away"]);
    let mut guest = relatives::arrive(&host.invite(), "Savta");
    guest.await_text("Remove Savta");
    host.stop("dreidel-relatives");
    guest.stop("dreidel-guest");
    host.tap("Start the game");
    host.stop("dreidel-spin-off");
    guest.end_tour();
    host.end_tour();
}
