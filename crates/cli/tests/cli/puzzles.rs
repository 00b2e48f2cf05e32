//! `puzzle`, on the puzzles that ship, and on those in `tests/stored`. These stand for the files that
//! users have stored: they never change, and every later version must give the same answers.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sumprod::puzzle::limits;

use crate::{json, sumprod};

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../puzzles")
}

pub fn puzzle(name: &str, options: &str) -> crate::Run {
    sumprod(&format!("puzzle {:?} {options}", folder().join(format!("{name}.puzzle"))), "")
}

/// Each file in `folder` must have a case.
fn check_answers(folder: &Path, cases: &[(&str, &str, Value)]) {
    for (name, options, answers) in cases {
        let path = folder.join(format!("{name}.puzzle"));
        let out = sumprod(&format!("puzzle {path:?} --json {options}"), "").ok();
        assert_eq!(json(&out)["answers"], *answers, "{name} {options}");
    }
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        assert!(
            cases.iter().any(|case| path.file_stem().unwrap() == case.0),
            "{path:?} is not tested"
        );
    }
}

/// The puzzles that are both shipped and stored.
fn classics() -> Vec<(&'static str, &'static str, Value)> {
    vec![
        ("census", "", json!([[2, 2, 9]])),
        ("cheryl", "", json!([["July", 16]])),
        ("freudenthal", "", json!([[4, 13]])),
        ("freudenthal", "--set N=64", json!([])),
        ("freudenthal", "--set N=1684", json!([[4, 13]])),
        ("freudenthal", "--set N=1685", json!([[4, 13], [4, 61]])),
        ("gardner", "", json!([])),
        ("gardner", "--set N=62", json!([[4, 13]])),
        ("gardner", "--set N=866", json!([[4, 13], [4, 61]])),
        ("peter-and-sandy", "", json!([[77, 84]])),
        ("sum-and-squares", "", json!([[8, 9]])),
    ]
}

#[test]
fn stored_puzzles_keep_their_answers() {
    let bounded = ("sum-and-squares", "--set N=100", json!([[8, 9], [73, 89]]));
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    check_answers(&stored, &[classics(), vec![bounded]].concat());
}

#[test]
fn the_shipped_puzzles_have_their_published_answers() {
    let to_200 = [
        [4, 13],
        [4, 61],
        [4, 181],
        [16, 73],
        [16, 111],
        [16, 163],
        [32, 131],
        [64, 73],
        [64, 127],
    ];
    let others = vec![
        ("bars", "", json!([[12, 8]])),
        ("beer", "", json!([[1, 1, 1]])),
        ("birthday-pool", "", json!([])),
        ("dining", "", json!([[1]])),
        ("divisors", "", json!([[10]])),
        ("freudenthal-open", "", json!([[4, 13], [4, 61], [16, 73]])),
        ("freudenthal-open", "--set N=200", json!(to_200)),
        ("hats", "", json!([[50, 20, 30]])),
    ];
    check_answers(&folder(), &[classics(), others].concat());
}

#[test]
fn a_repeat_without_a_count_says_who_knows_first() {
    let stops = json!([{ "candidate": [12, 8], "round": 4, "line": 11 }]);
    assert_eq!(json(&puzzle("bars", "--json").ok())["stops"], stops);
    assert!(puzzle("bars", "--why 12,8").ok().contains("stops the `repeat` at line 11 (round 4)"));

    let text = "param N = 1\nchoose x in 1..\nsecretly x <= N\nA sees x / 2\nrepeat\nsay A does not know\nend";
    let never = json!({ "candidate": [2], "round": null, "line": null });
    assert_eq!(json(&sumprod("puzzle - --set N=2 --json", text).ok())["stops"][1], never);
    let sweep = sumprod("puzzle - --sweep N=2..2", text).ok();
    assert_eq!(sweep, "N = 2: with x <= N, stops in round 1 at line 6 for 1; never for 2\n");
}

#[test]
fn a_list_is_cut_short_with_a_count() {
    let text = "choose x in 1..50\nsay x < 3";
    let out = sumprod("puzzle - --list", text).ok();
    assert!(out.contains("19, 20 and 30 more\n") && out.contains("  1 and 2\n"), "{out}");
    let out = json(&sumprod("puzzle - --list --json", text).ok());
    assert_eq!(out["steps"][0]["list"], json!({ "count": 2, "shown": [[1], [2]] }));
    assert_eq!((&out["list"]["count"], &out["list"]["shown"][19]), (&json!(50), &json!([20])));
}

