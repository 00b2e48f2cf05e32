//! The results as `--json` prints them and `--save` stores them. Only this module knows that shape.

mod mend;
mod shape;

use std::io::{self, Read};

use serde::Deserialize;
use sumprod::timing::{Ratio, Trend};

use self::shape::{Entry, File, Program, REVISION, Tests, ToBaseline, VERSION, Verdict};
use super::growth::Growth;
use super::measurement::{ALL_THE_TESTS, Change, Compared, Failed, InputName, Measurement, Timed};
use super::results::{Results, Row};
use crate::{Contest, Error, lines};

const MOST_BYTES: u64 = 16 << 20;

const VERDICTS: [(Trend, Verdict); 4] = [
    (Trend::Unchanged, Verdict::Unchanged),
    (Trend::Faster, Verdict::Faster),
    (Trend::TooNoisy, Verdict::TooNoisy),
    (Trend::Slower, Verdict::Slower),
];

impl Results {
    /// One line of JSON.
    pub fn to_json(&self) -> String {
        let file = File {
            version: VERSION,
            revision: Some(REVISION),
            problem: self.contest.to_string(),
            rules: self.rules.clone(),
            turns: self.turns,
            batch: Some(self.batch),
            tests: Some(self.tests),
            ranked: self.ranked,
            machine: self.machine.clone(),
            programs: self.rows.iter().map(Program::of).collect(),
        };
        serde_json::to_string(&file).expect("every key is a string") + "\n"
    }

    /// Reads what `sumprod bench --save` has written, in any version of sumprod.
    ///
    /// # Errors
    ///
    /// If it is something else, or has been damaged.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let mut file = parse(file)?;
        let unknown = || Error::Unusable(format!("`{}` is no contest", file.problem));
        let contest = Contest::by_name(&file.problem).ok_or_else(unknown)?;
        if file.revision.is_none() {
            mend::mend(&mut file, &contest.problem());
        }
        let File { rules, turns, ranked, machine, .. } = file;
        let (Some(batch @ 1..), Some(tests)) = (file.batch, file.tests) else {
            return Err(Error::Unusable("it does not say what its tests were".to_owned()));
        };
        let mut rows = Vec::new();
        for program in file.programs {
            let cause = format!("it holds a result for `{}` that no run could give", program.name);
            rows.push(program.into_row().ok_or(Error::Unusable(cause))?);
        }
        Ok(Self { contest, rules, turns, batch, tests, ranked, machine, rows })
    }
}

fn parse(file: impl Read) -> Result<File, Error> {
    /// Read first, as a later format may differ in all else.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // PowerShell saves the output of `--json` as UTF-16.
    let text = io::read_to_string(lines::decoded(file).take(MOST_BYTES + 1))?;
    if text.len() as u64 > MOST_BYTES {
        return Err(Error::Unusable(format!("it is over {} MiB", MOST_BYTES >> 20)));
    }
    let not_ours =
        |error| Error::Unusable(format!("it is not what `sumprod bench --save` writes: {error}"));
    let Versioned { version } = serde_json::from_str(&text).map_err(not_ours)?;
    if version != VERSION {
        let cause = format!("it has version {version}, and this sumprod reads version {VERSION}");
        return Err(Error::Unusable(cause));
    }
    serde_json::from_str(&text).map_err(not_ours)
}

impl Program {
    fn of(row: &Row) -> Self {
        let baseline = |label: &str| row.change_on(label).map(ToBaseline::of);
        let entry = |result: &Measurement| Entry {
            baseline: baseline(&result.input().label),
            ..Entry::of(result)
        };
        let failure = row.failure.clone().map(|failed| entry(&Measurement::Failed(failed)));
        let mut results: Vec<Entry> = row.growth.results.iter().map(entry).collect();
        if results.is_empty() {
            results.extend(failure.clone());
        }
        Self {
            name: row.name.clone(),
            kind: Some(row.kind),
            standard: row.standard.clone(),
            rank: row.rank,
            ratio: row.ratio().map(|ratio| ratio.value),
            ratio_range: row.ratio().and_then(|ratio| ratio.range),
            too_busy: row.is_rank_in_doubt,
            failure,
            exponent: row.growth.exponent,
            why_no_exponent: row.growth.why_no_exponent.clone(),
            precheck: row.tested,
            tests: row.test_cost.map(|cost| Tests { cost, baseline: baseline(ALL_THE_TESTS) }),
            ranked: row.ranked.as_ref().map(entry),
            start: row.growth.start.as_ref().map(Entry::of),
            results,
            run: None,
        }
    }

    /// `None` if any of it could not have been measured.
    fn into_row(mut self) -> Option<Row> {
        let changes = self.changes()?;
        // A program that has no times has its failure as its only result.
        if let ([only], Some(failure)) = (&self.results[..], &self.failure)
            && (only.seconds, &only.input) == (None, &failure.input)
        {
            self.results.clear();
        }
        let read =
            |entry: Option<Entry>| entry.map_or(Some(None), |entry| entry.measurement().map(Some));
        let failure = match read(self.failure)? {
            Some(measurement) => Some(measurement.failed()?.clone()),
            None => None,
        };
        let growth = Growth {
            start: read(self.start)?,
            results: self.results.into_iter().map(Entry::measurement).collect::<Option<_>>()?,
            exponent: self.exponent,
            why_no_exponent: self.why_no_exponent,
        };
        let test_cost = self.tests.map(|tests| tests.cost);
        let is_believable = self.exponent.is_none_or(|exponent| exponent.abs() < 1e3)
            && test_cost.is_none_or(|cost| {
                [cost.cpu_seconds, cost.slowest_seconds].iter().all(is_a_time)
                    && cost.yardstick.iter().all(is_a_divisor)
            });
        is_believable.then_some(Row {
            name: self.name,
            kind: self.kind?,
            failure,
            standard: self.standard,
            rank: self.rank,
            is_rank_in_doubt: self.too_busy,
            ranked: read(self.ranked)?,
            tested: self.precheck,
            test_cost,
            growth,
            changes,
        })
    }

