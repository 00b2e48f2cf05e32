//! The jobs that write the sheet, find needless lines and invent a puzzle.

use pulldown_cmark::{Options, Parser};
use serde::Serialize;
use sumprod::puzzle::Puzzle;
use sumprod_report::puzzle::{needed, sheet};

use crate::wording::{Origin, WordedLine};
use crate::{Notice, numbers};

/// The search for needless lines gets only a second or two, until the user asks for more.
const UNASKED_STEPS: u64 = 500_000_000;

/// The sheet as HTML, without its title.
pub fn sheet(puzzle: &Puzzle) -> Result<String, Notice> {
    let (markdown, mut html) = (sheet::for_page(puzzle, &puzzle.worked()?)?, String::new());
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
    Ok(html)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Needless {
    lines: Vec<usize>,
    note: String,
    can_search_longer: bool,
}

pub fn needless(puzzle: &Puzzle, is_long: bool) -> Result<Needless, Notice> {
    let needs = if is_long { puzzle.needed() } else { puzzle.needed_within(UNASKED_STEPS) }?;
    let can_search_longer = !is_long && !needed::unjudged(&needs).is_empty();
    Ok(Needless {
        note: needed::in_brief(&needs),
        lines: needed::needless(&needs),
        can_search_longer,
    })
}

#[derive(Serialize)]
pub struct Invented {
    text: String,
    miss: Option<Notice>,
    /// The lines that would make a miss sound if they were kept.
    keep: Vec<usize>,
    /// Its lines are new, and yet their words were meant for them.
    confirmed: Vec<WordedLine>,
}

pub fn invent(
    pool: &Puzzle,
    origin: &Origin,
    size: &str,
    keep: &str,
    seed: u32,
) -> Result<Invented, Notice> {
    let size = numbers::whole(size, "the number of choices", "such as 10")?;
    let keep = keep.split([',', ' ']).filter(|line| !line.is_empty());
    let keep = keep.map(|line| numbers::whole(line, "a line to keep", "such as 7"));
    let invention = pool.invent(size, seed.into(), &keep.collect::<Result<Vec<_>, _>>()?)?;
    let hint = needed::advice(&invention, size);
    let miss = (!invention.is_sound())
        .then(|| Notice { hint: Some(hint.into()), ..Notice::saying(needed::miss(&invention)) });
    let confirmed = origin.doubts(&Puzzle::parse(&invention.text)?).into_values().collect();
    Ok(Invented { keep: needed::lines_to_keep(&invention), text: invention.text, miss, confirmed })
}
