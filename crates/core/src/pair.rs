use std::fmt;

/// Two numbers, the smaller first. Pairs sort by `x`, then by `y`.
///
/// ```
/// let pair = sumprod_core::Pair::new(10, 6);
/// assert_eq!((pair.x(), pair.y(), pair.sum(), pair.product()), (6, 10, 16, 60));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    x: u32,
    y: u32,
}

impl Pair {
    /// The pair of `a` and `b`, given in either order.
    #[inline]
    pub fn new(a: u32, b: u32) -> Self {
        Self { x: a.min(b), y: a.max(b) }
    }

    /// The same, where `x` is known to be the smaller.
    #[inline]
    pub(crate) fn ordered(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The smaller number.
    #[inline]
    pub fn x(self) -> u32 {
        self.x
    }

    /// The larger number.
    #[inline]
    pub fn y(self) -> u32 {
        self.y
    }

    /// `x + y`, which cannot overflow.
    #[inline]
    pub fn sum(self) -> u64 {
        u64::from(self.x) + u64::from(self.y)
    }

    /// `x · y`, which cannot overflow.
    #[inline]
    pub fn product(self) -> u64 {
        u64::from(self.x) * u64::from(self.y)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
