//! The sentences for the steps that use the number of mines on the board.

use super::steps::StepWriter;
use super::wording::{LONGEST_LIST, plural, say};
use crate::board::Cell;
use crate::solver::{Budget, Claim, Facts, Inference, next_steps};

/// A board with more rows gets no sum of its obvious mines.
const LONGEST_SUM: usize = 30;
/// Every group of this many numbers can be tried, to find a sum that a reader can check.
const MOST_SUMMED_CLUES: usize = 10;

impl StepWriter<'_> {
    pub fn obvious(&self, mined: &[Cell]) -> String {
        let (wording, size, count) = (self.wording, self.facts.position.size(), mined.len());
        let rule = say!(
            wording,
            "Wherever a number equals its count of hidden neighbours, those are mines.",
            "凡是数字等于它周围没翻开的格子数，这些格子就都是雷。"
        );
        let in_row = |y| mined.iter().filter(|&&cell| size.xy(cell).1 == y).count().to_string();
        let outcome = self.outcome(mined, &[]);
        let found = match count {
            ..=LONGEST_LIST => say!(wording, "So {outcome}.", "所以 {outcome}。"),
            _ if size.height() > LONGEST_SUM => {
                say!(wording, "That shows {count} mines.", "由此找到 {count} 颗雷。")
            }
            _ => {
                let sum = Vec::from_iter((0..size.height()).map(in_row)).join("+");
                say!(
                    wording,
                    "Row by row, that shows {sum} = {count} mines.",
                    "逐行数一数，由此找到 {sum} = {count} 颗雷。"
                )
            }
        };
        wording.sentences([rule, found])
    }

    /// The clues hold a known number of mines, and the rest of the mines fill all other cells or none.
    pub fn remainder(&self, clues: &[Cell], step: &Inference) -> String {
        let (wording, rest) = (self.wording, self.facts.mines_left() - self.facts.need(clues));
        let (mines, outcome) = (wording.mines(rest), self.outcome(&step.mined, &step.safe));
        let those = plural(clues.len(), "that number", "those numbers");
        let reason = match (clues, rest) {
            ([], 0) => String::new(),
            (_, 0) => {
                say!(
                    wording,
                    "That leaves none for cells away from {those}.",
                    "不挨着上述数字的格子里就没有雷了。"
                )
            }
            ([], _) => say!(
                wording,
                "Just as many cells could still hold one.",
                "还可能有雷的格子正好也是这么多。"
            ),
            (_, _) => say!(
                wording,
                "That leaves {mines} for just as many cells away from {those}.",
                "还剩 {mines}，而不挨着上述数字的格子正好也是这么多。"
            ),
        };
        let conclusion = match step.cells().count() > LONGEST_LIST {
            true => say!(wording, "So the other {outcome}.", "所以其余 {outcome}。"),
            false => say!(wording, "So {outcome}.", "所以 {outcome}。"),
        };
        wording.sentences([self.mines_left(), self.needs_among(clues), reason, conclusion])
    }

    /// If the claim were false, the board would have too many mines or too few.
    pub fn wrong_total(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let (wording, mut supposed) = (self.wording, self.facts.clone());
        supposed.learn(claim.cell, !claim.is_mine);
        let mut steps = Vec::new();
        while too_needy(&supposed, clues).is_none()
            && let more @ [_, ..] = &next_steps(&mut supposed, clues, budget)[..]
        {
            steps.extend_from_slice(more);
        }
        let refutation = match too_needy(&supposed, clues) {
            Some(needy) => self.suppose(claim, &steps, |supposing| {
                let (all, known) = (
                    supposed.position.mines(),
                    supposed.position.mines() as i32 - supposed.mines_left(),
                );
                let total = known + supposed.need(&needy);
                let sum = if needy.is_empty() {
                    String::new()
                } else {
                    format!("{known} + {} = ", total - known)
                };
                let too_many = say!(
                    wording,
                    "The board would have at least {sum}{total} mines, not {all}.",
                    "那样棋盘上至少有 {sum}{total} 颗雷，而不是 {all} 颗。"
                );
                wording.sentences([supposing.needs_among(&needy), too_many])
            }),
            None => self.suppose(claim, &[], |_| self.range_of_mines(claim, clues, budget)),
        };
        wording.sentences([self.mines_left(), refutation])
    }

    /// For a total that no simple sum shows to be wrong.
    fn range_of_mines(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let (wording, numbers, left) = (self.wording, self.numbers(clues), self.facts.mines_left());
        let range = self.facts.with_prover(budget, |prover| prover.mines_if_false(claim, clues));
        match range.map(|(fewest, most)| (fewest as i32, most as i32)) {
            Some((fewest, _)) if fewest > left => say!(
                wording,
                "Every way to satisfy {numbers} would then take at least {fewest} mines.",
                "那样的话，要满足{numbers}，至少要用掉 {fewest} 颗，而只剩 {left} 颗。"
            ),
            Some((_, most)) if most < left => say!(
                wording,
                "Every way to satisfy {numbers} would then leave room for at most {most} of them.",
                "那样的话，要满足{numbers}，最多只能放下 {most} 颗，而还剩 {left} 颗。"
            ),
            _ => say!(
                wording,
                "No way to satisfy {numbers} would then take exactly {left}.",
                "那样的话，正好用掉 {left} 颗的方法都不能满足{numbers}。"
            ),
        }
    }

    fn mines_left(&self) -> String {
        let (wording, left) = (self.wording, self.facts.mines_left());
        let all = self.facts.position.mines() as i32;
        let (known, s) = (all - left, plural(all as usize, "", "s"));
        let (is_known, is_left) =
            (plural(known as usize, "is", "are"), plural(left as usize, "is", "are"));
        match known {
            _ if self.has_counted => say!(
                wording,
                "Of the {all} mines, {left} {is_left} still left.",
                "{all} 颗雷还剩 {left} 颗。"
            ),
            0 => say!(wording, "The board has {all} mine{s}.", "棋盘上共有 {all} 颗雷。"),
            _ => say!(
                wording,
                "Of the {all} mine{s}, {known} {is_known} known, so {left} {is_left} left.",
                "棋盘上共有 {all} 颗雷，已找到 {known} 颗，还剩 {left} 颗。"
            ),
        }
    }
}

/// The fewest of the clues that share no cell, and need more mines than are left.
fn too_needy(facts: &Facts, clues: &[Cell]) -> Option<Vec<Cell>> {
    let clues = Vec::from_iter(clues.iter().copied().filter(|&clue| facts.need(&[clue]) > 0));
    let (left, groups) = (facts.mines_left(), 1_u32 << clues.len().min(MOST_SUMMED_CLUES));
    let members = |group: u32| {
        let places = 0..clues.len().min(MOST_SUMMED_CLUES);
        Vec::from_iter(places.filter(|at| group >> at & 1 == 1).map(|at| clues[at]))
    };
    let is_needy = |group: &Vec<Cell>| facts.need(group) > left && facts.are_apart(group);
    (0..groups).map(members).filter(is_needy).min_by_key(Vec::len)
}
