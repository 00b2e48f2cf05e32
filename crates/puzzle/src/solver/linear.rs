//! Solves formulas for one variable, where each comparison is of straight lines in it, or is an
//! equation whose `roots` can be found.

use super::line::{Line, Lines};
use super::roots::roots;
use crate::arithmetic::{Op, Relation};
use crate::model::{Formula, FormulaId, TermId};

/// The values from one end to the other.
pub(crate) type Piece = (i64, i64);

/// A solver, and the buffer that it reuses.
#[derive(Default)]
pub(crate) struct Linear {
    /// A stack of sets. Each is a run of pieces that ascend and do not overlap.
    pieces: Vec<Piece>,
}

/// How a set of values stands to the true solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
    /// No solution is left out, but each value has yet to be tested.
    Superset,
}

/// Where a formula that cannot be solved is taken to have the wanted truth.
#[derive(Clone, Copy)]
enum Unsolved {
    Everywhere,
    /// For a set whose complement is taken.
    Nowhere,
}

/// One call of [`Linear::solve`].
struct Solving<'a> {
    pieces: &'a mut Vec<Piece>,
    lines: Lines<'a>,
    within: Piece,
    precision: Precision,
}

impl Linear {
    /// The values of the unknown of `lines`, `within` a range, that may satisfy all `formulas`.
    pub fn solve(
        &mut self,
        mut formulas: &[FormulaId],
        lines: Lines,
        within: Piece,
    ) -> (&[Piece], Precision) {
        self.pieces.clear();
        let mut solving =
            Solving { pieces: &mut self.pieces, lines, within, precision: Precision::Exact };
        // Equations tend to come last. One that leaves a single piece, or none, spares much work.
        while let [_, .., last] = *formulas {
            solving.push(last, true, Unsolved::Everywhere);
            let Some(piece) = solving.pieces.pop() else { return (&[], Precision::Exact) };
            if !solving.pieces.is_empty() {
                solving.pieces.clear();
                break;
            }
            (solving.within, formulas) = (piece, &formulas[..formulas.len() - 1]);
        }
        solving.push_intersection(formulas, true, Unsolved::Everywhere);
        let precision = solving.precision;
        debug_assert!(
            self.pieces.is_sorted_by(|a, b| a.1 < b.0),
            "pieces ascend and do not overlap"
        );
        (&self.pieces, precision)
    }
}

impl Solving<'_> {
    /// Pushes the set where `formula` has the `wanted` truth.
    fn push(&mut self, formula: FormulaId, wanted: bool, unsolved: Unsolved) {
        match &self.lines.arena[formula] {
            Formula::Compare(left, relation, right) => match self.difference(left.term, right.term)
            {
                Some(line) => self.push_signs(line, relation.being(wanted)),
                None => self.push_roots(left.term, relation.being(wanted), right.term, unsolved),
            },
            Formula::Noted(part, _) => self.push(*part, wanted, unsolved),
            Formula::Not(part) => self.push(*part, !wanted, unsolved),
            all @ (Formula::All(parts) | Formula::Any(parts)) => {
                match wanted == all.settling_truth() {
                    true => self.push_union(parts, wanted, unsolved),
                    false => self.push_intersection(parts, wanted, unsolved),
                }
            }
            Formula::Earlier(..) | Formula::Knows(..) => self.give_up(unsolved),
        }
    }

    fn push_roots(&mut self, left: TermId, relation: Relation, right: TermId, unsolved: Unsolved) {
        let is_equation = relation.less == relation.greater;
        let Some(roots) = is_equation.then(|| roots(self.lines, left, right)).flatten() else {
            return self.give_up(unsolved);
        };
        let (start, (low, high)) = (self.pieces.len(), self.within);
        let roots = roots.into_iter().filter(|root| (low..=high).contains(root));
        self.pieces.extend(roots.map(|root| (root, root)));
        if !relation.equal {
            self.complement(start);
        }
    }

    fn give_up(&mut self, unsolved: Unsolved) {
        self.precision = Precision::Superset;
        self.pieces.extend(matches!(unsolved, Unsolved::Everywhere).then_some(self.within));
    }

    /// Where any of `parts` has the `wanted` truth.
    fn push_union(&mut self, parts: &[FormulaId], wanted: bool, unsolved: Unsolved) {
        let start = self.pieces.len();
        parts.iter().for_each(|&part| self.push(part, wanted, unsolved));
        self.pieces[start..].sort_unstable();
        // Merge each piece that overlaps the one before it.
        let mut end = start;
        for index in start..self.pieces.len() {
            let (low, high) = self.pieces[index];
            match self.pieces[start..end].last_mut() {
                Some(last) if low <= last.1 => last.1 = last.1.max(high),
                _ => (self.pieces[end], end) = ((low, high), end + 1),
            }
        }
        self.pieces.truncate(end);
    }

    /// Where all of `parts` have the `wanted` truth: the gaps where none has the other.
    fn push_intersection(&mut self, parts: &[FormulaId], wanted: bool, unsolved: Unsolved) {
        let opposite = match (parts, unsolved) {
            (&[only], _) => return self.push(only, wanted, unsolved),
            (_, Unsolved::Everywhere) => Unsolved::Nowhere,
            (_, Unsolved::Nowhere) => Unsolved::Everywhere,
        };
        let start = self.pieces.len();
        self.push_union(parts, !wanted, opposite);
        self.complement(start);
    }

    /// Replaces the set that begins at `start` by its gaps.
    fn complement(&mut self, start: usize) {
        // Each piece makes way for the gap before it. `next` is the first value past the last piece.
        let (mut end, mut next) = (start, Some(self.within.0));
        for index in start..self.pieces.len() {
            let (low, high) = self.pieces[index];
            if let Some(gap) = next.filter(|&next| next < low) {
                (self.pieces[end], end) = ((gap, low - 1), end + 1);
            }
            next = high.checked_add(1);
        }
        self.pieces.truncate(end);
        self.pieces
            .extend(next.filter(|&next| next <= self.within.1).map(|gap| (gap, self.within.1)));
    }

    /// Pushes the set where `line` stands in this `relation` to zero.
    fn push_signs(&mut self, line: Line, relation: Relation) {
        if line.slope == 0 {
            return self.pieces.extend(relation.holds(line.offset, 0).then_some(self.within));
        }
        // Make the line rise. It is then negative up to its root, and positive after it.
        let (slope, target, relation) = match line.slope > 0 {
            true => (line.slope, -line.offset, relation),
            false => (-line.slope, line.offset, relation.mirrored()),
        };
        let root = if slope == 1 { target } else { target.div_euclid(slope) };
        let is_whole = root * slope == target;
        if relation == Relation::EQUAL {
            let is_root = is_whole && (self.within.0..=self.within.1).contains(&root);
            return self.pieces.extend(is_root.then_some((root, root)));
        }
        let mut keep = |is_wanted: bool, low: i64, high: i64| {
            let (low, high) = (low.max(self.within.0), high.min(self.within.1));
            if is_wanted && low <= high {
                self.pieces.push((low, high));
            }
        };
        keep(relation.less, i64::MIN, root - i64::from(is_whole));
        keep(relation.equal && is_whole, root, root);
        keep(relation.greater, root + 1, i64::MAX);
    }

    fn difference(&self, left: TermId, right: TermId) -> Option<Line> {
        let line = self.lines.of(left)?.combine(Op::Subtract, self.lines.of(right)?)?;
        (Line::is_moderate(line.offset) && Line::is_moderate(line.slope)).then_some(line)
    }
}
