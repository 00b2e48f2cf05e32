//! Keeps a user's text as text in Markdown, in a way that still reads well unrendered.

/// `text` as a code span.
pub fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

/// `text` with a backslash before each character that could be markup where it stands.
pub fn escaped(text: &str) -> String {
    let (characters, mut written) = (Vec::from_iter(text.chars()), String::new());
    let digits = characters.iter().take_while(|c| c.is_ascii_digit()).count();
    for (place, &c) in characters.iter().enumerate() {
        let (before, after) = (
            place.checked_sub(1).map(|place| characters[place]),
            characters.get(place + 1).copied(),
        );
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' | '#' => true,
            '_' => ![before, after].iter().all(|c| c.is_some_and(char::is_alphanumeric)),
            '<' | '&' => after != Some(' '),
            // These begin a quotation, a list or a heading.
            '>' | '+' | '=' => place == 0,
            '-' => place == 0 && !after.is_some_and(char::is_alphanumeric),
            '.' | ')' if place == digits && digits > 0 => true,
            // GitHub would make a link of a bare address, and keep any backslash within it.
            ':' => characters[place + 1..].starts_with(&['/', '/']),
            '.' => characters[..place].ends_with(&['w', 'w', 'w']),
            _ => false,
        };
        written.extend(is_markup.then_some('\\'));
        written.push(if c.is_control() { ' ' } else { c });
    }
    written
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    #[test]
    fn escaped_text_is_read_back_as_it_was() {
        let (mut rng, signs) =
            (fastrand::Rng::with_seed(1), Vec::from_iter("\\`*_[]()<>&#|~$!+-=.:; 1ab".chars()));
        for _ in 0..20_000 {
            let text = String::from_iter((0..6).map(|_| signs[rng.usize(..signs.len())]));
            let markdown = super::escaped(text.trim());
            let options =
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
            let read = Parser::new_ext(&markdown, options).map(|event| match event {
                Event::Text(text) => text.to_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                other => panic!("{markdown} holds {other:?}"),
            });
            assert_eq!(String::from_iter(read), text.trim());
        }
    }
}
