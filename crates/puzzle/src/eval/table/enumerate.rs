//! Lists the choices of a space, in ascending order.
//!
//! Variables are chosen one after another, and each condition is tested as soon as its variables
//! are. A range is not walked value by value. An equation is solved for its variable if it can be.
//! What is left is halved until bounds on the conditions accept or reject a part whole, or the part
//! is short enough to test as a column.

use super::columns::{Column, Reader};
use super::rows::{self, Rows};
use super::sink::Sink;
use super::{Space, Table};
use crate::arithmetic::Relation;
use crate::budget::{Share, Task};
use crate::cost;
use crate::error::Fault;
use crate::interval::Interval;
use crate::model::{
    self, Arena, Choice, Condition, Domain, Formula, FormulaId, Model, Overflow, TermId,
};
use crate::solver::{Linear, Lines, Piece, Precision};

/// A part of a range up to this long is tested and not halved.
const SHORTEST_HALVED: u64 = 128;

pub(super) fn count(space: &Space, budget: &Share) -> Result<usize, Fault> {
    Ok(Enumerator::run(space, Sink::counting(), budget)?.count as usize)
}

pub(super) fn list(space: &Space, budget: &Share) -> Result<Table, Fault> {
    // Counting comes first, so that too many are refused before any is stored.
    let count = count(space, budget)?;
    let columns = Enumerator::run(space, Sink::storing(&space.ranges, count), budget)?.columns;
    Ok(Table { columns, count })
}

/// What is known beforehand of one choice.
#[derive(Default)]
struct Level {
    /// The steps that it takes to work out its domain.
    domain_cost: u64,
    /// The conditions that can first be tested after it.
    due: Vec<FormulaId>,
    due_cost: u64,
    has_equation: bool,
    /// Whether it is sure that no due condition ever overflows or divides by zero.
    is_safe: bool,
}

fn levels(space: &Space) -> Vec<Level> {
    let Model { arena, choices, .. } = space.model;
    let mut levels = Vec::from_iter(choices.iter().map(|choice| {
        let cost = |term: &TermId| term.extent(arena).cost;
        let domain_cost = match &choice.domain {
            Domain::Range(first, last) => cost(first) + last.as_ref().map_or(0, cost),
            Domain::List(columns) => columns[0].len() as u64 / cost::LISTED_VALUES_PER_STEP,
            Domain::Computed(rows) => rows.iter().flatten().map(|t| cost::CHOICE + cost(t)).sum(),
        };
        Level { domain_cost: cost::CHOICE + domain_cost, is_safe: true, ..Level::default() }
    }));
    for &&Condition { formula, .. } in &space.conditions {
        let extent = formula.extent(arena);
        let last_variable = extent.variables.checked_ilog2().unwrap_or(0) as usize;
        let level =
            &mut levels[choices.partition_point(|choice| choice.first <= last_variable) - 1];
        level.due.push(formula);
        level.due_cost += extent.cost;
        level.has_equation |= has_equation(arena, formula);
        level.is_safe &= formula.bounds(arena, &space.ranges, Overflow::Fails).is_some();
    }
    levels
}

fn has_equation(arena: &Arena, formula: FormulaId) -> bool {
    matches!(arena[formula], Formula::Compare(_, Relation::EQUAL | Relation::UNEQUAL, _))
        || arena[formula].parts().iter().any(|&part| has_equation(arena, part))
}

/// A condition that fails, say by dividing by zero, is an error only for a choice that no other
/// condition rejects. Until that is known, its fault is pending.
type Pending<'p> = Option<&'p Fault>;

struct Enumerator<'a> {
    space: &'a Space<'a>,
    arena: &'a Arena,
    choices: &'a [Choice],
    levels: &'a [Level],
    /// What it costs to bound every condition once.
    bounds_cost: u64,
    /// The variables chosen so far, in the three forms that are needed. The bounds of those to
    /// come are their whole ranges.
    values: Vec<i64>,
    bounds: Vec<Interval>,
    columns: Vec<Column<'a>>,
    linear: Linear,
    budget: Share,
    sink: Sink,
}

