//! The reasons about one candidate, as short sentences.

use std::io::{self, Write};

use sumprod::puzzle::why::{Candidate, Reason, Topic, View};
use sumprod::puzzle::{Phrase, Value};

use super::wording::Wording;
use crate::prose;
use crate::puzzle::markdown::escaped;
use crate::puzzle::why::{fitting, more};

/// `x + y = 11 or 17`, for these values of what a player sees.
pub fn seeing(w: Wording, names: &[Phrase], values: String) -> String {
    if names.is_empty() {
        "seeing nothing".to_owned()
    } else {
        format!("{} = {values}", w.values(names))
    }
}

/// The same, after a verb.
pub fn with(w: Wording, names: &[Phrase], values: String) -> String {
    format!("{} {}", if names.is_empty() { "on" } else { "with" }, seeing(w, names, values))
}

pub fn seen(view: &View) -> (Vec<Phrase>, Vec<Value>) {
    view.sees.iter().cloned().unzip()
}

/// `would know that …`, with the words for `when`.
pub fn would(w: Wording, knows: bool, when: &str, topic: &Topic) -> String {
    let would = if knows { "would know" } else { "would not know" };
    let about = || escaped(&w.voice.topic_of(topic));
    match topic {
        Topic::Everything => format!("{would}{when}"),
        Topic::Value(_) => format!("{would} {}{when}", about()),
        // After a claim, the time would seem to be a part of it.
        Topic::That(_) | Topic::Whether(_) => format!("{would}{when} {}", about()),
    }
}

/// If a reason is just that a player knows something or does not: their view, the topic, and whether
/// they know.
pub fn sole_knowledge(reason: &Reason) -> Option<(&View, &Topic, bool)> {
    match reason {
        Reason::Earlier { because, .. } if because.len() == 1 => sole_knowledge(&because[0]),
        Reason::Knowledge { view, topic, witness, .. } => Some((view, topic, witness.is_none())),
        Reason::Earlier { .. } | Reason::Comparison { .. } | Reason::Fact { .. } | Reason::Cut => {
            None
        }
    }
}

fn candidate_of(reason: &Reason) -> Option<&Candidate> {
    match reason {
        Reason::Earlier { because, .. } => candidate_of(because.first()?),
        Reason::Comparison { candidate, .. }
        | Reason::Knowledge { candidate, .. }
        | Reason::Fact { candidate, .. } => Some(candidate),
        Reason::Cut => None,
    }
}

/// `fits (2, 6) and (3, 5).`, and then why that settles what the player knows.
pub fn fits(w: Wording, reason: &Reason) -> String {
    let Reason::Knowledge { candidate, view, topic, witness, because, .. } = reason else {
        return String::new();
    };
    let why = match witness {
        _ if *topic == Topic::Everything || (witness.is_none() && view.count == 1) => String::new(),
        None => format!(" They all agree on that. {}", sentences(w, because)),
        Some(_) if because.is_empty() && view.count == 2 => " They differ on that.".to_owned(),
        Some(other) if because.is_empty() => {
            format!(" {} and {} differ on that.", w.row(candidate), w.row(other))
        }
        Some(_) => format!(" {}", sentences(w, because)),
    };
    format!("fits {}.{}", fitting(view, |values| w.row(values)), why.trim_end())
}

/// A sentence for each run of reasons about one candidate.
pub fn sentences(w: Wording, reasons: &[Reason]) -> String {
    let runs = reasons.chunk_by(|a, b| candidate_of(a) == candidate_of(b)).filter_map(|run| {
        Some(format!("With {}, {}.", w.row(candidate_of(&run[0])?), clauses(w, run)))
    });
    let cut = reasons.contains(&Reason::Cut).then(|| "Further reasons are left out.".to_owned());
    Vec::from_iter(runs.chain(cut)).join(" ")
}

fn clauses(w: Wording, reasons: &[Reason]) -> String {
    let clauses = reasons.iter().take(prose::SHOWN).map(|reason| clause(w, reason));
    let rest = (reasons.len() > prose::SHOWN).then(|| "and so on".to_owned());
    Vec::from_iter(clauses.chain(rest)).join("; ")
}

