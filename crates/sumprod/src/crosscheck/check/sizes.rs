//! Asks about every class of size, up to the strategy's limit.
//!
//! A *cell* is one shape of game and one class of size. It goes through the combinations of rules and
//! ending, until it has had its questions or its share of the time.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Checked;
use super::report::Series;
use super::shape::Shape;
use super::sweep::{self, Stage};
use super::tester::Tester;
use crate::Question;
use crate::contest::ContestForm;
use crate::crosscheck::comparison::Routes;
use crate::strategies::Wanted;

/// This many cases buy each cell a question of each kind. A series with few kinds goes round again.
const CASES_PER_ROUND: u64 = 500;
const FEWEST_KINDS: usize = 20;

/// A cell's share of the time, for each question that it is due.
const TIME_PER_QUESTION: Duration = Duration::from_micros(1_500);

/// Where no clock may be used, an answer is taken to need this long for each entry of a square table.
const TIME_PER_ENTRY: Duration = Duration::from_nanos(10);

/// The cell at the limit gets this many times the questions, and the time, of any other.
const LIMIT_WEIGHTS: (u64, u32) = (2, 8);

/// A cell has time to spare while it is this many times as quick as it has to be.
const SPARE_TIME: u32 = 4;

/// The widest game that goes to another reference than the small games of its kind do.
const WIDEST_TAKEN_OVER: u64 = 1_000;

/// Where a cell's sizes lie, in turn: this far from its edge, or else anywhere in it.
const OFFSETS: [Option<i32>; 11] =
    [Some(0), None, Some(1), None, Some(-1), Some(0), None, Some(1), Some(2), None, Some(-2)];

/// Up to this size, a few games are played to find one in which a combination has an answer.
const LARGEST_SEARCHED: u32 = 10_000;
const MOST_SEARCHED: usize = 6;

/// A shape and a combination of rules and ending, and the largest size at which they can be compared.
#[derive(Clone, Copy)]
struct Kind {
    shape: Shape,
    example: Question,
    size: u32,
}

impl Kind {
    fn at_size(self) -> Option<Question> {
        self.shape.resize(self.example, self.size, |_| 0)
    }
}

pub(super) fn ask(
    tester: &mut Tester,
    swept: &[(Question, Stage)],
    cases: u64,
    rng: &mut Rng,
) -> Checked<()> {
    let examples = examples(swept);
    tester.notice_limits(&examples);
    // Products behave differently at 0 and at 1, so the first two lower bounds have a shape each.
    let bounded = swept.iter().map(|(q, _)| q.game()).find(|game| game.max().is_some());
    let [least, next, rest] =
        [0, 1, 2].map(|n| bounded.map_or(0, |game| game.min()).saturating_add(n));
    // The shapes of one series cost about the same, and so can share their time.
    for (name, shapes) in [
        ("UVa's inputs", &[Shape::Contest(ContestForm::Uva)][..]),
        ("BJOI's inputs", &[Shape::Contest(ContestForm::Bjoi)]),
        ("narrow bands", &[Shape::Narrow]),
        ("bands with twins", &[Shape::Twins]),
        ("wide games", &[Shape::From(least), Shape::From(next), Shape::Above(rest)]),
        ("unbounded games", &[Shape::Unbounded]),
    ] {
        // Dense questions and counts have costs and limits of their own.
        for (wanted, is_dense) in
            [Wanted::Pairs, Wanted::Count].map(|w| [(w, false), (w, true)]).concat()
        {
            let mut series = Series { name, wanted, is_dense, ..Series::default() };
            let examples =
                Vec::from_iter(examples.iter().copied().filter(|q| q.is_dense() == is_dense));
            let kinds = kinds(tester, &mut series, shapes, &examples);
            grow(tester, series, &kinds, cases, &mut rng.fork())?;
        }
    }
    Ok(())
}

/// A question of each combination that the strategy takes. Each differs from the one before in both
/// rules and ending, so that even a few are varied.
fn examples(swept: &[(Question, Stage)]) -> Vec<Question> {
    let mut examples = BTreeMap::new();
    for &(question, _) in swept {
        let (equal, first) = (question.game().equal() as u8, question.game().first() as u8);
        // The four sets of rules are numbered, and each starts at another of the five endings.
        let rules = equal + 2 * (equal ^ first);
        let round = (question.ending() as u8 + rules) % 5;
        let key = (round, rules, question.is_dense(), question.game().max().is_some());
        // The third turn is the first that both contests have, and that rests on both players.
        let example = examples.entry(key).or_insert(question);
        *example = std::cmp::min_by_key(*example, question, |q| q.unknowns().abs_diff(2));
    }
    examples.into_values().collect()
}

/// Each example in each shape, at its limit. The first kinds have every example once.
fn kinds(
    tester: &Tester,
    series: &mut Series,
    shapes: &[Shape],
    examples: &[Question],
) -> Vec<Kind> {
    let (scope, wanted, mut kinds) = (&tester.plan.scope, series.wanted, Vec::new());
    for pass in 0..shapes.len() {
        for (&example, &shape) in examples.iter().zip(shapes.iter().cycle().skip(pass)) {
            // A slower reference that took over in a wide game could need minutes at once.
            let usual = tester.reference(&example, wanted);
            let is_quick = |q: &Question, by| {
                Some(by) == usual || q.game().board().width() <= WIDEST_TAKEN_OVER
            };
            let limit = shape.limit(example, scope, |q| {
                tester.reference(q, wanted).is_some_and(|by| is_quick(q, by))
            });
            kinds.extend(limit.map(|size| Kind { shape, example, size }));
            let accepted = shape.limit(example, scope, |q| tester.accepts(q, wanted));
            series.limit = series.limit.max(accepted.unwrap_or(0));
        }
    }
    kinds
}

