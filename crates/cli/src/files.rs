//! Writes files so that each is whole or absent, and a failed write keeps the old one.
//!
//! The text goes into a draft beside the file, which is then renamed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::interrupt::Deferred;

/// What to do about a file of the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Refuse,
}

/// Writes one file, in place of any that has its name.
pub fn write(path: &Path, text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    write_together(&[(path, text.as_ref())], Existing::Replace)
}

/// Writes files that belong together. None appears until all have been written.
pub fn write_together(files: &[(&Path, &[u8])], existing: Existing) -> anyhow::Result<()> {
    let (streams, files): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| is_stream(path));
    for (path, text) in streams {
        fs::write(path, text).with_context(|| cannot_write(path))?;
    }
    let _deferred = Deferred::begin()?;
    let mut drafts = Vec::new();
    for (path, text) in files {
        let draft = Draft::of(path).and_then(|mut draft| {
            draft.file.as_file_mut().write_all(text)?;
            Ok(draft)
        });
        drafts.push((path, draft.with_context(|| cannot_write(path))?));
    }
    for (path, Draft { file, target }) in drafts {
        let renamed = match existing {
            Existing::Replace => file.persist(target),
            Existing::Refuse => file.persist_noclobber(target),
        };
        renamed.map_err(|failure| failure.error).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Refuses a path that cannot be written, before any work is spent on what goes there.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(path != "-", "`-` is not a file name here; write ./- if you mean it as one");
    let _deferred = Deferred::begin()?;
    if !is_stream(path) {
        Draft::of(path).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether two paths lead to one file, or would once it is written.
pub fn are_the_same(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolved(one) == resolved(other)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Whether `path` is a device or a pipe, which must be written to and never replaced. So is
/// `/dev/stdout`, even when it leads to a file.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        path.starts_with("/dev/fd") || path == "/dev/stdout" || path == "/dev/stderr";
    is_descriptor || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A file under a temporary name. It is removed when dropped.
struct Draft {
    file: NamedTempFile,
    /// The name that it is to get. A link is followed, so that it stays a link.
    target: PathBuf,
}

impl Draft {
    fn of(path: &Path) -> io::Result<Self> {
        // Renaming would get around the old file's protection, so it has to open for writing.
        let old = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let target = if old.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        // Made by hand, it has the permissions of any new file and not those of a secret.
        let file =
            tempfile::Builder::new().prefix(".sumprod").make_in(folder, |p| File::create_new(p))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target })
    }
}
