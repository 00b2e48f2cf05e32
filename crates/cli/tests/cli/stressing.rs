//! `stress`.

use std::fs;

use serde_json::json;

use crate::programs::{SOLUTION, UNRULY};
use crate::sumprod;

/// The options, with a time limit that a busy machine cannot reach.
fn stress(problem: &str, options: &str, mistake: &str) -> crate::Run {
    sumprod(
        &format!(
            "stress {problem} --time-limit 60 {options} -- {:?} {problem} {mistake}",
            *SOLUTION
        ),
        "",
    )
}

#[test]
fn a_right_solution_passes() {
    for (problem, options) in [("uva", ""), ("bjoi", ""), ("uva", "--batch 25 --seed 5")] {
        assert!(stress(problem, options, "").ok().starts_with("Passed 300 cases"));
    }
    assert!(
        stress("uva", "--all --size 2..9 --turns 0..4", "").ok().starts_with("Passed 40 cases")
    );
}

#[test]
fn each_usual_mistake_is_caught_and_shrunk() {
    for (problem, options, mistake, input) in [
        ("uva", "", "equal", "2 0"),
        ("uva", "", "first", "4 0"),
        ("uva", "", "range", "200 0"),
        ("uva", "--batch 10", "state", "2 1\n    2 0"),
        ("bjoi", "", "equal", "1 Alice 2"),
        ("bjoi", "", "first", "1 Alice 2"),
        ("bjoi", "", "range", "190 Alice 4"),
        ("bjoi", "", "second-know", "10 Bob 2"),
        ("bjoi", "", "least-m", "11 Bob 2"),
    ] {
        let report = stress(problem, options, mistake).fails(1, "");
        assert!(report.contains("Verdict: wrong answer"), "{report}");
        // Windows starts processes too slowly to try every smaller size in the time for shrinking.
        let is_least = report.contains(&format!("found:\n    {input}\n"));
        assert!(is_least || (cfg!(windows) && mistake == "range"), "{mistake}: {report}");
    }
}

#[test]
fn the_manual_shows_a_real_bug_hunt() {
    let report = stress("bjoi", "", "least-m").fails(1, "");
    // The rest of the report holds the program's path.
    let (finding, _) = report.split_once("Repeat it").unwrap();
    assert!(include_str!("../../../../docs/testing.md").contains(finding), "{finding}");
}

#[test]
fn a_failure_is_saved_beside_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    for mistake in ["equal", "first"] {
        stress("uva", &format!("--save {:?}", folder.path()), mistake).fails(1, "");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        ["failure-1.in", "failure-1.out", "failure-2.in"].map(read),
        ["2 0\n", "1\n1 2\n", "4 0\n"]
    );
}

#[test]
fn stress_needs_a_program_and_inputs() {
    sumprod("stress uva -- ./no-such-program", "").fails(2, "cannot start ./no-such-program");
    sumprod("stress bjoi --size 200 --turns 15 -- cargo", "").fails(2, "no legal bjoi input");
    sumprod("stress uva --size 9..3 -- x", "").fails(2, "backwards");
}

