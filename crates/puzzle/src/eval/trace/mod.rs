//! Follows one candidate, and finds the witnesses for what becomes of it.

use sumprod_core::Progress;

use super::budget::Budget;
use super::columns::Column;
use super::dialogue::Dialogue;
use super::enumerate;
use super::rows::{self, Rows};
use super::truth::Truth;
use crate::error::Fault;
use crate::model::{Domain, Formula, Kind, Model, Topic, Typed};
use crate::why::{Candidate, Outlook, Reason, Why};
use crate::{Error, Line, Value};

pub(crate) fn why(
    model: &Model,
    words: &[&str],
    shown: usize,
    progress: &Progress,
) -> Result<Why, Fault> {
    let cells = read(model, words)?;
    let alone = Vec::from_iter(cells.iter().map(|&cell| Column::Same(cell)));
    let tracer = Tracer { model, columns: &alone, count: 1, shown };
    let mut why = Why { candidate: tracer.candidate(0), trail: Vec::new(), dropped: None };

    let (columns, count) = enumerate::candidates(model)?;
    let Some(row) =
        (0..count).find(|&row| columns.iter().zip(&cells).all(|(c, &cell)| c.get(row) == cell))
    else {
        return Ok(Why { dropped: tracer.exclusion(&cells), ..why });
    };
    let tracer = Tracer { columns: &columns, count, ..tracer };
    // Explaining has a budget of its own, so that it takes nothing from the dialogue's.
    let budget = Budget::for_dialogue();
    Dialogue::new(model, &columns, count).play(progress, &mut |truth, formula| {
        let truth = Truth { budget: &budget, ..truth };
        let Some(line) = truth.now().before.clone() else { return Ok(true) };
        if tracer.is_true(truth, formula, row)? {
            let mut outlooks = Vec::new();
            tracer.speakers(truth, formula, row, &mut outlooks)?;
            why.trail.push((line, outlooks));
        } else {
            why.dropped = Some((line, tracer.reasons(truth, formula, row)?));
        }
        Ok(why.dropped.is_none())
    })?;
    Ok(why)
}

/// A value for each variable, from the user's words.
fn read(model: &Model, words: &[&str]) -> Result<Vec<i64>, Error> {
    let names =
        Vec::from_iter(model.variables.iter().map(|variable| model.source.quote(variable.span)));
    let hint = format!("give a value for each of {}, with commas between", names.join(", "));
    if words.len() != names.len() {
        return Err(Error::new(
            format!("expected {} values, but found {}", names.len(), words.len()),
            hint,
        ));
    }
    let cells = words.iter().zip(&model.variables).zip(&names).map(|((&word, variable), name)| {
        // Answers are printed as `x = 4`, and may be given back so.
        let named = word.split_once('=').filter(|(left, _)| left.trim() == name);
        let word = named.map_or(word, |(_, value)| value.trim().trim_start_matches('"'));
        let cell = match variable.kind {
            Kind::Integer => word.parse().ok(),
            Kind::String => {
                let strings = || (0..).zip(model.strings.iter());
                let mut alike =
                    strings().filter(|(_, text)| text.to_lowercase() == word.to_lowercase());
                let only_alike = alike.next().filter(|_| alike.next().is_none());
                strings().find(|(_, text)| ***text == *word).or(only_alike).map(|(cell, _)| cell)
            }
        };
        cell.ok_or_else(|| {
            Error::new(format!("{word:?} is not a value that `{name}` can have"), &*hint)
        })
    });
    cells.collect()
}

#[derive(Clone, Copy)]
struct Tracer<'a> {
    model: &'a Model<'a>,
    columns: &'a [Column<'a>],
    count: usize,
    shown: usize,
}

