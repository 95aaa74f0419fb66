//! Where a relay is, as people type it, and what a device needs to call it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use http::Uri;
use serde::{Deserialize, Serialize};

use crate::protocol::{Hello, encode};
use crate::{Code, limits};

/// A text is not the address of a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address such as 192.168.1.5:7373 or https://relay.example.org")]
pub struct BadAddress;

/// A relay's address: `http://` or `https://`, a host, and perhaps a path, with no slash at the end.
///
/// Without a scheme, what looks like a machine of the local network gets `http`, and any other `https`.
///
/// ```
/// let read = |typed: &str| typed.parse::<relay::Address>().map(|address| address.to_string());
/// assert_eq!(read("192.168.1.5:7373/join#01234567")?, "http://192.168.1.5:7373");
/// assert_eq!(read(" Relay.Example.org/parlor/ ")?, "https://relay.example.org/parlor");
/// assert!(read("ftp://example.org").is_err());
/// # Ok::<(), relay::BadAddress>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(String);

/// All that keeps a device in a room, through any number of lost connections.
#[derive(Clone)]
pub struct Call {
    /// The WebSocket's address.
    pub socket: String,
    /// Answers for as long as the relay can be reached.
    pub health: String,
    /// The first message of each connection.
    pub hello: String,
}

/// What comes of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A message other than the beat.
    Text(String),
    /// The connection was lost or could not be made, perhaps for a known cause. It is tried again.
    Down(String),
}

impl Address {
    /// Whether it is reached through TLS.
    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// The page on which a phone joins.
    pub fn join_page(&self) -> String {
        format!("{self}/join")
    }

    /// The same for one room. A browser does not send what follows the `#`, so no log gets the code.
    pub fn link(&self, code: Code) -> String {
        format!("{}#{code}", self.join_page())
    }

    /// The call of a room's host or of a guest, as `hello` says.
    pub fn call(&self, code: Code, hello: &Hello) -> Call {
        let role = if hello.about.is_some() { "host" } else { "guest" };
        let socket = format!("{}/rooms/{code}/{role}", self.0.replacen("http", "ws", 1));
        Call { socket, health: format!("{self}/healthz"), hello: encode(hello) }
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(typed: &str) -> Result<Self, BadAddress> {
        let typed = typed.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| BadAddress)?;
        let authority = uri.authority().ok_or(BadAddress)?.as_str().to_ascii_lowercase();
        let host = uri.host().unwrap_or_default().to_ascii_lowercase();
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        if host.is_empty() || authority != host.clone() + &port {
            return Err(BadAddress);
        }
        let is_local = host.parse::<IpAddr>().is_ok()
            || !host.contains('.')
            || host.ends_with(".local")
            || !matches!(uri.port_u16(), None | Some(443));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" if is_local => "http",
            "http" | "ws" => "http",
            "" | "https" | "wss" => "https",
            _ => return Err(BadAddress),
        };
        let path = uri.path().trim_end_matches('/');
        let page = ["/join", "/index.html"].iter().find_map(|page| path.strip_suffix(page));
        let whole = format!("{scheme}://{authority}{}", page.unwrap_or(path));
        (whole.len() <= limits::LONGEST_ADDRESS).then_some(Self(whole)).ok_or(BadAddress)
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self(format!("http://{socket}"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Address {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_however_it_is_typed() {
        for (typed, meant) in [
            ("10.0.0.7:7373", "http://10.0.0.7:7373"),
            ("HTTP://Staff-PC:80/", "http://staff-pc:80"),
            ("teacher.local", "http://teacher.local"),
            ("[::1]:7373/join/", "http://[::1]:7373"),
            ("wss://example.org:8443/games/index.html?x#join=1", "https://example.org:8443/games"),
            ("example.org:443", "https://example.org:443"),
        ] {
            assert_eq!(typed.parse(), Ok(Address(meant.into())), "{typed}");
        }
        let endless = "a".repeat(limits::LONGEST_ADDRESS - 6);
        for typed in
            ["", "https://", "a b", "me@example.org", "example.org:99999", "שלום", &endless]
        {
            assert_eq!(typed.parse::<Address>(), Err(BadAddress), "{typed}");
        }
    }
}
