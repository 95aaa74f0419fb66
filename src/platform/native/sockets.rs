//! The [`Network`] of a desktop or an Android device: one thread, which starts when it is first needed.

use std::cell::OnceCell;
use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::rc::Rc;
use std::time::Duration;

use relay::{Address, Call, Heard, Relay};
use slint::{Timer, TimerMode};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, oneshot};

use crate::platform::{Line, Network, Server};

/// The UI thread looks for messages on a timer, as it does for the results of threads.
const POLL: Duration = Duration::from_millis(10);
/// How many messages may wait for it, and how many it takes at a time.
const BATCH: usize = 128;

/// The default serves on every interface.
#[derive(Default)]
pub struct Sockets {
    is_loopback_only: bool,
    runtime: OnceCell<Runtime>,
}

impl Sockets {
    /// Serves this machine alone.
    pub fn on_loopback() -> Self {
        Self { is_loopback_only: true, runtime: OnceCell::new() }
    }

    fn runtime(&self) -> io::Result<&Runtime> {
        if let Some(runtime) = self.runtime.get() {
            return Ok(runtime);
        }
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(self.runtime.get_or_init(|| runtime))
    }
}

/// A name that is being looked up must not keep the app from closing.
impl Drop for Sockets {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Network for Sockets {
    fn dial(&self, call: Call, hear: Box<dyn Fn(Heard)>) -> io::Result<Box<dyn Line>> {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (heard, mut incoming) = mpsc::channel(BATCH);
        self.runtime()?.spawn(relay::line::keep(call, to_send, move |news| {
            let heard = heard.clone();
            async move { drop(heard.send(news).await) }
        }));
        let poll = Rc::new(Timer::default());
        let alive = Rc::downgrade(&poll);
        poll.start(TimerMode::Repeated, POLL, move || {
            let next = || (alive.strong_count() > 0).then(|| incoming.try_recv().ok())?;
            std::iter::from_fn(next).take(BATCH).for_each(&hear);
        });
        Ok(Box::new(Dialled { outgoing, _poll: poll }))
    }

    fn serve(&self, port: u16) -> io::Result<Box<dyn Server>> {
        let host = if self.is_loopback_only { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
        let listener = TcpListener::bind((host, port)).or_else(|_| TcpListener::bind((host, 0)))?;
        listener.set_nonblocking(true)?;
        let (port, runtime) = (listener.local_addr()?.port(), self.runtime()?);
        let _context = runtime.enter();
        let ((stop, stopped), (holder, freed)) = (oneshot::channel(), oneshot::channel());
        let stopping = async move { (stopped.await, holder) };
        runtime.spawn(Relay::default().private().serve(listener.try_into()?, stopping));
        Ok(Box::new(Served { port, ends: Some((stop, freed)) }))
    }

    fn addresses(&self) -> Vec<Ipv4Addr> {
        let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
        let usable =
            interfaces.filter(|interface| !self.is_loopback_only && interface.is_oper_up());
        ranked(usable.map(|interface| (interface.ip(), interface.name)))
    }

    fn site(&self) -> Option<Address> {
        None
    }
}

/// Home and school networks go before containers, tunnels and mobile data. On no network at all, a
/// browser on this machine can still join.
fn ranked(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Vec<Ipv4Addr> {
    const INDIRECT: [&str; 9] =
        ["docker", "br-", "virbr", "veth", "vmnet", "tun", "utun", "wg", "rmnet"];
    let rank = |(address, name): (IpAddr, String)| match address {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => {
            let is_indirect = INDIRECT.iter().any(|kind| name.to_lowercase().starts_with(kind));
            Some((is_indirect, !address.is_private(), address))
        }
        _ => None,
    };
    let ranked = std::collections::BTreeSet::from_iter(interfaces.filter_map(rank));
    let alone = ranked.is_empty().then_some(Ipv4Addr::LOCALHOST);
    ranked.into_iter().map(|(.., address)| address).chain(alone).collect()
}

struct Dialled {
    outgoing: mpsc::UnboundedSender<String>,
    _poll: Rc<Timer>,
}

impl Line for Dialled {
    fn send(&self, text: String) {
        self.outgoing.send(text).ok();
    }
}

struct Served {
    port: u16,
    /// Dropping the first stops the relay, which drops the other's sender once the port is free.
    ends: Option<(oneshot::Sender<()>, oneshot::Receiver<()>)>,
}

impl Server for Served {
    fn port(&self) -> u16 {
        self.port
    }
}

/// The phones know the port, so the next relay must find it free.
impl Drop for Served {
    fn drop(&mut self) {
        if let Some((stop, freed)) = self.ends.take() {
            drop(stop);
            freed.blocking_recv().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_that_phones_can_reach_comes_first() {
        let rank = |interfaces: &[(&str, &str)]| {
            let interfaces =
                interfaces.iter().map(|(ip, name)| (ip.parse().unwrap(), name.to_string()));
            Vec::from_iter(ranked(interfaces).iter().map(Ipv4Addr::to_string))
        };
        let interfaces = [
            ("127.0.0.1", "lo"),
            ("169.254.1.1", "eth0"),
            ("172.17.0.1", "docker0"),
            ("192.168.1.5", "wlan0"),
            ("fe80::1", "wlan0"),
        ];
        assert_eq!(rank(&interfaces), ["192.168.1.5", "172.17.0.1"]);
        assert_eq!(rank(&interfaces[..2]), ["127.0.0.1"]);
    }
}
