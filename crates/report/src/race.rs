//! The words and the JSON for several strategies on the same questions.

use std::time::Duration;

use serde_json::json;
use sumprod::race::{Tallies, Tally};
use sumprod::timing::TOO_BUSY;

use crate::prose::{Column, Table, counted};

/// For programs.
pub fn json(tallies: &Tallies) -> serde_json::Value {
    let strategy = |tally: &Tally| {
        json!({
            "name": tally.name,
            "rank": tally.place.map(|place| place.rank),
            "seconds": tally.place.map(|_| tally.seconds),
            "ratio": tally.place.map(|place| place.ratio.value),
            "ratio_range": tally.place.and_then(|place| place.ratio.range),
            "too_busy": tally.place.map(|place| place.is_in_doubt),
            "skipped": tallies.cases - tally.answered,
            "answered": tally.answered,
            "answered_seconds": (tally.answered > 0).then_some(tally.seconds),
        })
    };
    json!({
        "agree": (tallies.unchecked == 0).then_some(true),
        "cases": tallies.cases,
        "unchecked": tallies.unchecked,
        "strategies": tallies.strategies.iter().map(strategy).collect::<Vec<_>>(),
    })
}

/// A row for each strategy. Where there is no ratio, the last cell says why.
pub fn table(tallies: &Tallies) -> Table {
    let row = |tally: &Tally| {
        let (name, cases) = (tally.name.clone(), tallies.cases);
        let time = format!("{:.2?}", Duration::from_secs_f64(tally.seconds));
        let blank = String::new;
        match (tally.place, tally.answered) {
            (Some(place), _) => {
                [name, time, place.rank.to_string(), place.ratio.to_string(), blank()]
            }
            (None, 0) => [name, "skipped".into(), blank(), blank(), "past its limit".into()],
            (None, answered) => {
                let why = format!("for {answered} of {cases} cases; the rest are past its limit");
                [name, time, blank(), blank(), why]
            }
        }
    };
    let (left, right) = (Column::Left, Column::Right);
    let columns = [left("strategy"), right("time"), right("rank"), left("ratio"), left("")];
    Table::new(columns, tallies.strategies.iter().map(row))
}

/// A sentence to go under the table, if its ranks are in doubt.
pub fn doubt(tallies: &Tallies) -> Option<&'static str> {
    let mut places = tallies.strategies.iter().filter_map(|tally| tally.place);
    places.any(|place| place.is_in_doubt).then_some(TOO_BUSY)
}

/// Whether the answers were compared.
pub fn verdict(&Tallies { cases, unchecked, .. }: &Tallies) -> String {
    if unchecked == 0 {
        return "The answers agree.".to_owned();
    }
    let total = counted(cases, "case");
    let others = if unchecked < cases { " No others differ." } else { "" };
    format!("{unchecked} of {total} went unchecked, as only one strategy answered.{others}")
}
