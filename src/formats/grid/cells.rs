//! Finds a grid's cells by their place. A blank in a cell's place is a cell. Rules, frames and labels are not.
//!
//! Numbers that count along a whole edge can only be labels: a corner touches no cell that the number
//! beside it does not, so it cannot be the larger of the two. Only in a grid of bits can `0 1` be cells.

use std::ops::{Range, RangeInclusive};

use super::Options;
use super::meaning::is_cell;
use super::page::{Line, NO_BOARD, Page, is_blank, pieces};
use crate::board::{MAX_SIDE, Size};
use crate::error::{Result, error, excerpt, refuse};

const DELIMITERS: [char; 3] = [';', '\t', ','];
/// The token of a word that is no cell. That of a label such as `12` or `V3` is `LABELS` plus its number.
pub const WORD: char = char::REPLACEMENT_CHARACTER;
const LABELS: u32 = 0xf0000;
/// With fewer mines than this among blanks, it may be chance that they stand in every second column.
const FEWEST_TO_SHOW_PITCH: usize = 10;

/// One choice of what the cells of a grid are.
pub struct Cells {
    pub size: Size,
    /// Row by row, as tokens.
    pub marks: Vec<char>,
    pub lines: Vec<usize>,
    /// What to say of a row that ends early, if blanks had to fill one.
    pub short_row: Option<String>,
    /// Whether the blanks around the other cells were taken as cells, and whether a frame shows that they are.
    pub has_margin: bool,
    pub is_framed: bool,
    /// 0 if every line of dashes is a row, 1 if the misplaced ones are rules, and 2 if all are.
    pub dashes_dropped: u8,
}

/// A line's number, and the part of it that may hold cells.
type Row<'a> = (usize, &'a str);

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | ':')
}

/// What a word stands for: a blank, a digit, a mark in upper case, `m` for -1, `n` for -2, a label or `WORD`.
#[inline]
pub fn token(word: &str) -> char {
    if let &[byte @ b'#'..=b'~'] = word.as_bytes() {
        return byte.to_ascii_uppercase().into();
    }
    let word = word.trim().trim_matches(['"', '\'', '\u{fe0f}']).trim();
    let is_padded = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
    // NumPy and spreadsheets write whole numbers as `1.`, `1.0`, `1,0` or `1E+00`.
    let number = || word.replacen(',', ".", 1).parse::<f32>().ok().filter(|_| !is_padded);
    match word.chars().nth(1) {
        None => word.chars().next().map_or(' ', |only| only.to_ascii_uppercase()),
        // `render odds=on` shows a hidden cell as its chance of a mine.
        _ if word.ends_with('%') && word.starts_with('F') => 'F',
        _ if word.ends_with('%') => '?',
        _ if word.eq_ignore_ascii_case("false") => '0',
        _ if word.eq_ignore_ascii_case("true") => '1',
        _ => match number() {
            Some(-1.0) => 'm',
            Some(-2.0) => 'n',
            Some(digit @ 0.0..=9.0) if digit.fract() == 0.0 => char::from(b'0' + digit as u8),
            _ => {
                let digits = word.trim_start_matches(char::is_alphabetic);
                let label = digits.trim_matches(['(', ')', '.']).parse::<u16>().map(u32::from);
                label.ok().and_then(|label| char::from_u32(LABELS + label)).unwrap_or(WORD)
            }
        },
    }
}

/// Whether tokens go 0, 1, 2 or 1, 2, 3 or A, B, C. A narrow column has room for one character alone.
pub fn counts_up(labels: &[char]) -> bool {
    let is_number = |(&label, number): (&char, u32)| {
        label as u32 == LABELS + number
            || [Some(number), Some(number % 10)].contains(&label.to_digit(36))
    };
    [0, 1].into_iter().any(|first| labels.iter().zip(first..).all(is_number))
        || labels.iter().zip('A'..='Z').all(|(&label, letter)| label == letter)
}

fn counts(labels: &[char]) -> bool {
    counts_up(labels) || counts_up(&Vec::from_iter(labels.iter().rev().copied()))
}

