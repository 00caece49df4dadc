//! Results files: a header line, then a JSON line for each game. A crash may cut the last line short.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::record::{FORMAT, Header, Record};
use super::tally::Tally;
use crate::files;
use crate::protocol::{BYTE_ORDER_MARK, Lines, is_utf16};

/// What a run does with the games that its file already has.
pub struct Resume {
    pub seeds: Range<u64>,
    pub replay_forfeits: bool,
    /// Go on even if a bot's files have changed.
    pub mix_versions: bool,
}

/// A results file that this process alone is appending to.
pub struct ResultsFile {
    file: File,
    path: PathBuf,
    /// `None` for a pipe or a device, from which no run can resume.
    pub saved: Option<SavedGames>,
}

/// How many of a run's games its file holds. Nothing is appended while this is locked.
pub type SavedGames = Arc<Mutex<u64>>;

impl Resume {
    fn drops(&self, record: &Record) -> bool {
        self.replay_forfeits && record.forfeit.is_some() && self.seeds.contains(&record.seed)
    }

    /// Adds the games of this run that `file` has to `tally`. Returns how the file ends, and whether
    /// it has games to drop.
    fn read(&self, file: &File, tally: &mut Tally) -> Result<(End, bool)> {
        let (mut has_dropped, mut places) = (false, Vec::new());
        let end = scan(file, |line, _| {
            match line {
                Line::Header(found) => {
                    tally.join(found)?;
                    let (bots, ours) = (found.own_bots(), tally.header.own_bots());
                    ensure!(
                        bots == ours,
                        "its bots are {bots:?}, not {ours:?}. Give other bots another file"
                    );
                    let with = if found.review { "with" } else { "without" };
                    ensure!(found.review == tally.header.review, "it was made {with} --review");
                    places = (0..found.bots.len()).map(|bot| tally.place_of(found, bot)).collect();
                    for (bot, &place) in places.iter().enumerate() {
                        if let (Some(place), Some(_)) = (place, found.revision(bot)) {
                            tally.bots[place].note_version(found.files.get(bot));
                        }
                    }
                }
                Line::Game(_, record) if self.drops(record) => has_dropped = true,
                Line::Game(found, record) => {
                    let Some(bot) = places[record.bot] else { return Ok(()) };
                    tally.bots[bot].note_version(found.files.get(record.bot));
                    if self.seeds.contains(&record.seed) {
                        tally.add(bot, record)?;
                    }
                }
            }
            Ok(())
        })?;
        self.compare_versions(end.last_header.as_ref(), tally)?;
        Ok((end, has_dropped))
    }

    /// A changed bot from `--bots` starts a new revision. Any other changed bot is an error.
    fn compare_versions(&self, last: Option<&Header>, tally: &mut Tally) -> Result<()> {
        let Tally { header, bots, .. } = tally;
        for (index, bot) in bots.iter_mut().enumerate() {
            let version = &header.files[index];
            let changed = bot.file_changed_in(version).filter(|_| !self.mix_versions);
            match (bot.revision, changed) {
                (Some(revision), Some(_)) => bot.start_revision(Some(revision.saturating_add(1))),
                (None, Some(file)) => bail!(
                    "{file} has changed since {} played the games in it. Give the new version a \
                     file of its own, or --mix-versions if it plays the same",
                    bot.name
                ),
                (_, None) => {}
            }
            // The bots of `--bot` come first, and are the same in every header.
            let old = last.and_then(|last| last.commands.get(index));
            if let (None, Some(_), Some(old)) = (bot.revision, &bot.version, old) {
                ensure!(
                    *old == header.commands[index] || self.mix_versions,
                    "in it, {} is {old:?}. Give the new command another file, or --mix-versions if it plays the same",
                    bot.name
                );
            }
            // This run tries again to start it.
            bot.failed_starts.clear();
            bot.note_version(Some(version));
            header.revisions[index] = bot.revision;
        }
        Ok(())
    }

    fn copy_kept_lines(&self, mut old: &File, fresh: &File) -> Result<()> {
        let mut fresh = BufWriter::new(fresh);
        old.rewind()?;
        scan(old, |line, bytes| match line {
            Line::Game(_, record) if self.drops(record) => Ok(()),
            _ => Ok(fresh.write_all(&[bytes.trim_ascii_end(), b"\n"].concat())?),
        })?;
        Ok(fresh.flush()?)
    }
}

