//! `sumprod puzzle --sweep`.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{bail, ensure};
use serde_json::json;
use sumprod::puzzle::{Interval, Puzzle};
use sumprod_report::puzzle::{json, text};

use super::Args;
use crate::meter::Meter;
use crate::options::range;

/// The most values in the answers and stops of a sweep's JSON, which is then some 100 MB.
const MOST_JSON_VALUES: usize = 20_000_000;

/// A parameter and its values.
#[derive(Clone)]
pub struct Sweep {
    name: String,
    values: RangeInclusive<i64>,
}

impl Sweep {
    fn range(&self) -> (&str, RangeInclusive<i64>) {
        (&self.name, self.values.clone())
    }
}

pub fn parse(text: &str) -> Result<Sweep, String> {
    let (name, values) =
        text.split_once('=').ok_or("expected a name and a range, such as N=60..1700")?;
    Ok(Sweep { name: name.trim().to_owned(), values: range(values)? })
}

/// Of two parameters, the second is swept for each value of the first.
pub fn run(
    args: &Args,
    puzzle: &Puzzle,
    meter: &Meter,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let (outer, inner) = match &args.sweep[..] {
        [inner] => (None, inner),
        [outer, inner] if outer.name == inner.name => bail!("{} is swept twice", inner.name),
        [outer, inner] => (Some(outer), inner),
        _ => bail!("at most two parameters can be swept"),
    };
    for Sweep { name, .. } in &args.sweep {
        ensure!(
            args.set.iter().all(|(set, _)| set != name),
            "{name} is given to both --set and --sweep"
        );
    }

    let mut printer = Printer { args, outer, inner, out, printed: 0, values: 0, written: Ok(()) };
    let print = |outer, interval| meter.aside(|| printer.print(outer, &interval));
    let swept = meter.during(format_args!("sweeping {}", inner.name), || {
        puzzle.sweep(outer.map(Sweep::range), inner.range(), print)
    });
    let is_too_long = printer.values > MOST_JSON_VALUES;
    meter.aside(|| printer.finish(swept.is_ok() && !is_too_long))?;
    ensure!(
        !is_too_long,
        "the JSON would hold over {MOST_JSON_VALUES} values; narrow the sweep, or add --unique"
    );
    Ok(swept?)
}

/// Writes each interval as it closes. The JSON is whole even if a later value fails.
struct Printer<'a, W> {
    args: &'a Args,
    outer: Option<&'a Sweep>,
    inner: &'a Sweep,
    out: &'a mut W,
    printed: u64,
    /// How many values the JSON holds.
    values: usize,
    written: io::Result<()>,
}

impl<W: Write> Printer<'_, W> {
    fn print(&mut self, outer: Option<i64>, interval: &Interval) -> ControlFlow<()> {
        if !self.args.unique || interval.answers.rows().len() == 1 {
            let rows = interval.answers.rows().len()
                + interval.stops.as_ref().map_or(0, |stops| stops.iter().len());
            self.values += if self.args.json { rows * interval.answers.names().len() } else { 0 };
            if self.values > MOST_JSON_VALUES {
                return ControlFlow::Break(());
            }
            self.written = self.write(outer, interval);
            self.printed += 1;
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn write(&mut self, outer: Option<i64>, interval: &Interval) -> io::Result<()> {
        if self.args.json {
            if self.printed == 0 { self.open_json() } else { write!(self.out, ",") }?;
            return Ok(serde_json::to_writer(&mut *self.out, &json::interval(outer, interval))?);
        }
        if let Some((sweep, value)) = self.outer.zip(outer) {
            write!(self.out, "{} = {value}, ", sweep.name)?;
        }
        text::interval(self.out, &self.inner.name, interval)?;
        self.out.flush()
    }

    fn open_json(&mut self) -> io::Result<()> {
        write!(self.out, "{{\"parameter\":{},", json!(self.inner.name))?;
        if let Some(outer) = self.outer {
            write!(self.out, "\"outer_parameter\":{},", json!(outer.name))?;
        }
        write!(self.out, "\"intervals\":[")
    }

    fn finish(mut self, is_complete: bool) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(()))?;
        match (self.args.json, self.printed) {
            (true, 1..) => writeln!(self.out, "]}}"),
            (true, 0) if is_complete => self.open_json().and_then(|()| writeln!(self.out, "]}}")),
            (false, 0) if is_complete => writeln!(self.out, "No value gives exactly one answer."),
            _ => Ok(()),
        }
    }
}
