//! The folder in which engines report to `check --run`. An environment variable names it.
//!
//! Each engine writes a transcript of its own, so engines that run at once cannot mix their lines.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::record::Record;
use crate::error;
use crate::protocol::{Host, Line, Reply};

pub const VARIABLE: &str = "MINEWIRE_CHECK";

/// The seeds that `new` commands are to get, one on each line.
const SEEDS: &str = "seeds";
/// Logs, which get an entry for each seed that is used and for each engine that reports.
const SEEDS_USED: &str = "seeds-used";
const ENGINES: &str = "engines";
/// Every engine that is running has a shared lock on this file.
const RUNNING: &str = "running";
/// This file exists if an engine started while another was running.
const OVERLAP: &str = "overlap";

/// The transcript of the engine with this number, and the games that it began with.
fn files_of(folder: &Path, engine: usize) -> [PathBuf; 2] {
    ["txt", "games"].map(|extension| folder.join(format!("{engine}.{extension}")))
}

/// The end that `check` holds.
pub struct Inbox(TempDir);

/// What one engine reported.
pub struct Delivery {
    /// The lines that rebuild the games that it got from its session file.
    pub first_games: Vec<String>,
    pub transcript: Vec<u8>,
    /// For each game that its `new` commands began, how many began before it in all engines.
    pub ranks: Vec<usize>,
}

impl Inbox {
    pub fn new(seeds: &[String]) -> Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        fs::write(folder.path().join(SEEDS), seeds.join("\n"))?;
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// How much has been reported so far.
    pub fn bytes(&self) -> u64 {
        let entries = self.path().read_dir().into_iter().flatten().flatten();
        // On Windows, an entry's own metadata lags behind a file that is being written.
        entries.flat_map(|entry| entry.path().metadata()).map(|metadata| metadata.len()).sum()
    }

    pub fn had_overlap(&self) -> bool {
        self.path().join(OVERLAP).exists()
    }

    /// The reports, in the order in which the engines got their first commands.
    pub fn deliveries(&self) -> Result<Vec<Delivery>> {
        let mut deliveries = Vec::new();
        for engine in 0..Log::lock(&self.path().join(ENGINES))?.len()? {
            let [transcript, games] = files_of(self.path(), engine);
            let first_games = fs::read_to_string(games)?.lines().map(String::from).collect();
            let transcript = fs::read(transcript)?;
            deliveries.push(Delivery { first_games, transcript, ranks: Vec::new() });
        }
        for (rank, engine) in
            Log::lock(&self.path().join(SEEDS_USED))?.read()?.into_iter().enumerate()
        {
            deliveries.get_mut(engine).context("an engine is missing")?.ranks.push(rank);
        }
        Ok(deliveries)
    }
}

/// The end that an engine holds.
pub struct Reporter {
    folder: PathBuf,
    seeds: Vec<String>,
    /// The engine's number and transcript. They date from its first command, because a program can
    /// order its commands, but not the moments at which its engines start.
    report: Option<(usize, Record)>,
    _running: File,
}

impl Reporter {
    /// `None` unless we run under `check --run`.
    pub fn connect() -> Result<Option<Self>> {
        let folder = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
        let reporter = folder.map(|folder| Self::open(folder.into())).transpose();
        reporter.with_context(|| format!("cannot report to the folder that {VARIABLE} names"))
    }

    fn open(folder: PathBuf) -> Result<Self> {
        let seeds = fs::read_to_string(folder.join(SEEDS))?.lines().map(String::from).collect();
        let _turn = Log::lock(&folder.join(ENGINES))?;
        if open(&folder.join(RUNNING))?.try_lock().is_err() {
            fs::write(folder.join(OVERLAP), "")?;
        }
        let running = open(&folder.join(RUNNING))?;
        running.lock_shared()?;
        Ok(Self { folder, seeds, report: None, _running: running })
    }

    /// Runs a line, and adds it to the report.
    pub fn run(
        &mut self,
        line: &[u8],
        request: &Line,
        host: &mut Host,
    ) -> Result<error::Result<Reply>> {
        let (engine, record) = match &mut self.report {
            Some(report) => report,
            None => self.report.insert(begin_report(&self.folder, host)?),
        };
        let reply = if request.words().is_ok_and(|words| words.syntax.name() == "new") {
            // A `new` with its own seed uses one up too, since the file has a seed for every `new`.
            let used = Log::lock(&self.folder.join(SEEDS_USED))?;
            host.engine().set_next_seed(self.seeds.get(used.len()?).cloned());
            let reply = host.run(request);
            if reply.is_ok() {
                used.add(*engine)?;
            }
            reply
        } else {
            host.run(request)
        };
        record.add(line, request, &reply, host);
        Ok(reply)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.report.as_mut().map_or(Ok(()), |(_, record)| record.flush())
    }
}

fn begin_report(folder: &Path, host: &mut Host) -> Result<(usize, Record)> {
    let engines = Log::lock(&folder.join(ENGINES))?;
    let engine = engines.len()?;
    let [transcript, games] = files_of(folder, engine);
    fs::write(games, host.engine().save_all().join("\n"))?;
    let record = Record::in_new_file(transcript)?;
    engines.add(engine)?;
    Ok((engine, record))
}

/// A list of engines' numbers that processes share. It holds its file's lock while it lives.
struct Log(File);

impl Log {
    fn lock(path: &Path) -> Result<Self> {
        let file = open(path)?;
        file.lock()?;
        Ok(Self(file))
    }

    fn len(&self) -> Result<usize> {
        Ok(self.0.metadata()?.len() as usize / size_of::<u32>())
    }

    fn add(mut self, engine: usize) -> Result<()> {
        Ok(self.0.write_all(&u32::try_from(engine)?.to_le_bytes())?)
    }

    fn read(mut self) -> Result<Vec<usize>> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().map(|&entry| u32::from_le_bytes(entry) as usize).collect())
    }
}

fn open(path: &Path) -> Result<File> {
    Ok(File::options().read(true).append(true).create(true).open(path)?)
}
