//! Draws the whole game at once: the pairs as a grid, coloured by the turn that decides them.
//!
//! Later turns are lighter on one scale, and the speaker shows in the shape, so hue is never needed
//! to read it.

use sumprod::explain::{Count, Explainer, TurnSummary};
use sumprod::{Game, Pair, Player};
use svg::Node;
use svg::node::element::{Group, Path, Title};

use crate::picture::{FAINT, INK, MARGIN, WIDEST, page, rectangle, text, width_of};

const NEVER: &str = "#eef0f2";
const AT_ONCE: &str = "#b4c3d3";
const TOP: u32 = 76;

/// A mark of this size has room for the number of its turn.
const LEAST_NUMBERED: u32 = 14;

/// Says why `game` cannot be drawn, if it cannot.
pub fn check_size(game: &Game) -> Result<(), String> {
    match game.board().width() {
        width if width <= WIDEST as u64 => Ok(()),
        width => Err(format!(
            "a picture of this game needs {width} numbers a side, and at most {WIDEST} can be drawn"
        )),
    }
}

/// What a picture of `game` leaves out, if it has no upper bound.
pub fn window_note(game: &Game) -> Option<&'static str> {
    let note = "The game goes on past this window, where only the product player's first turn decides pairs.";
    game.max().is_none().then_some(note)
}

/// The SVG of a game that passes [`check_size`].
pub fn draw(explainer: &Explainer, turns: &[TurnSummary]) -> String {
    let grid = Grid::new(explainer.game(), turns);
    let heading = format!("Who knows when: {}", grid.game);
    let note = window_note(&grid.game)
        .unwrap_or("Each pair is marked with the turn of its first \"I know\".");
    let (legend, legend_right) = grid.legend();
    let width = legend_right.max(width_of(&heading) * 5 / 4).max(width_of(note)) + MARGIN;
    let height = TOP + (grid.side + 44).max(24 * (turns.len() as u32 + 2));
    let picture = page(width, height, &heading, note);
    picture
        .add(grid.backdrop())
        .add(grid.decided(explainer))
        .add(grid.axes())
        .add(legend)
        .to_string()
}

/// Where things go, in pixels.
struct Grid<'a> {
    game: Game,
    turns: &'a [TurnSummary],
    min: u32,
    max: u32,
    cell: u32,
    left: u32,
    side: u32,
}

impl<'a> Grid<'a> {
    fn new(game: Game, turns: &'a [TurnSummary]) -> Self {
        let (min, max) = game.board().numbers().into_inner();
        let numbers = max - min + 1;
        let cell = (700 / numbers).clamp(4, 40);
        let left = MARGIN + 16 + width_of(&max.to_string());
        Self { game, turns, min, max, cell, left, side: cell * numbers }
    }

    /// The top left corner of a pair's cell.
    fn corner(&self, pair: Pair) -> (u32, u32) {
        (self.left + (pair.x() - self.min) * self.cell, TOP + (self.max - pair.y()) * self.cell)
    }

    /// The pairs of one column, from the bottom up.
    fn column(&self, x: u32) -> impl Iterator<Item = Pair> {
        (x..=self.max).map(move |y| Pair::new(x, y)).filter(|&pair| self.game.contains(pair))
    }

    /// The sign for a pair that is decided on `turn`.
    fn mark(&self, (x, y): (u32, u32), size: u32, turn: u64) -> Group {
        let shade = 0.9 * turn as f64 / self.turns.len().max(2) as f64;
        let is_dense = turn == self.game.first_product_turn();
        let shape = if is_dense {
            rectangle(x, y, size, size, AT_ONCE)
        } else {
            let colour = format!("#{:x}", colorous::PLASMA.eval_continuous(shade));
            let radius = if self.game.speaker(turn) == Player::Product { size } else { 0 };
            let shape = rectangle(x, y, size, size, &colour).set("rx", radius);
            shape.set("stroke", INK).set("stroke-width", 0.6)
        };
        let mut mark = Group::new().add(shape);
        if size >= LEAST_NUMBERED {
            let ink = if is_dense || shade > 0.5 { INK } else { "#ffffff" };
            let label = text(x + size / 2, y + size / 2 + 4, (turn + 1).to_string());
            mark.append(label.set("text-anchor", "middle").set("font-size", 11).set("fill", ink));
        }
        mark
    }

