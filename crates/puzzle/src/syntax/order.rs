//! Orders strings as the author first wrote them, so that May comes before August.

use std::collections::HashMap;

use super::lex::lex;
use super::token::Token;
use crate::Value;
use crate::source::Source;

/// Where each string of a file first stands.
pub(crate) struct WrittenOrder(HashMap<String, i64>);

impl WrittenOrder {
    pub fn new(source: &Source) -> Self {
        let tokens = lex(source.text()).unwrap_or_default().into_iter().rev();
        let strings = tokens.filter_map(|(token, span)| match token {
            Token::String(text) => Some((text, span.start as i64)),
            _ => None,
        });
        Self(strings.collect())
    }

    pub fn key<'v>(&self, row: impl IntoIterator<Item = &'v Value>) -> Vec<i64> {
        let key = |value: &Value| match value {
            Value::Integer(n) => *n,
            Value::String(text) => self.0.get(&**text).copied().unwrap_or(i64::MAX),
        };
        row.into_iter().map(key).collect()
    }

    pub fn sort(&self, rows: &mut [Vec<Value>]) {
        rows.sort_by_cached_key(|row| self.key(row));
    }
}
