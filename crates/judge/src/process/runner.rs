//! Makes a [`Program`] of a command or a source file, and gives each run its files.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use super::build::{Build, Builder, Outcome, Source};
use super::repeat::Repeat;
use super::scratch::{Scratch, cannot_write};
use super::supervisor::Request;
use super::{Launch, Supervisors, diagnosis};
use crate::{Case, Error, Failure, Fault, Judge, Limits, Observer, Program, Run, ShellLine};

/// How much of the end of standard error is read.
const ERROR_BYTES: u64 = 1 << 20;

/// No solution needs so many bytes for files of its own.
const MOST_OF_OWN_FILES: u64 = 1 << 20;

/// What Java, Node and Windows say of a full stack. We cannot enlarge theirs from outside.
const SIGNS_OF_A_FULL_STACK: [&str; 3] =
    ["StackOverflowError", "Maximum call stack size", "0xc00000fd"];

/// A command or a source file as a [`Program`].
#[derive(Debug)]
pub struct Process<'a> {
    launch: &'a Launch,
    build: Option<Arc<Build>>,
    supervisors: &'a Supervisors,
}

impl<'a> Process<'a> {
    /// The programs that `launches` start, for this `judge`. Each source among them is built here, once.
    ///
    /// # Errors
    ///
    /// If a source cannot be read, or its compiler does not work. A source that does not compile is no error
    /// until it is run.
    pub fn all(
        launches: &[&'a Launch],
        supervisors: &'a Supervisors,
        judge: &Judge,
        observer: &dyn Observer,
    ) -> Result<Vec<Self>, Error> {
        let mut sources: Vec<&Source> =
            launches.iter().filter_map(|launch| launch.source.as_ref()).collect();
        sources.sort_by_key(|source| &source.path);
        sources.dedup_by_key(|source| &source.path);
        let builder = Builder { supervisors, limits: judge.limits, observer };
        let builds: Vec<_> =
            builder.build_all(&sources, judge.threads.max(1))?.into_iter().map(Arc::new).collect();
        let build_of = |source: &Source| {
            builds.iter().find(|build| build.plan.source.path == source.path).cloned()
        };
        let process = |&launch: &&'a Launch| Self {
            launch,
            build: launch.source.as_ref().and_then(build_of),
            supervisors,
        };
        Ok(launches.iter().map(process).collect())
    }

    /// The command, given the `words` of a launch.
    fn command(&self, words: &[OsString]) -> Result<Vec<OsString>, Error> {
        match self.build.as_ref().map(|build| &build.outcome) {
            None => Ok(words.to_vec()),
            Some(Outcome::Built { run, .. }) => Ok([run, &words[1..]].concat()),
            Some(Outcome::Refused(cause) | Outcome::Hopeless(cause)) => {
                Err(Error::NotBuilt(cause.clone()))
            }
        }
    }

    /// Lays out the files of one run, which gets a folder of its own if one is given.
    fn prepare(
        &self,
        request: &mut Request,
        input: &str,
        scratch: &Scratch,
        folder: Option<&Path>,
    ) -> Result<(), Error> {
        let named = |name: &Option<String>| Some(folder?.join(name.as_ref()?));
        let input_file = named(&self.launch.files.input).unwrap_or_else(|| {
            request.stdin = Some(scratch.path("stdin").into());
            scratch.path("stdin")
        });
        if let Some(output) = named(&self.launch.files.output) {
            request.output = output.into();
        }
        request.folder = folder.map(OsString::from);
        if self.build.is_some() {
            request.environment = scratch.environment_of_a_source();
        }
        fs::write(input_file, input).map_err(|error| cannot_write(&error))
    }

