//! Games for reinforcement learning: numbered actions, observations as bytes, and rewards.

use crate::board::{Cell, EXPLODED, HIDDEN, Position, Size};
use crate::deal::{Config, Setup};
use crate::error::{Result, refuse};
use crate::game::{Action, Game, Status};

const MINE_REWARD: f64 = -1.0;
/// How many seeds to try for a `start` that does not end the game at once.
const MOST_DEALS: usize = 1000;

/// A game as a learner meets it. Action `y * width + x` opens a cell.
///
/// ```
/// let mut episode = minewire::Episode::new(minewire::Setup::BEGINNER)?;
/// episode.reset(|| 42)?;
/// let step = episode.step(0)?;
/// assert_eq!((episode.observation()[0], step.reward()), (0, 22.0 / 71.0));
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episode {
    config: Config,
    game: Game,
    seed: u64,
    observation: Vec<i8>,
    actions: Vec<usize>,
    /// How many actions in a row were on open cells.
    noops: usize,
    max_noops: usize,
    max_steps: usize,
    is_running: bool,
}

/// What came of an action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    reward: f64,
    terminated: bool,
    truncated: bool,
}

impl Episode {
    /// An episode that waits for its first [`reset`](Self::reset).
    pub fn new(setup: Setup) -> Result<Self> {
        let config = setup.check()?;
        Ok(Self {
            config,
            game: Game::seeded(config, "0")?,
            seed: 0,
            observation: vec![HIDDEN_CODE; config.size.area()],
            actions: Vec::new(),
            noops: 0,
            max_noops: config.size.area(),
            max_steps: usize::MAX,
            is_running: false,
        })
    }

    /// Truncates after this many actions in a row on open cells. The default is one for each cell.
    #[must_use]
    pub fn max_noops(self, max_noops: usize) -> Self {
        Self { max_noops, ..self }
    }

    /// Truncates after this many actions in all. By default there is no such limit.
    #[must_use]
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps, ..self }
    }

    /// Starts the game of the next seed. It passes over any whose `start` ends the game at once.
    pub fn reset(&mut self, mut next_seed: impl FnMut() -> u64) -> Result<()> {
        self.is_running = false;
        for _ in 0..MOST_DEALS {
            self.seed = next_seed();
            self.game.restart(self.seed)?;
            if !self.game.is_over() {
                self.observation.fill(HIDDEN_CODE);
                self.observe(0);
                self.actions.clear();
                (self.noops, self.is_running) = (0, true);
                return Ok(());
            }
        }
        refuse!(
            GenerationFailed,
            "the start cell ends every game at once: change the size or the rules"
        )
    }

    /// Opens a cell. Fails if there is no such cell, or if the episode is not running.
    #[inline(always)]
    pub fn step(&mut self, action: usize) -> Result<Step> {
        let Some(&shown) = self.observation.get(action) else {
            refuse!(OutOfBounds, "an action is 0 to {}, not {action}", self.observation.len() - 1);
        };
        if !self.is_running {
            refuse!(GameOver, "the episode has ended or has not begun: reset it");
        }
        let seen = self.game.trail().len();
        if shown == HIDDEN_CODE {
            self.game.act(Action::Reveal, self.cell(action))?;
            self.observe(seen);
            self.noops = 0;
        } else {
            self.noops += 1;
        }
        self.actions.push(action);

        let opened = (self.game.trail().len() - seen) as f64;
        let reward = match self.game.status() {
            Status::Lost => MINE_REWARD,
            // Stalling to the end costs as much as a mine.
            _ if self.noops > 0 => MINE_REWARD / self.max_noops.max(1) as f64,
            _ => opened / (self.observation.len() - self.config.mines) as f64,
        };
        let terminated = self.game.is_over();
        let truncated = self.noops >= self.max_noops || self.actions.len() >= self.max_steps;
        self.is_running = !terminated && !truncated;
        Ok(Step { reward, terminated, truncated })
    }

    /// Whether it has been reset, and has not ended since.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Row by row: -1 hidden, 0 to 8 open, and 9 the mine that was hit. Other mines stay hidden.
    pub fn observation(&self) -> &[i8] {
        &self.observation
    }

    /// Each action's chance of hitting a mine, with NaN on open cells. A protected first click has none.
    /// Like an analysis, it takes no account of a [fair](crate::Fair) rule.
    pub fn probabilities(&self) -> Result<Vec<f64>> {
        if self.game.is_protected() {
            return Ok(vec![0.0; self.observation.len()]);
        }
        Ok(self.game.position().analyze()?.probabilities().into())
    }

    /// The seed of its game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The actions since the reset. With the seed, they make the same episode again.
    pub fn actions(&self) -> &[usize] {
        &self.actions
    }

    /// The game, which also knows where the mines are.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn cell(&self, action: usize) -> Cell {
        // No board has 2^32 cells, and a 32-bit division is quicker than a 64-bit one.
        let (action, width) = (action as u32, self.config.size.width() as u32);
        self.config.size.cell((action % width) as usize, (action / width) as usize)
    }

    /// Copies the cells that were opened after the first `seen`.
    #[inline]
    fn observe(&mut self, seen: usize) {
        for &cell in &self.game.trail()[seen..] {
            let (size, symbol) = (self.config.size, self.game.position().symbol(cell));
            let (x, y) = size.xy(cell);
            self.observation[y * size.width() + x] = code(symbol);
        }
    }
}

impl Step {
    /// The share of the board's safe cells that it opened, or -1 for a mine.
    pub fn reward(self) -> f64 {
        self.reward
    }

    /// Whether it won or lost the game.
    pub fn is_terminated(self) -> bool {
        self.terminated
    }

    /// Whether it reached a limit on actions.
    pub fn is_truncated(self) -> bool {
        self.truncated
    }
}

pub const HIDDEN_CODE: i8 = -1;
const MINE_CODE: i8 = 9;

pub fn code(symbol: u8) -> i8 {
    match symbol {
        b'0'..=b'8' => (symbol - b'0') as i8,
        EXPLODED => MINE_CODE,
        _ => HIDDEN_CODE,
    }
}

fn symbol(code: i8) -> u8 {
    let open = if code == MINE_CODE { EXPLODED } else { b'0'.wrapping_add_signed(code) };
    if code == HIDDEN_CODE { HIDDEN } else { open }
}

impl Position {
    /// A position from an [observation](crate::Episode::observation), whose 9s count towards `mines`.
    pub fn from_observation(
        width: usize,
        height: usize,
        mines: usize,
        codes: &[i8],
    ) -> Result<Self> {
        let size = Size::new(width, height)?;
        if codes.len() != size.area() {
            let (wanted, found) = (size.area(), codes.len());
            refuse!("{size} takes {wanted} cells, and there are {found}");
        }
        // These loops have no branches or tables, so the compiler vectorises them.
        let is_code = |code: i8| (HIDDEN_CODE..=MINE_CODE).contains(&code);
        if !codes.iter().fold(true, |all, &code| all & is_code(code)) {
            refuse!("an observation holds -1 to 9");
        }
        let symbols: Vec<u8> = codes.iter().map(|&code| symbol(code)).collect();
        let mut position = Self::hidden(size, mines);
        for (y, row) in symbols.chunks(width).enumerate() {
            position.row_mut(y).copy_from_slice(row);
        }
        Ok(position)
    }
}
