//! The [`Network`] of a browser, which can call a relay but not be one.

use std::io;
use std::net::Ipv4Addr;

use relay::{Address, Call, Heard};
use wasm_bindgen::prelude::{Closure, wasm_bindgen};

use crate::platform::{Line, Network, Server};

type Listener = Closure<dyn Fn(Option<String>)>;

#[wasm_bindgen(raw_module = "./line.js")]
extern "C" {
    #[wasm_bindgen(js_name = Line)]
    type PageLine;
    #[wasm_bindgen(constructor, js_class = Line)]
    fn new(address: &str, health: &str, hello: &str, hear: &Listener) -> PageLine;
    #[wasm_bindgen(method, js_class = Line)]
    fn send(line: &PageLine, text: &str);
    #[wasm_bindgen(method, js_class = Line)]
    fn close(line: &PageLine);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = document, js_name = baseURI)]
    static BASE: String;
}

pub(super) struct Lines;

impl Network for Lines {
    fn dial(&self, call: Call, hear: Box<dyn Fn(Heard)>) -> io::Result<Box<dyn Line>> {
        let listener = Listener::new(move |text: Option<String>| {
            hear(text.map_or(Heard::Down(String::new()), Heard::Text));
            // This comes from outside the event loop, which must wake to draw it.
            slint::invoke_from_event_loop(|| {}).ok();
        });
        let line = PageLine::new(&call.socket, &call.health, &call.hello, &listener);
        Ok(Box::new(Dialled { line, _listener: listener }))
    }

    fn serve(&self, _: u16) -> io::Result<Box<dyn Server>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn addresses(&self) -> Vec<Ipv4Addr> {
        Vec::new()
    }

    fn site(&self) -> Option<Address> {
        BASE.with(|page| page.parse().ok())
    }
}

struct Dialled {
    line: PageLine,
    _listener: Listener,
}

impl Line for Dialled {
    fn send(&self, text: String) {
        self.line.send(&text);
    }
}

impl Drop for Dialled {
    fn drop(&mut self) {
        self.line.close();
    }
}
