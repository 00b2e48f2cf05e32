//! Looks for a short list of choices on which a dialogue makes a sound puzzle.
//!
//! Few lists do, so it takes small steps from a random one, by simulated annealing. A step swaps one
//! choice for another that looks the same to some player as a choice in the list, since only such a
//! choice can change what that player knows. It is kept if the score rises, and by chance if not.
//! Only integers and one seeded generator are used, so a seed gives the same list everywhere.

use std::ops::ControlFlow;

use fastrand::Rng;
use sumprod_core::Progress;

use crate::budget::Task;
use crate::error::{Cause, Fault};
use crate::eval::bulk::Bulk;
use crate::eval::evaluator::{Cells, Evaluator};
use crate::eval::table::{Space, rows};
use crate::eval::timeline::Sight;
use crate::eval::{Context, answers, script};
use crate::model::{Action, Model};
use crate::{Answers, Error, limits};

/// What a `say` scores if it drops something and leaves something. A needless line loses one point.
/// In a sound list, each needed part of an `and` gains one.
const POINTS_FOR_A_USEFUL_SAY: i64 = 2;

/// Each answer too many or too few loses a point, up to so many in all.
const MOST_LOST_ON_ANSWERS: i64 = 3;

/// A step that loses a point is kept once in so many times, and one that loses two is as much rarer.
const ODDS_AGAINST_A_LOSS: u32 = 12;

/// One step in so many takes any choice of the pool.
const ODDS_AGAINST_A_JUMP: u32 = 10;

/// After a sound list is found, so many more are tried after each gain, for one in which no round of a `repeat` is idle, and
/// each part of an `and` is needed. Often no list needs them all, as one part may follow from another.
const PATIENCE: u64 = 3_000;

/// The best list that was found.
pub(super) struct Found {
    pub list: Vec<Cells>,
    pub pool_size: usize,
    /// Whether one of the choices that the dialogue leaves is as `secretly` says.
    pub has_secret_answer: bool,
}

/// The dialogue with something left out.
pub(super) struct Shortened {
    /// Each lacks one `say`, which must be needed.
    pub by_a_line: Vec<Model>,
    /// Each lacks one part of an `and`, which had better be.
    pub by_a_part: Vec<Model>,
}

/// Looks for a list of `size` choices.
pub(super) fn anneal(
    model: &Model,
    shorter: &Shortened,
    size: usize,
    seed: u64,
    most_steps: u64,
) -> Result<Found, Fault> {
    let (budget, progress) = (&model.budget.share(Task::Dialogue, u64::MAX), &Progress::default());
    let pool = Pool::new(Context { model, budget, progress, held: 0 }, size)?;
    let budget = &model.budget.share(Task::Dialogue, most_steps);
    let judge =
        Judge { context: Context { model, budget, progress, held: 0 }, shorter, pool: &pool };
    let (rng, table) = (&mut Rng::with_seed(seed), pool.all.table());
    let mut list = pool.draw(size, rng);
    let mut score = judge.score(&list, i64::MIN)?;
    let (mut best, most_useful) = ((score, list.clone()), most_useful_steps(table.count, size));
    let (mut step, mut last_step) =
        (0, if score.is_sound { most_useful.min(PATIENCE) } else { most_useful });
    while !(best.0.is_sound && best.0.has_nothing_idle) && step < last_step {
        let next = pool.step(&list, rng);
        let loss =
            std::iter::repeat_with(|| rng.u32(..ODDS_AGAINST_A_LOSS)).take_while(|&n| n == 0);
        let least = score.points - loss.count() as i64;
        let next_score = match judge.score(&next, least) {
            Err(fault) if fault.cause == Cause::PastLimit => break,
            other => other?,
        };
        if next_score > best.0 {
            best = (next_score, next.clone());
            last_step = if best.0.is_sound { most_useful.min(step + PATIENCE) } else { last_step };
        }
        if next_score.points >= least {
            (list, score) = (next, next_score);
        }
        step += 1;
    }
    let list = best.1.iter().map(|&row| table.cells(row as usize).collect()).collect();
    Ok(Found { list, pool_size: table.count, has_secret_answer: best.0.has_answer })
}

