//! Operates a console game: finds out how to start a game and how to type a move, and then does so.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::screen::Frame;
use super::{Stop, TIME_LIMIT};
use crate::board::{Layout, Position, Tile};
use crate::notation::Point;
use crate::process::terminal::{Terminal, prompt};
use crate::rng::Stream;

/// The lines that may start a game.
const STARTS: [&str; 7] = ["1", "1\n1", "", "y", "1\n", "9\n10", "9\n9\n10"];
/// The ways to type a move, where A and B are its coordinates. The later ones choose an action too.
const FORMS: [&str; 15] = [
    "A B", "A,B", "A\nB", "AB", "1\nA B", "2\nA B", "0\nA B", "r\nA B", "A B\n1", "A B\n0",
    "A B\n2", "A B\nn", "r A B", "o A B", "c A B",
];
const COORDINATES: [[&str; 2]; 4] = [
    ["{row}", "{column}"],
    ["{column}", "{row}"],
    ["{row0}", "{column0}"],
    ["{column0}", "{row0}"],
];
const LETTER_FORMS: [&str; 4] =
    ["{columna}{row}", "{columnA}{row}", "{rowa}{column}", "{rowA}{column}"];

/// Lines of text, each without its digits and spaces.
pub type Phrases = HashSet<String>;

pub struct Driver<'a> {
    command_line: &'a str,
    timeout: Duration,
    began: Instant,
    terminal: Terminal,
    pub random: Stream,
    /// `None` if a game starts by itself.
    start: Option<&'a str>,
    pub template: String,
    frame: Option<Frame>,
    /// The prompts at which it takes the first line of `start`, and the first line of a move.
    menu_prompt: String,
    move_prompts: HashSet<String>,
    /// What it prints while a game goes on, and what it prints in its menu or after a loss.
    usual: Phrases,
    pub endings: Phrases,
    pub prints_mines_first: bool,
    pub seen: Position,
    /// The moves of this game, and the program's answer to the last.
    pub typed: Vec<String>,
    pub answer: Vec<String>,
}

/// What a move led to.
pub struct Turn {
    /// The cells that it opened.
    pub opened: Vec<Point>,
    /// The phrases that are not printed while a game goes on.
    pub news: Phrases,
    pub mines: Option<Layout>,
    /// Whether the game has surely ended, and whether it surely wants a move. Both may be false.
    pub is_over: bool,
    pub goes_on: bool,
}

impl<'a> Driver<'a> {
    pub fn new(command_line: &'a str, timeout: Duration) -> anyhow::Result<Self> {
        Ok(Self {
            command_line,
            timeout,
            began: Instant::now(),
            terminal: Terminal::start(command_line, timeout)?,
            random: Stream::new("console"),
            start: None,
            template: String::new(),
            frame: None,
            menu_prompt: String::new(),
            move_prompts: HashSet::new(),
            usual: Phrases::new(),
            endings: Phrases::new(),
            prints_mines_first: false,
            seen: Position::parse(".", 0)?,
            typed: Vec::new(),
            answer: Vec::new(),
        })
    }

    /// Tries each way to start a game, and then each way to type a move.
    pub fn learn(&mut self, start: Option<&'a str>, template: Option<&str>) -> Result<(), Stop> {
        self.answer = self.terminal.listen()?;
        self.menu_prompt = prompt(&self.answer);
        let menu = self.phrases();
        let usual_starts = [None].into_iter().chain(STARTS.map(Some));
        for start in if start.is_some() { vec![start] } else { usual_starts.collect() } {
            self.start = start;
            self.endings = start.map(|_| menu.clone()).unwrap_or_default();
            if self.new_game().is_ok() {
                return self.learn_template(template);
            }
        }
        Err(Stop::NoGrid)
    }

    fn learn_template(&mut self, template: Option<&str>) -> Result<(), Stop> {
        let fill = |form: &str, [a, b]: [&str; 2]| form.replace('A', a).replace('B', b);
        let forms = FORMS.iter().flat_map(|form| COORDINATES.map(|pair| fill(form, pair)));
        let templates = match template {
            Some(template) => vec![template.into()],
            None => Vec::from_iter(forms.chain(LETTER_FORMS.map(String::from))),
        };
        for template in templates {
            self.template = template;
            match self.try_template() {
                Ok(true) => return Ok(()),
                Err(stop @ Stop::NearlyAllMines(_)) => return Err(stop),
                // A wrong form of move may well make a right program crash or flood.
                Ok(false) | Err(_) => {}
            }
        }
        Err(Stop::NoMove)
    }

