//! Orders strings as the author first wrote them, so that May comes before August.

use std::collections::HashMap;

use crate::Value;
use crate::source::Source;
use crate::syntax::lex::lex;
use crate::syntax::token::Token;
use crate::why::Reason;
use crate::worked::{Cause, Group, Worked};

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

impl Worked {
    pub(crate) fn sort(&mut self, order: &WrittenOrder) {
        order.sort(&mut self.solution.listed);
        self.solution.steps.iter_mut().for_each(|step| order.sort(&mut step.listed));
        sort_within(&mut self.examples, order);
        for stage in &mut self.stages {
            sort_within(&mut stage.survivors, order);
            stage.left.iter_mut().for_each(|views| order.sort(&mut views.listed));
            for Group { listed, cause, examples, .. } in &mut stage.groups {
                order.sort(listed);
                sort_within(examples, order);
                if let Cause::Knowledge { views, .. } = cause {
                    order.sort(&mut views.listed);
                    examples.sort_by_cached_key(|example| match example {
                        Reason::Knowledge { view, .. } => order.key(view.sees.iter().map(|s| &s.1)),
                        _ => Vec::new(),
                    });
                }
            }
        }
    }
}

fn sort_within(reasons: &mut [Reason], order: &WrittenOrder) {
    for reason in reasons {
        match reason {
            Reason::Knowledge { view, because, .. } => {
                order.sort(&mut view.fitting);
                view.ruled_out.iter_mut().for_each(|other| sort_within(&mut other.because, order));
                sort_within(because, order);
            }
            Reason::Earlier { because, .. } | Reason::Fact { because, .. } => {
                sort_within(because, order)
            }
            Reason::Comparison { .. } | Reason::Cut => {}
        }
    }
}