impl<'a> Enumerator<'a> {
    fn run(space: &Space, sink: Sink, budget: &Share) -> Result<Sink, Fault> {
        if space.ranges.iter().any(|range| range.is_empty()) {
            return Ok(sink);
        }
        let (variables, levels) = (space.ranges.len(), &levels(space));
        let mut enumerator = Enumerator {
            space,
            arena: &space.model.arena,
            choices: &space.model.choices,
            levels,
            bounds_cost: cost::BOUNDING * levels.iter().map(|level| level.due_cost).sum::<u64>(),
            values: vec![0; variables],
            bounds: space.ranges.clone(),
            columns: vec![Column::Same(0); variables],
            linear: Linear::default(),
            budget: budget.for_task(Task::Candidates),
            sink,
        };
        enumerator.choose(0, None)?;
        Ok(enumerator.sink)
    }

    fn is_last(&self, level: usize) -> bool {
        level + 1 == self.levels.len()
    }

    /// Makes the choices from `level` on.
    fn choose(&mut self, level: usize, pending: Pending) -> Result<(), Fault> {
        let choice = &self.choices[level];
        self.budget.spend(self.levels[level].domain_cost, choice.span)?;
        let value = |term: &TermId| term.value(self.arena, &|index| self.values[index]);
        match &choice.domain {
            Domain::Range(first, last) => {
                let (low, high) = (value(first)?, last.as_ref().map_or(Ok(i64::MAX), value)?);
                let high = high.min(self.space.ranges[choice.first].high as i64);
                if low <= high {
                    self.solve(level, (low, high), pending)?;
                }
            }
            Domain::List(list) => {
                let columns = Vec::from_iter(list.iter().map(|column| Column::Wide(column.into())));
                self.test(level, &columns, list[0].len(), pending)?;
            }
            Domain::Computed(rows) => {
                let rows = rows.iter().map(|row| row.iter().map(value).collect());
                let list = model::columns_of(rows.collect::<Result<_, _>>()?);
                let count = list[0].len();
                let columns = Vec::from_iter(list.into_iter().map(|c| Column::Wide(c.into())));
                self.test(level, &columns, count, pending)?;
            }
        }
        self.bounds[choice.first..].copy_from_slice(&self.space.ranges[choice.first..]);
        Ok(())
    }

    /// Goes on with those parts of a `range` that the equations due at `level` leave.
    fn solve(&mut self, level: usize, range: Piece, pending: Pending) -> Result<(), Fault> {
        let (choice, plan) = (&self.choices[level], &self.levels[level]);
        // Solving would pass over the value on which a condition fails.
        let cannot_fail = |formula: &FormulaId| {
            formula.bounds(self.arena, &self.bounds, Overflow::Fails).is_some()
        };
        if !(plan.has_equation && (plan.is_safe || plan.due.iter().all(cannot_fail))) {
            return self.halve(level, range, pending);
        }
        let is_last = self.is_last(level);
        self.budget.spend(plan.due_cost, choice.span)?;
        let lines = Lines { arena: self.arena, values: &self.values, unknown: choice.first };
        let (pieces, precision) = self.linear.solve(&plan.due, lines, range);
        if precision == Precision::Exact && is_last && pending.is_none() {
            pieces.iter().for_each(|&piece| self.sink.add_run(&self.values, piece));
            return self.check_count();
        }
        // The later levels need the solver's buffer.
        let pieces = pieces.to_vec();
        pieces.into_iter().try_for_each(|piece| self.halve(level, piece, pending))
    }

