//! A file has one reading, or it is an error that shows how to spell each. `;` stands for a line end.

use sumprod_puzzle::Puzzle;

use crate::language::written;

const OPENING: &str = "choose x, y, z in 1..3;A sees x;Sam sees y;let unsure = Sam does not know;\
    let odd(n) = n % 2 = 1;let same(f) = f;";

fn file(line: &str) -> String {
    format!("{OPENING}{line}").replace(';', "\n")
}

#[test]
fn each_spelling_is_shown_and_leaves_one_reading() {
    // The last spelling is the old reading.
    for (line, spellings) in [
        (
            "say A knows prime(x)",
            &["say A knows that prime(x)", "say A knows whether prime(x)"][..],
        ),
        ("say A knows unsure", &["say A knows that unsure", "say A knows whether unsure"]),
        ("say A knows(x > y)", &["say A knows that (x > y)", "say A knows whether (x > y)"]),
        (
            "say A knows same(odd(y))",
            &["say A knows that same(odd(y))", "say A knows whether same(odd(y))"],
        ),
        (
            "say A knows that x = 1 or x = 2",
            &["say A knows that (x = 1 or x = 2)", "say (A knows that x = 1) or x = 2"],
        ),
        (
            "say unsure and not A knows whether x = 1 or odd(y) and z = 1 implies unsure",
            &[
                "say unsure and not A knows whether (x = 1 or odd(y) and z = 1 implies unsure)",
                "say unsure and (not A knows whether x = 1) or odd(y) and z = 1 implies unsure",
            ],
        ),
        (
            "say A knows that unsure and Sam knows",
            &["say A knows that (unsure and Sam knows)", "say (A knows that unsure) and Sam knows"],
        ),
        (
            "say initially A knows that unsure or A knows",
            &[
                "say initially A knows that (unsure or A knows)",
                "say initially ((A knows that unsure) or A knows)",
                "say (initially A knows that unsure) or A knows",
            ],
        ),
        (
            "say A knows that x = 1 implies A knows",
            &[
                "say A knows that (x = 1 implies A knows)",
                "say (A knows that x = 1) implies A knows",
            ],
        ),
        ("both sees z", &["everybody sees z", "both_2 sees z"]),
        ("Sma sees z", &["Sam sees z", "Sma_2 sees z"]),
        ("where x != y != z", &["where distinct(x, y, z)", "where x != y and y != z"]),
        (
            "where not 1 < x != y != z",
            &["where not (1 < x and distinct(x, y, z))", "where not (1 < x != y and y != z)"],
        ),
        ("where x in {1,500,250, 2}", &["where x in {1500250, 2}", "where x in {1, 500, 250, 2}"]),
        ("ask x * 1,500", &["ask x * 1500", "ask x * 1, 500"]),
        ("ask max(x, 1,500)", &["ask max(x, 1500)", "ask max(x, 1, 500)"]),
        ("sam sees z;say sam knows", &["Sam sees z;say Sam knows", "sam_2 sees z;say sam_2 knows"]),
        ("everyone sees z", &["everybody sees z", "everyone_2 sees z"]),
    ] {
        let text = file(line);
        let error = Puzzle::parse(&text).unwrap_err();
        let spelled = Vec::from_iter(error.spellings.iter().map(|one| one.apply(&text)));
        let expected = Vec::from_iter(spellings.iter().map(|line| file(line)));
        assert_eq!(
            Vec::from_iter(spelled.iter().map(|bytes| String::from_utf8_lossy(bytes))),
            expected
        );
        assert_eq!(Puzzle::upgrade(&text).unwrap(), spelled[spelled.len() - 1], "{line}");
        for (spelling, text) in error.spellings.iter().zip(expected) {
            assert!(
                error.hint.contains(&spelling.text) && text.contains(&spelling.text),
                "{error}"
            );
            Puzzle::parse(text).unwrap().solve().unwrap();
        }
    }
}

