//! What the names mean at the parser's place, and so which type an expression has.
//!
//! A name that is unknown or misused counts as a value here. The checker reports it.

use std::collections::HashMap;

use super::tree::{Audience, BuiltIn, Expr, Form, Logic, Name, Node, Sort, Span};
use crate::functions::Function;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Parameter,
    Defined,
    Function,
    Other,
}

/// What a statement has made of a name. For a function, it is about the result.
#[derive(Clone, Copy)]
struct Declaration {
    role: Role,
    sort: Sort,
    mentions_player: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    declared: HashMap<String, Declaration>,
    /// The names of the function and the quantifiers around the place. The innermost meaning is last.
    locals: HashMap<String, Vec<Sort>>,
    pub players: Vec<Name>,
}

impl Scope {
    pub fn declare(&mut self, form: &Form) {
        let (role, body) = match form {
            Form::Param(..) => (Role::Parameter, None),
            Form::Let(_, body) => (Role::Defined, Some(body)),
            Form::LetFunction(_, function) => (Role::Function, Some(&function.body)),
            _ => (Role::Other, None),
        };
        let declaration = Declaration {
            role,
            sort: body.map_or(Sort::Value, |body| body.sort),
            mentions_player: body.is_some_and(|body| body.mentions_player),
        };
        if let Form::Sees(Audience::Player(name), _) = form
            && !self.is_declared(&name.text)
        {
            self.players.push(name.clone());
        }
        for name in form.declared() {
            self.declared.entry(name.text.clone()).or_insert(declaration);
        }
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.declared.get(name).is_some_and(|declared| declared.role == Role::Function)
    }

    /// Lets `name` hide any other meaning until it is unbound.
    pub fn bind(&mut self, name: &Name, sort: Sort) {
        self.locals.entry(name.text.clone()).or_default().push(sort);
    }

    pub fn unbind(&mut self, name: &Name) {
        self.locals.get_mut(&name.text).and_then(Vec::pop);
    }

    fn meaning(&self, name: &str) -> Option<Declaration> {
        match self.locals.get(name).and_then(|sorts| sorts.last()) {
            Some(&sort) => Some(Declaration { role: Role::Other, sort, mentions_player: false }),
            None => self.declared.get(name).copied(),
        }
    }

    pub fn name(&self, name: String) -> Node {
        match self.meaning(&name) {
            Some(Declaration { role: Role::Parameter, .. }) => Node::Parameter(name),
            Some(Declaration { role: Role::Defined, .. }) => Node::Defined(name),
            _ => Node::Name(name),
        }
    }

    pub fn call(&self, name: Name, arguments: Vec<Expr>) -> Node {
        let built_in = Function::named(&name.text).filter(|_| !self.is_function(&name.text));
        Node::Call(name, built_in.map(|function| function.which), arguments)
    }

    /// The expression that is just `node`, with its type.
    pub fn typed(&self, node: Node, span: Span) -> Expr {
        let named = match &node {
            Node::Name(name) | Node::Defined(name) => {
                self.meaning(name).filter(|name| name.role != Role::Function)
            }
            Node::Call(name, None, _) => self.declared.get(&name.text).copied(),
            _ => None,
        };
        let sort = match (&node, named.map(|named| named.sort)) {
            (Node::Call(.., arguments), Some(Sort::Argument(place))) => {
                arguments.get(place).map_or(Sort::Value, |argument| argument.sort)
            }
            (_, Some(sort)) => sort,
            (Node::Logic(_), _) => Sort::Formula,
            (Node::Call(_, Some(BuiltIn::Prime | BuiltIn::Square | BuiltIn::Distinct), _), _) => {
                Sort::Formula
            }
            (Node::Quantifier(all), _) if all.fold.settling_truth().is_some() => Sort::Formula,
            _ => Sort::Value,
        };
        let mentions_player = matches!(node, Node::Logic(Logic::Knows { .. }))
            || named.is_some_and(|named| named.mentions_player)
            || node.parts().iter().any(|part| part.mentions_player);
        Expr { node, sort, mentions_player, is_bracketed: false, span }
    }
}
