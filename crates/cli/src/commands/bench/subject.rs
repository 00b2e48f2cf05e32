//! The programs that are measured. A strategy is started like any peer: as a process.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use sumprod::{Strategy, strategies};
use sumprod_judge::Rules;
use sumprod_judge::process::{self, FileNames, Launch};

use super::options::{Args, NO_STRATEGY};

pub struct Subject {
    pub name: String,
    pub launch: Launch,
    /// The built-in strategy that it runs, whatever a peer may be called.
    pub strategy: Option<&'static dyn Strategy>,
}

impl Subject {
    /// The strategies and then the peers that `args` ask for.
    pub fn all(
        rules: Rules,
        args: &Args,
        threads: Option<NonZeroUsize>,
    ) -> anyhow::Result<Vec<Self>> {
        let mut all = Vec::new();
        for strategy in chosen_strategies(args)? {
            let mut words = vec![process::own_executable()?.into_os_string()];
            words.extend(
                [rules.contest().name(), "--strategy", strategy.name()].map(OsString::from),
            );
            words.extend(rules.options().into_iter().map(OsString::from));
            words.extend(threads.map(|threads| format!("--threads={threads}").into()));
            let launch = Launch::new(words, FileNames::default())?;
            all.push(Self { name: strategy.name().to_owned(), launch, strategy: Some(strategy) });
        }
        all.extend(peers(args)?);
        Ok(all)
    }
}

/// Those of `--peer`, and then the programs that are named by themselves.
fn peers(args: &Args) -> anyhow::Result<Vec<Subject>> {
    let programs: Vec<PathBuf> = args.programs.iter().flat_map(|path| expanded(path)).collect();
    let (count, names) = (args.peer.len() + programs.len(), args.name.len());
    ensure!(
        [0, count].contains(&names),
        "give --name once for each peer; there are {names} for {count}"
    );
    ensure!(
        [0, count.min(1), count].contains(&args.files.len()),
        "give --files once, or once for each peer; `-,-` is the standard streams"
    );
    let files = |index: usize| args.files.get(index).or(args.files.first()).cloned();
    let mut launches = Vec::new();
    for command in &args.peer {
        let launch = Launch::of_command(command, files(launches.len()).unwrap_or_default())?;
        launches.push((command.clone(), launch));
    }
    for path in &programs {
        let launch = Launch::of_file(path, files(launches.len()).unwrap_or_default())?;
        launches.push((path.display().to_string(), launch));
    }

    let mut peers = Vec::new();
    for (index, (command, launch)) in launches.into_iter().enumerate() {
        let name = name_of_peer(&command, args.name.get(index), &peers)?;
        peers.push(Subject { name, launch, strategy: None });
    }
    Ok(peers)
}

/// The files that a pattern such as `class/*` names, as the shells of Windows pass it on as it is. Any other path
/// stands for itself.
fn expanded(path: &Path) -> Vec<PathBuf> {
    // Only `*` and `?` have a meaning there.
    let pattern = path.to_str().filter(|_| !path.exists()).map(|text| text.replace('[', "[[]"));
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let found = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    let found: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![path.to_owned()] } else { found }
}

fn chosen_strategies(args: &Args) -> anyhow::Result<Vec<&'static dyn Strategy>> {
    let is_named = |name: &str| args.strategy.iter().any(|given| given.eq_ignore_ascii_case(name));
    if is_named(NO_STRATEGY) {
        ensure!(
            !strategies::NAMES.iter().any(|name| is_named(name)),
            "--strategy none cannot go with another strategy"
        );
        ensure!(
            !(args.peer.is_empty() && args.programs.is_empty()),
            "with --strategy none there is nothing to measure but a peer"
        );
        return Ok(Vec::new());
    }
    args.strategy.iter().try_for_each(|name| strategies::by_name(name).map(drop))?;
    let all = strategies::compiled().iter().copied();
    Ok(all.filter(|strategy| args.strategy.is_empty() || is_named(strategy.name())).collect())
}

/// A name that none of the other `peers` has. A command that is given twice gets a number.
fn name_of_peer(
    command: &str,
    given: Option<&String>,
    peers: &[Subject],
) -> anyhow::Result<String> {
    let is_taken = |name: &str| peers.iter().any(|peer| peer.name.trim() == name.trim());
    match given {
        Some(name) if name.trim().is_empty() => bail!("a --name cannot be blank"),
        Some(name) if is_taken(name) => bail!("two programs are named `{name}`"),
        Some(name) => Ok(name.clone()),
        None => {
            let numbered = (2..).map(|number| format!("{command} ({number})"));
            let mut names = [command.to_owned()].into_iter().chain(numbered);
            Ok(names.find(|name| !is_taken(name)).unwrap_or_default())
        }
    }
}
