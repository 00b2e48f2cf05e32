//! `sees` lines that declare a new player, where a reader may think of those that there are.

use std::collections::{HashMap, HashSet};

use super::{Ambiguity, Reading, Replacement};
use crate::syntax::slip_distance;
use crate::syntax::tree::{Audience, File, Form, Logic, Name, Node, Span, Subject};

/// Words for all of the players.
const FOR_ALL: [&str; 8] = ["all", "both", "each", "every", "everyone", "players", "they", "we"];

/// Words for some of the players or for none, which a `sees` line cannot say.
const FOR_SOME: [&str; 11] = [
    "anybody", "anyone", "either", "neither", "nobody", "none", "noone", "other", "others",
    "somebody", "someone",
];

/// So many names are held against each other, which is more than any puzzle that is typed has.
const MOST_COMPARED: usize = 200;

/// `sam sees y` or `Sma sees y` beside `Sam sees x`, or `both sees x`: is that another player?
pub(super) fn misleading_names(file: &File, _: &str) -> Vec<Ambiguity> {
    let uses = uses_of_players(file);
    let renamed = |player: &Name, name: &str, condition, is_old| {
        let edits = uses[&*player.text].all().map(|span| (span, name.to_owned()));
        Reading { condition, edits: Vec::<Replacement>::from_iter(edits), is_old }
    };
    let declared = file.every_statement().into_iter().flat_map(|one| one.form.declared());
    let mut unused = Unused::new(declared);
    let unlabelled = file.players.iter().filter(|player| !ends_in_a_label(&player.text));
    let unlabelled = Vec::from_iter(unlabelled.take(MOST_COMPARED));
    let (mut found, mut earlier) = (Vec::new(), HashMap::new());
    for (place, player) in file.players.iter().enumerate() {
        let (name, word) = (&player.text, player.text.to_lowercase());
        let first = *earlier.entry(word.clone()).or_insert(name);
        let is_a_person = word != "everyone" && !uses[&**name].knowing.is_empty();
        let one_player = || format!("this would declare one player called `{name}`");
        let same_as = |other| Some(renamed(player, other, "if it is the same player", false));

        let (message, meant) = if place == 0 && ["everybody", "everyone"].contains(&&*word) {
            (format!("`{name}` comes before any player; move this line below theirs"), None)
        } else if !is_a_person && FOR_ALL.contains(&&*word) {
            let all = renamed(player, "everybody", "if all the players are meant", false);
            (one_player(), Some(all))
        } else if !is_a_person && FOR_SOME.contains(&&*word) {
            (one_player() + "; give each player who sees it a line", None)
        } else if first != name {
            let message = format!("`{name}` differs from the player `{first}` only in letter case");
            (message, same_as(first))
        } else if let Some(other) = slip_for(player, &unlabelled, &uses) {
            (format!("no other line names `{name}`, which is close to `{other}`"), same_as(other))
        } else {
            continue;
        };
        let new = renamed(player, &unused.name_like(name), "if it is a new player", true);
        let readings = meant.into_iter().chain([new]).collect();
        found.push(Ambiguity { span: player.span, message, readings });
    }
    found
}

/// If `player` is among the `others`, the one of them for whom it may be a slip. Of two who are each named
/// once, the later is the slip.
fn slip_for<'n>(player: &Name, others: &[&'n Name], uses: &Uses) -> Option<&'n str> {
    let is_named_once = |one: &Name| uses[&*one.text].all().nth(1).is_none();
    let is_compared = others.iter().any(|other| other.span.start == player.span.start);
    if !is_compared || !is_named_once(player) {
        return None;
    }
    let is_surer = |other: &&&Name| other.span.start < player.span.start || !is_named_once(other);
    let others = others.iter().filter(is_surer).map(|other| &*other.text);
    // A difference in letter case alone is an error at the later of the two.
    let close = others.filter_map(|other| Some((slip_distance(&player.text, other)?, other)));
    close.filter(|&(distance, _)| distance > 0).min().map(|(_, other)| other)
}

/// `Child2`, `child_b` and `ChildB` are meant to be close to their like.
fn ends_in_a_label(name: &str) -> bool {
    let mut backwards = name.chars().rev();
    match (backwards.next(), backwards.next()) {
        (Some(last), Some(before)) => {
            last.is_numeric() || before == '_' || (last.is_uppercase() && before.is_lowercase())
        }
        _ => false,
    }
}

type Uses<'f> = HashMap<&'f str, Places>;

/// Where one player is named.
#[derive(Default)]
struct Places {
    seeing: Vec<Span>,
    knowing: Vec<Span>,
}

impl Places {
    fn all(&self) -> impl Iterator<Item = Span> {
        self.seeing.iter().chain(&self.knowing).copied()
    }
}

fn uses_of_players(file: &File) -> Uses<'_> {
    let mut uses = Uses::new();
    for statement in file.every_statement() {
        if let Form::Sees(Audience::Player(name), _) = &statement.form {
            uses.entry(&name.text).or_default().seeing.push(name.span);
        }
    }
    for expr in file.every_expression() {
        if let Node::Logic(Logic::Knows { subject: Subject::Player(name), .. }) = &expr.node {
            uses.entry(&name.text).or_default().knowing.push(name.span);
        }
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
