//! Carries requests to the API, each on a thread of its own, and stops those whose client has left.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Router, middleware};
use hstar::search::CancelToken;
use serde_json::json;
use tokio::sync::Semaphore;

use crate::api::{self, Action, Failure, Fault, Job, Resources};
use crate::{guard, page};

/// So many requests run at once, each with its share of the memory. Further ones wait.
const PLACES: usize = 8;

#[derive(Clone)]
struct Shared {
    /// Those of one request.
    resources: Resources,
    places: Arc<Semaphore>,
}

/// The server drops a request's future when its connection closes.
struct CancelOnDrop(CancelToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn router(resources: Resources) -> Router {
    let resources = Resources { memory: resources.memory / PLACES as u64, ..resources };
    let add = |router: Router<Shared>, &(name, action): &(&str, Action)| {
        router.route(
            &format!("/api/{name}"),
            post(move |State(shared), headers, body| perform(shared, action, headers, body)),
        )
    };
    api::ACTIONS
        .iter()
        .fold(Router::new(), add)
        .route("/api/page/catalogue", get(async || reply(StatusCode::OK, api::catalogue().to_string().into_bytes())))
        .route("/api/status", get(status))
        .route(
            "/api/{*other}",
            any(async || reply(StatusCode::NOT_FOUND, Fault::new("", "there is no such route").to_json())),
        )
        .fallback(get(page::file))
        .layer(DefaultBodyLimit::max(api::MOST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Shared { resources, places: Arc::new(Semaphore::new(PLACES)) })
}

fn reply(status: StatusCode, json: Vec<u8>) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], json).into_response()
}

async fn status(State(shared): State<Shared>) -> Response {
    let status = json!({"version": env!("CARGO_PKG_VERSION"), "running": PLACES - shared.places.available_permits()});
    reply(StatusCode::OK, status.to_string().into_bytes())
}

async fn perform(shared: Shared, action: Action, headers: HeaderMap, body: Result<Bytes, BytesRejection>) -> Response {
    let refuse = |status, reason: &str| reply(status, Fault::new("", reason).to_json());
    let body = match body {
        Ok(body) => body,
        Err(error) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return refuse(error.status(), "a request may have at most 16 MB");
        }
        Err(error) => return refuse(error.status(), &error.body_text()),
    };
    let (place, token) = (shared.places.acquire_owned().await, CancelOnDrop(CancelToken::new()));
    let job = Job { resources: shared.resources, cancel: token.0.clone() };
    let mut work = tokio::task::spawn_blocking(move || {
        let _held_to_the_end = place;
        action(&job, &body)
    });
    let answer = match tokio::time::timeout(api::MOST_TIME_IN_ALL, &mut work).await {
        Ok(answer) => answer,
        Err(_) => {
            drop(token);
            work.await
        }
    };
    match answer {
        Ok(Ok(json)) => reply(StatusCode::OK, json),
        // A browser logs every 4xx as an error, and a slip in typing is none.
        Ok(Err(Failure::Refused(fault))) if headers.contains_key("hstar-refuse-with-200") => {
            reply(StatusCode::OK, fault.to_json())
        }
        Ok(Err(Failure::Refused(fault))) => reply(StatusCode::UNPROCESSABLE_ENTITY, fault.to_json()),
        Ok(Err(Failure::Malformed(fault))) => reply(StatusCode::BAD_REQUEST, fault.to_json()),
        Err(_) => refuse(StatusCode::INTERNAL_SERVER_ERROR, "hstar has failed; the terminal that runs it says where"),
    }
}
