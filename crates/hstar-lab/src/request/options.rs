//! Tables of options. The command's flags, the page's form and Python's checks are all made from them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Algorithm;

/// What an option takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Nothing: it is on or off.
    Switch,
    /// Any text.
    Text,
    /// A heuristic's name, or a formula.
    Formula,
    /// A whole number of 0 or more.
    Count,
    /// The same, or this word.
    CountOr(&'static str),
    /// A number of 0 or more.
    Amount,
    /// Any number.
    Number,
    /// A time.
    Seconds,
    /// Two texts.
    Pair,
    /// One of these names. The first is the usual one.
    Choice(fn() -> Vec<&'static str>),
}

/// A row of a table.
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    /// As JSON and Python have it. A flag has `-` for `_`.
    pub name: &'static str,
    /// One paragraph.
    pub help: &'static str,
    /// As the page has it.
    pub label: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// What stands for the value in the command's help, if its kind does not say enough.
    pub value_name: Option<&'static str>,
    /// What the page shows while it is not given.
    pub usual: &'static str,
    /// Whether a comparison takes a list of its values.
    pub is_listed: bool,
    /// For an option of a method: the algorithms to which it makes a difference.
    pub takers: &'static [Algorithm],
}

impl OptionInfo {
    /// The name and the help come from the option's field.
    pub const fn new(label: &'static str, kind: Kind) -> Self {
        Self { name: "", help: "", label, kind, value_name: None, usual: "", is_listed: false, takers: &[] }
    }

    /// Sets [`OptionInfo::value_name`].
    pub const fn written(self, value_name: &'static str) -> Self {
        Self { value_name: Some(value_name), ..self }
    }

    /// Sets [`OptionInfo::usual`].
    pub const fn usually(self, usual: &'static str) -> Self {
        Self { usual, ..self }
    }

    /// Sets [`OptionInfo::is_listed`].
    pub const fn listed(self) -> Self {
        Self { is_listed: true, ..self }
    }

    /// Sets [`OptionInfo::takers`].
    pub const fn taken_by(self, takers: &'static [Algorithm]) -> Self {
        Self { takers, ..self }
    }

    /// For the fronts that are not written in Rust.
    pub fn to_json(&self) -> Value {
        let (kind, choices) = match self.kind {
            Kind::Switch => ("switch", None),
            Kind::Text => ("text", None),
            Kind::Formula => ("formula", None),
            Kind::Count => ("count", None),
            Kind::CountOr(word) => ("count or word", Some(vec![word])),
            Kind::Amount | Kind::Seconds => ("amount", None),
            Kind::Number => ("number", None),
            Kind::Pair => ("pair", None),
            Kind::Choice(names) => ("choice", Some(names())),
        };
        let Self { name, label, usual, is_listed, .. } = self;
        json!({"name": name, "label": label, "kind": kind, "choices": choices, "usual": usual, "listed": is_listed})
    }
}

/// A struct with a field for each option.
pub trait Table: Default + Serialize + DeserializeOwned {
    /// What the command's help lists them under.
    const HEADING: &'static str;
    /// In the order of the fields.
    const OPTIONS: &'static [OptionInfo];
}

/// Defines a [`Table`]. A field's doc comment is its help. A field after `and` is no option.
macro_rules! options {
    (
        $(#[$about:meta])*
        pub struct $table:ident, $heading:literal {
            $($(#[doc = $help:literal])+ $(#[serde(with = $with:literal)])? $name:ident: $type:ty = $info:expr,)*
        }
        $($(#[doc = $remark:literal])+ and $other:ident: $other_type:ty;)?
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $table {
            $($(#[doc = $help])+ $(#[serde(with = $with)])? pub $name: $type,)*
            $($(#[doc = $remark])+ #[serde(skip)] pub $other: $other_type,)?
        }

        impl $crate::request::Table for $table {
            const HEADING: &'static str = $heading;
            const OPTIONS: &'static [$crate::request::OptionInfo] = &[
                $($crate::request::OptionInfo { name: stringify!($name), help: concat!($($help),+).trim_ascii(), ..$info },)*
            ];
        }
    };
}
pub(crate) use options;
