//! Which inputs the judge sends.

use std::collections::HashSet;

use sumprod_judge::{Amount, Case, Contest, Coverage, Problem, Selection, Tests};

use crate::cases;
use crate::generated::answered;

fn choose(problem: &Problem, seed: u64, amount: Amount) -> Tests {
    Tests::choose(problem, Selection { seed, amount, batch: None }, &()).unwrap()
}

fn part(count: usize) -> Amount {
    Amount::Cases(count.try_into().unwrap())
}

#[test]
fn the_default_tests_are_complete_and_come_as_the_judge_sends_them() {
    for (contest, count, batch, legal) in
        [(Contest::Uva, 1_158, 10, 20_099), (Contest::Bjoi, 1_314, 1, 1_314)]
    {
        let problem = contest.problem();
        let (tests, answered) = (choose(&problem, 1, Amount::Complete), answered(&problem));
        let chosen = HashSet::<&Case>::from_iter(tests.cases());
        assert_eq!((answered.len(), chosen.len()), (count, tests.cases().len()));
        assert!(answered.iter().all(|case| chosen.contains(case)));
        assert_eq!((tests.coverage(), tests.batch()), (Coverage::Complete, batch));
        assert_eq!(tests.cases().first(), problem.samples().next().as_ref());
        assert_eq!(choose(&problem, 1, Amount::All).cases().len(), legal);
        assert_eq!(tests, choose(&problem, 1, Amount::Complete));
        assert_ne!(tests, choose(&problem, 2, Amount::Complete));
    }
}

#[test]
fn every_n_has_inputs_without_an_answer() {
    let problem = Contest::Uva.problem();
    let (tests, answered) = (choose(&problem, 1, Amount::Complete), answered(&problem));
    for n in problem.sizes() {
        let depths = answered.iter().filter(|c| c.size() == n).map(|c| c.question().unknowns());
        for m in [depths.max().unwrap() + 1, 100] {
            assert!(tests.cases().contains(&Case::uva(n, m).unwrap()), "{n} {m}");
        }
    }
}

#[test]
fn a_part_has_every_depth_and_says_that_it_is_a_part() {
    for (contest, depths) in [(Contest::Uva, 0..=13), (Contest::Bjoi, 2..=15)] {
        for seed in 1..=10 {
            let tests = choose(&contest.problem(), seed, part(25));
            assert_eq!((tests.cases().len(), tests.coverage()), (25, Coverage::Part));
            let has_depth = |depth| tests.cases().iter().any(|c| c.question().unknowns() == depth);
            assert!(depths.clone().all(has_depth), "{contest}, seed {seed}");
            let sizes = HashSet::<u32>::from_iter(tests.cases().iter().map(Case::size));
            assert!(sizes.len() >= 13 && sizes.contains(&200), "{contest}, seed {seed}: {sizes:?}");
        }
        assert_eq!(choose(&contest.problem(), 1, part(5_000)).coverage(), Coverage::Complete);
    }
}

#[test]
fn a_range_that_is_too_large_is_sampled_and_kept_to() {
    let sizes = 50..=200_000;
    let problem = Contest::Uva.problem().with_sizes(sizes.clone()).with_unknowns(1..=u64::MAX);
    let tests = choose(&problem, 1, Amount::Complete);
    let chosen = tests.cases();
    assert_eq!((chosen.len(), tests.coverage()), (300, Coverage::Sample));
    assert!(chosen.iter().all(|c| sizes.contains(&c.size()) && c.question().unknowns() >= 1));
    assert!(chosen.contains(&cases(Contest::Uva, "200000 2")[0]));
    assert!((1..=5).all(|digits| chosen.iter().any(|case| case.size().ilog10() == digits)));
    assert!(chosen.iter().map(Case::size).collect::<HashSet<_>>().len() > 100);

    let all = Selection { amount: Amount::All, ..Selection::default() };
    assert!(Tests::choose(&problem, all, &()).unwrap_err().to_string().contains("narrow them"));
    // M = 1 is left out here, so not every input with an answer is there.
    let dense = Contest::Uva.problem().with_sizes(2_001..=2_002);
    assert_eq!(choose(&dense, 1, Amount::Complete).coverage(), Coverage::Sample);
}
