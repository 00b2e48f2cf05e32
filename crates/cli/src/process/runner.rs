//! Runs a program within limits of time, memory and output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sumprod_judge::{Program, Run, Verdict};
use tempfile::TempDir;

use super::capture::Capture;
use super::stopwatch::{self, Cost, RunResult};
use super::tree::{self, ProcessTree};
use super::{FileNames, Launch, diagnosis, failure};
use crate::interrupt::{self, Deferred};

/// The longest pause between two looks at a running program.
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// A longer gap between two looks means that we were suspended, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// How often a run is tried, if we are suspended during it.
const MOST_TRIES: usize = 3;

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// In bytes. It is held against the peak once the run has ended.
    pub memory: Option<u64>,
}

pub struct Runner<'a> {
    launch: &'a Launch,
    limits: Limits,
    tree: ProcessTree,
    /// The most that any run has cost so far.
    pub worst: Worst,
}

#[derive(Default)]
pub struct Worst {
    pub seconds: f64,
    /// The input that took those seconds.
    pub input: String,
    pub bytes: Option<u64>,
}

impl Program for Runner<'_> {
    fn run(&mut self, input: &str, output_limit: u64) -> io::Result<Run> {
        let (run, cost) = self.time(input, output_limit)?;
        if let Some(Cost { seconds, bytes, .. }) = cost {
            self.worst.bytes = self.worst.bytes.max(bytes);
            if seconds > self.worst.seconds {
                (self.worst.seconds, self.worst.input) = (seconds, input.to_owned());
            }
        }
        Ok(run)
    }
}

impl<'a> Runner<'a> {
    /// # Errors
    ///
    /// If it is plain without trying that the program cannot start.
    pub fn new(launch: &'a Launch, limits: Limits) -> io::Result<Self> {
        diagnosis::ensure_startable(Path::new(&launch.words[0]))?;
        Ok(Self { launch, limits, tree: ProcessTree::new()?, worst: Worst::default() })
    }

    /// Like [`Program::run`], and also tells what the run cost, if it ended by itself.
    pub fn time(&self, input: &str, output_limit: u64) -> io::Result<(Run, Option<Cost>)> {
        let _deferred = Deferred::begin()?;
        let note = tempfile::NamedTempFile::new()?.into_temp_path();
        let attempt =
            || self.supervise(stopwatch::command(&self.launch.words, &note)?, input, output_limit);
        let mut outcome = attempt()?;
        // While we are suspended, a program may be waiting for us to read its output.
        for _ in 1..MOST_TRIES {
            if outcome.was_suspended {
                outcome = attempt()?;
            }
        }
        let mut run = outcome.run;
        if run.verdict.is_some() {
            return Ok((run, None));
        }
        match RunResult::read(&note) {
            Some(RunResult::Ended { cost, crash }) => {
                run.verdict = self.memory_verdict(cost)?.or(crash.map(Verdict::Crash));
                Ok((run, Some(cost)))
            }
            Some(RunResult::NotStarted(cause)) => Err(io::Error::other(cause)),
            None => Err(io::Error::other("the stopwatch left no note")),
        }
    }

    fn memory_verdict(&self, cost: Cost) -> io::Result<Option<Verdict>> {
        let Some(limit) = self.limits.memory else { return Ok(None) };
        let unknown = "this system does not tell a program's peak memory; leave out --memory-limit";
        let peak = cost.bytes.ok_or_else(|| io::Error::new(io::ErrorKind::Unsupported, unknown))?;
        Ok((peak > limit).then_some(Verdict::MemoryLimit(peak)))
    }

    fn supervise(
        &self,
        mut command: Command,
        input: &str,
        output_limit: u64,
    ) -> io::Result<Supervised> {
        let _deferred = Deferred::begin()?;
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let files = RunFiles::prepare(&mut command, &self.launch.files, input)?;

        let mut last_look = Instant::now();
        let mut child = self.tree.spawn(command)?;
        let (stdout, stderr) = tree::take_streams(&mut child);
        let (stdout, stderr) =
            (Capture::start(stdout, output_limit), Capture::start(stderr, output_limit));
        let is_flooded =
            || stdout.is_flooded() || stderr.is_flooded() || files.output_size() > output_limit;

        let (mut used, mut is_late, mut was_suspended) = (Duration::ZERO, false, false);
        while !(is_late || is_flooded() || interrupt::is_pending()) {
            let gap = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            // The program is not to blame for the time that we were away.
            was_suspended |= gap > LONGEST_GAP;
            used += if gap > LONGEST_GAP { LONGEST_PAUSE } else { gap };
            if tree::has_ended(&mut child) {
                stdout.wait_for_late_output();
                break;
            }
            is_late = used >= self.limits.time;
            // Pauses grow with the run, so that waiting adds only a small share to it.
            thread::sleep((used / 16).min(LONGEST_PAUSE));
        }
        let status = self.tree.end(child)?;
        if interrupt::is_pending() {
            return Err(io::Error::other("interrupted"));
        }

        let mut run = Run::default();
        let printed = stdout.finish();
        run.output = files.output(output_limit)?.unwrap_or(printed);
        run.errors = failure::end_of_errors(&stderr.finish());
        run.verdict = if is_flooded() {
            Some(Verdict::OutputLimit)
        } else if is_late {
            Some(Verdict::TimeLimit)
        } else {
            (!status.success()).then(|| Verdict::Crash(status.to_string()))
        };
        Ok(Supervised { run, was_suspended })
    }
}

struct Supervised {
    run: Run,
    was_suspended: bool,
}

/// Where one run finds its input and leaves its output.
struct RunFiles {
    /// The run's own folder, if the program opens files. It goes when this is dropped.
    _folder: Option<TempDir>,
    output_file: Option<PathBuf>,
}

impl RunFiles {
    fn prepare(command: &mut Command, files: &FileNames, input: &str) -> io::Result<Self> {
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
