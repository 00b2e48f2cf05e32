//! Writes one run of a program as a line for the user's shell.
//!
//! A contest's input holds only letters, digits and spaces, so it needs no escapes. A program that opens files
//! runs in an empty folder, so that no earlier output can be taken for its own. A source is built there again.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::build::Plan;
use super::scratch::LOCALE;
use super::words::sh_quoted;
use super::{FileNames, Launch, header, stack};
use crate::{Error, Limits, ShellLine};

/// In the words of a build for sh, this stands for the new folder. No real word can hold it.
const NEW_FOLDER: &str = "\0";

/// All that a run consists of, apart from its input.
pub(super) struct Repeat<'a> {
    words: Vec<OsString>,
    files: &'a FileNames,
    has_own_folder: bool,
    build: Option<Rebuild<'a>>,
    /// The bytes of its stack, where a shell can set that.
    stack: Option<u64>,
}

/// How a source is built again.
struct Rebuild<'a> {
    plan: &'a Plan,
    /// What its copy is called.
    file: String,
    /// The command, and the user's folder in which that runs.
    words: Vec<OsString>,
    users_folder: String,
}

/// One line of cmd cannot make up a name and use it, so on Windows a line empties this folder of our own.
fn folder_on_windows() -> PathBuf {
    env::temp_dir().join("sumprod-repeat")
}

impl<'a> Repeat<'a> {
    /// A run of `launch`, whose source was built by this `plan` if it has one.
    pub fn of(launch: &'a Launch, plan: Option<&'a Plan>, limits: Limits) -> Result<Self, Error> {
        let (mut words, mut build) = (launch.words.clone(), None);
        if let Some(plan) = plan {
            words
                .splice(..1, plan.recipe_in(Path::new("."), limits)?.run.map_err(Error::NotBuilt)?);
            let folder = if cfg!(windows) { folder_on_windows() } else { NEW_FOLDER.into() };
            let recipe = plan.recipe_in(&folder, limits)?;
            let users_folder = env::current_dir()?.display().to_string();
            build = Some(Rebuild { plan, file: recipe.file, words: recipe.build, users_folder });
        }
        let (files, has_own_folder) = (&launch.files, launch.has_own_folder());
        Ok(Self { words, files, has_own_folder, build, stack: stack::granted(limits) })
    }

    /// The shells of this system, each with its line.
    pub fn lines(&self, input: &str) -> Vec<ShellLine> {
        if cfg!(windows) {
            vec![("cmd", self.for_cmd(input)), ("PowerShell", self.for_powershell(input))]
        } else {
            vec![("sh", self.for_sh(input))]
        }
    }

