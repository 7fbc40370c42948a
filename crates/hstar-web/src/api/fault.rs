//! What is wrong with a request, and in which field.

use std::fmt::Display;

use hstar_lab::{Algorithm, MethodError, Named};
use serde_json::json;

/// Advice that has no meaning on the page.
const COMMAND_LINE_ONLY: [&str; 7] =
    ["--nearest", "--adjacent", "--leave-wall", "--prepare", "--scenario", "--picture", "--size"];

pub enum Failure {
    /// The JSON has not the right shape: the client's program is at fault.
    Malformed(Fault),
    /// What a user typed cannot be used. That is an answer like any other.
    Refused(Fault),
}

pub struct Fault {
    pub field: String,
    pub reason: String,
}

impl Fault {
    pub fn new(field: impl Into<String>, reason: impl Display) -> Self {
        Self { field: field.into(), reason: without_flags(&reason.to_string()) }
    }

    /// For `map_err`.
    pub fn at<E: Display>(field: &str) -> impl Fn(E) -> Self {
        move |reason| Self::new(field, reason)
    }

    pub fn to_json(&self) -> Vec<u8> {
        json!({"status": "invalid", "field": self.field, "reason": self.reason}).to_string().into_bytes()
    }
}

/// The fault lies with the first option that the message names.
impl From<MethodError> for Fault {
    fn from(error: MethodError) -> Self {
        let (text, options) = (error.to_string(), Algorithm::NAMES.iter().flat_map(|entry| entry.1.options()));
        let flag = |option: &str| format!("--{}", option.replace('_', "-"));
        match options.filter_map(|option| Some((text.find(&flag(&option))?, option))).min() {
            Some((_, option)) => {
                Self::new(&option, text.strip_prefix(&format!("{}, ", flag(&option))).unwrap_or(&text))
            }
            None if text.starts_with("the heuristic") => Self::new("heuristic", text),
            None => Self::new("algorithm", text),
        }
    }
}

/// A message of the command line, in words that suit a form. Quoted text is the user's own, and stays as it is.
pub fn without_flags(message: &str) -> String {
    let applies = |&(at, clause): &(usize, &str)| {
        at == 0 || clause.contains('"') || !COMMAND_LINE_ONLY.iter().any(|flag| clause.contains(flag))
    };
    let kept = Vec::from_iter(message.split("; ").enumerate().filter(applies).map(|clause| clause.1)).join("; ");
    let plain = |(at, part): (usize, &str)| if at % 2 == 0 { part.replace(" --", " ") } else { part.to_owned() };
    Vec::from_iter(kept.trim_start_matches("--").split('"').enumerate().map(plain)).join("\"")
}
