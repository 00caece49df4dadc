//! How wrong a network is about the rivals of one sample.

use super::sample::Sample;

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
