//! Takes notes while the dialogue is played, and makes the solution from them.

use super::evaluator::Evaluator;
use super::table::{Rows, rows};
use super::{Context, answers};
use crate::error::Fault;
use crate::why::Candidate;
use crate::{Fate, Line, Solution, Step, Stops};

/// A row that no step has dropped.
const NEVER: u32 = u32::MAX;

/// How much a solution tells of single candidates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Detail {
    /// How many are listed for each step.
    pub listed: usize,
    /// Up to this many, each one's fate is given.
    pub tracked: usize,
}

pub(crate) struct Record<'a> {
    context: Context<'a>,
    detail: Detail,
    candidates: Rows,
    /// The first candidates.
    pub listed: Vec<Candidate>,
    steps: Vec<Step>,
    falls: Option<Falls>,
}

/// Where each candidate was dropped.
struct Falls {
    /// For each row, the number of the step.
    steps: Vec<u32>,
    standing: Rows,
}

impl<'a> Record<'a> {
    pub fn new(context: Context<'a>, evaluator: &dyn Evaluator, detail: Detail) -> Self {
        let candidates = evaluator.remaining().clone();
        let mut record = Self {
            context,
            detail,
            candidates,
            listed: Vec::new(),
            steps: Vec::new(),
            falls: None,
        };
        record.listed = record.list(evaluator);
        if context.model.has_stops() || record.has_fates() {
            let standing = record.candidates.clone();
            record.falls = Some(Falls { steps: vec![NEVER; standing.len()], standing });
        }
        record
    }

    fn has_fates(&self) -> bool {
        self.detail.tracked > 0 && self.candidates.count_ones(..) <= self.detail.tracked
    }

    fn list(&self, evaluator: &dyn Evaluator) -> Vec<Candidate> {
        let rows = evaluator.remaining().ones().take(self.detail.listed);
        rows.map(|row| self.context.model.values(evaluator.table().cells(row))).collect()
    }

    /// Notes the `say` that has just been played.
    pub fn add_step(&mut self, evaluator: &dyn Evaluator) -> &mut Step {
        let (number, remaining) = (self.steps.len(), evaluator.remaining());
        if let Some(Falls { steps, standing }) = &mut self.falls {
            rows::each(&rows::without(standing, remaining), |row| steps[row] = number as u32);
            standing.clone_from(remaining);
        }
        self.steps.push(Step {
            line: evaluator.timeline().says[number].line.clone(),
            remaining: remaining.count_ones(..) as u64,
            listed: self.list(evaluator),
        });
        &mut self.steps[number]
    }

    pub fn finish(
        self,
        evaluator: &mut dyn Evaluator,
        settled: Vec<Line>,
    ) -> Result<Solution, Fault> {
        let model = self.context.model;
        let (answering, stops) = match &self.falls {
            Some(falls) if model.has_stops() => {
                // The `repeat` finds out when each candidate stops. It rules none out.
                let first = evaluator.timeline().says.partition_point(|said| !said.may_stop);
                let rows = rows::filter(&self.candidates, |row| falls.steps[row] as usize >= first);
                let stops = self.stops(evaluator, &rows, falls)?;
                (rows, Some(stops))
            }
            _ => (evaluator.remaining().clone(), None),
        };
        let fates = self.falls.as_ref().filter(|_| self.has_fates()).map(|falls| {
            let fate = |row: usize| Fate {
                candidate: model.values(evaluator.table().cells(row)),
                step: Some(falls.steps[row])
                    .filter(|&step| step != NEVER)
                    .map(|step| step as usize),
            };
            self.candidates.ones().map(fate).collect()
        });
        let conditions = model.conditions.iter().chain(&model.secrets).map(|c| c.statement);
        let opening = model.choices.iter().map(|choice| choice.span).chain(conditions);
        Ok(Solution {
            candidates_line: opening.map(|span| model.source.line_number(span)).max().unwrap_or(1),
            candidates: self.candidates.count_ones(..) as u64,
            answers: answers::list(self.context, &model.asked, evaluator, &answering)?,
            whether: model
                .whether
                .map(|f| answers::whether(self.context, f, evaluator, &answering))
                .transpose()?,
            steps: self.steps,
            settled,
            variables: model.names(&model.variables),
            parameters: model.parameters.clone(),
            secretly: model.secret_text.clone(),
            stops,
            listed: self.listed,
            fates,
            at_stops: Vec::new(),
            one_by_one: None,
        })
    }

    fn stops(
        &self,
        evaluator: &mut dyn Evaluator,
        rows: &Rows,
        falls: &Falls,
    ) -> Result<Stops, Fault> {
        let place = |row: usize| {
            let line = &self.steps.get(falls.steps[row] as usize)?.line;
            // Neither can pass the limits on `say`s and on the size of a file.
            Some(((line.rounds[0] as u32).try_into().ok()?, line.number as u32))
        };
        Ok(Stops {
            candidates: answers::list(
                self.context,
                &self.context.model.variables,
                evaluator,
                rows,
            )?,
            places: rows.ones().map(place).collect(),
        })
    }
}
