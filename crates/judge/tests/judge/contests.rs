//! Known answers to the contest problems. The figures come from programs independent of sumprod.

use sumprod::crosscheck::{Check, Scope};
use sumprod::{Solver, strategies};
use sumprod_judge::{Case, Cases, Contest, Reply};

fn output(solver: &mut Solver, cases: impl Iterator<Item = Case>) -> String {
    let mut output = Vec::new();
    for case in cases {
        case.answer(solver).unwrap().write(&mut output).unwrap();
    }
    String::from_utf8(output).unwrap()
}

fn run(solver: &mut Solver, contest: Contest, input: &str) -> String {
    output(solver, Cases::new(contest.problem(), input.as_bytes()).map(|case| case.unwrap().1))
}

#[test]
fn samples_and_the_ends_of_the_ranges_on_every_strategy() {
    for &strategy in strategies::compiled() {
        let solver = &mut Solver::with(strategy);
        let uva = "10 4\n2 0\n200 100\n99 14\n99 1000000000000";
        assert_eq!(run(solver, Contest::Uva, uva), "3\n2 5\n3 6\n3 10\n1\n1 2\n0\n0\n0\n");
        for (input, expected) in [
            ("5 Bob 2", "6 10\n"),
            ("2 Alice 3", "4 4\n"),
            ("180 Bob 15", "180 224\n"),
            ("180 Alice 15", "196 208\n"),
            ("200 Bob 15", "none\n"),
            ("1 Alice 12", "none\n"),
            ("400 Alice 2", "400 462\n"),
            ("5 Bob 18446744073709551615", "none\n"),
        ] {
            assert_eq!(run(solver, Contest::Bjoi, input), expected, "{}: {input}", strategy.name());
        }
    }
}

#[test]
fn the_whole_uva_range() {
    let output = output(&mut Solver::new(), Contest::Uva.problem().cases());
    assert_eq!((Contest::Uva.problem().cases().count(), output.lines().count()), (20_099, 489_026));
    assert_eq!(format!("{:x}", md5::compute(output)), "066d2a421c870caf14f5ba5fe9bdc688");
}

#[test]
fn the_whole_bjoi_range() {
    let mut solver = Solver::new();
    let mut solvable = [0; 14];
    for case in Contest::Bjoi.problem().cases() {
        if let Reply::Least(Some(_)) = case.answer(&mut solver).unwrap() {
            solvable[case.question().unknowns() as usize - 2] += 1;
        }
    }
    assert_eq!(Contest::Bjoi.problem().cases().count(), 5600);
    assert_eq!(solvable, [372, 296, 222, 154, 86, 59, 39, 26, 16, 12, 8, 8, 8, 8]);
}

#[test]
fn the_cross_check_has_the_same_contests() {
    for (contest, scope) in [(Contest::Uva, Scope::uva()), (Contest::Bjoi, Scope::bjoi())] {
        assert!(contest.problem().cases().all(|case| scope.contains(&case.question())));
        let check = Check::fresh(|| strategies::Bitset).scope(scope).exhaustive();
        assert_eq!(check.run().unwrap().questions, contest.problem().cases().count() as u64);
    }
}

#[test]
fn far_past_the_contests() {
    let mut solver = Solver::new();
    // The counts for M = 2, 3, 4, …, and the last M with an answer.
    for (n, counts, last) in [
        (1_000, &[17, 11, 2, 1][..], 5),
        (10_000, &[69, 27, 5, 4, 1, 1, 1, 1, 1, 1], 11),
        (100_000, &[159, 81, 19, 17, 7, 7, 4, 2, 1, 1], 11),
        (1_000_000, &[562, 292, 74, 52, 16, 16, 4, 4, 1, 1], 13),
    ] {
        let mut count = |m| solver.answer(&Case::uva(n, m).unwrap().question()).unwrap().len();
        assert_eq!(Vec::from_iter((2..).take(counts.len()).map(&mut count)), counts, "{n}");
        assert!(count(last) > 0 && count(last + 1) == 0, "{n}");
    }
    assert_eq!(
        run(&mut Solver::with(&strategies::Bitset), Contest::Uva, "10000 10"),
        "1\n9724 9990\n"
    );
    assert!(run(&mut solver, Contest::Uva, "10000000 10").starts_with("5\n"));
    let bjoi = "100000 Bob 6\n100000 Alice 9\n1000000 Alice 4";
    assert_eq!(run(&mut solver, Contest::Bjoi, bjoi), "100464 100529\nnone\n1000776 1001685\n");
}
