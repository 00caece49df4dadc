//! Writing files that another process may want too, or that must never be left half written.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Result, bail};

/// Locks a file until it is closed. Fails if another process holds the lock.
pub fn lock(file: &File) -> Result<()> {
    // Some network file systems have no locks, and that is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing to it");
    }
    Ok(())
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
    let fresh = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    lock(fresh.as_file())?;
    write(&old, fresh.as_file())?;
    fresh.as_file().sync_all()?;
    // Windows will not replace a file that is open. Elsewhere its lock is held to the end.
    if cfg!(windows) {
        drop(old);
    }
    Ok(fresh.persist(&path)?)
}
