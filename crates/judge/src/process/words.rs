//! Splits a command into words, and refuses one that only a shell could run.

use std::ffi::OsString;
use std::path::Path;

use crate::Error;

pub(super) fn split(command: &str) -> Result<Vec<OsString>, Error> {
    let Some(words) = split_plainly(command) else {
        let cause = format!("the command `{command}` has a quote that is not closed");
        return Err(Error::Unusable(cause));
    };
    if let Some(mark) = shell_syntax(&hidden(command)) {
        return Err(Error::Unusable(format!(
            "no shell reads a peer's command, so `{mark}` in `{command}` has no meaning; use `sh -c '…'`"
        )));
    }
    Ok(words)
}

/// The words of `text`, in which only quotes and backslashes have a meaning. `None` if a quote is not closed.
pub(super) fn split_plainly(text: &str) -> Option<Vec<OsString>> {
    Some(shlex::split(&hidden(text))?.iter().map(|word| word.replace('\0', "\\").into()).collect())
}

/// On Windows a backslash parts folders and escapes nothing, so it is hidden from the splitting.
fn hidden(text: &str) -> String {
    if cfg!(windows) { text.replace('\\', "\0") } else { text.to_owned() }
}

/// Whether `program` is a path, and so is not looked for on `PATH`.
pub(super) fn has_folder(program: &Path) -> bool {
    program.to_string_lossy().contains(std::path::is_separator)
}

/// No word of a command line can hold the one character that cannot be quoted, NUL.
pub(super) fn sh_quoted(word: &str) -> String {
    shlex::try_quote(word).map_or(word.to_owned(), |quoted| quoted.into_owned())
}

/// The first character that a shell would act on, other than a quote or a backslash.
fn shell_syntax(command: &str) -> Option<char> {
    let (mut quote, mut previous) = (None, ' ');
    let mut characters = command.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None | Some('"'), '\\') => _ = characters.next(),
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, '|' | '&' | '<' | '>' | '$' | '`') => return Some(character),
            (None, '~' | '(') if previous.is_whitespace() => return Some(character),
            // Java reads `lib/*` itself, and on Windows a semicolon parts its class path.
            (None, '*') if previous != '/' && !cfg!(windows) => return Some(character),
            (None, ';') if !cfg!(windows) => return Some(character),
            _ => {}
        }
        previous = character;
    }
    None
}