fn is_bits(text: &str) -> bool {
    pieces(text).all(|piece| matches!(token(piece), '0' | '1'))
}

/// Whether a line is surely a rule, such as `+---+`. One of dashes alone may be a row.
fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| "=+~:".contains(c) || (matches!(c, '─'..='╿') && !is_bar(c));
    line.chars().all(|c| is_drawn(c) || is_bar(c) || is_padding(c) || c == '-')
        && line.contains(is_drawn)
}

fn is_dashes(line: &str) -> bool {
    line.chars().all(|c| is_bar(c) || is_padding(c) || "-_".contains(c))
        && (line.contains("--") || line.contains("__"))
}

impl Cells {
    /// Each choice that the lines allow, from the plainest.
    pub fn find(lines: &[Line], page: &Page, options: &Options) -> Result<Vec<Self>> {
        let all: Vec<_> = lines
            .iter()
            .map(|(line, text)| (*line, &**text))
            .filter(|(_, text)| !is_rule(text))
            .collect();
        let shape = |text: &str| (text.trim().chars().count(), text.matches(is_bar).count());
        let others = all.iter().filter(|(_, text)| !is_dashes(text) && !is_blank(text));
        let usual = others
            .map(|(_, text)| text)
            .min_by_key(|text| text.len() - text.trim().len())
            .map(|text| shape(text));
        let (mut choices, mut fault, mut kept) = (Vec::new(), None, 0);
        for dashes_dropped in 0..3 {
            let is_kept = |text| {
                !is_dashes(text) || dashes_dropped < 1 + u8::from(usual == Some(shape(text)))
            };
            let rows: Vec<_> = all.iter().copied().filter(|(_, text)| is_kept(text)).collect();
            if std::mem::replace(&mut kept, rows.len()) != rows.len() {
                match Self::in_rows(rows, page, options) {
                    Ok(found) => choices
                        .extend(found.into_iter().map(|cells| Self { dashes_dropped, ..cells })),
                    Err(error) => fault = Some(error),
                }
            }
        }
        if choices.is_empty() { Err(fault.unwrap_or(error!("{NO_BOARD}"))) } else { Ok(choices) }
    }

    /// The cells without the blanks around them, and then with those.
    fn in_rows(all: Vec<Row>, page: &Page, options: &Options) -> Result<Vec<Self>> {
        let (mut rows, blanks): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(_, text)| page.is_exact || !is_blank(text));
        // An array of cells has no labels.
        let is_array = page.is_exact && rows.first().is_some_and(|row| row.1.starts_with('|'));
        let labels = if is_array {
            Labels { widths: 0..=usize::MAX, has_rows: false }
        } else {
            remove_labels(&mut rows, options)?
        };
        let is_framed = remove_frame(&mut rows) || page.is_exact;
        let mut table = split(&rows, page.is_exact, options)?;
        // A Markdown table must have a rule below its first row, and that row is often left empty.
        let is_markdown = is_framed
            && blanks.is_empty()
            && rows.len() > 2
            && rows[1].0 == rows[0].0 + 2
            && rows[1..].windows(2).all(|pair| pair[1].0 == pair[0].0 + 1);
        let has_empty_header = is_markdown && table[0].iter().all(|&mark| mark == ' ');
        if has_empty_header && !table[1..].iter().any(|row| row.contains(&' ')) {
            rows.remove(0);
            table.remove(0);
        }
        for ((line, text), row) in rows.iter().zip(&table) {
            if let Some(at) = row.iter().position(|&mark| mark >= WORD) {
                let word = excerpt(pieces(text).find(|word| token(word) >= WORD).unwrap_or(text));
                refuse!("line {line}, cell {}: '{word}' is not a cell", at + 1);
            }
        }
        let is_filled = |mark: &char| *mark != ' ';
        let first = table.iter().filter_map(|row| row.iter().position(is_filled)).min();
        let last = table.iter().filter_map(|row| row.iter().rposition(is_filled)).max();
        let Some((first, last)) = first.zip(last) else { refuse!("{NO_BOARD}") };
        let has_blanks =
            table.iter().any(|row| row.get(first..=last).is_none_or(|row| row.contains(&' ')));
        let has_zeros = table.iter().any(|row| row.contains(&'0'));

