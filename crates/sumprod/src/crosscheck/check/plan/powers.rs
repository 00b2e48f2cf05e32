//! The part of a plan that finds a lost block. A count of pairs is a multiple of a block's length in few games but
//! those whose width is a power of two.

use crate::crosscheck::check::claim::Claim;
use crate::crosscheck::check::games::hears_product_player;
use crate::crosscheck::check::played::Played;
use crate::crosscheck::check::shape::Shape;
use crate::{Ending, Question};

/// Every ending under every set of rules, at each power of two.
pub fn every_ending(claim: &Claim) -> Vec<Question> {
    let games = Shape::Unbounded.powers().flat_map(|power| games_at(claim, power));
    games.flat_map(|played| one_for_each_ending(&played)).collect()
}

/// The claimed games of just so many numbers, and the unbounded ones from there.
fn games_at(claim: &Claim, power: u32) -> Vec<Played> {
    let (terms, scope) = (claim.terms, claim.terms.scope());
    let claimed_on = |min, max| terms.play_all(scope.games_on(min, max).collect());
    let least = claim.small_games.first().map_or(0, |played| played.game.min());
    let of_this_width = |min: u32| Some(claimed_on(min, Some(min.checked_add(power - 1)?)));
    let bounded = [1, least].into_iter().filter_map(of_this_width).find(|games| !games.is_empty());
    bounded.into_iter().flatten().chain(claimed_on(power, None)).collect()
}

/// The earliest question with each ending, which is the cheapest. It has an answer if one has.
fn one_for_each_ending(played: &Played) -> Vec<Question> {
    let rules_out_pairs = |q: &Question| q.unknowns() > 0 || hears_product_player(q);
    let candidates = || played.questions().filter(rules_out_pairs);
    let earliest = |ending| candidates().chain(played.questions()).find(|q| q.ending() == ending);
    Ending::ALL.into_iter().filter_map(earliest).collect()
}
