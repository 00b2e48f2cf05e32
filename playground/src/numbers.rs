//! Reads numbers as people type them in a field, with their digits in groups.

use std::str::FromStr;

use sumprod::Pair;
use sumprod_report::game::read_pair;

use crate::Notice;

/// `text` without the marks that stand between a digit and a group of exactly three.
pub fn ungrouped(text: &str) -> String {
    let is_group_mark = |&(at, mark): &(usize, char)| {
        let after = text[at + mark.len_utf8()..].bytes().take_while(u8::is_ascii_digit);
        matches!(mark, ',' | '，' | '_' | '\'' | '\u{a0}' | '\u{202f}')
            && text[..at].ends_with(|c: char| c.is_ascii_digit())
            && after.count() == 3
    };
    text.char_indices().filter(|place| !is_group_mark(place)).map(|(_, c)| c).collect()
}

/// One number of the type `T`, whose `range` is given in words. `what` names the field.
pub fn whole<T: FromStr>(text: &str, what: &str, range: &str) -> Result<T, Notice> {
    let digits = ungrouped(&text.trim().replace(' ', "_")).replace('−', "-");
    digits.parse().map_err(|_| Notice {
        hint: digits.contains([',', '.', '_']).then(|| {
            "group its digits in threes with commas, as in 2,000, or not at all".to_owned()
        }),
        ..Notice::saying(format!("{what} must be a whole number {range}"))
    })
}

/// A comma parts the two numbers if it can: `100,200` is a pair, but `2,000` is not.
pub fn pair(text: &str) -> Result<Pair, Notice> {
    let plain = read_pair(text).ok().filter(|_| !text.contains(",0"));
    plain.map_or_else(|| read_pair(&ungrouped(text)), Ok).map_err(Notice::saying)
}
