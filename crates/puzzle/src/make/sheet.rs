//! A puzzle as a question in English. All its texts are plain, with no markup.

use std::collections::{HashMap, HashSet};

use super::english::{self, English, list, things};
use crate::syntax::lex::lex;
use crate::syntax::token::{Keyword, Symbol, Token};
use crate::syntax::{Audience, Binder, Expr, Form, Node, Statement, Values, comments};
use crate::{Puzzle, Solution};

/// What a pupil cannot guess, for each sign or function that a file may use.
const NOTATION: [(&str, &str); 12] = [
    ("/", "a / b is rounded down"),
    ("%", "a mod b is the remainder of a divided by b"),
    ("^", "a^b is a to the power of b"),
    ("abs", "abs(n) is n without its sign"),
    ("isqrt", "isqrt(n) is the square root of n, rounded down"),
    ("square", "square(n) says that n is a perfect square"),
    ("digit", "digit(n, 1) is the units digit of n, and digit(n, 2) the tens digit"),
    ("some", "some(k in 1..9: F) says that F is true for at least one k from 1 to 9"),
    ("every", "every(k in 1..9: F) says that F is true for every k from 1 to 9"),
    ("count", "count(k in 1..9: F) is the number of k from 1 to 9 for which F is true"),
    ("sum", "sum(k in 1..9: e) adds up e for every k from 1 to 9"),
    ("product", "product(k in 1..9: e) multiplies e for every k from 1 to 9"),
];

/// A piece of the question.
#[derive(Debug)]
pub enum Part {
    /// Some sentences.
    Paragraph(String),
    /// Each first value, with what can follow it. The first row is the heading.
    Table(Vec<(String, Vec<String>)>),
    /// A `say`, with its number and its speaker's name.
    Remark(usize, String),
}

/// The question, and the words in which its answer key is to be written.
#[derive(Debug, Default)]
pub struct Sheet {
    /// From the story to what is asked.
    pub parts: Vec<Part>,
    /// The line of each remark.
    lines: Vec<usize>,
    parameters: HashMap<String, i64>,
    /// The English for each formula that can follow `knows`, by its text.
    clauses: HashMap<String, String>,
}

impl Sheet {
    /// The number of the remark on this line of the file.
    pub fn remark(&self, line: usize) -> usize {
        self.lines.partition_point(|&earlier| earlier < line) + 1
    }

    /// An expression of the file, as ordinary mathematics.
    pub fn formula(&self, text: &str) -> String {
        english::mathematics(text, &self.parameters)
    }

    /// A formula of the file, in English if it has any.
    pub fn clause(&self, text: &str) -> String {
        self.clauses.get(text).cloned().unwrap_or_else(|| self.formula(text))
    }
}

impl Puzzle {
    /// The question in English. `solution` must be this puzzle's.
    #[doc(hidden)]
    pub fn sheet(&self, solution: &Solution) -> Sheet {
        let (text, statements) = (self.source.text(), &self.file.statements);
        let tokens = Vec::from_iter(lex(text).into_iter().flatten().map(|(token, _)| token));
        let rebound = rebound_names(&tokens, statements);
        let (stated, parameters): (Vec<_>, Vec<_>) =
            solution.parameters.iter().cloned().partition(|(name, _)| rebound.contains(&**name));
        let parameters = HashMap::from_iter(parameters);
        let functions = Vec::from_iter(statements.iter().filter_map(|one| {
            if let Form::LetFunction(name, _) = &one.form { Some(&*name.text) } else { None }
        }));
        let english = English {
            source: &self.source,
            parameters: &parameters,
            variables: &solution.variables,
            functions: &functions,
            speaker: None,
            was_denied: None,
            has_looked_back: false,
        };
        let lines = self.file.says().iter().map(|&(say, _)| self.source.line_number(say)).collect();
        let mut writer = Writer {
            english,
            sheet: Sheet { lines, parameters: parameters.clone(), ..Sheet::default() },
        };

        comments::story(text)
            .split(|line| line.is_empty())
            .for_each(|lines| writer.paragraph(lines.join(" ")));
        stated
            .iter()
            .for_each(|(name, value)| writer.paragraph(format!("{name} stands for {value}.")));
        statements.iter().for_each(|statement| writer.setting(statement));
        writer.paragraph(notation(&tokens, &functions));

        let (opening, dialogue) = statements.split_at(
            statements
                .iter()
                .position(|one| matches!(one.form, Form::Say(_) | Form::Repeat(..)))
                .unwrap_or(statements.len()),
        );
        writer.paragraph(
            Vec::from_iter(
                opening.iter().filter_map(|statement| writer.sight(statement, "is told")),
            )
            .join(" "),
        );
        if tokens.iter().any(|token| token.is(Keyword::Sees)) {
            writer.paragraph("Everybody knows the possibilities and who is told what. They all reason perfectly, speak only the truth, and hear every remark.".to_owned());
        }
        for statement in opening {
            if let Form::Secretly(formula) = &statement.form {
                writer.paragraph(format!(
                    "You, the reader, are also told in secret that {}.",
                    english.sentence(formula)
                ));
            }
        }
        dialogue.iter().for_each(|statement| writer.dialogue(statement));
        writer.question(statements, solution);
        writer.sheet
    }
}

