//! Works a solution: sorts the candidates that each `say` drops by the part of it that is to blame.

use std::ops::ControlFlow;

use super::reasons::{Depth, Tracer};
use super::stops;
use crate::error::Fault;
use crate::eval::evaluator::{Cells, Evaluator};
use crate::eval::record::{Detail, Record};
use crate::eval::table::{Rows, rows};
use crate::eval::{Context, answers, script};
use crate::limits;
use crate::model::{Formula, FormulaId, Note};
use crate::room::Room;
use crate::solution::Solution;
use crate::why::Reason;
use crate::worked::{Cause, Group, LISTED, Sight, Stage, Views, Worked};

/// How many examples are given of views that are too many to list.
const EXAMPLES: usize = 3;

/// How many choices an example lists.
const SHOWN: usize = 6;

/// For so many of the last lines, it is shown why they are true of the answer.
const CHECKED_LINES: usize = 20;

pub(super) fn work(context: Context, evaluator: &mut dyn Evaluator) -> Result<Worked, Fault> {
    let mut record = Record::new(context, evaluator, Detail { listed: LISTED, tracked: 0 });
    let (mut standing, mut stages, mut at_stops) =
        (evaluator.remaining().clone(), Vec::new(), Vec::new());
    let settled = script::play(context, evaluator, &mut |evaluator| {
        record.add_step(evaluator);
        let room = &mut record.room;
        let (fallen, sorter) =
            (rows::without(&standing, evaluator.remaining()), Sorter::new(context, evaluator));
        let stage = sorter.stage(fallen.clone(), *room)?;
        let is_cut = !room.take(&stage);
        stages.push(if is_cut {
            Stage { is_cut, is_stop: stage.is_stop, ..Stage::default() }
        } else {
            stage
        });
        standing.clone_from(evaluator.remaining());
        stops::note(&mut at_stops, context, evaluator, &fallen, room);
        Ok(ControlFlow::Continue(()))
    })?;
    let mut room = record.room;
    let solution = Solution { at_stops, ..record.finish(evaluator, settled)? };
    let mut sorter = Sorter::new(context, evaluator);
    let checked = sorter.rows_to_check(&solution);
    if !checked.is_empty() {
        let first_checked = stages.len().saturating_sub(CHECKED_LINES);
        for (moment, stage) in stages.iter_mut().enumerate().rev() {
            let reasons = (moment >= first_checked).then(|| sorter.survivors(&checked, moment));
            stage.survivors = shown_or_cut(reasons.unwrap_or_default(), &mut room);
        }
    }
    let last_sights = sorter.sights(stages.len());
    let mut examples = sorter.examples(&solution);
    if !examples.is_empty() {
        examples = shown_or_cut(examples, &mut room);
    }
    Ok(Worked { solution, stages, last_sights, examples })
}

/// Those of the `reasons` that there is `room` for, and then one sign of a cut if any is missing, or all are.
fn shown_or_cut(mut reasons: Vec<Reason>, room: &mut Room) -> Vec<Reason> {
    let count = reasons.len();
    reasons.retain(|reason| *reason != Reason::Cut && room.take(reason));
    if reasons.len() < count.max(1) {
        reasons.push(Reason::Cut);
    }
    reasons
}

/// Explains the `say` that has just been played.
struct Sorter<'s> {
    context: Context<'s>,
    evaluator: &'s mut dyn Evaluator,
    groups: Vec<Group>,
    /// The players whom those are about.
    players: Vec<usize>,
    /// Whether it tells why a line is true of an answer.
    is_checking: bool,
}

impl<'s> Sorter<'s> {
    fn new(context: Context<'s>, evaluator: &'s mut dyn Evaluator) -> Self {
        Self { context, evaluator, groups: Vec::new(), players: Vec::new(), is_checking: false }
    }

