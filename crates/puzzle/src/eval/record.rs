//! Takes notes while the dialogue is played, and makes the solution from them.

use super::evaluator::Evaluator;
use super::table::{Rows, rows};
use super::{Context, answers};
use crate::error::Fault;
use crate::room::Room;
use crate::why::Candidate;
use crate::{Answers, Fate, Line, Solution, Step, Stop, Stops, limits};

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
    listed: Vec<Candidate>,
    /// For the lists, and for any explanation that goes with them.
    pub room: Room,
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
            room: Room::new(limits::EXPLANATION_BYTES),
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

    /// The first candidates that remain, as far as there is room.
    fn list(&mut self, evaluator: &dyn Evaluator) -> Vec<Candidate> {
        let rows = evaluator.remaining().ones().take(self.detail.listed);
        let candidates = rows.map(|row| self.context.model.values(evaluator.table().cells(row)));
        candidates.take_while(|candidate| self.room.take(candidate)).collect()
    }

    /// Notes the `say` that has just been played.
    pub fn add_step(&mut self, evaluator: &dyn Evaluator) {
        let (number, remaining) = (self.steps.len(), evaluator.remaining());
        if let Some(Falls { steps, standing }) = &mut self.falls {
            rows::each(&rows::without(standing, remaining), |row| steps[row] = number as u32);
            standing.clone_from(remaining);
        }
        let listed = self.list(evaluator);
        self.steps.push(Step {
            line: evaluator.timeline().says[number].line.clone(),
            remaining: remaining.count_ones(..) as u64,
            listed,
            is_cut: self.detail.listed > 0 && self.room.is_full(),
        });
    }

    pub fn finish(
        self,
        evaluator: &mut dyn Evaluator,
        settled: Vec<Line>,
    ) -> Result<Solution, Fault> {
        let model = self.context.model;
        let stopping = self.falls.as_ref().filter(|_| model.has_stops());
        let answering = match stopping {
            Some(falls) => {
                // The `repeat` finds out when each candidate stops. It rules none out.
                let first = evaluator.timeline().says.partition_point(|said| !said.may_stop);
                rows::filter(&self.candidates, |row| falls.steps[row] as usize >= first)
            }
            None => evaluator.remaining().clone(),
        };
        let answers = answers::list(self.context, &model.asked, evaluator, &answering)?;
        let stops =
            stopping.map(|falls| self.stops(evaluator, &answering, falls, &answers)).transpose()?;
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
            answers,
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
        answers: &Answers,
    ) -> Result<Stops, Fault> {
        let model = self.context.model;
        let held =
            self.context.held + answers.bytes() + (rows.count_ones(..) * size_of::<u32>()) as u64;
        let context = Context { held, ..self.context };
        // Without an `ask` the answers are the candidates, which are then kept only once.
        let [asked, variables] =
            [&model.asked, &model.variables].map(|values| values.iter().map(|value| value.term));
        let candidates = if asked.eq(variables) {
            answers::allow(context, &model.asked, rows, 0)?;
            answers.clone()
        } else {
            answers::list(context, &model.variables, evaluator, rows)?
        };
        let stop = |Step { line, .. }: &Step| Stop {
            round: line.rounds.first().map_or(0, |&round| round),
            line: line.number,
        };
        let mut steps = Vec::with_capacity(rows.count_ones(..));
        steps.extend(rows.ones().map(|row| falls.steps[row]));
        Ok(Stops { candidates, steps, at_step: self.steps.iter().map(stop).collect() })
    }
}