/// A small pool has so few lists that the search soon only meets them again.
fn most_useful_steps(pool: usize, size: usize) -> u64 {
    const VISITS: u64 = 200;
    let (pool, size) = (pool as u64, size.min(pool - size) as u64);
    let lists = (0..size).try_fold(1u64, |lists, i| Some(lists.checked_mul(pool - i)? / (i + 1)));
    lists.map_or(u64::MAX, |lists| (lists - 1).saturating_mul(VISITS))
}

/// All the choices. A list is some of their rows, in ascending order.
struct Pool<'a> {
    all: Bulk<'a>,
    /// Each player who sees something at first, with the rows sorted by what that is.
    orders: Vec<(usize, Vec<u32>)>,
}

impl<'a> Pool<'a> {
    fn new(context @ Context { model, .. }: Context<'a>, size: usize) -> Result<Self, Fault> {
        let space = Space::of_choices(model).map_err(|fault| {
            let hint = "give each range an end; `secretly` does not narrow the pool";
            Fault { error: Error::new("a pool must be bounded", hint).into(), ..fault }
        })?;
        if space.may_have_more_than(limits::POOL) {
            let message = format!("the pool has more than {} choices", limits::POOL);
            return Err(model.choices[0].span.fault(message, "narrow the ranges"));
        }
        let (mut all, mut players) = (Bulk::new(context)?, Vec::new());
        let count = all.table().count;
        if count <= size {
            let message =
                format!("picking {size} choices from a pool of {count} makes no new puzzle");
            return Err(Error::new(message, "ask for fewer, or widen the pool").into());
        }
        if all.remaining().is_clear() {
            return Err(Error::new(
                "no choice of the pool is as `secretly` says",
                "widen the pool",
            )
            .into());
        }
        for action in &model.dialogue {
            let &Action::Sees { player, ref values, span, .. } = action else { break };
            all.see(Sight { player, values, span })?;
            players.extend((!values.is_empty() && !players.contains(&player)).then_some(player));
        }
        let orders = players.into_iter().map(|player| {
            let mut order = Vec::from_iter(0..count as u32);
            order.sort_by_key(|&row| all.groups(player)[row as usize]);
            (player, order)
        });
        Ok(Self { orders: orders.collect(), all })
    }

    fn any_other(&self, list: &[u32], rng: &mut Rng) -> u32 {
        // It is the row with this many before it that are not in the list.
        let rank = rng.u32(..(self.all.table().count - list.len()) as u32);
        list.iter().fold(rank, |row, &taken| row + u32::from(taken <= row))
    }

    fn has_secret(&self, list: &[u32]) -> bool {
        list.iter().any(|&row| self.all.remaining()[row as usize])
    }

    /// Every list has a choice that is as `secretly` says.
    fn draw(&self, size: usize, rng: &mut Rng) -> Vec<u32> {
        let list = (0..size).fold(Vec::new(), |list, _| with(self.any_other(&list, rng), list));
        if self.has_secret(&list) {
            return list;
        }
        let secrets = Vec::from_iter(self.all.remaining().ones().map(|row| row as u32));
        with(secrets[rng.u32(..secrets.len() as u32) as usize], list[1..].to_vec())
    }

    fn in_a_view_of(&self, row: u32, rng: &mut Rng) -> Option<u32> {
        let (player, order) = pick(&self.orders, rng)?;
        let group = |row: u32| self.all.groups(*player)[row as usize];
        let rest = &order[order.partition_point(|&other| group(other) < group(row))..];
        pick(&rest[..rest.partition_point(|&other| group(other) == group(row))], rng).copied()
    }

    fn step(&self, list: &[u32], rng: &mut Rng) -> Vec<u32> {
        let near = pick(list, rng).and_then(|&row| self.in_a_view_of(row, rng));
        let near = near.filter(|row| !list.contains(row) && rng.u32(..ODDS_AGAINST_A_JUMP) > 0);
        let (new, mut next) = (near.unwrap_or_else(|| self.any_other(list, rng)), list.to_vec());
        next.remove(rng.u32(..list.len() as u32) as usize);
        Some(with(new, next)).filter(|next| self.has_secret(next)).unwrap_or(list.to_vec())
    }
}

