//! Checks calls.

use super::Checker;
use super::meaning::Meaning;
use crate::arithmetic::Op;
use crate::error::{Cause, Fault, Span};
use crate::functions::{Body, FUNCTIONS, Function};
use crate::model::{Formula, Note, Term};
use crate::syntax::{Expr, Name};
use crate::value::Kind;

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Meaning, Fault> {
        let check_count = |(least, takes_more): (usize, bool), example: &dyn Fn() -> String| {
            if arguments.len() == least || (arguments.len() > least && takes_more) {
                return Ok(());
            }
            let more = if takes_more { " or more" } else { "" };
            let hint = format!("it takes {least}{more}, as in `{}`", example());
            Err(span.fault(format!("`{}` has the wrong number of values", name.text), hint))
        };
        if let Some(Meaning::Function(function)) = self.names.global(&name.text, name.span) {
            let names = || Vec::from_iter(function.parameters.iter().map(|p| &*p.text)).join(", ");
            check_count((function.parameters.len(), false), &|| {
                format!("{}({})", name.text, names())
            })?;
            return self.call_defined(&function.clone(), arguments, span);
        }
        let function = Function::named(&name.text).ok_or_else(|| self.unknown_function(name))?;
        check_count(function.body.arity(), &|| function.example.to_owned())?;
        self.call_built_in(function, arguments, span)
    }

    fn unknown_function(&self, Name { text, span }: &Name) -> Fault {
        let file_end = Span { start: usize::MAX, end: usize::MAX };
        if let Some(Meaning::Function(_)) = self.names.global(text, file_end) {
            let hint = "use `count`, `sum` or `product` to go through a range";
            let fault = span.fault("a function cannot call itself, or a later one", hint);
            return Fault { cause: Cause::UnknownName, ..fault };
        }
        let names = Vec::from_iter(FUNCTIONS.iter().map(|function| function.name)).join(", ");
        let hint = format!(
            "the functions are {names}, and those that an earlier `let` defines; and a product needs its `*`"
        );
        self.names.unknown("function", text, *span, &hint)
    }

    fn call_built_in(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Meaning, Fault> {
        let test = |this: &mut Self, formula| {
            Ok(Meaning::Formula(this.add(Formula::Noted(formula, Note::Test(span)))))
        };
        let (term, kind) = match function.body {
            Body::Unary(op) => (self.unary(op, &arguments[0], span)?, Kind::Integer),
            Body::Binary(op) | Body::Fold(op) => {
                let first = self.integer(&arguments[0])?.term;
                let rest = arguments[1..].iter().map(|a| Ok((op, self.integer(a)?.term, span)));
                (Term::Chain(first, rest.collect::<Result<_, Fault>>()?), Kind::Integer)
            }
            Body::Letter => (self.spelling(function, arguments, span)?, Kind::String),
            Body::Length => (self.spelling(function, arguments, span)?, Kind::Integer),
            Body::Distinct => {
                return self.distinct(arguments, span).and_then(|all| test(self, all));
            }
            Body::Test(op) => {
                let (value, arena) = (self.unary(op, &arguments[0], span)?, &mut self.model.arena);
                let value = arena.term(value);
                let is_one = arena.equals(value, 1, span);
                return test(self, is_one);
            }
        };
        Ok(Meaning::Value(self.typed(term, kind, span)))
    }

    fn unary(&mut self, op: Op, argument: &Expr, span: Span) -> Result<Term, Fault> {
        let unused = self.model.arena.term(Term::Constant(0));
        Ok(Term::Chain(self.integer(argument)?.term, vec![(op, unused, span)]))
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
        Ok(Term::Spelling(string.term, place.map(|place| place.term), span))
    }
}
