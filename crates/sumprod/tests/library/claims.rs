//! A check passes only if all that the strategy claims was compared.

use sumprod::crosscheck::{Check, Fault, Gap, Scope};
use sumprod::{Ending, Error, Pair, Question, Strategy, TooLarge};
use sumprod_dp::Dp;

use crate::{Mine, gap, is_uva, mistake, right, size};

/// Is right, and states its limit in the usual way.
#[derive(Clone, Copy)]
struct Limited(fn(&Question) -> u64);

impl Strategy for Limited {
    fn name(&self) -> &str {
        "limited"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Ok(TooLarge::check(self.name(), question, |g| g.board().width() <= self.0(question))?)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        right(question)
    }
}

impl Limited {
    fn check(self) -> Check {
        Check::fresh(move || self).against(&[&sumprod_sparse::Sparse]).cases(0)
    }
}

#[test]
fn a_refusal_inside_the_scope_is_a_mistake() {
    let failure = mistake(Limited(|_| 20).check().scope(Scope::uva()).run());
    assert!(matches!(failure.fault, Fault::Refused(Error::TooLarge(_))), "{failure}");
    assert_eq!(size(&failure.question), 21);
}

#[test]
fn a_scope_without_bounds_leaves_only_the_size_to_the_strategy() {
    let scope = Scope::default().endings(&[Ending::Y, Ending::YY]);
    assert_eq!(Limited(|_| 40).check().scope(scope.clone()).run().unwrap().widest, Some(40));
    let only_bounded = Limited(|q| if q.game().max().is_some() { 40 } else { 0 });
    assert_eq!(
        mistake(only_bounded.check().scope(scope.clone()).run()).question.game().max(),
        None
    );
    let only_y = Mine { takes: |q| q.ending() == Ending::Y, ..Mine::RIGHT };
    let failure = mistake(only_y.check().cases(0).scope(scope).run());
    assert!(matches!(failure.fault, Fault::Refused(_)), "{failure}");
    assert_eq!(failure.question.ending(), Ending::YY);
}

#[test]
fn a_strategy_without_a_limit_cannot_pass() {
    let unlimited: [fn(&Question) -> bool; 4] = [
        |q| size(q) <= 20 || (is_uva(q) && q.unknowns() >= 3),
        is_uva,
        |q| q.game().max() <= Some(20),
        |q| is_uva(q) || (q.game().max().is_none() && size(q) <= 20),
    ];
    for takes in unlimited {
        let gap = gap(Mine { takes, ..Mine::RIGHT }.check().cases(0).run());
        assert!(matches!(gap, Gap::NoLimit(huge) if size(&huge) >= 1_000_000_000), "{gap}");
        assert!(gap.to_string().contains("TooLarge::check(self.name(), question"), "{gap}");
    }
}

#[test]
fn a_strategy_without_a_limit_is_still_searched_for_small_mistakes() {
    let solve = |q: &Question| if size(q) == 256 { Ok(Vec::new()) } else { right(q) };
    assert_eq!(size(&mistake(Mine { takes: is_uva, solve }.check().run()).question), 256);
}

#[test]
fn a_limit_on_dense_questions_alone_claims_all_the_others() {
    let like_sparse = Limited(|q| if q.is_dense() { 20 } else { u64::MAX });
    let scope = Scope::default().lower_bounds(1..=1).endings(&[Ending::Y]);
    // That `dp` is found wanting shows what is claimed, and is quicker than to compare it.
    let gap = gap(like_sparse.check().scope(scope).against(&[&Dp]).run());
    assert!(matches!(gap, Gap::NoReference(huge) if size(&huge) == u32::MAX), "{gap}");
}

#[test]
fn a_claim_that_cannot_be_compared_is_no_pass() {
    let check = || Mine::RIGHT.check().cases(0);
    let uva_to = |largest| Scope::uva().upper_bounds(2..=largest);
    #[expect(clippy::reversed_empty_ranges)]
    let backwards = Scope::default().lower_bounds(0..=u32::MAX).upper_bounds(u32::MAX..=0);
    for (check, reason) in [
        (Mine { takes: |_| false, ..Mine::RIGHT }.check(), "accepts none"),
        (check().scope(Scope::uva()).against(&[]), "no reference can answer"),
        (check().scope(uva_to(3_001)).against(&[&Dp]), "≤ 3001, the sum player first"),
        (check().scope(uva_to(20_000)), "For dense questions, lower the limit"),
        (check().scope(Scope::uva().endings(&[])), "holds no question"),
        (check().scope(Scope::uva().endings(&[])).exhaustive(), "holds no question"),
        (check().scope(backwards), "holds no question"),
        (check().exhaustive(), "narrow its `Scope`"),
        (check().cases(u64::MAX), "at most 100000 cases"),
    ] {
        let message = gap(check.run()).to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
#[cfg(feature = "bitset")]
fn a_strategy_is_not_its_own_reference() {
    use sumprod::strategies;
    // `bitset` is the first choice of reference for UVa's M = 1.
    let outcome = Check::fresh(|| strategies::Bitset).scope(Scope::uva()).cases(0).run();
    if strategies::compiled().len() == 1 {
        assert!(matches!(gap(outcome), Gap::NoReference(_)));
    } else {
        assert!(!outcome.unwrap().references.contains(&"bitset".to_owned()));
        let of_another = Check::fresh(|| Mine::RIGHT).scope(Scope::uva()).cases(0).run();
        let alone = Check::fresh(|| strategies::Bitset).against(&[&strategies::Bitset]);
        assert!(matches!(gap(alone.scope(Scope::uva()).cases(0).run()), Gap::NoReference(_)));
        assert!(of_another.unwrap().references.contains(&"bitset".to_owned()));
    }
}