    fn for_sh(&self, input: &str) -> String {
        let mut steps = Vec::new();
        if self.has_own_folder {
            steps.push(r#"cd "$(mktemp -d)""#.to_owned());
        }
        steps.extend(self.build.iter().flat_map(Rebuild::steps_for_sh));
        steps.extend(self.stack.map(|bytes| format!("ulimit -s {}", bytes / 1024)));
        let (print, program) =
            (format!("printf '{}'", input.replace('\n', "\\n")), command(&self.words, sh_quoted));
        steps.push(match &self.files.input {
            Some(name) => format!("{print} > {} && {program}", sh_quoted(name)),
            None => format!("{print} | {program}"),
        });
        steps.extend(self.files.output.iter().map(|name| format!("cat < {}", sh_quoted(name))));
        format!("({})", steps.join(" && "))
    }

    /// The input goes through a file, as cmd would read both sides of a pipe a second time.
    fn for_cmd(&self, input: &str) -> String {
        let program = command(&self.words, cmd_quoted);
        let named = self.files.input.as_deref();
        let file = named.map_or(r#""%TEMP%\sumprod.in""#.to_owned(), cmd_quoted);
        // After a digit, `>` would name a stream, so each redirection comes before its `echo`.
        let echoes: Vec<_> = input.lines().map(|line| format!("{file} echo {line}")).collect();
        let mut line = format!("> {}&& {program}", echoes.join("&& >> "));
        if named.is_none() {
            line += &format!(" < {file}");
        }
        if let Some(name) = &self.files.output {
            line += &format!(" && type {}", cmd_quoted(name));
        }
        line = self.build.iter().map(Rebuild::for_cmd).collect::<String>() + &line;
        if !self.has_own_folder {
            return line;
        }
        let folder = cmd_quoted(&folder_on_windows().to_string_lossy());
        format!("rd /s /q {folder} 2>nul & md {folder} && pushd {folder} && {line} & popd")
    }

    /// Version 5.1 drops an empty argument and the quotes in any other. So we quote those ourselves, as the program
    /// expects, and tell later versions to pass them on as 5.1 does.
    fn for_powershell(&self, input: &str) -> String {
        let program = command(&self.words, powershell_argument);
        let print = input.lines().map(powershell_quoted).collect::<Vec<_>>().join(",");
        let mut line = match self.files.input.as_deref().map(powershell_quoted) {
            Some(name) => format!("{print} | Set-Content -LiteralPath {name}; & {program}"),
            None => format!("{print} | & {program}"),
        };
        if let Some(name) = &self.files.output {
            line += &format!("; Get-Content -LiteralPath {}", powershell_quoted(name));
        }
        line = self.build.iter().map(Rebuild::for_powershell).collect::<String>() + &line;
        let mut all_words = self.build.iter().flat_map(|build| &build.words).chain(&self.words);
        if all_words.any(|word| powershell_would_change(&word.to_string_lossy())) {
            line = format!("& {{ $PSNativeCommandArgumentPassing = 'Legacy'; {line} }}");
        }
        if !self.has_own_folder {
            return line;
        }
        let folder = powershell_quoted(&folder_on_windows().to_string_lossy());
        let empty = format!("Remove-Item -LiteralPath {folder} -Recurse -ErrorAction Ignore");
        format!(
            "{empty}; Push-Location (New-Item -Type Directory -Path {folder}); {line}; Pop-Location"
        )
    }
}

/// Each of these begins and ends in the new folder. Its copy is decoded, as ours was.
impl Rebuild<'_> {
    fn source(&self) -> String {
        self.plan.source.path.display().to_string()
    }

    fn steps_for_sh(&self) -> Vec<String> {
        let (source, copy) = (sh_quoted(&self.source()), sh_quoted(&self.file));
        let mut steps = vec![format!("export LC_ALL={LOCALE}")];
        steps.push(match Encoding::for_bom(&self.plan.bytes) {
            None if str::from_utf8(&self.plan.bytes).is_ok() => format!("cp {source} {copy}"),
            None => format!("{{ iconv -c -f UTF-8 -t UTF-8 {source} > {copy}; true; }}"),
            Some((encoding, _)) if encoding == UTF_8 => format!("tail -c +4 {source} > {copy}"),
            Some(_) => format!("iconv -f UTF-16 -t UTF-8 {source} > {copy}"),
        });
        if self.plan.has_our_header {
            steps.push(format!(
                r"mkdir bits && printf '#include <%s>\n' {} > {}",
                header::INCLUDED,
                header::PATH
            ));
        }
        // After `cd`, the shell keeps the folder that it has left in this variable.
        let with_folder = |word: &str| match word.strip_prefix(NEW_FOLDER) {
            Some("") => r#""$OLDPWD""#.to_owned(),
            Some(rest) => format!(r#""$OLDPWD"{}"#, sh_quoted(rest)),
            None => sh_quoted(word),
        };
        steps.push(format!(
            "(cd {} && {})",
            sh_quoted(&self.users_folder),
            command(&self.words, with_folder)
        ));
        steps
    }

    fn for_cmd(&self) -> String {
        let [source, copy, folder] =
            [&self.source(), &self.file, &self.users_folder].map(|word| cmd_quoted(word));
        format!(
            "type {source} > {copy} && pushd {folder} && ({} & popd) && ",
            command(&self.words, cmd_quoted)
        )
    }

    fn for_powershell(&self) -> String {
        let copy = folder_on_windows().join(&self.file).display().to_string();
        let [source, copy, folder] =
            [&self.source(), &copy, &self.users_folder].map(|word| powershell_quoted(word));
        let build = command(&self.words, powershell_argument);
        format!(
            "[IO.File]::WriteAllText({copy}, [IO.File]::ReadAllText({source})); \
             Push-Location -LiteralPath {folder}; & {build}; Pop-Location; "
        )
    }
}

fn command(words: &[OsString], quoted: fn(&str) -> String) -> String {
    words.iter().map(|word| quoted(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
}

fn powershell_would_change(word: &str) -> bool {
    word.is_empty() || word.contains('"') || word.ends_with('\\')
}

fn powershell_argument(word: &str) -> String {
    if powershell_would_change(word) {
        powershell_quoted(&windows_quoted(word))
    } else {
        powershell_quoted(word)
    }
}

/// One word, as a Windows program's own splitting of its command line leaves it.
fn windows_quoted(word: &str) -> String {
    // Backslashes are doubled before a quote, and only there.
    let closed = |text: &str| {
        let backslashes = &text[text.trim_end_matches('\\').len()..];
        format!("{text}{backslashes}\"")
    };
    format!("\"{}", Vec::from_iter(word.split('"').map(closed)).join("\""))
}

/// A percent sign can be escaped only outside quotes.
fn cmd_quoted(word: &str) -> String {
    Vec::from_iter(word.split('%').map(windows_quoted)).join("^%")
}

fn powershell_quoted(word: &str) -> String {
    // PowerShell takes the typographic single quotes for the plain one.
    let times = |c| if "'‘’‚‛".contains(c) { 2 } else { 1 };
    format!("'{}'", String::from_iter(word.chars().flat_map(|c| std::iter::repeat_n(c, times(c)))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_stay_text_in_the_shells_of_windows() {
        let words = ["a.exe", "it's $1 & \"2\"", "%PATH%\\", ""].map(Into::into);
        let repeat = Repeat {
            words: words.into(),
            files: &FileNames::default(),
            has_own_folder: false,
            build: None,
            stack: None,
        };
        assert_eq!(
            repeat.for_powershell("2 1\n2 0\n"),
            r#"& { $PSNativeCommandArgumentPassing = 'Legacy'; '2 1','2 0' | & 'a.exe' '"it''s $1 & ""2"""' '"%PATH%\\"' '""' }"#
        );
        let line = repeat.for_cmd("2 1\n2 0\n");
        assert!(line.contains(r#" "a.exe" "it's $1 & ""2""" ""^%"PATH"^%"\\" "" < "#), "{line}");
    }

    #[test]
    fn a_program_that_opens_files_starts_in_an_empty_folder() {
        let files = &"a.in,a.out".parse().unwrap();
        let repeat = Repeat {
            words: vec!["a.exe".into()],
            files,
            has_own_folder: true,
            build: None,
            stack: None,
        };
        assert!(repeat.for_cmd("2 1\n").starts_with("rd /s /q "));
        assert!(repeat.for_powershell("2 1\n").contains("sumprod-repeat'); '2 1' | Set-Content"));
    }
}
