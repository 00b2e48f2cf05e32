//! The options that change a contest's rules mean the same to every command.

use sumprod::strategies;

use crate::programs::SOLUTION;
use crate::{BINARY, Folder, sumprod};

#[test]
fn what_gen_writes_passes_check_and_only_the_variants_solution_passes_stress() {
    let plainest = strategies::compiled()[0].name();
    for problem in [
        "uva --first product",
        "uva --min 12 --equal",
        "uva --min 0",
        "bjoi --distinct",
        "bjoi --distinct --max 20",
    ] {
        let (folder, tests) = (Folder::new(), "--size 1..25 --cases 20");
        let printed = folder.sumprod(&format!("gen {problem} {tests} --out .")).ok();
        let checker = printed.lines().last().unwrap().trim().strip_prefix("sumprod ").unwrap();
        assert_eq!(checker, format!("check {problem} INPUT OUTPUT"));
        let answers = folder.sumprod(&format!("{problem} --strategy {plainest} 002.in")).ok();
        folder.write("mine", &answers);
        folder.sumprod(&checker.replace("INPUT OUTPUT", "002.in mine 002.out")).fails(0, "ok");
        let is_compared = strategies::compiled().len() > 1;
        folder
            .sumprod(&format!("compare {problem} 002.in"))
            .fails(if is_compared { 0 } else { 2 }, "");

        let stress = |program: &str| sumprod(&format!("stress {problem} {tests} -- {program}"), "");
        let passed = stress(&format!("{BINARY:?} {problem} --strategy {plainest}")).ok();
        assert!(passed.starts_with(&format!("Passed 20 cases of {problem} ")), "{passed}");
        let contest = problem.split(' ').next().unwrap();
        let failed = stress(&format!("{:?} {contest}", *SOLUTION)).fails(1, "");
        assert!(failed.contains(&format!("and compare with `sumprod {problem}`:\n")), "{failed}");
    }
}

#[test]
fn a_kattis_package_has_samples_and_takes_the_rules_as_its_flags() {
    let folder = Folder::new();
    let printed = folder.sumprod("gen uva --min 12 --size 2..20 --kattis --out .").ok();
    assert!(
        printed.ends_with(" check uva --min 12 --kattis INPUT ANSWER FEEDBACK_DIR\n"),
        "{printed}"
    );
    assert_eq!(folder.read("sample/001.in"), "13 0\n");
    let [input, answer] = ["in", "ans"].map(|end| folder.path(&format!("sample/001.{end}")));
    let operands = format!("--kattis {input:?} {answer:?} {:?}", folder.path(""));
    for (arguments, status) in [
        (format!("--min 12 {operands}"), 42),
        (format!("{operands} -x --min 12 case_sensitive"), 42),
        (format!("{operands} --min=12"), 42),
        (operands, 3),
    ] {
        sumprod(&format!("check uva {arguments}"), "1 12 13").fails(status, "");
    }
}

#[test]
fn every_output_of_bench_names_the_rules_and_a_baseline_has_to_share_them() {
    let (folder, strategy) = (Folder::new(), strategies::compiled()[0].name());
    let bench = |options: &str| {
        folder.sumprod(&format!(
            "bench uva --strategy {strategy} --size 2..9 --sizes 20 --runs 1 {options}"
        ))
    };
    let text = bench("--first product --save r.json --csv r.csv --markdown r.md --svg r.svg").ok();
    assert_eq!(crate::json(&folder.read("r.json"))["rules"], "--first product");
    for output in [text, folder.read("r.csv"), folder.read("r.md"), folder.read("r.svg")] {
        assert!(output.contains("uva --first product"), "{output}");
    }
    bench("--first product --baseline r.json --threshold 10000").ok();
    bench("--baseline r.json").fails(2, "holds results for `uva --first product`, not `uva`");
}

#[test]
fn an_option_of_the_other_contest_is_an_error() {
    sumprod("uva --max 9", "10 4").fails(2, "--min, --equal and --first");
    sumprod("stress bjoi --first sum -- x", "").fails(2, "--distinct and --max");
}

#[test]
#[cfg(unix)]
fn the_manual_takes_a_teacher_from_a_changed_rule_to_a_ranked_class() {
    let manual = include_str!("../../../../docs/variants.md");
    let steps = manual.split("```sh").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::new();
    folder.shell("mkdir class").ok();
    for (name, mistake) in [("model", "first"), ("class/ann", "first"), ("class/ben", "")] {
        folder.write(name, &format!("#!/bin/sh\nexec {:?} uva {mistake}\n", *SOLUTION));
    }
    // The range is narrowed, and growth is measured at one size, only to save time.
    let steps = steps
        .replace("uva --first", "uva --size 2..20 --first")
        .replace("bench uva", "bench uva --sizes 20");
    let text = folder.shell(&format!("set -e; chmod +x model class/*; {steps}")).fails(1, "");
    assert!(
        text.contains("   1  class/ann  accepted") && text.contains("class/ben  wrong answer"),
        "{text}"
    );
    assert!(folder.read("class.md").contains("| 1 | class/ann | accepted |"));
}
