//! Proves by algebra that formulas have no solution, where bounds alone cannot show it.
//!
//! Each case of the formulas becomes a list of polynomials that must not be negative, in variables
//! that are not negative either. Variables are then replaced, as in Gomory's all-integer method,
//! until some polynomial is plainly negative. For example, `a < b` turns b into a + 1 + s. Then
//! `b^2 - a^2 <= 3` is 2 - 2a - 2s - 2as - s² >= 0, which is false for any a from 2 on.
//!
//! Every function here may give up by returning `None`, which is always safe.

use hashbrown::HashMap;

use super::polynomial::{HIGHEST_DEGREE, Polynomial};
use crate::arithmetic::{Op, Relation};
use crate::interval::{ENDLESS, Interval};
use crate::model::{Arena, Formula, FormulaId, Overflow, Term, TermId};

/// How many polynomials one attempt may work on.
const MOST_WORK: u64 = 3_000;

#[derive(Clone)]
enum Claim {
    NotNegative(Polynomial),
    All(Vec<Claim>),
    Any(Vec<Claim>),
}

/// Whether it is proved that no choice within `bounds` satisfies all `formulas`, and the work done.
pub(crate) fn refute(arena: &Arena, formulas: &[FormulaId], bounds: &[Interval]) -> (bool, u64) {
    let (variables, results, claims) = Default::default();
    let mut prover = Prover { arena, bounds, variables, results, claims, unknowns: 0, work: 0 };
    prover.variables = bounds.iter().map(|&bounds| prover.unknown(bounds)).collect();
    let claims = Vec::from_iter(formulas.iter().map(|&formula| prover.claim(formula, true)));
    let claims = Vec::from_iter(std::mem::take(&mut prover.claims).into_iter().chain(claims));
    (prover.refute_cases(Vec::new(), claims.iter().collect()).is_some(), prover.work)
}

struct Prover<'a> {
    arena: &'a Arena,
    bounds: &'a [Interval],
    /// The puzzle's variables, in terms of the prover's own.
    variables: Vec<Polynomial>,
    /// The results that are no polynomials of their operands, and so are unknowns of their own.
    results: HashMap<(Op, Polynomial, Polynomial), Polynomial>,
    /// What is true of those.
    claims: Vec<Claim>,
    unknowns: usize,
    work: u64,
}

fn compare(a: &Polynomial, relation: Relation, b: &Polynomial) -> Option<Claim> {
    let exceeds = |a: &Polynomial, b, gap| {
        Some(Claim::NotNegative(a.minus(b)?.minus(&Polynomial::term(gap, &[]))?))
    };
    let gap = i128::from(!relation.equal);
    match (relation.less, relation.greater) {
        (true, true) => Some(Claim::Any(vec![exceeds(a, b, gap)?, exceeds(b, a, gap)?])),
        (false, false) => Some(Claim::All(vec![exceeds(a, b, gap)?, exceeds(b, a, gap)?])),
        (true, false) => exceeds(b, a, gap),
        (false, true) => exceeds(a, b, gap),
    }
}

