//! What a client can ask, from JSON to JSON. Nothing here knows of HTTP.

mod catalogue;
mod fault;
mod job;
mod problem;
mod recording;
mod searches;
mod tictactoe;

use std::time::Duration;

use base64::Engine;
pub use catalogue::catalogue;
pub use fault::{Failure, Fault};
pub use job::{Job, Resources};
use problem::{graph, grid, tiles};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};

pub const MOST_BYTES: usize = 16 << 20;
/// A request that is made of many searches is stopped after this, and answers with what it has.
pub const MOST_TIME_IN_ALL: Duration = Duration::from_secs(70);

pub type Action = fn(&Job, &[u8]) -> Result<Vec<u8>, Failure>;

/// `docs/http.md` describes these. Those under `page/` are not promised, and change with the page.
pub const ACTIONS: [(&str, Action); 13] = [
    ("solve", |job, body| answer(job, body, searches::solve)),
    ("trace", |job, body| answer(job, body, searches::trace)),
    ("audit", |job, body| answer(job, body, searches::audit)),
    ("compare", |job, body| answer(job, body, searches::compare)),
    ("tictactoe", |job, body| answer(job, body, tictactoe::analyse)),
    ("page/recording", |job, body| answer(job, body, searches::record)),
    ("page/charts", |job, body| answer(job, body, searches::chart)),
    ("page/tiles/read", |job, body| answer(job, body, tiles::read)),
    ("page/tiles/scramble", |job, body| answer(job, body, tiles::scramble)),
    ("page/tiles/distances", |job, body| answer(job, body, tiles::distances)),
    ("page/grid/read", |job, body| answer(job, body, grid::read)),
    ("page/graph/read", |job, body| answer(job, body, graph::read)),
    ("page/graph/check", |job, body| answer(job, body, graph::check)),
];

fn answer<Q: DeserializeOwned, A: Serialize>(
    job: &Job,
    body: &[u8],
    action: fn(&Job, Q) -> Result<A, Fault>,
) -> Result<Vec<u8>, Failure> {
    let question = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(body))
        .map_err(|error| Failure::Malformed(Fault::new(error.path().to_string(), error.inner())))?;
    Ok(serde_json::to_vec(&action(job, question).map_err(Failure::Refused)?).expect("every key is text"))
}

/// A file's bytes, sent in base64, so that the readers see them as they were saved.
struct File(Vec<u8>);

impl<'a> Deserialize<'a> for File {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = base64::prelude::BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self).map_err(|error| de::Error::custom(format_args!("a file must be in base64: {error}")))
    }
}
