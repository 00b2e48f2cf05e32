//! Builds the playground: the library as WebAssembly, and the page around it, in one file.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

use crate::{cross, root};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// It must stay small enough to be mailed.
const MOST_BYTES: usize = 4_000_000;

/// Builds the page, and returns where it is.
pub fn build() -> Result<PathBuf> {
    let (glue, wasm) = bindings(&compile()?)?;
    let page = assemble(&glue, &wasm)?;
    ensure!(
        page.len() < MOST_BYTES,
        "the page has {} bytes, over its limit of {MOST_BYTES}",
        page.len()
    );
    let folder = crate::target_folder()?.join("playground");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let path = folder.join("index.html");
    crate::write_whole(&path, &page)?;
    writeln!(io::stderr(), "Wrote {} ({:.1} MB)", path.display(), page.len() as f64 / 1e6)?;
    Ok(path)
}

/// Returns where the module is.
fn compile() -> Result<PathBuf> {
    // A panic's message names its file. That should tell nothing of the machine that built it.
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let mut flags = Vec::new();
    for registry in
        cargo_home.iter().flat_map(|home| fs::read_dir(home.join("registry/src"))).flatten()
    {
        flags.push(format!("--remap-path-prefix={}=", registry?.path().display()));
    }
    let mut command = cross::cargo(TARGET, "build --locked --release -p sumprod-playground")?;
    crate::run(command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    Ok(cross::folder()?.join(TARGET).join("release/sumprod_playground.wasm"))
}

/// The script that calls into `module`, and the module as that script needs it.
fn bindings(module: &Path) -> Result<(String, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    // A worker that is made from a `Blob` on a `file:` page cannot be a JavaScript module.
    bindgen.input_path(module).no_modules(true)?;
    let mut output =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok((output.js().to_owned(), output.wasm_mut().emit_wasm()))
}

fn assemble(glue: &str, wasm: &[u8]) -> Result<String> {
    let folder = root().join("playground/page");
    let read = |name: &str| fs::read_to_string(folder.join(name)).with_context(|| name.to_owned());
    let assets = json!({
        "wasm": BASE64_STANDARD.encode(wasm),
        "worker": read("worker.js")?,
        "examples": texts(&root().join("puzzles"), "puzzle")?,
    });
    let scripts = [
        format!(r#"<script type="application/json" id="assets">{}</script>"#, embedded(&assets)),
        format!(r#"<script id="bindings">{glue}</script>"#),
        format!("<script>{}</script>", bundle()?),
        format!(
            "<!--\nThe editor is CodeMirror. These are the licences of its packages.\n\n{}-->",
            licences()?
        ),
    ];
    let page = read("index.html")?
        .replace("<!-- style -->", &format!("<style>\n{}</style>", read("style.css")?));
    Ok(page.replace("<!-- scripts -->", &scripts.join("\n")))
}

/// An npm command in the page's folder, with arguments split at spaces.
pub fn npm(arguments: &str) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(arguments.split(' ')).current_dir(root().join("playground"));
    npm
}

/// The page's scripts and the editor, as one script.
fn bundle() -> Result<String> {
    crate::run(&mut npm("ci --no-audit --no-fund --prefer-offline"))
        .context("the page needs Node 20")?;
    let bundled = npm("run --silent bundle").stderr(Stdio::inherit()).output()?;
    ensure!(bundled.status.success(), "esbuild failed");
    Ok(String::from_utf8(bundled.stdout)?)
}

/// Each different licence of the packages that go into the page.
fn licences() -> Result<String> {
    let folder = root().join("playground");
    let lock: Value = serde_json::from_slice(&fs::read(folder.join("package-lock.json"))?)?;
    let packages = lock["packages"].as_object().into_iter().flatten();
    let bundled = packages.filter(|(path, package)| !path.is_empty() && package["dev"] != true);
    let texts = bundled.map(|(path, _)| fs::read_to_string(folder.join(path).join("LICENSE")));
    Ok(Vec::from_iter(texts.collect::<io::Result<BTreeSet<_>>>()?).join("\n"))
}

/// JSON in which no text can end the `<script>` around it.
fn embedded(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// The name and the text of each file in `folder` with this `extension`, by name.
fn texts(folder: &Path, extension: &str) -> Result<Vec<(String, String)>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if let Some(name) =
            path.file_stem().filter(|_| path.extension() == Some(extension.as_ref()))
        {
            // A checkout on Windows may have other line ends than the page's editor.
            texts.push((
                name.to_string_lossy().into_owned(),
                fs::read_to_string(&path)?.replace("\r\n", "\n"),
            ));
        }
    }
    texts.sort();
    Ok(texts)
}
