//! Ranks the guesses at a glance, so that only a few need a look-ahead.

use super::features::{CandidateInputs, Stage};
use super::model::Network;
use super::survey::Survey;
use crate::board::Cell;

/// A cell with less than this share of the greatest promise is hardly ever the best.
const LEAST_PROMISE: f32 = 0.86;

/// A guess and its predicted look-ahead score, up to a factor that is the same for all guesses.
#[derive(Clone, Copy)]
pub struct Favourite {
    pub cell: Cell,
    pub score: f32,
}

impl Survey<'_> {
    /// The live cells among the `most` with the greatest promise, each with its features.
    pub fn shortlist(&self, most: usize) -> impl Iterator<Item = (Cell, CandidateInputs)> {
        let (prospects, stage) = (self.promising(most), Stage::of(self));
        let least = prospects.first().map_or(0.0, |first| LEAST_PROMISE * first.promise());
        let serious =
            prospects.into_iter().filter(move |cell| cell.is_live() && cell.promise() >= least);
        serious.map(move |prospect| (prospect.cell, self.candidate_features(stage, prospect)))
    }

    /// The same cells, best first.
    pub fn favourites(&self, policy: &Network, most: usize) -> Vec<Favourite> {
        let scored = self.shortlist(most).map(|(cell, features)| Favourite {
            cell,
            score: (1.0 - self.risk[cell]) * policy.apply(&features),
        });
        let mut favourites: Vec<_> = scored.collect();
        favourites.sort_by(|a, b| b.score.total_cmp(&a.score));
        favourites
    }
}
