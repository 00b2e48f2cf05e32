//! Checks what follows `in`.

use super::Checker;
use super::meaning::{List, Meaning};
use crate::error::{Fault, Span};
use crate::model::Typed;
use crate::syntax::{self, Expr, Name, Node, Values};

impl Checker<'_> {
    /// A list whose items have `width` values each.
    pub(super) fn list_of(&mut self, width: usize, from: &Values) -> Result<List, Fault> {
        let list = self.list(from)?;
        let odd = match &list {
            List::Range(first, _) => (width != 1).then_some((1, first.span)),
            List::Rows(rows) => {
                rows.iter().map(|(row, span)| (row.len(), *span)).find(|item| item.0 != width)
            }
        };
        let Some((found, span)) = odd else { return Ok(list) };
        let values = if found == 1 { "value" } else { "values" };
        let message = format!("this item has {found} {values}, where {width} should be");
        Err(span.fault(message, "write `(a, b) in {(1, 2), (3, 4)}`"))
    }

    pub(super) fn list(&mut self, from: &Values) -> Result<List, Fault> {
        Ok(match from {
            Values::Range(first, last) => {
                let first = self.integer(first)?;
                List::Range(first, last.as_ref().map(|last| self.integer(last)).transpose()?)
            }
            Values::List(items) => {
                List::Rows(items.iter().map(|item| self.item(item)).collect::<Result<_, _>>()?)
            }
            Values::Named(name) => self.named_list(name)?,
        })
    }

    fn item(&mut self, item: &Expr) -> Result<(Vec<Typed>, Span), Fault> {
        let value = |cell: &Expr| match &cell.node {
            Node::Name(name) if self.names.get(name, cell.span).is_none() => {
                let hint =
                    format!("put a string in quotes, as in \"{name}\", or declare the name first");
                Err(self.names.unknown("name", name, cell.span, &hint))
            }
            _ => self.value(cell),
        };
        Ok((item.cells().iter().map(value).collect::<Result<_, _>>()?, item.span))
    }

    fn named_list(&mut self, Name { text, span }: &Name) -> Result<List, Fault> {
        let hint = syntax::for_unknown_name(text)
            .unwrap_or("write `{1, 2}` or `1..9`, or name a list first with `let`");
        let list = match self.names.get(text, *span) {
            Some(Meaning::List(list)) => list.clone(),
            Some(_) => return Err(span.fault(format!("`{text}` is not a list"), hint)),
            None => return Err(self.names.unknown("list", text, *span, hint)),
        };
        let nodes = list.values().iter().map(|v| v.term.extent(&self.model.arena).nodes).sum();
        self.allow_copy(nodes, *span).map(|()| list)
    }
}
