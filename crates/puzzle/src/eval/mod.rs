//! From a model to a solution.
//!
//! `table` lists choices as columns. `script` plays the statements to an [`Evaluator`], of which
//! there are two: `bulk` holds every choice and treats them all at once, and `demand` looks only at
//! those that matter, so that it can play an endless game. `record` watches the play.

pub mod answers;
pub mod bulk;
mod demand;
pub mod evaluator;
pub mod record;
pub mod script;
pub mod table;
pub mod timeline;

use std::ops::ControlFlow;

use sumprod_core::Progress;

use self::bulk::Bulk;
use self::demand::Demand;
use self::evaluator::Evaluator;
use self::record::{Detail, Record};
use self::table::{Space, Table};
use crate::budget::{Share, Task};
use crate::error::{Cause, Fault};
use crate::model::Model;
use crate::solution::Solution;

/// How a puzzle is to be solved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub detail: Detail,
    pub progress: Progress,
    pub method: Option<Method>,
    /// No task may take more steps, whatever its own limit.
    pub most_steps: Option<u64>,
    /// The bytes of the results that the command holds already.
    pub held: u64,
}

/// Which evaluator plays a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Lists every choice.
    Bulk,
    /// Looks only at the choices that matter.
    Demand,
}

/// What every part of one play needs.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub model: &'a Model,
    pub budget: &'a Share,
    pub progress: &'a Progress,
    /// The bytes of the results that the command holds already.
    pub held: u64,
}

pub(crate) fn solve(model: &Model, options: &Options) -> Result<Solution, Fault> {
    evaluate(model, options, Purpose::Solve, &|context, evaluator| {
        let mut record = Record::new(context, evaluator, options.detail);
        let settled = script::play(context, evaluator, &mut |evaluator| {
            record.add_step(evaluator);
            Ok(ControlFlow::Continue(()))
        })?;
        record.finish(evaluator, settled)
    })
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'c> {
    Solve,
    ExplainAll,
    ExplainOne(&'c [i64]),
}

type Work<'w, T> = dyn Fn(Context, &mut dyn Evaluator) -> Result<T, Fault> + 'w;

/// Does `work` with an evaluator that suits the puzzle.
pub(crate) fn evaluate<T>(
    model: &Model,
    options: &Options,
    purpose: Purpose,
    work: &Work<T>,
) -> Result<T, Fault> {
    let attempt = |method, most_steps: u64| {
        let task = match (method, purpose) {
            (Method::Bulk, Purpose::Solve) => Task::Dialogue,
            (Method::Bulk, _) => Task::ExplainedDialogue,
            (Method::Demand, _) => Task::OpenDialogue,
        };
        let most_steps = most_steps.min(options.most_steps.unwrap_or(u64::MAX));
        let (budget, loops) = (&model.budget.share(task, most_steps), &model.arena.loops);
        loops.draw(most_steps);
        let context = Context { model, budget, progress: &options.progress, held: options.held };
        let done = match (method, purpose) {
            (Method::Bulk, Purpose::Solve) => work(context, &mut Bulk::new(context)?),
            (Method::Bulk, _) => work(context, &mut Bulk::new(context)?.remembering()),
            (Method::Demand, _) => {
                // The other candidates have no bearing on one, but the file must be sound.
                let space = Space::of_candidates(model)?;
                let table = match purpose {
                    Purpose::ExplainOne(candidate) => Table::of_one(candidate),
                    Purpose::Solve | Purpose::ExplainAll => space.list(budget)?,
                };
                work(context, &mut Demand::new(context, table)?)
            }
        }?;
        // Some faults are passed over where they cannot matter, but this one may have.
        loops.spend(0, model.asked[0].span).map(|()| done)
    };
    match (options.method, Space::of_choices(model)) {
        (Some(method), _) => attempt(method, u64::MAX),
        (None, Err(_)) => attempt(Method::Demand, u64::MAX),
        // Every choice is a candidate, so `demand` would have to follow them all too.
        (None, Ok(_)) if model.secrets.is_empty() => attempt(Method::Bulk, u64::MAX),
        (None, Ok(choices)) => by_either(&choices, attempt),
    }
}

/// The numbers of choices at which the two evaluators are weighed against each other.
const SIZES: [u64; 4] = [250_000, 1_000_000, 4_000_000, 16_000_000];

/// `demand` takes about so many steps in the time that `bulk` takes for one choice.
const DEMAND_STEPS_PER_CHOICE: u64 = 4;

/// Plays a bounded game with a `secretly`. `bulk` is far faster for each choice, but `demand` may
/// need only a few of them, which cannot be told beforehand. So as long as there prove to be more
/// choices, `demand` gets a fraction of the time that `bulk` would take for them.
fn by_either<T>(
    choices: &Space,
    attempt: impl Fn(Method, u64) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let mut sizes = SIZES.into_iter().take_while(|&size| choices.may_have_more_than(size));
    if let Some(done) =
        sizes.find_map(|size| attempt(Method::Demand, DEMAND_STEPS_PER_CHOICE * size).ok())
    {
        return Ok(done);
    }
    attempt(Method::Bulk, u64::MAX).or_else(|first| {
        attempt(Method::Demand, u64::MAX)
            .map_err(|second| if first.cause == Cause::PastLimit { second } else { first })
    })
}
