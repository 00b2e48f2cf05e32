//! Solutions and reasons as JSON.
//!
//! What can be long is written as it comes, from the solution itself. Only single parts of an explanation,
//! whose size is bounded, are built first.

use serde::Serialize;
use serde_json::{Value as Json, json};
use sumprod::puzzle::why::{Reason, View, Why};
use sumprod::puzzle::worked::{Cause, Group, Sight, Views, Worked};
use sumprod::puzzle::{
    Answers, Interval, Invention, Line, Need, Phrase, Solution, Stops, Value, Whether,
};

use super::text::how_often;
use super::why::about;
use crate::json::{Empty, Object, Streamed};

fn named(values: &[(Phrase, Value)]) -> Json {
    values.iter().map(|(text, value)| json!({ "text": text, "value": value })).collect()
}

fn whether(whether: &Whether) -> impl Serialize {
    Empty
        .with("verdict", how_often(whether))
        .with("example", &whether.example)
        .with("counterexample", &whether.counterexample)
}

/// The fields of a statement as it was played, and one more.
fn line_with(line: &Line, name: &str, field: Json) -> Json {
    json!({ "line": line.number, "rounds": line.rounds, "text": *line.text, name: field })
}

/// The first few of `count` candidates.
fn sample(count: u64, shown: &[Vec<Value>]) -> Json {
    json!({ "count": count, "shown": shown })
}

fn rows(answers: &Answers) -> impl Serialize {
    Streamed(|| answers.rows())
}

fn stops(stops: &Stops) -> impl Serialize {
    Streamed(|| {
        stops.iter().map(|(candidate, stop)| {
            let (round, line) = stop.map(|stop| (stop.round, stop.line)).unzip();
            Empty.with("candidate", candidate).with("round", round).with("line", line)
        })
    })
}

/// `with_lists` adds the candidates that the solution has listed.
pub fn solution(solution: &Solution, with_lists: bool) -> impl Object {
    let steps = Streamed(move || {
        solution.steps.iter().map(move |step| {
            let is_cut = step.is_cut.then_some(true);
            let list = Empty
                .with("count", step.remaining)
                .with("shown", &step.listed)
                .with_any("is_cut", is_cut);
            let Line { number, rounds, text } = &step.line;
            Empty
                .with("line", number)
                .with("rounds", rounds)
                .with("text", text)
                .with("remaining", step.remaining)
                .with_any("list", with_lists.then_some(list))
        })
    });
    Empty
        .with("candidates", solution.candidates)
        .with("steps", steps)
        .with("emptied_by", solution.emptied_by().map(|line| line.number))
        .with("names", solution.answers.names())
        .with("settled", Streamed(|| solution.settled.iter().map(|line| line.number)))
        .with("variables", &solution.variables)
        .with("secretly", &solution.secretly)
        .with("answers", rows(&solution.answers))
        .with_any("list", with_lists.then(|| sample(solution.candidates, &solution.listed)))
        .with_any("whether", solution.whether.as_ref().map(whether))
        .with_any("at_stops", solution.stops.is_some().then_some(&solution.at_stops))
        .with_any("one_by_one", solution.one_by_one.as_ref())
        .with_any("stops", solution.stops.as_ref().map(stops))
}

/// A solution, with what each `say` does for it.
pub fn needed(solved: &Solution, with_lists: bool, needs: &[Need]) -> impl Object {
    solution(solved, with_lists).with("needed", Streamed(|| needs.iter().map(need)))
}

fn need(need: &Need) -> impl Serialize {
    let without = need.without.as_ref();
    Empty
        .with("line", need.line.number)
        .with("text", &need.line.text)
        .with("is_needed", need.is_needed())
        .with(
            "without",
            without.ok().map(|shorter| {
                Empty.with("count", shorter.count).with("shown", rows(&shorter.answers))
            }),
        )
        .with("error", without.err().map(ToString::to_string))
}

/// A new puzzle with its solution.
pub fn invention(invention: &Invention, seed: u64) -> impl Serialize {
    let new = Empty
        .with("text", &invention.text)
        .with("seed", seed)
        .with("is_sound", invention.is_sound());
    needed(&invention.solution, false, &invention.needs).with("invention", new)
}

