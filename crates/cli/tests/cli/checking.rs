//! `check`.

use std::fs;

use crate::sumprod;

#[test]
fn check_follows_testlib_and_the_icpc() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let right = "3 3 6 2 5 3 10";
    for (name, text) in [
        ("in", "10 4\r\n"),
        ("dense", "10 4\n60000 1\n"),
        ("right", right),
        ("swapped", "3 6 3 5 2 3 10"),
        ("wrong", "0"),
        ("junk", "3 x"),
        ("empty", ""),
    ] {
        fs::write(path(name), text).unwrap();
    }
    for (arguments, stdin, status, message) in [
        ("in right", "", 0, "ok 1 case"),
        ("in right right", "", 0, "ok"),
        ("in swapped", "", 0, "ok"),
        ("--testset tests --group 1 in right right", "", 0, "ok"),
        ("in right empty", "", 3, "the jury's answer"),
        ("dense right", "", 3, "60000 1"),
        ("in wrong right report", "", 1, "wrong answer"),
        ("in junk", "", 2, "wrong output format"),
        ("in absent", "", 2, "there is no file"),
        ("in right wrong", "", 3, "the jury's answer"),
        ("junk right", "", 3, "line 1"),
        ("in right right in", "", 3, "would overwrite"),
        ("in", "", 3, "expected INPUT OUTPUT"),
        ("", "", 3, "Usage"),
        ("in right --bogus", "", 3, "--bogus"),
        ("--kattis in right .", right, 42, "ok"),
        ("--kattis in empty .", right, 42, "ok"),
        ("--kattis in empty .", "0", 43, "wrong answer"),
        ("--kattis in right . -x --help -- --threads", right, 42, "ok"),
        ("--kattis in right absent", right, 3, "cannot write"),
        ("--kattis in right . case_sensitive", "3 x", 43, "wrong output format"),
    ] {
        let word = |word: &str| {
            if word.starts_with('-') { word.to_owned() } else { format!("{:?}", path(word)) }
        };
        let words: Vec<String> = arguments.split_whitespace().map(word).collect();
        sumprod(&format!("check uva {}", words.join(" ")), stdin).fails(status, message);
    }
    assert!(fs::read_to_string(path("report")).unwrap().contains("missing (2, 5)"));
    assert!(fs::read_to_string(path("judgemessage.txt")).unwrap().contains("found `x`"));
}

#[test]
#[cfg(unix)]
fn appes_writes_xml_in_which_a_contestants_text_stays_text() {
    let folder = crate::Folder::new();
    folder.write("in", "5 Bob 2");
    folder.write("answer", "6 10");
    folder.write("output", "<b>&\u{e9}\u{1}");
    folder.shell("sumprod check bjoi in output answer report -appes").fails(2, "output format");
    let report = folder.read("report");
    let xml = roxmltree::Document::parse(&report).unwrap();
    assert_eq!(xml.root_element().attribute("outcome"), Some("presentation-error"));
    assert!(xml.root_element().text().unwrap().contains("<b>&\u{e9}"), "{report}");
}
