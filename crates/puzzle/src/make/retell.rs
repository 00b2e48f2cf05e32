//! What stays of a pool's story, and of the words for its `choose` lines, when a list takes its place.
//!
//! A sentence goes if it gives a number that the new file lacks, such as the end of a range or the year of the
//! original, or if it credits somebody.

use crate::syntax::numbers::{NumberCheck, Numbers, numbers_in};
use crate::syntax::{Form, Name, Statement};

/// The `story`, whose lines end in `\n`, for a file that has these `numbers` and `players`.
pub(super) fn story(story: &str, numbers: &Numbers, players: &[Name]) -> String {
    let is_still_true = |sentence: &&str| {
        // A story counts people and things in words, and may number its items.
        let text = without_marker(sentence);
        let has_its_numbers = numbers_in(text).iter().all(|n| n.is_spelled || numbers.has(n));
        has_its_numbers && !gives_credit(text, players)
    };
    let mut kept = String::new();
    for sentence in sentences(story) {
        if is_still_true(&sentence) {
            kept += sentence;
        } else if sentence.ends_with('\n') && !kept.ends_with('\n') {
            kept = kept.trim_end().to_owned() + "\n";
        }
    }
    kept.trim().to_owned()
}

/// The words for a list that has these `numbers`, and takes the place of the `choices`.
pub(super) fn choice(
    choices: &[&Statement],
    of_the_pool: &NumberCheck,
    numbers: &Numbers,
    value_of: &dyn Fn(&str) -> Option<i64>,
) -> String {
    let mut kept = Vec::new();
    for statement @ Statement { form, words, .. } in choices {
        let (Form::Choose(binder), Some(words)) = (form, words) else { continue };
        let mut text = words.text(value_of);
        if !words.are_a_sentence() && choices.len() > 1 {
            let names = Vec::from_iter(binder.names.iter().map(|name| &*name.text));
            let verb = if names.len() == 1 { "stands" } else { "stand" };
            text = format!("Here {} {verb} for {text}.", names.join(", "));
        }
        let is_still_true = |sentence: &&str| {
            of_the_pool.foreign_number(statement, sentence).is_none()
                && numbers_in(sentence).iter().all(|number| numbers.has(number))
        };
        kept.extend(
            sentences(&text).into_iter().filter(is_still_true).map(|s| s.trim().to_owned()),
        );
    }
    kept.join(" ")
}

/// `text` in pieces, each with the spaces after it. A paragraph and an item of a list also end one.
fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut end) = (Vec::new(), 0, 0);
    for word in text.split_inclusive(char::is_whitespace) {
        end += word.len();
        let (sentence, rest) = (&text[start..end], &text[end..]);
        let has_a_stop = without_marker(sentence).trim_end().ends_with(['.', '?', '!']);
        let ends_a_block = sentence.ends_with("\n\n")
            || (sentence.ends_with('\n') && without_marker(rest).len() < rest.len());
        if (has_a_stop || ends_a_block || rest.is_empty()) && !rest.starts_with(char::is_whitespace)
        {
            sentences.push(sentence);
            start = end;
        }
    }
    sentences
}

/// `text` without the `-` or `1.` that begins an item of a list.
fn without_marker(text: &str) -> &str {
    let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[&str] = match text.len() - unnumbered.len() {
        0 => &["- ", "* ", "+ "],
        1 | 2 => &[". ", ") "],
        _ => &[],
    };
    markers.iter().find_map(|marker| unnumbered.strip_prefix(marker)).unwrap_or(text)
}

/// Whether `sentence` has a web address, or says "by" of somebody who is no player.
fn gives_credit(sentence: &str, players: &[Name]) -> bool {
    let words = Vec::from_iter(sentence.split(|c: char| !c.is_alphanumeric()));
    let is_a_stranger = |word: &str| {
        word.starts_with(char::is_uppercase) && players.iter().all(|player| player.text != word)
    };
    sentence.contains("://")
        || words.windows(2).any(|two| two[0].eq_ignore_ascii_case("by") && is_a_stranger(two[1]))
}
