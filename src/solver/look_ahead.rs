//! What would follow if a cell were opened.

use super::{Budget, Counter, Failure, Knowledge, Logic};
use crate::board::Cell;

impl Counter {
    /// Supposes that an unknown cell shows `number`, counts, and lets `judge` look at the result.
    /// The count's share of the present layouts is the chance of that number.
    pub fn look_ahead<T>(
        &mut self,
        known: &mut Knowledge,
        cell: Cell,
        number: u8,
        budget: &mut Budget,
        judge: impl FnOnce(&mut Self, &mut Knowledge, &mut Budget) -> T,
    ) -> Result<T, Failure> {
        known.suppose(|known| {
            known.open(cell, number);
            known.deduce(Logic::OneNumber);
            self.count(known, budget)?;
            Ok(judge(self, known, budget))
        })
    }
}
