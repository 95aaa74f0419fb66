//! One device's WebSocket, from its hello to its end.

use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use http::{HeaderMap, StatusCode};
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use super::allowance::Allowance;
use super::outbox::refusal;
use super::{Peer, Shared};
use crate::Code;
use crate::limits::{self, GUEST_MESSAGE, HOST_MESSAGE};
use crate::protocol::{BEAT, Hello, Reason, VERSION};

/// Set by the proxy: the device's own address.
const REAL_ADDRESS: &str = "x-real-ip";
/// Set by the proxy while it looks for the relay that has a room.
const ONLY_IF_HERE: &str = "x-parlor-only-if-here";
/// The library's own 128 KiB would be most of a connection's memory.
const READ_BUFFER: usize = 2 << 10;
/// A message counts as one more for each so many bytes.
const BYTES_A_MESSAGE: usize = 8 << 10;

/// A device gives up a silent connection soon after this. A hello that came later could take the place of
/// that device's next connection.
const HELLO: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    Host,
    Guest,
}

/// Why a connection ends, if the device is to be told.
type End = Option<Reason>;

pub(super) fn routes() -> Router<Arc<Shared>> {
    Router::new().route("/rooms/{code}/{role}", get(upgrade))
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Path((code, role)): Path<(Code, Role)>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let trusted = |name| headers.get(name).filter(|_| shared.relay.is_behind_proxy);
    if trusted(ONLY_IF_HERE).is_some() && !shared.rooms.has(code) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let from = trusted(REAL_ADDRESS).and_then(|address| address.to_str().ok()?.parse().ok());
    let from = from.unwrap_or(peer.address.ip());
    if role == Role::Host && shared.relay.is_private && !IpAddr::is_loopback(&from) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let largest = if role == Role::Host { HOST_MESSAGE } else { GUEST_MESSAGE };
    let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    upgrade.max_message_size(largest).max_frame_size(largest).on_upgrade(async move |socket| {
        let mut connection = Connection { socket, silence: shared.relay.limits.silence };
        let Err(end) = connection.run(&shared, code, role, from).await;
        connection.close(end).await;
        drop(peer);
    })
}

struct Connection {
    socket: WebSocket,
    silence: Duration,
}

impl Connection {
    async fn run(
        &mut self,
        shared: &Shared,
        code: Code,
        role: Role,
        from: IpAddr,
    ) -> Result<std::convert::Infallible, End> {
        let first = timeout(HELLO, self.receive()).await.map_err(|_| None)??;
        let mut member =
            shared.rooms.enter(code, hello(&first.unwrap_or_default(), role)?, from)?;

        let limits = &shared.relay.limits;
        let rate = if role == Role::Host { limits.host_rate } else { limits.guest_rate };
        let mut heard = Instant::now();
        let mut allowance = Allowance::whole(heard.into());
        let mut beat = interval_at(heard + limits::BEAT, limits::BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                letter = member.letters.next() => self.send(letter.ok_or(None)?.into()).await?,
                text = self.receive() => {
                    let text = text?;
                    let cost = 1 + text.as_ref().map_or(0, |text| text.len() / BYTES_A_MESSAGE);
                    heard = Instant::now();
                    if !allowance.spend(rate, cost as u32, heard.into()) {
                        return Err(Some(Reason::TooFast));
                    }
                    text.filter(|text| *text != BEAT).map_or(Ok(()), |text| member.say(&text))?;
                }
                now = beat.tick() => match now < heard + self.silence {
                    true => self.send(Message::Text(Utf8Bytes::from_static(BEAT))).await?,
                    false => return Err(None),
                },
            }
        }
    }

    /// `None` for a ping or a pong.
    async fn receive(&mut self) -> Result<Option<Utf8Bytes>, End> {
        match self.socket.recv().await.ok_or(None)? {
            Ok(Message::Text(text)) => Ok(Some(text)),
            Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
            Ok(Message::Binary(_)) => Err(Some(Reason::Malformed)),
            Ok(Message::Close(_)) => Err(None),
            Err(error) => match error.source().and_then(|cause| cause.downcast_ref()) {
                Some(tungstenite::Error::Capacity(_)) => Err(Some(Reason::TooLarge)),
                _ => Err(None),
            },
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(self.silence, self.socket.send(message)).await.map_err(|_| None)?.map_err(|_| None)
    }

    async fn close(mut self, end: End) {
        if let Some(reason) = end {
            // Guests whose host is away ask twice a second.
            if reason != Reason::NoRoom {
                tracing::info!(?reason, "refused");
            }
            self.send(refusal(reason).into()).await.ok();
        }
        let farewell = async {
            self.socket.send(Message::Close(None)).await.ok();
            // A socket that is dropped with something unread is reset, and the refusal may then be lost.
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        timeout(Duration::from_secs(1), farewell).await.ok();
    }
}

fn hello(text: &str, role: Role) -> Result<Hello, Reason> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_str(text).map_err(|_| Reason::Malformed)?;
    if version != VERSION {
        return Err(Reason::Version);
    }
    let hello = serde_json::from_str::<Hello>(text).ok();
    hello.filter(|hello| hello.about.is_some() == (role == Role::Host)).ok_or(Reason::Malformed)
}
