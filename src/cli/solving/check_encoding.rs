//! `promet check-encoding`.

use super::picking::Wanted;
use super::status::StatusLine;
use super::{Failure, streams, waiting};
use crate::Cancel;
use crate::cli::time_limit::TimeLimit;
use crate::maze::{Exactness, ExactnessError, Solver};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Decide whether a formula accepts exactly the hacks that work
#[derive(Args)]
#[command(after_help = "Examples:
  promet check-encoding examples/vault.maze mine.cnf
  ./encoder < examples/vault.maze | promet check-encoding examples/vault.maze - --json

The exit code is 0 if the formula is exact, and 1 if it is not.")]
pub(in crate::cli) struct CheckEncoding {
    /// A script or a JSON maze; - is standard input
    file: PathBuf,

    /// The formula, in DIMACS. Variable i is "flip model i", and all others are your own
    cnf: PathBuf,

    /// The task, from 1 [default: the first hack]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    clock: TimeLimit,
}

impl CheckEncoding {
    pub fn run(self) -> Result<(), Failure> {
        if streams::is_standard(&self.file) && streams::is_standard(&self.cnf) {
            return Err(Failure::Input(
                "the script and the formula cannot both be standard input".into(),
            ));
        }
        let time_limit = self.clock.time_limit;
        let cancel = time_limit.map_or_else(Cancel::new, Cancel::after);
        let (number, task) = Wanted::FirstHack
            .unless(self.task)
            .pick(&self.file, &cancel)?;

        let status = StatusLine::start(|| Some("checking the formula".into()));
        let solver = Solver::new().cancel_on(cancel.clone());
        let report = solver.check_encoding(&task, waiting::TimedInput::open(&self.cnf, &cancel));
        drop(status);
        let report = report.map_err(|error| match error {
            ExactnessError::Input(error) => waiting::unreadable(&self.cnf, error, &cancel),
            ExactnessError::NotAHack => Failure::Input(format!("task {number}: {error}")),
            ExactnessError::Stopped { .. } => {
                Failure::TimeLimit(format!("the time limit ran out, and {error}"))
            }
            ExactnessError::Unconfirmed { .. } => Failure::Disagreement(format!(
                "{error}\nThis is a bug in promet; please report it with the input."
            )),
        })?;

        let text = if self.json {
            let mut object = report.to_json();
            object["task"] = number.into();
            object.to_string()
        } else {
            report.to_string()
        };
        print_verdict(text, report.verdict() == Exactness::Exact)
    }
}

/// Prints `text`, and ends with exit code 1 unless the verdict is positive, even on a closed pipe.
pub(super) fn print_verdict(text: String, is_positive: bool) -> Result<(), Failure> {
    match streams::print_lines([text]) {
        Ok(()) | Err(Failure::ClosedPipe) if !is_positive => Err(Failure::Verdict(String::new())),
        printed => printed,
    }
}
