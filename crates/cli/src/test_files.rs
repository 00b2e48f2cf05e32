//! Saves a test as two files: its input, and its answers.

use std::path::{Path, PathBuf};

use anyhow::Context;
use sumprod::Solver;
use sumprod_judge::Case;

use crate::files;

pub struct TestFiles {
    pub input: PathBuf,
    pub answers: PathBuf,
}

impl TestFiles {
    /// `NAME.in`, and the answers with this extension.
    pub fn new(folder: &Path, name: &str, extension: &str) -> Self {
        let [input, answers] = ["in", extension].map(|end| folder.join(format!("{name}.{end}")));
        Self { input, answers }
    }

    pub fn save(&self, cases: &[Case], solver: &mut Solver) -> anyhow::Result<()> {
        let mut answers = Vec::new();
        for case in cases {
            case.answer(solver)?.write(&mut answers)?;
        }
        // Tools find a test by its input, so that comes last.
        let input = Case::input(cases);
        files::write_together(&[(&self.answers, &answers), (&self.input, input.as_bytes())])
    }
}

pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}