impl ResultsFile {
    /// The salt of the file's first header, if it has a header. `open` reports any fault.
    pub fn salt_in(path: &Path) -> Option<Option<String>> {
        let mut lines = Lines::new(File::open(path.is_file().then_some(path)?).ok()?, LINE_BYTES);
        Some(Header::parse(lines.next().ok()??).ok()?.salt)
    }

    /// Opens or creates the file for a run, and counts the games of that run that it already has.
    /// A file that belongs to another run is refused untouched. A pipe or a device is only written.
    pub fn open(path: &Path, resume: &Resume, tally: &mut Tally) -> Result<Self> {
        let is_regular = path.is_file() || !path.exists();
        let mut options = files::read_or_create();
        // On a file system without locks, appending keeps two runs from writing over each other.
        options.read(is_regular).append(cfg!(unix));
        if tally.header.salt.is_some() {
            files::make_private(&mut options);
        }
        let file = files::open_locked(path, &mut options)?;
        let mut results = Self { file, path: path.into(), saved: None };
        let mut last_header = None;
        if is_regular {
            let (end, has_dropped) = resume.read(&results.file, tally)?;
            if has_dropped {
                let copy = |old: &File, fresh: &File| resume.copy_kept_lines(old, fresh);
                files::require_lock(&results.file)?;
                results.file = files::replace(path, results.file, false, copy)?;
            } else {
                // A last line that was cut short is removed, so that new lines can follow.
                if end.is_truncated {
                    results.file.set_len(end.whole_bytes)?;
                }
                results.file.seek(SeekFrom::End(0))?;
                if end.lacks_line_feed {
                    results.write(b"\n")?;
                }
            }
            results.saved = Some(Arc::new(Mutex::new(tally.games())));
            last_header = end.last_header;
        }
        if last_header.as_ref() != Some(&tally.header) {
            results.append_header(&tally.header)?;
        }
        Ok(results)
    }

    pub fn append_header(&self, header: &Header) -> Result<()> {
        self.write((serde_json::to_string(header)? + "\n").as_bytes())
    }

    pub fn append(&self, records: &[Record]) -> Result<()> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        let Some(saved) = &self.saved else { return self.write(&lines) };
        let mut saved = saved.lock().expect("nothing panics while it holds the lock");
        self.write(&lines)?;
        *saved += records.len() as u64;
        Ok(())
    }

    /// The I/O error is turned into text, because `main` would treat a broken pipe as a success.
    fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = (&self.file).write_all(bytes);
        written.map_err(|error| anyhow!("cannot write {}: {error}", self.path.display()))
    }
}

#[derive(Default)]
pub struct Merger {
    /// A tally for each game, such as beginner or expert, that the files have.
    pub levels: Vec<Tally>,
    /// Whether two versions of a bot count as two bots, even though they have the same name.
    pub splits_versions: bool,
}

impl Merger {
    /// Adds a file's games. Returns whether its last line was cut short, as by a kill, and left out.
    pub fn add(&mut self, source: impl Read) -> Result<bool> {
        let Self { levels, splits_versions } = self;
        // The last header's level, and the place of each of its bots in that level's tally.
        let (mut level, mut places) = (0, Vec::new());
        let end = scan(source, |line, _| match line {
            Line::Header(header) => {
                let header = if *splits_versions { &with_versions(header) } else { header };
                level = levels.iter().take_while(|tally| tally.header.game != header.game).count();
                if level == levels.len() {
                    levels.push(Tally::new(header));
                }
                let tally = &mut levels[level];
                header.bots.iter().for_each(|name| tally.enter(name));
                tally.join(header)?;
                places = (0..header.bots.len()).map(|bot| tally.place_of(header, bot)).collect();
                Ok(())
            }
            Line::Game(header, record) => {
                let Some(bot) = places[record.bot] else { return Ok(()) };
                levels[level].bots[bot].note_version(header.files.get(record.bot));
                levels[level].add(bot, record)
            }
        })?;
        ensure!(end.last_header.is_some() || end.is_truncated, "it is empty");
        Ok(end.is_truncated)
    }
}

/// Adds each bot's version to its name. For a bot without hashes, such as a built-in one, the release
/// of minewire stands for the version.
fn with_versions(header: &Header) -> Header {
    let mut renamed = header.clone();
    for (bot, name) in renamed.bots.iter_mut().enumerate() {
        match header.files.get(bot).and_then(|version| version.tag()) {
            Some(tag) => *name += &format!(" (version {tag})"),
            None => *name += &format!(" (release {})", header.engine),
        }
    }
    renamed
}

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
