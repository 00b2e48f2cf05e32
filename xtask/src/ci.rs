//! The checks that a change must pass.

use anyhow::Result;

use crate::{cargo, cross};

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
    for (target, packages) in [
        // quickcheck wants a source of entropy, which a bare wasm32 does not have.
        ("wasm32-unknown-unknown", "-p sumprod --features puzzle"),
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
        crate::run(&mut cargo(&format!("test {alone} --tests")))?;
    }
    Ok(())
}
