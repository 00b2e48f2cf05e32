//! What `bench --load` makes of saved results.

use serde_json::{Value, json};

use crate::Folder;

/// What each release has saved, from the earliest on.
pub const RELEASED: [&str; 6] = [
    include_str!("../saved/bench-version-1.json"),
    include_str!("../saved/with-prechecks.json"),
    include_str!("../saved/with-failures.json"),
    include_str!("../saved/with-tests.json"),
    include_str!("../saved/with-ranked-cases.json"),
    include_str!("../saved/merged.json"),
];

/// Shows saved results with these programs in every form, and joins them.
fn load(programs: Value) -> Result<String, String> {
    let folder = Folder::new();
    folder.write(
        "r.json",
        &json!({"version": 1, "problem": "uva", "programs": programs}).to_string(),
    );
    let run = folder.sumprod("bench --load r.json --csv r.csv --markdown r.md --svg r.svg");
    match run.status {
        0 | 1 => Ok(run.out + &["r.csv", "r.md", "r.svg"].map(|name| folder.read(name)).concat()),
        _ => Err(run.err),
    }
}

fn result(size: u32, verdict: &str) -> Value {
    let seconds = (verdict == "ok").then_some(0.5);
    let judge = seconds.map(|_| "dp");
    json!({"size": size, "input": format!("{size} 2"), "verdict": verdict, "seconds": seconds, "judge": judge})
}

#[test]
fn results_that_were_saved_without_failures_show_them_and_keep_their_ranks() {
    let right = result(10, "ok");
    let shown = load(json!([
        {"name": "a", "rank": 1, "results": [right, result(300, "wrong answer")]},
        {"name": "b", "results": [right, result(200, "time limit")]},
        {"name": "c", "results": [right], "precheck": {"cases": 80, "passed": 0}},
    ]));
    let shown = shown.unwrap();
    for row in [
        "| 1 | a | accepted |",
        "| - | b | time limit |",
        "| b | 200 2 | time limit |",
        "| c | some of the tests | it passed 0 of 80 cases, and was too slow",
    ] {
        assert!(shown.contains(row), "{shown}");
    }
}

#[test]
fn the_results_of_every_release_load_whole_with_their_ranks() {
    /// Whether `new` has all that `old` has, apart from what only told one run from another.
    fn holds(new: &Value, old: &Value) -> bool {
        match (new, old) {
            (_, Value::Object(fields)) => fields.iter().all(|(key, old)| {
                let is_of_a_run = ["run", "yardstick"].contains(&key.as_str());
                old.is_null() || is_of_a_run || holds(&new[key], old)
            }),
            (Value::Array(new), Value::Array(old)) => {
                new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
            }
            _ => new == old,
        }
    }
    for (saved, status) in RELEASED.into_iter().zip([0, 1, 1, 1, 1, 1]) {
        let folder = Folder::new();
        folder.write("r.json", saved);
        let loaded = folder.sumprod("bench --load r.json --json").fails(status, "");
        assert!(holds(&crate::json(&loaded), &crate::json(saved)), "{saved}\n{loaded}");
        folder.write("again.json", &loaded);
        let shown = |name| folder.sumprod(&format!("bench --load {name}")).fails(status, "");
        assert_eq!(shown("again.json"), shown("r.json"));
    }
}

#[test]
fn a_failure_on_the_first_timed_input_is_in_the_markdown() {
    let shown = load(json!([{"name": "a", "results": [result(300, "crash")]}])).unwrap();
    assert!(shown.contains("| program | 300 2 |\n|---|--:|\n| a | crash |"), "{shown}");
}

#[test]
fn the_chart_keeps_a_name_as_text() {
    let shown = load(json!([{"name": "<b>&", "results": [result(10, "ok"), result(20, "ok")]}]));
    let shown = shown.unwrap();
    let chart = roxmltree::Document::parse(&shown[shown.find("<svg").unwrap()..]).unwrap();
    assert!(chart.descendants().any(|node| node.text().is_some_and(|t| t.trim() == "(a) <b>&")));
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("circle")).count(), 2);
}

#[test]
fn no_damage_to_saved_results_reaches_the_terminal() {
    fn leaves(value: &Value, path: String) -> Vec<String> {
        let below =
            |key: &dyn ToString, value| leaves(value, format!("{path}/{}", key.to_string()));
        match value {
            Value::Array(items) => {
                items.iter().enumerate().flat_map(|(i, v)| below(&i, v)).collect()
            }
            Value::Object(fields) => fields.iter().flat_map(|(key, v)| below(key, v)).collect(),
            _ => vec![path],
        }
    }
    let mut timed = result(10, "ok");
    let more = json!({"spread": 0.1, "cpu_seconds": 0.1, "cpu_runs": [0.1, 0.2], "judge": "dp", "baseline": {"seconds": 1, "slower": false, "ratio": 1, "ratio_range": [1, 1]}});
    timed.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let failed = json!({"size": 20, "input": "20 2", "verdict": "crash", "detail": "ouch"});
    let tests = json!({"cpu_seconds": 1, "slowest_seconds": 1, "bytes": 9, "yardstick": 1});
    let programs = json!([{"name": "a", "kind": "peer", "exponent": 2, "tests": tests, "ranked": timed, "run": 1, "ratio": 1, "ratio_range": [1, 1], "start": timed, "results": [timed, failed]}]);
    assert!(load(programs.clone()).is_ok());
    for path in leaves(&programs, String::new()) {
        for damage in [json!(1e308), json!(0), json!("\x1b[2J\u{9b}")] {
            let mut damaged = programs.clone();
            *damaged.pointer_mut(&path).unwrap() = damage;
            let (Ok(shown) | Err(shown)) = load(damaged);
            let is_clean = !shown.contains(['\x1b', '\u{9b}']) && !shown.contains("panicked");
            let huge = ["inf", "NaN", "00000000000000000000"];
            assert!(is_clean && !huge.iter().any(|text| shown.contains(text)), "{path}: {shown}");
        }
    }
}

#[test]
fn a_spreadsheet_keeps_every_name_as_text() {
    let values = [
        "TRUE", " false", "May 5", "5-Sept", "1 pm", "(5)", "$5", "1 1/2", "1e5", "#N/A", "5月5日",
    ];
    let texts = ["Ann", "May", "./a.out", "python3 ben.py", "Team 1", "v1", "dp2", "mary2"];
    let program = |name| json!({"name": name, "results": [result(10, "ok")]});
    let shown = load(values.iter().chain(&texts).map(program).collect()).unwrap();
    let marked = values.map(|name| format!("\n\"'{name}\",peer,,10,\"10 2\","));
    for row in marked.into_iter().chain(texts.map(|name| format!("\n\"{name}\","))) {
        assert!(shown.contains(&row), "{row} in {shown}");
    }
    // The marks on the chart must not look like ranks.
    assert!(shown.contains("(c) May 5"), "{shown}");
}
