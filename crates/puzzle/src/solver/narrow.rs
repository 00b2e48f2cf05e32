//! Shrinks the bounds of variables to what formulas allow.
//!
//! Bounds go up through each term, and what a comparison demands then goes back down to the
//! variables. A value is dropped only if it is sure to make a formula false, so whatever cannot be
//! reasoned about is left as it is.

use crate::arithmetic::{Op, Relation};
use crate::interval::{ENDLESS, Interval, quotient};
use crate::model::{Arena, Formula, FormulaId, Link, Overflow, Term, TermId};

/// What one formula gains may help another, so they are gone through up to this many times.
const MOST_ROUNDS: usize = 4;

/// No value is left.
struct Empty;

/// Narrows `bounds` so that each formula may be true. Returns whether any choice is left.
pub(crate) fn narrow(arena: &Arena, formulas: &[FormulaId], bounds: &mut [Interval]) -> bool {
    let mut narrowing = Narrowing { arena, bounds, has_changed: true };
    for _ in 0..MOST_ROUNDS {
        if !std::mem::take(&mut narrowing.has_changed) {
            break;
        }
        if formulas.iter().try_for_each(|&formula| narrowing.formula(formula, true)).is_err() {
            return false;
        }
    }
    true
}

/// Bounds on the variables of any choice that satisfies `formulas`, which must include the
/// membership of each domain. `None` if there is no such choice.
pub(crate) fn root_bounds(
    arena: &Arena,
    formulas: &[FormulaId],
    variables: usize,
) -> Option<Vec<Interval>> {
    let mut bounds = vec![Interval::ALL; variables];
    // Each round looks 64 times as far for an end, up to 2⁶⁰. An end that one variable gets may
    // pass to another in the next round.
    for reach in (0..=60).step_by(6).map(|bits| 1 << bits) {
        if !narrow(arena, formulas, &mut bounds) {
            return None;
        } else if bounds.iter().all(|bounds| bounds.ends().is_some()) {
            break;
        }
        give_ends(&mut bounds, reach, |beyond| !narrow(arena, formulas, beyond));
    }
    narrow(arena, formulas, &mut bounds).then_some(bounds)
}

/// Gives each endless variable an end, `reach` above its start, if the bounds beyond that
/// prove to be empty.
///
/// This succeeds where narrowing alone cannot: `x * x <= 100` does not bound an `x` that may be 0,
/// but it does rule out every `x` from 11 on.
pub(crate) fn give_ends(
    bounds: &mut [Interval],
    reach: i128,
    is_empty: impl Fn(&mut [Interval]) -> bool,
) {
    for index in 0..bounds.len() {
        if bounds[index].ends().is_none() {
            let (mut beyond, end) = (bounds.to_vec(), bounds[index].low.max(0) + reach);
            beyond[index] = beyond[index].meet(Interval::new(end + 1, ENDLESS));
            if beyond[index].is_empty() || is_empty(&mut beyond) {
                bounds[index] = bounds[index].meet(Interval::new(-ENDLESS, end));
            }
        }
    }
}

struct Narrowing<'a> {
    arena: &'a Arena,
    bounds: &'a mut [Interval],
    has_changed: bool,
}

