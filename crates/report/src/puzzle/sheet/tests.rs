//! The question says what the file says. `;` stands for a line end.

use std::collections::HashMap;

use fastrand::Rng;
use pulldown_cmark::{Event, Options, Parser, Tag};
use sumprod::puzzle::{Puzzle, Solution};

use super::{Contents, sheet};

mod words;

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text.replace(';', "\n")).unwrap()
}

fn question(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    sheet("", puzzle, Contents::Question(solution)).ok()
}

fn with_key(text: &str) -> String {
    sheet("", &puzzle(text), Contents::WithKey(&puzzle(text).worked().unwrap())).unwrap()
}

/// The words within one of these can take each other's places.
const ALTERNATIVES: [&[&str]; 9] = [
    &["+", "-", "*", "/", "%", "^"],
    &["=", "!=", "<", "<=", ">", ">="],
    &["and", "or", "implies"],
    &["that", "whether"],
    &["A", "B", "everybody", "somebody", "nobody"],
    &["not", "initially", "previously"],
    &["x", "y", "1", "2", "N", "s"],
    &["min", "max", "gcd", "some", "every", "count", "sum"],
    &["'a'", "'b'", "'a, b'", "'a and b'", "'x'", "'a,'", "'a”, “b'"],
];

fn one_of(rng: &mut Rng, kind: usize) -> &'static str {
    ALTERNATIVES[kind][rng.usize(..ALTERNATIVES[kind].len())]
}

fn term(rng: &mut Rng, depth: u32) -> String {
    match if depth == 0 { 0 } else { rng.u32(..12) } {
        0 | 1 => ["x", "y", "x", "y", "2", "N"][rng.usize(..6)].to_owned(),
        2 | 3 | 9.. => format!("{} {} {}", term(rng, depth - 1), one_of(rng, 0), term(rng, 0)),
        4 => format!("{} {} ( {} )", term(rng, 0), one_of(rng, 0), term(rng, depth - 1)),
        5 => format!("- ( {} )", term(rng, depth - 1)),
        6 => format!("max ( {} , {} )", term(rng, depth - 1), term(rng, 0)),
        7 => format!("sum ( k in 1 .. {} : k + {} )", term(rng, 0), term(rng, depth - 1)),
        _ => format!("( {} < {} ) + 1", term(rng, 0), term(rng, 0)),
    }
}

fn formula(rng: &mut Rng, depth: u32) -> String {
    let knows = format!("{} {}", one_of(rng, 4), ["knows", "does not know"][rng.usize(..2)]);
    match rng.u32(..if depth == 0 { 5 } else { 11 }) {
        0 | 1 => format!("{} {} {}", term(rng, 2), one_of(rng, 1), term(rng, 1)),
        2 => knows,
        3 => format!("{knows} ( {} , x > 1 )", term(rng, 1)),
        4 => ["done", "w = 'a'", "w in { 'a' , 'b' }"][rng.usize(..3)].to_owned(),
        5 | 6 => format!("{knows} {} {}", one_of(rng, 3), formula(rng, depth - 1)),
        7 => format!("{} {}", one_of(rng, 5), formula(rng, depth - 1)),
        8 => format!("some ( k in 1 .. 2 : k = x or {} )", formula(rng, depth - 1)),
        _ => format!(
            "( {} ) {} {}",
            formula(rng, depth - 1),
            one_of(rng, 2),
            formula(rng, depth - 1)
        ),
    }
}

fn random_file(rng: &mut Rng) -> Vec<String> {
    let count = ["2", "1", "N", ""][rng.usize(..4)];
    let text = format!(
        "param N = 3;choose x , y in 1 .. 3;choose w in {{ 'a' , {} }};let s = {};A sees {};B sees {};\
         let done = {} knows x;C sees s;say {};repeat {count};say {};B sees {};end;ask x , y , w",
        one_of(rng, 8),
        term(rng, 1),
        term(rng, 2),
        term(rng, 2),
        one_of(rng, 4),
        formula(rng, 2),
        formula(rng, 1),
        term(rng, 1),
    );
    text.split(';').map(str::to_owned).collect()
}

