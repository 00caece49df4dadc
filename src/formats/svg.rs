//! The board as an SVG. It uses no style sheet and no ids, so any number can share a page.

use std::fmt::{Display, Formatter, Result};

use super::picture::{Scene, percent};
use crate::board::{Cell, EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG};

/// A cell's side, and the margin that holds the labels.
const SIDE: usize = 32;
const MARGIN: usize = 28;

const INK: &str = "#1e293b";
const TILE: &str = "#b6c2d2";
const NUMBER_COLOURS: [&str; 8] =
    ["#1d4ed8", "#15803d", "#dc2626", "#312e81", "#7f1d1d", "#0f766e", "#111827", "#64748b"];

/// The heat map from safe to mine. It darkens all the way, so it reads without colour vision.
const HEAT: [[f64; 3]; 4] =
    [[255., 247., 214.], [250., 176., 92.], [176., 58., 110.], [50., 18., 84.]];

pub struct Drawing<'a>(pub &'a Scene<'a>);

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Scene { size, caption, notation, .. } = self.0;
        let (columns, rows) = (0..size.width(), 0..size.height());
        let [width, height] = [columns.len(), rows.len()].map(|cells| MARGIN + cells * SIDE + 8);
        write!(
            f,
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' role='img' font-family='Verdana,DejaVu Sans,sans-serif' \
             text-anchor='middle'><title>Minesweeper, {size}, {caption}</title>\
             <rect width='{width}' height='{height}' rx='8' fill='#fff'/><g font-size='10' fill='#64748b'>"
        )?;
        let centre_x = |x: usize| MARGIN + x * SIDE + SIDE / 2;
        let centre_y = |y: usize| MARGIN + y * SIDE + SIDE / 2;
        for x in columns.clone() {
            write!(f, "<text x='{}' y='20'>{}</text>", centre_x(x), notation.column(x))?;
        }
        for y in rows.clone() {
            write!(f, "<text x='14' y='{}'>{}</text>", centre_y(y) + 4, notation.row(y))?;
        }
        f.write_str("</g>")?;
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            write!(f, "<g transform='translate({} {})'>", centre_x(x), centre_y(y))?;
            self.cell(f, size.cell(x, y))?;
            f.write_str("</g>")?;
        }
        f.write_str("</svg>")
    }
}

impl Drawing<'_> {
    /// Draws a cell around the origin.
    fn cell(&self, f: &mut Formatter, cell: Cell) -> Result {
        let symbol = (self.0.symbol)(cell);
        match (symbol, self.0.risk(cell)) {
            (HIDDEN | FLAG, Some(probability)) => heat_tile(f, probability, symbol == FLAG),
            (HIDDEN, None) => tile(f, TILE),
            (FLAG, None) => tile(f, TILE).and_then(|()| flag(f)),
            (WRONG_FLAG, _) => {
                tile(f, TILE).and_then(|()| flag(f))?;
                write!(f, "<path d='M-10-10 10 10M10-10-10 10' stroke='{INK}' stroke-width='2.5'/>")
            }
            (MINE, _) => tile(f, TILE).and_then(|()| mine(f, INK)),
            (EXPLODED, _) => tile(f, "#dc2626").and_then(|()| mine(f, "#fff")),
            (b'0', _) => tile(f, "#f1f5f9"),
            _ => {
                let (number, colour) =
                    (char::from(symbol), NUMBER_COLOURS[usize::from(symbol - b'1')]);
                tile(f, "#f1f5f9")?;
                write!(
                    f,
                    "<text y='6' font-size='17' font-weight='700' fill='{colour}'>{number}</text>"
                )
            }
        }
    }
}

fn tile(f: &mut Formatter, fill: &str) -> Result {
    write!(f, "<rect x='-15' y='-15' width='30' height='30' rx='4' fill='{fill}'/>")
}

fn flag(f: &mut Formatter) -> Result {
    write!(
        f,
        "<path d='M-4-10 9-4-4 2z' fill='#dc2626'/><path d='M-4-10V9M-9 9H3' stroke='{INK}' stroke-width='2'/>"
    )
}

fn mine(f: &mut Formatter, colour: &str) -> Result {
    write!(
        f,
        "<circle r='7' fill='{colour}'/>\
         <path d='M0-11V11M-11 0H11M-7-7 7 7M7-7-7 7' stroke='{colour}' stroke-width='2'/>"
    )
}

fn heat_tile(f: &mut Formatter, probability: f64, flagged: bool) -> Result {
    let along = probability * 3.0;
    let stop = (along as usize).min(2);
    let blend = |channel: usize| {
        let (from, to) = (HEAT[stop][channel], HEAT[stop + 1][channel]);
        (from + (to - from) * (along - stop as f64)) as u8
    };
    tile(f, &format!("#{:02x}{:02x}{:02x}", blend(0), blend(1), blend(2)))?;
    if probability == 0.0 {
        f.write_str("<rect x='-14' y='-14' width='28' height='28' rx='3' fill='none' stroke='#0369a1' stroke-width='2'/>")?;
    }
    let ink = if probability < 0.55 { INK } else { "#fff" };
    if flagged {
        write!(f, "<path d='M-12-13-4-10-11-7v3h-1z' fill='{ink}'/>")?;
    }
    let label = percent(probability).replace('<', "&lt;").replace('>', "&gt;");
    write!(f, "<text y='4' font-size='9.5' fill='{ink}'>{label}</text>")
}