impl Narrowing<'_> {
    fn formula(&mut self, formula: FormulaId, wanted: bool) -> Result<(), Empty> {
        let formula = &self.arena[formula];
        match formula {
            Formula::Compare(left, relation, right) => {
                self.comparison(left.term, relation.being(wanted), right.term)
            }
            Formula::Noted(part, _) => self.formula(*part, wanted),
            Formula::Not(part) => self.formula(*part, !wanted),
            Formula::All(parts) | Formula::Any(parts) if wanted == formula.settling_truth() => {
                self.any(parts, wanted)
            }
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().try_for_each(|&part| self.formula(part, wanted))
            }
            Formula::Earlier(..) | Formula::Knows(..) => Ok(()),
        }
    }

    /// One part with the `wanted` truth is enough, so what any of them leaves must stay.
    fn any(&mut self, parts: &[FormulaId], wanted: bool) -> Result<(), Empty> {
        let (mut hull, mut trial) = (Vec::new(), self.bounds.to_vec());
        for &part in parts {
            trial.copy_from_slice(self.bounds);
            let mut narrowing = Narrowing { bounds: &mut trial, ..*self };
            if narrowing.formula(part, wanted).is_ok() {
                if hull.is_empty() {
                    hull.clone_from(&trial);
                }
                hull.iter_mut().zip(&trial).for_each(|(all, one)| *all = all.hull(*one));
            }
        }
        if hull.is_empty() {
            return Err(Empty);
        }
        self.has_changed |= hull != self.bounds;
        self.bounds.copy_from_slice(&hull);
        Ok(())
    }

    fn comparison(&mut self, left: TermId, relation: Relation, right: TermId) -> Result<(), Empty> {
        let Some((a, b)) = self.bounds_of(left).zip(self.bounds_of(right)) else { return Ok(()) };
        self.term(left, a, allowed(a, relation, b))?;
        self.term(right, b, allowed(b, relation.mirrored(), a))
    }

    fn bounds_of(&self, term: TermId) -> Option<Interval> {
        term.bounds(self.arena, self.bounds, Overflow::Ignored)
    }

    /// Keeps the value of `term`, which is now within `current`, within `target` too.
    fn term(&mut self, term: TermId, current: Interval, target: Interval) -> Result<(), Empty> {
        let target = current.meet(target);
        if target.is_empty() {
            return Err(Empty);
        } else if target == current {
            return Ok(());
        }
        match &self.arena[term] {
            Term::Variable(index) => {
                let bounds = &mut self.bounds[*index];
                let narrowed = bounds.meet(target);
                self.has_changed |= narrowed != *bounds;
                *bounds = narrowed;
                if narrowed.is_empty() { Err(Empty) } else { Ok(()) }
            }
            Term::Chain(first, rest) => self.chain(*first, rest, target),
            // The target is narrower than "0 or 1", and so is one of them.
            Term::Truth(formula) => self.formula(*formula, target.low == 1),
            Term::Constant(_) | Term::Spelling(..) | Term::Loop(_) => Ok(()),
        }
    }

    fn chain(&mut self, first: TermId, rest: &[Link], mut target: Interval) -> Result<(), Empty> {
        // Going forward, note the bounds of both operands of each step.
        let Some(start) = self.bounds_of(first) else { return Ok(()) };
        let (mut operands, mut a) = (Vec::with_capacity(rest.len()), start);
        for &(op, operand, _) in rest {
            let Some(b) = self.bounds_of(operand) else { return Ok(()) };
            operands.push((a, b));
            let Some(result) = op.bounds(a, b) else { return Ok(()) };
            a = result;
        }
        // Going back, each step's first operand is the result of the step before.
        for (&(op, operand, _), (a, b)) in rest.iter().zip(operands).rev() {
            let (for_a, for_b) = undo(op, a, b, target);
            self.term(operand, b, for_b)?;
            target = a.meet(for_a);
            if target.is_empty() {
                return Err(Empty);
            }
        }
        self.term(first, start, target)
    }
}

/// Bounds on the values of `side` that stand in `relation` to some value of `other`.
fn allowed(side: Interval, relation: Relation, other: Interval) -> Interval {
    if relation == Relation::UNEQUAL {
        let is_taken = |end: i128| i128::from(other == Interval::point(end));
        return Interval::new(side.low + is_taken(side.low), side.high - is_taken(side.high));
    }
    let gap = i128::from(!relation.equal);
    let low = if relation.less { -ENDLESS } else { other.low + gap };
    Interval::new(low, if relation.greater { ENDLESS } else { other.high - gap })
}

/// Bounds on each operand, given that they are within `a` and `b` and the result within `result`.
fn undo(op: Op, a: Interval, b: Interval, result: Interval) -> (Interval, Interval) {
    let all = Interval::ALL;
    let from = |low| Interval::new(low, ENDLESS);
    let up_to = |high| Interval::new(-ENDLESS, high);
    match op {
        Op::Add => (result.minus(b), result.minus(a)),
        Op::Subtract => (result.plus(b), a.minus(result)),
        Op::Multiply => (factor(result, b), factor(result, a)),
        // The dividend is the quotient times the divisor, and less than one divisor more.
        Op::Divide => (result.plus(Interval::EITHER).corners(b, i128::saturating_mul), all),
        Op::Power => {
            (base(a, b, result), if a.low >= 2 { up_to(logarithm(result.high)) } else { all })
        }
        // Neither operand is beyond the result, and it is the one that the other cannot be.
        Op::Min => {
            let beside =
                |other: Interval| if other.low > result.high { result } else { from(result.low) };
            (beside(b), beside(a))
        }
        Op::Max => {
            let beside =
                |other: Interval| if other.high < result.low { result } else { up_to(result.high) };
            (beside(b), beside(a))
        }
        Op::Abs => (with_either_sign(a, result), all),
        Op::Isqrt => {
            let square = |root: i128| root.saturating_mul(root);
            (Interval::new(square(result.low.max(0)), square(result.high + 1) - 1), all)
        }
        Op::Remainder => (dividend(a, b, result), all),
        // These say next to nothing about their operands.
        Op::Gcd | Op::DigitSum | Op::Digit | Op::IsPrime | Op::IsSquare => (all, all),
    }
}

