//! Finds the names in a Java source that its file's name would usually give.

/// The keywords that the name of a type follows.
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// The class of a source that declares none.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// What the compiler wants the file to be called: after its public class, if it has one.
    pub file_stem: String,
    /// The class that has `main`, with its package.
    pub main_class: String,
}

/// A class that is declared at the top level.
struct Class<'a> {
    name: &'a str,
    is_public: bool,
    has_main: bool,
}

impl Names {
    pub fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let classes = classes(&tokens);
        let public = classes.iter().find(|class| class.is_public);
        let with_main =
            public.filter(|class| class.has_main).or(classes.iter().find(|class| class.has_main));
        let main = with_main.or(public).map_or(USUAL_CLASS, |class| class.name);
        let package: String = match &tokens[..] {
            ["package", rest @ ..] => {
                rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
            }
            _ => String::new(),
        };
        Self {
            file_stem: public.map_or(main, |class| class.name).to_owned(),
            main_class: package + main,
        }
    }
}

fn classes<'a>(tokens: &[&'a str]) -> Vec<Class<'a>> {
    let (mut classes, mut depth, mut is_public) = (Vec::<Class>::new(), 0, false);
    for index in 0..tokens.len() {
        match (depth, &tokens[index..]) {
            (_, ["{", ..]) => depth += 1,
            (_, ["}", ..]) => depth -= 1,
            (0, ["public", ..]) => is_public = true,
            (0, [keyword, name, ..])
                if TYPE_KEYWORDS.contains(keyword) && name.starts_with(is_in_a_word) =>
            {
                classes.push(Class { name, is_public, has_main: false });
                is_public = false;
            }
            (1, ["void", "main", "(", ..]) => {
                if let Some(class) = classes.last_mut() {
                    class.has_main = true;
                }
            }
            _ => {}
        }
    }
    classes
}

/// The words and signs of `source`, without its comments, strings and characters.
fn tokens(mut source: &str) -> Vec<&str> {
    /// What opens and what closes each of those. A longer opening comes before one that it begins with.
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| source.starts_with(open)) {
            source = after(&source[open.len()..], close);
            continue;
        }
        let word_length = source.find(|c| !is_in_a_word(c)).unwrap_or(source.len());
        let (token, rest) = source.split_at(word_length.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        source = rest;
    }
    tokens
}

/// What follows the first `close` in `text`. Inside quotes, a backslash hides the next character.
fn after<'a>(text: &'a str, close: &str) -> &'a str {
    let has_escapes = close.starts_with(['"', '\'']);
    let mut rest = text.chars();
    loop {
        if let Some(after) = rest.as_str().strip_prefix(close) {
            return after;
        }
        match rest.next() {
            Some('\\') if has_escapes => _ = rest.next(),
            Some(_) => {}
            None => return "",
        }
    }
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declarations_name_a_class() {
        let main = "public static void main(String[] a) {}";
        for (source, file_stem, main_class) in [
            (format!("public final class A {{ {main} }}"), "A", "A"),
            (format!("class Reader {{}}\nclass B {{ public class C {{}} {main} }}"), "B", "B"),
            (format!("package a.b;\npublic class D {{}} class E {{ {main} }}"), "D", "a.b.E"),
            (format!("// public class X {{\n/* class Y {{ */ class 题 {{ {main} }}"), "题", "题"),
            (
                format!(r#"class F {{ char c = '}}'; String s = "\"}} class G {{"; {main} }}"#),
                "F",
                "F",
            ),
            (format!("class Test {{ {main} }} public class H {{ {main} }}"), "H", "H"),
            ("} \"never closed".to_owned(), "Main", "Main"),
        ] {
            let expected = Names { file_stem: file_stem.into(), main_class: main_class.into() };
            assert_eq!(Names::of(&source), expected, "{source}");
        }
    }
}
