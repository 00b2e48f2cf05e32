//! Checks the manual's Rust examples as an outside crate would build them.
//!
//! The doctests run them, but a doctest sees dependencies and features that a user's crate lacks.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{cargo, root, target_folder};

/// The pages whose Rust blocks are whole programs.
const PAGES: [&str; 3] = ["README.md", "docs/benchmarking.md", "docs/crosscheck.md"];

/// What the manual writes for the folder of a checkout.
const CHECKOUT: &str = "path/to/sumprod/";

pub fn check() -> Result<()> {
    let folder = target_folder()?.join("examples");
    let readme = fs::read_to_string(root().join(PAGES[0]))?;
    let (usual_manifest, _) = examples_of(&readme, None)?[0];
    for page in PAGES {
        let text = fs::read_to_string(root().join(page))?;
        let examples = examples_of(&text, Some(usual_manifest)).with_context(|| page.to_owned())?;
        for (manifest, code) in examples {
            write_package(&folder, manifest, code)?;
            let mut check = cargo("check --quiet --target-dir target");
            crate::run(check.current_dir(&folder)).with_context(|| format!("{page}:\n{code}"))?;
        }
    }
    Ok(())
}

/// Each Rust block, with the latest TOML block above it, or else this `manifest`.
fn examples_of<'a>(
    page: &'a str,
    mut manifest: Option<&'a str>,
) -> Result<Vec<(&'a str, &'a str)>> {
    let mut examples = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("toml", text)) => manifest = Some(text),
            Some(("rust", code)) => {
                examples.push((manifest.context("an example has no Cargo.toml above it")?, code));
            }
            _ => {}
        }
    }
    ensure!(!examples.is_empty(), "it has no example");
    Ok(examples)
}

fn write_package(folder: &Path, manifest: &str, code: &str) -> Result<()> {
    fs::create_dir_all(folder.join("src"))?;
    let checkout = format!("{}/", root().display()).replace('\\', "/");
    let head = "[workspace]\n[package]\nname = \"example\"\nedition = \"2024\"\n";
    fs::write(folder.join("Cargo.toml"), head.to_owned() + &manifest.replace(CHECKOUT, &checkout))?;
    // The versions are those that the workspace is tested with.
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let program = if code.contains("fn main") {
        code.to_owned()
    } else {
        format!("fn main() {{\n{code}}}\n")
    };
    Ok(fs::write(folder.join("src/main.rs"), program)?)
}
