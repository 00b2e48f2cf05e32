//! `stress` on real processes. The judge's own tests hold its rules.

use std::fs;

use serde_json::json;

use crate::programs::{SOLUTION, UNRULY};
use crate::sumprod;

fn stress(contest: &str, options: &str, mistake: &str) -> crate::Run {
    sumprod(&format!("stress {contest} {options} -- {:?} {contest} {mistake}", *SOLUTION), "")
}

#[test]
fn a_pass_says_what_it_covers() {
    for (contest, options, start) in [
        ("uva", "", "Passed 1751 cases of uva, with every input that has an answer.\n"),
        (
            "bjoi",
            "--cases 20",
            "Passed 20 cases of bjoi (seed 1), which are only a part of the tests.\n",
        ),
        ("uva", "--all --size 2..9 --turns 0..4", "Passed 40 cases of uva, with every input"),
    ] {
        let report = stress(contest, options, "").ok();
        assert!(report.starts_with(start), "{report}");
    }
}

#[test]
fn each_usual_mistake_is_caught_and_shrunk() {
    for (contest, options, mistake, input) in [
        ("uva", "", "equal", "2 0"),
        ("uva", "", "first", "4 0"),
        ("uva", "--size 190..200", "range", "200 0"),
        ("uva", "", "state", "2 1\n    2 0"),
        ("bjoi", "", "equal", "1 Alice 2"),
        ("bjoi", "", "first", "1 Alice 2"),
        ("bjoi", "--size 185..200", "range", "190 Alice 4"),
        ("bjoi", "", "second-know", "10 Bob 2"),
    ] {
        let report = stress(contest, options, mistake).fails(1, "");
        assert!(
            report.contains(&format!("found:\n    {input}\nVerdict: wrong answer")),
            "{report}"
        );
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
    sumprod("stress bjoi --size 200 --turns 15 -- cargo", "").fails(2, "no legal input of `bjoi`");
    sumprod("stress uva --size 9..3 -- x", "").fails(2, "backwards");
}

#[test]
fn a_program_that_only_waits_is_stopped() {
    let stress = format!("stress uva --size 2 --turns 0 --time-limit 0.5 -- {:?} hang", *UNRULY);
    // Under Wine, either clock may stop it.
    let cause = if cfg!(unix) { "\n    it was still waiting after 5s" } else { "" };
    let report = sumprod(&stress, "").fails(1, "");
    assert!(report.contains(&format!("Verdict: time limit{cause}")), "{report}");
}

#[test]
fn unruly_programs_are_stopped_and_get_their_verdicts() {
    let mut programs = vec![
        ("flood-out", "", "output limit\n    its output is"),
        ("flood-err", "", "output limit\n    it wrote too much to standard error"),
        ("crash", "", "crash\n    exit"),
        ("silent", "", "wrong answer"),
    ];
    if cfg!(unix) {
        programs.extend([
            ("spin", "--time-limit 0.1", "time limit\n    it took over 100ms of CPU time"),
            ("spin-in-a-child", "--time-limit 0.1", "time limit\n    it took over 100ms of CPU"),
            ("hold-and-hang", "--memory-limit 30", "memory limit"),
            ("two-children", "--memory-limit 30", "memory limit"),
        ]);
    }
    for (behaviour, limit, verdict) in programs {
        let options = format!("--size 2 --turns 0 {limit}");
        let arguments = format!("stress uva {options} -- {:?} {behaviour} 'a $b'", *UNRULY);
        let report = sumprod(&arguments, "").fails(1, "");
        assert!(report.contains(&format!("    2 0\nVerdict: {verdict}")), "{report}");
        assert!(report.contains("a $b") && !report.contains('\x1b'), "{report}");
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
        command.args(["stress", "uva", "--size", "2", "--turns", "0", "--"]).arg(&*UNRULY);
        command.arg(behaviour).arg(folder.path().join(behaviour));
        command.stdout(std::process::Stdio::piped()).spawn().unwrap()
    };
    assert_eq!(start("fork").wait_with_output().unwrap().status.code(), Some(1));

    let mut child = start("fork-and-hang");
    while ids("fork-and-hang").lines().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // It is handled as Ctrl-C is. That one is ignored if a script has started the tests with `&`.
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(ended.stdout, b"Interrupted after the first 0 of 1 case had passed.\n");

    let ids = ids("fork") + &ids("fork-and-hang");
    assert!(ids.lines().count() >= 4);
    assert!(ids.lines().all(|id| !Path::new("/proc").join(id).exists()), "{ids}");
}

#[test]
fn json_tells_a_pass_from_a_failure() {
    let mut passed = crate::json(&stress("bjoi", "--json --cases 5 --seed 3", "").ok());
    let [slowest, cpu, bytes] = ["slowest", "cpu_seconds", "peak_bytes"]
        .map(|f| passed.as_object_mut().unwrap().remove(f).unwrap());
    assert!(
        slowest["input"].is_string() && slowest["seconds"].as_f64() <= cpu.as_f64() && cpu.is_f64()
    );
    // Wine tells no peak.
    assert!(bytes.as_u64() > Some(100_000) || cfg!(windows));
    let expected = json!({"ok": true, "problem": "bjoi", "rules": "", "seed": 3, "coverage": "part", "cases": 5, "passed": 5, "failure": null, "one_at_a_time": false, "standard": null});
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

    let failed = crate::json(&stress("uva", "--json", "state").fails(1, ""));
    let line = failed["failure"]["repeat"].as_str().unwrap();
    let output = std::process::Command::new("cmd").raw_arg(format!("/c {line}")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "0\n0\n", "{line}");
}

#[test]
#[cfg(windows)]
fn a_program_in_the_current_folder_is_found_as_cmd_finds_it() {
    let folder = crate::Folder::new();
    fs::copy(&*SOLUTION, folder.path("a.exe")).unwrap();
    for name in ["a", "a.exe"] {
        folder.sumprod(&format!("stress uva --cases 1 -- {name} uva")).ok();
    }
}

#[test]
fn the_program_ends_when_we_are_killed() {
    let folder = crate::Folder::new();
    let wait_until_locked_is = |is_locked: bool| {
        let has_lock = || fs::File::open(folder.path("lock")).is_ok_and(|f| f.try_lock().is_err());
        let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(100));
        assert!((0..600).inspect(pause).any(|_| has_lock() == is_locked));
    };
    let mut command = std::process::Command::new(crate::BINARY);
    command
        .args(["stress", "uva", "--cases", "1", "--time-limit", "600", "--"])
        .arg(&*UNRULY)
        .arg("lock");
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
    fn memory_is_in_mebibytes_and_a_wait_is_no_cpu_time() {
        // It holds 40 MiB, and a process needs a few more.
        let script = format!("{:?} hold && sleep 0.6; {:?} uva", *UNRULY, *SOLUTION);
        let stress = |limit: &str| {
            let options = format!("--cases 1 --time-limit 0.5 --memory-limit {limit}");
            Folder::new().shell(&format!("sumprod stress uva {options} -- sh -c '{script}'"))
        };
        let report = stress("44MB").ok();
        assert!(report.contains("on `10 4`. The peak memory was 4"), "{report}");
        assert!(stress("40").fails(1, "").contains("    2 0\nVerdict: memory limit"));
    }

    #[test]
    fn a_program_that_opens_files_never_touches_the_users() {
        let folder = folder_with_a_program();
        folder.write("a.in", "my input");
        folder.write("a.out", "my output");
        let stress = "sumprod stress uva --cases 20 --files a.in,a.out --";
        for program in ["./opens", "sh opens"] {
            assert!(folder.shell(&format!("{stress} {program}")).ok().starts_with("Passed 20"));
        }
        let report = folder.shell(&format!("{stress} ./opens equal")).fails(1, "");
        let repeat = report.lines().last().unwrap();
        assert_eq!(folder.shell(repeat).ok(), "3\n2 2\n1 2\n1 1\n", "{report}");
        assert_eq!([folder.read("a.in"), folder.read("a.out")], ["my input", "my output"]);
    }

    #[test]
    fn files_are_hinted_at_only_where_a_program_has_made_one() {
        let folder = folder_with_a_program();
        let stress =
            |arguments: &str| folder.shell(&format!("sumprod stress uva {arguments}")).fails(1, "");
        for arguments in ["-- sh -c 'echo 0 > a.out'", "--files a.in,b.out -- ./opens"] {
            assert!(stress(arguments).contains("made the file `a.out`. Name"), "{arguments}");
        }
        for arguments in ["-- true", "-- sh -c 'kill -SEGV $$'"] {
            assert!(
                crate::json(&stress(&format!("--json {arguments}")))["failure"]["hint"].is_null()
            );
        }
        assert!(
            stress("--files=-,a.out -- sh -c 'exec yes > a.out'").contains("Verdict: output limit")
        );
        folder.shell("sumprod stress uva --files ../a,b -- true").fails(2, "not a plain file name");
        folder.shell("sumprod stress uva --files a,a -- true").fails(2, "different names");
    }

    #[test]
    fn a_folder_that_an_option_names_is_found_from_the_programs_own() {
        let folder = folder_with_a_program();
        folder.write("launcher", "#!/bin/sh\nexec \"${2%%:*}/opens\"\n");
        folder.shell("chmod +x launcher; mkdir out; mv opens out").ok();
        for list in ["out", "out:absent.jar"] {
            let stress = "sumprod stress uva --cases 3 --files a.in,a.out --";
            folder.shell(&format!("{stress} ./launcher -cp {list}")).ok();
        }
    }

    #[test]
    fn output_that_comes_just_after_the_end_counts() {
        let script = format!("text=$({:?} uva); (sleep 0.02; echo $text) &", *SOLUTION);
        Folder::new().shell(&format!("sumprod stress uva --cases 3 -- sh -c '{script}'")).ok();
    }

    #[test]
    fn time_for_which_we_are_suspended_is_not_the_programs() {
        // The program has sumprod stopped for longer than the wall limit of 5 s, and ends meanwhile. What wakes
        // sumprod is no descendant of the program, as it would be killed.
        let script = format!("kill -STOP $ID; touch stopped; {:?} uva", *SOLUTION);
        let wake = "until [ -e stopped ]; do sleep 0.1; done; sleep 5.5; kill -CONT $ID";
        let stress = format!("stress uva --cases 1 --time-limit 0.2 -- sh -c '{script}'");
        Folder::new()
            .shell(&format!("export ID=$$; ({wake}) & exec '{}' {stress}", crate::BINARY))
            .ok();
    }

    #[test]
    fn a_full_stack_that_we_cannot_enlarge_is_named_as_the_cause() {
        let trace =
            r#"echo java.lang.StackOverflowError; yes "	at Main.f(Main.java:1)" | head -1024"#;
        let report = Folder::new()
            .shell(&format!("sumprod stress uva -- sh -c '({trace}) >&2; exit 1'"))
            .fails(1, "");
        assert!(report.contains("\n    java.lang.StackOverflowError"), "{report}");
        assert!(report.contains("It ran out of stack. Name its source file"), "{report}");
    }

    #[test]
    fn memory_is_that_of_the_largest_process() {
        // Each of the three holds 40 MiB, and two of them are not waited for.
        let script = format!("{0:?} two-children; {0:?} hold; {1:?} uva", *UNRULY, *SOLUTION);
        let report = Folder::new()
            .shell(&format!("sumprod stress uva --cases 1 --memory-limit 64 -- sh -c '{script}'"));
        assert!(report.ok().contains("The peak memory was 4"));
    }

    #[test]
    fn runs_that_share_a_file_are_judged_one_at_a_time() {
        let script = format!("cat > scratch; sleep 0.02; {:?} uva < scratch", *SOLUTION);
        let report =
            Folder::new().shell(&format!("sumprod stress uva --cases 60 -- sh -c '{script}'")).ok();
        let has_cores = std::thread::available_parallelism().unwrap().get() > 1;
        assert_eq!(report.starts_with("It kept failing beside"), has_cores, "{report}");
    }

    #[test]
    fn a_failure_of_the_machine_is_no_verdict() {
        let folder = Folder::new();
        let stress = format!("sumprod stress uva --size 150 --turns 1 -- {:?} uva", *SOLUTION);
        folder.shell(&format!("TMPDIR=/no/such {stress}")).fails(2, "temporary folder /no/such");
        // This cuts the output short, as a full disk does.
        folder
            .shell(&format!("ulimit -f 40; {stress}"))
            .fails(2, "cannot write in the temporary folder");
        folder
            .shell("sumprod stress uva -- sh -c 'kill -KILL $PPID'")
            .fails(2, "it ended with signal: 9");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_supervisor_needs_neither_our_file_nor_sigchld() {
        let (folder, binary) = (Folder::new(), crate::BINARY);
        let peer = format!("sh -c \"rm -f ours; {} uva\"", SOLUTION.display());
        let bench = format!("bench uva --size 2..5 --sizes none --peer '{peer}'");
        folder.shell(&format!("cp '{binary}' ours; ./ours {bench}")).ok();
        folder.shell(&format!("env --ignore-signal=CHLD '{binary}' {bench}")).ok();
    }

    #[test]
    fn a_command_that_cannot_start_gets_its_cause() {
        let folder = Folder::new();
        folder.write("crlf", "#!/bin/sh\r\necho 0\r\n");
        folder.write("crlf-env", "#!/usr/bin/env sh\r\necho 0\r\n");
        folder.write("lost", "#!/no/such/shell\n");
        folder.shell("chmod +x *").ok();
        folder.write("locked", "#!/bin/sh\n");
        folder.write("sol.go", "package main\n");
        for (command, cause) in [
            ("./crlf", "ends in CRLF"),
            ("./crlf-env", "ends in CRLF"),
            ("./lost", "names `/no/such/shell`"),
            ("./locked", "chmod +x ./locked"),
            ("crlf", "put ./ before it"),
            ("./sol.go", "none of the languages that we build"),
            ("sol.py", "no such file"),
            ("'python3 sol.py'", "drop the quotes"),
            ("A=1 ./locked", "no shell"),
            ("./", "it is a folder"),
        ] {
            folder.shell(&format!("sumprod stress uva -- {command}")).fails(2, cause);
        }
    }

    #[test]
    fn an_ignored_interrupt_stays_ignored() {
        // The program interrupts sumprod and itself, and then solves.
        let script = format!("kill -INT $ID $$; kill -HUP $ID $$; exec {:?} uva", *SOLUTION);
        let stress = format!("'{}' stress uva --cases 3 -- sh -c '{script}'", crate::BINARY);
        let report =
            Folder::new().shell(&format!("trap '' INT HUP; export ID=$$; exec {stress}")).ok();
        assert!(report.starts_with("Passed 3 cases"));
    }
}
