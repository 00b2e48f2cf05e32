//! Calls `sumprod bench` and criterion, and puts their figures in `docs/performance.md`.

mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::root;

#[derive(clap::Args)]
pub struct Args {
    /// Also measure this program, which reads a contest's input and writes its output. The samples
    /// tell which contest. May be repeated
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,

    /// Write performance.md and its charts here [default: docs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let out = args.out.clone().unwrap_or_else(|| root().join("docs"));
    fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
    let solution = build_solution()?;
    let ours = |contest| ("solution.rs", format!("'{}' {contest}", solution.display()));
    let (mut uva, mut bjoi) = (vec![ours("uva")], vec![ours("bjoi")]);
    for command in &args.peer {
        let peer = (command.as_str(), command.clone());
        if answers("uva --sizes 10 --turns 4", &peer)? {
            uva.push(peer);
        } else if answers("bjoi --sizes 5 --turns 2", &peer)? {
            bjoi.push(peer);
        } else {
            bail!("`{command}` answers neither the UVa sample nor the BJOI sample");
        }
    }

    let headline = "--strategy sparse --time-limit 120";
    let headlines = [
        bench(&format!("uva {headline} --turns 10 --sizes 10000"), &uva, None)?,
        bench(&format!("bjoi {headline} --turns 15 --sizes 180"), &bjoi, None)?,
    ];
    let growing = [
        ("UVa", bench("uva", &uva, Some(&out.join("performance.svg")))?),
        ("BJOI", bench("bjoi", &bjoi, Some(&out.join("performance-bjoi.svg")))?),
        ("UVa, dense", bench("uva --turns 1", &uva, None)?),
    ];
    let criterion = "--package sumprod-benches --bench ranges --bench puzzles";
    let in_process = output(cargo("bench", &format!("{criterion} -- --output-format bencher"))?)?;

    let old = fs::read_to_string(root().join("docs/performance.md"))?;
    let version = output(crate::cargo("--version"))?;
    let new = page::rewrite(&old, &version, &headlines, &growing, &in_process)?;
    crate::write_whole(&out.join("performance.md"), &new)?;
    Ok(writeln!(io::stderr(), "Wrote performance.md and its charts in {}", out.display())?)
}

/// A name and a command.
type Peer<'a> = (&'a str, String);

/// Builds the baseline that is in the repository, as a judge would.
fn build_solution() -> Result<PathBuf> {
    let program =
        crate::target_folder()?.join("solution").with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition=2024", "crates/cli/examples/solution.rs", "-o"]).arg(&program);
    crate::run(rustc.current_dir(root()))?;
    Ok(program)
}

/// Whether `peer` is right on the one input that `arguments` name.
fn answers(arguments: &str, peer: &Peer) -> Result<bool> {
    let record =
        bench(&format!("{arguments} --strategy sparse"), std::slice::from_ref(peer), None)?;
    Ok(record["programs"][1]["results"][0]["verdict"] == "ok")
}

/// The results of `sumprod bench`.
fn bench(arguments: &str, peers: &[Peer], chart: Option<&Path>) -> Result<Value> {
    writeln!(io::stderr(), "$ sumprod bench {arguments}")?;
    let sumprod = "--quiet --release --package sumprod-cli --bin sumprod";
    let mut command = cargo("run", &format!("{sumprod} -- bench --json {arguments}"))?;
    command.args(
        peers.iter().flat_map(|(name, peer)| [format!("--name={name}"), format!("--peer={peer}")]),
    );
    if let Some(chart) = chart {
        command.arg("--svg").arg(chart);
    }
    let run = command.stderr(Stdio::inherit()).output()?;
    // The status 1 tells of a wrong answer. From a peer, that belongs on the page.
    ensure!(matches!(run.status.code(), Some(0 | 1)), "`sumprod bench {arguments}` failed");
    let record: Value = serde_json::from_slice(&run.stdout)?;
    for ours in page::items(&record["programs"]).filter(|program| program["kind"] == "strategy") {
        let wrong = page::items(&ours["results"]).find(|r| r["verdict"] == "wrong answer");
        ensure!(wrong.is_none(), "{} gave a wrong answer: {}", ours["name"], wrong.unwrap_or(ours));
    }
    Ok(record)
}

/// A Cargo command in the user's folder, from which peers and `CARGO_TARGET_DIR` are found.
fn cargo(subcommand: &str, arguments: &str) -> Result<Command> {
    let mut command = crate::cargo(subcommand);
    command.arg("--manifest-path").arg(root().join("Cargo.toml"));
    command.args(arguments.split_whitespace()).current_dir(env::current_dir()?);
    Ok(command)
}

fn output(mut command: Command) -> Result<String> {
    let run = command.stderr(Stdio::inherit()).output()?;
    ensure!(run.status.success(), "{command:?} failed");
    Ok(String::from_utf8(run.stdout)?)
}
