//! Solutions in words.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use sumprod::puzzle::why::Topic;
use sumprod::puzzle::{
    Answers, AtStop, Interval, Knower, Line, Phrase, Solution, Stop, Stops, Value, Whether,
};

use crate::prose::{self, Column, SHOWN, Table};

/// How many answers are listed, and how many candidates for each line.
pub const MOST_LISTED: usize = 20;

/// `(4, 13)`, or a single value bare.
pub(super) fn row(values: &[impl ToString]) -> String {
    match values {
        [only] => only.to_string(),
        _ => format!("({})", Vec::from_iter(values.iter().map(ToString::to_string)).join(", ")),
    }
}

/// `x = 4`, `(x > y) = 0` and so on.
pub(super) fn named(values: &[(Phrase, Value)]) -> Vec<String> {
    let equation = |(name, value): &(Phrase, Value)| match name.is_formula {
        true => format!("({name}) = {value}"),
        false => format!("{name} = {value}"),
    };
    values.iter().map(equation).collect()
}

/// `11`, or inside a `repeat`, `11 (round 6)`.
pub(super) fn place(line: &Line) -> String {
    format!("{}{}", line.number, rounds(line))
}

/// ` (round 6)`, or nothing.
pub(super) fn rounds(line: &Line) -> String {
    let rounds = Vec::from_iter(line.rounds.iter().map(u64::to_string)).join(".");
    if rounds.is_empty() { rounds } else { format!(" (round {rounds})") }
}

/// One of the `answers`: `x = 4, x > y is false`.
fn answer(answers: &Answers, values: &[Value]) -> String {
    let columns = answers.names().iter().zip(answers.are_formulas()).zip(cells(answers, values));
    let column = |((name, &is_formula), cell)| match is_formula {
        true => format!("{name} is {cell}"),
        false => format!("{name} = {cell}"),
    };
    Vec::from_iter(columns.map(column)).join(", ")
}

/// The values of one of the `answers`, with true and false for those of formulas.
fn cells(answers: &Answers, values: &[Value]) -> Vec<String> {
    let cell = |(value, &is_formula): (&Value, _)| match is_formula {
        true => (*value == Value::Integer(1)).to_string(),
        false => value.to_string(),
    };
    values.iter().zip(answers.are_formulas()).map(cell).collect()
}

/// The first few of `count` answers on one line, without their names.
pub(super) fn answers_in_brief(answers: &Answers, count: u64) -> String {
    prose::list(answers.rows().take(SHOWN).map(|values| row(&cells(answers, &values))), count)
}

/// The verdict of `ask whether`, if a candidate remains.
pub(super) fn how_often(whether: &Whether) -> Option<&'static str> {
    match (&whether.example, &whether.counterexample) {
        (Some(_), None) => Some("always"),
        (None, Some(_)) => Some("never"),
        (Some(_), Some(_)) => Some("sometimes"),
        (None, None) => None,
    }
}

pub(super) fn headline(answers: &Answers) -> String {
    match answers.rows().len() {
        0 => "no answer".to_owned(),
        1 => "one answer".to_owned(),
        count => format!("{count} answers"),
    }
}

/// The first few of `count` candidates.
fn candidates(listed: &[Vec<Value>], count: u64) -> String {
    prose::list(listed.iter().map(|values| row(values)), count)
}