#[test]
fn a_line_with_two_readings_is_an_error_that_leads_to_the_upgrade() {
    let text = "choose x, y, z in 1..2\r\nwhere x != y != z  # Old.\r\n";
    let run = sumprod("puzzle - --json", text);
    assert!(run.err.contains("`distinct(x, y, z)` if all must differ"), "{}", run.err);
    assert_eq!(run.fails(2, "add --upgrade"), "");
    let upgraded = sumprod("puzzle - --upgrade", text).ok();
    assert_eq!(upgraded, text.replace("!= z", "and y != z"));
    assert_eq!(
        json(&sumprod("puzzle - --json", &upgraded).ok())["answers"],
        json!([[1, 2, 1], [2, 1, 2]])
    );
}

#[test]
fn no_list_or_explanation_outgrows_its_room() {
    let (mut rng, mut cut) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..10 {
        // Each of these is small or huge: the strings, the nesting, a formula's text and the rounds.
        let [length, depth, terms, rounds] =
            [5_000, 13, 1_000, 100].map(|huge| if rng.bool() { huge } else { 1 });
        let (long, topic) = ("a".repeat(length), ["whether", "that"][rng.usize(..2)]);
        let nested = format!("A knows {topic} B knows {topic} ").repeat(depth);
        let text = format!(
            "choose s in {{'{long}'}};choose x, y in 1..{};where abs(x - y) = 1;A sees s, x;B sees s, y;\
            say x > 0 or {nested} x > 3{};say x > 0 or not {nested} x > 3;\
            repeat {rounds};say B does not know;say A does not know;end;ask x",
            rounds + 9,
            " + 0".repeat(terms),
        );
        for job in ["--list", "--solution", &format!("--why {long},8,9")] {
            for form in ["", "--json"] {
                let out = sumprod(&format!("puzzle - {job} {form}"), &text.replace(';', "\n")).ok();
                assert!(
                    out.len() < limits::EXPLANATION_BYTES * 11 / 10,
                    "{job:.12} {form} {length} {depth}"
                );
                cut += usize::from(out.contains("grown too long"));
            }
        }
    }
    assert!(cut >= 2, "{cut}");
}

#[test]
fn why_tells_what_became_of_the_others() {
    let text = "choose x, y in 1..9\nwhere x <= y\nS sees x + y\nP sees x * y\nsay P does not know\nsay S knows";
    let out = sumprod("puzzle - --why 1,4", text).ok();
    assert!(!out.contains("(2, 3) was dropped"), "{out}");
    let out = sumprod("puzzle - --why 2,2", text).ok();
    assert!(out.contains("only (2, 2).\n    (1, 3) was dropped by line 5: say P does not know\n      With (1, 3), P sees"), "{out}");
    let why = json(&sumprod("puzzle - --why 2,2 --json", text).ok());
    assert_eq!(why["trail"][1]["speakers"][0]["ruled_out"]["shown"][0]["candidate"], json!([1, 3]));
}

#[test]
fn why_reads_a_string_whole() {
    let text = r#"choose s in {"s=1", "1", "a, b", "O'Neil", '"q"', "q"}"#;
    for (given, value) in [
        ("\"s=1\"", "s=1"),
        ("s=1", "s=1"),
        ("s = \"1\"", "1"),
        ("s = \"s=1\"", "s=1"),
        ("'a, b'", "a, b"),
        ("O'Neil", "O'Neil"),
        ("'\"q\"'", "\"q\""),
        ("\"q\"", "q"),
    ] {
        let command = format!("puzzle - --json --why {}", shlex::try_quote(given).unwrap());
        assert_eq!(json(&sumprod(&command, text).ok())["candidate"], json!([value]), "{given}");
    }
    sumprod("puzzle - --why a,b", text).fails(2, "expected 1 value, but found 2");
}

#[test]
fn verdicts_name_the_line_and_cap_the_list() {
    assert!(
        puzzle("gardner", "").ok().ends_with("No answer: line 13 removes the last candidates.\n")
    );
    assert!(
        sumprod("puzzle -", "choose x in 1..50")
            .ok()
            .ends_with("  x = 20\n  and 30 more, which --json lists\n")
    );
    assert!(sumprod("puzzle -", "choose x in 1..0").ok().contains("leave no candidate"));
    let text = sumprod("puzzle -", "choose x in 1..2\nrepeat 10^15\nsay x = 1\nend").ok();
    assert!(text.contains("line 2 stops early") && text.ends_with("One answer: x = 1\n"), "{text}");
}

#[test]
fn a_sweep_keeps_the_intervals_before_an_error() {
    let text = "param N = 1\nchoose x in 0..9\nwhere x = 6 / (5 - N) / 3";
    let out =
        sumprod("puzzle - --sweep N=0..9 --json", text).fails(2, "with N = 5, division by zero");
    let intervals = json!([
        { "from": 0, "to": 2, "answers": [[0]] }, { "from": 3, "to": 3, "answers": [[1]] },
        { "from": 4, "to": 4, "answers": [[2]] },
    ]);
    assert_eq!(json(&out), json!({ "parameter": "N", "intervals": intervals }));
    puzzle("gardner", "--sweep N=1..9999999999").fails(2, "at most 100000 values");
    puzzle("gardner", "--sweep N=3..5 --set N=4").fails(2, "both --set and --sweep");
    puzzle("gardner", "--set M=3").fails(2, "it has N");
}

