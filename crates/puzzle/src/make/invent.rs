//! Makes a new puzzle from a pool of choices and a dialogue.

use super::anneal::{Found, Shortened, anneal};
use super::print;
use crate::check::Reading;
use crate::error::Span;
use crate::model::{Action, Model};
use crate::syntax::comments::INVENTION_NOTE;
use crate::syntax::{Logic, Node};
use crate::{Error, Line, Need, Puzzle, Solution, limits};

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
    /// The lines of the pool that it does not need, other than those that were to be kept.
    pub needless: Vec<Line>,
    /// Whether one of its answers is as the pool's `secretly` says, or there is no such line.
    pub has_secret_answer: bool,
}

impl Invention {
    /// Whether it has exactly one answer, which suits any `secretly`, and no needless line. If not, the
    /// search ran out of steps, and a sound puzzle may still exist.
    pub fn is_sound(&self) -> bool {
        self.solution.answers.rows().len() == 1
            && self.has_secret_answer
            && self.needless.is_empty()
    }
}

impl Puzzle {
    /// Takes the choices of this puzzle as a pool, and looks for `size` of them on which its dialogue
    /// has exactly one answer and needs every `say`. Only those on the `kept` lines may be needless. It
    /// prefers a list that also needs each part of an `and`. The same `seed` gives the same result.
    ///
    /// # Errors
    ///
    /// Those of [`Self::solve`], and if the pool has no end, no list of that size could do, or no `say`
    /// begins on one of the `kept` lines.
    pub fn invent(&self, size: usize, seed: u64, kept: &[usize]) -> Result<Invention, Error> {
        let (says, budget) = (self.says()?, &self.budget());
        let numbers = Vec::from_iter(says.iter().map(|&say| self.source.line_number(say)));
        if let Some(line) = kept.iter().find(|line| !numbers.contains(line)) {
            let hint = format!(
                "the `say` lines are {}",
                Vec::from_iter(numbers.iter().map(usize::to_string)).join(", ")
            );
            return Err(Error::new(format!("line {line} has no `say` to keep"), hint));
        }
        let must_be_needed = |say: &Span| !kept.contains(&self.source.line_number(*say));
        let search = |model: Model| {
            let needed = Vec::from_iter(says.iter().copied().filter(must_be_needed));
            check_size(&model, says.len(), needed.len(), size)?;
            // The search holds a model for each of these too, so they share the limit with the lines.
            let most_models = limits::INVENTION_PARTS / model.arena.nodes().max(1);
            let parts = self.parts_of_ands(&must_be_needed).into_iter();
            let parts = parts
                .take((most_models as usize).min(limits::NEEDED_SAYS).saturating_sub(needed.len()));
            let read = |reading| self.model(reading, budget).ok();
            let shorter = Shortened {
                by_a_line: needed.iter().copied().map(Reading::Without).filter_map(read).collect(),
                by_a_part: parts.map(Reading::WithoutPart).filter_map(read).collect(),
            };
            let steps = limits::INVENTION_STEPS.min(self.options.most_steps.unwrap_or(u64::MAX));
            let Found { list, pool_size, has_secret_answer } =
                anneal(&model, &shorter, size, seed, steps)?;
            let list = list.into_iter().map(|cells| model.values(cells)).collect();
            let names = model.names(&model.variables);
            let file = print::with_list(&self.source, &self.file, &model.parameters, &names, list);
            let text =
                format!("# {INVENTION_NOTE}{pool_size} choices, with the seed {seed}.\n{file}");
            Ok((text, has_secret_answer || model.secrets.is_empty()))
        };
        let found = self.model(Reading::AsWritten, budget).and_then(search);
        let (text, has_secret_answer) = found.map_err(|fault| self.source.locate(fault))?;
        // The answers and the needless lines rest on the text alone, and not on the search.
        let solved = Self::parse(&text).and_then(|puzzle| puzzle.solve_with_needs_on(budget));
        let (solution, needs) = solved.map_err(|error| Error { location: None, ..error })?;
        let needless = says
            .iter()
            .zip(&needs)
            .filter(|(say, need)| must_be_needed(say) && need.is_needed() == Some(false));
        let needless = needless.map(|(&say, _)| self.source.line(say)).collect();
        let mut invention = Invention { text, solution, needs, needless, has_secret_answer };
        if !invention.is_sound() {
            // On the line of the note, so that the numbers of the lines stay as they were solved.
            invention.text = invention.text.replacen(
                '\n',
                " It is only the nearest miss, and no sound puzzle.\n",
                1,
            );
        }
        Ok(invention)
    }

    /// Where each part is that one of the `chosen` lines joins to others with `and`.
    fn parts_of_ands(&self, chosen: &dyn Fn(&Span) -> bool) -> Vec<Span> {
        let mut spans = Vec::new();
        for (say, formula) in self.file.says() {
            if let Node::Logic(Logic::And(parts)) = &formula.node
                && chosen(&say)
            {
                spans.extend(parts.iter().map(|part| part.span));
            }
        }
        spans
    }
}

fn check_size(model: &Model, says: usize, needed: usize, size: usize) -> Result<(), Error> {
    // A line that drops nothing changes nothing, unless `previously` counts it or it comes before
    // a `sees` that `initially` would otherwise take in.
    let mut dialogue =
        model.dialogue.iter().skip_while(|action| matches!(action, Action::Sees { .. }));
    let least = if model.memory > 0 || dialogue.any(has_sight) { 2 } else { needed.max(1) + 1 };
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
