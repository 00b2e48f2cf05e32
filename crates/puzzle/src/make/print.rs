//! Writes a file anew, with a list in place of its `choose` and `where` lines.

use std::collections::{HashMap, HashSet};

use crate::Value;
use crate::explain::WrittenOrder;
use crate::source::Source;
use crate::syntax::lex::{lex, quoted};
use crate::syntax::token::Token;
use crate::syntax::{File, Form, Statement};

/// The most rows on one line of the list.
const ROWS_IN_A_LINE: usize = 6;

/// The story and the author's words stay whole, and so does a `where` that has some, as it is true of the list. Other comments may
/// tell of the old choices, so they go. So does what is no longer used, and `secretly`, which the new puzzle
/// does not need.
pub(crate) fn with_list(
    source: &Source,
    file: &File,
    parameters: &[(String, i64)],
    variables: &[String],
    list: Vec<Vec<Value>>,
) -> String {
    let values =
        HashMap::<_, _>::from_iter(parameters.iter().map(|(name, value)| (&**name, *value)));
    let value_of = &|name: &str| values.get(name).copied();
    // Going backwards, each name is met after all its uses.
    let (mut used, mut kept) = (HashSet::new(), Vec::new());
    for statement in file.statements.iter().rev() {
        let text = match (&statement.form, statement.form.declared()) {
            (Form::Choose(_) | Form::Secretly(_), _) => continue,
            (Form::Where(_), _) if statement.words.is_none() => continue,
            (Form::Sees(..), _) | (_, []) => written(source, statement, value_of),
            (_, [name, ..]) if !used.contains(&name.text) => continue,
            (_, [name, ..]) => match value_of(&name.text) {
                Some(value) => format!("param {} = {}", name.text, integer(value)),
                None => written(source, statement, value_of),
            },
        };
        used.extend(lex(&text).into_iter().flatten().filter_map(|(token, _)| match token {
            Token::Name(name) => Some(name),
            _ => None,
        }));
        kept.push((paragraph(&statement.form), text));
    }
    kept.reverse();
    let paragraphs = kept
        .chunk_by(|a, b| a.0 == b.0)
        .map(|lines| String::from_iter(lines.iter().map(|(_, text)| format!("{text}\n"))));
    let story = file.story.iter().map(|line| format!("# {}", line.text(value_of)));
    let story = String::from_iter(story.map(|line| line.trim_end().to_owned() + "\n"));
    let words = words_of_choices(file, value_of);
    let words = if words.is_empty() { words } else { format!("  # \"{words}\"") };
    let opening = story + &choose(source, variables, list) + &words + "\n";
    Vec::from_iter([opening].into_iter().chain(paragraphs)).join("\n")
}

/// The words of all the `choose` lines, for the one that takes their place.
fn words_of_choices(file: &File, value_of: &dyn Fn(&str) -> Option<i64>) -> String {
    let choices = file.statements.iter().filter(|one| matches!(one.form, Form::Choose(_)));
    let are_several = choices.clone().count() > 1;
    let texts = choices.filter_map(|Statement { form, words, .. }| {
        let words = words.as_ref()?;
        let names = Vec::from_iter(form.declared().iter().map(|name| &*name.text));
        let verb = if names.len() == 1 { "stands" } else { "stand" };
        Some(match words.text(value_of) {
            phrase if are_several && !words.are_a_sentence() => {
                format!("Here {} {verb} for {phrase}.", names.join(", "))
            }
            text => text,
        })
    });
    Vec::from_iter(texts).join(" ")
}

/// A blank line comes wherever this number changes.
fn paragraph(form: &Form) -> u8 {
    match form {
        Form::Sees(..) => 1,
        Form::Say(_) | Form::Repeat(..) | Form::Ask(_) | Form::AskWhether(_) => 2,
        _ => 0,
    }
}

fn written(
    source: &Source,
    statement: &Statement,
    value_of: &dyn Fn(&str) -> Option<i64>,
) -> String {
    let mut text = source.quote(statement.span);
    if let Some(words) = &statement.words {
        text += &format!("  # \"{}\"", words.text(value_of));
    }
    if let Form::Repeat(_, body) = &statement.form {
        for inner in body {
            text += &format!("\n{}", written(source, inner, value_of)).replace('\n', "\n  ");
        }
        text += "\nend";
    }
    text
}

/// The least integer has no literal.
fn integer(value: i64) -> String {
    if value == i64::MIN { format!("{} - 1", value + 1) } else { value.to_string() }
}

fn choose(source: &Source, variables: &[String], mut list: Vec<Vec<Value>>) -> String {
    WrittenOrder::new(source).sort(&mut list);
    let cell = |value: &Value| match value {
        Value::Integer(n) => integer(*n),
        Value::String(text) => quoted(text),
    };
    // A row that begins with a string shares its line with those that begin alike.
    let share = |a: &Vec<Value>, b: &Vec<Value>| {
        a.len() == 1 || a[0] == b[0] || matches!(a[0], Value::Integer(_))
    };
    let lines = list.chunk_by(share).flat_map(|rows| rows.chunks(ROWS_IN_A_LINE)).map(|rows| {
        let rows = rows.iter().map(|values| row(&Vec::from_iter(values.iter().map(cell))));
        format!("  {},\n", Vec::from_iter(rows).join(", "))
    });
    format!("choose {} in {{\n{}}}", row(variables), String::from_iter(lines))
}

fn row(cells: &[String]) -> String {
    if let [only] = cells { only.clone() } else { format!("({})", cells.join(", ")) }
}
