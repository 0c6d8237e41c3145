//! `promet analyse`.

use super::picking::Wanted;
use super::status::StatusLine;
use super::{Failure, streams};
use crate::Cancel;
use crate::cli::export::Export;
use crate::cli::time_limit::TimeLimit;
use crate::maze::convert::{Form, convert};
use crate::maze::{AnalyseError, Analysed, Command, Part, Solver, Study};
use crate::progress::Progress;
use clap::{Args, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Find every best hack, why there is none better, and how to seal the maze
#[derive(Args)]
#[command(visible_alias = "analyze")]
#[command(after_help = "Examples:
  promet analyse examples/vault.maze
  promet analyse examples/manor.json --only hacks,why --max 5 --json
  promet analyse examples/vault.maze --certificate vault.cert
  promet audit examples/vault.maze vault.cert")]
pub(in crate::cli) struct Analyse {
    /// A script or a JSON maze; - is standard input
    file: PathBuf,

    /// The task, from 1 [default: the first hack]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,

    /// Only these parts, separated by commas
    #[arg(long, value_name = "PARTS", value_enum, value_delimiter = ',')]
    only: Vec<PartName>,

    /// List at most this many hacks
    #[arg(long, value_name = "M", default_value_t = 100)]
    max: u32,

    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,

    /// Write a proof of the results, which `promet audit` confirms
    #[arg(long, value_name = "CERT")]
    certificate: Option<PathBuf>,

    /// Write each claim of that proof into this folder, as a JSON maze and an ordinary
    /// certificate, for the verified checker
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,

    #[command(flatten)]
    clock: TimeLimit,
}

#[derive(Clone, Copy, ValueEnum)]
enum PartName {
    /// Every hack of the fewest flips, and the models that all of them flip
    Hacks,
    /// The rooms that rule out anything better
    Why,
    /// The fewest flips that leave no way out
    Seal,
}

impl Analyse {
    pub fn run(self) -> Result<(), Failure> {
        let cancel = self
            .clock
            .time_limit
            .map_or_else(Cancel::new, Cancel::after);
        self.check_certificate_path()?;
        let export = Export::start(self.export.as_deref())?;
        let (number, task) = Wanted::FirstHack
            .unless(self.task)
            .pick(&self.file, &cancel)?;

        let status = Progress::default();
        let line = StatusLine::showing(&status);
        let solver = Solver::new().cancel_on(cancel);
        let analysed = solver.analyse_reporting(&task, &self.study(number), &status);
        drop(line);
        let analysed = analysed.map_err(|error| failure(number, error))?;

        let printed = if self.json {
            streams::print_lines([analysed.to_json()])
        } else {
            streams::print_lines(analysed.lines())
        };
        // The files are wanted even if nobody reads the results to the end.
        self.write_files(&analysed, export)?;
        if !analysed.unknown.is_empty() {
            let parts: Vec<String> = analysed.unknown.iter().map(Part::to_string).collect();
            return Err(Failure::TimeLimit(format!(
                "the time limit ran out on task {number}; unknown: {}",
                parts.join(", ")
            )));
        }
        printed
    }

    /// A file that cannot be written should not cost a long analysis first.
    fn check_certificate_path(&self) -> Result<(), Failure> {
        let Some(path) = &self.certificate else {
            return Ok(());
        };
        if streams::is_standard(path) {
            return Err(Failure::Input(
                "standard output carries the results; name a file for the certificate".into(),
            ));
        }
        streams::protect(&[&self.file], path)?;
        crate::files::check_writable(path).map_err(|error| Failure::writing(path, error))
    }

    fn study(&self, number: usize) -> Study {
        let mut study = Study::new().task_number(number).max(self.max);
        if !self.only.is_empty() {
            let parts = self.only.iter().map(|name| match name {
                PartName::Hacks => Part::Hacks,
                PartName::Why => Part::Why,
                PartName::Seal => Part::Seal,
            });
            study = study.only(&Vec::from_iter(parts));
        }
        if self.certificate.is_some() {
            study = study.certified();
        }
        if self.export.is_some() {
            study = study.with_claims();
        }
        study
    }

    fn write_files(&self, analysed: &Analysed, export: Option<Export>) -> Result<(), Failure> {
        let Some(certificate) = &analysed.certificate else {
            return Ok(());
        };
        if let Some(path) = &self.certificate {
            streams::emit(Some(path), &[], |out| out.write_all(certificate))?;
        }
        let Some(mut export) = export else {
            return Ok(());
        };
        for claim in &analysed.claims {
            let maze = convert(&Command::asking(&claim.task), Form::Json)
                .map_err(|error| Failure::Input(error.to_string()))?;
            export.add_file(&format!("{}.json", claim.name), maze.as_bytes());
            export.add_file(&format!("{}.cert", claim.name), &claim.certificate);
        }
        let mut others = vec![self.file.as_path()];
        others.extend(self.certificate.as_deref());
        export.finish(&others)
    }
}

fn failure(number: usize, error: AnalyseError) -> Failure {
    match error {
        AnalyseError::Unconfirmed(_) => Failure::Disagreement(format!(
            "task {number}: {error}\nThis is a bug in promet; please report it with the input."
        )),
        _ => Failure::Input(format!("task {number}: {error}")),
    }
}
