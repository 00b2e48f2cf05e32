//! The functions that a puzzle can call.
//!
//! To add one on integers, give it a row here and an [`Op`]. The compiler then asks for its value,
//! its cost and its bounds, and the test of bounds takes it up from this table.

use crate::arithmetic::Op;

pub(crate) struct Function {
    pub name: &'static str,
    /// A call, for hints.
    pub example: &'static str,
    pub body: Body,
}

/// What a function takes and gives.
#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// An integer from one integer.
    Unary(Op),
    /// An integer from two.
    Binary(Op),
    /// An integer from two or more, taken from left to right.
    Fold(Op),
    /// A formula about one integer. The operation gives 1 or 0.
    Test(Op),
    /// A formula about two or more values of one kind.
    Distinct,
    /// A string of one letter, from a string and an integer.
    Letter,
    /// An integer from a string.
    Length,
}

pub(crate) const FUNCTIONS: &[Function] = &[
    Function { name: "abs", example: "abs(a - b)", body: Body::Unary(Op::Abs) },
    Function { name: "min", example: "min(a, b, c)", body: Body::Fold(Op::Min) },
    Function { name: "max", example: "max(a, b, c)", body: Body::Fold(Op::Max) },
    Function { name: "gcd", example: "gcd(a, b)", body: Body::Fold(Op::Gcd) },
    Function { name: "isqrt", example: "isqrt(n)", body: Body::Unary(Op::Isqrt) },
    Function { name: "digit_sum", example: "digit_sum(n)", body: Body::Unary(Op::DigitSum) },
    Function { name: "digit", example: "digit(n, 1)", body: Body::Binary(Op::Digit) },
    Function { name: "prime", example: "prime(n)", body: Body::Test(Op::IsPrime) },
    Function { name: "square", example: "square(n)", body: Body::Test(Op::IsSquare) },
    Function { name: "distinct", example: "distinct(a, b, c)", body: Body::Distinct },
    Function { name: "letter", example: "letter(word, 1)", body: Body::Letter },
    Function { name: "length", example: "length(word)", body: Body::Length },
];

impl Function {
    /// The function called `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }
}

impl Body {
    /// How many values it takes, and whether it takes more too.
    pub fn arity(self) -> (usize, bool) {
        match self {
            Self::Unary(_) | Self::Test(_) | Self::Length => (1, false),
            Self::Binary(_) | Self::Letter => (2, false),
            Self::Fold(_) | Self::Distinct => (2, true),
        }
    }

    pub fn op(self) -> Option<Op> {
        match self {
            Self::Unary(op) | Self::Binary(op) | Self::Fold(op) | Self::Test(op) => Some(op),
            Self::Distinct | Self::Letter | Self::Length => None,
        }
    }
}
