//! Bounds on values that are not known yet, and what the operations make of them.

use crate::arithmetic::{Op, Relation};

/// The integers from `low` to `high`. Either end may be missing, which [`ENDLESS`] stands for.
///
/// These are true integers, which never overflow. An end too large to hold is moved outwards, so
/// an interval may hold more than it must, and never less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

/// As `high`, or negated as `low`, it means that there is no such end. It is so far beyond
/// [`LARGEST`] that adding a true end cannot bring it back.
pub(crate) const ENDLESS: i128 = 1 << 100;

/// The largest magnitude of a true end.
const LARGEST: i128 = 1 << 64;

/// The most that the digits of a 64-bit integer add up to.
const LARGEST_DIGIT_SUM: i128 = 9 * 19;

impl Interval {
    pub const ALL: Self = Self { low: -ENDLESS, high: ENDLESS };
    /// The values of a formula that may be true or false.
    pub const EITHER: Self = Self { low: 0, high: 1 };

    #[inline]
    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -LARGEST { -ENDLESS } else { low.min(LARGEST) },
            high: if high > LARGEST { ENDLESS } else { high.max(-LARGEST) },
        }
    }

    #[inline]
    pub fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn has(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// Its ends, if all its values fit in 64 bits.
    #[inline]
    pub fn ends(self) -> Option<(i64, i64)> {
        self.low.try_into().ok().zip(self.high.try_into().ok())
    }

    /// Its one value, if it has just one and that fits in 64 bits.
    #[inline]
    pub fn only(self) -> Option<i64> {
        if self.low == self.high { self.low.try_into().ok() } else { None }
    }

    /// The values that are in both.
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    /// Bounds on `f`, which must be monotonic in each operand, so that its extremes are at corners.
    #[inline]
    pub fn corners(self, other: Self, f: impl Fn(i128, i128) -> i128) -> Self {
        let (a, b) = (f(self.low, other.low), f(self.low, other.high));
        let (c, d) = (f(self.high, other.low), f(self.high, other.high));
        Self::new(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// The values of the comparison: 1 for true and 0 for false.
    pub fn compared(self, relation: Relation, other: Self) -> Self {
        let cases = [
            (self.low < other.high, relation.less),
            (!self.meet(other).is_empty(), relation.equal),
            (self.high > other.low, relation.greater),
        ];
        let can_be = |truth| cases.contains(&(true, truth));
        Self { low: (!can_be(false)).into(), high: can_be(true).into() }
    }
}

/// `a / b` rounded down, where an endless `a` stays so.
pub(crate) fn quotient(a: i128, b: i128) -> i128 {
    let (a, b) = if b < 0 { (-a, -b) } else { (a, b) };
    if a.abs() == ENDLESS { a } else { a.div_euclid(b) }
}

/// For `base` and `exponent` from 0 up.
fn power(base: i128, exponent: i128) -> i128 {
    // Any base but 0 and 1 is past `LARGEST` long before this exponent.
    base.saturating_pow(exponent.min(100) as u32)
}

impl Op {
    /// Bounds on the true result for any operands within bounds, or `None` if it has no value for
    /// some of them. A wrong bound here would drop true candidates, so no operation is left to a
    /// default.
    #[inline]
    pub fn bounds(self, a: Interval, b: Interval) -> Option<Interval> {
        if let Some(value) = a.only().zip(b.only()).and_then(|(a, b)| self.apply(a, b)) {
            return Some(Interval::point(value));
        }
        Some(match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.minus(b),
            Self::Multiply => a.corners(b, i128::saturating_mul),
            Self::Divide | Self::Remainder if b.has(0) => return None,
            Self::Divide => a.corners(b, quotient),
            Self::Remainder if a.low >= 0 && a.high < b.low => a,
            Self::Remainder if b.low > 0 => Interval::new(0, b.high - 1),
            Self::Remainder => Interval::new(b.low + 1, 0),
            Self::Power if b.low < 0 => return None,
            Self::Power if a.low >= 0 => a.corners(b, power),
            Self::Power => {
                let most = power(a.magnitude(), b.high);
                let is_even = b.only().is_some_and(|exponent| exponent % 2 == 0);
                Interval::new(if is_even { 0 } else { -most }, most)
            }
            Self::Min => a.corners(b, i128::min),
            Self::Max => a.corners(b, i128::max),
            Self::Gcd => Interval::new(0, a.magnitude().max(b.magnitude())),
            Self::Abs => Interval::new(a.low.max(-a.high).max(0), a.magnitude()),
            Self::Isqrt if a.low < 0 => return None,
            Self::Isqrt if a.high == ENDLESS => Interval::new(a.low.isqrt(), ENDLESS),
            Self::Isqrt => Interval::new(a.low.isqrt(), a.high.isqrt()),
            Self::DigitSum if a.ends().is_some() => Interval::new(0, LARGEST_DIGIT_SUM),
            Self::DigitSum => Interval::new(0, ENDLESS),
            Self::Digit if b.low < 1 => return None,
            Self::Digit => Interval::new(0, 9),
            Self::IsPrime | Self::IsSquare => Interval::EITHER,
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::arithmetic::OPERATORS;
    use crate::functions::FUNCTIONS;

    pub fn every_op() -> impl Iterator<Item = Op> {
        let functions = FUNCTIONS.iter().filter_map(|function| function.body.op());
        OPERATORS.into_iter().map(|(op, _)| op).chain(functions)
    }

    /// Intervals, with and without ends, each with some of its values.
    pub fn samples() -> Vec<(Interval, &'static [i64])> {
        const VALUES: &[i64] = &[i64::MIN, -9, -3, -2, -1, 0, 1, 2, 3, 4, 19, 70, i64::MAX];
        let mut samples = Vec::new();
        for first in 0..VALUES.len() {
            for last in first..VALUES.len() {
                let (low, high) = (VALUES[first].into(), VALUES[last].into());
                samples.push((Interval::new(low, high), &VALUES[first..=last]));
            }
            samples.push((Interval::new(VALUES[first].into(), ENDLESS), &VALUES[first..]));
            samples.push((Interval::new(-ENDLESS, VALUES[first].into()), &VALUES[..=first]));
        }
        samples
    }

    #[test]
    fn bounds_hold_every_result_of_every_operation() {
        let samples = samples();
        for op in every_op() {
            let mut checked = 0;
            for (&(a, lefts), &(b, rights)) in
                samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b)))
            {
                let Some(bounds) = op.bounds(a, b) else { continue };
                for (&left, &right) in lefts.iter().flat_map(|l| rights.iter().map(move |r| (l, r)))
                {
                    // Only overflow may keep a result from existing, and the bounds must show it.
                    let is_held = match op.apply(left, right) {
                        Some(result) => bounds.has(result.into()),
                        None => bounds.ends().is_none(),
                    };
                    assert!(is_held, "{op:?} {left} {right} in {a:?} {b:?}: {bounds:?}");
                    checked += 1;
                }
            }
            assert!(checked > 1_000, "{op:?}");
        }
    }
}
