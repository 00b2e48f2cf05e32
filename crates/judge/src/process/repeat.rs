//! Writes one run of a program as a line for the user's shell.
//!
//! A contest's input holds only letters, digits and spaces, so it needs no escapes. A program that opens files
//! runs in an empty folder, so that no earlier output can be taken for its own.

use super::Launch;
use super::words::sh_quoted;

/// The shells of this system, each with the line that runs `launch` on `input`.
pub fn repeat_lines(launch: &Launch, input: &str) -> Vec<(&'static str, String)> {
    if cfg!(windows) {
        vec![("cmd", for_cmd(launch, input)), ("PowerShell", for_powershell(launch, input))]
    } else {
        vec![("sh", for_sh(launch, input))]
    }
}

fn for_sh(launch: &Launch, input: &str) -> String {
    let program = Vec::from_iter(words(launch).iter().map(|word| sh_quoted(word))).join(" ");
    let print = format!("printf '{}'", input.replace('\n', "\\n"));
    let mut line = match &launch.files.input {
        Some(name) => format!("{print} > {} && {program}", sh_quoted(name)),
        None => format!("{print} | {program}"),
    };
    if let Some(name) = &launch.files.output {
        line += &format!(" && cat < {}", sh_quoted(name));
    }
    if launch.files.has_any() { format!("(cd \"$(mktemp -d)\" && {line})") } else { line }
}

/// The input goes through a file, as cmd would read both sides of a pipe a second time.
fn for_cmd(launch: &Launch, input: &str) -> String {
    let program = Vec::from_iter(words(launch).iter().map(|word| cmd_quoted(word))).join(" ");
    let named = launch.files.input.as_deref();
    let file = named.map_or(r#""%TEMP%\sumprod.in""#.to_owned(), cmd_quoted);
    // After a digit, `>` would name a stream, so each redirection comes before its `echo`.
    let echoes = Vec::from_iter(input.lines().map(|line| format!("{file} echo {line}")));
    let mut line = format!("> {}&& {program}", echoes.join("&& >> "));
    if named.is_none() {
        line += &format!(" < {file}");
    }
    if let Some(name) = &launch.files.output {
        line += &format!(" && type {}", cmd_quoted(name));
    }
    if !launch.files.has_any() {
        return line;
    }
    // One line of cmd cannot make up a name and use it, so it empties a folder of our own.
    let folder = r#""%TEMP%\sumprod-repeat""#;
    format!("rd /s /q {folder} 2>nul & md {folder} && pushd {folder} && {line} & popd")
}

/// Version 5.1 drops an empty argument and the quotes in any other. So we quote those ourselves, as the program
/// expects, and tell later versions to pass them on as 5.1 does.
fn for_powershell(launch: &Launch, input: &str) -> String {
    let words = words(launch);
    let would_change =
        |word: &String| word.is_empty() || word.contains('"') || word.ends_with('\\');
    let argument = |word: &String| match would_change(word) {
        true => powershell_quoted(&windows_quoted(word)),
        false => powershell_quoted(word),
    };
    let arguments = words[1..].iter().map(argument);
    let program = Vec::from_iter([powershell_quoted(&words[0])].into_iter().chain(arguments));
    let program = program.join(" ");

    let print = Vec::from_iter(input.lines().map(powershell_quoted)).join(",");
    let mut line = match launch.files.input.as_deref().map(powershell_quoted) {
        Some(name) => format!("{print} | Set-Content -LiteralPath {name}; & {program}"),
        None => format!("{print} | & {program}"),
    };
    if let Some(name) = &launch.files.output {
        line += &format!("; Get-Content -LiteralPath {}", powershell_quoted(name));
    }
    if words[1..].iter().any(would_change) {
        line = format!("& {{ $PSNativeCommandArgumentPassing = 'Legacy'; {line} }}");
    }
    if !launch.files.has_any() {
        return line;
    }
    let folder = "New-Item -Type Directory -Path $env:TEMP -Name (New-Guid)";
    format!("Push-Location ({folder}); {line}; Pop-Location")
}

fn words(launch: &Launch) -> Vec<String> {
    launch.words.iter().map(|word| word.to_string_lossy().into_owned()).collect()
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
    use super::super::FileNames;
    use super::*;

    #[test]
    fn arguments_stay_text_in_the_shells_of_windows() {
        let words = ["a.exe", "it's $1 & \"2\"", "%PATH%\\", ""].map(Into::into);
        let launch = Launch::new(words.into(), FileNames::default()).unwrap();
        assert_eq!(
            for_powershell(&launch, "2 1\n2 0\n"),
            r#"& { $PSNativeCommandArgumentPassing = 'Legacy'; '2 1','2 0' | & 'a.exe' '"it''s $1 & ""2"""' '"%PATH%\\"' '""' }"#
        );
        let line = for_cmd(&launch, "2 1\n2 0\n");
        assert!(line.contains(r#" "a.exe" "it's $1 & ""2""" ""^%"PATH"^%"\\" "" < "#), "{line}");
    }

    #[test]
    fn a_program_that_opens_files_starts_in_an_empty_folder() {
        let launch = Launch::new(vec!["a.exe".into()], "a.in,a.out".parse().unwrap()).unwrap();
        assert!(for_cmd(&launch, "2 1\n").starts_with(r#"rd /s /q "%TEMP%\sumprod-repeat""#));
        assert!(
            for_powershell(&launch, "2 1\n").contains("-Name (New-Guid)); '2 1' | Set-Content")
        );
    }
}
