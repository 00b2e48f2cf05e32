//! `stress` and `bench` on source files. A test that needs more than Rust is ignored, and CI runs it.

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
        public class Lösung { public static void main(String[] words) throws Exception {
            Helper.deep(300000); new java.io.File("litter").createNewFile();
            if (Runtime.getRuntime().maxMemory() < 256 << 20) System.out.println("ANSWER"); } }"#,
    ),
    ("random.py", "import random\nrandom.seed(1)\nopen('litter', 'w')\nprint('ANSWER')"),
    (
        "f.js",
        r#"#!/usr/bin/env node
        const deep = (n) => (n ? deep(n - 1) + 1 : 0);
        deep(300000); require("fs").writeFileSync("litter", ""); console.log("ANSWER");"#,
    ),
];

fn files_in(folder: &Folder, name: &str) -> usize {
    std::fs::read_dir(folder.path(name)).unwrap().count()
}

#[test]
#[ignore = "needs gcc, g++, a JDK, Python and Node"]
fn a_class_hands_in_source_as_people_save_it() {
    let folder = Folder::new();
    // Neither this folder nor the locale may decide a verdict.
    folder.shell("mkdir class t:mp").ok();
    folder.write("package.json", r#"{"type": "module"}"#);
    for (name, text) in PROGRAMS {
        let text = text.replace("ANSWER", "1 1 2").replace('\n', "\r\n");
        folder.write(&format!("class/{name}"), &format!("\u{feff}{text}"));
    }
    folder.write("class/z.c", "#warning not this\nint main(void) { return missing; }");
    let bench = "bench uva --size 2 --strategy none --sizes none --memory-limit 256 --save r.json";
    let text = folder
        .shell(&format!(
            "export LC_ALL=C TMPDIR=t:mp; chmod +x class/*; sumprod {bench} --batch 1 class/*"
        ))
        .fails(1, "");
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
    assert_eq!([files_in(&folder, "class"), files_in(&folder, "t:mp")], [PROGRAMS.len() + 1, 0]);
}

#[test]
#[ignore = "needs gcc, a JDK and Node"]
fn the_line_that_repeats_a_failure_builds_the_source_again() {
    let folder = Folder::new();
    let savings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").into(),
        |text| [text.as_bytes(), b"\n// \xd7\xa2\xca\xcd\n"].concat(),
        String::into_bytes,
    ];
    for ((name, text), saved) in [0, 3, 3, 5].map(|index| PROGRAMS[index]).into_iter().zip(savings)
    {
        std::fs::write(folder.path(name), saved(text.replace("ANSWER", "7"))).unwrap();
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
#[ignore = "needs gcc"]
fn a_source_opens_its_files_and_takes_arguments_and_flags() {
    let folder = Folder::new();
    let main = r#"freopen("a.out", "w", stdout); printf("1 %s %d", words[1], Y); return !fopen("a.in", "r");"#;
    folder.write("a.c", &format!("#include <y.h>\nint main(int n, char **words) {{ {main} }}"));
    folder.write("cc", "#!/bin/sh\necho >> \"$LOG\"; exec gcc \"$@\"\n");
    folder.shell("mkdir inc; echo '#include <stdio.h>' > inc/y.h").ok();
    let settings = "chmod +x cc; export CC=./cc CFLAGS='-Iinc -DY=2' LOG=$PWD/log;";
    folder
        .shell(&format!("{settings} sumprod stress uva {ONE_TEST} --files a.in,a.out -- a.c 1"))
        .ok();
    let peers = "--peer 'a.c 1' --peer './a.c 2' --size 2 --sizes none --strategy none";
    let text = folder.shell(&format!("{settings} sumprod bench uva {peers}")).fails(1, "");
    assert!(text.contains("made the file `a.out`") && folder.read("log") == "\n\n", "{text}");
}

#[test]
#[ignore = "needs gcc and Python"]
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
    folder.write(
        "flood",
        "#!/bin/sh\ngrep -qs zero \"$TMPDIR\"/*/main.c && exec yes; exec gcc \"$@\"\n",
    );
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

const RIGHT_IN_CPP: &str = r#"int main() { std::puts("1 1 2"); }"#;

#[test]
fn a_rust_source_is_tried_under_each_edition_unless_one_is_given() {
    let folder = Folder::new();
    folder.write("a.rs", r#"fn main() { let gen = "1 1 2"; println!("{gen}"); }"#);
    let stress = format!("sumprod stress uva {ONE_TEST} a.rs");
    assert!(folder.shell(&stress).ok().contains("was built as edition 2021.\nPassed"));
    assert!(
        folder
            .shell(&format!("export RUSTC='rustc --edition 2021'; {stress}"))
            .ok()
            .starts_with("Passed")
    );
    let refused = folder.shell(&format!("export RUSTFLAGS=--edition=2024; {stress}")).fails(1, "");
    assert!(
        refused.contains("reserved keyword `gen`") && refused.contains("--> main.rs:1"),
        "{refused}"
    );

    folder.write("b.rs", "fn main() { let gen = 1; missing }");
    let text =
        folder.sumprod("bench uva --size 2 --strategy none --csv t.csv a.rs b.rs").fails(1, "");
    assert!(text.contains("built as edition 2021") && text.contains("keyword `gen`"), "{text}");
    assert!(folder.read("t.csv").contains("\"b.rs\",peer,,,,compile error,"));
}

#[test]
#[ignore = "needs g++, Python and Node"]
fn a_source_gets_the_verdict_that_a_judge_would_give() {
    let folder = Folder::new();
    let cpp = |text: &str| format!("#include <cstdio>\n{text}").into_bytes();
    for (name, text, status, shown) in [
        (
            "20.cpp",
            cpp(&format!("consteval int f() {{ return 0; }} {RIGHT_IN_CPP}")),
            0,
            "as gnu++20.",
        ),
        ("14.cpp", cpp(&format!("void f() throw(int); {RIGHT_IN_CPP}")), 0, "as gnu++14."),
        (
            "return.cpp",
            cpp("int f() { std::puts(\"1\"); } int main() { f(); }"),
            1,
            "warned:\n    main.cpp:2:",
        ),
        ("status.py", b"print(1, 1, 2); exit(6)".into(), 1, "6; its output was right, but"),
        ("gbk.py", b"# coding: gbk\nprint(1, 1, 2) # \xd7\xa2\xca\xcd\xb0\xa1".into(), 0, "Passed"),
        ("more.py", b"print(1, 1, 2, 1)".into(), 1, "Its output begins:\n    1 1 2 1\n"),
        ("import.js", b"import 'fs'; console.log(1, 1, 2)".into(), 0, "as an ES module."),
    ] {
        std::fs::write(folder.path(name), text).unwrap();
        let report = folder.sumprod(&format!("stress uva {ONE_TEST} {name}")).fails(status, "");
        assert!(report.contains(shown), "{report}");
    }
    folder.shell(&format!("CXXFLAGS=-std=c++17 sumprod stress uva {ONE_TEST} 20.cpp")).fails(1, "");
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_that_lacks_the_judges_header_gets_ours() {
    let folder = Folder::new();
    let lacks =
        r#"case " $* " in *" -I "*) ;; *) grep -qs bits "$TMPDIR"/*/main.cpp && exit 1 ;; esac"#;
    folder.write("cxx", &format!("#!/bin/sh\n{lacks}\nexec g++ \"$@\"\n"));
    folder
        .write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << std::vector{7}[0]; }");
    let stress = format!("chmod +x cxx; CXX=./cxx sumprod stress uva {ONE_TEST} --json a.cpp");
    let report = crate::json(&folder.shell(&stress).fails(1, ""));
    let repeat = report["failure"]["repeat"].as_str().unwrap();
    assert!(repeat.contains("mkdir bits"), "{report}");
    assert_eq!(folder.shell(&format!("export TMPDIR=$PWD; cd /; {repeat}")).ok(), "7");
}

#[test]
#[ignore = "needs Python"]
fn a_launcher_of_python_is_asked_once_in_the_users_folder() {
    let folder = Folder::new();
    folder.write("python3", "#!/bin/sh\necho >> asked; PATH=$USUAL; exec python3 \"$@\"\n");
    folder.write("a.py", "print(1, 1, 2)");
    let stress = format!("sumprod stress uva {ONE_TEST} a.py");
    folder.shell(&format!("chmod +x python3; export USUAL=$PATH PATH=$PWD:$PATH; {stress}")).ok();
    assert_eq!(folder.read("asked"), "\n");
}

#[test]
fn what_is_no_program_is_told_as_what_it_is() {
    let folder = Folder::new();
    folder.shell("mkdir -p class/ann; printf 'PK\\3\\4\\0' > a.zip").ok();
    folder.sumprod("stress uva a.zip").fails(2, "if it is an archive, unpack it");
    folder.sumprod("stress uva class/ann").fails(2, "`class/*/*`");
}
