//! Each limit, and what happens past it.

use std::time::Duration;

use futures_util::StreamExt;
use relay::Relay;
use relay::limits::{GUEST_MESSAGE, HOST_MESSAGE, Limits, Rate};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use crate::driver::{CODE, Device, Running, id, soon, token};

/// An allowance that does not come back while a test runs.
fn only(burst: u32) -> Rate {
    Rate { burst, interval: Duration::from_secs(3600) }
}

#[tokio::test]
async fn a_class_of_300_behind_one_address_gets_in_with_a_slip_each() {
    let relay = Running::start(Relay::default()).await;
    let (mut host, mut class) = (relay.host().await, Vec::new());
    for pupil in 1..=300 {
        assert_eq!(relay.try_join(&format!("{pupil:08}"), pupil).await.refusal().await, "no_room");
        let mut phone = relay.try_join(CODE, pupil).await;
        assert!(phone.next().await["joined"].is_object());
        host.send(json!("beat")).await;
        class.push(phone);
    }
}

#[tokio::test]
async fn guessing_is_stopped_but_those_in_a_game_get_back_in() {
    let relay = Running::with(|limits| limits.guesses = only(2)).await;
    let _host = relay.host().await;
    for wrong in ["00000001", "00000003"] {
        assert_eq!(relay.try_join(wrong, 1).await.refusal().await, "no_room");
    }
    assert_eq!(relay.try_host(CODE, 1).await.refusal().await, "code_taken");
    for code in ["00000002", CODE] {
        assert_eq!(relay.try_join(code, 1).await.refusal().await, "too_many_guesses");
        assert_eq!(relay.try_host(code, 1).await.refusal().await, "too_many_guesses");
    }
    let mut back =
        relay.call(CODE, "guest", json!({ "version": 1, "token": token(2), "host": id(0) })).await;
    assert!(back.next().await["joined"].is_object());
    relay.host().await;
}

#[tokio::test]
async fn the_proxy_s_headers_count_only_behind_a_proxy() {
    for is_behind_proxy in [false, true] {
        let limits = Limits { guesses: only(1), ..Limits::default() };
        let relay =
            Running::start(Relay::default().with_limits(limits).behind_proxy(is_behind_proxy))
                .await;
        let mut reasons = Vec::new();
        for caller in ["192.0.2.1", "192.0.2.2"] {
            let mut device =
                Device::connect(relay.address, CODE, "guest", &[("x-real-ip", caller)])
                    .await
                    .unwrap();
            device.send(json!({ "version": 1, "token": token(1) })).await;
            reasons.push(device.refusal().await);
        }
        assert_eq!(
            reasons,
            ["no_room", if is_behind_proxy { "no_room" } else { "too_many_guesses" }]
        );
        let asked =
            Device::connect(relay.address, CODE, "guest", &[("x-parlor-only-if-here", "1")]).await;
        assert_eq!(asked.is_err(), is_behind_proxy);
    }
}

#[tokio::test]
async fn rooms_guests_and_devices_are_counted() {
    let relay = Running::with(|limits| (limits.rooms, limits.guests) = (1, 1)).await;
    let mut host = relay.host().await;
    let _ana = relay.guest(&mut host, 1).await;
    assert_eq!(relay.try_join(CODE, 2).await.refusal().await, "full");
    assert_eq!(relay.try_host("00000001", 2).await.refusal().await, "busy");
    relay.guest(&mut host, 1).await;

    let relay = Running::with(|limits| limits.devices = 1).await;
    let _host = relay.host().await;
    assert_eq!(relay.try_join(CODE, 1).await.refusal().await, "busy");
}

