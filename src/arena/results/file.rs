//! Results files: a header line, then a JSON line for each game.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::record::{Header, Record};
use super::scan::{End, Line, scan};
use super::tally::Tally;
use crate::files;

/// How a run takes up the games that its file already has.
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
    is_regular: bool,
    saved: SavedGames,
}

/// How many of a run's games its file holds. Nothing is appended while this is locked.
pub type SavedGames = Arc<Mutex<u64>>;

impl Resume {
    fn drops(&self, record: &Record) -> bool {
        self.replay_forfeits && record.forfeit.is_some() && self.seeds.contains(&record.seed)
    }

    /// Adds the games of this run that `file` has to `tally`. Returns how the file ends, and whether
    /// it has games to drop.
    fn read(&self, file: &File, ours: &Header, tally: &mut Tally) -> Result<(End, bool)> {
        let mut has_dropped = false;
        let end = scan(file, |line, _| match line {
            Line::Header(found) => {
                tally.join(found)?;
                ensure!(
                    found.bots == ours.bots,
                    "its bots are {:?}, not {:?}",
                    found.bots,
                    ours.bots
                );
                let with = if found.review { "with" } else { "without" };
                ensure!(found.review == ours.review, "it was made {with} --review");
                Ok(())
            }
            Line::Game(_, record) if self.drops(record) => {
                has_dropped = true;
                Ok(())
            }
            Line::Game(found, record) => {
                tally.note_version(record.bot, found.files.get(record.bot));
                match self.seeds.contains(&record.seed) {
                    true => tally.add(record.bot, record),
                    false => Ok(()),
                }
            }
        })?;
        let commands_then = end.last_header.iter().flat_map(|header| &header.commands);
        for ((then, now), name) in commands_then.zip(&ours.commands).zip(&ours.bots) {
            let has_games = tally
                .bots
                .iter()
                .any(|standing| standing.name == *name && standing.version.is_some());
            ensure!(
                then == now || !has_games || self.mix_versions,
                "in it, {name} is {then:?}. Give the new command another file, or --mix-versions if it plays the same"
            );
        }
        for (bot, now) in ours.files.iter().enumerate() {
            let standing = &tally.bots[bot];
            let changed = standing.version.as_ref().and_then(|then| then.changed_in(now));
            if let Some(file) = changed.filter(|_| !self.mix_versions) {
                bail!(
                    "{file} has changed since {} played the games in it. Give the new version a \
                     file of its own, or --mix-versions if it plays the same",
                    standing.name
                );
            }
            tally.note_version(bot, Some(now));
        }
        Ok((end, has_dropped))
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
    /// Opens or creates the file for a run, and counts the games of that run that it already has.
    /// A file that belongs to another run is refused untouched. A pipe or a device is only written.
    pub fn open(path: &Path, header: &Header, resume: &Resume, tally: &mut Tally) -> Result<Self> {
        let mut open = || {
            let is_regular = path.is_file() || !path.exists();
            let file = File::options()
                .read(is_regular)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            let results = Self { file, path: path.into(), is_regular, saved: Arc::default() };
            let (mut results, last_header) = match is_regular {
                true => results.take_up(header, resume, tally)?,
                false => (results, None),
            };
            if last_header.as_ref() != Some(header) {
                results.write((serde_json::to_string(header)? + "\n").as_bytes())?;
            }
            results.saved = Arc::new(Mutex::new(tally.games()));
            anyhow::Ok(results)
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// `None` for a pipe or a device, from which no run can resume.
    pub fn saved_games(&self) -> Option<SavedGames> {
        self.is_regular.then(|| self.saved.clone())
    }

    pub fn append(&self, records: &[Record]) -> Result<()> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        let mut saved = self.saved.lock().expect("nothing panics while it holds the lock");
        self.write(&lines)?;
        *saved += records.len() as u64;
        Ok(())
    }

    /// Reads the file, readies its end for more lines, and returns its last header.
    fn take_up(
        mut self,
        ours: &Header,
        resume: &Resume,
        tally: &mut Tally,
    ) -> Result<(Self, Option<Header>)> {
        files::lock(&self.file)?;
        let (end, has_dropped) = resume.read(&self.file, ours, tally)?;
        if has_dropped {
            self.file = files::replace(&self.path, self.file, |old, fresh| {
                resume.copy_kept_lines(old, fresh)
            })?;
        } else {
            self.file.set_len(end.whole_bytes)?;
            self.file.seek(std::io::SeekFrom::End(0))?;
            if end.lacks_line_feed {
                self.write(b"\n")?;
            }
        }
        Ok((self, end.last_header))
    }

    /// The cause is made text, so that a broken pipe here is not taken for a closed standard output.
    fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = (&self.file).write_all(bytes);
        written.map_err(|error| anyhow!("cannot write {}: {error}", self.path.display()))
    }
}
