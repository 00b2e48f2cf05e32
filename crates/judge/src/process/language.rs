//! The languages whose source files can be judged: how each is built, and how it is run.
//!
//! A build runs in the user's folder, so that their flags and their choice of tools mean what they do there.
//! `docs/testing.md` shows the same table to users.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::{java, stack, words};
use crate::units::MEBIBYTE;
use crate::{Error, Limits};

/// What the copy of a source and its program are called, where the language leaves that open.
const STEM: &str = "main";

/// A language that we can build.
#[derive(Debug)]
pub(super) struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Our default, and then the other usual ones in the order in which they are tried.
    pub standards: &'static [&'static str],
    /// A program that any working compiler builds.
    pub empty_program: &'static str,
    recipe: fn(&Order) -> Result<Recipe, Error>,
}

pub(super) static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        extensions: &["c"],
        standards: &["gnu17", "gnu2x", "gnu89"],
        empty_program: "int main(void) { return 0; }",
        recipe: |order| c_family(order, "main.c", tool("CC", "gcc")?, words_of("CFLAGS")?),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        standards: &["gnu++17", "gnu++20", "gnu++2b", "gnu++14", "gnu++11", "gnu++98"],
        empty_program: "int main() {}",
        recipe: |order| c_family(order, "main.cpp", tool("CXX", "g++")?, words_of("CXXFLAGS")?),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        standards: &["edition 2024", "edition 2021", "edition 2018", "edition 2015"],
        empty_program: "fn main() {}",
        recipe: rust,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        standards: &["Java"],
        empty_program: "class Main { public static void main(String[] words) {} }",
        recipe: java,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        standards: &["Python 3"],
        empty_program: "",
        recipe: python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        standards: &[COMMON_JS, "an ES module"],
        empty_program: "",
        recipe: javascript,
    },
];

const COMMON_JS: &str = "CommonJS";

/// What a recipe depends on.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    /// The user's file.
    pub source: &'a Path,
    pub text: &'a str,
    /// It holds unless the user has chosen one.
    pub standard: &'static str,
    /// Whether `folder` has a header that the compiler lacks.
    pub has_our_header: bool,
    /// Where it is copied and built.
    pub folder: &'a Path,
    /// The way there from the folder of a run.
    pub folder_from_a_run: &'a Path,
    /// Those of a run.
    pub limits: Limits,
}

/// How one source becomes a running program.
#[derive(PartialEq, Eq)]
pub(super) struct Recipe {
    /// What its copy has to be called.
    pub file: String,
    /// The text of that copy.
    pub text: String,
    /// The command that builds it, or checks its syntax.
    pub build: Vec<OsString>,
    /// The command that runs it, or why it has no one place to begin.
    pub run: Result<Vec<OsString>, String>,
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

impl Order<'_> {
    fn path(&self, file: &str) -> OsString {
        self.folder.join(file).into()
    }

    fn recipe(&self, file: &str, build: Vec<OsString>, run: Vec<OsString>) -> Recipe {
        Recipe { file: file.to_owned(), text: self.text.to_owned(), build, run: Ok(run) }
    }

    fn executable(&self) -> OsString {
        self.path(&format!("{STEM}{}", env::consts::EXE_SUFFIX))
    }
}

fn c_family(
    order: &Order,
    file: &str,
    mut build: Vec<OsString>,
    flags: Vec<OsString>,
) -> Result<Recipe, Error> {
    if !has_option(build.iter().chain(&flags), &["-std=", "--std", "-ansi"]) {
        build.push(format!("-std={}", order.standard).into());
    }
    build.extend(all(["-O2", "-DONLINE_JUDGE"]));
    if order.has_our_header {
        build.extend(["-I".into(), order.folder.into()]);
    }
    if cfg!(windows) {
        build.push(format!("-Wl,--stack,{}", stack::wanted(order.limits)).into());
    }
    // The user's flags come after ours, and so win. A library among them has to follow the source.
    build.push(order.path(file));
    build.extend(flags);
    build.extend(["-o".into(), order.executable(), "-lm".into()]);
    Ok(order.recipe(file, build, vec![order.executable()]))
}

fn rust(order: &Order) -> Result<Recipe, Error> {
    let mut build = [tool("RUSTC", "rustc")?, words_of("RUSTFLAGS")?].concat();
    if !has_option(&build, &["--edition"]) {
        build.push(format!("--{}", order.standard.replace(' ', "=")).into());
    }
    // Without the cap, a lint could refuse a program that a judge takes.
    build.extend(all(["-O", "--cap-lints=allow"]));
    if cfg!(windows) {
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        build.push(format!("-Clink-arg={option}{}", stack::wanted(order.limits)).into());
    }
    build.extend([order.path("main.rs"), "-o".into(), order.executable()]);
    Ok(order.recipe("main.rs", build, vec![order.executable()]))
}

