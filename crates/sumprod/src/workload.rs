//! Checked questions to time strategies on, with criterion or any other timer.

use std::fmt;
use std::hint::black_box;

use crate::contest::ContestForm::{Bjoi, Uva};
use crate::crosscheck::{self, Disagreement};
use crate::{Error, Pair, Player, Question, Solver, Strategy, contest, strategies};

/// A question that is worth timing, because some pair fits it.
///
/// Most inputs of the contests have an empty answer, which a wrong program finds as easily as a
/// right one.
///
/// ```
/// use sumprod::strategies;
/// use sumprod::workload::Workload;
///
/// for entrant in Workload::uva(50)?.entrants(strategies::compiled())? {
///     let start = std::time::Instant::now();
///     entrant.run()?;
///     println!("{entrant} took {:?}", start.elapsed());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workload {
    question: Question,
}

impl Workload {
    /// UVa's input `n 2`: the first turn on which an answer rests on both players' reasoning.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn uva(n: u32) -> Result<Self, Error> {
        Self::new(Uva.question(n, Player::Sum, 2)?)
    }

    /// UVa's input `n 1`, whose answer holds a large share of all the pairs.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn uva_dense(n: u32) -> Result<Self, Error> {
        Self::new(Uva.question(n, Player::Sum, 1)?)
    }

    /// BJOI's input `s Bob 2`, with every pair that fits and not only the least. For many `s`
    /// none does; [`Self::bjoi_near`] then moves to an input nearby.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn bjoi(s: u32) -> Result<Self, Error> {
        Self::new(Bjoi.question(s, Player::Sum, 2)?)
    }

    /// The first of `s Bob 2`, `s Alice 2`, `s+1 Bob 2` and so on that has an answer, as
    /// `sumprod bench` chooses it. The size grows by at most 8 or a quarter.
    ///
    /// # Errors
    ///
    /// As for [`Self::bjoi`], if none has.
    pub fn bjoi_near(s: u32) -> Result<Self, Error> {
        let inputs = contest::sizes_near(s).flat_map(|s| [(s, Player::Sum), (s, Player::Product)]);
        let mut workloads = inputs.flat_map(|(s, first)| Self::new(Bjoi.question(s, first, 2)?));
        workloads.next().map_or_else(|| Self::bjoi(s), Ok)
    }

    /// Any question. It is solved once here.
    ///
    /// # Errors
    ///
    /// [`Error::NothingFits`] if its answer is empty, and [`Error::TooLarge`] if no compiled
    /// strategy takes it.
    pub fn new(question: Question) -> Result<Self, Error> {
        if Solver::new().answer(&question)?.is_empty() {
            return Err(Error::NothingFits { question });
        }
        Ok(Self { question })
    }

    /// The question.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Those of `strategies` that accept the question. The answer of each has been checked against
    /// a different compiled strategy, wherever one takes the question.
    ///
    /// # Errors
    ///
    /// The first wrong answer. A wrong strategy gets no time.
    pub fn entrants<'a>(
        &self,
        strategies: &[&'a dyn Strategy],
    ) -> Result<Vec<Entrant<'a>>, Box<Disagreement>> {
        let question = self.question;
        let takers = strategies.iter().filter(|strategy| strategy.accepts(&question).is_ok());
        let entrants = takers.map(|&strategy| {
            let judge = strategies::reference_for(strategy, &question);
            crosscheck::agree(&Vec::from_iter(judge.into_iter().chain([strategy])), &question)?;
            Ok(Entrant { strategy, question, judge: judge.map(Strategy::name) })
        });
        entrants.collect()
    }
}

/// A strategy that is ready to be timed on a [`Workload`].
///
/// It displays as its name, followed by `(unchecked)` if it had no judge.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    strategy: &'a dyn Strategy,
    question: Question,
    judge: Option<&'static str>,
}

impl Entrant<'_> {
    /// Solves the question from a cold start. This is the call to time.
    ///
    /// # Errors
    ///
    /// Those of [`Strategy::solve`].
    pub fn run(&self) -> Result<Vec<Pair>, Error> {
        self.strategy.solve(black_box(&self.question))
    }

    /// The name of the strategy that confirmed its answer, if any other takes the question.
    pub fn judge(&self) -> Option<&'static str> {
        self.judge
    }
}

impl fmt::Display for Entrant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.judge.is_some() { "" } else { " (unchecked)" };
        f.pad(&format!("{}{mark}", self.strategy.name()))
    }
}

impl fmt::Debug for Entrant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {}", self.question)
    }
}
