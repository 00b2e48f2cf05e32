//! Puts questions to one instance of the strategy and to a reference, and keeps the record.

use std::cell::{Cell, OnceCell};

use fastrand::Rng;

use super::sweep::{self, Stage};
use super::watch::Watch;
use super::{Checked, Plan, Report, Scope, with_bounds};
use crate::crosscheck::comparison::Routes;
use crate::crosscheck::guarded::{GuardedStrategy, lock};
use crate::crosscheck::{Comparison, Disagreement};
use crate::strategies::{self, Wanted};
use crate::{Game, Question, Strategy};

/// A dense question about a game that spans more numbers has too long an answer to compare.
const WIDEST_DENSE: u64 = 3_000;

/// A game of at most this many numbers is cheap enough to be asked with others around it.
const WIDEST_SMALL: u64 = 70;

/// How many further questions about its game follow a question.
const FOLLOW_UPS: usize = 3;

pub(super) struct Tester<'a> {
    pub plan: &'a Plan<'a>,
    /// The references and, after them, the strategy under test.
    comparison: Comparison<'a>,
    watch: &'a Watch,
    pub widened: Scope,
    /// Whether unbounded games, and bounded ones, may go past the scope's default bounds.
    pub may_grow: [bool; 2],
    /// The first fault of [`Strategy::accepts`]. It then takes no more.
    pub fault_in_accepts: OnceCell<Box<Disagreement>>,
    pub refused: Cell<u64>,
    pub unchecked: Cell<u64>,
    pub report: Report,
}

impl<'a> Tester<'a> {
    pub fn new(plan: &'a Plan<'a>, strategy: &'a dyn Strategy, watch: &'a Watch) -> Self {
        let (mut comparison, widened) = (Comparison::new(&plan.references), plan.scope.widened());
        comparison.strategies.push(GuardedStrategy::new(strategy, Some(&watch.call)));
        let (may_grow, fault_in_accepts, refused, unchecked, report) = Default::default();
        Self {
            plan,
            comparison,
            watch,
            widened,
            may_grow,
            fault_in_accepts,
            refused,
            unchecked,
            report,
        }
    }

