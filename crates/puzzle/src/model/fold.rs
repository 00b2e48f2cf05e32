//! `some`, `every`, `count`, `sum` and `product`.

use std::ops::RangeInclusive;

use super::{Arena, Extent, TermId};
use crate::arithmetic::Op;
use crate::error::{Fault, Span};
use crate::{cost, limits};

/// How a quantifier makes one value of many. True is 1, and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fold {
    Some,
    Every,
    Count,
    Sum,
    Product,
}

impl Fold {
    pub const NAMED: [(&str, Self); 5] = [
        ("some", Self::Some),
        ("every", Self::Every),
        ("count", Self::Count),
        ("sum", Self::Sum),
        ("product", Self::Product),
    ];

    /// The one called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, fold)| fold)
    }

    /// Its value for an empty list, and the operation that takes in each item.
    pub fn start_and_op(self) -> (i64, Op) {
        match self {
            Self::Some => (0, Op::Max),
            Self::Every => (1, Op::Min),
            Self::Count | Self::Sum => (0, Op::Add),
            Self::Product => (1, Op::Multiply),
        }
    }

    /// For one that makes a formula, the truth that settles it as soon as one item has it.
    pub fn settling_truth(self) -> Option<bool> {
        match self {
            Self::Some => Some(true),
            Self::Every => Some(false),
            Self::Count | Self::Sum | Self::Product => None,
        }
    }
}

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
        let cost = (range.size_hint().0 as u64).saturating_mul(self.cost_of_an_item(arena));
        if arena.loop_steps.get() < Some(cost) {
            arena.loop_steps.set(None);
            return Err(too_long(self.span));
        }
        Ok(range)
    }

    pub(super) fn value(
        &self,
        arena: &Arena,
        variable: &dyn Fn(usize) -> i64,
    ) -> Result<i64, Fault> {
        let ((mut so_far, op), cost) = (self.fold.start_and_op(), self.cost_of_an_item(arena));
        let settled = self.fold.settling_truth().map(i64::from);
        for item in self.range(arena, variable)? {
            arena.loop_steps.update(|left| left?.checked_sub(cost));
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

/// The fault of passing the limit on loops.
pub(crate) fn too_long(span: Span) -> Fault {
    let message = format!("going through ranges takes more than {} steps", limits::LOOP_STEPS);
    span.fault(message, "shorten the range, or have fewer choices").past_limit()
}
