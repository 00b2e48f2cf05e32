//! The answer key: what the author's words stand for, the reasoning, and the answer.

use std::io::{self, Write};

use sumprod::puzzle::tree::{Expr, Form};
use sumprod::puzzle::why::{Candidate, Topic};
use sumprod::puzzle::worked::Worked;
use sumprod::puzzle::{AtStop, Solution, Stop, Value};

use crate::prose;
use crate::puzzle::markdown::escaped;
use crate::puzzle::printer::Words;
use crate::puzzle::text::{MOST_LISTED, how_often};
use crate::puzzle::worked::wording::Wording;
use crate::puzzle::worked::{glossary, reasoning};

pub(super) fn write(w: Wording, out: &mut impl Write, worked: &Worked) -> io::Result<()> {
    let (readings, mut steps) = (literal_readings(w), Vec::new());
    reasoning(w, &mut steps, worked)?;
    let answers = answers(w, &worked.solution);

    writeln!(out, "\n# Answer key\n")?;
    if !readings.is_empty() {
        writeln!(out, "The key takes the wording to mean this:\n\n{}\n", readings.join("\n"))?;
    }
    glossary(w, out)?;
    out.write_all(&steps)?;
    writeln!(out, "\n## Answer\n")?;
    answers.iter().try_for_each(|answer| writeln!(out, "- {answer}"))
}

/// An item for each line that has words of the author's, which may differ from what it says.
fn literal_readings(w: Wording) -> Vec<String> {
    let printer = w.voice.printer;
    let reworded = printer.file.every_statement().into_iter().filter_map(|statement| {
        let words = w.voice.words_for(statement)?;
        let literal = printer.voice(Words::Literal).statement(statement)?;
        Some(format!("- {} → {}", escaped(&format!("“{words}”")), escaped(&literal)))
    });
    reworded.collect()
}

/// An item for each stop and each answer, up to a few of each.
fn answers(w: Wording, solution: &Solution) -> Vec<String> {
    let mut items = Vec::new();
    if let Some(stops) = &solution.stops {
        items.extend(first_few(
            stops.iter().map(|(candidate, stop)| fate(w, solution, &candidate, stop)),
        ));
    }
    let asked =
        w.voice.printer.file.statements.iter().find_map(|statement| match &statement.form {
            Form::Ask(values) => Some(Vec::from_iter(values.iter().flat_map(Expr::cells))),
            _ => None,
        });
    if let Some(how_often) = solution.whether.as_ref().and_then(how_often) {
        items.push(format!("It is {how_often} true."));
    } else if asked.is_some() || solution.stops.is_none() {
        items.extend(first_few(
            solution.answers.rows().map(|row| answer(w, solution, asked.as_deref(), &row)),
        ));
    }
    items
}

fn first_few(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let left_out = items.len().saturating_sub(MOST_LISTED);
    let rest = (left_out > 0).then(|| format!("The list goes on for {left_out} more."));
    items.take(MOST_LISTED).chain(rest).collect()
}

/// One answer: a value for each of the expressions that are `asked`, or else for each variable.
fn answer(w: Wording, solution: &Solution, asked: Option<&[&Expr]>, row: &[Value]) -> String {
    let is_a_candidate = solution.answers.names() == solution.variables;
    if is_a_candidate && row.iter().any(|value| matches!(value, Value::String(_))) {
        return w.row(row);
    }
    let column = |(place, value): (usize, &Value)| {
        let name = match asked.map(|asked| asked[place]) {
            Some(formula) if formula.is_formula() => {
                return format!(
                    "{} is {}",
                    escaped(&w.voice.claim(formula)),
                    *value == Value::Integer(1)
                );
            }
            Some(expr) => w.voice.side(expr),
            None => solution.variables[place].clone(),
        };
        format!("{} = {}", escaped(&name), w.row(std::slice::from_ref(value)))
    };
    Vec::from_iter(row.iter().enumerate().map(column)).join(", ")
}

/// Where the rounds stop for one candidate.
fn fate(w: Wording, solution: &Solution, candidate: &Candidate, stop: Option<Stop>) -> String {
    let Some(stop) = stop else {
        return format!("With {}, no remark is ever false.", w.row(candidate));
    };
    let at = solution.at_stops.iter().find(|at| at.candidate == *candidate);
    format!(
        "With {}, remark {} in round {} is the first that would be false.{}",
        w.row(candidate),
        w.number(stop.line),
        stop.round,
        at.map_or(String::new(), |at| knowledge(w, at)),
    )
}

/// A sentence for each thing that the rounds speak of, with all who know it at a stop.
fn knowledge(w: Wording, at: &AtStop) -> String {
    let mut topics = Vec::new();
    for knower in &at.knowers {
        if !topics.contains(&&knower.topic) {
            topics.push(&knower.topic);
        }
    }
    let sentence = |topic: &Topic| {
        let knowers = at.knowers.iter().filter(|knower| knower.topic == *topic);
        let players = Vec::from_iter(knowers.map(|knower| &knower.player));
        let verb = if players.len() == 1 { "knows" } else { "know" };
        format!(" By then, {} {verb} {}.", prose::list_with(players, None), w.voice.topic_of(topic))
    };
    escaped(&String::from_iter(topics.into_iter().map(sentence)))
}
