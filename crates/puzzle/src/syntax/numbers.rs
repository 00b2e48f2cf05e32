//! Holds the numbers in an author's words against those of their line, which may have been edited since.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::tree::{Binder, Expr, File, Form, Logic, Node, Statement, Topic, Values};

/// The definitions behind one line are followed for so many parts. A number beyond them counts as missing.
const MOST_FOLLOWED: usize = 2_000;

/// Knows the numbers of each line of one file.
#[derive(Debug)]
pub struct NumberCheck<'f> {
    parameters: HashMap<&'f str, i64>,
    variables: HashSet<&'f str>,
    /// All the parts of each `let`.
    definitions: HashMap<&'f str, Vec<&'f Expr>>,
}

impl<'f> NumberCheck<'f> {
    /// For `file`, with these values of its `parameters`.
    pub fn new(file: &'f File, parameters: &'f [(String, i64)]) -> Self {
        let parameters = parameters.iter().map(|(name, value)| (&**name, *value)).collect();
        let (mut variables, mut definitions) = (HashSet::new(), HashMap::new());
        for Statement { form, .. } in &file.statements {
            match form {
                Form::Choose(binder) => variables.extend(binder.names.iter().map(|n| &*n.text)),
                Form::Let(name, _) | Form::LetList(name, _) | Form::LetFunction(name, _) => {
                    definitions.insert(&*name.text, parts_of(form));
                }
                _ => {}
            }
        }
        Self { parameters, variables, definitions }
    }

    /// The first number in `words` that the line of `statement` does not have, as the words write it.
    pub fn foreign_number(&self, statement: &'f Statement, words: &str) -> Option<String> {
        let numbers = numbers_in(words);
        let line = numbers.first().map(|_| self.numbers_of(&statement.form))?;
        numbers.into_iter().find(|number| !line.has(number)).map(|number| number.text.to_owned())
    }

    /// The names that the line of `statement` uses, itself or through definitions.
    pub fn names_behind(&self, statement: &'f Statement) -> BTreeSet<&'f str> {
        self.behind(&statement.form).1
    }

    /// The parts and the names of a line, and those of the definitions that it uses.
    fn behind(&self, form: &'f Form) -> (Vec<&'f Expr>, BTreeSet<&'f str>) {
        let (mut parts, mut met, mut room) = (parts_of(form), BTreeSet::new(), MOST_FOLLOWED);
        let mut names = Vec::from_iter(parts.iter().flat_map(|part| part.node.names()));
        if let Form::Choose(Binder { from, .. }) | Form::LetList(_, from) = form {
            names.extend(form.declared().iter().map(|name| &*name.text).chain(from.name()));
        }
        while let Some(name) = names.pop() {
            if let (true, Some(definition)) = (met.insert(name), self.definitions.get(name)) {
                let followed = &definition[..room.min(definition.len())];
                names.extend(followed.iter().flat_map(|part| part.node.names()));
                parts.extend(followed);
                room -= followed.len();
            }
        }
        (parts, met)
    }

    /// The numbers of a line, with those of the parameters and the definitions that it uses.
    fn numbers_of(&self, form: &'f Form) -> Numbers {
        let (parts, names) = self.behind(form);
        let parameters = names.iter().filter_map(|name| self.parameters.get(name)).copied();
        let values = parts.iter().flat_map(|part| literals(part)).chain(parameters).collect();

        let mut counts = vec![names.iter().filter(|name| self.variables.contains(*name)).count()];
        let is_about_everything = |part: &&Expr| {
            matches!(part.node, Node::Logic(Logic::Knows { topic: Topic::Everything, .. }))
        };
        if parts.iter().any(is_about_everything) {
            counts.push(self.variables.len());
        }
        if let Form::Choose(Binder { from: Values::List(items), .. })
        | Form::LetList(_, Values::List(items)) = form
        {
            counts.push(items.len());
        }
        Numbers { values, counts }
    }
}

/// The expressions of a line. The 7 of `-7` is none of its own.
fn parts_of(form: &Form) -> Vec<&Expr> {
    let mut parts = Vec::from_iter(form.expressions().into_iter().flat_map(Expr::with_all_parts));
    parts.dedup_by(|next, last| {
        matches!((&last.node, &next.node), (Node::Negative(operand), Node::Integer(_)) if std::ptr::eq(&**operand, *next))
    });
    parts
}

/// The numbers that `expr` itself writes out.
fn literals(expr: &Expr) -> Vec<i64> {
    match &expr.node {
        Node::Integer(value) => vec![*value],
        Node::Negative(operand) => literals(operand).iter().map(|n| n.saturating_neg()).collect(),
        Node::String(text) => numbers_in(text).iter().filter_map(|number| number.value).collect(),
        _ => Vec::new(),
    }
}

/// What a line has.
struct Numbers {
    values: HashSet<i64>,
    /// How many variables or items it speaks of, as in "the two numbers". Digits never stand for these.
    counts: Vec<usize>,
}

impl Numbers {
    fn has(&self, number: &Number) -> bool {
        number.value.is_some_and(|value| {
            self.values.contains(&value)
                || (number.is_spelled && self.counts.iter().any(|&count| count as i64 == value))
        })
    }
}

/// A number in a sentence.
struct Number<'t> {
    text: &'t str,
    /// A fraction has none, and neither has a number that is too large for any line.
    value: Option<i64>,
    is_spelled: bool,
}

