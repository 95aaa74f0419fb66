//! `parlor-relay`: the relay as a program of its own.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use relay::Relay;
use tokio::net::TcpListener;

#[derive(Parser)]
#[command(name = "parlor-relay", version, about)]
struct Arguments {
    /// Where to listen, such as 0.0.0.0:7373
    #[arg(long, value_name = "ADDRESS")]
    listen: SocketAddr,
    /// Also serve the web app from this folder, which web/build makes
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Believe the proxy's headers about who is calling. Nothing else may then reach the relay
    #[arg(long)]
    behind_proxy: bool,
}

#[tokio::main]
async fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt().with_target(false).with_writer(io::stderr).init();
    match run(arguments).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("parlor-relay: {cause}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Arguments { listen, site, behind_proxy }: Arguments) -> Result<(), String> {
    let mut relay = Relay::default().behind_proxy(behind_proxy);
    if let Some(site) = site {
        let explain = |error| format!("cannot serve the site in {}: {error}", site.display());
        relay = relay.with_site(&site).map_err(explain)?;
    }
    let stop = stop_signal().map_err(|error| format!("cannot watch for signals: {error}"))?;
    let explain = |error| format!("cannot listen on {listen}: {error}");
    let listener = TcpListener::bind(listen).await.map_err(explain)?;
    tracing::info!("listening on http://{}", listener.local_addr().map_err(explain)?);
    relay.serve(listener, stop).await;
    tracing::info!("stopped");
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
