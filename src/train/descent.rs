//! Fits a network to samples by gradient descent.

use rayon::prelude::*;

use super::lessons::{Sample, Trial};
use super::scaling::{Scaling, Whitening};
use crate::bot::network::{Network, Row, UNITS, squareplus};
use crate::rng::Stream;
use crate::vector;

/// The samples in a step, and in each thread's share of it. Fixed shares keep the sums in one order.
const BATCH: usize = 256;
const SHARE: usize = 64;
/// The output's weights are this much smaller than the rest, and change this much more slowly.
const OUTPUT_SCALE: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Descent {
    pub loss: Loss,
    pub epochs: usize,
    /// The learning rate. It rises from 0 over the first 100 steps, and falls evenly to 0 by the last.
    pub rate: f32,
    /// How hard the weights are pulled towards 0. It is divided by the number of samples.
    pub decay: f32,
}

impl Descent {
    pub fn fit(&self, samples: &[Sample]) -> Network {
        let (mut stream, scaling) = (Stream::new("train"), Scaling::of(samples));
        let mut network = random_network(scaling.features(), &mut stream);
        let mut adam = Adam::new(Whitening::of(samples, &scaling), scaling.features());
        // With very few samples, an unlimited decay would pull the weights past 0.
        let decay = f32::min(self.decay / samples.len() as f32, 1.0);
        let mut order: Vec<_> = samples.iter().collect();
        let (mut step, steps) = (0.0, (self.epochs * samples.len().div_ceil(BATCH)) as f32);
        for _ in 0..self.epochs {
            for last in 1..order.len() {
                order.swap(last, stream.below(last + 1));
            }
            for batch in order.chunks(BATCH) {
                let gradient_of = |share| {
                    vector::run(
                        #[inline(always)]
                        || gradient(&network, self.loss, &scaling, share),
                    )
                };
                let shares: Vec<_> = batch.par_chunks(SHARE).map(gradient_of).collect();
                step += 1.0;
                let rate = self.rate * f32::min(step / 100.0, 1.0) * (1.0 - step / steps);
                vector::run(
                    #[inline(always)]
                    || adam.step(&mut network, shares, rate, decay),
                );
            }
        }
        scaling.fold_into(network)
    }
}

fn random_network(features: usize, stream: &mut Stream) -> Network {
    let mut draw = |scale: f32| scale * 0.15 * (stream.below(2001) as f32 / 1000.0 - 1.0);
    let scales = std::iter::repeat_n(1.0, features).chain([OUTPUT_SCALE]);
    Network { rows: scales.map(|scale| [(); UNITS].map(|()| draw(scale))).collect() }
}

/// The negative gradient of the loss on some samples.
#[inline(always)]
fn gradient(network: &Network, loss: Loss, scaling: &Scaling, samples: &[&Sample]) -> Vec<Row> {
    let features = scaling.features();
    let mut gradient = Network::flat(features).rows;
    // These hold each outcome of one sample. Backpropagation overwrites `outputs` and then `units`
    // with the slopes of the loss there.
    let (mut inputs, mut units, mut outputs) = (Vec::new(), Vec::<Row>::new(), Vec::new());
    for sample in samples {
        inputs.clear();
        units.clear();
        outputs.clear();
        for (outcome, bytes) in sample.iter().flat_map(Trial::features).enumerate() {
            inputs.resize(inputs.len() + features, 0.0);
            scaling.apply(bytes, &mut inputs[outcome * features..]);
            units.push(network.preactivations(&inputs[outcome * features..]));
            outputs.push(network.output(&units[outcome]));
        }
        loss.to_slopes(sample, &mut outputs);
        let (mut output_gradient, output_weights) = (gradient[features], *network.output_row());
        for (units, slope) in units.iter_mut().zip(&outputs) {
            for unit in 0..UNITS {
                let activation = squareplus(units[unit]);
                output_gradient[unit] += slope * activation;
                units[unit] =
                    slope * output_weights[unit] * activation / (2.0 * activation - units[unit]);
            }
        }
        gradient[features] = output_gradient;
        for (feature, row) in gradient[..features].iter_mut().enumerate() {
            let mut sums = *row;
            for (outcome, slopes) in units.iter().enumerate() {
                let input = inputs[outcome * features + feature];
                for unit in 0..UNITS {
                    sums[unit] += slopes[unit] * input;
                }
            }
            *row = sums;
        }
    }
    gradient
}

/// Kingma and Ba's method: each weight moves by its recent gradient, divided by its usual size.
struct Adam {
    whitening: Whitening,
    mean: Vec<Row>,
    square: Vec<Row>,
    /// The total weight of the terms in `square`. Dividing by it corrects for starting at 0.
    coverage: f32,
}

impl Adam {
    fn new(whitening: Whitening, features: usize) -> Self {
        let zeros = Network::flat(features).rows;
        Self { whitening, mean: zeros.clone(), square: zeros, coverage: 0.0 }
    }

