//! `sees` lines that declare a new player, where a reader may think of those that there are.

use std::collections::{HashMap, HashSet};

use super::{Ambiguity, Reading, Replacement};
use crate::syntax::tree::{Audience, File, Form, Logic, Name, Node, Span, Subject};

/// `sam sees y` after `Sam sees x`, or `everyone sees x`: is that another player?
pub(super) fn misleading_names(file: &File, _: &str) -> Vec<Ambiguity> {
    let uses = uses_of_players(file);
    let renamed = |player: &Name, name: &str| -> Vec<Replacement> {
        uses[&*player.text].iter().map(|&span| (span, name.to_owned())).collect()
    };
    let declared = file.every_statement().into_iter().flat_map(|one| one.form.declared());
    let mut unused = Unused::new(declared);
    let (mut found, mut earlier) = (Vec::new(), HashMap::new());
    for (place, player) in file.players.iter().enumerate() {
        let (name, lower_case) = (&player.text, player.text.to_lowercase());
        let first = *earlier.entry(lower_case.clone()).or_insert(name);
        let (message, mut readings) = match &*lower_case {
            "everybody" | "everyone" if place == 0 => {
                (format!("`{name}` comes before any player; move this line below theirs"), vec![])
            }
            "everyone" => {
                let edits = renamed(player, "everybody");
                let all =
                    Reading { condition: "if all the players are meant", edits, is_old: false };
                (format!("this would declare one player called `{name}`"), vec![all])
            }
            _ if first != name => {
                let edits = renamed(player, first);
                let same = Reading { condition: "if it is the same player", edits, is_old: false };
                (
                    format!("`{name}` differs from the player `{first}` only in letter case"),
                    vec![same],
                )
            }
            _ => continue,
        };
        let edits = renamed(player, &unused.name_like(name));
        readings.push(Reading { condition: "if it is a new player", edits, is_old: true });
        found.push(Ambiguity { span: player.span, message, readings });
    }
    found
}

/// Where each player is named.
fn uses_of_players(file: &File) -> HashMap<&str, Vec<Span>> {
    let seeing = file.every_statement().into_iter().filter_map(|one| match &one.form {
        Form::Sees(Audience::Player(name), _) => Some(name),
        _ => None,
    });
    let knowing = file.every_expression().into_iter().filter_map(|expr| match &expr.node {
        Node::Logic(Logic::Knows { subject: Subject::Player(name), .. }) => Some(name),
        _ => None,
    });
    let mut uses = HashMap::<_, Vec<_>>::new();
    for name in seeing.chain(knowing) {
        uses.entry(&*name.text).or_default().push(name.span);
    }
    uses
}

/// Makes names that the file does not declare in any letter case.
struct Unused {
    taken: HashSet<String>,
    /// The number in the latest name.
    number: usize,
}

impl Unused {
    fn new<'n>(declared: impl Iterator<Item = &'n Name>) -> Self {
        Self { taken: declared.map(|name| name.text.to_lowercase()).collect(), number: 1 }
    }

    fn name_like(&mut self, name: &str) -> String {
        loop {
            self.number += 1;
            let numbered = format!("{name}_{}", self.number);
            if !self.taken.contains(&numbered.to_lowercase()) {
                return numbered;
            }
        }
    }
}
