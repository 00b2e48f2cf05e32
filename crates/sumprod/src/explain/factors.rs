//! Divisors of a product, from the prime factors of its two numbers.
//!
//! An explanation asks of every pair with one sum whether it has a twin. Those pairs are made of
//! consecutive numbers, so a sieve finds their largest prime factors, and the rest follow quickly.

use std::ops::{ControlFlow, RangeInclusive};

use crate::Pair;

/// How many numbers are sieved at once. Their table then stays in the cache.
pub(super) const SIEVED_AT_ONCE: usize = 1 << 15;

/// The primes up to the root of the largest number that is asked about.
pub(super) struct Primes(Vec<u32>);

impl Primes {
    pub(super) fn for_numbers_up_to(largest: u32) -> Self {
        let mut is_prime = vec![true; largest.isqrt() as usize + 1];
        let mut primes = Vec::new();
        for number in 2..is_prime.len() {
            if is_prime[number] {
                primes.push(number as u32);
                for multiple in is_prime.iter_mut().step_by(number) {
                    *multiple = false;
                }
            }
        }
        Self(primes)
    }

    /// The largest prime factor of each of the `numbers`. It is 1 for 0 and 1.
    pub(super) fn largest_factors(&self, numbers: RangeInclusive<u32>) -> Vec<u32> {
        let (first, last) = (u64::from(*numbers.start()), u64::from(*numbers.end()));
        // For each number, the product of the prime factors found so far, and the latest of them.
        let mut found = vec![(1u32, 1u32); numbers.size_hint().0];
        for &prime in self.0.iter().take_while(|&&prime| u64::from(prime).pow(2) <= last) {
            let powers = std::iter::successors(Some(u64::from(prime)), |power| {
                Some(power * u64::from(prime))
            });
            for power in powers.take_while(|&power| power <= last) {
                let start = first.max(1).next_multiple_of(power) - first;
                for entry in found.iter_mut().skip(start as usize).step_by(power as usize) {
                    *entry = (entry.0 * prime, prime);
                }
            }
        }
        // What the small primes leave of a number is 1, or one prime.
        numbers.zip(found).map(|(number, (product, prime))| prime.max(number / product)).collect()
    }

    /// Visits the divisors within `range` of the product of a pair of positive numbers. `factors` are
    /// a prime factor of each number, the larger the better, or 1 where none is known.
    pub(super) fn divisors(
        &self,
        pair: Pair,
        factors: [u32; 2],
        range: RangeInclusive<u64>,
        visit: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // A product below 2⁶⁴ has fewer than 64 prime factors.
        let (mut primes, mut count) = ([0; 64], 0);
        let mut found = |prime: u32| {
            primes[count] = u64::from(prime);
            count += usize::from(prime > 1);
        };
        for (number, factor) in [pair.x(), pair.y()].into_iter().zip(factors) {
            found(factor);
            self.factorise(number / factor, &mut found);
        }
        primes[..count].sort_unstable();
        let mut products = [1; 65];
        for i in 0..count {
            products[i + 1] = products[i] * primes[i];
        }
        DivisorSearch { primes: &primes, products: &products, range }.multiples(1, count, visit)
    }

    /// By trial division. The last that is `found` may be 1.
    fn factorise(&self, mut number: u32, mut found: impl FnMut(u32)) {
        for &prime in &self.0 {
            if prime * prime > number {
                break;
            }
            while number.is_multiple_of(prime) {
                found(prime);
                number /= prime;
            }
        }
        found(number);
    }
}

/// A search for the products of some primes that lie in a range.
struct DivisorSearch<'a> {
    /// Ascending, with repeats.
    primes: &'a [u64],
    /// At each index, the product of that many of the first primes.
    products: &'a [u64],
    range: RangeInclusive<u64>,
}

impl DivisorSearch<'_> {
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
    fn divisors_match_trial_division_with_a_sieve_and_without() {
        let primes = Primes::for_numbers_up_to(u32::MAX);
        let numbers =
            [1, 2, 360, 131_071, 131_073, 65_521 * 65_521, 1 << 31, 4_294_967_291, u32::MAX];
        for pair in numbers.into_iter().flat_map(|x| numbers.map(|y| Pair::new(x, y))) {
            let sieved = [pair.x(), pair.y()]
                .map(|n| *primes.largest_factors(n.saturating_sub(9)..=n).last().unwrap());
            for (factors, range) in [(sieved, 2..=70_000), ([1, 1], 60_000..=66_000)] {
                let mut found = Vec::new();
                let _ = primes.divisors(pair, factors, range.clone(), &mut |divisor| {
                    found.push(divisor);
                    ControlFlow::Continue(())
                });
                found.sort_unstable();
                assert!(found.into_iter().eq(range.filter(|d| pair.product() % d == 0)), "{pair}");
            }
        }
    }
}