enum Change {
    Word,
    AddBrackets,
    DropBrackets,
    MoveLine,
}

/// Changes one thing. The file may then be unsound.
fn change(lines: &mut Vec<String>, rng: &mut Rng) {
    let line = rng.usize(..lines.len());
    let mut words = Vec::from_iter(lines[line].split(' '));
    // A string with a space in it is several words, none of which has an alternative.
    let first = rng.usize(..words.len());
    match [Change::Word, Change::Word, Change::AddBrackets, Change::DropBrackets, Change::MoveLine]
        [rng.usize(..5)]
    {
        Change::Word => {
            if let Some(kind) = ALTERNATIVES.iter().position(|kind| kind.contains(&words[first])) {
                words[first] = one_of(rng, kind);
            }
        }
        Change::AddBrackets => {
            // They go around an operator and its neighbours, as anywhere else they seldom parse.
            let is_operator = |place: &usize| ALTERNATIVES[..3].concat().contains(&words[*place]);
            let operators = Vec::from_iter((1..words.len() - 1).filter(is_operator));
            if let Some(operator) = rng.choice(operators) {
                words.insert(operator + 2, ")");
                words.insert(operator - 1, "(");
            }
        }
        Change::DropBrackets => {
            let find = |from: usize, sign| (from..words.len()).find(|&place| words[place] == sign);
            if let Some((open, close)) =
                find(first, "(").and_then(|open| Some((open, find(open, ")")?)))
            {
                words.remove(close);
                words.remove(open);
            }
        }
        Change::MoveLine => {
            let moved = lines.remove(line);
            return lines.insert((line + rng.usize(..5)).saturating_sub(2).min(lines.len()), moved);
        }
    }
    lines[line] = words.join(" ");
}

/// The answers, and the stops by the numbers of their remarks.
fn outcome(puzzle: &Puzzle, solution: &Solution) -> String {
    let says = Vec::from_iter(puzzle.tree().says().iter().map(|&(say, _)| puzzle.line_number(say)));
    let stops = solution.stops.iter().flat_map(|stops| stops.places());
    let stops = stops.map(|stop| stop.map(|stop| (stop.round, says.binary_search(&stop.line))));
    format!("{:?} {:?}", Vec::from_iter(solution.answers.rows()), Vec::from_iter(stops))
}

#[test]
fn files_with_different_answers_get_different_questions() {
    let mut differences = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (original, mut met) = (random_file(rng), HashMap::new());
        for attempt in 0..40 {
            let mut lines = original.clone();
            if attempt > 0 {
                change(&mut lines, rng);
            }
            let text = lines.join("\n");
            let solved = Puzzle::parse(&text).and_then(|puzzle| Ok((puzzle.solve()?, puzzle)));
            let asked = solved.ok().and_then(|(solution, puzzle)| {
                Some((question(&puzzle, &solution)?, outcome(&puzzle, &solution)))
            });
            match asked {
                Some((question, outcome)) => {
                    let (earlier, other) =
                        met.entry(question).or_insert((outcome.clone(), text.clone()));
                    assert_eq!(*earlier, outcome, "{text}\n\nreads as\n\n{other}");
                }
                None if attempt == 0 => break,
                None => {}
            }
        }
        let outcomes =
            std::collections::HashSet::<_>::from_iter(met.values().map(|(outcome, _)| outcome));
        differences += outcomes.len().saturating_sub(1);
    }
    assert!(differences > 150, "{differences}");
}

#[test]
fn a_key_quotes_strings_and_keeps_each_time_with_its_player() {
    let key = with_key(
        r#"choose n in 1..2;choose w in {"no", "so"};where n = 1;A sees letter(w, 1);say A does not know or w = "so""#,
    );
    assert!(key.contains("letter(w, 1) = “n” fits only (1, “no”)"), "{key}");
    let key =
        with_key("choose x, y in 1..3;S sees x + y;P sees x * y;say not S knows that P knows");
    assert!(key.contains("S would know at once that P knows"), "{key}");
}

