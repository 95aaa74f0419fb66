//! A device's connection to its room, which comes back by itself. web/join/line.js is the same for a
//! browser.

use std::time::Duration;

use futures_util::stream::FuturesUnordered;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::limits::HOST_MESSAGE;
use crate::protocol::BEAT;
use crate::{Call, Heard};

/// From one attempt to the next.
const RETRY: Duration = Duration::from_millis(500);
/// How long one attempt may take.
const PATIENCE: Duration = Duration::from_secs(5);
/// Two beats have been missed.
const SILENCE: Duration = Duration::from_millis(4500);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Keeps a device in its room until `outgoing` is closed. What is sent without a connection is dropped.
/// Nothing more is read while `hear` waits.
pub async fn keep<F: Future<Output = ()>>(
    call: Call,
    mut outgoing: UnboundedReceiver<String>,
    mut hear: impl FnMut(Heard) -> F,
) {
    let mut next_attempt = Instant::now();
    loop {
        // Attempts overlap: one that began while the network was down may hang long after its return.
        let mut attempts = FuturesUnordered::new();
        let socket = loop {
            tokio::select! {
                () = sleep_until(next_attempt) => {
                    next_attempt = Instant::now() + RETRY;
                    attempts.push(connect(&call));
                }
                Some(attempt) = attempts.next() => match attempt {
                    Ok(socket) => break socket,
                    Err(cause) => hear(Heard::Down(cause)).await,
                },
                text = outgoing.recv() => if text.is_none() { return },
            }
        };
        drop(attempts);
        match talk(socket, &call.hello, &mut outgoing, &mut hear).await {
            Ok(()) => return,
            Err(Lost) => hear(Heard::Down(String::new())).await,
        }
        next_attempt = next_attempt.max(Instant::now() + RETRY / 5);
    }
}

async fn connect(call: &Call) -> Result<Socket, String> {
    let largest = Some(2 * HOST_MESSAGE);
    let config = WebSocketConfig::default().read_buffer_size(8 << 10);
    let config = config.max_message_size(largest).max_frame_size(largest);
    let attempt = connect_async_with_config(&call.socket, Some(config), true);
    let answer = timeout(PATIENCE, attempt).await.map_err(|_| String::new())?;
    answer.map(|(socket, _)| socket).map_err(|error| error.to_string())
}

struct Lost;

async fn talk<F: Future<Output = ()>>(
    mut socket: Socket,
    hello: &str,
    outgoing: &mut UnboundedReceiver<String>,
    hear: &mut impl FnMut(Heard) -> F,
) -> Result<(), Lost> {
    send(&mut socket, hello.into()).await?;
    let mut deadline = Instant::now() + SILENCE;
    loop {
        tokio::select! {
            heard = timeout_at(deadline, socket.next()) => {
                match heard {
                    Ok(Some(Ok(Message::Text(text)))) if text == BEAT => send(&mut socket, BEAT.into()).await?,
                    Ok(Some(Ok(Message::Text(text)))) => hear(Heard::Text(text.as_str().into())).await,
                    Ok(Some(Ok(_))) => {}
                    _ => return Err(Lost),
                }
                deadline = Instant::now() + SILENCE;
            }
            text = outgoing.recv() => match text {
                Some(text) => send(&mut socket, text.into()).await?,
                None => return send(&mut socket, Message::Close(None)).await.or(Ok(())),
            },
        }
    }
}

async fn send(socket: &mut Socket, message: Message) -> Result<(), Lost> {
    timeout(SILENCE, socket.send(message)).await.map_err(|_| Lost)?.map_err(|_| Lost)
}
