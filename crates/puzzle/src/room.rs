//! Keeps a list or an explanation to a size that can be read.

use crate::solution::{AtStop, Knower};
use crate::value::{Line, Phrase, Value};
use crate::why::{Reason, RuledOut, Topic, View};
use crate::worked::{Cause, Group, Stage, Views};

/// The bytes that may still be printed.
#[derive(Clone, Copy)]
pub(crate) struct Room(usize);

impl Room {
    pub const fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    pub fn is_full(self) -> bool {
        self.0 == 0
    }

    /// Returns whether there is room for `data`. Once there is not, there never is again.
    pub fn take(&mut self, data: &impl Printed) -> bool {
        self.0 = self.0.saturating_sub(data.bytes());
        !self.is_full()
    }
}

/// Data that a report prints.
pub(crate) trait Printed {
    /// About how long it is in the longest report: its texts and values, and the words around them.
    fn bytes(&self) -> usize;
}

/// The words of a sentence, or the keys of a JSON object, that tell of one thing.
const WORDS: usize = 100;

/// The quotes and the comma around an item.
const PUNCTUATION: usize = 4;

impl Printed for String {
    fn bytes(&self) -> usize {
        self.len() + PUNCTUATION
    }
}

impl Printed for Phrase {
    fn bytes(&self) -> usize {
        self.text.bytes()
    }
}

impl Printed for Value {
    fn bytes(&self) -> usize {
        PUNCTUATION
            + match self {
                Self::Integer(n) => n.unsigned_abs().checked_ilog10().unwrap_or(0) as usize,
                Self::String(text) => text.len(),
            }
    }
}

impl<T: Printed> Printed for Vec<T> {
    fn bytes(&self) -> usize {
        self.iter().map(T::bytes).fold(PUNCTUATION, usize::saturating_add)
    }
}

impl<T: Printed> Printed for Option<T> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, T::bytes)
    }
}

impl<A: Printed, B: Printed> Printed for (A, B) {
    fn bytes(&self) -> usize {
        self.0.bytes().saturating_add(self.1.bytes())
    }
}

/// The length of one thing that is told with these `parts`.
fn told(parts: &[&dyn Printed]) -> usize {
    parts.iter().map(|part| part.bytes()).fold(WORDS, usize::saturating_add)
}

impl Printed for Line {
    fn bytes(&self) -> usize {
        self.text.len() + PUNCTUATION * self.rounds.len()
    }
}

impl Printed for Topic {
    fn bytes(&self) -> usize {
        match self {
            Self::Everything => 0,
            Self::Value(text) | Self::That(text) | Self::Whether(text) => text.bytes(),
        }
    }
}

impl Printed for View {
    fn bytes(&self) -> usize {
        told(&[&self.player, &self.sees, &self.fitting]).saturating_add(told(&[&self.ruled_out]))
    }
}

impl Printed for RuledOut {
    fn bytes(&self) -> usize {
        told(&[&self.candidate, &self.line, &self.because])
    }
}

impl Printed for Reason {
    fn bytes(&self) -> usize {
        match self {
            Self::Comparison { candidate, text, sides: [left, right], .. } => {
                told(&[candidate, text, left, right])
            }
            Self::Earlier { because, .. } => told(&[because]),
            Self::Knowledge { candidate, view, topic, witness, because, .. } => {
                told(&[candidate, view, topic, witness, because])
            }
            Self::Fact { candidate, text, with, because, .. } => {
                told(&[candidate, text, with, because])
            }
            Self::Cut => WORDS,
        }
    }
}

impl Printed for Views {
    fn bytes(&self) -> usize {
        told(&[&self.player, &self.names, &self.listed])
    }
}

impl Printed for Cause {
    fn bytes(&self) -> usize {
        match self {
            Self::Knowledge { views, topic, .. } => told(&[views, topic]),
            Self::Test { text, .. } => told(&[text]),
            Self::Several | Self::Others => WORDS,
        }
    }
}

impl Printed for Group {
    fn bytes(&self) -> usize {
        told(&[&self.listed, &self.cause, &self.examples])
    }
}

impl Printed for Stage {
    fn bytes(&self) -> usize {
        told(&[&self.sights, &self.groups, &self.left, &self.survivors])
    }
}

impl Printed for Knower {
    fn bytes(&self) -> usize {
        told(&[&self.player, &self.topic, &self.values, &self.since])
    }
}

impl Printed for AtStop {
    fn bytes(&self) -> usize {
        told(&[&self.stop, &self.candidate, &self.knowers])
    }
}
