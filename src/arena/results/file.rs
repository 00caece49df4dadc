//! Results files: a header line, then a JSON line for each game.

use std::fs::File;
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, bail, ensure};

use super::record::{Header, Record};
use super::scan::{End, Line, scan};
use super::tally::Tally;
use crate::files;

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
    fn read(&self, file: &File, ours: &Header, tally: &mut Tally) -> Result<(End, bool)> {
        let mut has_dropped = false;
        let end = scan(file, |line, _| {
            match line {
                Line::Header(found) => {
                    tally.join(found)?;
                    let bots = &found.bots;
                    ensure!(
                        *bots == ours.bots,
                        "its bots are {bots:?}, not {:?}. Give other bots another file",
                        ours.bots
                    );
                    let with = if found.review { "with" } else { "without" };
                    ensure!(found.review == ours.review, "it was made {with} --review");
                }
                Line::Game(_, record) if self.drops(record) => has_dropped = true,
                Line::Game(found, record) => {
                    tally.bots[record.bot].note_version(found.files.get(record.bot));
                    if self.seeds.contains(&record.seed) {
                        tally.add(record.bot, record)?;
                    }
                }
            }
            Ok(())
        })?;
        let old_commands = end.last_header.iter().flat_map(|header| &header.commands);
        for ((old, new), bot) in old_commands.zip(&ours.commands).zip(&tally.bots) {
            let has_games = bot.version.is_some();
            ensure!(
                old == new || !has_games || self.mix_versions,
                "in it, {} is {old:?}. Give the new command another file, or --mix-versions if it plays the same",
                bot.name
            );
        }
        for (bot, version) in tally.bots.iter_mut().zip(&ours.files) {
            if !self.mix_versions
                && let Some(file) = bot.file_changed_in(version)
            {
                bail!(
                    "{file} has changed since {} played the games in it. Give the new version a \
                     file of its own, or --mix-versions if it plays the same",
                    bot.name
                );
            }
            bot.note_version(Some(version));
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
        let is_regular = path.is_file() || !path.exists();
        let mut options = files::read_or_create();
        // On a file system without locks, appending keeps two runs from writing over each other.
        options.read(is_regular).append(cfg!(unix));
        if header.salt.is_some() {
            files::make_private(&mut options);
        }
        let file = files::open_locked(path, &mut options)?;
        let mut results = Self { file, path: path.into(), saved: None };
        let mut last_header = None;
        if is_regular {
            let (end, has_dropped) = resume.read(&results.file, header, tally)?;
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
        if last_header.as_ref() != Some(header) {
            results.append_header(header)?;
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
