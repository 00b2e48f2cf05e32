//! Holds every term, formula and topic of a puzzle, each known by an id.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::{FIRST_MENTION, Formula, Term, Topic};
use crate::budget::{Budget, Share, Task};
use crate::limits;

/// Two ids are equal if their nodes are written alike, even in different places. Each still leads
/// to its own node, so that an error is blamed on the right text.
#[derive(Clone, Copy, Eq)]
struct Id {
    index: u32,
    /// The index of the first node that is written alike.
    shape: u32,
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape.hash(state);
    }
}

/// How much is in a node, with its parts written out.
#[derive(Clone, Default)]
pub(crate) struct Extent {
    pub nodes: u64,
    pub depth: usize,
    /// About how many steps it takes for one choice, if it mentions no player.
    pub cost: u64,
    /// A bit for each variable that it uses.
    pub variables: u64,
    /// The outermost [`Loop`](super::Loop) that it is inside of and whose variable it uses.
    pub outer_loop: Option<usize>,
    /// Its outermost parts that speak of a player or a moment. If there are none, it is *plain*.
    pub mentions: Vec<FormulaId>,
}

impl Extent {
    /// Of a node with these `parts`, which adds a `cost` of its own.
    pub fn above<'e>(cost: u64, parts: impl IntoIterator<Item = &'e Self>) -> Self {
        let (mut all, mut met) =
            (Self { nodes: 1, depth: 1, cost, ..Self::default() }, HashSet::new());
        for part in parts {
            (all.nodes, all.cost) = (all.nodes + part.nodes, all.cost + part.cost);
            all.outer_loop = all.outer_loop.into_iter().chain(part.outer_loop).min();
            all.depth = all.depth.max(part.depth + 1);
            all.variables |= part.variables;
            all.mentions.extend(part.mentions.iter().filter(|&&mention| met.insert(mention)));
        }
        all
    }

    pub fn is_plain(&self) -> bool {
        self.mentions.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.variables == 0 && self.outer_loop.is_none() && self.is_plain()
    }

    /// What `find` gives for each of its mentions. A term reads those as it reads variables, so an
    /// evaluator works them out first.
    pub fn truths<T, E>(
        &self,
        mut find: impl FnMut(FormulaId) -> Result<T, E>,
    ) -> Result<Truths<T>, E> {
        let mut truths = Truths::new();
        for &mention in &self.mentions {
            truths.insert(mention.as_variable(), find(mention)?);
        }
        Ok(truths)
    }
}

/// The truth of some mentions, each under its number as a variable.
pub(crate) type Truths<T> = BTreeMap<usize, T>;

/// The nodes of one type.
#[derive(Clone)]
struct Store<Node> {
    nodes: Vec<Node>,
    extents: Vec<Extent>,
    /// For each shape, the index of the first node that has it.
    shapes: HashMap<Node, u32>,
}

impl<Node> Default for Store<Node> {
    fn default() -> Self {
        Self { nodes: Vec::new(), extents: Vec::new(), shapes: HashMap::new() }
    }
}

#[derive(Clone)]
pub(crate) struct Arena {
    terms: Store<Term>,
    formulas: Store<Formula>,
    topics: Store<Topic>,
    /// For each string of the file, its letters, which are strings too.
    pub letters: Arc<[Vec<i64>]>,
    /// A term charges this itself where its cost depends on the choice, as no evaluator can know that cost.
    pub loops: Rc<Share>,
}

impl Default for Arena {
    fn default() -> Self {
        Self::new(&Budget::new(limits::LOOP_STEPS))
    }
}

impl Arena {
    pub fn new(budget: &Budget) -> Self {
        let (terms, formulas, topics, letters) = Default::default();
        Self { terms, formulas, topics, letters, loops: budget.share(Task::Loops, u64::MAX).into() }
    }

    pub fn nodes(&self) -> u64 {
        (self.terms.nodes.len() + self.formulas.nodes.len()) as u64
    }
}

/// Declares the id of a type of node, and the method that adds such a node to the arena.
macro_rules! id {
    ($id:ident, $node:ident, $store:ident, $add:ident) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $id(Id);

        impl Arena {
            pub fn $add(&mut self, node: $node) -> $id {
                let index = self.$store.nodes.len() as u32;
                let shape = *self.$store.shapes.entry(node.clone().shape()).or_insert(index);
                let id = $id(Id { index, shape });
                self.$store.extents.push(node.extent(id, self));
                self.$store.nodes.push(node);
                id
            }
        }

        impl Index<$id> for Arena {
            type Output = $node;

            #[inline]
            fn index(&self, id: $id) -> &$node {
                &self.$store.nodes[id.0.index as usize]
            }
        }

        impl $id {
            #[inline]
            pub fn extent(self, arena: &Arena) -> &Extent {
                &arena.$store.extents[self.0.index as usize]
            }
        }
    };
}

id!(TermId, Term, terms, term);
id!(FormulaId, Formula, formulas, formula);
id!(TopicId, Topic, topics, topic);

impl FormulaId {
    /// The number under which its truth is read, if it is a mention.
    pub fn as_variable(self) -> usize {
        FIRST_MENTION + self.0.shape as usize
    }
}
