//! Divisors of a product, from the prime factors of its two numbers.
//!
//! An explanation asks of every pair with one sum whether it has a twin. Trial division of each
//! product would take far longer than solving the game.

use std::ops::{ControlFlow, RangeInclusive};

use crate::Pair;

/// The table always reaches this far, so that it holds every prime that trial division needs.
const SHORTEST_TABLE: u32 = 1 << 17;
const LONGEST_TABLE: u32 = 1 << 24;

/// How many primes are tried at once, with vector instructions.
const BATCH: usize = 32;

pub(super) struct Factors {
    /// For each odd number, at half its value, a prime factor, or 0 if it has none but itself.
    table: Vec<u16>,
    /// The odd primes below 2¹⁶, ascending.
    batches: Vec<Batch>,
}

/// Odd primes, in a form that tests for them without dividing.
///
/// Multiplying by the inverse of p modulo 2³² is one-to-one, and takes k·p to k. So the multiples
/// of p are just the numbers that it takes to `u32::MAX / p` or less.
struct Batch {
    primes: [u32; BATCH],
    inverses: [u32; BATCH],
    quotients: [u32; BATCH],
}

impl Batch {
    /// A short list is filled up with its last prime.
    fn of(primes: &[u32]) -> Self {
        let primes: [u32; BATCH] = std::array::from_fn(|i| primes[i.min(primes.len() - 1)]);
        // An odd p is its own inverse in 3 bits, and each of Newton's steps doubles the bits.
        let newton =
            |p: u32, guess: u32| guess.wrapping_mul(2_u32.wrapping_sub(p.wrapping_mul(guess)));
        let inverses = primes.map(|p| (0..4).fold(p, |guess, _| newton(p, guess)));
        Self { primes, inverses, quotients: primes.map(|p| u32::MAX / p) }
    }

    fn factor_of(&self, n: u32) -> Option<u32> {
        let divides = |i: usize| n.wrapping_mul(self.inverses[i]) <= self.quotients[i];
        // The fold has no early exit, which is what lets it run as vectors.
        let has_factor = (0..BATCH).fold(false, |any, i| any | divides(i));
        has_factor.then(|| (0..BATCH).find(|&i| divides(i)))?.map(|i| self.primes[i])
    }
}

impl Factors {
    pub(super) fn for_numbers(numbers: RangeInclusive<u32>) -> Self {
        // A long table pays only if it holds some of the numbers themselves.
        let largest = if *numbers.start() < LONGEST_TABLE { *numbers.end() } else { 0 };
        let mut table = vec![0; largest.clamp(SHORTEST_TABLE, LONGEST_TABLE) as usize / 2 + 1];
        let mut primes = Vec::new();
        for prime in (3..=u16::MAX).step_by(2) {
            let p = usize::from(prime);
            if table[p / 2] == 0 {
                primes.push(prime.into());
                table.iter_mut().skip(p * p / 2).step_by(p).for_each(|factor| *factor = prime);
            }
        }
        Self { table, batches: primes.chunks(BATCH).map(Batch::of).collect() }
    }

    fn factorise(&self, mut n: u32, mut found: impl FnMut(u32)) {
        (0..n.trailing_zeros()).for_each(|_| found(2));
        n >>= n.trailing_zeros();
        let mut untried = self.batches.as_slice();
        while n > 1 {
            let factor = match self.table.get(n as usize / 2) {
                Some(0) => n,
                Some(&factor) => factor.into(),
                None => least_factor(n, &mut untried),
            };
            found(factor);
            n /= factor;
        }
    }

    /// Visits the divisors within `range` of the product of a pair of positive numbers.
    pub(super) fn divisors(
        &self,
        pair: Pair,
        range: RangeInclusive<u64>,
        visit: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // A product below 2⁶⁴ has fewer than 64 prime factors.
        let (mut primes, mut count) = ([0; 64], 0);
        for number in [pair.x(), pair.y()] {
            self.factorise(number, |prime| {
                primes[count] = u64::from(prime);
                count += 1;
            });
        }
        primes[..count].sort_unstable();
        let mut products = [1; 65];
        (0..count).for_each(|i| products[i + 1] = products[i] * primes[i]);
        Search { primes: &primes, products: &products, range }.multiples(1, count, visit)
    }
}

/// The least prime factor of an odd `n`, by trial. Batches that hold none are dropped.
fn least_factor(n: u32, untried: &mut &[Batch]) -> u32 {
    while let Some((batch, later)) = untried.split_first() {
        if batch.primes[0].pow(2) > n {
            break;
        } else if let Some(factor) = batch.factor_of(n) {
            return factor;
        }
        *untried = later;
    }
    n
}

/// A search for the products of some primes that lie in a range.
struct Search<'a> {
    /// Ascending, with repeats.
    primes: &'a [u64],
    /// At each index, the product of that many of the first primes.
    products: &'a [u64],
    range: RangeInclusive<u64>,
}

impl Search<'_> {
    /// Visits `base` times each different product of the first `count` primes.
    fn multiples(
        &self,
        base: u64,
        count: usize,
        visit: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if base >= *self.range.start() {
            visit(base)?;
        }
        // Each prime in turn is the largest that is taken, for as long as the rest reach the range.
        let reaches = |&i: &usize| base * self.products[i + 1] >= *self.range.start();
        for i in (0..count).rev().take_while(reaches) {
            let is_repeat = i + 1 < count && self.primes[i + 1] == self.primes[i];
            if !is_repeat && base * self.primes[i] <= *self.range.end() {
                self.multiples(base * self.primes[i], i, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_match_trial_division_inside_the_table_and_past_it() {
        let factors = Factors::for_numbers(0..=0);
        let numbers =
            [1, 2, 360, 131_071, 131_073, 65_521 * 65_521, 1 << 31, 4_294_967_291, u32::MAX];
        for pair in numbers.into_iter().flat_map(|x| numbers.map(|y| Pair::new(x, y))) {
            for range in [2..=70_000, 60_000..=66_000] {
                let mut found = Vec::new();
                let _ = factors.divisors(pair, range.clone(), &mut |divisor| {
                    found.push(divisor);
                    ControlFlow::Continue(())
                });
                found.sort_unstable();
                assert!(found.into_iter().eq(range.filter(|d| pair.product() % d == 0)), "{pair}");
            }
        }
    }
}
