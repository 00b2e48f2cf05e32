//! The programs that are measured. A strategy is started like any peer: as a process.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use anyhow::{Context, bail};
use sumprod::{Strategy, strategies};

use super::record::{Kind, Program};
use super::{Args, growth};
use crate::process::{FileNames, Launch};

pub struct Entrant {
    pub launch: Launch,
    /// The built-in strategy that it runs, whatever a peer may be called.
    pub strategy: Option<&'static dyn Strategy>,
    /// Its results so far.
    pub program: Program,
}

impl Entrant {
    /// The strategies and then the peers that `args` ask for.
    pub fn all(args: &Args, threads: Option<NonZeroUsize>) -> anyhow::Result<Vec<Self>> {
        args.strategy.iter().try_for_each(|name| strategies::by_name(name).map(drop))?;
        let is_chosen = |name: &str| {
            args.strategy.is_empty() || args.strategy.iter().any(|s| s.eq_ignore_ascii_case(name))
        };
        let chosen = strategies::compiled().iter().filter(|strategy| is_chosen(strategy.name()));
        let ours = chosen.map(|&strategy| Self::of_strategy(strategy, args, threads));

        let files = match &args.files[..] {
            [] => vec![FileNames::default(); args.peer.len()],
            [shared] => vec![shared.clone(); args.peer.len()],
            each if each.len() == args.peer.len() => each.to_vec(),
            _ => bail!("give --files once, or once for each --peer; `-,-` is the standard streams"),
        };
        let peers = args.peer.iter().zip(files).map(|(peer, files)| Self::of_peer(peer, files));
        ours.chain(peers).collect()
    }

    fn of_strategy(
        strategy: &'static dyn Strategy,
        args: &Args,
        threads: Option<NonZeroUsize>,
    ) -> anyhow::Result<Self> {
        let mut words = vec![std::env::current_exe()?.into_os_string()];
        words.extend([args.problem.name(), "--strategy", strategy.name()].map(OsString::from));
        words.extend(threads.map(|threads| format!("--threads={threads}").into()));
        Ok(Self {
            launch: Launch::new(words, FileNames::default())?,
            strategy: Some(strategy),
            program: Program::new(strategy.name(), Kind::Strategy),
        })
    }

    fn of_peer(command: &str, files: FileNames) -> anyhow::Result<Self> {
        // On Windows a backslash parts folders, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let words = shlex::split(&escaped)
            .with_context(|| format!("the command `{command}` has a quote that is not closed"))?;
        if let Some(word) = words.iter().find(|word| ["|", "<", ">", "&&"].contains(&word.as_str()))
        {
            bail!("no shell reads a peer's command, so `{word}` has no meaning; use `sh -c '…'`");
        }
        Ok(Self {
            launch: Launch::new(words.into_iter().map(OsString::from).collect(), files)?,
            strategy: None,
            program: Program::new(command, Kind::Peer),
        })
    }

    pub fn finish(self) -> Program {
        Program { exponent: growth::exponent(&self.program), ..self.program }
    }
}
