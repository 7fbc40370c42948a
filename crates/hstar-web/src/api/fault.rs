//! What is wrong with a request, and in which field.

use std::fmt::Display;

use hstar_lab::{Algorithm, Dialect, MethodError, Named};
use serde_json::json;

const PAGE: Dialect =
    Dialect::new(" ", &["--nearest", "--adjacent", "--leave-wall", "--prepare", "--scenario", "--picture", "--size"]);

pub enum Failure {
    /// The JSON has not the right shape: the client's program is at fault.
    Malformed(Fault),
    /// What a user typed cannot be used.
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

/// A message of the command line, in words that suit a form.
pub fn without_flags(message: &str) -> String {
    PAGE.reword(message)
}
