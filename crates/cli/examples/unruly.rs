//! A program that misbehaves on request, for the tests of `sumprod stress` and `sumprod bench`.
//!
//! Usage: `unruly BEHAVIOUR [FILE]`, or `unruly BEHAVIOUR on INPUT COMMAND…`. The second form misbehaves
//! only if the input is INPUT, or for `batch` if it has several lines. It leaves any other to COMMAND.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().collect();
    let behaviour = arguments.get(1).map_or("", String::as_str);
    if let [_, _, _on, chosen, program, rest @ ..] = &arguments[..] {
        let input = io::read_to_string(io::stdin())?;
        if chosen != if input.lines().count() > 1 { "batch" } else { input.trim() } {
            let mut child = Command::new(program).args(rest).stdin(Stdio::piped()).spawn()?;
            child.stdin.take().expect("it is piped").write_all(input.as_bytes())?;
            return child.wait().map(|_| ExitCode::SUCCESS);
        }
    }
    let mut flood = io::repeat(b'1').take(1 << 30);
    match behaviour {
        "flood-out" => drop(io::copy(&mut flood, &mut io::stdout())),
        "flood-err" => drop(io::copy(&mut flood, &mut io::stderr())),
        "hog" => drop(std::hint::black_box(vec![1_u8; 120_000_000])),
        "crash" => return writeln!(io::stderr(), "\x1b[31mouch").map(|()| ExitCode::from(7)),
        // Two children that hold our pipes, one in another process group. Their ids go in FILE.
        "fork" | "fork-and-hang" => {
            let mut ids = File::options().create(true).append(true).open(&arguments[2])?;
            let mut children = [Command::new(&arguments[0]), Command::new(&arguments[0])];
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut children[1], 0);
            for child in &mut children {
                ids.write_all(format!("{}\n", child.arg("hang").spawn()?.id()).as_bytes())?;
            }
        }
        // FILE is locked for as long as this process lives.
        "lock" => {
            let file = File::create(&arguments[2])?;
            file.lock()?;
            std::thread::sleep(Duration::from_secs(600));
        }
        _ => {}
    }
    if behaviour.ends_with("hang") {
        std::thread::sleep(Duration::from_secs(60));
    }
    Ok(ExitCode::SUCCESS)
}
