//! Writes files by one rule. A stream is written as it is. Any other file is replaced whole by a rename, or
//! stays as it was. Links are followed.

use std::ffi::OsStr;
use std::fs::File;
use std::io::ErrorKind::{InvalidInput, IsADirectory, NotFound, Unsupported};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use anyhow::Context;
use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::interrupt::Deferred;
use crate::output;

/// Writes one file, in place of any that has its name.
pub fn write(path: &Path, text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    write_together(&[(path, text.as_ref())])
}

/// Writes files that belong together. None is renamed until all have been written.
pub fn write_together(files: &[(&Path, &[u8])]) -> anyhow::Result<()> {
    let (streams, plain): (Vec<&(&Path, &[u8])>, Vec<_>) =
        files.iter().partition(|(path, _)| is_stream(path));
    // A pipe may wait for ever for its reader, so that wait must be open to Ctrl-C.
    for (path, text) in streams {
        output::unless_unread(write_to_stream(path, text)).with_context(|| cannot_write(path))?;
    }
    let _deferred = Deferred::begin()?;
    let mut drafts = Vec::new();
    for (path, text) in plain {
        drafts.push((path, draft(path, text).with_context(|| cannot_write(path))?));
    }
    for (path, draft) in drafts {
        draft.persist(target(path)).map_err(io::Error::from).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn write_to_stream(path: &Path, text: &[u8]) -> io::Result<()> {
    if is_own(path, Handle::stdout()) {
        io::stdout().write_all(text)?;
        io::stdout().flush()
    } else if is_own(path, Handle::stderr()) {
        io::stderr().write_all(text)
    } else {
        File::options().append(true).open(path)?.write_all(text)
    }
}

/// Refuses a path that cannot be written, before any work is spent on what goes there.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(path != "-", "`-` is not a file name here; write ./- if you mean it as one");
    if is_stream(path) {
        return Ok(());
    }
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

/// A file with `text` beside the target.
fn draft(path: &Path, text: &[u8]) -> io::Result<TempPath> {
    // Renaming would get around the old file's protection, so it has to open for writing.
    let old_permissions = match File::options().write(true).open(path) {
        Err(error) if error.kind() == NotFound => None,
        opened => Some(opened?.metadata()?.permissions()),
    };
    let target = target(path);
    file_name(&target).ok_or(IsADirectory)?;
    // Made by hand, it has the permissions of any new file and not those of a secret.
    let made = Builder::new().make_in(target.with_file_name(""), |name| File::create_new(name));
    let (mut file, name) = made?.into_parts();
    if let Some(permissions) = &old_permissions {
        // Some network shares refuse this, as they set all permissions themselves.
        let _ = file.set_permissions(permissions.clone());
    }
    file.write_all(text)?;
    if old_permissions.is_some() {
        sync(&file)?;
    }
    Ok(name)
}

/// A full disk may show only here, and must do so before an old file is given up.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if cannot_be_synced(&error) => Ok(()),
        synced => synced,
    }
}

/// Whether the file system has no such operation. On macOS an SMB share says so with a code that has no kind.
fn cannot_be_synced(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::NOTSUP) {
        return true;
    }
    [Unsupported, InvalidInput].contains(&error.kind())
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
    fn a_file_that_cannot_be_synced_is_no_error() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_all().is_err() && sync(&device).is_ok());
        let is_excused = |code| cannot_be_synced(&io::Error::from(code));
        assert!(is_excused(rustix::io::Errno::NOTSUP) && !is_excused(rustix::io::Errno::NOSPC));
    }
}
