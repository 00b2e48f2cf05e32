//! Builds for other targets than this machine.
//!
//! rustup adds a target to the usual toolchain. Where it cannot, `CROSS_TOOLCHAIN` names the folder
//! of another toolchain that has it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Where those builds go. They have a folder of their own, as two toolchains cannot share one.
pub fn folder() -> Result<PathBuf> {
    Ok(crate::target_folder()?.join("cross"))
}

/// A Cargo command for `target`, with arguments split at spaces.
pub fn cargo(target: &str, arguments: &str) -> Result<Command> {
    let (subcommand, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let arguments = format!("{subcommand} --target {target} {rest}");
    let (mut command, rustc) = match env::var_os("CROSS_TOOLCHAIN") {
        None => (crate::cargo(&arguments), env::var_os("RUSTC").unwrap_or("rustc".into()).into()),
        Some(toolchain) => {
            let tools = std::path::absolute(toolchain)?.join("bin");
            (cargo_of(&tools, subcommand, &arguments)?, tools.join("rustc"))
        }
    };
    ensure_installed(target, &rustc)?;
    command.env("CARGO_TARGET_DIR", folder()?);
    Ok(command)
}

/// The Cargo in the folder `tools`, kept from every tool of the usual toolchain.
fn cargo_of(tools: &Path, subcommand: &str, arguments: &str) -> Result<Command> {
    // Cargo would look for clippy in rustup's folder first.
    let program = if subcommand == "clippy" { "cargo-clippy" } else { "cargo" };
    let mut command = crate::cargo_at(tools.join(program), arguments);
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([tools.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    command.env("PATH", path).env("CARGO", tools.join("cargo")).env("RUSTC", tools.join("rustc"));
    Ok(command)
}

fn ensure_installed(target: &str, rustc: &Path) -> Result<()> {
    let asked = Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output();
    let libraries = asked.with_context(|| format!("cannot start {}", rustc.display()))?.stdout;
    let is_installed = Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir();
    ensure!(is_installed, "the target {target} is not installed; run `rustup target add {target}`");
    Ok(())
}
