//! Which version of a bot is playing, as far as its files can tell.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use walkdir::WalkDir;

use crate::process::split_command;

/// Each word of a command that names a file, with the SHA-1 of that file. For a bot in a folder,
/// the word `.` stands for everything in the folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(BTreeMap<String, String>);

impl Version {
    pub fn of_command(command_line: &str) -> Self {
        let words = split_command(command_line).unwrap_or_default();
        let mut files = files_named(words.iter().map(String::as_str), Path::new(""));
        if let Some(program) = words.first()
            && let Some(digest) = which::which(program).ok().and_then(|path| digest_of_file(&path))
        {
            files.insert(program.clone(), digest);
        }
        Self(files)
    }

    /// A folder, and the files that its script names, wherever they are. A long or binary script names none.
    pub fn of_folder(folder: &Path, script: &Path) -> Self {
        let mut text = String::new();
        let _ = File::open(script).and_then(|file| file.take(1 << 16).read_to_string(&mut text));
        let own_name = script.file_name().and_then(|name| name.to_str());
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let (mut files, mut whole) = (files_named(lines.chain(own_name), folder), Sha1::new());
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
            if let Some(digest) = digest_of_file(entry.path()) {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                whole.update(format!("{digest} {}\n", name.display()));
            }
        }
        files.insert(".".into(), hex(&whole.finalize()));
        Self(files)
    }

    /// The first of its files that is different in `other`, or gone. A file that is only in `other`
    /// is no change: it is most often a lock or a log that the bot made.
    pub fn changed_in(&self, other: &Self) -> Option<&str> {
        let changed = self.0.iter().find(|&(name, digest)| other.0.get(name) != Some(digest));
        changed.map(|(name, _)| name.as_str())
    }

    /// A few digits that stand for all the files, if there are any.
    pub fn tag(&self) -> Option<String> {
        let digests: String = self.0.values().map(String::as_str).collect();
        (!digests.is_empty()).then(|| hex(&Sha1::digest(digests)[..4]))
    }
}

fn files_named<'a>(
    words: impl Iterator<Item = &'a str>,
    folder: &Path,
) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for word in words {
        // Part of a word may name a file, as in `--weights=net.bin` or `sh -c 'python bot.py'`.
        for name in word.split([' ', '=', ';', '\'', '"']).chain([word]) {
            if let Some(digest) = digest_of_file(&folder.join(name)) {
                files.insert(name.into(), digest);
            }
        }
    }
    files
}

/// `None` unless it is a regular file that can be read.
fn digest_of_file(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let (mut file, mut hash) = (File::open(path).ok()?, Sha1::new());
    let mut buffer = [0; 1 << 13];
    while let length @ 1.. = file.read(&mut buffer).ok()? {
        hash.update(&buffer[..length]);
    }
    Some(hex(&hash.finalize()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
