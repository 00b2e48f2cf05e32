//! Writes files by one rule. Links are followed, and a plain file is written beside its place, synced
//! and renamed, so that it is whole or as it was. What no rename can replace is written where it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound, ErrorKind::PermissionDenied, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::interrupt::Deferred;

/// What to do about a file of the same name.
#[derive(Clone, Copy)]
pub enum Existing {
    Replace,
    Refuse,
}

/// Writes one file, in place of any that has its name.
pub fn write(path: &Path, text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    write_together(&[(path, text.as_ref())], Existing::Replace)
}

/// Writes files that belong together. None is renamed until all have been written.
pub fn write_together(files: &[(&Path, &[u8])], existing: Existing) -> anyhow::Result<()> {
    // A pipe may wait for ever for its reader, so that wait must be open to Ctrl-C.
    let _deferred = files.iter().all(|f| !is_stream(f.0)).then(Deferred::begin).transpose()?;
    let drafts = files.iter().map(|(path, text)| draft(path, text).context(cannot_write(path)));
    for (draft, (path, text)) in drafts.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files) {
        finish(draft, path, text, existing).context(cannot_write(path))?;
    }
    Ok(())
}

fn finish(draft: Option<TempPath>, path: &Path, text: &[u8], existing: Existing) -> io::Result<()> {
    match (draft, existing) {
        (Some(draft), Existing::Replace) => Ok(draft.persist(target(path))?),
        (Some(draft), Existing::Refuse) => Ok(draft.persist_noclobber(path)?),
        _ if is_own(path, Handle::stdout()) => io::stdout().write_all(text),
        _ if is_own(path, Handle::stderr()) => io::stderr().write_all(text),
        _ if is_stream(path) => File::options().append(true).open(path)?.write_all(text),
        _ => fs::write(path, text),
    }
}

/// Refuses a path that cannot be written, before any work is spent on what goes there.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(path != "-", "`-` is not a file name here; write ./- if you mean it as one");
    let _deferred = Deferred::begin()?;
    draft(path, b"").map(drop).with_context(|| cannot_write(path))
}

/// Whether writing to one path would replace what is at the other, or is written there.
pub fn would_replace(one: &Path, other: &Path) -> bool {
    !is_stream(one) && target(one) == target(other)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file with `text` beside the target, or `None` for a stream or a file in a read-only folder.
fn draft(path: &Path, text: &[u8]) -> io::Result<Option<TempPath>> {
    // Renaming would get around the old file's protection, so it has to open for writing.
    let old = match (!is_stream(path)).then(|| File::options().write(true).open(path)) {
        None => return Ok(None),
        Some(Err(error)) if error.kind() == NotFound => None,
        Some(opened) => Some(opened?.metadata()?.permissions()),
    };
    // Made by hand, it has the permissions of any new file and not those of a secret.
    let folder = target(path).with_file_name("");
    let (mut file, name) = match Builder::new().make_in(folder, |name| File::create_new(name)) {
        Err(error) if old.is_some() && error.kind() == PermissionDenied => return Ok(None),
        made => made?.into_parts(),
    };
    old.map(|permissions| file.set_permissions(permissions)).transpose()?;
    file.write_all(text).and(file.sync_all()).map(|()| Some(name))
}

/// Where `path` leads, even if nothing is there yet. A link to an open descriptor leads no further.
fn target(path: &Path) -> PathBuf {
    // Links may form a circle.
    const MOST_LINKS: usize = 64;
    let real = |path: PathBuf| {
        let folder = std::path::absolute(&path).ok().and_then(|p| p.parent()?.canonicalize().ok());
        folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
    };
    let follow = |link: &PathBuf| Some(real(link.with_file_name(link.read_link().ok()?)));
    let next = |link: &PathBuf| follow(link).filter(|_| !is_descriptor(link));
    std::iter::successors(Some(real(path.into())), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

fn is_own(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|own| Handle::from_path(path).is_ok_and(|file| file == own))
}

fn is_stream(path: &Path) -> bool {
    let is_device = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    let is_ours = is_own(path, Handle::stdout()) || is_own(path, Handle::stderr());
    is_device || is_ours || is_descriptor(&target(path))
}
