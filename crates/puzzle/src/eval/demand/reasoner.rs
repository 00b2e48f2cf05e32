//! Whether a formula holds of one choice.

use hashbrown::HashMap;

use super::choices::{ChoiceId, Choices};
use super::dissent;
use super::halt::{self, Halt};
use super::views::{ViewId, Views};
use crate::budget::Share;
use crate::cost;
use crate::error::Fault;
use crate::eval::Context;
use crate::model::{Formula, FormulaId, Model, TermId, Topic, TopicId, Typed};

/// How many formulas may be under way before a question is put off, to unwind the call stack.
const DEEPEST: usize = 200;

/// A view is gone through again if no more than these few members settled it. It is as quick.
const TOO_FEW_TO_REMEMBER: usize = 3;

/// After so many members that agree on a topic, only those that dissent are searched for.
const TRIED_BEFORE_DISPUTE: usize = 4;

pub(super) struct Reasoner<'a> {
    pub model: &'a Model,
    pub budget: &'a Share,
    pub choices: Choices,
    pub views: Views<'a>,
    /// Whether a topic is known at a moment in a view.
    known: HashMap<(TopicId, u32, ViewId), bool>,
    /// How many formulas are being evaluated, one within another.
    depth: usize,
}

/// Whether a player knows a topic at a moment, if the truth is the choice `own`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub player: usize,
    pub topic: TopicId,
    pub moment: usize,
    pub own: ChoiceId,
}

impl<'a> Reasoner<'a> {
    pub fn new(context @ Context { model, budget, .. }: Context<'a>, choices: Choices) -> Self {
        Self { model, budget, choices, views: Views::new(context), known: HashMap::new(), depth: 0 }
    }

