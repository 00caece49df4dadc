//! The sentences for a step that uses the number of mines on the board.

use super::steps::StepWriter;
use super::wording::{LONGEST_LIST, plural, say};
use crate::board::Cell;
use crate::solver::{Argument, Budget, Claim, Inference};

impl StepWriter<'_> {
    /// Returns the text, and the numbers that show the evident mines, which the step uses too.
    pub fn mine_count(&self, step: &Inference, budget: &mut Budget) -> (String, Vec<Cell>) {
        let mut after = StepWriter { wording: self.wording, facts: self.facts.clone() };
        let evident_clues = after.facts.learn_evident_mines();
        let reason = match &step.argument {
            Argument::Search(claim, clues) => after.wrong_total(*claim, clues, budget),
            argument => after.remainder(&argument.clues(), step),
        };
        (self.wording.sentences([self.mines_left(&after), reason]), evident_clues)
    }

    /// `after` also knows the evident mines.
    fn mines_left(&self, after: &Self) -> String {
        let left = after.facts.mines_left();
        let (wording, all) = (self.wording, self.facts.position.mines() as i32);
        let (proved, evident) = (all - self.facts.mines_left(), self.facts.mines_left() - left);
        let all = wording.mines(all);
        let mut sentences = vec![say!(wording, "The board has {all}.", "棋盘上共有 {all}。")];
        if proved > 0 {
            let (proved, is) = (wording.count(proved), plural(proved as usize, "is", "are"));
            sentences.push(say!(
                wording,
                "Of those, {proved} {is} known already.",
                "其中 {proved} 颗已经找到。"
            ));
        }
        if evident > 0 {
            let (more, evident) = (if proved > 0 { " more" } else { "" }, wording.count(evident));
            sentences.push(say!(
                wording,
                "Some numbers touch just as many hidden cells as they show, such as a 3 with three. Those cells are all mines, which gives {evident}{more}.",
                "有些数字周围没翻开的格子全是雷，由此可以直接看出 {evident} 颗。"
            ));
        }
        if proved + evident > 0 {
            let cells = self.facts.position.size().cells();
            let cells: Vec<_> = cells.filter(|&cell| after.facts.is_unproved(cell)).collect();
            let (left, cells) = (wording.mines(left), self.cells(&cells));
            sentences.push(say!(
                wording,
                "That leaves {left} for {cells}.",
                "还剩 {left}，在 {cells} 里。"
            ));
        }
        wording.sentences(sentences)
    }

    /// The clues hold a known number of mines, and the rest of the mines fill all other cells or none.
    fn remainder(&self, clues: &[Cell], step: &Inference) -> String {
        let (wording, count) = (self.wording, step.safe.len() + step.mined.len());
        let (rest, s) = (wording.count(count as i32), plural(count, "", "s"));
        let reason = match (clues, step.mined.is_empty()) {
            ([], true) => String::new(),
            (_, true) => {
                say!(wording, "That leaves none for any other cell.", "其他格子里就没有雷了。")
            }
            ([], false) => say!(
                wording,
                "There is room for that many in only {rest} cell{s}.",
                "能放雷的格子正好只有 {rest} 个。"
            ),
            (_, false) => say!(
                wording,
                "That leaves {rest} mine{s} for the only {rest} other cell{s}.",
                "剩下的 {rest} 颗雷只能在其余的 {rest} 个格子里。"
            ),
        };
        let outcome = self.outcome(&step.mined, &step.safe);
        let conclusion = match count > LONGEST_LIST {
            true => say!(wording, "So the other {outcome}.", "所以其余 {outcome}。"),
            false => say!(wording, "So {outcome}.", "所以 {outcome}。"),
        };
        let held = if clues.is_empty() { String::new() } else { self.needs_among(clues) };
        wording.sentences([held, reason, conclusion])
    }

    /// If the claim were false, the board would have too many mines or too few.
    fn wrong_total(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let (wording, numbers, left) = (self.wording, self.numbers(clues), self.facts.mines_left());
        let (truth, opposite) =
            (self.claim(claim.cell, claim.is_mine), self.claim(claim.cell, !claim.is_mine));
        let range = self.facts.with_prover(budget, |prover| prover.mines_if_false(claim, clues));
        let problem = match range.map(|(fewest, most)| (fewest as i32, most as i32)) {
            Some((fewest, _)) if fewest > left => {
                let fewest = wording.mines(fewest);
                say!(
                    wording,
                    "Then, to fit {numbers}, the cells that are left must hold at least {fewest}, this cell included. That is too many.",
                    "那么要符合{numbers}，剩下的格子（包括这一格）至少要有 {fewest}，太多了。"
                )
            }
            Some((_, most)) if most < left => {
                let most = wording.mines(most);
                say!(
                    wording,
                    "Then, to fit {numbers}, the cells that are left can hold at most {most}, this cell included. That is too few.",
                    "那么要符合{numbers}，剩下的格子（包括这一格）最多只能有 {most}，太少了。"
                )
            }
            _ => {
                let left = wording.mines(left);
                say!(
                    wording,
                    "Then no way of placing exactly {left} fits {numbers}.",
                    "那么正好放 {left} 的方法都不符合{numbers}。"
                )
            }
        };
        let suppose = say!(wording, "Suppose that {opposite}.", "假设 {opposite}。");
        wording.sentences([suppose, problem, say!(wording, "So {truth}.", "所以 {truth}。")])
    }
}
