//! The workloads for benchmarks.

use sumprod::workload::Workload;
use sumprod::{Error, Pair, Question, Strategy, strategies};

/// Takes games up to 50, and leaves out this many pairs. It borrows a built-in's name.
struct Drops(usize);

impl Strategy for Drops {
    fn name(&self) -> &str {
        strategies::compiled()[0].name()
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        let is_small = question.game().max().is_some_and(|max| max <= 50);
        if is_small { Ok(()) } else { Err(Error::Custom("too large".to_owned())) }
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        Ok(sumprod::solve(question)?.split_off(self.0))
    }
}

#[test]
fn a_wrong_strategy_gets_no_time_and_one_that_refuses_is_left_out() {
    let workload = Workload::uva(50).unwrap();
    assert!(workload.entrants(&[&Drops(1)]).unwrap_err().to_string().contains("missing"));
    let right = workload.entrants(&[&Drops(0)]).unwrap();
    assert!(right[0].judge().is_some());
    assert_eq!(right[0].run(), sumprod::solve(&workload.question()));
    assert!(Workload::bjoi(5).unwrap().entrants(&[&Drops(1)]).unwrap().is_empty());
}

#[test]
fn no_strategy_is_its_own_judge() {
    let compiled = strategies::compiled();
    let entrants = Workload::uva_dense(30).unwrap().entrants(compiled).unwrap();
    assert_eq!(entrants.len(), compiled.len());
    for (entrant, strategy) in entrants.iter().zip(compiled) {
        assert_ne!(entrant.judge(), Some(strategy.name()));
        assert_eq!(entrant.to_string().ends_with("(unchecked)"), compiled.len() == 1);
    }
}

#[test]
fn an_empty_answer_is_no_workload() {
    assert!(matches!(Workload::uva(2), Err(Error::NothingFits { .. })));
}

#[test]
fn bjoi_moves_to_an_input_with_an_answer_only_when_asked_to() {
    assert!(matches!(Workload::bjoi(6), Err(Error::NothingFits { .. })));
    assert_eq!(Workload::bjoi_near(5), Workload::bjoi(5));
    for s in 1..=60 {
        let min = Workload::bjoi_near(s).unwrap().question().game().min();
        assert!((s..=s + 15).contains(&min), "{s} moved to {min}");
    }
}
