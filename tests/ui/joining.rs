//! What the user is told when a room cannot be joined or opened, and what is kept of one.

use std::cell::Cell;
use std::rc::Rc;

use parlor::internal::{Network, Sockets};
use relay::protocol::{About, Hello};
use relay::{Address, Heard};

use crate::driver::{PHONE, Parlor, Relay, Way};

#[test]
fn a_wrong_address_or_code_is_named() {
    let (app, relay) = (Parlor::start(PHONE), Relay::start(0));
    let (address, nowhere) =
        (format!("127.0.0.1:{}", relay.port()), format!("127.0.0.1:{}", Relay::start(0).port()));
    for (address, code, said) in [
        ("my teacher", "12345678", "That is not an address."),
        (&address, "1234", "A code has eight digits."),
        (&address, "1234-5678", "No room has that code."),
        (&format!("http://{address}/join#12345678"), "", "No room has that code."),
        (&nowhere, "12345678", "No Parlor answers at http://127.0.0.1:"),
    ] {
        app.join(&Way { address: address.into(), code: code.into() });
        app.await_text(said);
        app.back();
    }
}

#[test]
fn a_mismatch_says_which_side_to_update() {
    let (app, relay, sockets) = (Parlor::start(PHONE), Relay::start(0), Sockets::on_loopback());
    let address: Address = format!("127.0.0.1:{}", relay.port()).parse().unwrap();
    for (code, game, version, said) in [
        ("00000001", "durak", 2, "This Parlor is too old for that room."),
        ("00000002", "chess", 1, "This Parlor is too old for that room."),
        ("00000003", "quiz", 0, "The host's Parlor is too old for this one."),
    ] {
        let hello =
            Hello::host("1".repeat(32).parse().unwrap(), About { game: game.into(), version });
        let is_open = Rc::new(Cell::new(false));
        let opened = Rc::clone(&is_open);
        let hear = Box::new(move |heard| opened.set(matches!(heard, Heard::Text(_))));
        let _host = sockets.dial(address.call(code.parse().unwrap(), &hello), hear).unwrap();
        app.await_others(|_| is_open.get());
        app.join(&Way { address: address.to_string(), code: code.into() });
        app.await_text(said);
        app.back();
    }
}

#[test]
fn a_host_whose_relay_is_down_is_told_and_can_use_its_own_address() {
    let app = Parlor::start(PHONE);
    app.use_relay(&Relay::start(0));
    app.tap_each(&["Durak", "Play with friends", "Invite"]);
    app.await_text("No Parlor answers at http://127.0.0.1:");
    app.tap("127.0.0.1");
    app.await_text("and type the code");

    app.tap_each(&["Back", "Back", "Settings", "Save a backup"]);
    app.settle();
    let (_, backup) = app.device.saved_files.borrow_mut().pop().unwrap();
    let backup = String::from_utf8_lossy(&backup);
    assert!(app.device.path("durak/invitation.key").exists());
    assert!(
        backup.contains("settings.json") && !backup.contains("invitation"),
        "a token is in no backup"
    );
}
