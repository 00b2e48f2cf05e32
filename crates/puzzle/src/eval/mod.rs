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
#[cfg(test)]
mod tests;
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
use crate::error::Fault;
use crate::model::Model;
use crate::why::Why;
use crate::{Solution, limits};

/// Which evaluator plays a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Bulk,
    Demand,
}

impl Method {
    /// `bulk` is far faster for each choice, so it takes whatever it can be expected to hold.
    pub fn suiting(model: &Model) -> Self {
        match Space::of_choices(model) {
            // Every choice is a candidate, so `demand` would have to list them all too.
            Ok(_) if model.secrets.is_empty() => Self::Bulk,
            Ok(space) if space.volume() <= limits::CANDIDATES => Self::Bulk,
            _ => Self::Demand,
        }
    }
}

pub(crate) fn solve(
    model: &Model,
    method: Method,
    detail: Detail,
    progress: &Progress,
) -> Result<Solution, Fault> {
    let budget = Budget::new(match method {
        Method::Bulk => Task::Dialogue,
        Method::Demand => Task::OpenDialogue,
    });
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
    let budget = Budget::new(match method {
        Method::Bulk => Task::ExplainedDialogue,
        Method::Demand => Task::OpenDialogue,
    });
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
