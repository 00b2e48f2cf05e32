//! The language, as data: a puzzle, and its answers or its error. `;` stands for a line end.

use sumprod_puzzle::{Error, Puzzle, Solution, Value};

fn outcome(bytes: &[u8]) -> String {
    written(Puzzle::parse(bytes).and_then(|puzzle| puzzle.solve()))
}

pub fn written(outcome: Result<Solution, Error>) -> String {
    match outcome {
        Ok(solution) => {
            let rows = solution.answers.rows();
            Vec::from_iter(
                rows.map(|row| Vec::from_iter(row.iter().map(Value::to_string)).join(",")),
            )
            .join(" ")
        }
        Err(error) => error.to_string(),
    }
}

pub fn run(text: &str) -> String {
    outcome(text.replace(';', "\n").as_bytes())
}

#[test]
fn answers() {
    for (text, expected) in [
        (
            "choose x in 1..1; ask -2^2, 2^3^2, 7-2-1, -7/2, -7%3, 2*(3+4), abs(-3), min(4,2,3), gcd(12,18)",
            "-4,512,4,-4,2,14,3,2,6",
        ),
        ("choose x in 1..9; where not x > 2 or x = 5 and x > 4", "1 2 5"),
        ("choose x in 1..9; where 2 < x <= 4 != 5", "3 4"),
        ("param A = 2; param B = A + 1; choose x in {B, A, 2, -1,}", "-1 2 3"),
        ("choose x in 1..3; choose y in x+1..3", "1,2 1,3 2,3"),
        (
            "choose (a, b) in {(\"z\", 1), (\"a#\", 2), (\"z\", 3)}; where a != \"q\"; ask a",
            "\"a#\" \"z\"",
        ),
        ("choose x in 1..1000000000000; choose y in 2..1", ""),
        (
            "choose x in 9223372036854775806..9223372036854775807",
            "9223372036854775806 9223372036854775807",
        ),
        // Bounds prune these; walking them would exceed the limit on work.
        ("choose x in 1..3000000000; where x * x = 144", "12"),
        (
            "choose a, b, c in 1..2450; where a <= b <= c and a * b * c = 2450; T sees a + b + c; say T does not know",
            "5,10,49 7,7,50",
        ),
        ("choose x in 0..10^18; where x % 2 = 3", ""),
        // Guards work in any order and at any depth.
        ("choose x, y in 0..2; where 2 / x = 2 and x > y", "1,0"),
        ("choose x in 0..2; say x = 0 or 2 / x = 1", "0 2"),
        ("choose x in 0..2; A sees x; say x > 0 and A knows that 2 / x = 1", "2"),
        ("choose x in 0..2; say x > 0; A sees 2 / x; say A knows", "1 2"),
        ("choose Zoe\u{301} in 1..2; लक्ष्मी sees Zoe\u{301}·2; say लक्ष्मी knows", "1 2"),
        // Knowledge.
        (
            "choose x in 1..3; A sees nothing; say x < 3; say A knows that x < 3 and A does not know",
            "1 2",
        ),
        (
            "choose x, y in 1..2; A sees x; say A knows (x, x + 1) and A does not know (x, y); A sees y; say A knows; ask x",
            "1 2",
        ),
        ("choose x in 1..4; A sees x / 2; say A knows (x + 1) / 5", "1 2 3 4"),
        (
            "choose x in 1..4; A sees x % 3 * 10^15, x % 2; say x < 4; say initially A knows",
            "1 2 3",
        ),
        (
            "choose x in 1..3; A sees x / 2; say x != 2; say A knows and previously A does not know",
            "3",
        ),
        ("choose x in 1..2; say x > 0; A sees x; say A knows and initially A does not know", "1 2"),
        (
            "choose x in 1..3; A sees x / 2; say x != 2; say x > 0; say previously previously A does not know",
            "3",
        ),
        // A round that changes nothing is not the end while `previously` still sees a change.
        (
            "choose x in 1..3; A sees x / 2; say x != 2; repeat 10^18; say x = 1 or previously A does not know; end",
            "1",
        ),
        (
            "choose x in 1..2; repeat 10^18; repeat 10^18; A sees x; say A knows; end; repeat 10^18; end; end",
            "1 2",
        ),
        ("choose x in 1..2; repeat 0; say x = 1; end", "1 2"),
        // The wider vocabulary.
        ("choose x in 1..9; let s = x + 1; let big = s > 8; where big; ask s, big", "9,1 10,1"),
        ("choose x, y in 1..2; A sees (x > y); say A knows; ask x, y, (x > 0) + (y > 1)", "2,1,1"),
        ("choose x in 1..4; A sees x / 2; say A knows whether x > 2", "1 4"),
        ("choose x in 1..4; A sees x / 2; say A does not know whether x > 2", "2 3"),
        ("choose x in 1..4; A sees x / 2; B sees x / 4; say everybody knows", "4"),
        ("choose x in 1..4; A sees x / 2; B sees x / 4; say somebody knows x", "1 4"),
        ("choose x in 1..4; A sees x / 2; B sees x / 4; say nobody knows; C sees x", "2 3"),
        (
            "choose x, y in 1..2; A sees x; B sees x; everybody sees y; C sees x; say A knows and B knows and C does not know; ask y",
            "1 2",
        ),
        ("choose x in 1..9; where x in {2, 3, 7} and x not in 3..5", "2 7"),
        ("choose a in 1..2; choose b in {a - 1, a + 1, 2}", "1,0 1,2 2,1 2,2 2,3"),
        ("choose x in 1..4; where x > 1 implies x > 2 implies x = 4 or x = 9", "1 2 4"),
        ("choose a, b, c in 1..3; where distinct(a, b, c) and a = 2", "2,1,3 2,3,1"),
        ("choose n in 0..12; where prime(n) or square(n)", "0 1 2 3 4 5 7 9 11"),
        ("choose n in {507}; ask isqrt(n), digit_sum(n), digit(n, 1), digit(n, 4)", "22,12,7,0"),
        ("choose s in {\"cat\", \"Éa\"}; ask letter(s, 1), length(s)", "\"c\",3 \"É\",2"),
        // No new word is reserved.
        (
            "choose let, prime, whether, implies, distinct, times in 1..2;\
             where let <= prime and distinct = times; nobody sees let + prime, times;\
             somebody sees whether * implies; secretly sees whether, let;\
             say nobody does not know whether;\
             say somebody does not know whether or secretly knows implies;\
             say secretly does not know prime and times = 2 and implies < whether",
            "1,1,2,1,2,2 1,2,2,1,2,2",
        ),
        // Answers are sorted in several ways, none of which is charged for.
        ("choose x in 1..13000000; ask x % 2", "0 1"),
        ("choose x in 1..4; ask -x / 2, x % 2", "-2,0 -2,1 -1,0 -1,1"),
        (
            "choose x in 1..4; ask x % 2 * 10^18, -(x % 2) * 10^18",
            "0,0 1000000000000000000,-1000000000000000000",
        ),
    ] {
        assert_eq!(run(text), expected, "{text}");
    }
}