/// The `current` bounds of a dividend, moved in to the nearest values that leave a known remainder.
fn dividend(current: Interval, divisor: Interval, remainder: Interval) -> Interval {
    let Some((divisor, remainder)) = divisor.only().zip(remainder.only()) else { return current };
    let gap = |from: i128, to: i128| (to - from).checked_rem_euclid(divisor.into()).unwrap_or(0);
    // An end that is missing is so far out that this cannot bring it in.
    let (Interval { low, high }, remainder) = (current, remainder.into());
    Interval::new(low + gap(low, remainder), high - gap(remainder, high))
}

/// Bounds on one factor of `product`, where the `other` is within bounds.
fn factor(product: Interval, other: Interval) -> Interval {
    if !other.has(0) {
        let rounded_up = product.corners(other, |p, o| -quotient(-p, o));
        Interval::new(rounded_up.low, product.corners(other, quotient).high)
    } else if product.has(0) {
        Interval::ALL
    } else {
        Interval::new(-product.magnitude(), product.magnitude())
    }
}

/// Bounds on a value within `current` whose magnitude is within `magnitude`.
fn with_either_sign(current: Interval, magnitude: Interval) -> Interval {
    let positive = magnitude.meet(Interval::new(0, ENDLESS));
    let negative = Interval::point(0).minus(positive);
    match [positive, negative].map(|side| side.meet(current)) {
        [side, other] | [other, side] if other.is_empty() => side,
        [positive, negative] => positive.hull(negative),
    }
}

/// Bounds on the base of a power, where it is within `current` already.
fn base(current: Interval, exponent: Interval, power: Interval) -> Interval {
    let magnitude = Interval::new(power.low.max(-power.high).max(0), power.magnitude());
    let roots = match exponent.only() {
        Some(exponent @ 2..) => {
            // A float is off by far less than the margin of one on each side.
            let root = |value: i128| (value as f64).powf(1.0 / exponent as f64) as i128;
            let high = if magnitude.high == ENDLESS { ENDLESS } else { root(magnitude.high) + 1 };
            Interval::new(root(magnitude.low) - 1, high)
        }
        _ if exponent.low >= 1 => Interval::new(0, magnitude.high),
        _ => return Interval::ALL,
    };
    with_either_sign(current, roots)
}

/// The most that the exponent of a base from 2 up can be, for a power up to `most`.
fn logarithm(most: i128) -> i128 {
    if most == ENDLESS { ENDLESS } else { most.max(1).ilog2().into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interval::tests::{every_op, samples};

    #[test]
    fn undoing_any_operation_keeps_the_operands_that_give_the_result() {
        let samples = samples();
        for op in every_op() {
            let mut checked = 0;
            for (&(a, lefts), &(b, rights)) in
                samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b)))
            {
                if op.bounds(a, b).is_none() {
                    continue;
                }
                for (&left, &right) in lefts.iter().flat_map(|l| rights.iter().map(move |r| (l, r)))
                {
                    let Some(result) = op.apply(left, right).map(i128::from) else { continue };
                    for (low, high) in [(result, result), (-ENDLESS, result), (result - 1, ENDLESS)]
                    {
                        let (for_a, for_b) = undo(op, a, b, Interval::new(low, high));
                        let is_kept = for_a.has(left.into()) && for_b.has(right.into());
                        assert!(is_kept, "{op:?} {left} {right} in {a:?} {b:?}, {low}..{high}");
                        checked += 1;
                    }
                }
            }
            assert!(checked > 1_000, "{op:?}");
        }
    }
}
