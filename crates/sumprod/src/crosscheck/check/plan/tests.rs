//! What a plan covers. It is a pure function, so no strategy is run here.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{Route, covering};
use crate::contest::{ContestForm, size};
use crate::crosscheck::Scope;
use crate::crosscheck::check::claim::{Claim, Reply, Terms};
use crate::crosscheck::check::games::{hears_product_player, rules};
use crate::{Ending, Equal, Game, Player, Question, Strategy};

type Test = fn(&Question) -> bool;

const WIDEST: u64 = 3_000;
const SEEDS: [u64; 3] = [1, 2, 3];

/// For each seed, the questions that have an answer for a strategy that takes games up to [`WIDEST`].
static ANSWERED: LazyLock<[Vec<Question>; 3]> = LazyLock::new(|| {
    SEEDS.map(|seed| answered(plan(|q| q.game().board().width() <= WIDEST, seed)))
});

/// The default plan for a strategy that `takes` these questions.
fn plan(takes: Test, seed: u64) -> Vec<Question> {
    let reply =
        |question: &Question, _| if takes(question) { Reply::Accepts } else { Reply::Refuses };
    questions(Terms::accepted(&Scope::default(), &reply), seed, 500)
}

fn plan_of_scope(scope: &Scope, seed: u64, cases: u64) -> Vec<Question> {
    questions(Terms::given(scope, &|_, _| unreachable!("the scope has bounds")), seed, cases)
}

fn questions(terms: Terms, seed: u64, cases: u64) -> Vec<Question> {
    covering(&Claim::new(terms), &[Route::Solve], seed, cases)
        .iter()
        .map(|ask| ask.question)
        .collect()
}

/// The different questions of `plan` that some pair fits. Large dense ones are taken on trust.
fn answered(plan: Vec<Question>) -> Vec<Question> {
    let has_answer = |q: &Question| {
        (q.is_dense() && q.game().board().width() > 300)
            || !sumprod_sparse::Sparse.solve(q).unwrap().is_empty()
    };
    plan.into_iter().collect::<HashSet<Question>>().into_iter().filter(has_answer).collect()
}

fn is_uva(question: &Question) -> bool {
    ContestForm::of(question) == Some(ContestForm::Uva) && size(question.game()) <= 200
}

fn is_bjoi(question: &Question) -> bool {
    Scope::bjoi().contains(question)
}

#[test]
fn only_the_seed_changes_the_plan_of_a_claim() {
    let of_seed = |seed| plan_of_scope(&Scope::bjoi(), seed, 50);
    assert_eq!(of_seed(7), of_seed(7));
    assert_ne!(of_seed(7), of_seed(8));
}

#[test]
fn every_input_of_the_contests_that_has_an_answer_is_asked() {
    for (scope, is_input, count) in
        [(Scope::uva(), is_uva as Test, 1_158), (Scope::bjoi(), is_bjoi, 1_314)]
    {
        assert_eq!(answered(plan_of_scope(&scope, 1, 0)).len(), count);
        assert_eq!(ANSWERED[0].iter().filter(|q| is_input(q)).count(), count);
    }
}

#[test]
fn a_scope_is_kept_to_and_both_its_ends_are_met() {
    let band = Scope::default().lower_bounds(70_000..=70_050).upper_bounds(70_000..=70_100);
    let late = Scope::default().upper_bounds(0..=30).unknowns(1000..=2000);
    let large = Scope::uva().upper_bounds(1_001..=2_000).unknowns(2..=20);
    let high = Scope::bjoi().lower_bounds(5_000..=100_000);
    for (scope, ends) in [
        (band.endings(&[Ending::YN]), [70_000, 70_100]),
        (late, [0, 30]),
        (large, [1_001, 2_000]),
        (high, [5_000, 100_000]),
    ] {
        let plan = plan_of_scope(&scope, 1, 40);
        assert!(plan.iter().all(|question| scope.contains(question)), "{scope:?}");
        assert!(ends.iter().all(|&end| plan.iter().any(|q| size(q.game()) == end)), "{scope:?}");
    }
}

