//! Finds the names in a Java source that its file's name would usually give.

/// The keywords that the name of a type follows.
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// The class that a judge runs.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// What the compiler wants the file to be called: after its public class, if it has one.
    pub file_stem: String,
    /// The class to run, with its package, or why there is no one such class.
    pub main_class: Result<String, String>,
}

struct Class {
    /// As the virtual machine has it, so `Outer$Inner` for a nested one.
    name: String,
    /// Whether it is the public class at the top level.
    is_public: bool,
    has_main: bool,
}

impl Names {
    pub fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let classes = classes(&tokens);
        let package: String = match &tokens[..] {
            ["package", rest @ ..] => {
                rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
            }
            _ => String::new(),
        };
        let public = classes.iter().find(|class| class.is_public);
        Self {
            file_stem: public.map_or(USUAL_CLASS, |class| &class.name).to_owned(),
            main_class: main_class(&classes).map(|class| package + &class.name),
        }
    }
}

/// Of the classes that have a `main`: `Main`, or else the public one, or else the only one.
fn main_class(classes: &[Class]) -> Result<&Class, String> {
    let runnable: Vec<&Class> = classes.iter().filter(|class| class.has_main).collect();
    let usual = runnable.iter().find(|class| class.name == USUAL_CLASS);
    match (usual.or(runnable.iter().find(|class| class.is_public)), &runnable[..]) {
        (Some(&class), _) | (None, &[class]) => Ok(class),
        (None, []) => Err("no class has `public static void main(String[] args)`".to_owned()),
        (None, several) => {
            let names: Vec<&str> = several.iter().map(|class| class.name.as_str()).collect();
            Err(format!(
                "several classes have a `main`: {}; call the one to run `Main`",
                names.join(", ")
            ))
        }
    }
}

/// The classes at the top level, and their member classes at any depth.
fn classes(tokens: &[&str]) -> Vec<Class> {
    let mut classes = Vec::<Class>::new();
    // For each open brace, the index of the class whose body it begins.
    let mut bodies = Vec::<Option<usize>>::new();
    let mut start_of_declaration = 0;
    for (index, &token) in tokens.iter().enumerate() {
        if !["{", "}", ";"].contains(&token) {
            continue;
        }
        let declaration = &tokens[start_of_declaration..index];
        start_of_declaration = index + 1;
        match (token, bodies.last().copied()) {
            ("}", _) => _ = bodies.pop(),
            ("{", Some(None)) => bodies.push(None),
            ("{", enclosing) => {
                let outer = enclosing.flatten();
                if let Some(outer) = outer {
                    classes[outer].has_main |= declares_main(declaration);
                }
                let class = declared_class(declaration, outer.map(|outer| &classes[outer]));
                bodies.push(class.is_some().then_some(classes.len()));
                classes.extend(class);
            }
            _ => {}
        }
    }
    classes
}

fn declared_class(declaration: &[&str], outer: Option<&Class>) -> Option<Class> {
    let names_a_type =
        |two: &&[&str]| TYPE_KEYWORDS.contains(&two[0]) && two[1].starts_with(is_in_a_word);
    let own_name = declaration.windows(2).find(names_a_type)?[1];
    Some(Class {
        name: outer.map_or(own_name.to_owned(), |outer| format!("{}${own_name}", outer.name)),
        is_public: outer.is_none() && declaration.contains(&"public"),
        has_main: false,
    })
}

/// A `main` of other parameters is a method like any other.
fn declares_main(declaration: &[&str]) -> bool {
    let Some(start) = declaration.windows(3).position(|three| three == ["void", "main", "("])
    else {
        return false;
    };
    declaration[start..].contains(&"String")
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
            (format!("public final class A {{ {main} }}"), "A", Ok("A")),
            (
                format!("class Reader {{}}\nclass B {{ public class C {{}} {main} }}"),
                "Main",
                Ok("B"),
            ),
            (format!("package a.b;\npublic class D {{}} class E {{ {main} }}"), "D", Ok("a.b.E")),
            (
                format!("// public class X {{\n/* class Y {{ */ class 题 {{ {main} }}"),
                "Main",
                Ok("题"),
            ),
            (
                format!(r#"class F {{ char c = '}}'; String s = "\"}} class G {{"; {main} }}"#),
                "Main",
                Ok("F"),
            ),
            (format!("class Test {{ {main} }} public class H {{ {main} }}"), "H", Ok("H")),
            (format!("public class I {{ {main} }} class Main {{ {main} }}"), "I", Ok("Main")),
            (
                format!("public class J {{ static class K {{ enum L {{ A; {main} }} }} }}"),
                "J",
                Ok("J$K$L"),
            ),
            (
                format!("class Main {{ void main(int n) {{}} }} class M {{ {main} }}"),
                "Main",
                Ok("M"),
            ),
            (format!(r#"@SuppressWarnings({{"all"}}) public class N {{ {main} }}"#), "N", Ok("N")),
            (
                format!("class O {{ {main} }} class P {{ {main} }}"),
                "Main",
                Err("several classes have a `main`: O, P"),
            ),
            ("} \"never closed".to_owned(), "Main", Err("no class has")),
        ] {
            let names = Names::of(&source);
            assert_eq!(names.file_stem, file_stem, "{source}");
            match main_class {
                Ok(class) => assert_eq!(names.main_class.unwrap(), class),
                Err(cause) => assert!(names.main_class.unwrap_err().starts_with(cause), "{source}"),
            }
        }
    }
}
