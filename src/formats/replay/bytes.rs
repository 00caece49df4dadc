//! Reads a binary file from front to back. Every error gives the offset.

use std::fmt::Display;

use crate::board::{Layout, Size};
use crate::error::{Error, Result, error, refuse};

/// Formats differ in whether a mine has its column or its row first, and whether they count from 0 or 1.
type ToColumnAndRow = fn([u8; 2]) -> [u8; 2];

#[derive(Clone)]
pub struct Bytes<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
}

pub fn damaged(offset: usize, cause: impl Display) -> Error {
    error!(BadArgument, "it is damaged at offset {offset}: {cause}")
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, end: file.len() }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let end = self.end;
            refuse!(BadArgument, "it is cut short or damaged: the data runs out at offset {end}");
        };
        self.rest = rest;
        Ok(taken)
    }

    /// The next `length` bytes, to be read on their own.
    pub fn section(&mut self, length: usize) -> Result<Self> {
        Ok(Self { rest: self.take(length)?, end: self.offset() })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    /// An unsigned big-endian number of `N` bytes, which is at most 4.
    pub fn number<const N: usize>(&mut self) -> Result<usize> {
        Ok(self.array::<N>()?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// A signed big-endian number of two bytes.
    pub fn signed(&mut self) -> Result<i64> {
        self.array().map(|pair| i16::from_be_bytes(pair).into())
    }

    /// A length of `N` bytes, and then that many bytes.
    pub fn counted<const N: usize>(&mut self) -> Result<&'a [u8]> {
        let length = self.number::<N>()?;
        self.take(length)
    }

    /// Skips strings that each end with a zero byte.
    pub fn skip_strings(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            while self.byte()? != 0 {}
        }
        Ok(())
    }

    /// Checks a width and a height that were just read.
    pub fn size(&self, width: usize, height: usize) -> Result<Size> {
        Size::new(width, height).map_err(|cause| damaged(self.offset(), cause))
    }

    /// A list of mines, with two bytes for each.
    pub fn mines(&mut self, size: Size, count: usize, xy: ToColumnAndRow) -> Result<Layout> {
        let mut layout = Layout::empty(size);
        for _ in 0..count {
            let (offset, [x, y]) = (self.offset(), xy(self.array()?));
            match size.cell_at(x.into(), y.into()) {
                Some(cell) if !layout.has_mine(cell) => layout.toggle(cell),
                _ => return Err(damaged(offset, "a mine is repeated, or off the board")),
            }
        }
        Ok(layout)
    }

    /// A width, a height, a count and a list of mines.
    pub fn board(&mut self, xy: ToColumnAndRow) -> Result<Layout> {
        let (width, height) = (self.number::<1>()?, self.number::<1>()?);
        let (size, count) = (self.size(width, height)?, self.number::<2>()?);
        self.mines(size, count, xy)
    }
}
