//! Solutions and reasons as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use sumprod::puzzle::why::{Outlook, Reason, Why};
use sumprod::puzzle::worked::{Cause, Group, Sight, Views, Worked};
use sumprod::puzzle::{Answers, Interval, Invention, Line, Need, Solution, Stops, Value, Whether};

use super::text::how_often;

fn named(values: &[(String, Value)]) -> Json {
    values.iter().map(|(text, value)| json!({ "text": text, "value": value })).collect()
}

fn whether(whether: &Whether) -> Json {
    json!({ "verdict": how_often(whether), "example": whether.example, "counterexample": whether.counterexample })
}

/// The fields of a statement as it was played, and one more.
fn line_with(line: &Line, name: &str, field: Json) -> Json {
    json!({ "line": line.number, "rounds": line.rounds, "text": *line.text, name: field })
}

/// The first few of `count` candidates.
fn sample(count: u64, shown: &[Vec<Value>]) -> Json {
    json!({ "count": count, "shown": shown })
}

/// Some fields and then `answers` and `stops`, which are written as they come since there may be
/// millions.
#[derive(Serialize)]
struct WithAnswers<'a> {
    #[serde(flatten)]
    fields: Json,
    #[serde(serialize_with = "rows")]
    answers: &'a Answers,
    #[serde(serialize_with = "stops", skip_serializing_if = "Option::is_none")]
    stops: Option<&'a Stops>,
}

fn rows<S: Serializer>(answers: &Answers, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answers.rows())
}

fn stops<S: Serializer>(stops: &Option<&Stops>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(stops.iter().flat_map(|stops| stops.iter()).map(|(candidate, stop)| {
        let (round, line) = stop.map(|stop| (stop.round, stop.line)).unzip();
        json!({ "candidate": candidate, "round": round, "line": line })
    }))
}

/// `with_lists` adds the candidates that the solution has listed.
pub fn solution(solution: &Solution, with_lists: bool) -> impl Serialize {
    with_answers(solution, with_lists)
}

fn with_answers(solution: &Solution, with_lists: bool) -> WithAnswers<'_> {
    let with_list = |mut fields: Json, count, listed| {
        if with_lists {
            fields["list"] = sample(count, listed);
        }
        fields
    };
    let steps = solution.steps.iter().map(|step| {
        let fields = line_with(&step.line, "remaining", step.remaining.into());
        with_list(fields, step.remaining, &step.listed)
    });
    let fields = json!({
        "candidates": solution.candidates, "steps": Vec::from_iter(steps),
        "emptied_by": solution.emptied_by().map(|line| line.number), "names": solution.answers.names(),
        "settled": Vec::from_iter(solution.settled.iter().map(|line| line.number)),
        "variables": solution.variables, "secretly": solution.secretly,
    });
    let mut fields = with_list(fields, solution.candidates, &solution.listed);
    if let Some(sides) = &solution.whether {
        fields["whether"] = whether(sides);
    }
    if solution.stops.is_some() {
        fields["at_stops"] = json!(solution.at_stops);
    }
    if let Some(reading) = &solution.one_by_one {
        fields["one_by_one"] = json!(reading);
    }
    WithAnswers { fields, answers: &solution.answers, stops: solution.stops.as_ref() }
}

/// A solution, with what each `say` does for it.
pub fn needed(solution: &Solution, with_lists: bool, needs: &[Need]) -> impl Serialize {
    with_needs(solution, with_lists, needs)
}

fn with_needs<'s>(solution: &'s Solution, with_lists: bool, needs: &[Need]) -> WithAnswers<'s> {
    let mut all = with_answers(solution, with_lists);
    all.fields["needed"] = needs.iter().map(need).collect();
    all
}

fn need(need: &Need) -> Json {
    let without = need
        .without
        .as_ref()
        .ok()
        .map(|shorter| sample(shorter.count, &Vec::from_iter(shorter.answers.rows())));
    json!({
        "line": need.line.number, "text": *need.line.text, "is_needed": need.is_needed(),
        "without": without, "error": need.without.as_ref().err().map(ToString::to_string),
    })
}

