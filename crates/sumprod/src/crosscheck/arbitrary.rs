//! Random questions for quickcheck.

use fastrand::Rng;
use quickcheck::{Arbitrary, Gen};

use super::Scope;
use super::check::games::{with_bounds, with_unknowns};
use super::check::played::Played;
use crate::Question;

/// A random question, bounded or not, with any ending.
///
/// Most dialogues fit no pair, and equal empty answers prove little. So five times in six the
/// dialogue is drawn from those that do fit. The generator's size bounds the width of the range.
#[derive(Clone, Copy, Debug)]
pub struct Case(pub Question);

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        // quickcheck's own integers ignore the size, and are almost all huge.
        let rng = &mut Rng::with_seed(u64::arbitrary(g) ^ u64::arbitrary(g).rotate_left(32));
        let (size, scope) = (g.size().clamp(1, 1 << 30) as u32, Scope::default());
        loop {
            let min = if rng.bool() { rng.u32(..4) } else { rng.u32(..size) };
            let max = (rng.u8(..3) > 0).then(|| min + rng.u32(..size));
            let Some(game) = rng.choice(scope.games_on(min, max).collect::<Vec<_>>()) else {
                continue;
            };
            let questions = if rng.u8(..6) > 0 {
                Played::new(game, &scope).answered
            } else {
                let unknowns = if rng.u8(..8) > 0 { rng.u64(..18) } else { rng.u64(..) };
                scope.questions(game, unknowns).collect()
            };
            if let Some(question) = rng.choice(questions) {
                return Self(question);
            }
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let question = self.0;
        let (min, max) = (question.game().min(), question.game().max());
        let narrower = max.into_iter().flat_map(|max| max.shrink()).map(move |m| (min, Some(m)));
        let lower = min.shrink().map(move |low| (low, max.map(|max| max - (min - low))));
        let smaller = narrower.chain(lower).map(move |(min, max)| with_bounds(question, min, max));
        let shallower = question.unknowns().shrink().map(move |n| with_unknowns(question, n));
        Box::new(smaller.chain(shallower).flatten().map(Self))
    }
}
