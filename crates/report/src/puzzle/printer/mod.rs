//! Prints a puzzle's tree as English and textbook mathematics, for the question, the key and the solution.
//!
//! `clauses` prints formulas, `maths` prints values, and `statements` prints whole lines. What a text means
//! never rests on its punctuation: wherever a reader could go wrong, there are brackets. All that comes out is
//! plain text, with no markup.

mod clauses;
mod maths;
mod notation;
mod speakers;
mod statements;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};

use sumprod::puzzle::tree::{
    Comparator, Expr, File, Form, Logic, Node, NumberCheck, Span, Statement,
};
use sumprod::puzzle::{Phrase, Puzzle, limits};

use self::notation::Notation;
use self::speakers::Speakers;
pub(crate) use self::statements::{Table, is_a_month, leaves_out_too_much};

/// Knows one puzzle, and keeps track of what its reader still has to be told.
pub(crate) struct Printer<'p> {
    pub puzzle: &'p Puzzle,
    pub file: &'p File,
    parameters: HashMap<&'p str, i64>,
    /// The statement that declares each name other than a player's.
    declarations: HashMap<&'p str, &'p Statement>,
    speakers: Speakers<'p>,
    /// For each line whose words give a number that it does not have, that number.
    foreign_numbers: HashMap<Span, String>,
    /// The line that gives words to each long value or formula, by where that is.
    long_pieces: HashMap<Span, &'p Statement>,
    /// The `choose` lines.
    choices: Vec<&'p Statement>,
    /// Each part of the file that a result can point to, by where it is.
    pieces: HashMap<Span, Piece<'p>>,
    printed: RefCell<Symbols>,
    explained: RefCell<Symbols>,
    /// The bytes left for text that is printed anew at each use. All else is about as long as in the file.
    room: Cell<usize>,
}

#[derive(Clone, Copy)]
enum Piece<'p> {
    Whole(&'p Expr),
    /// One comparison of a chain.
    Link(&'p Expr, Comparator, &'p Expr),
}

/// What a reader cannot guess.
#[derive(Default)]
struct Symbols {
    notations: BTreeSet<Notation>,
    /// The names of variables and definitions.
    names: HashSet<String>,
}

/// Whose words are used where the author has given some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Words {
    Authors,
    Literal,
}

/// A printer, and how the sentence at hand is spoken.
#[derive(Clone, Copy)]
pub(crate) struct Voice<'p> {
    pub printer: &'p Printer<'p>,
    words: Words,
    /// Who is "I".
    speaker: Option<&'p str>,
    is_past: bool,
}

impl<'p> Printer<'p> {
    /// The `parameters` are those of `puzzle`, with their values.
    pub fn new(puzzle: &'p Puzzle, parameters: &'p [(String, i64)]) -> Self {
        let file = puzzle.tree();
        let mut declarations = HashMap::new();
        for statement in file.statements.iter().filter(|one| !matches!(one.form, Form::Sees(..))) {
            declarations
                .extend(statement.form.declared().iter().map(|name| (&*name.text, statement)));
        }
        let mut pieces = HashMap::new();
        for expr in file.every_expression() {
            if let Node::Logic(Logic::Comparison(first, links)) = &expr.node {
                let mut left = &**first;
                for (comparator, right) in links {
                    pieces.insert(left.span.to(right.span), Piece::Link(left, *comparator, right));
                    left = right;
                }
            }
            pieces.insert(expr.span, Piece::Whole(expr));
        }
        Self {
            puzzle,
            file,
            foreign_numbers: foreign_numbers(file, parameters),
            parameters: parameters.iter().map(|(name, value)| (&**name, *value)).collect(),
            speakers: Speakers::new(file),
            long_pieces: long_pieces(file),
            declarations,
            choices: file
                .statements
                .iter()
                .filter(|one| matches!(one.form, Form::Choose(_)))
                .collect(),
            pieces,
            printed: RefCell::default(),
            explained: RefCell::default(),
            room: Cell::new(limits::EXPLANATION_BYTES),
        }
    }

    pub fn voice(&'p self, words: Words) -> Voice<'p> {
        Voice { printer: self, words, speaker: None, is_past: false }
    }

    /// Whether some text has been left out, as there was no room.
    pub fn is_cut(&self) -> bool {
        self.room.get() == 0
    }

    /// A `text` that one word of the file stands for, or a sign if there is no more room.
    fn copy(&self, text: impl FnOnce() -> String) -> String {
        if self.is_cut() {
            return "…".to_owned();
        }
        let text = text();
        self.room.set(self.room.get().saturating_sub(text.len()));
        text
    }

    pub fn parameter(&self, name: &str) -> Option<i64> {
        self.parameters.get(name).copied()
    }

    /// A number in the words of `statement` that its line does not have. They are then never printed.
    pub fn foreign_number(&self, statement: &Statement) -> Option<&str> {
        self.foreign_numbers.get(&statement.span).map(String::as_str)
    }

    /// Whether `name` has been printed as a symbol.
    pub fn has_printed(&self, name: &str) -> bool {
        self.printed.borrow().names.contains(name)
    }
}

fn foreign_numbers(file: &File, parameters: &[(String, i64)]) -> HashMap<Span, String> {
    let check = NumberCheck::new(file, parameters);
    let values =
        HashMap::<_, _>::from_iter(parameters.iter().map(|(name, value)| (&**name, *value)));
    let foreign = file.every_statement().into_iter().filter_map(|statement| {
        let words = statement.words.as_ref()?.text(|name| values.get(name).copied());
        Some((statement.span, check.foreign_number(statement, &words)?))
    });
    foreign.collect()
}

fn long_pieces(file: &File) -> HashMap<Span, &Statement> {
    /// In bytes of the file. A shorter formula is quicker to read than words for it.
    const LONG: usize = 24;
    let pieces = file.every_statement().into_iter().filter_map(|statement| {
        match (&statement.form, &statement.form.expressions()[..]) {
            (Form::Let(..) | Form::Sees(..), [only]) => Some((only.span, statement)),
            _ => None,
        }
    });
    pieces.filter(|(span, _)| span.end - span.start >= LONG).collect()
}

impl<'p> Voice<'p> {
    fn note(self, notation: Notation) {
        self.printer.printed.borrow_mut().notations.insert(notation);
    }