    fn halve(&mut self, level: usize, (low, high): Piece, pending: Pending) -> Result<(), Fault> {
        let choice = &self.choices[level];
        self.budget.spend(self.bounds_cost + 1, choice.span)?;
        self.bounds[choice.first] = Interval::new(low.into(), high.into());
        let mut is_accepted = true;
        for (later, plan) in self.levels[level..].iter().enumerate() {
            for condition in &plan.due {
                match condition
                    .bounds(self.arena, &self.bounds, Overflow::Fails)
                    .and_then(Interval::only)
                {
                    Some(0) => return Ok(()),
                    None if later == 0 => is_accepted = false,
                    _ => {}
                }
            }
        }
        let (span, column) = (high.abs_diff(low), [Column::Rising(low)]);
        if is_accepted && self.is_last(level) {
            pending.map_or(Ok(()), |fault| Err(fault.clone()))?;
            self.sink.add_run(&self.values, (low, high));
            self.check_count()
        } else if span >= SHORTEST_HALVED {
            let middle = low + (span / 2) as i64;
            self.halve(level, (low, middle), pending)?;
            self.halve(level, (middle + 1, high), pending)
        } else if is_accepted {
            self.accept(level, &column, &rows::all(span as usize + 1), pending)
        } else {
            self.test(level, &column, span as usize + 1, pending)
        }
    }

    fn place(&mut self, level: usize, columns: &[Column<'a>]) {
        self.columns[self.choices[level].first..][..columns.len()].clone_from_slice(columns);
    }

    /// Tests the conditions due at `level` on `count` rows of its `columns`.
    fn test(
        &mut self,
        level: usize,
        columns: &[Column<'a>],
        count: usize,
        pending: Pending,
    ) -> Result<(), Fault> {
        self.place(level, columns);
        if let (rows, None) = self.satisfying(level, rows::all(count))? {
            return self.accept(level, columns, &rows, pending);
        }
        for row in 0..count {
            self.place(level, columns);
            let (rows, fault) = self.satisfying(level, rows::only(row, count))?;
            self.accept(level, columns, &rows, pending.or(fault.as_ref()))?;
        }
        Ok(())
    }

    /// The `rows` that no condition due at `level` rejects, and the first fault among them.
    fn satisfying(&self, level: usize, mut rows: Rows) -> Result<(Rows, Option<Fault>), Fault> {
        let mut first_fault = None;
        let reader = Reader::new(self.arena, &self.columns);
        for &condition in &self.levels[level].due {
            match reader.where_plainly_true(condition, &rows, &self.budget) {
                Ok(kept) => rows = kept,
                Err(fault) if self.budget.is_spent() => return Err(fault),
                Err(fault) => {
                    self.budget.spend(cost::FAILED_CONDITION, self.choices[level].span)?;
                    first_fault.get_or_insert(fault);
                }
            }
        }
        Ok((rows, first_fault))
    }

    fn accept(
        &mut self,
        level: usize,
        columns: &[Column<'a>],
        rows: &Rows,
        pending: Pending,
    ) -> Result<(), Fault> {
        if self.is_last(level) {
            pending.filter(|_| !rows.is_clear()).map_or(Ok(()), |fault| Err(fault.clone()))?;
            self.place(level, columns);
            self.sink.add_rows(&self.columns, rows);
            return self.check_count();
        }
        for row in rows.ones() {
            for (index, column) in (self.choices[level].first..).zip(columns) {
                let value = column.get(row);
                self.values[index] = value;
                self.bounds[index] = Interval::point(value);
                self.columns[index] = Column::Same(value);
            }
            self.choose(level + 1, pending)?;
        }
        Ok(())
    }

    fn check_count(&self) -> Result<(), Fault> {
        if self.sink.count <= self.space.most {
            return Ok(());
        }
        let message = format!("there are more than {} candidates", self.space.most);
        let span = self.choices[self.levels.len() - 1].span;
        Err(span.fault(message, "narrow the ranges, or add a `where` or a `secretly`").past_limit())
    }
}
