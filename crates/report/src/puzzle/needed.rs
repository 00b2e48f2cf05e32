//! Which lines a puzzle needs, in words.

use std::io::{self, Write};

use sumprod::puzzle::{Invention, Need, Shorter, Stop};

use super::text::{answers_in_brief, headline, row};
use crate::prose;

/// Two lines for each `say`.
pub fn needed(out: &mut impl Write, needs: &[Need]) -> io::Result<()> {
    for need in needs {
        let verdict = match need.is_needed() {
            Some(true) => "is needed",
            Some(false) => "is not needed",
            None => "cannot be judged",
        };
        writeln!(out, "Line {} {verdict}: {}", need.line.number, need.line.text)?;
        match &need.without {
            Ok(shorter) => writeln!(out, "  Without it, {}.", change(shorter))?,
            Err(error) => {
                let at = error.location.as_ref().map(|at| format!(" on line {}", at.line));
                let (at, cause) = (at.unwrap_or_default(), &error.message);
                writeln!(out, "  Without it, there is an error{at}: {cause}.")?;
            }
        }
    }
    match (needs.len(), needless(needs).len()) {
        (0, _) => writeln!(out, "There is no `say` to leave out."),
        _ if has_no_answer(needs) => {
            writeln!(out, "No line can be judged, as the puzzle has no answer.")
        }
        (_, 2..) => writeln!(out, "Each line was left out alone. Delete one, and then look again."),
        _ => Ok(()),
    }
}

fn change(shorter: &Shorter) -> String {
    let Shorter { has_other_answers, count, answers, moved_stop, lost_stop, .. } = shorter;
    if let (false, Some(candidate)) = (has_other_answers, lost_stop) {
        return format!("{} no longer reaches the `repeat`", row(candidate));
    }
    match (has_other_answers, count, moved_stop) {
        (true, 0, _) => "there is no answer".to_owned(),
        (true, 1, _) => format!("there is one answer: {}", answers_in_brief(answers, 1)),
        (true, ..) => format!("there are {count} answers: {}", answers_in_brief(answers, *count)),
        (_, _, Some((candidate, Some(Stop { round, line, .. })))) => {
            format!("the `repeat` stops in round {round} at line {line} for {}", row(candidate))
        }
        (_, _, Some((candidate, None))) => {
            format!("the `repeat` never stops for {}", row(candidate))
        }
        (_, 0, None) => "there is still no answer".to_owned(),
        (_, 1, None) => "the answer is the same".to_owned(),
        (.., None) => "the answers are the same".to_owned(),
    }
}

/// The numbers of the lines that are not needed.
pub fn needless(needs: &[Need]) -> Vec<usize> {
    let needless = needs.iter().filter(|need| need.is_needed() == Some(false));
    needless.map(|need| need.line.number).collect()
}

fn has_no_answer(needs: &[Need]) -> bool {
    needs.iter().flat_map(|need| &need.without).any(|shorter| !shorter.had_answer)
}

/// The numbers of the lines without which the puzzle could not be solved, if it has an answer.
pub fn unjudged(needs: &[Need]) -> Vec<usize> {
    if has_no_answer(needs) {
        return Vec::new();
    }
    needs.iter().filter(|need| need.is_needed().is_none()).map(|need| need.line.number).collect()
}

/// Which lines are not needed, and which could not be judged, in a sentence or two.
pub fn in_brief(needs: &[Need]) -> String {
    if needs.is_empty() || has_no_answer(needs) {
        return String::new();
    }
    let unjudged = unjudged(needs);
    let verdict = match &needless(needs)[..] {
        [] if unjudged.is_empty() => "Every line is needed.".to_owned(),
        [] => String::new(),
        [only] => format!("Line {only} is not needed: the result is the same without it."),
        lines => format!(
            "Lines {} are not needed: the result is the same without any one of them.",
            prose::list_with(lines, None)
        ),
    };
    let doubt = match &unjudged[..] {
        [] => return verdict,
        [only] => format!("line {only} is"),
        lines => format!("lines {} are", prose::list_with(lines, None)),
    };
    let sentences = format!("{verdict} The search could not judge whether {doubt} needed.");
    sentences.trim_start().to_owned()
}

/// What is wrong with an invention that is not sound.
pub fn miss(invention: &Invention) -> String {
    let needless = invention
        .needless
        .iter()
        .map(|line| format!("line {} of the pool (`{}`)", line.number, line.text));
    let fault = match (Vec::from_iter(needless), invention.has_secret_answer) {
        (_, false) => ", and none that is as `secretly` says".to_owned(),
        (lines, true) if lines.is_empty() => String::new(),
        (lines, true) => format!(", and does not need {}", prose::list_with(lines, None)),
    };
    let answers = headline(&invention.solution.answers);
    format!("no puzzle was found within the limit on work; the nearest miss has {answers}{fault}")
}

/// What to try after a miss with a list of this `size`.
pub fn advice(invention: &Invention, size: usize) -> &'static str {
    /// Each line must drop some choices, and a player who does not know needs two that look alike.
    const SHORT_FOR_A_LINE: usize = 4;
    if !lines_to_keep(invention).is_empty() {
        "its only fault is what is said needlessly, which you can delete from the pool, or keep"
    } else if size <= SHORT_FOR_A_LINE * invention.needs.len() {
        "the list may be too short for this dialogue, so ask for more choices"
    } else {
        "one may still exist, so try another number of choices, or a shorter dialogue"
    }
}

/// The pool's lines that would make a miss sound if they were kept.
pub fn lines_to_keep(invention: &Invention) -> Vec<usize> {
    let is_only_fault = invention.solution.answers.rows().len() == 1 && invention.has_secret_answer;
    invention.needless.iter().map(|line| line.number).filter(|_| is_only_fault).collect()
}