    fn subject(&self) -> &GuardedStrategy<'a> {
        &self.comparison.strategies[self.plan.references.len()]
    }

    /// A strategy that refuses the largest games has stated a limit, and so claims all that it accepts. A
    /// limit on unbounded games alone says nothing about the others.
    pub fn notice_limits(&mut self, examples: &[Question]) {
        let accepts_largest = |&example: &Question| {
            let largest = match example.game().max() {
                Some(_) => with_bounds(example, example.game().min(), Some(u32::MAX)),
                None => with_bounds(example, Game::LARGEST_UNBOUNDED_MIN, None),
            };
            largest.is_some_and(|q| self.subject().accepts(&q, Wanted::Pairs) == Ok(true))
        };
        let refuses = |kind: (bool, bool)| {
            let is_of_kind = |q: &&Question| (q.game().max().is_some(), q.is_dense()) == kind;
            examples.iter().filter(is_of_kind).map(accepts_largest).max() == Some(false)
        };
        let has_limit = refuses((true, false)) || refuses((true, true));
        self.may_grow = [has_limit || refuses((false, false)), has_limit];
        self.report.lacks_limit = !has_limit && self.plan.scope.set_bounds().next().is_none();
    }

    /// Whether `question` may be asked, and the strategy takes it.
    pub fn accepts(&self, question: &Question, wanted: Wanted) -> bool {
        let may_grow = self.may_grow[usize::from(question.game().max().is_some())];
        let scope = if may_grow { &self.widened } else { &self.plan.scope };
        self.fault_in_accepts.get().is_none() && scope.contains(question) && {
            let accepts = self.subject().accepts(question, wanted);
            self.refused.update(|count| count + u64::from(accepts == Ok(false)));
            accepts.map_err(|fault| self.fault_in_accepts.set(fault)) == Ok(true)
        }
    }

    /// The index of the best reference, if what is `wanted` can be compared.
    pub fn reference(&self, question: &Question, wanted: Wanted) -> Option<usize> {
        let is_long = question.is_dense() && question.game().board().width() > WIDEST_DENSE;
        let is_due = !(is_long && wanted == Wanted::Pairs) && self.accepts(question, wanted);
        let best = is_due.then(|| strategies::best(&self.plan.references, question, wanted))?;
        self.unchecked.update(|count| count + u64::from(best.is_none()));
        best
    }

    /// What can be compared of the answer: its pairs, or its count if the strategy gives no more.
    pub fn wanted(&self, question: &Question) -> Option<Wanted> {
        let wanted =
            if self.accepts(question, Wanted::Pairs) { Wanted::Pairs } else { Wanted::Count };
        self.reference(question, wanted).and(Some(wanted))
    }

    /// Compares the answers to `question`, if it can. Returns how many pairs fit.
    pub fn ask(&mut self, question: &Question, routes: Routes) -> Checked<u64> {
        let wanted = self.wanted(question);
        let Some(index) = wanted.and_then(|wanted| self.reference(question, wanted)) else {
            return self.fault_in_accepts.take().map_or(Ok(0), Err);
        };
        lock(&self.watch.asked).push(*question);
        let (reference, own) = (self.plan.references[index], self.plan.references.len());
        let count = if wanted == Some(Wanted::Pairs) {
            self.comparison.put(question, &[(index, Routes::Playout), (own, routes)])?
        } else {
            self.subject().compare_count(question, reference)?
        };
        self.report.add(question, count, reference.name());
        Ok(count)
    }

    /// The same by every route. A small game comes just after a neighbouring one, and more questions
    /// about the game follow where they are cheap.
    pub fn ask_among_others(&mut self, question: &Question, rng: &mut Rng) -> Checked<u64> {
        let is_small = question.game().board().width() <= WIDEST_SMALL;
        if let Some(neighbour) = self.neighbour(*question, rng).filter(|_| is_small) {
            self.ask(&neighbour, Routes::Playout)?;
        }
        let count = self.ask(question, Routes::All)?;
        if is_small || self.subject().has_playout {
            let mut others = sweep::play(question.game(), &self.widened);
            others.retain(|(other, stage)| {
                *stage != Stage::LongOver && (is_small || question.is_dense() || !other.is_dense())
            });
            for (other, _) in rng.choose_multiple(others, FOLLOW_UPS) {
                self.ask(&other, Routes::Playout)?;
            }
        }
        Ok(count)
    }

    /// `question` with other rules, or with one bit of its bounds changed. A cache whose key leaves that
    /// out takes the two games for the same.
    fn neighbour(&self, question: Question, rng: &mut Rng) -> Option<Question> {
        let (min, max) = (question.game().min(), question.game().max());
        let bits = (0..u32::BITS).map(|bit| 1 << bit);
        let bounds: Vec<_> = match rng.u8(..6) {
            0 | 1 => {
                let game = rng.choice(Vec::from_iter(self.widened.games_on(min, max)))?;
                return Question::from_parts(game, question.unknowns(), question.ending()).ok();
            }
            2 => vec![(min, max.xor(question.game().board().numbers().last()))],
            3 => bits.map(|bit| (min ^ bit, max)).collect(),
            4 => bits.map(|bit| (min, max.map(|max| max ^ bit))).collect(),
            _ => bits.map(|bit| (min ^ bit, max.map(|max| max ^ bit))).collect(),
        };
        // That is wide enough for the upper bound to differ in its ninth bit.
        let is_cheap = |other: &Question| other.game().board().width() <= WIDEST_SMALL + 256;
        let others = bounds.into_iter().filter_map(|(min, max)| with_bounds(question, min, max));
        rng.choice(Vec::from_iter(others.filter(|q| is_cheap(q) && self.wanted(q).is_some())))
    }
}
