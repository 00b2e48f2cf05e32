//! Finds the real cause when a program cannot start. The system's own message often misleads: a
//! script with Windows line ends gets "No such file or directory".

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::language::{LANGUAGES, Language};
use super::words::{has_folder, sh_quoted};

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
    let cause = cause.or_else(|| why_no_program(&head(&locate(program)?)));
    cannot_start(program, &cause.unwrap_or_else(|| error.to_string()))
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
        let (own, parent) = (file.join("*"), file.with_file_name("*").join("*"));
        let (own, all) = (own.display(), parent.display());
        return Some(format!(
            "it is a folder; name its files as `{own}`, or those of a whole class as `{all}`"
        ));
    }
    let head = head(file);
    let first_line =
        head.strip_prefix(b"#!").and_then(|rest| rest.split(|&byte| byte == b'\n').next());
    if let Some(cause) =
        first_line.and_then(|line| interpreter_fault(&String::from_utf8_lossy(line)))
    {
        return Some(cause);
    }
    (!may_run(file)).then(|| why_no_program(&head).unwrap_or_else(|| why_it_may_not_run(file)))
}

/// Why a file that begins with `head` is no program, whatever its mode.
fn why_no_program(head: &[u8]) -> Option<String> {
    /// How scripts begin, and the programs of Linux, Windows and macOS.
    const OPENINGS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    if head.is_empty() || OPENINGS.iter().any(|opening| head.starts_with(opening)) {
        return None;
    }
    if head.starts_with("\u{feff}#!".as_bytes()) {
        return Some(
            "a byte-order mark hides its `#!` line; save it as UTF-8 without one".to_owned(),
        );
    }
    let (kind, advice) = if head.contains(&0) {
        ("no program", "if it is an archive, unpack it")
    } else {
        ("text with no `#!` line", "build it first, or name its interpreter before it")
    };
    let languages = LANGUAGES.each_ref().map(|language| language.name).join(", ");
    Some(format!(
        "it is {kind}, and its name shows none of the languages that we build ({languages}); {advice}"
    ))
}

fn why_it_may_not_run(file: &Path) -> String {
    let temporary = std::path::absolute(std::env::temp_dir()).unwrap_or_default();
    if !has_run_bits(file) {
        format!("it is not executable; run `chmod +x {}`", sh_quoted(&file.to_string_lossy()))
    } else if file.starts_with(&temporary) {
        format!(
            "the temporary folder {} lets no program run (noexec); set TMPDIR to another",
            temporary.display()
        )
    } else {
        "its folder lets no program run (noexec)".to_owned()
    }
}

/// The file that starting `program` would run.
pub fn locate(program: &Path) -> Option<PathBuf> {
    if has_folder(program) {
        return program.exists().then(|| program.to_owned());
    }
    let folders = std::env::var_os("PATH").unwrap_or("/bin:/usr/bin".into());
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(program));
    files.find(|file| file.is_file() && may_run(file))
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
fn head(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
    }
    bytes
}

#[cfg(unix)]
fn may_run(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

/// Whether the mode of a `file` lets its owner run it.
#[cfg(unix)]
fn has_run_bits(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|file| file.mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn may_run(_file: &Path) -> bool {
    true
}

#[cfg(not(unix))]
use may_run as has_run_bits;
