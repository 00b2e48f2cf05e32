//! Whether a formula holds of one choice.

use super::halt::Halt;
use super::views::{Sighting, ViewId};
use super::{Demand, Id, dissent};
use crate::model::{Formula, Topic};

/// How many formulas may be under way before a question is put off, to unwind the call stack.
const DEEPEST: usize = 200;

/// A view is gone through again if no more than these few members settled it. It is as quick.
const TOO_FEW_TO_REMEMBER: usize = 3;

/// After so many members that agree on a topic, only those that dissent are searched for.
const TRIED_BEFORE_DISPUTE: usize = 4;

/// The steps charged for going through one member, and for remembering a result.
const MEMBER_COST: u64 = 4;
const MEMORY_COST: u64 = 60;

impl<'a> Demand<'a> {
    /// Does `work` from an empty call stack, and again after each question that it puts off. What it
    /// had found is remembered, so it gets further each time.
    pub(super) fn settle<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        // Each is about an earlier moment than the one below it.
        let mut put_off = Vec::new();
        loop {
            let halt = match put_off.last() {
                None => match work(self) {
                    Ok(result) => return Ok(result),
                    Err(halt) => halt,
                },
                Some(&(id, moment)) => match self.is_alive(id, moment) {
                    Ok(_) => {
                        put_off.pop();
                        continue;
                    }
                    Err(halt) => halt,
                },
            };
            let Halt::Needs(id, moment) = halt else { return Err(halt) };
            put_off.push((id, moment));
        }
    }

    /// Whether every `say` before `moment` is true of the choice.
    pub(super) fn is_alive(&mut self, id: Id, moment: usize) -> Result<bool, Halt> {
        loop {
            let life = self.choices.lives[id as usize];
            let next = life.survived as usize;
            if next >= moment || life.is_dropped {
                return Ok(next >= moment);
            } else if self.depth > DEEPEST {
                return Err(Halt::Needs(id, moment));
            }
            if self.holds(self.timeline.says[next].formula, id, next)? {
                self.choices.lives[id as usize].survived += 1;
            } else {
                self.choices.lives[id as usize].is_dropped = true;
                self.latest_change = self.latest_change.max(next + 1);
            }
        }
    }

    /// The choice must be alive at `moment`.
    fn holds(&mut self, formula: &'a Formula, id: Id, moment: usize) -> Result<bool, Halt> {
        self.spend(1)?;
        self.depth += 1;
        let truth = match formula {
            Formula::Compare(..) | Formula::Fact(..) => self.plain_truth(formula, id),
            Formula::Not(part) => self.holds(part, id, moment).map(|truth| !truth),
            Formula::All(parts) | Formula::Any(parts) => {
                formula.junction(parts, |part| self.holds(part, id, moment))
            }
            Formula::Earlier(when, part, _) => self.holds(part, id, when.moment(moment)),
            Formula::Knows(player, topic, _) => self.knows(*player, topic, id, moment),
        };
        self.depth -= 1;
        truth
    }

    fn plain_truth(&self, formula: &Formula, id: Id) -> Result<bool, Halt> {
        self.spend(2 * formula.extent().cost)?;
        let cells = self.choices.cells.row(id);
        Ok(formula.truth(&|index| cells[index])?)
    }

    fn knows(
        &mut self,
        player: usize,
        topic: &'a Topic,
        id: Id,
        moment: usize,
    ) -> Result<bool, Halt> {
        if moment == 0
            && matches!(topic, Topic::Everything)
            && let Some(is_alone) = self.glance(player, id)?
        {
            return Ok(is_alone);
        }
        let sighting = self.sighting(player, moment);
        let view = self.view_of(id, sighting)?;
        let key = (std::ptr::from_ref(topic), moment as u32, view);
        // A formula may hold `knows` again, and then any number of members is too many.
        let is_worth_remembering = |members| {
            members > TOO_FEW_TO_REMEMBER
                || topic.formula().is_some_and(|part| part.first_mention().is_some())
        };
        if is_worth_remembering(self.views.members(view).len())
            && let Some(&knows) = self.known.get(&key)
        {
            return Ok(knows);
        }
        let (witness, members) = self.find_witness(view, sighting, topic, id)?;
        if is_worth_remembering(members) {
            self.spend(MEMORY_COST)?;
            self.known.insert(key, witness.is_none());
        }
        Ok(witness.is_none())
    }

    /// How `player` looks at the choices, with all that has been said before `moment`.
    pub(super) fn sighting(&self, player: usize, moment: usize) -> Sighting<'a> {
        Sighting { player, moment, facts: self.rules.facts_at(moment), disputed: None }
    }

    /// A member of `view` that is alive and keeps the player from knowing `topic` if the truth is
    /// `own`; and how many members were gone through.
    pub(super) fn find_witness(
        &mut self,
        view: ViewId,
        sighting: Sighting<'a>,
        topic: &'a Topic,
        own: Id,
    ) -> Result<(Option<Id>, usize), Halt> {
        self.scan(view, sighting, topic, own).map_err(|halt| self.blame(halt, view))
    }

    /// The work of [`Self::find_witness`], apart so that every halt in it is blamed on its view.
    fn scan(
        &mut self,
        view: ViewId,
        sighting: Sighting<'a>,
        topic: &'a Topic,
        own: Id,
    ) -> Result<(Option<Id>, usize), Halt> {
        let moment = sighting.moment;
        // The truth itself is the cheapest witness, as it is known to be alive.
        let is_true = topic.formula().map_or(Ok(true), |part| self.holds(part, own, moment))?;
        if matches!(topic, Topic::That(..)) && !is_true {
            return Ok((Some(own), 0));
        }
        for place in 0.. {
            // A view that is known to be endless need not be tried beyond its first member.
            let is_long =
                place == TRIED_BEFORE_DISPUTE || (place == 1 && self.views.may_be_endless(view));
            if is_long && sighting.disputed.is_none() && dissent::values(topic).is_some() {
                let sighting = Sighting { disputed: Some(topic), ..sighting };
                let dissenters = self.view_of(own, sighting)?;
                return Ok((self.find_witness(dissenters, sighting, topic, own)?.0, place));
            }
            let Some(other) = self.member(view, place)? else { break };
            self.spend(MEMBER_COST)?;
            if other != own
                && self.is_alive_member(view, other, moment)?
                && self.tells_against(topic, is_true, own, other, moment)?
            {
                return Ok((Some(other), place + 1));
            }
        }
        Ok((None, self.views.members(view).len()))
    }

    /// Whether `other` differs from `own` on a `topic`, whose formula if any `is_true` of `own`.
    fn tells_against(
        &mut self,
        topic: &'a Topic,
        is_true: bool,
        own: Id,
        other: Id,
        moment: usize,
    ) -> Result<bool, Halt> {
        match topic {
            Topic::Everything => Ok(true),
            Topic::That(part, _) | Topic::Whether(part, _) => {
                Ok(self.holds(part, other, moment)? != is_true)
            }
            Topic::Values(values, _) => {
                self.spend(4 * topic.extent().cost)?;
                let (own, other) = (self.choices.cells.row(own), self.choices.cells.row(other));
                for value in values {
                    if value.term.value(&|i| own[i])? != value.term.value(&|i| other[i])? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}
