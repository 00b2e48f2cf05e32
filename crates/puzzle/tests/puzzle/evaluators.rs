//! The two evaluators must agree on any bounded file.

use std::cell::Cell;

use fastrand::Rng;
use quickcheck::{Arbitrary, Gen, QuickCheck};
use sumprod_puzzle::why::Why;
use sumprod_puzzle::{Method, Puzzle, Solution};

/// The lines of a puzzle after those that declare its variables and players.
#[derive(Clone, Debug)]
struct Lines(Vec<String>);

const OPENING: &str = "choose x in -2..5\nchoose y in {x - 1, x + 1, 2 * x, 3}\nchoose z in x..4
    choose w in {\"ab\", \"b\"}\nA sees nothing\nB sees nothing\nC sees nothing
    let near(a, b) = some(d in -1..z: a + d = b)";

fn pick<'t>(rng: &mut Rng, texts: &[&'t str]) -> &'t str {
    texts[rng.usize(..texts.len())]
}

fn term(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return pick(rng, &["x", "y", "z", "x", "y", "z", "1", "2", "3", "length(w)"]).into();
    }
    let (a, b) = (term(rng, depth - 1), term(rng, 0));
    match rng.u32(..14) {
        0..=5 => format!("({a} {} {b})", pick(rng, &["+", "-", "*"])),
        6 => format!("({a} {} 2)", pick(rng, &["/", "%", "^"])),
        7 => format!("{}({a}, {b})", pick(rng, &["min", "max", "gcd"])),
        8 => format!("{}({a})", pick(rng, &["abs", "digit_sum"])),
        9 => format!("isqrt(abs({a}))"),
        10 => format!("({a} < {b})"),
        11 => format!("sum(k in {b}..2: k * {a})"),
        _ => a,
    }
}

fn plain(rng: &mut Rng) -> String {
    let (a, b) = (term(rng, 2), term(rng, 1));
    match rng.u32(..10) {
        0 => format!("{a} not in {{{b}, 2}}"),
        1 => format!("{a} in 0..{b}"),
        2 => format!("not {}({a})", pick(rng, &["prime", "square"])),
        3 => format!("({a} = {b} or letter(w, 1) = \"a\")"),
        4 => format!("({} implies {a} = {b})", plain(rng)),
        5 => format!("not near({a}, {b})"),
        _ => format!("{a} {} {b}", pick(rng, &["!=", "!=", "<=", ">="])),
    }
}

/// `past` is how many `say`s can be looked back over.
fn formula(rng: &mut Rng, depth: u32, past: usize) -> String {
    let subject = pick(rng, &["A", "B", "C", "A", "B", "everybody", "somebody"]);
    let knows = format!("{subject} {}", pick(rng, &["knows", "does not know", "does not know"]));
    match rng.u32(..if depth == 0 { 4 } else { 12 }) {
        0 => plain(rng),
        1 | 2 => knows,
        3 => format!("{knows} 0 + {}", term(rng, 1)),
        4 | 5 => {
            let word = pick(rng, &["that", "whether"]);
            format!("{knows} {word} {}", formula(rng, depth - 1, past))
        }
        8 => format!("({knows}) + ({}) in 1..{}", formula(rng, depth - 1, past), term(rng, 0)),
        9 => format!("some(k in 1..{}: k = y or {})", term(rng, 0), formula(rng, depth - 1, past)),
        6 => format!("initially {}", formula(rng, depth - 1, 0)),
        7 if past > 0 => format!("previously {}", formula(rng, depth - 1, past - 1)),
        _ => {
            let (left, right) = (formula(rng, depth - 1, past), formula(rng, depth - 1, past));
            format!("(({left}) {} {right})", pick(rng, &["and", "or", "or"]))
        }
    }
}

impl Arbitrary for Lines {
    fn arbitrary(source: &mut Gen) -> Self {
        let rng =
            &mut Rng::with_seed(u64::arbitrary(source) ^ u64::arbitrary(source).rotate_left(7));
        let sight =
            |rng: &mut Rng, player| format!("{player} sees {}, {}", term(rng, 1), term(rng, 2));
        let mut lines = vec![format!("where {}", plain(rng)), format!("secretly {}", plain(rng))];
        lines.extend(["A", "B", "C"].map(|player| sight(rng, player)));
        let says = rng.usize(1..4);
        for past in 0..says {
            let say = format!("say {}", formula(rng, 2, past));
            let count = if past + 1 == says { pick(rng, &["", "", "1000000"]) } else { "3" };
            lines.push(match rng.u32(..4) {
                0 => format!("repeat {count}\n{say}\nsay B does not know\nend"),
                1 => format!("repeat {count}\n{say}\n{}\nend", sight(rng, "C")),
                _ => say,
            });
        }
        Self(lines)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let lines = self.0.clone();
        Box::new(
            (0..lines.len()).map(move |gone| Self([&lines[..gone], &lines[gone + 1..]].concat())),
        )
    }
}