impl Prover<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work as u64;
        (self.work <= MOST_WORK).then_some(())
    }

    /// Any integer within `bounds`.
    fn unknown(&mut self, Interval { low, high }: Interval) -> Polynomial {
        let (up, down) = (self.unknowns, self.unknowns + 1);
        self.unknowns += 2;
        let terms = match low {
            _ if low == high => return Polynomial::term(low, &[]),
            _ if low == -ENDLESS => [(vec![up], 1), (vec![down], -1)],
            _ => [(vec![up], 1), (vec![], low)],
        };
        let value = Polynomial(terms.into_iter().filter(|term| term.1 != 0).collect());
        if high != ENDLESS {
            self.claims.extend(compare(&value, Relation::AT_MOST, &Polynomial::term(high, &[])));
        }
        value
    }

    /// What follows if `formula` has the `wanted` truth, which may be nothing.
    fn claim(&mut self, formula: FormulaId, wanted: bool) -> Claim {
        let claim = match &self.arena[formula] {
            Formula::Compare(a, relation, b) => {
                let sides = self.term(a.term).zip(self.term(b.term));
                sides.and_then(|(a, b)| compare(&a.0, relation.being(wanted), &b.0))
            }
            Formula::Noted(part, _) => Some(self.claim(*part, wanted)),
            Formula::Not(part) => Some(self.claim(*part, !wanted)),
            all @ (Formula::All(parts) | Formula::Any(parts)) => self.spend(1).map(|()| {
                let parts = parts.iter().map(|&part| self.claim(part, wanted)).collect();
                if wanted == all.settling_truth() { Claim::Any(parts) } else { Claim::All(parts) }
            }),
            Formula::Earlier(..) | Formula::Knows(..) => None,
        };
        claim.unwrap_or(Claim::All(Vec::new()))
    }

    /// It gives up on a term that might fail, since such a choice must still be found.
    fn term(&mut self, term: TermId) -> Option<(Polynomial, Interval)> {
        self.spend(1)?;
        let bounds = term.bounds(self.arena, self.bounds, Overflow::Ignored)?;
        let value = match &self.arena[term] {
            Term::Variable(index) => self.variables[*index].clone(),
            Term::Chain(first, rest) => {
                let first = self.term(*first)?;
                return rest.iter().try_fold(first, |(a, for_a), &(op, b, _)| {
                    let (b, for_b) = self.term(b)?;
                    let bounds = op.bounds(for_a, for_b)?;
                    Some((self.apply(op, a, (b, for_b), bounds)?, bounds))
                });
            }
            Term::Truth(formula) => {
                let value = self.unknown(bounds);
                let cases = [false, true].map(|truth| {
                    let is_so =
                        compare(&value, Relation::EQUAL, &Polynomial::term(truth.into(), &[]))?;
                    Some(Claim::All(vec![is_so, self.claim(*formula, truth)]))
                });
                self.claims.push(Claim::Any(cases.into_iter().collect::<Option<_>>()?));
                value
            }
            Term::Constant(_) | Term::Spelling(..) | Term::Loop(_) => self.unknown(bounds),
        };
        Some((value, bounds))
    }

    fn apply(
        &mut self,
        op: Op,
        a: Polynomial,
        (b, for_b): (Polynomial, Interval),
        bounds: Interval,
    ) -> Option<Polynomial> {
        let (zero, one) = (Polynomial::default(), Polynomial::term(1, &[]));
        match (op, for_b.only()) {
            (Op::Add, _) => return a.plus(&one, &b),
            (Op::Subtract, _) => return a.minus(&b),
            (Op::Multiply, _) => return zero.plus(&a, &b),
            (Op::Power, Some(exponent)) if (0..=HIGHEST_DEGREE as i64).contains(&exponent) => {
                return one.times_power(&a, exponent as usize);
            }
            (Op::Abs, _) => {
                return self.apply(Op::Max, zero.minus(&a)?, (a, Interval::ALL), bounds);
            }
            _ => {}
        }
        let key = (op, a, b);
        if let Some(known) = self.results.get(&key) {
            return Some(known.clone());
        }
        let (result, (_, a, b)) = (self.unknown(bounds), &key);
        let claim = match op {
            Op::Min | Op::Max => {
                let order = if op == Op::Min { Relation::AT_MOST } else { Relation::AT_LEAST };
                let is = |a, b| {
                    Some(Claim::All(vec![
                        compare(&result, Relation::EQUAL, a)?,
                        compare(a, order, b)?,
                    ]))
                };
                Claim::Any(vec![is(a, b)?, is(b, a)?])
            }
            Op::Divide | Op::Remainder if for_b.low > 0 => {
                let other = self.unknown(Interval::ALL);
                let (quotient, remainder) =
                    if op == Op::Divide { (&result, &other) } else { (&other, &result) };
                Claim::All(vec![
                    compare(a, Relation::EQUAL, &remainder.clone().plus(quotient, b)?)?,
                    compare(remainder, Relation::AT_LEAST, &zero)?,
                    compare(remainder, Relation::LESS, b)?,
                ])
            }
            _ => Claim::All(Vec::new()),
        };
        self.claims.push(claim);
        self.results.insert(key, result.clone());
        Some(result)
    }

    /// Refutes the `rows` together with each case of the `claims`.
    fn refute_cases(&mut self, mut rows: Vec<Polynomial>, mut claims: Vec<&Claim>) -> Option<()> {
        while let Some(claim) = claims.pop() {
            match claim {
                Claim::NotNegative(row) => rows.push(row.clone()),
                Claim::All(parts) => claims.extend(parts),
                Claim::Any(cases) => {
                    self.spend(1 + rows.len())?;
                    return cases.iter().try_for_each(|case| {
                        self.refute_cases(rows.clone(), [&claims[..], &[case]].concat())
                    });
                }
            }
        }
        self.refute_rows(rows)
    }

    fn refute_rows(&mut self, mut rows: Vec<Polynomial>) -> Option<()> {
        loop {
            self.spend(rows.len())?;
            rows.retain(|row| row.0.values().any(|&a| a < 0));
            if rows.iter().any(|row| row.constant() < 0 && row.0.values().all(|&a| a < 0)) {
                return Some(());
            }
            let best = rows.iter().flat_map(|row| pivots(row, &rows)).min_by_key(|pivot| pivot.0);
            let (variable, by) = match best {
                Some((_, variable, by)) => (variable, by),
                // Unless zeros are a solution, some variable must grow. It is 0, or 1 more than before.
                None => {
                    let broken = rows.iter().find(|row| row.constant() < 0)?;
                    let variable = *broken.0.iter().find(|term| *term.1 > 0)?.0.first()?;
                    self.refute_rows(substitute(&rows, variable, &Polynomial::default())?)?;
                    (variable, Polynomial([(vec![], 1), (vec![variable], 1)].into()))
                }
            };
            // What replaces a variable must not be negative either.
            rows = substitute(&rows, variable, &by)?;
            rows.push(by);
        }
    }
}

