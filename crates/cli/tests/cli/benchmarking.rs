//! `bench`. No test here depends on how fast anything is.

#![cfg(unix)]

use serde_json::{Value, json};
use sumprod::strategies;

use crate::programs::{SOLUTION, UNRULY};
use crate::{Folder, Run};

/// Runs `sumprod bench` on the peers alone, or without any on one strategy. The scripts here read one case.
fn bench(folder: &Folder, arguments: &str) -> Run {
    let has_peer = arguments.contains("--peer");
    let strategy = if has_peer { "none" } else { strategies::compiled().last().unwrap().name() };
    let limit = if arguments.contains("--time-limit") { "" } else { "--time-limit 60" };
    folder.shell(&format!("sumprod bench {arguments} --strategy {strategy} {limit} --batch 1"))
}

/// These fields of each result of the last program.
fn last_results(record: &str, fields: &[&str]) -> Value {
    let record = crate::json(record);
    let results = &record["programs"].as_array().unwrap().last().unwrap()["results"];
    let chosen = |result: &Value| Value::from_iter(fields.iter().map(|&name| result[name].clone()));
    results.as_array().unwrap().iter().map(chosen).collect()
}

#[test]
fn every_strategy_is_timed_and_judged_by_another() {
    let run = Folder::new().shell("sumprod bench uva --sizes 40,10 --time-limit 60 --json");
    let record = crate::json(&run.ok());
    let programs = record["programs"].as_array().unwrap();
    assert_eq!((&record["version"], programs.len()), (&json!(1), strategies::compiled().len()));
    for (program, strategy) in programs.iter().zip(strategies::compiled()) {
        assert_eq!(json!([program["name"], program["exponent"]]), json!([strategy.name(), null]));
        assert!(program["rank"].is_u64() && program["precheck"]["passed"] == 300);
        assert!(program["start"]["seconds"].as_f64().unwrap() > 0.0);
        for (index, input) in ["10 2", "40 2"].into_iter().enumerate() {
            let result = &program["results"][index];
            assert_eq!(result["input"], input);
            assert_eq!(result["verdict"], if programs.len() > 1 { "ok" } else { "unchecked" });
            assert_ne!(result["judge"], strategy.name());
            assert!(result["runs"].as_array().unwrap().len() >= 3);
            assert!(result["seconds"].as_f64().unwrap() > 0.0);
            assert!(result["bytes"].as_u64().unwrap() > 100_000);
        }
    }
}

#[test]
fn every_run_is_judged_and_not_only_the_first() {
    let folder = Folder::new();
    let is_third = "[ $n = 222 ] && echo >> runs && [ $(wc -l < runs) = 3 ]";
    folder.write(
        "flaky",
        &format!("read n m; {is_third} && echo 0 || echo $n $m | {:?} uva", *SOLUTION),
    );
    let record = bench(&folder, "uva --sizes 222 --json --peer 'sh flaky'").fails(1, "");
    assert_eq!(last_results(&record, &["verdict", "seconds"]), json!([["wrong answer", null]]));
}

#[test]
fn unruly_peers_get_their_verdicts_and_leave_nothing_behind() {
    let folder = Folder::new();
    for (behaviour, limit, verdict) in
        [("hang", 0.2, "time limit"), ("flood-out", 60.0, "output limit"), ("crash", 60.0, "crash")]
    {
        let peer = format!("--peer '{:?} {behaviour}' --time-limit {limit}", *UNRULY);
        let record = bench(&folder, &format!("uva --sizes 10,20 --json {peer}"));
        let record = record.fails(i32::from(behaviour != "hang"), "");
        assert_eq!(last_results(&record, &["verdict", "seconds"]), json!([[verdict, null]]));
    }
    // It leaves two processes behind when it is timed, and answers only then.
    let forks = format!("[ $n = 222 ] && {:?} fork ids", *UNRULY);
    folder.write("forks", &format!("read n m; {forks}; echo $n $m | {:?} uva", *SOLUTION));
    bench(&folder, "uva --sizes 222 --runs 1 --peer 'sh forks'").ok();
    let ids = folder.read("ids");
    assert!(ids.lines().count() >= 4, "{ids}");
    assert!(ids.lines().all(|id| !std::path::Path::new("/proc").join(id).exists()), "{ids}");
}

