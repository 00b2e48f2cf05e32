//! Runs a program within limits of time and output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sumprod_judge::{Program, Run, Verdict};
use tempfile::TempDir;

use super::capture::Capture;
use super::family::{self, Family};
use super::stopwatch::{self, Cost, Note};
use super::{FileNames, Launch, diagnosis};
use crate::interrupt::{self, Deferred};

/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 1024;

/// The longest pause between two looks at a running program.
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

pub struct Runner<'a> {
    launch: &'a Launch,
    time_limit: Duration,
    family: Family,
}

impl Program for Runner<'_> {
    fn run(&mut self, input: &str, output_limit: u64) -> io::Result<Run> {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]);
        self.supervise(command, input, output_limit)
    }
}

impl<'a> Runner<'a> {
    pub fn new(launch: &'a Launch, time_limit: Duration) -> io::Result<Self> {
        Ok(Self { launch, time_limit, family: Family::new()? })
    }

    /// Like [`Program::run`], and also tells what the run cost, if it ended normally.
    pub fn time(&mut self, input: &str, output_limit: u64) -> io::Result<(Run, Option<Cost>)> {
        let _deferred = Deferred::begin()?;
        let note = tempfile::NamedTempFile::new()?.into_temp_path();
        let command = stopwatch::command(&self.launch.words, &note)?;
        let mut run = self.supervise(command, input, output_limit)?;
        if run.verdict.is_some() {
            return Ok((run, None));
        }
        match Note::read(&note).ok_or_else(|| io::Error::other("the stopwatch left no note"))? {
            Note::Finished(cost) => Ok((run, Some(cost))),
            Note::Crashed(status) => {
                run.verdict = Some(Verdict::Crash(status));
                Ok((run, None))
            }
            Note::NotStarted(cause) => Err(io::Error::other(cause)),
        }
    }

    fn supervise(&self, mut command: Command, input: &str, output_limit: u64) -> io::Result<Run> {
        let _deferred = Deferred::begin()?;
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let desk = Desk::lay(&mut command, &self.launch.files, input)?;

        let start = Instant::now();
        let spawned = self.family.spawn(&mut command);
        let mut child = spawned
            .map_err(|error| diagnosis::explain(Path::new(&self.launch.words[0]), &error))?;
        let stdout = Capture::start(child.stdout.take(), output_limit);
        let stderr = Capture::start(child.stderr.take(), output_limit);
        let is_flooded =
            || stdout.is_flooded() || stderr.is_flooded() || desk.output_size() > output_limit;

        let mut is_late = false;
        while !(is_late || family::has_ended(&mut child) || is_flooded() || interrupt::is_pending())
        {
            is_late = start.elapsed() >= self.time_limit;
            // Pauses grow with the run, so that waiting adds only a small share to it.
            thread::sleep((start.elapsed() / 16).min(LONGEST_PAUSE));
        }
        let status = self.family.end(child)?;
        if interrupt::is_pending() {
            return Err(io::Error::other("interrupted"));
        }

        let mut run = Run::default();
        let printed = stdout.finish();
        run.output = desk.output(output_limit)?.unwrap_or(printed);
        run.errors = stderr.finish();
        run.errors.drain(..run.errors.len().saturating_sub(ERROR_TAIL));
        run.verdict = if is_flooded() {
            Some(Verdict::OutputLimit)
        } else if is_late {
            Some(Verdict::TimeLimit)
        } else {
            (!status.success()).then(|| Verdict::Crash(status.to_string()))
        };
        Ok(run)
    }
}

/// Where one run finds its input and leaves its output.
struct Desk {
    /// The run's own folder, if the program opens files. It goes when this is dropped.
    _folder: Option<TempDir>,
    output_file: Option<PathBuf>,
}

impl Desk {
    fn lay(command: &mut Command, files: &FileNames, input: &str) -> io::Result<Self> {
        let folder = files.has_any().then(tempfile::tempdir).transpose()?;
        let path = |name: &Option<String>| Some(folder.as_ref()?.path().join(name.as_ref()?));
        if let Some(folder) = &folder {
            command.current_dir(folder);
        }
        if let Some(input_file) = path(&files.input) {
            fs::write(input_file, input)?;
            command.stdin(Stdio::null());
        } else {
            // A file, as a judge gives. Unlike a pipe it cannot block us if it is never read.
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(input.as_bytes())?;
            stdin.rewind()?;
            command.stdin(stdin);
        }
        Ok(Self { output_file: path(&files.output), _folder: folder })
    }

    fn output_size(&self) -> u64 {
        self.output_file.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len())
    }

    /// What is in the output file, if the program is to write one. A missing file is empty.
    fn output(&self, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let Some(path) = &self.output_file else { return Ok(None) };
        let mut bytes = Vec::new();
        // Opening anything but a plain file could block.
        if path.is_file() {
            File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        }
        Ok(Some(bytes))
    }
}
