//! The checks that a change must pass.

use std::process::Command;

use anyhow::Result;

use crate::{cargo, cross, playground, root};

pub fn run() -> Result<()> {
    crate::run(&mut cargo("fmt --all --check"))?;
    // All targets include the benchmarks and the fuzz targets, which are checked but not run.
    crate::run(&mut cargo(
        "clippy --locked --workspace --all-targets --all-features -- -D warnings",
    ))?;
    crate::run(&mut cargo("test --workspace"))?;
    crate::run(
        cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings"),
    )?;
    // The page's tests call the command as `cargo test` has just built it, with every strategy.
    check_page()?;
    for (target, packages) in [
        // The feature `quickcheck` is off here, as it wants entropy that bare wasm32 does not have.
        (playground::TARGET, "-p sumprod -p sumprod-playground"),
        ("x86_64-pc-windows-msvc", "-p sumprod-cli"),
        ("aarch64-apple-darwin", "-p sumprod-cli"),
    ] {
        crate::run(&mut cross::cargo(
            target,
            &format!("clippy --locked {packages} -- -D warnings"),
        )?)?;
    }
    // A workspace build unifies features, which would hide a broken single-strategy build.
    for feature in sumprod::strategies::NAMES {
        let alone = format!("-p sumprod -p sumprod-cli --no-default-features --features {feature}");
        crate::run(&mut cargo(&format!("clippy {alone} --all-targets -- -D warnings")))?;
        // Puzzles use no strategy, and one lone strategy is enough for the tests that run other
        // programs. Of those, the slowest test only the runner, the baseline and the shrinking.
        let skipped = match *feature {
            "bitset" => "each_usual_mistake we_are_suspended too_slow_for_some a_baseline_fails",
            _ => "stressing:: benchmarking:: each_strategy_passes",
        };
        let skipped = format!("--skip puzzles:: --skip {}", skipped.replace(' ', " --skip "));
        crate::run(&mut cargo(&format!("test {alone} --tests -- {skipped}")))?;
    }
    Ok(())
}

/// Builds the page, runs its linter and its type checker, and drives it in Chromium and Firefox.
fn check_page() -> Result<()> {
    playground::build()?;
    let checks =
        ["ci --no-audit --no-fund", "run lint", "run types", "test"].map(|c| (c, "chromium"));
    for (arguments, browser) in checks.into_iter().chain([("run test:main", "firefox")]) {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args(arguments.split(' ')).current_dir(root().join("playground"));
        crate::run(npm.env("BROWSER", browser).env("CARGO_TARGET_DIR", crate::target_folder()?))?;
    }
    Ok(())
}
