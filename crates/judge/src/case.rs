//! One input of a contest.

use std::fmt;

use sumprod::{Error, Player, Question, Solver};

use crate::{Contest, Reply, bjoi};

/// One line of a contest's input, inside the contest's ranges or far past them. It displays as
/// that line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    contest: Contest,
    question: Question,
}

impl Case {
    /// The UVa input `n m`.
    ///
    /// # Errors
    ///
    /// [`Error::NoPairs`] if `n` is less than 2.
    pub fn uva(n: u32, m: u64) -> Result<Self, Error> {
        Contest::Uva.problem().case(n, Player::Sum, m)
    }

    pub(crate) fn new(contest: Contest, question: Question) -> Self {
        Self { contest, question }
    }

    /// The text of an input that holds these cases.
    pub fn input(cases: &[Self]) -> String {
        cases.iter().map(|case| format!("{case}\n")).collect()
    }

    /// The contest whose format it has.
    pub fn contest(&self) -> Contest {
        self.contest
    }

    /// The general question that this input asks.
    pub fn question(&self) -> Question {
        self.question
    }

    /// N or s.
    pub fn size(&self) -> u32 {
        (self.contest.format().size)(self.question.game())
    }

    /// Orders cases from small to large.
    pub(crate) fn rank(&self) -> (u32, u64, &'static str) {
        (self.size(), self.question.unknowns(), self.first_name())
    }

    /// BJOI's name for the first speaker: Alice has the product, Bob the sum.
    pub fn first_name(&self) -> &'static str {
        bjoi::name_of(self.question.game().first())
    }

    /// The answer that the contest asks for.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::answer`].
    pub fn answer(&self, solver: &mut Solver) -> Result<Reply, Error> {
        solver.answer(&self.question).map(self.contest.format().reply)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.contest.format().write)(self, f)
    }
}