    fn supervise(
        &self,
        request: &Request,
        scratch: &Scratch,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, Error> {
        let (cost, crash) = match (self.supervisors.run(request, is_cancelled), &self.build) {
            (Err(Error::CannotStart(cause)), Some(build)) => {
                return Err(build.plan.source.our_failure(&cause));
            }
            (ended, _) => ended?,
        };
        let mut has_filled_the_disk = false;
        if !cost.exceeds(request.limits)
            && let Err(no_room) = scratch.ensure_room(cost.output.max(cost.errors))
        {
            // Unless its own files have taken the room, the machine is to blame.
            has_filled_the_disk = scratch.bytes() > cost.output + cost.errors + MOST_OF_OWN_FILES;
            if !has_filled_the_disk {
                return Err(no_room);
            }
        }
        let output = read_end(&request.output, request.limits.output)?;
        Ok(Run {
            output,
            errors: read_end(&request.stderr, ERROR_BYTES)?,
            crash,
            cost,
            has_filled_the_disk,
        })
    }

    /// Runs the program in an empty folder, and gives the names of the other files that it leaves there.
    fn other_files(
        &self,
        input: &str,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, Error> {
        let scratch = Scratch::new()?;
        let folder = scratch.make_own_folder()?;
        let mut request =
            scratch.request(self.command(&self.launch.words_from_elsewhere()?)?, limits);
        self.prepare(&mut request, input, &scratch, Some(&folder))?;
        self.supervise(&request, &scratch, is_cancelled)?;
        let names =
            fs::read_dir(folder)?.flatten().map(|file| file.file_name().display().to_string());
        let mut names: Vec<String> = names.filter(|name| !self.launch.files.has(name)).collect();
        names.sort();
        Ok(names)
    }
}

impl Program for Process<'_> {
    fn run(
        &self,
        input: &str,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, Error> {
        let command = self.command(&self.launch.words)?;
        if self.build.is_none() {
            diagnosis::ensure_startable(Path::new(&command[0])).map_err(Error::CannotStart)?;
        }
        let scratch = Scratch::new()?;
        let folder = if self.has_own_folder() { Some(scratch.make_own_folder()?) } else { None };
        let mut request = scratch.request(command, limits);
        self.prepare(&mut request, input, &scratch, folder.as_deref())?;
        self.supervise(&request, &scratch, is_cancelled)
    }

    fn has_own_folder(&self) -> bool {
        self.launch.has_own_folder()
    }

    fn other_standard(&self) -> Option<&str> {
        let plan = &self.build.as_ref()?.plan;
        (plan.standard != plan.source.language.standards[0]).then_some(plan.standard)
    }

    fn warnings(&self) -> Option<&str> {
        match &self.build.as_ref()?.outcome {
            Outcome::Built { warnings, .. } => warnings.as_deref(),
            Outcome::Refused(_) | Outcome::Hopeless(_) => None,
        }
    }

    fn repeat_lines(&self, input: &str, limits: Limits) -> Result<Vec<ShellLine>, Error> {
        Repeat::of(self.launch, self.build.as_ref().map(|build| &build.plan), limits)
            .map(|repeat| repeat.lines(input))
    }

    fn hint(
        &self,
        failure: &Failure,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<String> {
        let shows =
            |sign: &&str| failure.errors.contains(sign) || failure.fault.to_string().contains(sign);
        if self.build.is_none() && SIGNS_OF_A_FULL_STACK.iter().any(shows) {
            let advice =
                "Name its source file in place of this command, and it gets a judge's stack.";
            return Some(format!("It ran out of stack. {advice}"));
        }
        if !failure.output.is_empty() || failure.fault == Fault::FullDisk {
            return None;
        }
        let files = self.other_files(&Case::input(&failure.cases), limits, is_cancelled).ok()?;
        let file = files.first()?;
        Some(format!(
            "It gave no output, but made the file `{file}`. Name the files that it opens with --files IN,OUT."
        ))
    }
}

/// Up to so many of the last bytes of a file. Anything but a plain file is empty, as opening it could block.
fn read_end(path: &OsStr, most: u64) -> io::Result<Vec<u8>> {
    let plain = Path::new(path).metadata().ok().filter(fs::Metadata::is_file);
    let length = plain.map_or(0, |file| file.len());
    let mut bytes = Vec::new();
    if length > 0 {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(length.saturating_sub(most)))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
