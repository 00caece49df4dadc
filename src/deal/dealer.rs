//! The steps that every method of laying mines is made of.

use super::grade::{Grade, grade_up_to};
use super::setup::{Config, First, NoGuess, Rules};
use crate::board::{Cell, Layout};
use crate::error::{Error, Result, error};
use crate::rng::Stream;
use crate::solver::Budget;

/// All that one no-guess request may spend. It may be raised, since that can only turn a failure
/// into a board, but it may never be lowered.
pub const NO_GUESS_BUDGET: Budget = Budget::new(700_000_000);

pub struct Dealer<'a> {
    pub config: &'a Config,
    pub click: Cell,
    pub stream: Stream,
    pub budget: Budget,
}

impl<'a> Dealer<'a> {
    pub fn new(config: &'a Config, seed: &str, click: Cell) -> Self {
        Self { config, click, stream: Stream::new(seed), budget: NO_GUESS_BUDGET }
    }

    #[inline(always)]
    pub fn scatter(&mut self) -> Layout {
        let mut layout = Layout::empty(self.config.size);
        for _ in 0..self.config.mines {
            self.lay_one(&mut layout);
        }
        self.budget.spend(self.config.size.area() + 200);
        layout
    }

    #[inline(always)]
    pub fn lay_one(&mut self, layout: &mut Layout) {
        loop {
            self.budget.spend(4);
            let cell = self.stream.cell(self.config.size);
            if !layout.has_mine(cell) && !self.protects(cell) {
                layout.toggle(cell);
                return;
            }
        }
    }

    pub fn protects(&self, cell: Cell) -> bool {
        match self.config.rules.first {
            First::Any => false,
            First::Safe => cell == self.click,
            First::Zero => self.config.size.are_within_one(cell, self.click),
        }
    }

    /// Whether a layout has the grade that was asked for.
    pub fn qualifies(&mut self, layout: &Layout) -> Result<bool> {
        let wanted = match self.config.rules.noguess {
            NoGuess::Off | NoGuess::On => None,
            NoGuess::Easy => Some(Grade::Easy),
            NoGuess::Medium => Some(Grade::Medium),
            NoGuess::Hard => Some(Grade::Hard),
        };
        let strongest = wanted.unwrap_or(Grade::Hard);
        let grade = grade_up_to(strongest, layout, self.click, &mut self.budget);
        let grade = grade.ok_or_else(|| self.failure())?;
        Ok(wanted.map_or(grade != Grade::Guess, |wanted| wanted == grade))
    }

    pub fn failure(&self) -> Error {
        let Config { size, mines, rules: Rules { noguess, .. } } = self.config;
        error!(
            GenerationFailed,
            "found no noguess={noguess} board of {size} with {mines} mines from "
        )
        .then_cell(size.xy(self.click), ": try another mine count, grade or first click")
    }
}
