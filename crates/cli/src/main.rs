//! The `sumprod` binary: arguments and printing. It does no reasoning.

mod commands;
mod files;
mod input;
mod interrupt;
mod judging;
mod meter;
mod options;
mod output;
mod rules;
mod test_files;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use sumprod_judge::{Contest, process};

use crate::commands::{bench, check, compare, contest, explain, generate, puzzle, solve, stress};

/// Solves sum-and-product knowledge puzzles exactly.
///
/// One player is told the sum of two numbers, the other their product. In turn they say whether
/// they know the pair: N or Y. sumprod finds the pairs that give those answers.
#[derive(Parser)]
#[command(
    name = "sumprod",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  echo 10 4 | sumprod uva
  echo 5 Bob 2 | sumprod bjoi
  sumprod solve --max 99 --first product --says 14NY

Exit status: 0 for an answer, even an empty one; 1 when a test finds a fault; 2 for bad input or usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most this many threads, or run this many tests at once. The output is the same for any number [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Global options")]
    threads: Option<NonZeroUsize>,
}

// Building only the chosen command's options shortens start-up, which is most of a small case.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve UVa 1657: `N M` on each line
    ///
    /// The pairs are 1 ≤ x < y ≤ N, and the sum player speaks first. After M times "I don't know"
    /// comes "I know". Prints the count of pairs that fit, then the pairs ascending.
    #[command(after_help = "Examples:\n  echo 10 4 | sumprod uva\n  sumprod uva cases.txt --json")]
    Uva(contest::Args),

    /// Solve BJOI2018: `s Alice|Bob t` on each line
    ///
    /// The pairs are s ≤ x ≤ y, with no upper bound. Alice has the product, Bob the sum, and the one
    /// named speaks first. After t ≥ 2 times "I don't know", both say "I know". Prints the pair with
    /// the least sum, then the least x, or `none`.
    #[command(
        after_help = "Examples:\n  echo 5 Bob 2 | sumprod bjoi\n  sumprod bjoi cases.txt --strategy dp"
    )]
    Bjoi(contest::Args),

    /// Find the pairs that fit any game and any dialogue
    #[command(after_help = "\
Examples:
  sumprod solve --max 99 --first product --says 14NY
  sumprod solve --min 5 --says NNYY
  sumprod solve --max 10000 --distinct --says NY --count")]
    Solve(solve::Args),

    /// Show who knew what, and why
    ///
    /// With no pair, prints the whole game, with a row for each turn. With --pair, plays the dialogue that this
    /// pair causes. With --pair and --says, tells why the pair does not fit.
    #[command(after_help = "\
Examples:
  sumprod explain --max 99 --first product --svg game.svg
  sumprod explain --min 5 --pair 6,10
  sumprod explain --min 5 --pair 7,9 --says NNYY")]
    Explain(explain::Args),

    /// Run every strategy on the same questions, check that they agree, and time them
    ///
    /// The status is 1 if they disagree. A strategy past its limit is skipped. A case that only one
    /// strategy takes goes unchecked, and then the status is 2.
    #[command(after_help = "\
Examples:
  echo 200 4 | sumprod compare uva
  sumprod compare bjoi cases.txt --json
  sumprod compare solve --max 99 --first product --says 14NY")]
    Compare(compare::Args),

    /// Judge programs, rank them by repeated runs, and measure their growth
    ///
    /// A peer is a program of yours. It has a rank if it passes `stress`. The status is 1 if a peer is not
    /// accepted, or if a program has become slower or wrong against the baseline.
    #[command(after_help = "\