/// The numbers in digits, and then those in English words.
fn numbers_in(text: &str) -> Vec<Number<'_>> {
    in_digits(text).into_iter().chain(in_words(text)).collect()
}

/// Where each run of the characters that `belong` is in `text`.
fn runs(text: &str, belong: fn(char) -> bool) -> impl Iterator<Item = (usize, usize)> {
    let runs = text.split(move |c| !belong(c)).filter(|run| !run.is_empty());
    runs.map(|run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        (start, start + run.len())
    })
}

fn digit(c: char) -> Option<i64> {
    match c {
        '0'..='9' => Some(c as i64 - '0' as i64),
        '０'..='９' => Some(c as i64 - '０' as i64),
        _ => None,
    }
}

fn in_digits(text: &str) -> Vec<Number<'_>> {
    // `1,500` and `2.5` are each one number.
    let mut places = Vec::<(usize, usize)>::new();
    for (start, end) in runs(text, |c| digit(c).is_some()) {
        let is_joined = |between: &str| between == "." || (between == "," && end - start == 3);
        match places.last_mut() {
            Some((_, last_end)) if is_joined(&text[*last_end..start]) => *last_end = end,
            _ => places.push((start, end)),
        }
    }
    let ends_in_a_word =
        |text: &str| text.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
    // The digit of `P1` is part of a name, and the dash of `1-9` is no sign.
    let places = places.into_iter().filter(|&(start, _)| !ends_in_a_word(&text[..start]));
    let number = |(start, end): (usize, usize)| {
        let before_a_sign = text[..start].strip_suffix(['-', '−']).filter(|t| !ends_in_a_word(t));
        let sign = if before_a_sign.is_some() { -1 } else { 1 };
        let mut digits = text[start..end].chars().filter(|&c| c != ',');
        let value =
            digits.try_fold(0_i64, |sum, c| sum.checked_mul(10)?.checked_add(sign * digit(c)?));
        Number { text: &text[before_a_sign.map_or(start, str::len)..end], value, is_spelled: false }
    };
    places.map(number).collect()
}

fn value_of_word(word: &str) -> Option<i64> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let tens = TENS.split(' ').zip((20..).step_by(10));
    let large = [("hundred", 100), ("thousand", 1_000), ("million", 1_000_000)];
    let mut all = SMALL.split(' ').zip(0..).chain(tens).chain(large);
    all.find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|(_, value)| value)
}

fn in_words(text: &str) -> Vec<Number<'_>> {
    let words = runs(text, char::is_alphabetic)
        .filter_map(|(start, end)| Some((start, end, value_of_word(&text[start..end])?)));
    let words = Vec::from_iter(words);
    // "Twenty-five" and "two hundred and six" are each one number, and "two and six" is two.
    let compounds = words.chunk_by(|&(_, end, left), &(start, _, right)| match &text[end..start] {
        " " | "-" => right >= 100 || (left >= 20 && right < left.min(100)),
        " and " => left >= 100 && right < 100,
        _ => false,
    });
    let number = |compound: &[(usize, usize, i64)]| {
        let add = |(done, open): (i64, i64), &(.., value): &(usize, usize, i64)| match value {
            100 => (done, open.max(1).saturating_mul(value)),
            1_000.. => (done.saturating_add(open.max(1).saturating_mul(value)), 0),
            _ => (done, open.saturating_add(value)),
        };
        let (done, open) = compound.iter().fold((0, 0), add);
        let text = &text[compound[0].0..compound[compound.len() - 1].1];
        Number { text, value: done.checked_add(open), is_spelled: true }
    };
    // "One of them" and "no one" give no number.
    compounds.map(number).filter(|number| !number.text.eq_ignore_ascii_case("one")).collect()
}
