//! A limit on work, in steps rather than time, so that every machine gives the same answer.

/// The steps that a job may still take. A step is a few nanoseconds, or at most two bytes kept.
#[derive(Clone, Copy, Debug)]
pub struct Budget(u64);

impl Budget {
    /// What one analysis may spend: a second or two.
    pub const ANALYSIS: Self = Self(300_000_000);

    pub const fn new(steps: u64) -> Self {
        Self(steps)
    }

    pub const fn left(self) -> u64 {
        self.0
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }

    /// Records work that has been done.
    pub fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps as u64);
    }

    pub fn earn(&mut self, steps: u64) {
        self.0 += steps;
    }

    /// Pays for work in advance, if there is enough left.
    pub fn afford(&mut self, steps: u64) -> bool {
        self.0.checked_sub(steps).map(|left| self.0 = left).is_some()
    }

    /// Runs one job of many, which may take as much as an analysis and no more.
    pub fn share<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let given = self.0.min(Self::ANALYSIS.0);
        let mut share = Self(given);
        let result = job(&mut share);
        self.0 -= given - share.0;
        result
    }
}
