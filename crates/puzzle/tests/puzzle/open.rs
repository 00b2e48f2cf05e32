//! Endless games: an answer is true of the whole game, or there is an error. `;` ends a line.

use sumprod_puzzle::{Error, Puzzle, Solution};

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text.replace(';', "\n")).unwrap()
}

fn solve(text: &str) -> Result<Solution, Error> {
    puzzle(text).solve()
}

/// The round and the line at which the only candidate stops.
fn stop(text: &str) -> Option<(u64, usize)> {
    let stops = solve(text).unwrap().stops.unwrap();
    assert_eq!(stops.iter().len(), 1, "{text}");
    stops.iter().find_map(|(_, stop)| stop).map(|stop| (stop.round, stop.line))
}

const DIFFERENCE: &str =
    "choose x, y in 1..; secretly x = 5 and y = 2; Sam sees x - y; Pat sees x + y";

#[test]
fn an_endless_view_is_settled_by_a_witness_or_by_a_proof() {
    for (dialogue, is_true) in [
        ("say Sam does not know", true),
        ("say Sam knows that x < 900", false),
        ("say Sam knows that x > 3", true),
        ("say Sam knows that x > 4", false),
        ("say Sam knows (x-y)", true),
        ("say Sam knows that x > y and Sam knows (x + y) % 2", true),
        ("Ann sees y^2 - x^2; say Ann does not know", true),
        ("Ann sees x * y - x; say Ann knows that x <= 5", true),
        (
            "Ann sees x % 3; say Ann knows whether square(x % 3) and Ann knows gcd(x % 3 * 7, 6)",
            true,
        ),
        ("Ann sees y; say y % (x - 3 + (x = 3)) = 0 and x > 3; say Ann knows that x < 6", true),
        ("Ann sees y; say Pat knows that x < 7; say Ann knows that x * x < 40", true),
        ("say x < 6; say Sam does not know; say x > 4; say Sam knows", true),
        ("Ann sees y, x % 1000000007; say Ann does not know", true),
        (
            "Ann sees x % 2, (x < y); say Ann knows whether x % 2 = 0 and Ann knows that not x < y",
            true,
        ),
        // Only x = 1 would tell against it, and Bob has shown that it is not so.
        (
            "Ann sees y; Bob sees x; say Bob does not know whether x <= y; say Ann knows whether x < y",
            true,
        ),
        ("Ann sees y; say Ann knows whether x < y", false),
        // No row of the plane may be searched to its end before the next is begun.
        ("Ann sees nothing; say Ann knows that not (x = 70 and y = 90)", false),
    ] {
        let solution = solve(&format!("{DIFFERENCE}; {dialogue}")).unwrap();
        assert_eq!(solution.answers.rows().len(), usize::from(is_true), "{dialogue}");
    }
}

#[test]
fn what_cannot_be_proved_names_the_player_and_the_view() {
    let text = "choose a in 1..; secretly a = 97; Ann sees prime(a); say Ann knows that a % 4 != 0";
    let error = puzzle(text).restricted(None, Some(10_000_000)).solve();
    let error = error.unwrap_err().to_string();
    assert!(
        error.starts_with("line 4, column 2: cannot tell what Ann knows on seeing prime(a) = 1"),
        "{error}"
    );
}

#[test]
fn candidates_must_be_seen_to_end() {
    for (text, expected) in [
        ("choose a, b in 0..; secretly a * a + b * b <= 25", Ok(26)),
        ("choose a, b in 1..; secretly a * b = 12", Ok(6)),
        ("choose a in 1..; choose b in a..a + 1; secretly b <= 3", Ok(5)),
        ("choose a in 1..; where a < 4", Ok(3)),
        ("choose a, b in 1..; where b % a = 0; secretly b = 12", Ok(6)),
        ("choose a in 1..; secretly a < 1", Ok(0)),
        ("choose a, b in 1..10^9; secretly a = 6 and b < 9", Ok(8)),
        ("choose a in 1..", Err("`a` has no end")),
        ("choose a, b in 1..; secretly a = 50", Err("not seen to put an end to `b`")),
        ("choose a, b in 0..; secretly a * b = 0", Err("not seen to put an end to `a`")),
    ] {
        match (solve(text), expected) {
            (Ok(solution), Ok(count)) => assert_eq!(solution.candidates, count, "{text}"),
            (Err(error), Err(part)) => assert!(error.message.contains(part), "{text}: {error}"),
            (found, _) => panic!("{text}: {found:?}"),
        }
    }
}

