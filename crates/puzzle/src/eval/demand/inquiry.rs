//! Answers the questions that an explanation asks about one choice.

use super::halt::Halt;
use super::views::Sighting;
use super::{Demand, Id};
use crate::eval::evaluator::{Cells, Sample, Standpoint};
use crate::model::Topic;

/// How many members are gone through of a view that may have no end.
const MOST_OF_ENDLESS: usize = 100;

pub(super) fn witness<'a>(
    demand: &mut Demand<'a>,
    at: Standpoint,
    topic: &'a Topic,
) -> Result<Option<Cells>, Halt> {
    let own = demand.choices.id(at.choice);
    let sighting = demand.sighting(at.player, at.moment);
    let view = demand.view_of(own, sighting)?;
    let (witness, _) = demand.settle(|demand| demand.find_witness(view, sighting, topic, own))?;
    Ok(witness.map(|id| demand.choices.cells.row(id).to_vec()))
}

pub(super) fn fitting(demand: &mut Demand, at: Standpoint, shown: usize) -> Sample<Cells> {
    let (mut ids, is_whole) = look_alikes(demand, at, demand.rules.facts_at(at.moment), true);
    let own = demand.choices.id(at.choice);
    ids.extend((!ids.contains(&own)).then_some(own));
    sample(
        ids.into_iter().map(|id| demand.choices.cells.row(id).to_vec()).collect(),
        shown,
        is_whole,
    )
}

pub(super) fn ruled_out(
    demand: &mut Demand,
    at: Standpoint,
    shown: usize,
) -> Sample<(Cells, usize)> {
    let (ids, is_whole) = look_alikes(demand, at, 0, false);
    let with_say = |id: Id| {
        (demand.choices.cells.row(id).to_vec(), demand.choices.lives[id as usize].survived as usize)
    };
    sample(ids.into_iter().map(with_say).collect(), shown, is_whole)
}

/// The look-alikes that are `alive`, or that are not; and whether those are all. To show ignorance
/// one witness was enough, so going through the rest may take too long, or for ever.
fn look_alikes(demand: &mut Demand, at: Standpoint, facts: usize, alive: bool) -> (Vec<Id>, bool) {
    let (mut ids, sighting) =
        (Vec::new(), Sighting { facts, ..demand.sighting(at.player, at.moment) });
    let is_whole = demand.budget.trial(|| {
        let own = demand.choices.id(at.choice);
        let view = demand.view_of(own, sighting)?;
        let mut place = 0;
        while let Some(id) = demand.member(view, place)? {
            demand.spend(1)?;
            // A view also holds the choices for which what the player sees has no value.
            if demand.settle(|demand| demand.is_alive(id, at.moment))? == alive
                && demand.view_of(id, sighting).is_ok_and(|other| other == view)
            {
                ids.push(id);
            }
            place += 1;
            if place >= MOST_OF_ENDLESS && demand.views.may_be_endless(view) {
                return Ok(false);
            }
        }
        Ok::<_, Halt>(!demand.budget.is_spent())
    });
    (ids, is_whole == Some(true))
}

fn sample<T: Ord>(mut items: Vec<T>, shown: usize, is_whole: bool) -> Sample<T> {
    let count = items.len() as u64;
    items.sort_unstable();
    items.truncate(shown);
    Sample { first: items, count, is_whole }
}
