//! The reasons about one candidate, as short sentences.

use std::io::{self, Write};

use sumprod::puzzle::Value;
use sumprod::puzzle::why::{Candidate, Outlook, Reason, Topic};

use super::wording::Wording;
use crate::prose;
use crate::puzzle::text;
use crate::puzzle::why::{fitting, more};

/// `` `x + y` = 11 or 17 ``, for these values of what a player sees.
pub fn seeing(w: Wording, names: &[String], values: String) -> String {
    if names.is_empty() {
        "seeing nothing".to_owned()
    } else {
        format!("{} = {values}", w.formula(&text::row(names)))
    }
}

/// The same, after a verb.
pub fn with(w: Wording, names: &[String], values: String) -> String {
    format!("{} {}", if names.is_empty() { "on" } else { "with" }, seeing(w, names, values))
}

pub fn seen(outlook: &Outlook) -> (Vec<String>, Vec<Value>) {
    outlook.sees.iter().cloned().unzip()
}

/// `would know that …`.
pub fn would(w: Wording, knows: bool, topic: &Topic) -> String {
    let about = match topic {
        Topic::That(formula) => format!(" that {}", w.clause(formula)),
        Topic::Whether(formula) => format!(" whether {}", w.clause(formula)),
        Topic::Value(value) => format!(" {}", w.formula(value)),
        Topic::Everything => String::new(),
    };
    format!("would {}know{about}", if knows { "" } else { "not " })
}

/// If a reason is just that a player knows something or does not: their outlook, the topic, and whether
/// they know.
pub fn sole_knowledge(reason: &Reason) -> Option<(&Outlook, &Topic, bool)> {
    match reason {
        Reason::Earlier { because, .. } if because.len() == 1 => sole_knowledge(&because[0]),
        Reason::Knowledge { outlook, topic, witness, .. } => {
            Some((outlook, topic, witness.is_none()))
        }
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
    let Reason::Knowledge { candidate, outlook, topic, witness, because, .. } = reason else {
        return String::new();
    };
    let why = match witness {
        _ if *topic == Topic::Everything || (witness.is_none() && outlook.count == 1) => {
            String::new()
        }
        None => format!(" They all agree on that. {}", sentences(w, because)),
        Some(_) if because.is_empty() && outlook.count == 2 => " They differ on that.".to_owned(),
        Some(other) if because.is_empty() => {
            format!(" {} and {} differ on that.", w.row(candidate), w.row(other))
        }
        Some(_) => format!(" {}", sentences(w, because)),
    };
    format!("fits {}.{}", fitting(outlook, |values| w.row(values)), why.trim_end())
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
        Reason::Comparison { text, holds, .. } => format!("{} is {holds}", w.formula(text)),
        Reason::Fact { text, holds, with: values, because, .. } => {
            let (names, values): (Vec<_>, Vec<_>) = values.iter().cloned().unzip();
            let mut clause = format!("{} is {holds}", w.formula(text));
            clause.extend(
                (!names.is_empty()).then(|| format!(" {}", with(w, &names, w.row(&values)))),
            );
            clause
                .extend((!because.is_empty()).then(|| format!(", since {}", clauses(w, because))));
            clause
        }
        Reason::Earlier { before, because } => {
            format!("before {}, {}", w.line(before), clauses(w, because))
        }
        Reason::Knowledge { candidate, outlook, topic, witness, because, .. } => {
            let ((names, values), would) = (seen(outlook), would(w, witness.is_none(), topic));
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
                None if outlook.count > 1 => {
                    format!(
                        "{seen} fits {}, which all agree on that",
                        fitting(outlook, |values| w.row(values))
                    )
                }
                _ => format!("{seen} fits {}", fitting(outlook, |values| w.row(values))),
            };
            format!("{} {would}, as {ground}", w.plain(&outlook.player))
        }
        Reason::Cut => "… (further reasons are left out)".to_owned(),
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
    let Some((outlook, ..)) = sole_knowledge(reason) else { return Ok(()) };
    if outlook.ruled_out_count != 1
        && outlook.ruled_out.iter().all(|other| other.because.is_empty())
    {
        return Ok(());
    }
    for other in &outlook.ruled_out {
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
    let left_out = outlook.ruled_out_count - outlook.ruled_out.len() as u64;
    more(left_out, outlook.is_ruled_out_count_exact)
        .map_or(Ok(()), |more| writeln!(out, "{indent}- Others that fell earlier: {more}."))
}
