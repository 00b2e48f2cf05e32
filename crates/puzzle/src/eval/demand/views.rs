//! The views that have been met, each with those of its members that have been found.
//!
//! A *view* is the set of choices that look the same to one player.

use hashbrown::HashMap;

use super::choices::{ChoiceId, Choices};
use super::constraints::{Constraints, Rules};
use super::halt::{self, Halt};
use super::interner::Interner;
use super::search::{Allowance, Effort, End, Findings, Search};
use crate::budget::{Share, Task};
use crate::cost;
use crate::eval::Context;
use crate::eval::timeline::{Said, Timeline};
use crate::model::TopicId;

/// What the first search of a view may do. One other choice may be enough to show ignorance.
const FIRST_ALLOWANCE: Allowance =
    Allowance { choices: 1, steps: 2_000, known: 0, reach: 16, effort: Effort::Full };

/// A reach of this many rounds passes all that 64 bits hold.
const MOST_REACH_ROUNDS: u8 = 31;

/// Which choices count as looking alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ViewKey {
    pub player: usize,
    /// How many values the player has been shown.
    seen: usize,
    /// The choices that the first few facts drop are left out.
    pub facts: usize,
    /// So are those that agree with the truth on this topic.
    pub disputed: Option<TopicId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ViewId {
    table: u32,
    number: u32,
}

/// Whether a view has more members than have been found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Completeness {
    Complete,
    #[default]
    Partial,
    /// A search has followed some variable as far as it was allowed, and met no end.
    MaybeEndless,
}

#[derive(Clone, Copy, Default)]
struct View {
    /// Where its members are. The first is the choice that it was met in, and more are only ever
    /// added at the end.
    start: u32,
    count: u32,
    /// How many times its allowance of choices, and its reach, have been made four times as large.
    rounds: u8,
    reach_rounds: u8,
    completeness: Completeness,
    has_faults: bool,
}

impl View {
    /// For its next search.
    fn allowance(&self) -> Allowance {
        // The budget is spent long before so many rounds are.
        let (growth, known) = (2 * self.rounds.min(12), self.count as usize - 1);
        Allowance {
            choices: (FIRST_ALLOWANCE.choices << growth).max(2 * known),
            steps: FIRST_ALLOWANCE.steps << growth,
            known,
            reach: FIRST_ALLOWANCE.reach << (2 * self.reach_rounds),
            ..FIRST_ALLOWANCE
        }
    }
}

/// The views that have one key.
struct ViewTable {
    key: ViewKey,
    constraints: Constraints,
    /// What the player sees in each.
    seen: Interner,
    views: Vec<View>,
}

pub(super) struct Views<'a> {
    budget: &'a Share,
    /// Proofs that a view ends may well fail, so they take nothing from the dialogue.
    proofs: Share,
    pub timeline: Timeline,
    rules: Rules,
    tables: Vec<ViewTable>,
    table_numbers: HashMap<ViewKey, u32>,
    members: Vec<ChoiceId>,
    findings: Findings,
    /// What was seen at the latest look.
    seen: Vec<i64>,
}

impl<'a> Views<'a> {
    pub fn new(Context { model, budget, .. }: Context<'a>) -> Self {
        let (timeline, rules) = (Timeline::new(model.players.len()), Rules::new(model));
        let (tables, table_numbers, members, findings, seen) = Default::default();
        let proofs = budget.for_task(Task::OpenDialogue);
        Self { budget, proofs, timeline, rules, tables, table_numbers, members, findings, seen }
    }

    pub fn hear(&mut self, said: Said) {
        self.rules.hear(said.formula, self.timeline.now());
        self.timeline.says.push(said);
    }

    /// How `player` looks at the choices, with all that has been said before `moment`.
    pub fn key(&self, player: usize, moment: usize) -> ViewKey {
        let (seen, facts) = (self.timeline.seen(player, moment).len(), self.rules.facts_at(moment));
        ViewKey { player, seen, facts, disputed: None }
    }

    fn get(&self, view: ViewId) -> &View {
        &self.tables[view.table as usize].views[view.number as usize]
    }

    /// Those found so far.
    #[inline]
    pub fn members(&self, view: ViewId) -> &[ChoiceId] {
        let view = self.get(view);
        &self.members[view.start as usize..][..view.count as usize]
    }

    pub fn may_be_endless(&self, view: ViewId) -> bool {
        self.get(view).completeness == Completeness::MaybeEndless
    }

    pub fn key_of(&self, view: ViewId) -> ViewKey {
        self.tables[view.table as usize].key
    }

    /// The values that the player sees.
    pub fn seen_in(&self, view: ViewId) -> &[i64] {
        self.tables[view.table as usize].seen.row(view.number)
    }

    /// The view that holds a choice. If a topic is disputed, that choice is its first member although
    /// it does not dissent.
    pub fn view_of(
        &mut self,
        choices: &Choices,
        id: ChoiceId,
        key: ViewKey,
    ) -> Result<ViewId, Halt> {
        let table = self.table(key)?;
        self.look(table, choices.cells(id))?;
        let ViewTable { seen, views, .. } = &mut self.tables[table as usize];
        let (number, mut steps) = (seen.number(&self.seen), cost::VIEW_LOOKUP);
        if number as usize == views.len() {
            views.push(View { start: self.members.len() as u32, count: 1, ..View::default() });
            self.members.push(id);
            steps += cost::stored_row(self.seen.len()) + cost::NEW_VIEW;
        }
        halt::spend(self.budget, steps).map(|()| ViewId { table, number })
    }

