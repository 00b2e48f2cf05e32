//! Strategies that go wrong only because of what they were asked before. The default check must catch them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

use sumprod::crosscheck::{Check, Disagreement, Fault, Scope, Shrinking};
use sumprod::{
    Ending, Equal, Error, Game, Pair, Pairs, Player, Playout, Progress, Question, Strategy,
};

use crate::{Mine, mistake, right, size};

/// Finds the strategy's mistake, and sees it again on a new instance.
#[track_caller]
fn replayed<S: Strategy + 'static>(
    make: impl Fn() -> S + Copy + Send + Sync + 'static,
    settings: impl Fn(Check) -> Check,
) -> Disagreement {
    let outcome = settings(Check::fresh(make)).run();
    let questions = outcome.as_ref().unwrap_err().questions();
    let (failure, new) = (mistake(outcome), make());
    assert!(matches!(failure.fault, Fault::Differs { .. }), "{failure}");
    let answers = Vec::from_iter(questions.iter().map(|question| new.solve(question)));
    assert_ne!(answers.last(), Some(&right(&failure.question)), "{failure}");
    failure
}

type Key = (Option<u32>, u32, u32);
type MakeKey = fn(Game) -> Key;

/// Keeps its latest game under a key, and plays that in place of the next one if their keys are equal. A cache
/// that keeps more games is only easier to catch.
struct GameCache(MakeKey, Mutex<Option<Game>>);

impl Strategy for GameCache {
    fn name(&self) -> &str {
        "game-cache"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        let takes = |q: &Question| match q.game().min() {
            0 => size(q) <= 260,
            _ => q.game().board().width() <= 40,
        };
        Mine { takes, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let mut latest = self.1.lock().unwrap();
        latest.take_if(|game| self.0(*game) != self.0(question.game()));
        let game = *latest.get_or_insert(question.game());
        let mistaken = Question::from_parts(game, question.unknowns(), question.ending());
        right(&mistaken.unwrap_or(*question))
    }
}

#[test]
fn a_cache_whose_key_leaves_something_out_needs_one_earlier_question() {
    fn rules(game: Game) -> u32 {
        2 * u32::from(game.equal() == Equal::Allowed) + u32::from(game.first() == Player::Sum)
    }
    let keys: [(&str, MakeKey); 6] = [
        ("equal numbers", |game| (game.max(), game.min(), rules(game) % 2)),
        ("the lower bound", |game| (game.max(), game.max().map_or(game.min(), |_| 0), rules(game))),
        ("no bound as 0", |game| (game.max().or(Some(0)), game.min(), rules(game))),
        ("no bound as the board's end", |game| {
            (game.board().numbers().last(), game.min(), rules(game))
        }),
        ("the upper bound's high bits", |game| {
            (game.max().map(|n| n % 256), game.min(), rules(game))
        }),
        ("all high bits", |game| {
            (game.max().map(|n| n % 65_536), game.min() % 65_536, rules(game))
        }),
    ];
    for (left_out, key) in keys {
        let failure = replayed(move || GameCache(key, Mutex::default()), |check| check);
        assert_eq!(failure.earlier.len(), 1, "{left_out}: {failure}");
    }
}

/// Keeps answers under a key that leaves out the ending.
#[derive(Default)]
struct AnswerCache(Mutex<HashMap<(Game, u64), Vec<Pair>>>);

impl Strategy for AnswerCache {
    fn name(&self) -> &str {
        "answer-cache"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let (key, mut answers) = ((question.game(), question.unknowns()), self.0.lock().unwrap());
        Ok(answers.entry(key).or_insert_with(|| right(question).unwrap()).clone())
    }
}

#[test]
fn a_cache_of_answers_needs_one_earlier_question() {
    let scope = Scope::default().upper_bounds(0..=10);
    let failure = replayed(AnswerCache::default, |check| check.scope(scope.clone()));
    assert_eq!(failure.earlier[0].game(), failure.question.game(), "{failure}");
    assert_eq!(failure.to_string().matches("asked before").count(), 1, "{failure}");
}

/// Goes wrong on a game of at least 1,000 numbers, once it has played a larger one.
#[derive(Default)]
struct GrowOnly(Mutex<u32>);

impl Strategy for GrowOnly {
    fn name(&self) -> &str {
        "grow-only"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let mut largest = self.0.lock().unwrap();
        *largest = size(question).max(*largest);
        let is_wrong = (1_000..*largest).contains(&size(question));
        Ok(right(question)?.into_iter().skip(is_wrong.into()).collect())
    }
}

#[test]
fn what_a_larger_game_leaves_behind_needs_one_earlier_question() {
    let scope = Scope::uva().upper_bounds(2..=3_000).unknowns(2..=20);
    let failure = replayed(GrowOnly::default, |check| check.scope(scope.clone()));
    assert_eq!(failure.earlier.len(), 1, "{failure}");
}

/// Never clears its table of products. It stamps each entry with the number of the call, which wraps.
struct Stamping {
    period: u32,
    /// The number of the latest call, and for each product the stamp of the last call that wrote it.
    state: Mutex<(u32, Vec<Option<u32>>)>,
}

impl Strategy for Stamping {
    fn name(&self) -> &str {
        "stamping"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let (stamp, stamps) = &mut *self.state.lock().unwrap();
        *stamp = (*stamp + 1) % self.period;
        let products = || question.game().board().pairs().map(|pair| pair.product() as usize);
        let meets_an_old_entry = products().any(|product| stamps[product] == Some(*stamp));
        for product in products() {
            stamps[product] = Some(*stamp);
        }
        Ok(right(question)?.into_iter().skip(meets_an_old_entry.into()).collect())
    }
}

#[test]
fn a_stamp_that_wraps_needs_a_long_run() {
    for (period, shrinking) in [(1 << 8, Shrinking::Finished), (1 << 16, Shrinking::GaveUp)] {
        let make = move || Stamping { period, state: Mutex::new((0, vec![None; 70 * 70])) };
        let failure = replayed(make, |check| check.scope(Scope::uva().upper_bounds(2..=70)));
        assert!(failure.earlier.len() >= period as usize, "{failure}");
        assert_eq!(failure.shrinking, Some(shrinking), "{failure}");
        let says_so = failure.to_string().contains("shrinking gave up");
        assert_eq!(says_so, shrinking == Shrinking::GaveUp, "{failure}");
    }
}

/// When a counter of 8 bits goes up.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tick {
    Call,
    Turn,
    ProductTurn,
}

