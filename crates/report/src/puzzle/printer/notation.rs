//! The notations that a pupil may not know. Each is noted by the code that prints it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Notation {
    Floor,
    Remainder,
    Power,
    Absolute,
    Min,
    Max,
    Gcd,
    Digit,
    DigitSum,
    Letter,
    Length,
    Truth,
    Repeats,
    Space,
    Grouping,
    Or,
    If,
}

impl Notation {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Floor => "The brackets ⌊ ⌋ round down to an integer, so ⌊7 / 2⌋ = 3.",
            Self::Remainder => {
                "Here a mod b is the remainder when a is divided by b, so 7 mod 3 is 1, and (−1) mod 3 is 2."
            }
            Self::Power => "Here a^b is a to the power of b.",
            Self::Absolute => "Here |n| is n without its sign.",
            Self::Min => "Here min(…) is the least of the values.",
            Self::Max => "Here max(…) is the greatest of the values.",
            Self::Gcd => "Here gcd(…) is the greatest common divisor of the values.",
            Self::Digit => {
                "Here digit(n, 1) is the units digit of n, digit(n, 2) its tens digit, and so on."
            }
            Self::DigitSum => "Here digit_sum(n) is the sum of the digits of n.",
            Self::Letter => {
                "Here letter(w, 1) is the first letter of the text w, letter(w, 2) its second, and so on."
            }
            Self::Length => "Here length(w) is the number of characters in the text w.",
            Self::Truth => {
                "A claim in the brackets ⟦ ⟧ counts as 1 if it is true, and as 0 if it is false."
            }
            Self::Repeats => "A value that a list has twice is counted twice.",
            Self::Space => "The sign ␣ is a space.",
            Self::Grouping => {
                "Brackets around words only show where a part of a claim begins and ends."
            }
            Self::Or => "A claim with “or” is also true if both sides are.",
            Self::If => "A claim “if …, then …” is also true whenever its first part is false.",
        }
    }
}
