//! The networks' inputs: named measures from 0 to 1 of a position, or of one candidate guess. Each
//! file here computes one group of them.
//!
//! The weights are tied to the names. After a change to what a feature measures, rename it.

mod board;
mod close_up;
mod frontier;
mod next_moves;
#[cfg(test)]
mod tests;
mod traps;

use self::board::{Corners, Numbers, WorkLeft};
use self::close_up::CloseUp;
use self::frontier::{Components, Doubt};
use self::next_moves::{Guess, Guesses, HOPELESS, SafeCells};
use self::traps::Traps;
use super::survey::{Prospect, Survey};

/// A field's name, and its own fields, of which a single feature has none.
pub struct Field(&'static str, &'static [Field]);

/// The path to each feature among `fields`, after `path`.
pub fn names(path: &str, fields: &[Field]) -> Vec<String> {
    let within = |Field(name, fields): &Field| names(&format!("{path}.{name}"), fields);
    if fields.is_empty() { vec![path.into()] } else { fields.iter().flat_map(within).collect() }
}

pub trait FeatureSet {
    const COUNT: usize;
    const FIELDS: &[Field] = &[];

    /// Fills the first `COUNT` places of `values`.
    fn write(&self, values: &mut [f32]);

    #[inline]
    fn values<const COUNT: usize>(&self) -> [f32; COUNT] {
        let mut values = [0.0; COUNT];
        self.write(&mut values);
        values
    }
}

impl FeatureSet for f32 {
    const COUNT: usize = 1;

    #[inline]
    fn write(&self, values: &mut [f32]) {
        values[0] = self.clamp(0.0, 1.0);
    }
}

/// Declares a struct whose fields are features, or other such structs. A feature's name is the path
/// to its field, such as `corners.free`.
macro_rules! features {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default)]
        pub struct $name {
            $($(#[$field_meta])* $field: $type,)+
        }

        impl FeatureSet for $name {
            const COUNT: usize = 0 $(+ <$type>::COUNT)+;
            const FIELDS: &[$crate::bot::network::features::Field] =
                &[$($crate::bot::network::features::Field(stringify!($field), <$type>::FIELDS)),+];

            #[inline]
            fn write(&self, values: &mut [f32]) {
                let mut end = 0;
                $(
                    end += <$type>::COUNT;
                    self.$field.write(&mut values[end - <$type>::COUNT..end]);
                )+
            }
        }
    };
}
pub(super) use features;

/// Maps 0 to `most` onto 0 to 1 by a square root, which spreads out the small values.
pub fn root(value: f32, most: f32) -> f32 {
    (value.max(0.0) / most).sqrt()
}

/// Inserts `offer` into `best`, which is sorted best first, and drops the worst.
pub fn keep_best<T: Copy>(best: &mut [T], mut offer: T, is_better: impl Fn(T, T) -> bool) {
    for kept in best {
        if is_better(offer, *kept) {
            std::mem::swap(kept, &mut offer);
        }
    }
}

features! {
    pub struct Features {
        /// Always 1. It must come first.
        bias: f32,
        work_left: WorkLeft,
        corners: Corners,
        numbers: Numbers,
        doubt: Doubt,
        components: Components,
        safe_cells: SafeCells,
        guesses: Guesses,
        traps: Traps,
    }
}

/// The value of each feature.
pub type Inputs = [f32; Features::COUNT];

impl Survey<'_> {
    pub fn features(&self) -> Inputs {
        let features = Features {
            bias: 1.0,
            work_left: WorkLeft::of(self),
            corners: Corners::of(self),
            numbers: Numbers::of(self),
            doubt: Doubt::of(self),
            components: Components::of(self),
            safe_cells: SafeCells::of(self),
            guesses: Guesses::of(self),
            traps: Traps::of(self),
        };
        features.values()
    }
}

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
