//! The contest and dialogue parsers never panic, and what they accept reads back the same.
#![no_main]

use sumprod::Dialogue;
use sumprod_judge::{Cases, Contest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for contest in Contest::ALL {
        for (_, case) in Cases::new(contest.problem(), bytes).flatten() {
            let again = Cases::new(contest.problem(), case.to_string().as_bytes()).next();
            assert_eq!(again.unwrap().unwrap(), (1, case));
        }
    }
    if let Ok(says) = String::from_utf8_lossy(bytes).parse::<Dialogue>() {
        assert_eq!(says.to_string().parse(), Ok(says));
    }
});
