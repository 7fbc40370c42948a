//! What the page and other clients can ask, from JSON to JSON. Nothing here knows of HTTP.

mod catalogue;
pub(crate) mod classroom;
mod drawing;
pub(crate) mod jobs;
pub(crate) mod recording;
mod tictactoe;

pub use catalogue::{JSON, PAGE, catalogue};
use hstar::message::Wording;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::domains::{AnySpec, NamedSpec, Only, Spec};
use crate::driver::Resources;
use crate::request::Fault;

/// Why there is no answer.
#[derive(Debug)]
pub enum Failure {
    /// The JSON has not the right shape at this path: the client's program is at fault.
    Malformed(String, String),
    /// What a user typed cannot be used.
    Refused(Fault),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault)
    }
}

impl Failure {
    /// The answer that says so.
    pub fn to_json(&self, wording: &dyn Wording) -> Vec<u8> {
        let (field, reason) = match self {
            Self::Malformed(path, cause) => (path.as_str(), cause.clone()),
            Self::Refused(fault) => (fault.field.unwrap_or_default(), fault.worded(wording)),
        };
        json!({"status": "invalid", "field": field, "reason": reason}).to_string().into_bytes()
    }
}

/// Answers a request's body.
pub type Action = fn(&Resources, &[u8]) -> Result<Vec<u8>, Failure>;

/// A path below `/api/`. `docs/http.md` describes them. Those under `page/` are not promised, and change with the page.
pub type Route = (&'static str, Action);

/// Those that need no domain.
pub const COMMON_ROUTES: [Route; 5] = [
    ("queens", |resources, body| answer(resources, body, classroom::queens)),
    ("page/queens", |resources, body| {
        answer(resources, body, |_, rows: Vec<u32>| crate::queens::pairs_after_moves(&rows))
    }),
    ("tictactoe", |resources, body| answer(resources, body, tictactoe::analyse)),
    ("page/plot", |resources, body| answer(resources, body, drawing::plot)),
    ("page/tree", |resources, body| answer(resources, body, drawing::tree)),
];

fn job_routes<P: NamedSpec>() -> [Route; 9] {
    [
        ("solve", |resources, body| answer(resources, body, jobs::solve::<P>)),
        ("trace", |resources, body| answer(resources, body, jobs::trace::<P>)),
        ("audit", |resources, body| answer(resources, body, jobs::audit::<P>)),
        ("compare", |resources, body| answer(resources, body, jobs::compare::<P>)),
        ("check", |resources, body| answer(resources, body, jobs::check::<P>)),
        ("figure", |resources, body| answer(resources, body, jobs::figure::<P>)),
        ("page/tree-figure", |resources, body| answer(resources, body, jobs::tree_figure::<P>)),
        ("page/recording", |resources, body| answer(resources, body, jobs::record::<P>)),
        ("page/charts", |resources, body| answer(resources, body, jobs::chart::<P>)),
    ]
}

/// All of them.
pub fn routes() -> impl Iterator<Item = Route> {
    COMMON_ROUTES.into_iter().chain(job_routes::<AnySpec>()).chain(AnySpec::actions().copied())
}

/// Those of one domain, for a program that is to have no code of the others.
pub fn routes_of<S: Spec>() -> impl Iterator<Item = Route> {
    job_routes::<Only<S>>().into_iter().chain(S::ACTIONS.iter().copied())
}

pub(crate) fn answer<Q: DeserializeOwned, A: Serialize, E: Into<Failure>>(
    resources: &Resources,
    body: &[u8],
    action: fn(&Resources, Q) -> Result<A, E>,
) -> Result<Vec<u8>, Failure> {
    let question = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(body))
        .map_err(|error| Failure::Malformed(error.path().to_string(), error.inner().to_string()))?;
    Ok(serde_json::to_vec(&action(resources, question).map_err(E::into)?).expect("every key is text"))
}
