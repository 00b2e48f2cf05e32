//! The checks that a change must pass.

use std::process::Command;

use anyhow::Result;

use crate::{cargo, cross, examples, playground, root};

pub fn run() -> Result<()> {
    crate::run(&mut cargo("fmt --all --check"))?;
    // All targets include the benchmarks and the fuzz targets, which are checked but not run.
    let lint = "clippy --locked --workspace --all-targets --all-features -- -D warnings";
    crate::run(&mut unlinked(lint))?;
    crate::run(&mut cargo("test"))?;
    crate::run(&mut cargo("test -p xtask"))?;
    let document = "doc --workspace --no-deps --all-features";
    crate::run(unlinked(document).env("RUSTDOCFLAGS", "-D warnings"))?;
    examples::check()?;
    // The page's tests call the command as `cargo test` has just built it, with every strategy.
    check_page()?;
    lint_other_targets()?;
    sumprod::strategies::NAMES.iter().try_for_each(|feature| check_alone(feature))
}

/// A Cargo command that links nothing. Any path then serves for libFuzzer, which is slow to build.
fn unlinked(arguments: &str) -> Command {
    let mut command = cargo(arguments);
    command.env("CUSTOM_LIBFUZZER_PATH", root().join("Cargo.toml"));
    command
}

fn lint_other_targets() -> Result<()> {
    for (target, packages) in [
        // The feature `quickcheck` is off here, as it wants entropy that bare wasm32 does not have.
        (playground::TARGET, "-p sumprod -p sumprod-playground"),
        ("x86_64-pc-windows-msvc", "--target aarch64-apple-darwin -p sumprod-cli"),
    ] {
        // With `--release`, the macros that were built for the page serve again.
        let arguments = format!("clippy --locked --release {packages} -- -D warnings");
        crate::run(&mut cross::cargo(target, &arguments)?)?;
    }
    Ok(())
}

/// Checks the build with one strategy. A build with all of them would hide that it is broken.
fn check_alone(feature: &str) -> Result<()> {
    // The library's own tests turn its optional modules on, so it is first checked without them.
    let library = format!("-p sumprod --lib --no-default-features --features {feature}");
    crate::run(&mut cargo(&format!("clippy {library} -- -D warnings")))?;
    let alone = format!("-p sumprod -p sumprod-cli --no-default-features --features {feature}");
    crate::run(&mut cargo(&format!("clippy {alone} --all-targets -- -D warnings")))?;
    // Puzzles use no strategy, and the bands use `sparse` directly. One lone strategy is enough for the
    // tests of what is built on strategies, and the slowest of those do not depend on it.
    let skipped = match feature {
        "bitset" => {
            "each_usual_mistake we_are_suspended only_waits sources:: benchmarking:: saved_results:: plan::tests planted each_strategy_passes claims::"
        }
        _ => {
            "stressing:: sources:: benchmarking:: saved_results:: each_strategy_passes checking:: claims:: plan::tests variants:: explain:: the_uncut_game"
        }
    };
    let skipped =
        format!("--skip puzzles:: --skip bands_up_to --skip {}", skipped.replace(' ', " --skip "));
    // Optimizing these again would take longer than it saves.
    let plain = ["sumprod", "sumprod-judge", "sumprod-cli"]
        .map(|p| format!("--config profile.dev.package.{p}.opt-level=0"));
    crate::run(&mut cargo(&format!("test {alone} {} --tests -- {skipped}", plain.join(" "))))
}

/// Builds the page, runs its linter and its type checker, and drives it in Chromium and Firefox.
fn check_page() -> Result<()> {
    playground::build()?;
    let checks = ["run lint", "run types", "test"].map(|c| (c, "chromium"));
    for (arguments, browser) in checks.into_iter().chain([("run test:main", "firefox")]) {
        let mut npm = playground::npm(arguments);
        crate::run(npm.env("BROWSER", browser).env("CARGO_TARGET_DIR", crate::target_folder()?))?;
    }
    Ok(())
}
