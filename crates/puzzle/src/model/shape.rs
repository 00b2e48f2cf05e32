//! The *shape* of a node is the node without its places in the text. Nodes that are written alike have one shape.

use super::{Formula, Loop, Note, Term, Topic, Typed};
use crate::error::Span;

const NOWHERE: Span = Span { start: 0, end: 0 };

impl Typed {
    pub fn shape(self) -> Self {
        Self { span: NOWHERE, ..self }
    }
}

impl Term {
    pub fn shape(mut self) -> Self {
        match &mut self {
            Self::Chain(_, links) => links.iter_mut().for_each(|(.., span)| *span = NOWHERE),
            Self::Spelling(.., span) => *span = NOWHERE,
            Self::Loop(each) => **each = Loop { span: NOWHERE, ..**each },
            Self::Constant(_) | Self::Variable(_) | Self::Truth(_) => {}
        }
        self
    }
}

impl Formula {
    pub fn shape(mut self) -> Self {
        match &mut self {
            Self::Compare(left, _, right) => (*left, *right) = (left.shape(), right.shape()),
            Self::Earlier(.., span)
            | Self::Knows(.., span)
            | Self::Noted(_, Note::Test(span) | Note::Quantifier(span)) => *span = NOWHERE,
            Self::Noted(_, Note::Instance(span, names)) => {
                *span = NOWHERE;
                for (name, value) in names {
                    (*name, *value) = (NOWHERE, value.shape());
                }
            }
            Self::Not(_) | Self::All(_) | Self::Any(_) => {}
        }
        self
    }
}

impl Topic {
    pub fn shape(self) -> Self {
        match self {
            Self::Everything => self,
            Self::Values(values, _) => {
                Self::Values(values.into_iter().map(Typed::shape).collect(), NOWHERE)
            }
            Self::That(claim, _) => Self::That(claim, NOWHERE),
            Self::Whether(claim, _) => Self::Whether(claim, NOWHERE),
        }
    }
}
