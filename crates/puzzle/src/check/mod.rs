//! From a tree to a model: resolves names, checks types and order, and fills in parameters.

mod call;
mod choose;
mod expand;
mod formula;
mod list;
mod meaning;
mod names;
mod size;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::meaning::Meaning;
use self::names::Names;
use crate::budget::Budget;
use crate::error::{Fault, Span};
use crate::model::{Action, Arena, Condition, Formula, Model, Term, TermId};
use crate::source::Source;
use crate::syntax::{Audience, Expr, File, Form, Logic, Name, Node, Statement};
use crate::value::Kind;
use crate::{Error, cost};

/// A way to read a file.
#[derive(Clone, Copy)]
pub(crate) enum Reading<'s> {
    AsWritten,
    /// As if this statement were not there.
    Without(Span),
    /// As if this one of the parts that a `say` joins with `and` were not there.
    WithoutPart(Span),
    /// As if each part that these `say`s join with `and` were a `say` of its own.
    OneByOne(&'s [Span]),
}

pub(crate) fn check(
    source: &Arc<Source>,
    file: &File,
    overrides: &[(String, i64)],
    reading: Reading,
    budget: &Budget,
) -> Result<Model, Fault> {
    let (budget, arena, strings) = (budget.clone(), Arena::new(budget), file.strings.clone());
    let mut checker = Checker {
        model: Model { budget, source: source.clone(), arena, strings, ..Model::default() },
        names: Names::new(source),
        reading,
        listed: BTreeMap::new(),
        copied: 0,
        expanded: 0,
        copies: 1,
        loops: 0,
        depth: 0,
        mentions: 0,
        says: 0,
        has_begun: false,
    };
    for statement in statements(reading, &file.statements) {
        checker.top_level(statement, overrides)?;
    }
    let mut model = checker.model;
    model.budget.charge(model.arena.nodes() * cost::CHECKED_PART);
    if model.variables.is_empty() {
        let hint = "add a line such as `choose x, y in 2..99`";
        return Err(Error::new("the puzzle chooses nothing", hint).into());
    }
    if model.asked.is_empty() {
        model.asked = model.variables.clone();
    }
    // `ask` speaks of the end of the dialogue, wherever it stands.
    let mentions = model.question().mentions;
    if model.has_stops() && !mentions.is_empty() {
        let message = "`ask` cannot speak of players after a `repeat` without a count";
        return Err(model.asked[0].span.fault(message, LARGE_COUNT));
    }
    model.memory = model.memory.max(formula::memory(&model.arena, &mentions, checker.says, 0)?);
    Ok(model)
}

fn statements<'s>(
    reading: Reading,
    all: &'s [Statement],
) -> impl Iterator<Item = &'s Statement> + use<'s> {
    let omitted = if let Reading::Without(span) = reading { Some(span) } else { None };
    all.iter().filter(move |statement| omitted != Some(statement.span))
}

const LARGE_COUNT: &str =
    "give it a large count, such as `repeat 1000`, which stops early once nothing changes";

struct Checker<'a> {
    model: Model,
    names: Names<'a>,
    reading: Reading<'a>,
    /// The strings in lists, under their lower-case forms.
    listed: BTreeMap<String, BTreeSet<Arc<str>>>,
    /// How many nodes would be copies, if the model were written out.
    copied: u64,
    /// How many parts of functions and quantifiers have been checked.
    expanded: u64,
    /// How many items the lists and constant ranges around the current expression have, multiplied.
    copies: u64,
    /// How many loops are around it.
    loops: usize,
    /// How many expressions, calls and bound names are around it.
    depth: usize,
    /// How many `knows`, `initially` and `previously` are around it.
    mentions: usize,
    /// How many `say`s have been played when the current line is first reached.
    says: u64,
    /// Whether a `say` has been read, played or not.
    has_begun: bool,
}

