//! Every strategy on both problems, over growing sizes. Each iteration starts a fresh game.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use sumprod::Error;
use sumprod::workload::Workload;

/// The largest size at which a strategy is quick enough to sample ten times.
fn largest_size(strategy: &str) -> u32 {
    match strategy {
        "naive" | "dp" => 400,
        "bitset" => 10_000,
        _ => 1_000_000,
    }
}

fn group(
    criterion: &mut Criterion,
    name: &str,
    sizes: &[u32],
    workload: fn(u32) -> Result<Workload, Error>,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    for &size in sizes {
        let mut entrants = workload(size).unwrap().built_in_entrants().unwrap();
        entrants.retain(|entrant| size <= largest_size(&entrant.to_string()));
        for entrant in entrants {
            let id = BenchmarkId::new(entrant.to_string(), size);
            group.bench_function(id, |bencher| bencher.iter(|| entrant.run()));
        }
    }
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let sizes = [10, 50, 200, 400, 1_000, 10_000, 1_000_000];
    group(criterion, "uva", &sizes, Workload::uva);
    group(criterion, "uva-dense", &sizes[..5], Workload::uva_dense);
    group(criterion, "bjoi", &sizes, Workload::bjoi);
    criterion.final_summary();
}