fn java(order: &Order) -> Result<Recipe, Error> {
    /// What the virtual machine needs beside its heap.
    const OVERHEAD: u64 = 64 * MEBIBYTE;
    let names = java::Names::of(order.text);
    let file = format!("{}.java", names.file_stem);
    // With no class path, the compiler would take classes from the user's folder.
    let mut build = all(["javac", "-encoding", "UTF-8", "-cp", "no-other-classes", "-d"]);
    build.extend([order.folder.into(), order.path(&file)]);

    let memory = order.limits.memory;
    let heap = format!("-Xmx{}k", (memory - OVERHEAD.min(memory / 2)) / 1024);
    let stack = format!("-Xss{}k", stack::wanted(order.limits) / 1024);
    let mut run =
        all(["java", &heap, &stack, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]);
    // A class path is a list, so it cannot name a folder that has a colon in its way.
    run.extend(["-cp".into(), order.folder_from_a_run.into()]);
    let run = names.main_class.map(|class| [run, vec![class.into()]].concat());
    Ok(Recipe { file, text: order.text.to_owned(), build, run })
}

fn python(order: &Order) -> Result<Recipe, Error> {
    let file = "main.py";
    // `-I` keeps a student's `random.py` in the user's folder from standing in for the library's.
    let build =
        vec![PYTHON.clone(), "-I".into(), "-m".into(), "py_compile".into(), order.path(file)];
    // The copy is UTF-8, whatever a comment on its first two lines declares.
    let without_declaration = |(index, line): (usize, &str)| match index {
        0 | 1 if line.trim_start().starts_with('#') => line.replace("coding", "CODING"),
        _ => line.to_owned(),
    };
    let text = order.text.split_inclusive('\n').enumerate().map(without_declaration).collect();
    Ok(Recipe { text, ..order.recipe(file, build, vec![PYTHON.clone(), order.path(file)]) })
}

/// The real interpreter. The usual name may be that of a launcher, which chooses by the folder and costs time.
static PYTHON: LazyLock<OsString> = LazyLock::new(|| {
    let usual = if cfg!(windows) { "python" } else { "python3" };
    let question = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let reply = Command::new(usual).args(["-I", "-c", question]).stdin(Stdio::null()).output();
    let path = reply.ok().and_then(|reply| String::from_utf8(reply.stdout).ok());
    // If it does not tell, the build shows what is wrong with it.
    path.filter(|path| Path::new(path).is_file()).map_or(usual.into(), OsString::from)
});

fn javascript(order: &Order) -> Result<Recipe, Error> {
    // Only these two extensions keep Node from asking a `package.json` which kind of module it is.
    let own = order.source.extension().unwrap_or_default().to_ascii_lowercase();
    let is_common_js = if own == "js" { order.standard == COMMON_JS } else { own == "cjs" };
    let file = if is_common_js { "main.cjs" } else { "main.mjs" };
    let mut run = all(["node"]);
    // Node has to stop a recursion before the system's stack ends. Its option is in KiB.
    run.extend(
        stack::granted(order.limits)
            .map(|bytes| format!("--stack-size={}", bytes / 1024 * 7 / 8).into()),
    );
    run.push(order.path(file));
    Ok(order.recipe(file, vec!["node".into(), "--check".into(), order.path(file)], run))
}

fn all<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.map(OsString::from).into()
}

fn has_option<'a>(words: impl IntoIterator<Item = &'a OsString>, beginnings: &[&str]) -> bool {
    words
        .into_iter()
        .any(|word| beginnings.iter().any(|start| word.to_string_lossy().starts_with(start)))
}

/// The command in an environment `variable`, such as `ccache gcc`, or else the `usual` one.
fn tool(variable: &str, usual: &str) -> Result<Vec<OsString>, Error> {
    if let Some(path) = env::var_os(variable).filter(|whole| Path::new(whole).is_file()) {
        return Ok(vec![path]);
    }
    let words = words_of(variable)?;
    Ok(if words.is_empty() { vec![usual.into()] } else { words })
}

fn words_of(variable: &str) -> Result<Vec<OsString>, Error> {
    let text = env::var(variable).unwrap_or_default();
    words::split_plainly(&text)
        .ok_or_else(|| Error::Unusable(format!("{variable} has a quote that is not closed")))
}
