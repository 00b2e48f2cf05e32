//! Puts a failed run into words.

use sumprod_judge::Verdict;

use super::Limits;
use crate::units::megabytes;

/// How many frames in a row of a stack trace are kept. A deep one would push out its own cause.
const FRAMES_KEPT: usize = 2;

/// How much of the end of standard error is kept, and how much is looked at to find that.
const KEPT_BYTES: usize = 1024;
const READ_BYTES: usize = 1 << 20;

/// What shows in the status or the messages of a program that has run out of stack, and what to do.
const STACK_HINTS: [(&[&str], &str); 4] = [
    (
        &["StackOverflowError"],
        "It ran out of stack. Judges give Java far more; run it as `java -Xss512m …`.",
    ),
    (
        &["RecursionError"],
        "It passed Python's limit on recursion; raise that with `sys.setrecursionlimit`.",
    ),
    (
        &["Maximum call stack size"],
        "It ran out of stack. Judges give far more; run it as `node --stack-size=…`.",
    ),
    (
        // A shell reports a segmentation fault as 139. The last is Windows' status for a full stack.
        &["SIGSEGV", "status: 139", "overflowed its stack", "0xc00000fd"],
        if cfg!(windows) {
            "If it recurses deeply, it may have run out of stack. Judges give far more than Windows does; link it with `-Wl,--stack,536870912` or `/STACK:536870912`."
        } else {
            "If it recurses deeply, it may have run out of stack. Judges give far more than a shell does; run `ulimit -s hard` in this shell first."
        },
    ),
];

/// What happened, to follow the name of the verdict.
pub fn detail(verdict: &Verdict, limits: Limits) -> String {
    match verdict {
        Verdict::WrongAnswer(rejection) => rejection.to_string(),
        Verdict::TimeLimit => format!("still running after {:?}", limits.time),
        Verdict::MemoryLimit(peak) => format!("its peak memory was {}", megabytes(*peak)),
        Verdict::Crash(status) => status.clone(),
        Verdict::OutputLimit => "it wrote far more than any answer needs".to_owned(),
        other => format!("{other:?}"),
    }
}

/// What to do about a failure. The hint `for_no_output` is used if no better cause shows.
pub fn hint<'h>(
    verdict: &Verdict,
    errors: &str,
    for_no_output: Option<&'h str>,
) -> Option<&'h str> {
    let has_other_cause = matches!(verdict, Verdict::OutputLimit | Verdict::MemoryLimit(_));
    stack_hint(verdict, errors).or(for_no_output.filter(|_| !has_other_cause))
}

/// What to do, if the program has crashed in a way that a full stack would explain.
fn stack_hint(verdict: &Verdict, errors: &str) -> Option<&'static str> {
    let Verdict::Crash(status) = verdict else { return None };
    let shows = |sign: &&str| status.contains(sign) || errors.contains(sign);
    STACK_HINTS.iter().find(|(signs, _)| signs.iter().any(shows)).map(|&(_, hint)| hint)
}

/// Whether a line is a frame of a stack trace, as Java, JavaScript and C# print them.
pub fn is_frame(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_whitespace) && line.trim_ascii().starts_with(b"at ")
}

/// The end of a program's standard error, with its stack traces cut short.
pub fn end_of_errors(errors: &[u8]) -> Vec<u8> {
    let end = &errors[errors.len().saturating_sub(READ_BYTES)..];
    let (mut kept, mut frames) = (Vec::new(), 0);
    for line in end.split_inclusive(|&byte| byte == b'\n') {
        frames = if is_frame(line) { frames + 1 } else { 0 };
        kept.extend(line.iter().filter(|_| frames <= FRAMES_KEPT));
    }
    kept.split_off(kept.len().saturating_sub(KEPT_BYTES))
}
