//! A network as text.
//!
//! After any `#` comments comes `features` and a hash of the features' names, so that weights are
//! never used with features that they were not fitted to. Then each line is a feature's name, or
//! `output`, and a weight for each unit.

use std::fmt;
use std::sync::LazyLock;

use super::features::names;
use super::network::{Network, UNITS};
use crate::error::{Result, error, refuse};
use crate::rng::fnv1a;

impl Network {
    /// The one that the engine plays with.
    pub fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::parse(include_str!("weights.txt"))
                .unwrap_or_else(|error| panic!("weights.txt: {error}"))
        });
        &NETWORK
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (hash, rows) = read(text)?;
        if hash != names_hash() || !rows.iter().map(|(name, _)| *name).eq(row_names().iter()) {
            refuse!(
                BadArgument,
                "these weights are for other features: carry them over with \
                 `cargo run --features dev -- train adapt FILE`"
            );
        }
        Ok(Self { weights: std::array::from_fn(|row| rows[row].1) })
    }

    /// Carries weights over by name. A new feature gets zeros, so the network plays as it did.
    /// It comes with the names of the features that are gone.
    pub fn adapt(text: &str) -> Result<(Self, Vec<&str>)> {
        let (mut network, mut gone, names) = (Self::FLAT, Vec::new(), row_names());
        for (name, weights) in read(text)?.1 {
            match names.iter().position(|known| known == name) {
                Some(row) => network.weights[row] = weights,
                None => gone.push(name),
            }
        }
        Ok((network, gone))
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "features {}", names_hash())?;
        for (name, row) in row_names().iter().zip(&self.weights) {
            writeln!(f, "{name} {}", row.map(|weight| format!("{weight:.5}")).join(" "))?;
        }
        Ok(())
    }
}

fn row_names() -> Vec<String> {
    names().into_iter().chain(["output".into()]).collect()
}

fn names_hash() -> String {
    format!("{:016x}", fnv1a(names().join(" ").as_bytes()))
}

type Row<'a> = (&'a str, [f32; UNITS]);

/// A file's hash and rows.
fn read(text: &str) -> Result<(&str, Vec<Row<'_>>)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let Some(hash) = lines.next().and_then(|(_, line)| line.strip_prefix("features ")) else {
        refuse!(BadArgument, "this is no weights file: it does not begin with 'features'");
    };
    let rows = lines.map(|(number, line)| {
        read_row(line)
            .ok_or_else(|| error!(BadArgument, "line {number} is not a name and {UNITS} numbers"))
    });
    Ok((hash, rows.collect::<Result<_>>()?))
}

fn read_row(line: &str) -> Option<Row<'_>> {
    let mut words = line.split_whitespace();
    let name = words.next()?;
    let weights = words.map(|word| word.parse().ok().filter(|weight: &f32| weight.is_finite()));
    Some((name, weights.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}

#[test]
fn weights_are_tied_to_the_features_names() {
    let text = Network::built_in().to_string();
    assert_eq!(Network::parse(&text).as_ref(), Ok(Network::built_in()));
    assert!(Network::parse(&text.replace(&names_hash(), "0")).is_err());

    let renamed = text.replace("corners.free ", "corners.gone ");
    assert!(Network::parse(&renamed).is_err());
    let mut expected = Network::built_in().clone();
    expected.weights[names().iter().position(|name| name == "corners.free").unwrap()].fill(0.0);
    assert_eq!(Network::adapt(&renamed), Ok((expected, vec!["corners.gone"])));
}