    /// Every pair, as one that nobody ever knows.
    fn backdrop(&self) -> Path {
        let strips = (self.min..=self.max).filter_map(|x| {
            let (left, top) = self.corner(self.column(x).last()?);
            let (width, height) = (self.cell, self.cell * self.column(x).count() as u32);
            Some(format!("M{left} {top}h{width}v{height}h-{width}z"))
        });
        area(strips.collect(), NEVER)
    }

    fn decided(&self, explainer: &Explainer) -> Group {
        // The product player's first turn decides so many that one path keeps the file small.
        let (mut at_once, mut marks, cell) = (String::new(), Group::new(), self.cell);
        for pair in (self.min..=self.max).flat_map(|x| self.column(x)) {
            let Some(turn) = explainer.first_know(pair) else { continue };
            let (x, y) = self.corner(pair);
            if turn == self.game.first_product_turn() && cell < LEAST_NUMBERED {
                at_once += &format!("M{x} {y}h{cell}v{cell}h-{cell}z");
            } else {
                let title = Title::new(format!("{pair}: turn {}", turn + 1));
                marks.append(self.mark((x, y), cell, turn).add(title));
            }
        }
        Group::new().add(area(at_once, AT_ONCE)).add(marks)
    }

    fn axes(&self) -> Group {
        let Self { left, side, cell, .. } = *self;
        let room = width_of(&self.max.to_string()) + 10;
        let step =
            [1, 2, 5, 10, 20, 50].into_iter().find(|step| step * cell >= room).unwrap_or(100);
        let label = |x, y, words: String, anchor| {
            text(x, y, words).set("text-anchor", anchor).set("fill", FAINT)
        };
        let mut axes = Group::new();
        for number in (self.min..=self.max).filter(|number| number % step == 0) {
            let (x, y) = self.corner(Pair::new(number, number));
            axes.append(label(x + cell / 2, TOP + side + 16, number.to_string(), "middle"));
            axes.append(label(left - 6, y + cell / 2 + 4, number.to_string(), "end"));
        }
        axes.add(label(left + side / 2, TOP + side + 34, "x".to_owned(), "middle")).add(label(
            MARGIN - 6,
            TOP + side / 2,
            "y".to_owned(),
            "start",
        ))
    }

    /// A line for each turn beside the grid, and where the longest ends.
    fn legend(&self) -> (Group, u32) {
        let left = self.left + self.side + 24;
        let (mut legend, mut top, mut width) = (Group::new(), TOP, 150);
        for row in self.turns {
            let line = legend_line(row);
            width = width.max(width_of(&line));
            legend.append(self.mark((left, top), 18, row.turn));
            legend.append(text(left + 28, top + 14, line));
            top += 24;
        }
        legend.append(rectangle(left, top, 18, 18, NEVER).set("stroke", AT_ONCE));
        legend.append(text(left + 28, top + 14, "nobody ever knows"));
        (legend, left + 28 + width)
    }
}

fn area(outline: String, fill: &str) -> Path {
    Path::new().set("d", outline).set("fill", fill).set("shape-rendering", "crispEdges")
}

fn legend_line(row: &TurnSummary) -> String {
    let pairs = match (row.known.count, &row.known.shown[..]) {
        (Count::Exactly(1), [only]) => only.to_string(),
        (Count::Exactly(count), _) => format!("{count} pairs"),
        _ => "infinitely many".to_owned(),
    };
    format!("{}: {pairs}", row.speaker)
}
