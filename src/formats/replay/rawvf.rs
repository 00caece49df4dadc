//! Replays as text: `Key: Value` lines, rows of `*` and `0`, and a line for each event.

use super::recording::{Button, Ending, Input, Mode, Recording};
use crate::board::{Layout, MAX_SIDE};
use crate::error::{Result, error, excerpt, refuse};
use crate::formats::lines;

pub fn recognise(text: &str) -> bool {
    let has_key = |line| value(line, "Width").is_some() || value(line, "RawVF_Version").is_some();
    lines(text).any(|(_, line)| has_key(line))
}

/// The board alone, whatever the events are.
pub fn read_layout(text: &str) -> Result<Layout> {
    let mut rows: Vec<String> = Vec::new();
    for (line, row) in after_header(text).take_while(|(_, line)| is_row(line)).take(MAX_SIDE + 1) {
        let row = row.trim();
        if let Some((at, c)) = (1..).zip(row.chars()).find(|(_, c)| !"*0".contains(*c)) {
            refuse!("line {line}, cell {at}: {c:?} is not * or 0");
        }
        let (found, width) = (row.len(), rows.first().map_or(row.len(), String::len));
        if found != width {
            refuse!("line {line} has {found} cells, but the first row has {width}");
        }
        rows.push(row.replace('0', "."));
    }
    if rows.is_empty() {
        refuse!("the replay has no rows of * and 0");
    }
    let layout: Layout = rows.join("/").parse()?;
    check_stated(text, "Width", layout.width())?;
    check_stated(text, "Height", layout.height())?;
    check_stated(text, "Mines", layout.mines())?;
    for key in ["BBBV", "3BV"] {
        // A 3BV of 0 means that it is unknown.
        let is_stated = !matches!(lower_case_setting(text, key).as_str(), "" | "0");
        if is_stated && !mode(text).changes_the_board() {
            check_stated(text, key, layout.bbbv())?;
        }
    }
    Ok(layout)
}

/// Fails if the header has the key, and its value is not what the board has.
fn check_stated(text: &str, key: &str, found: usize) -> Result<()> {
    let Some((line, stated)) = setting(text, key) else { return Ok(()) };
    if stated.parse() != Ok(found) {
        let stated = excerpt(stated);
        refuse!("line {line} says {key}: {stated}, but the board has {found}");
    }
    Ok(())
}

