//! Reads a program's output a word at a time.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs_io::DecodeReaderBytes;
use sumprod::crosscheck::Difference;

use crate::lines;
use crate::rejection::{Judged, Rejection};
use crate::value::quoted;

/// Longer than any number that could be right.
const LONGEST_WORD: usize = 64;

/// The words of an output. A failed read ends them, and is kept.
pub(crate) struct Words<'a> {
    bytes: Bytes<BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>>,
    pub failure: Option<io::Error>,
    /// Whether no word has been found so far.
    pub is_blank: bool,
}

impl<'a> Words<'a> {
    pub fn new(output: &'a mut dyn Read) -> Self {
        let bytes = BufReader::new(lines::decoded(output)).bytes();
        Self { bytes, failure: None, is_blank: true }
    }

    pub fn next(&mut self) -> Option<String> {
        // A vertical tab is white space to C, and Ctrl-Z ends a DOS file.
        let is_space = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'\x0b' | b'\x1a');
        let bytes =
            self.bytes.by_ref().map_while(|byte| byte.map_err(|e| self.failure = Some(e)).ok());
        let word = bytes.skip_while(is_space).take_while(|byte| !is_space(byte));
        let word: Vec<u8> = word.take(LONGEST_WORD + 1).collect();
        self.is_blank &= word.is_empty();
        (!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned())
    }
}

/// The value of `word`, which should be `what`.
pub(crate) fn integer(word: Option<String>, what: &str) -> Judged<i128> {
    let malformed = Rejection::malformed;
    let word = word.ok_or_else(|| malformed(format!("the output ends where {what} should be")))?;
    let value = word.parse().ok().filter(|_| word.len() <= LONGEST_WORD);
    value.ok_or_else(|| malformed(format!("expected {what}, but found {}", quoted(&word))))
}

/// The numbers of a pair, in the order given.
pub(crate) fn two_numbers(x: Option<String>, y: Option<String>) -> Judged<(u32, u32)> {
    let (x, y) = (integer(x, "a pair")?, integer(y, "a pair's second number")?);
    let numbers = u32::try_from(x).ok().zip(u32::try_from(y).ok());
    numbers.ok_or_else(|| {
        Rejection::wrong(format!("`{x} {y}` is out of range"), Difference::default())
    })
}
