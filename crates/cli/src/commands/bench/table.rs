//! The results in words: a row for each program on each input, and then a summary.

use sumprod_report::prose::{self, Column, counted};

use super::growth;
use super::record::{Measurement, ProgramResults, Record, Status};
use crate::output::printable;

/// A longer label pushes its row out of line, and that is all.
const WIDEST_COLUMN: usize = 200;

/// The widths of the columns, which are fixed before the first row is known.
pub struct RowLayout {
    input: usize,
    program: usize,
}

impl RowLayout {
    pub fn new<'a>(programs: impl Iterator<Item = &'a ProgramResults>, input_width: usize) -> Self {
        let program = programs.map(|program| prose::width(&program.label())).max().unwrap_or(0);
        Self {
            input: input_width.clamp("input".len(), WIDEST_COLUMN),
            program: program.clamp("program".len(), WIDEST_COLUMN),
        }
    }

    pub fn heading(&self) -> String {
        self.line("input", "program", figures(["median", "spread", "memory", "ratio", "judge"]))
    }

    /// The results are all on one input, but for those of a program that has failed the sample.
    pub fn rows(&self, results: &[(&ProgramResults, &Measurement)]) -> String {
        let best =
            results.iter().filter_map(|(_, result)| result.seconds).fold(f64::INFINITY, f64::min);
        let mut above = String::new();
        let rows = results.iter().map(|(program, result)| {
            let input = printable(&result.label());
            let is_repeated = std::mem::replace(&mut above, input.clone()) == input;
            self.line(
                if is_repeated { "" } else { &input },
                &program.label(),
                outcome(program, result, best),
            )
        });
        rows.collect()
    }

    fn line(&self, input: &str, program: &str, rest: String) -> String {
        let gaps = [prose::padding(input, self.input), prose::padding(program, self.program)];
        format!("{input}{}  {program}{}  {rest}", gaps[0], gaps[1]).trim_end().to_owned() + "\n"
    }
}

/// The heading and the rows of saved results.
pub fn all_rows(record: &Record) -> String {
    let inputs = record.inputs();
    let table = RowLayout::new(
        record.programs.iter(),
        inputs.iter().map(|input| prose::width(input)).max().unwrap_or(0),
    );
    let rows = inputs.iter().map(|input| {
        let results = record.programs.iter().filter_map(|one| Some((one, one.result_on(input)?)));
        table.rows(&Vec::from_iter(results))
    });
    table.heading() + &String::from_iter(rows)
}

fn figures([median, spread, memory, ratio, judge]: [&str; 5]) -> String {
    format!("{median:>8}  {spread:>6}  {memory:>7}  {ratio:>6}  {judge:<9}")
}

/// What a row says of `result`, where the fastest program took `best` seconds.
fn outcome(program: &ProgramResults, result: &Measurement, best: f64) -> String {
    let Some(seconds) = result.seconds else { return result.verdict.to_string() };
    let ratio = seconds / best;
    let figures = figures([
        &time(seconds),
        &format!("±{:.0}%", 100.0 * result.spread.unwrap_or(0.0) / seconds),
        &result.bytes.map(megabytes).unwrap_or_default(),
        &format!("{ratio:.*}", usize::from(ratio < 99.95)),
        &printable(result.judge.as_deref().unwrap_or("unchecked")),
    ]);
    let notes = [
        result.baseline.map(|old| format!("{:.2}× the baseline", seconds / old.seconds)),
        result.is_slower().then(|| "SLOWER".to_owned()),
        growth::is_mostly_start(program, seconds).then(|| "mostly start-up".to_owned()),
    ];
    format!("{figures}  {}", Vec::from_iter(notes.into_iter().flatten()).join(", "))
}

/// `1.5 ms`, `240 ms`, `2.4 s`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    format!("{value:.*} {unit}", usize::from(value < 9.95))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

