//! `bench` on real processes. The judge's own tests hold its rules. No test here depends on how fast anything is.

use serde_json::{Value, json};
use sumprod::strategies;

use crate::programs::SOLUTION;
use crate::{Folder, Run};

/// Runs `sumprod bench uva` on the peers alone, with few tests.
fn bench(folder: &Folder, arguments: &str) -> Run {
    folder.sumprod(&format!("bench uva --strategy none --size 2..12 --runs 1 {arguments}"))
}

/// `--peer` for the example solution with this mistake.
fn peer(mistake: &str) -> String {
    let command = format!("'{}' uva {mistake}", SOLUTION.display());
    format!("--peer={}", shlex::try_quote(&command).unwrap())
}

/// What is at `pointer` in each program of a record.
fn of_each(record: &str, pointer: &str) -> Value {
    let record = crate::json(record);
    let programs = record["programs"].as_array().unwrap().iter();
    programs.map(|program| program.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn every_strategy_is_accepted_timed_and_judged_by_another() {
    let record = crate::json(
        &Folder::new().sumprod("bench uva --size 2..12 --sizes 40,1e1 --runs 3 --json").ok(),
    );
    let programs = record["programs"].as_array().unwrap();
    assert_eq!((&record["version"], programs.len()), (&json!(1), strategies::compiled().len()));
    for (program, strategy) in programs.iter().zip(strategies::compiled()) {
        assert_eq!(json!([program["name"], program["exponent"]]), json!([strategy.name(), null]));
        assert!(
            program["rank"].is_u64() && program["precheck"]["passed"] == record["tests"]["cases"]
        );
        assert!(program["start"]["seconds"].as_f64().unwrap() > 0.0);
        for (index, input) in ["10 2", "40 2"].into_iter().enumerate() {
            let result = &program["results"][index];
            assert_eq!(result["input"], input);
            assert_eq!(result["verdict"], if programs.len() > 1 { "ok" } else { "unchecked" });
            assert_ne!(result["judge"], strategy.name());
            assert_eq!(result["runs"].as_array().unwrap().len(), 3);
            // Wine tells no peak.
            assert!(result["bytes"].as_u64() > Some(100_000) || cfg!(windows));
        }
    }
}

#[test]
fn a_class_is_ranked_first_and_each_failure_is_told_once() {
    let folder = Folder::new();
    let peers = format!("{} {} --peer ./absent", peer("state"), peer(""));
    let names = "--name '<b>|\u{202e}' --name 张三 --name =1+1";
    let text = bench(&folder, &format!("--sizes 20 --save r.json {peers} {names}")).fails(1, "");
    assert_eq!(of_each(&folder.read("r.json"), "/rank"), json!([null, 1, null]));
    let lines = Vec::from_iter(text.lines());
    assert!(
        lines[1].starts_with("Ranked by CPU time on ") && lines[3].starts_with("rank"),
        "{text}"
    );
    assert!(lines[4].starts_with("   1  张三") && lines[6].ends_with("cannot start"), "{text}");
    for told_once in
        ["found:\n    2 1\n    2 0\nVerdict: wrong answer", "--batch 1", "cannot start ./absent"]
    {
        assert_eq!(text.matches(told_once).count(), 1, "{text}");
    }

    // Saved results give every output again.
    let load = "bench --load r.json --markdown t.md --csv t.csv --svg c.svg";
    assert_eq!(folder.sumprod(load).fails(1, ""), text);
    let markdown = folder.read("t.md");
    let row = "\n| - | \\<b\\>\\|\\\\u{202e} | wrong answer | 0 of 8 |";
    assert!(markdown.contains(row) && markdown.matches("wrong answer").count() == 1, "{markdown}");
    assert!(markdown.contains("} | 2 1<br>2 0 | case 2 (\\`2 0\\`)\\: the count is"), "{markdown}");
    assert!(folder.read("t.csv").contains(",0,8,\"2 1\n2 0\",\"case 2 (`2 0`): the count is"));
    assert!(folder.read("t.csv").contains("\r\n\"'=1+1\",peer,,,,cannot start,"));
    assert!(folder.read("t.csv").contains(",8,8,,\r\n"));
    let chart = folder.read("c.svg");
    assert!(chart.contains("(a) 张三") && !chart.contains("(b)"), "{chart}");
    assert!(chart.contains("the contest&apos;s range") && chart.contains("N, the upper bound"));
    folder.sumprod("bench --load r.json --csv r.json").fails(2, "would replace");
    folder.sumprod("bench bjoi --load r.json").fails(2, "results for uva");
}

#[test]
fn a_baseline_is_not_replaced_by_a_program_that_has_become_wrong() {
    let folder = Folder::new();
    let saved =
        bench(&folder, &format!("--sizes 20 --name a --json --save x.json {}", peer(""))).ok();
    assert_eq!(saved, folder.read("x.json"));
    let again = "--name a --threshold 10000 --baseline x.json --save x.json";
    let text = bench(&folder, &format!("{again} {}", peer("state"))).fails(1, "x.json is kept");
    assert!(text.contains("a is NOT ACCEPTED") && folder.read("x.json") == saved, "{text}");
    let text = bench(&folder, &format!("{again} {}", peer(""))).ok();
    assert!(
        text.contains("a is unchanged: of 2 ratios, none is over 10000 times the baseline"),
        "{text}"
    );
    let renewed = folder.read("x.json");
    assert_ne!(renewed, saved);
    let without_sizes = format!("{again} --sizes none {}", peer(""));
    bench(&folder, &without_sizes).fails(2, "x.json would lose the times on `20 2`");
    assert_eq!(folder.read("x.json"), renewed);
}

#[test]
fn a_users_input_is_read_as_people_save_it() {
    let folder = Folder::new();
    folder.write("batch.txt", "\u{feff}30 1\r\n\r\n30 0\r\n");
    let record = bench(&folder, &format!("--input batch.txt --json {0} {0}", peer(""))).ok();
    assert_eq!(of_each(&record, "/results/0/verdict"), json!(["ok", "ok"]));
    assert!(
        of_each(&record, "/results/0/input")[0].as_str().unwrap().starts_with("batch.txt (2 cases")
    );
    assert!(of_each(&record, "/name")[1].as_str().unwrap().ends_with(" (2)"));
}

#[test]
#[cfg(feature = "dp")]
fn the_results_of_every_release_serve_as_baselines() {
    for saved in crate::saved_results::RELEASED {
        let folder = Folder::new();
        folder.write("old.json", saved);
        let range = if saved.contains(r#""tests":"#) { "" } else { "--size 2..9" };
        let again = "--strategy dp --runs 1 --threshold 10000 --baseline old.json --save new.json";
        folder.sumprod(&format!("bench uva {range} {again}")).ok();
        let renewed = folder.read("new.json");

        let old = &of_each(saved, "/results/0")[0];
        let time = old.get("cpu_seconds").unwrap_or(&old["seconds"]);
        assert_eq!(&of_each(&renewed, "/results/0/baseline/seconds")[0], time);
    }
}

#[test]
fn the_growth_can_be_left_out() {
    let folder = Folder::new();
    let text = bench(&folder, &format!("--sizes none --name a --csv t.csv {}", peer(""))).ok();
    assert!(text.contains("   1  a ") && !text.contains("Growth"), "{text}");
    assert!(folder.read("t.csv").contains("\r\n\"a\",peer,1,12,\"the first tests ("));
}

#[test]
#[cfg(unix)]
fn the_verdict_stands_when_nobody_reads_it() {
    let bench =
        format!("bench uva --strategy none --size 2..12 --markdown /dev/stdout {}", peer("state"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(crate::BINARY);
    assert_eq!(
        command.args(shlex::split(&bench).unwrap()).stdout(writer).status().unwrap().code(),
        Some(1)
    );
}

#[test]
#[cfg(unix)]
fn the_ranking_comes_before_the_growth_and_is_mended_if_that_rejects_a_program() {
    let folder = Folder::new();
    // No test has this input. By then, the ranking has to be in the file.
    let script = "read -r x; [ \"$x\" = '12 77' ] && grep -q accepted out.txt && exit 3";
    folder.write("p.sh", &format!("{script}\n{{ echo \"$x\"; cat; }} | {:?} uva\n", *SOLUTION));
    folder.write("in.txt", "12 77\n");
    let bench = "sumprod bench uva --strategy none --size 2..12 --peer 'sh p.sh' --input in.txt";
    folder.shell(&format!("{bench} > out.txt")).fails(1, "");
    let text = folder.read("out.txt");
    let (before, after) = text.split_once("after the ranking was shown").unwrap();
    assert!(
        before.contains("1  sh p.sh  accepted") && after.contains("-  sh p.sh  crash"),
        "{text}"
    );
}

#[test]
#[cfg(unix)]
fn a_glob_names_programs_and_a_peer_is_no_strategy() {
    let (folder, name) = (Folder::new(), strategies::compiled().last().unwrap().name());
    for file in [name, "Ann Lee"] {
        folder.write(file, &format!("#!/bin/sh\n{:?} uva < a.in > a.out\n", *SOLUTION));
    }
    let bench = "chmod +x *; sumprod bench uva --strategy none --size 2..5 --sizes 20 --runs 1";
    let text = folder.shell(&format!("{bench} --files a.in,a.out *")).ok();
    assert!(
        text.contains(&format!("{name} (peer)  accepted")) && text.contains("Ann Lee"),
        "{text}"
    );
    folder.shell(&format!("{bench} --files a.in,a.out --peer ./*")).ok();
    // The shells of Windows leave a pattern to us.
    assert!(folder.shell(&format!("{bench} --files a.in,a.out 'A?n*'")).ok().contains("Ann Lee"));
}

#[test]
#[cfg(unix)]
fn what_cannot_be_done_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.write("p.sh", "");
    folder.write("other.json", r#"{"version": 1, "problem": "uva", "programs": []}"#);
    folder.write("later.json", r#"{"version": 2}"#);
    folder.write("cut.json", "{\"version\": 1,\n\"prog");
    for (arguments, cause) in [
        ("--sizes 10,000", "thousands separators"),
        ("--sizes none,10", "cannot go with a size"),
        ("--peer ./absent", "cannot start ./absent"),
        ("--peer 'cat < input'", "no shell"),
        ("--peer 'cat <in.txt'", "no shell"),
        ("--peer 'cat 2>&1'", "no shell"),
        ("--peer 'cat; true'", "no shell"),
        ("--peer '$HOME/sol'", "no shell"),
        ("--peer 'A=1 cat'", "no shell"),
        ("--peer '~/sol'", "no shell"),
        ("--peer cat --peer cat --name a", "once for each"),
        ("--peer cat --peer cat --name a --name a", "two programs are named `a`"),
        ("--strategy none,sparse", "cannot go with"),
        ("--threshold 0.5 --baseline old.json", "1 or more"),
        ("--baseline other.json", "has no strategy of this run to compare"),
        ("--baseline later.json", "version 2"),
        ("--baseline cut.json", "line 2"),
        ("--csv same --markdown same", "would replace"),
        ("./p.sh --csv p.sh", "would replace"),
        ("--peer 'sh ./p.sh' --svg p.sh", "would replace"),
        ("--peer 'sh -c \"./p.sh 1\"' --save p.sh", "would replace"),
        ("--csv absent/", "cannot write absent/"),
        ("--csv absent/.", "cannot write absent/"),
        ("--input absent.txt", "cannot open"),
        ("--save absent/results.json", "cannot write"),
        ("--save same --svg ./same", "would replace"),
    ] {
        assert_eq!(folder.sumprod(&format!("bench uva {arguments}")).fails(2, cause), "");
    }
}
