//! The functions that a puzzle can call.
//!
//! To add one on integers, give it a row here and an [`Op`]. The compiler then asks for its value,
//! its cost, its bounds and its words on a sheet, and the test of bounds takes it up from this table.

use crate::arithmetic::{OPERATORS, OVERFLOW_HINT, Op};
use crate::error::{Fault, Span};

/// The functions that every file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum BuiltIn {
    Abs,
    Min,
    Max,
    Gcd,
    Isqrt,
    DigitSum,
    Digit,
    Prime,
    Square,
    Distinct,
    Letter,
    Length,
}

pub(crate) struct Function {
    pub which: BuiltIn,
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

#[rustfmt::skip]
pub(crate) const FUNCTIONS: &[Function] = &[
    Function { which: BuiltIn::Abs, name: "abs", example: "abs(a - b)", body: Body::Unary(Op::Abs) },
    Function { which: BuiltIn::Min, name: "min", example: "min(a, b, c)", body: Body::Fold(Op::Min) },
    Function { which: BuiltIn::Max, name: "max", example: "max(a, b, c)", body: Body::Fold(Op::Max) },
    Function { which: BuiltIn::Gcd, name: "gcd", example: "gcd(a, b)", body: Body::Fold(Op::Gcd) },
    Function { which: BuiltIn::Isqrt, name: "isqrt", example: "isqrt(n)", body: Body::Unary(Op::Isqrt) },
    Function { which: BuiltIn::DigitSum, name: "digit_sum", example: "digit_sum(n)", body: Body::Unary(Op::DigitSum) },
    Function { which: BuiltIn::Digit, name: "digit", example: "digit(n, 1)", body: Body::Binary(Op::Digit) },
    Function { which: BuiltIn::Prime, name: "prime", example: "prime(n)", body: Body::Test(Op::IsPrime) },
    Function { which: BuiltIn::Square, name: "square", example: "square(n)", body: Body::Test(Op::IsSquare) },
    Function { which: BuiltIn::Distinct, name: "distinct", example: "distinct(a, b, c)", body: Body::Distinct },
    Function { which: BuiltIn::Letter, name: "letter", example: "letter(word, 1)", body: Body::Letter },
    Function { which: BuiltIn::Length, name: "length", example: "length(word)", body: Body::Length },
];

impl Function {
    pub fn of(which: BuiltIn) -> &'static Self {
        FUNCTIONS.iter().find(|function| function.which == which).expect("each has a row")
    }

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

impl Op {
    /// The error for operands on which it fails.
    #[cold]
    pub fn failure(self, a: i64, b: i64, span: Span) -> Fault {
        let guard = "rule that case out first, with `where` or `and`";
        let (cause, hint) = match self {
            Self::Divide | Self::Remainder if b == 0 => ("division by zero", guard),
            Self::Power if b < 0 => ("a negative exponent", "all values are integers"),
            Self::Isqrt => ("the root of a negative number", guard),
            Self::Digit => {
                ("there is no such digit", "the units are digit 1, and the tens digit 2")
            }
            _ => ("overflow", OVERFLOW_HINT),
        };
        span.fault(format!("{cause} in {}", self.written(a, b)), hint)
    }

    fn written(self, a: i64, b: i64) -> String {
        match FUNCTIONS.iter().find(|function| function.body.op() == Some(self)) {
            Some(function) if function.body.arity().0 == 1 => format!("{}({a})", function.name),
            Some(function) => format!("{}({a}, {b})", function.name),
            None => {
                let operator = OPERATORS.iter().find(|(op, _)| *op == self);
                format!("{a} {} {b}", operator.map_or("?", |(_, symbol)| symbol))
            }
        }
    }
}

/// How a quantifier makes one value of many. True is 1, and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Fold {
    Some,
    Every,
    Count,
    Sum,
    Product,
}

impl Fold {
    pub const NAMED: [(&str, Self); 5] = [
        ("some", Self::Some),
        ("every", Self::Every),
        ("count", Self::Count),
        ("sum", Self::Sum),
        ("product", Self::Product),
    ];

    /// The one called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, fold)| fold)
    }

    /// Its value for an empty list, and the operation that takes in each item.
    pub(crate) fn start_and_op(self) -> (i64, Op) {
        match self {
            Self::Some => (0, Op::Max),
            Self::Every => (1, Op::Min),
            Self::Count | Self::Sum => (0, Op::Add),
            Self::Product => (1, Op::Multiply),
        }
    }

    /// For one that makes a formula, the truth that settles it as soon as one item has it.
    pub fn settling_truth(self) -> Option<bool> {
        match self {
            Self::Some => Some(true),
            Self::Every => Some(false),
            Self::Count | Self::Sum | Self::Product => None,
        }
    }
}
