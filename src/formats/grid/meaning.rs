//! Finds what a grid's marks mean: it tries each way to give them roles, and keeps the ways that the
//! numbers allow.

use std::fmt;
use std::str::FromStr;

use super::Options;
use super::cells::{Cells, WORD, token};
use super::page::SizeLine;
use crate::board::{EXPLODED, FLAG, HIDDEN, Layout, MINE, Position};
use crate::error::{Error, Result, error, excerpt, parse_keyword, refuse};
use crate::formats::BoardFile;
use crate::keyword::keywords;

/// The tokens that may have each role. A mark's usual role comes first.
const BOARD: &[(Role, &str)] = &[(Role::Mine, "*#MX@9m"), (Role::Zero, "0.-_/OBE ")];
const BITS: &[(Role, &str)] = &[(Role::Mine, "1"), (Role::Zero, "0")];
/// The end of a game shows every mine, so what is still hidden then is safe.
const ENDED_GAME: &[(Role, &str)] = &[(Role::Mine, "MFX"), (Role::Zero, "0W.*")];
const POSITION: &[(Role, &str)] = &[
    (Role::Mine, "MX9"),
    (Role::Hidden, ".?#*-_XHUEmn■□▢▣▪▫◻◼◽◾⬛⬜█▓▒░"),
    (Role::Zero, "0.-_/OBE "),
    (Role::Flag, "FP!W"),
];
/// On a board with numbers, these may stand for any safe cell, and not only for a 0.
const ANY_SAFE_CELL: &str = "._-OW*";

keywords! {
    /// What a mark stands for.
    pub enum Role {
        Hidden = "hidden",
        Zero = "zero",
        Mine = "mine",
        Flag = "flag",
    }
}

/// The number of mines in a position. `None` is any number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mines(pub Option<usize>);

impl FromStr for Mines {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (!text.eq_ignore_ascii_case("any")).then(|| text.parse()).transpose().map(Self)
    }
}

/// Marks with their roles, written as in `hidden=X zero=space`.
#[derive(Clone, Debug, Default)]
pub struct Marks(Vec<(char, Role)>);

impl FromStr for Marks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut marks = Self::default();
        for pair in text.split_whitespace() {
            let (role, name) = pair.split_once('=').unwrap_or((pair, ""));
            let mark = if name.eq_ignore_ascii_case("space") { ' ' } else { token(name) };
            if name.is_empty() || mark >= WORD || marks.states(mark) {
                refuse!("'{}' is not a role and a new mark, such as hidden=X", excerpt(pair));
            }
            marks.0.push((mark, parse_keyword("role", role)?));
        }
        Ok(marks)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pair = |&(mark, role): &(char, Role)| format!("{role}={}", spell(mark));
        f.write_str(&self.0.iter().map(pair).collect::<Vec<_>>().join(" "))
    }
}

impl Marks {
    pub fn states(&self, mark: char) -> bool {
        self.role(mark).is_some()
    }

    pub fn has_unusual_zero(&self) -> bool {
        self.with(Role::Zero).any(|mark| mark != '0')
    }

    fn role(&self, mark: char) -> Option<Role> {
        self.0.iter().find(|&&(other, _)| other == mark).map(|&(_, role)| role)
    }

    fn with(&self, role: Role) -> impl Iterator<Item = char> {
        self.0.iter().filter(move |&&(_, other)| other == role).map(|&(mark, _)| mark)
    }

    /// A question about two marks that have one role, unless one of them may `share` it.
    fn clash(&self, share: &str) -> Option<String> {
        Role::ALL.iter().find_map(|&role| {
            let mut marks =
                self.with(role).filter(|&mark| role == Role::Hidden || !share.contains(mark));
            let [one, other] = [marks.next()?, marks.next()?].map(spell);
            Some(format!("programs disagree on '{one}' beside '{other}': both may mean {role}"))
        })
    }
}

pub fn is_cell(token: char) -> bool {
    token.is_ascii_digit() || BOARD.iter().chain(POSITION).any(|(_, marks)| marks.contains(token))
}

fn spell(mark: char) -> String {
    match mark {
        ' ' => "space".into(),
        'm' => "-1".into(),
        'n' => "-2".into(),
        _ => excerpt(&mark.to_string()),
    }
}

/// One way to read a grid that each of its numbers allows.
pub struct Reading {
    pub file: BoardFile,
    pub marks: Marks,
    pub size_line: Option<usize>,
    /// How much it assumes that is unusual. A reading is dropped if another assumes less.
    pub oddness: u8,
    /// Whether it must not be taken unless the user states its marks.
    pub is_doubtful: bool,
    /// What makes it doubtful, or different from other readings.
    pub question: Option<String>,
}

