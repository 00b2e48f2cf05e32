//! Answers the questions that an explanation asks about one choice.

use super::choices::ChoiceId;
use super::halt::{self, Halt};
use super::reasoner::{Question, Reasoner};
use crate::cost;
use crate::error::Fault;
use crate::eval::evaluator::{Cells, Observer, Sample};
use crate::model::TopicId;

/// How many members are gone through of a view that may have no end.
const MOST_OF_ENDLESS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Alive,
    Dropped,
}

pub(super) fn witness(
    reasoner: &mut Reasoner,
    at: Observer,
    topic: TopicId,
) -> Result<Option<Cells>, Fault> {
    let own = reasoner.choices.id(at.choice);
    let question = Question { player: at.player, topic, moment: at.moment, own };
    let (witness, _) = reasoner.answer(at.moment, |reasoner| {
        reasoner.view(question, None).and_then(|view| reasoner.find_witness(question, view))
    })?;
    Ok(witness.map(|id| reasoner.choices.cells(id).to_vec()))
}

pub(super) fn fitting(reasoner: &mut Reasoner, at: Observer, shown: usize) -> Sample<Cells> {
    let (mut ids, is_whole) = members(reasoner, at, Status::Alive);
    let own = reasoner.choices.id(at.choice);
    ids.extend((!ids.contains(&own)).then_some(own));
    sample(ids.into_iter().map(|id| reasoner.choices.cells(id).to_vec()).collect(), shown, is_whole)
}

pub(super) fn ruled_out(
    reasoner: &mut Reasoner,
    at: Observer,
    shown: usize,
) -> Sample<(Cells, usize)> {
    let ((ids, is_whole), choices) = (members(reasoner, at, Status::Dropped), &reasoner.choices);
    let with_say = |id| (choices.cells(id).to_vec(), choices.lives[id as usize].survived as usize);
    sample(ids.into_iter().map(with_say).collect(), shown, is_whole)
}

/// The members of a view that have a `status`, and whether those are all. To show ignorance one witness was
/// enough, so going through the rest may take too long, or for ever.
fn members(reasoner: &mut Reasoner, at: Observer, status: Status) -> (Vec<ChoiceId>, bool) {
    let (mut ids, mut key) = (Vec::new(), reasoner.views.key(at.player, at.moment));
    if status == Status::Dropped {
        key.facts = 0;
    }
    let is_whole = reasoner.budget.trial(|| {
        let own = reasoner.choices.id(at.choice);
        let (view, mut place) = (reasoner.views.view_of(&reasoner.choices, own, key)?, 0);
        while let Some(id) = reasoner.views.member(&mut reasoner.choices, view, place)? {
            halt::spend(reasoner.budget, cost::VISIT)?;
            // A view also holds the choices for which what the player sees has no value.
            if reasoner.settle(|this| this.is_alive(id, at.moment))? == (status == Status::Alive)
                && reasoner
                    .views
                    .view_of(&reasoner.choices, id, key)
                    .is_ok_and(|other| other == view)
            {
                ids.push(id);
            }
            place += 1;
            if place >= MOST_OF_ENDLESS && reasoner.views.may_be_endless(view) {
                return Ok(false);
            }
        }
        Ok::<_, Halt>(!reasoner.budget.is_spent())
    });
    (ids, is_whole == Some(true))
}

fn sample<T: Ord>(mut items: Vec<T>, shown: usize, is_whole: bool) -> Sample<T> {
    let count = items.len() as u64;
    items.sort_unstable();
    items.truncate(shown);
    Sample { first: items, count, is_whole }
}