        // Between all rows, blank lines or rules are only spacing.
        let (top, bottom) = (rows[0].0, rows[rows.len() - 1].0);
        let gaps = || rows.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let mut inside: Vec<_> =
            blanks.iter().map(|row| row.0).filter(|line| (top..bottom).contains(line)).collect();
        let is_spaced = gaps().min() == gaps().max()
            && !(options.mines.is_none() && one_mark(&table) && !inside.is_empty());
        if is_spaced || (is_markdown && !has_empty_header) {
            inside.clear();
        } else if (!has_blanks
            && blanks.iter().any(|(line, text)| inside.contains(line) && text.is_empty()))
            || has_zeros
            || is_framed
            || rows.len() + inside.len() <= bottom - top
        {
            let pair = rows.windows(2).find(|pair| Some(pair[1].0 - pair[0].0) != gaps().min());
            let line = pair.map_or(top, |pair| pair[0].0) + 1;
            refuse!("line {line} is blank or a rule, inside the grid: give one board");
        }
        let make = |columns: Range<usize>, blank_lines: &[usize], has_margin| {
            let mut numbered: Vec<_> =
                rows.iter().map(|row| row.0).zip(table.iter().map(Vec::as_slice)).collect();
            numbered.extend(blank_lines.iter().map(|&line| (line, &[][..])));
            numbered.sort_by_key(|row| row.0);
            let (size, mut marks) = (Size::new(columns.len(), numbered.len())?, Vec::new());
            page.check_titles(size.width())?;
            for (index, (_, row)) in numbered.iter().enumerate() {
                marks.extend(row.iter().take(columns.end).skip(columns.start));
                marks.resize((index + 1) * size.width(), ' ');
            }
            let short_row =
                numbered.iter().find(|(_, row)| row.len() <= last).map(|(line, row)| {
                    let (full, _) =
                        numbered.iter().find(|(_, row)| row.len() > last).unwrap_or(&numbered[0]);
                    let (found, width) = (row.len().saturating_sub(first), last + 1 - first);
                    format!("line {line} has {found} cells, but line {full} has {width}")
                });
            let lines = numbered.iter().map(|row| row.0).collect();
            Ok(Self { size, marks, lines, short_row, has_margin, is_framed, dashes_dropped: 0 })
        };
        let mut choices = vec![make(first..last + 1, &inside, false)?];
        // An empty line may be a row of blanks that an editor has trimmed.
        let is_margin = |(line, text): &&Row| {
            !is_framed
                && !labels.has_rows
                && !(top..bottom).contains(line)
                && (has_blanks || !text.is_empty())
        };
        let outside: Vec<_> = blanks.iter().filter(is_margin).map(|row| row.0).collect();
        let (&fewest, &most) = (labels.widths.start(), labels.widths.end());
        let width = table.iter().map(Vec::len).fold(fewest, usize::max).min(most).max(last + 1);
        if !has_zeros && (width > last + 1 - first || !outside.is_empty()) {
            choices.extend(make(0..width, &[inside, outside].concat(), true).ok());
        }
        let found = choices[0].size.width();
        choices.retain(|cells| labels.widths.contains(&cells.size.width()));
        if choices.is_empty() {
            refuse!("it has labels for {most} columns, but its rows have {found} cells");
        }
        Ok(choices)
    }
}

struct Labels {
    /// The widths that the columns' labels allow.
    widths: RangeInclusive<usize>,
    has_rows: bool,
}

