//! Reads a program's output a word at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use sumprod::Pair;
use sumprod::crosscheck::Difference;

use crate::lines;
use crate::rejection::{Judged, Rejection};
use crate::value::quoted;

/// Longer than any number that could be right.
const LONGEST_WORD: usize = 64;

/// The words of an output. A failed read ends them, and is kept.
pub(crate) struct Words<'a> {
    reader: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    pub failure: Option<io::Error>,
    /// Whether no word has been found so far.
    pub is_blank: bool,
}

impl<'a> Words<'a> {
    pub fn new(output: &'a mut dyn Read) -> Self {
        let reader = BufReader::with_capacity(1 << 16, lines::decoded(output));
        Self { reader, failure: None, is_blank: true }
    }

    pub fn next(&mut self) -> Option<String> {
        let bytes = self.reader.by_ref().bytes();
        let bytes = bytes.map_while(|byte| byte.map_err(|e| self.failure = Some(e)).ok());
        let word = bytes.skip_while(is_space).take_while(|byte| !is_space(byte));
        let word: Vec<u8> = word.take(LONGEST_WORD + 1).collect();
        self.is_blank &= word.is_empty();
        (!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned())
    }

    /// The next two words, if they are plain numbers that have been read already. Otherwise it takes
    /// nothing. An answer can hold millions of pairs, and this makes no string for them.
    pub fn plain_pair(&mut self) -> Option<Pair> {
        let buffer = self.reader.buffer();
        let (x, rest) = plain_number(buffer)?;
        let (y, rest) = plain_number(rest)?;
        self.reader.consume(buffer.len() - rest.len());
        Some(Pair::new(x, y))
    }
}

/// A vertical tab is white space to C, and Ctrl-Z ends a DOS file.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'\x0b' | b'\x1a')
}

/// A word of up to nine digits, which cannot overflow, and what follows the white space that ends it.
#[inline]
fn plain_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let word = &bytes[bytes.iter().position(|byte| !is_space(byte))?..];
    let mut number = 0;
    for (length, byte) in word.iter().enumerate() {
        match byte {
            b'0'..=b'9' if length < 9 => number = 10 * number + u32::from(byte - b'0'),
            _ => return is_space(byte).then(|| (number, &word[length + 1..])),
        }
    }
    None
}

/// The value of `word`, which should be `what`.
pub(crate) fn integer(word: Option<String>, what: &str) -> Judged<i128> {
    let word = word.ok_or_else(|| Rejection::cut_short(what))?;
    let value = word.parse().ok().filter(|_| word.len() <= LONGEST_WORD);
    value.ok_or_else(|| {
        Rejection::malformed(format!("expected {what}, but found {}", quoted(&word)))
    })
}

/// The numbers of a pair, in the order given.
pub(crate) fn two_numbers(x: Option<String>, y: Option<String>) -> Judged<(u32, u32)> {
    let (x, y) = (integer(x, "a pair")?, integer(y, "a pair's second number")?);
    let numbers = u32::try_from(x).ok().zip(u32::try_from(y).ok());
    numbers.ok_or_else(|| {
        Rejection::wrong(format!("`{x} {y}` is out of range"), Difference::default())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_pair_is_what_the_next_two_words_would_give() {
        let (mut rng, mut taken) = (fastrand::Rng::with_seed(1), 0);
        let parts = ["0", "7", "4294", "967296", " ", " ", "\r\n", "\x1a", "-", "x"];
        for _ in 0..20_000 {
            let text = String::from_iter((0..9).map(|_| parts[rng.usize(..parts.len())]));
            let text = format!("count {text}");
            let (mut one, mut other) = (text.as_bytes(), text.as_bytes());
            let (mut quick, mut plain) = (Words::new(&mut one), Words::new(&mut other));
            assert_eq!(quick.next(), plain.next());
            if let Some(pair) = quick.plain_pair() {
                let (x, y) = two_numbers(plain.next(), plain.next()).unwrap();
                assert_eq!(pair, Pair::new(x, y), "{text:?}");
                taken += 1;
            }
            assert_eq!(quick.next(), plain.next(), "{text:?}");
        }
        assert!(taken > 1_000, "{taken}");
    }
}
