//! The languages whose source files can be judged: how each is built, and how it is run.
//!
//! `docs/testing.md` shows the same table to users.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::{diagnosis, java, stack, words};
use crate::units::MEBIBYTE;
use crate::{Error, Limits};

/// What the copy of a source and its program are called, where the language leaves that open.
const STEM: &str = "main";

/// A language that we can build.
#[derive(Debug)]
pub(super) struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// A program that any working compiler builds.
    pub empty_program: &'static str,
    recipe: fn(&Order) -> Result<Recipe, Error>,
}

pub(super) static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        extensions: &["c"],
        empty_program: "int main(void) { return 0; }",
        recipe: |order| c_family(order, "main.c", ("CC", "gcc"), "-std=gnu17", "CFLAGS"),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        empty_program: "int main() {}",
        recipe: |order| c_family(order, "main.cpp", ("CXX", "g++"), "-std=gnu++17", "CXXFLAGS"),
    },
    Language { name: "Rust", extensions: &["rs"], empty_program: "fn main() {}", recipe: rust },
    Language { name: "Java", extensions: &["java"], empty_program: "class Main {}", recipe: java },
    Language { name: "Python", extensions: &["py"], empty_program: "", recipe: python },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        empty_program: "",
        recipe: javascript,
    },
];

/// What a recipe depends on.
pub(super) struct Order<'a> {
    /// The user's file.
    pub source: &'a Path,
    pub text: &'a [u8],
    /// Where it is copied and built.
    pub folder: &'a Path,
    /// Those of a run.
    pub limits: Limits,
}

/// How one source becomes a running program.
pub(super) struct Recipe {
    /// What its copy has to be called.
    pub file: String,
    /// The command that builds it, or checks its syntax, in its folder.
    pub build: Vec<OsString>,
    /// The command that runs it, from any folder.
    pub run: Vec<OsString>,
}

impl Language {
    /// The language of a file, by its extension.
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        // To a compiler on Unix, a capital C means C++.
        let extension = if file.extension()? == "C" { "cpp" } else { &extension };
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    pub fn recipe(&self, order: &Order) -> Result<Recipe, Error> {
        (self.recipe)(order)
    }
}

fn c_family(
    order: &Order,
    file: &str,
    (variable, compiler): (&str, &str),
    standard: &str,
    flags: &str,
) -> Result<Recipe, Error> {
    let mut build = tool(variable, compiler)?;
    build.extend(all(["-O2", standard, "-DONLINE_JUDGE"]));
    if cfg!(windows) {
        build.push(format!("-Wl,--stack,{}", stack::wanted(order.limits)).into());
    }
    // The user's flags come after ours, and so win.
    build.extend(words_of(flags)?);
    build.extend(all([file, "-o", &executable(), "-lm"]));
    Ok(Recipe { file: file.to_owned(), build, run: vec![order.folder.join(executable()).into()] })
}

fn rust(order: &Order) -> Result<Recipe, Error> {
    let mut build = tool("RUSTC", "rustc")?;
    // Without the cap, a lint could refuse a program that an earlier edition takes.
    build.extend(all(["-O", "--edition=2024", "--cap-lints=allow"]));
    if cfg!(windows) {
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        build.push(format!("-Clink-arg={option}{}", stack::wanted(order.limits)).into());
    }
    build.extend(all(["main.rs", "-o", &executable()]));
    Ok(Recipe {
        file: "main.rs".to_owned(),
        build,
        run: vec![order.folder.join(executable()).into()],
    })
}

fn java(order: &Order) -> Result<Recipe, Error> {
    /// What the virtual machine needs beside its heap.
    const OVERHEAD: u64 = 64 * MEBIBYTE;
    let names = java::Names::of(&String::from_utf8_lossy(order.text));
    let file = format!("{}.java", names.file_stem);
    let build = all(["javac", "-encoding", "UTF-8", "-d", ".", &file]);

    let memory = order.limits.memory;
    let heap = format!("-Xmx{}k", (memory - OVERHEAD.min(memory / 2)) / 1024);
    let stack = format!("-Xss{}k", stack::wanted(order.limits) / 1024);
    let mut run = all([
        "java",
        &heap,
        &stack,
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-DONLINE_JUDGE=true",
        "-cp",
    ]);
    run.extend([order.folder.into(), names.main_class.into()]);
    Ok(Recipe { file, build, run })
}

fn python(order: &Order) -> Result<Recipe, Error> {
    let (python, file) = (if cfg!(windows) { "python" } else { "python3" }, "main.py");
    let run = vec![python.into(), order.folder.join(file).into()];
    Ok(Recipe { file: file.to_owned(), build: all([python, "-m", "py_compile", file]), run })
}

fn javascript(order: &Order) -> Result<Recipe, Error> {
    // The extension tells Node which kind of module it is.
    let file =
        format!("{STEM}.{}", order.source.extension().unwrap_or_default().display()).to_lowercase();
    let mut run = all(["node"]);
    // Node has to stop a recursion before the system's stack ends. Its option is in KiB.
    run.extend(
        stack::granted(order.limits)
            .map(|bytes| format!("--stack-size={}", bytes / 1024 * 7 / 8).into()),
    );
    run.push(order.folder.join(&file).into());
    Ok(Recipe { build: all(["node", "--check", &file]), file, run })
}

fn executable() -> String {
    format!("{STEM}{}", env::consts::EXE_SUFFIX)
}

fn all<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.map(OsString::from).into()
}

/// The command in an environment `variable`, such as `ccache gcc`, or else the `usual` one.
fn tool(variable: &str, usual: &str) -> Result<Vec<OsString>, Error> {
    let whole = env::var_os(variable).filter(|whole| Path::new(whole).is_file());
    let mut words = match whole {
        Some(path) => vec![path],
        None => words_of(variable)?,
    };
    match words.first_mut() {
        None => words.push(usual.into()),
        // It is run in another folder.
        Some(program) if diagnosis::has_folder(Path::new(program)) => {
            *program = std::path::absolute(&program)?.into();
        }
        Some(_) => {}
    }
    Ok(words)
}

fn words_of(variable: &str) -> Result<Vec<OsString>, Error> {
    let text = env::var(variable).unwrap_or_default();
    words::split_plainly(&text)
        .ok_or_else(|| Error::Unusable(format!("{variable} has a quote that is not closed")))
}
