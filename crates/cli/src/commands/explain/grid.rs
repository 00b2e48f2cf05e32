//! Draws the pairs as a grid, coloured by the turn that decides them.
//!
//! Later turns are lighter on one scale, and the speaker shows in the shape, so hue is never needed
//! to read it.

use anyhow::ensure;
use sumprod::explain::{Count, Explainer, TurnSummary};
use sumprod::{Game, Pair, Player};
use svg::Node;
use svg::node::element::{Group, Path, Title};

use super::svg::{FAINT, INK, MARGIN, page, rectangle, text, width_of};

/// The most numbers along a side.
const WIDEST: u64 = 300;

const NEVER: &str = "#eef0f2";
const AT_ONCE: &str = "#b4c3d3";
const TOP: u32 = 76;

pub fn check_size(game: &Game) -> anyhow::Result<()> {
    let width = game.board().width();
    ensure!(
        width <= WIDEST,
        "a picture of this game needs {width} numbers a side, and at most {WIDEST} can be drawn; narrow the range, or draw one --pair"
    );
    Ok(())
}

pub fn draw(explainer: &Explainer, turns: &[TurnSummary]) -> String {
    let game = explainer.game();
    let (min, max) = game.board().numbers().into_inner();
    let numbers = max - min + 1;
    let cell = (700 / numbers).clamp(4, 40);
    let (left, side) = (MARGIN + 16 + width_of(&max.to_string()), cell * numbers);
    let corner = |pair: Pair| (left + (pair.x() - min) * cell, TOP + (max - pair.y()) * cell);
    let shade = |turn: u64| 0.9 * turn as f64 / turns.len().max(2) as f64;
    let mark = |(x, y), size: u32, turn: u64| {
        let is_dense = turn == game.first_product_turn();
        let colour = if is_dense {
            AT_ONCE.to_owned()
        } else {
            format!("#{:x}", colorous::PLASMA.eval_continuous(shade(turn)))
        };
        let mut shape = rectangle(x, y, size, size, &colour);
        if !is_dense {
            let radius = if game.speaker(turn) == Player::Product { size } else { 0 };
            shape = shape.set("rx", radius).set("stroke", INK).set("stroke-width", 0.6);
        }
        let mut mark = Group::new().add(shape);
        if size >= 14 {
            let ink = if is_dense || shade(turn) > 0.5 { INK } else { "#ffffff" };
            let label = text(x + size / 2, y + size / 2 + 4, (turn + 1).to_string());
            mark.append(label.set("text-anchor", "middle").set("font-size", 11).set("fill", ink));
        }
        mark
    };

    let legend: Vec<String> = turns.iter().map(legend_line).collect();
    let legend_left = left + side + 24;
    let heading = format!("Who knows when: {game}");
    let note = match game.max() {
        Some(_) => "Each pair is marked with the turn of its first \"I know\".",
        None => {
            "The game goes on past this window, where only the product player's first turn decides pairs."
        }
    };
    let legend_width = legend.iter().map(|line| width_of(line)).max().unwrap_or(0).max(150);
    let width =
        (legend_left + 28 + legend_width).max(width_of(&heading) * 5 / 4).max(width_of(note))
            + MARGIN;
    let height = TOP + (side + 44).max(24 * (turns.len() as u32 + 2));
    let mut picture = page(width, height, &heading, note);

    // The two large classes are a path each, which keeps the file small.
    let (mut never, mut at_once, mut marks) = (String::new(), String::new(), Group::new());
    for x in min..=max {
        let column =
            Vec::from_iter((x..=max).map(|y| Pair::new(x, y)).filter(|&pair| game.contains(pair)));
        if let Some(&top) = column.last() {
            let (x, y) = corner(top);
            never += &format!("M{x} {y}h{cell}v{}h-{cell}z", cell * column.len() as u32);
        }
        for pair in column {
            match (explainer.first_know(pair), corner(pair)) {
                (None, _) => {}
                (Some(turn), (x, y)) if turn == game.first_product_turn() && cell < 14 => {
                    at_once += &format!("M{x} {y}h{cell}v{cell}h-{cell}z");
                }
                (Some(turn), corner) => {
                    let title = Title::new(format!("{pair}: turn {}", turn + 1));
                    marks.append(mark(corner, cell, turn).add(title));
                }
            }
        }
    }
    for (outline, fill) in [(never, NEVER), (at_once, AT_ONCE)] {
        picture.append(
            Path::new().set("d", outline).set("fill", fill).set("shape-rendering", "crispEdges"),
        );
    }
    picture.append(marks);

    let room = width_of(&max.to_string()) + 10;
    let step = [1, 2, 5, 10, 20, 50].into_iter().find(|step| step * cell >= room).unwrap_or(100);
    let label = |x, y, words: String, anchor| {
        text(x, y, words).set("text-anchor", anchor).set("fill", FAINT)
    };
    for number in (min..=max).filter(|number| number % step == 0) {
        let (x, y) = corner(Pair::new(number, number));
        picture.append(label(x + cell / 2, TOP + side + 16, number.to_string(), "middle"));
        picture.append(label(left - 6, y + cell / 2 + 4, number.to_string(), "end"));
    }
    picture.append(label(left + side / 2, TOP + side + 34, "x".to_owned(), "middle"));
    picture.append(label(MARGIN - 6, TOP + side / 2, "y".to_owned(), "start"));

    let mut y = TOP;
    for (row, line) in turns.iter().zip(legend) {
        picture.append(mark((legend_left, y), 18, row.turn));
        picture.append(text(legend_left + 28, y + 14, line));
        y += 24;
    }
    picture.append(rectangle(legend_left, y, 18, 18, NEVER).set("stroke", AT_ONCE));
    picture.append(text(legend_left + 28, y + 14, "nobody ever knows"));
    picture.to_string()
}

fn legend_line(row: &TurnSummary) -> String {
    let pairs = match (row.known.count, &row.known.shown[..]) {
        (Count::Exactly(1), [only]) => only.to_string(),
        (Count::Exactly(count), _) => format!("{count} pairs"),
        _ => "infinitely many".to_owned(),
    };
    format!("{}: {pairs}", row.speaker)
}
