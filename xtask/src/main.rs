//! Development tasks, run as `cargo xtask NAME`.

mod bench;
mod ci;
mod cross;
mod examples;
mod fuzz;
mod mutants;
mod platforms;
mod playground;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Development tasks")]
enum Task {
    /// Run every check that a change must pass
    Ci,
    /// Check the manual's Rust examples as an outside crate would build them
    Examples,
    /// Run the fuzz targets; needs `cargo install cargo-fuzz`
    Fuzz(fuzz::Args),
    /// Count the faults in a strategy that the cross-check finds; needs `cargo install cargo-mutants`
    Mutants(mutants::Args),
    /// Run tests for Windows under Wine, and for i686 and aarch64 under qemu
    Platforms(platforms::Args),
    /// Measure the figures in docs/performance.md, and draw its charts
    Bench(bench::Args),
    /// Build the web page, as target/playground/index.html
    Playground,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci => ci::run(),
        Task::Examples => examples::check(),
        Task::Fuzz(args) => fuzz::run(&args),
        Task::Mutants(args) => mutants::run(&args),
        Task::Platforms(args) => platforms::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Playground => playground::build().map(drop),
    }
}

/// The top of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Where Cargo builds.
fn target_folder() -> Result<PathBuf> {
    Ok(std::env::var_os("CARGO_TARGET_DIR")
        .map_or(Ok(root().join("target")), std::path::absolute)?)
}

/// A Cargo command at the top of the workspace, with arguments split at spaces.
fn cargo(arguments: &str) -> Command {
    cargo_at(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), arguments)
}

/// The same, with this `program` as Cargo.
fn cargo_at(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    // What Cargo sets for xtask itself would make build scripts that watch it run again.
    let own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(own)) {
        command.env_remove(name);
    }
    command
}

/// Shows a command and runs it.
fn run(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program()).file_stem();
    let words = program.into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    let shown = Vec::from_iter(words).join(" ");
    writeln!(io::stderr(), "$ {shown}")?;
    let status = command.status().with_context(|| format!("cannot start `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed");
    Ok(())
}

/// Renaming a draft leaves the old file whole, whatever becomes of the write.
fn write_whole(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().context("a file is in a folder")?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
