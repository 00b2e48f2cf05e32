//! The words and signs of the language.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Integer(i64),
    String(String),
    /// A name, or a [`Word`].
    Name(String),
    Keyword(Keyword),
    Symbol(Symbol),
    EndOfLine,
}

/// Declares an enum whose variants each have a spelling.
macro_rules! spelled {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The one that is spelled `text`, in any letter case.
            pub fn spelled(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|one| one.text().eq_ignore_ascii_case(text))
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

spelled! {
    /// A reserved word. This list never grows, since a stored file may use any other word as a name.
    Keyword {
        Param = "param",
        Choose = "choose",
        In = "in",
        Where = "where",
        Sees = "sees",
        Nothing = "nothing",
        Say = "say",
        Repeat = "repeat",
        End = "end",
        Ask = "ask",
        Knows = "knows",
        Does = "does",
        Doesnt = "doesn't",
        Not = "not",
        Know = "know",
        That = "that",
        Initially = "initially",
        Previously = "previously",
        And = "and",
        Or = "or",
    }
}

spelled! {
    /// A word of the language that is not reserved. Where a name could stand too, a name that the
    /// file has declared wins.
    Word {
        Let = "let",
        Secretly = "secretly",
        Whether = "whether",
        Implies = "implies",
        Everybody = "everybody",
        Somebody = "somebody",
        Nobody = "nobody",
    }
}

spelled! {
    Symbol {
        Dots = "..",
        Equal = "=",
        Unequal = "!=",
        Less = "<",
        AtMost = "<=",
        Greater = ">",
        AtLeast = ">=",
        Plus = "+",
        Minus = "-",
        Star = "*",
        Slash = "/",
        Percent = "%",
        Caret = "^",
        OpenRound = "(",
        CloseRound = ")",
        OpenCurly = "{",
        CloseCurly = "}",
        Comma = ",",
        Colon = ":",
    }
}

impl Symbol {
    /// The symbol that `text` is, in its plain spelling or another that people use.
    pub(crate) fn written(text: &str) -> Option<Self> {
        match text {
            "..." | "..=" | "…" => Some(Self::Dots),
            "==" => Some(Self::Equal),
            "<>" | "≠" => Some(Self::Unequal),
            "≤" => Some(Self::AtMost),
            "≥" => Some(Self::AtLeast),
            _ => Self::spelled(text),
        }
    }
}

impl From<Keyword> for Token {
    fn from(keyword: Keyword) -> Self {
        Self::Keyword(keyword)
    }
}

impl From<Symbol> for Token {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

impl Token {
    pub fn is(&self, other: impl Into<Self>) -> bool {
        *self == other.into()
    }

    pub fn word(&self) -> Option<Word> {
        if let Self::Name(name) = self { Word::spelled(name) } else { None }
    }

    /// Whether it can follow a player's name in a formula about knowledge.
    pub fn is_verb_of_knowing(&self) -> bool {
        use Keyword::{Does, Doesnt, Know, Knows};
        matches!(self, Self::Keyword(Knows | Know | Does | Doesnt))
    }

    pub fn opens_bracket(&self) -> bool {
        matches!(self, Self::Symbol(Symbol::OpenRound | Symbol::OpenCurly))
    }

    pub fn closes_bracket(&self) -> bool {
        matches!(self, Self::Symbol(Symbol::CloseRound | Symbol::CloseCurly))
    }
}

/// As a message names it.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "`{value}`"),
            Self::String(_) => f.write_str("a string"),
            Self::Name(text) => write!(f, "`{text}`"),
            Self::Keyword(keyword) => write!(f, "`{}`", keyword.text()),
            Self::Symbol(symbol) => write!(f, "`{}`", symbol.text()),
            Self::EndOfLine => f.write_str("the end of the line"),
        }
    }
}
