//! Puts it as a formula that a look-alike disagrees with the truth on some topic.
//!
//! A view may be endless and still hold only a few such choices, or none. To search for just those
//! is how a player with endlessly many look-alikes can be shown to know.

use crate::arithmetic::Relation;
use crate::model::{Formula, Kind, Term, Topic, Typed};

/// The values on which a look-alike must agree. `None` if they depend on the players, or if every
/// other choice disagrees.
pub(super) fn values(topic: &Topic) -> Option<Vec<Typed>> {
    match topic {
        Topic::Everything => None,
        Topic::Values(values, _) => Some(values.clone()),
        Topic::That(part, span) | Topic::Whether(part, span) => {
            let truth =
                || Typed { term: Term::Truth(part.clone()), kind: Kind::Integer, span: *span };
            part.first_mention().is_none().then(|| vec![truth()])
        }
    }
}

/// What the player sees: each term, with the slot that holds its value.
pub(super) struct Seen<'s>(pub &'s [(&'s Typed, Typed)]);

impl Seen<'_> {
    /// That `value` is not what its `slot` holds.
    pub fn differs(&self, value: &Typed, slot: Typed) -> Formula {
        let Term::Truth(formula) = &value.term else {
            return Formula::Compare(self.in_term(value), Relation::UNEQUAL, slot);
        };
        let formula = self.in_formula(formula);
        let cases = [(formula.clone(), 0), (Formula::Not(formula.into()), 1)];
        Formula::Any(cases.map(|(case, own)| Formula::All(vec![is(&slot, own), case])).into())
    }

    /// A slot is known exactly, where bounds on its term would say little. So one who sees `a % 2`
    /// is shown to know whether `a % 2 = 0`.
    fn in_term(&self, value: &Typed) -> Typed {
        let seen = self.0.iter().find(|(seen, _)| is_same_term(&seen.term, &value.term));
        seen.map_or(value, |(_, slot)| slot).clone()
    }

    fn in_formula(&self, formula: &Formula) -> Formula {
        let is_this =
            |term: &Term| matches!(term, Term::Truth(seen) if is_same_formula(seen, formula));
        if let Some((_, slot)) = self.0.iter().find(|(seen, _)| is_this(&seen.term)) {
            return is(slot, 1);
        }
        let each = |parts: &[Formula]| parts.iter().map(|part| self.in_formula(part)).collect();
        match formula {
            Formula::Compare(left, relation, right) => {
                Formula::Compare(self.in_term(left), *relation, self.in_term(right))
            }
            Formula::Fact(part, _) => self.in_formula(part),
            Formula::Not(part) => Formula::Not(self.in_formula(part).into()),
            Formula::All(parts) => Formula::All(each(parts)),
            Formula::Any(parts) => Formula::Any(each(parts)),
            Formula::Earlier(..) | Formula::Knows(..) => formula.clone(),
        }
    }
}

fn is(slot: &Typed, value: i64) -> Formula {
    Formula::Compare(slot.clone(), Relation::EQUAL, Typed { term: Term::Constant(value), ..*slot })
}

/// Whether the two are written alike. To say no is always safe.
fn is_same_term(a: &Term, b: &Term) -> bool {
    match (a, b) {
        (Term::Constant(a), Term::Constant(b)) => a == b,
        (Term::Variable(a), Term::Variable(b)) => a == b,
        (Term::Chain(a, a_rest), Term::Chain(b, b_rest)) => {
            is_same_term(a, b)
                && a_rest.len() == b_rest.len()
                && a_rest.iter().zip(b_rest).all(|(a, b)| a.0 == b.0 && is_same_term(&a.1, &b.1))
        }
        (Term::Truth(a), Term::Truth(b)) => is_same_formula(a, b),
        _ => false,
    }
}

fn is_same_formula(a: &Formula, b: &Formula) -> bool {
    match (a, b) {
        (Formula::Compare(a, this, b), Formula::Compare(c, that, d)) => {
            this == that && is_same_term(&a.term, &c.term) && is_same_term(&b.term, &d.term)
        }
        (Formula::Fact(..), Formula::Fact(..))
        | (Formula::Not(_), Formula::Not(_))
        | (Formula::All(_), Formula::All(_))
        | (Formula::Any(_), Formula::Any(_)) => {
            let (a, b) = (a.parts(), b.parts());
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_formula(a, b))
        }
        _ => false,
    }
}
