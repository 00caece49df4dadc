//! Writing files. A file is replaced only by a newer version of itself, and only in one step.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::formats::is_results;
use crate::protocol::transcript::{MAX_BYTES, is_transcript};

/// A kind of output file.
#[derive(Clone, Copy)]
pub struct Kind<'a> {
    /// It completes the sentence "The file is not ...".
    pub name: &'a str,
    /// Whether a file with this content may be replaced.
    pub matches: &'a (dyn Fn(&[u8]) -> bool + Sync),
    /// Whether it holds a seed that a player must not know. On Unix only its owner can then read it.
    pub is_private: bool,
}

pub const TRANSCRIPT: Kind = Kind::new("a transcript", &is_transcript);
pub const PAGE: Kind = Kind::new("a page that minewire made", &is_our_page);

impl<'a> Kind<'a> {
    pub const fn new(name: &'a str, matches: &'a (dyn Fn(&[u8]) -> bool + Sync)) -> Self {
        Self { name, matches, is_private: false }
    }

    /// Fails if [`write`](Self::write) would refuse the file, or if it is one of the command's
    /// `inputs`. A command calls this before it does any work.
    pub fn check(self, path: &Path, inputs: &[&Path]) -> Result<()> {
        let check = || {
            if !path.is_file() {
                ensure!(!path.is_dir(), "it is a folder");
                return Ok(());
            }
            let ours = Handle::from_path(path)?;
            let streams = [Handle::stdin(), Handle::stdout()];
            let in_use = inputs.iter().map(Handle::from_path).chain(streams);
            ensure!(
                in_use.flatten().all(|other| other != ours),
                "this command also reads it or prints to it, so give another file"
            );
            self.check_content(&open_locked(path, File::options().read(true).write(true))?)
        };
        check().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Writes a file, unless it holds something of another kind. It is returned open and locked.
    pub fn write(self, path: &Path, content: &[u8]) -> Result<File> {
        let is_new = !path.exists() && !path.is_symlink();
        let write = || {
            if path.exists() && !path.is_file() {
                // A pipe or a device has nothing to lose.
                let mut stream = File::options().write(true).open(path)?;
                return Ok(stream.write_all(content).map(|()| stream)?);
            }
            let old = open_locked(path, &mut read_or_create())?;
            self.check_content(&old)?;
            let fill = |_: &File, mut fresh: &File| Ok(fresh.write_all(content)?);
            replace(path, old, self.is_private, fill)
                .inspect_err(|_| _ = is_new.then(|| fs::remove_file(path)))
        };
        // The cause is kept as text, since a broken pipe here must not pass for a reader that has left.
        write().map_err(|cause| anyhow::anyhow!("cannot write {}: {cause:#}", path.display()))
    }

    fn check_content(self, file: &File) -> Result<()> {
        let mut content = Vec::new();
        file.take(MAX_BYTES as u64).read_to_end(&mut content)?;
        ensure!(
            content.is_empty() || (self.matches)(&content),
            "it is not {}, so it is left as it is. Give another name, or remove the file",
            self.name
        );
        Ok(())
    }
}

/// Our pages name their generator. Those that were made without that tag begin with these styles.
fn is_our_page(content: &[u8]) -> bool {
    const MARKS: [&str; 3] = [
        "\n<meta name=\"generator\" content=\"minewire\">\n",
        "<style>\n/* The board takes the height that the text leaves",
        "<style>\nbody {\n  max-width: 1100px;\n  margin: 0 auto;\n  padding: 8px 16px 48px;",
    ];
    let head = String::from_utf8_lossy(&content[..content.len().min(2048)]);
    head.starts_with("<!doctype html>") && MARKS.iter().any(|mark| head.contains(mark))
}

/// Whether it is a results file, or a folder that `report --html` wrote.
pub fn shows_results(path: &Path) -> bool {
    let head = |path: &Path| {
        let mut head = Vec::new();
        // Opening a pipe would block.
        let file = path.is_file().then(|| File::open(path));
        let _ = file.map(|file| file?.take(2048).read_to_end(&mut head));
        head
    };
    is_results(&head(path)) || is_our_page(&head(&path.join("index.html")))
}

/// Opens a file for reading and writing, and creates it empty if it is missing.
pub fn read_or_create() -> OpenOptions {
    File::options().read(true).write(true).create(true).truncate(false).clone()
}

/// Lets only the owner read a file that these options create. Windows leaves that to the folder.
pub fn make_private(_options: &mut OpenOptions) {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(_options, 0o600);
}

/// Opens a file, and keeps other runs from writing to it until it is closed. They can still read it.
/// The error is [`is_busy`] if another run has it already.
///
/// Some clusters' file systems have no locks, and there it only opens the file. A caller that could
/// then lose another run's work must also call [`require_lock`].
#[cfg(not(windows))]
pub fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(busy());
    }
    Ok(file)
}

/// A lock on Windows would keep readers out too. So there the file is opened for others to read or
/// replace, but not to write.
#[cfg(windows)]
pub fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Err(busy()),
        opened => opened,
    }
}

/// Fails unless a file from [`open_locked`] really is locked.
pub fn require_lock(file: &File) -> Result<()> {
    if cfg!(windows) {
        return Ok(());
    }
    file.try_lock().map_err(io::Error::from).context(
        "its file system refuses locks, so two runs at once could lose each other's work. \
         Put it on another disk, such as a local one",
    )
}

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}

pub fn is_busy(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ResourceBusy
}

/// Replaces a file in one step, and keeps any symbolic link to it. Unless the new file is private, it
/// gets the old one's permissions. `fill` is given the old file and the new, which is returned open
/// and locked.
pub fn replace(
    path: &Path,
    old: File,
    is_private: bool,
    fill: impl FnOnce(&File, &File) -> Result<()>,
) -> Result<File> {
    let (path, metadata) = (path.canonicalize()?, old.metadata()?);
    let mut options = File::options();
    make_private(options.read(true).write(true).create_new(true));
    let folder = path.parent().unwrap_or(&path);
    let fresh = tempfile::Builder::new().make_in(folder, |path| open_locked(path, &mut options))?;
    fill(&old, fresh.as_file())?;
    if !is_private {
        fresh.as_file().set_permissions(metadata.permissions())?;
    }
    // Waiting for the disk is slow, and is needed only if a power cut could lose the old content.
    if metadata.len() > 0 {
        fresh.as_file().sync_all()?;
    }
    // Windows will not replace a file that is open. Elsewhere its lock is held to the end.
    if cfg!(windows) {
        drop(old);
    }
    Ok(fresh.persist(&path)?)
}
