//! Writes a list of pairs, as text or as JSON, about as fast as a strategy can find them.
//!
//! The pairs are ascending, so each one's text mostly differs from that of the one before only in the
//! last four digits. So the text is made once, and copied for each pair with those digits put in.

use std::io::{self, Write};

use crate::{Pair, PairWord, Pairs};

/// What stands around the numbers.
struct Layout {
    before_first: &'static str,
    between_numbers: &'static str,
    between_pairs: &'static str,
    after_last: &'static str,
}

const TEXT: Layout =
    Layout { before_first: "", between_numbers: " ", between_pairs: "\n", after_last: "\n" };
const JSON: Layout =
    Layout { before_first: "[", between_numbers: ",", between_pairs: "],[", after_last: "]" };

/// Two numbers of ten digits, and the longest layout.
const LONGEST: usize = 24;

/// Text is passed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// For each number below 10,000, its four digits as the bytes of a word, the first digit lowest.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        table[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    table
};

impl Pairs {
    /// Writes the count, and then a pair on each line.
    ///
    /// # Errors
    ///
    /// Those of `out`, which should be buffered.
    pub fn write_text(self, out: &mut impl Write) -> io::Result<()> {
        if self.is_empty() {
            return out.write_all(b"0\n");
        }
        out.write_all(itoa::Buffer::new().format(self.len()).as_bytes())?;
        out.write_all(b"\n")?;
        write_pairs(out, self, &TEXT)
    }

    /// Writes the fields `count` and `pairs` of a JSON object, without its braces.
    ///
    /// # Errors
    ///
    /// Those of `out`, which should be buffered.
    pub fn write_json_fields(self, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#""count":{},"pairs":["#, self.len())?;
        write_pairs(out, self, &JSON)?;
        out.write_all(b"]")
    }
}

fn write_pairs(out: &mut dyn Write, mut pairs: Pairs, layout: &Layout) -> io::Result<()> {
    let Some(first) = pairs.next() else { return Ok(()) };
    write!(out, "{}{}{}{}", layout.before_first, first.x(), layout.between_numbers, first.y())?;
    // A piece is passed on only after a whole word of pairs, so there is room for one more word.
    let most = PIECE + u64::BITS as usize * LONGEST;
    let mut buffer = vec![0; pairs.len().saturating_mul(LONGEST as u64).min(most as u64) as usize];
    let (mut template, mut used) = (Template::of(first, layout), 0);
    for mut word in pairs.into_words() {
        while let Some(pair) = word.clone().next() {
            if !template.serves(pair) {
                template = Template::of(pair, layout);
            }
            used += template.write(&mut word, &mut buffer[used..]);
        }
        if used >= PIECE {
            out.write_all(&buffer[..used])?;
            used = 0;
        }
    }
    out.write_all(&buffer[..used])?;
    out.write_all(layout.after_last.as_bytes())
}

/// The text of a pair, with what parts it from the pair before. It also serves the next few pairs.
struct Template {
    x: u32,
    /// A power of ten or a multiple of 10,000, so that adding to it never carries.
    first_y: u32,
    /// How many `y` from there on differ from it in the last four digits alone.
    count: u32,
    text: [u8; LONGEST],
    len: usize,
    last_four: u32,
}

impl Template {
    fn of(pair: Pair, layout: &Layout) -> Self {
        let (x, y) = (pair.x(), pair.y());
        let (first_y, count) = match y {
            0..10 => (0, 10),
            10..100 => (10, 90),
            100..1_000 => (100, 900),
            1_000..10_000 => (1_000, 9_000),
            _ => (y - y % 10_000, 10_000),
        };
        let (mut one, mut other) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (mut text, mut len) = ([0; LONGEST], 0);
        for part in
            [layout.between_pairs, one.format(x), layout.between_numbers, other.format(first_y)]
        {
            text[len..len + part.len()].copy_from_slice(part.as_bytes());
            len += part.len();
        }
        let last_four = u32::from_le_bytes(std::array::from_fn(|place| text[len - 4 + place]));
        Self { x, first_y, count, text, len, last_four }
    }

    #[inline]
    fn serves(&self, pair: Pair) -> bool {
        pair.x() == self.x && pair.y().wrapping_sub(self.first_y) < self.count
    }

    /// Takes the pairs that it serves out of `word`, and returns how many bytes they fill.
    #[inline]
    fn write(&self, word: &mut PairWord, out: &mut [u8]) -> usize {
        let Self { first_y, count, text, len, last_four, .. } = *self;
        // The clamp changes nothing, but spares a check of the bounds for each pair.
        let (digits, len) = (&DIGITS[..count as usize], len.clamp(4, LONGEST));
        let (mut bits, mut used) = (word.bits, 0);
        let offset = word.first_y.wrapping_sub(first_y);
        while bits != 0 {
            let Some(added) = digits.get(offset.wrapping_add(bits.trailing_zeros()) as usize)
            else {
                break;
            };
            // Copying a fixed number of bytes is quicker, and the next pair overwrites the surplus.
            let line = &mut out[used..][..LONGEST];
            line.copy_from_slice(&text);
            line[len - 4..len].copy_from_slice(&(last_four + added).to_le_bytes());
            (bits, used) = (bits & (bits - 1), used + len);
        }
        word.bits = bits;
        used
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_pairs_are_written_as_the_standard_library_would() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges: Vec<_> = (0..10).map(|n| 10_u32.pow(n)).chain([20_000, u32::MAX]).collect();
        for count in (0..40).chain([20_000]) {
            let mut number = || {
                let (edge, offset) = (edges[rng.usize(..edges.len())], rng.i32(-9_999..=9_999));
                edge.saturating_add_signed(offset >> rng.u32(..14))
            };
            let mut pairs: Vec<_> = (0..count).map(|_| Pair::new(number(), number())).collect();
            pairs.sort_unstable();
            let (mut text, mut json) = (Vec::new(), Vec::new());
            Pairs::from(pairs.clone()).write_text(&mut text).unwrap();
            Pairs::from(pairs.clone()).write_json_fields(&mut json).unwrap();

            let lines: String = pairs.iter().map(|p| format!("{} {}\n", p.x(), p.y())).collect();
            assert!(text == format!("{count}\n{lines}").as_bytes());
            let items: Vec<_> = pairs.iter().map(|p| format!("[{},{}]", p.x(), p.y())).collect();
            assert!(json == format!(r#""count":{count},"pairs":[{}]"#, items.join(",")).as_bytes());
        }
    }
}
