//! A worked solution, as Markdown that also reads well as plain text.

use std::io::{self, Write};

use sumprod::puzzle::why::{Candidate, Outlook, Reason};
use sumprod::puzzle::worked::{Cause, Group, Stage, Views, Worked};
use sumprod::puzzle::{Line, Solution, Step, Value};

use super::markdown::{code, one_of, plain, row, rows};
use super::text::{self, place};
use super::why::{fitting, more};
use crate::prose;

/// So many lines in a row that drop nothing are told as one.
const QUIET_RUN: usize = 3;

/// A heading for each line, and under it an item for each group that falls.
pub fn worked(out: &mut impl Write, worked: &Worked) -> io::Result<()> {
    let Worked { solution, stages, survivors, .. } = worked;
    writeln!(out, "# Solution\n\n{}", opening(solution))?;
    let played = Vec::from_iter(solution.steps.iter().zip(stages));
    // The last line is told alone, as the survivors are explained there.
    let (others, last) = played.split_at(played.len().saturating_sub(1));
    let is_quiet = |a: &(_, &Stage), b: &(_, &Stage)| {
        a.1.groups.is_empty() && b.1.groups.is_empty() && b.1.sights.is_empty()
    };
    let runs = others.chunk_by(is_quiet).chain(last.chunks(1));
    let runs = runs.flat_map(|run| run.chunks(if run.len() < QUIET_RUN { 1 } else { run.len() }));
    let mut writer = Writer { out, solution };
    for run in runs.take_while(|run| run[0].0.remaining > 0 || !run[0].1.groups.is_empty()) {
        writer.run(run)?;
    }
    for reason in survivors {
        writeln!(writer.out, "- {}", writer.sentences(std::slice::from_ref(reason)))?;
        writer.ruled_out(reason)?;
    }
    let mut verdict = Vec::new();
    text::verdict(&mut verdict, solution, "")?;
    writeln!(out, "\n## Answer\n")?;
    // An indented block is code, so nothing in it is markup.
    String::from_utf8_lossy(&verdict).lines().try_for_each(|line| writeln!(out, "    {line}"))
}

/// What the puzzle asks, for a sheet that shows it without its solution.
pub fn question(solution: &Solution) -> String {
    let names = prose::list_with(solution.answers.names().iter().map(|name| code(name)), None);
    match (&solution.stops, &solution.whether) {
        (Some(_), _) => "In which round, and at which line, does the `repeat` stop?".to_owned(),
        (None, Some(_)) => format!("Is {names} always true, never, or sometimes?"),
        (None, None) => format!("Find {names}."),
    }
}

fn opening(solution: &Solution) -> String {
    let (variables, count) = (code(&text::row(&solution.variables)), solution.candidates);
    let start = match count {
        0 => format!("There is no candidate for {variables}."),
        1 => format!("There is one candidate for {variables}: {}.", rows(&solution.listed, 1)),
        _ => format!(
            "There are {count} candidates for {variables}: {}.",
            rows(&solution.listed, count)
        ),
    };
    match text::with_secret(solution).strip_prefix(" with ").map(code) {
        Some(secret) => format!(
            "{start}\nOnly choices with {secret} are counted. The players do not know that, so they think of others too."
        ),
        None => start,
    }
}

/// `` `x + y` = 11 or 17 ``, for these values of what a player sees.
fn seeing(names: &[String], values: String) -> String {
    if names.is_empty() {
        "nothing".to_owned()
    } else {
        format!("{} = {values}", code(&text::row(names)))
    }
}

fn all_seen(views: &Views) -> String {
    seeing(&views.names, one_of(&views.listed, views.count))
}

fn seen(outlook: &Outlook) -> (Vec<String>, Vec<Value>) {
    outlook.sees.iter().cloned().unzip()
}

