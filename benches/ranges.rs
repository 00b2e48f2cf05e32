//! Every legal input of each contest, shuffled: read, solved and written, as the command does it.

use criterion::{Criterion, SamplingMode};
use sumprod::{Solver, strategies};
use sumprod_judge::{Case, Cases, Contest, check};

fn answer_all(contest: Contest, input: &str) -> Vec<u8> {
    let (mut solver, mut output) = (Solver::new(), Vec::new());
    for case in Cases::new(contest.problem(), input.as_bytes()) {
        case.unwrap().1.answer(&mut solver).unwrap().write(&mut output).unwrap();
    }
    output
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("every-input");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for contest in Contest::ALL {
        let mut cases: Vec<Case> = contest.problem().cases().collect();
        fastrand::Rng::with_seed(1657).shuffle(&mut cases);
        let input = Case::input(&cases);
        // The solver never chooses `dp`, which makes it a judge of every case.
        let judge = &mut Solver::with(&strategies::Dp);
        assert_eq!(check(&cases, &answer_all(contest, &input)[..], judge).unwrap(), None);
        group.bench_function(contest.name(), |bencher| {
            bencher.iter(|| answer_all(contest, &input));
        });
    }
    group.finish();
    criterion.final_summary();
}