#[test]
fn lines_are_printed_as_a_textbook_would() {
    for (lines, expected) in [
        ("ask x + y % 3, (x + y) % 3", "x + (y mod 3) and ((x + y) mod 3)."),
        ("ask x * y / 2 * N, x / (y * 2)", "⌊(x × y) / 2⌋ × 2 and ⌊x / (y × 2)⌋."),
        ("ask -x^2, (-x)^2, 2^x^2, x - (y - 1)", "−(x²), (−x)², 2^(x²) and x − (y − 1)."),
        ("ask abs(x - y), isqrt(x + y), (x > y) + 1", r"\|x − y\|, ⌊√(x + y)⌋ and ⟦x > y⟧ + 1."),
        (
            "say A knows that B does not know and A knows x",
            "A: (I know that B doesn't know the pair (x, y)), and I know",
        ),
        (
            "say A knows that (B does not know and x > 0)",
            "A: I know that (B doesn't know the pair (x, y), and x > 0).",
        ),
        ("say A does not know that y > N", "A: I can't be sure that y > 2."),
        (
            "say A does not know (x > 1, y > 1)",
            "I don't know the full combination of whether x > 1 and whether y > 1.",
        ),
        (
            "say everybody does not know;C sees x",
            "A referee announces that no player in {A, B} knows the pair (x, y).",
        ),
        ("everybody sees x = y", "Every player is told whether x = y."),
        (
            "say not (x = 1 or y = 1) implies x * y >= 4",
            "if (it is not true that (x = 1 or y = 1)), then x × y ≥ 4.",
        ),
        (
            "say x > 0;say previously A knows x  # No speech.",
            "2. A: Just before the most recent remark was made, I knew the value of x.",
        ),
        ("say some(N in 1..N: x = N)", "for at least one N from 1 to 2, x = N."),
        (
            "repeat N;repeat 3;say x > 1;end;B sees x;end",
            "2 times:\n\n> In each of those rounds, this smaller part is played 3 times:\n>\n> > 1. A referee announces that x > 1.\n>\n> After the last of those rounds: B is told",
        ),
        ("say x > 1", "Find the pair (x, y). Give all the possible answers."),
        ("choose w in {'Paris, Texas', ' Rome'}", "one of these: “Paris, Texas” and “␣Rome”."),
        (
            "let s = x + y  # \"the sum\";C sees s;ask x  # \"which is below {N}\"",
            "C is told the sum.",
        ),
        ("ask x + N  # \"what is {N} more\"", "Find what is 2 more."),
        ("C sees x  # \"C is told the first\"", "of y. C is told the first.\n"),
        ("C sees x  # \"She has the first.\"", "She has the first. C is told the value of x."),
        ("C sees x  # \"Ann's number\"", "C is told Ann's number."),
        ("ask x  # \"Find the first\"", "\nFind the first. Give"),
        ("let s = x + y  # \"They add up.\";C sees s", "They add up. Here s stands for x + y."),
        (
            "choose w in {4, 7}  # \"A key is chosen.\"",
            "chosen. The value of w is one of these: 4 and 7.",
        ),
        (
            "choose w in 1..2  # \"A key is chosen.\";say w = 1",
            "In symbols: The value of w is an integer from 1 to 2.",
        ),
        (
            "say every(v in 1..N: A does not know that y != v)",
            "1. A: For every v from 1 to 2, I can't be",
        ),
        ("let unsure = B does not know;say unsure", "1. B: unsure is true."),
        ("say some(v in 1..3: v = x and B does not know that x != v)", "1. A referee announces"),
        (
            "choose w in 1..40;C sees w;say C knows that w > 20",
            "w = 1, 2, 3, 4, 5, 6 or one of 14 others.",
        ),
        (
            "C sees count(v in 1..x: v + y > N)  # \"how many pass\";say C knows x",
            "with “how many pass” = 1",
        ),
        ("where x < 3  # \"It is small.\"", "- “It is small.” → It is known to all that x < 3."),
        (
            "say A does not know and B does not know  # \"Nor do I.\"",
            "doesn't know the pair (x, y). (“Nor do I.”)",
        ),
        ("say A does not know and B does not know  # \"B: Nor do I.\"", "1. B: Nor do I.\n"),
        ("C sees x = y;say C knows that x != y", "with ⟦x = y⟧ = 1"),
        (
            "say A knows that B does not know;ask 1",
            "  - With (1, 3), B would not know, as y = 3 fits",
        ),
        (
            "ask whether initially A knows x",
            "With (3, 3), at the start, A would know the value of x",
        ),
        (
            "C sees x;secretly x = y;repeat;say A knows that x > 0;say A does not know x;end",
            "By then, A, B and C know that x > 0. By then, A and C know the value of x.",
        ),
    ] {
        let sheet = with_key(&format!("param N = 2;choose x, y in 1..3;A sees x;B sees y;{lines}"));
        assert!(sheet.contains(expected), "{expected} in\n{sheet}");
    }
}