impl Tracer<'_> {
    fn value(&self, value: &Typed, row: usize) -> Result<Value, Fault> {
        let cell = value.term.value(&|index| self.columns[index].get(row))?;
        Ok(value.kind.value(cell, &self.model.strings))
    }

    fn candidate(&self, row: usize) -> Candidate {
        let variables = self.model.variables.iter().zip(self.columns);
        variables
            .map(|(variable, column)| variable.kind.value(column.get(row), &self.model.strings))
            .collect()
    }

    /// The `choose` or `where` that keeps these values, which are row 0, from being a candidate.
    fn exclusion(&self, cells: &[i64]) -> Option<(Line, Vec<Reason>)> {
        let choice = self.model.choices.iter().find(|choice| match &choice.domain {
            Domain::Range(first, last) => {
                let (value, cell) = (|index: usize| cells[index], cells[choice.first]);
                first.value(&value).is_ok_and(|low| cell < low)
                    || last.value(&value).is_ok_and(|high| cell > high)
            }
            Domain::List(columns) => !(0..columns[0].len()).any(|row| {
                columns
                    .iter()
                    .zip(&cells[choice.first..])
                    .all(|(column, &cell)| column[row] == cell)
            }),
        });
        let budget = Budget::for_enumeration();
        let truth = Truth::timeless(self.columns, &budget);
        choice.map(|choice| (self.model.source.line(choice.span), Vec::new())).or_else(|| {
            let mut conditions = self.model.conditions.iter();
            let broken = conditions
                .find(|c| self.is_true(truth, &c.formula, 0).is_ok_and(|holds| !holds))?;
            Some((
                self.model.source.line(broken.statement),
                self.reasons(truth, &broken.formula, 0).ok()?,
            ))
        })
    }

    fn is_true(&self, truth: Truth, formula: &Formula, row: usize) -> Result<bool, Fault> {
        Ok(truth.holds(formula, &rows::only(row, self.count))?.contains(row))
    }

    /// Adds the outlook of each player whom `formula` is about, at the moment that it speaks of.
    fn speakers(
        &self,
        truth: Truth,
        formula: &Formula,
        row: usize,
        outlooks: &mut Vec<Outlook>,
    ) -> Result<(), Fault> {
        match formula {
            Formula::Knows(player, _) => {
                let outlook = self.outlook(truth, *player, row)?.0;
                let is_new = !outlooks
                    .iter()
                    .any(|old| old.player == outlook.player && old.before == outlook.before);
                outlooks.extend(is_new.then_some(outlook));
                Ok(())
            }
            Formula::Initially(part) | Formula::Previously(part) => {
                self.speakers(truth.earlier(formula), part, row, outlooks)
            }
            _ => formula
                .parts()
                .iter()
                .try_for_each(|part| self.speakers(truth, part, row, outlooks)),
        }
    }

    /// What `player` sees in `row`, and the rows that fit it.
    fn outlook(&self, truth: Truth, player: usize, row: usize) -> Result<(Outlook, Rows), Fault> {
        let view = &truth.now().views[player];
        let fitting = truth.possible(view, &rows::only(row, self.count)).into_owned();
        let sees = view
            .seen
            .iter()
            .map(|seen| Ok((self.model.source.quote(seen.span), self.value(seen, row)?)));
        let outlook = Outlook {
            player: self.model.players[player].clone(),
            before: truth.now().before.clone(),
            sees: sees.collect::<Result<_, Fault>>()?,
            count: fitting.count_ones(..) as u64,
            fitting: fitting.ones().take(self.shown).map(|row| self.candidate(row)).collect(),
        };
        Ok((outlook, fitting))
    }

    /// Why `formula` is true or false in `row`.
    fn reasons(&self, truth: Truth, formula: &Formula, row: usize) -> Result<Vec<Reason>, Fault> {
        Ok(match formula {
            Formula::Not(part) => self.reasons(truth, part, row)?,
            Formula::All(parts) | Formula::Any(parts) => {
                // One false part settles an `and`, and one true part an `or`. Otherwise all count.
                let mut reasons = Vec::new();
                for part in parts {
                    if self.is_true(truth, part, row)? == matches!(formula, Formula::Any(_)) {
                        return self.reasons(truth, part, row);
                    }
                }
                for part in parts {
                    reasons.extend(self.reasons(truth, part, row)?);
                }
                reasons
            }
            Formula::Compare(left, _, right) => vec![Reason::Comparison {
                candidate: self.candidate(row),
                text: self.model.source.quote(left.span.to(right.span)),
                holds: self.is_true(truth, formula, row)?,
                sides: [self.value(left, row)?, self.value(right, row)?],
            }],
            Formula::Initially(part) | Formula::Previously(part) => {
                let earlier = truth.earlier(formula);
                let because = self.reasons(earlier, part, row)?;
                match earlier.now().before.clone() {
                    Some(before) => vec![Reason::Earlier { before, because }],
                    None => because,
                }
            }
            Formula::Knows(player, topic) => vec![self.knowledge(truth, *player, topic, row)?],
        })
    }

    fn knowledge(
        &self,
        truth: Truth,
        player: usize,
        topic: &Topic,
        row: usize,
    ) -> Result<Reason, Fault> {
        let (outlook, fitting) = self.outlook(truth, player, row)?;
        let quote = |span| self.model.source.quote(span);
        let (about, witness, because) = match topic {
            Topic::Everything => {
                (String::new(), fitting.ones().find(|&other| other != row), Vec::new())
            }
            Topic::Values(values, span) => {
                let of = |row| {
                    values.iter().map(|value| self.value(value, row).ok()).collect::<Vec<_>>()
                };
                let own = of(row);
                (quote(*span), fitting.ones().find(|&other| of(other) != own), Vec::new())
            }
            Topic::That(part, span) => {
                let witness = rows::without(&fitting, &truth.holds(part, &fitting)?).minimum();
                (
                    format!("that {}", quote(*span)),
                    witness,
                    self.reasons(truth, part, witness.unwrap_or(row))?,
                )
            }
        };
        let witness = witness.map(|row| self.candidate(row));
        Ok(Reason::Knowledge { candidate: self.candidate(row), outlook, about, witness, because })
    }
}
