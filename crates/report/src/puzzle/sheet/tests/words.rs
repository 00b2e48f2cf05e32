//! An author's words never leave a sheet with a wrong number or an unknown name.

use fastrand::Rng;
use sumprod::puzzle::Puzzle;
use sumprod::puzzle::tree::Form;

use super::{puzzle, question, random_file, with_key};
use crate::puzzle::sheet::uses_of_words;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles");

/// Random puzzles whose lines end in any of these `words`, each with its question.
fn random_questions(words: &[&str]) -> impl Iterator<Item = (Puzzle, String)> {
    (0..600).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let lines = random_file(rng).into_iter().map(|line| line + words[rng.usize(..words.len())]);
        let puzzle = Puzzle::parse(Vec::from_iter(lines).join("\n")).ok()?;
        let text = question(&puzzle, &puzzle.solve().ok()?)?;
        Some((puzzle, text))
    })
}

#[test]
fn words_are_printed_only_while_their_line_has_their_numbers() {
    let spellings = [
        (0, "zero"),
        (7, "7"),
        (-7, "-7"),
        (15, "Fifteen"),
        (25, "twenty-five"),
        (50, "５０"),
        (206, "two hundred and six"),
        (1500, "1,500"),
        (500, "500"),
        (i64::MIN + 1, "2.5"),
    ];
    let lines = [
        "choose w in {-9, @}  #",
        "where x != @  #",
        "secretly x != @  #",
        "param M = @;A sees x + M  #",
        "let f(v) = v != @;say A knows that f(x + 2000)  #",
        "let near = x != @  #;say near",
        "ask x + @  #",
    ];
    let rng = &mut Rng::with_seed(1);
    for _ in 0..600 {
        let (value, spelled) = spellings[rng.usize(..spellings.len())];
        let in_line =
            if rng.bool() && spelled != "2.5" { value } else { spellings[rng.usize(..9)].0 };
        let words = format!("# \"quite {spelled} of P1{}\"", ["", "."][rng.usize(..2)]);
        let line =
            lines[rng.usize(..lines.len())].replace('#', &words).replace('@', &in_line.to_string());
        let text = format!("choose x in 1..3;A sees x;{line}");
        let fault = uses_of_words(&puzzle(&text)).unwrap().remove(0).fault;
        assert_eq!(with_key(&text).contains("quite"), in_line == value, "{text}");
        assert_eq!(fault.is_some_and(|fault| fault.contains(spelled)), in_line != value, "{text}");
    }
}

#[test]
fn each_line_that_is_said_to_be_printed_literally_is_on_the_sheet() {
    let words = ["", " # \"the thing\"", " # \"So it is.\"", " # \"It is 77.\"", " # \"it is 77\""];
    let (mut notices, mut of_lets) = (0, 0);
    for (puzzle, text) in random_questions(&words) {
        for words in uses_of_words(&puzzle).unwrap().iter().filter(|words| words.fault.is_some()) {
            assert!(text.replace('\\', "").contains(&words.printed), "{} in {text}", words.printed);
            notices += 1;
            of_lets += usize::from(matches!(words.statement.form, Form::Let(..)));
        }
    }
    assert!(notices > 300 && of_lets > 30, "{notices} {of_lets}");
}

#[test]
fn an_invention_from_a_shipped_puzzle_has_all_its_words_printed() {
    for name in
        ["beer", "census", "cheryl", "divisors", "freudenthal", "gardner", "peter-and-sandy"]
    {
        let text = std::fs::read_to_string(format!("{SHIPPED}/{name}.puzzle")).unwrap();
        // With one remark that drops nothing, any list will do at once.
        let opening =
            text.lines().take_while(|line| !line.starts_with("say") && !line.starts_with("repeat"));
        let pool =
            Puzzle::parse(Vec::from_iter(opening).join("\n") + "\nsay 1 = 1\nask 1").unwrap();
        let say = pool.line_number(pool.tree().says()[0].0);
        let invented = Puzzle::parse(pool.invent(3, 1, &[say]).unwrap().text).unwrap();
        let uses = uses_of_words(&invented).unwrap();
        assert!(matches!(uses[0].statement.form, Form::Choose(_)), "{name}");
        assert!(uses.iter().all(|words| words.fault.is_none()), "{uses:?}");
    }
}

#[test]
fn all_words_of_the_shipped_puzzles_are_printed() {
    let mut count = 0;
    for entry in std::fs::read_dir(SHIPPED).unwrap() {
        let puzzle = Puzzle::parse(std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        for words in uses_of_words(&puzzle).unwrap() {
            assert_eq!(words.fault, None, "{}", words.printed);
            count += 1;
        }
    }
    assert!(count > 80, "{count}");
}

#[test]
fn every_name_in_a_question_is_introduced_whichever_lines_have_words() {
    let introductions = [
        ("x", "Each of x and y is"),
        ("y", "Each of x and y is"),
        ("w", "The value of w is one of"),
        ("s", "Here s stands for"),
        ("done", "“done is true” means"),
    ];
    let words = ["", "", " # \"the thing\"", " # \"So it is.\"", " # \"It is 77.\""];
    let mut names = 0;
    for (_, text) in random_questions(&words) {
        for (name, introduction) in introductions {
            if text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == name) {
                assert!(text.contains(introduction), "{name} in {text}");
                names += 1;
            }
        }
        assert!(
            ["A", "B", "C"].iter().all(|one| text.contains(&format!("{one} is told"))),
            "{text}"
        );
    }
    assert!(names > 300, "{names}");
}
