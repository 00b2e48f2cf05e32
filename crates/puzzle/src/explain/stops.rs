//! Finds who knows when a `repeat` without a count stops, and since when.

use super::reasons::Tracer;
use crate::error::Fault;
use crate::eval::Context;
use crate::eval::evaluator::{Evaluator, Observer};
use crate::eval::table::Rows;
use crate::model::{Action, Formula, FormulaId, Model, Topic, TopicId};
use crate::room::Room;
use crate::solution::{AtStop, Knower};
use crate::syntax::When;
use crate::value::Value;

const MOST_STOPS: usize = 20;

/// Notes who knows, if the `say` that has just been played is a new stop for some `fallen` candidate.
pub(super) fn note(
    all: &mut Vec<AtStop>,
    context: Context,
    evaluator: &mut dyn Evaluator,
    fallen: &Rows,
    room: &mut Room,
) {
    let moment = evaluator.timeline().now() - 1;
    let said = &evaluator.timeline().says[moment];
    let Some(row) = fallen.minimum().filter(|_| said.may_stop && all.len() < MOST_STOPS) else {
        return;
    };
    let (stop, choice) = (said.line.clone(), Vec::from_iter(evaluator.table().cells(row)));
    let mut topics = Vec::new();
    if let Some(repeat) = context.model.dialogue.last() {
        add_topics(context.model, repeat, &mut topics);
    }
    // If any player were passed over, another could seem to be the first.
    let knowers = context.budget.trial(|| {
        let mut knowers = Vec::new();
        for &topic in &topics {
            for player in 0..context.model.players.len() {
                let at = Observer { player, moment, choice: &choice };
                knowers.extend(knower(context, evaluator, at, topic)?);
            }
        }
        Ok::<_, Fault>(knowers)
    });
    let mut knowers = knowers.unwrap_or_default();
    knowers.sort_by_key(|&(since, _)| since);
    let knowers = knowers.into_iter().map(|(_, knower)| knower).collect();
    let at_stop = AtStop { stop, candidate: context.model.values(choice), knowers };
    all.extend(room.take(&at_stop).then_some(at_stop));
}

/// Adds each plain topic that an `action` speaks of, in the present and outside any other `knows`.
/// What is known of a plain topic stays known, and can be asked at any moment.
fn add_topics(model: &Model, action: &Action, topics: &mut Vec<TopicId>) {
    let mut waiting: Vec<FormulaId> = match action {
        Action::Say { formula, .. } => vec![*formula],
        Action::Repeat { body, .. } => {
            return body.iter().for_each(|inner| add_topics(model, inner, topics));
        }
        Action::Sees { .. } => return,
    };
    while let Some(formula) = waiting.pop() {
        match model.arena[formula] {
            Formula::Knows(_, topic, _) if !topic.extent(&model.arena).is_plain() => {}
            Formula::Knows(_, topic, _) if topics.contains(&topic) => {}
            Formula::Knows(_, topic, _) => topics.push(topic),
            Formula::Earlier(When::Now, part, _) => waiting.push(part),
            Formula::Earlier(..) => {}
            _ => waiting.extend(formula.extent(&model.arena).mentions.iter().rev()),
        }
    }
}

/// If the observer knows `topic`: the moment since which they have, and what they know.
fn knower(
    context: Context,
    evaluator: &mut dyn Evaluator,
    at: Observer,
    topic: TopicId,
) -> Result<Option<(usize, Knower)>, Fault> {
    let (model, mut since) = (context.model, at.moment + 1);
    while since > 0 && evaluator.witness(Observer { moment: since - 1, ..at }, topic)?.is_none() {
        since -= 1;
    }
    if since > at.moment {
        return Ok(None);
    }
    let line = (since > 0).then(|| evaluator.timeline().says[since].line.clone());
    let mut tracer = Tracer::new(context, evaluator, 0);
    let values = match &model.arena[topic] {
        Topic::Everything => tracer.named(&model.variables, at.choice, at.moment)?,
        Topic::Values(values, _) => tracer.named(values, at.choice, at.moment)?,
        Topic::That(part, span) | Topic::Whether(part, span) => {
            let truth = tracer.is_true(*part, at.choice, at.moment)?;
            vec![(model.source.phrase(*span), Value::Integer(truth.into()))]
        }
    };
    let player = model.players[at.player].clone();
    Ok(Some((since, Knower { player, topic: model.topic(topic), values, since: line })))
}
