use std::fmt;

const BASE: u64 = 10u64.pow(18);

/// A whole number of any size. A few hundred blocks of a city have more cheapest paths than a `u128` holds.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct PathCount(
    /// Digits in `BASE`, the lowest first. Counts are only added and printed, for which that base is the simplest.
    Vec<u64>,
);

impl PathCount {
    pub(crate) fn one() -> Self {
        Self(vec![1])
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut carry = 0;
        for (place, digit) in self.0.iter_mut().enumerate() {
            let sum = *digit + other.0.get(place).unwrap_or(&0) + carry;
            carry = u64::from(sum >= BASE);
            *digit = sum - carry * BASE;
        }
        self.0.extend((carry > 0).then_some(carry));
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// `None` if it is too large for that.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.iter().rev().try_fold(0u128, |high, &digit| high.checked_mul(BASE.into())?.checked_add(digit.into()))
    }
}

/// All of its digits.
impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = self.0.iter().rev();
        write!(f, "{}", digits.next().unwrap_or(&0))?;
        digits.try_for_each(|digit| write!(f, "{digit:018}"))
    }
}

impl fmt::Debug for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
