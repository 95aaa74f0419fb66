//! deploy/nginx.conf, with real nginx, TLS and two relays.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use relay::Address;

use crate::driver::{Device, Kept, Process, launch};

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[tokio::test]
#[ignore = "needs nginx and a certificate: .ci/relays runs it"]
async fn games_go_on_when_one_of_two_relays_is_killed_and_when_it_comes_back() {
    let folder = std::env::var("PARLOR_TLS_DIR").unwrap();
    let start = |address: &str| launch(&["--listen", address, "--behind-proxy"]);
    let ((first, one, _log), (_second, other, _other_log)) =
        (start("127.0.0.1:0"), start("127.0.0.1:0"));
    let port = free_port();
    let site = include_str!("../../deploy/nginx.conf")
        .replace("127.0.0.1:7374", &one.to_string())
        .replace("127.0.0.1:7375", &other.to_string())
        .replace("listen 80", &format!("listen 127.0.0.1:{}", free_port()))
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/ssl/parlor", &folder)
        .replace("/var/log/nginx", &folder);
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"));
    let whole = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {} {site} }}",
        folders.concat()
    );
    fs::write(format!("{folder}/nginx.conf"), whole).unwrap();
    let _nginx = Process(
        Command::new("nginx")
            .args(["-p", &folder, "-e", "stderr", "-c", "nginx.conf"])
            .spawn()
            .unwrap(),
    );

    let address: Address = format!("https://127.0.0.1:{port}").parse().unwrap();
    let mut rooms = Vec::new();
    for code in (0..24).map(|room| format!("{:08}", room * 1_234_567)) {
        let (mut host, mut guest) =
            (Kept::dial(&address, &code, 0), Kept::dial(&address, &code, 1));
        guest.until("joined").await;
        host.play_with(&mut guest, 1, 10).await;
        let is_on_first =
            Device::connect(one, &code, "guest", &[("x-parlor-only-if-here", "1")]).await.is_ok();
        rooms.push((code, host, guest, is_on_first));
    }
    assert!(
        rooms.iter().any(|room| room.3) && rooms.iter().any(|room| !room.3),
        "the rooms are spread"
    );

    drop(first);
    for (_, host, guest, is_on_first) in &mut rooms {
        if *is_on_first {
            guest.until("joined").await;
        }
        host.play_with(guest, 1, 20).await;
    }

    let _first = start(&one.to_string());
    for (code, host, ..) in &mut rooms {
        let mut latecomer = Kept::dial(&address, code, 2);
        latecomer.until("joined").await;
        host.play_with(&mut latecomer, 2, 30).await;
    }
}