#[test]
fn why_takes_any_candidate() {
    for (name, candidate, expected) in [
        ("freudenthal", "13,4", "x < y is false: its sides are 13 and 4"),
        ("freudenthal", "1,4", "line 3: choose x, y in 2..N\n  It is not among"),
        ("cheryl", "'(\"July\", 16)'", "No line drops (\"July\", 16)"),
        ("cheryl", "may,15", "that also allows (\"May\", 19)"),
        ("cheryl", "'month = \"July\", day = 16'", "Before line 13, Bernard sees day = 16"),
        ("peter-and-sandy", "70,96", "dropped by line 11 (round 6)"),
        ("gardner", "2,9", "would not have known a * b"),
    ] {
        let text = puzzle(name, &format!("--why {candidate}")).ok();
        assert!(text.contains(expected), "{text}");
    }
    puzzle("cheryl", "--why 16,July").fails(2, "not a value that `month` can have");
    puzzle("cheryl", "--why July").fails(2, "expected 2 values, but found 1");
    let why = json(&puzzle("freudenthal", "--why 2,6 --json").ok());
    assert_eq!(why["dropped"]["because"][0]["because"][0]["witness"], json!([3, 5]));
}

#[test]
fn a_users_text_stays_text() {
    let out = sumprod("puzzle - --json", "choose s in {'a\"\\b<'}").ok();
    assert_eq!(json(&out)["answers"], json!([["a\"\\b<"]]));
    let run = sumprod("puzzle -", "choose s in {\"\x1b[2J\"}");
    assert!(run.status == 2 && !run.err.contains('\x1b'), "{}", run.err);
}

#[test]
fn a_formula_that_is_asked_for_is_true_or_false() {
    let run = |options: &str, ask: &str| {
        let text = format!("param N = 2\nchoose x in 1..N\nask {ask}");
        sumprod(&format!("puzzle - {options}"), &text).ok()
    };
    assert!(run("", "x, x > 1").ends_with("x = 1, x > 1 is false\n  x = 2, x > 1 is true\n"));
    assert_eq!(run("--sweep N=1..1", "x, x > 1"), "N = 1: one answer, (1, false)\n");
    let sometimes = "It is sometimes true that x > 1:\n  For example, it is true of x = 2.\n  For example, it is false of x = 1.\n";
    assert!(run("", "whether x > 1").ends_with(sometimes));
    assert!(run("--set N=0", "whether x > 1").ends_with("leave no candidate.\n"));
    let sweep = run("--sweep N=0..3", "whether x < 2");
    assert_eq!(sweep, "N = 0: no answer\nN = 1: always true\nN = 2..3: sometimes true\n");
    let out = json(&run("--json", "whether x > 2"));
    let whether = json!({ "verdict": "never", "example": null, "counterexample": [1] });
    assert_eq!((&out["answers"], &out["whether"]), (&json!([[0]]), &whether));
}

#[test]
fn why_names_the_values_that_matter() {
    for (line, expected) in [
        ("say not some(d in 4..n: divides(d))", "divides(d)) is true with d = 4.\n"),
        ("where every(d in {5, 4}: not divides(d))", "is false with d = 4.\n"),
        ("say every(a, b in 1..n: a * b != n - 2)", "is false with a = 1 and b = 10.\n"),
        ("say count(k in 0..1: A knows that n % 2 = k) = 2", "n % 2 = k is false with k = 1.\n"),
        ("say some(a, b, c, d in 1..4: a + b + c + d > n + 9)", "n + 9) is false.\n"),
        ("say some(d in 13..99: divides(d))", "13..99: divides(d)) is false.\n"),
        (
            "say divides(n / 6 + 3)",
            "with k = 5.\n    With 12, n % k = 0 is false: its sides are 2 and 0.",
        ),
        (
            "say (A knows) + 1 = 2",
            "its sides are 1 and 2.\n  With 12, A sees n % 2 = 0 and would not",
        ),
    ] {
        let text = format!("choose n in 1..20\nlet divides(k) = n % k = 0\nA sees n % 2\n{line}");
        let out = sumprod("puzzle - --why 12", &text).ok();
        assert!(out.contains(expected), "{out}");
    }
    let out = sumprod("puzzle - --why 2 --json", "choose n in 1..2\nsay every(d in 1..n: d < 2)");
    assert_eq!(
        json(&out.ok())["dropped"]["because"][0]["with"],
        json!([{ "text": "d", "value": 2 }])
    );
}
