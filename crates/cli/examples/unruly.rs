//! A program that misbehaves on request, for the tests of `sumprod stress`.
//!
//! Usage: `unruly BEHAVIOUR [FILE]`.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{Command, ExitCode};
use std::time::Duration;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().collect();
    let behaviour = arguments.get(1).map_or("", String::as_str);
    let start = |behaviour| Command::new(&arguments[0]).arg(behaviour).spawn().map(drop);
    let _held = behaviour.starts_with("hold").then(|| black_box(vec![1_u8; 40 << 20]));
    let mut flood = io::repeat(b'1').take(1 << 30);
    match behaviour {
        "flood-out" => drop(io::copy(&mut flood, &mut io::stdout())),
        "flood-err" => drop(io::copy(&mut flood, &mut io::stderr())),
        "spin" => while black_box(true) {},
        // It does not wait for its children, so the system does not charge it for them.
        "spin-in-a-child" => start("spin")?,
        "two-children" => start("hold-and-hang").and(start("hold-and-hang"))?,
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
