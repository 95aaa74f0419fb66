//! What goes between a host and its guests, and who gets into a room.

use relay::Relay;
use serde_json::{Value, json};

use crate::driver::{CODE, Running, about, id, token};

#[tokio::test]
async fn a_guest_gets_only_its_own_share_and_speaks_only_for_itself() {
    let relay = Running::start(Relay::default()).await;
    let mut host = relay.host().await;
    let (mut ana, mut ben) = (relay.guest(&mut host, 1).await, relay.guest(&mut host, 2).await);
    host.tell("secret", &[1, 99]).await;
    host.tell(json!({ "board": [] }), &[1, 2]).await;
    assert_eq!(ana.next().await, json!({ "told": { "all": "secret", "own": 1 } }));
    assert_eq!(ben.next().await, json!({ "told": { "all": { "board": [] }, "own": 2 } }));

    ben.send(json!({ "say": { "guest": id(1) } })).await;
    assert_eq!(
        host.next().await,
        json!({ "said": { "guest": id(2), "body": { "guest": id(1) } } })
    );
    ben.tell("forged", &[1]).await;
    assert_eq!(ben.refusal().await, "malformed");
    assert_eq!(host.next().await, json!({ "went": id(2) }));
}

#[tokio::test]
async fn rooms_share_nothing() {
    let relay = Running::start(Relay::default()).await;
    let (mut host, mut other) = (relay.host().await, relay.try_host("87654321", 7).await);
    let mut ana = relay.guest(&mut host, 1).await;
    other.tell("from next door", &[1]).await;
    other.send(json!("close")).await;
    assert!(other.next().await["opened"].is_object());
    assert_eq!(other.refusal().await, "closed");
    host.tell("from here", &[1]).await;
    assert_eq!(ana.next().await["told"]["all"], "from here");
}

#[tokio::test]
async fn a_second_connection_takes_the_place_of_the_first_and_leaves_no_ghost() {
    let relay = Running::start(Relay::default()).await;
    let mut host = relay.host().await;
    let mut first = relay.guest(&mut host, 1).await;
    let mut second = relay.guest(&mut host, 1).await;
    first.send(json!({ "say": "from the ghost" })).await;
    assert_eq!(first.refusal().await, "replaced");
    second.send(json!({ "say": "hello" })).await;
    assert_eq!(host.next().await["said"]["body"], "hello");

    let mut again = relay.try_host(CODE, 0).await;
    assert_eq!(again.next().await, json!({ "opened": { "guests": [id(1)] } }));
    assert_eq!(host.refusal().await, "replaced");
}

#[tokio::test]
async fn guests_wait_for_a_host_who_has_gone_and_nobody_else_can_take_its_place() {
    let relay = Running::start(Relay::default()).await;
    let mut host = relay.host().await;
    let mut ana = relay.guest(&mut host, 1).await;
    drop(host);
    assert_eq!(ana.next().await, "host_away");
    assert_eq!(relay.try_host(CODE, 1).await.refusal().await, "code_taken");
    let _host = relay.host().await;
    assert_eq!(ana.next().await["joined"]["host"], id(0));
}

#[tokio::test]
async fn a_guest_who_comes_back_does_not_fall_to_another_host_with_the_same_code() {
    let relay = Running::start(Relay::default()).await;
    let mut impostor = relay.try_host(CODE, 9).await;
    assert!(impostor.next().await["opened"].is_object());
    let hello = json!({ "version": 1, "token": token(1), "host": id(0) });
    assert_eq!(relay.call(CODE, "guest", hello).await.refusal().await, "no_room");
}

#[tokio::test]
async fn a_host_dismisses_a_guest_and_closes_its_room() {
    let relay = Running::start(Relay::default()).await;
    let mut host = relay.host().await;
    let (mut ana, mut ben) = (relay.guest(&mut host, 1).await, relay.guest(&mut host, 2).await);
    host.send(json!({ "dismiss": { "guest": id(1), "reason": "locked" } })).await;
    assert_eq!(ana.refusal().await, "locked");
    host.send(json!("close")).await;
    assert_eq!(ben.refusal().await, "closed");
    assert_eq!(relay.try_join(CODE, 3).await.refusal().await, "no_room");
}

#[tokio::test]
async fn a_hello_of_another_version_or_a_wrong_one_is_refused_by_name() {
    let relay = Running::start(Relay::default()).await;
    let hellos: [(&str, Value, &str); 6] = [
        ("guest", json!({ "version": 2, "all": "is new" }), "version"),
        ("guest", json!({ "version": 1, "token": "short" }), "malformed"),
        ("guest", json!({ "version": 1, "token": token(1), "about": about() }), "malformed"),
        ("host", json!({ "version": 1, "token": token(1) }), "malformed"),
        ("host", json!("beat"), "malformed"),
        (
            "host",
            json!({ "version": 1, "token": token(1), "about": { "game": "x".repeat(33), "version": 1 } }),
            "too_large",
        ),
    ];
    for (role, hello, reason) in hellos {
        assert_eq!(relay.call(CODE, role, hello.clone()).await.refusal().await, reason, "{hello}");
    }
}
