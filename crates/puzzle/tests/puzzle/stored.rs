//! The files in `tests/stored` stand for those that users have stored, and never change. Each must
//! keep its answers, and must not come to need more steps, or a larger file like it would be refused.

use sumprod_puzzle::Puzzle;

/// A file, its answers, and a ceiling about a tenth above the steps of its costliest task.
const STORED: [(&str, &str, u64); 10] = [
    ("bars", "12,8", 2_800),
    ("beer", "1,1,1", 2_100),
    ("census", "2,2,9", 46_000),
    ("cheryl", "\"July\",16", 1_650),
    ("freudenthal", "4,13", 93_000),
    ("freudenthal-open", "4,13 4,61 16,73", 16_500_000),
    ("gardner", "", 9_700),
    ("hats", "50,20,30", 152_000_000),
    ("peter-and-sandy", "77,84", 353_000),
    ("sum-and-squares", "8,9", 12_700_000),
];

#[test]
fn stored_files_keep_their_answers_within_their_steps() {
    for (name, answers, ceiling) in STORED {
        let path = format!("{}/tests/stored/{name}.puzzle", env!("CARGO_MANIFEST_DIR"));
        let puzzle = Puzzle::parse(std::fs::read(path).unwrap()).unwrap();
        let solve = |steps| puzzle.clone().restricted(None, Some(steps)).solve();
        assert_eq!(crate::language::written(solve(ceiling)), answers, "{name}");
        assert!(solve(ceiling / 100).is_err(), "{name} has a ceiling that checks nothing");
    }
}