/// What `secretly` says, with the parameters in it: `x + y <= N (N = 100)`.
fn secret(solution: &Solution) -> Option<String> {
    let secret = solution.secretly.as_ref()?;
    let words = Vec::from_iter(secret.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let used = solution.parameters.iter().filter(|(name, _)| words.contains(&name.as_str()));
    match Vec::from_iter(used.map(|(name, value)| format!("{name} = {value}"))).join(", ") {
        values if values.is_empty() => Some(secret.clone()),
        values => Some(format!("{secret} ({values})")),
    }
}

/// The table of what each line leaves, and the verdict.
pub fn solution(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let start = (String::new(), solution.candidates, "(at the start)", &solution.listed);
    let steps = solution.steps.iter();
    let steps =
        steps.map(|step| (place(&step.line), step.remaining, &*step.line.text, &step.listed));
    let rows = [start].into_iter().chain(steps).flat_map(|(place, count, text, listed)| {
        let list = (!listed.is_empty())
            .then(|| [String::new(), String::new(), format!("  {}", candidates(listed, count))]);
        [[place, count.to_string(), text.to_owned()]].into_iter().chain(list)
    });
    let columns = [Column::Right("line"), Column::Right("remain"), Column::Left("after")];
    writeln!(out, "{}", Table::new(columns, rows))?;
    if let Some(step) = solution.steps.iter().find(|step| step.is_cut) {
        let line = place(&step.line);
        writeln!(
            out,
            "… From line {line} on, the lists are left out, as they have grown too long.\n"
        )?;
    }
    verdict(out, solution, MOST_LISTED, ", which --json lists")
}

/// A sentence for the start of the dialogue, and one for each `say` played.
pub fn captions(solution: &Solution) -> impl Iterator<Item = String> {
    let left = |count: u64| match count {
        0 => "no candidate".to_owned(),
        1 => "1 candidate".to_owned(),
        _ => format!("{count} candidates"),
    };
    let steps = solution.steps.iter().map(move |step| {
        format!(
            "Line {}, `{}`, leaves {}.",
            place(&step.line),
            step.line.text,
            left(step.remaining)
        )
    });
    [format!("It starts with {}.", left(solution.candidates))].into_iter().chain(steps)
}

/// Up to `most` answers or stops. `where_the_rest_is` follows the count of those that are left out.
pub fn verdict(
    out: &mut impl Write,
    solution: &Solution,
    most: usize,
    where_the_rest_is: &str,
) -> io::Result<()> {
    for line in &solution.settled {
        let number = line.number;
        writeln!(out, "The `repeat` on line {number} stops early, as nothing changes any more.")?;
    }
    let answers = &solution.answers;
    let with = secret(solution).map_or(String::new(), |secret| format!(" with {secret}"));
    if let Some(stops) = solution.stops.as_ref().filter(|stops| stops.iter().len() > 0) {
        writeln!(out, "Where the `repeat` stops{with}:")?;
        write_stops(out, solution, stops, most, where_the_rest_is)?;
        // Without an `ask`, the answers are the very candidates that have just been named.
        if answers.names() == solution.variables {
            return Ok(());
        }
    }
    if let Some(whether) = &solution.whether
        && let Some(how_often) = how_often(whether)
    {
        let it =
            if with.is_empty() { "It".to_owned() } else { format!("Of the choices{with}, it") };
        writeln!(out, "{it} is {how_often} true that {}:", answers.names()[0])?;
        let sides = [(true, &whether.example), (false, &whether.counterexample)];
        return sides.iter().try_for_each(|(truth, side)| {
            side.iter().try_for_each(|values| {
                let pairs = solution.variables.iter().zip(values);
                let values = Vec::from_iter(pairs.map(|(name, value)| format!("{name} = {value}")))
                    .join(", ");
                writeln!(out, "  For example, it is {truth} of {values}.")
            })
        });
    }
    let mut rows = answers.rows().map(|values| answer(answers, &values));
    match (rows.len(), solution.emptied_by()) {
        (0, None) if with.is_empty() => {
            writeln!(out, "No answer: `choose` and `where` leave no candidate.")
        }
        (0, None) => writeln!(out, "No answer{with}: no choice is like that."),
        (0, Some(line)) => {
            writeln!(out, "No answer{with}: line {} removes the last candidates.", place(line))?;
            let Some(reading) = &solution.one_by_one else { return Ok(()) };
            let lines = if reading.lines.len() == 1 { "line" } else { "lines" };
            writeln!(
                out,
                "An `and` joins claims about one moment. If those on {lines} {} come one after another, give each its own `say`: that leaves {}.",
                prose::list_with(&reading.lines, None),
                prose::counted(reading.count as usize, "answer"),
            )
        }
        (1, _) => writeln!(out, "One answer{with}: {}", rows.next().unwrap_or_default()),
        (count, _) => {
            writeln!(out, "{count} answers{with}:")?;
            rows.take(most).try_for_each(|row| writeln!(out, "  {row}"))?;
            if count > most {
                writeln!(out, "  and {} more{where_the_rest_is}", count - most)?;
            }
            Ok(())
        }
    }
}

/// The first few stops, each with the words for its candidates.
struct FirstStops {
    /// In order. `None`, for never, is the last, and is never left out.
    shown: Vec<(Option<Stop>, String)>,
    left_out: usize,
}

fn first_stops(stops: &Stops, most: usize) -> FirstStops {
    // Collecting would first hold them all, and there may be millions.
    let mut all = BTreeSet::new();
    all.extend(stops.places().flatten());
    let first_left_out = all.iter().nth(most);
    let mut groups: BTreeMap<_, (Vec<Vec<Value>>, u64)> = BTreeMap::new();
    for (candidate, stop) in stops.iter() {
        if stop.zip(first_left_out).is_some_and(|(stop, &first)| stop >= first) {
            continue;
        }
        let (listed, count) = groups.entry((stop.is_none(), stop)).or_default();
        if listed.len() < SHOWN {
            listed.push(candidate);
        }
        *count += 1;
    }
    let words = |((_, stop), (listed, count)): (_, (Vec<_>, _))| (stop, candidates(&listed, count));
    FirstStops {
        shown: groups.into_iter().map(words).collect(),
        left_out: all.len().saturating_sub(most),
    }
}

/// `C has known that c = 1 since the start.`
fn knowledge(Knower { player, topic, values, since, .. }: &Knower) -> String {
    let known = match (topic, &values[..]) {
        (Topic::That(text) | Topic::Whether(text), [(_, truth)]) => {
            format!("`{text}` is {}", *truth == Value::Integer(1))
        }
        _ => prose::list_with(named(values), None),
    };
    let since = since
        .as_ref()
        .map_or("the start".to_owned(), |line| format!("just before line {}", place(line)));
    format!("{player} has known that {known} since {since}.")
}

/// What is known of who knows at `stop`.
pub(super) fn at_stop(solution: &Solution, stop: Stop) -> Option<&AtStop> {
    solution
        .at_stops
        .iter()
        .find(|at| (at.stop.rounds[0], at.stop.number) == (stop.round, stop.line))
}

fn write_stops(
    out: &mut impl Write,
    solution: &Solution,
    stops: &Stops,
    most: usize,
    where_the_rest_is: &str,
) -> io::Result<()> {
    let texts =
        BTreeMap::from_iter(solution.steps.iter().map(|step| (step.line.number, &step.line.text)));
    let FirstStops { shown, left_out } = first_stops(stops, most);
    shown.into_iter().try_for_each(|(stop, candidates)| match stop {
        Some(stop @ Stop { round, line, .. }) => {
            let text = texts.get(&line).map_or("", |text| text);
            writeln!(
                out,
                "  In round {round}, line {line} (`{text}`) would be false of {candidates}."
            )?;
            let Some(at) = at_stop(solution, stop) else { return Ok(()) };
            let first = row(&at.candidate);
            let with = if first == candidates { String::new() } else { format!("With {first}, ") };
            at.knowers
                .iter()
                .try_for_each(|knower| writeln!(out, "    {with}{}", knowledge(knower)))
        }
        None => writeln!(out, "  No line is ever false of {candidates}."),
    })?;
    match left_out {
        0 => Ok(()),
        1 => writeln!(out, "  There is 1 stop later{where_the_rest_is}."),
        _ => writeln!(out, "  There are {left_out} stops later{where_the_rest_is}."),
    }
}

/// The first few stops, on one line.
fn stops_in_brief(stops: &Stops) -> String {
    let FirstStops { shown, left_out } = first_stops(stops, SHOWN);
    let mut parts = Vec::from_iter(shown.iter().map(|(stop, candidates)| match stop {
        Some(Stop { round, line, .. }) => {
            format!("in round {round} at line {line} for {candidates}")
        }
        None => format!("never for {candidates}"),
    }));
    if left_out > 0 {
        parts.push(format!("and {left_out} more"));
    }
    parts.join("; ")
}

/// One interval of a sweep over the parameter `name`.
pub fn interval(out: &mut impl Write, name: &str, interval: &Interval) -> io::Result<()> {
    let Interval { values, answers, .. } = interval;
    write!(out, "{name} = {}", values.start())?;
    if values.start() != values.end() {
        write!(out, "..{}", values.end())?;
    }
    let with = interval.secretly.as_ref().map_or(String::new(), |secret| format!(" with {secret}"));
    if let Some(stops) = interval.stops.as_ref().filter(|stops| stops.iter().len() > 0) {
        let comma = if with.is_empty() { "" } else { "," };
        return writeln!(out, ":{with}{comma} stops {}", stops_in_brief(stops));
    }
    if let Some(how_often) = interval.whether.as_ref().and_then(how_often) {
        return writeln!(out, ": {how_often} true{with}");
    }
    write!(out, ": {}{with}", headline(answers))?;
    if let count @ 1.. = answers.rows().len() as u64 {
        write!(out, ", {}", answers_in_brief(answers, count))?;
    }
    writeln!(out)
}
