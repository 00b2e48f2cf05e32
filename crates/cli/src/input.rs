//! Reading the files that a user names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use sumprod_judge::{Case, Cases, InputError, Problem};

/// Opens a file, or standard input for none or `-`. Also returns its name for messages.
pub fn open(file: Option<&Path>) -> anyhow::Result<(String, Box<dyn Read>)> {
    let Some(path) = file.filter(|&path| path != "-") else {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    };
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// Every case of a file, for the commands that need them all before they begin.
pub fn read_all(problem: &Problem, file: Option<&Path>) -> anyhow::Result<Vec<Case>> {
    const MOST: usize = 1_000_000;
    let (name, input) = open(file)?;
    let mut cases = Vec::new();
    for case in Cases::new(problem.clone(), input) {
        let (line, case) = case.map_err(|error| in_file(&name, error))?;
        ensure!(cases.len() < MOST, "{name}: line {line}: this command takes at most {MOST} cases");
        cases.push(case);
    }
    ensure!(!cases.is_empty(), "{name} has no cases");
    Ok(cases)
}

/// Says which file an error is about, and keeps a failed read or write recognisable.
pub fn in_file(name: &str, error: InputError) -> anyhow::Error {
    match error {
        InputError::Io(error) => anyhow::Error::new(error),
        _ => error.into(),
    }
    .context(name.to_owned())
}