#[test]
fn a_notation_is_explained_exactly_when_it_is_printed() {
    let signs = [
        ("⌊7 / 2⌋", "x / 2"),
        ("a mod b", "x % 2"),
        ("a^b", "2^x"),
        ("without its sign", "abs(x)"),
        ("least of", "min(x, 2)"),
        ("greatest of", "max(x, 2)"),
        ("common divisor", "gcd(x, 2)"),
        ("units digit", "digit(x, 1)"),
        ("sum of the digits", "digit_sum(x)"),
        ("first letter", "letter('a', 1)"),
        ("number of characters", "length('a')"),
        ("counts as 1", "((x > 1) + 1)"),
        ("unused", "2 * (x + 1) + x^2"),
    ];
    for (_, value) in signs {
        let printed = |line: String| {
            let puzzle =
                puzzle(&format!("choose x in 1..3;let unread = x / 2;let v = {value};{line}"));
            let question = question(&puzzle, &puzzle.solve().unwrap()).unwrap();
            Vec::from_iter(
                signs.iter().filter(|(note, _)| question.contains(note)).map(|sign| sign.1),
            )
        };
        assert_eq!(
            printed("A sees v".into()),
            Vec::from_iter((!value.starts_with("2 *")).then_some(value))
        );
        assert_eq!(printed("A sees v  # \"a number\"".into()), [""; 0]);
    }
}

#[test]
fn a_story_keeps_its_lists_and_links_and_no_other_markup() {
    let sheet = with_key(
        "# See https://example.org/~kim/q?a=1&b=2#top, or [this](http://example.org/a_b) <b>*{N}*</b>:;\
         # - one;#   and more;# - [x](javascript:two);param N = 7;choose x in 1..1",
    );
    let story = sheet.split("The value of x").next().unwrap();
    let (mut links, mut items) = (Vec::new(), 0);
    for event in Parser::new_ext(story, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url.to_string()),
            Event::Start(Tag::Item) => items += 1,
            Event::Start(Tag::Emphasis) | Event::InlineHtml(_) => panic!("{story}"),
            _ => {}
        }
    }
    assert_eq!(links, ["https://example.org/~kim/q?a=1&b=2#top", "http://example.org/a_b"]);
    assert!(items == 2 && story.contains("- one and more\n") && story.contains('7'), "{story}");
}

#[test]
fn a_short_file_cannot_make_an_endless_sheet() {
    let name = "x".repeat(100_000);
    let puzzle = puzzle(&format!(
        "choose {name} in 1..2;A sees nothing{}",
        ";say A does not know".repeat(1_000)
    ));
    let error = sheet("", &puzzle, Contents::Question(&puzzle.solve().unwrap())).unwrap_err();
    assert!(error.message.contains("too long"), "{error}");
}
