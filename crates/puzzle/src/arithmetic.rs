//! The operations on integers.

/// An operation on two integers. One that needs only the first ignores the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Abs,
    Isqrt,
    DigitSum,
    Digit,
    IsPrime,
    IsSquare,
}

/// The operations that are written between their operands. The rest are [`FUNCTIONS`].
pub(crate) const OPERATORS: [(Op, &str); 6] = [
    (Op::Add, "+"),
    (Op::Subtract, "-"),
    (Op::Multiply, "*"),
    (Op::Divide, "/"),
    (Op::Remainder, "%"),
    (Op::Power, "^"),
];

pub(crate) const OVERFLOW_HINT: &str = "values must fit in 64 bits; narrow the ranges";

impl Op {
    /// `None` on overflow, or for operands on which it has no value.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let rounds_up = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|quotient| quotient - i64::from(rounds_up(a % b))),
            Self::Remainder if b == -1 => Some(0),
            Self::Remainder => a.checked_rem(b).map(|r| if rounds_up(r) { r + b } else { r }),
            Self::Power if b < 0 => None,
            // Past 63 only the bases -1, 0 and 1 fit, and for them only the parity matters.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => {
                let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                a.try_into().ok()
            }
            Self::Abs => a.checked_abs(),
            Self::Isqrt => a.checked_isqrt(),
            Self::DigitSum => Some(digits(a).sum()),
            Self::Digit if b < 1 => None,
            // No number has twenty digits.
            Self::Digit => Some(digits(a).nth(b.min(20) as usize - 1).unwrap_or(0)),
            Self::IsPrime => Some(u64::try_from(a).is_ok_and(primal_check::miller_rabin).into()),
            Self::IsSquare => Some(a.checked_isqrt().is_some_and(|root| root * root == a).into()),
        }
    }
}

/// The decimal digits, from the units up. The sign is ignored.
fn digits(n: i64) -> impl Iterator<Item = i64> {
    let rests = std::iter::successors(Some(n.unsigned_abs()), |rest| Some(rest / 10));
    rests.take_while(|&rest| rest > 0).map(|rest| (rest % 10) as i64)
}

/// Which of less, equal and greater make a comparison true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Relation {
    pub const EQUAL: Self = Self { less: false, equal: true, greater: false };
    pub const UNEQUAL: Self = Self::EQUAL.negated();
    pub const LESS: Self = Self { less: true, equal: false, greater: false };
    pub const AT_LEAST: Self = Self::LESS.negated();
    pub const GREATER: Self = Self::LESS.mirrored();
    pub const AT_MOST: Self = Self::GREATER.negated();

    #[inline]
    pub fn holds(self, a: i64, b: i64) -> bool {
        (self.less & (a < b)) | (self.equal & (a == b)) | (self.greater & (a > b))
    }

    pub const fn negated(self) -> Self {
        Self { less: !self.less, equal: !self.equal, greater: !self.greater }
    }

    /// The relation with its two sides swapped.
    pub const fn mirrored(self) -> Self {
        Self { less: self.greater, equal: self.equal, greater: self.less }
    }

    /// The relation that holds when this one has the `wanted` truth.
    pub fn being(self, wanted: bool) -> Self {
        if wanted { self } else { self.negated() }
    }
}

#[cfg(test)]
mod tests {
    use super::Op::*;

    #[test]
    fn division_rounds_down_and_extremes_do_not_wrap() {
        for (op, a, b, expected) in [
            (Divide, -7, 2, Some(-4)),
            (Divide, 7, -2, Some(-4)),
            (Remainder, -7, 2, Some(1)),
            (Remainder, 7, -2, Some(-1)),
            (Divide, i64::MIN, -1, None),
            (Remainder, i64::MIN, -1, Some(0)),
            (Power, -1, i64::MAX, Some(-1)),
            (Power, -2, 63, Some(i64::MIN)),
            (Power, 2, 1 << 32, None),
            (Gcd, -12, 18, Some(6)),
            (Gcd, i64::MIN, 0, None),
            (Abs, i64::MIN, 0, None),
            (Isqrt, i64::MAX, 0, Some(3_037_000_499)),
            (Isqrt, -1, 0, None),
            (DigitSum, i64::MIN, 0, Some(89)),
            (Digit, -507, 3, Some(5)),
            (Digit, 507, i64::MAX, Some(0)),
            (Digit, 507, 0, None),
            (IsPrime, -7, 0, Some(0)),
            (IsPrime, 1, 0, Some(0)),
            (IsPrime, 3_215_031_751, 0, Some(0)),
            (IsPrime, i64::MAX - 24, 0, Some(1)),
            (IsSquare, -4, 0, Some(0)),
            (IsSquare, 0, 0, Some(1)),
        ] {
            assert_eq!(op.apply(a, b), expected, "{op:?} {a} {b}");
        }
    }
}