fn remove_labels(rows: &mut Vec<Row>, options: &Options) -> Result<Labels> {
    let tokens = |text: &str| pieces(text).take(2 * MAX_SIDE).map(token).collect::<Vec<_>>();
    let (all_bits, is_tall) = (rows.iter().all(|(_, text)| is_bits(text)), rows.len() > 9);
    let header_in = |text: &str| match &tokens(text)[..] {
        // `10` may be the label of a row of blanks.
        [_, _]
            if all_bits
                || (is_tall && ["10", "12", "21"].iter().any(|label| text.contains(label))) =>
        {
            None
        }
        labels @ [_, _, ..] if counts_up(labels) => Some(labels.to_vec()),
        [corner, labels @ ..] if labels.len() > 1 + usize::from(is_cell(*corner)) => {
            (!corner.is_ascii_digit() && counts_up(labels)).then(|| labels.to_vec())
        }
        _ => None,
    };
    let mut header = None;
    if let [(line, first), (_, second), ..] = rows[..] {
        let doubt = |what| {
            Err(error!(BadArgument / AmbiguousGrid, "line {line} could be {what}: delete it"))
        };
        // Above the units of ten or more labels, there may be a line of tens.
        let units = header_in(second).filter(|units| units.len() > 9 && rows.len() > 2);
        // pandas labels columns from 0. It leaves the corner empty if it labels the rows too.
        let pandas = first
            .strip_prefix(DELIMITERS)
            .filter(|_| is_bits(first) && second.starts_with('0'))
            .map(tokens);
        let removed = 1 + usize::from(units.is_some());
        header = units.or(header_in(first)).or(pandas.filter(|labels| counts_up(labels)));
        let below = tokens(second);
        match (&header, first.trim_matches(is_padding)) {
            (Some(labels), _)
                if rows.len() == 2
                    && below.len() == labels.len()
                    && [labels[0], below[0]] == ['0', '1'] =>
            {
                return doubt("labels, and then the first column could be labels too");
            }
            (Some(_), _)
                if first.starts_with('|')
                    && second.contains("| - |")
                    && below.iter().all(|&mark| mark == '-') =>
            {
                return doubt("labels above a table's rule, or above a row");
            }
            (Some(_), _) => drop(rows.drain(..removed)),
            _ if options.settles_doubts || !all_bits => {}
            (_, "0,1" | "0;1" | "0\t1") => return doubt("column labels"),
            (_, "0") => return doubt("the label of the only column"),
            _ => {}
        }
    }
    if let [_, .., (_, last)] = rows[..]
        && let Some(footer) = header_in(last)
    {
        header = Some(footer);
        rows.pop();
    }
    let (columns, mut row_labels) = (header.as_ref().map(Vec::len), None);
    for (is_left, is_glued) in [(true, false), (true, true), (false, false), (false, true)] {
        let may_count = |label| token(label).is_ascii_alphanumeric() || token(label) > WORD;
        let cut_row =
            |&(_, text)| cut_label(text, is_left, is_glued).filter(|cut| may_count(cut.0));
        let cut: Option<Vec<_>> = rows.iter().map(cut_row).collect();
        let (Some(cut), Some(&(_, first))) = (cut, rows.first()) else { continue };
        let edge = Vec::from_iter(cut.iter().map(|(label, _)| token(label)));
        if !row_labels.as_ref().map_or(counts(&edge), |labels| *labels == edge) {
            continue;
        }
        let words = tokens(first);
        // The outer words of rows with blanks need not be in one column.
        let is_straight = row_labels.is_some()
            || [0, 1].iter().any(|ends| {
                let place = |((_, text), (label, _)): (&Row, &(&str, &str))| {
                    let start = if is_left { text.find(label) } else { text.rfind(label) };
                    start.map(|start| text[..start].chars().count() + ends * label.len())
                };
                rows.iter().zip(&cut).map(place).all(|at| at == place((&rows[0], &cut[0])))
            });
        let is_set_apart = columns.is_some_and(|columns| words.len() > columns)
            || (is_left
                && (1..=2).contains(&first.matches(is_bar).count())
                && words.len() > 3
                && cut[0].1.trim().starts_with(is_bar))
            || (!is_glued && words.len() == 2 && words[1] >= WORD);
        let may_be_bits = matches!(edge[..], ['0', '1'] | ['1', '0'])
            && cut.iter().all(|(_, rest)| is_bits(rest));
        if is_straight && (is_set_apart || (edge.len() > 1 && !may_be_bits)) {
            rows.iter_mut().zip(cut).for_each(|(row, (_, rest))| row.1 = rest);
            row_labels = Some(edge);
        }
    }
    let has_rows = row_labels.is_some();
    // The label 0 may stand above the rows' labels.
    let has_corner = has_rows && header.is_some_and(|header| header[0] == '0');
    let widths =
        columns.map_or(0..=usize::MAX, |columns| columns - usize::from(has_corner)..=columns);
    Ok(Labels { widths, has_rows })
}