    /// Whether `player` can tell a choice from all others at the first moment, if a glance shows it.
    ///
    /// Every choice is asked about then, and all of its view is alive. To solve for one is quicker
    /// than to look a view up, which in a large table means waiting for memory.
    pub fn glance(&mut self, player: usize, origin: &[i64]) -> Result<Option<bool>, Halt> {
        let table = self.table(self.key(player, 0))?;
        self.look(table, origin)?;
        let Self { rules: Rules { arena, .. }, budget, findings, .. } = self;
        let constraints = &self.tables[table as usize].constraints;
        let allowance = Allowance { effort: Effort::Glance, ..FIRST_ALLOWANCE };
        let end = Search { arena, constraints, origin, allowance, budget, proofs: None, findings }
            .run(&self.seen)?;
        let is_alone = findings.cells.is_empty();
        Ok((!findings.has_faults && (!is_alone || end == End::Complete)).then_some(is_alone))
    }

    /// Works out what is seen of a choice.
    fn look(&mut self, table: u32, cells: &[i64]) -> Result<(), Halt> {
        let constraints = &self.tables[table as usize].constraints;
        halt::spend(self.budget, cost::EVALUATING * constraints.seeing_cost)?;
        self.seen.clear();
        for term in &constraints.terms {
            self.seen.push(term.value(&self.rules.arena, &|index| cells[index])?);
        }
        Ok(())
    }

    fn table(&mut self, key: ViewKey) -> Result<u32, Halt> {
        if let Some(&number) = self.table_numbers.get(&key) {
            return Ok(number);
        }
        let seen = self.timeline.seen(key.player, usize::MAX).take(key.seen).collect();
        let constraints = self.rules.constraints(seen, key.facts, key.disputed);
        halt::spend(
            self.budget,
            cost::CONSTRAINING * (constraints.cost + constraints.seeing_cost),
        )?;
        let (number, seen) = (self.tables.len() as u32, Interner::new(constraints.terms.len(), 0));
        self.tables.push(ViewTable { key, constraints, seen, views: Vec::new() });
        self.table_numbers.insert(key, number);
        Ok(number)
    }

    /// The member of `view` at a `place`, which is searched for if need be.
    #[inline]
    pub fn member(
        &mut self,
        choices: &mut Choices,
        view: ViewId,
        place: usize,
    ) -> Result<Option<ChoiceId>, Halt> {
        debug_assert!(place <= self.members(view).len(), "members are asked for in order");
        while place == self.members(view).len()
            && self.get(view).completeness != Completeness::Complete
        {
            self.search_further(choices, view)?;
        }
        Ok(self.members(view).get(place).copied())
    }

    /// A view also holds the choices for which what the player sees has no value. This fails on those.
    #[inline]
    pub fn check_member(&mut self, view: ViewId, cells: &[i64]) -> Result<(), Halt> {
        if self.get(view).has_faults { self.look(view.table, cells) } else { Ok(()) }
    }

    fn search_further(&mut self, choices: &mut Choices, id: ViewId) -> Result<(), Halt> {
        let Self { rules: Rules { arena, .. }, budget, proofs, members, findings, .. } = self;
        let ViewTable { constraints, seen, views, .. } = &mut self.tables[id.table as usize];
        let view = &mut views[id.number as usize];
        if view.reach_rounds > MOST_REACH_ROUNDS {
            return Err(Halt::GaveUp(None));
        }
        let old = view.start as usize..(view.start + view.count) as usize;
        let (origin, allowance) = (choices.cells(members[old.start]), view.allowance());
        // Most views end, or have a witness, within the first reach.
        let proofs = (view.reach_rounds > 0).then_some(&*proofs);
        let end = Search { arena, constraints, origin, allowance, budget, proofs, findings }
            .run(seen.row(id.number));
        if findings.has_met_no_end {
            view.completeness = Completeness::MaybeEndless;
        }
        let (end, found) = (end?, findings.cells.chunks(constraints.variables()));
        let each = cost::stored_choice(constraints.variables()) + cost::NEW_MEMBER;
        halt::spend(budget, found.len() as u64 * each)?;

        // The members move to the end of the store, and those that are new go after them.
        let mut known = members[old.start + 1..old.end].to_vec();
        known.sort_unstable();
        let start = if old.end == members.len() { old.start } else { members.len() };
        if start != old.start {
            members.extend_from_within(old);
        }
        let found = found.map(|cells| choices.id(cells));
        members.extend(found.filter(|id| known.binary_search(id).is_err()));
        (view.start, view.count) = (start as u32, (members.len() - start) as u32);
        view.has_faults |= findings.has_faults;
        match end {
            End::Complete => view.completeness = Completeness::Complete,
            End::Stopped => view.rounds = view.rounds.saturating_add(1),
            End::OutOfReach => view.reach_rounds += 1,
        }
        Ok(())
    }
}
