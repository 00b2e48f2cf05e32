//! Who can say a formula.

use std::collections::HashMap;

use sumprod::puzzle::tree::{Expr, File, Form, Logic, Node, Subject, Values};

/// What the truth of a formula, or a value, depends on. What a player knows is passed over as one whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Grounds<'p> {
    /// The first player whose knowledge it is about.
    pub player: Option<&'p str>,
    /// Whether it is also about what is chosen, or about anybody else's knowledge.
    has_more: bool,
}

impl<'p> Grounds<'p> {
    const MORE: Self = Self { player: None, has_more: true };

    fn and(self, other: Self) -> Self {
        let are_two = self.player.zip(other.player).is_some_and(|(one, another)| one != another);
        Self {
            player: self.player.or(other.player),
            has_more: self.has_more || other.has_more || are_two,
        }
    }

    /// The player who can say it, as it is all about their own knowledge. If a player said anything else, it
    /// would also mean that they know it.
    pub fn speaker(self) -> Option<&'p str> {
        self.player.filter(|_| !self.has_more)
    }
}

/// The grounds of each name that a file declares.
pub(super) struct Speakers<'p>(HashMap<&'p str, Grounds<'p>>);

impl<'p> Speakers<'p> {
    pub fn new(file: &'p File) -> Self {
        let mut speakers = Self(HashMap::new());
        for statement in &file.statements {
            let form = &statement.form;
            let grounds = match form {
                Form::Choose(_) => Grounds::MORE,
                Form::LetList(_, Values::Named(other)) => speakers.of_name(&other.text),
                Form::Let(..) | Form::LetList(..) | Form::LetFunction(..) => {
                    let parts = form.expressions().into_iter().map(|part| speakers.grounds(part));
                    parts.fold(Grounds::default(), Grounds::and)
                }
                _ => continue,
            };
            speakers.0.extend(form.declared().iter().map(|name| (&*name.text, grounds)));
        }
        speakers
    }

    fn of_name(&self, name: &str) -> Grounds<'p> {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn grounds(&self, expr: &'p Expr) -> Grounds<'p> {
        match &expr.node {
            Node::Logic(Logic::Knows { subject: Subject::Player(name), .. }) => {
                Grounds { player: Some(&name.text), has_more: false }
            }
            Node::Logic(Logic::Knows { .. }) => Grounds::MORE,
            node => {
                let names = node.names().into_iter().map(|name| self.of_name(name));
                let parts = node.parts().into_iter().map(|part| self.grounds(part));
                names.chain(parts).fold(Grounds::default(), Grounds::and)
            }
        }
    }
}
