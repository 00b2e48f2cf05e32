//! A strategy as it is timed: from a cold start in every call, and with every answer checked.

use std::collections::HashMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use crate::crosscheck::guarded::Guarded;
use crate::crosscheck::screen::Screen;
use crate::crosscheck::watch::{self, Overrun, Stage, Timer, Watch};
use crate::crosscheck::{Disagreement, Failure, Fault};
use crate::strategies::{self, Wanted};
use crate::{Error, Pair, Question, Strategy};

type Call<T> = Arc<dyn Fn(&Question) -> Result<T, Error> + Send + Sync>;

/// Makes a new instance of a strategy for each call, so that a cache in it is always empty.
#[derive(Clone)]
pub(crate) struct Fresh {
    name: String,
    implementing_type: &'static str,
    accepts: Call<()>,
    solve: Call<Vec<Pair>>,
}

impl Fresh {
    /// The strategy that `make` gives. If its name is one of those `taken`, it gets a number.
    pub fn of<S: Strategy>(make: impl Fn() -> S + Send + Sync + 'static, taken: &[&str]) -> Self {
        let (example, make) = (make(), Arc::new(make));
        let (mut name, mut number) = (example.name().to_owned(), 1);
        while taken.contains(&name.as_str()) {
            number += 1;
            name = format!("{} ({number})", example.name());
        }
        let make_too = Arc::clone(&make);
        Self {
            name,
            implementing_type: example.implementing_type(),
            accepts: Arc::new(move |question| make().accepts(question)),
            solve: Arc::new(move |question| make_too().solve(question)),
        }
    }

    /// A built-in strategy keeps nothing between calls, so one instance is as cold as a new one.
    pub fn built_in(strategy: &'static dyn Strategy) -> Self {
        Self {
            name: strategy.name().to_owned(),
            implementing_type: strategy.implementing_type(),
            accepts: Arc::new(|question| strategy.accepts(question)),
            solve: Arc::new(|question| strategy.solve(question)),
        }
    }
}

impl Strategy for Fresh {
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        (self.solve)(black_box(question))
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        (self.accepts)(question)
    }

    fn implementing_type(&self) -> &'static str {
        self.implementing_type
    }
}

/// Puts one question to strategies, through the guard and the watch of the cross-check.
pub(crate) struct Referee<'a> {
    question: Question,
    watch: &'a Watch,
    /// The answers of the strategies that judge, by their names.
    right: HashMap<String, Vec<Pair>>,
}

impl Referee<'_> {
    /// Runs `job` on a thread with a large stack, and gives up on it once a call has taken `call_limit`.
    pub fn run<T: Send + 'static>(
        question: Question,
        call_limit: Duration,
        screen: Screen,
        job: impl FnOnce(&mut Referee) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (endless, shown) = (Timer::start(Duration::MAX), (screen, Stage::Timing));
        let outcome = watch::run(endless, call_limit, shown, move |watch| {
            job(&mut Referee { question, watch, right: HashMap::new() })
        });
        outcome.unwrap_or_else(|(Overrun::OneCall(position) | Overrun::Whole(position))| {
            Err(Disagreement::new(&position.strategy, &question, Fault::Hangs(call_limit)).into())
        })
    }

    /// The reason of `strategy` to refuse the question, if it has one.
    pub fn refusal(&self, strategy: &dyn Strategy) -> Result<Option<Error>, Failure> {
        self.guarded(strategy, |guarded| guarded.refusal(&self.question, Wanted::Pairs))
    }

    /// The built-in strategy that judges `strategy`, if any other takes the question.
    pub fn judge_of(&self, strategy: &dyn Strategy) -> Option<&'static dyn Strategy> {
        strategies::reference_for(strategy, &self.question)
    }

    /// Has `strategy` solve the question so many times in a row, and checks each answer. Only the calls are inside
    /// `measure`, whose figure is returned.
    pub fn solve<T>(
        &mut self,
        strategy: &dyn Strategy,
        calls: u32,
        measure: impl FnOnce(&mut dyn FnMut()) -> T,
    ) -> Result<T, Failure> {
        let question = self.question;
        // One that has no judge still has to agree with its own first answer.
        let judge = self.judge_of(strategy).unwrap_or(strategy);
        if !self.right.contains_key(judge.name()) {
            let answer = self.guarded(judge, |guarded| guarded.solve(&question))?;
            self.right.insert(judge.name().to_owned(), answer.pairs);
        }
        let expected = (judge.name(), &self.right[judge.name()][..]);
        self.guarded(strategy, |guarded| {
            let (figure, answers) = guarded.solve_repeatedly(&question, calls, measure)?;
            answers
                .iter()
                .try_for_each(|answer| guarded.check_answer(&question, answer, expected))?;
            Ok(figure)
        })
    }

    fn guarded<T>(
        &self,
        strategy: &dyn Strategy,
        call: impl FnOnce(&Guarded) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let guarded = Guarded::new(strategy);
        // A slow call has come back after all. Nobody waits for the rest, and it would spoil later times.
        if self.watch.is_abandoned() {
            return Err(guarded.blame(&self.question, Fault::Hangs(Duration::ZERO)).into());
        }
        self.watch.name_strategy(strategy.name());
        self.watch.call(&self.question, || call(&guarded))
    }
}
