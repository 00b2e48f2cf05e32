//! `explain`. Its usual wording is checked through the manual's examples.

use std::fs;

use serde_json::{Value, json};

use crate::sumprod;

fn explain(options: &str) -> String {
    sumprod(&format!("explain {options}"), "").ok()
}

#[test]
fn every_ending_is_put_in_words() {
    for (options, expected) in [
        ("--min 5 --pair 600,900", "nobody ever learns (600, 900)"),
        ("--min 5 --pair 600,900", "and 740 more"),
        ("--max 9 --first product --pair 9,4", "the product player never will"),
        ("--min 0 --pair 0,7", "and infinitely many more"),
        ("--min 5 --pair 6,10 --says NNYY", "(6, 10) fits NNYY"),
        ("--min 3 --max 3", "Nothing changes after turn 1"),
    ] {
        assert!(explain(options).contains(expected), "{}", explain(options));
    }
    sumprod("explain --min 5 --pair 4,10", "").fails(2, "(4, 10) is not a pair of the game");
    sumprod("explain --pair 6", "").fails(2, "such as 6,10");
    sumprod("explain --says NY", "").fails(2, "--pair");
}

#[test]
#[cfg(feature = "sparse")]
fn a_turn_past_the_limit_is_shown_as_uncounted() {
    let text = explain("--max 100000 --distinct");
    assert!(text.contains("uncounted") && text.contains("after turn 12"), "{text}");
}

#[test]
fn json_gives_the_same_facts() {
    let parse = |options| serde_json::from_str::<Value>(&explain(options)).unwrap();
    let game = parse("--min 5 --json");
    assert_eq!(game["turns"][1]["known"]["count"], "infinite");
    assert_eq!(game["turns"][0]["known"], json!({ "count": 2, "shown": [[5, 5], [5, 6]] }));
    let story = parse("--min 5 --pair 6,10 --json");
    assert_eq!(story["first_know"], 3);
    assert_eq!(story["turns"][3]["dropped"]["shown"][0]["rival"], json!([7, 10]));
    let why_not = parse("--min 5 --pair 7,9 --says NNYY --json");
    assert_eq!((&why_not["fits"], &why_not["witness"]["told"]), (&json!(false), &json!(63)));
}

#[test]
fn pictures_are_well_formed_and_a_refusal_keeps_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (options, expected) in [
        ("--max 9 --distinct", "1 ≤ x < y ≤ 9"),
        ("--min 5", "infinitely many"),
        ("--min 5 --pair 6,10", "product 63"),
    ] {
        explain(&format!("{options} --svg {:?}", file.to_path_buf()));
        let picture = fs::read_to_string(&file).unwrap();
        let document = roxmltree::Document::parse(&picture).unwrap();
        assert!(
            document
                .descendants()
                .filter_map(|node| node.text())
                .any(|text| text.contains(expected))
        );
    }
    let before = fs::read(&file).unwrap();
    sumprod(&format!("explain --max 301 --svg {:?}", file.to_path_buf()), "")
        .fails(2, "at most 300 can be drawn");
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_pair_is_refused_before_the_game_is_played() {
    // Playing it would end in this strategy's own refusal.
    let game = format!("--max 1000000000 --strategy {}", sumprod::strategies::compiled()[0].name());
    let run = sumprod(&format!("explain {game} --pair 500000000,500000001"), "");
    run.fails(2, "too large to explain");
}