/// `would know that …`, with the user's part as code.
fn would(knows: bool, about: &str) -> String {
    let about = match about.split_once(' ') {
        _ if about.is_empty() => String::new(),
        Some((word @ ("that" | "whether"), formula)) => format!(" {word} {}", code(formula)),
        _ => format!(" {}", code(about)),
    };
    format!("would {}know{about}", if knows { "" } else { "not " })
}

/// The knowledge that is the one reason for another, and the `say` before which it holds.
fn sole_knowledge(reason: &Reason) -> Option<(&Outlook, &str, bool)> {
    match reason {
        Reason::Earlier { because, .. } if because.len() == 1 => sole_knowledge(&because[0]),
        Reason::Knowledge { outlook, about, witness, .. } => {
            Some((outlook, about, witness.is_none()))
        }
        _ => None,
    }
}

fn candidate_of(reason: &Reason) -> Option<&Candidate> {
    match reason {
        Reason::Earlier { because, .. } => candidate_of(because.first()?),
        Reason::Comparison { candidate, .. }
        | Reason::Knowledge { candidate, .. }
        | Reason::Fact { candidate, .. } => Some(candidate),
        _ => None,
    }
}

struct Writer<'w, W> {
    out: &'w mut W,
    solution: &'w Solution,
}

impl<W: Write> Writer<'_, W> {
    /// One line, or several that drop nothing.
    fn run(&mut self, run: &[(&Step, &Stage)]) -> io::Result<()> {
        let ((step, stage), last) = (run[0], &run[run.len() - 1].0.line);
        let sights = stage.sights.iter().map(|(player, names)| {
            format!(
                "{} sees {}.",
                plain(player),
                prose::list_with(names.iter().map(|n| code(n)), None)
            )
        });
        if !stage.sights.is_empty() {
            let now = if self.is_first(&step.line) { "" } else { "\nNow " };
            writeln!(self.out, "{now}{}", Vec::from_iter(sights).join(" "))?;
        }
        let others = if self.solution.secretly.is_some() {
            ", but perhaps not of other choices"
        } else {
            ""
        };
        if run.len() > 1 {
            writeln!(self.out, "\n## From line {} to line {}", place(&step.line), place(last))?;
            return writeln!(
                self.out,
                "- These {} statements are true of every candidate that remains{others}.",
                run.len()
            );
        }
        writeln!(self.out, "\n## Line {}: {}", place(&step.line), code(&step.line.text))?;
        if stage.groups.is_empty() {
            return writeln!(self.out, "- This is true of every candidate that remains{others}.");
        }
        stage.groups.iter().try_for_each(|group| self.group(group, &step.line, stage.is_stop))?;
        self.remainder(step, stage)
    }

    fn is_first(&self, line: &Line) -> bool {
        self.solution.steps.first().is_some_and(|first| first.line == *line)
    }

    fn remainder(&mut self, step: &Step, stage: &Stage) -> io::Result<()> {
        let is_whole = |listed: usize, count: u64| listed as u64 == count;
        let few =
            stage.left.iter().filter(|v| !v.names.is_empty() && is_whole(v.listed.len(), v.count));
        let few = Vec::from_iter(
            few.map(|views| format!("{} has {}", plain(&views.player), all_seen(views))),
        );
        match step.remaining {
            0 if stage.is_stop => Ok(()),
            0 => writeln!(self.out, "- None remains."),
            1 => writeln!(self.out, "- Only {} remains.", rows(&step.listed, 1)),
            count if is_whole(step.listed.len(), count) || few.is_empty() => {
                writeln!(self.out, "- {count} remain: {}.", rows(&step.listed, count))
            }
            count => writeln!(self.out, "- {count} remain, in which {}.", few.join(", and ")),
        }
    }

    fn group(&mut self, group: &Group, line: &Line, is_stop: bool) -> io::Result<()> {
        let Group { count, listed, cause, before, examples, .. } = group;
        let candidates = rows(listed, *count);
        let Cause::Knowledge { views, about, knows, .. } = cause else {
            let claim = match cause {
                Cause::Test { text, holds, .. } => {
                    format!("{} is {holds}{}", code(text), self.when(before, line, false))
                }
                _ => "It is false".to_owned(),
            };
            writeln!(self.out, "- {claim} for {candidates}. {}", effect(*count, is_stop))?;
            if !matches!(examples[..], [] | [Reason::Comparison { .. }] | [Reason::Fact { .. }] if !has_more_to_tell(examples))
            {
                writeln!(self.out, "  - {}", self.sentences(examples))?;
            }
            return Ok(());
        };
        let (player, effect) = (plain(&views.player), effect(*count, is_stop));
        let claim = format!(
            "{player} {}{} with {}",
            would(*knows, about),
            self.when(before, line, *knows),
            all_seen(views)
        );
        match (self.shared_cause(group, line), &examples[..]) {
            (Some(cause), _) => writeln!(
                self.out,
                "- {cause}. So {player} cannot have {}. {effect}",
                all_seen(views)
            )?,
            (None, [only]) if views.count == 1 => {
                writeln!(self.out, "- {claim}, which {} {effect}", self.fits(only))?;
                return self.ruled_out(only);
            }
            (None, _) => writeln!(self.out, "- {claim}. {effect}")?,
        }
        for example in examples {
            if let Some((outlook, ..)) = sole_knowledge(example) {
                let (names, values) = seen(outlook);
                let view = if names.is_empty() { "That".to_owned() } else { row(&values) };
                writeln!(self.out, "  - {view} {}", self.fits(example))?;
                self.ruled_out_at(example, "    ")?;
            }
        }
        Ok(())
    }

    /// The words for a moment `before` some line, as told at `line`.
    fn when(&self, before: &Line, line: &Line, knows: bool) -> String {
        match before == line {
            _ if knows && self.is_first(before) => " at once".to_owned(),
            true => String::new(),
            false => format!(" before line {}", place(before)),
        }
    }

    /// Where a player fails to know that some claim about another is true, what that other player
    /// would see: `Bernard would know at once with 18 or 19`.
    fn shared_cause(&self, group: &Group, line: &Line) -> Option<String> {
        let Cause::Knowledge { views, about, knows: false, .. } = &group.cause else { return None };
        let inner = group.examples.iter().map(|example| match example {
            Reason::Knowledge { because, .. } if because.len() == 1 => sole_knowledge(&because[0]),
            _ => None,
        });
        let inner = inner.collect::<Option<Vec<_>>>()?;
        let &(first, topic, knows) = inner.first()?;
        let is_alike = |&(other, its_topic, its_knows): &(&Outlook, &str, bool)| {
            (&other.player, &other.before, its_topic, its_knows)
                == (&first.player, &first.before, topic, knows)
        };
        if !about.starts_with("that ") || views.names.is_empty() || !inner.iter().all(is_alike) {
            return None;
        }
        let mut values = Vec::from_iter(inner.iter().map(|(outlook, ..)| seen(outlook).1));
        values.sort();
        values.dedup();
        let such_as = if inner.len() as u64 == views.count { "" } else { ", for example" };
        let values = seeing(&seen(first).0, one_of(&values, values.len() as u64));
        let when = self.when(first.before.as_ref()?, line, knows);
        Some(format!(
            "{} {}{when} with {values}{such_as}",
            plain(&first.player),
            would(knows, topic)
        ))
    }

    /// `fits (2, 6) and (3, 5).`, and then why that settles what the player knows.
    fn fits(&self, reason: &Reason) -> String {
        let Reason::Knowledge { candidate, outlook, about, witness, because, .. } = reason else {
            return String::new();
        };
        let why = match witness {
            _ if about.is_empty() || (witness.is_none() && outlook.count == 1) => String::new(),
            None => format!(" They all agree on that. {}", self.sentences(because)),
            Some(other) if because.is_empty() => {
                format!(" {} and {} differ on that.", row(candidate), row(other))
            }
            Some(_) => format!(" {}", self.sentences(because)),
        };
        format!("fits {}.{}", fitting(outlook, row), why.trim_end())
    }

    /// A sentence for each run of reasons about one candidate.
    fn sentences(&self, reasons: &[Reason]) -> String {
        let runs = reasons.chunk_by(|a, b| candidate_of(a) == candidate_of(b)).filter_map(|run| {
            Some(format!("With {}, {}.", row(candidate_of(&run[0])?), self.clauses(run)))
        });
        Vec::from_iter(runs).join(" ")
    }

    fn clauses(&self, reasons: &[Reason]) -> String {
        let clauses = reasons.iter().take(prose::SHOWN).filter_map(|reason| self.clause(reason));
        let rest = (reasons.len() > prose::SHOWN).then(|| "and so on".to_owned());
        Vec::from_iter(clauses.chain(rest)).join("; ")
    }

    fn clause(&self, reason: &Reason) -> Option<String> {
        Some(match reason {
            Reason::Comparison { text, holds, .. } => format!("{} is {holds}", code(text)),
            Reason::Fact { text, holds, with, .. } if with.is_empty() => {
                format!("{} is {holds}", code(text))
            }
            Reason::Fact { text, holds, with, .. } => {
                let (names, values): (Vec<_>, Vec<_>) = with.iter().cloned().unzip();
                format!("{} is {holds} with {}", code(text), seeing(&names, row(&values)))
            }
            Reason::Earlier { before, because, .. } => {
                format!("before line {}, {}", place(before), self.clauses(because))
            }
            Reason::Knowledge { outlook, about, witness, .. } => {
                let ((names, values), would) = (seen(outlook), would(witness.is_none(), about));
                let ground = match witness {
                    Some(other) if !about.is_empty() => row(other),
                    None if outlook.count > 1 => {
                        fitting(outlook, row) + ", which all agree on that"
                    }
                    _ => fitting(outlook, row),
                };
                let (player, seen) = (plain(&outlook.player), seeing(&names, row(&values)));
                format!("{player} {would}, as {seen} fits {ground}")
            }
            _ => return None,
        })
    }

    fn ruled_out(&mut self, reason: &Reason) -> io::Result<()> {
        self.ruled_out_at(reason, "  ")
    }

    /// What became of the other choices that a player who knows had to rule out. Where that was
    /// because another player would have known, it goes on to theirs.
    fn ruled_out_at(&mut self, reason: &Reason, indent: &str) -> io::Result<()> {
        let Some((outlook, ..)) = sole_knowledge(reason) else { return Ok(()) };
        if outlook.ruled_out.iter().all(|other| other.because.is_empty()) {
            return Ok(());
        }
        for other in &outlook.ruled_out {
            let (fell, line) = (row(&other.candidate), place(&other.line));
            let why = if other.because.is_empty() {
                String::new()
            } else {
                format!(": {}", self.clauses(&other.because))
            };
            writeln!(self.out, "{indent}- {fell} fell at line {line}{why}.")?;
            other.because.iter().try_for_each(|reason| self.ruled_out_at(reason, indent))?;
        }
        let left_out = outlook.ruled_out_count - outlook.ruled_out.len() as u64;
        more(left_out, outlook.is_ruled_out_count_exact)
            .map_or(Ok(()), |more| writeln!(self.out, "{indent}- Earlier lines dropped {more}."))
    }
}

fn has_more_to_tell(examples: &[Reason]) -> bool {
    matches!(examples, [Reason::Fact { with, .. }] if !with.is_empty())
}

fn effect(count: u64, is_stop: bool) -> String {
    let candidates = prose::counted(count as usize, "candidate");
    if is_stop {
        format!("So the `repeat` stops here for {candidates}.")
    } else {
        format!("That drops {candidates}.")
    }
}
