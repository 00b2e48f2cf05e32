//! Gives each expression its type: integer or string.

use super::Checker;
use super::names::Meaning;
use crate::arithmetic::Op;
use crate::error::{Fault, Span};
use crate::functions::{Body, FUNCTIONS, Function};
use crate::limits;
use crate::model::{Kind, Term, TermId, Typed};
use crate::syntax::{Expr, Name, Node};

impl Checker<'_> {
    /// Expressions, of which any may be a row of several.
    pub(super) fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Typed>, Fault> {
        exprs.iter().flat_map(Expr::cells).map(|cell| self.value(cell)).collect()
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Typed, Fault> {
        let span = expr.span;
        if let Some(formula) = self.as_formula(expr)? {
            if !formula.extent(&self.model.arena).is_plain() {
                let hint = "only a formula that mentions no player counts as 1 or 0; after `knows`, write `that` or `whether`";
                return Err(span.fault("a formula where a value belongs", hint));
            }
            return Ok(self.typed(Term::Truth(formula), Kind::Integer, span));
        }
        let (term, kind) = match &expr.node {
            Node::Integer(value) => (Term::Constant(*value), Kind::Integer),
            Node::String(text) => (Term::Constant(self.string_cell(text)), Kind::String),
            Node::Name(name) => return self.named_value(name, span),
            Node::Arithmetic(first, rest) => {
                let start = self.integer(first)?;
                let steps = rest.iter().map(|(op, operand)| {
                    Ok((*op, self.integer(operand)?, first.span.to(operand.span)))
                });
                (Term::Chain(start, steps.collect::<Result<_, Fault>>()?), Kind::Integer)
            }
            Node::Call(name, arguments) => self.call(name, arguments, span)?,
            _ => {
                let hint = "treat its values one at a time";
                return Err(span.fault("a row where one value belongs", hint));
            }
        };
        Ok(self.typed(term, kind, span))
    }

    pub(super) fn typed(&mut self, term: Term, kind: Kind, span: Span) -> Typed {
        Typed { term: self.model.arena.term(term), kind, span }
    }

    fn string_cell(&self, text: &str) -> i64 {
        self.model.strings.partition_point(|known| **known < *text) as i64
    }

    fn named_value(&mut self, name: &str, span: Span) -> Result<Typed, Fault> {
        match self.names.get(name) {
            Some(&Meaning::Value(value)) => {
                self.allow_copy(value.term.extent(&self.model.arena).nodes - 1, span)?;
                Ok(Typed { span, ..value })
            }
            Some(Meaning::Player(_) | Meaning::Formula(_)) => Err(span.fault(
                format!("`{name}` is a player, not a value"),
                format!("write `{name} knows`, for each player in turn"),
            )),
            None => {
                let hint =
                    "declare it first with `choose`, `param` or `let`, or put a string in quotes";
                Err(self.names.unknown(
                    name,
                    span,
                    crate::syntax::for_unknown_name(name).unwrap_or(hint),
                ))
            }
        }
    }

    pub(super) fn integer(&mut self, expr: &Expr) -> Result<TermId, Fault> {
        let value = self.value(expr)?;
        if value.kind == Kind::String {
            let hint = "a string can be compared with = or !=, or given to `letter` or `length`";
            return Err(expr.span.fault("a string in arithmetic", hint));
        }
        Ok(value.term)
    }

    /// The `width` values of one item of a list.
    pub(super) fn list_row(&mut self, item: &Expr, width: usize) -> Result<Vec<Typed>, Fault> {
        let cells = item.cells();
        if cells.len() != width {
            let values = if cells.len() == 1 { "value" } else { "values" };
            let message =
                format!("this item has {} {values}, where {width} should be", cells.len());
            return Err(item.span.fault(message, "write `(a, b) in {(1, 2), (3, 4)}`"));
        }
        let value = |cell: &Expr| match &cell.node {
            Node::Name(name) if self.names.get(name).is_none() => {
                let hint =
                    format!("put a string in quotes, as in \"{name}\", or declare the name first");
                Err(cell.span.fault(format!("unknown name `{name}`"), hint))
            }
            _ => self.value(cell),
        };
        cells.iter().map(value).collect()
    }

    /// The function of a call, once its number of `arguments` is known to be right.
    pub(super) fn function(
        &self,
        name: &Name,
        arguments: &[Expr],
        call: Span,
    ) -> Result<&'static Function, Fault> {
        let function = Function::named(&name.text).ok_or_else(|| {
            let names = Vec::from_iter(FUNCTIONS.iter().map(|function| function.name)).join(", ");
            let hint = format!("the functions are {names}; and a product needs its `*`");
            name.span.fault(format!("unknown function `{}`", name.text), hint)
        })?;
        let (least, takes_more) = function.body.arity();
        if arguments.len() < least || (arguments.len() > least && !takes_more) {
            let more = if takes_more { " or more" } else { "" };
            let hint = format!("it takes {least}{more}, as in `{}`", function.example);
            return Err(call.fault(format!("`{}` has the wrong number of values", name.text), hint));
        }
        Ok(function)
    }

    fn call(&mut self, name: &Name, arguments: &[Expr], span: Span) -> Result<(Term, Kind), Fault> {
        let function = self.function(name, arguments, span)?;
        Ok(match function.body {
            Body::Unary(op) | Body::Test(op) => {
                (self.unary(op, &arguments[0], span)?, Kind::Integer)
            }
            Body::Binary(op) | Body::Fold(op) => {
                let first = self.integer(&arguments[0])?;
                let rest = arguments[1..].iter().map(|a| Ok((op, self.integer(a)?, span)));
                (Term::Chain(first, rest.collect::<Result<_, Fault>>()?), Kind::Integer)
            }
            Body::Letter => (self.spelling(function, arguments, span)?, Kind::String),
            Body::Length => (self.spelling(function, arguments, span)?, Kind::Integer),
            Body::Distinct => {
                return Err(span.fault("a formula where a value belongs", "compare it"));
            }
        })
    }

    pub(super) fn unary(&mut self, op: Op, argument: &Expr, span: Span) -> Result<Term, Fault> {
        let unused = self.model.arena.term(Term::Constant(0));
        Ok(Term::Chain(self.integer(argument)?, vec![(op, unused, span)]))
    }

    fn spelling(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Term, Fault> {
        let string = self.value(&arguments[0])?;
        if string.kind != Kind::String {
            let hint = format!("write `{}`; for a number there is `digit(n, 1)`", function.example);
            return Err(string.span.fault(format!("`{}` needs a string", function.name), hint));
        }
        let place = arguments.get(1).map(|place| self.integer(place)).transpose()?;
        if self.model.arena.letters.is_empty() {
            let letters =
                |text: &str| text.split_inclusive(|_| true).map(|l| self.string_cell(l)).collect();
            self.model.arena.letters =
                self.model.strings.iter().map(|text| letters(text)).collect();
        }
        Ok(Term::Spelling(string.term, place, span))
    }

    /// A value that is used once more.
    pub(super) fn copy(&mut self, value: Typed) -> Result<Typed, Fault> {
        self.allow_copy(value.term.extent(&self.model.arena).nodes, value.span).map(|()| value)
    }

    /// Counts `nodes` that are about to be written out once more. Copies of copies could otherwise
    /// make a short file endlessly long.
    pub(super) fn allow_copy(&mut self, nodes: u64, span: Span) -> Result<(), Fault> {
        self.copied = self.copied.saturating_add(nodes);
        if self.copied > limits::COPIED_PARTS {
            let message =
                format!("written out, the puzzle has over {} parts", limits::COPIED_PARTS);
            let hint =
                "each use of a `let`, and each player of an `everybody`, is a copy; use fewer";
            return Err(span.fault(message, hint));
        }
        Ok(())
    }
}
