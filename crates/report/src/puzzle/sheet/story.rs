//! The story, as Markdown. It keeps its paragraphs, lists and links, and all else in it stays text.

use linkify::{LinkFinder, LinkKind};

use crate::puzzle::markdown::escaped;

/// Each paragraph and each list of a story with these `lines`.
pub(super) fn blocks(lines: &[String]) -> Vec<String> {
    let mut blocks = Vec::new();
    for lines in lines.split(String::is_empty) {
        // Each item begins a line of its own, and so does the text before the first.
        let mut items = Vec::new();
        for lines in lines.chunk_by(|_, next| split_marker(next).is_none()) {
            let text = lines.join(" ");
            match split_marker(&text) {
                Some((marker, item)) => items.push(format!("{marker} {}", with_links(item.trim()))),
                None => blocks.push(with_links(&text)),
            }
        }
        if !items.is_empty() {
            blocks.push(items.join("\n"));
        }
    }
    blocks
}

/// The marker and the text of an item of a list.
fn split_marker(line: &str) -> Option<(&str, &str)> {
    let (marker, item) = line.split_once(' ')?;
    // A year at the start of a line only ends a sentence.
    let is_number = marker.strip_suffix(['.', ')']).is_some_and(|number| {
        (1..=2).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit())
    });
    (is_number || ["-", "*", "+"].contains(&marker)).then_some((marker, item))
}

/// `text` with each web address as a link, whether it stands bare or as in `[words](address)`.
fn with_links(text: &str) -> String {
    let (mut markdown, mut end) = (String::new(), 0);
    for link in LinkFinder::new().kinds(&[LinkKind::Url]).links(text) {
        let address = link.as_str();
        if !address.starts_with("https://") && !address.starts_with("http://") {
            continue;
        }
        let (before, after) = (&text[end..link.start()], &text[link.end()..]);
        let label = before.strip_suffix("](").and_then(|before| before.rsplit_once('['));
        if let Some((before, words)) = label.filter(|_| after.starts_with(')')) {
            markdown += &format!(
                "{}[{}](<{}>)",
                escaped(before),
                escaped(words),
                address.replace('\\', "%5C")
            );
            end = link.end() + ")".len();
        } else {
            markdown += &format!("{}<{address}>", escaped(before));
            end = link.end();
        }
    }
    markdown + &escaped(&text[end..])
}