impl Checker<'_> {
    fn top_level(
        &mut self,
        statement: &Statement,
        overrides: &[(String, i64)],
    ) -> Result<(), Fault> {
        let span = statement.span;
        match &statement.form {
            Form::Param(name, default) => self.parameter(name, default, overrides)?,
            Form::Let(name, definition) => {
                let meaning = self.value_or_formula(definition)?;
                self.allow_depth(self.extent(&meaning).depth, definition.span)?;
                self.names.declare(name, meaning)?;
            }
            Form::LetList(name, values) => {
                let list = self.list(values)?;
                self.names.declare(name, Meaning::List(list))?;
            }
            Form::LetFunction(name, function) => {
                self.names.declare(name, Meaning::Function(function.clone()))?;
                self.try_function(function, span)?;
            }
            Form::Choose(binder) => self.check_opening(span).and(self.choose(binder, span))?,
            Form::Where(expr) => {
                let conditions = self.conditions(expr, "where", span)?;
                self.model.conditions.extend(conditions);
            }
            Form::Secretly(expr) => self.secret(expr, span)?,
            Form::Ask(_) | Form::AskWhether(_) if !self.model.asked.is_empty() => {
                let hint = "list everything in one, with commas";
                return Err(span.fault("there is a second `ask`", hint));
            }
            Form::Ask(values) => self.model.asked = self.values(values)?,
            Form::AskWhether(expr) => {
                let formula = self.formula(expr)?;
                self.model.whether = Some(formula);
                self.model.asked = vec![self.truth(formula, expr.span)];
            }
            Form::Sees(..) | Form::Say(_) | Form::Repeat(..) => {
                if let Some(Action::Repeat { count: None, line, .. }) = self.model.dialogue.last() {
                    let message = format!("the `repeat` on line {} ends the dialogue", line.number);
                    return Err(span.fault(message, LARGE_COUNT));
                }
                let actions = self.actions(statement)?;
                self.model.dialogue.extend(actions);
            }
        }
        Ok(())
    }

    fn parameter(
        &mut self,
        name: &Name,
        default: &Expr,
        overrides: &[(String, i64)],
    ) -> Result<(), Fault> {
        let default = self.constant(default)?;
        let value = match overrides.iter().find(|(set, _)| *set == name.text) {
            Some(&(_, value)) => value,
            None => default.value(&self.model.arena, &|_| 0)?,
        };
        self.model.parameters.push((name.text.clone(), value));
        let constant = self.typed(Term::Constant(value), Kind::Integer, name.span);
        self.names.declare(name, Meaning::Value(constant))
    }

    fn check_opening(&self, statement: Span) -> Result<(), Fault> {
        if !self.has_begun {
            return Ok(());
        }
        let message = "`choose`, `where` and `secretly` come before the first `say`";
        Err(statement
            .fault(message, "move it up; to announce a fact during the dialogue, use `say`"))
    }

    fn secret(&mut self, expr: &Expr, statement: Span) -> Result<(), Fault> {
        let conditions = self.conditions(expr, "secretly", statement)?;
        self.model.secrets.extend(conditions);
        let text = self.model.source.line(expr.span).text;
        // It may be joined to another with `and`, which binds tighter than these.
        let is_loose = matches!(expr.node, Node::Logic(Logic::Or(_) | Logic::Implies(_)));
        let all = self.model.secret_text.get_or_insert_default();
        all.push_str(if all.is_empty() { "" } else { " and " });
        all.push_str(&if is_loose { format!("({text})") } else { text.to_string() });
        Ok(())
    }

    /// Splits at `and`, so that each part can be tested as soon as its variables are chosen.
    fn conditions(
        &mut self,
        expr: &Expr,
        word: &str,
        statement: Span,
    ) -> Result<Vec<Condition>, Fault> {
        let (whole, arena) = (self.formula(expr)?, &self.model.arena);
        if let Some(Formula::Earlier(.., mention) | Formula::Knows(.., mention)) =
            whole.extent(arena).mentions.first().map(|&mention| &arena[mention])
        {
            // A mention above this line came through a `let`.
            let span = if mention.start < expr.span.start { expr.span } else { *mention };
            let message = format!("`{word}` cannot speak of players or the dialogue");
            let hint = "use `say`; to keep it from the players, make it the last `say`";
            return Err(span.fault(message, hint));
        }
        self.check_opening(statement)?;
        let conjuncts = whole.conjuncts(arena).into_iter();
        Ok(conjuncts.map(|formula| Condition { formula, whole, statement }).collect())
    }

    fn actions(&mut self, statement: &Statement) -> Result<Vec<Action>, Fault> {
        let span = statement.span;
        match &statement.form {
            Form::Sees(audience, values) => self.sees(audience, values, span),
            Form::Say(expr) => match (&expr.node, self.reading) {
                (Node::Logic(Logic::And(parts)), Reading::OneByOne(says))
                    if says.contains(&span) =>
                {
                    parts.iter().map(|part| self.say(&[part], span)).collect()
                }
                (Node::Logic(Logic::And(parts)), Reading::WithoutPart(omitted)) => {
                    let kept = parts.iter().filter(|part| part.span != omitted);
                    Ok(vec![self.say(&Vec::from_iter(kept), span)?])
                }
                _ => Ok(vec![self.say(&[expr], span)?]),
            },
            Form::Repeat(times, body) => Ok(vec![self.repeat(times.as_ref(), body, span)?]),
            _ => Err(span.fault(
                "only `say`, `sees` and `repeat` can be repeated",
                "move it above the `repeat`, or is an `end` missing?",
            )),
        }
    }

    /// An action for each player of the `audience`.
    fn sees(
        &mut self,
        audience: &Audience,
        values: &[Expr],
        span: Span,
    ) -> Result<Vec<Action>, Fault> {
        let values = self.values(values)?;
        self.check_plain(&values)?;
        let players = match audience {
            Audience::Player(name) => self.player(name).map(|player| player..player + 1)?,
            Audience::Everybody(so_far) => 0..*so_far,
        };
        let nodes: u64 =
            values.iter().map(|value| value.term.extent(&self.model.arena).nodes).sum();
        self.allow_copy((players.len() as u64 - 1) * (nodes + 1), span)?;
        let mut actions = Vec::new();
        for player in players {
            actions.push(Action::Sees {
                player,
                sight: self.model.sights,
                values: values.clone(),
                span,
            });
            self.model.sights += 1;
        }
        Ok(actions)
    }

    /// One remark, which claims all of its `parts`.
    fn say(&mut self, parts: &[&Expr], span: Span) -> Result<Action, Fault> {
        let parts = parts.iter().map(|part| self.formula(part)).collect::<Result<Vec<_>, _>>()?;
        let formula = if let [only] = parts[..] { only } else { self.add(Formula::All(parts)) };
        let arena = &self.model.arena;
        let memory = formula::memory(arena, &formula.extent(arena).mentions, self.says, 0)?;
        self.model.memory = self.model.memory.max(memory);
        (self.says, self.has_begun) = (self.says.saturating_add(1), true);
        Ok(Action::Say { formula, line: self.model.source.line(span), span })
    }

    /// The number of the player called `name`, who is declared here if need be.
    fn player(&mut self, name: &Name) -> Result<usize, Fault> {
        if let Some(&Meaning::Player(player)) = self.names.get(&name.text, name.span) {
            return Ok(player);
        }
        let player = self.model.players.len();
        self.model.players.push(name.text.clone());
        self.names.declare(name, Meaning::Player(player)).map(|()| player)
    }

    fn repeat(
        &mut self,
        times: Option<&Expr>,
        body: &[Statement],
        span: Span,
    ) -> Result<Action, Fault> {
        let count = times.map(|times| {
            let count = self.constant(times)?.value(&self.model.arena, &|_| 0)?;
            let hint = "the count must be 0 or more";
            u64::try_from(count)
                .map_err(|_| times.span.fault(format!("cannot repeat {count} times"), hint))
        });
        let (count, before) = (count.transpose()?, self.says);
        let mut actions = Vec::new();
        for statement in statements(self.reading, body) {
            if let Form::Repeat(None, _) = statement.form {
                let hint = "give it a count; only the outermost `repeat` can go without";
                return Err(statement
                    .span
                    .fault("a `repeat` without a count ends the dialogue", hint));
            }
            actions.extend(self.actions(statement)?);
        }
        let says_in_a_round = self.says - before;
        if count.is_none() && says_in_a_round == 0 {
            let hint = "it goes on until one of its `say`s would be false, so it needs one";
            return Err(span.fault("this `repeat` has no count and nothing to say", hint));
        }
        self.says = says_in_a_round.saturating_mul(count.unwrap_or(1)).saturating_add(before);
        Ok(Action::Repeat { count, body: actions, line: self.model.source.line(span) })
    }

    fn constant(&mut self, expr: &Expr) -> Result<TermId, Fault> {
        let term = self.integer(expr)?.term;
        if !term.extent(&self.model.arena).is_constant() {
            let hint = "use numbers and parameters";
            return Err(expr.span.fault("this cannot depend on a variable", hint));
        }
        Ok(term)
    }
}
