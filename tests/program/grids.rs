//! Boards and positions, printed in every mix of the usual styles.

use minewire::{Game, Setup};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::Sandbox;

/// A grid's text, the options to read it with, and the right answer.
fn printed(seed: u64) -> (String, String, String) {
    let random = &mut Pcg64::new(seed.into(), 0);
    let (width, height) = (random.random_range(3..=16), random.random_range(3..=14));
    let mines = 1 + width * height / random.random_range(5..12);
    let mut game = Game::new(Setup::new(width, height, mines), &seed.to_string()).unwrap();
    game.reveal(random.random_range(0..width), random.random_range(0..height)).unwrap();
    let layout = game.layout().unwrap().clone();
    let mut pick = |words: &str| {
        let words: Vec<_> = words.split('¦').collect();
        words[random.random_range(0..words.len())].to_owned()
    };

    let (kind, zero) = (pick("position¦position¦numbers¦plain"), pick("0¦0¦0¦.¦.¦-¦_¦/¦o¦B¦E¦ ¦ "));
    let is_position = kind == "position" && !game.is_over();
    let choices = if is_position {
        ".¦?¦#¦*¦-¦_¦X¦H¦u¦E¦■¦-1¦-2"
    } else {
        "*¦#¦M¦x¦@¦9¦-1"
    };
    let delimiter = pick("¦ ¦ ¦  ¦,¦;¦\t¦|¦ | ¦, ");
    let is_usable =
        |mark: &String| *mark != zero && (!delimiter.is_empty() || mark.chars().count() == 1);
    let other = std::iter::repeat_with(|| pick(choices)).find(is_usable).unwrap();
    let shown = game.board();
    let cell = |x: usize, y: usize| {
        let near =
            layout.mined().into_iter().filter(|(a, b)| a.abs_diff(x) < 2 && b.abs_diff(y) < 2);
        match near.count() {
            _ if layout.is_mine(x, y) || (is_position && shown[y].as_bytes()[x] == b'.') => {
                other.clone()
            }
            number @ 1.. if kind != "plain" => number.to_string(),
            _ => zero.clone(),
        }
    };

    let is_csv = delimiter.contains([',', ';', '\t']);
    let (above, beside) = (pick("¦¦0¦1¦a"), pick("¦¦0¦1¦A¦down"));
    let pad = match delimiter.as_str() {
        " " | "  " if other.len() == 2 || (width > 9 && !above.is_empty()) => 2,
        _ => 1,
    };
    let label = |style: &str, index: usize, count: usize| match style {
        "0" => index.to_string(),
        "1" => (index + 1).to_string(),
        "down" => (count - index).to_string(),
        _ => char::from(style.as_bytes()[0] + index as u8).to_string(),
    };
    let join = |cells: Vec<String>| {
        let narrow = |cell: &String| {
            if delimiter.is_empty() {
                cell.chars().last().unwrap().into()
            } else {
                format!("{cell:>pad$}")
            }
        };
        cells.iter().map(narrow).collect::<Vec<String>>().join(&delimiter)
    };
    let frame = if is_csv { "".into() } else { pick("¦¦¦bars¦box¦plus¦rules") };
    let bar = match frame.as_str() {
        "box" => "│",
        "bars" | "plus" => "|",
        _ => "",
    };
    let (has_right_labels, has_footer) = (pick("¦¦¦¦y") == "y", pick("¦¦¦¦y") == "y");
    let line = |label: String, cells: String, bar: &str| match (beside.is_empty(), is_csv) {
        (true, _) => format!("{bar}{cells}{bar}"),
        (false, true) => format!("{label}{delimiter}{cells}"),
        (false, false) if has_right_labels => format!("{label:>2} {bar}{cells}{bar} {label}"),
        (false, false) => format!("{label:>2} {bar}{cells}{bar}"),
    };
    let row = |y| {
        let label = if beside.is_empty() { "".into() } else { label(&beside, y, height) };
        line(label, join((0..width).map(|x| cell(x, y)).collect()), bar)
    };
    let mut lines: Vec<_> = (0..height).map(row).collect();
    let length = lines[0].chars().count();
    let rule = match frame.as_str() {
        "box" => Some(format!("┌{}┐", "─".repeat(length - 2))),
        "plus" => Some(format!("+{}+", "-".repeat(length - 2))),
        "rules" => Some("-".repeat(length + 2)),
        _ => None,
    };
    lines.splice(..0, rule.clone());
    lines.extend(rule);
    if !above.is_empty() {
        let labels = join((0..width).map(|x| label(&above, x, width)).collect());
        let header = line("".into(), labels, if bar.is_empty() { "" } else { " " });
        lines.insert(if has_footer { lines.len() } else { 0 }, header);
    }
    let heading =
        pick(&format!("¦¦¦# level two¦My board¦{height} {width}¦{width} {height} {mines}¦{mines}"));
    lines.splice(..0, Some(heading).filter(|heading| !heading.is_empty()));
    let text = lines.join(&pick("\n¦\r\n")) + &pick("¦\n");
    match is_position {
        true => (
            text,
            format!("--mines={mines}"),
            format!("analyze position={} mines={mines}", game.position()),
        ),
        false => (text, String::new(), format!("load {layout}")),
    }
}

#[test]
fn no_grid_is_misread_and_nearly_all_are_read() {
    const GRIDS: usize = 2000;
    let (sandbox, mut refused, mut wrong) = (Sandbox::new(), Vec::new(), Vec::new());
    for seed in 0..GRIDS as u64 {
        let (text, options, answer) = printed(seed);
        let convert = |more: &str| sandbox.feed(&format!("convert {options} {more}"), &text);
        let ran = convert("");
        let (found, complaint) = (ran.out.trim(), ran.err);
        let choices =
            complaint.split("--marks '").skip(1).map(|rest| rest.split('\'').next().unwrap());
        let mut answers =
            choices.map(|marks| convert(&format!("--marks {}", marks.replace(' ', "~"))).out);
        let has_true_cause = ["how wide a cell is", "could be the size", "a table's rule"]
            .iter()
            .any(|cause| complaint.contains(cause));
        if found != answer {
            refused.push(seed);
            if !found.is_empty() || !(has_true_cause || answers.any(|found| found.trim() == answer))
            {
                wrong
                    .push(format!("seed {seed} {options:?}\n{text}\n{answer}\n{found}{complaint}"));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} grids:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(12)].join("\n\n")
    );
    println!("{} of {GRIDS} were refused", refused.len());
    assert!(refused.len() < GRIDS * 3 / 100, "{} were refused: {refused:?}", refused.len());
}