#[test]
fn a_peer_with_a_strategys_name_is_still_a_peer() {
    let (folder, name) = (Folder::new(), strategies::compiled().last().unwrap().name());
    folder.write(name, &format!("#!/bin/sh\n{:?} uva < a.in > a.out\n", *SOLUTION));
    folder.shell(&format!("chmod +x {name}")).ok();
    let arguments = format!("uva --sizes 20 --peer ./{name} --json");
    let record = bench(&folder, &format!("{arguments} --files a.in,a.out")).ok();
    assert_eq!(last_results(&record, &["verdict", "judge"]), json!([["ok", name]]));
    assert!(bench(&folder, &arguments).fails(1, "").contains("name them with --files"));
}

#[test]
fn inputs_have_answers_or_are_refused() {
    let folder = Folder::new();
    folder.write("p.sh", "");
    // `2 2` answers 0.
    let record = bench(&folder, "uva --sizes 2,1e1 --json").ok();
    assert_eq!(last_results(&record, &["input"]), json!([["2 0"], ["10 2"]]));
    for (arguments, cause) in [
        ("uva --sizes 10 --turns 50", "is empty"),
        ("uva --sizes 1", "at least 2"),
        ("uva --sizes 10,000", "thousands separators"),
        ("uva --sizes 60000 --turns 1", "too long to judge"),
        ("bjoi --turns 1", "at least 2"),
        ("uva --peer ./absent", "cannot start ./absent"),
        ("uva --peer 'cat < input'", "no shell"),
        ("uva --peer 'cat <in.txt'", "no shell"),
        ("uva --peer 'cat 2>&1'", "no shell"),
        ("uva --peer 'cat; true'", "no shell"),
        ("uva --peer '$HOME/sol'", "no shell"),
        ("uva --peer 'A=1 cat'", "no shell"),
        ("uva --peer '~/sol'", "no shell"),
        ("uva --peer cat --peer cat --name a", "once for each"),
        ("uva --peer cat --peer cat --name a --name a", "two programs are named `a`"),
        ("uva --strategy none", "cannot go with"),
        ("uva --threshold 0.5 --baseline old.json", "1 or more"),
        ("uva --csv same --markdown same", "would replace"),
        ("uva --peer ./p.sh --csv p.sh", "would replace"),
        ("uva --peer 'sh ./p.sh' --svg p.sh", "would replace"),
        ("uva --peer 'sh -c \"./p.sh 1\"' --save p.sh", "would replace"),
        ("uva --csv absent/", "cannot write absent/"),
        ("uva --csv absent/.", "cannot write absent/"),
        ("uva --input absent.txt", "cannot open"),
        ("uva --save absent/results.json", "cannot write"),
        ("uva --save same --svg ./same", "would replace"),
    ] {
        assert_eq!(bench(&folder, arguments).fails(2, cause), "");
    }
}

#[test]
fn sizes_grow_until_each_program_drops_out() {
    let folder = Folder::new();
    folder.write("small", &format!("read n m; [ $n -le 200 ] && echo $n $m | {:?} uva", *SOLUTION));
    let options = "--strategy none --turns 6 --batch 1 --runs 1 --json --time-limit 600";
    let record = folder.shell(&format!("sumprod bench uva --peer 'sh small' {options}")).ok();
    let results = last_results(&record, &["size", "verdict"]);
    let (last, earlier) = results.as_array().unwrap().split_last().unwrap();
    assert!(last[0].as_u64() > Some(200) && last[1] == "crash", "{results}");
    assert!(!earlier.is_empty() && earlier.iter().all(|result| result[1] == "ok"), "{results}");
    // A crash past the contest's range does not make a solution wrong.
    assert_eq!(crate::json(&record)["programs"][0]["rank"], 1);
}