#[test]
fn every_lower_bound_of_a_scope_is_in_reach() {
    let plan = plan_of_scope(&Scope::uva().lower_bounds(0..=500).upper_bounds(1_000..=1_000), 1, 0);
    let mins: HashSet<u32> = plan.iter().map(|question| question.game().min()).collect();
    assert!([0, 1, 2, 1_001 - 512, 500].iter().all(|min| mins.contains(min)), "{mins:?}");
}

#[test]
fn each_wide_shape_has_each_set_of_rules_and_each_ending_at_each_cheap_power_and_at_the_limit() {
    type Measure = fn(Game) -> Option<u64>;
    let shapes: [(&str, Measure, u64); 4] = [
        ("from 0", |g| g.max().filter(|_| g.min() == 0).map(u64::from), WIDEST - 1),
        ("from 1", |g| g.max().filter(|_| g.min() == 1).map(u64::from), WIDEST),
        ("higher up", |g| g.max().filter(|_| g.min() > 1).and(Some(g.board().width())), WIDEST),
        ("unbounded", |g| g.max().is_none().then_some(u64::from(g.min())), 2_389),
    ];
    for (plan, (shape, measure, limit)) in ANSWERED.iter().flat_map(|p| shapes.map(|s| (p, s))) {
        let powers = (3..=8).map(|bits| (1 << bits) / 2..=(1 << bits) + 3);
        for sizes in powers.chain([limit..=limit]) {
            let is_there = |q: &&Question| measure(q.game()).is_some_and(|n| sizes.contains(&n));
            let there: Vec<_> = plan.iter().filter(is_there).collect();
            let sets: HashSet<_> = there.iter().map(|q| rules(q.game())).collect();
            let endings: HashSet<_> = there.iter().map(|q| q.ending()).collect();
            assert_eq!(sets.len(), 4, "{shape} {sizes:?}");
            // Without an upper bound `Open` is no question, and few games have an answer for `YN`.
            let fewest = if shape == "unbounded" { 2 } else { 4 };
            assert!(endings.len() >= fewest, "{shape} {sizes:?}: {endings:?}");
        }
        for size in (3..=11).flat_map(|bits| (1 << bits) - 1..=(1 << bits) + 1) {
            assert!(plan.iter().any(|q| measure(q.game()) == Some(size)), "{shape} {size}");
        }
    }
}

#[test]
fn at_each_power_every_ending_is_asked_under_every_set_of_rules() {
    let plan = plan(|q| q.game().board().width() <= 1_024, 1);
    for game in
        (3..=10).flat_map(|bits| Scope::default().games_on(1, Some(1 << bits)).collect::<Vec<_>>())
    {
        let endings: HashSet<_> =
            plan.iter().filter(|q| q.game() == game).map(Question::ending).collect();
        assert_eq!(endings.len(), Ending::ALL.len(), "{game}");
    }
}

/// From 0, the product 0 has 257 pairs at one size for each set of rules, where a byte counts them as one.
#[test]
fn every_set_of_rules_is_met_at_every_size_where_a_byte_overflows() {
    for (plan, max) in ANSWERED.iter().flat_map(|plan| (254..=259).map(move |max| (plan, max))) {
        for game in Scope::default().games_on(0, Some(max)) {
            assert!(plan.iter().any(|q| q.game() == game && hears_product_player(q)), "{game}");
        }
    }
}