    /// [`Self::settle`] for the `say` at `moment`, which is blamed if it fails.
    pub fn answer<T>(
        &mut self,
        moment: usize,
        work: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Fault> {
        self.settle(work).map_err(|halt| halt.into_fault(self.model, &self.views, moment))
    }

    /// Does `work` from an empty call stack, and again after each question that it puts off. What it
    /// had found is remembered, so it gets further each time.
    pub fn settle<T>(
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
    pub fn is_alive(&mut self, id: ChoiceId, moment: usize) -> Result<bool, Halt> {
        loop {
            let life = self.choices.lives[id as usize];
            let next = life.survived as usize;
            if next >= moment || life.is_dropped {
                return Ok(next >= moment);
            } else if self.depth > DEEPEST {
                return Err(Halt::Needs(id, moment));
            }
            let truth = self.holds(self.views.timeline.says[next].formula, id, next)?;
            self.choices.advance(id, truth);
        }
    }

    pub fn holds(&mut self, formula: FormulaId, id: ChoiceId, moment: usize) -> Result<bool, Halt> {
        debug_assert!(self.choices.lives[id as usize].survived as usize >= moment, "it is alive");
        halt::spend(self.budget, cost::VISIT)?;
        self.depth += 1;
        let (node, extent) = (&self.model.arena[formula], formula.extent(&self.model.arena));
        let truth = match *node {
            Formula::Compare(..) | Formula::Noted(..) if extent.is_plain() => {
                self.plain_truth(formula, id)
            }
            Formula::Compare(left, relation, right) => self
                .value(left.term, id, moment)
                .and_then(|left| Ok(relation.holds(left, self.value(right.term, id, moment)?))),
            Formula::Noted(part, _) => self.holds(part, id, moment),
            Formula::Not(part) => self.holds(part, id, moment).map(|truth| !truth),
            Formula::All(_) | Formula::Any(_) => node.junction(|part| self.holds(part, id, moment)),
            Formula::Earlier(when, part, _) => self.holds(part, id, when.moment(moment)),
            Formula::Knows(player, topic, _) => {
                self.knows(Question { player, topic, moment, own: id })
            }
        };
        self.depth -= 1;
        truth
    }

    fn plain_truth(&self, formula: FormulaId, id: ChoiceId) -> Result<bool, Halt> {
        let (arena, cells) = (&self.model.arena, self.choices.cells(id));
        halt::spend(self.budget, cost::EVALUATING * formula.extent(arena).cost)?;
        Ok(formula.truth(arena, &|index| cells[index])?)
    }

    fn value(&mut self, term: TermId, id: ChoiceId, moment: usize) -> Result<i64, Halt> {
        let arena = &self.model.arena;
        halt::spend(self.budget, cost::EVALUATING * term.extent(arena).cost)?;
        let truths = term.extent(arena).truths(|mention| self.holds(mention, id, moment))?;
        let cells = self.choices.cells(id);
        Ok(term.value(arena, &|i| cells.get(i).copied().unwrap_or_else(|| truths[&i].into()))?)
    }

    fn knows(
        &mut self,
        question @ Question { player, topic, moment, own }: Question,
    ) -> Result<bool, Halt> {
        let arena = &self.model.arena;
        if moment == 0
            && matches!(arena[topic], Topic::Everything)
            && let Some(is_alone) = self.views.glance(player, self.choices.cells(own))?
        {
            return Ok(is_alone);
        }
        let view = self.view(question, None)?;
        let key = (topic, moment as u32, view);
        // A formula may hold `knows` again, and then any number of members is too many.
        let is_worth_remembering =
            |members| members > TOO_FEW_TO_REMEMBER || !topic.extent(arena).is_plain();
        if is_worth_remembering(self.views.members(view).len())
            && let Some(&knows) = self.known.get(&key)
        {
            return Ok(knows);
        }
        let (witness, members) = self.find_witness(question, view)?;
        if is_worth_remembering(members) {
            halt::spend(self.budget, cost::REMEMBERED_KNOWLEDGE)?;
            self.known.insert(key, witness.is_none());
        }
        Ok(witness.is_none())
    }

    /// The player's view, or only the part of it that differs from the truth on a `disputed` topic.
    pub fn view(&mut self, question: Question, disputed: Option<TopicId>) -> Result<ViewId, Halt> {
        let mut key = self.views.key(question.player, question.moment);
        key.disputed = disputed;
        self.views.view_of(&self.choices, question.own, key)
    }

    /// A member of `view` that is alive and keeps the player from knowing, and how many members were
    /// gone through.
    pub fn find_witness(
        &mut self,
        question: Question,
        view: ViewId,
    ) -> Result<(Option<ChoiceId>, usize), Halt> {
        self.scan(question, view).map_err(|halt| halt.blaming(&self.views, view))
    }

    /// The work of [`Self::find_witness`], apart so that every halt in it is blamed on its view.
    fn scan(
        &mut self,
        question: Question,
        view: ViewId,
    ) -> Result<(Option<ChoiceId>, usize), Halt> {
        let (Question { topic, moment, own, .. }, arena) = (question, &self.model.arena);
        // The truth itself is the cheapest witness, as it is known to be alive.
        let is_true =
            arena[topic].formula().map_or(Ok(true), |part| self.holds(part, own, moment))?;
        if matches!(arena[topic], Topic::That(..)) && !is_true {
            return Ok((Some(own), 0));
        }
        for place in 0.. {
            // A view that is known to be endless need not be tried beyond its first member.
            let is_long =
                place == TRIED_BEFORE_DISPUTE || (place == 1 && self.views.may_be_endless(view));
            if is_long
                && self.views.key_of(view).disputed.is_none()
                && dissent::is_expressible(arena, topic)
            {
                let dissenters = self.view(question, Some(topic))?;
                return Ok((self.find_witness(question, dissenters)?.0, place));
            }
            let Some(other) = self.views.member(&mut self.choices, view, place)? else { break };
            halt::spend(self.budget, cost::MEMBER)?;
            if other != own && self.is_alive(other, moment)? {
                self.views.check_member(view, self.choices.cells(other))?;
                if self.tells_against(question, is_true, other)? {
                    return Ok((Some(other), place + 1));
                }
            }
        }
        Ok((None, self.views.members(view).len()))
    }

    /// Whether `other` differs from the truth on the topic, whose formula, if any, `is_true`.
    fn tells_against(
        &mut self,
        question: Question,
        is_true: bool,
        other: ChoiceId,
    ) -> Result<bool, Halt> {
        let arena = &self.model.arena;
        match &arena[question.topic] {
            Topic::Everything => Ok(true),
            Topic::That(part, _) | Topic::Whether(part, _) => {
                Ok(self.holds(*part, other, question.moment)? != is_true)
            }
            Topic::Values(values, _) => {
                let Question { own, moment, .. } = question;
                for &Typed { term, .. } in values {
                    if self.value(term, own, moment)? != self.value(term, other, moment)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}