#[test]
fn the_chart_keeps_a_command_as_text() {
    let folder = Folder::new();
    folder.write("<b>&", &format!("{:?} uva", *SOLUTION));
    bench(&folder, "uva --sizes 10,20 --peer 'sh \"<b>&\"' --svg chart.svg").ok();
    let chart = folder.read("chart.svg");
    let chart = roxmltree::Document::parse(&chart).unwrap();
    assert!(
        chart.descendants().any(|node| node.text().is_some_and(|t| t.trim() == "(a) sh \"<b>&\""))
    );
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("circle")).count(), 2);
}

#[test]
fn a_baseline_fails_the_run_only_for_a_program_that_has_fallen_behind() {
    let folder = Folder::new();
    folder.write(
        "peer",
        &format!("read n m; [ $n = 20 ] && sleep 0.02; echo $n $m | {:?} uva", *SOLUTION),
    );
    let saved = bench(&folder, "uva --sizes 20 --peer 'sh peer' --json --save old.json").ok();
    assert_eq!(saved, folder.read("old.json"));
    let again = |peer_seconds: f64| {
        let mut record = crate::json(&saved);
        record["programs"][0]["results"] =
            json!([{"size": 20, "seconds": peer_seconds, "bytes": null, "verdict": "ok"}]);
        folder.write("old.json", &format!("\u{feff}{record:#}\r\n"));
        bench(&folder, "uva --peer 'sh peer' --baseline old.json")
    };
    assert!(again(1e3).ok().contains("sh peer is no slower than the baseline"));
    assert!(again(1e-4).fails(1, "").contains("sh peer is SLOWER"));
    folder.write("peer", "exit 3");
    assert!(again(1e3).fails(1, "").contains("crash"));
}

