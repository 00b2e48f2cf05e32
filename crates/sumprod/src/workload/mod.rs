//! Checked questions to time strategies on, with criterion or any other timer.

mod fresh;

use std::fmt;

pub(crate) use self::fresh::{Fresh, Referee};
use crate::contest::ContestForm::{Bjoi, Uva};
use crate::crosscheck::screen::Screen;
use crate::crosscheck::watch::DEFAULT_CALL_LIMIT;
use crate::crosscheck::{Disagreement, Failure, Fault};
use crate::{Error, Pair, Player, Question, Solver, Strategy, contest, strategies};

/// An entrant has to be right so many times in a row, which shows state that an earlier call has left.
const CHECKED_CALLS: u32 = 3;

/// A question that is worth timing, because some pair fits it.
///
/// Most inputs of the contests have an empty answer, which a wrong program finds as easily as a
/// right one.
///
/// ```
/// use sumprod::workload::Workload;
/// # use sumprod_dp::Dp as Mine;
///
/// for entrant in Workload::uva(50)?.entrants(Mine::default)? {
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

    /// The [built-in entrants](Self::built_in_entrants), and then [yours](Self::entrant).
    ///
    /// # Errors
    ///
    /// As for those two.
    pub fn entrants<S: Strategy>(
        &self,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Result<Vec<Entrant>, Failure> {
        let mut entrants = self.built_in_entrants()?;
        entrants.push(self.entrant(make)?);
        Ok(entrants)
    }

    /// The strategy that `make` gives, once its first three answers have been checked against a compiled strategy.
    /// Each call goes to a new instance, so a cache in it is always empty. If it has the name of a built-in
    /// strategy, it gets a number.
    ///
    /// # Errors
    ///
    /// If it refuses the question, is wrong, panics, or has not answered after a minute. It then gets no time.
    pub fn entrant<S: Strategy>(
        &self,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Result<Entrant, Failure> {
        self.checked(Fresh::of(make, strategies::NAMES))
    }

    /// The compiled strategies that accept the question, of which there is at least one. The answer of each
    /// has been checked against another, wherever one takes the question.
    ///
    /// # Errors
    ///
    /// The first wrong answer.
    pub fn built_in_entrants(&self) -> Result<Vec<Entrant>, Failure> {
        let able = strategies::compiled().iter().filter(|s| s.accepts(&self.question).is_ok());
        able.map(|&strategy| self.checked(Fresh::built_in(strategy))).collect()
    }

    fn checked(&self, strategy: Fresh) -> Result<Entrant, Failure> {
        let question = self.question;
        Referee::run(question, DEFAULT_CALL_LIMIT, Screen::start(), move |referee| {
            if let Some(refusal) = referee.refusal(&strategy)? {
                return Err(
                    Disagreement::new(strategy.name(), &question, Fault::Refused(refusal)).into()
                );
            }
            for _ in 0..CHECKED_CALLS {
                referee.solve(&strategy, 1, |run| run())?;
            }
            Ok(Entrant {
                judge: referee.judge_of(&strategy).map(Strategy::name),
                strategy,
                question,
            })
        })
    }
}

/// A strategy that is ready to be timed on a [`Workload`].
///
/// It displays as its name, followed by `(unchecked)` if it is a built-in one that no other can judge.
pub struct Entrant {
    strategy: Fresh,
    question: Question,
    judge: Option<&'static str>,
}

impl Entrant {
    /// Makes the strategy and solves the question, from a cold start. This is the call to time, so nothing guards it
    /// or checks its answer. A [`Race`](crate::race::Race) checks every one.
    ///
    /// # Errors
    ///
    /// Those of [`Strategy::solve`].
    pub fn run(&self) -> Result<Vec<Pair>, Error> {
        self.strategy.solve(&self.question)
    }

    /// The name of the strategy that confirmed its answer, if any other takes the question.
    pub fn judge(&self) -> Option<&'static str> {
        self.judge
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.judge.is_some() { "" } else { " (unchecked)" };
        f.pad(&format!("{}{mark}", self.strategy.name()))
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {}", self.question)
    }
}
