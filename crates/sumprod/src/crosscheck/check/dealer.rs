//! Picks cases from the candidates, so that no group is left behind.

use std::cmp::Reverse;
use std::collections::HashMap;

use fastrand::Rng;

use super::Scope;
use super::groups::{self, Group};
use super::survey::Candidate;

/// How many candidates of a deck are looked at to pick one.
const HAND: usize = 8;

/// Where a candidate is: the index of its game, and its index among that game's.
type Place = (usize, usize);

/// The candidates of one group.
struct Deck {
    group: Group,
    /// Those that this deck has not yet offered.
    places: Vec<Place>,
    /// How many cases have been in the group, from whichever deck they came.
    served: u64,
}

/// Deals cases in rounds. In each round every group gets one, unless a case from another group
/// happened to be in it too. So rare groups come as soon as common ones.
pub(super) struct Dealer<'s> {
    games: &'s [Vec<Candidate>],
    scope: &'s Scope,
    rng: Rng,
    decks: Vec<Deck>,
    deck_of: HashMap<Group, usize>,
    is_dealt: Vec<Vec<bool>>,
    undealt: usize,
    /// Counts the decks passed. The round is this over their number.
    turn: u64,
}

impl<'s> Dealer<'s> {
    pub fn new(games: &'s [Vec<Candidate>], scope: &'s Scope, mut rng: Rng) -> Self {
        let mut decks = sort_into_decks(games, scope);
        rng.shuffle(&mut decks);
        // Even a short run gets the corners of the contests and the deepest games.
        let mut deepest = HashMap::new();
        for deck in &decks {
            if let Group::Depth { family, unknowns, .. } = deck.group {
                let most = deepest.entry(family).or_default();
                *most = unknowns.max(*most);
            }
        }
        decks.sort_by_key(|deck| match deck.group {
            Group::Depth { family, unknowns, .. } => unknowns < deepest[&family],
            group => !matches!(group, Group::Corner(_)),
        });
        let deck_of = decks.iter().enumerate().map(|(index, deck)| (deck.group, index)).collect();
        let is_dealt = games.iter().map(|game| vec![false; game.len()]).collect();
        let undealt = games.iter().map(Vec::len).sum();
        Self { games, scope, rng, decks, deck_of, is_dealt, undealt, turn: 0 }
    }

    /// Looks at a few random candidates of a deck, and takes the one that is in the most groups
    /// still waiting in this `round`. Among equals it takes the smallest game, since a plain
    /// strategy's time grows with the cube of the size.
    fn draw(&mut self, deck: usize, round: u64) -> Option<Place> {
        let mut hand = Vec::new();
        while hand.len() < HAND && !self.decks[deck].places.is_empty() {
            let places = &mut self.decks[deck].places;
            let (game, index) = places.swap_remove(self.rng.usize(..places.len()));
            hand.extend((!self.is_dealt[game][index]).then_some((game, index)));
        }
        hand.sort_by_cached_key(|&(game, index)| {
            let candidate = &self.games[game][index];
            let groups = groups::of(candidate, self.scope);
            let waiting = groups.iter().filter(|g| self.decks[self.deck_of[g]].served <= round);
            (waiting.count(), Reverse(candidate.question.game().board().width()))
        });
        let best = hand.pop();
        self.decks[deck].places.extend(hand);
        best
    }
}

fn sort_into_decks(games: &[Vec<Candidate>], scope: &Scope) -> Vec<Deck> {
    let (mut decks, mut deck_of) = (Vec::new(), HashMap::new());
    for (game, candidates) in games.iter().enumerate() {
        for (index, candidate) in candidates.iter().enumerate() {
            for group in groups::of(candidate, scope) {
                let deck = *deck_of.entry(group).or_insert_with(|| {
                    decks.push(Deck { group, places: Vec::new(), served: 0 });
                    decks.len() - 1
                });
                decks[deck].places.push((game, index));
            }
        }
    }
    decks
}

/// Gives every candidate once, with all the candidates of its game.
impl<'s> Iterator for Dealer<'s> {
    type Item = (Candidate, &'s [Candidate]);

    fn next(&mut self) -> Option<Self::Item> {
        while self.undealt > 0 {
            let count = self.decks.len() as u64;
            let (round, deck) = (self.turn / count, (self.turn % count) as usize);
            self.turn += 1;
            if self.decks[deck].served > round {
                continue;
            }
            let Some((game, index)) = self.draw(deck, round) else { continue };
            self.is_dealt[game][index] = true;
            let candidate = self.games[game][index];
            for group in groups::of(&candidate, self.scope) {
                self.decks[self.deck_of[&group]].served += 1;
            }
            self.undealt -= 1;
            return Some((candidate, &self.games[game]));
        }
        None
    }
}
