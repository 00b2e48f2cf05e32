//! Follows one candidate through the dialogue, with either evaluator. `groups` follows them all.

mod groups;
mod notes;
mod read;
mod reasons;

use std::ops::ControlFlow;

pub(super) use self::groups::work;
pub(super) use self::read::read;
use self::reasons::Tracer;
use super::evaluator::Evaluator;
use super::{Context, script};
use crate::Line;
use crate::error::Fault;
use crate::model::Model;
use crate::why::{Reason, Why};

pub(super) fn follow(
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
    };
    if why.dropped.is_some() {
        return Ok(why);
    }
    script::play(context, evaluator, &mut |evaluator| {
        let moment = evaluator.timeline().now() - 1;
        let said = &evaluator.timeline().says[moment];
        let (formula, line, may_stop) = (said.formula, said.line.clone(), said.may_stop);
        let mut tracer = Tracer::new(context, evaluator, shown);
        if tracer.is_true(formula, candidate, moment)? {
            why.trail.push((line, tracer.speakers(formula, candidate, moment)?));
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
