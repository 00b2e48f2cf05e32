//! No text makes the puzzle parser or evaluators panic, the two evaluators agree, and `why` agrees
//! with the answers.
#![no_main]

use sumprod::puzzle::{Puzzle, Value};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(puzzle) = Puzzle::parse(bytes) else { return };
    let _ = puzzle.warnings();
    // Large puzzles would spend the fuzzer's time inside the limits on work.
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
    let size = numbers.filter(|&n| n < 1 << 40).max().unwrap_or(0).max(2);
    let lines = text.split(['\n', '\r']).filter(|line| line.contains(".."));
    let ranges: usize = lines.map(|line| 1 + line.matches([',', '*', '^']).count()).sum();
    if size.saturating_pow(ranges as u32) > 20_000 {
        return;
    }
    let Ok(solution) = puzzle.solve() else { return };
    assert!(solution.steps.is_sorted_by(|a, b| a.remaining >= b.remaining));
    #[cfg(fuzzing)]
    if let Ok(other) = puzzle.solve_on_demand() {
        assert_eq!((&other.answers, &other.stops), (&solution.answers, &solution.stops));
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
