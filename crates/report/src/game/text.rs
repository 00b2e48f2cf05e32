//! Explanations in words.

use sumprod::explain::{Because, Count, Sample, Step, Story, TurnSummary, Witness};
use sumprod::{Answer, Dialogue, Game, Pair, Player};

use crate::prose::{self, Column, Table};

/// A pair as a player thinks of it: `6+10` or `6×10`.
pub(super) fn split(player: Player, pair: Pair) -> String {
    format!("{}{}{}", pair.x(), if player == Player::Sum { '+' } else { '×' }, pair.y())
}

pub(super) fn count(count: Count) -> String {
    match count {
        Count::Exactly(count) => count.to_string(),
        Count::Infinite => "infinite".to_owned(),
        Count::Uncounted => "uncounted".to_owned(),
    }
}

/// How many items a sample leaves out, as in "4 more", if any.
pub(super) fn rest<T>(sample: &Sample<T>) -> Option<String> {
    match sample.count {
        Count::Exactly(count) => {
            Some(count - sample.shown.len() as u64).filter(|&n| n > 0).map(|n| format!("{n} more"))
        }
        Count::Infinite => Some("infinitely many more".to_owned()),
        Count::Uncounted => Some("more".to_owned()),
    }
}

fn list<T>(sample: &Sample<T>, show: impl Fn(&T) -> String) -> String {
    prose::list_with(sample.shown.iter().map(show), rest(sample))
}

fn quote(answer: Answer) -> &'static str {
    if answer == Answer::Yes { "\"I know\"" } else { "\"I don't know\"" }
}

/// The whole game, as the command tells it.
pub fn overview(game: &Game, turns: &[TurnSummary]) -> String {
    let table = if turns.is_empty() { String::new() } else { format!("{}\n", table(turns)) };
    format!("The game {game}.\n\n{table}{}", conclusion(turns, "--says "))
}

/// A row for each turn.
pub fn table(turns: &[TurnSummary]) -> Table {
    let columns = [
        Column::Right("turn"),
        Column::Left("speaker"),
        Column::Right("would know"),
        Column::Right("then both"),
        Column::Right("remain"),
        Column::Left("the speaker would know"),
    ];
    let rows = turns.iter().map(|row| {
        let examples = Vec::from_iter(row.known.shown.iter().map(Pair::to_string)).join(" ");
        [
            (row.turn + 1).to_string(),
            row.speaker.to_string(),
            count(row.known.count),
            count(row.both_know),
            count(row.remaining),
            examples + rest(&row.known).map_or("", |_| " …"),
        ]
    });
    Table::new(columns, rows)
}

/// What the table comes to. The dialogues that it names follow a `prefix`.
pub fn conclusion(turns: &[TurnSummary], prefix: &str) -> String {
    let Some(last) = turns.last() else { return "Nobody ever knows any pair.\n".to_owned() };
    let mut text = format!("Nothing changes after turn {}.\n", last.turn + 1);
    if last.remaining == Count::Uncounted {
        text +=
            "The product player's first turn decides too many pairs to count in so wide a range.\n";
    }
    let unique = turns.iter().filter_map(|row| {
        let ending = [(row.known.count, "Y"), (row.both_know, "YY")];
        let (_, ending) = ending.into_iter().find(|&(count, _)| count == Count::Exactly(1))?;
        Some(if row.turn == 0 { ending.to_owned() } else { format!("{}N{ending}", row.turn) })
    });
    text + &match Vec::from_iter(unique) {
        unique if unique.is_empty() => {
            "No dialogue ending in Y has exactly one answer.\n".to_owned()
        }
        unique => {
            let each = if unique.len() > 1 { "each of " } else { "" };
            format!("Exactly one pair fits {each}{prefix}{}.\n", prose::list_with(unique, None))
        }
    }
}

/// A sentence for the start of the game, and one for each turn.
pub fn captions(game: &Game, turns: &[TurnSummary]) -> Vec<String> {
    let turns = turns.iter().map(|row| {
        let (turn, speaker, known) = (row.turn + 1, row.speaker, pairs(row.known.count));
        let left = pairs(row.remaining);
        format!(
            "Turn {turn}: the {speaker} player would know {known}. \"I don't know\" leaves {left}."
        )
    });
    [format!("The game {game}. Nobody has spoken yet.")].into_iter().chain(turns).collect()
}

