//! Formulas, as clauses of English.

use sumprod::puzzle::tree::{
    BuiltIn, Comparator, Expr, Logic, Node, Share, Subject, Topic, Values, When,
};

use super::Voice;
use super::notation::Notation;
use crate::prose;

/// How far a clause could seem to reach.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Nothing that follows can be taken for a part of it.
    Closed,
    /// It ends in a clause of its own, which could seem to go on.
    Open,
    /// It joins several clauses, so it could also be split from the left.
    Joined,
}

/// Things that only count together, since "doesn't know x and y" could mean either or both.
fn together(things: Vec<String>) -> String {
    let word = if things.len() > 1 { "the full combination of " } else { "" };
    format!("{word}{}", prose::list_with(things, None))
}

/// `the value of x`, `the pair (x, y)` and so on.
pub(super) fn tuple(values: &[String]) -> String {
    match values {
        [only] => format!("the value of {only}"),
        [_, _] => format!("the pair ({})", values.join(", ")),
        [_, _, _] => format!("the triple ({})", values.join(", ")),
        _ => format!("the whole row ({})", values.join(", ")),
    }
}

impl Voice<'_> {
    /// A formula that stands alone.
    pub fn clause(self, formula: &Expr) -> String {
        self.reaching(formula).0
    }

    /// A formula at the end of another.
    pub fn last_part(self, formula: &Expr) -> String {
        match self.reaching(formula) {
            (text, Reach::Closed | Reach::Open) => text,
            (text, Reach::Joined) => self.grouped(&text),
        }
    }

    /// A formula that more follows.
    fn inner_part(self, formula: &Expr) -> String {
        match self.reaching(formula) {
            (text, Reach::Closed) => text,
            (text, Reach::Open | Reach::Joined) => self.grouped(&text),
        }
    }

    fn grouped(self, clause: &str) -> String {
        self.note(Notation::Grouping);
        format!("({clause})")
    }

    /// A formula before "is true".
    pub fn claim(self, formula: &Expr) -> String {
        match &formula.node {
            Node::Logic(Logic::Comparison(..)) => self.clause(formula),
            _ => format!("“{}”", self.clause(formula)),
        }
    }

    fn is(self) -> &'static str {
        if self.is_past { "was" } else { "is" }
    }

    fn reaching(self, formula: &Expr) -> (String, Reach) {
        let holds = |symbol: String| format!("{symbol} {} true", self.is());
        let text = match &formula.node {
            Node::Logic(logic) => return self.logic(logic),
            Node::Quantifier(quantifier) => return (self.quantifier(quantifier), Reach::Open),
            Node::Defined(name) => {
                self.phrase_named_by(formula).unwrap_or_else(|| holds(self.symbol(name)))
            }
            Node::Call(name, None, arguments) => holds(self.call_of_defined(name, arguments)),
            Node::Call(_, Some(test), arguments) => {
                let values = prose::list_with(arguments.iter().map(|one| self.side(one)), None);
                match (test, arguments.len()) {
                    (BuiltIn::Prime, _) => format!("{values} is prime"),
                    (BuiltIn::Square, _) => format!("{values} is a perfect square"),
                    (BuiltIn::Distinct, 2) => format!("{values} are different"),
                    (BuiltIn::Distinct, _) => format!("{values} are all different"),
                    _ => holds(self.side(formula)),
                }
            }
            // In the body of a function, this is a name that is given a formula.
            _ => holds(self.side(formula)),
        };
        (text, Reach::Closed)
    }

    fn logic(self, logic: &Logic) -> (String, Reach) {
        match logic {
            Logic::Comparison(first, links) => {
                (self.chain(first, links.iter().map(|(sign, right)| (*sign, right))), Reach::Closed)
            }
            Logic::In { item, is_denied, values } => {
                let not = if *is_denied { "not " } else { "" };
                (format!("{} is {not}{}", self.side(item), self.among(values)), Reach::Closed)
            }
            Logic::And(parts) => (self.joined(parts, "and"), Reach::Joined),
            Logic::Or(parts) => {
                self.note(Notation::Or);
                (self.joined(parts, "or"), Reach::Joined)
            }
            Logic::Implies(parts) => {
                self.note(Notation::If);
                let (conclusion, premises) = parts.split_last().expect("`implies` has two sides");
                let ifs = premises
                    .iter()
                    .map(|premise| format!("if {}, then ", self.inner_part(premise)));
                (String::from_iter(ifs) + &self.last_part(conclusion), Reach::Joined)
            }
            Logic::Not(part) => {
                (format!("it {} not true that {}", self.is(), self.last_part(part)), Reach::Open)
            }
            Logic::Earlier(when, part) => self.earlier(*when, part),
            Logic::Knows { subject, is_denied, topic } => {
                self.knowledge(subject, *is_denied, topic)
            }
        }
    }

    pub(super) fn chain<'e>(
        self,
        first: &Expr,
        links: impl IntoIterator<Item = (Comparator, &'e Expr)>,
    ) -> String {
        let mut text = self.side(first);
        for (comparator, right) in links {
            let sign = match comparator {
                Comparator::Equal => '=',
                Comparator::Unequal => '≠',
                Comparator::Less => '<',
                Comparator::AtMost => '≤',
                Comparator::Greater => '>',
                Comparator::AtLeast => '≥',
            };
            text += &format!(" {sign} {}", self.side(right));
        }
        text
    }

    /// What follows "is".
    pub(super) fn among(self, values: &Values) -> String {
        match values {
            Values::Range(..) => format!("an integer {}", self.source(values)),
            Values::List(_) | Values::Named(_) => self.source(values),
        }
    }

    fn joined(self, parts: &[Expr], word: &str) -> String {
        let is_short = |part: &Expr| matches!(part.node, Node::Logic(Logic::Comparison(..)));
        let separator =
            if parts.iter().all(is_short) { format!(" {word} ") } else { format!(", {word} ") };
        let (last, others) = parts.split_last().expect("a junction has two sides");
        let others = others.iter().map(|part| self.inner_part(part));
        Vec::from_iter(others.chain([self.last_part(last)])).join(&separator)
    }

    fn earlier(self, when: When, part: &Expr) -> (String, Reach) {
        let time = match (when, self.is_past) {
            (When::Previously, false) => "just before the most recent remark was made",
            (When::Previously, true) => "one remark before that",
            (When::Initially, _) => "before anything was said",
            (When::Now, _) => "now",
        };
        let past = Self { is_past: true, ..self };
        (format!("{time}, {}", past.last_part(part)), Reach::Open)
    }

    fn knowledge(self, subject: &Subject, is_denied: bool, topic: &Topic) -> (String, Reach) {
        // "Everybody doesn't know" may also mean that only some do.
        let (who, is_denied) = match (subject, is_denied) {
            (Subject::Player(name), _) if self.speaker == Some(&name.text) => {
                ("I".to_owned(), is_denied)
            }
            (Subject::Player(name), _) => (name.text.clone(), is_denied),
            (&Subject::Group(Share::Somebody, size), _) => {
                (self.group(Share::Somebody, size), is_denied)
            }
            (&Subject::Group(Share::Everybody, size), false)
            | (&Subject::Group(Share::Nobody, size), true) => {
                (self.group(Share::Everybody, size), false)
            }
            (&Subject::Group(Share::Everybody, size), true)
            | (&Subject::Group(Share::Nobody, size), false) => {
                (self.group(Share::Nobody, size), false)
            }
        };
        // "Doesn't know that it is so" would say that it is so.
        let is_about_certainty = matches!(topic, Topic::That(_))
            && (is_denied || !matches!(subject, Subject::Player(_)));
        let [past, first_person, third_person] = match (is_about_certainty, is_denied) {
            (true, true) => ["couldn't be sure", "can't be sure", "can't be sure"],
            (true, false) => ["could be sure", "can be sure", "can be sure"],
            (false, true) => ["didn't know", "don't know", "doesn't know"],
            (false, false) => ["knew", "know", "knows"],
        };
        let verb = match (self.is_past, self.speaker.is_some() && who == "I") {
            (true, _) => past,
            (false, true) => first_person,
            (false, false) => third_person,
        };
        let (what, reach) = match topic {
            Topic::Everything => (self.the_choice(), Reach::Closed),
            Topic::Value(row) => (self.all_of(row.cells()), Reach::Closed),
            Topic::That(part) => (format!("that {}", self.last_part(part)), Reach::Open),
            Topic::Whether(part) => (format!("whether {}", self.last_part(part)), Reach::Open),
        };
        let lists_claims =
            matches!(topic, Topic::Value(row) if row.cells().iter().any(Expr::is_formula));
        (format!("{who} {verb} {what}"), if lists_claims { Reach::Open } else { reach })
    }

    /// All, some or none of the first few players. They are named unless they are all that there are.
    pub(super) fn group(self, share: Share, size: usize) -> String {
        let players = &self.printer.file.players;
        let (of_all, of_some) = match share {
            Share::Everybody => ("every player", "every"),
            Share::Somebody => ("at least one player", "at least one"),
            Share::Nobody => ("no player", "no"),
        };
        if size == players.len() {
            return of_all.to_owned();
        }
        let names = || Vec::from_iter(players[..size].iter().map(|name| &*name.text)).join(", ");
        format!("{of_some} player in {{{}}}", self.printer.copy(names))
    }

    /// What a bare `knows` is about.
    pub fn the_choice(self) -> String {
        self.printer.copy(|| self.all_that_is_chosen())
    }

    fn all_that_is_chosen(self) -> String {
        let (mut phrases, mut symbols) = (Vec::new(), Vec::new());
        for choice in &self.printer.choices {
            match self.phrase_for(choice) {
                Some(phrase) => phrases.push(phrase),
                None => symbols.extend(choice.form.declared().iter().map(|n| self.symbol(&n.text))),
            }
        }
        if !symbols.is_empty() {
            phrases.push(tuple(&symbols));
        }
        together(phrases)
    }

    /// What is known by one who knows each of some `values`.
    pub(super) fn all_of(self, values: &[Expr]) -> String {
        if values.iter().any(|one| one.is_formula() || self.phrase_named_by(one).is_some()) {
            return together(self.things(values.iter()));
        }
        tuple(&Vec::from_iter(values.iter().map(|one| self.side(one))))
    }

    /// Each of the `values` as something that can be told or found. A formula stands for its truth.
    pub(super) fn things<'e>(self, values: impl ExactSizeIterator<Item = &'e Expr>) -> Vec<String> {
        let is_alone = values.len() == 1;
        let thing = |value: &Expr| match (value.is_formula(), self.phrase_named_by(value)) {
            (true, _) if is_alone => format!("whether {}", self.last_part(value)),
            (true, _) => format!("whether {}", self.inner_part(value)),
            (false, Some(phrase)) => phrase,
            (false, None) => format!("the value of {}", self.side(value)),
        };
        values.map(thing).collect()
    }
}
