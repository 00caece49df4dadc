//! The rules that a console game must keep, and the games that test them.
//!
//! Accusing a right program is worse than missing a bug. So where an answer could have an innocent
//! reading, the game is abandoned and the next one begins.

use super::driver::{Driver, Phrases, Turn};
use super::{Bug, Stop};
use crate::board::Position;
use crate::notation::Point;

const LOSSES: usize = 3;
const GAMES: usize = 12;
/// A game may give the player some lives, or some tries at a valid move, but not this many.
const TRIES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Edges,
    Numbers,
    Loss,
    Total,
    Win,
    Repeat,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Edges, Self::Numbers, Self::Loss, Self::Total, Self::Win, Self::Repeat];
}

pub struct Examiner<'a> {
    pub driver: Driver<'a>,
    pub total: Option<usize>,
    pub checked: Vec<Rule>,
    /// What it says about a cell far off the board.
    refusal: Phrases,
    /// What it says after every win, and never after a loss.
    victory: Option<Phrases>,
}

impl<'a> Examiner<'a> {
    pub fn new(driver: Driver<'a>, total: Option<usize>) -> Self {
        Self { driver, total, checked: Vec::new(), refusal: Phrases::new(), victory: None }
    }

    /// One bug often has several symptoms, so the order puts causes before their effects.
    pub fn run(&mut self) -> Result<(), Stop> {
        self.leave_the_board()?;
        let mut losses = 0;
        for _ in 0..GAMES {
            losses += usize::from(losses < LOSSES && self.lose()?);
        }
        for _ in 0..GAMES {
            self.win()?;
        }
        self.checked.push(Rule::Numbers);
        self.repeat()
    }

    fn leave_the_board(&mut self) -> Result<(), Stop> {
        let [width, height] = self.driver.seen.size().spans().map(|span| span.end as isize);
        self.driver.new_game()?;
        let far = self.driver.type_move(width + 5, height + 5)?;
        if !far.is_over {
            self.refusal = far.news;
        }
        for (x, y) in [(2, -1), (-1, 2), (2, height), (width, 2)] {
            self.driver.new_game()?;
            let turn = self.driver.type_move(x, y)?;
            // Silence may be a refusal too, unless the program has words for one.
            let is_taken = turn.goes_on
                && turn.news.is_empty()
                && !(self.refusal.is_empty() && self.driver.type_move(x, y)?.news.is_empty());
            if is_taken || turn.goes_on && !turn.opened.is_empty() {
                return Err(Bug::TakesCellOffBoard.into());
            }
        }
        self.checked.push(Rule::Edges);
        Ok(())
    }

    /// Plays until it can open a provable mine. Returns whether it got so far.
    fn lose(&mut self) -> Result<bool, Stop> {
        self.driver.new_game()?;
        loop {
            let mine = self.provable_mines()?.first().copied();
            let Some(cell) = mine.or_else(|| self.safest_cell()) else { return Ok(false) };
            let turn = self.open(cell)?;
            if !turn.goes_on {
                let is_loss = mine.is_some() && turn.opened.is_empty();
                if is_loss {
                    self.driver.endings.extend(turn.news);
                    self.checked.push(Rule::Loss);
                }
                return Ok(is_loss);
            }
        }
    }