/// Plays the game for real, and counts products in a table that it stamps and never clears. It remembers every answer.
struct Stamper {
    tick: Tick,
    /// Whether it has a right playout beside that.
    has_playout: bool,
    /// Without it, it is right.
    state: Option<Mutex<Stamps>>,
}

#[derive(Default)]
struct Stamps {
    now: u8,
    /// For each product its stamp, and its count.
    table: HashMap<u64, (u8, u32)>,
    answers: HashMap<Question, Vec<Pair>>,
}

impl Stamps {
    /// Parts the pairs into those that `player` would know, and the rest.
    fn part(&mut self, pairs: Vec<Pair>, player: Player) -> (Vec<Pair>, Vec<Pair>) {
        let mut sums = HashMap::new();
        let table = if player == Player::Product { &mut self.table } else { &mut sums };
        for &pair in &pairs {
            let (stamp, count) = table.entry(player.told(pair)).or_insert((self.now, 0));
            *count = if *stamp == self.now { *count + 1 } else { 1 };
            *stamp = self.now;
        }
        pairs.into_iter().partition(|&pair| table[&player.told(pair)].1 == 1)
    }

    fn solve(&mut self, question: &Question, tick: Tick) -> Vec<Pair> {
        let (mut known, mut alive) = (Vec::new(), question.game().board().pairs().collect());
        for turn in 0..=question.unknowns() {
            let speaker = question.game().speaker(turn);
            let is_first_product_turn = turn == question.game().first_product_turn();
            let goes_up = match tick {
                Tick::Call => is_first_product_turn,
                Tick::Turn => true,
                Tick::ProductTurn => speaker == Player::Product,
            };
            self.now = self.now.wrapping_add(goes_up.into());
            // With one stamp for a call, the later turns need a table of their own.
            let is_stamped = tick != Tick::Call || is_first_product_turn;
            (known, alive) = if is_stamped {
                self.part(alive, speaker)
            } else {
                Self::default().part(alive, speaker)
            };
            if turn >= 2 && known.is_empty() {
                break;
            }
        }
        known
    }
}

