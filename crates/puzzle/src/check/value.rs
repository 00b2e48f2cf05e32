//! Gives each expression its meaning, and each value its type: integer or string.

use super::Checker;
use super::meaning::Meaning;
use crate::arithmetic::Op;
use crate::error::{Fault, Span};
use crate::model::{Extent, Formula, FormulaId, Note, Term, Typed};
use crate::syntax::When;
use crate::syntax::{self, Expr, Node, Operator};
use crate::value::Kind;

impl Checker<'_> {
    fn meaning(&mut self, expr: &Expr) -> Result<Meaning, Fault> {
        self.allow_parts(u64::from(!self.names.locals.is_empty()), expr.span)?;
        self.depth += 1;
        let meaning = self.node(expr);
        self.depth -= 1;
        meaning
    }

    fn node(&mut self, expr: &Expr) -> Result<Meaning, Fault> {
        let span = expr.span;
        let (term, kind) = match &expr.node {
            Node::Integer(value) => (Term::Constant(*value), Kind::Integer),
            Node::String(text) => (Term::Constant(self.string_cell(text)), Kind::String),
            Node::Arithmetic(first, rest) => (self.chain(first, rest)?, Kind::Integer),
            Node::Negative(operand) => {
                let zero = self.model.arena.term(Term::Constant(0));
                let link = (Op::Subtract, self.integer(operand)?.term, span);
                (Term::Chain(zero, vec![link]), Kind::Integer)
            }
            Node::Power(base, exponent) => {
                let (start, span) = (self.integer(base)?.term, base.span.to(exponent.span));
                let link = (Op::Power, self.integer(exponent)?.term, span);
                (Term::Chain(start, vec![link]), Kind::Integer)
            }
            Node::Parameter(name) | Node::Defined(name) | Node::Name(name) => {
                return self.named(name, span);
            }
            Node::Call(name, _, arguments) => return self.call(name, arguments, span),
            Node::Quantifier(quantifier) => return self.quantifier(quantifier, span),
            Node::Row(_) => {
                let hint = "treat its values one at a time";
                return Err(span.fault("a row where one value belongs", hint));
            }
            Node::Logic(logic) => return self.logic(logic, span).map(Meaning::Formula),
        };
        Ok(Meaning::Value(self.typed(term, kind, span)))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Term, Fault> {
        let start = self.integer(first)?.term;
        let links = rest.iter().map(|(operator, operand)| {
            let op = match operator {
                Operator::Add => Op::Add,
                Operator::Subtract => Op::Subtract,
                Operator::Multiply => Op::Multiply,
                Operator::Divide => Op::Divide,
                Operator::Remainder => Op::Remainder,
            };
            Ok((op, self.integer(operand)?.term, first.span.to(operand.span)))
        });
        Ok(Term::Chain(start, links.collect::<Result<_, Fault>>()?))
    }

    fn named(&mut self, name: &str, span: Span) -> Result<Meaning, Fault> {
        let Some(meaning) = self.names.get(name, span).cloned() else {
            let hint =
                "declare it first with `choose`, `param` or `let`, or put a string in quotes";
            let hint = syntax::for_unknown_name(name).unwrap_or(hint);
            return Err(self.names.unknown("name", name, span, hint));
        };
        let extent = self.extent(&meaning);
        let is_under_a_mention = self.names.local(name).is_some_and(|l| l.mentions < self.mentions);
        if is_under_a_mention && !extent.is_constant() {
            let message = format!(
                "`{name}` depends on the real choice, so it cannot be used under `knows`, `initially` or `previously`"
            );
            let hint = "a name is a value and not a piece of text; give it constants, as in `some(k in 1..9: k <= x and {A} knows that x = k)`";
            return Err(span.fault(message, hint));
        }
        // A value takes the place of its name, which was one part.
        let copied = extent.nodes - u64::from(matches!(meaning, Meaning::Value(_)));
        self.allow_copy(copied, span).map(|()| meaning)
    }

    pub(super) fn extent(&self, meaning: &Meaning) -> Extent {
        match meaning {
            Meaning::Value(value) => value.term.extent(&self.model.arena).clone(),
            Meaning::Formula(formula) => formula.extent(&self.model.arena).clone(),
            Meaning::Player(_) | Meaning::List(_) | Meaning::Function(_) => Extent::default(),
        }
    }

    pub(super) fn value_or_formula(&mut self, expr: &Expr) -> Result<Meaning, Fault> {
        match self.meaning(expr)? {
            formula @ Meaning::Formula(_) => Ok(formula),
            other => self.as_value(other, expr.span).map(Meaning::Value),
        }
    }

    pub(super) fn formula(&mut self, expr: &Expr) -> Result<FormulaId, Fault> {
        self.meaning(expr).and_then(|meaning| self.as_formula(meaning, expr.span))
    }

    pub(super) fn as_formula(&mut self, meaning: Meaning, span: Span) -> Result<FormulaId, Fault> {
        if let Meaning::Formula(formula) = meaning {
            return Ok(formula);
        }
        let is_string = self.as_value(meaning, span)?.kind == Kind::String;
        let found = if is_string { "a string" } else { "a number" };
        let hint =
            "compare it, as in `x > 0`; several values are written `sees x, y` and `knows (x, y)`";
        Err(span.fault(format!("{found} where a formula belongs"), hint))
    }

    /// Expressions, of which any may be a row of several.
    pub(super) fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Typed>, Fault> {
        exprs.iter().flat_map(Expr::cells).map(|cell| self.value(cell)).collect()
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Typed, Fault> {
        self.meaning(expr).and_then(|meaning| self.as_value(meaning, expr.span))
    }

    pub(super) fn as_value(&mut self, meaning: Meaning, span: Span) -> Result<Typed, Fault> {
        let name = || self.model.source.quote(span);
        let (what, hint) = match meaning {
            Meaning::Value(value) => return Ok(Typed { span, ..value }),
            Meaning::Formula(formula) => return Ok(self.truth(formula, span)),
            Meaning::Player(_) => {
                ("player", format!("write `{} knows`, for each player in turn", name()))
            }
            Meaning::List(_) => {
                ("list", "a list stands only after `in`; write out its items".to_owned())
            }
            Meaning::Function(_) => ("function", format!("write `{}(…)`", name())),
        };
        Err(span.fault(format!("`{}` is a {what}, not a value", name()), hint))
    }

    /// A formula as 1 or 0.
    pub(super) fn truth(&mut self, mut formula: FormulaId, span: Span) -> Typed {
        // Mentions are worked out before any loop around them begins.
        let extent = formula.extent(&self.model.arena);
        if !extent.is_plain() && extent.outer_loop.is_none() {
            let names = self.names.locals.iter().filter_map(|local| match local.meaning {
                Meaning::Value(value) => Some((local.span, value)),
                _ => None,
            });
            let names = names.filter(|(_, v)| v.term.extent(&self.model.arena).is_constant());
            if let names @ [_, ..] = &Vec::from_iter(names)[..] {
                formula = self.add(Formula::Noted(formula, Note::Instance(span, names.into())));
            }
            formula = self.add(Formula::Earlier(When::Now, formula, span));
        }
        self.typed(Term::Truth(formula), Kind::Integer, span)
    }

    pub(super) fn integer(&mut self, expr: &Expr) -> Result<Typed, Fault> {
        let value = self.value(expr)?;
        if value.kind == Kind::String {
            let hint = "a string can be compared with = or !=, or given to `letter` or `length`";
            return Err(expr.span.fault("a string in arithmetic", hint));
        }
        Ok(value)
    }

    /// Refuses `values` that mention a player, for a statement other than `say` and `ask`.
    pub(super) fn check_plain(&self, values: &[Typed]) -> Result<(), Fault> {
        let hint = "what a player knows counts as 1 or 0 only in `say` and `ask`";
        match values.iter().find(|value| !value.term.extent(&self.model.arena).is_plain()) {
            Some(value) => {
                Err(value.span.fault("this cannot speak of players or the dialogue", hint))
            }
            None => Ok(()),
        }
    }

    pub(super) fn typed(&mut self, term: Term, kind: Kind, span: Span) -> Typed {
        Typed { term: self.model.arena.term(term), kind, span }
    }

    pub(super) fn string_cell(&self, text: &str) -> i64 {
        self.model.strings.partition_point(|known| **known < *text) as i64
    }
}
