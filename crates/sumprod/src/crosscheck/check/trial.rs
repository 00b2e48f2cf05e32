//! One run of a check.

use fastrand::Rng;

use super::dealer::Dealer;
use super::groups::FAR_UNKNOWNS;
use super::survey::{Candidate, survey};
use super::{Amount, Check, Report, shrink};
use crate::crosscheck::comparison::Routes;
use crate::crosscheck::entrant::{Entrant, Timekeeper};
use crate::crosscheck::{Comparison, Disagreement, Fault};
use crate::{Ending, Equal, Game, Player, Question, strategies};

/// The most questions in an exhaustive check.
const MOST_EXHAUSTED: usize = 10_000_000;

/// How many of the scope's first counts of `N`s an exhaustive check takes: UVa's 0 to 100.
const EXHAUSTED_UNKNOWNS: usize = 101;

/// A dense question about a game that spans more numbers has too long an answer to compare.
const WIDEST_DENSE: u64 = 3_000;

/// Why a trial stopped early.
type Stop = Box<Disagreement>;

pub(super) struct Trial<'a> {
    check: &'a Check<'a>,
    timekeeper: Option<&'a dyn Timekeeper>,
    /// The strategy under test, for asking what it accepts.
    subject: Entrant<'a>,
    rng: Rng,
    report: Report,
}

impl<'a> Trial<'a> {
    pub fn new(check: &'a Check<'a>, timekeeper: Option<&'a dyn Timekeeper>) -> Self {
        let (subject, rng) = (Entrant::new(check.strategy, timekeeper), Rng::with_seed(check.seed));
        Self { check, timekeeper, subject, rng, report: Report::default() }
    }

    pub fn run(mut self) -> Result<Report, Stop> {
        if self.check.references.is_empty() {
            return Err(self.nothing_compared(
                "there is no other strategy to compare it with; turn on the Cargo feature of one",
            ));
        }
        let outcome = match self.check.amount {
            Amount::Cases(0) => Err(self.nothing_compared("no cases were asked for")),
            Amount::Cases(count) => self.sample(count),
            Amount::Everything => self.exhaust(),
        };
        outcome.map_err(|failure| shrink::shrink(failure, |questions| self.replay(questions)))?;
        let reason = match self.report {
            Report { cases: 1.., .. } => return Ok(self.report),
            Report { unchecked: 1.., .. } => {
                "no other strategy answers the questions that it accepts"
            }
            Report { refused: 1.., .. } => {
                "it accepts none that were tried; give the check a `Scope` with questions that it takes"
            }
            Report { .. } => "the scope holds no question",
        };
        Err(self.nothing_compared(reason))
    }

    /// Compares `count` cases that the dealer picks.
    fn sample(&mut self, count: u64) -> Result<(), Stop> {
        let scope = &self.check.scope;
        let games = survey(scope, &mut self.rng.fork(), &mut |question| self.admits(question))?;
        let candidates: usize = games.iter().map(Vec::len).sum();
        self.report.different = count.min(candidates as u64);
        // A dealer gives every candidate once. If that is not enough, another follows.
        let mut rng = self.rng.fork();
        let dealers = std::iter::repeat_with(|| Dealer::new(&games, scope, rng.fork()));
        let cases = dealers.take_while(|_| candidates > 0).flatten();
        for (_, (case, same_game)) in (0..count).zip(cases) {
            let mut comparison = self.comparison();
            self.ask_case(&mut comparison, &case.question)?;
            self.follow_up(&mut comparison, same_game)?;
        }
        Ok(())
    }

    /// Asks more about the game of a case, in any order and with repeats.
    fn follow_up(&mut self, comparison: &mut Comparison, game: &[Candidate]) -> Result<(), Stop> {
        let has_playout = comparison.entrants[self.subject_index()].has_playout;
        // Without a playout each answer costs a whole game, and only a cache can go wrong.
        let count = match (game[0].question.game().board().width(), has_playout) {
            (..=24, true) => self.rng.u32(8..=70),
            (..=64, true) => 8,
            (_, true) | (..=32, false) => 3,
            (_, false) => 0,
        };
        for _ in 0..count {
            let question = game[self.rng.usize(..game.len())].question;
            let compared = self.ask(comparison, &question, Routes::Playout)?;
            self.report.follow_ups += u64::from(compared.is_some());
        }
        Ok(())
    }

