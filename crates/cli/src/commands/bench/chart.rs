//! Draws time against size, on log-log axes.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::record::{Program, Record};
use super::table::time;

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
const LEGEND_ROW: u32 = 22;
const LEGEND_INDENT: i32 = 84;

/// The most characters of a name that fit in the legend.
const LONGEST_NAME: usize = 48;

const FONT: (&str, u32) = ("sans-serif", 17);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn draw(record: &Record) -> anyhow::Result<String> {
    let mut svg = String::new();
    let height = PLOT_HEIGHT + LEGEND_ROW * record.programs.len() as u32 + LEGEND_ROW / 2;
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (plot, legend) = canvas.split_vertically(PLOT_HEIGHT);
        draw_plot(&plot, record)?;
        draw_legend(&legend, record)?;
        canvas.present()?;
    }
    Ok(svg)
}

fn draw_plot(area: &Area, record: &Record) -> anyhow::Result<()> {
    let points = || record.programs.iter().flat_map(Program::points);
    let (sizes, times) =
        (decades(points().map(|p| p.0), 10.0), decades(points().map(|p| p.1), 1e-3));
    let problem = record.problem.as_deref().unwrap_or_default();
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{problem}: the time of the whole process"), ("sans-serif", 22))
        .margin(16)
        .margin_right(32)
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
    for (index, program) in record.programs.iter().enumerate() {
        chart.draw_series(LineSeries::new(program.points(), style(index)).point_size(3))?;
    }
    Ok(())
}

fn draw_legend(area: &Area, record: &Record) -> anyhow::Result<()> {
    for (index, program) in record.programs.iter().enumerate() {
        let (x, y) = (LEGEND_INDENT, index as i32 * LEGEND_ROW as i32);
        area.draw(&PathElement::new([(x, y + 6), (x + 24, y + 6)], style(index)))?;
        area.draw(&Text::new(legend_entry(program), (x + 32, y), FONT))?;
    }
    Ok(())
}

fn legend_entry(program: &Program) -> String {
    // XML has no way to write these two.
    let label = program.label().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let mut entry: String = label.chars().take(LONGEST_NAME).collect();
    if entry.len() < label.len() {
        entry.push('…');
    }
    if let Some(exponent) = program.exponent {
        entry += &format!(", exponent {exponent:.1}");
    }
    if let Some(last) = program.results.last().filter(|last| last.seconds.is_none()) {
        entry += &format!(" ({} at {})", last.verdict, last.size);
    }
    entry
}

fn style(index: usize) -> ShapeStyle {
    // Once the colours run out, the width tells the lines apart.
    COLOURS[index % COLOURS.len()].filled().stroke_width(2 + 2 * (index / COLOURS.len()) as u32)
}

/// The whole powers of ten that hold `values`, or the one from `fallback` if there are none.
fn decades(values: impl Iterator<Item = f64>, fallback: f64) -> Range<f64> {
    let logs = Vec::from_iter(values.map(f64::log10));
    let low = logs.iter().copied().reduce(f64::min).unwrap_or(fallback.log10()).floor();
    let high = logs.iter().copied().fold(low + 1.0, f64::max).ceil();
    // The margin keeps rounding from dropping the labels at both ends.
    10_f64.powf(low - 0.02)..10_f64.powf(high + 0.02)
}
