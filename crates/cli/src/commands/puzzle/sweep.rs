//! `sumprod puzzle --sweep`.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{bail, ensure};
use serde_json::json;
use sumprod::puzzle::{Interval, Puzzle, limits};
use sumprod_report::puzzle::{json, text};

use super::Args;
use crate::meter::Meter;
use crate::options::range;

/// A parameter and its values.
#[derive(Clone)]
pub struct Sweep {
    name: String,
    values: RangeInclusive<i64>,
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
    let mut count = 1u64;
    for Sweep { name, values } in &args.sweep {
        ensure!(
            args.set.iter().all(|(set, _)| set != name),
            "{name} is given to both --set and --sweep"
        );
        puzzle.clone().set(name, 0)?;
        count = count.saturating_mul(values.size_hint().0 as u64);
    }
    let most = limits::SWEEP_VALUES;
    ensure!(
        outer.is_none() || count <= most,
        "a sweep takes at most {most} values, or pairs of values"
    );

    let mut printer = Printer { args, outer, inner, out, printed: 0, written: Ok(()) };
    let mut sweep_at = |value: Option<i64>| {
        let (mut puzzle, at) = (puzzle.clone(), outer.map(|outer| &outer.name).zip(value));
        at.map_or(Ok(()), |(name, value)| puzzle.set(name, value))?;
        if printer.written.is_err() {
            return Ok(());
        }
        let print = |interval| meter.aside(|| printer.print(value, &interval));
        puzzle.sweep(&inner.name, inner.values.clone(), print).map_err(|mut error| {
            if let Some((name, value)) = at {
                // It begins with the value of the other parameter.
                error.message =
                    error.message.replacen("with ", &format!("with {name} = {value} and "), 1);
            }
            error
        })
    };
    let swept = meter.during(format_args!("sweeping {}", inner.name), || match outer {
        Some(outer) => outer.values.clone().try_for_each(|value| sweep_at(Some(value))),
        None => sweep_at(None),
    });
    meter.aside(|| printer.finish(swept.is_ok()))?;
    Ok(swept?)
}

/// Writes each interval as it closes. The JSON is whole even if a later value fails.
struct Printer<'a, W> {
    args: &'a Args,
    outer: Option<&'a Sweep>,
    inner: &'a Sweep,
    out: &'a mut W,
    printed: u64,
    written: io::Result<()>,
}

impl<W: Write> Printer<'_, W> {
    fn print(&mut self, outer: Option<i64>, interval: &Interval) -> ControlFlow<()> {
        if !self.args.unique || interval.answers.rows().len() == 1 {
            self.written = self.write(outer, interval);
            self.printed += 1;
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn write(&mut self, outer: Option<i64>, interval: &Interval) -> io::Result<()> {
        if self.args.json {
            if self.printed == 0 { self.open_json() } else { write!(self.out, ",") }?;
            return Ok(serde_json::to_writer(&mut *self.out, &json::interval_at(outer, interval))?);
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
