//! `some`, `every`, `count`, `sum` and `product`.

use std::ops::RangeInclusive;

use super::{Arena, Extent, TermId};
use crate::cost;
use crate::error::{Fault, Span};
use crate::functions::Fold;

/// A quantifier over a range that is long or depends on the choice, and so is not written out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Loop {
    pub fold: Fold,
    /// The number under which the body reads the present item.
    pub variable: usize,
    pub ends: [TermId; 2],
    pub body: TermId,
    pub span: Span,
}

impl Loop {
    pub(super) fn extent(&self, arena: &Arena) -> Extent {
        let parts = [self.ends[0], self.ends[1], self.body].map(|part| part.extent(arena));
        let all = Extent::above(cost::ROW_BY_ROW, parts);
        Extent { outer_loop: all.outer_loop.filter(|&outer| outer < self.variable), ..all }
    }

    fn cost_of_an_item(&self, arena: &Arena) -> u64 {
        self.body.extent(arena).cost + 1
    }

    /// The range for one choice, if there are steps enough to go through all of it.
    pub fn range(
        &self,
        arena: &Arena,
        variable: &dyn Fn(usize) -> i64,
    ) -> Result<RangeInclusive<i64>, Fault> {
        let range = self.ends[0].value(arena, &variable)?..=self.ends[1].value(arena, &variable)?;
        // `usize` would be too narrow in the web page.
        let items = if range.is_empty() {
            0
        } else {
            range.end().abs_diff(*range.start()).saturating_add(1)
        };
        let cost = items.saturating_mul(self.cost_of_an_item(arena));
        if arena.loops.has(cost) { Ok(range) } else { Err(arena.loops.refusal(self.span)) }
    }

    pub(super) fn value(
        &self,
        arena: &Arena,
        variable: &dyn Fn(usize) -> i64,
    ) -> Result<i64, Fault> {
        let ((mut so_far, op), cost) = (self.fold.start_and_op(), self.cost_of_an_item(arena));
        let settled = self.fold.settling_truth().map(i64::from);
        for item in self.range(arena, variable)? {
            arena.loops.spend(cost, self.span)?;
            let inside = |index| if index == self.variable { item } else { variable(index) };
            let next = self.body.value(arena, &inside)?;
            so_far = op.apply(so_far, next).ok_or_else(|| op.failure(so_far, next, self.span))?;
            if Some(so_far) == settled {
                break;
            }
        }
        Ok(so_far)
    }
}
