//! The views that have been met, each with those of its members that have been found.
//!
//! A *view* is the set of choices that look the same to one player.

use hashbrown::HashMap;

use super::halt::Halt;
use super::interner::Interner;
use super::lens::Lens;
use super::search::{self, Allowance, End, Findings};
use super::{Choices, Demand, Id, dissent};
use crate::model::Topic;

/// What the first search of a view may do. One other choice may be enough to show ignorance.
const FIRST_ALLOWANCE: Allowance =
    Allowance { choices: 1, steps: 2_000, known: 0, reach: 16, may_narrow: true };

/// A reach of this many rounds passes all that 64 bits hold.
const MOST_REACH_ROUNDS: u8 = 31;

/// The steps charged for looking a view up.
const LOOKUP_COST: u64 = 20;

/// Which choices count as looking alike.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'a> {
    pub player: usize,
    pub moment: usize,
    /// Those that the first few facts drop are left out.
    pub facts: usize,
    /// So are those that agree with the truth on this topic.
    pub disputed: Option<&'a Topic>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ViewId {
    shelf: u32,
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct View {
    /// Where its members are. The first is the choice that it was met in, and more are only ever added at the end.
    start: u32,
    count: u32,
    /// How many times its allowance of choices, and its reach, have been made four times as large.
    rounds: u8,
    reach_rounds: u8,
    is_complete: bool,
    may_be_endless: bool,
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

/// The views through one lens.
struct Shelf {
    player: usize,
    lens: Lens,
    /// What the player sees in each.
    seen: Interner,
    views: Vec<View>,
}

#[derive(Default)]
pub(super) struct Views {
    shelves: Vec<Shelf>,
    /// By the player, how many values they see, how many facts they have heard, and any dispute.
    shelf_numbers: HashMap<(usize, usize, usize, Option<*const Topic>), u32>,
    members: Vec<Id>,
    findings: Findings,
    /// What was seen at the latest look.
    seen: Vec<i64>,
}

impl Views {
    fn get(&self, view: ViewId) -> &View {
        &self.shelves[view.shelf as usize].views[view.number as usize]
    }

    /// Those found so far.
    #[inline]
    pub fn members(&self, view: ViewId) -> &[Id] {
        let view = self.get(view);
        &self.members[view.start as usize..][..view.count as usize]
    }

    pub fn is_complete(&self, view: ViewId) -> bool {
        self.get(view).is_complete
    }

    pub fn may_be_endless(&self, view: ViewId) -> bool {
        self.get(view).may_be_endless
    }

    /// The player, and the values that they see.
    pub fn owner(&self, view: ViewId) -> (usize, &[i64]) {
        let shelf = &self.shelves[view.shelf as usize];
        (shelf.player, shelf.seen.row(view.number))
    }
}

impl Demand<'_> {
    /// The view that holds a choice. If a topic is disputed, that choice is its first member although
    /// it does not dissent.
    pub(super) fn view_of(&mut self, id: Id, sighting: Sighting) -> Result<ViewId, Halt> {
        let shelf_number = self.look(id, sighting)?;
        let Views { shelves, seen, members, .. } = &mut self.views;
        let shelf = &mut shelves[shelf_number as usize];
        let (number, mut cost) = (shelf.seen.number(seen), LOOKUP_COST);
        if number as usize == shelf.views.len() {
            shelf.views.push(View { start: members.len() as u32, count: 1, ..View::default() });
            members.push(id);
            cost += Interner::cost(seen.len()) + size_of::<View>() as u64;
        }
        self.spend(cost)?;
        Ok(ViewId { shelf: shelf_number, number })
    }

    /// Whether `player` can tell a choice from all others at the first moment, if a glance shows it.
    ///
    /// Every choice is asked about then, and every look-alike is alive. To solve for one is quicker
    /// than to look a view up, which in a large table means waiting for memory.
    pub(super) fn glance(&mut self, player: usize, id: Id) -> Result<Option<bool>, Halt> {
        let shelf = self.look(id, Sighting { player, moment: 0, facts: 0, disputed: None })?;
        let Views { shelves, seen, findings, .. } = &mut self.views;
        let (lens, origin) = (&shelves[shelf as usize].lens, self.choices.cells.row(id));
        let allowance = Allowance { may_narrow: false, ..FIRST_ALLOWANCE };
        let end = search::search(lens, origin, seen, allowance, self.budget, findings)?;
        let is_alone = findings.cells.is_empty();
        Ok((!findings.has_faults && (!is_alone || end == End::Complete)).then_some(is_alone))
    }

    /// Works out what is seen of a choice, and returns the number of the shelf for that.
    fn look(&mut self, id: Id, sighting: Sighting) -> Result<u32, Halt> {
        let shelf = self.shelf(sighting)?;
        let (lens, cells) = (&self.views.shelves[shelf as usize].lens, self.choices.cells.row(id));
        self.spend(2 * lens.seeing_cost)?;
        self.views.seen.clear();
        for term in &lens.terms {
            self.views.seen.push(term.value(&|index| cells[index])?);
        }
        Ok(shelf)
    }

    fn shelf(&mut self, sighting: Sighting) -> Result<u32, Halt> {
        let Sighting { player, moment, facts, disputed } = sighting;
        let seen = self.timeline.seen(player, moment);
        let key = (player, seen.len(), facts, disputed.map(std::ptr::from_ref));
        if let Some(&number) = self.views.shelf_numbers.get(&key) {
            return Ok(number);
        }
        let disputed = disputed.and_then(dissent::values).unwrap_or_default();
        let lens = self.rules.lens(&Vec::from_iter(seen), facts, &disputed);
        let number = self.views.shelves.len() as u32;
        // A lens has its own copy of the formulas, at some hundred bytes for each operation.
        self.spend(200 * (lens.cost + lens.seeing_cost))?;
        let seen = Interner::new(lens.terms.len(), 0);
        self.views.shelves.push(Shelf { player, lens, seen, views: Vec::new() });
        self.views.shelf_numbers.insert(key, number);
        Ok(number)
    }

    /// The member of `view` at a `place`, which is searched for if need be.
    #[inline]
    pub(super) fn member(&mut self, view: ViewId, place: usize) -> Result<Option<Id>, Halt> {
        while place == self.views.members(view).len() && !self.views.is_complete(view) {
            self.search_further(view)?;
        }
        Ok(self.views.members(view).get(place).copied())
    }

    /// Whether a member of `view` is alive at `moment`. If so, what it shows must have a value.
    #[inline]
    pub(super) fn is_alive_member(
        &mut self,
        view: ViewId,
        id: Id,
        moment: usize,
    ) -> Result<bool, Halt> {
        let is_alive = self.is_alive(id, moment)?;
        if is_alive && self.views.get(view).has_faults {
            let cells = self.choices.cells.row(id);
            for term in &self.views.shelves[view.shelf as usize].lens.terms {
                term.value(&|index| cells[index])?;
            }
        }
        Ok(is_alive)
    }

    fn search_further(&mut self, id: ViewId) -> Result<(), Halt> {
        let Views { shelves, members, findings, .. } = &mut self.views;
        let shelf = &mut shelves[id.shelf as usize];
        let view = &mut shelf.views[id.number as usize];
        if view.reach_rounds > MOST_REACH_ROUNDS {
            return Err(Halt::GaveUp(None));
        }
        let old = view.start as usize..(view.start + view.count) as usize;
        let (origin, seen) =
            (self.choices.cells.row(members[old.start]), shelf.seen.row(id.number));
        let end =
            search::search(&shelf.lens, origin, seen, view.allowance(), self.budget, findings);
        view.may_be_endless |= findings.has_met_no_end;
        let (end, found) = (end?, findings.cells.chunks(shelf.lens.variables()));
        if !self.budget.allows(found.len() as u64 * (Choices::cost(shelf.lens.variables()) + 8)) {
            return Err(Halt::GaveUp(None));
        }

        // The members move to the end of the store, and those that are new go after them.
        let mut known = members[old.start + 1..old.end].to_vec();
        known.sort_unstable();
        let start = if old.end == members.len() { old.start } else { members.len() };
        if start != old.start {
            members.extend_from_within(old);
        }
        let found = found.map(|cells| self.choices.id(cells));
        members.extend(found.filter(|id| known.binary_search(id).is_err()));
        (view.start, view.count) = (start as u32, (members.len() - start) as u32);
        view.has_faults |= findings.has_faults;
        match end {
            End::Complete => (view.is_complete, view.may_be_endless) = (true, false),
            End::Stopped => view.rounds = view.rounds.saturating_add(1),
            End::OutOfReach => view.reach_rounds += 1,
        }
        Ok(())
    }
}