    #[inline(always)]
    fn step(&mut self, network: &mut Network, mut shares: Vec<Vec<Row>>, rate: f32, decay: f32) {
        let mut step = shares.pop().expect("a batch is not empty");
        for share in &shares {
            for (sum, term) in step.as_flattened_mut().iter_mut().zip(share.as_flattened()) {
                *sum += term;
            }
        }
        self.whitening.whiten(&mut step);
        self.coverage += 0.001 * (1.0 - self.coverage);
        let moments = self.mean.as_flattened_mut().iter_mut().zip(self.square.as_flattened_mut());
        for (slope, (mean, square)) in step.as_flattened_mut().iter_mut().zip(moments) {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.001 * (*slope * *slope - *square);
            *slope = *mean / ((*square / self.coverage).sqrt() + 1e-9);
        }
        self.whitening.unwhiten(&mut step);
        let output = step.len() - 1;
        for (row, (weights, step)) in network.rows.iter_mut().zip(step).enumerate() {
            let (scale, decay) = match row {
                0 => (1.0, 0.0),
                _ if row == output => (OUTPUT_SCALE, 0.0),
                _ => (1.0, decay),
            };
            for unit in 0..UNITS {
                weights[unit] += rate * (scale * step[unit] - decay * weights[unit]);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum Loss {
    /// The squared error of the *ratios* between the rivals. Those are all that a choice depends on,
    /// and most of the luck cancels in them. The error that they have in common counts for less.
    ///
    /// Each result is first corrected for how good the number shown happened to be. Its error is then
    /// spread over all the rival's outcomes, by their chances. Rivals share a layout, so blaming only
    /// the outcome that occurred would confuse a good outcome with a good layout.
    Ratios { common_weight: f32 },
    /// The cross-entropy of the choice among the rivals, whose results are their true scores. It ignores
    /// how bad a bad rival is, and it ranks a rival high if it has some chance of being the best.
    Choice,
}

/// A rival's odds of being chosen are its true or predicted score, squared this many times.
const TRUE_SHARPNESS: usize = 8;
const PREDICTED_SHARPNESS: usize = 6;

impl Loss {
    /// Replaces the network's output for each outcome of each rival by a slope: the negative
    /// derivative of the loss with respect to the logarithm of that output.
    pub fn to_slopes(self, sample: &Sample, outputs: &mut [f32]) {
        match self {
            Self::Ratios { common_weight } => ratios(sample, outputs, common_weight),
            Self::Choice => {
                let scores =
                    sample.iter().zip(&*outputs).map(|(trial, output)| trial.chances[0] * output);
                let predicted = shares(scores, PREDICTED_SHARPNESS);
                let wanted = shares(sample.iter().map(|trial| trial.result), TRUE_SHARPNESS);
                for (rival, output) in outputs.iter_mut().enumerate() {
                    *output = wanted[rival] - predicted[rival];
                }
            }
        }
    }
}

fn ratios(sample: &Sample, outputs: &mut [f32], common_weight: f32) {
    // An untrained network can give anything.
    for output in outputs.iter_mut() {
        *output = output.clamp(1e-6, 2.0);
    }
    let (mut rivals, mut first) = (Vec::with_capacity(sample.len()), 0);
    for trial in sample {
        let weighted = trial.chances.iter().zip(&outputs[first..]);
        let expected: f32 = weighted.map(|(chance, output)| chance * output).sum();
        let luck = outputs[first + trial.shown] - expected;
        rivals.push((trial.result - luck, expected));
        first += trial.chances.len();
    }
    let mean_result = rivals.iter().map(|rival| rival.0).sum::<f32>() / sample.len() as f32;
    let mean_expected = rivals.iter().map(|rival| rival.1).sum::<f32>() / sample.len() as f32;
    let slopes = sample.iter().zip(rivals).flat_map(|(trial, (result, expected))| {
        let ratio = expected / mean_expected;
        let error = result - ratio * mean_result + common_weight * (mean_result - mean_expected);
        trial.chances.iter().map(move |chance| chance * error / ratio)
    });
    for (output, slope) in outputs.iter_mut().zip(slopes) {
        *output *= slope;
    }
}

/// Each score's share of the total, after it is squared this many times.
fn shares(scores: impl Iterator<Item = f32> + Clone, squarings: usize) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN_POSITIVE, f32::max);
    // The floor keeps clear of subnormal numbers, which are slow.
    let odds = scores.map(|score| (0..squarings).fold(score / top, |x, _| (x * x).max(1e-12)));
    let total: f32 = odds.clone().sum();
    odds.map(|odds| odds / total).collect()
}

#[test]
fn it_finds_a_small_ratio_under_much_common_luck() {
    let mut stream = Stream::new("luck");
    let sample = |_| {
        let luck = stream.below(80) as f32 / 100.0;
        let trial = |good| Trial::new(&[(1.0, [1.0, good])], 0, luck * (1.0 + 0.05 * good));
        Vec::from([0.0, 1.0].map(trial))
    };
    // With no weight on the common error the outputs are far from the results, and their ratio is still right.
    let loss = Loss::Ratios { common_weight: 0.0 };
    let descent = Descent { loss, epochs: 12, rate: 0.01, decay: 0.0 };
    let network = descent.fit(&(0..5000).map(sample).collect::<Vec<_>>());
    let [bad, good] = [0.0, 1.0].map(|good| network.apply(&[1.0, good]));
    assert!(bad > 0.6 && (good / bad - 1.05).abs() < 0.002, "{bad} and {good}");
}