    /// Compares every question, those of each game in random order on one session.
    fn exhaust(&mut self) -> Result<(), Stop> {
        let scope = &self.check.scope;
        let all = scope.all_unknowns();
        let mut turns = Vec::from_iter(all.clone().take(EXHAUSTED_UNKNOWNS).chain(FAR_UNKNOWNS));
        turns.push(*all.end());
        turns.retain(|turn| all.contains(turn));
        turns.sort_unstable();
        turns.dedup();
        let Some(most_games) = MOST_EXHAUSTED.checked_div(turns.len() * scope.endings.len()) else {
            return Ok(());
        };
        if scope.games().nth(most_games).is_some() {
            let reason = format!("an exhaustive check takes {MOST_EXHAUSTED} questions at most");
            return Err(self.nothing_compared(&(reason + "; narrow its `Scope`")));
        }
        for game in scope.games() {
            let mut questions =
                Vec::from_iter(turns.iter().flat_map(|&t| scope.questions(game, t)));
            self.rng.shuffle(&mut questions);
            let mut comparison = self.comparison();
            for question in &questions {
                if self.admits(question)? {
                    self.ask_case(&mut comparison, question)?;
                }
            }
        }
        self.report.different = self.report.cases;
        Ok(())
    }

    /// What goes wrong when a new session is asked `questions`, if they are all in the scope.
    fn replay(&mut self, questions: &[Question]) -> Option<Stop> {
        if !questions.iter().all(|question| self.check.scope.contains(question)) {
            return None;
        }
        let mut comparison = self.comparison();
        let asked = questions.iter().try_for_each(|question| {
            if self.subject.accepts(question)? {
                self.ask(&mut comparison, question, Routes::PlayoutAndSolve)?;
            }
            Ok(())
        });
        asked.err()
    }

    /// Whether `question` can be compared. The report counts those that cannot.
    fn admits(&mut self, question: &Question) -> Result<bool, Stop> {
        let is_accepted = self.subject.accepts(question)?;
        let is_checkable = is_accepted && self.reference_for(question).is_some();
        self.report.refused += u64::from(!is_accepted);
        self.report.unchecked += u64::from(is_accepted && !is_checkable);
        Ok(is_checkable)
    }

    /// The index of the fastest reference that answers `question`.
    fn reference_for(&self, question: &Question) -> Option<usize> {
        if question.is_dense() && question.game().board().width() > WIDEST_DENSE {
            return None;
        }
        let mut references = strategies::best_first(&self.check.references, question);
        references
            .find(|(_, reference)| reference.accepts(question).is_ok())
            .map(|(index, _)| index)
    }

    /// New sessions for the references and, after them, the strategy under test.
    fn comparison(&self) -> Comparison<'a> {
        let mut comparison = Comparison::new(&self.check.references);
        comparison.entrants.push(Entrant::new(self.check.strategy, self.timekeeper));
        comparison
    }

    fn subject_index(&self) -> usize {
        self.check.references.len()
    }

    fn ask_case(&mut self, comparison: &mut Comparison, question: &Question) -> Result<(), Stop> {
        if let Some((reference, has_pairs)) =
            self.ask(comparison, question, Routes::PlayoutAndSolve)?
        {
            self.report.add_case(question, has_pairs, reference);
        }
        Ok(())
    }

    /// Compares the strategy with a reference, if there is one. Returns the name of that, and
    /// whether any pair fits.
    fn ask(
        &self,
        comparison: &mut Comparison,
        question: &Question,
        routes: Routes,
    ) -> Result<Option<(&'a str, bool)>, Stop> {
        let Some(reference) = self.reference_for(question) else { return Ok(None) };
        let pairs = comparison.put(question, &[reference, self.subject_index()], routes)?;
        Ok(Some((self.check.references[reference].name(), !pairs.is_empty())))
    }

    fn nothing_compared(&self, reason: &str) -> Stop {
        // A disagreement needs a question. This is UVa's least.
        let game = Game::new(1, Some(2), Equal::Forbidden, Player::Sum);
        let question = game.and_then(|game| Question::from_parts(game, 0, Ending::Y));
        let question = question.expect("a bounded game with a pair has every question");
        self.subject.blame(&question, Fault::NothingCompared(reason.to_owned()), false)
    }
}
