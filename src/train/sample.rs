//! What a network is fitted to.

/// Rivals in one position, whose results are compared with each other.
pub type Sample = Vec<Trial>;

/// A result, and the inputs of the network that is to predict it.
pub struct Trial {
    /// The features of each outcome in turn. There are billions, so each is stored in one byte.
    features: Box<[u8]>,
    pub chances: Box<[f32]>,
    /// The outcome from which the result was reached.
    pub shown: usize,
    pub result: f32,
}

impl Trial {
    /// Each outcome is a chance and its features.
    pub fn new<const N: usize>(outcomes: &[(f32, [f32; N])], shown: usize, result: f32) -> Self {
        let mut features = Vec::with_capacity(N * outcomes.len());
        for (_, values) in outcomes {
            features.extend(values.map(|value| (value * 255.0 + 0.5) as u8));
        }
        let chances = outcomes.iter().map(|&(chance, _)| chance).collect();
        Self { features: features.into(), chances, shown, result }
    }

    /// The features of each outcome.
    pub fn features(&self) -> impl Iterator<Item = &[u8]> {
        self.features.chunks_exact(self.features.len() / self.chances.len())
    }
}