/// Goes through the cells of one series, from small to large, and adds it to the report.
fn grow(
    tester: &mut Tester,
    mut series: Series,
    kinds: &[Kind],
    cases: u64,
    rng: &mut Rng,
) -> Checked<()> {
    let Some(top) = kinds.iter().max_by_key(|kind| kind.size) else { return Ok(()) };
    let count =
        cases.saturating_mul(kinds.len().max(FEWEST_KINDS) as u64).div_ceil(CASES_PER_ROUND);
    for &edge in top.shape.edges(&tester.plan.scope).range(..top.size).chain([&top.size]) {
        let is_limit = edge == top.size;
        let at_edge = |&kind: &Kind| if is_limit { kind } else { Kind { size: edge, ..kind } };
        let is_due =
            |kind: &Kind| kind.at_size().and_then(|q| tester.wanted(&q)) == Some(series.wanted);
        let mut due = Vec::from_iter(kinds.iter().map(at_edge).filter(is_due));
        let start = rng.usize(..due.len().max(1));
        due.rotate_left(start);
        let mut left = HashSet::<_>::from_iter(due.iter().map(|kind| kind.example));
        tester.report.combinations += left.len() as u64;
        if !series.is_too_slow && !due.is_empty() {
            let times = ask_cell(tester, series.wanted, &due, count, is_limit, &mut rng.fork())?;
            series.is_too_slow = times.iter().any(|&time| time > tester.plan.too_slow);
            due.iter().take(times.len()).for_each(|kind| _ = left.remove(&kind.example));
            series.left.push((edge, left.clone()));
            series.largest = edge;
        }
        tester.report.combinations_left += left.len() as u64;
    }
    tester.report.series.extend((!series.left.is_empty()).then_some(series));
    Ok(())
}

/// Asks the kinds in turn, until it has asked `count` or used its time. Returns the time of each.
fn ask_cell(
    tester: &mut Tester,
    wanted: Wanted,
    kinds: &[Kind],
    count: u64,
    is_limit: bool,
    rng: &mut Rng,
) -> Checked<Vec<Duration>> {
    let (questions, shares) = if is_limit { LIMIT_WEIGHTS } else { (1, 1) };
    let time_for = |count: u64| TIME_PER_QUESTION * shares * count.try_into().unwrap_or(u32::MAX);
    let (mut times, mut spent) = (Vec::new(), Duration::ZERO);
    let turns = kinds.iter().cycle().zip(OFFSETS.into_iter().cycle());
    for (number, (&kind, offset)) in (0..count.saturating_mul(questions)).zip(turns) {
        let (start, is_first_round) = (Instant::now(), times.len() < kinds.len());
        let offset = if is_limit && is_first_round { Some(0) } else { offset };
        let question = draw(tester, wanted, kind, offset, is_first_round || rng.bool(), rng);
        // Other routes and games must not use up the time of the combinations that are still to come.
        match (spent < time_for(number) / SPARE_TIME, &mut rng.fork()) {
            (true, rng) => tester.ask_among_others(&question, rng)?,
            (false, _) => tester.ask(&question, Routes::Quick)?,
        };
        let entries =
            question.game().board().width().saturating_pow(2).try_into().unwrap_or(u32::MAX);
        let has_clock = tester.plan.too_slow < Duration::MAX;
        let time = if has_clock { start.elapsed() } else { TIME_PER_ENTRY * entries };
        times.push(time);
        spent += time;
        if spent >= time_for(count) {
            break;
        }
    }
    Ok(times)
}

/// A question like `example`, at a size in the class that ends at `edge`. Half the time it is about the
/// last turn that will do.
fn draw(
    tester: &Tester,
    wanted: Wanted,
    Kind { shape, example, size: edge }: Kind,
    offset: Option<i32>,
    needs_pairs: bool,
    rng: &mut Rng,
) -> Question {
    let is_due = |q: &Question| tester.wanted(q) == Some(wanted);
    // Each attempt has half the choice of the one before, and so is more likely to be accepted.
    let attempts = (0..u32::BITS).filter_map(|halvings| {
        let size =
            offset.map_or_else(|| rng.u32(edge / 2..=edge), |by| edge.saturating_add_signed(by));
        shape.resize(example, size, |n| rng.u32(..=n) >> halvings)
    });
    let searched = if edge <= LARGEST_SEARCHED { MOST_SEARCHED } else { 1 };
    let resized = Vec::from_iter(
        attempts.chain(shape.resize(example, edge, |_| 0)).filter(is_due).take(searched),
    );
    let found = resized.iter().find_map(|resized| {
        let mut played = sweep::play(resized.game(), &tester.widened);
        played.retain(|(q, stage)| {
            let is_alike = (q.ending(), q.is_dense()) == (example.ending(), example.is_dense());
            is_alike && (*stage == Stage::Answered || !needs_pairs) && is_due(q)
        });
        Some(if rng.bool() { played.last()?.0 } else { rng.choice(played)?.0 })
    });
    found.or(resized.first().copied()).unwrap_or(example)
}
