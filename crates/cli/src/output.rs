//! Standard output and standard error, without the panics of the print macros.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub type Out = BufWriter<Box<dyn Write>>;

/// Buffered standard output. Flush it, so that a failed write is seen.
pub fn stdout() -> io::Result<Out> {
    // `Stdout` searches all that it writes for a line end, which adds a quarter to a long line of JSON.
    #[cfg(unix)]
    let out = std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?);
    #[cfg(not(unix))]
    let out = io::stdout();
    Ok(BufWriter::with_capacity(1 << 16, Box::new(out)))
}

/// Writes a message to standard error, whatever text it quotes. If that fails there is nowhere left to
/// say so.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Whether the reader of our output has gone, as under `| head`.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a report, and does not mind if nobody is reading. A verdict stands all the same.
pub fn print(report: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout();
    unless_unread(out.write_all(report.as_ref()).and_then(|()| out.flush()))
}

/// The result of a write, in which a reader that has gone is no error.
pub fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Like [`printable`], but line ends and tabs stay.
pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    Vec::from_iter(text.split('\n').map(line)).join("\n")
}

/// Somebody else's text, with nothing left in it that a terminal would act on, that would turn the
/// rest of the line around, or that XML cannot hold.
pub fn printable(text: &str) -> String {
    let characters = text.chars().map(|character| match character {
        '\t' => " ".to_owned(),
        _ if character.is_control() => "\u{fffd}".to_owned(),
        '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => character.escape_unicode().to_string(),
        _ => character.to_string(),
    });
    characters.collect()
}
