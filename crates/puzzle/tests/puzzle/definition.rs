//! Random puzzles, against an evaluator that is the definition: one candidate at a time, with no
//! grouping, pruning or early stop.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use sumprod_puzzle::why::Reason;
use sumprod_puzzle::{Puzzle, Value};

pub type World = [i64; 2];
type Term = (&'static str, fn(World) -> i64);

const TERMS: [Term; 16] = [
    ("x", |[x, _]| x),
    ("y", |[_, y]| y),
    ("3", |_| 3),
    ("x + y", |[x, y]| x + y),
    ("x * y", |[x, y]| x * y),
    ("abs(x - y)", |[x, y]| (x - y).abs()),
    ("7 - 2 * y", |[_, y]| 7 - 2 * y),
    ("(y - 1) * (2 * y + x)", |[x, y]| (y - 1) * (2 * y + x)),
    ("x - y^2 * 2", |[x, y]| x - y * y * 2),
    ("(1 - y)^3 + x", |[x, y]| (1 - y).pow(3) + x),
    ("(x > 1) + (y > x)", |[x, y]| i64::from(x > 1) + i64::from(y > x)),
    ("count(d in 1..y: y % d = 0)", |[_, y]| (1..=y).filter(|d| y % d == 0).count() as i64),
    ("sum(a, b in {x, y, 1}: a * (a < b))", |[x, y]| {
        [x, y, 1].map(|a| a * [x, y, 1].iter().filter(|&&b| a < b).count() as i64).iter().sum()
    }),
    ("(every(d in 2..3: d > x or y % d > 0))", |[x, y]| {
        (2..=3).all(|d| d > x || y % d != 0).into()
    }),
    ("y % 3", |[_, y]| y.rem_euclid(3)),
    ("max(x, y) / 2 * 10^12", |[x, y]| x.max(y).div_euclid(2) * 10i64.pow(12)),
];

/// The candidates, and what each player has seen.
#[derive(Clone)]
pub struct State(pub Vec<World>, pub [Vec<Term>; 2]);

/// Its text, and its truth in a world after some states.
struct Formula(String, Rc<Truth>);
type Truth = dyn Fn(&[State], World) -> bool;

thread_local! {
    /// Every formula that has been made, by its text.
    static MADE: RefCell<HashMap<String, Rc<Truth>>> = RefCell::default();
}

/// The truth of a formula that has been made, in a world after some states.
pub fn truth_of(text: &str, states: &[State], world: World) -> Option<bool> {
    MADE.with_borrow(|made| Some(made.get(text.trim_end())?(states, world)))
}

fn formula(rng: &mut Rng, depth: u32, says: Option<usize>) -> Formula {
    let made = new_formula(rng, depth, says);
    MADE.with_borrow_mut(|all| all.insert(made.0.clone(), made.1.clone()));
    made
}

fn new_formula(rng: &mut Rng, depth: u32, says: Option<usize>) -> Formula {
    let ((a, left), (b, right)) =
        (TERMS[rng.usize(..TERMS.len())], TERMS[rng.usize(..TERMS.len())]);
    let (player, is_equation) = (rng.usize(..2), rng.bool());
    let fitting = move |states: &[State], world: World| {
        let State(alive, seen) = &states[states.len() - 1];
        let fits = |other: &World| seen[player].iter().all(|(_, term)| term(*other) == term(world));
        Vec::from_iter(alive.iter().copied().filter(fits))
    };
    let kind = match (depth, says) {
        (0, None) => 0,
        (0, _) => rng.u32(..3),
        (_, None) => [0, 3, 4, 5][rng.usize(..4)],
        _ => rng.u32(..13),
    };
    let mut part = |says| formula(rng, depth - 1, says);
    match kind {
        0 if is_equation => Formula(format!("{a} = {b}"), Rc::new(move |_, w| left(w) == right(w))),
        0 => Formula(format!("{a} <= {b}"), Rc::new(move |_, w| left(w) <= right(w))),
        1 => Formula(format!("P{player} knows"), Rc::new(move |s, w| fitting(s, w).len() == 1)),
        2 => Formula(
            format!("P{player} knows {}{a}", if a.starts_with("(every") { "whether " } else { "" }),
            Rc::new(move |s, w| fitting(s, w).iter().all(|&o| left(o) == left(w))),
        ),
        3 | 4 => {
            let (Formula(p, f), Formula(q, g), is_or) = (part(says), part(says), kind == 3);
            let left_truth = f.clone();
            let truth =
                move |s: &[State], w| if is_or { f(s, w) || g(s, w) } else { f(s, w) && g(s, w) };
            // Without its brackets, a `knows` on the left could reach over the right.
            let p = if p.contains("knows") { format!("({p})") } else { p };
            MADE.with_borrow_mut(|all| all.insert(p.clone(), left_truth));
            Formula(format!("({p} {} {q})", if is_or { "or" } else { "and" }), Rc::new(truth))
        }
        6 => {
            let Formula(p, f) = part(says);
            Formula(
                format!("P{player} knows that {p}"),
                Rc::new(move |s, w| fitting(s, w).iter().all(|&o| f(s, o))),
            )
        }
        9 => {
            let Formula(p, f) = part(says);
            Formula(
                format!("P{player} knows whether {p}"),
                Rc::new(move |s, w| fitting(s, w).iter().all(|&o| f(s, o) == f(s, w))),
            )
        }
        10 => {
            let (Formula(p, f), Formula(q, g)) = (part(says), part(says));
            let truth = move |s: &[State], w| i64::from(f(s, w)) + i64::from(g(s, w)) < left(w);
            Formula(format!("({p}) + ({q}) < {a}"), Rc::new(truth))
        }
        11 => {
            let Formula(p, f) = part(says);
            let value = move |s: &[State], w| i64::from(f(s, w)) * left(w);
            Formula(
                format!("P{player} knows ({p}) * ({a})"),
                Rc::new(move |s, w| fitting(s, w).iter().all(|&o| value(s, o) == value(s, w))),
            )
        }
        12 => {
            let Formula(p, f) = part(says);
            let knows =
                move |s: &[State], w, v| fitting(s, w).iter().all(|&o| left(o) > v || f(s, o));
            Formula(
                format!("count(v in 0..3: P{player} knows that ({a} > v or {p})) = {b}"),
                Rc::new(move |s, w| (0..=3).filter(|&v| knows(s, w, v)).count() as i64 == right(w)),
            )
        }
        7 => {
            let Formula(p, f) = part(Some(0));
            Formula(format!("(initially {p})"), Rc::new(move |s, w| f(&s[..1], w)))
        }
        8 if says > Some(0) => {
            let Formula(p, f) = part(says.map(|says| says - 1));
            Formula(format!("(previously {p})"), Rc::new(move |s, w| f(&s[..s.len() - 1], w)))
        }
        _ => {
            let Formula(p, f) = part(says);
            Formula(format!("not {p}"), Rc::new(move |s, w| !f(s, w)))
        }
    }
}

pub fn values(world: World) -> Vec<Value> {
    world.map(Value::Integer).to_vec()
}

/// Every witness must be a candidate that looks the same to the player.
fn check_witnesses(reasons: &[Reason], worlds: &[World]) {
    for reason in reasons {
        match reason {
            Reason::Knowledge { view, witness, because, .. } => {
                if let Some(witness) = witness {
                    let world = *worlds.iter().find(|&&world| values(world) == *witness).unwrap();
                    for (text, seen) in &view.sees {
                        let (_, term) =
                            TERMS.iter().find(|(known, _)| *known == text.text).unwrap();
                        assert_eq!(Value::Integer(term(world)), *seen);
                    }
                }
                check_witnesses(because, worlds);
            }
            Reason::Earlier { because, .. } | Reason::Fact { because, .. } => {
                check_witnesses(because, worlds)
            }
            _ => {}
        }
    }
}

pub struct Dialogue {
    /// Each `say` is alone in a `repeat`.
    pub text: String,
    /// One for each moment.
    pub states: Vec<State>,
    /// For the number of each line that is a `say`, the moment of its first round.
    pub moments: HashMap<usize, usize>,
}

impl Dialogue {
    pub fn random(seed: u64, rng: &mut Rng) -> Self {
        let worlds = Vec::from_iter((-1..=3).flat_map(|x| (0..=5).map(move |y| [x, y])));
        let mut text =
            "# Random.\nchoose x in -1..3\nchoose y in 0..5\nP0 sees nothing\nP1 sees nothing\n"
                .to_owned();
        let (mut states, mut moments) = (vec![State(worlds, [vec![], vec![]])], HashMap::new());
        for round in 0..rng.usize(1..4) {
            for player in (0..2).filter(|player| round == 0 || seed % 4 == *player as u64) {
                let term = TERMS[rng.usize(..TERMS.len())];
                text += &format!("P{player} sees {}\n", term.0);
                states.last_mut().unwrap().1[player].push(term);
            }
            let (Formula(said, truth), times) =
                (formula(rng, 3, Some(states.len() - 1)), [1, 1, 7][rng.usize(..3)]);
            moments.insert(text.lines().count() + 2, states.len() - 1);
            text += &format!("repeat {times}\nsay {said}\nend\n");
            for _ in 0..times {
                let mut next = states[states.len() - 1].clone();
                next.0.retain(|&world| truth(&states, world));
                states.push(next);
            }
        }
        Self { text, states, moments }
    }
}

const ENDLESS_OPENING: &str = "choose z in 0..\nsecretly z = 0\nP0 sees z\nP1 sees z";

#[test]
fn random_dialogues() {
    let mut answered = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let Dialogue { text, states, .. } = Dialogue::random(seed, rng);
        let worlds = states[0].0.clone();
        let (puzzle, alive) = (Puzzle::parse(&text).unwrap(), &states[states.len() - 1].0);
        let Formula(asked, truth) = formula(rng, 2, Some(states.len() - 1));
        assert!(
            puzzle.solve().unwrap().answers.rows().eq(alive.iter().copied().map(values)),
            "{text}"
        );
        // An endless variable that everyone sees changes nothing, but for which evaluator plays.
        let open = text.replacen("P0 sees nothing\nP1 sees nothing", ENDLESS_OPENING, 1);
        for text in [&text, &open].map(|text| format!("{text}ask x, y, {asked}")) {
            let answers = Puzzle::parse(&text).unwrap().solve().unwrap().answers;
            let row = |&w: &World| [w[0], w[1], truth(&states, w).into()].map(Value::Integer);
            assert!(answers.rows().eq(alive.iter().map(row)), "{text}");
        }
        answered += usize::from(!alive.is_empty() && alive.len() < worlds.len());

        let world = worlds[rng.usize(..worlds.len())];
        let why = puzzle.why(&world.map(|value| value.to_string()), 3).unwrap();
        assert_eq!(why.dropped.is_none(), alive.contains(&world), "{text}");
        if let Some((_, reasons)) = &why.dropped {
            assert!(!reasons.is_empty());
            check_witnesses(reasons, &worlds);
        }
    }
    assert!(answered > 400, "{answered}");
}

/// The ranges are long enough to be halved and pruned, and equations are solved.
#[test]
fn random_conditions() {
    for seed in 0..500 {
        let Formula(condition, truth) = formula(&mut Rng::with_seed(seed), 3, None);
        let text = format!("choose x in -70..70\nchoose y in -140..150\nwhere {condition}");
        let worlds = (-70..=70).flat_map(|x| (-140..=150).map(move |y| [x, y]));
        let expected = worlds.filter(|&world| truth(&[], world)).map(values);
        assert!(
            Puzzle::parse(&text).unwrap().solve().unwrap().answers.rows().eq(expected),
            "{text}"
        );
    }
}
