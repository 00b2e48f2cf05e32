//! The workloads for benchmarks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use sumprod::crosscheck::Fault;
use sumprod::workload::Workload;
use sumprod::{Error, Pair, Question, Strategy, strategies};

use crate::mistake;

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
fn a_strategy_that_is_wrong_or_refuses_is_an_error() {
    let workload = Workload::uva(50).unwrap();
    assert!(matches!(mistake(workload.entrants(|| Drops(1))).fault, Fault::Differs { .. }));
    let refused = mistake(Workload::bjoi(5).unwrap().entrants(|| Drops(0)));
    assert_eq!(refused.fault, Fault::Refused(Error::Custom("too large".to_owned())));

    let mut entrants = workload.entrants(|| Drops(0)).unwrap();
    assert_eq!(entrants.len(), strategies::compiled().len() + 1);
    let yours = entrants.pop().unwrap();
    assert!(yours.judge().is_some());
    assert_eq!(yours.run(), sumprod::solve(&workload.question()));
}

#[test]
fn a_cache_is_never_timed_on_a_hit() {
    /// Keeps its first answer, and counts how often it had to work one out.
    struct Caching(OnceLock<Vec<Pair>>);
    static MISSES: AtomicU32 = AtomicU32::new(0);

    impl Strategy for Caching {
        fn name(&self) -> &str {
            "caching"
        }

        fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
            let work_out = || {
                MISSES.fetch_add(1, Relaxed);
                sumprod::solve(question).unwrap()
            };
            Ok(self.0.get_or_init(work_out).clone())
        }
    }

    let entrants = Workload::uva(50).unwrap().entrants(|| Caching(OnceLock::new()));
    let yours = entrants.unwrap().pop().unwrap();
    MISSES.store(0, Relaxed);
    for _ in 0..3 {
        yours.run().unwrap();
    }
    assert_eq!(MISSES.load(Relaxed), 3);
}

#[test]
fn no_strategy_is_its_own_judge() {
    let compiled = strategies::compiled();
    let entrants = Workload::uva_dense(30).unwrap().built_in_entrants().unwrap();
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