/// The outer word of a row, or its outer character, and the rest of the row without one separator.
fn cut_label(text: &str, is_left: bool, is_glued: bool) -> Option<(&str, &str)> {
    let separates = |c| is_padding(c) || is_bar(c);
    let inner = text.trim_matches(separates);
    let word =
        if is_left { inner.split(separates).next() } else { inner.rsplit(separates).next() }?;
    let label = match (is_glued, word.len()) {
        (_, 0) | (true, 1) => return None,
        (true, _) if is_left => word.get(..1)?,
        (true, length) => word.get(length - 1..)?,
        (false, _) => word,
    };
    if is_left {
        let rest = text.trim_start_matches(separates).strip_prefix(label)?;
        return Some((label, rest.strip_prefix(is_padding).unwrap_or(rest)));
    }
    let rest = text.trim_end_matches(separates).strip_suffix(label)?;
    Some((label, rest.strip_suffix(is_padding).unwrap_or(rest)))
}

/// Removes the bars on each side. Returns whether there were some on both.
fn remove_frame(rows: &mut [Row]) -> bool {
    let all = |test: &dyn Fn(&str) -> bool| rows.iter().all(|(_, text)| test(text));
    // Where bars divide the cells too, a space outside the last bar may be a blank cell.
    let is_divided = !all(&|text| text.matches(is_bar).nth(2).is_none());
    let has_right = all(&|text| if is_divided { text } else { text.trim_end() }.ends_with(is_bar));
    let has_left = all(&|text| {
        if is_divided && !has_right { text } else { text.trim_start() }.starts_with(is_bar)
    });
    for (_, text) in rows {
        if has_left {
            *text = text.split_once(is_bar).map_or(text, |(_, rest)| rest);
        }
        if has_right {
            *text = text.rsplit_once(is_bar).map_or(text, |(rest, _)| rest);
        }
    }
    has_left && has_right
}

/// Whether a table has only blanks and one mark, which can only be mines.
fn one_mark(table: &[Vec<char>]) -> bool {
    let mut marks = table.iter().flatten().filter(|&&mark| mark != ' ');
    marks.next().is_some_and(|first| "*#MX@9m".contains(*first) && marks.all(|mark| mark == first))
}

/// Each row's tokens, with blanks in their places.
fn split(rows: &[Row], is_exact: bool, options: &Options) -> Result<Vec<Vec<char>>> {
    if let Some((line, _)) = rows.iter().find(|(_, text)| text.len() > 64 * MAX_SIDE) {
        refuse!(LimitExceeded, "line {line} is too long for a row of at most {MAX_SIDE} cells");
    }
    let texts = || rows.iter().map(|row| row.1);
    // A comma beside semicolons or tabs is a decimal mark. A tab after a comma is only white space.
    let divides = |&delimiter: &char| {
        let is_inside = |text: &str| {
            text.trim_matches(is_padding).contains(delimiter)
                && !(delimiter == '\t' && text.contains(",\t"))
        };
        texts().any(is_inside)
            || texts().all(|text| {
                text.contains(delimiter) && text.split(delimiter).all(|field| token(field) < WORD)
            })
    };
    let fields = |(line, text): &Row, delimiter: char| {
        let text = text.trim_end_matches(|c| c == ';' && delimiter != ';');
        let (mut csv, mut record) = (csv::ReaderBuilder::new(), csv::StringRecord::new());
        csv.has_headers(false).delimiter(delimiter as u8);
        let mut reader = csv.from_reader(text.as_bytes());
        reader.read_record(&mut record).map_err(|cause| error!("line {line}: {cause}"))?;
        Ok(record.iter().map(token).collect())
    };
    if texts().any(|text| text.contains(is_bar)) {
        return Ok(texts().map(|text| text.split(is_bar).map(token).collect()).collect());
    }
    match (DELIMITERS.into_iter().find(divides), rows) {
        (Some(';'), [(_, text)]) if text.contains(',') && !options.settles_doubts => {
            refuse!(
                BadArgument / AmbiguousGrid,
                "it could be rows with ; between them, or one row with decimal commas"
            )
        }
        (Some(delimiter), _) => rows.iter().map(|row| fields(row, delimiter)).collect(),
        (None, _) => split_aligned(rows, is_exact, options.mines.is_none()),
    }
}

