//! Random endless games, against the same games cut off at [`CUT`].
//!
//! A cut game is another game, so it is played in three-valued logic. A witness within the cut proves
//! ignorance, a view that provably ends within the cut can prove knowledge, and all else is unknown.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use sumprod_puzzle::why::{Reason, Topic};
use sumprod_puzzle::{Puzzle, Value};

const CUT: i64 = 36;

type World = [i64; 2];
type Truth = Option<bool>;

/// An expression, its value, and whether a value other than 0 is at least as large as x and y.
type Term = (&'static str, fn(World) -> i64, bool);

const TERMS: [Term; 20] = [
    ("x + y", |[x, y]| x + y, true),
    ("x * y", |[x, y]| x * y, true),
    ("x + 2 * y", |[x, y]| x + 2 * y, true),
    ("x^2 + y^2", |[x, y]| x * x + y * y, true),
    ("max(x, y)", |[x, y]| x.max(y), true),
    ("y^2 - x^2", |[x, y]| y * y - x * x, true),
    ("x", |[x, _]| x, false),
    ("y", |[_, y]| y, false),
    ("x - y", |[x, y]| x - y, false),
    ("abs(x - y)", |[x, y]| (x - y).abs(), false),
    ("min(x, y)", |[x, y]| x.min(y), false),
    ("2 * x - y", |[x, y]| 2 * x - y, false),
    ("x * y - x", |[x, y]| x * y - x, false),
    ("x % 3", |[x, _]| x % 3, false),
    ("y % 2", |[_, y]| y % 2, false),
    ("(x + y) % 4", |[x, y]| (x + y) % 4, false),
    ("x / 2", |[x, _]| x / 2, false),
    ("y / x", |[x, y]| y / x, false),
    ("y % x", |[x, y]| y % x, false),
    ("(x < y)", |[x, y]| i64::from(x < y), false),
];

type Rule = (&'static str, fn(World) -> bool);

const RULES: [Rule; 8] = [
    ("x > 0", |_| true),
    ("x <= y", |[x, y]| x <= y),
    ("x < y", |[x, y]| x < y),
    ("x != y", |[x, y]| x != y),
    ("abs(x - y) = 1", |[x, y]| (x - y).abs() == 1),
    ("y % x = 0", |[x, y]| y % x == 0),
    ("(x = 2 * y or y = 2 * x)", |[x, y]| x == 2 * y || y == 2 * x),
    ("x <= y <= 3 * x", |[x, y]| x <= y && y <= 3 * x),
];

fn and(a: Truth, b: Truth) -> Truth {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

/// A formula's text, and its truth in each world of the cut.
struct Formula(String, Vec<Truth>);

impl Formula {
    fn negated(self) -> Self {
        Self(format!("not {}", self.0), self.1.iter().map(|truth| truth.map(|t| !t)).collect())
    }
}

struct Game {
    rng: Rng,
    text: String,
    rule: Rule,
    seen: [Term; 2],
    worlds: Vec<World>,
    /// For each moment, whether each world is alive.
    alive: Vec<Vec<Truth>>,
}

/// The lines of a game before its first `say`.
const OPENING_LINES: usize = 5;

impl Game {
    fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (rule, seen) = (RULES[rng.usize(..8)], [0; 2].map(|_| TERMS[rng.usize(..20)]));
        let worlds = (1..=CUT).flat_map(|x| (1..=CUT).map(move |y| [x, y]));
        let worlds = Vec::from_iter(worlds.filter(|&world| rule.1(world)));
        let text = format!(
            "choose x, y in 1..\nwhere {}\nsecretly x + y <= 7\nP0 sees {}\nP1 sees {}",
            rule.0, seen[0].0, seen[1].0
        );
        let alive = vec![vec![Some(true); worlds.len()]];
        let mut game = Self { rng, text, rule, seen, worlds, alive };
        for moment in 0..game.rng.usize(1..4) {
            let Formula(said, truths) = game.formula(1);
            game.text += &format!("\nsay {said}");
            game.alive
                .push(game.alive[moment].iter().zip(truths).map(|(&a, b)| and(a, b)).collect());
        }
        game
    }

    fn term(&mut self) -> Term {
        TERMS[self.rng.usize(..TERMS.len())]
    }

    fn plain(&mut self) -> Formula {
        let ((a, left, _), (b, right, _), n) = (self.term(), self.term(), self.rng.i64(1..6));
        let (text, test): (_, &dyn Fn(World) -> bool) = match self.rng.u32(..4) {
            0 => (format!("{a} <= {b}"), &|w| left(w) <= right(w)),
            1 => (format!("{a} != {b}"), &|w| left(w) != right(w)),
            2 => (format!("{a} > {n}"), &|w| left(w) > n),
            _ => (format!("({a}) % 2 = 0"), &|w| left(w) % 2 == 0),
        };
        Formula(text, self.worlds.iter().map(|&world| Some(test(world))).collect())
    }

    fn formula(&mut self, depth: u32) -> Formula {
        let (player, kind) = (self.rng.usize(..2), self.rng.u32(..if depth == 0 { 6 } else { 10 }));
        let knows = match kind {
            0 => return self.plain(),
            1..=3 => self.knows(player, String::new(), |_, place| Some(place as i64)),
            4 | 5 => {
                let (text, value, _) = self.term();
                self.knows(player, format!("0 + ({text})"), |world, _| Some(value(world)))
            }
            _ => {
                let Formula(text, truths) = if kind < 8 { self.plain() } else { self.formula(0) };
                let word = ["whether", "that"][kind as usize % 2];
                let value = |_, place: usize| truths[place].map(i64::from);
                let mut knows = self.knows(player, format!("{word} {text}"), value);
                if word == "that" {
                    knows.1.iter_mut().zip(&truths).for_each(|(knows, &t)| *knows = and(*knows, t));
                }
                knows
            }
        };
        if self.rng.u32(..3) == 0 { knows } else { knows.negated() }
    }

    /// That `player` knows a `value`, which is given a world and its place.
    fn knows(
        &self,
        player: usize,
        topic: String,
        value: impl Fn(World, usize) -> Option<i64>,
    ) -> Formula {
        let (_, sees, is_bound) = self.seen[player];
        // For each view, the values in worlds that are surely alive, and in those that may be.
        let mut views: HashMap<i64, [BTreeSet<Option<i64>>; 2]> = HashMap::new();
        for (place, (&world, alive)) in
            self.worlds.iter().zip(self.alive.last().unwrap()).enumerate()
        {
            let [sure, possible] = views.entry(sees(world)).or_default();
            sure.extend(Some(value(world, place)).filter(|v| v.is_some() && *alive == Some(true)));
            possible.extend(Some(value(world, place)).filter(|_| *alive != Some(false)));
        }
        let truths = self.worlds.iter().enumerate().map(|(place, &world)| {
            let (own, [sure, possible]) = (Some(value(world, place)?), &views[&sees(world)]);
            let is_whole = is_bound && (1..=CUT).contains(&sees(world).abs());
            match sure.iter().any(|other| *other != own) {
                true => Some(false),
                false => (is_whole && possible.iter().all(|other| *other == own)).then_some(true),
            }
        });
        Formula(format!("P{player} knows {topic}"), truths.collect())
    }

    fn is_alive(&self, world: World, moment: usize) -> Truth {
        self.alive[moment][self.worlds.binary_search(&world).ok()?]
    }

    /// Checks that each witness obeys the rule, looks alike and is alive. Returns how many there are.
    fn check_witnesses(&self, reasons: &[Reason]) -> usize {
        let check = |reason: &Reason| {
            let Reason::Knowledge { candidate, view, witness, because, topic } = reason else {
                return 0;
            };
            if let Some(witness) = witness.as_deref().map(world) {
                let sees = self.seen[usize::from(view.player == "P1")].1;
                let moment = view.before.as_ref().unwrap().number - OPENING_LINES - 1;
                let is_sound = self.rule.1(witness)
                    && sees(witness) == sees(world(candidate))
                    && self.is_alive(witness, moment) != Some(false)
                    && (witness != world(candidate) || matches!(topic, Topic::That(_)));
                assert!(is_sound, "{}\n{reason:?}", self.text);
            }
            usize::from(witness.is_some()) + self.check_witnesses(because)
        };
        reasons.iter().map(check).sum()
    }
}

pub fn world(values: &[Value]) -> World {
    let [Value::Integer(x), Value::Integer(y)] = *values else { panic!("{values:?}") };
    [x, y]
}

#[test]
fn endless_games_agree_with_all_that_a_cut_can_prove() {
    let (mut refused, mut compared, mut witnesses) = (0, 0, 0);
    for game in (0..700).map(Game::random) {
        let puzzle =
            Puzzle::parse(&game.text).unwrap().restricted(None, Some(2_000_000)).tracking(99);
        let Ok(solution) = puzzle.solve() else {
            refused += 1;
            continue;
        };
        let fates = solution.fates.unwrap();
        for (fate, moment) in fates.iter().flat_map(|f| (1..game.alive.len()).map(move |m| (f, m)))
        {
            if let Some(is_alive) = game.is_alive(world(&fate.candidate), moment) {
                let survives = fate.step.is_none_or(|step| step >= moment);
                assert_eq!(survives, is_alive, "{}\n{fate:?}", game.text);
                compared += 1;
            }
        }
        for group in puzzle.worked().iter().flat_map(|all| &all.stages).flat_map(|s| &s.groups) {
            witnesses += game.check_witnesses(&group.examples);
        }
        for fate in fates.iter().filter(|fate| fate.step.is_some()).take(2) {
            // Reasons take more work, which may exceed the lowered limit.
            let Ok(why) = puzzle.why(&world(&fate.candidate).map(|n| n.to_string()), 1) else {
                continue;
            };
            witnesses += game.check_witnesses(&why.dropped.unwrap().1);
        }
    }
    assert!(
        refused < 130 && compared > 10_000 && witnesses > 400,
        "{refused} {compared} {witnesses}"
    );
}

/// The cut is too near to test the proofs that a view ends, so here a witness is planted far out.
#[test]
fn no_proof_rules_out_a_distant_witness() {
    let mut found = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (x, rule) = (rng.i64(70..900), RULES[rng.usize(..RULES.len())]);
        let ys = [x + 1, 2 * x, 3 * x, rng.i64(70..900)].into_iter().filter(|&y| rule.1([x, y]));
        let far = [x, rng.choice(Vec::from_iter(ys)).unwrap()];
        let [a, b, c] = [0; 3].map(|_| {
            let ((a, left, _), (b, right, _)) = (TERMS[rng.usize(..20)], TERMS[rng.usize(..20)]);
            let (relation, k) = (["=", "=", "<=", ">="][rng.usize(..4)], rng.i64(-3..4));
            format!("{a} {relation} {k} * ({b}) + {}", left(far) - k * right(far))
        });
        let text = format!(
            "choose x, y in 1..\nwhere {}\nsecretly x = 1 and y = 2\nA sees nothing
            say A knows that not ({a} and {b} and {c})",
            rule.0
        );
        if let Ok(solution) =
            Puzzle::parse(&text).unwrap().restricted(None, Some(5_000_000)).solve()
        {
            assert_eq!(solution.answers.rows().len(), 0, "{text}\n{far:?}");
            found += 1;
        }
    }
    assert!(found > 300, "{found}");
}
