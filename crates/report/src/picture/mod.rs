//! What the pictures share. Each brings its own background, so it reads the same in light and dark
//! viewers.

pub mod board;

use svg::Document;
use svg::node::element::{Rectangle, Text, Title};

/// The most values along a side of a grid.
pub const WIDEST: usize = 300;

pub const INK: &str = "#1b1f24";
pub const FAINT: &str = "#57606a";
pub const MARGIN: u32 = 20;

/// A picture with nothing in it.
pub fn document(width: u32, height: u32, title: &str) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Title::new(title))
}

/// An empty picture, with a heading and a line under it.
pub fn page(width: u32, height: u32, heading: &str, note: &str) -> Document {
    document(width, height, heading)
        .add(rectangle(0, 0, width, height, "#ffffff").set("rx", 8))
        .add(text(MARGIN, 30, heading).set("font-size", 16).set("font-weight", "bold"))
        .add(text(MARGIN, 50, note).set("fill", FAINT))
}

pub fn text(x: u32, y: u32, text: impl Into<String>) -> Text {
    Text::new(text).set("x", x).set("y", y).set("fill", INK)
}

pub fn rectangle(x: u32, y: u32, width: u32, height: u32, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

/// Room enough for this text at the usual size.
pub fn width_of(text: &str) -> u32 {
    text.chars().count() as u32 * 8
}
