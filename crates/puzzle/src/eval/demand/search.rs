//! Finds the choices of a player's view.
//!
//! Bounds on the variables are narrowed, and the narrowest is split, from its low end up, until one
//! variable is left to solve for. A search stops as soon as it has found enough. It keeps no place,
//! and is begun again with a larger allowance if more are needed.

use super::constraints::Constraints;
use super::halt::{self, Halt};
use crate::budget::Share;
use crate::cost;
use crate::interval::Interval;
use crate::model::Arena;
use crate::solver::{self, Linear, Lines, Precision};

/// So few values are tried one by one, which is quicker than narrowing their bounds.
const FEW: i128 = 64;

/// How much one search may do.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// It stops at this many choices, not counting the one that it starts from.
    pub choices: usize,
    /// It also stops once it has taken this many steps, if it has more choices than were `known`.
    pub steps: u64,
    pub known: usize,
    /// How far an endless variable is followed.
    pub reach: i128,
    pub effort: Effort,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// It stops where it would have to narrow bounds, which is the costly part.
    Glance,
    Full,
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// There are no more.
    Complete,
    /// It had done as much as it was allowed.
    Stopped,
    /// There are no more within its reach.
    OutOfReach,
}

/// What a search has found, and the buffers that the next one reuses.
#[derive(Default)]
pub(super) struct Findings {
    /// One choice after another.
    pub cells: Vec<i64>,
    /// Whether a variable went on beyond the reach.
    pub has_met_no_end: bool,
    /// Whether, for some of the choices, what the player sees has no value.
    pub has_faults: bool,
    count: usize,
    spent: u64,
    bounds: Vec<Interval>,
    values: Vec<i64>,
    linear: Linear,
}

enum Stop {
    Enough,
    Halt(Halt),
}

type Flow = Result<(), Stop>;

/// A search for the choices, other than `origin`, that satisfy some constraints.
pub(super) struct Search<'s> {
    pub arena: &'s Arena,
    pub constraints: &'s Constraints,
    pub origin: &'s [i64],
    pub allowance: Allowance,
    pub budget: &'s Share,
    /// If there is one, the search begins by trying to prove that the variables have ends.
    pub proofs: Option<&'s Share>,
    pub findings: &'s mut Findings,
}

