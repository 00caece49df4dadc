//! The size and rules of a game, before and after they are checked.

use crate::board::{Cell, Size};
use crate::error::{Result, refuse};
use crate::keyword::keywords;
use crate::notation::{Labels, Point};

keywords! {
    /// How the first cell opened is protected.
    pub enum First {
        /// It is not a mine.
        Safe = "safe",
        /// It is not a mine, and has no mine around it.
        Zero = "zero",
        /// It has no protection.
        Any = "any",
    }
}

keywords! {
    /// Whether logic alone must win from the first click.
    pub enum NoGuess {
        /// Any layout will do.
        Off = "off",
        /// Logic wins, at any grade.
        On = "on",
        /// The grade is exactly [`Grade::Easy`](crate::Grade::Easy).
        Easy = "easy",
        /// The grade is exactly [`Grade::Medium`](crate::Grade::Medium).
        Medium = "medium",
        /// The grade is exactly [`Grade::Hard`](crate::Grade::Hard).
        Hard = "hard",
    }
}

keywords! {
    /// What becomes of a guess. It is *forced* if no hidden cell is provably safe, and otherwise
    /// *needless*. Where the rule needs it, hidden mines move to a layout that fits every number.
    #[derive(Default)]
    pub enum Fair {
        /// The mines never move.
        #[default]
        Off = "off",
        /// A forced guess is always safe.
        On = "on",
        /// A forced guess is always safe, and a needless guess is always a mine.
        Strict = "strict",
    }
}

/// The size and rules of a game: all that `new` takes except the seed. They are checked when used.
///
/// ```
/// use minewire::{NoGuess, Setup};
///
/// let layout = Setup::EXPERT.noguess(NoGuess::Hard).start(3, 3).deal("2026-12-25")?;
/// assert_eq!(layout.mines(), 99);
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Setup {
    width: usize,
    height: usize,
    mines: usize,
    rules: Rules,
    /// If not, `rules.first` follows `rules.noguess`.
    is_first_given: bool,
}

impl Setup {
    /// 9x9 with 10 mines.
    pub const BEGINNER: Self = Self::new(9, 9, 10);
    /// 16x16 with 40 mines.
    pub const INTERMEDIATE: Self = Self::new(16, 16, 40);
    /// 30x16 with 99 mines.
    pub const EXPERT: Self = Self::new(30, 16, 99);

    /// A board with the default rules.
    pub const fn new(width: usize, height: usize, mines: usize) -> Self {
        Self { width, height, mines, rules: Rules::DEFAULT, is_first_given: false }
    }

    /// Sets the first click's protection. The default is [`First::Safe`], or [`First::Zero`] in a
    /// no-guess game, which allows no other.
    pub const fn first(self, first: First) -> Self {
        Self { rules: Rules { first, ..self.rules }, is_first_given: true, ..self }
    }

    /// Sets whether opening a 0 opens its neighbours. By default it does.
    pub const fn cascade(self, cascade: bool) -> Self {
        self.with_rules(Rules { cascade, ..self.rules })
    }

    /// Asks for a board that logic alone can win.
    pub const fn noguess(self, noguess: NoGuess) -> Self {
        self.with_rules(Rules { noguess, ..self.rules })
    }

    /// Sets what becomes of a guess. By default the mines never move.
    pub const fn fair(self, fair: Fair) -> Self {
        self.with_rules(Rules { fair, ..self.rules })
    }

    /// Sets how the game's pictures and sentences name cells.
    pub const fn labels(self, labels: Labels) -> Self {
        self.with_rules(Rules { labels, ..self.rules })
    }

    /// Makes the first click as the game begins. It does not count as a move, and cannot be undone.
    pub const fn start(self, x: usize, y: usize) -> Self {
        self.with_rules(Rules { start: Some((x, y)), ..self.rules })
    }

    pub(crate) const fn with_rules(self, mut rules: Rules) -> Self {
        if !self.is_first_given {
            rules.first =
                if matches!(rules.noguess, NoGuess::Off) { First::Safe } else { First::Zero };
        }
        Self { rules, ..self }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height
    }

    /// The number of mines.
    pub const fn mines(self) -> usize {
        self.mines
    }

    /// Its rules, with the defaults filled in.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// Fails for the same reasons as starting a game would, such as too many mines. It does not
    /// search for a no-guess board, so that search may still fail.
    pub fn validate(self) -> Result<()> {
        self.check().map(drop)
    }

    /// The first part of [`check`](Self::check): all but the start and the number of mines.
    pub(crate) fn check_size(self) -> Result<Size> {
        let Rules { first, noguess, fair, .. } = self.rules;
        if noguess != NoGuess::Off && first != First::Zero {
            refuse!("noguess={noguess} needs first=zero, not first={first}");
        }
        let size = Size::new(self.width, self.height)?;
        if noguess != NoGuess::Off {
            size.check_solver_limit("noguess")?;
        } else if fair != Fair::Off {
            size.check_solver_limit("fair")?;
        }
        Ok(size)
    }

    pub(crate) fn check(self) -> Result<Config> {
        let (size, Self { mines, rules: rules @ Rules { first, start, .. }, .. }) =
            (self.check_size()?, self);
        start.map(|(x, y)| size.checked_cell(x, y)).transpose()?;
        let protected =
            if first == First::Zero { size.width().min(3) * size.height().min(3) } else { 1 };
        let room = size.area() - protected;
        if mines > room {
            refuse!(
                TooManyMines,
                "too many mines: at most {room} fit on {size}, since the first click needs room"
            );
        }
        Ok(Config { size, mines, rules })
    }
}

/// The rules in a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) first: First,
    pub(crate) cascade: bool,
    pub(crate) noguess: NoGuess,
    pub(crate) fair: Fair,
    pub(crate) labels: Labels,
    pub(crate) start: Option<Point>,
}

impl Rules {
    pub(crate) const DEFAULT: Self = Self {
        first: First::Safe,
        cascade: true,
        noguess: NoGuess::Off,
        fair: Fair::Off,
        labels: Labels::Xy,
        start: None,
    };

    /// How the first click is protected.
    pub fn first(self) -> First {
        self.first
    }

    /// Whether opening a 0 opens its neighbours.
    pub fn cascade(self) -> bool {
        self.cascade
    }

    /// Whether logic alone wins.
    pub fn noguess(self) -> NoGuess {
        self.noguess
    }

    /// What becomes of a guess.
    pub fn fair(self) -> Fair {
        self.fair
    }

    /// How pictures and sentences name cells.
    pub fn labels(self) -> Labels {
        self.labels
    }

    /// The first click, as `(x, y)`, if the game makes it.
    pub fn start(self) -> Option<Point> {
        self.start
    }
}

/// A [`Setup`] that has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub size: Size,
    pub mines: usize,
    pub rules: Rules,
}

impl Config {
    pub fn setup(&self) -> Setup {
        let Self { size, mines, rules } = *self;
        Setup { width: size.width(), height: size.height(), mines, rules, is_first_given: true }
    }

    pub fn start(&self) -> Option<Cell> {
        self.rules.start.map(|(x, y)| self.size.cell(x, y))
    }
}
