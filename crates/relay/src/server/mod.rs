//! The server: takes connections, and hands each to the pages or to a room.

mod allowance;
mod connection;
mod outbox;
mod pages;
mod room;
mod rooms;

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{interval, sleep, timeout};
use tower::ServiceExt;

use self::rooms::Rooms;
use crate::limits::Limits;

/// Connections beyond those of the devices: for pages, and for telling a device that there is no room.
const SPARE_CONNECTIONS: usize = 2_000;
/// The most bytes in the head of a request.
const LARGEST_HEAD: usize = 16 << 10;
/// How long a connection may last that does not become a WebSocket.
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(10 * 60);
/// How long a relay that is stopping waits for its last messages to go out.
const FAREWELL: Duration = Duration::from_secs(2);

/// A relay that is yet to be started.
#[derive(Default)]
pub struct Relay {
    limits: Limits,
    site: Option<PathBuf>,
    is_behind_proxy: bool,
    is_private: bool,
}

/// What all connections share.
struct Shared {
    relay: Relay,
    rooms: Rooms,
}

/// Who is at the other end of a connection. It counts as open for as long as this lives.
#[derive(Clone)]
struct Peer {
    address: SocketAddr,
    _place: Arc<OwnedSemaphorePermit>,
}

impl Relay {
    /// With other limits than the usual ones.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Also serves the web app, which is in `folder`.
    pub fn with_site(self, folder: &Path) -> io::Result<Self> {
        let folder = folder.canonicalize()?;
        if !folder.join("index.html").is_file() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "it has no index.html"));
        }
        Ok(Self { site: Some(folder), ..self })
    }

    /// Believes the headers that deploy/nginx.conf sets. Only that proxy may then reach the relay.
    pub fn behind_proxy(self, is_behind_proxy: bool) -> Self {
        Self { is_behind_proxy, ..self }
    }

    /// Lets no other machine open a room.
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// Serves until `stop` comes. It gives up the port before `stop`'s output is dropped, and then closes
    /// every connection in good order.
    pub async fn serve<T>(self, listener: TcpListener, stop: impl Future<Output = T>) {
        let (limits, most) = (self.limits, self.limits.devices + SPARE_CONNECTIONS);
        // The usual 256 or 1,024 open files are too few for a large class.
        if rlimit::increase_nofile_limit(most as u64 + 100).is_ok_and(|files| files < most as u64) {
            tracing::warn!("the limit on open files is below {most}, so fewer devices can connect");
        }
        let shared = Arc::new(Shared { relay: self, rooms: Rooms::new(limits) });
        let router = connection::routes().merge(pages::routes()).with_state(Arc::clone(&shared));
        let places = Arc::new(Semaphore::new(most));
        let (mut requests, mut sweep) = (JoinSet::new(), interval(limits.silence));
        let mut stop = std::pin::pin!(stop);
        let stopped = loop {
            tokio::select! {
                stopped = &mut stop => break stopped,
                _ = sweep.tick() => shared.rooms.sweep(),
                Some(_) = requests.join_next() => {}
                accepted = listener.accept() => match accepted {
                    Ok((stream, address)) => if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
                        let peer = Peer { address, _place: place.into() };
                        requests.spawn(answer(stream, peer, router.clone(), limits.silence));
                    },
                    Err(error) => {
                        tracing::warn!(%error, "cannot accept a connection");
                        sleep(Duration::from_millis(100)).await;
                    }
                },
            }
        };
        drop((listener, stopped, requests));
        shared.rooms.shut();
        timeout(FAREWELL, places.acquire_many(most as u32)).await.ok();
    }
}

/// This is `axum::serve`, with limits on what a connection may hold before it has asked for anything.
async fn answer(stream: TcpStream, peer: Peer, router: Router, silence: Duration) {
    stream.set_nodelay(true).ok();
    let service = router.map_request(move |mut request: http::Request<_>| {
        request.extensions_mut().insert(peer.clone());
        request
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(silence).max_buf_size(LARGEST_HEAD);
    let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
    timeout(LONGEST_DOWNLOAD, connection.with_upgrades()).await.ok();
}
