//! The programs that are measured. A strategy is started like any peer: as a process.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use anyhow::{bail, ensure};
use sumprod::{Strategy, strategies};
use sumprod_judge::Problem;

use super::growth;
use super::options::{Args, NO_STRATEGY};
use super::record::{Kind, ProgramResults};
use crate::process::{FileNames, Launch, words};

pub struct Subject {
    pub launch: Launch,
    /// The built-in strategy that it runs, whatever a peer may be called.
    pub strategy: Option<&'static dyn Strategy>,
    /// Its results so far.
    pub program: ProgramResults,
}

impl Subject {
    /// The strategies and then the peers that `args` ask for.
    pub fn all(
        problem: Problem,
        args: &Args,
        threads: Option<NonZeroUsize>,
    ) -> anyhow::Result<Vec<Self>> {
        let mut all = Vec::new();
        for strategy in chosen_strategies(args)? {
            let mut words = vec![std::env::current_exe()?.into_os_string()];
            words.extend([problem.name(), "--strategy", strategy.name()].map(OsString::from));
            words.extend(threads.map(|threads| format!("--threads={threads}").into()));
            let launch = Launch::new(words, FileNames::default())?;
            let program = ProgramResults::new(strategy.name(), Kind::Strategy);
            all.push(Self { launch, strategy: Some(strategy), program });
        }
        let (peers, names) = (args.peer.len(), args.name.len());
        ensure!(
            [0, peers].contains(&names),
            "give --name once for each --peer; there are {names} for {peers}"
        );
        ensure!(
            [0, 1, peers].contains(&args.files.len()),
            "give --files once, or once for each --peer; `-,-` is the standard streams"
        );
        for (index, command) in args.peer.iter().enumerate() {
            let files = args.files.get(index).or(args.files.first()).cloned().unwrap_or_default();
            let launch = Launch::new(words::split(command)?, files)?;
            let program = named_peer(command, args.name.get(index), &all)?;
            all.push(Self { launch, strategy: None, program });
        }
        Ok(all)
    }

    pub fn finish(self) -> ProgramResults {
        ProgramResults { exponent: growth::exponent(&self.program), ..self.program }
    }
}

fn chosen_strategies(args: &Args) -> anyhow::Result<Vec<&'static dyn Strategy>> {
    let is_named = |name: &str| args.strategy.iter().any(|given| given.eq_ignore_ascii_case(name));
    if is_named(NO_STRATEGY) {
        ensure!(
            !strategies::NAMES.iter().any(|name| is_named(name)),
            "--strategy none cannot go with another strategy"
        );
        ensure!(
            !args.peer.is_empty(),
            "with --strategy none there is nothing to measure but a --peer"
        );
        return Ok(Vec::new());
    }
    args.strategy.iter().try_for_each(|name| strategies::by_name(name).map(drop))?;
    let all = strategies::compiled().iter().copied();
    Ok(all.filter(|strategy| args.strategy.is_empty() || is_named(strategy.name())).collect())
}

/// A peer whose label none of the `others` has. A command that is given twice gets a number.
fn named_peer(
    command: &str,
    name: Option<&String>,
    others: &[Subject],
) -> anyhow::Result<ProgramResults> {
    let is_taken = |peer: &ProgramResults| {
        others.iter().any(|other| other.program.label().trim() == peer.label().trim())
    };
    let mut peer = ProgramResults::new(name.map_or(command, String::as_str), Kind::Peer);
    ensure!(!peer.name.trim().is_empty(), "a --name cannot be blank");
    for number in 2.. {
        match (is_taken(&peer), name) {
            (false, _) => break,
            (true, Some(_)) => bail!("two programs are named `{}`", peer.label()),
            (true, None) => peer.name = format!("{command} ({number})"),
        }
    }
    Ok(peer)
}