#[test]
fn errors() {
    let deep = format!("choose x in 1..2;say {}x{} > 0", "(".repeat(9000), ")".repeat(9000));
    let doubling = (1..40).map(|i| format!(";let a{i} = a{0} + a{0}", i - 1));
    let doubling = "choose a0 in 1..2".to_owned() + &String::from_iter(doubling);
    for (text, expected) in [
        (
            "choose month in 1..2;say mnoth = 1",
            "line 2, column 5: unknown name `mnoth`; did you mean `month`?",
        ),
        ("choose x in 1..2;say Sam knows", "line 2, column 5: unknown name `Sam`"),
        (
            "param x = 1;choose x in 1..2",
            "line 2, column 8: the name `x` is already taken on line 1",
        ),
        ("choose x in 1..2;x sees x", "line 2, column 1: the name `x` is already taken"),
        ("choose m in {\"é\"};say \"é\" = m + 1", "line 2, column 11: a string in arithmetic"),
        ("choose m in {\"a\"};say m < \"b\"", "strings have no order"),
        ("choose m in {\"a\", 1}", "mixes integers and strings"),
        ("choose (a, b) in {(1, 2), (3, 4, 5)}", "has 3 values, where 2"),
        ("choose x in 1..2;say x + 1", "line 2, column 5: a number where a formula belongs"),
        ("choose x in 1..2;A sees x;B sees (A knows)", "cannot speak of players"),
        ("choose x in 1..2;A sees x;say A knows x > 1", "needs `that`"),
        ("choose x in 1..2;A sees x;where A knows", "`where` cannot speak of players"),
        ("choose x in 1..2;A sees x;A knows", "put `say` before it"),
        ("choose x in 1..2;repeat 2;say x > 0", "line 2, column 1: this `repeat` has no `end`"),
        ("choose x in 1..2;end", "has no `repeat`"),
        ("choose x in 1..2;repeat -1;end", "cannot repeat -1 times"),
        ("choose x in 1..2;repeat x;end", "cannot depend on a variable"),
        (
            "choose x in 1..2;repeat 2;say previously x > 0;end",
            "line 3, column 5: `previously` before any `say`",
        ),
        ("choose x in 1..2;repeat 0;say x > 0;end;say previously x > 0", "`previously` before any"),
        ("choose x in 1..2;say x > 0;say initially previously x > 0", "`previously` before any"),
        ("choose x in 1..2;say x > 0;where x > 1", "come before the first `say`"),
        ("choose x in 1..70;say 1 + 2 ^ x > 0", "line 2, column 9: overflow in 2 ^ 63"),
        ("choose x in 1..99999999999999999999", "overflow in this number"),
        ("choose x, y in 0..2;where 2 / x >= y", "line 2, column 7: division by zero in 2 / 0"),
        ("choose x in 1..2;ask 5 % (x - 1)", "division by zero in 5 % 0"),
        ("choose x in {1,;2", "line 1, column 13: this bracket is never closed"),
        ("choose x in {\"May}", "never closed"),
        ("choose x in 1.5..2", "numbers are integers"),
        ("choose end in 1..2", "`end` is a reserved word"),
        ("choose x in 1..2;A sees x;secretly A knows", "`secretly` cannot speak of players"),
        ("choose x in 1..2;say x > 0;secretly x = 1", "come before the first `say`"),
        ("choose x in 1..2;A sees x;say x > 0;secretly A knows", "make it the last `say`"),
        ("choose x in 1..2;repeat;say x > 0;end;say x > 1", "ends the dialogue; give it a large"),
        ("choose x in 1..2;repeat 2;repeat;say x > 0;end;end", "only the outermost"),
        ("choose x in 1..2;repeat;end", "nothing to say"),
        ("choose x in 1..2;say nobody knows", "no player yet"),
        ("choose s in {\"ab\"};ask letter(s, 3)", "has no letter 3"),
        ("choose x in 1..2;ask isqrt(-x)", "root of a negative number"),
        ("choose x in 1..2;ask digit(x)", "as in `digit(n, 1)`"),
        (&doubling, "over 2000000 parts"),
        ("choose x in {1,000, 2,000}", "looks like one number"),
        ("choose m in {\"May\"};say m = \"may\"", "did you mean \"May\"?"),
        ("choose a in 1..3, b in 1..4", "a `choose` line of its own"),
        ("say x ** 2 > 3", "a power with ^"),
        ("say x² > 3", "a power with ^"),
        ("// note", "a comment starts with #"),
        ("choose x in 1..15000000;A sees x * 10^9", "widely scattered values"),
        ("# nothing", "chooses nothing"),
        ("choose x, y, z in 1..1000000", "more than 50000000 candidates"),
        (&deep, "nested more than 64 deep"),
        (&"repeat 1;".repeat(100), "nested more than 64 deep"),
        (&" ".repeat(1 << 21), "larger than 1048576 bytes"),
    ] {
        let error = run(text);
        assert!(error.contains(expected), "{text:.80}: {error}");
    }
}

