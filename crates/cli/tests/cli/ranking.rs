//! Which programs `bench` ranks, and how each output says so. These tests need no shell.

use serde_json::{Value, json};

use crate::Folder;
use crate::programs::{SOLUTION, UNRULY};

/// A command that is a right solution, except that it does `behaviour` on `input`.
fn unruly(behaviour: &str, input: &str) -> String {
    format!("'{}' {behaviour} on '{input}' '{}' uva", UNRULY.display(), SOLUTION.display())
}

/// Runs `bench` on these peers alone, and writes every output. Gives the status and the programs.
fn bench(folder: &Folder, peers: &[String], options: &str) -> (i32, Value) {
    let peers = peers.iter().map(|peer| format!(" --peer={}", shlex::try_quote(peer).unwrap()));
    let run = folder.sumprod(&format!(
        "bench uva --strategy none --runs 1 --save r.json --csv r.csv --markdown r.md --svg r.svg {options}{}",
        String::from_iter(peers)
    ));
    assert_eq!(run.err, "");
    folder.write("r.txt", &run.out);
    (run.status, crate::json(&folder.read("r.json"))["programs"].clone())
}

#[test]
#[cfg(unix)]
fn a_failure_costs_the_rank_just_if_the_judge_could_meet_it() {
    let failures = [
        ("silent", "wrong answer", "--time-limit 60"),
        ("crash", "crash", "--time-limit 60"),
        ("hang", "time limit", "--time-limit 3"),
        ("hog", "memory limit", "--time-limit 60 --memory-limit 100"),
    ];
    for (behaviour, verdict, limits) in failures {
        for input in ["2 0", "batch", "300 2"] {
            let (folder, peer) = (Folder::new(), unruly(behaviour, input));
            let options = format!("--sizes 20,300,400 {limits}");
            let (status, programs) = bench(&folder, std::slice::from_ref(&peer), &options);
            let (program, is_past_the_range) = (&programs[0], input == "300 2");
            assert_eq!(program["rank"] == 1, is_past_the_range, "{program}");

            // Only a fault on one legal case costs the times. A wrong one fails the run anywhere.
            let is_broken = input == "2 0" && ["wrong answer", "crash"].contains(&verdict);
            let is_wrong = is_past_the_range && verdict == "wrong answer";
            assert_eq!(program["results"][0]["seconds"].is_null(), is_broken, "{program}");
            assert_eq!(status, i32::from(is_broken || is_wrong), "{program}");
            if is_past_the_range {
                assert_eq!(program["results"][1]["verdict"], verdict);
                continue;
            }
            assert_eq!(program["failure"]["verdict"], verdict);
            let reason =
                format!("{verdict} on {}", if input == "batch" { "a batch" } else { input });
            for output in ["r.txt", "r.csv", "r.md", "r.svg"].map(|name| folder.read(name)) {
                assert!(output.contains(&reason), "{output}");
            }
        }
    }
}

#[test]
fn a_judge_that_sends_one_case_accepts_a_program_that_reads_one() {
    let (folder, peers) = (Folder::new(), [unruly("silent", "batch"), unruly("crash", "2 0")]);
    let options = "--batch 1 --sizes 20 --time-limit 60 --peer ./absent";
    let (status, programs) = bench(&folder, &peers, options);
    let outcomes =
        [0, 1, 2].map(|i| json!([programs[i]["rank"], programs[i]["failure"]["verdict"]]));
    assert_eq!(
        json!([status, outcomes]),
        json!([1, [[null, "cannot start"], [1, null], [null, "crash"]]])
    );
    assert!(folder.read("r.txt").contains("cannot start ./absent"));
    assert!(
        !folder.read("r.txt").contains("exponent") && !folder.read("r.md").contains("exponent")
    );
    assert!(folder.read("r.svg").contains("N, the upper bound"));
}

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
    json!({"size": size, "input": format!("{size} 2"), "verdict": verdict, "seconds": seconds})
}

#[test]
fn results_that_were_saved_without_failures_are_ranked_by_the_same_rule() {
    let right = result(10, "ok");
    let shown = load(json!([
        {"name": "a", "results": [right, result(300, "wrong answer")]},
        {"name": "b", "results": [right, result(200, "time limit")]},
        {"name": "c", "results": [right], "precheck": {"cases": 80, "passed": 0}},
    ]));
    let shown = shown.unwrap();
    for row in ["| a | 1 |", "| b | none: time limit on 200 2 |", "| c | none: passed only 0 of 80"]
    {
        assert!(shown.contains(row), "{shown}");
    }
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
    let more = json!({"spread": 0.1, "cpu_seconds": 0.1, "judge": "dp", "baseline": {"seconds": 1, "slower": false}});
    timed.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let failed = json!({"size": 20, "input": "20 2", "verdict": "crash", "detail": "ouch"});
    let programs = json!([{"name": "a", "kind": "peer", "exponent": 2, "start": timed, "results": [timed, failed]}]);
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
    let texts = ["Ann", "May", "./a.out", "python3 ben.py", "Team 1"];
    let program = |name| json!({"name": name, "results": [result(10, "ok")]});
    let shown = load(values.iter().chain(&texts).map(program).collect()).unwrap();
    let marked = values.map(|name| format!("\n\"'{name}\",,1,10,\"10 2\","));
    for row in marked.into_iter().chain(texts.map(|name| format!("\n\"{name}\","))) {
        assert!(shown.contains(&row), "{row} in {shown}");
    }
    // The marks on the chart must not look like ranks.
    assert!(shown.contains("(c) May 5"), "{shown}");
}
