//! The line that the desktop and Android keep to a room.

use serde_json::json;
use tokio::net::TcpListener;

use crate::driver::{CODE, Kept, launch, soon};

#[tokio::test]
async fn host_and_guest_find_each_other_again_after_the_relay_is_killed() {
    let (relay, address, _log) = launch(&["--listen", "127.0.0.1:0"]);
    let mut guest = Kept::dial(&address.into(), CODE, 1);
    assert_eq!(guest.until("refused").await["reason"], "no_room");
    let mut host = Kept::dial(&address.into(), CODE, 0);
    guest.until("joined").await;
    host.play_with(&mut guest, 1, 10).await;

    drop(relay);
    tokio::join!(host.until_down(), guest.until_down());
    guest.send(json!({ "say": "into the void" }));
    let (_relay, _, _log) = launch(&["--listen", &address.to_string()]);
    guest.until("joined").await;
    host.play_with(&mut guest, 1, 20).await;
}

#[tokio::test]
async fn a_dead_socket_that_still_looks_open_is_given_up() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut guest = Kept::dial(&listener.local_addr().unwrap().into(), CODE, 1);
    let _mute = tokio_tungstenite::accept_async(listener.accept().await.unwrap().0).await.unwrap();
    guest.until_down().await;
    soon(listener.accept()).await.unwrap();
}
