//! Step 2: the questions that cover a claim.
//!
//! A plan is a pure function of the claim, the seed and `cases`. It has these parts, in this order, which
//! is about that of their cost:
//!
//! | Part | Asks | To find |
//! |---|---|---|
//! | `tiny::every_question` | Every question of the games with bounds up to 6 | Mistakes in the rules |
//! | `tiny::neighbours` | Each of those games just after each that differs in one part | A cache with a bad key |
//! | `small::contests` | Every input of the two contests that has an answer | |
//! | `small::depths` | Every depth with every ending, and counts of `N`s far past the end | Mistakes on late turns |
//! | `small::bands` | Every game up to 40, and random bands higher up | Shortcuts that hold only in most games |
//! | `wrapping::runs` | Long runs of tiny games between larger ones | A counter that wraps |
//! | `sizes::steps` | Each shape of game at each power of two, and at its limit | Overflow, and tables that are too short |
//!
//! Each part asks only what is claimed, and has random numbers of its own.

mod dice;
mod exhaustive;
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
}

pub fn covering(claim: &Claim, seed: u64, cases: u64) -> Vec<Ask> {
    let terms = claim.terms;
    let mut dice = Dice::new(seed);
    let mut plan = Vec::new();
    for (route, questions) in [
        (Route::PlayoutAndSolve, tiny::every_question(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, tiny::neighbours(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::contests(terms, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::depths(claim, cases, &mut dice.fork())),
        (Route::PlayoutAndSolve, small::bands(terms, cases, &mut dice.fork())),
        // A run counts calls, so each of its questions has to be one call.
        (Route::Playout, wrapping::runs(claim, cases, &mut dice.fork())),
    ] {
        plan.extend(questions.into_iter().filter_map(|question| ask(terms, question, route)));
    }
    // To play a large game twice would cost as much as to ask about another.
    for (index, question) in sizes::steps(claim, cases, &mut dice.fork()).into_iter().enumerate() {
        let route = if index % ONE_SOLVE_IN == 0 { Route::Solve } else { Route::Playout };
        plan.extend(ask(terms, question, route));
    }
    plan
}

/// `question` if it is claimed. It goes by `route`, unless only its count is.
fn ask(terms: Terms, question: Question, route: Route) -> Option<Ask> {
    match terms.wanted(&question)? {
        Wanted::Pairs => Some(Ask { question, route }),
        Wanted::Count => Some(Ask { question, route: Route::Count }),
    }
}
