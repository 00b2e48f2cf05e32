//! The temporary folder of one run or build. When it fails, the machine is to blame and no program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;

use tempfile::TempDir;

use super::stack;
use super::supervisor::Request;
use crate::{Error, Limits};

/// A write of this many bytes needs a new block on any usual file system.
const PROBE_BYTES: usize = 8 << 10;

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
        let folder = self.path("run");
        fs::create_dir(&folder).map_err(|error| cannot_write(&error))?;
        Ok(folder)
    }

    /// A request to run `words` in the current folder, with no input, and with its output here.
    pub fn request(&self, words: Vec<OsString>, limits: Limits) -> Request {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| OsString::from(self.path(name)));
        Request {
            words,
            folder: None,
            temporary_folder: None,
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
    Error::Unusable(format!("cannot write in the temporary folder {}: {error}", folder.display()))
}
