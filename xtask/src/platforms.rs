//! Runs the command's tests under Wine, and the strategies' tests under qemu.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::cross;

#[derive(clap::Args)]
pub struct Args {
    /// Test only this one [default: all]
    platform: Option<Platform>,

    /// More options for the tests, such as a part of a test's name
    #[arg(last = true)]
    options: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    Windows,
    I686,
    Aarch64,
}

const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// Every Rust program needs this function, and Wine 8 lacks it.
const PROCESS_PRNG: &str = "
    unsigned char SystemFunction036(void *bytes, unsigned long count);
    __declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
        return SystemFunction036(bytes, count);
    }";

pub fn run(args: &Args) -> Result<()> {
    for platform in args.platform.as_ref().map_or(Platform::value_variants(), std::slice::from_ref)
    {
        let mut tests = match platform {
            Platform::Windows => under_wine(),
            Platform::I686 => under_qemu("i686", "i386"),
            Platform::Aarch64 => under_qemu("aarch64", "aarch64"),
        }
        .context("docs/architecture.md lists the packages that this task needs")?;
        crate::run(tests.args(&args.options))?;
    }
    Ok(())
}

fn under_wine() -> Result<Command> {
    let prefix = cross::folder()?.join("wine");
    prepare_wine(&prefix)?;
    let mut tests = cross::cargo(WINDOWS, "test --locked --no-fail-fast -p sumprod-cli --")?;
    tests
        .env(setting(WINDOWS, "RUNNER"), "wine")
        .env("WINEPREFIX", prefix)
        .env("WINEDEBUG", "-all");
    tests.env("BUILT_EXAMPLES", cross::folder()?.join(WINDOWS).join("debug/examples"));
    Ok(tests)
}

/// Makes a Windows folder of our own, so that the user's is left alone.
fn prepare_wine(prefix: &Path) -> Result<()> {
    fs::create_dir_all(prefix)?;
    crate::run(
        Command::new("wine").arg("wineboot").env("WINEPREFIX", prefix).env("WINEDEBUG", "-all"),
    )?;
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        let source = prefix.join("bcryptprimitives.c");
        fs::write(&source, PROCESS_PRNG)?;
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        crate::run(compiler.arg("-shared").arg(source).arg("-ladvapi32").arg("-o").arg(library))?;
    }
    Ok(())
}

/// Rust and qemu may have different names for one processor.
fn under_qemu(in_rust: &str, in_qemu: &str) -> Result<Command> {
    let (target, linker) =
        (format!("{in_rust}-unknown-linux-gnu"), format!("{in_rust}-linux-gnu-gcc"));
    let emulator = format!("qemu-{in_qemu}");
    for tool in [&linker, &emulator] {
        crate::run(Command::new(tool).arg("--version"))?;
    }
    let packages = ["core"].iter().chain(sumprod::strategies::NAMES);
    let packages = String::from_iter(packages.map(|name| format!("-p sumprod-{name} ")));
    // The tests of the cross-check itself would take an emulator very long.
    let skipped = "--skip planted --skip checking:: --skip claims:: --skip plan::tests --skip each_strategy_passes";
    let mut tests = cross::cargo(
        &target,
        &format!("test --locked --tests -p sumprod {packages} -- {skipped}"),
    )?;
    let libraries = format!("/usr/{in_rust}-linux-gnu");
    tests.env(setting(&target, "LINKER"), linker);
    tests.env(setting(&target, "RUNNER"), format!("{emulator} -L {libraries}"));
    Ok(tests)
}

/// The variable that holds one of Cargo's settings for `target`.
fn setting(target: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", target.replace('-', "_").to_uppercase())
}
