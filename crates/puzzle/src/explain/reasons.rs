//! Takes a formula apart, to say why it is true or false of one choice.

use hashbrown::HashSet;

use crate::budget::Share;
use crate::error::Fault;
use crate::eval::Context;
use crate::eval::evaluator::{Evaluator, Observer};
use crate::model::{Extent, Formula, FormulaId, Model, Topic, TopicId, Typed};
use crate::room::Room;
use crate::syntax::When;
use crate::why::{Candidate, Reason, RuledOut, View};
use crate::{Line, Phrase, Value};

/// Reasons go into so many `knows`, one within the other.
const MOST_NESTED: usize = 4;

/// The room for all the reasons about one candidate and one line.
const REASON_BYTES: usize = 100_000;

/// A player who knows has ruled other choices out, because someone else would have known, who had
/// ruled others out, and so on. This says how far that is followed.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// So many lists of choices are given, one within the other. The last has the line for each
    /// choice, but no reasons.
    levels: usize,
    /// So many lists in all do not count as a level, if they hold just one choice.
    links: usize,
}

impl Depth {
    pub const NONE: Self = Self { levels: 0, links: 0 };
    const USUAL: Self = Self { levels: 2, links: 0 };
    pub const CHAIN: Self = Self { levels: 2, links: 20 };

    /// Without `secretly`, every other choice is a candidate, and so has an explanation of its own.
    pub fn suited_to(model: &Model) -> Self {
        if model.secrets.is_empty() { Self::USUAL } else { Self::CHAIN }
    }
}

pub(super) struct Tracer<'a> {
    pub model: &'a Model,
    budget: &'a Share,
    evaluator: &'a mut dyn Evaluator,
    /// How many choices a list holds.
    pub shown: usize,
    depth: Depth,
    /// How many `knows` of one line are around the formula that is being explained.
    nested: usize,
    /// Whether an outermost `knows` that holds is explained for each choice of the view.
    pub is_checking: bool,
    room: Room,
    /// The variable of each loop that is being explained, with its present item.
    pub items: Vec<(usize, i64)>,
}

impl<'a> Tracer<'a> {
    pub fn new(
        Context { model, budget, .. }: Context<'a>,
        evaluator: &'a mut dyn Evaluator,
        shown: usize,
    ) -> Self {
        let (depth, room) = (Depth::suited_to(model), Room::new(REASON_BYTES));
        Self {
            model,
            budget,
            evaluator,
            shown,
            depth,
            nested: 0,
            is_checking: false,
            room,
            items: Vec::new(),
        }
    }

