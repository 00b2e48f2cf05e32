//! The built-in strategies agree with each other.

use quickcheck::{Arbitrary, Gen, QuickCheck};
use sumprod::crosscheck::{self, Case, Check};
use sumprod::{
    Ending, Error, Game, Pair, Playout, Question, Solver, Strategy, TooLarge, strategies,
};

use crate::games;

/// A strategy to hold `strategy` against, which is there whichever features are on.
fn reference_for(strategy: &dyn Strategy) -> &'static dyn Strategy {
    if strategy.name() == "bitset" { &sumprod_dp::Dp } else { &sumprod_bitset::Bitset }
}

#[test]
fn strategies_agree_on_random_questions() {
    fn all_agree(Case(question): Case) -> Result<bool, String> {
        let compiled = strategies::compiled();
        let all = [&[reference_for(compiled[0])], compiled].concat();
        let answered = crosscheck::agree(&all, &question).map_err(|error| error.to_string())?;
        Ok(answered == all.len())
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(90, 1657));
    check.tests(1000).quickcheck(all_agree as fn(Case) -> _);
}

/// `cargo xtask mutants` checks them up to their own limits, which takes minutes.
#[test]
fn each_strategy_passes_the_check_that_users_run() {
    /// A built-in strategy with a lower limit.
    struct Limited(&'static dyn Strategy);

    impl Strategy for Limited {
        fn name(&self) -> &str {
            self.0.name()
        }

        fn accepts(&self, question: &Question) -> Result<(), Error> {
            Ok(TooLarge::check(self.name(), question, |game| game.board().width() <= 50)?)
                .and_then(|()| self.0.accepts(question))
                .and_then(|()| reference_for(self.0).accepts(question))
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            self.0.solve(question)
        }

        fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
            self.0.start(game)
        }
    }

    for &strategy in strategies::compiled() {
        let check = Check::fresh(move || Limited(strategy)).against(&[reference_for(strategy)]);
        let report = check.cases(100).run().unwrap();
        assert_eq!(report.widest, Some(50), "{report}");
    }
}

#[test]
fn random_questions_are_varied_and_mostly_have_answers() {
    let mut g = Gen::from_size_and_seed(90, 2018);
    let cases: Vec<Question> = (0..500).map(|_| Case::arbitrary(&mut g).0).collect();
    let count = |test: &dyn Fn(&Question) -> bool| cases.iter().filter(|case| test(case)).count();
    assert!(count(&|case| !sumprod::solve(case).unwrap().is_empty()) > 350);
    assert!(count(&|case| case.game().max().is_none()) > 100);
    assert!(count(&|case| (6..20).contains(&case.unknowns())) > 40);
    assert!(Ending::ALL.iter().all(|&ending| count(&|case| case.ending() == ending) > 10));
}

#[test]
fn kept_work_gives_the_same_answers_in_any_order() {
    let ranges = [(0, 0), (0, 1), (0, 9), (1, 2), (1, 63), (1, 64), (1, 65), (900, 1030)];
    for game in ranges.into_iter().flat_map(|(min, max)| games(min, Some(max))) {
        for &strategy in strategies::compiled() {
            let mut solver = Solver::with(strategy);
            for unknowns in [3, u64::MAX, 0, 6, 1, 2] {
                for ending in Ending::ALL {
                    let question = Question::from_parts(game, unknowns, ending).unwrap();
                    let kept = solver.answer(&question).unwrap().into_vec();
                    let fresh = reference_for(strategy).solve(&question);
                    assert_eq!(kept, fresh, "{}: {question}", strategy.name());
                }
            }
        }
    }
}

/// Large enough for bitset to use its masks, on several threads.
#[test]
#[cfg(all(feature = "dp", feature = "bitset"))]
fn bitset_agrees_with_dp_on_long_rows() {
    use sumprod::{Equal, Player};
    for (min, max, says) in [(3000, Some(3400), "Y"), (2000, Some(2600), "NNY"), (1200, None, "NY")]
    {
        let question = crate::question(min, max, Equal::Allowed, Player::Product, says);
        assert!(!sumprod::solve(&question).unwrap().is_empty());
        assert_eq!(crosscheck::agree(&[&strategies::Dp, &strategies::Bitset], &question), Ok(2));
    }
}

/// Large enough for sparse to skip most sums.
#[test]
#[cfg(all(feature = "bitset", feature = "sparse"))]
fn sparse_agrees_with_bitset_in_the_thousands() {
    let from_one = [1_000, 2_047, 3_001, 6_000].map(|max| (1, Some(max)));
    let others = [(0, Some(1_500)), (2_500, Some(5_000)), (60_000, Some(61_500)), (5_000, None)];
    let mut fitted = 0;
    for game in from_one.into_iter().chain(others).flat_map(|(min, max)| games(min, max)) {
        let mut solvers = [Solver::with(&strategies::Bitset), Solver::with(&strategies::Sparse)];
        for (unknowns, ending) in (0..24).flat_map(|unknowns| Ending::ALL.map(|e| (unknowns, e))) {
            let question = Question::from_parts(game, unknowns, ending);
            let Some(question) = question.ok().filter(|q| !q.is_dense()) else { continue };
            let [dense, sparse] = solvers.each_mut().map(|s| s.answer(&question)?.into_vec());
            assert_eq!(dense, sparse, "{question}");
            fitted += usize::from(!dense.unwrap().is_empty());
        }
    }
    assert!(fitted > 400, "{fitted}");
}
