//! Draws time against size, on log-log axes.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use sumprod_judge::bench::{Results, Row};

use super::names;
use crate::output::printable;

/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(0, 0, 0),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
];

const SHADE: RGBColor = RGBColor(232, 238, 245);

/// Sizes in pixels. The legend goes below the plot, where it hides no line.
const WIDTH: u32 = 760;
const PLOT_HEIGHT: u32 = 420;
const ROOM_FOR_A_LINE: u32 = 32;
const LETTER_HEIGHT: i32 = 13;
const LEGEND_ROW: u32 = 22;
const LEGEND_INDENT: i32 = 84;

/// The most characters of a name that fit in the legend.
const LONGEST_NAME: usize = 40;

const FONT: (&str, u32) = ("sans-serif", 17);
const LETTER_FONT: (&str, u32) = ("sans-serif", 15);

type Pixel = (i32, i32);
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn draw(results: &Results) -> anyhow::Result<String> {
    let mut svg = String::new();
    let programs =
        Vec::from_iter(results.rows.iter().filter(|row| points_of(row).next().is_some()));
    let plot_height = PLOT_HEIGHT.max(ROOM_FOR_A_LINE * programs.len() as u32);
    let height = plot_height + LEGEND_ROW * programs.len() as u32 + LEGEND_ROW / 2;
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (plot, legend) = canvas.split_vertically(plot_height);
        draw_plot(&plot, results, &programs)?;
        draw_legend(&legend, &programs)?;
        canvas.present()?;
    }
    Ok(svg)
}

fn draw_plot(area: &Area, results: &Results, programs: &[&Row]) -> anyhow::Result<()> {
    let points = || results.rows.iter().flat_map(points_of);
    let (sizes, times) =
        (decades(points().map(|p| p.0), 10.0), decades(points().map(|p| p.1), 1e-3));
    let problem = names::problem(results);
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{problem}: the wall time of the whole process"), ("sans-serif", 22))
        .margin(16)
        .margin_right(44)
        .x_label_area_size(46)
        .y_label_area_size(68)
        .build_cartesian_2d(sizes.clone().log_scale(), times.clone().log_scale())?;
    if let Some(legal) = legal_sizes(results, &sizes) {
        let corners = [(legal.start, times.end), (legal.end, times.start)];
        draw_range(area, corners.map(|corner| chart.backend_coord(&corner)))?;
    }
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_desc(results.contest.size_name())
        .x_label_formatter(&|&size| {
            if size < 1e5 { format!("{size:.0}") } else { format!("{size:.0e}") }
        })
        .y_label_formatter(&|&seconds| {
            if seconds < 0.999 {
                format!("{} ms", (seconds * 1e3) as f32)
            } else {
                format!("{seconds:.0} s")
            }
        })
        .draw()?;
    let mut ends = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        let pixels = Vec::from_iter(points_of(program).map(|point| chart.backend_coord(&point)));
        draw_line(area, &pixels, index)?;
        for &pixel in &pixels {
            area.draw(&Circle::new(pixel, 3, colour(index).filled()))?;
        }
        ends.extend(pixels.last().map(|&end| (end, index)));
    }
    draw_letters(area, ends)
}

/// Each size at which a program has a time, and that time.
fn points_of(program: &Row) -> impl Iterator<Item = (f64, f64)> {
    program.growth.times().map(|timed| (timed.input.size.into(), timed.seconds))
}

/// The part of the `shown` sizes that the contest's range takes, if any.
fn legal_sizes(results: &Results, shown: &Range<f64>) -> Option<Range<f64>> {
    let [least, greatest] = results.tests.sizes.map(f64::from);
    Some(least.max(shown.start)..greatest.min(shown.end)).filter(|sizes| !sizes.is_empty())
}

/// Shades the contest's range, from its top left corner to its bottom right one.
fn draw_range(area: &Area, corners: [Pixel; 2]) -> anyhow::Result<()> {
    area.draw(&Rectangle::new(corners, SHADE.filled()))?;
    let (left, top) = corners[0];
    Ok(area.draw(&Text::new("the contest's range", (left + 6, top + 8), LETTER_FONT))?)
}

/// `a` to `z`, and then `aa`. A number would read as a rank.
fn letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (index % 26) as u8))
}

/// Puts each program's letter beside the end of its line, moved down where it would cover another.
fn draw_letters(area: &Area, mut ends: Vec<(Pixel, usize)>) -> anyhow::Result<()> {
    ends.sort_by_key(|&((_, y), _)| y);
    let mut placed: Vec<Pixel> = Vec::new();
    for ((x, y), index) in ends {
        let near = placed.iter().filter(|(other_x, _)| other_x.abs_diff(x) < 24);
        let place = (x, near.map(|(_, other_y)| other_y + LETTER_HEIGHT).fold(y, i32::max));
        area.draw(&PathElement::new(
            [(x + 5, y), (x + 16, place.1)],
            colour(index).stroke_width(1),
        ))?;
        let font = LETTER_FONT.into_font().color(&colour(index));
        area.draw(&Text::new(letter(index), (x + 18, place.1 - LETTER_HEIGHT / 2), font))?;
        placed.push(place);
    }
    Ok(())
}

/// Each round of the colours has dashes of its own.
fn draw_line(area: &Area, pixels: &[Pixel], index: usize) -> anyhow::Result<()> {
    let style = colour(index).stroke_width(2);
    Ok(match index / COLOURS.len() % 3 {
        0 => area.draw(&PathElement::new(pixels, style)),
        1 => area.draw(&DashedPathElement::new(pixels.to_vec(), 8, 4, style)),
        _ => area.draw(&DashedPathElement::new(pixels.to_vec(), 2, 3, style)),
    }?)
}

fn draw_legend(area: &Area, programs: &[&Row]) -> anyhow::Result<()> {
    for (index, program) in programs.iter().enumerate() {
        let (x, y) = (LEGEND_INDENT, index as i32 * LEGEND_ROW as i32);
        draw_line(area, &[(x, y + 6), (x + 40, y + 6)], index)?;
        let entry = format!("({}) {}", letter(index), legend_entry(program));
        area.draw(&Text::new(entry, (x + 48, y), FONT))?;
    }
    Ok(())
}

fn legend_entry(program: &Row) -> String {
    // Long commands tend to differ at one end or the other.
    let mut label = Vec::from_iter(names::label(program).chars());
    if label.len() > LONGEST_NAME {
        label.splice(LONGEST_NAME / 2..label.len() - LONGEST_NAME / 2, ['…']);
    }
    let mut entry = String::from_iter(label);
    entry.extend(program.growth.exponent.map(|exponent| format!(", exponent {exponent:.1}")));
    entry
        .extend(program.why_rejected().map(|reason| format!(" (no rank: {})", printable(&reason))));
    entry
}

fn colour(index: usize) -> RGBColor {
    COLOURS[index % COLOURS.len()]
}

/// The whole powers of ten that hold `values`, or the one from `fallback` if there are none.
fn decades(values: impl Iterator<Item = f64>, fallback: f64) -> Range<f64> {
    let logs = Vec::from_iter(values.map(f64::log10));
    let low = logs.iter().copied().reduce(f64::min).unwrap_or(fallback.log10()).floor();
    let high = logs.iter().copied().fold(low + 1.0, f64::max).ceil();
    // The margin keeps rounding from dropping the labels at both ends.
    10_f64.powf(low - 0.02)..10_f64.powf(high + 0.02)
}
