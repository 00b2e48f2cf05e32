//! Answers the questions that an explanation asks about one choice.

use super::Bulk;
use crate::cost;
use crate::error::{Fault, Span};
use crate::eval::evaluator::{Cells, Observer, Sample};
use crate::eval::table::columns::Reader;
use crate::eval::table::{Rows, rows};
use crate::model::{Topic, TopicId, Typed};

/// The row of the observer's choice, and the surviving rows of its view.
fn view_of(bulk: &Bulk, at: Observer) -> Result<(usize, Rows), Fault> {
    let span = blame(bulk, at);
    let (row, view) = (bulk.table.row_of(at.choice), bulk.view(at.player, at.moment));
    let alive = bulk.alive_at(at.moment, span)?;
    bulk.budget.spend(cost::pass(&alive), span)?;
    Ok((row, view.filter(&alive, |group| group == view.group[row] as usize)))
}

fn blame(bulk: &Bulk, at: Observer) -> Span {
    // After the last `say`, an explanation is about the `ask`.
    bulk.timeline.says.get(at.moment).map_or(Span::default(), |said| said.span)
}

fn value_in(bulk: &Bulk, value: &Typed, row: usize) -> Option<i64> {
    bulk.reader().value(value.term, row).ok()
}

fn sample<T>(rows: &Rows, shown: usize, item: impl Fn(usize) -> T) -> Sample<T> {
    let first = rows.ones().take(shown).map(item).collect();
    Sample { first, count: rows.count_ones(..) as u64, is_whole: true }
}

pub(super) fn witness(bulk: &Bulk, at: Observer, topic: TopicId) -> Result<Option<Cells>, Fault> {
    let (row, fitting) = view_of(bulk, at)?;
    let topic = &bulk.arena[topic];
    let witness = match topic {
        Topic::Everything => fitting.ones().find(|&other| other != row),
        Topic::Values(values, _) => {
            let mut firsts = Vec::new();
            for value in values {
                let truths = &bulk.truths(value, &fitting, at.moment)?;
                let of = |row| Reader { truths, ..bulk.reader() }.value(value.term, row).ok();
                firsts.extend(fitting.ones().find(|&other| of(other) != of(row)));
            }
            firsts.into_iter().min()
        }
        Topic::That(part, _) | Topic::Whether(part, _) => {
            let true_rows = bulk.holds(*part, &fitting, at.moment)?;
            let to_know = matches!(topic, Topic::That(..)) || true_rows.contains(row);
            fitting.ones().find(|&other| true_rows.contains(other) != to_know)
        }
    };
    Ok(witness.map(|row| bulk.table.cells(row).collect()))
}

pub(super) fn fitting(bulk: &Bulk, at: Observer, shown: usize) -> Result<Sample<Cells>, Fault> {
    Ok(sample(&view_of(bulk, at)?.1, shown, |row| bulk.table.cells(row).collect()))
}

pub(super) fn ruled_out(
    bulk: &Bulk,
    at: Observer,
    shown: usize,
) -> Result<Sample<(Cells, usize)>, Fault> {
    let (row, span) = (bulk.table.row_of(at.choice), blame(bulk, at));
    // A view has no group for a row that was dropped before it was made.
    let mut alike = rows::without(&bulk.history.at(0), &*bulk.alive_at(at.moment, span)?);
    for seen in bulk.timeline.seen(at.player, at.moment) {
        bulk.budget.spend(cost::pass_with(&alike, seen.term.extent(bulk.arena).cost), span)?;
        let own = value_in(bulk, &seen, row);
        alike = rows::filter(&alike, |other| value_in(bulk, &seen, other) == own);
    }
    Ok(sample(&alike, shown, |row| (bulk.table.cells(row).collect(), bulk.history.dropped_by(row))))
}
