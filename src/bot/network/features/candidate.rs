//! What the policy sees of one guess.

use super::close_up::CloseUp;
use super::guesses::{Guess, HOPELESS};
use super::set::{FeatureSet, features, keep_best, root};
use crate::bot::network::survey::{Prospect, Survey};

features! {
    pub struct Candidate {
        /// Always 1. It must come first.
        bias: f32,
        stage: Stage,
        guess: Guess,
        close_up: CloseUp,
    }
}

/// The value of each feature.
pub type CandidateInputs = [f32; Candidate::COUNT];

impl Survey<'_> {
    pub fn candidate_features(&self, stage: Stage, prospect: Prospect) -> CandidateInputs {
        let (guess, close_up) = (Guess::of(self, prospect), CloseUp::of(self, prospect));
        Candidate { bias: 1.0, stage, guess, close_up }.values()
    }
}

features! {
    /// What all the guesses in a position have in common.
    pub struct Stage {
        /// The base-2 logarithm of the number of layouts.
        bits: f32,
        /// The unknown cells that touch a number.
        frontier: f32,
        /// Those that touch none.
        interior: f32,
        /// Their risk, or 1 if there is none.
        interior_risk: f32,
        /// The risk of the frontier's safest group.
        least_risk: f32,
        /// That of its second safest.
        second_risk: f32,
    }
}

impl Stage {
    pub fn of(survey: &Survey) -> Self {
        let (count, interior) = (survey.count, survey.count.interior());
        let interior_risk = if interior > 0 { count.interior_probability() as f32 } else { 1.0 };
        let mut safest = [HOPELESS; 2];
        for (_, risk) in survey.unproved_groups() {
            keep_best(&mut safest, risk, |a, b| a < b);
        }
        Self {
            bits: root(count.layouts().rough_log2() as f32, 400.0),
            frontier: root(survey.known.unknown().saturating_sub(interior) as f32, 128.0),
            interior: root(interior as f32, 50.0),
            interior_risk: interior_risk / 0.48,
            least_risk: root(safest[0], HOPELESS),
            second_risk: root(safest[1], HOPELESS),
        }
    }
}
