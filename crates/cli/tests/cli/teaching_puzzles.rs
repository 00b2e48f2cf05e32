//! `puzzle` with `--solution`, `--sheet`, `--needed`, `--invent` and two sweeps.

use serde_json::json;

use crate::puzzles::puzzle;
use crate::{json, sumprod};

#[test]
fn the_classics_have_short_solutions() {
    let cheryl = puzzle("cheryl", "--solution").ok();
    let first = "at once with day = 18 or 19. So Albert cannot have month = May or June.";
    assert!(cheryl.lines().count() <= 34 && cheryl.contains(first), "{cheryl}");
    let text = puzzle("freudenthal", "--solution").ok();
    assert!(text.lines().count() <= 80, "{text}");
    for part in [
        "145 remain, in which Sam has x + y = 11, 17, 23, 27, 29, 35, 37, 41, 47 or 53.",
        "Sam would not know with x + y = 11, 23, 27, 29, 35, 37, 41, 47 or 53.",
        "17 fits only (4, 13).\n  - (2, 15) fell at line 11",
        "Line 11: With (4, 13), Pat would know, as x × y = 52 fits only (4, 13).\n  - (2, 26) fell",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    // The whole chain is told, as none of it is among the candidates.
    assert!(puzzle("bars", "--solution").ok().contains("(18, 2) fell at line 11 (round 1): Mark"));
    let group =
        &json(&puzzle("cheryl", "--solution --json").ok())["solution"]["stages"][0]["groups"][0];
    assert_eq!(
        (&group["count"], &group["cause"]["views"]["shown"]),
        (&json!(5), &json!([["May"], ["June"]]))
    );
}

#[test]
fn odd_dialogues_read_truly() {
    for (lines, expected) in [
        ("say A knows that B knows that x = 1", "y = 1 also fits (2, 1), where x = 1 is false."),
        ("C sees nothing\nsay C knows", "C would not know on seeing nothing, which fits (1, 1), "),
        ("say some(k in 1..2: A knows that y = k)", "for k = 1, A would not know that"),
        ("say y = 1\nA sees y\nask whether A knows", "\nA is now also told y.\n"),
        ("say x > 0\nsay previously x = 1", "x = 1 is false for (2, 1) and (2, 2)."),
    ] {
        let text = format!("choose x, y in 1..2\nA sees x\nB sees y\n{lines}");
        let out = sumprod("puzzle - --solution", &text).ok();
        assert!(out.contains(expected), "{out}");
    }
}

#[test]
fn a_users_text_is_no_markup_in_a_solution() {
    let text = "choose s in {'<b>', '`*`', 'a'}\n_A_ sees length(s)\nsay _A_ knows";
    let out = sumprod("puzzle - --solution", text).ok();
    assert!(
        out.contains(r"\_A\_ would not know with length(s) = 3, which fits “\<b>” and “\`\*\`”."),
        "{out}"
    );
}

#[test]
fn needed_tells_what_each_line_does() {
    let needed = |out: String| {
        json(&out)["needed"]
            .as_array()
            .unwrap()
            .iter()
            .map(|need| json!([need["line"], need["is_needed"]]))
            .collect::<Vec<_>>()
    };
    let expected = json!([[9, false], [10, true], [11, true], [12, true]]);
    assert_eq!(json!(needed(puzzle("freudenthal", "--needed --json").ok())), expected);
    let text = "choose x in 1..3\nsay x > 1\nsay previously x < 3";
    assert_eq!(
        json!(needed(sumprod("puzzle - --needed --json", text).ok())),
        json!([[2, null], [3, true]])
    );
    assert!(
        sumprod("puzzle - --needed", text)
            .ok()
            .contains("error on line 3: `previously` before any")
    );
    assert!(
        puzzle("bars", "--needed")
            .ok()
            .contains("Without it, the `repeat` never stops for (12, 8).")
    );
}

#[test]
fn an_invention_is_the_same_on_any_threads_and_a_miss_has_status_1() {
    let [one, two] =
        [1, 2].map(|n| puzzle("birthday-pool", &format!("--invent 10 --threads {n}")).ok());
    assert!(one == two && sumprod("puzzle -", &one).ok().contains("One answer"), "{one}");
    assert_eq!(json(&puzzle("birthday-pool", "--invent 10 --json").ok())["invention"]["text"], one);
    let miss = sumprod("puzzle - --invent 2", "choose x in 1..3\nsay x > 0");
    assert!(
        miss.fails(
            1,
            "has 2 answers, and does not need line 2 of the pool (`say x > 0`)\nhelp: the list may be too short for this dialogue, so ask for more"
        )
        .contains("nearest miss")
    );
    assert!(said("choose x in 1..4;say x > 0;say x = 1", "--invent 3").ends_with("add --keep 2\n"));
    puzzle("hats", "--invent 10").fails(2, "a pool must be bounded");
    puzzle("cheryl", "--seed 1").fails(2, "--invent");
}

#[test]
fn two_parameters_are_swept() {
    let text = "param A = 1\nparam B = 1\nchoose x in A..6 / B";
    let sweep = |options: &str| sumprod(&format!("puzzle - --sweep A=2..3 {options}"), text);
    let expected = "A = 2, B = 3: one answer, 2\nA = 3, B = 2: one answer, 3\n";
    assert_eq!(sweep("--sweep B=1..9 --unique").ok(), expected);
    assert_eq!(sweep("--unique").ok(), "No value gives exactly one answer.\n");
    assert_eq!(json(&sweep("--unique --json").ok()), json!({ "parameter": "A", "intervals": [] }));
    let out = sweep("--sweep B=-1..0 --json").fails(2, "with A = 2 and B = 0, division by zero");
    let intervals = json!([{ "outer": 2, "from": -1, "to": -1, "answers": [] }]);
    assert_eq!(
        json(&out),
        json!({ "outer_parameter": "A", "parameter": "B", "intervals": intervals })
    );
    sweep("--sweep A=1..2").fails(2, "A is swept twice");
    sweep("--sweep B=1..50001").fails(2, "at most 100000");
}

/// What `puzzle` says to a file whose lines end in semicolons, on both streams.
fn said(text: &str, options: &str) -> String {
    let run = sumprod(&format!("puzzle - {options}"), &text.replace(';', "\n"));
    run.out + &run.err
}

#[test]
fn a_stop_says_who_knows_what_and_since_when() {
    let text = "choose (a, c) in {(1,1), (1,2), (2,3)};secretly c = 1;A sees a;B sees nothing;C sees c;\
        repeat;say A does not know;say B does not know a and C does not know a;end";
    let expected = "    C has known that a = 1 since the start.\n    B has known that a = 1 since just before line 8 (round 1).\n";
    assert!(said(text, "").ends_with(expected), "{}", said(text, ""));
    assert_eq!(json(&said(text, "--json"))["at_stops"][0]["knowers"][0]["player"], "C");
}

#[test]
fn explanations_do_not_mislead() {
    let lost =
        "choose x in 1..3;A sees x / 2;say x != 2;say A knows;repeat;say x > 5;end;ask x > 0";
    let pair = "choose x, y in 1..3;A sees x;B sees y";
    let chain = "choose (x, y) in {(1,1), (1,2), (2,2), (2,3), (3,3)};A sees x;B sees y;\
        say B does not know;say A does not know;say B knows";
    for (text, options, expected) in [
        (lost, "--needed", "Line 3 is needed: say x != 2\n  Without it, 3 no longer reaches"),
        (&format!("{pair};say x > 0;say x > 5"), "--needed", "Line 4 cannot be judged"),
        (&format!("{pair};say x = y and B knows"), "", "those on line 4 come one after another"),
        (chain, "--solution", "fits only (1, 2).\n    - (1, 1) fell at line 4.\n"),
        (chain, "--solution", "## Check\n- Line 4: With (2, 2), B would not know"),
    ] {
        assert!(said(text, options).contains(expected), "{}", said(text, options));
    }
}

#[test]
fn hints_use_the_files_own_players() {
    for (line, hint) in [
        ("say Bo knows the numbers", "write `Bo knows` alone"),
        ("say Al knows Bo does not know", "`Al knows that Bo does not know`"),
        ("ask who knows", "`ask Al knows, Bo knows`"),
        ("say it is common knowledge that x > 1", "is common knowledge, so"),
        ("it is common knowledge that x > 1", "is common knowledge, so"),
        ("Bo: I do not know", "`say Bo does not know`"),
        ("let L = {1, 2};say L[1] = x", "`x in L` chooses from a list"),
        ("say Bo knew", "`initially Bo knows that"),
    ] {
        let said = said(&format!("choose x, y in 1..3;Al sees x;Bo sees y;{line}"), "");
        assert!(said.contains(hint) && !said.contains("Sam"), "{said}");
    }
}

#[test]
fn a_sheet_needs_an_answer_and_can_go_without_its_key() {
    assert_eq!(puzzle("gardner", "--sheet").fails(2, "no answer, so it gets no sheet"), "");
    let [whole, question] =
        ["", "--no-key"].map(|key| puzzle("gardner", &format!("--set N=62 --sheet {key}")).ok());
    assert!(question.contains("from 2 to 62") && !question.contains("13"), "{question}");
    assert!(whole.strip_prefix(&question).unwrap().starts_with("\n# Answer key"), "{whole}");
}

#[test]
fn a_chain_that_is_cut_outside_the_candidates_says_so() {
    let bars = puzzle("bars", "--why 12,8").ok();
    assert!(bars.contains("(18, 2) was dropped") && !bars.contains('…'), "{bars}");
    let long = "choose a, b in 1..;where abs(a - b) = 1;secretly a = 31 and b = 32;A sees a;B sees b;\
        repeat;say A does not know;say B does not know;end";
    assert!(said(long, "--why 31,32").trim_end().ends_with("Further reasons are left out."));
}

#[test]
fn an_invented_sheet_has_the_story_and_not_the_seed() {
    let new = puzzle("birthday-pool", "--invent 10").ok();
    let sheet = sumprod("puzzle - --sheet", &new).ok();
    assert!(sheet.starts_with("# Puzzle\n\nAlbert and Bernard want to know"), "{sheet}");
    assert!(!["seed", "line ", "\"", "`"].iter().any(|text| sheet.contains(text)), "{sheet}");
}

#[test]
fn words_that_their_line_has_outgrown_are_not_printed_and_the_line_is_named() {
    let hats = include_str!("../../../../puzzles/hats.puzzle").replace("a = 50", "a = 25");
    let note = "line 15 is printed literally, as its words say “50”";
    let sheet = sumprod("puzzle - --sheet --no-key --set N=60", &hats).fails(0, note);
    assert!(sheet.contains("A: I know that a = 25.") && !sheet.contains("50"), "{sheet}");
}
