//! Costs as they are printed.

use serde::Serializer;

/// `number` to this many digits, but with all of its whole part. That hides the noise of sums such as 0.1 + 0.2.
pub fn rounded(number: f64, digits: usize) -> f64 {
    match number.abs() {
        size if size.fract() == 0.0 || !size.is_finite() => number,
        size if size >= 10f64.powi(digits as i32) => number.round(),
        _ => format!("{number:.*e}", digits - 1).parse().unwrap_or(number),
    }
}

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
