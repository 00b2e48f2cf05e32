//! Your own strategy beside the built-in ones. Copy this file, and write your `solve`.

use criterion::{BenchmarkId, Criterion};
use sumprod::workload::Workload;
use sumprod::{Error, Pair, Question, Strategy};

struct Mine;

impl Strategy for Mine {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        sumprod::solve(question) // Your algorithm goes here.
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("yours");
    for n in [50, 200] {
        // The first answers are checked here, and a wrong one ends the benchmark. The timed ones are not.
        for entrant in Workload::uva(n)?.entrants(|| Mine)? {
            let id = BenchmarkId::new(entrant.to_string(), n);
            group.bench_function(id, |bencher| bencher.iter(|| entrant.run()));
        }
    }
    group.finish();
    Ok(())
}
