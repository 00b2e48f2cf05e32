//! How the programs stand to a baseline, in words.

use sumprod::timing::Trend;
use sumprod_judge::bench::{Baseline, Change, Compared, Development, Results, Row};
use sumprod_judge::units::time;
use sumprod_report::prose::{Column, Table, counted};

use super::names::label;
use crate::output::printable;

/// A row for each time that was compared, if any was.
pub fn table(results: &Results) -> Option<String> {
    let mut rows = Vec::new();
    for program in results.rows.iter().filter(|row| row.is_accepted()) {
        let mut name = label(program);
        for Change { input, saved_seconds, now } in &program.changes {
            let [now, ratio, verdict] = match now {
                Some(now) => figures(now),
                None => [String::new(), String::new(), "fails".to_owned()],
            };
            let name = std::mem::take(&mut name);
            rows.push([name, printable(input), time(*saved_seconds), now, ratio, verdict]);
        }
    }
    let (left, right) = (Column::Left, Column::Right);
    let columns =
        [left("program"), left("input"), right("saved"), right("now"), left("ratio"), left("")];
    let heading = "CPU times against the baseline:";
    (!rows.is_empty()).then(|| format!("{heading}\n{}", Table::new(columns, rows.into_iter())))
}

fn figures(now: &Compared) -> [String; 3] {
    let verdict = match now.trend {
        Trend::Unchanged => "",
        Trend::Faster => "faster",
        Trend::TooNoisy => "too noisy to tell",
        Trend::Slower => "SLOWER",
    };
    [time(now.seconds), now.ratio.to_string(), verdict.to_owned()]
}

/// A sentence for each program.
pub fn verdicts(results: &Results, baseline: &Baseline) -> String {
    let mut text = String::new();
    if baseline.results.machine != results.machine {
        let machine = printable(&baseline.results.machine.to_string());
        text += &format!("The baseline is from another machine: {machine}.\n");
    }
    for row in &results.rows {
        let development = match baseline.development(row) {
            Development::NotCompared => "was not compared with the baseline".to_owned(),
            Development::NowAccepted => "is now accepted".to_owned(),
            Development::StillRejected => "is still not accepted".to_owned(),
            Development::NowRejected => {
                format!("is NOT ACCEPTED any more: {}", row.why_rejected().unwrap_or_default())
            }
            Development::Fails => {
                let input = row.lost_time().map_or("", |lost| &lost.input);
                format!("FAILS on `{input}`, where the baseline has a time")
            }
            Development::Timed(trend) => trend_in_words(row, trend, baseline.threshold),
        };
        text += &format!("{} {}.\n", label(row), printable(&development));
    }
    text
}

/// A program's `trend`, with the time that shows it best.
fn trend_in_words(row: &Row, trend: Trend, threshold: f64) -> String {
    let compared = row.changes.iter().filter_map(|change| Some((&change.input, change.now?)));
    let mut showing: Vec<_> = compared.filter(|(_, now)| now.trend == trend).collect();
    showing.sort_by(|(_, a), (_, b)| a.ratio.value.total_cmp(&b.ratio.value));
    let clearest = if trend == Trend::Faster { showing.first() } else { showing.last() };
    let &(input, Compared { ratio, .. }) = clearest.expect("one of its times has the trend");
    match trend {
        Trend::Unchanged => format!(
            "is unchanged: of {}, none is over {threshold} times the baseline; the greatest is {ratio}, on `{input}`",
            counted(showing.len(), "ratio")
        ),
        Trend::Faster => {
            format!(
                "is faster: {:.2} times as fast as the baseline on `{input}`",
                1.0 / ratio.value
            )
        }
        Trend::TooNoisy => format!(
            "was too noisy to tell: it takes {ratio} times the baseline on `{input}`, and the threshold is {threshold}"
        ),
        Trend::Slower => format!(
            "is SLOWER: it takes {ratio} times the baseline on `{input}`, and the threshold is {threshold}"
        ),
    }
}