fn clause(w: Wording, reason: &Reason) -> String {
    match reason {
        Reason::Comparison { text, holds, .. } => w.verdict(text, *holds),
        Reason::Fact { text, holds, with: values, because, .. } => {
            let (names, values): (Vec<_>, Vec<_>) = values.iter().cloned().unzip();
            // One item of a quantifier tells nothing of the whole, so only its own reasons are given.
            if !w.voice.is_a_call(text) && !names.is_empty() && !because.is_empty() {
                return format!(
                    "for {}, {}",
                    seeing(w, &names, w.row(&values)),
                    clauses(w, because)
                );
            }
            let mut clause = w.verdict(text, *holds);
            if !names.is_empty() {
                clause += &format!(" {}", with(w, &names, w.row(&values)));
            }
            if !because.is_empty() {
                clause += &format!(", since {}", clauses(w, because));
            }
            clause
        }
        Reason::Earlier { before, because } => {
            let time = before
                .as_ref()
                .map_or("at the start".to_owned(), |line| format!("before {}", w.line(line)));
            format!("{time}, {}", clauses(w, because))
        }
        Reason::Knowledge { candidate, view, topic, witness, because, .. } => {
            let ((names, values), would) = (seen(view), would(w, witness.is_none(), "", topic));
            let seen = seeing(w, &names, w.row(&values));
            let of_witness = because.iter().filter(|reason| {
                **reason == Reason::Cut || candidate_of(reason) == witness.as_ref()
            });
            let of_witness = clauses(w, &Vec::from_iter(of_witness.cloned()));
            let ground = match witness {
                Some(other) if other == candidate => of_witness,
                Some(other) if !of_witness.is_empty() => {
                    format!("{seen} also fits {}, where {of_witness}", w.row(other))
                }
                Some(other) if *topic != Topic::Everything => {
                    format!("{seen} also fits {}", w.row(other))
                }
                None if view.count > 1 => {
                    format!(
                        "{seen} fits {}, which all agree on that",
                        fitting(view, |values| w.row(values))
                    )
                }
                _ => format!("{seen} fits {}", fitting(view, |values| w.row(values))),
            };
            format!("{} {would}, as {ground}", escaped(&view.player))
        }
        Reason::Cut => "… (further reasons are left out)".to_owned(),
    }
}

/// Why a formula that a player knows is as it is of each choice that they think possible.
pub fn agreement(w: Wording, out: &mut impl Write, reason: &Reason) -> io::Result<()> {
    match reason {
        Reason::Earlier { because, .. } => {
            because.iter().try_for_each(|inner| agreement(w, out, inner))
        }
        Reason::Knowledge { witness: None, because, .. } => {
            let mut runs = because.chunk_by(|a, b| candidate_of(a) == candidate_of(b));
            runs.try_for_each(|run| writeln!(out, "  - {}", sentences(w, run)))
        }
        Reason::Knowledge { .. }
        | Reason::Comparison { .. }
        | Reason::Fact { .. }
        | Reason::Cut => Ok(()),
    }
}

/// What became of the other choices that a player who knows had to rule out. Where that was
/// because another player would have known, it goes on to theirs.
pub fn ruled_out(
    w: Wording,
    out: &mut impl Write,
    reason: &Reason,
    indent: &str,
) -> io::Result<()> {
    let Some((view, ..)) = sole_knowledge(reason) else { return Ok(()) };
    if view.ruled_out_count != 1 && view.ruled_out.iter().all(|other| other.because.is_empty()) {
        return Ok(());
    }
    for other in &view.ruled_out {
        let (fell, line) = (w.row(&other.candidate), w.line(&other.line));
        match &other.because[..] {
            [] => writeln!(out, "{indent}- {fell} fell at {line}.")?,
            because => writeln!(out, "{indent}- {fell} fell at {line}: {}.", clauses(w, because))?,
        }
        other
            .because
            .iter()
            .try_for_each(|inner| ruled_out(w, out, inner, &format!("{indent}  ")))?;
    }
    let left_out = view.ruled_out_count - view.ruled_out.len() as u64;
    more(left_out, view.is_ruled_out_count_exact)
        .map_or(Ok(()), |more| writeln!(out, "{indent}- Others that fell earlier: {more}."))
}
