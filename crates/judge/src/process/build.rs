//! Builds source files, each in a temporary folder of its own.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::language::{Language, Order, Recipe};
use super::scratch::{Scratch, cannot_write};
use super::supervisors::Supervisors;
use crate::units::MEBIBYTE;
use crate::{Error, Fault, Limits, Observer, lines};

/// What a compiler may take.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(30), memory: 4096 * MEBIBYTE, output: 16 * MEBIBYTE };
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A longer file is no contest solution.
const LONGEST_SOURCE: u64 = 16 * MEBIBYTE;

/// So much of what a compiler says is kept.
const SHOWN_LINES: usize = 6;
const LONGEST_LINE: usize = 200;

/// A user's source file.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// It is absolute.
    pub path: PathBuf,
    pub language: &'static Language,
}

/// A source that has been through its compiler. Its program is there for as long as this is.
#[derive(Debug)]
pub(super) struct Build {
    pub source: Source,
    text: Vec<u8>,
    /// The command that runs the program, or else why there is none.
    pub outcome: Result<Vec<OsString>, String>,
    _folder: Scratch,
}

/// All that builds a source.
pub(super) struct Builder<'a> {
    pub supervisors: &'a Supervisors,
    /// Those of a run.
    pub limits: Limits,
    pub observer: &'a dyn Observer,
}

impl Builder<'_> {
    /// Builds the `sources`, so many at a time. The builds come in any order.
    pub fn build_all(&self, sources: &[&Source], threads: usize) -> Result<Vec<Build>, Error> {
        self.observer.begin("building", sources.len() as u64);
        let left = Mutex::new(sources.iter());
        let next = || left.lock().expect("no build panics").next();
        let work = || {
            std::iter::from_fn(next).map(|source| self.build(source)).collect::<Result<Vec<_>, _>>()
        };
        let batches: Result<Vec<_>, _> = thread::scope(|scope| {
            let workers: Vec<_> =
                (0..threads.min(sources.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|worker| worker.join().expect("no build panics")).collect()
        });
        Ok(batches?.into_iter().flatten().collect())
    }

    fn build(&self, source: &Source) -> Result<Build, Error> {
        let (text, folder) = (read(&source.path)?, Scratch::new()?);
        let outcome = if text.len() as u64 > LONGEST_SOURCE {
            Err(format!("the source is over {} MiB", LONGEST_SOURCE / MEBIBYTE))
        } else {
            self.compile(source, &text, &folder)?
        };
        // The source is to blame only if the compiler works.
        if outcome.is_err() {
            let empty = source.language.empty_program.as_bytes();
            self.compile(source, empty, &Scratch::new()?)?.map_err(|cause| {
                let name = source.language.name;
                Error::Unusable(format!(
                    "the compiler for {name} fails even on an empty program:\n{cause}"
                ))
            })?;
        }
        self.observer.advance(1);
        Ok(Build { source: source.clone(), text, outcome, _folder: folder })
    }

    /// The command that runs `text`, or else why it does not compile.
    fn compile(
        &self,
        source: &Source,
        text: &[u8],
        scratch: &Scratch,
    ) -> Result<Result<Vec<OsString>, String>, Error> {
        let folder = scratch.make_own_folder()?;
        let recipe = source.language.recipe(&Order {
            source: &source.path,
            text,
            folder: &folder,
            limits: self.limits,
        })?;
        fs::write(folder.join(&recipe.file), text).map_err(|error| cannot_write(&error))?;

        let mut request = scratch.request(recipe.build, LIMITS);
        // A compiler that is stopped leaves its own temporary files behind.
        request.temporary_folder = Some(folder.clone().into());
        request.folder = Some(folder.into());
        let start = Instant::now();
        let is_cancelled = || self.observer.is_interrupted() || start.elapsed() > LONGEST_WAIT;
        let (cost, crash) = match self.supervisors.run(&request, &is_cancelled) {
            Err(Error::Interrupted) if !self.observer.is_interrupted() => {
                return Ok(Err(format!("the build had not ended after {LONGEST_WAIT:?}")));
            }
            Err(Error::CannotStart(cause)) => return Err(source.our_failure(&cause)),
            other => other?,
        };
        if let Some(fault) = Fault::of_cost(cost, LIMITS) {
            return Ok(Err(format!("the build was stopped, as {fault}")));
        }
        scratch.ensure_room(0)?;
        Ok(match crash {
            None => Ok(recipe.run),
            Some(status) => Err(first_lines([&request.stderr, &request.stdout]).unwrap_or(status)),
        })
    }
}

impl Source {
    /// The error for a tool that this source needs, and that cannot start for this `cause`.
    pub fn our_failure(&self, cause: &str) -> Error {
        Error::Unusable(format!(
            "cannot judge {}, which is {}: {cause}",
            self.path.display(),
            self.language.name
        ))
    }
}

impl Build {
    /// How to build and run the source again, in the current folder.
    pub fn recipe_here(&self, limits: Limits) -> Result<Recipe, Error> {
        let order =
            Order { source: &self.source.path, text: &self.text, folder: Path::new("."), limits };
        self.source.language.recipe(&order)
    }
}

/// The text of a source, or a little more than the longest.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    File::open(path)
        .and_then(|file| lines::decoded(file).take(LONGEST_SOURCE + 1).read_to_end(&mut text))
        .map_err(|error| Error::Unusable(format!("cannot read {}: {error}", path.display())))?;
    Ok(text)
}

/// What a compiler has written to its `streams`, if anything. Warnings before the first error are left out.
fn first_lines(streams: [&OsString; 2]) -> Option<String> {
    let bytes = streams.map(|path| fs::read(path).unwrap_or_default()).concat();
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let first_error = lines
        .iter()
        .position(|line| line.contains("error:") || line.contains("undefined reference"));
    let shown = lines[first_error.unwrap_or(0)..].iter().take(SHOWN_LINES);
    let shown: Vec<String> = shown.map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
    (!shown.is_empty()).then(|| shown.join("\n"))
}
