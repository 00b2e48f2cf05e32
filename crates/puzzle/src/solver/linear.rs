//! Solves formulas for one variable, where each comparison is of straight lines in it, or is an
//! equation whose `roots` can be found.

use super::line::{Line, Lines};
use super::roots::roots;
use crate::arithmetic::{Op, Relation};
use crate::model::{Formula, Term};

/// The values from one end to the other.
pub(crate) type Piece = (i64, i64);

/// A solver, and the buffer that it reuses.
#[derive(Default)]
pub(crate) struct Linear {
    /// A stack of sets. Each is a run of pieces that ascend and do not overlap.
    pieces: Vec<Piece>,
}

/// One call of [`Linear::solve`].
struct Solving<'a> {
    pieces: &'a mut Vec<Piece>,
    lines: Lines<'a>,
    within: Piece,
    is_exact: bool,
}

impl Linear {
    /// The values of the variable `unknown`, `within` a range, that may satisfy all `formulas`. The
    /// other variables have these `values`.
    ///
    /// No solution is left out. The flag says that nothing else is in, either; without it, each
    /// value has yet to be tested.
    pub fn solve<'f>(
        &mut self,
        formulas: impl IntoIterator<Item = &'f Formula>,
        values: &[i64],
        unknown: usize,
        within: Piece,
    ) -> (&[Piece], bool) {
        self.pieces.clear();
        let lines = Lines { values, unknown };
        let mut solving = Solving { pieces: &mut self.pieces, lines, within, is_exact: true };
        solving.push_intersection(formulas, true, true);
        let is_exact = solving.is_exact;
        (&self.pieces, is_exact)
    }
}

impl Solving<'_> {
    /// Pushes the set where `formula` has the `wanted` truth. A part that cannot be solved is taken
    /// to have it everywhere if `is_generous`, and else nowhere.
    fn push(&mut self, formula: &Formula, wanted: bool, is_generous: bool) {
        match formula {
            Formula::Compare(left, relation, right) => {
                match self.difference(&left.term, &right.term) {
                    Some(line) => self.push_signs(line, relation.being(wanted)),
                    None => self.push_roots(
                        &left.term,
                        relation.being(wanted),
                        &right.term,
                        is_generous,
                    ),
                }
            }
            Formula::Fact(part, _) => self.push(part, wanted, is_generous),
            Formula::Not(part) => self.push(part, !wanted, is_generous),
            Formula::All(parts) | Formula::Any(parts) if wanted == formula.settling_truth() => {
                self.push_union(parts, wanted, is_generous);
            }
            Formula::All(parts) | Formula::Any(parts) => {
                self.push_intersection(parts, wanted, is_generous);
            }
            Formula::Earlier(..) | Formula::Knows(..) => self.give_up(is_generous),
        }
    }

    fn push_roots(&mut self, left: &Term, relation: Relation, right: &Term, is_generous: bool) {
        let is_equation = relation.less == relation.greater;
        let Some(roots) = is_equation.then(|| roots(self.lines, left, right)).flatten() else {
            return self.give_up(is_generous);
        };
        let (start, (low, high)) = (self.pieces.len(), self.within);
        let roots = roots.into_iter().filter(|root| (low..=high).contains(root));
        self.pieces.extend(roots.map(|root| (root, root)));
        if !relation.equal {
            self.complement(start);
        }
    }

    fn give_up(&mut self, is_generous: bool) {
        self.is_exact = false;
        self.pieces.extend(is_generous.then_some(self.within));
    }

    /// Where any of `parts` has the `wanted` truth.
    fn push_union<'f>(
        &mut self,
        parts: impl IntoIterator<Item = &'f Formula>,
        wanted: bool,
        is_generous: bool,
    ) {
        let start = self.pieces.len();
        parts.into_iter().for_each(|part| self.push(part, wanted, is_generous));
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
    fn push_intersection<'f>(
        &mut self,
        parts: impl IntoIterator<Item = &'f Formula>,
        wanted: bool,
        is_generous: bool,
    ) {
        let mut parts = parts.into_iter().peekable();
        let Some(first) = parts.next() else { return self.pieces.push(self.within) };
        if parts.peek().is_none() {
            return self.push(first, wanted, is_generous);
        }
        let start = self.pieces.len();
        self.push_union([first].into_iter().chain(parts), !wanted, !is_generous);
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

    fn difference(&self, left: &Term, right: &Term) -> Option<Line> {
        let line = self.lines.of(left)?.combine(Op::Subtract, self.lines.of(right)?)?;
        (Line::is_moderate(line.offset) && Line::is_moderate(line.slope)).then_some(line)
    }
}