/// The names that a function or a quantifier may give another meaning, so that no value can be put in for them.
fn rebound_names<'t>(tokens: &'t [Token], statements: &'t [Statement]) -> HashSet<&'t str> {
    let before_in = tokens.split(|token| token.is(Keyword::In)).rev().skip(1).flat_map(|before| {
        let binder = before.iter().rev().take_while(|token| {
            matches!(token, Token::Name(_) | Token::Symbol(Symbol::Comma | Symbol::CloseRound))
        });
        binder.filter_map(|token| if let Token::Name(name) = token { Some(&**name) } else { None })
    });
    let of_functions = statements.iter().flat_map(|statement| match &statement.form {
        Form::LetFunction(_, function) => &function.parameters[..],
        _ => &[],
    });
    before_in.chain(of_functions.map(|name| &*name.text)).collect()
}

fn notation(tokens: &[Token], functions: &[&str]) -> String {
    let is_used = |sign: &str| {
        tokens.windows(2).any(|two| match two {
            [Token::Symbol(symbol), _] => symbol.text() == sign,
            [Token::Name(name), next] => {
                name.eq_ignore_ascii_case(sign)
                    && next.is(Symbol::OpenRound)
                    && !functions.contains(&&**name)
            }
            _ => false,
        })
    };
    let mut notes =
        Vec::from_iter(NOTATION.iter().filter(|(sign, _)| is_used(sign)).map(|(_, note)| *note));
    // A bracket that closes just after a comparison, and is then added to, holds a formula as a number.
    let is_counted = |three: &[Token]| {
        three[1].is(Symbol::CloseRound) && three[2].is(Symbol::Plus)
            || three[0].is(Symbol::Plus) && three[1].is(Symbol::OpenRound)
    };
    notes.extend(
        tokens
            .windows(3)
            .any(is_counted)
            .then_some("a claim in brackets counts as 1 if it is true, and otherwise as 0"),
    );
    if notes.is_empty() { String::new() } else { format!("In the formulas, {}.", notes.join("; ")) }
}

struct Writer<'a> {
    english: English<'a>,
    sheet: Sheet,
}