#[test]
fn what_people_type_first_gets_the_right_spelling() {
    for (line, expected) in [
        ("say |a - b| = 1", "abs(a - b)"),
        ("say a is prime", "prime(x)"),
        ("say a mod 3 = 0", "a % 3"),
        ("say Sam still does not know", "leave that word out"),
        ("say Sam now knows", "leave that word out"),
        ("say Sam knew that a > 1", "`initially Sam knows that …` for the start, or `previously"),
        ("say Sam did not know", "`initially Sam does not know` for the start, or `previously"),
        ("Sam sees a and b", "sees x, y"),
        ("say Sam knows a, b", "knows (a, b)"),
        ("say Sam knows a = 144", "`Sam knows that a = 144` if"),
        ("say Sam knows {a, b}", "(min(a, b), max(a, b))"),
        ("say Sam and Pat know", "everybody knows"),
        ("choose c < d < e", "where a < b < c"),
        ("choose c in {red, green}", "\"red\""),
        ("choose c in 1..inf", "`choose x in 1..`"),
        ("choose c >= 1", "`choose x in 1..`"),
        ("choose c in {1..5}", "no braces"),
        ("repeat forever;end", "`repeat` alone"),
        ("say neither Sam nor Pat knows", "nobody knows"),
        ("say Sam and Pat do not know", "Sam does not know and"),
        ("say Sam knows too", "leave that word out"),
        ("s = a + b", "let s = a + b"),
        ("repeat 4 times", "`repeat 4`"),
        ("say Sam knows + Pat knows = 1", "(Sam knows) + (Pat knows)"),
        ("say (Sam knows a) + Pat knows a = 1", "(Sam knows) + (Pat knows)"),
        ("say Pat nows", "`Pat knows`"),
        ("say Pat doesnt know", "`Pat does not know`"),
        ("say Pat dont know", "`Pat does not know`"),
        ("say Pat knows.", "drop the full stop"),
        ("say some x in {a, b}: x > 1", "`some(x in L: F)`"),
        ("for all x in 1..2: x > 1", "`every(x in L: F)`"),
        ("say for all x in 1..2: x > 1", "`every(x in L: F)`"),
        ("say any(x in 1..2: x > a)", "`some(x in L: F)`"),
        ("ask sum(a, b)", "`sum(x in L: e)`"),
        ("say Sam knew before line 10", "`previously previously`"),
        ("say word[1] = \"a\"", "letter(word, i)"),
    ] {
        let error = run(&format!("choose a, b in 1..2;Sam sees a;Pat sees b;{line}"));
        assert!(error.starts_with("line 4") && error.contains(expected), "{line}: {error}");
    }
}

