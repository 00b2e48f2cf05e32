//! Lists, functions, quantifiers and knowledge as a value. `;` stands for a line end.

use sumprod_puzzle::{Method, Puzzle};

use crate::language::{run, written};

#[test]
fn both_evaluators_give_the_answers() {
    const AB: &str = "choose x in 1..4; A sees x / 2; B sees x / 4";
    for (text, expected) in [
        ("let L = {3, 5}; choose x, y in L; where x + y - 3 not in L", "5,5"),
        (
            "let R = 2..3; let P = {(2, 7), (4, 8)}; choose x in R; choose y in 6..8; where (x, y) in P",
            "2,7",
        ),
        ("let R = 5..; choose x in R; where x < 7", "5 6"),
        (
            "choose x in 1..2; ask count(d in {}: x > 0), sum(d in x..0: d), product(d in 1..0: d)",
            "0,0,1",
        ),
        ("choose x in 1..2; where every(d in {}: x = 9) and not some(d in x..0: x > 0)", "1 2"),
        ("choose n in 1..30; where sum(d in 1..n - 1: d * (n % d = 0)) = n", "6 28"),
        ("choose n in 0..4; ask product(k in 1..n: k)", "1 2 6 24"),
        ("choose a, b in 1..2; ask sum(v in {a, b}: v)", "2 3 4"),
        ("choose n in 1..10; where some(a, b in 1..n: a^2 + b^2 = n)", "2 5 8 10"),
        (
            "choose n in {4}; ask count(a in 1..n, b in a..n: a + b > n), count(n, m in 1..n: n < m)",
            "6,6",
        ),
        ("choose n in 1..9; where some((a, b) in {(1, 2), (3, 4)}: a + b = n)", "3 7"),
        (
            "choose n in {1}; ask count(a, b in 1..1500: a = b + n), COUNT(p in 1..10^5: prime(p))",
            "1499,9592",
        ),
        ("choose s in {'ab', 'cd'}; where some(i in 1..length(s): letter(s, i) = 'd')", "\"cd\""),
        ("choose x, y in 0..1; where some(i, j in 1..1001: i + j = x + y)", "1,1"),
        // A quantifier stops at the item that settles it, as `and` and `or` do.
        (
            "choose x in 0..2; where some(d in -1..x: 1 / d < 0) and some(d in {1, 0}: 1 / d = 1)",
            "0 1 2",
        ),
        ("choose x in 1..3; where every(k in {0, 1}: k = 0 or some(d in 1..2 / k: d = x))", "1 2"),
        // A function sees its own names, and what was declared before it.
        ("choose n in 1..3; let f(k) = k + n; let g(n) = f(2 * n); ask g(10)", "21 22 23"),
        ("choose x in {7}; let f(n) = prime(n); let prime(n) = n = 8; ask f(x), prime(x)", "1,0"),
        ("choose x in {3}; let sum(n) = sum(k in 1..n: k); ask sum(sum(x))", "21"),
        ("choose count, some in {2}; ask count(d in 1..count: d <= some)", "2"),
        (
            "choose x in 1..4; let xor(p, q) = (p or q) and not (p and q); where xor(x > 1, x > 3)",
            "2 3",
        ),
        (
            "choose x in 1..2; A sees x; let all(k) = everybody knows x + k; B sees 1; say all(0)",
            "1 2",
        ),
        // Knowledge.
        (&format!("{AB}; say (A knows) + (B knows) = 1"), "1"),
        (&format!("{AB}; say some(v in 2..4: A knows that x = v)"), "4"),
        (&format!("{AB}; say some(v in -999..999: A knows that x = v)"), "1 4"),
        (&format!("{AB}; say count(v in 1..x: v = 2 and A does not know) = 1"), "2 3"),
        (&format!("{AB}; let v = (A knows) * 5; say B does not know v"), "1 2 3"),
        (&format!("{AB}; say (x > 3 and B knows that 1 / (x - 1) = 0) in {{1}}"), "4"),
        (&format!("{AB}; let twice(p) = p + p; say twice(B knows) = 2"), "4"),
        (&format!("{AB}; ask x, A knows, previously A knows; say x != 2"), "1,1,1 3,1,0 4,1,1"),
        (&format!("{AB}; say x > 0; B sees x; ask whether B knows"), "1"),
    ] {
        let puzzle = Puzzle::parse(text.replace(';', "\n")).unwrap();
        for method in [Method::Bulk, Method::Demand] {
            let outcome = puzzle.clone().restricted(Some(method), None).solve();
            assert_eq!(written(outcome), expected, "{method:?} {text}");
        }
    }
}

