//! What the full-screen game shows, and where.

use std::ops::Range;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::Table;
use crate::board::{HIDDEN, Position, Size};
use crate::cli::console::{colour, wrap};
use crate::explain::{ProofStep, say};
use crate::formats::percent;
use crate::game::Game;
use crate::notation::{Labels, Notation, Point};
use crate::solver::Analysis;

const NOTATION: Notation = Notation::Labels(Labels::A1);
/// The lines for the message, which are all that an expert board leaves of 24.
const MESSAGE_LINES: usize = 4;

/// A message, and the cells that it is about.
#[derive(Default)]
pub struct Page {
    pub text: String,
    step: Option<ProofStep>,
}

impl From<String> for Page {
    fn from(text: String) -> Self {
        Self { text, step: None }
    }
}

impl From<&ProofStep> for Page {
    fn from(step: &ProofStep) -> Self {
        Self { text: step.text.clone(), step: Some(step.clone()) }
    }
}

pub struct View {
    pub cursor: Point,
    pub time: Duration,
    pub odds: Option<Analysis>,
    size: Size,
    pages: Vec<Page>,
    /// The position that the pages' steps are about, if the game has gone on from it.
    position: Option<Position>,
    /// Which screenful of the pages is showing. A long page takes several.
    screenful: usize,
    /// The columns and the rows that are in sight.
    visible: [Range<usize>; 2],
}

