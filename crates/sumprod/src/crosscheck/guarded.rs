//! One strategy in a comparison. Every call into it goes through here, so that a panic or an unsound
//! list of pairs becomes a failure.

use super::{Difference, Disagreement, Failure, Fault, panics};
use crate::strategies::Wanted;
use crate::{Error, Pair, Pairs, Progress, Question, Session, Strategy};

/// Pairs that ascend, and are as many as their strategy said.
pub(crate) struct Answer {
    pub pairs: Vec<Pair>,
    pub is_from_playout: bool,
}

pub(crate) struct Guarded<'a> {
    strategy: &'a dyn Strategy,
    session: Session<'a>,
    progress: Progress,
}

impl<'a> Guarded<'a> {
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        Self::reporting_to(strategy, Progress::default())
    }

    pub fn reporting_to(strategy: &'a dyn Strategy, progress: Progress) -> Self {
        Self { strategy, session: Session::new(strategy), progress }
    }

    pub fn name(&self) -> &str {
        self.strategy.name()
    }

    /// The strategy's reason to refuse the question, if it has one.
    pub fn refusal(&self, question: &Question, wanted: Wanted) -> Result<Option<Error>, Failure> {
        panics::catch(|| wanted.ask(self.strategy, question).err())
            .map_err(|fault| self.blame(question, fault).into())
    }

    /// Whether the strategy may have a playout for the game of `question`. It has none if it takes the question
    /// and starts none. Whatever else happens here is met again when the question is asked.
    #[cfg(feature = "quickcheck")]
    pub fn has_playout(&self, question: &Question) -> bool {
        let has_none = || {
            self.strategy.accepts(question).is_ok()
                && self.strategy.start(&question.game()).is_none()
        };
        panics::catch(has_none) != Ok(true)
    }

    /// The answer of the playout, which keeps its work, or else that of `solve`.
    pub fn answer(&mut self, question: &Question) -> Result<Answer, Failure> {
        let play = || match self.session.ask_playout(question, &self.progress) {
            Some(pairs) => collect(pairs).map(Some),
            None => Ok(None),
        };
        match panics::catch(play).flatten() {
            Ok(Some(pairs)) => Ok(Answer { pairs, is_from_playout: true }),
            Ok(None) => self.solve(question),
            Err(fault) => {
                Err(Disagreement { is_in_playout: true, ..self.blame(question, fault) }.into())
            }
        }
    }

    pub fn solve(&self, question: &Question) -> Result<Answer, Failure> {
        let ((), mut answers) = self.solve_repeatedly(question, 1, |run| run())?;
        Ok(answers.remove(0))
    }

    /// The figure that `measure` gives for so many `calls` of `solve` in a row, and their answers. It is handed the
    /// calls, and nothing else.
    pub fn solve_repeatedly<T>(
        &self,
        question: &Question,
        calls: u32,
        measure: impl FnOnce(&mut dyn FnMut()) -> T,
    ) -> Result<(T, Vec<Answer>), Failure> {
        let solve = || {
            let mut given = Vec::with_capacity(calls as usize);
            let figure =
                measure(&mut || given.extend((0..calls).map(|_| self.strategy.solve(question))));
            let answer = |pairs: Result<Vec<Pair>, Error>| {
                let pairs = pairs.map_err(Fault::Failed)?;
                check_order(&pairs)?;
                Ok(Answer { pairs, is_from_playout: false })
            };
            Ok((figure, given.into_iter().map(answer).collect::<Result<_, Fault>>()?))
        };
        panics::catch(solve).flatten().map_err(|fault| self.blame(question, fault).into())
    }

    /// The [`checksum`] of each answer, from a new session. No answer is held, so they may be of any length.
    pub fn checksums(&self, questions: &[Question]) -> Result<Vec<u64>, Failure> {
        let (mut session, progress) = (Session::new(self.strategy), Progress::default());
        let mut checksums = Vec::with_capacity(questions.len());
        let answer_all = || {
            for question in questions {
                checksums
                    .push(checksum(session.answer(question, &progress).map_err(Fault::Failed)?));
            }
            Ok(())
        };
        match panics::catch(answer_all).flatten() {
            Ok(()) => Ok(checksums),
            Err(fault) => Err(self.blame(&questions[checksums.len()], fault).into()),
        }
    }

    pub fn quick_count(&self, question: &Question) -> Result<Option<u64>, Failure> {
        panics::catch(|| self.strategy.quick_count(question, &self.progress))
            .map_err(|fault| self.blame(question, fault).into())
    }

    /// How many pairs fit, by the quickest route. None of them is collected.
    #[cfg(feature = "quickcheck")]
    pub fn count(&self, question: &Question) -> Result<u64, Failure> {
        let count = || crate::Solver::with(self.strategy).count(question).map_err(Fault::Failed);
        panics::catch(count).flatten().map_err(|fault| self.blame(question, fault).into())
    }

    /// Fails unless this strategy's `answer` has the pairs that `reference` gave.
    pub fn check_answer(
        &self,
        question: &Question,
        answer: &Answer,
        (reference, expected): (&str, &[Pair]),
    ) -> Result<(), Failure> {
        if answer.pairs == expected {
            return Ok(());
        }
        let difference = Difference::between(expected, &answer.pairs);
        let fault = Fault::Differs { reference: reference.to_owned(), difference };
        let is_in_playout = answer.is_from_playout;
        Err(Disagreement { is_in_playout, ..self.blame(question, fault) }.into())
    }

    /// Fails if this strategy has a quick count, and that is not the `right` one.
    pub fn check_quick_count(&self, question: &Question, right: u64) -> Result<(), Failure> {
        match self.quick_count(question)? {
            Some(counted) if counted != right => {
                let fault = Fault::WrongCount { counted: Some(counted), right };
                Err(self.blame(question, fault).into())
            }
            Some(_) | None => Ok(()),
        }
    }

    pub fn blame(&self, question: &Question, fault: Fault) -> Disagreement {
        Disagreement::new(self.name(), question, fault)
    }
}

/// A number that almost any other pairs would change. It is summed on the clock, so it takes one product a pair.
pub(crate) fn checksum(pairs: impl Iterator<Item = Pair>) -> u64 {
    let term = |pair: Pair| (u64::from(pair.x()) << 32 | 1).wrapping_mul(u64::from(pair.y()) + 1);
    pairs.map(term).fold(0, u64::wrapping_add)
}

/// All that `pairs` yields, if that ascends and matches its count.
fn collect(pairs: Pairs) -> Result<Vec<Pair>, Fault> {
    let counted = pairs.len();
    if counted > Pairs::MOST_COLLECTED {
        return Err(Fault::Failed(Error::TooManyPairs { count: counted }));
    }
    let mut yielded = pairs.into_uncounted();
    let list: Vec<_> = yielded.by_ref().take(counted as usize).collect();
    // The list may go on past its count, and even for ever.
    let surplus = yielded.take(Pairs::MOST_COLLECTED as usize).count();
    let listed = (list.len() + surplus) as u64;
    if listed != counted {
        return Err(Fault::Miscounted { counted, listed });
    }
    check_order(&list)?;
    Ok(list)
}

fn check_order(pairs: &[Pair]) -> Result<(), Fault> {
    match pairs.windows(2).find(|neighbours| neighbours[0] >= neighbours[1]) {
        Some(&[first, second]) if first == second => Err(Fault::Repeats(first)),
        Some(_) => Err(Fault::Unsorted),
        None => Ok(()),
    }
}
