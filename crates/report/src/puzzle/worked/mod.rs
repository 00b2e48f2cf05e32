//! A worked solution, as Markdown that also reads well as plain text.

mod reasons;
pub(super) mod wording;

use std::io::{self, Write};

use sumprod::puzzle::tree::Form;
use sumprod::puzzle::why::{Reason, Topic, View};
use sumprod::puzzle::worked::{Cause, Group, Sight, Stage, Views, Worked};
use sumprod::puzzle::{Line, Puzzle, Solution, Step, Whether};

use self::reasons::{
    agreement, fits, ruled_out, seeing, seen, sentences, sole_knowledge, with, would,
};
use self::wording::Wording;
use super::markdown::{code, escaped};
use super::printer::{Printer, Words};
use super::text;
use crate::prose;

/// So many lines in a row that drop nothing are told as one.
const QUIET_RUN: usize = 3;

/// The solution of `puzzle`, by the numbers of its lines.
pub fn worked(out: &mut impl Write, puzzle: &Puzzle, worked: &Worked) -> io::Result<()> {
    let (printer, mut steps) = (Printer::new(puzzle, &worked.solution.parameters), Vec::new());
    let w = Wording::of_file(&printer);
    reasoning(w, &mut steps, worked)?;
    writeln!(out, "# Solution\n")?;
    glossary(w, out)?;
    out.write_all(&steps)?;
    let mut verdict = Vec::new();
    text::verdict(&mut verdict, &worked.solution, text::MOST_LISTED, "")?;
    writeln!(out, "\n## Answer\n")?;
    // An indented block is code, so nothing in it is markup.
    String::from_utf8_lossy(&verdict).lines().try_for_each(|line| writeln!(out, "    {line}"))
}

/// A paragraph that explains what has been printed and not yet explained, if anything has.
pub(super) fn glossary(w: Wording, out: &mut impl Write) -> io::Result<()> {
    match w.voice.printer.voice(Words::Literal).glossary().join(" ") {
        sentences if sentences.is_empty() => Ok(()),
        sentences => writeln!(out, "{}\n", escaped(&sentences)),
    }
}

/// A heading for each line, and under it an item for each group that falls.
pub(super) fn reasoning(w: Wording, out: &mut impl Write, worked: &Worked) -> io::Result<()> {
    let Worked { solution, stages, last_sights, examples, .. } = worked;
    writeln!(out, "{}", opening(w, solution))?;
    let played =
        Vec::from_iter(solution.steps.iter().zip(stages).take_while(|(_, stage)| !stage.is_cut));
    let is_quiet = |a: &(_, &Stage), b: &(_, &Stage)| {
        a.1.groups.is_empty() && b.1.groups.is_empty() && b.1.sights.is_empty()
    };
    let runs = played.chunk_by(is_quiet);
    let runs = runs.flat_map(|run| run.chunks(if run.len() < QUIET_RUN { 1 } else { run.len() }));
    let mut writer = Writer { w, out, solution };
    for run in runs.take_while(|run| run[0].0.remaining > 0 || !run[0].1.groups.is_empty()) {
        writer.run(run)?;
    }
    if played.len() < stages.len() {
        writeln!(out, "\n… The rest is left out, as the solution has grown too long.")?;
    }
    sights(w, out, last_sights, stages.is_empty())?;
    check(w, out, &played)?;
    claim(w, out, solution, examples)
}

/// Why the formula of `ask whether` is true as often as it is.
fn claim(
    w: Wording,
    out: &mut impl Write,
    solution: &Solution,
    examples: &[Reason],
) -> io::Result<()> {
    let Some(Whether { example, counterexample, .. }) = &solution.whether else { return Ok(()) };
    let verdict = match (example, counterexample) {
        (Some(_), None) => "true of every candidate that remains".to_owned(),
        (None, Some(_)) => "false of every candidate that remains".to_owned(),
        (Some(one), Some(other)) => {
            format!("true of {}, and false of {}", w.row(one), w.row(other))
        }
        (None, None) => return Ok(()),
    };
    let for_example = if examples.is_empty() { "" } else { " For example:" };
    writeln!(out, "\n## The claim\n- It is {verdict}.{for_example}")?;
    examples
        .iter()
        .try_for_each(|reason| writeln!(out, "  - {}", sentences(w, std::slice::from_ref(reason))))
}

