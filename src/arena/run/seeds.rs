//! A range of numbered seeds.

use std::ops::Range;

use crate::arena::results::seed_word;

/// The seeds `A` to `B - 1`, or with a salt `SALT:A` to `SALT:B-1`.
#[derive(Clone, Debug)]
pub struct Seeds {
    pub range: Range<u64>,
    pub salt: Option<String>,
}

impl Seeds {
    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    pub fn nth(&self, index: u64) -> Option<u64> {
        (index < self.len()).then(|| self.range.start + index)
    }

    pub fn word(&self, number: u64) -> String {
        seed_word(self.salt.as_deref(), number)
    }
}
