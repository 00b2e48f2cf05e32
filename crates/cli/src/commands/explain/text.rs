//! Explanations in words. Turns count from 1 here.

use sumprod::explain::{Because, Count, Sample, Step, Story, TurnSummary, Witness};
use sumprod::{Answer, Dialogue, Game, Pair, Player};

use crate::prose::{self, Column};

/// A pair as a player thinks of it: `6+10` or `6×10`.
pub fn split(player: Player, pair: Pair) -> String {
    format!("{}{}{}", pair.x(), if player == Player::Sum { '+' } else { '×' }, pair.y())
}

pub fn count(count: Count) -> String {
    match count {
        Count::Exactly(count) => count.to_string(),
        Count::Infinite => "infinite".to_owned(),
        Count::Uncounted => "uncounted".to_owned(),
    }
}

/// How many items a sample leaves out, as in "4 more", if any.
pub fn rest<T>(sample: &Sample<T>) -> Option<String> {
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

pub fn overview(game: &Game, turns: &[TurnSummary]) -> String {
    let heading = format!("The game {game}.\n\n");
    let Some(last) = turns.last() else { return heading + "Nobody ever knows any pair.\n" };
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
    let mut text = heading + &prose::table(columns, rows);
    text += &format!("\nNothing changes after turn {}.\n", last.turn + 1);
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
        unique => format!("Exactly one pair fits --says {}.\n", prose::list_with(unique, None)),
    }
}

pub fn story(game: &Game, story: &Story) -> String {
    let steps: String = story.steps.iter().map(step).collect();
    format!("The pair {} in the game {game}.\n\n{steps}{}\n", story.pair, ending(story))
}

pub fn ending(story: &Story) -> String {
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

pub fn why_not(pair: Pair, says: &Dialogue, objection: Option<&Witness>) -> String {
    let Some(witness) = objection else { return format!("The pair {pair} fits {says}.\n") };
    let (turn, answer) = (witness.turn + 1, quote(witness.says()));
    format!(
        "The pair {pair} does not fit {says}. On turn {turn} the answer would be {answer}:\n{}.\n",
        reason(witness)
    )
}