/// A new puzzle with its solution.
pub fn invention(invention: &Invention, seed: u64) -> impl Serialize {
    let mut all = with_needs(&invention.solution, false, &invention.needs);
    all.fields["invention"] =
        json!({ "text": invention.text, "seed": seed, "is_sound": invention.is_sound() });
    all
}

/// A solution, with the groups that fall at each step.
pub fn worked(worked: &Worked) -> impl Serialize {
    let stages = worked.solution.steps.iter().zip(&worked.stages).map(|(step, stage)| {
        let mut fields = line_with(&step.line, "groups", stage.groups.iter().map(group).collect());
        fields["sights"] = sights(&stage.sights);
        fields["left"] = stage.left.iter().map(views).collect();
        fields["survivors"] = reasons(&stage.survivors);
        (fields["is_stop"], fields["is_cut"]) = (stage.is_stop.into(), stage.is_cut.into());
        fields
    });
    let survivors = worked.stages.last().map_or(&[][..], |last| &last.survivors);
    let mut all = with_answers(&worked.solution, true);
    all.fields["solution"] = json!({ "stages": Json::from_iter(stages), "survivors": reasons(survivors),
        "last_sights": sights(&worked.last_sights) });
    all
}

fn sights(sights: &[Sight]) -> Json {
    sights.iter().map(|(player, sees)| json!({ "player": player, "sees": sees })).collect()
}

fn group(group: &Group) -> Json {
    let mut fields = sample(group.count, &group.listed);
    fields["before"] = json!({ "line": group.before.number, "rounds": group.before.rounds });
    fields["examples"] = reasons(&group.examples);
    fields["cause"] = match &group.cause {
        Cause::Knowledge { views: seen, about, knows, .. } => {
            json!({ "kind": "knowledge", "views": views(seen), "about": about, "knows": knows })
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
    let (from, to) = (interval.values.start(), interval.values.end());
    let mut fields = json!({ "from": from, "to": to });
    if let Some(outer) = outer {
        fields["outer"] = outer.into();
    }
    if let Some(secretly) = &interval.secretly {
        fields["secretly"] = secretly.as_str().into();
    }
    if let Some(sides) = &interval.whether {
        fields["whether"] = whether(sides);
    }
    WithAnswers { fields, answers: &interval.answers, stops: interval.stops.as_ref() }
}

/// What becomes of one candidate.
pub fn why(why: &Why) -> Json {
    let trail = why.trail.iter().map(|(line, outlooks)| {
        line_with(line, "speakers", outlooks.iter().map(outlook).collect())
    });
    let dropped =
        why.dropped.as_ref().map(|(line, because)| line_with(line, "because", reasons(because)));
    json!({ "candidate": why.candidate, "trail": Json::from_iter(trail), "dropped": dropped, "is_stop": why.is_stop, "is_cut": why.is_cut })
}

fn outlook(outlook: &Outlook) -> Json {
    let mut fitting = sample(outlook.count, &outlook.fitting);
    fitting["exact"] = outlook.is_count_exact.into();
    let ruled_out = outlook.ruled_out.iter().map(|other| {
        let mut fields = line_with(&other.line, "because", reasons(&other.because));
        fields["candidate"] = json!(other.candidate);
        fields
    });
    json!({
        "player": outlook.player, "before": outlook.before.as_ref().map(|line| line.number),
        "sees": named(&outlook.sees), "fitting": fitting,
        "ruled_out": {
            "count": outlook.ruled_out_count, "shown": Json::from_iter(ruled_out),
            "exact": outlook.is_ruled_out_count_exact,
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
            "kind": "earlier", "before": before.number, "rounds": before.rounds, "because": reasons(because),
        }),
        Reason::Knowledge { candidate, outlook: seen, about, witness, because, .. } => json!({
            "kind": "knowledge", "candidate": candidate, "speaker": outlook(seen), "about": about,
            "knows": witness.is_none(), "witness": witness, "because": reasons(because),
        }),
        Reason::Fact { candidate, text, holds, with, because } => json!({
            "kind": "fact", "candidate": candidate, "text": text, "holds": holds,
            "with": named(with), "because": reasons(because),
        }),
        Reason::Cut => json!({ "kind": "cut" }),
    }
}
