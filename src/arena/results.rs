//! Results files: a header line, then a JSON line for each game.

use std::fs::File;
use std::io::{Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::review::Review;
use super::tally::Tally;
use crate::protocol::{BYTE_ORDER_MARK, Lines, UTF16_ADVICE, is_utf16};

const FORMAT: &str = "minewire-results";
const VERSION: u64 = 1;
/// Room for the replay of the longest game that can be reviewed.
const LINE_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The release that played, since the built-in bots get better.
    pub engine: String,
    pub game: String,
    pub salt: Option<String>,
    pub bots: Vec<String>,
    review: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub seed: u64,
    /// An index into the header's bots.
    pub bot: usize,
    pub won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
    pub moves: u64,
    pub nanoseconds: u64,
    /// A board that the bot never asked for is not saved, so a mistyped command spoils no file.
    #[serde(skip)]
    pub was_dealt: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
}

impl Header {
    pub fn new(game: String, salt: Option<String>, bots: Vec<String>, review: bool) -> Self {
        let engine = env!("CARGO_PKG_VERSION").into();
        Self { format: FORMAT.into(), version: VERSION, engine, game, salt, bots, review }
    }

    fn parse(line: &[u8]) -> Result<Self> {
        ensure!(!is_utf16(line), UTF16_ADVICE);
        let fields: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        ensure!(fields["format"] == FORMAT, "this is not the header of a results file");
        ensure!(
            fields["version"] == VERSION,
            "its version is {}, and this release reads {VERSION}: upgrade minewire",
            fields["version"]
        );
        Ok(serde_json::from_value(fields)?)
    }

    /// Refuses games on other boards than the tally's, and else notes who played them.
    fn join(&self, tally: &mut Tally) -> Result<()> {
        tally.releases.insert(self.engine.clone());
        ensure!(self.game == tally.game, "its rules are '{}', not '{}'", self.game, tally.game);
        let [ours, theirs] = [&self.salt, &tally.salt].map(|salt| salt.as_deref().unwrap_or(""));
        ensure!(ours == theirs, "its salt is '{ours}', not '{theirs}'");
        Ok(())
    }
}

/// A results file that this process alone is appending to.
pub struct ResultsFile {
    file: File,
    path: PathBuf,
}

impl ResultsFile {
    /// Opens or creates the file for a run, and counts the games among `seeds` that it already has.
    /// A file that belongs to another run is refused untouched.
    pub fn resume(
        path: &Path,
        header: &Header,
        seeds: &Range<u64>,
        tally: &mut Tally,
    ) -> Result<Self> {
        let mut resume = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            // Some network file systems have no locks, and that is no reason to stop.
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to it");
            }
            let end = scan(&file, |line| match line {
                Line::Header(found) => {
                    found.join(tally)?;
                    ensure!(
                        found.bots == header.bots,
                        "its bots are {:?}, not {:?}",
                        found.bots,
                        header.bots
                    );
                    ensure!(
                        found.review == header.review,
                        "it was made with{} --review",
                        if found.review { "" } else { "out" }
                    );
                    Ok(())
                }
                Line::Game(_, mut record) if seeds.contains(&record.seed) => {
                    tally.add(record.bot, &mut record)
                }
                Line::Game(..) => Ok(()),
            })?;
            if end.is_torn {
                file.set_len(end.whole_bytes)?;
            }
            if end.lacks_line_feed {
                file.write_all(b"\n")?;
            }
            if end.last_release.as_ref() != Some(&header.engine) {
                file.write_all((serde_json::to_string(header)? + "\n").as_bytes())?;
            }
            Ok(Self { file, path: path.into() })
        };
        resume().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn append(&mut self, records: &[Record]) -> Result<()> {
        let mut lines = Vec::new();
        for record in records.iter().filter(|record| record.was_dealt) {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        self.file.write_all(&lines).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Adds the games in a results file to `tally`, which the first file creates. Returns whether its
/// last line was cut short, as by a kill, and left out.
pub fn merge(source: impl Read, tally: &mut Option<Tally>) -> Result<bool> {
    let end = scan(source, |line| match line {
        Line::Header(header) => header.join(tally.get_or_insert_with(|| Tally::new(header))),
        Line::Game(bot, mut record) => {
            let tally = tally.as_mut().expect("a header comes first");
            let bot = tally.index_of(bot);
            tally.add(bot, &mut record)
        }
    })?;
    ensure!(end.last_release.is_some(), "it is empty");
    Ok(end.is_torn)
}

enum Line<'a> {
    Header(&'a Header),
    /// With its bot's name.
    Game(&'a str, Record),
}

#[derive(Default)]
struct End {
    /// From the last header, if there is one.
    last_release: Option<String>,
    whole_bytes: u64,
    is_torn: bool,
    lacks_line_feed: bool,
}

/// Reads every line. Headers may recur, so that files can be joined with `cat`.
fn scan(source: impl Read, mut visit: impl FnMut(Line) -> Result<()>) -> Result<End> {
    let (mut lines, mut end, mut header) =
        (Lines::new(source, LINE_BYTES), End::default(), None::<Header>);
    let mut number = 0;
    while lines.next()?.is_some() {
        number += 1;
        let raw = lines.raw();
        let text = raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(raw).trim_ascii();
        let visited = match (serde_json::from_slice::<Record>(text), &header) {
            _ if raw.len() > LINE_BYTES => bail!("line {number} is too long for a results file"),
            _ if text.is_empty() => Ok(()),
            (Ok(record), Some(header)) => match header.bots.get(record.bot) {
                Some(bot) => visit(Line::Game(bot, record)),
                None => bail!("line {number}: the header has no bot {}", record.bot),
            },
            (Ok(_), None) => bail!("line {number} is a game, but the header is missing"),
            (Err(fault), Some(_)) if fault.is_eof() && !raw.ends_with(b"\n") => {
                end.is_torn = true;
                break;
            }
            (Err(fault), Some(_)) if !String::from_utf8_lossy(text).contains(FORMAT) => {
                bail!("line {number} is no game: {fault}")
            }
            _ => Header::parse(text).and_then(|found| visit(Line::Header(header.insert(found)))),
        };
        visited.with_context(|| format!("line {number}"))?;
        end.whole_bytes += raw.len() as u64;
        end.lacks_line_feed = !raw.ends_with(b"\n");
    }
    Ok(End { last_release: header.map(|header| header.engine), ..end })
}
