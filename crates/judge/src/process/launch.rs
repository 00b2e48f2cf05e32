//! What to start, and where it expects its input and output.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::str::FromStr;
use std::{env, io};

use super::build::Source;
use super::language::Language;
use super::{diagnosis, words};
use crate::Error;

/// The files that a program opens. `None` is the standard stream.
#[derive(Clone, Debug, Default)]
pub struct FileNames {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

impl FileNames {
    pub(super) fn has_any(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        [&self.input, &self.output].into_iter().flatten().any(|own| own == name)
    }
}

/// Reads `IN,OUT`, where `-` is the standard stream.
impl FromStr for FileNames {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let &[input, output] = &Vec::from_iter(text.split(',').map(str::trim))[..] else {
            return Err("expected two names, such as guess.in,guess.out".to_owned());
        };
        let name = |name: &str| match name.strip_prefix("./").unwrap_or(name) {
            "-" => Ok(None),
            name if Path::new(name).file_name() == Some(OsStr::new(name)) => {
                Ok(Some(name.to_owned()))
            }
            _ => Err(format!(
                "`{name}` is not a plain file name; the program runs in a new, empty folder"
            )),
        };
        let names = Self { input: name(input)?, output: name(output)? };
        if names.has_any() && names.input == names.output {
            return Err("the input and the output need different names".to_owned());
        }
        Ok(names)
    }
}

/// A program with its arguments.
#[derive(Clone, Debug)]
pub struct Launch {
    /// Never empty.
    pub(super) words: Vec<OsString>,
    pub(super) files: FileNames,
    /// It is set if the first word is a source file, which has to be built.
    pub(super) source: Option<Source>,
}

impl Launch {
    /// The program `words[0]`, with the other words as its arguments. It may be a source file.
    ///
    /// # Errors
    ///
    /// If there is no word.
    pub fn new(mut words: Vec<OsString>, files: FileNames) -> Result<Self, Error> {
        let Some(program) = words.first_mut() else {
            return Err(Error::Unusable("the command is empty".to_owned()));
        };
        // cmd looks for a program in the current folder first, and Rust does not look there at all.
        let with_extension = Path::new(program).with_added_extension("exe");
        if cfg!(windows) && (Path::new(program).is_file() || with_extension.is_file()) {
            *program = as_path(Path::new(program));
        }
        let mut source = None;
        if let Some(language) =
            Language::of(Path::new(program)).filter(|_| Path::new(program).is_file())
        {
            *program = as_path(Path::new(program));
            source = Some(Source { path: path::absolute(&program)?, language });
        }
        let mut launch = Self { words, files, source };
        if launch.has_own_folder() {
            launch.words = launch.words_from_elsewhere()?;
        }
        Ok(launch)
    }

    /// Whether each run gets a new, empty folder.
    pub(super) fn has_own_folder(&self) -> bool {
        self.files.has_any() || self.source.is_some()
    }

    /// Its words, with the paths that lead from here made to work in such a folder.
    pub(super) fn words_from_elsewhere(&self) -> io::Result<Vec<OsString>> {
        let is_opened_there = |word: &OsString| {
            let path = Path::new(word).strip_prefix(".").unwrap_or(Path::new(word));
            path.to_str().is_some_and(|name| self.files.has(name))
        };
        let (given, mut words) = (&self.words, self.words.clone());
        if words::has_folder(Path::new(&given[0])) {
            words[0] = path::absolute(&given[0])?.into();
        }
        for index in (1..given.len()).filter(|&index| !is_opened_there(&given[index])) {
            if let Some(word) = anchored(&given[index], &given[index - 1]) {
                words[index] = word;
            }
        }
        Ok(words)
    }

    /// The program that is this file, with no arguments.
    ///
    /// # Errors
    ///
    /// If the current folder is gone.
    pub fn of_file(program: &Path, files: FileNames) -> Result<Self, Error> {
        Self::new(vec![as_path(program)], files)
    }

    /// The program that `command` names. It is split into words as a shell would do it, unless the whole of it is
    /// the path of a file.
    ///
    /// # Errors
    ///
    /// If only a shell could run it.
    pub fn of_command(command: &str, files: FileNames) -> Result<Self, Error> {
        let path = Path::new(command);
        if (words::has_folder(path) || Language::of(path).is_some()) && path.is_file() {
            return Self::of_file(path, files);
        }
        Self::new(words::split(command)?, files)
    }

    /// The files that the command names: its program, and those in its arguments.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let texts = self.words.iter().filter_map(|word| word.to_str());
        let parts = texts.flat_map(|text| text.split([' ', '=', '<', ';', '|', '&']));
        let paths = self.words.iter().map(PathBuf::from).chain(parts.map(PathBuf::from));
        let program = Path::new(&self.words[0]);
        let programs = [program, &program.with_added_extension(env::consts::EXE_EXTENSION)];
        paths
            .chain(programs.into_iter().filter_map(diagnosis::locate))
            .filter(|path| path.is_file())
            .collect()
    }
}

/// `program` in a form that is not looked for on `PATH`.
fn as_path(program: &Path) -> OsString {
    if words::has_folder(program) { program.into() } else { Path::new(".").join(program).into() }
}

/// An argument with its paths made absolute, if it names anything here.
///
/// A bare word such as `test` could match a folder by chance. So it is taken for one only in a search
/// path, as in `-cp out:lib/*` or `--class-path=out`.
fn anchored(word: &OsStr, previous: &OsStr) -> Option<OsString> {
    let path = Path::new(word);
    if path.is_file() || (path.is_dir() && (words::has_folder(path) || word == "." || word == ".."))
    {
        return path::absolute(path).ok().map(Into::into);
    }
    let word = word.to_str()?;
    let (prefix, value) = word.split_at(word.find('=').map_or(0, |sign| sign + 1));
    let option = prefix.strip_suffix('=').or(previous.to_str())?;
    if !["-cp", "-classpath", "--class-path", "--module-path", "-I"].contains(&option) {
        return None;
    }
    let paths = Vec::from_iter(env::split_paths(value));
    let is_here =
        |path: &PathBuf| path.exists() || (path.ends_with("*") && path.with_file_name("").is_dir());
    let absolute = paths.iter().filter_map(|path| path::absolute(path).ok());
    let list = env::join_paths(absolute).ok().filter(|_| paths.iter().any(is_here))?;
    Some(OsString::from_iter([OsStr::new(prefix), &list]))
}