/// Trying each value of the last variable would exceed the limit on work.
#[test]
fn equations_are_solved_through_or() {
    for (condition, count) in [
        ("a = b + c or b = a + c or c = a + b", 3 * 800 * 799 / 2),
        ("abs(a - c) = b", 2 * 800 * 799 / 2),
        ("c * c = a * a + b * b and c < 14", 6),
    ] {
        let puzzle = Puzzle::parse(format!("choose a, b, c in 1..800\nwhere {condition}")).unwrap();
        assert_eq!(puzzle.solve().unwrap().candidates, count, "{condition}");
    }
}

#[test]
fn a_limit_on_work_names_its_part() {
    let costly = " + gcd(x, 6)".repeat(2_000);
    for (line, message, hint) in [
        (format!("say x{costly} > 0"), "the dialogue takes", "shorten the dialogue"),
        (format!("ask x{costly}"), "the values of `ask` takes", "`ask` for something simpler"),
        (
            format!("where x{} > 9", " % 77".repeat(60_000)),
            "finding the candidates",
            "add a `where`",
        ),
    ] {
        let error = run(&format!("choose x in 1..100000;{line}"));
        assert!(error.contains(message) && error.contains(hint), "{error}");
    }
}

#[test]
fn long_runs_of_operators_are_not_deep() {
    let text = format!(
        "choose x in 1..2;say x{} > 50001{}",
        " + x".repeat(50_000),
        " and x > 0".repeat(50_000)
    );
    assert_eq!(run(&text), "2");
}

#[test]
fn files_as_editors_save_them_read_alike() {
    let plain = "choose (m, d) in {(\"May\", 2),\n(\"June\", -3)} # dates\nA sees m\nsay m != \"May\" and d * 2 <= 0 and not A does not know\n";
    let fancy = "CHOOSE （m， d） In {(“May”,\u{a0}2),\n\n\t(‘June’, −3)}\nA Sees m\nSay m ≠ “May” AND d × 2 ≤ 0 and 1 ≥ 1 and not A doesn’t know\x1a";
    let units = || "\u{feff}".encode_utf16().chain(fancy.encode_utf16());
    for file in [
        plain.into(),
        fancy.into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        [b"# G\xf6del\n", plain.as_bytes()].concat(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(outcome(&file), "\"June\",-3", "{}", String::from_utf8_lossy(&file));
    }
    assert!(
        outcome(b"\rchoose m in {\"G\xf6del\"}")
            .starts_with("line 2, column 16: this text is not UTF-8")
    );
    assert!(outcome(b"c\0h\0").contains("UTF-16 without a byte-order mark"));
}