fn substitute(rows: &[Polynomial], variable: usize, by: &Polynomial) -> Option<Vec<Polynomial>> {
    rows.iter().map(|row| row.substitute(variable, by)).collect()
}

/// The replacements of a variable that one of the `rows` allows, each after its rank, best lowest.
///
/// A variable that must be 0 has the rank 0, and one that an equation gives has the rank 1. The rank
/// of any other is 1 more than the number of positive terms in its cut, other than the constant.
fn pivots<'r>(
    row: &'r Polynomial,
    rows: &'r [Polynomial],
) -> impl Iterator<Item = (usize, usize, Polynomial)> + 'r {
    let positives = |row: &Polynomial| {
        row.0.iter().filter(|(monomial, a)| !monomial.is_empty() && **a > 0).count()
    };
    row.0.iter().filter_map(move |(monomial, &a)| {
        let &[variable] = &monomial[..] else { return None };
        if a < 0 {
            let is_zero = positives(row) == 0 && row.constant() + a < 0;
            return is_zero.then(|| (0, variable, Polynomial::default()));
        }
        let (cut, own) = (row.cut(a), Polynomial::term(1, monomial));
        let least =
            own.minus(&cut).filter(|least| least.0.keys().all(|m| !m.contains(&variable)))?;
        if a == 1 && rows.contains(&Polynomial::default().minus(row)?) {
            return Some((1, variable, least));
        }
        // The variable now stands for how far it was above the least that the cut allows.
        let is_gain =
            cut.constant() < 0 || (positives(&cut) == 1 && cut.constant() == 0 && cut != own);
        is_gain.then_some((
            1 + positives(&cut),
            variable,
            least.plus(&Polynomial::term(1, &[]), &own)?,
        ))
    })
}
