//! From a model to a solution.
//!
//! `table` lists choices as columns. `script` plays the statements to an [`Evaluator`], of which
//! there are two: `bulk` holds every choice and treats them all at once, and `demand` looks only at
//! those that matter, so that it can play an endless game. `record` and `trace` watch the play.

mod answers;
mod budget;
mod bulk;
mod demand;
mod evaluator;
mod record;
mod script;
mod table;
mod timeline;
mod trace;

use std::ops::ControlFlow;

use sumprod_core::Progress;

use self::budget::{Budget, Task};
use self::bulk::Bulk;
use self::demand::Demand;
use self::evaluator::Evaluator;
pub(crate) use self::record::Detail;
use self::record::Record;
use self::table::{Space, Table};
use crate::Solution;
use crate::error::Fault;
use crate::model::Model;
use crate::why::Why;

/// Which evaluator plays a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Lists every choice.
    Bulk,
    /// Looks only at the choices that matter.
    Demand,
}

/// So few choices are played in bulk in no time, and so few candidates on demand.
const FEW_CHOICES: u64 = 250_000;
const FEW_CANDIDATES: usize = 1_000;

impl Method {
    /// Does `work` by the method that suits `model`, or by the other if that runs out of steps.
    pub(crate) fn choose<T>(
        model: &Model,
        work: impl Fn(Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (best, other) = Self::suiting(model);
        match (work(best), other) {
            (Err(fault), Some(other)) if fault.is_out_of_steps => work(other).or(Err(fault)),
            (outcome, _) => outcome,
        }
    }

    /// `bulk` is far faster for each choice, but `demand` may need only a few of them.
    fn suiting(model: &Model) -> (Self, Option<Self>) {
        let has_few_candidates = || {
            let candidates = Space::of_candidates(model).and_then(|space| space.list());
            candidates.is_ok_and(|table| table.count <= FEW_CANDIDATES)
        };
        match Space::of_choices(model) {
            // Every choice is a candidate, so `demand` would have to follow them all too.
            Ok(_) if model.secrets.is_empty() => (Self::Bulk, None),
            Ok(space) if space.is_sure_to_fit() => {
                match space.volume() > FEW_CHOICES && has_few_candidates() {
                    true => (Self::Demand, Some(Self::Bulk)),
                    false => (Self::Bulk, Some(Self::Demand)),
                }
            }
            _ => (Self::Demand, None),
        }
    }
}

pub(crate) fn solve(
    model: &Model,
    method: Method,
    detail: Detail,
    progress: &Progress,
) -> Result<Solution, Fault> {
    let budget = Budget::new(
        match method {
            Method::Bulk => Task::Dialogue,
            Method::Demand => Task::OpenDialogue,
        },
        model.most_steps,
    );
    let evaluator: &mut dyn Evaluator = match method {
        Method::Bulk => &mut Bulk::new(model, &budget)?,
        Method::Demand => &mut Demand::new(model, Space::of_candidates(model)?.list()?, &budget)?,
    };
    let mut record = Record::new(model, evaluator, detail);
    let settled = script::play(model, evaluator, progress, &mut |evaluator| {
        record.add_step(evaluator);
        Ok(ControlFlow::Continue(()))
    })?;
    record.finish(evaluator, settled)
}

pub(crate) fn why(
    model: &Model,
    method: Method,
    words: &[&str],
    shown: usize,
    progress: &Progress,
) -> Result<Why, Fault> {
    let candidate = trace::read(model, words)?;
    let budget = Budget::new(
        match method {
            Method::Bulk => Task::ExplainedDialogue,
            Method::Demand => Task::OpenDialogue,
        },
        model.most_steps,
    );
    let evaluator: &mut dyn Evaluator = match method {
        Method::Bulk => &mut Bulk::new(model, &budget)?.remembering(),
        Method::Demand => {
            // The other candidates have no bearing on this one, but the file must be sound.
            Space::of_candidates(model)?;
            &mut Demand::new(model, Table::of_one(&candidate), &budget)?
        }
    };
    trace::follow(model, evaluator, &candidate, shown, progress)
}
