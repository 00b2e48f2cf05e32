//! Needless lines and new puzzles, against files from which a line has really been deleted.

use std::collections::BTreeSet;

use fastrand::Rng;
use sumprod_puzzle::{Answers, Puzzle};

use crate::definition::Dialogue;

fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(text.replace(';', "\n")).unwrap()
}

/// The answers without each `say` in turn, where there are any to be had.
fn without_each_say(text: &str) -> Vec<Option<Answers>> {
    let lines = Vec::from_iter(text.lines());
    let says = (0..lines.len()).filter(|&gone| lines[gone].trim().starts_with("say "));
    let shorter = says.map(|gone| [&lines[..gone], &lines[gone + 1..]].concat().join("\n"));
    shorter.map(|text| Some(Puzzle::parse(text).unwrap().solve().ok()?.answers)).collect()
}

#[test]
fn a_line_is_needed_if_deleting_it_changes_the_answers() {
    let mut verdicts = Vec::new();
    for seed in 0..400 {
        let text = Dialogue::random(seed, &mut Rng::with_seed(seed)).text;
        let (answers, needs) =
            (puzzle(&text).solve().unwrap().answers, puzzle(&text).needed().unwrap());
        let expected = without_each_say(&text)
            .into_iter()
            .map(|other| other.filter(|_| answers.rows().len() > 0).map(|other| other != answers));
        assert!(needs.iter().map(|need| need.is_needed()).eq(expected), "{text}");
        verdicts.extend(needs.iter().map(|need| need.is_needed()));
    }
    for verdict in [Some(true), Some(false), None] {
        assert!(verdicts.iter().filter(|&&other| other == verdict).count() > 10, "{verdict:?}");
    }
}

#[test]
fn inventions_have_one_answer_and_need_every_line() {
    let dates = "choose month in 1..12;choose day in 1..28;A sees month;B sees day";
    let sums = "param N = 9;choose x, y in 1..N;where x <= y;A sees x + y;B sees x * y";
    let turns = |rounds| ";say A does not know;say B does not know".repeat(rounds) + ";say A knows";
    for (text, size) in [
        (format!("{dates};say A knows that B does not know;say B knows;say A knows"), 10),
        (format!("{dates}{}", turns(4)), 14),
        (format!("{sums}{}", turns(3)), 12),
        (format!("{dates};repeat 10^6;say B does not know;end;say A knows;ask month"), 6),
        (
            format!(
                "{dates};secretly month > 6;say B does not know;say A knows and previously A does not know"
            ),
            8,
        ),
    ] {
        let mut pool = puzzle(&text);
        let _ = pool.set("N", 30);
        let texts =
            Vec::from_iter((0..3).map(|seed| pool.invent(size, seed, &[]).unwrap()).map(|new| {
                let answers = puzzle(&new.text).solve().unwrap().answers;
                assert!(new.is_sound() && answers.rows().len() == 1, "{}", new.text);
                assert!(!without_each_say(&new.text).contains(&Some(answers)), "{}", new.text);
                assert_eq!(new.text.matches("),").count(), size);
                new.text
            }));
        assert_eq!(pool.invent(size, 0, &[]).unwrap().text, texts[0]);
        assert_eq!(
            BTreeSet::from_iter(texts.iter().map(|text| text.split_once('\n').unwrap().1)).len(),
            3
        );
    }
}

#[test]
fn an_invention_keeps_only_what_it_uses() {
    let text = "# The story.;;# Old.;param N = 1;param M = 2;let all = {'b\"', 'a', 'c'};let unused = M;choose s in all;\
        let f(k) = length(s) > k;repeat 1;repeat 1;say f(N + 0)  # “So {M}.”;end  # Why.;end";
    let mut pool = puzzle(&text.replace("N = 1", "N = 7"));
    pool.set("N", 1).unwrap();
    let expected = "# Picked from a pool of 3 choices, with the seed 5.;# The story.;choose s in {;  'b\"', \"c\",;};;\
        param N = 1;let f(k) = length(s) > k;;repeat 1;  repeat 1;    say f(N + 0)  # \"So 2.\";  end;end;";
    assert_eq!(pool.invent(2, 5, &[]).unwrap().text, expected.replace(';', "\n"));
}

