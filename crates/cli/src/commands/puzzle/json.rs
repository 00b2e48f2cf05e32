//! Solutions and reasons as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use sumprod::puzzle::why::{Outlook, Reason, Why};
use sumprod::puzzle::{Answers, Interval, Line, Solution, Value};

fn value(value: &Value) -> Json {
    match value {
        Value::Integer(value) => json!(value),
        Value::String(value) => json!(**value),
        other => json!(other.to_string()),
    }
}

fn row(values: &[Value]) -> Json {
    values.iter().map(value).collect()
}

/// The fields of a statement as it was played, and one more.
fn line_with(line: &Line, name: &str, field: Json) -> Json {
    json!({ "line": line.number, "rounds": line.rounds, "text": *line.text, name: field })
}

/// Some fields and then `answers`, which are written as they come since there may be millions.
#[derive(Serialize)]
struct WithAnswers<'a> {
    #[serde(flatten)]
    fields: Json,
    #[serde(serialize_with = "rows")]
    answers: &'a Answers,
}

fn rows<S: Serializer>(answers: &Answers, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answers.rows().map(|values| row(&values)))
}

pub fn solution(solution: &Solution) -> impl Serialize {
    let steps =
        solution.steps.iter().map(|step| line_with(&step.line, "remaining", step.remaining.into()));
    let fields = json!({
        "candidates": solution.candidates, "steps": Vec::from_iter(steps),
        "emptied_by": solution.emptied_by().map(|line| line.number), "names": solution.answers.names(),
        "settled": Vec::from_iter(solution.settled.iter().map(|line| line.number)),
    });
    WithAnswers { fields, answers: &solution.answers }
}

pub fn interval(interval: &Interval) -> impl Serialize {
    let fields = json!({ "from": interval.values.start(), "to": interval.values.end() });
    WithAnswers { fields, answers: &interval.answers }
}

pub fn why(why: &Why) -> Json {
    let trail = why.trail.iter().map(|(line, outlooks)| {
        line_with(line, "speakers", outlooks.iter().map(outlook).collect())
    });
    let dropped =
        why.dropped.as_ref().map(|(line, because)| line_with(line, "because", reasons(because)));
    json!({ "candidate": row(&why.candidate), "trail": Json::from_iter(trail), "dropped": dropped })
}

fn outlook(outlook: &Outlook) -> Json {
    let sees =
        outlook.sees.iter().map(|(text, seen)| json!({ "text": text, "value": value(seen) }));
    let shown = Json::from_iter(outlook.fitting.iter().map(|values| row(values)));
    json!({
        "player": outlook.player, "before": outlook.before.as_ref().map(|line| line.number),
        "sees": Json::from_iter(sees),
        "fitting": { "count": outlook.count, "shown": shown },
    })
}

fn reasons(list: &[Reason]) -> Json {
    let reasons = list.iter().filter_map(|reason| match reason {
        Reason::Comparison { candidate, text, holds, sides, .. } => Some(json!({
            "kind": "comparison", "candidate": row(candidate), "text": text, "holds": holds, "sides": row(sides),
        })),
        Reason::Earlier { before, because, .. } => {
            Some(json!({ "kind": "earlier", "before": before.number, "rounds": before.rounds, "because": reasons(because) }))
        }
        Reason::Knowledge { candidate, outlook: seen, about, witness, because, .. } => Some(json!({
            "kind": "knowledge", "candidate": row(candidate), "speaker": outlook(seen), "about": about,
            "knows": witness.is_none(), "witness": witness.as_deref().map(row), "because": reasons(because),
        })),
        _ => None,
    });
    reasons.collect()
}
