//! Checks `choose`.

use super::Checker;
use super::names::Meaning;
use crate::error::{Fault, Span};
use crate::limits;
use crate::model::{self, Choice, Domain, Kind, Term};
use crate::syntax::{Expr, Name, Values};

impl Checker<'_> {
    pub(super) fn choose(
        &mut self,
        names: &[Name],
        is_row: bool,
        from: &Values,
        span: Span,
    ) -> Result<(), Fault> {
        let (domain, kinds) = match from {
            Values::List(items) => self.list(items, if is_row { names.len() } else { 1 })?,
            Values::Range(first, last) => {
                let first = self.integer(first)?;
                let last = last.as_ref().map(|last| self.integer(last)).transpose()?;
                (Domain::Range(first, last), vec![Kind::Integer])
            }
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

    /// A list of rows of `width` values, and the kind of each column.
    fn list(&mut self, items: &[Expr], width: usize) -> Result<(Domain, Vec<Kind>), Fault> {
        let (mut rows, mut kinds) = (Vec::new(), Vec::new());
        for item in items {
            let row = self.list_row(item, width)?;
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
            rows.push(Vec::from_iter(row.into_iter().map(|value| value.term)));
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