impl View {
    pub fn new(game: &Game) -> Self {
        let (size, pages) = (game.size(), vec![Page::default()]);
        let cursor = size.xy(size.centre());
        Self {
            cursor,
            time: Duration::ZERO,
            odds: None,
            size,
            pages,
            position: None,
            screenful: 0,
            visible: size.spans(),
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.show(vec![Page::from(text.into())], None);
    }

    pub fn show(&mut self, pages: Vec<Page>, position: Option<Position>) {
        (self.pages, self.position, self.screenful) = (pages, position, 0);
    }

    pub fn turn_page(&mut self, step: isize) {
        self.screenful = self.screenful.saturating_add_signed(step);
    }

    pub fn move_cursor(&mut self, right: isize, down: isize) {
        let x = self.cursor.0.saturating_add_signed(right).min(self.size.width() - 1);
        self.cursor = (x, self.cursor.1.saturating_add_signed(down).min(self.size.height() - 1));
    }

    /// The screen's column and row at which the cells begin, and the width of a cell. A column's
    /// label is written downwards, so that expert fits 80 columns.
    fn layout(&self) -> (usize, usize, usize) {
        let margin = NOTATION.row(self.size.height() - 1).len() + 1;
        let cell_width = if self.odds.is_some() { " 100%".len() } else { 2 };
        (margin, 1 + NOTATION.column(self.size.width() - 1).len(), cell_width)
    }

    pub fn cell_at(&self, column: usize, row: usize) -> Option<Point> {
        let ((left, top, cell_width), [mut columns, mut rows]) =
            (self.layout(), self.visible.clone());
        columns.nth(column.checked_sub(left)? / cell_width).zip(rows.nth(row.checked_sub(top)?))
    }

    /// Scrolls as little as it must to keep the cursor among this many columns and rows.
    fn scroll(&mut self, room: [usize; 2]) {
        let (cursor, spans) = ([self.cursor.0, self.cursor.1], self.size.spans());
        for (axis, visible) in self.visible.iter_mut().enumerate() {
            let count = room[axis].clamp(1, spans[axis].end);
            let first = visible.start.clamp((cursor[axis] + 1).saturating_sub(count), cursor[axis]);
            let first = first.min(spans[axis].end - count);
            *visible = first..first + count;
        }
    }

    /// The whole screen, as text with escape codes.
    pub fn frame(&mut self, game: &Game, table: &Table, (width, height): (u16, u16)) -> String {
        let (width, height) = (usize::from(width), usize::from(height));
        let (left, top, cell_width) = self.layout();
        let rows_that_fit = height.saturating_sub(top + MESSAGE_LINES + 1);
        self.scroll([width.saturating_sub(left + 1) / cell_width, rows_that_fit]);
        let mut screenfuls = Vec::new();
        for (index, page) in self.pages.iter().enumerate() {
            let lines = wrap(&page.text, width);
            screenfuls.extend(lines.chunks(MESSAGE_LINES).map(|lines| (index, lines.to_vec())));
        }
        self.screenful %= screenfuls.len();
        let (page, message) = &screenfuls[self.screenful];

        let (seconds, cursor) = (self.time.as_secs(), NOTATION.name(self.cursor));
        let counts = table.counts(game);
        let mut status = format!("{counts}  {}:{:02}  {cursor}", seconds / 60, seconds % 60);
        if let (n, all @ 2..) = (self.screenful + 1, screenfuls.len()) {
            status += &say!(
                table.wording,
                "  {n} of {all} (Tab: next)",
                "  第 {n}/{all} 页（Tab 下一页）"
            );
        }
        let fit = |text: &str| wrap(text, width).swap_remove(0);
        let mut lines = vec![fit(&status)];
        let [columns, rows] = self.visible.clone();
        let more = |is_cut: bool, arrow| if is_cut { arrow } else { " " };
        let before = more(columns.start > 0, "<");
        let after = more(columns.end < self.size.width(), ">");
        for line in 0..top - 1 {
            let label = |x| format!("{:>1$}", NOTATION.column(x), top - 1);
            let letter = |x| format!("{:>cell_width$}", &label(x)[line..=line]);
            let letters = String::from_iter(columns.clone().map(letter));
            lines.push(format!("{before:>left$}{letters}{after}"));
        }
        for y in rows.clone() {
            let arrow = match y == rows.start {
                true => more(y > 0, "^"),
                false => more(y + 1 == rows.end && rows.end < self.size.height(), "v"),
            };
            let cells = String::from_iter(columns.clone().map(|x| self.cell(game, (x, y), *page)));
            lines.push(format!("{:>1$}{arrow}{cells}", NOTATION.row(y), left - 1));
        }
        lines.extend(message.iter().cloned());
        lines.resize(height.saturating_sub(1), String::new());
        lines.push(fit(&say!(
            table.wording,
            "Space open  f flag  ? hint  w why  o odds  u undo  s save  n new  q quit",
            "空格 翻开  f 插旗  ? 提示  w 解释  o 概率  u 撤销  s 保存  n 新局  q 退出"
        )));
        // Clearing the rest of a full line would clear its last character too.
        let end = |line: &String| if line.width() == width { "" } else { "\x1b[K" };
        (1..).zip(&lines).map(|(row, line)| format!("\x1b[{row};1H{line}{}", end(line))).collect()
    }

    /// Every mark also shows without colour: a clue is underlined, and a proved cell has a sign.
    fn cell(&self, game: &Game, (x, y): Point, page: usize) -> String {
        let (cell, step) = (self.size.cell(x, y), self.pages[page].step.as_ref());
        let earlier = step.and(self.position.as_ref());
        let symbol = earlier.map_or(game.symbol(cell), |position| position.symbol(cell));
        let proved = self.pages[..=page].iter().flat_map(|page| &page.step).find_map(|step| {
            let safe = step.safe.contains(&(x, y)).then(|| ("+".into(), "1;30;42"));
            safe.or(step.mined.contains(&(x, y)).then(|| ("!".into(), "1;97;41")))
        });
        let is_clue = step.is_some_and(|step| step.clues.contains(&(x, y)));
        let risk =
            self.odds.as_ref().and_then(|odds| odds.probability(x, y)).filter(|_| symbol == HIDDEN);
        let plain = risk.map_or(char::from(symbol).into(), percent);
        let (text, colours) =
            proved.unwrap_or((plain, if is_clue { "30;43" } else { colour(symbol) }));
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let styles = [(has_colour, colours), (is_clue, "4"), ((x, y) == self.cursor, "7")];
        let styles = styles.map(|(is_on, code)| if is_on { format!(";{code}") } else { "".into() });
        let styles = styles.concat();
        format!("{}\x1b[0{styles}m{text}\x1b[0m", " ".repeat(self.layout().2 - text.len()))
    }
}
