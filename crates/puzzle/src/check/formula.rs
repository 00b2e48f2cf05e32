//! Checks formulas, and turns each form of the language into the few that the model has.

use super::Checker;
use super::meaning::List;
use crate::arithmetic::Relation;
use crate::error::{Fault, Span};
use crate::model::{Arena, Formula, FormulaId, Note, Term, Topic, Typed};
use crate::syntax::When;
use crate::syntax::{self, Comparator, Expr, Logic, Share, Subject, Values};
use crate::value::Kind;

impl Checker<'_> {
    pub(super) fn logic(&mut self, logic: &Logic, span: Span) -> Result<FormulaId, Fault> {
        let formula = match logic {
            Logic::And(parts) => Formula::All(self.formulas(parts)?),
            Logic::Or(parts) => Formula::Any(self.formulas(parts)?),
            // `a implies b implies c` is `not a or not b or c`.
            Logic::Implies(parts) => {
                let mut premises = self.formulas(parts)?;
                let conclusion = premises.pop();
                let premises = premises.into_iter().map(|premise| self.denied(true, premise));
                Formula::Any(premises.chain(conclusion).collect())
            }
            Logic::Not(part) => Formula::Not(self.formula(part)?),
            Logic::Earlier(when, part) => {
                Formula::Earlier(*when, self.under_mention(|this| this.formula(part))?, span)
            }
            Logic::Comparison(first, rest) => return self.comparisons(first, rest),
            Logic::In { item, is_denied, values } => {
                let is_in = self.membership(item, values)?;
                Formula::Noted(self.denied(*is_denied, is_in), Note::Test(span))
            }
            Logic::Knows { subject, is_denied, topic } => {
                return self.under_mention(|this| this.knowledge(subject, *is_denied, topic, span));
            }
        };
        Ok(self.add(formula))
    }

    fn under_mention<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.mentions += 1;
        let checked = check(self);
        self.mentions -= 1;
        checked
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
    fn comparisons(
        &mut self,
        first: &Expr,
        rest: &[(Comparator, Expr)],
    ) -> Result<FormulaId, Fault> {
        let (mut left, mut links) = (self.value(first)?, Vec::new());
        for (comparator, right) in rest {
            let right = self.value(right)?;
            left = if links.is_empty() { left } else { self.copy(left)? };
            links.push(self.compare(
                std::mem::replace(&mut left, right),
                relation(*comparator),
                right,
            )?);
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
        let cells = self.values(std::slice::from_ref(item))?;
        match self.list_of(cells.len(), values)? {
            List::Range(first, last) => {
                let last = last.map(|last| (cells[0], Relation::AT_MOST, last));
                self.all_of(
                    [(cells[0], Relation::AT_LEAST, first)].into_iter().chain(last).collect(),
                )
            }
            List::Rows(rows) => {
                let rows = rows.iter().map(|(row, _)| {
                    let pairs = cells.iter().zip(row);
                    self.all_of(
                        pairs.map(|(&cell, &value)| (cell, Relation::EQUAL, value)).collect(),
                    )
                });
                rows.collect::<Result<_, _>>().map(|rows| self.add(Formula::Any(rows)))
            }
        }
    }

    pub(super) fn distinct(&mut self, arguments: &[Expr], span: Span) -> Result<FormulaId, Fault> {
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
            Subject::Group(_, 0) => {
                let hint = "declare the players first, with a line `NAME sees …` for each";
                return Err(span.fault("there is no player yet", hint));
            }
            Subject::Group(_, so_far) => 0..*so_far,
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
            Subject::Group(Share::Everybody, _) => Formula::All(each),
            Subject::Group(Share::Somebody, _) => Formula::Any(each),
            Subject::Group(Share::Nobody, _) => Formula::Not(self.add(Formula::Any(each))),
        };
        Ok(self.add(whole))
    }
}

fn relation(comparator: Comparator) -> Relation {
    match comparator {
        Comparator::Equal => Relation::EQUAL,
        Comparator::Unequal => Relation::UNEQUAL,
        Comparator::Less => Relation::LESS,
        Comparator::AtMost => Relation::AT_MOST,
        Comparator::Greater => Relation::GREATER,
        Comparator::AtLeast => Relation::AT_LEAST,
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
            Formula::Earlier(When::Now, part, _) => (part.extent(arena), says, back),
            Formula::Knows(_, topic, _) => (topic.extent(arena), says, back),
            _ => return Ok(most),
        };
        Ok(most.max(memory(arena, &inside.mentions, says, back)?))
    })
}