pub fn read(text: &str) -> Result<Recording> {
    let mut recording = Recording::new(read_layout(text)?);
    recording.question_marks = is_on(text, "Marks") || is_on(text, "QuestionMarks");
    recording.left_click_chords = is_on(text, "SuperClick");
    recording.mode = mode(text);
    recording.ending = ending(&lower_case_setting(text, "Status")).unwrap_or(Ending::WonOrLost);
    if let Some((line, size)) = setting(text, "SquareSize") {
        let parsed = size.parse().ok().filter(|&size| size > 0);
        recording.cell_size =
            parsed.ok_or_else(|| error!("line {line}: '{}' is not a size", excerpt(size)))?;
    }

    let (mut last_line, mut last_ms) = (0, 0);
    for (line, event) in after_header(text).skip_while(|(_, line)| is_row(line)) {
        last_line = line;
        let mut words = event.split_whitespace();
        let (time, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        if [time, name].contains(&"nonstandard") {
            recording.ending = Ending::Unknown;
        } else if recording.ending == Ending::WonOrLost {
            recording.ending = ending(name).or(ending(time)).unwrap_or(Ending::WonOrLost);
        }
        let ms = milliseconds(time);
        last_ms = ms.unwrap_or(last_ms);
        let Some(input) = input(name) else { continue };
        let pixel = if input == Input::SwitchQuestionMarks { Some((0, 0)) } else { pixel(event) };
        let Some((ms, pixel)) = ms.zip(pixel) else {
            refuse!("line {line} is cut short or damaged: a click is TIME NAME (X Y)");
        };
        recording.push(ms, input, pixel)?;
    }
    recording.close(format!("line {}", last_line.max(lines(text).count())), last_ms);
    Ok(recording)
}

/// The result that a `Status` or an event states.
fn ending(word: &str) -> Option<Ending> {
    match word {
        "won" | "win" => Some(Ending::Won),
        "lost" | "loss" | "boom" => Some(Ending::Lost),
        _ => None,
    }
}

fn mode(text: &str) -> Mode {
    const OTHER_RULES: [&str; 5] =
        ["Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"];
    if let Some(key) = OTHER_RULES.into_iter().find(|key| is_on(text, key)) {
        return Mode::OtherRules(key);
    } else if !matches!(lower_case_setting(text, "Lives").as_str(), "" | "0" | "1" | "off") {
        return Mode::OtherRules("Lives");
    } else if lower_case_setting(text, "Level") == "marathon" {
        return Mode::OtherRules("marathon");
    }
    // Programs add words of their own, as in `Classic NG` and `Cheat (hinted)`.
    let name = lower_case_setting(text, "Mode");
    let has = |wanted| name.split(|c: char| !c.is_alphanumeric()).any(|word| word == wanted);
    match name.as_str() {
        "" | "classic" | "standard" | "density" | "win7" => Mode::Standard,
        _ if has("cheat") => Mode::Cheat,
        _ if has("upk") => Mode::KnownBoard,
        _ if has("lucky") => Mode::MinesMove,
        _ if has("ng") || has("noguess") || has("no") && has("guess") => Mode::NoGuess,
        _ => Mode::Unknown,
    }
}

fn is_on(text: &str, key: &str) -> bool {
    lower_case_setting(text, key) == "on"
}

/// Empty if the header does not have the key.
fn lower_case_setting(text: &str, key: &str) -> String {
    setting(text, key).map_or(String::new(), |(_, value)| value.to_ascii_lowercase())
}

/// The lines from the board's first row. Some programs write no `Board:` line before it.
fn after_header(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_marker = |line| value(line, "Board") == Some("");
    let mut lines =
        lines(text).skip_while(move |(_, line)| !is_marker(line) && !is_clean_row(line)).peekable();
    lines.next_if(|(_, line)| is_marker(line));
    lines
}

fn is_clean_row(line: &str) -> bool {
    line.trim().bytes().all(|byte| b"*0".contains(&byte))
}

/// A row with a wrong character still counts, so that the error can name it.
/// Some programs write no `Events:` line after the last.
fn is_row(line: &str) -> bool {
    let is_event = line.trim().split_once(' ').is_some_and(|(time, rest)| {
        milliseconds(time).is_some() && rest.trim_start().starts_with(char::is_alphabetic)
    });
    !line.contains(':') && !is_event
}

/// A value in the header, with its line.
fn setting<'a>(text: &'a str, key: &str) -> Option<(usize, &'a str)> {
    let mut header = lines(text).take_while(|(_, line)| !is_clean_row(line));
    header.find_map(|(number, line)| Some((number, value(line, key)?)))
}

fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn milliseconds(seconds: &str) -> Option<i64> {
    let seconds: f64 = seconds.replace(',', ".").parse().ok()?;
    (seconds.abs() < 1e9).then(|| (1000.0 * seconds).round() as i64)
}

/// `None` for a move of the mouse, and for the events that only say what the board did.
fn input(name: &str) -> Option<Input> {
    Some(match name.to_ascii_lowercase().as_str() {
        "lc" => Input::Down(Button::Left),
        "lr" => Input::Up(Button::Left),
        "rc" => Input::Down(Button::Right),
        "rr" => Input::Up(Button::Right),
        "mc" => Input::Down(Button::Middle),
        "mr" => Input::Up(Button::Middle),
        "sc" => Input::ShiftLeftDown,
        "mt" => Input::SwitchQuestionMarks,
        _ => return None,
    })
}

/// The column and row before the bracket are often missing, so the pixel in it is what counts.
fn pixel(event: &str) -> Option<(i64, i64)> {
    let (_, after_bracket) = event.split_once('(')?;
    let (inside, _) = after_bracket.split_once(')')?;
    let (x, y) = inside.trim().split_once(char::is_whitespace)?;
    Some((x.parse().ok()?, y.trim().parse().ok()?))
}
