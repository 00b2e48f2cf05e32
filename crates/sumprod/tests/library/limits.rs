use sumprod::{Equal, Error, Game, Player, Solver, strategies};

use crate::question;

#[test]
fn a_refusal_gives_the_exact_limit() {
    for &strategy in strategies::compiled() {
        // `sparse` has a limit only for dense questions.
        let says = if strategy.name() == "sparse" { "NY" } else { "4NY" };
        let ask = |max| question(1, Some(max), Equal::Forbidden, Player::Sum, says);
        let Err(Error::TooLarge(refusal)) = strategy.solve(&ask(u32::MAX)) else {
            panic!("{} has no limit", strategy.name());
        };
        let most = refusal.most.unwrap();
        assert!(most >= 2000 && refusal.to_string().contains(&most.to_string()));
        assert_eq!(strategy.accepts(&ask(most)), Ok(()));
        let past = ask(most + 1);
        let refusal = Solver::with(strategy).answer(&past).unwrap_err().to_string();
        let has_other = strategies::able(&past).next().is_some();
        assert_eq!(refusal.contains("would work"), has_other, "{refusal}");
        let names_a_feature = refusal.contains("Cargo feature");
        let is_whole_build = strategies::compiled().len() == strategies::NAMES.len();
        assert_eq!(names_a_feature, !has_other && !is_whole_build, "{refusal}");
    }
}

#[test]
fn the_refusal_of_a_dense_question_gives_its_true_cause() {
    for (says, cause) in [("NYY", "says Y on their first turn"), ("NNN", "nobody says Y")] {
        let question = question(1, Some(100_000), Equal::Allowed, Player::Sum, says);
        let refusal = sumprod::solve(&question).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let question = question(u32::MAX - 9, Some(u32::MAX), Equal::Allowed, Player::Sum, "NY");
    for strategy in strategies::compiled().iter().filter(|s| s.accepts(&question).is_ok()) {
        // All 55 products differ, and the sum player has ruled out the four corner pairs.
        assert_eq!(strategy.solve(&question).unwrap().len(), 51);
    }
}

#[test]
fn games_without_pairs_do_not_exist() {
    let game = |min, max, equal| Game::new(min, max, equal, Player::Sum);
    assert_eq!(game(5, Some(4), Equal::Allowed), Err(Error::NoPairs { min: 5, max: 4 }));
    assert_eq!(game(5, Some(5), Equal::Forbidden), Err(Error::NoPairs { min: 5, max: 5 }));
    assert_eq!(game(u32::MAX, None, Equal::Allowed), Err(Error::MinTooLarge { min: u32::MAX }));
}

#[test]
fn a_strategy_that_is_left_out_names_its_feature() {
    let features = [
        ("naive", cfg!(feature = "naive")),
        ("dp", cfg!(feature = "dp")),
        ("bitset", cfg!(feature = "bitset")),
        ("sparse", cfg!(feature = "sparse")),
    ];
    for (feature, is_on) in features {
        let found = strategies::by_name(&feature.to_uppercase()).map(|strategy| strategy.name());
        assert_eq!(found, if is_on { Ok(feature) } else { Err(Error::NotCompiled { feature }) });
    }
    assert!(matches!(strategies::by_name("magic"), Err(Error::UnknownStrategy { .. })));
}

#[test]
fn a_count_is_the_length_of_the_answer() {
    let ranges = (0..4).flat_map(|min| (min..12).chain([150]).map(move |max| (min, max)));
    for game in ranges.flat_map(|(min, max)| crate::games(min, Some(max))) {
        for says in ["Y", "NY", "NYY", "NNY"] {
            let question = sumprod::Question::new(game, &says.parse().unwrap()).unwrap();
            let expected = sumprod::solve(&question).unwrap().len() as u64;
            assert_eq!(Solver::new().count(&question), Ok(expected), "{question}");
        }
    }
}

#[test]
#[cfg(all(feature = "bitset", target_pointer_width = "64"))]
fn a_count_goes_further_than_a_listing() {
    let ask = |min, max| question(min, Some(max), Equal::Allowed, Player::Product, "Y");
    // In so narrow a band, `sparse` can list what `bitset` can only count.
    let (band, bitset) = (ask(997_500, 1_000_000), &mut Solver::with(&strategies::Bitset));
    assert!(matches!(bitset.answer(&band), Err(Error::TooLarge(_))));
    #[cfg(feature = "sparse")]
    assert_eq!(bitset.count(&band), Solver::with(&strategies::Sparse).count(&band));
    let Err(Error::TooLarge(refusal)) = bitset.count(&ask(1, 1_000_001)) else { panic!() };
    assert_eq!(refusal.most, Some(1_000_000));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_manual_gives_the_limits_of_the_code() {
    let largest = |accepts: &dyn Fn(u32) -> bool| {
        let most = (0..32)
            .rev()
            .fold(0, |most, bit| if accepts(most | 1 << bit) { most | 1 << bit } else { most });
        let digits = most.to_string().into_bytes();
        let groups: Vec<_> = digits.rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(",")
    };
    let row = |page: &'static str, name: &str| {
        let line = page.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).unwrap();
        line.trim_matches('|').rsplit('|').map(str::trim).collect::<Vec<_>>()
    };
    for &strategy in strategies::compiled() {
        let takes = |min, max| {
            let game = Game::new(min, max, Equal::Allowed, Player::Sum);
            game.is_ok_and(|game| {
                strategy
                    .accepts(&sumprod::Question::new(game, &"4NYY".parse().unwrap()).unwrap())
                    .is_ok()
            })
        };
        let (n, s) = (largest(&|n| takes(1, Some(n))), largest(&|s| takes(s, None)));
        assert_eq!(row(include_str!("../../../../README.md"), strategy.name())[0], n);
        assert_eq!(
            row(include_str!("../../../../docs/strategies.md"), strategy.name())[..2],
            [s, n]
        );
    }
}