/// The solution, and the explanation of its middle candidate.
fn play(puzzle: &Puzzle, method: Method) -> (Solution, Option<Why>) {
    let puzzle = puzzle.clone().restricted(Some(method), None).tracking(usize::MAX);
    let solution = puzzle.solve().unwrap();
    let fates = solution.fates.as_deref().unwrap();
    let why = fates.get(fates.len() / 2).map(|fate| {
        let words = Vec::from_iter(fate.candidate.iter().map(ToString::to_string));
        let why = puzzle.why(&words, 3).unwrap();
        let line = fate.step.map(|step| &solution.steps[step].line);
        assert_eq!(why.dropped.as_ref().map(|(line, _)| line), line);
        why
    });
    (solution, why)
}

thread_local! {
    /// How many puzzles had answers, having lost some candidates; and how many had stops.
    static TELLING: Cell<[u32; 2]> = const { Cell::new([0, 0]) };
}

fn agree(Lines(lines): Lines) {
    // Shrinking may take away the `say` that a `previously` needs.
    let puzzle = Puzzle::parse(format!("{OPENING}\n{}", lines.join("\n"))).unwrap();
    if puzzle.parameters().is_err() {
        return;
    }
    let [(bulk, bulk_why), (demand, demand_why)] =
        [Method::Bulk, Method::Demand].map(|m| play(&puzzle, m));
    assert_eq!(
        (bulk.candidates, &bulk.answers, &bulk.stops),
        (demand.candidates, &demand.answers, &demand.stops)
    );
    // The two may see at different rounds that a `repeat` is at rest. Until then, all is alike.
    if let Some((bulk_why, demand_why)) = bulk_why.zip(demand_why) {
        let steps = bulk_why.trail.iter().zip(&demand_why.trail).take_while(|(a, b)| a.0 == b.0);
        for (a, b) in steps.flat_map(|(a, b)| a.1.iter().zip(&b.1)) {
            assert_eq!(
                (a.count, &a.fitting, a.ruled_out_count),
                (b.count, &b.fitting, b.ruled_out_count)
            );
        }
    }
    let ([answered, stopped], left) = (TELLING.get(), bulk.answers.rows().len() as u64);
    let has_stops = bulk.stops.is_some_and(|stops| stops.iter().any(|(_, stop)| stop.is_some()));
    TELLING.set([
        answered + u32::from(0 < left && left < bulk.candidates),
        stopped + u32::from(has_stops),
    ]);
}

#[test]
fn both_evaluators_give_the_same() {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(10, 2015));
    check.tests(1500).quickcheck(agree as fn(Lines));
    let [answered, stopped] = TELLING.get();
    assert!(answered > 300 && stopped > 100, "{answered} had answers and {stopped} stops");
}

#[test]
fn each_evaluator_takes_over_where_the_other_runs_out() {
    let sums = "choose a, b, c in 1..130\nwhere a < b < c\nS sees a + b + c\nP sees a * b * c";
    let says = "say P does not know\nsay S does not know\nsay P knows";
    let chain = "A sees a\n".to_owned() + &"say A does not know gcd(a + 1, b)\n".repeat(4);
    for (text, failing, other) in [
        (format!("{sums}\nsecretly a = 5\n{says}"), Method::Demand, Method::Bulk),
        (
            format!("choose a, b in 1..400\nsecretly a + b = 9\n{chain}"),
            Method::Bulk,
            Method::Demand,
        ),
    ] {
        let solve =
            |method| Puzzle::parse(&text).unwrap().restricted(method, Some(15_000_000)).solve();
        assert!(solve(Some(failing)).unwrap_err().message.contains("steps"), "{text}");
        assert_eq!(solve(None).unwrap(), solve(Some(other)).unwrap(), "{text}");
    }
}