    fn win(&mut self) -> Result<(), Stop> {
        self.driver.new_game()?;
        let knows_loss = self.checked.contains(&Rule::Loss);
        let (turn, safe_left) = loop {
            let mines = self.total.unwrap_or(0).max(self.provable_mines()?.len());
            let hidden = self.driver.hidden().len();
            let Some(cell) = self.safest_cell().filter(|_| hidden > mines) else {
                // A game with a choice of actions may want a flag on every mine.
                let is_plain = !self.driver.template.contains(['\n']);
                let is_plain = is_plain && self.driver.template.starts_with('{');
                return if is_plain { Err(Bug::NeverWins.into()) } else { Ok(()) };
            };
            let turn = self.open(cell)?;
            // The grid is not always printed after the last move.
            let is_safe = turn.mines.as_ref().is_some_and(|mines| !mines.is_mine(cell.0, cell.1))
                || knows_loss && !turn.news.is_subset(&self.driver.endings);
            match turn.opened.len() {
                _ if turn.goes_on => {}
                0 if is_safe && hidden == mines + 1 => break (turn, 0),
                0 => return Ok(()),
                opened => break (turn, (hidden - opened).saturating_sub(mines)),
            }
        };
        let own_words = &turn.news - &self.driver.endings;
        match (safe_left, own_words.is_empty()) {
            (0, true) if knows_loss => return Err(Bug::WinLooksLikeLoss.into()),
            (0, false) => {
                self.victory =
                    Some(self.victory.as_ref().map_or(own_words.clone(), |old| old & &own_words));
                self.checked.push(Rule::Win);
            }
            (_, false) if knows_loss && turn.is_over && self.total.is_some() => {
                return Err(Bug::EndsEarly(safe_left).into());
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens a 0 again and again, and then a number. A cascade often takes its own path for a 0.
    fn repeat(&mut self) -> Result<(), Stop> {
        for wants_zero in [true, false] {
            let Some(cell) = self.find_open_cell(wants_zero)? else { continue };
            let safe_left =
                self.total.map(|mines| self.driver.hidden().len().saturating_sub(mines));
            for times in 1..=2 * self.driver.seen.size().area() {
                let turn = self.driver.open(cell)?;
                let has_won = match self.victory.as_ref().filter(|words| !words.is_empty()) {
                    Some(words) => words.is_subset(&turn.news),
                    None => turn.is_over && times > TRIES,
                };
                if has_won && safe_left != Some(0) {
                    return Err(Bug::RepeatWins { times, safe_left }.into());
                } else if turn.is_over {
                    break;
                }
            }
            self.checked.push(Rule::Repeat);
        }
        Ok(())
    }

    fn find_open_cell(&mut self, wants_zero: bool) -> Result<Option<Point>, Stop> {
        for _ in 0..GAMES {
            self.driver.new_game()?;
            while let Some(cell) = self.safest_cell()
                && self.open(cell)?.goes_on
            {
                if wants_zero == (self.driver.seen.number_at(cell.0, cell.1) == Some(0)) {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// Opens a hidden cell. If the game then goes on, the cell is open.
    fn open(&mut self, cell: Point) -> Result<Turn, Stop> {
        let (width, height) = (self.driver.seen.width(), self.driver.seen.height());
        let is_on_edge = [0, width - 1].contains(&cell.0) || [0, height - 1].contains(&cell.1);
        let is_first = self.driver.typed.is_empty();
        for _ in 0..TRIES {
            let mut turn = self.driver.open(cell)?;
            if turn.opened.is_empty() && !turn.is_over {
                if is_on_edge && !self.refusal.is_empty() && turn.news == self.refusal {
                    return Err(Bug::RefusesCellOnBoard.into());
                }
                // After a first move, a new game looks just like the old one.
                turn.goes_on &= !is_first;
            }
            if !turn.goes_on {
                self.compare_with_mines(&turn)?;
            }
            if !turn.goes_on || !turn.opened.is_empty() {
                return Ok(turn);
            } else if self.driver.answer.len() >= height && !self.driver.has_grid() {
                return Err(Stop::Unreadable);
            }
        }
        Err(Bug::GoesOn.into())
    }

    fn compare_with_mines(&mut self, turn: &Turn) -> Result<(), Bug> {
        let (Some(mines), seen) = (&turn.mines, &self.driver.seen) else { return Ok(()) };
        for cell in seen.size().cells() {
            let truth = mines.number(cell);
            if let Some(shown) = seen.number(cell).filter(|&shown| shown != truth) {
                return Err(Bug::WrongNumber { cell: seen.size().xy(cell), shown, truth });
            }
        }
        match self.total.replace(mines.mines()) {
            Some(total) if total != mines.mines() => {
                return Err(Bug::TotalVaries(total, mines.mines()));
            }
            Some(_) => self.checked.push(Rule::Total),
            None => {}
        }
        Ok(())
    }

    fn provable_mines(&self) -> Result<Vec<Point>, Bug> {
        Ok(self.driver.seen.deduce().map_err(|_| Bug::ImpossibleNumbers)?.mined().to_vec())
    }

    /// `None` if every hidden cell is a mine. Until the total is known, the nearest one to the
    /// beginner's density that fits the numbers will do.
    fn safest_cell(&mut self) -> Option<Point> {
        let (seen, mut cells) = (&self.driver.seen, self.driver.hidden());
        let likely = self.total.unwrap_or(seen.size().area() / 8);
        let mut totals = Vec::from_iter(0..cells.len());
        totals.sort_by_key(|total| total.abs_diff(likely));
        let analysis = totals.into_iter().find_map(|total| {
            let position = Position::from_tiles(seen.width(), seen.height(), total, seen.tiles());
            position.and_then(|position| position.analyze()).ok()
        })?;
        // This varies the games, even if the program deals the same board each time.
        self.driver.random.shuffle(&mut cells);
        let risk = |&(x, y): &Point| analysis.probability(x, y).unwrap_or(1.0);
        cells.into_iter().min_by(|a, b| risk(a).total_cmp(&risk(b)))
    }
}
