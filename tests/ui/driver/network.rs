//! Other devices, through real sockets on loopback: a relay, a pupil's phone, and a Parlor that joins.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use parlor::internal::{Line, Network, Server, Sockets};
use relay::protocol::Hello;
use relay::{Address, Heard};
use serde_json::{Value, json};

use super::{Parlor, Size};

/// A relay apart from any Parlor. It stops when it is dropped.
pub struct Relay {
    server: Box<dyn Server>,
    _sockets: Sockets,
}

impl Relay {
    /// On any port, if that is 0.
    pub fn start(port: u16) -> Self {
        let sockets = Sockets::on_loopback();
        Self { server: sockets.serve(port).unwrap(), _sockets: sockets }
    }

    pub fn port(&self) -> u16 {
        self.server.port()
    }
}

/// What a host shows.
#[derive(Clone)]
pub struct Way {
    pub address: String,
    pub code: String,
}

impl Parlor {
    /// Lets real and pretend time pass until `done`, and fails after a real minute.
    #[track_caller]
    pub fn await_others(&self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(
                Instant::now() < deadline,
                "waited in vain; the screen says {:#?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(3));
            self.wait(30);
        }
    }

    #[track_caller]
    pub fn await_text(&self, text: &str) {
        self.await_others(|app| app.sees(text));
    }

    /// Taps Invite, and reads the address and the code off the screen.
    #[track_caller]
    pub fn invite(&self) -> Way {
        self.tap("Invite");
        self.await_text("and type the code");
        let after =
            |words: &str| self.texts().into_iter().skip_while(|text| text != words).nth(1).unwrap();
        Way { address: after("Scan it, or go to"), code: after("and type the code") }
    }

    /// From Home.
    #[track_caller]
    pub fn join(&self, way: &Way) {
        self.tap("Join a game");
        self.fill("Address", &way.address);
        self.fill("Code", &way.code);
        self.tap("Join");
    }

    pub fn start_as_guest(size: Size, way: &Way) -> Self {
        let guest = Self::start(size);
        guest.join(way);
        guest
    }

    /// From Home, and back there.
    pub fn use_relay(&self, relay: &Relay) {
        self.tap("Settings");
        self.fill("Address of a relay", &format!("127.0.0.1:{}", relay.port()));
        self.back();
    }
}

/// A guest that speaks plain JSON, as docs/protocol.md has it.
pub struct Phone {
    line: Box<dyn Line>,
    heard: Rc<RefCell<Vec<Value>>>,
    count: std::cell::Cell<u32>,
}

impl Phone {
    /// Phones of one number are one device.
    pub fn dial(way: &Way, number: u32) -> Self {
        thread_local!(static SOCKETS: Sockets = Sockets::on_loopback());
        let hello = Hello::guest(format!("{number:032x}").parse().unwrap(), None);
        let call = way.address.parse::<Address>().unwrap().call(way.code.parse().unwrap(), &hello);
        let heard = Rc::<RefCell<Vec<Value>>>::default();
        let inbox = Rc::clone(&heard);
        let hear = move |news| match news {
            Heard::Text(text) => inbox.borrow_mut().push(serde_json::from_str(&text).unwrap()),
            Heard::Down(_) => inbox.borrow_mut().push(json!("down")),
        };
        Self {
            line: SOCKETS.with(|sockets| sockets.dial(call, Box::new(hear))).unwrap(),
            heard,
            count: 0.into(),
        }
    }

    /// Everything that it has been sent.
    pub fn transcript(&self) -> String {
        json!(*self.heard.borrow()).to_string()
    }

    /// A part of the last message, by its JSON pointer.
    pub fn last(&self, pointer: &str) -> Value {
        self.heard
            .borrow()
            .last()
            .and_then(|message| message.pointer(pointer))
            .cloned()
            .unwrap_or_default()
    }

    pub fn all(&self, pointer: &str) -> Value {
        self.last(&format!("/told/all/view/{pointer}"))
    }

    pub fn own(&self, pointer: &str) -> Value {
        self.last(&format!("/told/own/{pointer}"))
    }

    /// Gives the message as it went out, to be sent again.
    pub fn ask(&self, ask: Value) -> String {
        self.count.set(self.count.get() + 1);
        let say = json!({ "say": { "view": self.last("/told/all/number"), "count": self.count.get(), "ask": ask } });
        self.send(say.to_string());
        say.to_string()
    }

    pub fn send(&self, text: String) {
        self.line.send(text);
    }
}
