//! Writes files by one rule. Links are followed, and a plain file is written beside its place, synced
//! and renamed, so that it is whole or as it was. What no rename can replace is written where it is.

use std::ffi::OsStr;
use std::fs::File;
use std::io::ErrorKind::{IsADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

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
    // Linux may refuse to open another user's file with the flag that would create it.
    let in_place = || File::options().write(true).truncate(true).open(path)?.write_all(text);
    match (draft, existing) {
        (Some(draft), Existing::Replace) => match draft.persist(target(path)) {
            Err(_) if path.is_file() => in_place(),
            renamed => Ok(renamed?),
        },
        (Some(draft), Existing::Refuse) => Ok(draft.persist_noclobber(path)?),
        (None, _) if is_own(path, Handle::stdout()) => {
            io::stdout().write_all(text).and(io::stdout().flush())
        }
        (None, _) if is_own(path, Handle::stderr()) => io::stderr().write_all(text),
        (None, _) if is_stream(path) => File::options().append(true).open(path)?.write_all(text),
        (None, _) => in_place(),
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
    let is_same_file = || other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    !is_stream(one) && (target(one) == target(other) || is_same_file())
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
    let target = target(path);
    file_name(&target).ok_or(IsADirectory)?;
    let is_read_only =
        |error: &io::Error| [PermissionDenied, ReadOnlyFilesystem].contains(&error.kind());
    // Made by hand, it has the permissions of any new file and not those of a secret.
    let made = Builder::new().make_in(target.with_file_name(""), |name| File::create_new(name));
    let (mut file, name) = match made {
        Err(error) if old.is_some() && is_read_only(&error) => return Ok(None),
        made => made?.into_parts(),
    };
    if let Some(permissions) = old {
        if_supported(file.set_permissions(permissions))?;
    }
    file.write_all(text)?;
    if_supported(file.sync_all())?;
    Ok(Some(name))
}

/// Passes over a step that the file system does not have. A step that it has must succeed.
fn if_supported(step: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let unsupported = {
        use rustix::io::Errno;
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL]
            .map(Errno::raw_os_error)
    };
    // These are ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let unsupported = [1, 50];
    match step {
        Err(error) if error.raw_os_error().is_some_and(|code| unsupported.contains(&code)) => {
            Ok(())
        }
        step => step,
    }
}

/// The last part of `path`, unless it is written as a folder, like `out/` or `out/.`.
fn file_name(path: &Path) -> Option<&OsStr> {
    let written = path.as_os_str().as_encoded_bytes();
    path.file_name().filter(|name| written.ends_with(name.as_encoded_bytes()))
}

/// Where `path` leads, even if nothing is there yet. A link to an open descriptor leads no further.
fn target(path: &Path) -> PathBuf {
    // Links may form a circle.
    const MOST_LINKS: usize = 64;
    let real = |path: PathBuf| {
        let folder = std::path::absolute(&path).ok().and_then(|p| p.parent()?.canonicalize().ok());
        folder.zip(file_name(&path)).map_or(path.clone(), |(folder, name)| folder.join(name))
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

/// Whether `path` is neither a plain file nor a folder. Windows tells that by the name, such as `NUL`.
fn is_device(path: &Path) -> bool {
    let has_device_name = |path: PathBuf| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    };
    std::path::absolute(path).is_ok_and(has_device_name)
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn is_stream(path: &Path) -> bool {
    let is_ours = || is_own(path, Handle::stdout()) || is_own(path, Handle::stderr());
    is_device(path) || is_ours() || is_descriptor(&target(path))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_missing_step_is_no_error_but_a_failed_one_is() {
        let mut full = File::options().write(true).open("/dev/full").unwrap();
        assert!(full.sync_all().is_err() && if_supported(full.sync_all()).is_ok());
        assert!(if_supported(full.write_all(b"text")).is_err());
    }
}