#[test]
fn unruly_programs_get_their_verdicts() {
    for (behaviour, limit, verdict) in [
        ("hang", 0.2, "time limit"),
        ("flood-out", 60.0, "output limit"),
        ("flood-err", 60.0, "output limit"),
        ("crash", 60.0, "crash\n    exit"),
        ("silent", 60.0, "wrong answer"),
    ] {
        let arguments =
            format!("stress uva --time-limit {limit} -- {:?} {behaviour} 'a $b'", *UNRULY);
        let report = sumprod(&arguments, "").fails(1, "");
        assert!(report.contains(&format!("    2 0\nVerdict: {verdict}")), "{report}");
        assert!(report.ends_with(" 'a $b'\n") && !report.contains('\x1b'), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_descendant_outlives_a_run_or_an_interrupt() {
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::Command;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let ids = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
    let start = |behaviour: &str| {
        let mut command = Command::new(crate::BINARY);
        command.args(["stress", "uva", "--time-limit", "60", "--"]).arg(&*UNRULY).arg(behaviour);
        command
            .arg(folder.path().join(behaviour))
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    assert_eq!(start("fork").wait().unwrap().code(), Some(1));

    let mut child = start("fork-and-hang");
    while ids("fork-and-hang").lines().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));

    let ids = ids("fork") + &ids("fork-and-hang");
    assert!(ids.lines().count() >= 4);
    assert!(ids.lines().all(|id| !Path::new("/proc").join(id).exists()), "{ids}");
}

#[test]
fn json_tells_a_pass_from_a_failure() {
    let mut passed = crate::json(&stress("bjoi", "--json --cases 5 --seed 3", "").ok());
    let [slowest, bytes] =
        ["slowest", "peak_bytes"].map(|f| passed.as_object_mut().unwrap().remove(f).unwrap());
    assert!(slowest["input"].is_string() && slowest["seconds"].as_f64() > Some(0.0));
    // Wine tells no peak.
    assert!(bytes.as_u64() > Some(100_000) || cfg!(windows));
    let expected =
        json!({"ok": true, "problem": "bjoi", "seed": 3, "cases": 5, "passed": 5, "failure": null});
    assert_eq!(passed, expected);

    let failed = crate::json(&stress("bjoi", "--json", "least-m").fails(1, ""));
    let failure = &failed["failure"];
    assert_eq!(
        json!([failed["ok"], failure["input"], failure["verdict"]]),
        json!([false, "11 Bob 2\n", "wrong answer"])
    );
    assert_eq!(json!([failure["missing"], failure["extra"]]), json!([[[15, 16]], [[12, 21]]]));
}

#[test]
#[cfg(windows)]
fn cmd_repeats_a_failure() {
    use std::os::windows::process::CommandExt;

    let failed = crate::json(&stress("uva", "--json --batch 10", "state").fails(1, ""));
    let line = failed["failure"]["repeat"].as_str().unwrap();
    let output = std::process::Command::new("cmd").raw_arg(format!("/c {line}")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "0\n0\n", "{line}");
}

#[test]
#[cfg(windows)]
fn the_program_ends_when_we_are_killed() {
    let folder = crate::Folder::new();
    let wait_until_locked_is = |is_locked: bool| {
        let has_lock = || fs::File::open(folder.path("lock")).is_ok_and(|f| f.try_lock().is_err());
        let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(100));
        assert!((0..600).inspect(pause).any(|_| has_lock() == is_locked));
    };
    let mut command = std::process::Command::new(crate::BINARY);
    command.args(["stress", "uva", "--time-limit", "600", "--"]).arg(&*UNRULY).arg("lock");
    let mut child = command.arg(folder.path("lock")).spawn().unwrap();
    wait_until_locked_is(true);
    child.kill().and_then(|()| child.wait()).unwrap();
    wait_until_locked_is(false);
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;
    use crate::Folder;

    /// A folder with `./opens`, a right solution that uses `a.in` and `a.out`.
    fn folder_with_a_program() -> Folder {
        let folder = Folder::new();
        folder.write("opens", &format!("#!/bin/sh\n{:?} uva $1 < a.in > a.out\n", *SOLUTION));
        folder.shell("chmod +x opens").ok();
        folder
    }

    #[test]
    fn a_pass_names_the_costs_that_the_limits_are_held_against() {
        let script = format!(
            "read n m; [ $n = 3 ] && {:?} hog && sleep 1; echo $n $m | {:?} uva",
            *UNRULY, *SOLUTION
        );
        let stress = |options: &str| {
            let cases = "--size 2..4 --turns 0 --time-limit 60";
            Folder::new()
                .shell(&format!("sumprod stress uva {cases} {options} -- sh -c '{script}'"))
        };
        let report = stress("--memory-limit 200").ok();
        assert!(report.contains("on `3 0`. The peak memory was 1"), "{report}");
        let report = stress("--memory-limit 100MB").fails(1, "");
        assert!(report.contains("    3 0\nVerdict: memory limit"), "{report}");
    }

    #[test]
    fn a_program_that_opens_files_never_touches_the_users() {
        let folder = folder_with_a_program();
        folder.write("a.in", "my input");
        folder.write("a.out", "my output");
        let stress = "sumprod stress uva --cases 20 --time-limit 60 --files a.in,a.out --";
        for program in ["./opens", "sh opens"] {
            assert!(folder.shell(&format!("{stress} {program}")).ok().starts_with("Passed 20"));
        }
        let report = folder.shell(&format!("{stress} ./opens equal")).fails(1, "");
        let repeat = report.lines().last().unwrap();
        assert_eq!(folder.shell(repeat).ok(), "3\n2 2\n1 2\n1 1\n", "{report}");
        assert_eq!([folder.read("a.in"), folder.read("a.out")], ["my input", "my output"]);
    }

    #[test]
    fn an_empty_output_hints_at_files() {
        let folder = folder_with_a_program();
        for (arguments, hint) in [
            ("-- true", "name them with --files"),
            ("--files a.in,b.out -- ./opens", "Are the names after --files"),
            ("--files=-,a.out -- sh -c 'exec yes > a.out'", "Verdict: output limit"),
        ] {
            let run = folder.shell(&format!("sumprod stress uva --time-limit 60 {arguments}"));
            assert!(run.fails(1, "").contains(hint), "{arguments}");
        }
        folder.shell("sumprod stress uva --files ../a,b -- true").fails(2, "not a plain file name");
        folder.shell("sumprod stress uva --files a,a -- true").fails(2, "different names");
    }

    #[test]
    fn a_folder_that_an_option_names_is_found_from_the_programs_own() {
        let folder = folder_with_a_program();
        folder.write("launcher", "#!/bin/sh\nexec \"${2%%:*}/opens\"\n");
        folder.shell("chmod +x launcher; mkdir out; mv opens out").ok();
        for list in ["out", "out:absent.jar"] {
            let stress = "sumprod stress uva --cases 3 --time-limit 60 --files a.in,a.out --";
            folder.shell(&format!("{stress} ./launcher -cp {list}")).ok();
        }
    }

    #[test]
    fn output_that_comes_just_after_the_end_counts() {
        let script = format!("{:?} uva > late; (sleep 0.02; cat late) &", *SOLUTION);
        Folder::new()
            .shell(&format!("sumprod stress uva --cases 3 --time-limit 60 -- sh -c '{script}'"))
            .ok();
    }

    #[test]
    fn time_for_which_we_are_suspended_is_not_the_programs() {
        // The program stops sumprod for longer than the limit, and is still running when it wakes.
        let stop = "kill -STOP $ID; sleep 4; kill -CONT $ID; sleep 0.1";
        let script = format!("if mkdir once; then {stop}; fi; {:?} uva", *SOLUTION);
        let stress = format!("stress uva --cases 1 --time-limit 3.5 -- sh -c '{script}'");
        Folder::new().shell(&format!("export ID=$$; exec '{}' {stress}", crate::BINARY)).ok();
    }

    #[test]
    fn a_full_stack_is_named_as_the_cause() {
        let trace =
            r#"echo java.lang.StackOverflowError; yes "	at Main.f(Main.java:1)" | head -1024"#;
        for (script, hint) in
            [("kill -SEGV $$".to_owned(), "ulimit -s"), (format!("({trace}) >&2; exit 1"), "-Xss")]
        {
            let run = Folder::new()
                .shell(&format!("sumprod stress uva --time-limit 60 -- sh -c '{script}'"));
            let report = run.fails(1, "");
            assert!(report.contains(hint) && !report.contains("--files"), "{report}");
            assert_eq!(report.contains("\n    java.lang.StackOverflowError"), hint == "-Xss");
        }
    }

    #[test]
    fn a_command_that_cannot_start_gets_its_cause() {
        let folder = Folder::new();
        folder.write("crlf", "#!/bin/sh\r\necho 0\r\n");
        folder.write("crlf-env", "#!/usr/bin/env sh\r\necho 0\r\n");
        folder.write("lost", "#!/no/such/shell\n");
        folder.shell("chmod +x *").ok();
        folder.write("locked", "#!/bin/sh\n");
        folder.write("sol.cpp", "int main() {}\n");
        folder.write("sol.py", "print(0)\n");
        for (command, cause) in [
            ("./crlf", "ends in CRLF"),
            ("./crlf-env", "ends in CRLF"),
            ("./lost", "names `/no/such/shell`"),
            ("./locked", "chmod +x ./locked"),
            ("crlf", "put ./ before it"),
            ("./sol.cpp", "compile it first"),
            ("sol.py", "python3 sol.py"),
            ("'python3 sol.py'", "drop the quotes"),
            ("A=1 ./locked", "no shell"),
            ("./", "it is a folder"),
        ] {
            folder.shell(&format!("sumprod stress uva -- {command}")).fails(2, cause);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_ignored_interrupt_stays_ignored() {
        // The program interrupts sumprod and itself, and then solves.
        let script = format!("kill -INT $ID $$; exec {:?} uva", *SOLUTION);
        let stress =
            format!("'{}' stress uva --cases 3 --time-limit 60 -- sh -c '{script}'", crate::BINARY);
        let report = Folder::new().shell(&format!("trap '' INT; export ID=$$; exec {stress}")).ok();
        assert!(report.starts_with("Passed 3 cases"));
    }
}
