//! One input of a contest.

use std::fmt;

use sumprod::{Error, Player, Question, Solver, contest};

use crate::{Problem, Reply, bjoi};

/// One line of a contest's input, inside the contest's ranges or far past them. It displays as
/// that line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    problem: Problem,
    question: Question,
}

impl Case {
    /// The UVa input `n m`.
    ///
    /// # Errors
    ///
    /// [`Error::NoPairs`] if `n` is less than 2.
    pub fn uva(n: u32, m: u64) -> Result<Self, Error> {
        Self::new(Problem::Uva, n, Player::Sum, m)
    }

    /// The BJOI input `s Alice t` if the product player is `first`, or else `s Bob t`.
    ///
    /// # Errors
    ///
    /// Those of [`sumprod::Game::new`] and [`Question::new`].
    pub fn bjoi(s: u32, first: Player, t: u64) -> Result<Self, Error> {
        Self::new(Problem::Bjoi, s, first, t)
    }

    pub(crate) fn new(
        problem: Problem,
        size: u32,
        first: Player,
        unknowns: u64,
    ) -> Result<Self, Error> {
        Ok(Self { problem, question: problem.contest().form.question(size, first, unknowns)? })
    }

    /// The text of an input that holds these cases.
    pub fn input(cases: &[Self]) -> String {
        cases.iter().map(|case| format!("{case}\n")).collect()
    }

    /// The problem that this is an input of.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// The general question that this input asks.
    pub fn question(&self) -> Question {
        self.question
    }

    /// N or s.
    pub fn size(&self) -> u32 {
        contest::size(self.question.game())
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
        solver.answer(&self.question).map(self.problem.contest().reply)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.problem.contest().write)(self, f)
    }
}