#[test]
fn what_cannot_work_is_refused_and_a_miss_says_so() {
    for (text, size, expected) in [
        ("choose x in 1..;secretly x < 9;say x = 1", 2, "a pool must be bounded"),
        ("choose x in 1..9;say x = 1", 9, "from a pool of 9 makes no new puzzle"),
        ("choose x in 1..9;say x < 3;say x = 1", 2, "ask for 3 or more"),
        ("choose x in 1..9;say x = 1", 0, "ask for 2 or more"),
        ("choose x in 1..9999;say x = 1", 1_001, "at most 1000 choices"),
        ("choose x, y in 1..9999;say x = 1", 5, "more than 5000000 choices"),
        (
            &format!("choose x in 1..9{}", ";say every(k in 1..99: x > k)".repeat(150)),
            2,
            "parts times",
        ),
        ("choose x in 1..9", 2, "there is no `say`"),
        ("choose x in 1..9;repeat;say x > 1;end", 2, "give it a count"),
        (&format!("choose x in 1..9{}", ";say x > 0".repeat(201)), 2, "more than 200 `say` lines"),
    ] {
        let error = puzzle(text).invent(size, 1, &[]).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
    let pool = puzzle("choose x in 1..9;say x > 0;say x = 1").restricted(None, Some(1_000_000));
    let miss = pool.invent(3, 1, &[]).unwrap();
    assert!(!miss.is_sound() && miss.solution.answers.rows().len() == 1);
    assert!(miss.text.lines().next().unwrap().contains("only the nearest miss"));
    assert_eq!(miss.needs[0].is_needed(), Some(false));
}

#[test]
fn a_secret_is_the_answer_for_a_reader_who_is_not_told_it() {
    let pool = puzzle(
        "choose m in 1..12;choose d in 1..28;secretly m = 5 and d = 3;A sees m;B sees d;\
        say A knows that B does not know;say B knows;say A knows",
    );
    for seed in 0..8 {
        let new = pool.invent(10, seed, &[]).unwrap();
        assert!(new.is_sound() && !new.text.contains("secretly"), "{}", new.text);
        assert_eq!(crate::language::written(puzzle(&new.text).solve()), "5,3");
    }
}

#[test]
fn an_invented_birthday_needs_cheryls_trick() {
    let trick = " and A knows that B does not know";
    let pool = puzzle(&format!(
        "choose m in 1..12;choose d in 1..28;A sees m;B sees d;say A does not know{trick};\
         say (initially B does not know) and B knows;say A knows"
    ));
    for seed in 0..12 {
        let text = pool.invent(10, seed, &[]).unwrap().text;
        let answers = |text: &str| puzzle(text).solve().unwrap().answers;
        assert_ne!(answers(&text), answers(&text.replace(trick, "")), "{text}");
    }
}

#[test]
fn a_line_that_is_kept_may_be_needless() {
    let pool = puzzle("choose x in 1..4;;say x > 0;say x = 1");
    assert_eq!(pool.invent(3, 1, &[]).unwrap().needless[0].number, 3);
    assert!(pool.invent(2, 1, &[3]).unwrap().is_sound());
    assert_eq!(pool.invent(3, 1, &[2]).unwrap_err().hint, "the `say` lines are 3, 4");
}

#[test]
fn an_invention_keeps_the_story_and_the_words_whole() {
    let sentences = [
        "The prize must be found by Friday.",
        "Mr. Li has 365 cards.",
        "- See https://example.org.",
        "1. Heads is 1.",
    ];
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let [first, second, words] = [(); 3].map(|()| sentences[rng.usize(..sentences.len())]);
        let story = format!("# {first} {second}\n#\n# {second}\n");
        let pool = puzzle(&format!(
            "{story}choose a in 0..1  # \"{words}\";choose b in 0..1  # \"the other coin\";\
             where a + b < 9  # \"{first}\";where a >= 0;Ann sees a;say a + b = 2"
        ));
        let text = pool.invent(2, seed, &[]).unwrap().text;
        let after_the_list = format!(
            "}}  # \"{words} Here b stands for the other coin.\"\n\nwhere a + b < 9  # \"{first}\"\n\nAnn"
        );
        assert!(
            text.contains(&format!(".\n{story}choose")) && text.contains(&after_the_list),
            "{text}"
        );
    }
}
