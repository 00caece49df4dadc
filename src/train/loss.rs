//! How wrong a network is about the rivals of one sample.

use super::sample::Sample;

#[derive(Clone, Copy)]
pub enum Loss {
    /// The squared error of the *ratios* between the rivals. Those are all that a choice depends on,
    /// and most of the luck cancels in them. The error that they have in common counts for less.
    ///
    /// A result is first cleared of the luck of the outcome that it met. It then moves all the rival's
    /// outcomes by their chances: rivals share a layout, so moving only the one that was met would
    /// confuse a good outcome with a good layout.
    Ratios { common_weight: f32 },
    /// The cross-entropy of the choice among the rivals, whose results are their true scores. It spends
    /// nothing on how bad a bad one is, and it keeps those in the running that may be very good.
    Choice,
}

/// A rival's odds of being chosen are its score to the power of 2^this: by its result, and by the network.
const TRUE_SHARPNESS: usize = 8;
const PREDICTED_SHARPNESS: usize = 6;

impl Loss {
    /// Turns the network's output for each outcome of each rival into the slope of the loss there, by
    /// the output's logarithm and with its sign changed.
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
    outputs.iter_mut().for_each(|output| *output = output.clamp(1e-6, 2.0));
    let (mut rivals, mut first) = (Vec::with_capacity(sample.len()), 0);
    for trial in sample {
        let expected: f32 = trial
            .chances
            .iter()
            .zip(&outputs[first..])
            .map(|(chance, output)| chance * output)
            .sum();
        rivals.push((trial.result - (outputs[first + trial.shown] - expected), expected));
        first += trial.chances.len();
    }
    let mean_result = rivals.iter().map(|rival| rival.0).sum::<f32>() / sample.len() as f32;
    let mean_expected = rivals.iter().map(|rival| rival.1).sum::<f32>() / sample.len() as f32;
    let slopes = sample.iter().zip(rivals).flat_map(|(trial, (result, expected))| {
        let ratio = expected / mean_expected;
        let error = result - ratio * mean_result + common_weight * (mean_result - mean_expected);
        trial.chances.iter().map(move |chance| chance * error / ratio)
    });
    outputs.iter_mut().zip(slopes).for_each(|(output, slope)| *output *= slope);
}

/// Each score's share of the total, after it is squared this many times.
fn shares(scores: impl Iterator<Item = f32> + Clone, squarings: usize) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN_POSITIVE, f32::max);
    // The floor keeps clear of subnormal numbers, which are slow.
    let odds = scores.map(|score| (0..squarings).fold(score / top, |x, _| (x * x).max(1e-12)));
    let total: f32 = odds.clone().sum();
    odds.map(|odds| odds / total).collect()
}
