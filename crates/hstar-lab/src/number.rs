//! Costs as they are printed.

pub use hstar::words::rounded;
use serde::Serializer;

/// A whole number has no point, so that it reads as an integer.
pub fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match rounded(*number, 12) {
        whole if whole.fract() == 0.0 && whole.abs() < i64::MAX as f64 => serializer.serialize_i64(whole as i64),
        other => serializer.serialize_f64(other),
    }
}

pub fn serialize_option<S: Serializer>(number: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => serialize(number, serializer),
        None => serializer.serialize_none(),
    }
}