/// Why each line is true of the answer. Lines in a row that have no reasons are named together.
fn check(w: Wording, out: &mut impl Write, played: &[(&Step, &Stage)]) -> io::Result<()> {
    if played.iter().any(|(_, stage)| !stage.survivors.is_empty()) {
        writeln!(out, "\n## Check")?;
    }
    let is_cut = |(_, stage): &(&Step, &Stage)| stage.survivors == [Reason::Cut];
    for run in played.chunk_by(|a, b| is_cut(a) && is_cut(b)) {
        let ((first, stage), (last, _)) = (run[0], run[run.len() - 1]);
        let line = w.opening_line(&first.line);
        if is_cut(&run[0]) {
            let to =
                if run.len() > 1 { format!(" to {}", w.line(&last.line)) } else { String::new() };
            writeln!(out, "- {line}{to}: The reasons are left out, to keep this short.")?;
            continue;
        }
        for reason in &stage.survivors {
            writeln!(out, "- {line}: {}", sentences(w, std::slice::from_ref(reason)))?;
            agreement(w, out, reason)?;
            ruled_out(w, out, reason, "  ")?;
        }
    }
    Ok(())
}

fn opening(w: Wording, solution: &Solution) -> String {
    let (variables, count) = (escaped(&text::row(&solution.variables)), solution.candidates);
    let start = match count {
        0 => format!("There is no candidate for {variables}."),
        1 => format!(
            "There is one candidate for {variables}: {}.",
            w.rows(&solution.listed, 1, "and")
        ),
        _ => format!(
            "There are {count} candidates for {variables}: {}.",
            w.rows(&solution.listed, count, "and")
        ),
    };
    let secrets = w.voice.printer.file.statements.iter().filter_map(|one| match &one.form {
        Form::Secretly(formula) => Some(w.voice.printer.voice(Words::Literal).last_part(formula)),
        _ => None,
    });
    match escaped(&Vec::from_iter(secrets).join(", and in which ")) {
        secrets if secrets.is_empty() => start,
        secrets => format!(
            "{start}\nOnly those choices are counted in which {secrets}. The players do not know that, so they think of others too."
        ),
    }
}

/// What the players are shown. At the start, it is part of the opening paragraph.
fn sights(w: Wording, out: &mut impl Write, sights: &[Sight], is_start: bool) -> io::Result<()> {
    let (gap, sees) = if is_start { ("", "is told") } else { ("\n", "is now also told") };
    let sentences = Vec::from_iter(sights.iter().map(|(player, names)| {
        format!(
            "{} {sees} {}.",
            escaped(player),
            prose::list_with(names.chunks(1).map(|name| w.values(name)), None)
        )
    }));
    if sentences.is_empty() { Ok(()) } else { writeln!(out, "{gap}{}", sentences.join(" ")) }
}

fn all_seen(w: Wording, views: &Views) -> String {
    seeing(w, &views.names, w.rows(&views.listed, views.count, "or"))
}

struct Writer<'w, W> {
    w: Wording<'w>,
    out: &'w mut W,
    solution: &'w Solution,
}

