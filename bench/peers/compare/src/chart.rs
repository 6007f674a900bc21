//! The table as bars: bits on the left, and time on the right.

use crate::{Figures, Row, rounded};

const LINE: usize = 20;
const TOP: usize = 56;
const BAR_WIDTH: f64 = 240.0;
/// Where each column's bars start.
const COLUMNS: [usize; 2] = [160, 460];
/// Times differ a thousandfold, so their scale is logarithmic, from a tenth of the baseline.
const LEAST_TIME: f64 = 0.1;

fn text(x: f64, y: usize, weight: u32, words: &str) -> String {
    format!("<text x='{x:.0}' y='{y}' font-weight='{weight}'>{words}</text>\n")
}

fn lengths(figures: &Figures) -> [f64; 2] {
    [figures.bits_per_actor, (figures.times_the_baseline / LEAST_TIME).log10().max(0.0)]
}

pub fn draw(scenarios: &[String], rows: &[Row]) -> String {
    let longest = [0, 1].map(|at| rows.iter().flat_map(|row| &row.1).map(|it| lengths(it)[at]).fold(0.0, f64::max));
    let height = TOP + scenarios.len() * (rows.len() + 2) * LINE - LINE;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 770 {height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='770' height='{height}' fill='white'/>\n"
    );
    svg += &text(COLUMNS[0] as f64, 24, 700, "Bits per actor and send");
    svg += &text(COLUMNS[1] as f64, 24, 700, "Server time ÷ the baseline's (log scale)");
    for (place, scenario) in scenarios.iter().enumerate() {
        let top = TOP + place * (rows.len() + 2) * LINE;
        svg += &text(10.0, top, 700, scenario);
        for (line, (name, figures)) in rows.iter().enumerate() {
            let y = top + (line + 1) * LINE;
            let figures = &figures[place];
            let colour = if line == 0 { "#1479b8" } else { "#aab2bf" };
            svg += &text(10.0, y, 400, name);
            for (at, figure) in [figures.bits_per_actor, figures.times_the_baseline].into_iter().enumerate() {
                let x = COLUMNS[at];
                let width = lengths(figures)[at] / longest[at] * BAR_WIDTH;
                svg += &format!("<rect x='{x}' y='{}' width='{width:.1}' height='14' fill='{colour}'/>\n", y - 12);
                svg += &text(x as f64 + width + 5.0, y, 400, &rounded(figure));
            }
        }
    }
    svg + "</svg>\n"
}
