//! No text makes the puzzle parser or evaluators panic, the two evaluators agree, and `why` and the worked
//! solution agree with the answers.
#![no_main]

use sumprod::puzzle::{Method, Puzzle, Value};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(upgraded) = Puzzle::upgrade(bytes) else { return };
    let puzzle = Puzzle::parse(upgraded).expect("an upgraded file has one reading");
    // Large puzzles would spend the fuzzer's time inside the limits on work.
    let puzzle = puzzle.restricted(None, Some(300_000));
    let Ok(solution) = puzzle.solve() else { return };
    assert!(solution.steps.is_sorted_by(|a, b| a.remaining >= b.remaining));
    if let Ok(other) = puzzle.clone().restricted(Some(Method::Demand), Some(300_000)).solve() {
        assert_eq!((&other.answers, &other.stops), (&solution.answers, &solution.stops));
    }
    if let Ok(worked) = puzzle.worked() {
        let fallen = worked.stages.iter().flat_map(|stage| &stage.groups).map(|group| group.count);
        let left = worked.solution.steps.last().map_or(solution.candidates, |step| step.remaining);
        let is_cut = worked.stages.iter().any(|stage| stage.is_cut);
        assert!(is_cut || fallen.sum::<u64>() + left == solution.candidates);
    }
    let are_candidates = solution.answers.names() == solution.variables && solution.stops.is_none();
    let answer = solution.answers.rows().next().filter(|_| are_candidates);
    if let Some(answer) = answer
        && let Ok(why) = puzzle.why(&Vec::from_iter(answer.iter().map(Value::to_string)), 3)
    {
        assert_eq!(why.dropped, None);
    }
    for words in [&["2"][..], &["2", "6"], &["May", "15"]] {
        let _ = puzzle.why(words, 3);
    }
});