    fn stage(mut self, fallen: Rows, room: Room) -> Result<Stage, Fault> {
        let moment = self.evaluator.timeline().now() - 1;
        let said = &self.evaluator.timeline().says[moment];
        if moment == limits::WORKED_SAYS {
            let message = format!("a worked solution has at most {moment} statements");
            return Err(said.span.fault(message, "ask why one candidate is dropped instead"));
        }
        let (formula, is_stop) = (said.formula, said.may_stop);
        if !room.is_full() {
            self.sort(formula, false, fallen, moment)?;
        }
        let (remaining, players) = (self.evaluator.remaining().clone(), self.players.clone());
        let left = players.into_iter().map(|player| Ok(self.views(player, &remaining, moment)?.0));
        let left = left.collect::<Result<_, Fault>>()?;
        Ok(Stage {
            sights: self.sights(moment),
            groups: self.groups,
            is_stop,
            left,
            ..Stage::default()
        })
    }

    fn sights(&self, moment: usize) -> Vec<Sight> {
        let (model, timeline) = (self.context.model, self.evaluator.timeline());
        let sights = model.players.iter().enumerate().filter_map(|(player, name)| {
            let old = moment.checked_sub(1).map_or(0, |before| timeline.seen(player, before).len());
            let new = Vec::from_iter(timeline.seen(player, moment).skip(old));
            (!new.is_empty()).then(|| (name.clone(), model.phrases(&new)))
        });
        sights.collect()
    }

    /// Adds groups for some `rows`, in all of which `formula` has the `truth` that falsifies the line.
    fn sort(
        &mut self,
        formula: FormulaId,
        truth: bool,
        mut rows: Rows,
        moment: usize,
    ) -> Result<(), Fault> {
        let node = &self.context.model.arena[formula];
        match *node {
            _ if rows.is_clear() => return Ok(()),
            Formula::Not(part) => return self.sort(part, !truth, rows, moment),
            Formula::Earlier(when, part, _) => {
                let is_timeless = part.extent(&self.context.model.arena).is_plain();
                let then = if is_timeless { moment } else { when.moment(moment) };
                return self.sort(part, truth, rows, then);
            }
            // Each row goes to the first part that is enough alone.
            Formula::All(ref parts) | Formula::Any(ref parts)
                if truth == node.settling_truth() || parts.len() == 1 =>
            {
                for &part in parts {
                    if rows.is_clear() {
                        break;
                    }
                    let true_rows = self.evaluator.where_true(part, &rows, moment)?;
                    let settled = if truth { true_rows } else { rows::without(&rows, &true_rows) };
                    if self.groups.len() >= LISTED && !settled.is_clear() && settled != rows {
                        self.groups.push(self.group(Cause::Others, Vec::new(), &rows, moment));
                        return Ok(());
                    }
                    rows.difference_with(&settled);
                    self.sort(part, truth, settled, moment)?;
                }
            }
            _ => {}
        }
        if rows.is_clear() { Ok(()) } else { self.add_group(formula, truth, &rows, moment) }
    }

    fn add_group(
        &mut self,
        formula: FormulaId,
        holds: bool,
        rows: &Rows,
        moment: usize,
    ) -> Result<(), Fault> {
        let model = self.context.model;
        let mut examples = Vec::from_iter(rows.minimum());
        let cause = match model.arena[formula] {
            Formula::Knows(player, topic, _) => {
                let views;
                (views, examples) = self.views(player, rows, moment)?;
                self.players.extend((!self.players.contains(&player)).then_some(player));
                Cause::Knowledge { views, topic: model.topic(topic), knows: holds }
            }
            Formula::Compare(left, _, right) => {
                Cause::Test { text: model.source.phrase(left.span.to(right.span)), holds }
            }
            Formula::Noted(
                _,
                Note::Test(span) | Note::Quantifier(span) | Note::Instance(span, _),
            ) => Cause::Test { text: model.source.phrase(span), holds },
            Formula::Not(_) | Formula::All(_) | Formula::Any(_) | Formula::Earlier(..) => {
                Cause::Several
            }
        };
        // Without `secretly`, the earlier lines have shown what became of every other choice.
        let is_news = |place: usize| place < EXAMPLES && !model.secrets.is_empty();
        let examples = examples.into_iter().enumerate().flat_map(|(place, row)| {
            let depth = if is_news(place) { Depth::CHAIN } else { Depth::NONE };
            self.reasons(formula, row, moment, depth)
        });
        let examples = examples.collect();
        self.groups.push(self.group(cause, examples, rows, moment));
        Ok(())
    }

