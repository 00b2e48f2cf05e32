//! Parameters, variables, `let`s and players share one set of names.

use std::collections::BTreeMap;

use crate::error::{Fault, Span};
use crate::model::{FormulaId, Typed};
use crate::source::Source;
use crate::syntax::Name;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Value(Typed),
    Formula(FormulaId),
    Player(usize),
}

pub(super) struct Names<'a> {
    source: &'a Source,
    declared: BTreeMap<String, (Meaning, Span)>,
}

impl<'a> Names<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, declared: BTreeMap::new() }
    }

    pub fn declare(&mut self, name: &Name, meaning: Meaning) -> Result<(), Fault> {
        let Some((_, earlier)) = self.declared.insert(name.text.clone(), (meaning, name.span))
        else {
            return Ok(());
        };
        let message = format!(
            "the name `{}` is already taken on line {}",
            name.text,
            self.source.line_number(earlier)
        );
        Err(name.span.fault(message, "choose another"))
    }

    pub fn get(&self, name: &str) -> Option<&Meaning> {
        self.declared.get(name).map(|(meaning, _)| meaning)
    }

    /// The fault of using an undeclared name, with the nearest declared one or else this `hint`.
    pub fn unknown(&self, name: &str, span: Span, hint: &str) -> Fault {
        let lower = name.to_lowercase();
        let most = if name.len() > 2 { 1 + name.len() / 8 } else { 0 };
        let distances = self.declared.keys().filter(|known| known.len().max(name.len()) <= 64);
        let distances =
            distances.map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known));
        let nearest = distances.filter(|&(distance, _)| distance <= most).min();
        let hint = nearest.map_or(hint.to_owned(), |(_, known)| format!("did you mean `{known}`?"));
        span.fault(format!("unknown name `{name}`"), hint)
    }

    pub fn player(&self, name: &Name) -> Result<usize, Fault> {
        let hint = match name.text.to_lowercase().as_str() {
            "everyone" | "all" => "write `everybody`",
            "someone" | "anyone" | "anybody" => "write `somebody`",
            "noone" | "none" | "neither" => "write `nobody`",
            _ => "declare a player first, with a line such as `Sam sees x + y`",
        };
        match self.get(&name.text) {
            Some(&Meaning::Player(player)) => Ok(player),
            Some(_) => Err(name.span.fault(format!("`{}` is not a player", name.text), hint)),
            None => Err(self.unknown(&name.text, name.span, hint)),
        }
    }
}
