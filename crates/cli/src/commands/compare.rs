//! `sumprod compare`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use sumprod::crosscheck::{Difference, Disagreement, Failure, Fault};
use sumprod::race::{Clock, Questioning, Tallies};
use sumprod::{Question, Solver, Strategy, strategies};
use sumprod_judge::Contest;
use sumprod_report::{json, race};

use crate::meter::Meter;
use crate::options::QuestionOptions;
use crate::rules::RuleOptions;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    questions: Questions,

    /// Print a JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Questions {
    /// Compare on UVa 1657 cases: `N M` on each line
    Uva(File),
    /// Compare on BJOI2018 cases: `s Alice|Bob t` on each line
    Bjoi(File),
    /// Compare on any game and dialogue
    Solve(QuestionOptions),
}

#[derive(clap::Args)]
struct File {
    /// The cases, one a line [default: standard input]
    file: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,
}

/// The status if some answer could not be compared. It is that of any other input that we cannot take.
const UNCHECKED: u8 = 2;

/// A question, and how the user wrote it.
type Input = (String, Question);

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let read = |contest: Contest, File { file, rules }: &File| {
        let cases = input::read_all(&rules.problem(contest)?, file.as_deref())?;
        anyhow::Ok(cases.iter().map(|case| (case.to_string(), case.question())).collect())
    };
    let mut inputs: Vec<Input> = match &args.questions {
        Questions::Uva(file) => read(Contest::Uva, file)?,
        Questions::Bjoi(file) => read(Contest::Bjoi, file)?,
        Questions::Solve(options) => options.question().map(|q| vec![(q.to_string(), q)])?,
    };
    let solver = Solver::new();
    for (input, question) in &inputs {
        solver.accepts(question).with_context(|| input.clone())?;
    }
    gather_by_game(&mut inputs);
    let mut out = Vec::new();
    let code = compare(strategies::compiled(), &inputs, args.json, &mut out)?;
    output::print(out)?;
    Ok(code)
}

/// Moves each input up to the first about the same game, so that they share their work.
fn gather_by_game(inputs: &mut [Input]) {
    let mut first_place = HashMap::new();
    for (place, (_, question)) in inputs.iter().enumerate() {
        first_place.entry(question.game()).or_insert(place);
    }
    inputs.sort_by_cached_key(|(_, question)| first_place[&question.game()]);
}

fn compare(
    strategies: &[&dyn Strategy],
    inputs: &[Input],
    as_json: bool,
    out: &mut impl Write,
) -> anyhow::Result<ExitCode> {
    let tallies = match tallies_of(strategies, inputs) {
        Ok(tallies) => tallies,
        Err(failure) => {
            let found = failure.disagreement().with_context(|| failure.to_string())?;
            let input = inputs.iter().find(|(_, question)| *question == found.question);
            write_disagreement(input.map_or("", |(text, _)| text), found, as_json, out)?;
            return Ok(ExitCode::FAILURE);
        }
    };
    if as_json {
        json::write(out, &race::json(&tallies))?;
    } else {
        let doubt = race::doubt(&tallies).map(|doubt| format!("{doubt}\n")).unwrap_or_default();
        writeln!(out, "{}{doubt}{}", race::table(&tallies), race::verdict(&tallies))?;
    }
    Ok(if tallies.unchecked == 0 { ExitCode::SUCCESS } else { ExitCode::from(UNCHECKED) })
}

fn tallies_of(strategies: &[&dyn Strategy], inputs: &[Input]) -> Result<Tallies, Failure> {
    let meter = Meter::new();
    let mut questioning = Questioning::new(strategies, Clock::SYSTEM, meter.progress());
    for (input, question) in inputs {
        meter.during(input, || questioning.ask(question))?;
    }
    meter.progress().begin(0);
    meter.during("timing the strategies", || questioning.finish())
}

fn write_disagreement(
    input: &str,
    found: &Disagreement,
    as_json: bool,
    out: &mut impl Write,
) -> std::io::Result<()> {
    if !as_json {
        return writeln!(out, "The strategies disagree on {input}\n{found}");
    }
    let (reference, difference) = match &found.fault {
        Fault::Differs { reference, difference } => (Some(reference), difference.clone()),
        _ => (None, Difference::default()),
    };
    let found = json!({
        "input": input,
        "strategy": found.strategy,
        "reference": reference,
        "missing": json::pairs(&difference.missing),
        "extra": json::pairs(&difference.extra),
        "repeated": json::pairs(&difference.repeated),
        "fault": found.fault.to_string(),
        "command": found.command(),
    });
    json::write(out, &json!({ "agree": false, "disagreement": found }))
}

#[cfg(test)]
mod tests {
    use sumprod::{Error, Pair};
    use sumprod_judge::Case;

    use super::*;

    struct DropsOne;

    impl Strategy for DropsOne {
        fn name(&self) -> &str {
            "drops-one"
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            Ok(sumprod::solve(question)?.into_iter().skip(1).collect())
        }
    }

    #[test]
    fn a_disagreement_shows_the_input_and_the_pairs() {
        let inputs = [9, 4].map(|m| (format!("10 {m}"), Case::uva(10, m).unwrap().question()));
        for (as_json, expected) in [(false, "missing (2, 5)"), (true, r#""missing":[[2,5]]"#)] {
            let mut out = Vec::new();
            let code = compare(&[strategies::compiled()[0], &DropsOne], &inputs, as_json, &mut out);
            assert_eq!(code.unwrap(), ExitCode::FAILURE);
            let out = String::from_utf8(out).unwrap();
            assert!(out.contains("10 4") && out.contains(expected), "{out}");
        }
    }
}
