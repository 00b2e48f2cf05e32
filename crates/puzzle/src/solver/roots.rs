//! Solves an equation that is not a straight line, by undoing its operations one after another.

use super::line::{Line, Lines};
use crate::arithmetic::Op;
use crate::model::{Link, Term, TermId};

/// Each `abs` doubles the cases, so only this many operations are undone.
const MOST_STEPS: usize = 24;

/// Every value of the unknown for which the two sides are equal, ascending. `None` if they cannot be
/// found, or may be endlessly many.
pub(super) fn roots(lines: Lines, left: TermId, right: TermId) -> Option<Vec<i64>> {
    let constant = |side| lines.of(side).and_then(Line::constant);
    let (term, target) =
        constant(right).map(|c| (left, c)).or_else(|| Some((right, constant(left)?)))?;
    let mut undoing = Undoing { lines, steps_left: MOST_STEPS, roots: Vec::new() };
    undoing.chain(term, &[], target)?;
    undoing.roots.sort_unstable();
    undoing.roots.dedup();
    Some(undoing.roots)
}

struct Undoing<'a> {
    lines: Lines<'a>,
    steps_left: usize,
    roots: Vec<i64>,
}

impl Undoing<'_> {
    /// Adds the roots of: `first`, and then the operations `rest`, give `target`.
    fn chain(&mut self, first: TermId, rest: &[Link], target: i64) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Some((&(op, operand, _), before)) = rest.split_last() else {
            return match (self.lines.of(first), &self.lines.arena[first]) {
                (Some(line), _) => {
                    self.add_root(line.slope.into(), i128::from(target) - i128::from(line.offset))
                }
                (None, Term::Chain(first, rest)) => self.chain(*first, rest, target),
                (None, _) => None,
            };
        };
        let (a, b) = (self.lines.of_chain(first, before), self.lines.of(operand));
        // The operand that holds the unknown must have each of some values.
        let left = |this: &mut Self, value| this.chain(first, before, value);
        let right = |this: &mut Self, value| this.chain(operand, &[], value);
        match (op, a.and_then(Line::constant), b.and_then(Line::constant)) {
            (_, Some(_), Some(_)) => None,
            (Op::Add, _, Some(b)) => left(self, target.checked_sub(b)?),
            (Op::Add, Some(a), _) => right(self, target.checked_sub(a)?),
            (Op::Subtract, _, Some(b)) => left(self, target.checked_add(b)?),
            (Op::Subtract, Some(a), _) => right(self, a.checked_sub(target)?),
            (Op::Multiply, Some(k), _) | (Op::Multiply, _, Some(k))
                if target.checked_rem(k)? != 0 =>
            {
                Some(())
            }
            (Op::Multiply, _, Some(b)) => left(self, target / b),
            (Op::Multiply, Some(a), _) => right(self, target / a),
            (Op::Multiply, None, None) => self.product(a?, b?, target),
            (Op::Abs, ..) if target < 0 => Some(()),
            (Op::Abs, ..) => left(self, target).and_then(|()| left(self, -target)),
            (Op::Power, _, Some(exponent @ 1..)) => {
                // A float is off by less than one, and each guess is tested.
                let size =
                    (target.unsigned_abs() as f64).powf(1.0 / exponent as f64).round() as i64;
                let bases = if exponent == 1 { [target, target] } else { [size, -size] };
                let is_base = |&base: &i64| Op::Power.apply(base, exponent) == Some(target);
                bases.into_iter().filter(is_base).try_for_each(|base| left(self, base))
            }
            // Giving up is always safe.
            _ => None,
        }
    }

    /// The roots of `a · b = target`, by the formula for a quadratic.
    fn product(&mut self, a: Line, b: Line, target: i64) -> Option<()> {
        let times = |x: i64, y: i64| i128::from(x) * i128::from(y);
        let (square, linear) = (
            times(a.slope, b.slope),
            times(a.slope, b.offset).checked_add(times(a.offset, b.slope))?,
        );
        let constant = times(a.offset, b.offset) - i128::from(target);
        let discriminant =
            linear.checked_pow(2)?.checked_sub(square.checked_mul(constant)?.checked_mul(4)?)?;
        match discriminant.checked_isqrt().filter(|root| root * root == discriminant) {
            Some(root) => [root, -root]
                .into_iter()
                .try_for_each(|root| self.add_root(square.checked_mul(2)?, root - linear)),
            None => Some(()),
        }
    }

    /// Adds the root of `factor · x = product`, if it is whole.
    fn add_root(&mut self, factor: i128, product: i128) -> Option<()> {
        if product.checked_rem(factor)? == 0 {
            let root =
                i64::try_from(product / factor).ok().filter(|&root| Line::is_moderate(root))?;
            self.roots.push(root);
        }
        Some(())
    }
}
