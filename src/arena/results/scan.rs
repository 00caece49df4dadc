//! Reading a results file, which a kill or a crash may have cut short.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::record::{FORMAT, Header, Record};
use crate::protocol::{BYTE_ORDER_MARK, Lines, is_utf16};

/// Room for the replay of the longest game that can be reviewed.
const LINE_BYTES: usize = 256 << 20;

pub enum Line<'a> {
    Header(&'a Header),
    /// A game, and the last header above it.
    Game(&'a Header, &'a mut Record),
}

/// How a file ended.
#[derive(Default)]
pub struct End {
    pub last_header: Option<Header>,
    /// The length of the file without a line that was cut short.
    pub whole_bytes: u64,
    pub is_truncated: bool,
    pub lacks_line_feed: bool,
}

/// Visits every line, with its bytes. Headers may recur, so that files can be joined with `cat`.
pub fn scan(source: impl Read, mut visit: impl FnMut(Line, &[u8]) -> Result<()>) -> Result<End> {
    let (mut lines, mut end) = (Lines::new(source, LINE_BYTES), End::default());
    let mut number = 0;
    while lines.next()?.is_some() {
        number += 1;
        let raw = lines.raw();
        let text = raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(raw).trim_ascii();
        ensure!(raw.len() <= LINE_BYTES, "line {number} is too long for a results file");
        let visited = match (serde_json::from_slice::<Record>(text), &end.last_header) {
            (Ok(mut record), Some(header)) => {
                let bot = record.bot;
                ensure!(bot < header.bots.len(), "line {number}: the header has no bot {bot}");
                visit(Line::Game(header, &mut record), raw)
            }
            (Ok(_), None) => bail!("line {number} is a game, but the header is missing"),
            (Err(_), _) if text.is_empty() => Ok(()),
            (Err(_), header) if !raw.ends_with(b"\n") && is_truncated(text, header.is_some()) => {
                end.is_truncated = true;
                break;
            }
            (Err(_), _) if text.contains(&0) && !is_utf16(text) => {
                bail!("line {number} has NUL bytes, as a crash can leave: delete that line")
            }
            (Err(fault), Some(_)) if !String::from_utf8_lossy(text).contains(FORMAT) => {
                bail!("line {number} is not a game: {fault}")
            }
            // The only other kind of line is a header.
            (Err(_), _) => Header::parse(text)
                .and_then(|header| visit(Line::Header(end.last_header.insert(header)), raw)),
        };
        visited.with_context(|| format!("line {number}"))?;
        end.whole_bytes += raw.len() as u64;
        end.lacks_line_feed = !raw.ends_with(b"\n");
    }
    Ok(end)
}

/// Whether a last line is one of ours that was not finished. After a crash, a file system may have
/// put NULs where the rest should be.
fn is_truncated(line: &[u8], follows_header: bool) -> bool {
    let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let is_unfinished = match serde_json::from_slice::<serde::de::IgnoredAny>(written) {
        Ok(_) => written.len() < line.len(),
        Err(fault) => fault.is_eof(),
    };
    is_unfinished && (follows_header || Header::could_begin(written))
}