impl Strategy for Stamper {
    fn name(&self) -> &str {
        "stamper"
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        let Some(state) = &self.state else {
            // Shrinking asks many new instances the same questions.
            static RIGHT: LazyLock<Mutex<HashMap<Question, Vec<Pair>>>> =
                LazyLock::new(Mutex::default);
            let mut known = RIGHT.lock().unwrap();
            return Ok(known.entry(*question).or_insert_with(|| right(question).unwrap()).clone());
        };
        let mut stamps = state.lock().unwrap();
        if !stamps.answers.contains_key(question) {
            let answer = stamps.solve(question, self.tick);
            stamps.answers.insert(*question, answer);
        }
        Ok(stamps.answers[question].clone())
    }

    fn start(&self, game: &Game) -> Option<Box<dyn Playout>> {
        if self.has_playout { sumprod_bitset::Bitset.start(game) } else { None }
    }
}

#[test]
fn a_stamp_of_eight_bits_wraps_however_it_counts_and_whatever_hides_it() {
    for tick in [Tick::Call, Tick::Turn, Tick::ProductTurn] {
        for has_playout in [false, true] {
            // Only the instances of the plan are flawed, which spares this test the shrinking.
            let made = AtomicUsize::new(0);
            let make = move || {
                let is_flawed = made.fetch_add(1, Relaxed) < 36;
                Stamper { tick, has_playout, state: is_flawed.then(Mutex::default) }
            };
            let failure =
                mistake(Check::fresh(make).scope(Scope::uva().upper_bounds(2..=90)).run());
            assert!(failure.earlier.len() > 20 && !failure.is_in_playout, "{tick:?}: {failure}");
        }
    }
}

#[test]
fn a_failure_that_no_new_instance_repeats_says_so() {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let solve = |question: &Question| match HAS_FAILED.swap(true, Relaxed) {
        true => right(question),
        false => Ok(vec![Pair::new(0, 0)]),
    };
    let failure = mistake(Mine { solve, ..Mine::RIGHT }.check().scope(Scope::uva()).run());
    assert!(failure.to_string().contains("a new instance did not repeat this"), "{failure}");
}

/// Says whether a playout goes wrong on a question, given those that it was asked before.
type Slip = fn(&[Question], &Question) -> bool;

/// Its `solve` is right, and so is its playout until it slips.
#[derive(Clone)]
struct Forgetful {
    slips: Slip,
    earlier: Vec<Question>,
}

impl Strategy for Forgetful {
    fn name(&self) -> &str {
        "forgetful"
    }

    fn accepts(&self, question: &Question) -> Result<(), Error> {
        Mine { takes: |q| q.game().min() == 1 && size(q) <= 160, ..Mine::RIGHT }.accepts(question)
    }

    fn solve(&self, question: &Question) -> Result<Vec<Pair>, Error> {
        right(question)
    }

    fn start(&self, _: &Game) -> Option<Box<dyn Playout>> {
        Some(Box::new(self.clone()))
    }
}

impl Playout for Forgetful {
    fn answer(&mut self, question: &Question, _: &Progress) -> Pairs {
        let mut pairs = right(question).unwrap();
        pairs.pop_if(|_| (self.slips)(&self.earlier, question));
        self.earlier.push(*question);
        pairs.into()
    }

    fn bytes(&self) -> usize {
        0
    }
}

#[test]
fn mistakes_in_kept_work() {
    // Each with how many earlier questions it needs.
    let slips: &[(&str, usize, Slip)] = &[
        ("at once", 0, |_, _| true),
        ("from the second question", 1, |earlier, _| !earlier.is_empty()),
        ("from the twentieth", 19, |earlier, _| earlier.len() >= 19),
        ("on a repeat", 1, |earlier, q| earlier.contains(q)),
        ("going back", 1, |earlier, q| earlier.iter().any(|e| e.unknowns() > q.unknowns())),
        ("going on, in a large game", 1, |earlier, q| {
            size(q) > 150 && earlier.last().is_some_and(|e| e.unknowns() < q.unknowns())
        }),
        ("after YY", 1, |earlier, q| {
            earlier.iter().any(|e| e.ending() == Ending::YY && e.unknowns() == q.unknowns())
                && q.ending() == Ending::Y
        }),
    ];
    for &(name, needed, slips) in slips {
        let failure = mistake(Check::fresh(move || Forgetful { slips, earlier: Vec::new() }).run());
        assert!(failure.is_in_playout && failure.earlier.len() == needed, "{name}: {failure}");
    }
}
