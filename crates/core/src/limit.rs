use std::fmt;

use crate::{Ending, Game, Question};

/// A strategy's refusal of a question, with what would work instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooLarge {
    /// The strategy that refused.
    pub strategy: String,
    /// What it was asked.
    pub question: Question,
    /// The largest upper bound that it takes for this question; for a game without one, the
    /// largest lower bound. `None` if it takes none.
    pub most: Option<u32>,
    /// Strategies that take the question as it is.
    pub alternatives: Vec<String>,
    /// A strategy that reaches further but is not compiled in. It is also a Cargo feature.
    pub left_out: Option<&'static str>,
}

impl TooLarge {
    /// Enforces a limit, for use in [`Strategy::accepts`](crate::Strategy::accepts).
    ///
    /// `fits` must be quick, and must not turn true again as the bound grows.
    ///
    /// # Errors
    ///
    /// If the question's game does not fit.
    pub fn check(
        strategy: &str,
        question: &Question,
        fits: impl Fn(&Game) -> bool,
    ) -> Result<(), Self> {
        let game = question.game();
        if fits(&game) {
            return Ok(());
        }
        let resized = |bound| match game.max() {
            Some(_) => Game::new(game.min(), Some(bound), game.equal(), game.first()),
            None => Game::new(bound, None, game.equal(), game.first()),
        };
        // Bisect for the largest bound that fits. One that leaves no pair is too small.
        let (mut low, mut high) = game.max().map_or((0, game.min()), |max| (game.min(), max));
        let mut most = None;
        while low < high {
            let middle = low.midpoint(high);
            match resized(middle) {
                Ok(smaller) if !fits(&smaller) => high = middle,
                Ok(_) => {
                    most = Some(middle);
                    low = middle + 1;
                }
                Err(_) => low = middle + 1,
            }
        }
        let (strategy, question) = (strategy.to_owned(), *question);
        Err(Self { strategy, question, most, alternatives: vec![], left_out: None })
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.question.game();
        let (bound, given) = game.max().map_or(("lower", game.min()), |max| ("upper", max));
        write!(f, "the {bound} bound {given} is too large for the {} strategy", self.strategy)?;
        if let Some(most) = self.most {
            write!(f, ", whose limit here is {most}")?;
        }
        if !self.alternatives.is_empty() {
            return write!(f, "; {} would work", either(&self.alternatives));
        }
        if self.question.is_dense() {
            let cause = if self.question.ending() == Ending::Open {
                "nobody says Y"
            } else {
                "the product player says Y on their first turn"
            };
            write!(f, "; since {cause}, every pair of the game would have to be looked at")?;
        }
        if let Some(feature) = self.left_out {
            write!(f, "; a build with the Cargo feature {feature} may take it")?;
        }
        Ok(())
    }
}

/// `a`, `a or b`, `a, b or c` and so on.
fn either(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => {
            format!("{} or {last}", others.join(", "))
        }
        _ => names.join(""),
    }
}

impl std::error::Error for TooLarge {}
