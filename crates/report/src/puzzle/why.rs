//! What becomes of one candidate, in words.

use std::io::{self, Write};

use sumprod::puzzle::why::{Reason, RuledOut, Topic, View, Why};
use sumprod::puzzle::{Phrase, Value};

use super::text::{named, place, row};
use crate::prose;

/// A line for each remark, indented under the one that it gives a reason for.
pub fn why(out: &mut impl Write, why: &Why) -> io::Result<()> {
    let candidate = row(&why.candidate);
    if let Some((line, because)) = &why.dropped {
        let fate = if why.is_stop { "stops the `repeat` at" } else { "is dropped by" };
        writeln!(out, "{candidate} {fate} line {}: {}", place(line), line.text)?;
        if because.is_empty() {
            writeln!(out, "  It is not among those values.")?;
        }
        return reasons(out, because, 1);
    }
    for (line, views) in &why.trail {
        writeln!(out, "Line {}: {}", place(line), line.text)?;
        for view in views {
            let earlier = view.before.as_ref().filter(|&before| before != line);
            let when =
                earlier.map_or(String::new(), |before| format!("Before line {}, ", place(before)));
            writeln!(out, "  {when}{}, which allows {}.", sees(view), fitting(view, row))?;
            ruled_out(out, view, 2)?;
        }
    }
    if why.is_cut {
        writeln!(out, "… The later lines are left out.")?;
    }
    writeln!(out, "No line drops {candidate}.")
}

/// The words of the file after `knows`.
pub(super) fn about(topic: &Topic) -> String {
    match topic {
        Topic::Everything => String::new(),
        Topic::Value(value) => value.to_string(),
        Topic::That(formula) => format!("that {formula}"),
        Topic::Whether(formula) => format!("whether {formula}"),
    }
}

fn sees(view: &View) -> String {
    let values = named(&view.sees);
    format!("{} sees {}", view.player, prose::list_with(values, None))
}

/// ` with d = 4`, or nothing.
fn with_values(with: &[(Phrase, Value)]) -> String {
    let values = named(with);
    if with.is_empty() {
        String::new()
    } else {
        format!(" with {}", prose::list_with(values, None))
    }
}

/// The choices that fit what a player sees, each written by `row`.
pub(super) fn fitting(view: &View, row: impl Fn(&[Value]) -> String) -> String {
    let rows = view.fitting.iter().map(|values| row(values));
    match (view.is_count_exact, view.count) {
        (true, 1) => format!("only {}", prose::list(rows, 1)),
        (true, count) => prose::list(rows, count),
        (false, count) => prose::list_with(rows, more(count - view.fitting.len() as u64, false)),
    }
}

/// The words for a `count` of choices that are left out of a list.
pub(super) fn more(count: u64, is_exact: bool) -> Option<String> {
    match (count, is_exact) {
        (0, true) => None,
        (0, false) => Some("perhaps more".to_owned()),
        (_, true) => Some(format!("{count} more")),
        (_, false) => Some(format!("at least {count} more")),
    }
}

/// What became of the other choices that fit what a player sees.
fn ruled_out(out: &mut impl Write, view: &View, depth: usize) -> io::Result<()> {
    let (indent, listed) = ("  ".repeat(depth), &view.ruled_out);
    // Those with no reasons to tell share a line.
    let is_alike = |a: &RuledOut, b: &RuledOut| {
        a.line == b.line && a.because.is_empty() && b.because.is_empty()
    };
    for group in listed.chunk_by(is_alike) {
        let candidates = prose::list_with(group.iter().map(|other| row(&other.candidate)), None);
        let (RuledOut { line, because, .. }, were) =
            (&group[0], if group.len() == 1 { "was" } else { "were" });
        writeln!(
            out,
            "{indent}{candidates} {were} dropped by line {}: {}",
            place(line),
            line.text
        )?;
        reasons(out, because, depth + 1)?;
    }
    match more(view.ruled_out_count - listed.len() as u64, view.is_ruled_out_count_exact) {
        Some(more) if !listed.is_empty() => writeln!(out, "{indent}Earlier lines dropped {more}."),
        _ => Ok(()),
    }
}

fn reasons(out: &mut impl Write, list: &[Reason], depth: usize) -> io::Result<()> {
    let indent = "  ".repeat(depth);
    for reason in list {
        match reason {
            Reason::Comparison { candidate, text, holds, sides: [left, right] } => {
                writeln!(
                    out,
                    "{indent}With {}, {text} is {holds}: its sides are {left} and {right}.",
                    row(candidate)
                )?;
            }
            Reason::Earlier { before, because } => {
                let time = before.as_ref().map_or("At the start".to_owned(), |line| {
                    format!("Before line {}", place(line))
                });
                writeln!(out, "{indent}{time}:")?;
                reasons(out, because, depth + 1)?;
            }
            Reason::Knowledge { candidate, view, topic, witness, because } => {
                let knowledge =
                    format!("{} {}", prose::would_know(witness.is_none()), about(topic));
                let cause = match witness {
                    Some(witness) if witness == candidate => {
                        format!("that is false of {} itself", row(witness))
                    }
                    Some(witness) => format!("that also allows {}", row(witness)),
                    None => format!("that allows {}", fitting(view, row)),
                };
                let (candidate, sees) = (row(candidate), sees(view));
                writeln!(
                    out,
                    "{indent}With {candidate}, {sees} and {}, as {cause}.",
                    knowledge.trim_end()
                )?;
                ruled_out(out, view, depth + 1)?;
                reasons(out, because, depth + 1)?;
            }
            Reason::Fact { candidate, text, holds, with, because } => {
                let (candidate, with) = (row(candidate), with_values(with));
                writeln!(out, "{indent}With {candidate}, {text} is {holds}{with}.")?;
                reasons(out, because, depth + 1)?;
            }
            Reason::Cut => writeln!(out, "{indent}… Further reasons are left out.")?,
        }
    }
    Ok(())
}
