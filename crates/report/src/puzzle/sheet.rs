//! A puzzle for a class, as Markdown: the question in English, and then its answer key.

use std::io::{self, Write};

use sumprod::puzzle::sheet::{Part, Sheet};
use sumprod::puzzle::worked::Worked;
use sumprod::puzzle::{Solution, Value};

use super::text::{MOST_LISTED, how_often};
use super::worked::reasoning;
use super::worked::wording::{Wording, escaped};
use crate::prose;

/// The sheet under its `title`.
pub fn sheet(out: &mut impl Write, title: &str, sheet: &Sheet, worked: &Worked) -> io::Result<()> {
    writeln!(out, "# {}", escaped(title.trim()))?;
    body(out, Wording { sheet: Some(sheet), marks_candidates: false }, sheet, worked)
}

/// The same for the web page, which has the title, and keeps what is emphasised on one line.
pub fn for_page(out: &mut impl Write, sheet: &Sheet, worked: &Worked) -> io::Result<()> {
    body(out, Wording { sheet: Some(sheet), marks_candidates: true }, sheet, worked)
}

fn body(out: &mut impl Write, w: Wording, sheet: &Sheet, worked: &Worked) -> io::Result<()> {
    for parts in sheet.parts.chunk_by(|a, b| matches!((a, b), (Part::Remark(..), Part::Remark(..))))
    {
        writeln!(out)?;
        parts.iter().try_for_each(|part| match part {
            Part::Paragraph(text) => writeln!(out, "{}", escaped(text)),
            Part::Remark(number, text) => writeln!(out, "{number}. {}", escaped(text)),
            Part::Table(rows) => rows.iter().enumerate().try_for_each(|(index, (first, rest))| {
                let rest = Vec::from_iter(rest.iter().map(|item| w.together(escaped(item))));
                let rule = if index == 0 { "\n|---|---|" } else { "" };
                writeln!(out, "| {} | {} |{rule}", escaped(first), rest.join(", "))
            }),
        })?;
    }
    writeln!(out, "\n# Answer key\n")?;
    reasoning(w, out, worked)?;
    writeln!(out, "\n## Answer\n")?;
    answers(w, &worked.solution).iter().try_for_each(|answer| writeln!(out, "- {answer}"))
}

/// An item for each stop and each answer, up to a few of each.
fn answers(w: Wording, solution: &Solution) -> Vec<String> {
    let (answers, mut items) = (&solution.answers, Vec::new());
    for (candidate, stop) in solution.stops.iter().flat_map(|stops| stops.iter().take(MOST_LISTED))
    {
        let step = stop.and_then(|stop| {
            solution.steps.iter().find(|step| {
                (step.line.rounds.first(), step.line.number) == (Some(&stop.round), stop.line)
            })
        });
        let fate = step.map_or("no remark is ever false".to_owned(), |step| {
            format!("{} is the first that would be false", w.line(&step.line))
        });
        let at = solution.at_stops.iter().find(|at| at.candidate == candidate);
        let knowers = at.iter().flat_map(|at| &at.knowers).map(|knower| w.plain(&knower.player));
        let mut knowers = Vec::from_iter(knowers);
        knowers.dedup();
        let by_then = (!knowers.is_empty())
            .then(|| format!(" Those who know by then: {}.", prose::list_with(knowers, None)));
        items.push(format!("With {}, {fate}.{}", w.row(&candidate), by_then.unwrap_or_default()));
    }
    let column = |((name, &is_formula), value): ((&String, &bool), &Value)| match is_formula {
        true => format!("{} is {}", w.formula(name), *value == Value::Integer(1)),
        false => format!("{} = {}", w.formula(name), w.row(std::slice::from_ref(value))),
    };
    let are_candidates = answers.names() == solution.variables;
    let answer = |row: Vec<Value>| match are_candidates
        && row.iter().any(|value| matches!(value, Value::String(_)))
    {
        true => w.row(&row),
        false => {
            Vec::from_iter(answers.names().iter().zip(answers.are_formulas()).zip(&row).map(column))
                .join(", ")
        }
    };
    let mut count =
        solution.stops.as_ref().map_or(0, |stops| stops.iter().len()).saturating_sub(MOST_LISTED);
    match solution.whether.as_ref().and_then(how_often) {
        Some(how_often) => items.push(format!("It is {how_often} true.")),
        None if answers.rows().len() == 0 => items.push("There is no answer.".to_owned()),
        None if are_candidates && solution.stops.is_some() => {}
        None => {
            count += answers.rows().len().saturating_sub(MOST_LISTED);
            items.extend(answers.rows().take(MOST_LISTED).map(answer));
        }
    }
    items.extend((count > 0).then(|| format!("There are {count} more.")));
    items
}