    fn changes(&self) -> Option<Vec<Change>> {
        let entries = self.ranked.iter().chain(&self.results).chain(&self.failure);
        let on_inputs = entries.filter_map(|entry| Some((&entry.input[..], entry.baseline?)));
        let on_tests = self.tests.iter().filter_map(|tests| Some((ALL_THE_TESTS, tests.baseline?)));
        let all = on_inputs.chain(on_tests).map(|(input, baseline)| baseline.change(input));
        let mut changes: Vec<Change> = all.collect::<Option<_>>()?;
        // The failure may stand among the results too.
        changes.dedup();
        Some(changes)
    }
}

impl Entry {
    fn of(measurement: &Measurement) -> Self {
        let InputName { size, cases, label } = measurement.input().clone();
        let verdict = measurement.verdict();
        let blank = Self { size, cases: Some(cases), input: label, verdict, ..Self::default() };
        match measurement.clone() {
            Measurement::Failed(failed) => {
                Self { detail: failed.detail, report: failed.report, ..blank }
            }
            Measurement::Timed(timed) => Self {
                judge: timed.judge,
                seconds: Some(timed.seconds),
                spread: timed.spread,
                cpu_seconds: Some(timed.cpu_seconds),
                ratio: timed.ratio.map(|ratio| ratio.value),
                ratio_range: timed.ratio.and_then(|ratio| ratio.range),
                bytes: timed.bytes,
                runs: timed.runs,
                cpu_runs: timed.cpu_runs,
                yardstick: timed.yardstick,
                ..blank
            },
        }
    }

    /// `None` if it could not have been measured.
    fn measurement(self) -> Option<Measurement> {
        if !self.is_believable() {
            return None;
        }
        let input = InputName { size: self.size, cases: self.cases?, label: self.input };
        let Some(seconds) = self.seconds else {
            let status = serde_json::from_value(self.verdict.into()).ok()?;
            return Some(Measurement::Failed(Failed {
                input,
                status,
                detail: self.detail,
                report: self.report,
            }));
        };
        let timed = Measurement::Timed(Timed {
            input,
            judge: self.judge,
            seconds,
            spread: self.spread,
            runs: self.runs,
            cpu_seconds: self.cpu_seconds?,
            cpu_runs: self.cpu_runs,
            ratio: self.ratio.map(|ratio| Ratio::new(ratio, self.ratio_range)),
            bytes: self.bytes,
            yardstick: self.yardstick,
        });
        (timed.verdict() == self.verdict).then_some(timed)
    }

    fn is_believable(&self) -> bool {
        let mut times =
            self.runs.iter().chain(&self.cpu_runs).chain(&self.spread).chain(&self.cpu_seconds);
        self.size > 0
            && self.seconds.iter().chain(&self.yardstick).all(is_a_divisor)
            && times.all(is_a_time)
            && are_ratios(self.ratio, self.ratio_range)
    }
}

impl ToBaseline {
    fn of(&Change { saved_seconds, now, .. }: &Change) -> Self {
        let found = VERDICTS.iter().find(|(trend, _)| Some(*trend) == now.map(|now| now.trend));
        let verdict = found.map_or(Verdict::Fails, |&(_, verdict)| verdict);
        Self {
            seconds: saved_seconds,
            slower: matches!(verdict, Verdict::Slower | Verdict::Fails),
            verdict: Some(verdict),
            now_seconds: now.map(|now| now.seconds),
            ratio: now.map(|now| now.ratio.value),
            ratio_range: now.and_then(|now| now.ratio.range),
        }
    }

    /// `None` if it could not have been measured.
    fn change(self, input: &str) -> Option<Change> {
        let verdict = self.verdict?;
        let now = match VERDICTS.iter().find(|&&(_, other)| other == verdict) {
            Some(&(trend, _)) => {
                let ratio = Ratio::new(self.ratio?, self.ratio_range);
                Some(Compared { seconds: self.now_seconds?, ratio, trend })
            }
            None => None,
        };
        let is_believable = self.now_seconds.iter().chain([&self.seconds]).all(is_a_time)
            && are_ratios(self.ratio, self.ratio_range);
        is_believable.then(|| Change { input: input.to_owned(), saved_seconds: self.seconds, now })
    }
}

fn are_ratios(ratio: Option<f64>, range: Option<[f64; 2]>) -> bool {
    ratio.into_iter().chain(range.into_iter().flatten()).all(|ratio| (1e-9..1e15).contains(&ratio))
}

fn is_a_time(seconds: &f64) -> bool {
    (0.0..1e9).contains(seconds)
}

/// Any time can be divided by such a one.
fn is_a_divisor(seconds: &f64) -> bool {
    (1e-9..1e9).contains(seconds)
}
