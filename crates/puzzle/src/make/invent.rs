//! Makes a new puzzle from a pool of choices and a dialogue.

use super::{anneal, print};
use crate::check::Reading;
use crate::model::{Action, Model};
use crate::{Error, Need, Puzzle, Solution, limits};

/// A new puzzle, or the nearest miss.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invention {
    /// A whole file.
    pub text: String,
    /// What solving that file gives.
    pub solution: Solution,
    /// What each of its `say`s does.
    pub needs: Vec<Need>,
}

impl Invention {
    /// Whether it has exactly one answer, and none of its lines can be deleted. If not, the search
    /// ran out of steps, and a sound puzzle may still exist.
    pub fn is_sound(&self) -> bool {
        self.solution.answers.rows().len() == 1
            && self.needs.iter().all(|need| need.is_needed() != Some(false))
    }
}

impl Puzzle {
    /// Takes the choices of this puzzle as a pool, and looks for `size` of them on which its dialogue
    /// has exactly one answer and needs every `say`. The same `seed` gives the same result.
    ///
    /// # Errors
    ///
    /// Those of [`Self::solve`], and if the pool has no end, or no list of that size could do.
    pub fn invent(&self, size: usize, seed: u64) -> Result<Invention, Error> {
        let says = self.says()?;
        let (text, budget) = self.with_model(|model| {
            check_size(model, says.len(), size)?;
            let shorter = says
                .iter()
                .filter_map(|&say| self.model(Reading::Without(say), &model.budget).ok());
            let steps = limits::INVENTION_STEPS.min(self.options.most_steps.unwrap_or(u64::MAX));
            let (list, pool) = anneal::anneal(model, &Vec::from_iter(shorter), size, seed, steps)?;
            let list = list.into_iter().map(|cells| model.values(cells)).collect();
            let names = model.names(&model.variables);
            let file = print::with_list(&self.source, &self.file, &self.overrides, &names, list);
            Ok((
                format!("# Picked from a pool of {pool} choices, with the seed {seed}.\n{file}"),
                model.budget.clone(),
            ))
        })?;
        // The verdict rests on the text alone, and on nothing that the search has found.
        let unplaced = |error| Error { location: None, ..error };
        let puzzle = Self::parse(&text).map_err(unplaced)?;
        let (solution, needs) = puzzle.solve_with_needs_on(&budget).map_err(unplaced)?;
        Ok(Invention { text, solution, needs })
    }
}

fn check_size(model: &Model, says: usize, size: usize) -> Result<(), Error> {
    // A line that drops nothing changes nothing, unless `previously` counts it or it comes before
    // a `sees` that `initially` would otherwise take in.
    let mut dialogue =
        model.dialogue.iter().skip_while(|action| matches!(action, Action::Sees { .. }));
    let least = if model.memory > 0 || dialogue.any(has_sight) { 2 } else { says + 1 };
    let (message, hint) = if says == 0 {
        ("there is no `say` to invent a puzzle for".to_owned(), "add the dialogue".to_owned())
    } else if model.has_stops() {
        let message = "a `repeat` without a count rules no answer out";
        (message.to_owned(), "give it a count".to_owned())
    } else if model.arena.nodes() * says as u64 > limits::INVENTION_PARTS {
        // The search holds a model for each line that it leaves out.
        let message =
            format!("the file's parts times its `say` lines are over {}", limits::INVENTION_PARTS);
        (message, "write the pool with ranges, or shorten the dialogue".to_owned())
    } else if size < least {
        let hint =
            format!("the lines must have choices to drop, and leave one; ask for {least} or more");
        (format!("{size} is too few choices for this dialogue"), hint)
    } else if size > limits::INVENTED_CHOICES {
        let message = format!("a list has at most {} choices", limits::INVENTED_CHOICES);
        (message, "ask for fewer".to_owned())
    } else {
        return Ok(());
    };
    Err(Error::new(message, hint))
}

fn has_sight(action: &Action) -> bool {
    match action {
        Action::Sees { .. } => true,
        Action::Say { .. } => false,
        Action::Repeat { body, .. } => body.iter().any(has_sight),
    }
}