#[test]
fn endless_games_take_the_words_too() {
    let divisors = "choose n in 1..; secretly n = 6; A sees count(d in 1..n: n % d = 0)";
    assert_eq!(run(&format!("{divisors}; ask A knows, A knows whether n > 7")), "0,0");
    assert_eq!(run(&format!("{divisors}; ask A knows that count(d in 1..n: n % d = 0) > 2")), "1");
    // The last `repeat` is quiet for many rounds, and still changes what B knows.
    let chain = "choose x, y in 1..; where abs(x - y) = 1; secretly x = 21 and y = 20; A sees x; \
        B sees y; repeat 19; say nobody knows; end; ask B knows, previously B knows";
    assert_eq!(run(chain), "1,0");
}

#[test]
fn errors() {
    let chain = |body: &str, count| {
        let each = (1..=count)
            .map(|i: u32| format!(";let f{i}(k) = {}", body.replace('f', &format!("f{}", i - 1))));
        "let f0(k) = k + 1".to_owned() + &String::from_iter(each)
    };
    let nested =
        format!("let f(k) = abs(abs(abs(abs(abs(k)))));ask {}x{}", "f(".repeat(60), ")".repeat(60));
    for (text, expected) in [
        ("say some(v in {x}: A knows that x = v)", "column 37: `v` depends on the real choice"),
        ("say some(v in 1..x: initially x = v)", "`v` depends on the real choice"),
        ("let f(v) = A knows v;say f(x)", "or `previously`, in the call on line 4"),
        ("let f(p) = A knows that p;say f(A knows)", "`p` depends on the real choice"),
        ("let f(k) = f(k - 1)", "cannot call itself"),
        ("let f(k) = k + y;choose y in 1..2", "unknown name `y`"),
        ("let f(k, k) = k", "`k` is already taken"),
        ("let f(a, b) = a;ask f(1)", "it takes 2, as in `f(a, b)`"),
        ("let f(k) = k;ask f", "`f` is a function, not a value"),
        ("let L = {1};ask L", "`L` is a list, not a value"),
        ("where 1 in x", "`x` is not a list"),
        ("choose y in {}", "at least one item"),
        ("choose (a, b) in 1..2", "has 1 value, where 2"),
        ("ask count(d in 1..: d > 0)", "has no end"),
        ("ask count(d in 1..2: d)", "a number where a formula belongs"),
        ("ask some(d in 1..2: d > 0), d", "unknown name `d`"),
        ("ask product(k in 1..x * 20: k)", "overflow in"),
        ("let v = (A knows) + 1;choose y in 1..v", "only in `say` and `ask`"),
        ("where (A knows) + 1 = 1", "cannot speak of players"),
        ("repeat (A knows);end", "cannot depend on"),
        ("ask previously A knows", "`previously` before any `say`"),
        ("repeat;say x > 0;end;ask A knows", "give it a large count"),
        ("ask whether x", "a number where a formula belongs"),
        // Each of these is refused before the work is done.
        ("ask count(d in 1..10^18: d > x)", "going through ranges takes more than"),
        ("ask count(d in 1..x * 10^18: d > x)", "going through ranges takes more than"),
        ("ask count(a, b, c in 1..10^4: a > x)", "going through ranges takes more than"),
        ("say some(d in 1..10^9: A knows that x = d)", "have over 500000 parts"),
        (&chain("f(k) + f(k)", 40), "have over 500000 parts"),
        (&chain("f(f(k))", 40), "the puzzle has over 2000000 parts"),
        (&(chain("f(k)", 200) + ";ask f200(x)"), "nested more than 256 deep"),
        (&nested, "nested more than 256 deep"),
    ] {
        let error = run(&format!("choose x in 1..2;A sees x;{text}"));
        assert!(error.contains(expected), "{text:.80}: {error}");
    }
}

#[test]
fn loops_share_one_limit() {
    let puzzle =
        Puzzle::parse("choose n in 1..999\nwhere count(d in 1..n: n % d = 0) = 31").unwrap();
    let error = puzzle.restricted(None, Some(1_000_000)).solve().unwrap_err();
    assert!(error.message.contains("going through ranges"), "{error}");
    // Where a view has no end, that is the cause.
    let text = "choose y in 1..\nsecretly y = 1\nA sees 1\nsay A knows that some(k in 1..y: k = y)";
    let error = Puzzle::parse(text).unwrap().restricted(None, Some(9_000_000)).solve().unwrap_err();
    assert!(error.message.starts_with("cannot tell what A knows"), "{error}");
}