    /// The name of a variable or a definition, which the reader will have to be told.
    fn symbol(self, name: &str) -> String {
        self.printer.printed.borrow_mut().names.insert(name.to_owned());
        name.to_owned()
    }

    /// The author's words for `statement`, if they are a whole sentence.
    pub fn sentence_for(self, statement: &Statement) -> Option<String> {
        self.words_for(statement).filter(|_| statement.words.iter().all(|w| w.are_a_sentence()))
    }

    /// The same, if they are a phrase.
    fn phrase_for(self, statement: &Statement) -> Option<String> {
        self.words_for(statement).filter(|_| !statement.words.iter().all(|w| w.are_a_sentence()))
    }

    /// The author's words for `statement`, unless they are not to be printed.
    pub fn words_for(self, statement: &Statement) -> Option<String> {
        let words = statement.words.as_ref().filter(|_| self.uses_words_of(statement))?;
        Some(words.text(|name| self.printer.parameter(name)))
    }

    fn uses_words_of(self, statement: &Statement) -> bool {
        self.words == Words::Authors && self.printer.foreign_number(statement).is_none()
    }

    /// The author's phrase for what `expr` names, if it is the name of a `let`.
    fn phrase_named_by(self, expr: &Expr) -> Option<String> {
        let Node::Defined(name) = &expr.node else { return None };
        let statement = self.printer.declarations.get(&**name)?;
        let is_a_phrase = statement.words.as_ref().is_some_and(|words| !words.are_a_sentence());
        (is_a_phrase && self.uses_words_of(statement))
            .then(|| self.printer.copy(|| self.words_for(statement).unwrap_or_default()))
    }

    /// The sentences that explain each name and notation that has been printed and not yet explained.
    pub fn glossary(self) -> Vec<String> {
        // Going backwards, each definition is met after all that use it.
        let mut sentences = Vec::new();
        for statement in self.printer.file.statements.iter().rev() {
            let (Form::Let(name, _) | Form::LetList(name, _) | Form::LetFunction(name, _)) =
                &statement.form
            else {
                continue;
            };
            let is_explained = self.printer.explained.borrow().names.contains(&name.text);
            if self.printer.has_printed(&name.text) && !is_explained {
                sentences.extend(self.definition(statement));
            }
        }
        sentences.reverse();
        let (printed, mut explained) =
            (self.printer.printed.borrow(), self.printer.explained.borrow_mut());
        for &notation in &printed.notations {
            if explained.notations.insert(notation) {
                sentences.push(notation.explanation().to_owned());
            }
        }
        sentences
    }

    /// The part of the tree that a result points to. A variable, or a name in a call, is only a symbol.
    fn piece(self, phrase: &Phrase) -> Option<Piece<'p>> {
        self.printer.pieces.get(&phrase.span).copied()
    }

    pub fn is_a_call(self, phrase: &Phrase) -> bool {
        matches!(self.piece(phrase), Some(Piece::Whole(Expr { node: Node::Call(..), .. })))
    }

    /// The author's phrase for a long part of a result, in quotes.
    fn quoted_phrase_for(self, phrase: &Phrase) -> Option<String> {
        let words = self.phrase_for(self.printer.long_pieces.get(&phrase.span)?)?;
        Some(self.printer.copy(|| format!("“{words}”")))
    }

    /// A value of a result, as it stands before `=`.
    pub fn value_of(self, phrase: &Phrase) -> String {
        if let Some(words) = self.quoted_phrase_for(phrase).filter(|_| !phrase.is_formula) {
            return words;
        }
        match self.piece(phrase) {
            Some(Piece::Whole(expr)) => self.side(expr),
            Some(Piece::Link(..)) | None => phrase.text.clone(),
        }
    }

    /// A formula of a result, as it stands before "is true".
    pub fn claim_of(self, phrase: &Phrase) -> String {
        // The words of a `sees` say what is told, which is no claim.
        let line = self.printer.long_pieces.get(&phrase.span);
        if line.is_some_and(|line| matches!(line.form, Form::Let(..)))
            && let Some(words) = self.quoted_phrase_for(phrase)
        {
            return words;
        }
        match self.piece(phrase) {
            Some(Piece::Whole(expr)) => self.claim(expr),
            Some(Piece::Link(left, comparator, right)) => self.chain(left, [(comparator, right)]),
            None => phrase.text.clone(),
        }
    }

    /// What follows "knows" in a result.
    pub fn topic_of(self, topic: &sumprod::puzzle::why::Topic) -> String {
        use sumprod::puzzle::why::Topic;
        let printed = |phrase: &Phrase, print: &dyn Fn(&'p Expr) -> String| match self.piece(phrase)
        {
            Some(Piece::Whole(expr)) => print(expr),
            Some(Piece::Link(..)) | None => phrase.text.clone(),
        };
        match topic {
            Topic::Everything => self.the_choice(),
            Topic::Value(phrase) => printed(phrase, &|row| self.all_of(row.cells())),
            Topic::That(phrase) => {
                format!("that {}", printed(phrase, &|part| self.last_part(part)))
            }
            Topic::Whether(phrase) => {
                format!("whether {}", printed(phrase, &|part| self.last_part(part)))
            }
        }
    }
}