/// The same for rows without a delimiter. Their cells stand a *pitch* apart, which is 1 in `..*`.
fn split_aligned(rows: &[Row], is_exact: bool, is_board: bool) -> Result<Vec<Vec<char>>> {
    let words =
        || rows.iter().flat_map(|(_, text)| text.split(is_padding)).filter(|word| word.len() > 1);
    let is_one_word = rows
        .iter()
        .all(|(_, text)| !is_blank(text) && !text.trim_matches(is_padding).contains(is_padding));
    // A long word that is one cell, such as `True` or `1.0`, shows that no word is a run of cells.
    let is_long_cell =
        |word: &str| word.chars().count() > 2 + usize::from(is_one_word) && is_cell(token(word));
    let is_packed =
        (is_one_word || words().any(|word| token(word) >= WORD)) && !words().any(is_long_cell);
    // Each row's tokens, and the columns at which they end.
    let place = |(_, text): &Row| -> (Vec<char>, Vec<u32>) {
        if is_packed {
            let marks = text.chars().zip(0..).filter(|&(c, _)| !is_padding(c));
            return marks.map(|(c, end)| (token(c.encode_utf8(&mut [0; 4])), end)).unzip();
        }
        let pieces = text.split_inclusive(is_padding).scan(0, |end, piece| {
            let (start, word) = (*end, piece.trim_end_matches(is_padding));
            *end += piece.chars().count() as u32;
            Some((word, start + word.chars().count() as u32))
        });
        pieces
            .filter(|(word, _)| !word.is_empty())
            .map(|(word, end)| (token(word), end - 1))
            .unzip()
    };
    let (in_order, ends): (Vec<_>, Vec<_>) = rows.iter().map(place).unzip();
    let first = ends.iter().flatten().copied().next().unwrap_or(0);
    let divisor =
        |pitch, end: &u32| if pitch == 1 { 1 } else { common_divisor(end.abs_diff(first), pitch) };
    let find_pitch = || ends.iter().flatten().fold(0, divisor);
    let is_even = in_order.iter().all(|row| row.len() == in_order[0].len());
    // A paste often loses the indentation of its first line.
    let is_cut = first == 0
        && ends.len() > 2
        && ends[1][..].first() > Some(&0)
        && ends[2..].iter().all(|row| *row == ends[1]);
    let pitch = if is_board && one_mark(&in_order) {
        let pitch = if is_exact { 1 } else { find_pitch() };
        if pitch != 1 && ends.iter().flatten().count() < FEWEST_TO_SHOW_PITCH {
            refuse!(
                BadArgument / AmbiguousGrid,
                "its blanks do not show how wide a cell is: write . in safe cells"
            );
        }
        pitch
    } else if in_order.iter().any(|row| row.contains(&'0') || is_board && row.contains(&'.'))
        && !(is_packed && words().count() > rows.len())
        || is_even && !is_exact && (is_cut || !is_packed && find_pitch() == 1)
    {
        // No blank is a cell, so the rows need not line up.
        return Ok(in_order);
    } else {
        find_pitch()
    };
    let (pitch, mut table) = (pitch.max(1) as usize, Vec::new());
    for ((_, text), (marks, ends)) in rows.iter().zip(in_order.into_iter().zip(ends)) {
        let mut row =
            vec![' '; text.chars().count().saturating_sub(first as usize % pitch).div_ceil(pitch)];
        ends.into_iter().zip(marks).for_each(|(end, mark)| row[end as usize / pitch] = mark);
        table.push(row);
    }
    Ok(table)
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
