//! Inventing a puzzle by annealing.

use criterion::{Criterion, SamplingMode};
use sumprod::puzzle::Puzzle;

const DATES: &str = "choose x in 1..12\nchoose y in 1..28";
const SEE_DATES: &str = "A sees x\nB sees y\n";

/// Each puzzle is timed on these seeds together.
const SEEDS: std::ops::Range<u64> = 0..5;

fn main() {
    let turns =
        |rounds| "say A does not know\nsay B does not know\n".repeat(rounds) + "say A knows";
    let cheryl = "say A does not know and A knows that B does not know
        say (initially B does not know) and B knows\nsay A knows";
    let sums = "A sees x + y\nB sees x * y\n";
    let mut criterion = Criterion::default().configure_from_args();
    for (name, choices, dialogue, size) in [
        ("cheryl", DATES, SEE_DATES.to_owned() + cheryl, 10),
        ("eight-turns", DATES, SEE_DATES.to_owned() + &turns(4), 14),
        ("six-turns", "choose x in 1..30\nchoose y in x..30", sums.to_owned() + &turns(3), 12),
    ] {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        let puzzle = Puzzle::parse(format!("{choices}\n{dialogue}")).unwrap();
        group.bench_function("annealing", |bencher| {
            bencher.iter(|| {
                SEEDS.for_each(|seed| assert!(puzzle.invent(size, seed, &[]).unwrap().is_sound()))
            });
        });
        group.finish();
    }
    criterion.final_summary();
}
