//! Finds the real cause when a program cannot start. The system's own message often misleads: a
//! script with Windows line ends gets "No such file or directory".

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::language::{LANGUAGES, Language};

/// How much of a file the system looks at for a `#!` line.
const HEAD_BYTES: u64 = 256;

/// Refuses a program that is certain not to start.
pub fn ensure_startable(program: &Path) -> Result<(), String> {
    // Other systems have rules of their own for finding programs, so there we just try.
    let cause = if cfg!(unix) { certain_cause(program) } else { None };
    cause.map_or(Ok(()), |cause| Err(cannot_start(program, &cause)))
}

/// Explains the `error` that starting `program` gave.
pub fn explain(program: &Path, error: &io::Error) -> String {
    let cause = certain_cause(program).filter(|_| cfg!(unix));
    let cause = cause.or_else(|| text_fault(&head(&locate(program)?)));
    cannot_start(program, &cause.unwrap_or_else(|| error.to_string()))
}

/// Whether `file` is a script that the system can start as it is.
pub fn runs_by_itself(file: &Path) -> bool {
    cfg!(unix) && head(file).starts_with("#!") && fault_of(file).is_none()
}

/// Whether `program` is a path, and so is not looked for on `PATH`.
pub fn has_folder(program: &Path) -> bool {
    program.to_string_lossy().contains(std::path::is_separator)
}

fn cannot_start(program: &Path, cause: &str) -> String {
    format!("cannot start {}: {cause}", program.display())
}

fn certain_cause(program: &Path) -> Option<String> {
    match locate(program) {
        Some(file) => fault_of(&file),
        None => Some(why_not_found(program)),
    }
}

/// What is certain to keep a `file` that exists from starting.
fn fault_of(file: &Path) -> Option<String> {
    if file.is_dir() {
        return Some("it is a folder".to_owned());
    }
    let head = head(file);
    let first_line = head.strip_prefix("#!").and_then(|rest| rest.split('\n').next());
    if let Some(cause) = first_line.and_then(interpreter_fault) {
        return Some(cause);
    }
    let advice = || format!("it is not executable; run `chmod +x {}`", quoted(file));
    (!has_run_bit(file)).then(|| text_fault(&head).unwrap_or_else(advice))
}

/// Why a file that begins with `head` is no program, if it is text.
fn text_fault(head: &str) -> Option<String> {
    if head.starts_with("\u{feff}#!") {
        return Some(
            "a byte-order mark hides its `#!` line; save it as UTF-8 without one".to_owned(),
        );
    }
    let is_plain_text = !head.is_empty() && !head.starts_with("#!") && !head.contains('\0');
    is_plain_text.then(|| {
        let languages = LANGUAGES.each_ref().map(|language| language.name).join(", ");
        format!(
            "it is text with no `#!` line, and its name shows none of the languages that we build ({languages}); \
             build it first, or name its interpreter before it"
        )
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

fn why_not_found(program: &Path) -> String {
    let name = program.to_string_lossy();
    if program.is_file() {
        "it is not on PATH; for a program in this folder, put ./ before it".to_owned()
    } else if name.starts_with('~')
        || name.split('/').next().is_some_and(|first| first.contains('='))
    {
        "no shell reads the command, so `~` and `NAME=VALUE` have no meaning; use `sh -c '…'`"
            .to_owned()
    } else if name.contains(char::is_whitespace) {
        "no program has this whole name; if it is a command with arguments, drop the quotes around it"
            .to_owned()
    } else if has_folder(program) || Language::of(program).is_some() {
        "there is no such file".to_owned()
    } else {
        "there is no such program on PATH".to_owned()
    }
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
