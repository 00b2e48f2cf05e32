//! Calls `sumprod bench` and criterion, and puts their figures in `docs/performance.md`.

mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::root;

/// The sizes in the tables: the contests' largest, and then about one for each program that drops out.
/// The charts have them all.
const SHOWN_SIZES: &[u32] = &[200, 1_000, 5_000, 50_000, 1_000_000_000];
const SHOWN_DENSE_SIZES: &[u32] = &[200, 1_000, 3_000, 10_000];

const SUMPROD_BENCH: &str = "--quiet --release --package sumprod-cli --bin sumprod -- bench";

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
        if answers("uva --size 10", &peer)? {
            uva.push(peer);
        } else if answers("bjoi --size 5", &peer)? {
            bjoi.push(peer);
        } else {
            bail!("`{command}` answers neither the UVa sample nor the BJOI sample");
        }
    }

    let headline = "--strategy sparse --time-limit 120 --memory-limit 4096";
    let mut parts = vec!["## Beside the baselines\n".to_owned()];
    let first = bench(&format!("uva {headline} --turns 10 --sizes 10000"), &uva, None)?;
    parts.push(tables(&first)?.times);
    let second = bench(&format!("bjoi {headline} --turns 15 --sizes 180"), &bjoi, None)?;
    parts.push(tables(&second)?.times);
    for (title, arguments, peers, chart, sizes) in [
        ("UVa", "uva", &uva, Some("performance.svg"), SHOWN_SIZES),
        ("BJOI", "bjoi", &bjoi, Some("performance-bjoi.svg"), SHOWN_SIZES),
        ("UVa, dense", "uva --turns 1", &uva, None, SHOWN_DENSE_SIZES),
    ] {
        let arguments = format!("{arguments} --time-limit 6");
        let mut record = bench(&arguments, peers, chart.map(|name| out.join(name)).as_deref())?;
        parts.push(format!("## {title}\n"));
        // The dense inputs have the same tests as the others, and so the same ranks.
        if chart.is_some() {
            parts.push(tables(&record)?.ranking);
        }
        page::keep_sizes(&mut record, sizes);
        parts.push(tables(&record)?.times);
    }
    let criterion = "--package sumprod-benches --bench ranges --bench puzzles";
    let in_process = output(cargo("bench", &format!("{criterion} -- --output-format bencher"))?)?;
    parts.extend(["## Whole ranges and puzzles\n".to_owned(), page::criterion_table(&in_process)?]);

    let old = fs::read_to_string(root().join("docs/performance.md"))?;
    let new = page::rewrite(&old, &first["machine"], &output(crate::cargo("--version"))?, &parts)?;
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

/// Whether `peer` is accepted on the few tests that `arguments` name.
fn answers(arguments: &str, peer: &Peer) -> Result<bool> {
    let record = bench(
        &format!("{arguments} --sizes 10 --strategy none"),
        std::slice::from_ref(peer),
        None,
    )?;
    Ok(record["programs"][0]["rank"].is_u64())
}

/// The results of `sumprod bench`.
fn bench(arguments: &str, peers: &[Peer], chart: Option<&Path>) -> Result<Value> {
    writeln!(io::stderr(), "$ sumprod bench {arguments}")?;
    let mut command = cargo("run", &format!("{SUMPROD_BENCH} --json {arguments}"))?;
    command.args(
        peers.iter().flat_map(|(name, peer)| [format!("--name={name}"), format!("--peer={peer}")]),
    );
    if let Some(chart) = chart {
        command.arg("--svg").arg(chart);
    }
    let run = command.stderr(Stdio::inherit()).output()?;
    // The status 1 tells of a program that is not accepted. Of a peer, that belongs on the page.
    ensure!(matches!(run.status.code(), Some(0 | 1)), "`sumprod bench {arguments}` failed");
    let record: Value = serde_json::from_slice(&run.stdout)?;
    let programs = record["programs"].as_array().into_iter().flatten();
    for ours in programs.filter(|program| program["kind"] == "strategy") {
        let mut results = ours["results"].as_array().into_iter().flatten();
        let is_right = ours["rank"].is_u64() && results.all(|r| r["verdict"] != "wrong answer");
        ensure!(is_right, "a strategy has failed: {ours}");
    }
    Ok(record)
}

struct Tables {
    ranking: String,
    times: String,
}

/// The Markdown that `sumprod bench` makes of `record`.
fn tables(record: &Value) -> Result<Tables> {
    let folder = tempfile::tempdir()?;
    let [saved, table] = ["saved.json", "table.md"].map(|name| folder.path().join(name));
    fs::write(&saved, record.to_string())?;
    let mut command = cargo("run", SUMPROD_BENCH)?;
    command
        .arg("--load")
        .arg(saved)
        .arg("--markdown")
        .arg(&table)
        .stdout(Stdio::null())
        .status()?;
    let markdown = fs::read_to_string(table).context("`sumprod bench --load` made no table")?;
    let (ranking, times) = markdown.rsplit_once("\n\n").context("it has no table of times")?;
    Ok(Tables { ranking: format!("{ranking}\n"), times: times.to_owned() })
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
