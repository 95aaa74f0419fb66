//! `parlor-relay` as its operator meets it.

use crate::driver::{launch, program};

#[test]
fn what_cannot_be_done_is_said_with_its_cause() {
    let (_relay, taken, _log) = launch(&["--listen", "127.0.0.1:0"]);
    for (arguments, cause) in [
        (&["--listen", &taken.to_string()][..], "cannot listen on 127.0.0.1"),
        (
            &["--listen", "127.0.0.1:0", "--site", "no-such-folder"],
            "cannot serve the site in no-such-folder",
        ),
        (&["--listen", "everywhere"], "invalid socket address"),
    ] {
        let output = program().args(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn it_logs_nothing_of_a_game_and_stops_in_good_order_on_a_signal() {
    use futures_util::StreamExt;
    use serde_json::json;

    use crate::driver::{CODE, Device, about, id, soon, token};

    let (mut relay, address, log) = launch(&["--listen", "127.0.0.1:0"]);
    let mut host = Device::connect(address, CODE, "host", &[]).await.unwrap();
    host.send(json!({ "version": 1, "token": token(0), "about": about() })).await;
    host.next().await;
    let mut guest = Device::connect(address, CODE, "guest", &[]).await.unwrap();
    guest.send(json!({ "version": 1, "token": token(1) })).await;
    guest.next().await;
    guest.send(json!({ "Dana": "Paris" })).await;
    guest.refusal().await;

    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", relay.0.id())])
        .status()
        .unwrap();
    while !soon(host.0.next()).await.unwrap().unwrap().is_close() {}
    drop(host);
    assert!(relay.0.wait().unwrap().success());
    let log = std::io::read_to_string(log).unwrap();
    assert!(["opened", "Malformed", "stopped"].iter().all(|event| log.contains(event)), "{log}");
    for secret in ["Dana", "Paris", CODE, &token(0), &id(1), "127.0.0.1"] {
        assert!(!log.contains(secret), "{log}");
    }
}
