//! Step 2: the questions that cover a claim.
//!
//! A plan is a pure function of the claim, the strategy's ways in, the seed and `cases`. It has these parts, in this order:
//!
//! | Part | Asks | To find |
//! |---|---|---|
//! | `tiny::every_question` | Every question of the games with bounds up to 6 | Mistakes in the rules |
//! | `tiny::neighbours` | Each of those games just after each that differs in one part | A cache with a bad key |
//! | `small::contests` | Every input of the two contests that has an answer | |
//! | `small::depths` | Each depth of the least games with every ending, and counts of `N`s far past the end | Mistakes on late turns |
//! | `small::bands` | Every game up to 40, and random bands higher up | Shortcuts that hold only in most games |
//! | `records::questions` | Each question that sets a record as games grow | A guessed bound |
//! | `powers::every_ending` | Every ending under every set of rules, at each power of two | A lost block |
//! | `wrapping::long_run` | 65,536 tiny games between larger ones | A counter of 16 bits that wraps |
//! | `sizes::steps` | Each shape of game at each power of two, and at its limit | Overflow, and tables that are too short |
//! | `wrapping::short_runs` | 256 tiny games between larger ones, on each of many new instances | A counter of 8 bits that wraps |
//!
//! Each part asks only what is claimed, and has random numbers of its own.

mod dice;
mod exhaustive;
mod powers;
mod records;
mod sizes;
mod small;
#[cfg(test)]
mod tests;
mod tiny;
mod wrapping;

pub use self::exhaustive::exhaustive;

use self::dice::Dice;
use super::claim::{Claim, Terms};
use crate::Question;
use crate::strategies::Wanted;

/// Of the questions about large games, one in so many goes to `solve` in place of the playout.
const ONE_SOLVE_IN: usize = 4;

/// How to put a question to the strategy. One that has no playout always answers through `solve`, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Playout,
    Solve,
    PlayoutAndSolve,
    /// The strategy takes the question only for its count.
    Count,
}

impl Route {
    pub fn wanted(self) -> Wanted {
        match self {
            Self::Playout | Self::Solve | Self::PlayoutAndSolve => Wanted::Pairs,
            Self::Count => Wanted::Count,
        }
    }
}

/// One entry of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    pub question: Question,
    pub route: Route,
    /// Whether it and those after it go to a new instance of the strategy.
    pub is_to_new_instance: bool,
}

/// The parts of a `plan` that go to one instance each.
pub fn by_instance(plan: &[Ask]) -> impl DoubleEndedIterator<Item = &[Ask]> {
    plan.chunk_by(|_, next| !next.is_to_new_instance)
}

/// `ways_in` are the routes that reach different code of the strategy.
pub fn covering(claim: &Claim, ways_in: &[Route], seed: u64, cases: u64) -> Vec<Ask> {
    let terms = claim.terms;
    let mut dice = Dice::new(seed);
    let mut plan = Vec::new();
    for (route, questions) in [
        (Route::PlayoutAndSolve, tiny::every_question(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, tiny::neighbours(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::contests(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::depths(claim, cases, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::bands(terms, cases, &mut dice.fork())),
        (Route::Playout, records::questions(claim, cases, &mut dice.fork())),
        (Route::Playout, powers::every_ending(claim)),
        // A run counts calls, so each of its questions has to be one call.
        (Route::Playout, wrapping::long_run(claim, cases, &mut dice.fork())),
    ] {
        plan.extend(questions.into_iter().filter_map(|question| ask(terms, question, route)));
    }
    // To play a large game twice would cost as much as to ask about another.
    let steps = sizes::steps(claim, &plan, cases, &mut dice.fork());
    for (index, question) in steps.into_iter().enumerate() {
        let route = if index % ONE_SOLVE_IN == 0 { Route::Solve } else { Route::Playout };
        plan.extend(ask(terms, question, route));
    }
    plan.extend(wrapping::short_runs(claim, ways_in, cases, &mut dice.fork()));
    plan
}

/// `question` if it is claimed. It goes by `route`, unless only its count is.
fn ask(terms: Terms, question: Question, route: Route) -> Option<Ask> {
    let route = match terms.wanted(&question)? {
        Wanted::Pairs => route,
        Wanted::Count => Route::Count,
    };
    Some(Ask { question, route, is_to_new_instance: false })
}