fn pairs(count: Count) -> String {
    match count {
        Count::Exactly(0) => "no pair".to_owned(),
        Count::Exactly(1) => "1 pair".to_owned(),
        Count::Exactly(count) => format!("{count} pairs"),
        Count::Infinite => "infinitely many pairs".to_owned(),
        Count::Uncounted => "too many pairs to count".to_owned(),
    }
}

/// How many pairs fit a dialogue, of which so many are `shown`.
pub fn fitting(says: &Dialogue, count: u64, shown: usize) -> String {
    match count {
        0 => format!("No pair fits {says}."),
        1 => format!("One pair fits {says}:"),
        _ if count == shown as u64 => format!("{count} pairs fit {says}:"),
        _ => format!("{count} pairs fit {says}. These are the first {shown}:"),
    }
}

/// The dialogue that one pair causes, turn by turn.
pub fn story(game: &Game, story: &Story) -> String {
    let steps: String = story.steps.iter().map(step).collect();
    format!("The pair {} in the game {game}.\n\n{steps}{}\n", story.pair, ending(story))
}

pub(super) fn ending(story: &Story) -> String {
    match (story.first_know, story.steps.last()) {
        (Some(_), Some(last)) if last.says == Answer::Yes => {
            format!("Both now know {}.", story.pair)
        }
        (Some(_), Some(last)) => {
            let (knower, other) = (last.speaker.other(), last.speaker);
            format!("The {knower} player knows {}, and the {other} player never will.", story.pair)
        }
        _ => {
            format!("No later answer rules out a candidate, so nobody ever learns {}.", story.pair)
        }
    }
}

fn step(step: &Step) -> String {
    let Step { speaker, told, .. } = *step;
    let splits = |sample| list(sample, |&pair| split(speaker, pair));
    let mut text = format!("Turn {}. ", step.turn + 1);
    let is_news = step.dropped.count != Count::Exactly(0);
    let before = splits(&step.before);
    text += &match step.turn {
        0 | 1 if step.before.count == Count::Exactly(1) => {
            format!("The {speaker} {told} allows only {before}.\n")
        }
        0 | 1 => format!("The {speaker} {told} allows {before}.\n"),
        _ if is_news => format!("With {told}, the {speaker} player had {before}.\n"),
        _ => format!("With {told}, the {speaker} player still has {before}.\n"),
    };
    if let Some(first) = step.dropped.shown.first() {
        let heard = quote(if first.says() == Answer::Yes { Answer::No } else { Answer::Yes });
        text += &format!(
            "  But the {} player said {heard} on turn {}.\n",
            first.speaker,
            first.turn + 1
        );
        for witness in &step.dropped.shown {
            text += &format!("  Not {}: {}.\n", split(speaker, witness.pair), reason(witness));
        }
        if let Some(rest) = rest(&step.dropped) {
            text += &format!("  The same goes for {rest}.\n");
        }
        text += &format!("  That leaves {}.\n", splits(&step.left));
    }
    text + &format!("  The {speaker} player says {}.\n\n", quote(step.says))
}

/// "with 55 the product player would have known, as …"
fn reason(witness: &Witness) -> String {
    let Witness { speaker, told, .. } = *witness;
    let own = split(speaker, witness.pair);
    let cause = match &witness.because {
        Because::Rival(rival) => format!("{own} and {} would both be left", split(speaker, *rival)),
        Because::Alone(others) if others.count == Count::Exactly(0) => {
            format!("it allows only {own}")
        }
        Because::Alone(others) => {
            let out = list(others, |&(pair, turn)| {
                format!("{} (turn {})", split(speaker, pair), turn + 1)
            });
            format!("earlier answers rule out {out}, leaving {own}")
        }
    };
    let would = prose::would_know(witness.says() == Answer::Yes);
    format!("with {told} the {speaker} player {would}, as {cause}")
}

/// Whether a pair fits a dialogue, given the first `objection` to it.
pub fn why_not(pair: Pair, says: &Dialogue, objection: Option<&Witness>) -> String {
    let Some(witness) = objection else { return format!("The pair {pair} fits {says}.\n") };
    let (turn, answer) = (witness.turn + 1, quote(witness.says()));
    format!(
        "The pair {pair} does not fit {says}. On turn {turn} the answer would be {answer}:\n{}.\n",
        reason(witness)
    )
}