impl Search<'_> {
    /// Finds those for which the terms of the constraints have the values `seen`.
    pub fn run(&mut self, seen: &[i64]) -> Result<End, Halt> {
        let findings = &mut *self.findings;
        let mut bounds = std::mem::take(&mut findings.bounds);
        self.constraints.set_bounds(seen, &mut bounds);
        findings.cells.clear();
        findings.values.clear();
        findings.values.extend(self.origin.iter().chain(seen));
        (findings.has_met_no_end, findings.has_faults) = (false, false);
        (findings.count, findings.spent) = (0, 0);
        let is_empty = self.proofs.is_some_and(|proofs| self.prove_ends(&mut bounds, proofs));
        let flow = if is_empty { Ok(()) } else { self.explore(&mut bounds) };
        self.findings.bounds = bounds;
        match flow {
            Ok(()) if self.findings.has_met_no_end => Ok(End::OutOfReach),
            Ok(()) => Ok(End::Complete),
            Err(Stop::Enough) => Ok(End::Stopped),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    /// Ends each variable within the reach where that can be proved. Returns whether no choice is left.
    fn prove_ends(&self, bounds: &mut [Interval], proofs: &Share) -> bool {
        let (arena, formulas) = (self.arena, &self.constraints.formulas);
        let is_empty = |bounds: &mut [Interval]| {
            proofs.allows(cost::NARROWING * self.constraints.cost)
                && (!solver::narrow(arena, formulas, bounds) || {
                    let (is_refuted, work) = solver::refute(arena, formulas, bounds);
                    proofs.allows(cost::POLYNOMIAL * work) && is_refuted
                })
        };
        // An end for a later variable may help to prove one for an earlier.
        (0..2).for_each(|_| solver::give_ends(bounds, self.allowance.reach, is_empty));
        is_empty(bounds)
    }

    /// Charges for more work, unless enough has been found.
    #[inline]
    fn go_on(&mut self, steps: u64) -> Flow {
        let Allowance { choices, steps: most, known, .. } = self.allowance;
        if self.findings.count >= choices
            || (self.findings.count > known && self.findings.spent > most)
        {
            return Err(Stop::Enough);
        }
        self.spend(steps)
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Flow {
        self.findings.spent += steps;
        halt::spend(self.budget, steps).map_err(Stop::Halt)
    }

    /// A copy of `bounds` with the variable `index` within `range`, narrowed, if any choice is left.
    fn narrowed(
        &mut self,
        bounds: &[Interval],
        index: usize,
        range: Interval,
    ) -> Result<Option<Vec<Interval>>, Stop> {
        if self.allowance.effort == Effort::Glance {
            return Err(Stop::Enough);
        }
        self.go_on(cost::NARROWING * self.constraints.cost + bounds.len() as u64)?;
        let mut bounds = bounds.to_vec();
        bounds[index] = range;
        Ok(solver::narrow(self.arena, &self.constraints.formulas, &mut bounds).then_some(bounds))
    }

    /// Finds the choices within `bounds`, which it leaves as they are.
    fn explore(&mut self, bounds: &mut [Interval]) -> Flow {
        let (mut open, mut first_open) = (0, 0);
        for (index, range) in bounds[..self.constraints.variables()].iter().enumerate().rev() {
            match range.only() {
                Some(value) => self.findings.values[index] = value,
                None => (open, first_open) = (open + 1, index),
            }
        }
        match open {
            0 => self.test(),
            1 => self.solve(bounds, first_open),
            _ => self.branch(bounds, first_open, open),
        }
    }

    /// The same, where several variables are `open`, of which one is the `first`.
    fn branch(&mut self, bounds: &mut [Interval], first: usize, open: usize) -> Flow {
        let mut rest = bounds[first];
        // The least value often gives all that is needed, for far less than narrowing takes.
        if open == 2 && i64::try_from(rest.low).is_ok() {
            self.halve(bounds, first, Interval::point(rest.low))?;
            rest.low += 1;
        }
        let Some(bounds) = self.narrowed(bounds, first, rest)? else { return Ok(()) };
        // Among endless variables the first is taken, since it has a known start.
        let width = |&index: &usize| bounds[index].ends().map_or(u64::MAX, |(l, h)| h.abs_diff(l));
        let open =
            (0..self.constraints.variables()).filter(|&index| bounds[index].only().is_none());
        let narrowest = open.min_by_key(width).unwrap_or(first);
        self.gallop(bounds, narrowest)
    }

    /// Goes through the values of the variable `index` in stretches that double in length.
    fn gallop(&mut self, mut bounds: Vec<Interval>, index: usize) -> Flow {
        let within_reach = self.within_reach(bounds[index]);
        self.findings.has_met_no_end |= bounds[index].low < within_reach.low;
        let mut length = FEW;
        loop {
            let rest = bounds[index].meet(within_reach);
            if rest.is_empty() {
                self.findings.has_met_no_end = true;
                return Ok(());
            }
            let (last, high) = (rest.high.min(rest.low + length - 1), bounds[index].high);
            self.halve(&mut bounds, index, Interval::new(rest.low, last))?;
            if last == high {
                return Ok(());
            }
            let Some(later) = self.narrowed(&bounds, index, Interval::new(last + 1, high))? else {
                return Ok(());
            };
            (bounds, length) = (later, 2 * length);
        }
    }

    /// The part of `range` that this search goes through. It fits in 64 bits.
    fn within_reach(&self, range: Interval) -> Interval {
        let (reach, fits) = (self.allowance.reach, |end: i128| i64::try_from(end).is_ok());
        let low = if range.low < i64::MIN.into() { -reach } else { range.low };
        let high = if fits(range.high) { range.high } else { (low + reach).min(i64::MAX.into()) };
        Interval::new(low, high)
    }

    /// Goes through one `stretch` of the variable `index`, and leaves `bounds` as they are.
    fn halve(&mut self, bounds: &mut [Interval], index: usize, stretch: Interval) -> Flow {
        if stretch.high - stretch.low < FEW {
            let whole = bounds[index];
            for value in stretch.low..=stretch.high {
                bounds[index] = Interval::point(value);
                self.explore(bounds)?;
            }
            bounds[index] = whole;
        } else if let Some(mut bounds) = self.narrowed(bounds, index, stretch)? {
            let Interval { low, high } = bounds[index];
            let middle = low + (high - low) / 2;
            self.halve(&mut bounds, index, Interval::new(low, middle))?;
            self.halve(&mut bounds, index, Interval::new(middle + 1, high))?;
        }
        Ok(())
    }

    /// Solves for the one variable that has no value yet.
    fn solve(&mut self, bounds: &mut [Interval], index: usize) -> Flow {
        self.go_on(cost::SOLVING * self.constraints.cost + cost::MEMBER)?;
        let whole = bounds[index];
        let in_64_bits = whole.meet(Interval::new(i64::MIN.into(), i64::MAX.into()));
        let Some(within) = in_64_bits.ends().filter(|(low, high)| low <= high) else {
            self.findings.has_met_no_end = true;
            return Ok(());
        };
        let mut linear = std::mem::take(&mut self.findings.linear);
        let lines = Lines { arena: self.arena, values: &self.findings.values, unknown: index };
        let (pieces, precision) = linear.solve(&self.constraints.formulas, lines, within);
        let flow = pieces.iter().try_for_each(|&(low, high)| {
            // What holds at the end of the 64 bits holds beyond it.
            let low = if low == within.0 { whole.low } else { low.into() };
            let piece = Interval::new(low, if high == within.1 { whole.high } else { high.into() });
            match precision {
                Precision::Exact => self.take_all(index, piece),
                Precision::Superset => self.sift(bounds, index, piece),
            }
        });
        self.findings.linear = linear;
        flow
    }

    fn take_all(&mut self, index: usize, piece: Interval) -> Flow {
        let taken = self.within_reach(piece);
        self.findings.has_met_no_end |= taken != piece;
        (taken.low..=taken.high).try_for_each(|value| {
            // Lone solutions are all taken, since the search may then end complete.
            if piece.only().is_some() { self.spend(1) } else { self.go_on(1) }?;
            self.findings.values[index] = value as i64;
            self.take();
            Ok(())
        })
    }

    /// Goes through a `piece` of the last variable, in which not every value is a solution.
    fn sift(&mut self, bounds: &mut [Interval], index: usize, piece: Interval) -> Flow {
        if piece.high - piece.low < FEW && piece.ends().is_some() {
            return self.halve(bounds, index, piece);
        }
        self.narrowed(bounds, index, piece)?.map_or(Ok(()), |bounds| self.gallop(bounds, index))
    }

    /// Takes the choice for which every variable has its value, unless a formula rejects it.
    fn test(&mut self) -> Flow {
        self.go_on(cost::SOLVING * self.constraints.cost)?;
        let (values, mut first_fault) = (&self.findings.values, None);
        for (place, formula) in self.constraints.formulas.iter().enumerate() {
            match formula.truth(self.arena, &|index| values[index]) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(fault) => first_fault = first_fault.or(Some((place, fault))),
            }
        }
        match first_fault {
            Some((place, fault)) if place < self.constraints.rules => {
                return Err(Stop::Halt(fault.into()));
            }
            // That matters only if the choice survives, which is not known here.
            Some(_) => self.findings.has_faults = true,
            None => {}
        }
        self.take();
        Ok(())
    }

    fn take(&mut self) {
        let Findings { cells, values, count, .. } = self.findings;
        let choice = &values[..self.origin.len()];
        if !choice.iter().eq(self.origin) {
            cells.extend_from_slice(choice);
            *count += 1;
        }
    }
}
