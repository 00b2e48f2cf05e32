//! Draws the chain of sums and products that the reasoning about one pair follows.

use sumprod::explain::{Because, Count, Explainer};
use sumprod::{Error, Pair, Player};
use svg::Node;
use svg::node::element::Path;

use super::text::{ending, rest, split};
use crate::picture::{FAINT, INK, MARGIN, page, rectangle, text, width_of};

/// Fewer branches are followed until the picture has at most this many rows.
const MOST_ROWS: usize = 48;

const INDENT: u32 = 30;
const ROW: u32 = 32;
const TOP: u32 = 70;

struct Row {
    depth: u32,
    /// A pair, and the player whose number it leads to. Without them the row is only a remark.
    link: Option<(Pair, Player)>,
    remark: String,
}

/// Adds the row for what `pair` causes on `turn`, and under it the rows that this rests on.
fn follow(
    explainer: &Explainer,
    (pair, turn): (Pair, u64),
    depth: u32,
    branches: usize,
    rows: &mut Vec<Row>,
) -> Result<(), Error> {
    let witness = explainer.witness(pair, turn, branches)?;
    // Only the first level really happens.
    let (knows, does_not) =
        if depth == 0 { ("knows", "does not know") } else { ("would know", "would not know") };
    let verdict = match &witness.because {
        Because::Rival(rival) => {
            format!("{does_not}, as {} is left too", split(witness.speaker, *rival))
        }
        Because::Alone(others) if others.count == Count::Exactly(0) => {
            format!("{knows}, as no other pair fits")
        }
        Because::Alone(_) => format!("{knows}, as the others are ruled out:"),
    };
    let remark = format!("turn {}: {verdict}", turn + 1);
    rows.push(Row { depth, link: Some((pair, witness.speaker)), remark });
    if let Because::Alone(others) = &witness.because {
        for &other in &others.shown {
            if branches == 1 || rows.len() <= MOST_ROWS {
                follow(explainer, other, depth + 1, branches, rows)?;
            }
        }
        rows.extend(rest(others).map(|rest| Row {
            depth: depth + 1,
            link: None,
            remark: format!("and {rest}"),
        }));
    }
    Ok(())
}

/// The reasoning behind the answer on one `turn`, or else behind the last two that `pair` causes.
pub fn draw(explainer: &Explainer, pair: Pair, turn: Option<u64>) -> Result<String, Error> {
    let story = &explainer.story(pair, 0)?;
    let end = story.steps.len() as u64;
    let turns = turn.map_or(vec![end - 2, end - 1], |turn| vec![turn]);
    let mut rows = Vec::new();
    for branches in (1..=6).rev() {
        rows.clear();
        turns
            .iter()
            .try_for_each(|&turn| follow(explainer, (story.pair, turn), 0, branches, &mut rows))?;
        if rows.len() <= MOST_ROWS {
            break;
        }
    }

    let mut shapes = svg::node::element::Group::new();
    let (heading, note) =
        (format!("The pair {} in the game {}", story.pair, explainer.game()), ending(story));
    let mut width = (width_of(&heading) * 5 / 4).max(width_of(&note)) + MARGIN;
    let line =
        |outline: String| Path::new().set("d", outline).set("fill", "none").set("stroke", FAINT);
    for (index, row) in rows.iter().enumerate() {
        let (mut x, y) = (MARGIN + INDENT * row.depth, TOP + ROW * index as u32);
        if let Some(parent) = rows[..index].iter().rposition(|above| above.depth < row.depth) {
            let from = TOP + ROW * parent as u32 + 24;
            shapes.append(line(format!("M{} {from}V{}H{x}", x - INDENT / 2, y + 12)));
        }
        if let Some((pair, player)) = row.link {
            // The shapes are those of the grid: square for sums, round for products.
            let (fill, radius) =
                if player == Player::Sum { ("#cfe6f7", 0) } else { ("#fbe3b3", 12) };
            let number = format!("{player} {}", player.told(pair));
            for (label, fill, radius, link) in
                [(pair.to_string(), "#ffffff", 4, 14), (number, fill, radius, 0)]
            {
                let size = width_of(&label) + 14;
                shapes.append(rectangle(x, y, size, 24, fill).set("rx", radius).set("stroke", INK));
                shapes.append(text(x + size / 2, y + 17, label).set("text-anchor", "middle"));
                shapes.append(line(format!("M{} {}h{link}", x + size, y + 12)));
                x += size + link;
            }
        }
        shapes.append(text(x + 8, y + 17, &row.remark));
        width = width.max(x + width_of(&row.remark) * 9 / 10 + MARGIN);
    }
    Ok(page(width, TOP + ROW * rows.len() as u32 + 12, &heading, &note).add(shapes).to_string())
}
