//! The lab's tables of options as flags, and its messages in terms of those.

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use hstar::message::{self, Wording};
use hstar::words::printable;
use hstar_lab::request::{Choices, Fault, Kind, Method, OptionInfo, Table};
use serde_json::{Map, Value, json};

use crate::options::{parse_count, parse_time};

pub const FLAGS: &dyn Wording = &Dashed;

struct Dashed;

impl Wording for Dashed {
    fn option(&self, name: &str, value: &message::Value) -> Option<String> {
        let flag = format!("--{}", name.replace('_', "-"));
        let needs_no_quotes = |text: &str| {
            !text.starts_with('-') && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,=".contains(c))
        };
        Some(match value {
            message::Value::Any | message::Value::On => flag,
            message::Value::Text(text) if needs_no_quotes(text) => format!("{flag} {text}"),
            message::Value::Text(text) => format!("{flag} \"{}\"", printable(text)),
        })
    }
}

pub fn worded(message: impl Into<Fault>) -> String {
    message.into().worded(FLAGS)
}

/// For `map_err`.
pub fn refusal(fault: impl Into<Fault>) -> anyhow::Error {
    anyhow!(worded(fault))
}

/// A flag for each option of a table.
pub struct Flags<T>(pub T);

/// The same for a method, where each option that can be listed takes a list.
pub struct ListFlags(pub Choices);

fn flag(option: &OptionInfo, heading: &'static str) -> Arg {
    let long: &'static str = option.name.replace('_', "-").leak();
    let flag = Arg::new(option.name).long(long).help(option.help).help_heading(heading);
    let (value_name, parser): (&str, ValueParser) = match option.kind {
        Kind::Switch => return flag.action(ArgAction::SetTrue),
        Kind::Text => ("TEXT", text.into()),
        Kind::Formula => ("FORMULA", text.into()),
        Kind::Count => ("N", (|text: &str| parse_count(text).map(Value::from)).into()),
        Kind::CountOr(word) => {
            let count =
                move |text: &str| parse_count(text).map(Value::from).map_err(|_| format!("write a number, or {word}"));
            (
                "N",
                (move |text: &str| if text.eq_ignore_ascii_case(word) { Ok(word.into()) } else { count(text) }).into(),
            )
        }
        Kind::Amount => {
            ("NUMBER", (|text: &str| number(text, 0.0).ok_or("write a number that is not negative")).into())
        }
        Kind::Number => ("NUMBER", (|text: &str| number(text, f64::NEG_INFINITY).ok_or("write a number")).into()),
        Kind::Seconds => ("TIME", (|text: &str| parse_time(text).map(|time| json!(time.as_secs_f64()))).into()),
        Kind::Pair => ("A,B", pair.into()),
        Kind::Choice(names) => ("NAME", PossibleValuesParser::new(names()).map(Value::from).into()),
    };
    let flag = flag.value_name(option.value_name.unwrap_or(value_name)).value_parser(parser);
    flag.allow_negative_numbers(true).allow_hyphen_values(matches!(option.kind, Kind::Text | Kind::Formula))
}

fn text(text: &str) -> Result<Value, std::convert::Infallible> {
    Ok(text.into())
}

/// JSON has no infinity, and the largest number does as well.
fn number(text: &str, least: f64) -> Option<Value> {
    text.trim()
        .parse()
        .ok()
        .filter(|&number: &f64| number >= least)
        .map(|number| number.clamp(f64::MIN, f64::MAX).into())
}

fn pair(text: &str) -> Result<Value, &'static str> {
    let parts = Vec::from_iter(text.split(','));
    if parts.len() == 2 {
        Ok(json!(parts))
    } else {
        Err("give two columns with a comma between them, such as board,alight or 2,3")
    }
}

fn read<'a, T: Table>(options: impl Iterator<Item = &'a OptionInfo>, matches: &ArgMatches) -> Result<T, clap::Error> {
    let value = |option: &OptionInfo| match option.kind {
        Kind::Switch => Some(matches.get_flag(option.name).into()),
        _ => matches.get_one::<Value>(option.name).cloned(),
    };
    let fields = Map::from_iter(options.filter_map(|option| Some((option.name.to_owned(), value(option)?))));
    serde_json::from_value(fields.into()).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))
}

/// Splits a list at the commas that are outside brackets.
pub fn formulas(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_formula = move |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    list.split(ends_formula).map(str::trim)
}

impl<T: Table> Flags<T> {
    fn add_to(command: Command) -> Command {
        command.args(T::OPTIONS.iter().map(|option| flag(option, T::HEADING)))
    }

    fn read(matches: &ArgMatches) -> Result<Self, clap::Error> {
        read(T::OPTIONS.iter(), matches).map(Self)
    }
}

impl ListFlags {
    fn add_to(command: Command) -> Command {
        const HEADING: &str = "Search: each algorithm runs with every combination that it takes; lists have commas";
        command.args(Method::OPTIONS.iter().map(|option| match option.kind {
            _ if !option.is_listed => flag(option, Method::HEADING),
            _ if option.name == "algorithm" => {
                let help = "auto is the fastest method that proves its answer [default: astar, or what the other options imply]";
                flag(option, HEADING).help(help).action(ArgAction::Append).value_delimiter(',')
            }
            Kind::Formula => flag(option, HEADING).action(ArgAction::Append),
            _ => flag(option, HEADING).action(ArgAction::Append).value_delimiter(','),
        }))
    }

    fn read(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let list = |option: &OptionInfo| {
            let given = matches.get_many::<Value>(option.name).into_iter().flatten();
            let split = |value: &Value| {
                value.as_str().map_or(vec![value.clone()], |list| formulas(list).map(Value::from).collect())
            };
            (option.name.to_owned(), given.flat_map(split).collect())
        };
        let (listed, single): (Vec<_>, Vec<_>) = Method::OPTIONS.iter().partition(|option| option.is_listed);
        Ok(Self(Choices { lists: listed.into_iter().map(list).collect(), rest: read(single.into_iter(), matches)? }))
    }
}

/// clap's two traits, by the methods `add_to` and `read`.
macro_rules! arguments {
    ($name:ident $(<$table:ident>)?) => {
        impl $(<$table: Table>)? Args for $name $(<$table>)? {
            fn augment_args(command: Command) -> Command {
                Self::add_to(command)
            }

            fn augment_args_for_update(command: Command) -> Command {
                Self::add_to(command)
            }
        }

        impl $(<$table: Table>)? FromArgMatches for $name $(<$table>)? {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                Self::read(matches)
            }

            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                Self::read(matches).map(|read| *self = read)
            }
        }
    };
}

arguments!(Flags<T>);
arguments!(ListFlags);
