//! What to start, and where it expects its input and output.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::str::FromStr;
use std::{env, io};

use super::diagnosis;

/// The files that a program opens. `None` is the standard stream.
#[derive(Clone, Default)]
pub struct FileNames {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl FileNames {
    pub fn has_any(&self) -> bool {
        self.input.is_some() || self.output.is_some()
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
#[derive(Clone)]
pub struct Launch {
    /// Never empty.
    pub(super) words: Vec<OsString>,
    pub files: FileNames,
}

impl Launch {
    pub fn new(mut words: Vec<OsString>, files: FileNames) -> io::Result<Self> {
        words.first().ok_or_else(|| io::Error::other("the command is empty"))?;
        if files.has_any() {
            // It will run in a folder of its own, where no file of the user's can be overwritten.
            // Paths that lead from here must still work there.
            let mut previous = None;
            for word in &mut words {
                let given = word.clone();
                let is_ours = [&files.input, &files.output].into_iter().flatten().any(|name| {
                    Path::new(word).strip_prefix(".").unwrap_or(Path::new(word)) == Path::new(name)
                });
                match previous.replace(given) {
                    _ if is_ours => {}
                    None if diagnosis::has_folder(Path::new(word)) => {
                        *word = path::absolute(&*word)?.into()
                    }
                    None => {}
                    Some(previous) => *word = anchored(word, &previous).unwrap_or(word.clone()),
                }
            }
        }
        Ok(Self { words, files })
    }

    /// The likely cause when a program has never given any output.
    pub fn hint_for_no_output(&self) -> &'static str {
        if self.files.output.is_some() {
            "Its output file is missing or empty. Are the names after --files the ones that it opens?"
        } else {
            "It printed nothing. If it reads and writes files, name them with --files IN,OUT."
        }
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

/// An argument with its paths made absolute, if it names anything here.
///
/// A bare word such as `test` could match a folder by chance. So it is taken for one only in a search
/// path, as in `-cp out:lib/*` or `--class-path=out`.
fn anchored(word: &OsStr, previous: &OsStr) -> Option<OsString> {
    let path = Path::new(word);
    if path.is_file()
        || (path.is_dir() && (diagnosis::has_folder(path) || word == "." || word == ".."))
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