    /// Whether the template opens the cells that we mean. A cascade can hide a wrong order or
    /// base, so the proof is a move that opens nothing but its own cell, or else many moves.
    fn try_template(&mut self) -> Result<bool, Stop> {
        (self.usual, self.move_prompts) = Default::default();
        self.new_game()?;
        let (mut is_exact, mut hits, mut losses) = (false, 0, 0);
        while losses < 8 + hits {
            let (width, height) = (self.seen.width(), self.seen.height());
            // A faulty program may refuse its edges, so they are tried last.
            let is_inside = |x, y| (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
            let mut cells = self.hidden();
            self.random.shuffle(&mut cells);
            let cell = cells.iter().find(|&&(x, y)| x != y && (hits > 8 || is_inside(x, y)));
            let cell = *cell.unwrap_or(&cells[0]);
            let turn = self.open(cell)?;
            if turn.opened.contains(&cell) && !turn.is_over {
                self.move_prompts.insert(prompt(&self.answer));
                self.usual.extend(turn.news);
                hits += 1;
                let is_number = self.seen.number_at(cell.0, cell.1) > Some(0);
                is_exact |= turn.opened.len() == 1 && cell.0 != cell.1;
                if is_number && self.typed.len() >= 3 && (is_exact || hits > 30) {
                    return Ok(true);
                }
            } else if turn.is_over || turn.mines.is_some() || self.has_grid() && !turn.goes_on {
                losses += 1;
                let mines = turn.mines.map_or(0, |mines| mines.mines());
                if losses > 3 + hits && 2 * mines > width * height {
                    return Err(Stop::NearlyAllMines(mines));
                }
                self.new_game()?;
            } else {
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// It goes through the menu if it can, because a restart within a second often repeats the board.
    pub fn new_game(&mut self) -> Result<(), Stop> {
        let is_at_menu =
            prompt(&self.answer) == self.menu_prompt && self.endings.is_subset(&self.phrases());
        self.typed.clear();
        if self.start.is_none() || !is_at_menu || self.terminal.has_exited() {
            let mut fresh =
                Terminal::start(self.command_line, self.timeout).map_err(Stop::Error)?;
            fresh.prompts = std::mem::take(&mut self.terminal.prompts);
            self.terminal = fresh;
            self.answer = self.terminal.listen()?;
        }
        if let Some(start) = self.start {
            self.send(start)?;
        }
        let frame = self.frame.take().or_else(|| Frame::find(&self.answer)).ok_or(Stop::NoGrid)?;
        let grids = frame.grids(&self.answer);
        self.seen = Position::hidden(frame.size, 0);
        self.frame = Some(frame);
        if !grids.iter().any(|grid| grid.is_all_hidden()) {
            return Err(Stop::Unreadable);
        }
        self.prints_mines_first |= grids.iter().any(|grid| grid.is_binary());
        self.move_prompts.insert(prompt(&self.answer));
        self.usual.extend(self.phrases());
        Ok(())
    }

    pub fn open(&mut self, (x, y): Point) -> Result<Turn, Stop> {
        self.type_move(x as isize, y as isize)
    }

    /// The cell may be off the board.
    pub fn type_move(&mut self, x: isize, y: isize) -> Result<Turn, Stop> {
        let mut keys = self.template.clone();
        for (name, index) in [("row", y), ("column", x)] {
            let letter = |first: u8| char::from(first.wrapping_add(index as u8)).to_string();
            keys = keys.replace(&format!("{{{name}}}"), &(index + 1).to_string());
            keys = keys.replace(&format!("{{{name}0}}"), &index.to_string());
            keys = keys.replace(&format!("{{{name}a}}"), &letter(b'a'));
            keys = keys.replace(&format!("{{{name}A}}"), &letter(b'A'));
        }
        self.typed.push(keys.clone());
        self.send(&keys)?;

        let grids = self.frame.as_ref().ok_or(Stop::NoGrid)?.grids(&self.answer);
        let was_begun = self.seen.tiles().any(|tile| tile != Tile::Hidden);
        let has_restarted = was_begun && grids.last().is_some_and(|grid| grid.is_all_hidden());
        let cell = self.seen.size().cell_at(x as usize, y as usize).map(|_| (x as _, y as _));
        let mut opened = self.hidden();
        let mut positions = grids.iter().rev().filter_map(|grid| grid.position_after(&self.seen));
        // After a loss, a grid may show every safe cell, though the move did not open them.
        let shows_cell = |seen: &Position| cell.is_none_or(|(x, y)| seen.number_at(x, y).is_some());
        if let Some(position) = positions.find(shows_cell) {
            self.seen = position;
        }
        opened.retain(|&(x, y)| self.seen.number_at(x, y).is_some());
        let mines = grids.iter().find_map(|grid| grid.layout(&self.seen, cell?));
        let news = &self.phrases() - &self.usual;
        let is_over =
            has_restarted || self.terminal.has_exited() || !news.is_disjoint(&self.endings);
        let goes_on = !is_over && self.move_prompts.contains(&prompt(&self.answer));
        if goes_on && !opened.is_empty() {
            self.usual.extend(news.iter().cloned());
        }
        Ok(Turn { opened, news, mines: mines.filter(|_| !has_restarted), is_over, goes_on })
    }

    fn send(&mut self, keys: &str) -> Result<(), Stop> {
        if self.began.elapsed() > TIME_LIMIT {
            return Err(Stop::OutOfTime);
        }
        self.answer.clear();
        for line in keys.split('\n') {
            self.answer.extend(self.terminal.ask(line)?);
        }
        Ok(())
    }

    pub fn hidden(&self) -> Vec<Point> {
        let size = self.seen.size();
        size.cells().filter(|&cell| self.seen.number(cell).is_none()).map(|c| size.xy(c)).collect()
    }

    pub fn has_grid(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| !frame.grids(&self.answer).is_empty())
    }

    /// The phrases of the last answer, outside its grids.
    fn phrases(&self) -> Phrases {
        let grids = Vec::from_iter(self.frame.iter().flat_map(|frame| frame.grids(&self.answer)));
        let is_text = |index: &usize| !grids.iter().any(|grid| grid.lines.contains(index));
        let is_kept = |c: &char| !c.is_whitespace() && !c.is_ascii_digit();
        let lines = (0..self.answer.len()).filter(is_text).map(|index| &self.answer[index]);
        let phrases = lines.map(|line| String::from_iter(line.chars().filter(is_kept)));
        phrases.filter(|phrase| !phrase.is_empty()).collect()
    }
}
