//! Explains a play, with either evaluator. This file follows one candidate, and `groups` follows them all.
//! `reasons` and `notes` take a formula apart, and `stops` finds who knows at a stop.

mod groups;
mod notes;
mod order;
mod read;
mod reasons;
mod stops;

use std::ops::ControlFlow;

pub(crate) use self::order::WrittenOrder;
use self::reasons::Tracer;
use crate::error::Fault;
use crate::eval::evaluator::Evaluator;
use crate::eval::record::Record;
use crate::eval::table::rows;
use crate::eval::{self, Context, Options, Purpose, script};
use crate::limits::EXPLANATION_BYTES;
use crate::model::Model;
use crate::room::Room;
use crate::solution::Solution;
use crate::value::Line;
use crate::why::{Reason, Why};
use crate::worked::Worked;

pub(crate) fn why(
    model: &Model,
    options: &Options,
    words: &[&str],
    shown: usize,
) -> Result<Why, Fault> {
    let candidate = read::read(model, words)?;
    eval::evaluate(model, options, Purpose::ExplainOne(&candidate), &|context, evaluator| {
        follow(context, evaluator, &candidate, shown)
    })
}

pub(crate) fn work(model: &Model, options: &Options) -> Result<Worked, Fault> {
    let mut worked = eval::evaluate(model, options, Purpose::ExplainAll, &groups::work)?;
    worked.sort(&WrittenOrder::new(&model.source));
    Ok(worked)
}

/// Like [`eval::solve`], and also finds who knows at each stop.
pub(crate) fn solve(model: &Model, options: &Options) -> Result<Solution, Fault> {
    if !model.has_stops() {
        return eval::solve(model, options);
    }
    eval::evaluate(model, options, Purpose::ExplainAll, &|context, evaluator| {
        let mut record = Record::new(context, evaluator, options.detail);
        let (mut standing, mut at_stops) = (evaluator.remaining().clone(), Vec::new());
        let settled = script::play(context, evaluator, &mut |evaluator| {
            record.add_step(evaluator);
            let fallen = rows::without(&standing, evaluator.remaining());
            standing.clone_from(evaluator.remaining());
            stops::note(&mut at_stops, context, evaluator, &fallen, &mut record.room);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Solution { at_stops, ..record.finish(evaluator, settled)? })
    })
}

fn follow(
    context: Context,
    evaluator: &mut dyn Evaluator,
    candidate: &[i64],
    shown: usize,
) -> Result<Why, Fault> {
    let model = context.model;
    let mut why = Why {
        candidate: model.values(candidate.iter().copied()),
        trail: Vec::new(),
        dropped: exclusion(model, &mut Tracer::new(context, evaluator, shown), candidate)?,
        is_stop: false,
        is_cut: false,
    };
    if why.dropped.is_some() {
        return Ok(why);
    }
    let mut room = Room::new(EXPLANATION_BYTES);
    script::play(context, evaluator, &mut |evaluator| {
        let moment = evaluator.timeline().now() - 1;
        let said = &evaluator.timeline().says[moment];
        let (formula, line, may_stop) = (said.formula, said.line.clone(), said.may_stop);
        let mut tracer = Tracer::new(context, evaluator, shown);
        if tracer.is_true(formula, candidate, moment)? {
            if !why.is_cut {
                let survived = (line, tracer.speakers(formula, candidate, moment)?);
                why.is_cut = !room.take(&survived);
                why.trail.extend((!why.is_cut).then_some(survived));
            }
            return Ok(ControlFlow::Continue(()));
        }
        why.dropped = Some((line, tracer.reasons(formula, candidate, moment)?));
        why.is_stop = may_stop;
        Ok(ControlFlow::Break(()))
    })?;
    Ok(why)
}

/// The `choose`, `where` or `secretly` that keeps these values from being a candidate.
fn exclusion(
    model: &Model,
    tracer: &mut Tracer,
    cells: &[i64],
) -> Result<Option<(Line, Vec<Reason>)>, Fault> {
    // As in listing the candidates, a fault counts only if nothing rejects the values.
    let mut pending = None;
    let mut is_false = |truth: Result<bool, Fault>| {
        !truth.unwrap_or_else(|fault| {
            pending.get_or_insert(fault);
            true
        })
    };
    let (value, arena) = (&|index: usize| cells[index], &mut model.arena.clone());
    if let Some(choice) =
        model.choices.iter().find(|c| is_false(c.membership(arena).truth(arena, value)))
    {
        return Ok(Some((model.source.line(choice.span), Vec::new())));
    }
    let mut conditions = model.conditions.iter().chain(&model.secrets);
    if let Some(broken) =
        conditions.find(|condition| is_false(condition.formula.truth(arena, value)))
    {
        // The whole names the values of a quantifier, but another part of it may fail.
        let mut reasons = |formula| tracer.reasons(formula, cells, 0);
        let reasons = reasons(broken.whole).or_else(|_| reasons(broken.formula))?;
        return Ok(Some((model.source.line(broken.statement), reasons)));
    }
    pending.map_or(Ok(None), Err)
}
