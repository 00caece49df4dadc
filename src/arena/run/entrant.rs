//! A bot as `--bot` or `--bots` gives it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::results::Version;
use crate::process::{self, Jail, Process};
use crate::protocol::LIMITS;

/// The file that starts the bot in a folder.
const RUN: &str = "run";
const OWN_CHANGES: &str = ".minewire";

#[derive(Clone)]
pub struct Entrant {
    /// It has only characters that are safe in the name of a file.
    pub name: Option<String>,
    /// A command line, or `builtin:` and a name.
    pub command: String,
    /// Under `--bots`, the folder that the bot runs in.
    pub folder: Option<PathBuf>,
    pub jail: Option<Arc<Jail>>,
}

impl From<&str> for Entrant {
    /// `NAME=COMMAND`, or just a command, which may have `=` in its later words.
    fn from(text: &str) -> Self {
        let is_name = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c))
        };
        let (name, command) = text.split_once('=').filter(|(name, _)| is_name(name)).unzip();
        let (name, command) = (name.map(String::from), command.unwrap_or(text).into());
        Self { name, command, folder: None, jail: None }
    }
}

impl Entrant {
    /// A bot for each folder inside `parent`, in the order of their names.
    pub fn all_in(parent: &Path) -> Result<Vec<Self>> {
        let mut bots = Vec::new();
        for entry in parent.read_dir()? {
            let (folder, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let name = name.to_string_lossy().replace(char::is_control, " ");
            // Tools leave folders such as `.git`, `__MACOSX` and `__pycache__` behind.
            if folder.is_dir() && !name.starts_with('.') && !name.starts_with("__") {
                let folder = Some(std::path::absolute(folder)?);
                let command = format!("./{RUN}");
                bots.push(Self { name: Some(name), command, folder, jail: None });
            }
        }
        ensure!(!bots.is_empty(), "it has no folders: give each bot one, with a file named {RUN}");
        bots.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(bots)
    }

    pub fn start(&self, log: Option<File>) -> Result<Process> {
        let start = |command| {
            Process::start_in(self.jail.as_deref(), command, Some("1"), LIMITS.line_bytes, log)
        };
        let Some(folder) = &self.folder else { return start(process::command(&self.command)?) };
        let run =
            run_file(folder).with_context(|| format!("its folder has no file named {RUN}"))?;
        let first_line = first_line(&run);
        // Unix would take the carriage return for a part of the interpreter's name.
        ensure!(
            !(first_line.starts_with("#!") && first_line.ends_with("\r\n")),
            "its {RUN} file has Windows line endings, and must be saved with LF"
        );
        ensure!(
            !first_line.starts_with('\u{feff}'),
            "its {RUN} file begins with a byte-order mark, which hides the #! line. Save it as UTF-8 without BOM"
        );
        let mut command = Command::new(&run);
        command.current_dir(folder);
        start(command).map_err(|error| match error.downcast_ref::<io::Error>() {
            Some(cause) => {
                anyhow!("its {RUN} file cannot be started: {}", diagnose(&first_line, cause))
            }
            None => error,
        })
    }

    /// Its files as they were handed in, and so without what the bot itself has changed.
    pub fn version(&self) -> Version {
        let now = self.files();
        let read = |path| serde_json::from_slice::<[Version; 2]>(&fs::read(path).ok()?).ok();
        match self.own_changes().and_then(read) {
            Some([handed_in, left_by_bot]) if left_by_bot == now => handed_in,
            _ => now,
        }
    }

    /// Notes what the bot has changed in its folder while it ran, so that this makes no new version.
    /// Without the note, the bot would only play its boards again.
    pub fn note_own_changes(&self, handed_in: &Version) -> io::Result<()> {
        let Some(path) = self.own_changes() else { return Ok(()) };
        let now = self.files();
        if now != *handed_in {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, serde_json::to_vec(&[handed_in, &now])?)?;
        }
        Ok(())
    }

    /// It is beside the folders and not in a results file, because the runs of all levels share it.
    fn own_changes(&self) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        Some(folder.with_file_name(OWN_CHANGES).join(folder.file_name()?))
    }

    fn files(&self) -> Version {
        match &self.folder {
            Some(folder) => Version::of_folder(folder, &run_file(folder).unwrap_or_default()),
            None => Version::of_command(&self.command),
        }
    }

    /// The start of the names of its logs and transcripts. `index` is its place among the bots.
    pub fn file_stem(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("bot{}", index + 1))
    }

    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.command)
    }
}

/// On Windows the file's name needs an ending, as in `run.cmd`.
fn run_file(folder: &Path) -> Option<PathBuf> {
    let run = folder.join(RUN);
    which::which(&run).ok().or(run.is_file().then_some(run))
}

/// It is empty if the file cannot be read as text.
fn first_line(path: &Path) -> String {
    let mut line = String::new();
    let _ = File::open(path).and_then(|file| BufReader::new(file.take(200)).read_line(&mut line));
    line
}

/// The system's own words mislead here. It says "No such file" when the script's interpreter is missing.
fn diagnose(first_line: &str, error: &io::Error) -> String {
    match (error.kind(), first_line.strip_prefix("#!")) {
        (io::ErrorKind::PermissionDenied, _) => {
            format!("it is not executable: use 'chmod +x {RUN}'")
        }
        (io::ErrorKind::NotFound, Some(interpreter)) => {
            format!("its first line names {:?}, which is not installed", interpreter.trim())
        }
        (_, Some(_)) => error.to_string(),
        (_, None) => format!("{error}. A script must begin with a line such as #!/bin/sh"),
    }
}
