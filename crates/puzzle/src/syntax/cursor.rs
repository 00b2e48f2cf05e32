//! The parser's place in the tokens.

use super::hints::{self, Mistake};
use super::scope::Scope;
use super::token::{Symbol, Token, Word};
use super::{Expr, Name, Node};
use crate::error::{Fault, Span};
use crate::limits;

pub(super) struct Cursor {
    /// The last is an end of line, which is never passed.
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
    pub scope: Scope,
}

impl Cursor {
    pub fn new(tokens: Vec<(Token, Span)>) -> Self {
        Self { tokens, next: 0, depth: 0, scope: Scope::default() }
    }

    pub fn is_at_end(&self) -> bool {
        self.next + 1 == self.tokens.len()
    }

    pub fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].0
    }

    /// The next token as a word of the language, unless the file has made it a name.
    pub fn free_word(&self) -> Option<Word> {
        match self.peek(0) {
            Token::Name(name) if !self.scope.is_declared(name) => Word::spelled(name),
            _ => None,
        }
    }

    /// Where the next token is.
    pub fn here(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next - 1].1)
    }

    /// The expression that has just been read from `start` on.
    pub fn finish(&self, node: Node, start: Span) -> Expr {
        self.scope.typed(node, self.since(start))
    }

    pub fn skip(&mut self) {
        self.next += usize::from(!self.is_at_end());
    }

    /// Takes the next token if it is this keyword or symbol.
    pub fn eat(&mut self, token: impl Into<Token>) -> bool {
        self.eat_as(|next| next.is(token).then_some(())).is_some()
    }

    /// Takes the next token if it has a `meaning`.
    pub fn eat_as<T>(&mut self, meaning: impl FnOnce(&Token) -> Option<T>) -> Option<T> {
        meaning(self.peek(0)).inspect(|_| self.skip())
    }

    pub fn expect(&mut self, token: impl Into<Token>, hint: &str) -> Result<(), Fault> {
        let token = token.into();
        if self.eat(token.clone()) {
            Ok(())
        } else {
            Err(self.unexpected(&token.to_string(), hint))
        }
    }

    pub fn name(&mut self, hint: &str) -> Result<Name, Fault> {
        match self.peek(0) {
            Token::Name(text) => {
                let name = Name { text: text.clone(), span: self.here() };
                self.skip();
                Ok(name)
            }
            word @ Token::Keyword(_) => {
                Err(self.unexpected("a name", &format!("{word} is a reserved word; {hint}")))
            }
            _ => Err(self.unexpected("a name", hint)),
        }
    }

    /// The fault of not finding what is `expected`. A known mistake gets a better hint than `hint`.
    pub fn unexpected(&self, expected: &str, hint: &str) -> Fault {
        let earlier = self.tokens[..self.next].iter().map(|(token, _)| token).rev();
        let mut before = Vec::from_iter(earlier.take_while(|&token| *token != Token::EndOfLine));
        before.reverse();
        let ahead = std::array::from_fn(|place| self.peek(place));
        let better = hints::for_mistake(&Mistake { before: &before, ahead, scope: &self.scope });
        let message = format!("expected {expected}, but found {}", self.peek(0));
        self.here().fault(message, better.unwrap_or(hint))
    }

    /// One or more items with commas between. A comma may also come before a closing bracket.
    pub fn commas<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.eat(Symbol::Comma) && !self.peek(0).closes_bracket() {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Parses one level deeper. All recursion passes through here.
    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.depth == limits::NESTING {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            return Err(self.here().fault(message, "write it more flatly"));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