/// `Rng::choice` would give other items where `usize` has another width, as in the web page.
fn pick<'t, T>(items: &'t [T], rng: &mut Rng) -> Option<&'t T> {
    items.get(rng.u32(..items.len().max(1) as u32) as usize)
}

fn with(row: u32, mut list: Vec<u32>) -> Vec<u32> {
    list.insert(list.partition_point(|&other| other < row), row);
    list
}

/// Of two scores, the greater is the better to show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// There is one answer, and every `say` is needed.
    is_sound: bool,
    /// Some answer is as `secretly` says.
    has_answer: bool,
    points: i64,
    /// Each round of each `say` drops something, and each part of an `and` is needed.
    has_nothing_idle: bool,
}

struct Judge<'j> {
    context: Context<'j>,
    shorter: &'j Shortened,
    pool: &'j Pool<'j>,
}

/// What a dialogue does with one list.
struct Play {
    answers: Answers,
    has_secret_answer: bool,
    /// How many `say`s drop something and leave a choice that is as `secretly` says, and how many do not.
    useful: i64,
    idle: usize,
}

impl Judge<'_> {
    /// It may stop short once the points are sure to be fewer than `least`.
    fn score(&self, list: &[u32], least: i64) -> Result<Score, Fault> {
        let Play { answers, has_secret_answer, useful, idle } =
            self.play(self.context.model, list)?;
        let surplus = if has_secret_answer { answers.rows().len() as i64 - 1 } else { 1 };
        let mut points = POINTS_FOR_A_USEFUL_SAY * useful - surplus.min(MOST_LOST_ON_ANSWERS);
        let mut is_sound = surplus == 0;
        for model in self.shorter.by_a_line.iter().filter(|_| surplus == 0) {
            if !self.differs(model, list, &answers)? {
                (points, is_sound) = (points - 1, false);
            }
            if points < least && !is_sound {
                break;
            }
        }
        let mut has_nothing_idle = idle == 0;
        for model in self.shorter.by_a_part.iter().filter(|_| is_sound) {
            match self.differs(model, list, &answers)? {
                true => points += 1,
                false => has_nothing_idle = false,
            }
        }
        Ok(Score { is_sound, has_answer: has_secret_answer, points, has_nothing_idle })
    }

    /// Whether a shorter `model` fails on `list`, or gives other `answers`.
    fn differs(&self, model: &Model, list: &[u32], answers: &Answers) -> Result<bool, Fault> {
        match self.play(model, list) {
            Ok(other) => Ok(other.answers != *answers),
            Err(fault) if fault.cause == Cause::PastLimit => Err(fault),
            Err(_) => Ok(true),
        }
    }

    fn play(&self, model: &Model, list: &[u32]) -> Result<Play, Fault> {
        let (context, all) = (Context { model, ..self.context }, &self.pool.all);
        context.budget.spend(cost_of_playing(list.len(), model), model.choices[0].span)?;
        // The reader is not told the secret, so every choice of the list is a candidate.
        let secret = rows::filter(&rows::all(list.len()), |i| all.remaining()[list[i] as usize]);
        let (mut before, mut useful, mut idle) = (list.len(), 0, 0);
        let mut bulk = Bulk::of_table(context, all.table().part(list));
        script::play(context, &mut bulk, &mut |bulk| {
            let after = bulk.remaining().count_ones(..);
            if after < before && !bulk.remaining().is_disjoint(&secret) {
                useful += 1
            } else {
                idle += 1
            }
            before = after;
            Ok(ControlFlow::Continue(()))
        })?;
        let remaining = bulk.remaining().clone();
        Ok(Play {
            answers: answers::list(context, &model.asked, &mut bulk, &remaining)?,
            has_secret_answer: !remaining.is_disjoint(&secret),
            useful,
            idle,
        })
    }
}

/// The steps for setting up the play of a list of `size` choices, and finding its answers.
fn cost_of_playing(size: usize, model: &Model) -> u64 {
    let columns = (model.variables.len() + model.players.len()) as u64;
    (size as u64 + 64) * (columns + model.question().cost)
}
