//! The sentences for a step that uses only numbers.

use super::wording::{LONGEST_LIST, Wording, plural, say};
use crate::board::Cell;
use crate::solver::{Argument, Balance, Budget, Claim, Facts, Step, refute};

/// Puts a step into words, given the facts that were known before it.
pub struct Teller<'a> {
    pub wording: Wording,
    pub facts: Facts<'a>,
}

impl Teller<'_> {
    pub fn balance(&self, balance: &Balance, step: &Step) -> String {
        let (wording, outcome) = (self.wording, self.outcome(&step.mined, &step.safe));
        let conclusion = say!(wording, "So {outcome}.", "所以 {outcome}。");
        let reasons = match (&balance.more[..], &balance.fewer[..]) {
            ([], clues) => vec![self.has_all_mines(clues)],
            (clues, []) => vec![self.has_no_room_to_spare(clues)],
            (more, fewer) => {
                vec![self.needs_among(more), self.shares(more, fewer, step.mined.is_empty())]
            }
        };
        wording.sentences(reasons.into_iter().chain([conclusion]))
    }

    /// Follows the opposite of the claim to a contradiction, if simple steps lead to one.
    pub fn search(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let wording = self.wording;
        let (truth, opposite) =
            (self.claim(claim.cell, claim.is_mine), self.claim(claim.cell, !claim.is_mine));
        let Some((steps, contradicted)) = refute(&self.facts, claim, clues, budget) else {
            let numbers = self.numbers(clues);
            return say!(
                wording,
                "In every way of placing mines that fits {numbers}, {truth}.",
                "在符合{numbers} 的每一种布雷方法里，{truth}。"
            );
        };
        let mut supposing = Teller { wording, facts: self.facts.clone() };
        supposing.facts.learn(claim.cell, !claim.is_mine);
        let mut sentences = vec![say!(wording, "Suppose that {opposite}.", "假设 {opposite}。")];
        for step in steps {
            if let Argument::Balance(balance) = &step.argument {
                sentences.push(supposing.balance(balance, &step));
            }
            step.add_to(&mut supposing.facts);
        }
        sentences.push(supposing.contradiction(&contradicted));
        sentences.push(say!(
            wording,
            "So the supposition was wrong, and {truth}.",
            "所以假设不成立，{truth}。"
        ));
        wording.sentences(sentences)
    }

    fn has_all_mines(&self, clues: &[Cell]) -> String {
        let (numbers, mines) = (self.numbers(clues), self.facts.around(clues, Some(true)));
        let (s, cells) = (plural(mines.len(), "", "s"), self.cells(&mines));
        match mines.len() {
            0 => say!(self.wording, "{numbers} has no mine around it.", "{numbers} 周围没有雷。"),
            _ => say!(
                self.wording,
                "{numbers} already has its mine{s}, at {cells}.",
                "{numbers} 的雷已经找齐，在 {cells}。"
            ),
        }
    }

    fn has_no_room_to_spare(&self, clues: &[Cell]) -> String {
        let (wording, numbers) = (self.wording, self.numbers(clues));
        let [safe, unproved] = [Some(false), None].map(|content| self.facts.around(clues, content));
        let hidden = self.facts.covered_around(clues[0]).count();
        let (count, s) = (wording.count(hidden as i32), plural(hidden, "", "s"));
        if safe.is_empty() {
            return say!(
                wording,
                "{numbers} touches only {count} hidden cell{s}.",
                "{numbers} 周围只有 {count} 个没翻开的格子。"
            );
        }
        let (need, safe, cells) =
            (self.need(clues), self.outcome(&[], &safe), self.cells(&unproved));
        let is = plural(unproved.len(), "is", "are");
        say!(
            wording,
            "{need}. Since {safe}, only {cells} {is} left.",
            "{need}。因为 {safe}，只剩下 {cells}。"
        )
    }

    /// Such as "The 2 at c4 needs two mines among b5, c5 and d5."
    pub fn needs_among(&self, clues: &[Cell]) -> String {
        let (need, cells) = (self.need(clues), self.cells(&self.facts.around(clues, None)));
        say!(self.wording, "{need} among {cells}.", "{need}，都在 {cells} 里。")
    }

    /// What the `fewer` numbers say about the cells that they share with the `more`.
    fn shares(&self, more: &[Cell], fewer: &[Cell], shares_all: bool) -> String {
        let wording = self.wording;
        if shares_all {
            let (numbers, need) = (self.numbers_with_mines(fewer), self.amount(fewer));
            let (es, s) = (plural(fewer.len(), "es", ""), plural(fewer.len(), "s", ""));
            return say!(
                wording,
                "{numbers} touch{es} all those cells too, and need{s} only {need}.",
                "{numbers} 也挨着这些格子，而且只需要 {need}。"
            );
        }
        let theirs = self.facts.around(more, None);
        let mut shared = self.facts.around(fewer, None);
        shared.retain(|cell| theirs.contains(cell));
        let (numbers, count) =
            (self.numbers_with_mines(fewer), wording.count(self.facts.need(fewer)));
        let (s, cells) = (plural(fewer.len(), "s", ""), self.cells(&shared));
        say!(
            wording,
            "{numbers} allow{s} only {count} in {cells}.",
            "{numbers} 只允许 {cells} 里有 {count} 颗。"
        )
    }

    fn contradiction(&self, Balance { more, fewer }: &Balance) -> String {
        let wording = self.wording;
        match (&more[..], &fewer[..]) {
            ([], clues) => {
                let (numbers, mines) = (self.numbers(clues), self.facts.around(clues, Some(true)));
                let (count, cells) = (wording.mines(mines.len() as i32), self.cells(&mines));
                say!(
                    wording,
                    "But then {numbers} would have {count}, at {cells}.",
                    "但这样{numbers} 周围就有 {count}，在 {cells}。"
                )
            }
            (clues, []) => {
                let room = self.facts.around(clues, None).len()
                    + self.facts.around(clues, Some(true)).len();
                let (numbers, room) = (self.numbers(clues), wording.mines(room as i32));
                let only = if room.starts_with("no ") { "" } else { "only " };
                say!(
                    wording,
                    "But then {numbers} would have room for {only}{room}.",
                    "但这样{numbers} 周围最多只能有 {room}。"
                )
            }
            (more, fewer) => {
                let too_few = say!(
                    wording,
                    "That leaves too little room for the rest.",
                    "剩下的雷就放不下了。"
                );
                wording.sentences([
                    self.needs_among(more),
                    self.shares(more, fewer, false),
                    too_few,
                ])
            }
        }
    }

    /// Such as "the 2 at c4 needs two mines".
    fn need(&self, clues: &[Cell]) -> String {
        let (numbers, amount) = (self.numbers_with_mines(clues), self.amount(clues));
        match clues {
            [_] => say!(self.wording, "{numbers} needs {amount}", "{numbers} 需要 {amount}"),
            _ => say!(
                self.wording,
                "{numbers} share no cell, and together need {amount}",
                "{numbers} 没有共用的格子，一共需要 {amount}"
            ),
        }
    }

    /// Such as "two mines", or "two more mines" if the numbers have some already.
    fn amount(&self, clues: &[Cell]) -> String {
        let need = self.facts.need(clues);
        let (count, s) = (self.wording.count(need), plural(need as usize, "", "s"));
        match self.facts.around(clues, Some(true)).len() {
            0 => self.wording.mines(need),
            _ => say!(self.wording, "{count} more mine{s}", "另外 {count} 颗雷"),
        }
    }

    /// The numbers, each with the mines that it has already.
    fn numbers_with_mines(&self, clues: &[Cell]) -> String {
        self.list_numbers(clues, |clue| {
            let (number, mines) = (self.number(clue), self.facts.around(&[clue], Some(true)));
            let (what, cells) = (plural(mines.len(), "a mine", "mines"), self.cells(&mines));
            match mines.len() {
                0 => number,
                _ => say!(
                    self.wording,
                    "{number} (which has {what} at {cells})",
                    "{number}（已有雷在 {cells}）"
                ),
            }
        })
    }

    pub fn numbers(&self, clues: &[Cell]) -> String {
        self.list_numbers(clues, |clue| self.number(clue))
    }

    fn list_numbers(&self, clues: &[Cell], name: impl Fn(Cell) -> String) -> String {
        match clues.len() {
            count if count > LONGEST_LIST => {
                say!(self.wording, "the {count} marked numbers", "标出的 {count} 个数字")
            }
            _ => self.wording.list(clues.iter().map(|&clue| name(clue)).collect()),
        }
    }

    fn number(&self, clue: Cell) -> String {
        let (number, cell) = (self.facts.number(clue), self.cells(&[clue]));
        say!(self.wording, "the {number} at {cell}", "位于 {cell} 的 {number}")
    }

    pub fn claim(&self, cell: Cell, is_mine: bool) -> String {
        if is_mine { self.outcome(&[cell], &[]) } else { self.outcome(&[], &[cell]) }
    }

    /// Such as "d5 is a mine, and a5 is safe".
    pub fn outcome(&self, mined: &[Cell], safe: &[Cell]) -> String {
        let wording = self.wording;
        let (cells, is) = (self.cells(mined), plural(mined.len(), "is a mine", "are mines"));
        let mines = say!(wording, "{cells} {is}", "{cells} 是雷");
        let (cells, is) = (self.cells(safe), plural(safe.len(), "is", "are"));
        let others = say!(wording, "{cells} {is} safe", "{cells} 是安全的");
        match (mined, safe) {
            (_, []) => mines,
            ([], _) => others,
            _ => say!(wording, "{mines}, and {others}", "{mines}，{others}"),
        }
    }

    pub fn cells(&self, cells: &[Cell]) -> String {
        self.wording.cells(self.facts.position.size(), cells)
    }
}
