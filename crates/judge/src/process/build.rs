//! Builds source files, each in a temporary folder of its own.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::header;
use super::language::{Language, Order, Recipe};
use super::scratch::{Scratch, cannot_write};
use super::supervisors::Supervisors;
use crate::units::MEBIBYTE;
use crate::{Error, Fault, Limits, Observer};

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

/// A source, and how it is to be built.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub source: Source,
    /// The file as it was saved, or a little more than the longest.
    pub bytes: Vec<u8>,
    pub standard: &'static str,
    pub has_our_header: bool,
}

/// A source that has been through its compiler. Its program is there for as long as this is.
#[derive(Debug)]
pub(super) struct Build {
    pub plan: Plan,
    pub outcome: Outcome,
    _folder: Scratch,
}

#[derive(Debug)]
pub(super) enum Outcome {
    /// With the command that runs the program, and the compiler's first warnings.
    Built { run: Vec<OsString>, warnings: Option<String> },
    /// The compiler refused it with these words, which another standard may not.
    Refused(String),
    /// No standard would help, for this reason.
    Hopeless(String),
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
            let builds = std::iter::from_fn(next).map(|source| self.build(source));
            builds.inspect(|_| self.observer.advance(1)).collect::<Result<Vec<_>, _>>()
        };
        let batches: Result<Vec<_>, _> = thread::scope(|scope| {
            let workers: Vec<_> =
                (0..threads.min(sources.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|worker| worker.join().expect("no build panics")).collect()
        });
        Ok(batches?.into_iter().flatten().collect())
    }

    /// The first build that succeeds, or else that under our default standard.
    fn build(&self, source: &Source) -> Result<Build, Error> {
        let (bytes, standard) = (read(&source.path)?, source.language.standards[0]);
        let mut usual =
            self.attempt(Plan { source: source.clone(), bytes, standard, has_our_header: false })?;
        if usual.cause().is_none() {
            return Ok(usual);
        }
        self.ensure_the_compiler_works(&usual.plan)?;
        if self.lacks_the_header(&usual.plan)? {
            usual = self.attempt(Plan { has_our_header: true, ..usual.plan })?;
        }
        if !matches!(usual.outcome, Outcome::Refused(_)) {
            return Ok(usual);
        }
        for &standard in &source.language.standards[1..] {
            let plan = Plan { standard, ..usual.plan.clone() };
            // If ours makes no difference, the user has chosen a standard, and that is final.
            if plan.recipe_in(Path::new("."), self.limits)?
                == usual.plan.recipe_in(Path::new("."), self.limits)?
            {
                break;
            }
            let other = self.attempt(plan)?;
            if other.cause().is_none() {
                return Ok(other);
            }
        }
        Ok(usual)
    }

    /// A source is to blame only if its compiler works.
    fn ensure_the_compiler_works(&self, plan: &Plan) -> Result<(), Error> {
        let Language { name, empty_program, .. } = plan.source.language;
        match self.attempt(plan.with_text(empty_program))?.cause() {
            Some(cause) => Err(Error::Unusable(format!(
                "the compiler for {name} fails even on an empty program:\n{cause}"
            ))),
            None => Ok(()),
        }
    }

    fn lacks_the_header(&self, plan: &Plan) -> Result<bool, Error> {
        let needs_it = plan.source.language.name == "C++" && plan.text().contains(header::PATH);
        Ok(needs_it && self.attempt(plan.with_text(header::PROBE))?.cause().is_some())
    }

    fn attempt(&self, plan: Plan) -> Result<Build, Error> {
        let scratch = Scratch::new()?;
        let outcome = if plan.bytes.len() as u64 > LONGEST_SOURCE {
            Outcome::Hopeless(format!("the source is over {} MiB", LONGEST_SOURCE / MEBIBYTE))
        } else {
            self.compile(&plan, &scratch)?
        };
        Ok(Build { plan, outcome, _folder: scratch })
    }

    fn compile(&self, plan: &Plan, scratch: &Scratch) -> Result<Outcome, Error> {
        let folder = scratch.make_own_folder()?;
        let recipe = plan.recipe(&folder, &scratch.own_folder_from_another(), self.limits)?;
        write(&folder.join(&recipe.file), &recipe.text)?;
        if plan.has_our_header {
            write(&folder.join(header::PATH), &header::text())?;
        }

        let mut request = scratch.request(recipe.build, LIMITS);
        request.environment = scratch.environment_of_a_source();
        let start = Instant::now();
        let is_cancelled = || self.observer.is_interrupted() || start.elapsed() > LONGEST_WAIT;
        let (cost, crash) = match self.supervisors.run(&request, &is_cancelled) {
            Err(Error::Interrupted) if !self.observer.is_interrupted() => {
                return Ok(Outcome::Hopeless(format!(
                    "the build had not ended after {LONGEST_WAIT:?}"
                )));
            }
            Err(Error::CannotStart(cause)) => return Err(plan.source.our_failure(&cause)),
            other => other?,
        };
        if let Some(fault) = Fault::of_cost(cost, LIMITS) {
            return Ok(Outcome::Hopeless(format!("the build was stopped, as {fault}")));
        }
        scratch.ensure_room(0)?;

        let bytes =
            [&request.stderr, &request.stdout].map(|path| fs::read(path).unwrap_or_default());
        let said = String::from_utf8_lossy(&bytes.concat())
            .replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        Ok(match (crash, recipe.run) {
            (None, Ok(run)) => {
                Outcome::Built { run, warnings: lines_from(&said, &["warning:", "Warning:"]) }
            }
            (None, Err(cause)) => Outcome::Hopeless(cause),
            (Some(status), _) => {
                let first_error = lines_from(&said, &["error:", "error[", "undefined reference"]);
                Outcome::Refused(first_error.or_else(|| lines_from(&said, &[""])).unwrap_or(status))
            }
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

impl Plan {
    /// The text by its byte-order mark, or else as UTF-8. What is neither is replaced.
    fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.into_owned()
    }

    fn with_text(&self, text: &str) -> Self {
        Self { bytes: text.into(), ..self.clone() }
    }

    fn recipe(
        &self,
        folder: &Path,
        folder_from_a_run: &Path,
        limits: Limits,
    ) -> Result<Recipe, Error> {
        let (source, text) = (&self.source.path, &self.text());
        let Self { standard, has_our_header, .. } = *self;
        let order =
            Order { source, text, standard, has_our_header, folder, folder_from_a_run, limits };
        self.source.language.recipe(&order)
    }

    /// The recipe for a program that is run in the `folder` in which it is built.
    pub fn recipe_in(&self, folder: &Path, limits: Limits) -> Result<Recipe, Error> {
        self.recipe(folder, Path::new("."), limits)
    }
}

impl Build {
    /// Why there is no program, if there is none.
    fn cause(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Built { .. } => None,
            Outcome::Refused(cause) | Outcome::Hopeless(cause) => Some(cause),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LONGEST_SOURCE + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::Unusable(format!("cannot read {}: {error}", path.display())))?;
    Ok(bytes)
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let folder = path.parent().expect("a file is in a folder");
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(path, text))
        .map_err(|error| cannot_write(&error))
}

/// A few lines of what a compiler has `said`, from the first that has one of these `signs`.
fn lines_from(said: &str, signs: &[&str]) -> Option<String> {
    let lines = said.lines().filter(|line| !line.trim().is_empty());
    let shown =
        lines.skip_while(|line| !signs.iter().any(|sign| line.contains(sign))).take(SHOWN_LINES);
    let shown: Vec<String> = shown.map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
    (!shown.is_empty()).then(|| shown.join("\n"))
}
