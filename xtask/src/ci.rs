//! The checks that a change must pass.

use std::io::{self, Write};
use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};

use crate::{cargo, cross, examples, playground, root};

/// A name, and the work.
type Step = (&'static str, fn() -> Result<()>);

/// Tests spend much of their time waiting for other processes. Builds and linters fill those gaps.
pub fn run() -> Result<()> {
    in_order(&[
        ("rustfmt", || crate::run(&mut cargo("fmt --all --check"))),
        ("building the tests", || crate::run(&mut cargo("test --no-run"))),
    ])?;
    with_gaps_filled(&[("the tests", test)], &[("building and linting the page", build_page)])?;
    with_gaps_filled(
        &[
            // These call the command as it has just been built, with every strategy.
            ("the page in Chromium", || drive_page("test", "chromium")),
            ("the page in Firefox", || drive_page("run test:main", "firefox")),
            ("each strategy alone", || {
                sumprod::strategies::NAMES.iter().copied().try_for_each(check_alone)
            }),
        ],
        &[
            ("clippy", lint),
            ("rustdoc", document),
            ("the manual's examples", examples::check),
            ("clippy for other targets", lint_other_targets),
        ],
    )
}

fn in_order(steps: &[Step]) -> Result<()> {
    for (name, work) in steps {
        let start = Instant::now();
        work().with_context(|| format!("in the step \"{name}\""))?;
        writeln!(io::stderr(), "Passed in {} s: {name}", start.elapsed().as_secs())?;
    }
    Ok(())
}

/// Does the `tests`, and meanwhile the `fillers`, which yield the cores to them.
fn with_gaps_filled(tests: &[Step], fillers: &[Step]) -> Result<()> {
    thread::scope(|scope| {
        let filling = scope.spawn(|| {
            // On Linux this holds for just this thread, and the processes that it starts.
            #[cfg(target_os = "linux")]
            rustix::process::nice(19)?;
            in_order(fillers)
        });
        in_order(tests)?;
        filling.join().map_err(|_| anyhow!("a step has panicked"))?
    })
}

/// The README's command needs only Rust, so it gets no other toolchain. The tests that need one are ignored there.
fn test() -> Result<()> {
    let mut with_only_rust = cargo("test");
    #[cfg(unix)]
    let tools = tools_without_other_languages()?;
    #[cfg(unix)]
    with_only_rust.env("PATH", tools.path());
    crate::run(&mut with_only_rust)?;
    crate::run(&mut cargo("test --test cli -- --ignored"))?;
    crate::run(&mut cargo("test -p xtask --config profile.dev.opt-level=0"))
}

/// A folder of links to all on `PATH` but the compilers of the judge's other languages. Rust links with `cc`.
#[cfg(unix)]
fn tools_without_other_languages() -> Result<tempfile::TempDir> {
    const LEFT_OUT: [&str; 7] = ["c++", "clang", "g++", "gcc", "java", "node", "python"];
    let links = tempfile::tempdir()?;
    let path = std::env::var_os("PATH").context("there is no PATH")?;
    for tool in std::env::split_paths(&path).flat_map(std::fs::read_dir).flatten().flatten() {
        let link = links.path().join(tool.file_name());
        let is_left_out =
            LEFT_OUT.iter().any(|name| tool.file_name().to_string_lossy().starts_with(name));
        if !is_left_out && !link.is_symlink() {
            std::os::unix::fs::symlink(tool.path(), link)?;
        }
    }
    Ok(links)
}

fn lint() -> Result<()> {
    // All targets include the benchmarks and the fuzz targets, which are checked but not run.
    crate::run(&mut unlinked(
        "clippy --locked --workspace --all-targets --all-features -- -D warnings",
    ))
}

fn document() -> Result<()> {
    let mut rustdoc = unlinked("doc --workspace --no-deps --all-features");
    crate::run(rustdoc.env("RUSTDOCFLAGS", "-D warnings"))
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
    ensure_no_harness(&library)?;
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
    let plain = ["sumprod", "sumprod-judge"]
        .map(|p| format!("--config profile.dev.package.{p}.opt-level=0"));
    crate::run(&mut cargo(&format!("test {alone} {} --tests -- {skipped}", plain.join(" "))))
}

/// An app that only solves builds no crate for racing or testing.
fn ensure_no_harness(library: &str) -> Result<()> {
    let tree =
        cargo(&format!("tree --edges normal {}", library.replace("--lib", ""))).output()?.stdout;
    let tree = String::from_utf8(tree)?;
    let unwanted = ["distrs", "fastrand", "peakmem-alloc", "quickcheck", "rustix"];
    ensure!(
        tree.contains("sumprod-core") && !unwanted.iter().any(|name| tree.contains(name)),
        "{tree}"
    );
    Ok(())
}

fn build_page() -> Result<()> {
    playground::build()?;
    crate::run(&mut playground::npm("run lint"))?;
    crate::run(&mut playground::npm("run types"))
}

fn drive_page(arguments: &str, browser: &str) -> Result<()> {
    let mut npm = playground::npm(arguments);
    crate::run(npm.env("BROWSER", browser).env("CARGO_TARGET_DIR", crate::target_folder()?))
}
