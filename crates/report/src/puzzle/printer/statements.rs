//! Whole lines, as sentences.
//!
//! Where the author has given words for a line, a sentence takes the place of ours. A phrase takes the place
//! of the formula within ours.

use sumprod::puzzle::tree::{Audience, Binder, Expr, Form, Name, Node, Share, Statement, Values};

use super::clauses::tuple;
use super::{Voice, Words};
use crate::prose::{self, capitalised};

/// Each first value of a list of rows, with what can follow it. The first row is the heading.
pub(crate) type Table = Vec<(String, Vec<String>)>;

impl<'p> Voice<'p> {
    /// The sentence for `statement`. A `param` needs none, and a `repeat` has one only among its lines.
    pub fn statement(self, statement: &'p Statement) -> Option<String> {
        let phrase = self.phrase_for(statement);
        let phrase_or = |literal: &dyn Fn() -> String| phrase.clone().unwrap_or_else(literal);
        Some(match (&statement.form, self.sentence_for(statement)) {
            (Form::Param(..) | Form::Repeat(..), _) => return None,
            (Form::Say(formula), _) => self.remark(formula, self.words_for(statement)),
            (Form::Secretly(_), Some(sentence)) => {
                format!("Only you, and no player, are told this: {sentence}")
            }
            (form, Some(sentence)) if leaves_out_too_much(&sentence, form) => {
                format!("{sentence} {}", self.printer.voice(Words::Literal).statement(statement)?)
            }
            (_, Some(sentence)) => sentence,
            (Form::Choose(binder), None) => self.choice(binder, phrase),
            (Form::Let(..) | Form::LetFunction(..) | Form::LetList(..), None) => {
                return self.definition(statement);
            }
            (Form::Where(formula), None) => {
                format!("It is known to all that {}.", phrase_or(&|| self.clause(formula)))
            }
            (Form::Secretly(formula), None) => {
                format!(
                    "Only you, and no player, are told that {}.",
                    phrase_or(&|| self.clause(formula))
                )
            }
            (Form::Sees(audience, values), None) => {
                format!(
                    "{} is told {}.",
                    self.audience(audience),
                    phrase_or(&|| self.listed(values))
                )
            }
            (Form::Ask(values), None) => format!("Find {}.", phrase_or(&|| self.listed(values))),
            (Form::AskWhether(formula), None) => {
                let claim = phrase_or(&|| self.clause(formula));
                format!("At the end, is it always, sometimes or never true that {claim}?")
            }
        })
    }

    /// The sentence that introduces the name of a `let`. A sentence of the author's cannot do that.
    pub(super) fn definition(self, statement: &'p Statement) -> Option<String> {
        let phrase_or =
            |literal: &dyn Fn() -> String| self.phrase_for(statement).unwrap_or_else(literal);
        let meaning = |symbol: String, body: &Expr| match body.is_formula() {
            true => format!("“{symbol} is true” means that {}.", phrase_or(&|| self.clause(body))),
            false => format!("Here {symbol} stands for {}.", phrase_or(&|| self.value(body))),
        };
        let name = statement.form.declared().first()?;
        self.printer.explained.borrow_mut().names.insert(name.text.clone());
        match &statement.form {
            Form::Let(_, body) => Some(meaning(name.text.clone(), body)),
            Form::LetFunction(_, function) => {
                let parameters = symbols(&function.parameters).join(", ");
                Some(meaning(format!("{}({parameters})", self.function_name(name)), &function.body))
            }
            Form::LetList(_, values) => Some(format!(
                "The list {} holds {}.",
                name.text,
                phrase_or(&|| self.contents(values))
            )),
            _ => None,
        }
    }

    fn audience(self, audience: &Audience) -> String {
        match audience {
            Audience::Player(name) => name.text.clone(),
            Audience::Everybody(size) => capitalised(self.group(Share::Everybody, *size)),
        }
    }

    /// What follows "is told" or "Find".
    fn listed(self, values: &[Expr]) -> String {
        let cells = Vec::from_iter(values.iter().flat_map(Expr::cells));
        let is_a_number = |cell: &&Expr| !cell.is_formula() && self.phrase_named_by(cell).is_none();
        if cells.len() > 1 && cells.iter().all(is_a_number) {
            return format!(
                "the values of {}",
                prose::list_with(cells.iter().map(|one| self.side(one)), None)
            );
        }
        prose::list_with(self.things(cells.into_iter()), None)
    }

    fn contents(self, values: &Values) -> String {
        match values {
            Values::Range(..) => format!("the integers {}", self.source(values)),
            Values::List(_) | Values::Named(_) => format!("the items {}", self.source(values)),
        }
    }

