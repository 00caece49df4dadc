//! Lets each public enum be parsed from the word that it prints as.

use std::str::FromStr;

use crate::board::Labels;
use crate::bot::{Effort, HintKind, Reason};
use crate::deal::{Fair, First, Grade, Method, NoGuess};
use crate::error::{Cause, Error, ErrorCode, parse_keyword};
use crate::explain::{ExplanationKind, Language, ProofRule};
use crate::formats::{Format, Picture};
use crate::game::{Action, Status};
use crate::review::Verdict;

macro_rules! from_str {
    ($($name:ident)+) => {$(
        /// Reads the word that it prints as, in either letter case.
        impl FromStr for $name {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                parse_keyword(&stringify!($name).to_lowercase(), word)
            }
        }
    )+};
}

from_str! {
    Action Cause Effort ErrorCode ExplanationKind Fair First Format Grade HintKind Labels Language
    Method NoGuess Picture ProofRule Reason Status Verdict
}
