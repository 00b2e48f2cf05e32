//! Values, as a textbook writes them.

use sumprod::puzzle::tree::{
    Binder, BuiltIn, Expr, Fold, Name, Node, Operator, Quantifier, Values,
};

use super::Voice;
use super::notation::Notation;

/// How well a text holds together, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// Words, such as "the number of …", and `mod`, whose precedence nobody agrees on.
    Loose,
    /// A sum, or anything that begins with a minus sign.
    Sum,
    Product,
    Power,
    Atom,
}

/// The functions that are printed under their own names.
const NAMED_FUNCTIONS: [&str; 7] = ["min", "max", "gcd", "digit", "digit_sum", "letter", "length"];

fn bracketed_below(least: Binding, (text, binding): (String, Binding)) -> String {
    if binding < least { format!("({text})") } else { text }
}

fn integer(value: i64) -> (String, Binding) {
    match value {
        ..0 => (format!("−{}", value.unsigned_abs()), Binding::Sum),
        _ => (value.to_string(), Binding::Atom),
    }
}

fn superscript(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}

impl Voice<'_> {
    /// A value that stands alone.
    pub fn value(self, expr: &Expr) -> String {
        self.bound(expr).0
    }

    /// A value beside words, commas or a sign of comparison.
    pub fn side(self, expr: &Expr) -> String {
        self.at_least(Binding::Sum, expr)
    }

    fn at_least(self, least: Binding, expr: &Expr) -> String {
        bracketed_below(least, self.bound(expr))
    }

    fn bound(self, expr: &Expr) -> (String, Binding) {
        let atom = |text| (text, Binding::Atom);
        match &expr.node {
            Node::Logic(_) => atom(self.truth(expr)),
            _ if expr.is_formula() => atom(self.truth(expr)),
            Node::Integer(value) => integer(*value),
            Node::String(text) => atom(self.quoted(text)),
            Node::Parameter(name) => {
                self.printer.parameter(name).map_or_else(|| atom(name.clone()), integer)
            }
            Node::Defined(name) | Node::Name(name) => atom(self.symbol(name)),
            Node::Row(cells) => atom(format!("({})", self.with_commas(cells))),
            Node::Call(name, None, arguments) => atom(self.call_of_defined(name, arguments)),
            Node::Call(_, Some(built_in), arguments) => atom(self.call(*built_in, arguments, expr)),
            Node::Quantifier(quantifier) => (self.quantifier(quantifier), Binding::Loose),
            Node::Negative(operand) => {
                (format!("−{}", self.at_least(Binding::Atom, operand)), Binding::Sum)
            }
            Node::Power(base, exponent) => (self.power(base, exponent), Binding::Power),
            Node::Arithmetic(first, rest) => self.arithmetic(first, rest),
        }
    }

    fn truth(self, formula: &Expr) -> String {
        self.note(Notation::Truth);
        format!("⟦{}⟧", self.clause(formula))
    }

    /// A string in quotes of a kind that it lacks, with a sign for each space that would not show.
    pub fn quoted(self, text: &str) -> String {
        let mut shown = text.to_owned();
        if text.starts_with(' ') || text.ends_with(' ') || text.contains("  ") {
            self.note(Notation::Space);
            shown = text.replace(' ', "␣");
        }
        if text.contains(['"', '“', '”', '„']) {
            format!("‘{shown}’")
        } else {
            format!("“{shown}”")
        }
    }

    fn with_commas(self, items: &[Expr]) -> String {
        Vec::from_iter(items.iter().map(|item| self.side(item))).join(", ")
    }

    fn power(self, base: &Expr, exponent: &Expr) -> String {
        let base = self.at_least(Binding::Atom, base);
        if let Node::Integer(exponent) = exponent.node {
            return base + &superscript(exponent);
        }
        self.note(Notation::Power);
        format!("{base}^{}", self.at_least(Binding::Atom, exponent))
    }

    fn arithmetic(self, first: &Expr, rest: &[(Operator, Expr)]) -> (String, Binding) {
        // Each operation takes all before it as its left side, and may have to open a bracket before that.
        let (mut text, mut binding) = self.bound(first);
        let mut openings = Vec::new();
        for (operator, operand) in rest {
            let (least_left, sign, least_right, result) = match operator {
                Operator::Add => (Binding::Sum, "+", Binding::Product, Binding::Sum),
                Operator::Subtract => (Binding::Sum, "−", Binding::Product, Binding::Sum),
                Operator::Multiply => (Binding::Product, "×", Binding::Power, Binding::Product),
                Operator::Divide => (Binding::Power, "/", Binding::Power, Binding::Atom),
                Operator::Remainder => (Binding::Power, "mod", Binding::Power, Binding::Loose),
            };
            if binding < least_left {
                openings.push('(');
                text.push(')');
            }
            text += &format!(" {sign} {}", self.at_least(least_right, operand));
            match operator {
                Operator::Divide => {
                    self.note(Notation::Floor);
                    openings.push('⌊');
                    text.push('⌋');
                }
                Operator::Remainder => self.note(Notation::Remainder),
                Operator::Add | Operator::Subtract | Operator::Multiply => {}
            }
            binding = result;
        }
        (String::from_iter(openings.iter().rev()) + &text, binding)
    }

    fn call(self, built_in: BuiltIn, arguments: &[Expr], whole: &Expr) -> String {
        let named = |name, notation| {
            self.note(notation);
            format!("{name}({})", self.with_commas(arguments))
        };
        match built_in {
            BuiltIn::Abs => {
                self.note(Notation::Absolute);
                format!("|{}|", self.with_commas(arguments))
            }
            BuiltIn::Isqrt => {
                self.note(Notation::Floor);
                let under = arguments.iter().map(|one| self.at_least(Binding::Atom, one));
                format!("⌊√{}⌋", String::from_iter(under))
            }
            BuiltIn::Min => named("min", Notation::Min),
            BuiltIn::Max => named("max", Notation::Max),
            BuiltIn::Gcd => named("gcd", Notation::Gcd),
            BuiltIn::Digit => named("digit", Notation::Digit),
            BuiltIn::DigitSum => named("digit_sum", Notation::DigitSum),
            BuiltIn::Letter => named("letter", Notation::Letter),
            BuiltIn::Length => named("length", Notation::Length),
            BuiltIn::Prime | BuiltIn::Square | BuiltIn::Distinct => self.truth(whole),
        }
    }

    pub(super) fn call_of_defined(self, name: &Name, arguments: &[Expr]) -> String {
        format!("{}({})", self.function_name(name), self.with_commas(arguments))
    }

    /// A file may use a built-in function and then define its own of that name, which so gets a mark.
    pub(super) fn function_name(self, name: &Name) -> String {
        self.symbol(&name.text) + if NAMED_FUNCTIONS.contains(&&*name.text) { "′" } else { "" }
    }

    /// A quantifier of any kind. It runs on to the right, so it needs brackets unless it stands alone.
    pub(super) fn quantifier(self, Quantifier { fold, binders, body }: &Quantifier) -> String {
        let each = |word: &str| {
            let all = binders.iter().map(|binder| format!("{word}{}", self.binder(binder)));
            Vec::from_iter(all).join(" and ")
        };
        let is_over_a_list = binders.iter().any(|binder| !matches!(binder.from, Values::Range(..)));
        if is_over_a_list && fold.settling_truth().is_none() {
            self.note(Notation::Repeats);
        }
        let term = || self.at_least(Binding::Product, body);
        match fold {
            Fold::Some => format!("for {}, {}", each("at least one "), self.last_part(body)),
            Fold::Every => format!("for {}, {}", each("every "), self.last_part(body)),
            Fold::Count => format!(
                "the number of ways to pick {} such that {}",
                each(""),
                self.last_part(body)
            ),
            Fold::Sum => format!("the sum of {} over {}", term(), each("every ")),
            Fold::Product => format!("the product of {} over {}", term(), each("every ")),
        }
    }

    /// `k from 1 to 9`, or `(m, d) in {…}`.
    fn binder(self, Binder { names, width, from }: &Binder) -> String {
        let names = Vec::from_iter(names.iter().map(|name| &*name.text)).join(", ");
        let names = if *width > 1 { format!("({names})") } else { names };
        format!("{names} {}", self.source(from))
    }

    /// `from 1 to 9`, `in {1, 2}` or `in the list L`.
    pub(super) fn source(self, values: &Values) -> String {
        match values {
            Values::Range(first, Some(last)) => {
                format!("from {} to {}", self.side(first), self.side(last))
            }
            Values::Range(first, None) => format!("from {} upwards", self.side(first)),
            Values::List(items) => format!("in {{{}}}", self.with_commas(items)),
            Values::Named(name) => format!("in the list {}", self.symbol(&name.text)),
        }
    }
}
