//! Every request that the server answers. No path is ever looked for on the disk.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, COOKIE, RETRY_AFTER, SET_COOKIE,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::error::{Notice, Unanswered};
use super::limits::{
    LARGE_REQUESTS_AT_ONCE, MAX_LINK_BYTES, MAX_REQUEST_BYTES, PATIENCE, SMALL_REQUEST_BYTES,
};
use super::public::{self, PublicFile};
use super::service::Service;
use crate::base::sync::lock;
use crate::web::protocol::{self, Arrival, Batch, Receipt, Visitor};

const JSON: &str = "application/json";
const KEPT_FOR_EVER: &str = "private, max-age=31536000, immutable";

/// The longest time for which browsers keep a cookie, in seconds.
const COOKIE_AGE: u32 = 400 * 24 * 60 * 60;

/// The headers of every answer. The page can then ask nothing of any other host, cannot be framed,
/// does not pass its link on, and gets the browser's finest clock.
const GUARDS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
         img-src blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-embedder-policy", "require-corp"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

static LARGE_REQUESTS: Semaphore = Semaphore::const_new(LARGE_REQUESTS_AT_ONCE);

/// A request that is not answered, with its status and the reason in words.
struct Rejection(StatusCode, String);

type Answer = Result<Response, Rejection>;

pub fn router(service: Arc<Service>) -> Router {
    let files = public::files();
    let index = Bytes::from(public::index(&service.protocol().setup, &files));
    let html = [(CONTENT_TYPE, "text/html; charset=utf-8")];
    let mut router = Router::new()
        .route("/", get(async move || (html, index)))
        .route("/media/{sha256}", get(medium))
        .route(&format!("/{}", protocol::HELLO), post(hello))
        .route(&format!("/{}", protocol::ENROL), post(enrol))
        .route(&format!("/{}", protocol::ROWS), post(rows));
    for file in files {
        router = router.route(&format!("/{}", file.path), get(async move || public(&file)));
    }
    router
        .fallback(async || not_found())
        .layer(map_response(guarded))
        .with_state(service)
}

async fn guarded(mut response: Response) -> Response {
    for (name, value) in GUARDS {
        let header = response.headers_mut().entry(HeaderName::from_static(name));
        header.or_insert(HeaderValue::from_static(value));
    }
    response
}

fn public(file: &PublicFile) -> Response {
    let headers = [
        (CONTENT_TYPE, file.media_type),
        (CACHE_CONTROL, KEPT_FOR_EVER),
    ];
    let encoding = file.is_gzipped.then_some([(CONTENT_ENCODING, "gzip")]);
    (headers, encoding, file.bytes).into_response()
}

/// A file is sent as plain bytes, so that a browser never runs a script inside an SVG.
async fn medium(State(service): State<Arc<Service>>, Path(sha256): Path<String>) -> Answer {
    let bytes = lock(&service.files).get(&sha256).cloned();
    let bytes = bytes.ok_or_else(not_found)?;
    let headers = [
        (CONTENT_TYPE, "application/octet-stream"),
        (CACHE_CONTROL, KEPT_FOR_EVER),
    ];
    Ok((headers, Bytes::from_owner(bytes)).into_response())
}

async fn hello(State(service): State<Arc<Service>>, request: Request) -> Answer {
    let remembered = remembered_key(request.headers());
    let mut visitor = read_visitor(request).await?;
    if let Some(key) = remembered.filter(|_| visitor.is_key_new) {
        visitor.key = key;
    }
    let greeting = off_thread(service, move |service| service.greet(&visitor)).await?;
    Ok(as_json(&greeting))
}

/// Safari deletes a site's storage after a week without a visit, but keeps a server's cookie. So
/// the key is kept in both, for the participant's next visit.
async fn enrol(State(service): State<Arc<Service>>, request: Request) -> Answer {
    let (name, scope) = cookie_for(request.headers());
    let visitor = read_visitor(request).await?;
    let cookie = format!(
        "{name}={}; Max-Age={COOKIE_AGE}; HttpOnly; SameSite=Strict{scope}",
        visitor.key
    );
    let arrival = off_thread(service, move |service| service.enrol(&visitor)).await?;
    let cookie = matches!(arrival, Arrival::Admitted(_)).then_some([(SET_COOKIE, cookie)]);
    Ok((cookie, as_json(&arrival)).into_response())
}

async fn rows(State(service): State<Arc<Service>>, request: Request) -> Answer {
    let batch: Batch = read(request).await?;
    let receipt = off_thread(service, move |service| service.receive(&batch)).await?;
    let status = match receipt {
        Receipt::Stored { .. } => StatusCode::OK,
        Receipt::Missing { .. } | Receipt::Forked | Receipt::Stray => StatusCode::CONFLICT,
        Receipt::NotYours => StatusCode::FORBIDDEN,
        Receipt::Withdrawn => StatusCode::GONE,
        Receipt::Unknown => StatusCode::NOT_FOUND,
        Receipt::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
    };
    Ok((status, as_json(&receipt)).into_response())
}

