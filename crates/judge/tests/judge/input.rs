//! Input as people save and type it.

use std::io::{self, Read};

use sumprod_judge::{Cases, Contest};

/// Hands out one byte at a time, so that every line end and character is split across reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn read(contest: Contest, input: impl Read) -> Vec<String> {
    let cases = Cases::new(contest.problem(), input);
    cases.map(|case| case.map_or_else(|e| e.to_string(), |(_, case)| case.to_string())).collect()
}

#[test]
fn every_way_of_saving_reads_alike() {
    let units = || "\u{feff}5 Bob 2\r\n2\u{3000}Alice 3\r\n".encode_utf16();
    let mut inputs: Vec<Vec<u8>> = vec![
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    inputs.extend(
        [
            "5 Bob 2\n2 Alice 3",
            "5\r\nBob\r\n\r\n2\r\n2 Alice\n3",
            "5 Bob 2\r2 Alice 3\r",
            "\u{feff}5 Bob 2\r\n2 Alice 3\r\n\x1a",
            "5 Bob 2\n2 Alice 3\x1a",
            "\n \n5\tBOB\t2\n\n  2 alice +3  \n\n",
            "5,Bob,2\n,,\n\"2\"; \"Alice\"; \"3\"\n",
            "5\u{a0}Bob\u{202f}2\n２，Ａｌｉｃｅ\u{3000}３\n",
        ]
        .map(Vec::from),
    );
    for input in inputs {
        assert_eq!(read(Contest::Bjoi, &input[..]), ["5 Bob 2", "2 Alice 3"], "{input:?}");
        assert_eq!(read(Contest::Bjoi, Trickle(&input)), ["5 Bob 2", "2 Alice 3"], "{input:?}");
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let uva: &[(&[u8], &str)] = &[
        (b"2", "does not begin with a count"),
        (b"10 4 1", "expected 2 values, `N M`, but found 3"),
        (b"-10 4", "N = `-10` is negative"),
        (b"10 4.5", "M = `4.5` must be a whole number"),
        (b"1e3 4", "must be a whole number"),
        (b"ten 4", "N = `ten` is not a number"),
        (b"1 0", "at least 2"),
        (b"10,000", "thousands separators"),
        (b"4294967296 4", "at most 4294967295"),
        (b"10 18446744073709551616", "at most 18446744073709551615"),
        (b"1\x1b0 4", "`1\\u{1b}0`"),
        (b"1\x000\x00 \x004\x00", "UTF-16 without a byte-order mark"),
        (b"10\xa04", "not UTF-8"),
    ];
    let bjoi: &[(&[u8], &str)] = &[
        (b"5 Carol 2", "unknown name `Carol`"),
        (b"5 Bob 1", "t = `1` is too small; it must be at least 2"),
        (b"5 2", "expected 3 values"),
        (b"2000000000 Bob 2", "at most 1000000000"),
    ];
    for (contest, good, lines) in [(Contest::Uva, "10 4", uva), (Contest::Bjoi, "5 Bob 2", bjoi)] {
        for (line, cause) in lines {
            let input = [good.as_bytes(), b"\r\n\r", line, b"\n", good.as_bytes()].concat();
            let [first, error] = &read(contest, Trickle(&input))[..] else { panic!("{cause}") };
            assert_eq!(first, good);
            assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_leading_count_is_not_taken_for_a_value() {
    assert_eq!(read(Contest::Uva, &b"10\n4\n9\n\n003"[..]), ["10 4", "9 3"]);
    for (contest, input, line) in [
        (Contest::Uva, "2\n10 4\n10 3\n", 1),
        (Contest::Uva, "1\n10\n4\n", 1),
        (Contest::Uva, "2\n10\n4\n10\n3\n", 5),
        (Contest::Bjoi, "1\n5 Bob 2\n", 1),
        (Contest::Bjoi, "1\n5\nBob\n2\n", 2),
    ] {
        let error = read(contest, input.as_bytes()).pop().unwrap();
        assert!(error.starts_with(&format!("line {line}: ")), "{error}");
        assert!(error.ends_with("does not begin with a count of cases"), "{error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    assert_eq!(
        read(Contest::Uva, io::repeat(b'1')),
        ["line 1: the line is longer than 4096 bytes"]
    );
}
