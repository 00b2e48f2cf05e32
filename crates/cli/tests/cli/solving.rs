use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;
use sumprod::strategies;

use crate::{BINARY, sumprod};

const SAMPLE: &str = "3\n2 5\n3 6\n3 10\n";

#[test]
fn answers_as_text_and_json() {
    for (arguments, input, expected) in [
        ("uva", "10 4\n10 1000000000000\n", "3\n2 5\n3 6\n3 10\n0\n"),
        ("uva -", "", ""),
        ("uva", "10\n4\n", SAMPLE),
        ("bjoi", "5\nBob\n2\n", "6 10\n"),
        ("bjoi", "5 Bob 2\n200 bob 15", "6 10\nnone\n"),
        ("solve --max 10 --distinct --says NNNNY", "", SAMPLE),
        ("solve --max 99 --first Product --says 14ny", "", "1\n77 84\n"),
        ("solve --max 10 --says 0N --count", "", "55\n"),
        ("solve --says YNN", "", "0\n"),
        ("solve --min 0 --says Y --json", "", "{\"count\":2,\"pairs\":[[0,0],[0,1]]}\n"),
        ("solve --min 0 --says Y --json --count", "", "{\"count\":2}\n"),
        ("uva --json", "2 0", "{\"n\":2,\"m\":0,\"count\":1,\"pairs\":[[1,2]]}\n"),
        ("bjoi --json", "5 bob 2", "{\"s\":5,\"first\":\"Bob\",\"t\":2,\"pair\":[6,10]}\n"),
        ("bjoi --json", "1 alice 12", "{\"s\":1,\"first\":\"Alice\",\"t\":12,\"pair\":null}\n"),
    ] {
        assert_eq!(sumprod(arguments, input).ok(), expected, "{arguments}");
    }
}

#[test]
fn a_strategy_works_or_names_its_feature() {
    for name in strategies::NAMES {
        let run = sumprod(&format!("uva --strategy {name}"), "10 4");
        if strategies::by_name(name).is_ok() {
            assert_eq!(run.ok(), SAMPLE);
        } else {
            run.fails(2, &format!("feature `{name}`"));
        }
    }
}

#[test]
fn errors_have_status_2_and_keep_earlier_answers() {
    assert_eq!(sumprod("uva", "10 4\n10\n10 4").fails(2, "line 2: expected 2 values"), SAMPLE);
    assert_eq!(sumprod("uva", "10 4\n5000000 1").fails(2, "line 2: the upper bound"), SAMPLE);
    assert_eq!(sumprod("uva", "1\n10 4\n").fails(2, "line 1"), "");
    sumprod("uva no-such-file", "").fails(2, "cannot open no-such-file");
    sumprod("uva --strategy magic", "").fails(2, "naive, dp, bitset");
    sumprod("solve --says NN", "").fails(2, "an upper bound with --max");
    sumprod("solve --max 9 --says maybe", "").fails(2, "'m' is neither N nor Y");
    sumprod("solve --min 9 --max 3 --says Y", "").fails(2, "holds no pair");
}

#[test]
#[cfg(all(feature = "bitset", feature = "sparse"))]
fn threads_never_change_the_output() {
    let input = "300000 3\n1500 1\n";
    assert_eq!(sumprod("uva --threads 1", input).ok(), sumprod("uva --threads 4", input).ok());
}

#[test]
fn compare_times_every_strategy_that_can_answer() {
    let table = sumprod("compare solve --max 10 --distinct --says 4NY", "").out;
    assert!(strategies::compiled().iter().all(|strategy| table.contains(strategy.name())));
    sumprod("compare uva", "5000000 1").fails(2, "too large");
    sumprod("compare bjoi", "").fails(2, "no cases");
}

#[test]
fn compare_claims_agreement_only_for_cases_with_two_answers() {
    let has_reference = strategies::compiled().len() > 1;
    let sample = sumprod("compare uva", "10 4");
    assert_eq!(sample.out.contains("The answers agree."), has_reference);
    assert_eq!(sample.status, if has_reference { 0 } else { 2 });
    if strategies::compiled().len() < strategies::NAMES.len() {
        return;
    }
    // Only `sparse` takes the second case.
    let cases = "10 4\n100000 4";
    let table = sumprod("compare uva", cases).fails(2, "");
    assert!(table.contains("1 of 2 cases went unchecked") && !table.contains("agree"), "{table}");
    assert!(table.contains("for 1 of 2 cases"), "{table}");

    let report = crate::json(&sumprod("compare uva --json", cases).fails(2, ""));
    assert_eq!(json!([report["agree"], report["cases"], report["unchecked"]]), json!([null, 2, 1]));
    let strategies = report["strategies"].as_array().unwrap();
    let dp = strategies.iter().find(|strategy| strategy["name"] == "dp").unwrap();
    assert_eq!(json!([dp["seconds"], dp["skipped"], dp["answered"]]), json!([null, 1, 1]));
    assert!(dp["answered_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(crate::json(&sumprod("compare uva --json", "10 4").ok())["agree"], true);
}

#[test]
fn reads_a_named_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}10,4\r\n").unwrap();
    assert_eq!(sumprod(&format!("uva {:?}", file.path()), "").ok(), SAMPLE);
}

#[test]
fn every_command_has_help_with_examples() {
    for command in
        ["uva", "bjoi", "solve", "explain", "compare", "bench", "stress", "check", "gen", "puzzle"]
    {
        let help = sumprod(&format!("{command} --help"), "").ok();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("sumprod {command}")));
        let summary = help.lines().next().unwrap();
        assert!(sumprod("--help", "").ok().contains(summary), "{summary}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(sumprod("completions bash", "").ok().contains("--distinct"));
}

fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_typed_line_is_answered_before_the_input_ends() {
    let mut child = spawn("bjoi");
    let (sender, answers) = mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    for (typed, answer) in [("5 Bob 2\n\n", "6 10"), ("2 Alice 3\r", "4 4")] {
        child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["solve --max 900 --says N", "solve --max 900 --says N --json", "uva"] {
        let mut child = spawn(arguments);
        child.stdin.take().unwrap().write_all("200 1\n".repeat(50).as_bytes()).unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}
