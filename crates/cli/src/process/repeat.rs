//! Writes one run of a program as a line for the user's shell.
//!
//! A contest's input holds only letters, digits and spaces, so it needs no escapes.

use super::Launch;

/// The shells of this system, each with the line that runs `launch` on `input`.
pub fn lines(launch: &Launch, input: &str) -> anyhow::Result<Vec<(&'static str, String)>> {
    Ok(if cfg!(windows) {
        vec![("cmd", for_cmd(launch, input)), ("PowerShell", for_powershell(launch, input))]
    } else {
        vec![("sh", for_sh(launch, input)?)]
    })
}

fn for_sh(launch: &Launch, input: &str) -> anyhow::Result<String> {
    let words = Vec::from_iter(launch.words.iter().map(|word| word.to_string_lossy()));
    let program = shlex::try_join(words.iter().map(AsRef::as_ref))?;
    let print = format!("printf '{}'", input.replace('\n', "\\n"));
    let mut line = match &launch.files.input {
        Some(name) => format!("{print} > {} && {program}", shlex::try_quote(name)?),
        None => format!("{print} | {program}"),
    };
    if let Some(name) = &launch.files.output {
        line += &format!(" && cat < {}", shlex::try_quote(name)?);
    }
    Ok(if launch.files.has_any() { format!("(cd \"$(mktemp -d)\" && {line})") } else { line })
}

/// The input goes through a file, as cmd would read both sides of a pipe a second time.
fn for_cmd(launch: &Launch, input: &str) -> String {
    let (program, named) = (command(launch, cmd_quoted), launch.files.input.as_deref());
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
    let folder = r#""%TEMP%\sumprod""#;
    match launch.files.has_any() {
        true => format!("md {folder} 2>nul & pushd {folder} && {line} & popd"),
        false => line,
    }
}

fn for_powershell(launch: &Launch, input: &str) -> String {
    let program = command(launch, powershell_quoted);
    let print = Vec::from_iter(input.lines().map(powershell_quoted)).join(",");
    let mut line = match launch.files.input.as_deref().map(powershell_quoted) {
        Some(name) => format!("{print} | Set-Content -LiteralPath {name}; & {program}"),
        None => format!("{print} | & {program}"),
    };
    if let Some(name) = &launch.files.output {
        line += &format!("; Get-Content -LiteralPath {}", powershell_quoted(name));
    }
    let folder = r#"New-Item -Type Directory -Force "$env:TEMP\sumprod""#;
    match launch.files.has_any() {
        true => format!("Push-Location ({folder}); {line}; Pop-Location"),
        false => line,
    }
}

fn command(launch: &Launch, quoted: fn(&str) -> String) -> String {
    Vec::from_iter(launch.words.iter().map(|word| quoted(&word.to_string_lossy()))).join(" ")
}

/// One word, as both cmd and the program's own splitting of its command line leave it.
fn cmd_quoted(word: &str) -> String {
    // Backslashes are doubled before a quote, and only there.
    let closed = |text: &str| {
        let backslashes = &text[text.trim_end_matches('\\').len()..];
        format!("{text}{backslashes}\"")
    };
    let quoted =
        |text: &str| format!("\"{}", Vec::from_iter(text.split('"').map(closed)).join("\""));
    // A percent sign can be escaped only outside quotes.
    Vec::from_iter(word.split('%').map(quoted)).join("^%")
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
        let words = ["a.exe", "it's $1 & \"2\"", "%PATH%\\"].map(Into::into);
        let launch = Launch::new(words.into(), FileNames::default()).unwrap();
        assert_eq!(
            for_powershell(&launch, "2 1\n2 0\n"),
            r#"'2 1','2 0' | & 'a.exe' 'it''s $1 & "2"' '%PATH%\'"#
        );
        let line = for_cmd(&launch, "2 1\n2 0\n");
        assert!(line.contains(r#" "a.exe" "it's $1 & ""2""" ""^%"PATH"^%"\\" < "#), "{line}");
    }
}
