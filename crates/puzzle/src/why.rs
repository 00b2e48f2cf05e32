//! What becomes of one candidate, and why, as data.

pub use crate::value::Candidate;
use crate::value::{Line, Phrase, Value};

/// One candidate's way through the dialogue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// The candidate.
    pub candidate: Candidate,
    /// Each `say` that it survives, with what the players whom it is about could see at the
    /// moment that it speaks of.
    pub trail: Vec<(Line, Vec<View>)>,
    /// The statement that drops it, and why. `None` if it remains to the end. There are no reasons
    /// when it is simply not among the values of a `choose`.
    pub dropped: Option<(Line, Vec<Reason>)>,
    /// Whether that statement is in a `repeat` without a count. It then only stops the dialogue.
    pub is_stop: bool,
    /// Whether the trail has grown too long, so that its end is left out.
    pub is_cut: bool,
}

/// What a player knows or does not, with the text of its expression or formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", content = "text", rename_all = "lowercase")
)]
pub enum Topic {
    /// The whole choice.
    Everything,
    /// The value of an expression, or of a row of them.
    Value(Phrase),
    /// That a formula is true.
    That(Phrase),
    /// Whether a formula is true.
    Whether(Phrase),
}

/// What a player sees if some candidate is the truth, and the choices that fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The player.
    pub player: String,
    /// The `say` just before which they see it. `None` after the last.
    pub before: Option<Line>,
    /// Each expression that they see, with its value.
    pub sees: Vec<(Phrase, Value)>,
    /// How many of the remaining choices fit that. The player knows nothing of `secretly`, so they
    /// need not be candidates.
    pub count: u64,
    /// The first few of them.
    pub fitting: Vec<Candidate>,
    /// Whether they have all been counted. In an endless game there may be more, even without end.
    pub is_count_exact: bool,
    /// For a player who knows, the first few choices that would fit too, had they not been dropped.
    pub ruled_out: Vec<RuledOut>,
    /// How many of those were found.
    pub ruled_out_count: u64,
    /// Whether there are no more. They are not looked for if the player does not know, or deep
    /// within other reasons.
    pub is_ruled_out_count_exact: bool,
}

/// A choice that an earlier `say` dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuledOut {
    /// The choice.
    pub candidate: Candidate,
    /// The statement.
    pub line: Line,
    /// Why it was false. This is empty within the reasons for another such choice.
    pub because: Vec<Reason>,
}

/// Why a part of a formula is true or false of some candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Two values compare as they do.
    Comparison {
        /// The candidate.
        candidate: Candidate,
        /// The comparison as written.
        text: Phrase,
        /// Whether it is true.
        holds: bool,
        /// The values of its two sides.
        sides: [Value; 2],
    },
    /// The reasons are about an earlier moment.
    Earlier {
        /// The `say` before which they hold. `None` if nothing is ever said.
        before: Option<Line>,
        /// The reasons.
        because: Vec<Reason>,
    },
    /// A player knows something or does not.
    Knowledge {
        /// The candidate.
        candidate: Candidate,
        /// What the player sees.
        view: View,
        /// What they know or do not.
        topic: Topic,
        /// A candidate that fits what the player sees, and keeps them from knowing. `None` if they
        /// know.
        witness: Option<Candidate>,
        /// For `knows that F`, why F is false of the witness, or else true of the candidate. For
        /// `knows whether F`, why F is as it is of each. In the check of an answer, a player who knows has
        /// reasons for each choice that is listed as fitting.
        because: Vec<Reason>,
    },
    /// A test such as `prime(n)` or `x in {1, 2}`, a call or a quantifier is true or false.
    Fact {
        /// The candidate.
        candidate: Candidate,
        /// The test as written.
        text: Phrase,
        /// Whether it is true.
        holds: bool,
        /// For a call or a quantifier, each name with the value that it stands for.
        with: Vec<(Phrase, Value)>,
        /// Why it is as it is with those values.
        because: Vec<Reason>,
    },
    /// Reasons are left out here, as they go deeper or further than a person would read.
    Cut,
}
