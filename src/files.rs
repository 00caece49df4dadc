//! Writing files that another process may want too, or that must never be left half written.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use anyhow::Result;

/// Opens a file, and keeps other runs from writing to it until it is closed. They can still read it.
/// The error is [`is_busy`] if another run has it already.
#[cfg(not(windows))]
pub fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    // Some network file systems have no locks, and that is no reason to stop.
    if file.metadata()?.is_file()
        && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
    {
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

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}

pub fn is_busy(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ResourceBusy
}

/// Replaces a file in one step, keeping its permissions and any link to it. `write` is given the old
/// file and the new, which is returned open and locked.
pub fn replace(
    path: &Path,
    old: File,
    write: impl FnOnce(&File, &File) -> Result<()>,
) -> Result<File> {
    replace_privately(path, old, |old, fresh| {
        write(old, fresh)?;
        Ok(fresh.set_permissions(old.metadata()?.permissions())?)
    })
}

/// Like [`replace`], but on Unix only its owner may read the new file.
pub fn replace_privately(
    path: &Path,
    old: File,
    write: impl FnOnce(&File, &File) -> Result<()>,
) -> Result<File> {
    let path = path.canonicalize()?;
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let folder = path.parent().unwrap_or(&path);
    let fresh = tempfile::Builder::new().make_in(folder, |path| open_locked(path, &mut options))?;
    write(&old, fresh.as_file())?;
    fresh.as_file().sync_all()?;
    // Windows will not replace a file that is open. Elsewhere its lock is held to the end.
    if cfg!(windows) {
        drop(old);
    }
    Ok(fresh.persist(&path)?)
}
