//! `promet analyse`.

use super::picking::{Picked, Wanted};
use super::status::StatusLine;
use super::{Failure, streams};
use crate::Cancel;
use crate::cli::course::CourseOption;
use crate::cli::export::Export;
use crate::cli::time_limit::TimeLimit;
use crate::maze::convert::{Form, convert};
use crate::maze::{
    AnalyseError, AnalysisOptions, AnalysisPart, AnalysisReport, Command, Method, Seal, Solver,
};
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
    course: CourseOption,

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
        let Picked { number, task, .. } = self.pick(&cancel)?;

        let status = Progress::default();
        let line = StatusLine::showing(&status);
        let solver = Solver::new().cancel_on(cancel);
        let report = solver.analyse_reporting(&task, &self.options(number), &status);
        drop(line);
        let report = report.map_err(|error| failure(number, error))?;

        let printed = if self.json {
            streams::print_lines([report.to_json()])
        } else {
            streams::print_lines(report.lines())
        };
        // The files are wanted even if nobody reads the results to the end.
        self.write_files(&report, export)?;
        self.note_methods(&report);
        if !report.unknown.is_empty() {
            return Err(out_of_time(&report));
        }
        printed
    }

    fn pick(&self, cancel: &Cancel) -> Result<Picked, Failure> {
        let course = self.course.read()?;
        let wanted = Wanted::FirstHack.unless(self.task);
        let picked = wanted.pick_in(&course, &self.file, cancel)?;
        if picked.follows_a_hack && self.certificate.is_some() {
            return Err(Failure::Input(format!(
                "task {} follows a hack whose flips persist, and the certificate of an analysis \
                 cannot prove that hack; analyse the script that `promet convert --course FILE \
                 --to script` writes",
                picked.number
            )));
        }
        Ok(picked)
    }

    /// Names the results that no SAT solver helped to choose, unless they have been confirmed.
    fn note_methods(&self, report: &AnalysisReport) {
        if self.json || report.enumerated || report.certificate.is_some() {
            return;
        }
        // That a maze is shut as it stands takes no choosing.
        let is_shut = report.analysis.seal == Some(Seal::Flip(Vec::new()));
        let lone = |part| match report.methods(part) {
            _ if part == AnalysisPart::Seal && is_shut => None,
            &[method] if method != Method::Sat => Some(format!("`{part}` ({method})")),
            _ => None,
        };
        let parts = Vec::from_iter(AnalysisPart::ALL.into_iter().filter_map(lone)).join(" and ");
        if !parts.is_empty() {
            streams::note(format_args!(
                "note: only one engine chose {parts}; --certificate gives a proof"
            ));
        }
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
        streams::protect(&self.course.beside(&self.file), path)?;
        crate::files::check_writable(path).map_err(|error| Failure::writing(path, error))
    }

    fn options(&self, number: usize) -> AnalysisOptions {
        let mut options = AnalysisOptions::new()
            .task_number(number)
            .max_hacks(self.max as usize);
        if !self.only.is_empty() {
            let parts = self.only.iter().map(|name| match name {
                PartName::Hacks => AnalysisPart::Hacks,
                PartName::Why => AnalysisPart::Why,
                PartName::Seal => AnalysisPart::Seal,
            });
            options = options.only(&Vec::from_iter(parts));
        }
        if self.certificate.is_some() {
            options = options.certified();
        }
        if self.export.is_some() {
            options = options.with_claims();
        }
        options
    }

    fn write_files(&self, report: &AnalysisReport, export: Option<Export>) -> Result<(), Failure> {
        let Some(certificate) = &report.certificate else {
            return Ok(());
        };
        if let Some(path) = &self.certificate {
            streams::emit(Some(path), &[], |out| out.write_all(certificate))?;
        }
        let Some(mut export) = export else {
            return Ok(());
        };
        for claim in &report.claims {
            let maze = convert(&Command::asking(&claim.task), Form::Json)
                .map_err(|error| Failure::Input(error.to_string()))?;
            export.add_file(&format!("{}.json", claim.name), maze.as_bytes());
            export.add_file(&format!("{}.cert", claim.name), &claim.certificate);
        }
        let mut others = self.course.beside(&self.file);
        others.extend(self.certificate.as_deref());
        export.finish(&others)
    }
}

fn out_of_time(report: &AnalysisReport) -> Failure {
    let number = report.analysis.task_number;
    let parts = Vec::from_iter(report.unknown.iter().map(AnalysisPart::to_string)).join(", ");
    let mut lines = vec![format!(
        "the time limit ran out on task {number}; unknown: {parts}"
    )];
    lines.extend(report.partial.bounds());
    Failure::TimeLimit(lines.join("\n"))
}

fn failure(number: usize, error: AnalyseError) -> Failure {
    match error {
        AnalyseError::Unconfirmed(_) => Failure::Disagreement(format!(
            "task {number}: {error}\nThis is a bug in promet; please report it with the input."
        )),
        _ => Failure::Input(format!("task {number}: {error}")),
    }
}
