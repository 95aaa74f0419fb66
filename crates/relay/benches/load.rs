//! 200 rooms of 35 phones on one `parlor-relay`, and then as many connections on a bare echo server of the
//! same stack. All of it is on loopback. `cargo bench -p parlor-relay` runs it, on Linux.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::serve::ListenerExt;
use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use relay::Token;
use relay::protocol::BEAT;
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const ROOMS: usize = 200;
const PHONES: usize = 35;
/// Each room has one round in each period, and the rooms take turns evenly.
const PERIOD: Duration = Duration::from_secs(2);
const ROUNDS: usize = 15;
/// About a question with four choices.
const VIEW_BYTES: usize = 1000;
/// Long enough for every room to connect.
const GATHERING: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
/// When each message of a room's rounds was sent, and when it arrived at each phone.
type Times = Arc<Mutex<[Vec<Instant>; ROUNDS]>>;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(mut command: Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines();
        let address = log.next().unwrap().unwrap().rsplit_once("//").unwrap().1.to_owned();
        std::thread::spawn(|| log.count());
        Self { process, address }
    }

    fn peak_kilobytes(&self) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1.024
    }

    async fn connect(&self, path: &str) -> Socket {
        let config = WebSocketConfig::default().read_buffer_size(2 << 10);
        connect_async_with_config(format!("ws://{}{path}", self.address), Some(config), true)
            .await
            .unwrap()
            .0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// A device: sends what it is handed, answers beats, and notes when each round's message arrives.
fn attend(mut socket: Socket, times: Option<Times>) -> mpsc::UnboundedSender<String> {
    let (sender, mut to_send) = mpsc::unbounded_channel::<String>();
    tokio::spawn(async move {
        loop {
            let reply = tokio::select! {
                text = to_send.recv() => text,
                Some(Ok(Message::Text(text))) = socket.next() => {
                    let round = text.split_once('#').and_then(|(_, rest)| rest[..2].parse::<usize>().ok());
                    if let Some((round, times)) = round.zip(times.as_ref()) {
                        times.lock().unwrap()[round].push(Instant::now());
                    }
                    if text != BEAT { continue }
                    Some(BEAT.to_owned())
                }
            };
            let Some(reply) = reply else { return };
            socket.send(reply.into()).await.ok();
        }
    });
    sender
}

/// The devices of one room, and what begins a round in it.
struct Room {
    times: Times,
    /// Those who send in a round, each with its message, in which `##` stands for the round.
    senders: Vec<(mpsc::UnboundedSender<String>, String)>,
    _others: Vec<mpsc::UnboundedSender<String>>,
}

fn view() -> String {
    format!("##{}", "x".repeat(VIEW_BYTES))
}

async fn relay_room(server: &Server, room: usize) -> Room {
    let (times, mut to, mut phones) = (Times::default(), serde_json::Map::new(), Vec::new());
    let enter = async |role: &str, device: usize| {
        let token = format!("{room:016x}{device:016x}");
        let about = (role == "host").then(|| json!({ "game": "load", "version": 1 }));
        let mut socket = server.connect(&format!("/rooms/{room:08}/{role}")).await;
        socket
            .send(json!({ "version": 1, "token": token, "about": about }).to_string().into())
            .await
            .unwrap();
        socket.next().await.unwrap().unwrap();
        (socket, token.parse::<Token>().unwrap().device())
    };
    let host = attend(enter("host", 0).await.0, None);
    for phone in 1..=PHONES {
        let (socket, id) = enter("guest", phone).await;
        to.insert(id.to_string(), json!({ "name": "A pupil", "team": phone % 4 }));
        phones.push(attend(socket, Some(times.clone())));
    }
    let message = json!({ "tell": { "all": view(), "to": to } }).to_string();
    Room { times, senders: vec![(host, message)], _others: phones }
}

/// In each round, `speakers` of its devices send a view and get it back.
async fn echo_room(server: &Server, speakers: usize) -> Room {
    let (times, mut devices) = (Times::default(), Vec::new());
    for _ in 0..=PHONES {
        devices.push(attend(server.connect("/").await, Some(times.clone())));
    }
    let senders = devices.drain(..speakers).map(|device| (device, view())).collect();
    Room { times, senders, _others: devices }
}

/// Prints a line of figures, and gives the 99th percentile.
async fn measure(name: &str, server: &Server, rooms: Vec<Room>, arrivals: usize) -> Duration {
    let start = Instant::now() + GATHERING;
    for round in 0..ROUNDS {
        for (place, room) in rooms.iter().enumerate() {
            let texts = Vec::from_iter(
                room.senders.iter().map(|(_, text)| text.replace("##", &format!("#{round:02}"))),
            );
            sleep_until(start + PERIOD * (round * ROOMS + place) as u32 / ROOMS as u32).await;
            room.times.lock().unwrap()[round].push(Instant::now());
            room.senders
                .iter()
                .zip(texts)
                .for_each(|((sender, _), text)| sender.send(text).unwrap());
        }
    }
    sleep_until(Instant::now() + PERIOD).await;

    let rounds = Vec::from_iter(rooms.iter().flat_map(|room| room.times.lock().unwrap().clone()));
    let lost: usize = rounds.iter().map(|times| (1 + arrivals).abs_diff(times.len())).sum();
    let mut lasts = Vec::from_iter(rounds.iter().map(|times| times[times.len() - 1] - times[0]));
    lasts.sort_unstable();
    let (median, high) = (lasts[lasts.len() / 2], lasts[lasts.len() * 99 / 100]);
    let memory = server.peak_kilobytes() / (ROOMS * (PHONES + 1)) as f64;
    println!(
        "{name}: median {median:.2?}, 99th percentile {high:.2?}, {lost} of {} lost, {memory:.1} KB a connection",
        rounds.len() * arrivals
    );
    high
}

#[tokio::main]
async fn serve_echo() {
    let echo = async |upgrade: WebSocketUpgrade| {
        upgrade.read_buffer_size(2 << 10).write_buffer_size(0).on_upgrade(async |mut socket| {
            while let Some(Ok(message)) = socket.recv().await {
                socket.send(message).await.ok();
            }
        })
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    eprintln!("listening on http://{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, axum::Router::new().route("/", axum::routing::get(echo))).await.unwrap();
}

#[tokio::main(flavor = "current_thread")]
async fn compare() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor-relay"));
    command.args(["--listen", "127.0.0.1:0"]);
    let server = Server::start(command);
    let rooms = join_all((0..ROOMS).map(|room| relay_room(&server, room))).await;
    let relayed = measure("relay, to the last of 35", &server, rooms, PHONES).await;
    drop(server);

    for (name, speakers) in [("echo, to the last of 35", PHONES), ("echo, of one alone", 1)] {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("echo");
        let server = Server::start(command);
        let rooms = join_all((0..ROOMS).map(|_| echo_room(&server, speakers))).await;
        let echoed = measure(name, &server, rooms, speakers).await;
        println!("  the relay takes {:.2} times that", relayed.div_duration_f64(echoed));
    }
}

fn main() {
    rlimit::increase_nofile_limit(16_384).unwrap();
    if std::env::args().any(|argument| argument == "echo") { serve_echo() } else { compare() }
}
