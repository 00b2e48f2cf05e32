//! The example programs that stand in for a user's.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| build("solution"));
pub static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| build("unruly"));

/// Builds a one-file example with rustc alone, once for each version of its source. Where the tests run
/// on another system, which has no rustc, `BUILT_EXAMPLES` names a folder that holds it.
fn build(name: &str) -> PathBuf {
    if let Some(folder) = option_env!("BUILT_EXAMPLES") {
        return std::path::absolute(folder).unwrap().join(name).with_extension(EXE_EXTENSION);
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/{name}.rs"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join(name).with_extension(EXE_EXTENSION);
    // Test runners may give each test a process of its own.
    let lock = std::fs::File::create(folder.join(format!("{name}.lock"))).unwrap();
    lock.lock().unwrap();
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&program) <= modified(&source) {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["-O", "--edition=2024", "-o"]).arg(&program).arg(source);
        assert!(rustc.status().unwrap().success());
    }
    program
}
