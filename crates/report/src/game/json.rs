//! Explanations as JSON.

use serde_json::{Value, json};
use sumprod::explain::{Because, Count, Sample, Story, TurnSummary, Witness};
use sumprod::{Dialogue, Pair};

use super::text;
use crate::json::pair;

fn count(count: Count) -> Value {
    match count {
        Count::Exactly(count) => count.into(),
        _ => text::count(count).into(),
    }
}

fn sample<T>(sample: &Sample<T>, item: impl Fn(&T) -> Value) -> Value {
    json!({ "count": count(sample.count), "shown": Vec::from_iter(sample.shown.iter().map(item)) })
}

fn pairs(pairs: &Sample<Pair>) -> Value {
    sample(pairs, |&item| json!(pair(item)))
}

fn witness(witness: &Witness) -> Value {
    let mut value = json!({
        "pair": pair(witness.pair), "turn": witness.turn + 1, "speaker": witness.speaker.to_string(),
        "told": witness.told, "says": witness.says().to_string(),
    });
    match &witness.because {
        Because::Rival(rival) => value["rival"] = json!(pair(*rival)),
        Because::Alone(others) => {
            value["ruled_out"] =
                sample(others, |&(other, turn)| json!({ "pair": pair(other), "turn": turn + 1 }));
        }
    }
    value
}

/// The whole game.
pub fn overview(turns: &[TurnSummary]) -> Value {
    let rows = turns.iter().map(|row| {
        json!({
            "turn": row.turn + 1, "speaker": row.speaker.to_string(), "known": pairs(&row.known),
            "both_know": count(row.both_know), "remaining": count(row.remaining),
        })
    });
    json!({ "last_turn": turns.len(), "turns": Vec::from_iter(rows) })
}

/// The dialogue that one pair causes.
pub fn story(story: &Story) -> Value {
    let steps = story.steps.iter().map(|step| {
        json!({
            "turn": step.turn + 1, "speaker": step.speaker.to_string(), "told": step.told,
            "before": pairs(&step.before), "dropped": sample(&step.dropped, witness),
            "left": pairs(&step.left), "says": step.says.to_string(),
        })
    });
    let first_know = story.first_know.map(|turn| turn + 1);
    json!({ "pair": pair(story.pair), "first_know": first_know, "turns": Vec::from_iter(steps) })
}

/// Whether a pair fits a dialogue.
pub fn why_not(asked: Pair, says: &Dialogue, objection: Option<&Witness>) -> Value {
    json!({
        "pair": pair(asked), "says": says.to_string(), "fits": objection.is_none(),
        "witness": objection.map(witness),
    })
}