    fn remark(self, formula: &'p Expr, words: Option<String>) -> String {
        let (players, grounds) =
            (&self.printer.file.players, self.printer.speakers.grounds(formula));
        let announced = || format!("A referee announces that {}.", self.clause(formula));
        let Some(words) = words else {
            // If a player is called I, nobody can speak in the first person.
            let speaker =
                grounds.speaker().filter(|_| players.iter().all(|player| player.text != "I"));
            let speech = |name| {
                format!("{name}: {}.", self.as_a_sentence(Self { speaker, ..self }.clause(formula)))
            };
            return speaker.map_or_else(announced, speech);
        };
        let names_its_speaker =
            words.split_once(':').is_some_and(|(name, _)| players.iter().any(|p| p.text == name));
        match grounds.speaker() {
            _ if names_its_speaker => words,
            Some(name) => format!("{name}: {words}"),
            // The words may have an "I" or a "you", and nothing tells which of the players that is.
            None if grounds.player.is_some() => {
                format!("{} (“{words}”)", announced())
            }
            None => words,
        }
    }

    /// `clause` with a capital, unless it begins with a name or a function.
    fn as_a_sentence(self, clause: String) -> String {
        let first = clause.split(' ').next().unwrap_or_default();
        let is_ours = first.chars().all(char::is_alphabetic)
            && !self.printer.declarations.contains_key(first);
        if is_ours { capitalised(clause) } else { clause }
    }

    fn choice(self, binder: &Binder, phrase: Option<String>) -> String {
        let names = symbols(&binder.names);
        let (subject, meaning) = match (&names[..], binder.width) {
            ([_, _, ..], 1) => {
                (format!("Each of {}", prose::list_with(&names, None)), "They stand")
            }
            _ => (capitalised(tuple(&names)), "It stands"),
        };
        let meaning = phrase.map_or(String::new(), |phrase| format!(" {meaning} for {phrase}."));
        let among = match &binder.from {
            Values::List(_) if binder.width > 1 => {
                format!("one of those in this table, where they are grouped by {}", names[0])
            }
            Values::List(items) => {
                format!(
                    "one of these: {}",
                    prose::list_with(items.iter().map(|item| self.item(item)), None)
                )
            }
            Values::Range(..) | Values::Named(_) => self.among(&binder.from),
        };
        format!("{subject} is {among}.{meaning}")
    }

    /// The table of a `choose` that lists rows. Each first value has one line, in the order of the file.
    pub fn table(self, Binder { names, width, from }: &Binder) -> Option<Table> {
        let (Values::List(rows), 2..) = (from, width) else { return None };
        let joined = |cells: Vec<String>| {
            if *width == 2 { cells.concat() } else { format!("({})", cells.join(", ")) }
        };
        let mut table = vec![(names[0].text.clone(), vec![joined(symbols(&names[1..]))])];
        let mut places = std::collections::HashMap::new();
        for (first, rest) in rows.iter().filter_map(|row| row.cells().split_first()) {
            let place = *places.entry(self.item(first)).or_insert(table.len());
            if place == table.len() {
                table.push((self.item(first), Vec::new()));
            }
            table[place].1.push(joined(rest.iter().map(|cell| self.item(cell)).collect()));
        }
        Some(table)
    }

    fn item(self, item: &Expr) -> String {
        if let Node::String(text) = &item.node { self.listed_string(text) } else { self.side(item) }
    }

    /// A string in a list or in a result, and not in a formula.
    pub fn listed_string(self, text: &str) -> String {
        if is_a_month(text) { text.to_owned() } else { self.quoted(text) }
    }
}

/// A month is the one kind of string that is printed without quotes, as no reader takes it for anything else.
pub(crate) fn is_a_month(text: &str) -> bool {
    const MONTHS: &str =
        "January February March April May June July August September October November December";
    MONTHS.split(' ').any(|month| month == text)
}

/// Whether the author's `sentence` for a line lacks the player whom it introduces, or its list of choices.
pub(crate) fn leaves_out_too_much(sentence: &str, form: &Form) -> bool {
    match form {
        Form::Sees(Audience::Player(player), _) => {
            !sentence.to_lowercase().contains(&player.text.to_lowercase())
        }
        // Rows are printed as a table, to which a colon leads.
        Form::Choose(Binder { from: Values::List(_), width, .. }) => {
            *width == 1 || !sentence.ends_with([':', '：'])
        }
        _ => false,
    }
}

fn symbols(names: &[Name]) -> Vec<String> {
    names.iter().map(|name| name.text.clone()).collect()
}
