//! Gradient descent on the *differences* between rival guesses. Those are all that a choice depends
//! on, and most of the luck cancels in them.

use rayon::prelude::*;

use super::samples::{Example, Sample};
use crate::bot::eval::{FEATURES, Inputs, Network, UNITS, Weights, squareplus};
use crate::rng::Stream;

/// The samples in a step, and in each thread's share of it. Fixed shares keep the sums in one order.
const BATCH: usize = 192;
const SHARE: usize = 48;
const RATE: f32 = 0.003;
/// The weight of the error that the rivals have in common. It only keeps worths near chances.
const COMMON_WEIGHT: f32 = 0.0002;
/// The units' own weights are this much smaller than the rest, and change this much more slowly.
const OUTPUT_SCALE: f32 = 0.1;

const ZEROS: Weights = Network::FLAT.weights;

pub fn train(samples: &[Sample], epochs: usize) -> Network {
    let mut stream = Stream::new("train");
    let scaling = Scaling::of(samples);
    let mut draw = |scale: f32| scale * 0.15 * (stream.below(2001) as f32 / 1000.0 - 1.0);
    let row = |row| [(); UNITS].map(|()| draw(scale_of(row)));
    let mut network = Network { weights: std::array::from_fn(row) };
    let mut adam = Adam { mean: ZEROS, square: ZEROS, coverage: 0.0 };
    let mut order: Vec<_> = samples.iter().collect();
    let (mut step, steps) = (0.0, (epochs * samples.len().div_ceil(BATCH)) as f32);
    for _ in 0..epochs {
        (1..order.len()).for_each(|last| order.swap(last, stream.below(last + 1)));
        for batch in order.chunks(BATCH) {
            let gradient_of = |share: &[&Sample]| {
                let mut gradient = ZEROS;
                share
                    .iter()
                    .for_each(|sample| add_gradient(sample, &network, &scaling, &mut gradient));
                gradient
            };
            let shares: Vec<_> = batch.par_chunks(SHARE).map(gradient_of).collect();
            step += 1.0;
            let rate = RATE * f32::min(step / 100.0, 1.0) * (1.0 - step / steps);
            adam.step(&mut network.weights, &shares, rate);
        }
    }
    scaling.fold_into(network)
}

fn scale_of(row: usize) -> f32 {
    if row == FEATURES { OUTPUT_SCALE } else { 1.0 }
}

/// Adds the negative gradient of the squared error of a sample.
///
/// A playout's residual is measured from the outcome that it met, which takes out the luck of that
/// number. It then moves all the guess's outcomes by their chances: rivals share a layout, so moving
/// only the one that was met would confuse a good outcome with a good layout.
fn add_gradient(sample: &Sample, network: &Network, scaling: &Scaling, gradient: &mut Weights) {
    let (mut passes, mut residuals) = (Vec::with_capacity(64), Vec::new());
    for (rival, trial) in sample.iter().enumerate() {
        for (at, outcome) in trial.outcomes.iter().enumerate() {
            let features = scaling.apply(outcome);
            let inputs = network.preactivations(&features);
            let worth = network.output(&inputs).min(2.0);
            residuals.extend((at == trial.shown).then_some(trial.result - worth));
            passes.push((rival, outcome.chance * worth, features, inputs));
        }
    }
    let common = (1.0 - COMMON_WEIGHT) * residuals.iter().sum::<f32>() / sample.len() as f32;
    for (rival, share, features, inputs) in &passes {
        let error = (residuals[*rival] - common) * share;
        let mut unit_errors = [0.0; UNITS];
        for (unit, &input) in inputs.iter().enumerate() {
            let activation_slope = squareplus(input) / (2.0 * squareplus(input) - input);
            unit_errors[unit] = error * network.weights[FEATURES][unit] * activation_slope;
            gradient[FEATURES][unit] += error * squareplus(input);
        }
        for (gradient, feature) in gradient.iter_mut().zip(features) {
            (0..UNITS).for_each(|unit| gradient[unit] += unit_errors[unit] * feature);
        }
    }
}

/// Kingma and Ba's method: each weight moves by its recent gradient, divided by its usual size.
struct Adam {
    mean: Weights,
    square: Weights,
    /// How much of `square` has been filled since it was zero.
    coverage: f32,
}

impl Adam {
    fn step(&mut self, weights: &mut Weights, shares: &[Weights], rate: f32) {
        self.coverage += 0.001 * (1.0 - self.coverage);
        for (row, weights) in weights.iter_mut().enumerate() {
            for (unit, weight) in weights.iter_mut().enumerate() {
                let derivative: f32 = shares.iter().map(|gradient| gradient[row][unit]).sum();
                let (mean, square) = (&mut self.mean[row][unit], &mut self.square[row][unit]);
                *mean += 0.1 * (derivative - *mean);
                *square += 0.001 * (derivative * derivative - *square);
                *weight += rate * scale_of(row) * *mean / ((*square / self.coverage).sqrt() + 1e-9);
            }
        }
    }
}

/// Centres the features and evens out their spreads, which makes descent much faster.
struct Scaling {
    centre: Inputs,
    factor: Inputs,
}

impl Scaling {
    fn of(samples: &[Sample]) -> Self {
        let trials = samples.iter().take(20_000).flatten();
        let outcomes: Vec<_> = trials.flat_map(|trial| &trial.outcomes).collect();
        let mut scaling = Self { centre: [0.0; FEATURES], factor: [1.0 / 255.0; FEATURES] };
        for feature in 1..FEATURES {
            let values = outcomes.iter().map(|outcome| f64::from(outcome.features[feature]));
            let mean = values.clone().sum::<f64>() / outcomes.len() as f64;
            let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
            scaling.centre[feature] = mean as f32;
            scaling.factor[feature] = 1.0 / (5.0 + (squares / outcomes.len() as f64).sqrt() as f32);
        }
        scaling
    }

    fn apply(&self, outcome: &Example) -> Inputs {
        let mut features = outcome.features.map(f32::from);
        (0..FEATURES)
            .for_each(|at| features[at] = (features[at] - self.centre[at]) * self.factor[at]);
        features
    }

    /// The network that gives the same worths from features as they come.
    fn fold_into(&self, mut network: Network) -> Network {
        for feature in 1..FEATURES {
            for unit in 0..UNITS {
                let weight = network.weights[feature][unit] * self.factor[feature];
                network.weights[0][unit] -= weight * self.centre[feature];
                network.weights[feature][unit] = weight * 255.0;
            }
        }
        network
    }
}

#[test]
fn it_finds_a_small_difference_under_much_common_luck() {
    use super::samples::Trial;

    let mut stream = Stream::new("luck");
    let features = |good: u8| std::array::from_fn(|at| [255, 255 * good, 0][at.min(2)]);
    let sample = |_| {
        let luck = stream.below(80) as f32 / 100.0;
        let trial = |good| Trial {
            outcomes: [Example { chance: 1.0, features: features(good) }].into(),
            shown: 0,
            result: luck + 0.02 * f32::from(good),
        };
        vec![trial(0), trial(1)]
    };
    let network = train(&(0..5000).map(sample).collect::<Vec<_>>(), 12);
    let worth = |good| network.worth(&features(good).map(|byte| f32::from(byte) / 255.0));
    assert!((worth(1) - worth(0) - 0.02).abs() < 0.001, "{} and {}", worth(0), worth(1));
}
