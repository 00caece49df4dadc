//! The few games of a bot that are kept whole, to be shown to its author.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::record::Record;

const KEPT_FOR_EACH_CAUSE: usize = 3;
const LOSSES_KEPT: usize = 10;

/// The lowest seeds are kept, so the choice does not depend on the order in which games arrive.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// By cause, and then by seed.
    pub evidence: BTreeMap<String, BTreeMap<u64, Evidence>>,
    /// The scripts of lost games, by seed.
    pub losses: BTreeMap<u64, Vec<String>>,
}

impl Examples {
    /// To keep files small, what is not needed is removed from the record. A forfeit keeps its evidence.
    pub fn add(&mut self, record: &mut Record) {
        if let Some(evidence) = &record.evidence {
            let kept = self.evidence.entry(evidence.cause.clone()).or_default();
            if !offer(kept, KEPT_FOR_EACH_CAUSE, record.seed, evidence) && record.forfeit.is_none()
            {
                record.evidence = None;
            }
        }
        if !record.script.is_empty()
            && !offer(&mut self.losses, LOSSES_KEPT, record.seed, &record.script)
        {
            record.script.clear();
        }
    }
}

/// Keeps the item if its seed is among the lowest, and returns whether it is.
fn offer<T: Clone>(kept: &mut BTreeMap<u64, T>, most: usize, seed: u64, item: &T) -> bool {
    kept.insert(seed, item.clone());
    if kept.len() > most {
        kept.pop_last();
    }
    kept.contains_key(&seed)
}
