//! A checker's verdict, in the forms that judges read.

/// The status when the checker, its arguments or the jury's files are at fault.
pub const FAILED: u8 = 3;

#[derive(Clone, Copy)]
pub enum Outcome {
    Accepted,
    Wrong,
    Malformed,
    Failed,
}

pub struct Verdict {
    pub outcome: Outcome,
    pub message: String,
}

impl Verdict {
    pub fn failed(error: &anyhow::Error) -> Self {
        Self { outcome: Outcome::Failed, message: format!("{error:#}") }
    }

    pub fn testlib_status(&self) -> u8 {
        match self.outcome {
            Outcome::Accepted => 0,
            Outcome::Wrong => 1,
            Outcome::Malformed => 2,
            Outcome::Failed => FAILED,
        }
    }

    pub fn kattis_status(&self) -> u8 {
        match self.outcome {
            Outcome::Accepted => 42,
            Outcome::Wrong | Outcome::Malformed => 43,
            Outcome::Failed => FAILED,
        }
    }

    /// The message, after the words that testlib puts before it.
    pub fn line(&self) -> String {
        let prefix = match self.outcome {
            Outcome::Accepted => "ok",
            Outcome::Wrong => "wrong answer",
            Outcome::Malformed => "wrong output format",
            Outcome::Failed => "FAIL",
        };
        format!("{prefix} {}", self.message)
    }

    /// The report that testlib writes for `-appes`.
    pub fn xml(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Accepted => "accepted",
            Outcome::Wrong => "wrong-answer",
            Outcome::Malformed => "presentation-error",
            Outcome::Failed => "fail",
        };
        // Only ASCII is written, so that a judge that expects testlib's windows-1251 reads it too.
        let escaped = self.message.chars().map(|c| match c {
            '<' | '>' | '&' => format!("&#{};", u32::from(c)),
            ' '..='~' => c.to_string(),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "?".to_owned(),
            _ => format!("&#{};", u32::from(c)),
        });
        let text: String = escaped.collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = "{outcome}">{text}</result>"#
        )
    }
}
