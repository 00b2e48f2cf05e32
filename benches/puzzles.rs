//! The two puzzle evaluators, and the solving of equations, on the puzzles that ship.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use sumprod::puzzle::{Puzzle, Value};

/// The hats with a bound and no dialogue, so that all the work is in finding the candidates.
const SUMS: &str = "param N = 1
    choose a, b, c in 1..N
    where a = b + c or b = a + c or c = a + b
    ask a";

/// A name, a puzzle, the values of its `N`, and the first answer, which is the same for them all.
const PUZZLES: [(&str, &str, &[i64], &[i64]); 4] = [
    ("freudenthal", include_str!("../puzzles/freudenthal.puzzle"), &[100, 1_000, 5_000], &[4, 13]),
    ("freudenthal-open", include_str!("../puzzles/freudenthal-open.puzzle"), &[100, 200], &[4, 13]),
    ("hats", include_str!("../puzzles/hats.puzzle"), &[100, 400], &[50, 20, 30]),
    ("equations", SUMS, &[800], &[1]),
];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (name, text, sizes, first_answer) in PUZZLES {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        let mut puzzle = Puzzle::parse(text).unwrap();
        for &size in sizes {
            puzzle.set("N", size).unwrap();
            let found = puzzle.solve().unwrap().answers.rows().next().unwrap();
            assert!(found.into_iter().eq(first_answer.iter().map(|&n| Value::Integer(n))));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter(|| puzzle.solve())
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
