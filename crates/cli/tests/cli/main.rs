//! Tests of the binary, as a user runs it.

mod benchmarking;
mod checking;
mod explaining;
mod programs;
mod puzzles;
mod readme;
mod saved_results;
mod solving;
mod sources;
mod stressing;
mod teaching_puzzles;
mod variants;
mod writing;

use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_sumprod");

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs `sumprod` with arguments split as a shell would.
fn sumprod(arguments: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).write_stdin(input);
    Run::of(&mut command)
}

#[track_caller]
fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// A new folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn sumprod(&self, arguments: &str) -> Run {
        let mut command = assert_cmd::Command::new(std::path::absolute(BINARY).unwrap());
        Run::of(command.args(shlex::split(arguments).unwrap()).current_dir(&self.0))
    }

    /// Runs a script, which can call `sumprod`.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        let script = format!("sumprod() {{ '{BINARY}' \"$@\"; }}; {script}");
        Run::of(assert_cmd::Command::new("sh").args(["-c", &script]).current_dir(&self.0))
    }
}

impl Run {
    fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.timeout(Duration::from_secs(120)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Checks for success with nothing on standard error, and returns the output.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    /// Checks for this status and this text on standard error, and returns the output.
    #[track_caller]
    fn fails(self, status: i32, cause: &str) -> String {
        assert!(self.status == status && self.err.contains(cause), "{}: {}", self.status, self.err);
        self.out
    }
}