/// Does work that may wait for the disk. The cause of a failure names folders, so only the researcher
/// is told it.
async fn off_thread<T: Send + 'static>(
    service: Arc<Service>,
    work: impl FnOnce(&Service) -> Result<T, Unanswered> + Send + 'static,
) -> Result<T, Rejection> {
    let worker = service.clone();
    let cause = match tokio::task::spawn_blocking(move || work(&worker)).await {
        Ok(Ok(answer)) => return Ok(answer),
        Ok(Err(Unanswered::Busy)) => return Err(too_many()),
        Ok(Err(cause)) => cause.to_string(),
        Err(panic) => panic.to_string(),
    };
    service.tell(Notice::CannotStore(cause));
    let reason = "the server cannot read or store sessions at present";
    Err(Rejection(StatusCode::SERVICE_UNAVAILABLE, reason.into()))
}

async fn read_visitor(request: Request) -> Result<Visitor, Rejection> {
    let visitor: Visitor = read(request).await?;
    let refusal = |reason: String| Err(Rejection(StatusCode::BAD_REQUEST, reason));
    if !is_key(&visitor.key) {
        return refusal("the key must be 32 hexadecimal digits".into());
    }
    if visitor.link.len() > MAX_LINK_BYTES {
        return refusal(format!("a link may have up to {MAX_LINK_BYTES} bytes"));
    }
    Ok(visitor)
}

/// Reads a request's JSON. Another site's page cannot send that type without asking first.
async fn read<T: DeserializeOwned>(request: Request) -> Result<T, Rejection> {
    let headers = request.headers();
    if !text_of(headers, CONTENT_TYPE).is_some_and(|own| own.starts_with(JSON)) {
        let reason = format!("the request must be {JSON}");
        return Err(Rejection(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    let length = text_of(headers, CONTENT_LENGTH).and_then(|length| length.parse().ok());
    let length = length.unwrap_or(MAX_REQUEST_BYTES);
    let too_large = || {
        let reason = format!("a request may have up to {MAX_REQUEST_BYTES} bytes");
        Rejection(StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if length > MAX_REQUEST_BYTES {
        return Err(too_large());
    }
    let place = (length > SMALL_REQUEST_BYTES).then(|| LARGE_REQUESTS.try_acquire());
    let _place = place.transpose().map_err(|_| too_many())?;
    let body: Body = request.into_body();
    let too_slow = |_| {
        Rejection(
            StatusCode::REQUEST_TIMEOUT,
            "the request took too long".into(),
        )
    };
    let bytes = timeout(PATIENCE, to_bytes(body, length))
        .await
        .map_err(too_slow)?;
    serde_json::from_slice(&bytes.map_err(|_| too_large())?).map_err(|cause| {
        Rejection(
            StatusCode::BAD_REQUEST,
            format!("{:.200}", cause.to_string()),
        )
    })
}

fn text_of(headers: &HeaderMap, name: impl axum::http::header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// The cookie's name and its further attributes. Under HTTPS the name is one that no other site of
/// the same domain can set.
fn cookie_for(headers: &HeaderMap) -> (&'static str, &'static str) {
    match text_of(headers, "x-forwarded-proto") {
        Some("https") => ("__Host-hanoi", "; Secure; Path=/"),
        _ => ("hanoi", ""),
    }
}

fn remembered_key(headers: &HeaderMap) -> Option<String> {
    let (wanted, _) = cookie_for(headers);
    let cookies = text_of(headers, COOKIE)?.split(';');
    let mut pairs = cookies.filter_map(|cookie| cookie.trim().split_once('='));
    let (_, key) = pairs.find(|&(name, key)| name == wanted && is_key(key))?;
    Some(key.to_owned())
}

fn is_key(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn as_json(answer: &impl Serialize) -> Response {
    ([(CONTENT_TYPE, JSON)], json!(answer).to_string()).into_response()
}

fn not_found() -> Rejection {
    Rejection(
        StatusCode::NOT_FOUND,
        "there is nothing at this address".into(),
    )
}

fn too_many() -> Rejection {
    Rejection(StatusCode::TOO_MANY_REQUESTS, Unanswered::Busy.to_string())
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let Rejection(status, reason) = self;
        let wait = (status == StatusCode::TOO_MANY_REQUESTS).then_some([(RETRY_AFTER, "1")]);
        (status, wait, reason).into_response()
    }
}
