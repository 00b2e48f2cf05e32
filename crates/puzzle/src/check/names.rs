//! What each name means. Parameters, variables, `let`s and players share one set of names, which
//! those of a function or a quantifier hide.

use std::collections::BTreeMap;

use super::meaning::Meaning;
use crate::error::{Cause, Fault, Span};
use crate::source::Source;
use crate::syntax::Name;

/// A name that a call or a quantifier gives to a value.
pub(super) struct Local {
    pub name: String,
    pub span: Span,
    pub meaning: Meaning,
    /// How many `knows`, `initially` and `previously` are around that call or quantifier.
    pub mentions: usize,
}

pub(super) struct Names<'a> {
    source: &'a Source,
    declared: BTreeMap<String, (Meaning, Span)>,
    /// Innermost last.
    pub locals: Vec<Local>,
}

impl<'a> Names<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, declared: BTreeMap::new(), locals: Vec::new() }
    }

    pub fn declare(&mut self, name: &Name, meaning: Meaning) -> Result<(), Fault> {
        match self.declared.insert(name.text.clone(), (meaning, name.span)) {
            Some((_, earlier)) => Err(self.taken(name, earlier)),
            None => Ok(()),
        }
    }

    pub fn taken(&self, name: &Name, earlier: Span) -> Fault {
        let line = self.source.line_number(earlier);
        let message = format!("the name `{}` is already taken on line {line}", name.text);
        name.span.fault(message, "choose another")
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rfind(|local| local.name == name)
    }

    /// What the file has declared `name` to be, before the text `at`. A function's body is checked
    /// for each call, and must not see what has been declared in between.
    pub fn global(&self, name: &str, at: Span) -> Option<&Meaning> {
        let (meaning, span) = self.declared.get(name)?;
        let end = if let Meaning::Function(own) = meaning { own.body.span.end } else { span.end };
        (end <= at.start).then_some(meaning)
    }

    pub fn get(&self, name: &str, at: Span) -> Option<&Meaning> {
        self.local(name).map(|local| &local.meaning).or_else(|| self.global(name, at))
    }

    /// The fault of using an undeclared name, with the nearest declared one or else this `hint`.
    pub fn unknown(&self, what: &str, name: &str, span: Span, hint: &str) -> Fault {
        let known = self.declared.keys().chain(self.locals.iter().map(|local| &local.name));
        let known = known.filter(|&known| known != name);
        let nearest = known
            .filter_map(|known| Some((crate::syntax::slip_distance(name, known)?, known)))
            .min();
        let hint = nearest.map_or(hint.to_owned(), |(_, known)| format!("did you mean `{known}`?"));
        Fault { cause: Cause::UnknownName, ..span.fault(format!("unknown {what} `{name}`"), hint) }
    }

    pub fn player(&self, name: &Name) -> Result<usize, Fault> {
        let hint = match name.text.to_lowercase().as_str() {
            "everyone" | "all" => "write `everybody`",
            "someone" | "anyone" | "anybody" => "write `somebody`",
            "who" => {
                "to find who knows first, end with a `repeat` without a count; or write `ask {A} knows, {B} knows`"
            }
            "i" => crate::syntax::THIRD_PERSON,
            "noone" | "none" | "neither" => "write `nobody`",
            _ => "declare a player first, with a line `NAME sees …`",
        };
        match self.get(&name.text, name.span) {
            Some(&Meaning::Player(player)) => Ok(player),
            Some(_) => Err(name.span.fault(format!("`{}` is not a player", name.text), hint)),
            None => Err(self.unknown("name", &name.text, name.span, hint)),
        }
    }
}
