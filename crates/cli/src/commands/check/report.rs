//! A checker's verdict, in the forms that judges read.

/// The status when the checker, its arguments or the jury's files are at fault.
pub const FAILED: u8 = 3;

#[derive(Clone, Copy)]
pub enum ResultKind {
    Accepted,
    Wrong,
    Malformed,
    Failed,
}

pub struct CheckerReport {
    pub outcome: ResultKind,
    pub message: String,
}

impl CheckerReport {
    pub fn failed(error: &anyhow::Error) -> Self {
        Self { outcome: ResultKind::Failed, message: format!("{error:#}") }
    }

    pub fn testlib_status(&self) -> u8 {
        match self.outcome {
            ResultKind::Accepted => 0,
            ResultKind::Wrong => 1,
            ResultKind::Malformed => 2,
            ResultKind::Failed => FAILED,
        }
    }

    pub fn kattis_status(&self) -> u8 {
        match self.outcome {
            ResultKind::Accepted => 42,
            ResultKind::Wrong | ResultKind::Malformed => 43,
            ResultKind::Failed => FAILED,
        }
    }

    /// The message, after the words that testlib puts before it.
    pub fn line(&self) -> String {
        let prefix = match self.outcome {
            ResultKind::Accepted => "ok",
            ResultKind::Wrong => "wrong answer",
            ResultKind::Malformed => "wrong output format",
            ResultKind::Failed => "FAIL",
        };
        format!("{prefix} {}", self.message)
    }

    /// The report that testlib writes for `-appes`.
    pub fn xml(&self) -> String {
        let outcome = match self.outcome {
            ResultKind::Accepted => "accepted",
            ResultKind::Wrong => "wrong-answer",
            ResultKind::Malformed => "presentation-error",
            ResultKind::Failed => "fail",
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
