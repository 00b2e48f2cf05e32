//! Solutions and reasons in words.

use std::io::{self, Write};

use sumprod::puzzle::why::{Outlook, Reason, Why};
use sumprod::puzzle::{Answers, Interval, Line, Solution, Value};

use crate::prose::{self, Column, SHOWN};

/// How many answers are listed.
const MOST_ANSWERS: usize = 20;

/// `(4, 13)`, or a single value bare.
fn row(values: &[Value]) -> String {
    match values {
        [only] => only.to_string(),
        _ => format!("({})", Vec::from_iter(values.iter().map(Value::to_string)).join(", ")),
    }
}

/// `x = 4, y = 13`.
fn named<'a>(values: impl Iterator<Item = (&'a String, &'a Value)>) -> Vec<String> {
    values.map(|(name, value)| format!("{name} = {value}")).collect()
}

/// `11`, or inside a `repeat`, `11 (round 6)`.
fn place(line: &Line) -> String {
    let rounds = Vec::from_iter(line.rounds.iter().map(u64::to_string)).join(".");
    if rounds.is_empty() {
        line.number.to_string()
    } else {
        format!("{} (round {rounds})", line.number)
    }
}

fn headline(answers: &Answers) -> String {
    match answers.rows().len() {
        0 => "no answer".to_owned(),
        1 => "one answer".to_owned(),
        count => format!("{count} answers"),
    }
}

pub fn solution(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let start = [String::new(), solution.candidates.to_string(), "(at the start)".to_owned()];
    let steps = solution
        .steps
        .iter()
        .map(|step| [place(&step.line), step.remaining.to_string(), step.line.text.to_string()]);
    let columns = [Column::Right("line"), Column::Right("remain"), Column::Left("after")];
    writeln!(out, "{}", prose::table(columns, [start].into_iter().chain(steps)))?;
    for line in &solution.settled {
        writeln!(
            out,
            "The `repeat` on line {} stops early, as nothing changes any more.",
            line.number
        )?;
    }
    let answers = &solution.answers;
    let mut rows = answers.rows().map(|row| named(answers.names().iter().zip(&row)).join(", "));
    match (rows.len(), solution.emptied_by()) {
        (0, None) => writeln!(out, "No answer: `choose` and `where` leave no candidate."),
        (0, Some(line)) => {
            writeln!(out, "No answer: line {} removes the last candidates.", place(line))
        }
        (1, _) => writeln!(out, "One answer: {}", rows.next().unwrap_or_default()),
        (count, _) => {
            writeln!(out, "{count} answers:")?;
            rows.take(MOST_ANSWERS).try_for_each(|row| writeln!(out, "  {row}"))?;
            if count > MOST_ANSWERS {
                writeln!(out, "  and {} more, which --json lists", count - MOST_ANSWERS)?;
            }
            Ok(())
        }
    }
}

pub fn interval(
    out: &mut impl Write,
    name: &str,
    Interval { values, answers, .. }: &Interval,
) -> io::Result<()> {
    write!(out, "{name} = {}", values.start())?;
    if values.start() != values.end() {
        write!(out, "..{}", values.end())?;
    }
    write!(out, ": {}", headline(answers))?;
    let rows = answers.rows();
    if let count @ 1.. = rows.len() as u64 {
        write!(out, ", {}", prose::list(rows.take(SHOWN).map(|values| row(&values)), count))?;
    }
    writeln!(out)
}

pub fn why(out: &mut impl Write, why: &Why) -> io::Result<()> {
    let candidate = row(&why.candidate);
    if let Some((line, because)) = &why.dropped {
        writeln!(out, "{candidate} is dropped by line {}: {}", place(line), line.text)?;
        if because.is_empty() {
            writeln!(out, "  It is not among those values.")?;
        }
        return reasons(out, because, 1);
    }
    for (line, outlooks) in &why.trail {
        writeln!(out, "Line {}: {}", place(line), line.text)?;
        for outlook in outlooks {
            let earlier = outlook.before.as_ref().filter(|&before| before != line);
            let when =
                earlier.map_or(String::new(), |before| format!("Before line {}, ", place(before)));
            writeln!(out, "  {when}{}, which allows {}.", sees(outlook), fitting(outlook))?;
        }
    }
    writeln!(out, "No line drops {candidate}.")
}

fn sees(outlook: &Outlook) -> String {
    let values = named(outlook.sees.iter().map(|(name, value)| (name, value)));
    format!("{} sees {}", outlook.player, prose::list_with(values, None))
}

fn fitting(outlook: &Outlook) -> String {
    let only = if outlook.count == 1 { "only " } else { "" };
    only.to_owned() + &prose::list(outlook.fitting.iter().map(|values| row(values)), outlook.count)
}

fn reasons(out: &mut impl Write, list: &[Reason], depth: usize) -> io::Result<()> {
    let indent = "  ".repeat(depth);
    for reason in list {
        match reason {
            Reason::Comparison { candidate, text, holds, sides: [left, right], .. } => {
                writeln!(
                    out,
                    "{indent}With {}, {text} is {holds}: its sides are {left} and {right}.",
                    row(candidate)
                )?;
            }
            Reason::Earlier { before, because, .. } => {
                writeln!(out, "{indent}Before line {}:", place(before))?;
                reasons(out, because, depth + 1)?;
            }
            Reason::Knowledge { candidate, outlook, about, witness, because, .. } => {
                let knowledge = format!("{} {about}", prose::would_know(witness.is_none()));
                let cause = match witness {
                    Some(witness) if witness == candidate => {
                        format!("that is false of {} itself", row(witness))
                    }
                    Some(witness) => format!("that also allows {}", row(witness)),
                    None => format!("that allows {}", fitting(outlook)),
                };
                let (candidate, sees) = (row(candidate), sees(outlook));
                writeln!(
                    out,
                    "{indent}With {candidate}, {sees} and {}, as {cause}.",
                    knowledge.trim_end()
                )?;
                reasons(out, because, depth + 1)?;
            }
            _ => {}
        }
    }
    Ok(())
}
