//! Strategies that guess a bound, which the default check must catch. Each bound is set from the true answers, so
//! that it holds in all but a few games.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use sumprod::crosscheck::Check;
use sumprod::{Ending, Equal, Error, Game, Pair, Player, Question, Session, Strategy};

use crate::{Mine, games, mistake, right, size};

const WIDEST: u64 = 1_400;

fn is_claimed(question: &Question) -> bool {
    question.game().board().width() <= WIDEST
}

/// Is right, and notes what it is asked.
struct Noting(Arc<Mutex<HashSet<Question>>>);

impl Strategy for Noting {
    fn name(&self) -> &str {
        "noting"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: is_claimed, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        self.0.lock().unwrap().insert(*question);
        sumprod::solve(question)
    }
}

/// A question that ends in `Y` and is not dense, with its pairs and how many were known on the turns up to it.
struct Turn {
    question: Question,
    pairs: Vec<Pair>,
    known: usize,
}

fn turns_of(game: Game) -> Vec<Turn> {
    let (mut session, mut known) = (Session::new(&sumprod_sparse::Sparse), 0);
    let turn = |turn| {
        let question = Question::from_parts(game, turn, Ending::Y).unwrap();
        let pairs: Vec<Pair> = session.answer(&question, &Default::default()).unwrap().collect();
        known += pairs.len();
        (!pairs.is_empty()).then_some(Turn { question, pairs, known })
    };
    (game.first_product_turn() + 1..).map_while(turn).collect()
}

impl Turn {
    fn by(&self, player: Player) -> impl Iterator<Item = &Pair> {
        self.pairs
            .iter()
            .filter(move |_| self.question.game().speaker(self.question.unknowns()) == player)
    }

    fn reach(&self, player: Player) -> u64 {
        let game = self.question.game();
        let ends = [Some(game.min()), game.max()].map(|end| end.map(|end| 2 * u64::from(end)));
        let to_nearer_end =
            |pair: &Pair| ends.iter().flatten().map(|end| end.abs_diff(pair.sum())).min();
        self.by(player).filter_map(to_nearer_end).max().unwrap_or(0)
    }
}

#[test]
fn a_bound_on_any_measure_is_exceeded_by_a_question_that_is_asked() {
    let asked = Arc::<Mutex<HashSet<Question>>>::default();
    let notes = Arc::clone(&asked);
    Check::fresh(move || Noting(Arc::clone(&notes))).run().unwrap();
    let asked = asked.lock().unwrap();

    type Measure = fn(&Turn) -> u64;
    // Each has the powers of the size with which a guess at it may grow.
    let measures: [(&str, Measure, &[f64]); 7] = [
        ("turns", |turn| turn.question.unknowns(), &[0.0, 0.2, 0.5]),
        ("reach of sums", |turn| turn.reach(Player::Sum), &[0.0, 0.5, 0.7, 1.0]),
        ("reach of products", |turn| turn.reach(Player::Product), &[0.0]),
        ("worklist of sums", |turn| turn.by(Player::Sum).count() as u64, &[0.0, 0.5, 1.0]),
        ("worklist of products", |turn| turn.by(Player::Product).count() as u64, &[0.0]),
        ("all that is known", |turn| turn.known as u64, &[0.0]),
        (
            "cut of the range",
            |turn| {
                let game = turn.question.game();
                let above = turn.pairs.iter().map(|pair| u64::from(pair.y() - game.min()));
                above.max().filter(|_| game.max().is_none()).unwrap_or(0)
            },
            &[0.0, 0.5],
        ),
    ];
    let from_1 = (1..=WIDEST as u32).map(|max| (1, Some(max)));
    let unbounded = (1..=WIDEST as u32).map(|min| (min, None));
    for bounds in [from_1.collect::<Vec<_>>(), unbounded.collect()] {
        let is_bounded = bounds[0].1.is_some();
        let family = bounds.into_iter().flat_map(|(min, max)| games(min, max));
        let family =
            family.filter(|game| game.first() == Player::Sum && game.board().width() <= WIDEST);
        let all: Vec<Turn> = family.flat_map(turns_of).collect();
        let asked_games: HashSet<Game> = asked.iter().map(Question::game).collect();
        let alike = asked_games
            .into_iter()
            .filter(|game| game.max().is_some() == is_bounded && (game.min() <= 2 || !is_bounded));
        let shown: Vec<Turn> =
            alike.flat_map(turns_of).filter(|turn| asked.contains(&turn.question)).collect();

        for (name, measure, powers) in measures {
            // A bound that grows is given a head start too, so that it holds in the small games.
            let plants = powers.iter().flat_map(|&power| [(power, 0.0), (power, 300.0)]);
            for (power, head_start) in plants {
                let factor = |turn: &Turn| {
                    measure(turn) as f64
                        / (f64::from(size(&turn.question)) + head_start).powf(power)
                };
                let [needed, found] =
                    [&all, &shown].map(|turns| turns.iter().map(factor).fold(0.0, f64::max));
                // So a bound at any height under the true one is found. Games from 0 and 2 have nearly that size.
                assert!(
                    found >= 0.99 * needed,
                    "{name}, as (size + {head_start})^{power}: {found} of {needed}"
                );
            }
        }
    }
}

#[test]
fn guessed_bounds_at_two_heights() {
    type Solve = fn(&Question) -> Result<Vec<Pair>, Error>;
    fn near_the_ends<const ROOTS: u64>(question: &Question) -> Result<Vec<Pair>, Error> {
        let (game, mut pairs) = (question.game(), right(question)?);
        if let (Some(max), 0..=2, false) =
            (game.max().map(u64::from), game.min(), question.is_dense())
        {
            let reach = ROOTS * max.isqrt() + 16;
            pairs.retain(|pair| {
                question.unknowns() != 2 || pair.sum() <= reach || pair.sum() + reach >= 2 * max
            });
        }
        Ok(pairs)
    }
    fn horizon<const ROOTS: u64>(question: &Question) -> Result<Vec<Pair>, Error> {
        let (game, mut pairs) = (question.game(), right(question)?);
        let (min, speaker) = (u64::from(game.min()), game.speaker(question.unknowns()));
        if game.max().is_none() && speaker == Player::Sum {
            pairs.retain(|pair| pair.sum() < 2 * min + ROOTS * min.isqrt() + 10);
        }
        Ok(pairs)
    }
    fn worklist<const LENGTH: usize>(question: &Question) -> Result<Vec<Pair>, Error> {
        let mut pairs = right(question)?;
        pairs.truncate(if question.is_dense() { usize::MAX } else { LENGTH });
        Ok(pairs)
    }
    let in_blocks: Solve = |question| {
        let (game, mut pairs) = (question.game(), right(question)?);
        let is_whole = game.equal() == Equal::Forbidden && game.board().width().is_multiple_of(512);
        pairs.pop_if(|_| is_whole && question.ending() == Ending::Open);
        Ok(pairs)
    };
    let mistakes = [
        near_the_ends::<3>,
        near_the_ends::<4>,
        horizon::<4>,
        horizon::<5>,
        worklist::<100>,
        worklist::<300>,
        in_blocks,
    ];
    for (index, solve) in mistakes.into_iter().enumerate() {
        let outcome = Mine { takes: is_claimed, solve }.check().cases(0).run();
        assert!(outcome.is_err(), "the mistake {index}");
        mistake(outcome);
    }
}
