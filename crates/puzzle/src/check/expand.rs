//! Checks the functions that a file defines, and quantifiers. Both give names to values, and both
//! are written out: the body is checked anew for each call, and for each item of a list.

use super::Checker;
use super::meaning::{List, Meaning};
use super::names::Local;
use crate::error::{Cause, Fault, Span};
use crate::functions::Fold;
use crate::limits;
use crate::model::{FIRST_LOOP, Formula, Loop, Note, Term, Typed};
use crate::syntax::{Definition, Expr, Name, Quantifier};
use crate::value::Kind;

/// A range of constants is written out if that makes no more copies of the body than this, since
/// the solver can see into the copies and not into a loop.
const FEW_COPIES: u64 = 1_000;

type Checked = Result<Meaning, Fault>;

/// Where the check of a quantifier has got to.
#[derive(Clone, Copy)]
struct Rest<'q> {
    quantifier: &'q Quantifier,
    span: Span,
    /// The number of a binder, and how many of its names have values.
    binder: usize,
    bound: usize,
}

impl Checker<'_> {
    /// Looks for unknown names in a function, which may never be called. Any other fault depends on
    /// the values that it is given.
    pub(super) fn try_function(&mut self, function: &Definition, span: Span) -> Result<(), Fault> {
        self.check_distinct(&function.parameters)?;
        let one = Meaning::Value(self.typed(Term::Constant(1), Kind::Integer, span));
        match self.apply(function, vec![one; function.parameters.len()], span) {
            Err(fault) if fault.cause == Cause::UnknownName => Err(fault),
            Err(fault) if self.is_too_large() => Err(Fault { span: Some(span), ..fault }),
            _ => Ok(()),
        }
    }

    pub(super) fn call_defined(
        &mut self,
        function: &Definition,
        arguments: &[Expr],
        span: Span,
    ) -> Checked {
        let arguments = arguments.iter().map(|argument| self.value_or_formula(argument));
        let arguments = arguments.collect::<Result<_, _>>()?;
        self.apply(function, arguments, span).map_err(|mut fault| {
            if self.names.locals.is_empty() {
                let line = self.model.source.line_number(span);
                fault.error.message += &format!(", in the call on line {line}");
            }
            fault
        })
    }

    fn apply(&mut self, function: &Definition, arguments: Vec<Meaning>, span: Span) -> Checked {
        let callers = std::mem::take(&mut self.names.locals);
        let result = self.with_names(&function.parameters, arguments, span, |this| {
            this.value_or_formula(&function.body)
        });
        self.names.locals = callers;
        result
    }

    fn check_distinct(&self, names: &[Name]) -> Result<(), Fault> {
        if let Some(extra) = names.get(limits::VARIABLES) {
            let message = format!("there are more than {} names", limits::VARIABLES);
            return Err(extra.span.fault(message, "use fewer"));
        }
        let repeats = |(i, name): &(usize, &Name)| names[..*i].iter().any(|n| n.text == name.text);
        let repeated = names.iter().enumerate().find(repeats);
        repeated.map_or(Ok(()), |(_, name)| Err(self.names.taken(name, name.span)))
    }

    /// Checks a `body` in which the `names` have these `meanings`.
    fn with_names(
        &mut self,
        names: &[Name],
        meanings: Vec<Meaning>,
        span: Span,
        body: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        self.allow_depth(self.depth, span)?;
        let (outer, mut shown) = (self.names.locals.len(), Vec::new());
        for (name, meaning) in names.iter().zip(meanings) {
            if let Meaning::Value(value) = meaning
                && value.term.extent(&self.model.arena).is_plain()
            {
                shown.push((name.span, value));
            }
            let mentions = self.mentions;
            self.names.locals.push(Local {
                name: name.text.clone(),
                span: name.span,
                meaning,
                mentions,
            });
        }
        self.depth += 1;
        let result = self.allow_parts(1, span).and_then(|()| body(self));
        self.depth -= 1;
        self.names.locals.truncate(outer);
        let meaning = match result? {
            Meaning::Formula(part) => {
                Meaning::Formula(self.add(Formula::Noted(part, Note::Instance(span, shown))))
            }
            value => value,
        };
        self.allow_depth(self.extent(&meaning).depth, span).map(|()| meaning)
    }

    pub(super) fn quantifier(&mut self, quantifier: &Quantifier, span: Span) -> Checked {
        self.next_binder(Rest { quantifier, span, binder: 0, bound: 0 })
    }

    fn next_binder(&mut self, rest: Rest) -> Checked {
        let Quantifier { fold, binders, body } = rest.quantifier;
        if let Some(binder) = binders.get(rest.binder) {
            self.check_distinct(&binder.names)?;
            let list = self.list_of(binder.width, &binder.from)?;
            return self.next_name(rest, &list);
        }
        Ok(match fold {
            Fold::Some | Fold::Every => Meaning::Formula(self.formula(body)?),
            Fold::Count => self.formula(body).map(|f| Meaning::Value(self.truth(f, body.span)))?,
            Fold::Sum | Fold::Product => Meaning::Value(self.integer(body)?),
        })
    }

    /// Takes the next name, or row of names, through `list`.
    fn next_name(&mut self, rest: Rest, list: &List) -> Checked {
        let span = rest.span;
        let ends = match list {
            List::Rows(rows) => {
                let items = rows.iter().map(|(row, _)| row.clone()).collect();
                return self.written_out(rest, list, items);
            }
            List::Range(first, Some(last)) => [*first, *last],
            List::Range(_, None) => {
                return Err(
                    span.fault("this range has no end", "give it one; it may use variables")
                );
            }
        };
        let arena = &self.model.arena;
        let [Some(first), Some(last)] = ends.map(|end| {
            end.term.extent(arena).is_constant().then(|| end.term.value(arena, &|_| 0).ok())?
        }) else {
            return self.looped(rest, list, ends);
        };
        let length = (first..=last).size_hint().0 as u64;
        let constant = |this: &mut Self, n| this.typed(Term::Constant(n), Kind::Integer, span);
        let (outer, copies) = (self.copies, self.copies.saturating_mul(length));
        if copies > limits::LOOP_STEPS {
            return Err(self.model.arena.loops.refusal(span));
        } else if copies > FEW_COPIES {
            let ends = [first, last].map(|end| constant(self, end));
            self.copies = copies;
            let looped = self.looped(rest, list, ends);
            self.copies = outer;
            // A loop fails if the name is used under `knows`, where it must be a constant.
            if !looped.as_ref().is_err_and(|fault| fault.cause == Cause::Other) {
                return looped;
            }
        }
        self.allow_parts(length, span)?;
        let items = (first..=last).map(|item| vec![constant(self, item)]).collect();
        self.written_out(rest, list, items)
    }

    /// The rest of the quantifier, for one `item` of `list`.
    fn instance(&mut self, rest: Rest, list: &List, item: Vec<Typed>) -> Checked {
        let (names, bound) = (&rest.quantifier.binders[rest.binder].names, rest.bound + item.len());
        let meanings = item.into_iter().map(Meaning::Value).collect();
        self.with_names(&names[rest.bound..bound], meanings, rest.span, |this| {
            match bound < names.len() {
                true => this.next_name(Rest { bound, ..rest }, list),
                false => this.next_binder(Rest { binder: rest.binder + 1, bound: 0, ..rest }),
            }
        })
    }

    fn written_out(&mut self, rest: Rest, list: &List, items: Vec<Vec<Typed>>) -> Checked {
        let (fold, span, outer) = (rest.quantifier.fold, rest.span, self.copies);
        self.copies = outer.saturating_mul(items.len() as u64);
        let parts = items.into_iter().map(|item| self.instance(rest, list, item));
        let parts = parts.collect::<Result<Vec<_>, _>>();
        self.copies = outer;
        let parts = parts?.into_iter();
        if fold.settling_truth().is_some() {
            let parts = parts.map(|part| self.as_formula(part, span)).collect::<Result<_, _>>()?;
            let all = if fold == Fold::Some { Formula::Any(parts) } else { Formula::All(parts) };
            let all = self.add(all);
            return Ok(Meaning::Formula(self.add(Formula::Noted(all, Note::Quantifier(span)))));
        }
        let (start, op) = fold.start_and_op();
        let links = parts.map(|part| Ok((op, self.as_value(part, span)?.term, span)));
        let links = links.collect::<Result<_, Fault>>()?;
        let start = self.model.arena.term(Term::Constant(start));
        Ok(Meaning::Value(self.typed(Term::Chain(start, links), Kind::Integer, span)))
    }

    fn looped(&mut self, rest: Rest, list: &List, ends: [Typed; 2]) -> Checked {
        let (fold, span, variable) = (rest.quantifier.fold, rest.span, FIRST_LOOP + self.loops);
        let item = self.typed(Term::Variable(variable), Kind::Integer, span);
        self.loops += 1;
        let body = self.instance(rest, list, vec![item]);
        self.loops -= 1;
        let (body, ends) = (self.as_value(body?, span)?.term, ends.map(|end| end.term));
        let each = Term::Loop(Loop { fold, variable, ends, body, span }.into());
        let (value, arena) = (self.typed(each, Kind::Integer, span), &mut self.model.arena);
        if fold.settling_truth().is_none() {
            return Ok(Meaning::Value(value));
        }
        let is_true = arena.equals(value.term, 1, span);
        Ok(Meaning::Formula(self.add(Formula::Noted(is_true, Note::Quantifier(span)))))
    }
}
