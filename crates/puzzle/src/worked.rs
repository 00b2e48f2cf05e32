//! A worked solution, as data: what falls at each line, grouped by the reason.

use crate::why::{Candidate, Reason, Topic};
use crate::{Line, Phrase, Solution, Value};

/// The most candidates, views or groups that any one list holds.
pub(crate) const LISTED: usize = 12;

/// How a puzzle is solved by hand. In its lists of candidates and views, strings come in the order
/// in which the file first has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worked {
    /// What each line leaves, with the first few candidates listed.
    pub solution: Solution,
    /// One for each of its steps.
    pub stages: Vec<Stage>,
    /// What the players are shown after the last `say`, which may matter to `ask`.
    pub last_sights: Vec<Sight>,
    /// For `ask whether`, why its formula is true or false of a few of the candidates that remain.
    pub examples: Vec<Reason>,
}

/// A player, and the expressions that they are shown.
pub type Sight = (String, Vec<Phrase>);

/// What one `say` does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What the players have been shown since the `say` before.
    pub sights: Vec<Sight>,
    /// The candidates of which it is false. Each is in one group.
    pub groups: Vec<Group>,
    /// Whether it is in a `repeat` without a count. It then only stops the dialogue for them.
    pub is_stop: bool,
    /// For each player whom a group is about, what they see in the candidates that remain.
    pub left: Vec<Views>,
    /// Why it is true of the candidates that the whole dialogue leaves, if it is about the players
    /// and no more than three are left. If more are left and all give one answer, it is about the first.
    /// Only the last 20 stages have this.
    pub survivors: Vec<Reason>,
    /// Whether the solution has grown too long. The stage then lists nothing.
    pub is_cut: bool,
}

/// Candidates that fall for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// How many there are.
    pub count: u64,
    /// The first few.
    pub listed: Vec<Candidate>,
    /// What makes the line false of them all.
    pub cause: Cause,
    /// The `say` just before which the cause holds.
    pub before: Line,
    /// For knowledge, a reason for each of the first few views. Otherwise the reasons for the first
    /// candidate. Those that take too long to find are left out.
    pub examples: Vec<Reason>,
}

/// The part of a line that makes it false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A player knows something, or does not.
    Knowledge {
        /// What they see in the candidates of the group.
        views: Views,
        /// What they know or do not.
        topic: Topic,
        /// Whether they know.
        knows: bool,
    },
    /// A comparison, a test, a call or a quantifier is true or false.
    Test {
        /// As written.
        text: Phrase,
        /// Whether it is true.
        holds: bool,
    },
    /// No one part is enough, as when both sides of an `or` are false.
    Several,
    /// The stage has as many groups as it may, and these candidates fall for two or more further causes.
    Others,
}

/// The different things that a player sees in some candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Views {
    /// The player.
    pub player: String,
    /// The expressions that they see.
    pub names: Vec<Phrase>,
    /// How many different rows of values those have.
    pub count: u64,
    /// The first few.
    pub listed: Vec<Vec<Value>>,
}
