//! `stress` and `bench` on source files. These need gcc, g++, a JDK, Python and Node.

#![cfg(unix)]

use serde_json::json;

use crate::Folder;

/// The only test is then `2 0`, whose answer is one pair.
const ONE_TEST: &str = "--size 2 --turns 0";

/// For each language a file and a program. It recurses far deeper than a shell's stack allows, leaves a file behind,
/// and prints `ANSWER`.
const PROGRAMS: [(&str, &str); 6] = [
    (
        "a b.c",
        r#"#include <stdio.h>
        int deep(int n) { volatile char frame[999]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
        int main(void) { fopen("litter", "w"); puts("ANSWER"); return deep(50000); }"#,
    ),
    (
        "-b.CPP",
        r#"#include <cstdio>
        int deep(int n) { volatile char frame[999]{}; return n ? deep(n - 1) + frame[0] : 0; }
        int main() { std::fopen("litter", "w"); std::puts("ANSWER"); return deep(50000); }"#,
    ),
    (
        "my-solution.rs",
        r#"fn deep(n: u32) -> u8 { if n == 0 { 0 } else { std::hint::black_box(&[deep(n - 1); 999])[0] } }
        fn main() { deep(50000); std::fs::write("litter", "").unwrap(); println!("ANSWER"); }"#,
    ),
    (
        "ann_1657.java",
        r#"package uva;
        class Helper { static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; } }
        public class Solution { public static void main(String[] words) throws Exception {
            Helper.deep(300000); new java.io.File("litter").createNewFile();
            if (Runtime.getRuntime().maxMemory() < 256 << 20) System.out.println("ANSWER"); } }"#,
    ),
    ("random.py", "import random\nrandom.seed(1)\nopen('litter', 'w')\nprint('ANSWER')"),
    (
        "f.js",
        r#"const deep = (n) => (n ? deep(n - 1) + 1 : 0);
        deep(300000); require("fs").writeFileSync("litter", ""); console.log("ANSWER");"#,
    ),
];

fn files_in(folder: &Folder, name: &str) -> usize {
    std::fs::read_dir(folder.path(name)).unwrap().count()
}

#[test]
fn a_class_hands_in_source_as_people_save_it() {
    let folder = Folder::new();
    folder.shell("mkdir class tmp").ok();
    for (name, text) in PROGRAMS {
        let text = text.replace("ANSWER", "1 1 2").replace('\n', "\r\n");
        folder.write(&format!("class/{name}"), &format!("\u{feff}{text}"));
    }
    folder.write("class/z.c", "#warning not this\nint main(void) { return missing; }");
    let bench = "bench uva --size 2 --strategy none --sizes none --memory-limit 256 --save r.json";
    let text = folder.shell(&format!("TMPDIR=tmp sumprod {bench} --batch 1 class/*")).fails(1, "");
    let programs = crate::json(&folder.read("r.json"))["programs"].as_array().unwrap().clone();
    for program in &programs[..PROGRAMS.len()] {
        // Each is right on the one input that has an answer, and only there.
        assert_eq!(
            json!([program["failure"]["input"], program["precheck"]["passed"]]),
            json!(["2 1", 1]),
            "{text}"
        );
    }
    assert!(
        text.contains("class/z.c:\n    main.c:2:") && text.contains("  compile error\n"),
        "{text}"
    );
    assert_eq!([files_in(&folder, "class"), files_in(&folder, "tmp")], [PROGRAMS.len() + 1, 0]);
}

#[test]
fn the_line_that_repeats_a_failure_builds_the_source_again() {
    let folder = Folder::new();
    for (name, text) in [PROGRAMS[0], PROGRAMS[3], PROGRAMS[5]] {
        folder.write(name, &text.replace("ANSWER", "7"));
        let stress = format!("stress uva {ONE_TEST} --memory-limit 256 --json '{name}'");
        let report = crate::json(&folder.sumprod(&stress).fails(1, ""));
        let repeat = report["failure"]["repeat"].as_str().unwrap();
        assert_eq!(
            folder.shell(&format!("export TMPDIR=$PWD; cd /; {repeat}")).ok(),
            "7\n",
            "{repeat}"
        );
    }
}

#[test]
fn a_source_opens_its_files_and_takes_arguments_and_flags() {
    let folder = Folder::new();
    let main = r#"freopen("a.out", "w", stdout); printf("1 %s %d", words[1], Y); return !fopen("a.in", "r");"#;
    folder.write("a.c", &format!("#include <stdio.h>\nint main(int n, char **words) {{ {main} }}"));
    folder.write("cc", "#!/bin/sh\necho >> \"$LOG\"; exec gcc \"$@\"\n");
    let settings = "chmod +x cc; export CC=./cc CFLAGS='-w -DY=2' LOG=$PWD/log;";
    folder
        .shell(&format!("{settings} sumprod stress uva {ONE_TEST} --files a.in,a.out -- a.c 1"))
        .ok();
    let peers = "--peer 'a.c 1' --peer './a.c 2' --size 2 --sizes none --strategy none";
    let text = folder.shell(&format!("{settings} sumprod bench uva {peers}")).fails(1, "");
    assert!(text.contains("made the file `a.out`") && folder.read("log") == "\n\n", "{text}");
}

#[test]
fn only_a_source_is_blamed_for_a_compile_error() {
    let folder = Folder::new();
    folder.write("good.c", "int main(void) {}");
    folder.write("endless.c", "#include \"/dev/zero\"");
    folder.write("bad.py", "print 0");
    let report = crate::json(&folder.sumprod("stress uva --json bad.py").fails(1, ""));
    assert_eq!(report["failure"]["verdict"], "compile error");
    assert!(
        folder.sumprod("bench uva --strategy none bad.py").fails(1, "").contains("SyntaxError")
    );
    folder.write("flood", "#!/bin/sh\ngrep -q zero main.c && exec yes; exec gcc \"$@\"\n");
    let report =
        folder.shell("chmod +x flood; CC=./flood sumprod stress uva endless.c").fails(1, "");
    assert!(report.starts_with("Verdict: compile error\n    the build was stopped"), "{report}");

    for (setting, cause) in
        [("CC=absent", "cannot start absent"), ("CFLAGS=--absurd", "an empty program")]
    {
        assert_eq!(
            folder.shell(&format!("{setting} sumprod bench uva good.c bad.py")).fails(2, cause),
            ""
        );
    }
}

#[test]
fn a_script_that_can_run_as_it_is_does_so() {
    let folder = Folder::new();
    folder.write("shell.py", "#!/bin/sh\ncat answer\n");
    folder.write("answer", "1 1 2");
    folder.write("crlf.py", "#!/usr/bin/env python3\r\nprint('1 1 2')\r\n");
    for name in ["shell.py", "crlf.py"] {
        folder.shell(&format!("chmod +x {name}; sumprod stress uva {ONE_TEST} {name}")).ok();
    }
}