    fn group(&self, cause: Cause, examples: Vec<Reason>, rows: &Rows, moment: usize) -> Group {
        let listed = rows.ones().take(LISTED).map(|row| self.context.model.values(self.cells(row)));
        let before = self.evaluator.timeline().says[moment].line.clone();
        Group {
            count: rows.count_ones(..) as u64,
            listed: listed.collect(),
            cause,
            before,
            examples,
        }
    }

    fn cells(&self, row: usize) -> Cells {
        self.evaluator.table().cells(row).collect()
    }

    /// No verdict rests on these, so they are cut if they take too long.
    fn reasons(
        &mut self,
        formula: FormulaId,
        row: usize,
        moment: usize,
        depth: Depth,
    ) -> Vec<Reason> {
        let choice = self.cells(row);
        let mut tracer = Tracer::new(self.context, self.evaluator, SHOWN).going(depth);
        tracer.is_checking = self.is_checking;
        let reasons = self.context.budget.trial(|| tracer.reasons(formula, &choice, moment));
        reasons.unwrap_or_else(|| vec![Reason::Cut])
    }

    /// What `player` sees in some `rows`, and a row for each view that is to have an example.
    fn views(
        &mut self,
        player: usize,
        rows: &Rows,
        moment: usize,
    ) -> Result<(Views, Vec<usize>), Fault> {
        let model = self.context.model;
        let seen = Vec::from_iter(self.evaluator.timeline().seen(player, moment));
        let (player, names) = (model.players[player].clone(), model.phrases(&seen));
        if seen.is_empty() {
            let first = Vec::from_iter(rows.minimum());
            let (count, listed) = (first.len() as u64, vec![Vec::new(); first.len()]);
            return Ok((Views { player, names, count, listed }, first));
        }
        let all = answers::list(self.context, &seen, self.evaluator, rows)?;
        let (count, reader) = (all.rows().len(), self.evaluator.table().reader(&model.arena));
        let examples =
            all.cells.chunks(seen.len()).take(if count > LISTED { EXAMPLES } else { count });
        let examples = examples.filter_map(|cells| {
            let values = || seen.iter().zip(cells);
            rows.ones().find(|&row| {
                values().all(|(v, &cell)| reader.value(v.term, row).ok() == Some(cell))
            })
        });
        let listed = all.rows().take(LISTED).collect();
        Ok((Views { player, names, count: count as u64, listed }, examples.collect()))
    }

    /// The candidates of which it is to be shown that the lines are true.
    fn rows_to_check(&self, solution: &Solution) -> Vec<usize> {
        let remaining = self.evaluator.remaining();
        let count = match remaining.count_ones(..) {
            _ if solution.stops.is_some() => 0,
            few @ ..=EXAMPLES => few,
            _ => usize::from(solution.answers.rows().len() == 1),
        };
        remaining.ones().take(count).collect()
    }

    /// Why the `say` at `moment` is true of some `rows` that remain in the end.
    fn survivors(&mut self, rows: &[usize], moment: usize) -> Vec<Reason> {
        let (model, formula) = (self.context.model, self.evaluator.timeline().says[moment].formula);
        self.is_checking = true;
        let reasons = rows
            .iter()
            .flat_map(|&row| self.reasons(formula, row, moment, Depth::suited_to(model)));
        let reasons = reasons.collect();
        self.is_checking = false;
        reasons
    }

    /// Why the formula of `ask whether` is as it is of a candidate on each side, or else of the first and the
    /// last candidate.
    fn examples(&mut self, solution: &Solution) -> Vec<Reason> {
        let (Some(formula), None) = (self.context.model.whether, &solution.stops) else {
            return Vec::new();
        };
        let (remaining, now) =
            (self.evaluator.remaining().clone(), self.evaluator.timeline().now());
        let Some(true_rows) =
            self.context.budget.trial(|| self.evaluator.where_true(formula, &remaining, now))
        else {
            return Vec::new();
        };
        let mut rows = match (true_rows.minimum(), remaining.difference(&true_rows).next()) {
            (Some(example), Some(counterexample)) => vec![example, counterexample],
            _ => Vec::from_iter(remaining.minimum().into_iter().chain(remaining.maximum())),
        };
        rows.dedup();
        rows.into_iter().flat_map(|row| self.reasons(formula, row, now, Depth::NONE)).collect()
    }
}