/// A solution, with the groups that fall at each step.
pub fn worked(worked: &Worked) -> impl Serialize {
    let stages = Streamed(|| {
        worked.solution.steps.iter().zip(&worked.stages).map(|(step, stage)| {
            let mut fields =
                line_with(&step.line, "groups", stage.groups.iter().map(group).collect());
            fields["sights"] = sights(&stage.sights);
            fields["left"] = stage.left.iter().map(views).collect();
            fields["survivors"] = reasons(&stage.survivors);
            fields["is_stop"] = stage.is_stop.into();
            fields["is_cut"] = stage.is_cut.into();
            fields
        })
    });
    let survivors = worked.stages.last().map_or(&[][..], |last| &last.survivors);
    let told = Empty
        .with("stages", stages)
        .with("survivors", reasons(survivors))
        .with("examples", reasons(&worked.examples))
        .with("last_sights", sights(&worked.last_sights));
    solution(&worked.solution, true).with("solution", told)
}

fn sights(sights: &[Sight]) -> Json {
    sights.iter().map(|(player, sees)| json!({ "player": player, "sees": sees })).collect()
}

fn group(group: &Group) -> Json {
    let mut fields = sample(group.count, &group.listed);
    fields["before"] = json!({ "line": group.before.number, "rounds": group.before.rounds });
    fields["examples"] = reasons(&group.examples);
    fields["cause"] = match &group.cause {
        Cause::Knowledge { views: seen, topic, knows } => {
            json!({ "kind": "knowledge", "views": views(seen), "about": about(topic), "knows": knows })
        }
        Cause::Test { text, holds } => json!({ "kind": "test", "text": text, "holds": holds }),
        Cause::Others => json!({ "kind": "others" }),
        Cause::Several => json!({ "kind": "several" }),
    };
    fields
}

fn views(views: &Views) -> Json {
    let mut fields = sample(views.count, &views.listed);
    (fields["player"], fields["sees"]) = (json!(views.player), json!(views.names));
    fields
}

/// One interval of a sweep. In a sweep of two parameters, `outer` is the value of the first.
pub fn interval(outer: Option<i64>, interval: &Interval) -> impl Serialize {
    Empty
        .with("from", interval.values.start())
        .with("to", interval.values.end())
        .with("answers", rows(&interval.answers))
        .with_any("outer", outer)
        .with_any("secretly", interval.secretly.as_ref())
        .with_any("whether", interval.whether.as_ref().map(whether))
        .with_any("stops", interval.stops.as_ref().map(stops))
}

/// What becomes of one candidate.
pub fn why(why: &Why) -> impl Serialize {
    let trail = Streamed(|| {
        why.trail
            .iter()
            .map(|(line, views)| line_with(line, "speakers", views.iter().map(view).collect()))
    });
    let dropped =
        why.dropped.as_ref().map(|(line, because)| line_with(line, "because", reasons(because)));
    Empty
        .with("candidate", &why.candidate)
        .with("trail", trail)
        .with("dropped", dropped)
        .with("is_stop", why.is_stop)
        .with("is_cut", why.is_cut)
}

fn view(view: &View) -> Json {
    let mut fitting = sample(view.count, &view.fitting);
    fitting["exact"] = view.is_count_exact.into();
    let ruled_out = view.ruled_out.iter().map(|other| {
        let mut fields = line_with(&other.line, "because", reasons(&other.because));
        fields["candidate"] = json!(other.candidate);
        fields
    });
    json!({
        "player": view.player, "before": view.before.as_ref().map(|line| line.number),
        "sees": named(&view.sees), "fitting": fitting,
        "ruled_out": {
            "count": view.ruled_out_count, "shown": Json::from_iter(ruled_out),
            "exact": view.is_ruled_out_count_exact,
        },
    })
}

fn reasons(list: &[Reason]) -> Json {
    list.iter().map(reason).collect()
}

fn reason(reason: &Reason) -> Json {
    match reason {
        Reason::Comparison { candidate, text, holds, sides } => json!({
            "kind": "comparison", "candidate": candidate, "text": text, "holds": holds, "sides": sides,
        }),
        Reason::Earlier { before, because } => json!({
            "kind": "earlier", "before": before.as_ref().map(|line| line.number),
            "rounds": before.as_ref().map(|line| &line.rounds), "because": reasons(because),
        }),
        Reason::Knowledge { candidate, view: seen, topic, witness, because } => json!({
            "kind": "knowledge", "candidate": candidate, "speaker": view(seen), "about": about(topic),
            "knows": witness.is_none(), "witness": witness, "because": reasons(because),
        }),
        Reason::Fact { candidate, text, holds, with, because } => json!({
            "kind": "fact", "candidate": candidate, "text": text, "holds": holds,
            "with": named(with), "because": reasons(because),
        }),
        Reason::Cut => json!({ "kind": "cut" }),
    }
}