#[tokio::test]
async fn a_message_may_be_only_so_long_and_come_only_so_often() {
    let relay = Running::with(|limits| limits.guest_rate = only(20)).await;
    let mut host = relay.host().await;
    let (mut ana, mut ben) = (relay.guest(&mut host, 1).await, relay.guest(&mut host, 2).await);
    ana.send(json!({ "say": "x".repeat(GUEST_MESSAGE - 10) })).await;
    assert!(host.next().await["said"].is_object());
    ana.send(json!({ "say": "x".repeat(GUEST_MESSAGE) })).await;
    assert_eq!(ana.refusal().await, "too_large");

    host.tell("x".repeat(HOST_MESSAGE - 100), &[2]).await;
    assert!(ben.next().await["told"].is_object());
    for _ in 0..21 {
        ben.send(json!({ "say": 0 })).await;
    }
    assert_eq!(ben.refusal().await, "too_fast");
}

#[tokio::test]
async fn a_phone_that_takes_nothing_in_is_dropped_and_holds_up_nobody() {
    let relay = Running::with(|limits| {
        (limits.host_rate.burst, limits.silence) = (1_000_000, Duration::from_secs(3600));
    })
    .await;
    let mut host = relay.host().await;
    let (_stalled, mut ben) = (relay.guest(&mut host, 1).await, relay.guest(&mut host, 2).await);
    // More than the system's buffers and the backlog hold together.
    for view in 0..100 {
        host.tell(json!([view, "x".repeat(250_000)]), &[1, 2]).await;
        assert_eq!(ben.next().await["told"]["all"][0], view);
    }
    assert_eq!(host.next().await, json!({ "went": id(1) }));
}

#[tokio::test]
async fn all_backlogs_together_have_a_limit_which_small_messages_pass() {
    let relay = Running::with(|limits| limits.all_backlogs = 100_000).await;
    let mut host = relay.host().await;
    let (mut ana, _ben, mut cy) = (
        relay.guest(&mut host, 1).await,
        relay.guest(&mut host, 2).await,
        relay.guest(&mut host, 3).await,
    );
    for (guest, bytes) in [(1, 110_000), (2, 110_000), (3, 10_000)] {
        host.tell("x".repeat(bytes), &[guest]).await;
    }
    assert!(ana.next().await["told"].is_object() && cy.next().await["told"].is_object());
    assert_eq!(host.next().await, json!({ "went": id(2) }));
}

#[tokio::test]
async fn only_its_own_machine_opens_a_room_on_a_private_relay() {
    let relay = Running::start(Relay::default().private().behind_proxy(true)).await;
    let elsewhere = [("x-real-ip", "192.0.2.1")];
    assert!(Device::connect(relay.address, CODE, "host", &elsewhere).await.is_err());
    assert!(Device::connect(relay.address, CODE, "guest", &elsewhere).await.is_ok());
    relay.host().await;
}

#[tokio::test]
async fn whoever_stays_silent_is_hung_up_on() {
    let relay = Running::with(|limits| limits.silence = Duration::from_secs(1)).await;
    let mut mute = TcpStream::connect(relay.address).await.unwrap();
    let mut nameless = Device::connect(relay.address, CODE, "guest", &[]).await.unwrap();
    let mut deaf = relay.host().await;
    soon(mute.read_to_end(&mut Vec::new())).await.unwrap();
    assert_eq!(nameless.next().await, Value::Null);
    assert!(soon(deaf.0.next()).await.unwrap().unwrap().is_close());
}

#[tokio::test]
async fn a_room_ends_when_its_host_is_idle_or_away_for_long() {
    let brief = Duration::from_secs(3);
    let idle = async {
        let relay =
            Running::with(|limits| (limits.silence, limits.idleness) = (2 * brief, brief)).await;
        assert_eq!(relay.host().await.refusal().await, "idle");
    };
    let away = async {
        let relay =
            Running::with(|limits| (limits.silence, limits.absence) = (2 * brief, brief)).await;
        let mut ana = relay.guest(&mut relay.host().await, 1).await;
        assert_eq!(ana.next().await, "host_away");
        assert_eq!(ana.refusal().await, "no_room");
    };
    tokio::join!(idle, away);
}
