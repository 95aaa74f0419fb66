//! What is served over plain HTTP: the pupils' page, the health check, and the web app if there is one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST,
    REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use http::uri::Authority;
use http::{HeaderMap, HeaderValue, StatusCode};
use percent_encoding::percent_decode_str;
use tower::ServiceExt;
use tower_http::services::ServeFile;

use super::Shared;
use crate::protocol::VERSION;

macro_rules! files {
    ($($kind:literal in $folder:literal: $($name:literal)*;)*) => {
        &[$($((
            concat!("/join/", $name),
            concat!($kind, "; charset=utf-8"),
            include_str!(concat!("../../../../", $folder, $name)),
        ),)*)*]
    };
}

const PAGE: &str = include_str!("../../../../web/join/index.html");
/// The page's files: the path, the type and the content.
const FILES: &[(&str, &str, &str)] = files! {
    "text/css" in "web/join/": "style.css";
    "image/svg+xml" in "assets/art/": "logo.svg";
    "text/javascript" in "web/join/":
        "dom.js" "entrance.js" "game.js" "line.js" "main.js" "ticket.js" "visit.js" "words.js";
};

pub(super) fn routes() -> Router<Arc<Shared>> {
    let router = Router::new()
        .route("/healthz", get(health))
        .route("/join", get(page))
        .route("/join/", get(Redirect::temporary("../join")))
        .fallback(get(site));
    let add = |router: Router<_>, &(path, kind, text): &(_, &'static str, &'static str)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    };
    FILES.iter().fold(router, add).layer(map_response(guard))
}

async fn guard(response: Response) -> impl IntoResponse {
    let headers = [
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, response)
}

/// A web app on any site may ask.
async fn health(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let headers = [(CONTENT_TYPE, "application/json"), (ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
    let health = serde_json::json!({ "version": VERSION, "site": shared.relay.site.is_some() });
    (headers, health.to_string())
}

async fn page(headers: HeaderMap) -> impl IntoResponse {
    // Before version 15.4, Safari does not count a WebSocket as 'self'.
    let is_plain = |host: &Authority| !host.as_str().contains([';', ',', '*', '\'', '@']);
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let sockets = host.filter(is_plain).map(|host| format!(" ws://{host} wss://{host}"));
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{}; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
        sockets.unwrap_or_default()
    );
    let html = HeaderValue::from_static("text/html; charset=utf-8");
    ([(CONTENT_TYPE, html)], [(CONTENT_SECURITY_POLICY, policy)], PAGE)
}

async fn site(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let file = match (&shared.relay.site, request.uri().path()) {
        (None, "/") => return Redirect::temporary("join").into_response(),
        (None, _) => None,
        (Some(site), path) => locate(site, path).await,
    };
    match file {
        Some(file) => ServeFile::new(file).oneshot(request).await.into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// The file of a path, unless it is hidden or lies outside `site`, be it by way of a symbolic link.
async fn locate(site: &Path, path: &str) -> Option<PathBuf> {
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let name =
        Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    // On Windows these could name another drive or machine, which even looking would call on.
    if name.contains(['\\', ':']) || name.split('/').any(|part| part.starts_with('.')) {
        return None;
    }
    let file = tokio::fs::canonicalize(site.join(name)).await.ok()?;
    (file.starts_with(site) && tokio::fs::metadata(&file).await.ok()?.is_file()).then_some(file)
}
