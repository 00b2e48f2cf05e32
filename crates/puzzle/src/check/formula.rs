//! Checks formulas, and turns each form of the language into the few that the model has.

use super::Checker;
use super::names::Meaning;
use crate::arithmetic::Relation;
use crate::error::{Fault, Span};
use crate::functions::{Body, Function};
use crate::model::{Formula, Kind, Term, Topic, Typed, When};
use crate::syntax::{self, Expr, Node, Subject, Values};

impl Checker<'_> {
    pub(super) fn formula(&self, expr: &Expr) -> Result<Formula, Fault> {
        self.as_formula(expr)?.ok_or_else(|| match self.value(expr) {
            Ok(value) => {
                let found = if value.kind == Kind::String { "a string" } else { "a number" };
                let hint = "compare it, as in `x > 0`; several values are written `sees x, y` and `knows (x, y)`";
                expr.span.fault(format!("{found} where a formula belongs"), hint)
            }
            Err(fault) => fault,
        })
    }

    /// `None` if `expr` is a value and not a formula.
    pub(super) fn as_formula(&self, expr: &Expr) -> Result<Option<Formula>, Fault> {
        let each = |parts: &[Expr]| -> Result<Vec<Formula>, Fault> {
            parts.iter().map(|part| self.formula(part)).collect()
        };
        Ok(Some(match &expr.node {
            Node::And(parts) => Formula::All(each(parts)?),
            Node::Or(parts) => Formula::Any(each(parts)?),
            // `a implies b implies c` is `not a or not b or c`.
            Node::Implies(parts) => {
                let mut premises = each(parts)?;
                let conclusion = premises.pop();
                Formula::Any(premises.into_iter().map(negation).chain(conclusion).collect())
            }
            Node::Not(part) => negation(self.formula(part)?),
            Node::Earlier(when, part) => {
                Formula::Earlier(*when, self.formula(part)?.into(), expr.span)
            }
            Node::Comparison(first, rest) => self.comparisons(first, rest)?,
            Node::In { item, is_denied, values } => {
                let is_in = self.membership(item, values)?;
                Formula::Fact(if *is_denied { negation(is_in) } else { is_in }.into(), expr.span)
            }
            Node::Knows { subject, is_denied, topic } => {
                self.knowledge(subject, *is_denied, topic, expr.span)?
            }
            Node::Name(name) => match self.names.get(name) {
                Some(Meaning::Formula(formula)) => {
                    self.allow_copy(formula.extent().nodes, expr.span)?;
                    formula.clone()
                }
                _ => return Ok(None),
            },
            Node::Call(name, arguments) => {
                let test = match self.function(name, arguments, expr.span)? {
                    Function { body: Body::Distinct, .. } => self.distinct(arguments, expr.span)?,
                    Function { body: Body::Test(op), .. } => {
                        let [one_or_zero, one] =
                            [self.unary(*op, &arguments[0], expr.span)?, Term::Constant(1)]
                                .map(|term| Typed { term, kind: Kind::Integer, span: expr.span });
                        Formula::Compare(one_or_zero, Relation::EQUAL, one)
                    }
                    _ => return Ok(None),
                };
                Formula::Fact(test.into(), expr.span)
            }
            Node::Integer(_) | Node::String(_) | Node::Row(_) | Node::Arithmetic(..) => {
                return Ok(None);
            }
        }))
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparisons(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<Formula, Fault> {
        let (mut left, mut links) = (self.value(first)?, Vec::new());
        for (place, (relation, right)) in (1..).zip(rest) {
            let right = self.value(right)?;
            if place == rest.len() {
                links.push(self.compare(left, *relation, right)?);
                break;
            }
            let copy = self.copy(&right)?;
            links.push(self.compare(std::mem::replace(&mut left, copy), *relation, right)?);
        }
        Ok(if links.len() == 1 { links.remove(0) } else { Formula::All(links) })
    }

    fn compare(&self, left: Typed, relation: Relation, right: Typed) -> Result<Formula, Fault> {
        let span = left.span.to(right.span);
        if left.kind != right.kind {
            let hint = "both sides must be of one kind";
            return Err(span.fault("this compares a string with an integer", hint));
        } else if left.kind == Kind::String && relation.less != relation.greater {
            return Err(span.fault("strings have no order", "compare them with = or !="));
        }
        if ![&left, &right].iter().any(|side| matches!(side.term, Term::Spelling(_))) {
            [&left, &right].into_iter().try_for_each(|side| self.check_letter_case(side))?;
        }
        Ok(Formula::Compare(left, relation, right))
    }

    /// Refuses a string that could never match because only its letter case is wrong.
    fn check_letter_case(&self, value: &Typed) -> Result<(), Fault> {
        let (&Term::Constant(cell), Kind::String) = (&value.term, value.kind) else {
            return Ok(());
        };
        let text = &self.model.strings[cell as usize];
        match self.listed.get(&text.to_lowercase()).filter(|spellings| !spellings.contains(text)) {
            Some(spellings) => {
                let hint = format!("did you mean \"{}\"?", spellings.first().unwrap_or(text));
                Err(value.span.fault(format!("no variable can be \"{text}\""), hint))
            }
            None => Ok(()),
        }
    }

    fn membership(&self, item: &Expr, values: &Values) -> Result<Formula, Fault> {
        match values {
            Values::Range(first, last) => {
                let item = self.value(item)?;
                let ends = [(Relation::AT_LEAST, first)].into_iter();
                let ends = ends.chain(last.iter().map(|last| (Relation::AT_MOST, last)));
                let tests = ends.map(|(relation, end)| {
                    self.compare(self.copy(&item)?, relation, self.value(end)?)
                });
                tests.collect::<Result<_, _>>().map(Formula::All)
            }
            Values::List(rows) => {
                let cells = self.values(std::slice::from_ref(item))?;
                let is_row = |row| {
                    let pairs = cells.iter().zip(self.list_row(row, cells.len())?);
                    let tests = pairs.map(|(cell, value)| {
                        self.compare(self.copy(cell)?, Relation::EQUAL, value)
                    });
                    tests.collect::<Result<_, _>>().map(Formula::All)
                };
                rows.iter().map(is_row).collect::<Result<_, _>>().map(Formula::Any)
            }
        }
    }

    fn distinct(&self, arguments: &[Expr], span: Span) -> Result<Formula, Fault> {
        let values: Vec<Typed> =
            arguments.iter().map(|a| self.value(a)).collect::<Result<_, _>>()?;
        let mut tests = Vec::new();
        for (index, right) in values.iter().enumerate() {
            self.allow_copy(index as u64, span)?;
            for left in &values[..index] {
                tests.push(self.compare(self.copy(left)?, Relation::UNEQUAL, self.copy(right)?)?);
            }
        }
        Ok(Formula::All(tests))
    }

    fn knowledge(
        &self,
        subject: &Subject,
        is_denied: bool,
        topic: &syntax::Topic,
        span: Span,
    ) -> Result<Formula, Fault> {
        let players = match subject {
            Subject::Player(name) => self.names.player(name).map(|player| player..player + 1)?,
            _ if self.model.players.is_empty() => {
                let hint = "declare the players first, with lines such as `Sam sees x + y`";
                return Err(span.fault("there is no player yet", hint));
            }
            _ => 0..self.model.players.len(),
        };
        let topic = match topic {
            syntax::Topic::Everything => Topic::Everything,
            syntax::Topic::Value(value) => {
                Topic::Values(self.values(std::slice::from_ref(value))?, value.span)
            }
            syntax::Topic::That(part) => Topic::That(self.formula(part)?.into(), part.span),
            syntax::Topic::Whether(part) => Topic::Whether(self.formula(part)?.into(), part.span),
        };
        self.allow_copy((players.len() as u64 - 1) * (topic.extent().nodes + 1), span)?;
        let mut each = Vec::from_iter(players.map(|player| {
            let knows = Formula::Knows(player, topic.clone(), span);
            if is_denied { negation(knows) } else { knows }
        }));
        Ok(match subject {
            Subject::Player(_) => each.remove(0),
            Subject::Everybody => Formula::All(each),
            Subject::Somebody => Formula::Any(each),
            Subject::Nobody => negation(Formula::Any(each)),
        })
    }

    /// Checks that `formula` can be said after `says` statements, and notes how far it looks back.
    /// It is reached by looking `back` over that many.
    pub(super) fn place(&mut self, formula: &Formula, says: u64, back: usize) -> Result<(), Fault> {
        match formula {
            Formula::Earlier(When::Initially, part, _) => self.place(part, 0, 0),
            Formula::Earlier(When::Previously, _, span) if says == 0 => {
                let hint = "it means before the latest `say`, so one must come first";
                Err(span.fault("`previously` before any `say`", hint))
            }
            Formula::Earlier(When::Previously, part, _) => {
                self.model.memory = self.model.memory.max(back + 1);
                self.place(part, says - 1, back + 1)
            }
            Formula::Knows(_, topic, _) => {
                topic.formula().map_or(Ok(()), |part| self.place(part, says, back))
            }
            _ => formula.parts().iter().try_for_each(|part| self.place(part, says, back)),
        }
    }
}

fn negation(formula: Formula) -> Formula {
    Formula::Not(formula.into())
}