impl Reading {
    /// Checks all its numbers together, unless the position is large.
    pub fn solve(&self, options: &Options) -> Result<()> {
        match self.file.position().filter(|position| position.size().area() <= 10_000) {
            Some(position) if options.mines == Some(Mines(None)) => position.deduce().map(drop),
            position => position.map_or(Ok(()), |position| position.analyze().map(drop)),
        }
    }
}

impl Cells {
    /// Each reading, from the most usual.
    pub fn read(&self, options: &Options, size_line: Option<&SizeLine>) -> Result<Vec<Reading>> {
        let mut used = Vec::new();
        for (at, &mark) in self.marks.iter().enumerate() {
            if !used.contains(&mark) {
                if !is_cell(mark) && !options.marks.states(mark) {
                    refuse!(
                        "{}: '{}' is not a known mark. If it is a cell, give its role with --marks",
                        self.place(at),
                        spell(mark)
                    );
                }
                used.push(mark);
            }
        }
        used.sort_unstable();
        let are_all = |marks: &str| used.iter().all(|&mark| marks.contains(mark));
        let has_any = |marks: &str| used.iter().any(|&mark| marks.contains(mark));
        let is_lost = (are_all("012345678MFXW.") || are_all("012345678MFXW*"))
            && has_any("X")
            && has_any("MF");
        // The engine's own pictures show several marks for one role.
        let (table, share) = match options.mines {
            Some(_) => (POSITION, "XW"),
            None if are_all("01") && options.marks.with(Role::Mine).count() == 0 => (BITS, ""),
            None if !has_any("12345678") => (BOARD, ""),
            None if is_lost || are_all("012345678MF") => (ENDED_GAME, "0MFXW.*"),
            None => (BOARD, "0"),
        };
        let (mut readings, mut fault) = (Vec::new(), None);
        let mut ways = self.ways(&used, table, options)?;
        ways.sort_by_key(|marks| !options.settles_doubts && marks.clash(share).is_some());
        for marks in ways {
            match self.reading(marks, share, options, size_line) {
                Ok(reading) => readings.push(reading),
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        fault.filter(|_| readings.is_empty()).map_or(Ok(readings), Err)
    }

    /// Every way to give roles to the marks that are not numbers.
    fn ways(&self, used: &[char], table: &[(Role, &str)], options: &Options) -> Result<Vec<Marks>> {
        let mut ways = vec![Marks::default()];
        for &mark in used {
            let usual =
                table.iter().filter(|(_, marks)| marks.contains(mark)).map(|&(role, _)| role);
            let roles: Vec<_> =
                options.marks.role(mark).map_or_else(|| usual.collect(), |role| vec![role]);
            match (&roles[..], options.mines) {
                ([], _) if mark.is_ascii_digit() => continue,
                ([] | [Role::Hidden | Role::Flag], None) => {
                    refuse!(
                        BadArgument / NeedsMineCount,
                        "{} is hidden, so this is a game in progress",
                        self.first(mark)
                    )
                }
                ([], Some(_)) => {
                    refuse!("{}: give the role of '{mark}' with --marks", self.first(mark))
                }
                _ => {}
            }
            let extended = |way: Marks| {
                roles.iter().map(move |&role| Marks([&way.0[..], &[(mark, role)]].concat()))
            };
            ways = ways.into_iter().flat_map(extended).collect();
        }
        Ok(ways)
    }

    fn reading(
        &self,
        marks: Marks,
        share: &str,
        options: &Options,
        size_line: Option<&SizeLine>,
    ) -> Result<Reading> {
        let stated_mines = size_line.map_or(Ok(None), |line| line.mines(self.size))?;
        let is_stated = !options.marks.0.is_empty()
            && marks.0.iter().all(|&(mark, _)| mark == '0' || options.marks.states(mark));
        if marks.role(' ') == Some(Role::Zero) && marks.with(Role::Zero).count() > 1 && !is_stated {
            refuse!("{}", self.short_row.clone().unwrap_or_else(|| self.first(' ') + " is empty"));
        }
        let symbol = |mark: char| match marks.role(mark) {
            Some(Role::Hidden) => HIDDEN,
            Some(Role::Flag) => FLAG,
            // An observation has -1 for a hidden cell, and 9 for a mine that was opened.
            Some(Role::Mine) if mark == 'X' || (mark == '9' && marks.states('m')) => EXPLODED,
            Some(Role::Mine) => MINE,
            Some(Role::Zero) => b'0',
            None => mark as u8,
        };
        let ascii: Vec<_> = ('\0'..='\x7f').map(symbol).collect();
        let mut position =
            Position::hidden(self.size, options.mines.and_then(|mines| mines.0).unwrap_or(0));
        for (cell, &mark) in self.size.cells().zip(&self.marks) {
            position.set(cell, ascii.get(mark as usize).copied().unwrap_or_else(|| symbol(mark)));
        }
        let (file, mines, is_odd) = match options.mines {
            None => self.board(&position, !share.is_empty(), is_stated || options.settles_doubts),
            Some(mines) => self
                .check(&position, mines)
                .map(|is_odd| (BoardFile::of_position(position, mines), mines.0, is_odd)),
        }
        .map_err(|error| self.short_row.as_ref().map_or(error, |short| error!("{short}")))?;
        if let Some((stated, mines)) =
            stated_mines.zip(mines).filter(|(stated, mines)| stated != mines)
        {
            refuse!("its size line says {stated} mines, but it has {mines}");
        }
        let doubt =
            marks.clash(share).or(self.short_row.clone().filter(|_| is_odd)).filter(|_| !is_stated);
        let oddities = [
            (3, is_odd),
            (3, options.mines.is_some() && marks.with(Role::Hidden).all(|mark| mark == 'X')),
            (8, !is_stated && !options.marks.0.is_empty()),
            (1, !(self.has_margin && (self.is_framed || is_stated))),
            (self.dashes_dropped, marks.states('-') || marks.states('_')),
            (3, size_line.is_some_and(SizeLine::could_be_row)),
        ];
        Ok(Reading {
            file,
            marks,
            size_line: size_line.map(|size_line| size_line.line),
            oddness: oddities.iter().map(|&(weight, applies)| weight * u8::from(applies)).sum(),
            is_doubtful: doubt.is_some(),
            question: doubt
                .or(self.has_margin.then(|| "its blanks could be zeros or a margin".into())),
        })
    }

    /// The board, its mine count, and whether a mark stands for a number that is not 0.
    fn board(
        &self,
        shown: &Position,
        has_numbers: bool,
        is_sure: bool,
    ) -> Result<(BoardFile, Option<usize>, bool)> {
        let is_mine = |cell| matches!(shown.symbol(cell), MINE | EXPLODED);
        let layout = Layout::from_flags(self.size, self.size.cells().map(is_mine));
        let (mines, mut is_partial) = (layout.mines(), false);
        // A program that does not cascade may show one 0 among hidden cells that look like mines.
        let may_be_position = !is_sure
            && 2 * mines > self.size.area()
            && self.marks.iter().any(|&mark| "*#X".contains(mark));
        for (at, cell) in
            self.size.cells().enumerate().take_while(|_| has_numbers || may_be_position)
        {
            let (mark, found) = (self.marks[at], layout.number(cell));
            if let Some(shown) =
                shown.number(cell).filter(|&shown| shown != found && (has_numbers || mark == '0'))
            {
                is_partial = true;
                if !ANY_SAFE_CELL.contains(mark) {
                    refuse!(
                        BadArgument / NeedsMineCount,
                        "{} says {shown}, but touches {found} mines",
                        self.place(at)
                    );
                }
            }
        }
        if mines == self.size.area() {
            refuse!(
                TooManyMines / NeedsMineCount,
                "every cell is a mine, and a board needs a safe one"
            );
        }
        Ok((layout.into(), Some(mines), is_partial))
    }

    /// Checks each number. Returns whether a blank touches a hidden cell, which a cascade never leaves.
    fn check(&self, position: &Position, Mines(mines): Mines) -> Result<bool> {
        let (mut blank_touches_hidden, mut known_mines, mut room) = (false, 0, 0);
        for (at, cell) in self.size.cells().enumerate() {
            let Some(shown) = position.number(cell).map(usize::from) else {
                known_mines += usize::from(matches!(position.symbol(cell), MINE | EXPLODED));
                room += 1;
                continue;
            };
            let around = self.size.neighbours(cell).map(|next| position.symbol(next));
            let count =
                |wanted: [u8; 2]| around.iter().filter(|symbol| wanted.contains(symbol)).count();
            let (known, hidden) = (count([MINE, EXPLODED]), count([HIDDEN, FLAG]));
            if !(known..=known + hidden).contains(&shown) {
                refuse!(
                    ImpossiblePosition,
                    "{} says {shown}, but touches {known} known mines and {hidden} hidden cells",
                    self.place(at)
                );
            }
            blank_touches_hidden |= self.marks[at] == ' ' && hidden > 0;
        }
        match mines {
            Some(mines) if known_mines > mines => refuse!(
                ImpossiblePosition,
                "it shows {known_mines} mines, but there are only {mines}"
            ),
            Some(mines) if mines > room => refuse!(
                ImpossiblePosition,
                "{mines} mines do not fit in the {room} cells that are not open"
            ),
            _ => Ok(blank_touches_hidden),
        }
    }

    /// Where a cell is in the file.
    fn place(&self, index: usize) -> String {
        let width = self.size.width();
        format!("line {}, cell {}", self.lines[index / width], index % width + 1)
    }

    fn first(&self, mark: char) -> String {
        self.place(self.marks.iter().position(|&other| other == mark).unwrap_or(0))
    }
}