impl<W: Write> Writer<'_, W> {
    /// One line, or several that drop nothing.
    fn run(&mut self, run: &[(&Step, &Stage)]) -> io::Result<()> {
        let w = self.w;
        let ((step, stage), last) = (run[0], &run[run.len() - 1].0.line);
        let is_first = self.is_first(&step.line);
        sights(w, self.out, &stage.sights, is_first)?;
        let others = if self.solution.secretly.is_some() {
            ", but perhaps not of other choices"
        } else {
            ""
        };
        if run.len() > 1 {
            writeln!(self.out, "\n## From {} to {}", w.line(&step.line), w.line(last))?;
            return writeln!(
                self.out,
                "- These {} statements are true of every candidate that remains{others}.",
                run.len()
            );
        }
        let text = if w.remarks.is_none() {
            format!(": {}", code(&step.line.text))
        } else {
            String::new()
        };
        writeln!(self.out, "\n## {}{text}", w.opening_line(&step.line))?;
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
        let w = self.w;
        let is_whole = |listed: usize, count: u64| listed as u64 == count;
        let few =
            stage.left.iter().filter(|v| !v.names.is_empty() && is_whole(v.listed.len(), v.count));
        let few = Vec::from_iter(
            few.map(|views| format!("{} has {}", escaped(&views.player), all_seen(w, views))),
        );
        match step.remaining {
            0 if stage.is_stop => Ok(()),
            0 => writeln!(self.out, "- None remains."),
            1 => writeln!(self.out, "- Only {} remains.", w.rows(&step.listed, 1, "and")),
            count if is_whole(step.listed.len(), count) || few.is_empty() => {
                writeln!(self.out, "- {count} remain: {}.", w.rows(&step.listed, count, "and"))
            }
            count => writeln!(self.out, "- {count} remain, in which {}.", few.join(", and ")),
        }
    }

    fn group(&mut self, group: &Group, line: &Line, is_stop: bool) -> io::Result<()> {
        let w = self.w;
        let Group { count, listed, cause, before, examples, .. } = group;
        let effect = effect(*count, is_stop);
        let claim = match cause {
            Cause::Knowledge { views, topic, knows, .. } => {
                let would = would(w, *knows, &self.when(before, line, *knows), topic);
                let seen = with(w, &views.names, w.rows(&views.listed, views.count, "or"));
                let claim = format!("{} {would} {seen}", escaped(&views.player));
                return self.knowledge(group, views, line, [&claim, &effect]);
            }
            Cause::Test { text, holds } => {
                format!("{}{}", w.verdict(text, *holds), self.when(before, line, false))
            }
            Cause::Others => "For other causes, this is false".to_owned(),
            Cause::Several => "This is false".to_owned(),
        };
        writeln!(self.out, "- {claim} for {}. {effect}", w.rows(listed, *count, "and"))?;
        match &examples[..] {
            // These would only repeat the claim.
            [] | [Reason::Comparison { .. }] => Ok(()),
            [Reason::Fact { with, because, .. }] if with.is_empty() && because.is_empty() => Ok(()),
            _ => writeln!(self.out, "  - {}", sentences(w, examples)),
        }
    }

    /// A group that falls by what a player knows, with an item for each example.
    fn knowledge(
        &mut self,
        group: &Group,
        views: &Views,
        line: &Line,
        [claim, effect]: [&str; 2],
    ) -> io::Result<()> {
        let w = self.w;
        let now = if group.before == *line && !self.is_first(line) { "now " } else { "" };
        match (self.shared_cause(group, line), &group.examples[..]) {
            (Some(cause), _) => {
                let (player, seen) = (escaped(&views.player), all_seen(w, views));
                writeln!(self.out, "- {cause}. So {player} cannot have {seen}. {effect}")?;
            }
            (None, [only]) if views.count == 1 && *only != Reason::Cut => {
                writeln!(self.out, "- {claim}, which {now}{} {effect}", fits(w, only))?;
                return ruled_out(w, self.out, only, "  ");
            }
            (None, _) => writeln!(self.out, "- {claim}. {effect}")?,
        }
        for example in &group.examples {
            let Some((view, ..)) = sole_knowledge(example) else { continue };
            let view = seeing(w, &views.names, w.row(&seen(view).1));
            writeln!(self.out, "  - {view} {now}{}", fits(w, example))?;
            ruled_out(w, self.out, example, "    ")?;
        }
        Ok(())
    }

    /// The words for a moment `before` some line, as told at `line`.
    fn when(&self, before: &Line, line: &Line, knows: bool) -> String {
        let w = self.w;
        match before == line {
            _ if knows && self.is_first(before) => " at once".to_owned(),
            true => String::new(),
            false => format!(" before {}", w.line(before)),
        }
    }

    /// Where a player fails to know that some claim about another is true, what that other player
    /// would see: `Bernard would know at once with 18 or 19`.
    fn shared_cause(&self, group: &Group, line: &Line) -> Option<String> {
        let w = self.w;
        let Cause::Knowledge { views, topic: Topic::That(_), knows: false, .. } = &group.cause
        else {
            return None;
        };
        let inner = group.examples.iter().map(|example| match example {
            Reason::Knowledge { because, .. } if because.len() == 1 => sole_knowledge(&because[0]),
            _ => None,
        });
        let inner = inner.collect::<Option<Vec<_>>>()?;
        let &(first, topic, knows) = inner.first()?;
        let is_alike = |&(other, its_topic, its_knows): &(&View, &Topic, bool)| {
            (&other.player, &other.before, its_topic, its_knows)
                == (&first.player, &first.before, topic, knows)
        };
        if views.names.is_empty() || !inner.iter().all(is_alike) {
            return None;
        }
        let mut values = Vec::from_iter(inner.iter().map(|(view, ..)| seen(view).1));
        values.sort();
        values.dedup();
        let such_as = if inner.len() as u64 == views.count { "" } else { ", for example" };
        let values = with(w, &seen(first).0, w.rows(&values, values.len() as u64, "or"));
        let when = self.when(first.before.as_ref()?, line, knows);
        Some(format!(
            "{} {} {values}{such_as}",
            escaped(&first.player),
            would(w, knows, &when, topic)
        ))
    }
}

fn effect(count: u64, is_stop: bool) -> String {
    let candidates = prose::counted(count as usize, "candidate");
    if is_stop {
        format!("So the dialogue stops here for {candidates}.")
    } else {
        format!("That drops {candidates}.")
    }
}
