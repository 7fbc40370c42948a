//! The lab's options as JavaScript writes them: in one object, and in camel case.

use hstar::message::{self, Wording};
use hstar::words::quoted;
use hstar_lab::driver::{Driver, Resources};
use hstar_lab::request::{Fault, Kind, OptionInfo, Request, Table};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::USUAL_MEMORY;

/// Options as the fields of an object.
#[derive(Debug)]
pub struct CamelCase;

impl Wording for CamelCase {
    fn option(&self, name: &str, value: &message::Value) -> Option<String> {
        let field = camel_case(name);
        Some(match (name, value) {
            ("scenario" | "picture" | "world", _) => return None,
            ("prepare", _) => "prepare()".to_owned(),
            (_, message::Value::Any) => field,
            (_, message::Value::On) => format!("{field}: true"),
            ("wall" | "moves", message::Value::Text(number)) if number != "any" => format!("{field}: {number}"),
            ("ends", message::Value::Text(pair)) => format!("{field}: [{}]", pair.replace(',', ", ")),
            (_, message::Value::Text(text)) => format!("{field}: {}", Value::from(text.as_str())),
        })
    }
}

/// `time_limit` becomes `timeLimit`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// Why a call fails: JavaScript throws a `TypeError` for the first, and a `RangeError` for the second.
#[derive(Debug)]
pub enum Refusal {
    /// An option is unknown, or of the wrong type.
    Type(Fault),
    /// A value cannot be used.
    Value(Fault),
}

impl<T: Into<Fault>> From<T> for Refusal {
    fn from(fault: T) -> Self {
        Self::Value(fault.into())
    }
}

/// Those that have not been taken yet.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Options {
    given: Map<String, Value>,
    /// The names that were asked for, for the message about one that was not.
    #[serde(skip)]
    known: Vec<&'static str>,
}

impl Options {
    /// One option, if it is given. Null is not.
    pub fn take(&mut self, name: &'static str, kind: Kind) -> Result<Option<Value>, Refusal> {
        if self.given.is_empty() {
            return Ok(None);
        }
        self.known.push(name);
        let Some(value) = self.given.remove(&camel_case(name)).filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        let fault = |wanted: &str| Fault::about(name, format!("must be {wanted}, and not {value}"));
        let number = || value.as_f64().ok_or_else(|| Refusal::Type(fault("a number")));
        Ok(Some(match kind {
            Kind::CountOr(word) if value == word => value,
            Kind::CountOr(word) => value
                .as_u64()
                .ok_or_else(|| {
                    let fault = fault(&format!("a whole number or \"{word}\""));
                    if value.is_number() { Refusal::Value(fault) } else { Refusal::Type(fault) }
                })?
                .into(),
            Kind::Switch if !value.is_boolean() => return Err(Refusal::Type(fault("true or false"))),
            Kind::Text | Kind::Formula | Kind::Choice(_) if !value.is_string() => {
                return Err(Refusal::Type(fault("a string")));
            }
            Kind::Choice(names) if !names().iter().any(|name| value == *name) => {
                return Err(fault(&format!("one of {}", names().join(", "))).into());
            }
            Kind::Amount | Kind::Seconds | Kind::Count if number()? < 0.0 => return Err(fault("0 or more").into()),
            Kind::Count if number()?.fract() != 0.0 => return Err(fault("a whole number").into()),
            Kind::Count if ["node_limit", "memory_limit", "seed"].contains(&name) => (number()? as u64).into(),
            // The others count what is held in memory.
            Kind::Count => (number()? as usize).into(),
            Kind::Number => number()?.into(),
            Kind::Pair => match value.as_array().map(Vec::as_slice) {
                Some(pair @ [_, _]) => {
                    pair.iter().map(|end| end.as_str().map_or(end.to_string(), Into::into)).collect()
                }
                _ => return Err(Refusal::Type(fault("an array of two"))),
            },
            _ => value,
        }))
    }

    /// False unless it is given.
    pub fn switch(&mut self, name: &'static str) -> Result<bool, Refusal> {
        Ok(self.take(name, Kind::Switch)? == Some(true.into()))
    }

    /// A string, if it is given.
    pub fn text(&mut self, name: &'static str, kind: Kind) -> Result<Option<String>, Refusal> {
        Ok(self.take(name, kind)?.and_then(|text| text.as_str().map(str::to_owned)))
    }

    /// A whole number, if it is given.
    pub fn count(&mut self, name: &'static str) -> Result<Option<u64>, Refusal> {
        Ok(self.take(name, Kind::Count)?.and_then(|count| count.as_u64()))
    }

    /// All the options of a table.
    pub fn table<T: Table>(&mut self) -> Result<T, Refusal> {
        if self.given.is_empty() {
            return Ok(T::default());
        }
        let mut fields = Map::new();
        for &OptionInfo { name, kind, .. } in T::OPTIONS {
            fields.extend(self.take(name, kind)?.map(|value| (name.to_owned(), value)));
        }
        Ok(serde_json::from_value(fields.into()).map_err(Fault::new)?)
    }

    /// For the limits alone.
    pub fn limited_driver(&mut self) -> Result<Driver, Refusal> {
        let request = Request { limits: self.table()?, ..Request::default() };
        let memory = self.count("memory_limit")?.unwrap_or(USUAL_MEMORY);
        Ok(Driver {
            request,
            resources: Resources { memory, keeps_tables: true, wording: &CamelCase, ..Resources::default() },
        })
    }

    /// For a method and its limits.
    pub fn driver(&mut self) -> Result<Driver, Refusal> {
        let method = self.table()?;
        let mut driver = self.limited_driver()?;
        driver.request.method = method;
        Ok(driver)
    }

    /// Fails if any is left.
    pub fn finish(self) -> Result<(), Refusal> {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        let known = Vec::from_iter(self.known.into_iter().map(camel_case)).join(", ");
        Err(Refusal::Type(Fault::new(format!("there is no option {} here; there are {known}", quoted(name)))))
    }
}
