//! Checks formulas, and turns each form of the language into the few that the model has.

use super::Checker;
use super::names::Meaning;
use crate::arithmetic::Relation;
use crate::error::{Fault, Span};
use crate::functions::Body;
use crate::model::{Arena, Formula, FormulaId, Kind, Term, Topic, Typed, When};
use crate::syntax::{self, Expr, Node, Subject, Values};

impl Checker<'_> {
    pub(super) fn formula(&mut self, expr: &Expr) -> Result<FormulaId, Fault> {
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
    pub(super) fn as_formula(&mut self, expr: &Expr) -> Result<Option<FormulaId>, Fault> {
        let span = expr.span;
        let formula = match &expr.node {
            Node::And(parts) => Formula::All(self.formulas(parts)?),
            Node::Or(parts) => Formula::Any(self.formulas(parts)?),
            // `a implies b implies c` is `not a or not b or c`.
            Node::Implies(parts) => {
                let mut premises = self.formulas(parts)?;
                let conclusion = premises.pop();
                let premises = premises.into_iter().map(|premise| self.denied(true, premise));
                Formula::Any(premises.chain(conclusion).collect())
            }
            Node::Not(part) => Formula::Not(self.formula(part)?),
            Node::Earlier(when, part) => Formula::Earlier(*when, self.formula(part)?, span),
            Node::Comparison(first, rest) => return self.comparisons(first, rest).map(Some),
            Node::In { item, is_denied, values } => {
                let is_in = self.membership(item, values)?;
                Formula::Fact(self.denied(*is_denied, is_in), span)
            }
            Node::Knows { subject, is_denied, topic } => {
                return self.knowledge(subject, *is_denied, topic, span).map(Some);
            }
            Node::Name(name) => {
                let Some(&Meaning::Formula(formula)) = self.names.get(name) else {
                    return Ok(None);
                };
                self.allow_copy(formula.extent(&self.model.arena).nodes, span)?;
                return Ok(Some(formula));
            }
            Node::Call(name, arguments) => match self.function(name, arguments, span)?.body {
                Body::Distinct => Formula::Fact(self.distinct(arguments, span)?, span),
                Body::Test(op) => {
                    let (test, arena) =
                        (self.unary(op, &arguments[0], span)?, &mut self.model.arena);
                    let [test, one] = [test, Term::Constant(1)].map(|term| arena.term(term));
                    Formula::Fact(arena.compare(test, Relation::EQUAL, one, span), span)
                }
                _ => return Ok(None),
            },
            Node::Integer(_) | Node::String(_) | Node::Row(_) | Node::Arithmetic(..) => {
                return Ok(None);
            }
        };
        Ok(Some(self.add(formula)))
    }

    fn formulas(&mut self, parts: &[Expr]) -> Result<Vec<FormulaId>, Fault> {
        parts.iter().map(|part| self.formula(part)).collect()
    }

    pub(super) fn add(&mut self, formula: Formula) -> FormulaId {
        self.model.arena.formula(formula)
    }

    fn denied(&mut self, is_denied: bool, formula: FormulaId) -> FormulaId {
        if is_denied { self.add(Formula::Not(formula)) } else { formula }
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparisons(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<FormulaId, Fault> {
        let (mut left, mut links) = (self.value(first)?, Vec::new());
        for (relation, right) in rest {
            let right = self.value(right)?;
            left = if links.is_empty() { left } else { self.copy(left)? };
            links.push(self.compare(std::mem::replace(&mut left, right), *relation, right)?);
        }
        Ok(if links.len() == 1 { links[0] } else { self.add(Formula::All(links)) })
    }

    fn compare(
        &mut self,
        left: Typed,
        relation: Relation,
        right: Typed,
    ) -> Result<FormulaId, Fault> {
        let span = left.span.to(right.span);
        if left.kind != right.kind {
            let hint = "both sides must be of one kind";
            return Err(span.fault("this compares a string with an integer", hint));
        } else if left.kind == Kind::String && relation.less != relation.greater {
            return Err(span.fault("strings have no order", "compare them with = or !="));
        }
        if ![&left, &right]
            .iter()
            .any(|side| matches!(self.model.arena[side.term], Term::Spelling(..)))
        {
            [&left, &right].into_iter().try_for_each(|side| self.check_letter_case(side))?;
        }
        Ok(self.add(Formula::Compare(left, relation, right)))
    }

    /// Refuses a string that could never match because only its letter case is wrong.
    fn check_letter_case(&self, value: &Typed) -> Result<(), Fault> {
        let (&Term::Constant(cell), Kind::String) = (&self.model.arena[value.term], value.kind)
        else {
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

    /// That each of some comparisons holds. Their left sides are used once more.
    fn all_of(&mut self, tests: Vec<(Typed, Relation, Typed)>) -> Result<FormulaId, Fault> {
        let tests = tests.into_iter().map(|(left, relation, right)| {
            self.copy(left).and_then(|left| self.compare(left, relation, right))
        });
        tests.collect::<Result<_, _>>().map(|tests| self.add(Formula::All(tests)))
    }

    fn membership(&mut self, item: &Expr, values: &Values) -> Result<FormulaId, Fault> {
        match values {
            Values::Range(first, last) => {
                let item = self.value(item)?;
                let mut tests = vec![(item, Relation::AT_LEAST, self.value(first)?)];
                if let Some(last) = last {
                    tests.push((item, Relation::AT_MOST, self.value(last)?));
                }
                self.all_of(tests)
            }
            Values::List(rows) => {
                let cells = self.values(std::slice::from_ref(item))?;
                let rows = rows.iter().map(|row| {
                    let pairs = cells.iter().zip(self.list_row(row, cells.len())?);
                    self.all_of(
                        pairs.map(|(&cell, value)| (cell, Relation::EQUAL, value)).collect(),
                    )
                });
                rows.collect::<Result<_, _>>().map(|rows| self.add(Formula::Any(rows)))
            }
        }
    }

    fn distinct(&mut self, arguments: &[Expr], span: Span) -> Result<FormulaId, Fault> {
        let (mut earlier, mut tests) = (Vec::new(), Vec::new());
        for argument in arguments {
            let right = self.value(argument)?;
            self.allow_copy(earlier.len() as u64, span)?;
            for &left in &earlier {
                tests.push((left, Relation::UNEQUAL, self.copy(right)?));
            }
            earlier.push(right);
        }
        self.all_of(tests)
    }

    fn knowledge(
        &mut self,
        subject: &Subject,
        is_denied: bool,
        topic: &syntax::Topic,
        span: Span,
    ) -> Result<FormulaId, Fault> {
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
            syntax::Topic::That(part) => Topic::That(self.formula(part)?, part.span),
            syntax::Topic::Whether(part) => Topic::Whether(self.formula(part)?, part.span),
        };
        let topic = self.model.arena.topic(topic);
        let nodes = topic.extent(&self.model.arena).nodes + 1;
        self.allow_copy((players.len() as u64 - 1) * nodes, span)?;
        let each = Vec::from_iter(players.map(|player| {
            let knows = self.add(Formula::Knows(player, topic, span));
            self.denied(is_denied, knows)
        }));
        let whole = match subject {
            Subject::Player(_) => return Ok(each[0]),
            Subject::Everybody => Formula::All(each),
            Subject::Somebody => Formula::Any(each),
            Subject::Nobody => Formula::Not(self.add(Formula::Any(each))),
        };
        Ok(self.add(whole))
    }
}

/// Checks that the `mentions` of a formula can be said after `says` statements, and returns how
/// many `say`s they look back over. They are reached by looking `back` over that many.
pub(super) fn memory(
    arena: &Arena,
    mentions: &[FormulaId],
    says: u64,
    back: usize,
) -> Result<usize, Fault> {
    mentions.iter().try_fold(back, |most, &mention| {
        let (inside, says, back) = match arena[mention] {
            Formula::Earlier(When::Previously, _, span) if says == 0 => {
                let hint = "it means before the latest `say`, so one must come first";
                return Err(span.fault("`previously` before any `say`", hint));
            }
            Formula::Earlier(When::Previously, part, _) => (part.extent(arena), says - 1, back + 1),
            Formula::Earlier(When::Initially, part, _) => (part.extent(arena), 0, 0),
            Formula::Knows(_, topic, _) => (topic.extent(arena), says, back),
            _ => return Ok(most),
        };
        Ok(most.max(memory(arena, &inside.mentions, says, back)?))
    })
}