/// What went wrong, how the results stand to the `baseline`, and last of all the ranking.
pub fn summary(record: &Record, baseline: Option<&Record>) -> String {
    let results = record
        .programs
        .iter()
        .flat_map(|program| program.all_results().map(move |result| (program, result)));
    let mut paragraphs =
        Vec::from_iter(results.clone().filter_map(|(program, result)| failure(program, result)));
    paragraphs.extend(baseline.map(|baseline| comparison(record, baseline)));
    let mut notes = String::from_iter(record.programs.iter().filter_map(partly_tested));
    if results.clone().any(|(_, result)| result.verdict == Status::Unchecked) {
        notes += "An output is unchecked where no other strategy takes the input.\n";
    }
    if record.programs.iter().any(|program| program.rank.is_some()) {
        notes +=
            "Start-up is a program's time on the contest's sample, and every time includes it.\n";
        notes += "The work grows as the size to the power of the exponent. It is shown once a program has\n";
        notes += "taken ten times its start-up time on three sizes.\n";
        notes += "Right programs are ranked by the largest input that they answered, then by their time on it.\n";
    }
    paragraphs.extend([notes, ranking(record)].into_iter().filter(|text| !text.is_empty()));
    format!("\n{}", paragraphs.join("\n"))
}

fn ranking(record: &Record) -> String {
    let programs = record.by_rank();
    let rows = programs.iter().filter_map(|program| {
        let last = program.measured().iter().rfind(|result| result.seconds.is_some());
        let cells = [
            Some(program.rank?.to_string()),
            Some(program.label()),
            last.map(|result| printable(&result.label())),
            last.and_then(|result| result.seconds).map(time),
            program.start_seconds().map(time),
            program.exponent.map(|exponent| format!("{exponent:.1}")),
        ];
        Some(cells.map(|cell| cell.unwrap_or("-".to_owned())))
    });
    let (left, right) = (Column::Left, Column::Right);
    let columns = [
        right("rank"),
        left("program"),
        left("largest input"),
        right("time"),
        right("start-up"),
        right("exponent"),
    ];
    match programs.first().and_then(|best| best.rank) {
        Some(_) => prose::Table::new(columns, rows).to_string(),
        None => "No program was found to be right.\n".to_owned(),
    }
}

fn failure(program: &ProgramResults, result: &Measurement) -> Option<String> {
    let detail = result.detail.as_ref().filter(|_| result.verdict != Status::TooLarge)?;
    let (input, verdict) = (printable(&result.label()), result.verdict);
    Some(format!("{} on `{input}`: {verdict}\n    {}\n", program.label(), printable(detail)))
}

fn partly_tested(program: &ProgramResults) -> Option<String> {
    let precheck =
        program.precheck.filter(|test| test.passed < test.cases && program.fault().is_none())?;
    let (name, passed, cases) = (program.label(), precheck.passed, precheck.cases);
    Some(format!("{name} passed {passed} of {cases} tests, and was too slow for the rest.\n"))
}

fn comparison(record: &Record, baseline: &Record) -> String {
    let other = baseline.machine.as_ref().filter(|&old| Some(old) != record.machine.as_ref());
    let machine = other.map(|old| {
        format!("The baseline is from another machine: {}.\n", printable(&old.to_string()))
    });
    let programs = record.programs.iter().map(|program| {
        let compared = program.results.iter().filter(|result| result.baseline.is_some()).count();
        let slower = program.results.iter().filter(|result| result.is_slower()).count();
        let (name, inputs) = (program.label(), counted(compared, "input"));
        match (compared, slower) {
            (0, _) => format!("{name} was not compared with the baseline.\n"),
            (_, 0) => {
                format!("{name} is no slower than the baseline, beyond noise, on {inputs}.\n")
            }
            _ => {
                format!("{name} is SLOWER than the baseline, or fails, on {slower} of {inputs}.\n")
            }
        }
    });
    machine.into_iter().chain(programs).collect()
}