#[test]
fn a_baseline_that_compares_nothing_is_an_error() {
    let folder = Folder::new();
    bench(&folder, "uva --sizes 20 --save old.json").ok();
    folder.write("other.json", r#"{"version": 1, "programs": []}"#);
    folder.write("later.json", r#"{"version": 2}"#);
    folder.write("cut.json", "{\"version\": 1,\n\"prog");
    for (arguments, cause) in [
        ("uva --baseline old.json --sizes 30", "no times for these inputs"),
        ("uva --baseline old.json --turns 3", "no times for these inputs"),
        ("bjoi --baseline old.json", "results for uva"),
        ("uva --baseline other.json", "no times for these programs"),
        ("uva --baseline later.json", "version 2"),
        ("uva --baseline cut.json", "line 2"),
    ] {
        assert_eq!(bench(&folder, arguments).fails(2, cause), "");
    }
}

#[test]
#[cfg(feature = "dp")]
fn results_that_version_1_saved_still_open() {
    let folder = Folder::new();
    folder.write("old.json", include_str!("../saved/bench-version-1.json"));
    let run = folder.shell("sumprod bench uva --strategy dp --baseline old.json --json");
    let saved = last_results(&folder.read("old.json"), &["seconds"]);
    assert_eq!(last_results(&run.out, &["baseline"])[0][0]["seconds"], saved[0][0]);
}

/// The `field` of each program.
fn of_each(record: &str, field: &str) -> Value {
    crate::json(record)["programs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one[field].clone())
        .collect()
}

#[test]
fn a_class_is_tested_ranked_and_tabled() {
    let folder = Folder::new();
    let solve = format!("echo $n $m | {:?} uva", *SOLUTION);
    folder.write("right", &format!("read n m; {solve}"));
    folder.write("small", &format!("read n m; [ $n -le 200 ] && {solve}"));
    folder.write("shallow", &format!("read n m; [ $m -ge 12 ] && echo 0 || {solve}"));
    let peers = "--peer 'sh small' --name '=1+1' --peer 'sh shallow' --name '<b>|\u{202e}' --peer 'sh right' --name 张三";
    let options = "--strategy none --sizes 20,210 --batch 1 --runs 2 --time-limit 60 --save r.json";
    let text = folder.shell(&format!("sumprod bench uva {options} {peers}")).fails(1, "");
    let record = folder.read("r.json");
    assert_eq!(of_each(&record, "rank"), json!([2, null, 1]));
    let results = of_each(&record, "results");
    assert_eq!(results[1].as_array().unwrap().len(), 1);
    assert!(results[1][0]["input"].as_str().unwrap().ends_with(" 12"), "{}", results[1]);
    assert!(results[1][0]["seconds"].is_null() && results[2][0]["cpu_seconds"].is_f64());
    assert_eq!(results[2][0]["runs"].as_array().unwrap().len(), 2);
    let ranking = Vec::from_iter(text.lines().rev().skip(1).take(2));
    assert!(
        ranking[1].starts_with("   1  张三          210 2")
            && ranking[0].starts_with("   2  =1+1          20 2"),
        "{text}"
    );

    // Saved results give every output again, with none of the programs there.
    let load = "rm right small shallow; sumprod bench --load r.json --markdown t.md --csv t.csv --svg c.svg";
    assert!(
        folder.shell(load).fails(1, "").ends_with(&text[text.find("rank  program").unwrap()..])
    );
    assert!(
        folder.read("t.md").contains("\n| \\<b\\>\\|\\\\u{202e} | none: wrong answer on "),
        "{}",
        folder.read("t.md")
    );
    assert!(folder.read("t.csv").contains("\r\n\"'=1+1\",peer,2,20,\"20 2\",ok,"));
    assert!(folder.read("c.svg").contains("(no rank: wrong answer on"));
    folder.shell("sumprod bench --load r.json --csv r.json").fails(2, "would replace");
    folder.shell("sumprod bench bjoi --load r.json").fails(2, "results for uva");
}

#[test]
fn a_users_input_is_checked_as_a_whole() {
    let folder = Folder::new();
    folder.write("batch.txt", "\u{feff}30 1\r\n\r\n30 0\r\n");
    let peers =
        format!("--peer '{0:?} uva' --peer '{0:?} uva' --peer '{0:?} uva state'", *SOLUTION);
    let record =
        bench(&folder, &format!("uva --input batch.txt --runs 1 --json {peers}")).fails(1, "");
    assert_eq!(last_results(&record, &["size", "verdict"]), json!([[30, "wrong answer"]]));
    assert_eq!(of_each(&record, "results")[0][0]["verdict"], "ok");
    assert!(of_each(&record, "name")[1].as_str().unwrap().ends_with("uva (2)"));

    bench(&folder, "uva --input batch.txt --runs 1 --save old.json").ok();
    let again = "uva --input batch.txt --baseline old.json --threshold 10000";
    assert!(bench(&folder, again).ok().contains("no slower than the baseline"));
    folder.write("batch.txt", "30 1\n30 2\n");
    bench(&folder, again).fails(2, "no times for these inputs");
}

#[test]
fn a_closed_pipe_ends_the_measuring() {
    let folder = Folder::new();
    let wait = "[ $n = 222 ] && until [ -e closed ]; do sleep 0.01; done";
    folder.write(
        "logs",
        &format!("read n m; echo $n >> sizes; {wait}; echo $n $m | {:?} uva", *SOLUTION),
    );
    let command = "sumprod bench uva --strategy none --peer 'sh logs' --sizes 222,333 --batch 1 --runs 1 --time-limit 60";
    folder.shell(&format!("{command} | (exec <&-; touch closed)")).ok();
    assert!(folder.read("sizes").contains("222") && !folder.read("sizes").contains("333"));
}