Examples:
  sumprod bench uva --svg uva.svg
  sumprod bench uva --strategy none --sizes none class/*
  sumprod bench uva --strategy bitset a.cpp --peer 'pypy3 solution.py'
  sumprod bench bjoi --peer ./a.out --sizes 50,100,200 --save before.json
  sumprod bench bjoi --peer ./a.out --baseline before.json
  sumprod bench uva --strategy none --peer ./a.out --name Ann --input batch.txt
  sumprod bench --load before.json --markdown table.md")]
    Bench(Box<bench::Args>),

    /// Judge a program on complete tests, and report the smallest input that fails
    ///
    /// The status is 0 if all pass, 1 on a failure or a compile error, and 2 if the program cannot be run.
    #[command(after_help = "\
Examples:
  sumprod stress uva a.cpp
  sumprod stress uva -- ./a.out
  sumprod stress uva --batch 1 --save failures -- ./a.out
  sumprod stress bjoi --files guess.in,guess.out -- ./a.out
  sumprod stress bjoi --cases 100 --time-limit 10 solution.py")]
    Stress(stress::Args),

    /// Judge a program's output, as a testlib checker or an ICPC validator
    ///
    /// The status is 0 for accepted, 1 for a wrong answer, 2 for a presentation error, and 3 if the
    /// arguments, INPUT or ANSWER are at fault. The message goes to standard error and to REPORT.
    #[command(
        override_usage = "\
sumprod check <uva|bjoi> INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       sumprod check <uva|bjoi> --kattis INPUT ANSWER FEEDBACK_DIR [FLAG]... < OUTPUT",
        after_help = "\
Examples:
  sumprod check uva 01.in mine.out
  oj test -c ./a.out --judge-command 'sumprod check uva'"
    )]
    Check(check::Args),

    /// Write the test inputs that `stress` uses, with their answers
    #[command(
        after_help = "Examples:\n  sumprod gen uva --out test\n  sumprod gen bjoi --out test --cases 100 --seed 7\n  sumprod gen uva --first product --out test\n  sumprod gen uva --kattis --out problem/data"
    )]
    Gen(generate::Args),

    /// Solve a knowledge puzzle from a .puzzle file
    ///
    /// Shows how many candidates remain after each statement, and then the answers.
    #[command(after_help = "\
A file:
  param N = 100
  choose x, y in 2..N
  where x < y and x + y <= N
  Sam sees x + y
  Pat sees x * y
  say Pat does not know
  say initially Sam knows that Pat does not know
  say Pat knows
  say Sam knows

Examples:
  sumprod puzzle freudenthal.puzzle --set N=2000
  sumprod puzzle freudenthal.puzzle --sweep N=60..1700
  sumprod puzzle freudenthal.puzzle --why 4,61
  sumprod puzzle freudenthal.puzzle --solution
  sumprod puzzle cheryl.puzzle --sheet
  sumprod puzzle birthday-pool.puzzle --invent 10 --seed 7")]
    Puzzle(puzzle::Args),

    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(sumprod completions bash)\n  sumprod completions fish | source"
    )]
    Completions {
        /// The shell to write for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(most) = cli.threads {
        let threads = std::thread::available_parallelism().map_or(most, |cores| cores.min(most));
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    }
    match cli.command {
        Command::Uva(args) => contest::run(Contest::Uva, &args)?,
        Command::Bjoi(args) => contest::run(Contest::Bjoi, &args)?,
        Command::Solve(args) => solve::run(&args)?,
        Command::Explain(args) => explain::run(&args)?,
        Command::Compare(args) => return compare::run(&args),
        Command::Bench(args) => return bench::run(&args, cli.threads),
        Command::Stress(args) => return stress::run(&args),
        Command::Check(args) => return Ok(check::run(&args)),
        Command::Gen(args) => generate::run(&args)?,
        Command::Puzzle(args) => return puzzle::run(&args),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sumprod", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads the command line. The status is that of help or a usage error, which has been printed.
fn parse() -> Result<Cli, ExitCode> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Only `--threads N` can come before the command.
    let is_command = |word: &OsString| word.to_string_lossy().starts_with(char::is_alphabetic);
    let command = (1..words.len()).find(|&index| is_command(&words[index]));
    let check_at = command.filter(|&index| words[index] == "check");
    if let Some(index) = check_at {
        let rest = words.split_off(index + 1);
        words.extend(check::for_clap(rest));
    }
    Cli::try_parse_from(words).map_err(|error| {
        if error.use_stderr() {
            output::report(error.to_string().trim_end());
        } else {
            let _ = error.print();
        }
        match (error.use_stderr(), check_at) {
            (false, _) => ExitCode::SUCCESS,
            // To a judge, a checker's status 2 would blame the contestant.
            (true, Some(_)) => ExitCode::from(check::FAILED),
            (true, None) => ExitCode::from(2),
        }
    })
}

fn main() -> ExitCode {
    if let Some(status) = process::serve_as_supervisor() {
        return status;
    }
    let cli = match parse() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    run(cli).unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        output::report(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}
