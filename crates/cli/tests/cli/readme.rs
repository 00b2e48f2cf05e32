//! Runs the `console` examples of the README and the manual, and compares what they print.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use sumprod::strategies;

use crate::BINARY;

/// Each command after a `$` in a `console` block, with the lines under it.
fn examples(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let split = examples.map(|example| {
        let example = example.replace("\\\n", "");
        let (command, output) = example.split_once('\n').unwrap_or((&example, ""));
        (command.to_owned(), output.trim_end().to_owned())
    });
    split.collect()
}

#[test]
fn examples_print_what_the_pages_show() {
    let readme = Path::new(env!("CARGO_MANIFEST_DIR")).join(env!("CARGO_PKG_README"));
    let root = readme.parent().unwrap();
    let mut pages = vec![readme.clone()];
    pages.extend(fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let examples = pages.iter().flat_map(|page| examples(&fs::read_to_string(page).unwrap()));
    let mut examples: Vec<_> = examples.collect();
    if strategies::compiled().len() < strategies::NAMES.len() {
        // The later ones show the default build.
        examples.truncate(1);
    }
    assert!(!examples.is_empty());
    for (command, expected) in examples {
        let command = command.replace("cargo run --release -q --", "sumprod");
        let script = format!("sumprod() {{ '{BINARY}' \"$@\"; }}; exec 2>&1; {command}");
        let output = Command::new("sh").args(["-c", &script]).current_dir(root).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), expected, "{command}");
    }
}
