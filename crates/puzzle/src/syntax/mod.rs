//! From text to a [`tree`] in which each name is resolved and each expression has a type.
//!
//! `lex` finds the tokens, and `statement` and `expression` are the grammar. They move a `cursor`, and ask the
//! `scope` what a name means. `ambiguity` then looks in the tree for lines that can be read in two ways.

pub(crate) mod ambiguity;
pub(crate) mod comments;
mod cursor;
pub mod editing;
mod expression;
mod hints;
pub(crate) mod lex;
pub(crate) mod numbers;
mod scope;
mod statement;
mod stray;
pub(crate) mod token;
#[doc(hidden)]
pub mod tree;

pub(crate) use hints::{THIRD_PERSON, for_unknown_name, slip_distance, with_players};
pub(crate) use lex::on_one_line;
pub(crate) use statement::parse;
pub(crate) use tree::*;