#[test]
fn every_corner_has_a_question_with_an_answer() {
    let corners: &[(&str, Test)] = &[
        ("deep and bounded", |q| q.unknowns() >= 14 && !q.is_dense() && q.game().max().is_some()),
        ("as deep as the longest games", |q| q.unknowns() >= 23 && !q.is_dense()),
        ("deep and YN", |q| q.unknowns() >= 7 && q.ending() == Ending::YN),
        ("deep and wide", |q| q.unknowns() >= 4 && q.game().board().width() > 1_000),
        ("a word and a bit wide", |q| q.game().min() > 1 && q.game().board().width() == 65),
        ("from 0, unbounded", |q| q.game().min() == 0 && q.game().max().is_none()),
        ("large, dense and YY", |q| {
            size(q.game()) >= 128 && q.is_dense() && q.ending() == Ending::YY
        }),
        ("nobody knows, late", |q| q.ending() == Ending::Open && q.unknowns() > 1 << 32),
        ("one set of rules", |q| {
            let kind = (rules(q.game()), q.game().max(), q.ending());
            kind == ((Equal::Forbidden, Player::Product), None, Ending::YN)
        }),
        ("max + 1", |q| q.game().max() == Some(u32::MAX)),
        ("a sum in 16 bits", |q| q.game().board().sums().contains(&(1 << 16))),
        ("a product in 32 bits", |q| q.game().board().products().contains(&(1 << 32))),
        ("twins past 2^15", |q| q.unknowns() >= 2 && !q.is_dense() && q.game().min() > 1 << 15),
        ("a band with its first twins", |q| (q.game().min(), q.game().max()) == (25, Some(36))),
        ("a band in the hundreds", |q| {
            (300..400).contains(&q.game().min()) && (40..50).contains(&q.game().board().width())
        }),
    ];
    for (plan, seed) in ANSWERED.iter().zip(SEEDS) {
        for (name, is_in_corner) in corners {
            assert!(plan.iter().any(is_in_corner), "the seed {seed}: {name}");
        }
    }
}

#[test]
fn a_strategy_that_takes_few_questions_is_asked_its_own_corners() {
    let partial: &[(&str, Test, Test)] = &[
        ("M in a byte", is_uva, |q| q.unknowns() == 256),
        ("never as 255", is_uva, |q| q.unknowns() == 255),
        ("never as 255, with turns from 1", is_uva, |q| q.unknowns() == 254),
        ("never as 127", is_uva, |q| q.unknowns() == 127),
        ("M cut to 13", is_uva, |q| size(q.game()) == 99 && q.unknowns() > 13),
        ("M = 100", is_uva, |q| q.unknowns() == 100),
        (
            "deep in a large game from 1",
            |q| ContestForm::of(q) == Some(ContestForm::Uva) && size(q.game()) <= 3_000,
            |q| q.unknowns() >= 18 && !sumprod_sparse::Sparse.solve(q).unwrap().is_empty(),
        ),
        ("few turns", |q| size(q.game()) <= 9 && q.unknowns() <= 50, |q| q.unknowns() == 50),
        (
            "a higher limit for late turns",
            |q| is_uva(q) || (q.game().min() == 1 && q.unknowns() >= 3 && size(q.game()) <= 700),
            |q| q.game().max() == Some(700),
        ),
        ("tiny games", |q| q.game().max().is_some_and(|max| max <= 9), |q| q.unknowns() == 8),
        ("one depth", |q| q.unknowns() == 6 && size(q.game()) <= 700, |q| size(q.game()) == 700),
        (
            "from 5",
            |q| q.game().min() == 5 && q.game().max().is_some_and(|max| max <= 900),
            |q| q.game().max() == Some(900),
        ),
        (
            "one game",
            |q| Ok(q.game()) == Game::new(2, Some(99), Equal::Forbidden, Player::Product),
            |q| q.ending() == Ending::YY,
        ),
    ];
    for &(name, takes, is_in_corner) in partial {
        let plan = plan(takes, 1);
        assert!(plan.iter().all(takes) && plan.iter().any(is_in_corner), "{name}");
    }
}

#[test]
fn each_tiny_game_comes_just_after_each_that_differs_in_one_part() {
    let plan = plan(|q| q.game().board().width() <= 50, 1);
    let neighbours: HashSet<_> =
        plan.windows(2).map(|two| (two[0].game(), two[1].game())).collect();
    let scope = Scope::default();
    let bounds =
        (0..=6).flat_map(|min| (min..=6).map(Some).chain([None]).map(move |max| (min, max)));
    let tiny: Vec<_> = bounds.flat_map(|(min, max)| scope.games_on(min, max)).collect();
    for (one, other) in tiny.iter().flat_map(|one| tiny.iter().map(move |other| (*one, *other))) {
        let differences = [
            one.min() != other.min(),
            one.max() != other.max(),
            one.equal() != other.equal(),
            one.first() != other.first(),
        ];
        if differences.iter().filter(|&&differs| differs).count() == 1 {
            assert!(neighbours.contains(&(one, other)), "{one}, and then {other}");
        }
    }
}
