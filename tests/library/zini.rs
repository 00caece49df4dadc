//! Greedy ZiNi, against a player that works out every premium afresh.

use std::collections::BTreeSet;

use minewire::{Engine, Layout};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{layout_text, neighbours, seeded};

fn slow_zini(width: usize, mines: &[bool]) -> usize {
    let height = mines.len() / width;
    let block = |cell| neighbours(width, height, cell).chain([cell]);
    let is_zero = |cell| block(cell).all(|next| !mines[next]);
    let is_lone = |cell: usize| !mines[cell] && !block(cell).any(is_zero);
    let opened_by = |cell| {
        let (mut opened, mut pending) = (BTreeSet::new(), vec![cell]);
        while let Some(cell) = pending.pop() {
            if opened.insert(cell) && is_zero(cell) {
                pending.extend(block(cell));
            }
        }
        opened
    };
    let order = (0..width).flat_map(|x| (0..height).map(move |y| y * width + x));
    let order: Vec<_> = order.filter(|&cell| !mines[cell]).collect();
    // The open and the flagged cells.
    let (mut done, mut clicks) = (BTreeSet::new(), 0);
    while order.iter().any(|cell| !done.contains(cell)) {
        let hidden = |cell| block(cell).filter(|next| !done.contains(next));
        let cost = |cell| 1 + hidden(cell).filter(|&next| mines[next] || next == cell).count();
        let premium = |cell| {
            let openings: BTreeSet<_> =
                hidden(cell).filter(|&next| is_zero(next)).map(opened_by).collect();
            (openings.len() + hidden(cell).filter(|&next| is_lone(next)).count()) as i32
                - cost(cell) as i32
        };
        let best = *order.iter().min_by_key(|&&cell| -premium(cell)).unwrap();
        let clicked: Vec<_> = if premium(best) >= 0 {
            clicks += cost(best);
            block(best).collect()
        } else {
            clicks += 1;
            let is_needed =
                |&cell: &usize| !done.contains(&cell) && (is_zero(cell) || is_lone(cell));
            order.iter().copied().filter(is_needed).take(1).collect()
        };
        done.extend(clicked.into_iter().flat_map(opened_by));
    }
    clicks
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn zini_agrees_with_the_slow_player(width in 1..12_usize, cells in vec(prop::bool::weighted(0.18), 24..90)) {
        let mines = &cells[..cells.len() / width * width];
        let layout: Layout = layout_text(width, mines).parse().unwrap();
        prop_assert_eq!(layout.zini().unwrap(), slow_zini(width, mines));
        prop_assert!(layout.zini().unwrap() <= layout.bbbv());
    }
}

#[test]
fn stats_gives_zini_only_when_asked_and_within_the_limit() {
    let mut engine = Engine::new();
    let mut ask = |line: &str| engine.reply(line).unwrap().to_string();
    // Row by row, the first would be 8.
    for (layout, zini) in [("..M./..../.M../..M.", 7), (".../.M./...", 5)] {
        ask(&format!("load {layout}"));
        assert!(ask("stats zini=on").ends_with(&format!(",\"method\":null,\"zini\":{zini}}}")));
        assert!(!ask("stats").contains("zini"));
    }
    ask("new 1024 1025 1 1 first=any view=none");
    assert!(ask("stats zini=on").contains("limit_exceeded"));
}
