//! Finds the real cause when a program cannot start. The system's own message often misleads: a
//! script with Windows line ends gets "No such file or directory".

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// How much of a file the system looks at for a `#!` line.
const HEAD_BYTES: u64 = 256;

/// What to do with a source file, by its extension. `{}` stands for the file.
const SOURCES: &[(&[&str], &str)] = &[
    (&["cpp", "cc", "cxx"], "compile it first, as with `g++ -O2 {}`, and name the program"),
    (&["c"], "compile it first, as with `gcc -O2 {}`, and name the program"),
    (&["rs"], "compile it first, as with `rustc -O {}`, and name the program"),
    (&["go", "pas", "kt", "hs", "cs"], "compile it first, and name the program"),
    (&["py"], "run it as `python3 {}`"),
    (&["js"], "run it as `node {}`"),
    (&["rb"], "run it as `ruby {}`"),
    (&["sh"], "run it as `sh {}`"),
    (&["java"], "run it as `java {}`"),
];

/// Refuses a program that is certain not to start.
pub fn ensure_startable(program: &Path) -> Result<(), String> {
    // Other systems have rules of their own for finding programs, so there we just try.
    let cause = if cfg!(unix) { certain_cause(program) } else { None };
    cause.map_or(Ok(()), |cause| Err(cannot_start(program, &cause)))
}

/// Explains the `error` that starting `program` gave.
pub fn explain(program: &Path, error: &io::Error) -> String {
    let file = locate(program).unwrap_or(program.to_owned());
    let head = head(&file);
    let cause = if head.starts_with("\u{feff}#!") {
        "a byte-order mark hides its `#!` line; save it as UTF-8 without one".to_owned()
    } else if let Some(advice) = source_advice(&file).filter(|_| !head.starts_with("#!")) {
        advice
    } else if !head.is_empty() && !head.starts_with("#!") && !head.contains('\0') {
        "it is text with no `#!` line; name its interpreter before it".to_owned()
    } else {
        error.to_string()
    };
    cannot_start(program, &cause)
}

/// Whether `program` is a path, and so is not looked for on `PATH`.
pub fn has_folder(program: &Path) -> bool {
    program.to_string_lossy().contains(std::path::is_separator)
}

fn cannot_start(program: &Path, cause: &str) -> String {
    format!("cannot start {}: {cause}", program.display())
}

fn certain_cause(program: &Path) -> Option<String> {
    let Some(file) = locate(program) else { return why_not_found(program) };
    if file.is_dir() {
        return Some("it is a folder".to_owned());
    }
    let head = head(&file);
    let first_line = head.strip_prefix("#!").and_then(|rest| rest.split('\n').next());
    if let Some(cause) = first_line.and_then(interpreter_fault) {
        return Some(cause);
    }
    (!has_run_bit(&file)).then(|| {
        let advice = source_advice(&file).filter(|_| first_line.is_none());
        advice.unwrap_or(format!("it is not executable; run `chmod +x {}`", quoted(&file)))
    })
}

/// The file that starting `program` would run.
pub fn locate(program: &Path) -> Option<PathBuf> {
    if has_folder(program) {
        return program.exists().then(|| program.to_owned());
    }
    let folders = std::env::var_os("PATH").unwrap_or("/bin:/usr/bin".into());
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(program));
    files.find(|file| file.is_file() && has_run_bit(file))
}

fn why_not_found(program: &Path) -> Option<String> {
    let name = program.to_string_lossy();
    let is_here = program.is_file();
    Some(if let Some(advice) = source_advice(program).filter(|_| is_here) {
        advice
    } else if is_here {
        "it is not on PATH; for a program in this folder, put ./ before it".to_owned()
    } else if name.starts_with('~')
        || name.split('/').next().is_some_and(|first| first.contains('='))
    {
        "no shell reads the command, so `~` and `NAME=VALUE` have no meaning; use `sh -c '…'`"
            .to_owned()
    } else if name.contains(char::is_whitespace) {
        "no program has this whole name; if it is a command with arguments, drop the quotes around it"
            .to_owned()
    } else if has_folder(program) {
        "there is no such file".to_owned()
    } else {
        "there is no such program on PATH".to_owned()
    })
}

/// What is wrong with the interpreter that the rest of a `#!` line names.
fn interpreter_fault(line: &str) -> Option<String> {
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    let (first, second) = (words.next()?, words.next());
    let name = second.filter(|second| first.ends_with("/env") && !second.starts_with('-'));
    let name = name.unwrap_or(first);
    if name.ends_with('\r') {
        Some(
            "its `#!` line ends in CRLF; save it with LF line ends, or run `dos2unix` on it".into(),
        )
    } else {
        let is_missing = locate(Path::new(name)).is_none() && !name.contains('=');
        is_missing
            .then(|| format!("its `#!` line names `{}`, which is not there", name.escape_debug()))
    }
}

fn source_advice(file: &Path) -> Option<String> {
    let extension = file.extension()?.to_str()?.to_lowercase();
    let (_, advice) = SOURCES.iter().find(|(known, _)| known.contains(&extension.as_str()))?;
    Some(format!("it is a source file; {}", advice.replace("{}", &quoted(file))))
}

/// The start of a plain file, or nothing if it cannot be read.
fn head(file: &Path) -> String {
    let mut bytes = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn quoted(file: &Path) -> String {
    super::words::sh_quoted(&file.to_string_lossy())
}

#[cfg(unix)]
fn has_run_bit(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
fn has_run_bit(_file: &Path) -> bool {
    true
}
