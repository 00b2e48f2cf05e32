//! Polynomials with integer coefficients. An operation gives `None` if its result is too large.

use std::collections::BTreeMap;

const MOST_TERMS: usize = 64;
pub(super) const HIGHEST_DEGREE: usize = 8;
/// This leaves room within 128 bits to negate a coefficient, or to add two, unchecked.
const COEFFICIENT_BITS: u32 = 120;

/// The variables that are multiplied, in ascending order.
pub(super) type Monomial = Vec<usize>;

/// Each monomial with its coefficient, which is neither 0 nor near the end of its 128 bits.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Polynomial(pub BTreeMap<Monomial, i128>);

impl Polynomial {
    pub fn term(coefficient: i128, monomial: &[usize]) -> Self {
        Self((coefficient != 0).then(|| (monomial.to_vec(), coefficient)).into_iter().collect())
    }

    pub fn constant(&self) -> i128 {
        self.0.get(&[][..]).copied().unwrap_or(0)
    }

    /// `self + factor · other`.
    pub fn plus(mut self, factor: &Self, other: &Self) -> Option<Self> {
        for ((left, a), (right, b)) in
            factor.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)))
        {
            let mut monomial = [&left[..], right].concat();
            monomial.sort_unstable();
            let sum = a.checked_mul(*b)?.checked_add(self.0.remove(&monomial).unwrap_or(0))?;
            if monomial.len() > HIGHEST_DEGREE
                || self.0.len() == MOST_TERMS
                || sum.unsigned_abs() >> COEFFICIENT_BITS != 0
            {
                return None;
            }
            self.0.extend((sum != 0).then_some((monomial, sum)));
        }
        Some(self)
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.clone().plus(&Self::term(-1, &[]), other)
    }

    pub fn times_power(self, base: &Self, exponent: usize) -> Option<Self> {
        (0..exponent).try_fold(self, |product, _| Self::default().plus(&product, base))
    }

    pub fn substitute(&self, variable: usize, by: &Self) -> Option<Self> {
        self.0.iter().try_fold(Self::default(), |sum, (monomial, &coefficient)| {
            let (own, others): (Monomial, Monomial) =
                monomial.iter().partition(|&&v| v == variable);
            sum.plus(
                &Self::term(coefficient, &others),
                &Self::term(1, &[]).times_power(by, own.len())?,
            )
        })
    }

    /// Divides by `divisor`, and rounds the constant down and the rest up. If no variable is negative
    /// and `self` is not, then neither is this *cut*.
    pub fn cut(&self, divisor: i128) -> Self {
        let terms = self.0.iter().map(|(monomial, &a)| match monomial.is_empty() {
            true => (Vec::new(), a.div_euclid(divisor)),
            false => (monomial.clone(), -(-a).div_euclid(divisor)),
        });
        Self(terms.filter(|term| term.1 != 0).collect())
    }
}
