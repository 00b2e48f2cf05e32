//! Draws time against size, on log-log axes.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::record::{ProgramResults, Record};
use super::table::time;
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

/// Sizes in pixels. The legend goes below the plot, where it hides no line.
const WIDTH: u32 = 760;
const PLOT_HEIGHT: u32 = 420;
const ROOM_FOR_A_LINE: u32 = 32;
const NUMBER_HEIGHT: i32 = 13;
const LEGEND_ROW: u32 = 22;
const LEGEND_INDENT: i32 = 84;

/// The most characters of a name that fit in the legend.
const LONGEST_NAME: usize = 48;

const FONT: (&str, u32) = ("sans-serif", 17);
const NUMBER_FONT: (&str, u32) = ("sans-serif", 15);

type Pixel = (i32, i32);
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn draw(record: &Record) -> anyhow::Result<String> {
    let mut svg = String::new();
    let plot_height = PLOT_HEIGHT.max(ROOM_FOR_A_LINE * record.programs.len() as u32);
    let height = plot_height + LEGEND_ROW * record.programs.len() as u32 + LEGEND_ROW / 2;
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (plot, legend) = canvas.split_vertically(plot_height);
        draw_plot(&plot, record)?;
        draw_legend(&legend, record)?;
        canvas.present()?;
    }
    Ok(svg)
}

fn draw_plot(area: &Area, record: &Record) -> anyhow::Result<()> {
    let points = || record.programs.iter().flat_map(ProgramResults::points);
    let (sizes, times) =
        (decades(points().map(|p| p.0), 10.0), decades(points().map(|p| p.1), 1e-3));
    let problem = printable(record.problem.as_deref().unwrap_or_default());
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{problem}: the time of the whole process"), ("sans-serif", 22))
        .margin(16)
        .margin_right(44)
        .x_label_area_size(46)
        .y_label_area_size(68)
        .build_cartesian_2d(sizes.log_scale(), times.log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_desc("size")
        .x_label_formatter(&|&size| {
            if size < 1e5 { format!("{size:.0}") } else { format!("{size:.0e}") }
        })
        .y_label_formatter(&|&seconds| time(seconds).replace(".0 ", " "))
        .draw()?;
    let mut ends = Vec::new();
    for (index, program) in record.programs.iter().enumerate() {
        let pixels = Vec::from_iter(program.points().map(|point| chart.backend_coord(&point)));
        draw_line(area, &pixels, &pixels, index)?;
        ends.extend(pixels.last().map(|&end| (end, index)));
    }
    if has_numbers(record) {
        draw_numbers(area, ends)?;
    }
    Ok(())
}

/// Whether the lines are numbered. Colours and dashes alone would not tell many apart.
fn has_numbers(record: &Record) -> bool {
    record.programs.len() > COLOURS.len()
}

/// Puts each program's number beside the end of its line, moved down where it would cover another.
fn draw_numbers(area: &Area, mut ends: Vec<(Pixel, usize)>) -> anyhow::Result<()> {
    ends.sort_by_key(|&((_, y), _)| y);
    let mut placed: Vec<Pixel> = Vec::new();
    for ((x, y), index) in ends {
        let near = placed.iter().filter(|(other_x, _)| other_x.abs_diff(x) < 24);
        let place = (x, near.map(|(_, other_y)| other_y + NUMBER_HEIGHT).fold(y, i32::max));
        area.draw(&PathElement::new(
            [(x + 5, y), (x + 16, place.1)],
            colour(index).stroke_width(1),
        ))?;
        let font = NUMBER_FONT.into_font().color(&colour(index));
        area.draw(&Text::new(
            (index + 1).to_string(),
            (x + 18, place.1 - NUMBER_HEIGHT / 2),
            font,
        ))?;
        placed.push(place);
    }
    Ok(())
}

/// Each round of the colours has dashes and a marker of its own.
fn draw_line(area: &Area, pixels: &[Pixel], marked: &[Pixel], index: usize) -> anyhow::Result<()> {
    let (style, round) = (colour(index).filled().stroke_width(2), index / COLOURS.len() % 3);
    match round {
        0 => area.draw(&PathElement::new(pixels, style)),
        1 => area.draw(&DashedPathElement::new(pixels.to_vec(), 8, 4, style)),
        _ => area.draw(&DashedPathElement::new(pixels.to_vec(), 2, 3, style)),
    }?;
    for &(x, y) in marked {
        match round {
            0 => area.draw(&Circle::new((x, y), 3, style)),
            1 => area.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], style)),
            _ => area.draw(&TriangleMarker::new((x, y), 5, style)),
        }?;
    }
    Ok(())
}

fn draw_legend(area: &Area, record: &Record) -> anyhow::Result<()> {
    let has_numbers = has_numbers(record);
    for (index, program) in record.programs.iter().enumerate() {
        let (x, y) = (LEGEND_INDENT, index as i32 * LEGEND_ROW as i32);
        let marked = Vec::from_iter(has_numbers.then_some((x + 20, y + 6)));
        draw_line(area, &[(x, y + 6), (x + 40, y + 6)], &marked, index)?;
        let number = if has_numbers { format!("{}. ", index + 1) } else { String::new() };
        area.draw(&Text::new(number + &legend_entry(program), (x + 48, y), FONT))?;
    }
    Ok(())
}

fn legend_entry(program: &ProgramResults) -> String {
    // Long commands tend to differ at one end or the other.
    let mut label = Vec::from_iter(program.label().chars());
    if label.len() > LONGEST_NAME {
        label.splice(LONGEST_NAME / 2..label.len() - LONGEST_NAME / 2, ['…']);
    }
    let mut entry = String::from_iter(label);
    entry.extend(program.exponent.map(|exponent| format!(", exponent {exponent:.1}")));
    let failure = program.fault().or(program.results.last().filter(|last| last.seconds.is_none()));
    entry.extend(failure.map(|failure| format!(" ({} at {})", failure.verdict, failure.size)));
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
