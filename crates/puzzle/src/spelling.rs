//! Turns an ambiguity into an error that shows each spelling, and makes the edits that an old file needs.

use crate::error::{Edit, Error, Position, Span, Spelling};
use crate::limits;
use crate::source::Source;
use crate::syntax::ambiguity::{self, Ambiguity, Reading, Replacement};
use crate::syntax::{self, File};

/// The tree of a file that has one reading.
pub(crate) fn parse_unambiguous(source: &Source) -> Result<File, Error> {
    let (file, ambiguities) = parse(source)?;
    match ambiguities.first() {
        Some(first) => Err(error(source, first)),
        None => Ok(file),
    }
}

fn parse(source: &Source) -> Result<(File, Vec<Ambiguity>), Error> {
    let file = syntax::parse(source.text()).map_err(|fault| source.locate(fault))?;
    let ambiguities = ambiguity::find(&file, source.text());
    Ok((file, ambiguities))
}

/// The file with the old reading of each ambiguity spelled out.
pub(crate) fn upgrade(mut file: Vec<u8>) -> Result<Vec<u8>, Error> {
    // Each round mends one kind of ambiguity.
    loop {
        let source = Source::decode(&file)?;
        let (_, ambiguities) = parse(&source)?;
        if ambiguities.is_empty() {
            return Ok(file);
        }
        let mut replacements = Vec::new();
        for ambiguity in &ambiguities {
            let old = ambiguity.readings.iter().find(|reading| reading.is_old);
            replacements.extend_from_slice(&old.ok_or_else(|| error(&source, ambiguity))?.edits);
        }
        file = apply(&edits(&source, replacements), &file);
        if file.len() > limits::FILE_BYTES {
            let message =
                format!("the upgrade would make the file larger than {} bytes", limits::FILE_BYTES);
            return Err(Error::new(message, "shorten it first, such as by deleting comments"));
        }
    }
}

fn error(source: &Source, ambiguity: &Ambiguity) -> Error {
    let spelling = |reading: &Reading| Spelling {
        text: preview(source, ambiguity.span, &reading.edits),
        condition: reading.condition,
        edits: edits(source, reading.edits.clone()),
        keeps_old_meaning: reading.is_old,
    };
    let spellings = Vec::from_iter(ambiguity.readings.iter().map(spelling));
    let ways = spellings.iter().map(|one| format!("`{}` {}", one.text, one.condition));
    let hint = format!("write {}", Vec::from_iter(ways).join(", or "));
    Error { hint, spellings, ..source.locate(ambiguity.span.fault(&ambiguity.message, "")) }
}

/// The text of `span` after those of the `replacements` that lie within it.
fn preview(source: &Source, span: Span, replacements: &[Replacement]) -> String {
    let is_within = |(part, _): &Replacement| span.start <= part.start && part.end <= span.end;
    let (mut text, mut end) = (String::new(), span.start);
    for (part, new) in in_order(replacements.to_vec()).into_iter().filter(is_within) {
        text += &source.text()[end..part.start];
        text += &new;
        end = part.end;
    }
    Source::shortened(syntax::on_one_line(&(text + &source.text()[end..span.end])))
}

fn in_order(mut replacements: Vec<Replacement>) -> Vec<Replacement> {
    replacements.sort_by_key(|(span, _)| (span.start, span.end));
    replacements
}

fn edits(source: &Source, replacements: Vec<Replacement>) -> Vec<Edit> {
    let edit = |(span, text): Replacement| Edit {
        from: source.position(span.start),
        to: source.position(span.end),
        text,
    };
    in_order(replacements).into_iter().map(edit).collect()
}

impl Spelling {
    /// The `file` that gave the error, with these edits and no other change. UTF-16 becomes UTF-8.
    ///
    /// # Panics
    ///
    /// If it is another file, which lacks the places of the edits.
    pub fn apply(&self, file: impl AsRef<[u8]>) -> Vec<u8> {
        apply(&self.edits, file.as_ref())
    }
}

/// It works on bytes, so that line ends stay as they are, and so does a comment that is not UTF-8.
fn apply(edits: &[Edit], file: &[u8]) -> Vec<u8> {
    let (text, encoding, _) = encoding_rs::UTF_8.decode(file);
    let file = if encoding == encoding_rs::UTF_8 { file } else { text.as_bytes() };
    let starts = line_starts(file);
    let offset = |Position { line, byte }| starts[line - 1] + byte;
    let (mut edited, mut end) = (Vec::new(), 0);
    for edit in edits {
        edited.extend(&file[end..offset(edit.from)]);
        edited.extend(edit.text.as_bytes());
        end = offset(edit.to);
    }
    edited.extend(&file[end..]);
    edited
}

fn line_starts(file: &[u8]) -> Vec<usize> {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    let mut starts =
        vec![if file.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }];
    for (place, &byte) in file.iter().enumerate() {
        if byte == b'\n' || (byte == b'\r' && file.get(place + 1) != Some(&b'\n')) {
            starts.push(place + 1);
        }
    }
    starts
}
