//! Inventing a puzzle by annealing, beside drawing random lists until one is sound.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use fastrand::Rng;
use sumprod::puzzle::{Puzzle, Value};

const DATES: &str = "choose x in 1..12\nchoose y in 1..28";
const SEE_DATES: &str = "A sees x\nB sees y\n";

/// Each way is timed on these seeds together.
const SEEDS: std::ops::Range<u64> = 0..5;

/// Drawing gives up after so many lists.
const MOST_DRAWS: usize = 20_000;

/// Whether one of the lists that are drawn from the `pool` is sound.
fn draw(pool: &[String], dialogue: &str, size: usize, seed: u64) -> bool {
    let mut rng = Rng::with_seed(seed);
    (0..MOST_DRAWS).any(|_| {
        let list = rng.choose_multiple(pool.iter().map(String::as_str), size).join(", ");
        let puzzle = Puzzle::parse(format!("choose (x, y) in {{{list}}}\n{dialogue}")).unwrap();
        puzzle.solve().unwrap().answers.rows().len() == 1
            && puzzle.needed().unwrap().iter().all(|need| need.is_needed() == Some(true))
    })
}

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
                SEEDS.for_each(|seed| assert!(puzzle.invent(size, seed).unwrap().is_sound()))
            });
        });
        let all = Puzzle::parse(choices).unwrap().solve().unwrap().answers;
        let row = |row: Vec<Value>| format!("({}, {})", row[0], row[1]);
        let pool = Vec::from_iter(all.rows().map(row));
        let found = || SEEDS.filter(|&seed| draw(&pool, &dialogue, size, seed)).count();
        let outcome = format!("{} of {} found", found(), SEEDS.count());
        group.bench_function(BenchmarkId::new("drawing", outcome), |bencher| bencher.iter(found));
        group.finish();
    }
    criterion.final_summary();
}