impl Writer<'_> {
    fn paragraph(&mut self, text: String) {
        self.sheet.parts.extend((!text.is_empty()).then_some(Part::Paragraph(text)));
    }

    /// What is chosen, what everybody knows of it, and what names stand for.
    fn setting(&mut self, statement: &Statement) {
        let english = self.english;
        let meaning = |body: &Expr| match body.node {
            Node::Logic(_) => format!("means that {}", english.sentence(body)),
            _ => format!("stands for {}", english.formula(body)),
        };
        let sentence = match &statement.form {
            Form::Choose(binder) => return self.choice(binder),
            Form::Where(formula) => format!("It is known that {}.", english.sentence(formula)),
            Form::Let(name, body) => format!("“{}” {}.", name.text, meaning(body)),
            Form::LetList(name, values) => {
                format!("To be in the list {} is to be {}.", name.text, english.among(values))
            }
            Form::LetFunction(name, function) => {
                let parameters = Vec::from_iter(function.parameters.iter().map(|one| &*one.text));
                format!("“{}({})” {}.", name.text, parameters.join(", "), meaning(&function.body))
            }
            _ => return,
        };
        self.paragraph(sentence);
    }

    fn choice(&mut self, Binder { names, width, from }: &Binder) {
        let (english, names) =
            (self.english, Vec::from_iter(names.iter().map(|name| name.text.clone())));
        let subject = things(
            names.clone(),
            if names.len() == 1 { "the value of " } else { "the values of " },
        )
        .replacen('t', "T", 1);
        let (Values::List(rows), 2..) = (from, width) else {
            let opening = match (names.len(), width) {
                (1, _) => format!("{subject} is"),
                (_, 1) => format!("Each of {} is", things(names, "")),
                _ => format!("{subject} are together"),
            };
            return self.paragraph(format!("{opening} {}.", english.among(from)));
        };
        // Each first value has one row of the table, in the order of the file.
        let (mut table, mut places) =
            (vec![(names[0].clone(), names[1..].to_vec())], HashMap::new());
        for (first, rest) in rows.iter().filter_map(|row| row.cells().split_first()) {
            let rest = Vec::from_iter(rest.iter().map(|cell| english.item(cell))).join(", ");
            let place = *places.entry(english.item(first)).or_insert(table.len());
            table.extend((place == table.len()).then(|| (english.item(first), Vec::new())));
            table[place].1.push(if *width == 2 { rest } else { format!("({rest})") });
        }
        self.paragraph(format!("{subject} are one of these possibilities:"));
        self.sheet.parts.push(Part::Table(table));
    }

    fn sight(&self, statement: &Statement, is_told: &str) -> Option<String> {
        let Form::Sees(audience, values) = &statement.form else { return None };
        let who = match audience {
            Audience::Player(name) => &name.text,
            Audience::Everybody(_) => "Everybody",
        };
        Some(format!("{who} {is_told} {}.", self.english.values(values)))
    }

    fn dialogue(&mut self, statement: &Statement) {
        let (english, source) = (self.english, self.english.source);
        self.paragraph(self.sight(statement, "is now told").unwrap_or_default());
        match &statement.form {
            Form::Say(formula) => {
                let speaker = english::speaker(formula);
                let words = match (speaker, comments::speech(source.text(), statement.span)) {
                    (_, Some(words)) => format!("{}: {words}", speaker.unwrap_or("Announced")),
                    (Some(name), None) => format!(
                        "{name}: {}.",
                        capitalised(English { speaker, ..english }.sentence(formula))
                    ),
                    (None, None) => format!("Announced: {}.", english.sentence(formula)),
                };
                self.sheet.parts.push(Part::Remark(
                    self.sheet.remark(source.line_number(statement.span)),
                    words,
                ));
                self.note_clauses(formula);
            }
            Form::Repeat(count, body) => {
                let start = self.sheet.parts.len();
                body.iter().for_each(|inner| self.dialogue(inner));
                let numbers = self.sheet.parts[start..].iter().filter_map(|part| {
                    if let Part::Remark(number, _) = part { Some(number.to_string()) } else { None }
                });
                let numbers = Vec::from_iter(numbers);
                let rounds = count.as_ref().map_or(
                    "again and again, for as long as what is said is true".to_owned(),
                    |count| format!("{} times in all", english.formula(count)),
                );
                let remarks = if numbers.len() == 1 { "Remark" } else { "Remarks" };
                let verb = if numbers.len() == 1 { "makes" } else { "make" };
                let opening = format!(
                    "{remarks} {} {verb} one round, which is played {rounds}.",
                    list(numbers.clone(), "and")
                );
                self.sheet.parts.splice(
                    start..start,
                    (!numbers.is_empty()).then_some(Part::Paragraph(opening)),
                );
            }
            _ => {}
        }
    }

    fn note_clauses(&mut self, formula: &Expr) {
        for part in english::parts(formula) {
            self.sheet
                .clauses
                .insert(self.english.source.quote(part.span), { self.english }.part(part, false));
            self.note_clauses(part);
        }
    }

    fn question(&mut self, statements: &[Statement], solution: &Solution) {
        let english = self.english;
        let asked = statements.iter().find_map(|statement| match &statement.form {
            Form::Ask(values) => Some(format!("Find {}.", english.values(values))),
            Form::AskWhether(formula) => Some(format!(
                "Is the following then always true, sometimes, or never: {}?",
                english.sentence(formula)
            )),
            _ => None,
        });
        let stop = solution.stops.as_ref().map(|_| {
            "Which remark is the first that would be false, and in which round?".to_owned()
        });
        let all = format!("Find {}.", things(solution.variables.clone(), ""));
        let questions = Vec::from_iter(stop.into_iter().chain(asked));
        self.paragraph(if questions.is_empty() { all } else { questions.join(" ") });
    }
}

/// Speech begins with one of our own words, and never with a name from the file.
fn capitalised(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
