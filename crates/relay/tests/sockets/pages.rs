//! What is served over plain HTTP, and what is not.

use std::fs;

use relay::Relay;

use crate::driver::{Running, get};

#[tokio::test]
async fn the_pupils_page_is_whole_small_and_under_a_strict_policy() {
    let relay = Running::start(Relay::default()).await;
    let page = get(relay.address, "/join").await;
    assert!(
        page.contains("content-security-policy: default-src 'none'; script-src 'self';"),
        "{page}"
    );
    assert!(!page.contains("unsafe") && page.contains("x-content-type-options: nosniff"));

    let mut bytes = page.len();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/join")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let answer = get(relay.address, &format!("/join/{name}")).await;
        assert_eq!(answer.starts_with("HTTP/1.1 200"), name != "index.html", "{name}");
        bytes += answer.len();
    }
    assert!(bytes < 64_000, "{bytes} bytes before any compression");
    for path in ["/", "/join/"] {
        assert!(get(relay.address, path).await.contains("join\r\n"), "{path} leads to the page");
    }
    assert!(get(relay.address, "/healthz").await.ends_with(r#"{"site":false,"version":1}"#));
}

#[tokio::test]
async fn nothing_outside_the_site_is_given_out() {
    let top = tempfile::tempdir().unwrap();
    let (site, secret) = (top.path().join("site"), top.path().join("secret.txt"));
    fs::create_dir_all(site.join("v-1")).unwrap();
    assert!(Relay::default().with_site(&site).is_err());
    for (name, text) in [("index.html", "home"), ("v-1/app.wasm", "app"), (".hidden", "secret")] {
        fs::write(site.join(name), text).unwrap();
    }
    fs::write(&secret, "secret").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, site.join("link.txt")).unwrap();
    let relay = Running::start(Relay::default().with_site(&site).unwrap()).await;

    assert!(get(relay.address, "/").await.ends_with("home"));
    let app = get(relay.address, "/v-1/app.wasm").await;
    assert!(app.contains("content-type: application/wasm") && app.ends_with("app"), "{app}");
    let whole = format!("/{}", secret.display());
    for path in [
        "/../secret.txt",
        "/v-1/../../secret.txt",
        "/%2e%2e/secret.txt",
        "/..%2fsecret.txt",
        "/..%5csecret.txt",
        "/join/../../secret.txt",
        "/link.txt",
        "/.hidden",
        "/v-1",
        "/%00",
        "/%ff",
        &whole,
    ] {
        let answer = get(relay.address, path).await;
        assert!(
            answer.starts_with("HTTP/1.1 404") && !answer.contains("secret"),
            "{path}: {answer}"
        );
    }
}
