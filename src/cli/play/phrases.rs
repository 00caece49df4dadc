//! What the console game says, in each language. Its hints and reviews come from `explain`.

use crate::board::Size;
use crate::explain::Language;

pub struct Phrases {
    pub menu: &'static str,
    pub choose: &'static str,
    pub wrong_choice: &'static str,
    pub goodbye: &'static str,
    pub keys: &'static str,
    pub screen_keys: &'static str,
    pub page: fn(usize, usize) -> String,
    pub prompt: &'static str,
    pub not_numbers: &'static str,
    pub off_the_board: fn(Size) -> String,
    pub nothing_to_undo: &'static str,
    pub no_board: &'static str,
    pub counts: fn(usize, usize, usize) -> String,
    pub win: &'static str,
    pub lose: &'static str,
    pub score: fn(usize, usize, usize, usize) -> String,
    pub seed: fn(&str) -> String,
    pub undo_offer: &'static str,
    pub save_offer: &'static str,
    pub saved: fn(&str) -> String,
    pub saved_to_review: fn(&str) -> String,
    pub not_saved: fn(&str) -> String,
    pub is_other_file: &'static str,
}

impl Phrases {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }
}

static ENGLISH: Phrases = Phrases {
    menu: "\n=== Minesweeper ===\n  1. play\n  0. exit",
    choose: "Choose 1 or 0: ",
    wrong_choice: "That is not on the menu. Try again.",
    goodbye: "Goodbye.",
    keys: "Also: f ROW COLUMN flags or unflags, c ROW COLUMN chords, u undoes, h hints,\no shows or hides the odds, s [FILE] saves, q gives up.",
    screen_keys: "Space open  f flag  ? hint  w why  o odds  u undo  s save  n new  q quit",
    page: |page, pages| format!("  {page} of {pages} (Tab: next)"),
    prompt: "Row then column, from 1: ",
    not_numbers: "Type two numbers, such as 3 5. Try again.",
    off_the_board: |size| {
        format!(
            "That is off the board: rows are 1 to {}, columns 1 to {}. Try again.",
            size.height(),
            size.width()
        )
    },
    nothing_to_undo: "There is nothing to undo.",
    no_board: "No board of that grade was found from there. Try another cell, or q.",
    counts: |mines, flags, left| format!("Mines: {mines}  Flags: {flags}  Safe cells left: {left}"),
    win: "You win!",
    lose: "You lose: that was a mine. X marks it, M the others, and W any wrong flag.",
    score: |solved, all, moves, efficiency| {
        format!("3BV: {solved}/{all}  Moves: {moves}  Efficiency: {efficiency}%")
    },
    seed: |seed| {
        format!(
            "Seed: {seed} (give it to --seed, and open the same first cell, to replay this board)"
        )
    },
    undo_offer: "  u. undo the fatal move, and play on",
    saved: |file| format!("Saved. To go on later: minewire play --resume {file}"),
    save_offer: "  s. save the last game",
    saved_to_review: |file| {
        format!("Saved. To see its mistakes: minewire review {file} --html review.html")
    },
    not_saved: |cause| format!("The game is not saved: {cause}"),
    is_other_file: "that file holds something else, or another game. Give another name.",
};

static CHINESE: Phrases = Phrases {
    menu: "\n=== 扫雷 ===\n  1. 开始游戏\n  0. 退出",
    choose: "请选择 1 或 0：",
    wrong_choice: "选择错误，请重新选择。",
    goodbye: "再见。",
    keys: "其他操作：f 行 列 插旗或拔旗，c 行 列 翻开周围，u 撤销，h 提示，\no 显示或隐藏概率，s [文件] 保存，q 放弃。",
    screen_keys: "空格 翻开  f 插旗  ? 提示  w 解释  o 概率  u 撤销  s 保存  n 新局  q 退出",
    page: |page, pages| format!("  第 {page}/{pages} 页（Tab 下一页）"),
    prompt: "请输入行和列（先行后列，从 1 开始）：",
    not_numbers: "请输入两个数字，例如 3 5。",
    off_the_board: |size| {
        format!(
            "坐标超出范围：行是 1 到 {}，列是 1 到 {}。请重新输入。",
            size.height(),
            size.width()
        )
    },
    nothing_to_undo: "没有可以撤销的操作。",
    no_board: "从这里生成不出该难度的棋盘。请换一个格子，或输入 q。",
    counts: |mines, flags, left| format!("雷：{mines}  旗：{flags}  剩余安全格：{left}"),
    win: "恭喜，你赢了！",
    lose: "你输了：踩到了雷。X 是踩到的雷，M 是其余的雷，W 是插错的旗。",
    score: |solved, all, moves, efficiency| {
        format!("3BV：{solved}/{all}  步数：{moves}  效率：{efficiency}%")
    },
    seed: |seed| format!("种子：{seed} （传给 --seed 并从同一格开始，即可重玩这一局）"),
    undo_offer: "  u. 撤销踩雷的那一步，继续玩",
    saved: |file| format!("已保存。以后继续：minewire play --resume {file}"),
    save_offer: "  s. 保存上一局",
    saved_to_review: |file| format!("已保存。查看失误：minewire review {file} --html review.html"),
    not_saved: |cause| format!("没有保存：{cause}"),
    is_other_file: "这个文件里是别的内容或另一局游戏，请换一个文件名。",
};