#[test]
fn a_line_with_one_reading_is_left_alone() {
    for line in [
        "say A knows same(y) and A knows (x, odd(y)) and A knows (x > 1) + 1",
        "say every(unsure in 1..2: A knows unsure)",
        "say A knows that x = 1 or A knows that x = 2",
        "say initially A does not know and not initially Sam knows",
        "B sees z;P1 sees x;P2 sees y;ChildA sees x;ChildB sees y;Sal sees z;say Sal knows or x > 0",
        "say x = 2 or A knows that x = 1",
        "say A knows x and x = 2",
        "where x != y and y != z and (x != y) != z and x < y != z",
        "where x in {100,200,300} or (x, y) in {(1,500), (2, 600)} or gcd(12,180) = digit(1,100)",
        "everybody sees z",
    ] {
        let text = file(line);
        Puzzle::parse(&text).unwrap().solve().unwrap();
        assert_eq!(Puzzle::upgrade(&text).unwrap(), text.as_bytes());
    }
}

#[test]
fn what_never_had_a_meaning_is_not_upgraded() {
    let error = Puzzle::upgrade(file("say A knows x > 2")).unwrap_err();
    assert!(error.spellings.len() == 2 && error.spellings.iter().all(|one| !one.keeps_old_meaning));
}

#[test]
fn an_upgrade_that_would_pass_the_limit_on_size_says_so() {
    let mut text = file("where x != 1 != x") + "\n#";
    text += &" ".repeat(sumprod_puzzle::limits::FILE_BYTES - text.len());
    assert!(
        Puzzle::upgrade(text)
            .unwrap_err()
            .message
            .starts_with("the upgrade would make the file larger")
    );
}

#[test]
fn an_upgrade_changes_no_other_byte() {
    let with = |line: &str| {
        let opening = b"\xef\xbb\xbfchoose \xc3\xa9 in {1, 500} # G\xf6del\r\n\rA sees 1\n";
        [opening, line.as_bytes(), b"\r\n"].concat()
    };
    let old = with("say  é = 1 or A knows prime(é)\t# Old.");
    assert_eq!(
        Puzzle::upgrade(old).unwrap(),
        with("say  é = 1 or A knows whether prime(é)\t# Old.")
    );
    let marked = |list: &str| format!("\u{feff}choose x in {list}").into_bytes();
    assert_eq!(Puzzle::upgrade(marked("{1,500}")).unwrap(), marked("{1, 500}"));
}

/// The texts in a folder of `tests/stored`. A `.txt` file holds many, with blank lines between them. Each ends in
/// a comment with the answers that a released version gave it.
fn stored(folder: &str) -> Vec<String> {
    let folder = format!("{}/tests/stored/{folder}", env!("CARGO_MANIFEST_DIR"));
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts = paths.flat_map(|path| {
        let text = std::fs::read_to_string(&path).unwrap();
        match path.extension().unwrap() == "txt" {
            true => text.split("\n\n").map(str::to_owned).collect(),
            false => vec![text],
        }
    });
    texts.collect()
}

#[test]
fn stored_files_keep_their_answers_through_the_upgrade() {
    let (ambiguous, shipped) = (stored("two-readings"), stored("shipped"));
    assert!(ambiguous.len() >= 220 && shipped.len() >= 32);
    for old in &ambiguous {
        assert!(!Puzzle::parse(old).unwrap_err().spellings.is_empty(), "{old}");
    }
    for old in ambiguous.iter().chain(&shipped) {
        let solution = Puzzle::parse(Puzzle::upgrade(old).unwrap()).unwrap().solve();
        assert_eq!(written(solution), old.rsplit_once("# Answers:").unwrap().1.trim(), "{old}");
    }
}

#[test]
fn whichever_spellings_are_taken_they_end_in_one_reading() {
    let mut rng = fastrand::Rng::with_seed(1);
    for old in stored("two-readings") {
        let (mut text, mut rounds) = (old.clone().into_bytes(), 0);
        while let Err(error) = Puzzle::parse(&text) {
            text = rng
                .choice(&error.spellings)
                .unwrap_or_else(|| panic!("{error} in {old}"))
                .apply(text);
            rounds += 1;
            assert!(rounds < 30, "{old}");
        }
    }
}
