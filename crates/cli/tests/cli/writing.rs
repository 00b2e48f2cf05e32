//! `gen`, and what holds for every file that we write.

use std::collections::BTreeSet;
use std::fs;

use crate::sumprod;

#[test]
fn gen_writes_right_answers_and_overwrites_only_when_told() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let generate = |options: &str| {
        sumprod(&format!("gen uva --size 2..60 --out {:?} {options}", folder.path()), "")
    };
    let names = || {
        let entries = fs::read_dir(&folder).unwrap();
        BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
    };
    fs::write(folder.path().join("999.out"), "mine").unwrap();
    fs::write(folder.path().join("corner.in"), "mine").unwrap();
    generate("").fails(2, "999.out exists");
    assert_eq!((read("999.out"), names().len()), ("mine".into(), 2));
    assert!(generate("--cases 300 --force").ok().starts_with("Wrote 30 tests of uva in "));
    assert!(read("001.in").starts_with("10 4\n"));
    assert_eq!(sumprod("uva", &read("030.in")).ok(), read("030.out"));
    generate("--cases 5").fails(2, "001.in exists");
    generate("--cases 5 --force").ok();
    assert_eq!(Vec::from_iter(names()), ["001.in", "001.out", "corner.in"]);
}

#[test]
fn the_null_device_takes_a_file() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let folder = crate::Folder::new();
    folder.sumprod(&format!("explain --max 9 --svg {null}")).ok();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn no_error_passes_on_an_escape_character() {
    for command in ["uva", "puzzle", "check", "explain --max 9 --svg", "stress uva --", "bench"] {
        let run = sumprod(&format!("{command} 'absent/\x1b[2J\x07'"), "");
        assert!(run.err.contains("absent") && !run.err.contains(['\x1b', '\x07']), "{}", run.err);
    }
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;
    use crate::Folder;

    #[test]
    fn kattis_gets_samples_and_secret_tests() {
        let folder = Folder::new();
        folder.shell("sumprod gen bjoi --kattis --out data --cases 6 --size 1..30").ok();
        assert_eq!(folder.shell("ls data").ok(), "sample\nsecret\n");
        assert_eq!(folder.read("data/sample/001.in"), "5 Bob 2\n");
        let inputs = folder.shell("cat data/*/*.in").ok();
        assert_eq!(inputs.lines().count(), 6);
        assert_eq!(sumprod("bjoi", &inputs).ok(), folder.shell("cat data/*/*.ans").ok());
    }

    #[test]
    fn the_manuals_recipe_for_output_files_fails_on_any_wrong_answer() {
        let manual = include_str!("../../../../docs/testing.md");
        let mut blocks = manual.split("```sh").map(|rest| rest.split("```").next().unwrap());
        let recipe = blocks.find(|block| block.contains("guess$i.out")).unwrap();
        for (spoil, status) in [(":", 0), ("echo 1 2 > guess7.out", 1)] {
            let folder = Folder::new();
            let solve = format!(
                "for i in $(seq 25); do sumprod bjoi guess$i.in > guess$i.out; done; {spoil}"
            );
            folder.shell(&recipe.replace("./solution", &solve)).fails(status, "ok 1 case");
        }
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = Folder::new();
        for (file, command) in [
            ("game.svg", "explain --max 99 --svg game.svg"),
            ("001.out", "gen uva --size 90 --turns 1 --out . --force"),
        ] {
            folder.write(file, "old");
            folder.shell(&format!("ulimit -f 1; sumprod {command}")).fails(2, "cannot write");
            assert_eq!(folder.shell("ls -A; cat *; rm *").ok(), format!("{file}\nold"));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_interrupt_leaves_only_whole_tests() {
        use rustix::process::{Pid, Signal, kill_process};

        let folder = Folder::new();
        let mut command = std::process::Command::new(crate::BINARY);
        command.args("gen uva --all --size 50..200 --turns 1 --batch 1 --out".split(' '));
        let mut child = command.arg(folder.path("")).spawn().unwrap();
        while !folder.path("002.in").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        child.wait().unwrap();
        assert_eq!(folder.shell("ls -A | grep -v '^[0-9]*\\.\\(in\\|out\\)$'").out, "");
        assert!(folder.shell("cat *.in | sumprod uva").ok() == folder.shell("cat *.out").ok());
    }

    #[test]
    fn a_file_that_is_open_as_a_stream_is_added_to() {
        let folder = Folder::new();
        folder.shell("ln -s /dev/stdout link").ok();
        for (path, redirection) in [
            ("/dev/fd/1", ">>"),
            ("link", ">>"),
            ("log", ">>"),
            ("/dev/stderr", "2>>"),
            ("/dev/fd/3", "3>>"),
        ] {
            folder
                .shell(&format!(
                    "echo old > log; sumprod explain --max 9 --svg {path} {redirection} log"
                ))
                .ok();
            assert!(folder.read("log").starts_with("old\n<svg"), "{path}");
        }
        folder.shell("sumprod explain --max 9 --svg link > log").ok();
        assert!(
            folder.read("log").starts_with("<svg")
                && folder.read("log").contains("Nothing changes")
        );
    }

    #[test]
    fn links_are_followed_even_to_a_file_that_is_not_there_yet() {
        let folder = Folder::new();
        folder.shell("mkdir d; ln -s ../new.svg d/link; sumprod explain --max 9 --svg d/link").ok();
        assert!(folder.path("d/link").is_symlink() && folder.read("new.svg").starts_with("<svg"));
        folder.shell("rm new.svg").ok();
        for same in ["d/../new.svg", "d/link"] {
            folder
                .shell(&format!("sumprod bench uva --save {same} --svg new.svg"))
                .fails(2, "would replace");
        }
    }

    #[test]
    fn a_file_that_cannot_be_written_is_refused_before_the_work() {
        let run = Folder::new().shell("sumprod explain --max 99 --svg absent/game.svg");
        assert_eq!(run.fails(2, "cannot write absent/game.svg"), "");
    }
}
