//! Measures the cross-check with the faults that cargo-mutants puts into a strategy.

use anyhow::{Context, Result};

use crate::{cargo, target_folder};

#[derive(clap::Args)]
pub struct Args {
    /// The strategy to put faults into
    #[arg(value_parser = ["naive", "dp", "bitset"])]
    strategy: String,

    /// More options for cargo-mutants, such as `--shard 0/6` or `--iterate`
    #[arg(last = true)]
    options: Vec<String>,
}

pub fn run(Args { strategy, options }: &Args) -> Result<()> {
    crate::run(&mut cargo("mutants --version"))
        .context("run `cargo install cargo-mutants` first")?;
    let results = target_folder()?.join("mutants").join(strategy);
    std::fs::create_dir_all(&results)?;
    // cargo-mutants works on a copy of the tree. Its own baseline would run the strategy's unit tests.
    let test = format!("test -p sumprod-mutants {strategy}");
    crate::run(&mut cargo(&test)).context("the strategy fails without any mutant")?;
    let mut mutants = cargo(&format!(
        "mutants --package sumprod-{strategy} --test-package sumprod-mutants --gitignore true \
         --baseline skip --timeout 300"
    ));
    mutants.env_remove("CARGO_TARGET_DIR").arg("--output").arg(&results);
    crate::run(mutants.args(options).args(["--", strategy]))
        .with_context(|| format!("the results are in {}", results.display()))
}
