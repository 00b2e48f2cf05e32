//! Writes one run of a program as a line for the user's shell.
//!
//! A contest's input holds only letters, digits and spaces, so it needs no escapes. A program that opens files
//! runs in an empty folder, so that no earlier output can be taken for its own. A source is built there again.

use std::ffi::OsString;
use std::path::Path;

use super::FileNames;
use super::language::Recipe;
use super::words::sh_quoted;

/// All that a run consists of, apart from its input.
pub(super) struct Repeat<'a> {
    pub words: Vec<OsString>,
    pub files: &'a FileNames,
    /// The source to build first, and how.
    pub build: Option<(&'a Path, Recipe)>,
    /// The bytes of its stack, where a shell can set that.
    pub stack: Option<u64>,
}

impl Repeat<'_> {
    /// The shells of this system, each with its line.
    pub fn lines(&self, input: &str) -> Vec<(&'static str, String)> {
        if cfg!(windows) {
            vec![("cmd", self.for_cmd(input)), ("PowerShell", self.for_powershell(input))]
        } else {
            vec![("sh", self.for_sh(input))]
        }
    }

    fn needs_a_folder(&self) -> bool {
        self.files.has_any() || self.build.is_some()
    }

    fn for_sh(&self, input: &str) -> String {
        let mut steps = Vec::new();
        if self.needs_a_folder() {
            steps.push(r#"cd "$(mktemp -d)""#.to_owned());
        }
        if let Some((source, recipe)) = &self.build {
            steps.push(format!(
                "cp {} {}",
                sh_quoted(&source.to_string_lossy()),
                sh_quoted(&recipe.file)
            ));
            steps.push(command(&recipe.build, sh_quoted));
        }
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
        if let Some((source, recipe)) = &self.build {
            let (from, to) = (cmd_quoted(&source.to_string_lossy()), cmd_quoted(&recipe.file));
            line = format!(
                "copy /b {from} {to} >nul && {} && {line}",
                command(&recipe.build, cmd_quoted)
            );
        }
        if !self.needs_a_folder() {
            return line;
        }
        // One line of cmd cannot make up a name and use it, so it empties a folder of our own.
        let folder = r#""%TEMP%\sumprod-repeat""#;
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
        if let Some((source, recipe)) = &self.build {
            let (from, to) =
                (powershell_quoted(&source.to_string_lossy()), powershell_quoted(&recipe.file));
            line = format!(
                "Copy-Item -LiteralPath {from} {to}; & {}; {line}",
                command(&recipe.build, powershell_argument)
            );
        }
        let mut all_words =
            self.build.iter().flat_map(|(_, recipe)| &recipe.build).chain(&self.words);
        if all_words.any(|word| powershell_would_change(&word.to_string_lossy())) {
            line = format!("& {{ $PSNativeCommandArgumentPassing = 'Legacy'; {line} }}");
        }
        if !self.needs_a_folder() {
            return line;
        }
        let folder = "New-Item -Type Directory -Path $env:TEMP -Name (New-Guid)";
        format!("Push-Location ({folder}); {line}; Pop-Location")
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
        let repeat =
            Repeat { words: words.into(), files: &FileNames::default(), build: None, stack: None };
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
        let repeat = Repeat { words: vec!["a.exe".into()], files, build: None, stack: None };
        assert!(repeat.for_cmd("2 1\n").starts_with(r#"rd /s /q "%TEMP%\sumprod-repeat""#));
        assert!(repeat.for_powershell("2 1\n").contains("-Name (New-Guid)); '2 1' | Set-Content"));
    }
}
