//! A relay on a free port, and devices that speak to it in plain JSON, as docs/protocol.md has it.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use relay::limits::Limits;
use relay::protocol::{About, Hello};
use relay::{Address, Heard, Relay, Token};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

pub const CODE: &str = "12345678";

/// Nothing waits this long unless it is failing.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("waited in vain")
}

pub fn token(number: u32) -> String {
    format!("{number:032x}")
}

pub fn id(number: u32) -> String {
    token(number).parse::<Token>().unwrap().device().to_string()
}

pub fn about() -> Value {
    json!({ "game": "test", "version": 3 })
}

/// It stops when it is dropped.
pub struct Running {
    pub address: SocketAddr,
    _stop: oneshot::Sender<()>,
}

impl Running {
    pub async fn start(relay: Relay) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, (_stop, stopped)) = (listener.local_addr().unwrap(), oneshot::channel());
        tokio::spawn(relay.serve(listener, stopped));
        Self { address, _stop }
    }

    pub async fn with(change: impl FnOnce(&mut Limits)) -> Self {
        let mut limits = Limits::default();
        change(&mut limits);
        Self::start(Relay::default().with_limits(limits)).await
    }

    pub async fn call(&self, code: &str, role: &str, hello: Value) -> Device {
        let mut device = Device::connect(self.address, code, role, &[]).await.unwrap();
        device.send(hello).await;
        device
    }

    pub async fn try_host(&self, code: &str, number: u32) -> Device {
        self.call(code, "host", json!({ "version": 1, "token": token(number), "about": about() }))
            .await
    }

    pub async fn try_join(&self, code: &str, number: u32) -> Device {
        self.call(code, "guest", json!({ "version": 1, "token": token(number) })).await
    }

    /// The host of [`CODE`], whose number is 0.
    pub async fn host(&self) -> Device {
        let mut host = self.try_host(CODE, 0).await;
        assert!(host.next().await["opened"].is_object());
        host
    }

    pub async fn guest(&self, host: &mut Device, number: u32) -> Device {
        let mut guest = self.try_join(CODE, number).await;
        assert_eq!(guest.next().await, json!({ "joined": { "host": id(0), "about": about() } }));
        assert_eq!(host.next().await, json!({ "came": id(number) }));
        guest
    }
}

/// The whole answer to a GET of `path`, which goes out exactly as it is.
pub async fn get(address: SocketAddr, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).await.unwrap(), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    soon(stream.read_to_string(&mut answer)).await.unwrap();
    answer
}

pub struct Device(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Device {
    pub async fn connect(
        to: SocketAddr,
        code: &str,
        role: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, Error> {
        let mut request = format!("ws://{to}/rooms/{code}/{role}").into_client_request()?;
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        Ok(Self(connect_async(request).await?.0))
    }

    /// What is sent after the relay has hung up is lost.
    pub async fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).await.ok();
    }

    pub async fn tell(&mut self, all: impl Into<Value>, guests: &[u32]) {
        let to = serde_json::Map::from_iter(guests.iter().map(|&guest| (id(guest), guest.into())));
        self.send(json!({ "tell": { "all": all.into(), "to": to } })).await;
    }

    /// The next message but for beats, or `null` at the end.
    pub async fn next(&mut self) -> Value {
        loop {
            let Some(Ok(Message::Text(text))) = soon(self.0.next()).await else {
                return Value::Null;
            };
            match serde_json::from_str::<Value>(&text).unwrap() {
                beat if beat == "beat" => self.send(beat).await,
                message => return message,
            }
        }
    }

    /// Why the relay ends the connection, which it must do next.
    pub async fn refusal(&mut self) -> String {
        let message = self.next().await;
        assert_eq!(
            (&message["refused"]["version"], self.next().await),
            (&json!(1), Value::Null),
            "{message}"
        );
        message["refused"]["reason"].as_str().unwrap().to_owned()
    }
}

/// A device on the line that the app uses.
pub struct Kept {
    outgoing: mpsc::UnboundedSender<String>,
    heard: mpsc::UnboundedReceiver<Heard>,
}

impl Kept {
    /// Number 0 is the host.
    pub fn dial(address: &Address, code: &str, number: u32) -> Self {
        let own = token(number).parse().unwrap();
        let hello = match number {
            0 => Hello::host(own, About { game: "test".into(), version: 3 }),
            _ => Hello::guest(own, id(0).parse().ok()),
        };
        let ((outgoing, to_send), (hear, heard)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let call = address.call(code.parse().unwrap(), &hello);
        tokio::spawn(relay::line::keep(call, to_send, move |news| {
            std::future::ready(_ = hear.send(news))
        }));
        Self { outgoing, heard }
    }

    pub fn send(&self, message: Value) {
        self.outgoing.send(message.to_string()).unwrap();
    }

    pub async fn until_down(&mut self) {
        while !matches!(soon(self.heard.recv()).await, Some(Heard::Down(_))) {}
    }

    /// Passes over everything up to a message of this kind, and gives its content.
    pub async fn until(&mut self, kind: &str) -> Value {
        soon(async {
            loop {
                if let Some(Heard::Text(text)) = self.heard.recv().await
                    && let Some(content) = serde_json::from_str::<Value>(&text).unwrap().get(kind)
                {
                    return content.clone();
                }
            }
        })
        .await
    }

    /// As the host: has a guest who is in the room answer a view.
    pub async fn play_with(&mut self, guest: &mut Self, number: u32, view: u32) {
        self.send(json!({ "tell": { "all": view, "to": { id(number): null } } }));
        assert_eq!(guest.until("told").await["all"], view);
        guest.send(json!({ "say": view + 1 }));
        assert_eq!(self.until("said").await, json!({ "guest": id(number), "body": view + 1 }));
    }
}

/// A program that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_parlor-relay"))
}

/// `parlor-relay`, once it listens: where it does, and the rest of its log.
pub fn launch(arguments: &[&str]) -> (Process, SocketAddr, BufReader<ChildStderr>) {
    let mut child = program().args(arguments).stderr(Stdio::piped()).spawn().unwrap();
    let (mut log, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    log.read_line(&mut line).unwrap();
    let address =
        line.trim().rsplit_once("http://").unwrap_or_else(|| panic!("{line}")).1.parse().unwrap();
    (Process(child), address, log)
}
