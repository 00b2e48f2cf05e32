//! The options that change a contest's rules. Every command that takes a contest has them.

use anyhow::bail;
use sumprod::Equal;
use sumprod_judge::{Contest, Problem, Rules};

use crate::options::First;

/// Those of the options that take the next word as their value, and those that take none.
pub const WITH_VALUE: [&str; 3] = ["--min", "--first", "--max"];
pub const WITHOUT_VALUE: [&str; 2] = ["--equal", "--distinct"];

// clap would show a doc comment on this struct in place of a command's own description.

#[derive(clap::Args)]
#[command(next_help_heading = "Rules of a variant")]
pub struct RuleOptions {
    /// For uva: the least that either number can be [default: 1]
    #[arg(long, value_name = "A", allow_negative_numbers = true)]
    min: Option<u32>,

    /// For uva: the two numbers may be equal
    #[arg(long)]
    equal: bool,

    /// For uva: who speaks first [default: sum]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    first: Option<First>,

    /// For bjoi: the two numbers are different
    #[arg(long)]
    distinct: bool,

    /// For bjoi: the most that either number can be [default: no upper bound]
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    max: Option<u32>,
}

impl RuleOptions {
    /// The problem with these rules, and the contest's own ranges.
    pub fn problem(&self, contest: Contest) -> anyhow::Result<Problem> {
        let has_uvas = self.min.is_some() || self.equal || self.first.is_some();
        let has_bjois = self.distinct || self.max.is_some();
        let rules = match Rules::usual(contest) {
            Rules::Uva { .. } if has_bjois => bail!(
                "uva has different numbers, and takes its upper bound from the input; \
                 its rules are changed by --min, --equal and --first"
            ),
            Rules::Bjoi { .. } if has_uvas => bail!(
                "bjoi allows equal numbers, and takes its lower bound and first player from the input; \
                 its rules are changed by --distinct and --max"
            ),
            Rules::Uva { min, equal, first } => Rules::Uva {
                min: self.min.unwrap_or(min),
                equal: if self.equal { Equal::Allowed } else { equal },
                first: self.first.map_or(first, First::player),
            },
            Rules::Bjoi { equal, max } => Rules::Bjoi {
                equal: if self.distinct { Equal::Forbidden } else { equal },
                max: self.max.or(max),
            },
        };
        Ok(Problem::new(rules)?)
    }
}
