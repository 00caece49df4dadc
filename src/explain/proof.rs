//! A proof, as users get it.

use super::steps::Teller;
use super::wording::Wording;
use crate::board::{Cell, Position};
use crate::keyword::keywords;
use crate::solver::{Argument, Budget, Facts, chain};

keywords! {
    /// What a step of a proof uses.
    pub enum ProofRule {
        /// One number.
        OneNumber = "one_number",
        /// Two numbers together.
        TwoNumbers = "two_numbers",
        /// More than two numbers together.
        SeveralNumbers = "several_numbers",
        /// The number of mines on the board, and perhaps some numbers.
        MineCount = "mine_count",
    }
}

/// One step of a proof. It follows from its clues and from what earlier steps proved.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
pub struct ProofStep {
    pub(crate) rule: ProofRule,
    pub(crate) clues: Vec<(usize, usize)>,
    pub(crate) safe: Vec<(usize, usize)>,
    pub(crate) mined: Vec<(usize, usize)>,
    pub(crate) text: String,
}

impl ProofStep {
    /// What it uses.
    pub fn rule(&self) -> ProofRule {
        self.rule
    }

    /// The open cells whose numbers it uses, as `(x, y)`, row by row.
    pub fn clues(&self) -> &[(usize, usize)] {
        &self.clues
    }

    /// The cells that it proves safe, and that no earlier step did.
    pub fn safe(&self) -> &[(usize, usize)] {
        &self.safe
    }

    /// The cells that it proves to be mines, and that no earlier step did.
    pub fn mined(&self) -> &[(usize, usize)] {
        &self.mined
    }

    /// The reason, in a few sentences.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The steps that prove a cell to be what it certainly is.
pub fn prove(
    position: &Position,
    cell: Cell,
    is_mine: bool,
    wording: Wording,
    budget: &mut Budget,
) -> Vec<ProofStep> {
    let pairs = |cells: &[Cell]| cells.iter().map(|&cell| position.size().xy(cell)).collect();
    let (mut teller, mut steps) = (Teller { wording, facts: Facts::new(position) }, Vec::new());
    for step in chain(position, cell, is_mine, budget) {
        let mut clues = step.argument.clues();
        let text = match &step.argument {
            Argument::Balance(balance) => teller.balance(balance, &step),
            Argument::Search(claim, clues) if !claim.uses_count => {
                teller.search(*claim, clues, budget)
            }
            _ => {
                let (text, evident_clues) = teller.mine_count(&step, budget);
                clues.extend(evident_clues);
                text
            }
        };
        clues.sort_unstable();
        let rule = match clues.len() {
            _ if step.argument.uses_count() => ProofRule::MineCount,
            1 => ProofRule::OneNumber,
            2 => ProofRule::TwoNumbers,
            _ => ProofRule::SeveralNumbers,
        };
        steps.push(ProofStep {
            rule,
            clues: pairs(&clues),
            safe: pairs(&step.safe),
            mined: pairs(&step.mined),
            text,
        });
        step.add_to(&mut teller.facts);
    }
    steps
}
