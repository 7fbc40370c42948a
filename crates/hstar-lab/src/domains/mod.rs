//! The domains. This is the only place that names them all.

#[cfg(feature = "routes")]
pub mod graph;
#[cfg(feature = "routes")]
pub mod grid;
#[cfg(feature = "plan")]
pub mod plan;
pub mod tiles;

use std::collections::HashMap;

use hstar::message::Notes;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::driver::{Domain, Jobs, Resources};
use crate::request::{Fault, OptionInfo};

/// Problems as data.
pub trait Spec: DeserializeOwned {
    /// What they are once they are checked.
    type Domain: Domain + 'static;
    /// The options with which the domain's problems are read.
    const OPTIONS: &'static [OptionInfo] = &[];

    /// What the page asks of it, beside the four jobs.
    #[cfg(feature = "api")]
    const ACTIONS: &'static [crate::api::Route] = &[];

    /// The names that formulas may use.
    fn heuristics() -> Vec<&'static str>;

    /// What was assumed goes into `notes`.
    fn load(self, resources: &Resources, notes: &mut Notes) -> Result<Self::Domain, Fault>;
}

/// Problems under the name of their domain.
pub trait NamedSpec: DeserializeOwned {
    /// See [`Spec::load`].
    fn load(self, resources: &Resources, notes: &mut Notes) -> Result<Box<dyn Jobs>, Fault>;
}

/// For a program that has one domain, and is sent no other.
#[derive(Debug, Deserialize)]
pub struct Only<S>(HashMap<String, S>);

impl<S: Spec> NamedSpec for Only<S> {
    fn load(self, resources: &Resources, notes: &mut Notes) -> Result<Box<dyn Jobs>, Fault> {
        Ok(Box::new(self.0.into_values().next().ok_or("there is no problem")?.load(resources, notes)?))
    }
}

macro_rules! domains {
    ($($name:ident),*) => {
        /// The problems of any domain, under its name.
        #[derive(Deserialize)]
        #[expect(non_camel_case_types, missing_docs, reason = "a variant is named by its module")]
        pub enum AnySpec {
            $($name($name::Problem),)*
        }

        impl NamedSpec for AnySpec {
            fn load(self, resources: &Resources, notes: &mut Notes) -> Result<Box<dyn Jobs>, Fault> {
                Ok(match self {
                    $(Self::$name(problem) => Box::new(problem.load(resources, notes)?),)*
                })
            }
        }

        impl AnySpec {
            /// The routes of all of them.
            pub(crate) fn actions() -> impl Iterator<Item = &'static crate::api::Route> {
                [$($name::Problem::ACTIONS,)*].into_iter().flatten()
            }

            /// Each domain's name, with its heuristics.
            pub(crate) fn heuristics() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
                [$((stringify!($name), $name::Problem::heuristics()),)*].into_iter()
            }

            /// The options of all of them.
            pub(crate) fn options() -> impl Iterator<Item = &'static OptionInfo> {
                [$($name::Problem::OPTIONS,)*].into_iter().flatten()
            }
        }
    };
}

#[cfg(feature = "api")]
domains!(tiles, grid, graph, plan);
