//! Neural networks that estimate how good a position or a guess is, and the file of their weights.
//!
//! A `survey` makes quick estimates about single cells, and `features` turns those into inputs.
//!
//! In the file, after any `#` comments, comes `features` and a hash of the rows' names, so that weights
//! are never used with features that they were not fitted to. Then each line is a row's name, such as
//! `worth.corners.free` or `policy.output`, and a weight for each unit. The value network's rows
//! begin with `worth`.

mod features;
mod survey;

use std::fmt;
use std::sync::LazyLock;

use self::features::{Candidate, FeatureSet, Features};
use crate::error::{Result, error, refuse};
use crate::rng::fnv1a;
use crate::vector;

pub use features::Inputs;
pub use survey::Survey;

pub const UNITS: usize = 32;

/// A weight for each unit.
pub type Row = [f32; UNITS];

#[derive(Clone, Debug, PartialEq)]
pub struct Networks {
    /// A position's chance of being won, times a factor that is nearly equal for similar positions.
    pub value: Network,
    /// Predicts the mean value of a guess's outcomes without counting them, also up to a factor.
    pub policy: Network,
    /// The factor by which looking one move further is expected to change a position's value.
    pub forecast: Network,
}

impl Networks {
    /// They give 1 for everything, so that the safest guess scores best.
    pub fn flat() -> Self {
        Self {
            value: Network::flat(Features::COUNT),
            policy: Network::flat(Candidate::COUNT),
            forecast: Network::flat(Features::COUNT),
        }
    }
}

/// One hidden layer, whose weighted sum is the logarithm of the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// A row for each feature, followed by the row of output weights.
    pub rows: Vec<Row>,
}

impl Network {
    pub fn flat(features: usize) -> Self {
        Self { rows: vec![[0.0; UNITS]; features + 1] }
    }

    pub fn apply(&self, features: &[f32]) -> f32 {
        vector::run(
            #[inline(always)]
            || self.output(&self.preactivations(features)),
        )
    }

    /// The weighted sum that goes into each unit.
    #[inline(always)]
    pub fn preactivations(&self, features: &[f32]) -> Row {
        debug_assert_eq!(features.len() + 1, self.rows.len());
        let mut sums = [0.0; UNITS];
        for (weights, feature) in self.rows.iter().zip(features) {
            for unit in 0..UNITS {
                sums[unit] += weights[unit] * feature;
            }
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, preactivations: &Row) -> f32 {
        let (mut terms, weights) = ([0.0; UNITS], self.output_row());
        for unit in 0..UNITS {
            terms[unit] = squareplus(preactivations[unit]) * weights[unit];
        }
        // (1 + x/1024)^1024 is close to `exp`, whose last bits would differ between platforms.
        let log = f64::from(terms.iter().sum::<f32>()).clamp(-50.0, 50.0);
        (0..10).fold(1.0 + log / 1024.0, |power, _| power * power) as f32
    }

    #[inline(always)]
    pub fn output_row(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }
}

/// A smooth `max(0, x)`.
#[inline(always)]
pub fn squareplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.0).sqrt())
}

/// A weight is written as a whole number of these parts of 1, which keeps the file small.
const PARTS: f32 = 50.0;
/// The output's weights are smaller, and matter more.
const OUTPUT_PARTS: f32 = 100_000.0;

impl Networks {
    /// Those that the engine plays with.
    pub fn built_in() -> &'static Self {
        static NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
            Networks::parse(include_str!("weights.txt"))
                .unwrap_or_else(|error| panic!("weights.txt: {error}"))
        });
        &NETWORKS
    }

    pub fn parse(text: &str) -> Result<Self> {
        let ((hash, lines), names) = (read(text)?, row_names());
        if hash != hash_of(&names) || !lines.iter().map(|(name, _)| *name).eq(names.iter()) {
            refuse!(
                "these weights are for other features: carry them over with \
                 `cargo run --features dev -- train adapt FILE`"
            );
        }
        let mut networks = Self::flat();
        for (row, (_, weights)) in networks.rows_mut().zip(lines) {
            *row = weights;
        }
        Ok(networks)
    }

    /// Carries weights over by name. A new feature gets zeros, so the networks play as they did.
    /// Also returns the names of the rows that no longer have a feature.
    pub fn adapt(text: &str) -> Result<(Self, Vec<&str>)> {
        let (mut networks, mut gone, names) = (Self::flat(), Vec::new(), row_names());
        for (name, weights) in read(text)?.1 {
            match networks.rows_mut().zip(&names).find(|(_, known)| *known == name) {
                Some((row, _)) => *row = weights,
                None => gone.push(name),
            }
        }
        Ok((networks, gone))
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.value.rows.iter_mut().chain(&mut self.policy.rows).chain(&mut self.forecast.rows)
    }
}

impl fmt::Display for Networks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = row_names();
        writeln!(f, "features {}", hash_of(&names))?;
        for (name, row) in names.iter().zip(self.clone().rows_mut()) {
            let parts = row.map(|weight| ((weight * parts_in(name)).round() as i32).to_string());
            writeln!(f, "{name} {}", parts.join(" "))?;
        }
        Ok(())
    }
}

fn parts_in(name: &str) -> f32 {
    if name.ends_with(".output") { OUTPUT_PARTS } else { PARTS }
}

fn row_names() -> Vec<String> {
    let (position, candidate) = (Features::FIELDS, Candidate::FIELDS);
    let mut names = Vec::new();
    for (network, fields) in [("worth", position), ("policy", candidate), ("forecast", position)] {
        names.extend(features::names(network, fields));
        names.push(format!("{network}.output"));
    }
    names
}

fn hash_of(names: &[String]) -> String {
    format!("{:016x}", fnv1a(names.join(" ").as_bytes()))
}

type Line<'a> = (&'a str, Row);

/// A file's hash and rows.
fn read(text: &str) -> Result<(&str, Vec<Line<'_>>)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let Some(hash) = lines.next().and_then(|(_, line)| line.strip_prefix("features ")) else {
        refuse!("this is not a weights file: it does not begin with 'features'");
    };
    let rows = lines.map(|(number, line)| {
        read_line(line)
            .ok_or_else(|| error!("line {number} is not a name and {UNITS} whole numbers"))
    });
    Ok((hash, rows.collect::<Result<_>>()?))
}

fn read_line(line: &str) -> Option<Line<'_>> {
    let mut words = line.split_whitespace();
    let name = words.next()?;
    let weights = words.map(|word| Some(word.parse::<i32>().ok()? as f32 / parts_in(name)));
    Some((name, weights.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}

#[test]
fn weights_are_tied_to_the_features_names() {
    let text = Networks::built_in().to_string();
    assert_eq!(Networks::parse(&text).as_ref(), Ok(Networks::built_in()));
    assert!(Networks::parse(&text.replace(&hash_of(&row_names()), "0")).is_err());

    let renamed = text.replace("worth.corners.free ", "worth.corners.gone ");
    assert!(Networks::parse(&renamed).is_err());
    let mut expected = Networks::built_in().clone();
    let row = row_names().iter().position(|name| name == "worth.corners.free").unwrap();
    expected.value.rows[row].fill(0.0);
    assert_eq!(Networks::adapt(&renamed), Ok((expected, vec!["worth.corners.gone"])));
}