    pub fn going(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// What a term or formula with this `extent` reads: the choice, loops' items, and its mentions.
    pub fn variables<'c>(
        &mut self,
        extent: &Extent,
        choice: &'c [i64],
        moment: usize,
    ) -> Result<impl Fn(usize) -> i64 + use<'c>, Fault> {
        let mut others = extent.truths(|m| self.is_true(m, choice, moment).map(i64::from))?;
        others.extend(self.items.iter().copied());
        Ok(move |index| choice.get(index).copied().unwrap_or_else(|| others[&index]))
    }

    pub fn value(&mut self, value: &Typed, choice: &[i64], moment: usize) -> Result<Value, Fault> {
        let Model { arena, strings, .. } = self.model;
        let variables = self.variables(value.term.extent(arena), choice, moment)?;
        Ok(value.kind.value(value.term.value(arena, &variables)?, strings))
    }

    /// Each of the `values` with its text.
    pub fn named(
        &mut self,
        values: &[Typed],
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<(Phrase, Value)>, Fault> {
        let named = |one: &Typed| Ok((self.model.phrase(one), self.value(one, choice, moment)?));
        values.iter().map(named).collect()
    }

    pub fn candidate(&self, choice: &[i64]) -> Candidate {
        self.model.values(choice.iter().copied())
    }

    /// The `say` just before which it is `moment`, unless that is the end.
    fn line(&self, moment: usize) -> Option<Line> {
        self.evaluator.timeline().says.get(moment).map(|said| said.line.clone())
    }

    pub fn is_true(
        &mut self,
        formula: FormulaId,
        choice: &[i64],
        moment: usize,
    ) -> Result<bool, Fault> {
        let arena = &self.model.arena;
        match arena[formula] {
            Formula::Compare(..) => {
                formula.truth(arena, &self.variables(formula.extent(arena), choice, moment)?)
            }
            Formula::Noted(part, _) => self.is_true(part, choice, moment),
            Formula::Not(part) => Ok(!self.is_true(part, choice, moment)?),
            Formula::All(_) | Formula::Any(_) => {
                arena[formula].junction(|part| self.is_true(part, choice, moment))
            }
            Formula::Earlier(when, part, _) => self.is_true(part, choice, when.moment(moment)),
            Formula::Knows(player, topic, _) => {
                let at = Observer { player, moment, choice };
                Ok(self.evaluator.witness(at, topic)?.is_none())
            }
        }
    }

    /// The view of each player whom `formula` is about, at the moment that it speaks of.
    pub fn speakers(
        &mut self,
        formula: FormulaId,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<View>, Fault> {
        let (mut views, mut met) = (Vec::new(), HashSet::new());
        let arena = &self.model.arena;
        let mentions = |formula: FormulaId| formula.extent(arena).mentions.iter().rev();
        let mut waiting = vec![(formula, moment)];
        while let Some((formula, moment)) = waiting.pop() {
            match self.model.arena[formula] {
                Formula::Knows(player, topic, _) if met.insert((player, moment)) => {
                    let at = Observer { player, moment, choice };
                    // An `or` may have been settled before this part, which may then be unsound.
                    let witness = self.budget.trial(|| self.evaluator.witness(at, topic));
                    views.push(self.view(at, witness == Some(None))?);
                }
                Formula::Earlier(when, part, _) => waiting.push((part, when.moment(moment))),
                Formula::Knows(..) => {}
                _ => waiting.extend(mentions(formula).map(|&part| (part, moment))),
            }
        }
        Ok(views)
    }

    /// Only for a player who `knows` does it matter what became of the other choices.
    fn view(&mut self, at: Observer, knows: bool) -> Result<View, Fault> {
        let seen = Vec::from_iter(self.evaluator.timeline().seen(at.player, at.moment));
        let sees = self.named(&seen, at.choice, at.moment)?;
        let fitting = self.evaluator.fitting(at, self.shown)?;
        let mut view = View {
            player: self.model.players[at.player].clone(),
            before: self.line(at.moment),
            sees,
            count: fitting.count,
            fitting: fitting.first.iter().map(|choice| self.candidate(choice)).collect(),
            is_count_exact: fitting.is_whole,
            ruled_out: Vec::new(),
            ruled_out_count: 0,
            is_ruled_out_count_exact: false,
        };
        if knows && self.depth.levels > 0 {
            self.add_ruled_out(at, &mut view);
        }
        Ok(view)
    }

    /// No verdict rests on this, so it is left out if it takes too long.
    fn add_ruled_out(&mut self, at: Observer, view: &mut View) {
        let budget = self.budget;
        let Some(sample) = budget.trial(|| self.evaluator.ruled_out(at, self.shown)) else {
            return;
        };
        (view.ruled_out_count, view.is_ruled_out_count_exact) = (sample.count, sample.is_whole);
        let (levels, nested) = (self.depth.levels, std::mem::take(&mut self.nested));
        match self.depth.links > 0 && sample.count == 1 {
            true => self.depth.links -= 1,
            false => self.depth.levels -= 1,
        }
        for (choice, moment) in sample.first {
            let said = &self.evaluator.timeline().says[moment];
            let (formula, line) = (said.formula, said.line.clone());
            let mut because = Vec::new();
            if self.depth.levels > 0 {
                because =
                    budget.trial(|| self.reasons(formula, &choice, moment)).unwrap_or_default();
            }
            // The fate of a candidate is told elsewhere, but that of any other choice is not.
            if because.is_empty() && !self.is_as_secretly_said(&choice) {
                because.push(Reason::Cut);
            }
            view.ruled_out.push(RuledOut { candidate: self.candidate(&choice), line, because });
        }
        (self.depth.levels, self.nested) = (levels, nested);
    }

    fn is_as_secretly_said(&self, choice: &[i64]) -> bool {
        let holds = |formula: FormulaId| formula.truth(&self.model.arena, &|index| choice[index]);
        self.model.secrets.iter().all(|secret| holds(secret.formula).unwrap_or(false))
    }

    /// Why `formula` is true or false of `choice`, as far as there is room.
    pub fn reasons(
        &mut self,
        formula: FormulaId,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let mut room = self.room;
        if room.is_full() || self.nested > MOST_NESTED {
            return Ok(vec![Reason::Cut]);
        }
        let reasons = self.whole_reasons(formula, choice, moment)?;
        // Their parts have taken room already, and are not to be counted twice.
        let fits = room.take(&reasons);
        self.room = room;
        // The reason that fills the room is kept with those around it, unless it is far too large.
        Ok(if fits || Room::new(2 * REASON_BYTES).take(&reasons) {
            reasons
        } else {
            vec![Reason::Cut]
        })
    }

    fn whole_reasons(
        &mut self,
        formula: FormulaId,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let node = &self.model.arena[formula];
        Ok(match *node {
            Formula::Not(part) | Formula::Earlier(When::Now, part, _) => {
                self.reasons(part, choice, moment)?
            }
            Formula::All(ref parts) | Formula::Any(ref parts) => {
                // One false part settles an `and`, and one true part an `or`. Otherwise all count.
                for &part in parts {
                    if self.is_true(part, choice, moment)? == node.settling_truth() {
                        return self.reasons(part, choice, moment);
                    }
                }
                self.all_reasons(parts, choice, moment)?
            }
            Formula::Compare(left, _, right) => {
                let comparison = Reason::Comparison {
                    candidate: self.candidate(choice),
                    text: self.model.source.phrase(left.span.to(right.span)),
                    holds: self.is_true(formula, choice, moment)?,
                    sides: [
                        self.value(&left, choice, moment)?,
                        self.value(&right, choice, moment)?,
                    ],
                };
                [vec![comparison], self.of_mentions(formula, choice, moment)?].concat()
            }
            Formula::Noted(part, ref note) => self.noted(part, note, choice, moment)?,
            Formula::Earlier(when, part, _) => {
                let then = when.moment(moment);
                let because = self.reasons(part, choice, then)?;
                vec![Reason::Earlier { before: self.line(then), because }]
            }
            Formula::Knows(player, topic, _) => {
                vec![self.knowledge(Observer { player, moment, choice }, topic)?]
            }
        })
    }

    fn all_reasons(
        &mut self,
        parts: &[FormulaId],
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let each = parts.iter().map(|&part| self.reasons(part, choice, moment));
        let mut all = each.collect::<Result<Vec<_>, _>>()?.concat();
        all.dedup();
        Ok(all)
    }

    /// The reasons for the first few formulas about players that stand as values in `formula`.
    pub fn of_mentions(
        &mut self,
        formula: FormulaId,
        choice: &[i64],
        moment: usize,
    ) -> Result<Vec<Reason>, Fault> {
        let arena = &self.model.arena;
        // Any other mention is inside a loop, and means little without the values of its names.
        let is_whole =
            |mention: &FormulaId| matches!(arena[*mention], Formula::Earlier(When::Now, ..));
        let mentions = formula.extent(arena).mentions.iter().copied().filter(is_whole);
        self.all_reasons(&Vec::from_iter(mentions.take(self.shown)), choice, moment)
    }

    fn knowledge(&mut self, at: Observer, topic: TopicId) -> Result<Reason, Fault> {
        let witness = self.evaluator.witness(at, topic)?;
        let is_checking = std::mem::take(&mut self.is_checking);
        let (about, topic) = (self.model.topic(topic), &self.model.arena[topic]);
        let explained = match (topic, witness.clone()) {
            (Topic::Everything | Topic::Values(..), _) => Vec::new(),
            (Topic::That(..), Some(witness)) => vec![witness],
            (Topic::Whether(..), Some(witness)) => vec![at.choice.to_vec(), witness],
            (_, None) if is_checking => self.evaluator.fitting(at, self.shown)?.first,
            (_, None) => vec![at.choice.to_vec()],
        };
        let parts = explained.iter().filter_map(|choice| topic.formula().zip(Some(choice)));
        self.nested += 1;
        let because = parts
            .map(|(part, choice)| self.reasons(part, choice, at.moment))
            .collect::<Result<Vec<_>, _>>();
        self.nested -= 1;
        let mut because = because?.concat();
        because.dedup();
        let view = self.view(at, witness.is_none())?;
        self.is_checking = is_checking;
        Ok(Reason::Knowledge {
            candidate: self.candidate(at.choice),
            view,
            topic: about,
            witness: witness.map(|choice| self.candidate(&choice)),
            because,
        })
    }
}
