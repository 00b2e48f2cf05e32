//! Checks `choose`.

use super::Checker;
use super::meaning::{List, Meaning};
use crate::error::{Fault, Span};
use crate::limits;
use crate::model::{self, Choice, Domain, Term, Typed};
use crate::syntax::{Binder, Name};
use crate::value::Kind;

impl Checker<'_> {
    pub(super) fn choose(&mut self, binder: &Binder, span: Span) -> Result<(), Fault> {
        let (names, list) = (&binder.names, self.list_of(binder.width, &binder.from)?);
        self.check_plain(&list.values())?;
        let (domain, kinds) = match list {
            List::Range(first, last) => {
                (Domain::Range(first.term, last.map(|last| last.term)), vec![Kind::Integer])
            }
            List::Rows(rows) if rows.is_empty() => {
                return Err(
                    span.fault("there is nothing to choose", "a list needs at least one item")
                );
            }
            List::Rows(rows) => self.domain(&rows)?,
        };
        // The names of a row are one choice. Otherwise each name is a choice from the same domain.
        for names in names.chunks(kinds.len()) {
            let first = self.model.variables.len();
            self.model.choices.push(Choice { first, domain: domain.clone(), span });
            names.iter().zip(&kinds).try_for_each(|(name, &kind)| self.add_variable(name, kind))?;
        }
        Ok(())
    }

    fn add_variable(&mut self, name: &Name, kind: Kind) -> Result<(), Fault> {
        let index = self.model.variables.len();
        if index == limits::VARIABLES {
            let message = format!("there are more than {index} variables");
            return Err(name.span.fault(message, "choose fewer"));
        }
        let variable = self.typed(Term::Variable(index), kind, name.span);
        self.names.declare(name, Meaning::Value(variable))?;
        self.model.variables.push(variable);
        Ok(())
    }

    /// The domain of a list, and the kind of each column.
    fn domain(&mut self, items: &[(Vec<Typed>, Span)]) -> Result<(Domain, Vec<Kind>), Fault> {
        let (mut rows, mut kinds) = (Vec::new(), Vec::new());
        for (row, _) in items {
            if kinds.is_empty() {
                kinds.extend(row.iter().map(|value| value.kind));
            }
            for (value, &kind) in row.iter().zip(&kinds) {
                if value.kind != kind {
                    let hint = "a variable takes one or the other";
                    return Err(value.span.fault("this list mixes integers and strings", hint));
                } else if let (Kind::String, &Term::Constant(cell)) =
                    (kind, &self.model.arena[value.term])
                {
                    let text = &self.model.strings[cell as usize];
                    self.listed.entry(text.to_lowercase()).or_default().insert(text.clone());
                }
            }
            rows.push(Vec::from_iter(row.iter().map(|value| value.term)));
        }
        let arena = &self.model.arena;
        if rows.iter().flatten().any(|term| term.extent(arena).variables != 0) {
            return Ok((Domain::Computed(rows.into()), kinds));
        }
        let rows =
            rows.iter().map(|row| row.iter().map(|term| term.value(arena, &|_| 0)).collect());
        Ok((Domain::List(model::columns_of(rows.collect::<Result<_, _>>()?).into()), kinds))
    }
}