#[test]
fn no_player_knows_the_secret() {
    for range in ["1..", "1..9"] {
        let text =
            format!("choose x in {range}; secretly x = 3; A sees x % 2; say A does not know");
        let solution = solve(&text).unwrap();
        assert_eq!(
            (solution.answers.rows().len(), solution.secretly.as_deref()),
            (1, Some("x = 3"))
        );
    }
}

/// With one real choice, the others need not all be listed, however many they are.
#[test]
fn any_number_of_muddy_children_can_play() {
    for children in [5, 19, 23, 40] {
        let names = Vec::from_iter((0..children).map(|child| format!("m{child}")));
        let mut text =
            format!("choose {} in 0..1; where {} > 0", names.join(", "), names.join(" + "));
        for (child, name) in names.iter().enumerate() {
            let others =
                Vec::from_iter(names.iter().filter(|&other| other != name).map(String::as_str));
            text += &format!(
                "; secretly {name} = {}; C{child} sees {}",
                u8::from(child < 3),
                others.join(", ")
            );
        }
        assert_eq!(
            stop(&(text + "; repeat; say nobody knows; end")).map(|(round, _)| round),
            Some(3)
        );
    }
}

#[test]
fn a_long_chain_of_ignorance_stays_off_the_call_stack() {
    let text = "choose x in 1..; choose y in {x - 1, x + 1}; where y > 0; secretly x = 600 and y = 601;\
        A sees x; B sees y; repeat; say A does not know; say B does not know; end";
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    // Each round rules out the two least numbers.
    assert_eq!(small_stack.spawn(|| stop(text)).unwrap().join().unwrap(), Some((301, 8)));
}

#[test]
fn never_is_proved_and_not_assumed() {
    // Ignorance alone, and then with knowledge too.
    for round in
        ["say Sam does not know; say Pat does not know", "say Ann knows x and Ann does not know"]
    {
        assert_eq!(
            stop(&format!("{DIFFERENCE}; Ann sees x; repeat; {round}; end").replace("= 2", "= 9")),
            None
        );
    }
    // These are quiet for many rounds before they stop.
    for more in ["", "and A knows x"] {
        let text = format!(
            "choose x, y in 1..; where abs(x - y) = 1; secretly x = 81 and y = 82; A sees x; B sees y;\
            repeat; say A does not know {more}; say B does not know; end"
        );
        assert_eq!(stop(&text), Some((41, 7)));
    }
}

/// Knowledge that lasts for ever in a bounded part of a game need not last in the whole.
#[test]
fn a_stop_may_come_from_far_above() {
    let stop_with = |range| {
        stop(&format!(
            "choose x in {range}; secretly x = 5; A sees x / 2; B sees nothing;\
            repeat; say A does not know; say x = 5 or B knows that x < 100; end"
        ))
    };
    assert_eq!(stop_with("1..50"), None);
    assert_eq!(stop_with("1.."), Some((2, 6)));
}

#[test]
fn a_fault_counts_only_in_a_choice_that_is_alive() {
    let opening = "choose x in 0..; secretly x = 3";
    let guarded = format!("{opening}; B sees x; say B knows that x > 0; A sees 6 / x; say A knows");
    assert_eq!(solve(&guarded).unwrap().answers.rows().len(), 1);
    let error = solve(&format!("{opening}; A sees 6 / x; say A knows")).unwrap_err();
    assert!(error.message.contains("division by zero"), "{error}");
}

#[test]
fn why_speaks_of_endless_views_and_of_the_secret() {
    let puzzle = puzzle(&format!("{DIFFERENCE}; say Sam does not know"));
    let view = &puzzle.why(&["5", "2"], 3).unwrap().trail[0].1[0];
    assert!(!view.is_count_exact && view.fitting.len() == 3, "{view:?}");
    assert_eq!(puzzle.why(&["6", "3"], 3).unwrap().dropped.unwrap().0.number, 2);
}
