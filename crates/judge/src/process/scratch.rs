//! The temporary folder of one run or build.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::stack;
use super::supervisor::Request;
use crate::{Error, Limits};

/// A write of this many bytes needs a new block on any usual file system.
const PROBE_BYTES: usize = 8 << 10;

const OWN_FOLDER: &str = "run";

/// The locale of every source and its compiler, so that the user's decides no verdict.
pub(super) const LOCALE: &str = "C.UTF-8";

/// It is removed when this is dropped.
#[derive(Debug)]
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self, Error> {
        let made = std::path::absolute(std::env::temp_dir()).and_then(tempfile::tempdir_in);
        made.map(Self).map_err(|error| cannot_write(&error))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Makes the empty folder that a program runs in.
    pub fn make_own_folder(&self) -> Result<PathBuf, Error> {
        let folder = self.path(OWN_FOLDER);
        fs::create_dir(&folder).map_err(|error| cannot_write(&error))?;
        Ok(folder)
    }

    /// The way to that folder from the one of any other run, as all lie side by side.
    pub fn own_folder_from_another(&self) -> PathBuf {
        let name = self.0.path().file_name().expect("it was made with a name");
        Path::new("..").join("..").join(name).join(OWN_FOLDER)
    }

    /// A source's temporary files go here too, so that none is left when it is stopped.
    pub fn environment_of_a_source(&self) -> Vec<(String, OsString)> {
        vec![("TMPDIR".to_owned(), self.0.path().into()), ("LC_ALL".to_owned(), LOCALE.into())]
    }

    /// The bytes of all the files here.
    pub fn bytes(&self) -> u64 {
        let files = walkdir::WalkDir::new(self.0.path()).into_iter().flatten();
        files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// A request to run `words` in the current folder, with no input, and with its output here.
    pub fn request(&self, words: Vec<OsString>, limits: Limits) -> Request {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| OsString::from(self.path(name)));
        Request {
            words,
            folder: None,
            environment: Vec::new(),
            stdin: None,
            output: stdout.clone(),
            stdout,
            stderr,
            limits,
            stack: stack::granted(limits),
        }
    }

    /// Fails unless a file of this `length` could have grown further. Otherwise a program's output may be cut short
    /// through no fault of its own.
    pub fn ensure_room(&self, length: u64) -> Result<(), Error> {
        let probe = || {
            let mut file = File::create(self.path("probe"))?;
            file.seek(SeekFrom::Start(length))?;
            file.write_all(&[b'.'; PROBE_BYTES])
        };
        probe().map_err(|error| cannot_write(&error))
    }
}

/// The error for a write to a temporary folder that has failed.
pub(super) fn cannot_write(error: &dyn std::fmt::Display) -> Error {
    let folder = std::env::temp_dir();
    Error::NoRoom(format!("cannot write in the temporary folder {}: {error}", folder.display()))
}
