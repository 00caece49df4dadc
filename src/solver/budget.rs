//! A limit on work, in steps rather than time, so that every machine gives the same answer.

/// The steps that a job may still take. A step costs a few nanoseconds, or up to two bytes.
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

    /// Pays for work in advance, if enough is left. Returns whether it was.
    pub fn afford(&mut self, steps: u64) -> bool {
        let Some(left) = self.0.checked_sub(steps) else { return false };
        self.0 = left;
        true
    }

    /// Runs one job out of this budget, but lets it spend no more than one analysis may.
    pub fn share<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let given = self.0.min(Self::ANALYSIS.0);
        let mut share = Self(given);
        let result = job(&mut share);
        self.0 -= given - share.0;
        result
    }
}
