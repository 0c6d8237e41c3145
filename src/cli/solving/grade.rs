//! `promet grade`.

use super::building::{self, Building};
use super::trials::{self, Rules};
use super::{Failure, streams};
use crate::judge::grade::{CellSeparator, Class, GradeError, Grader, report};
use crate::judge::handins::Platform;
use crate::trusted::text::counted;
use clap::{Args, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// Build and run a whole class's programs against a test set
#[derive(Args)]
#[command(after_help = "Examples:
  promet grade tests examples/class
  promet grade tests moodle.zip --gradebook worksheet.csv -o week3
  promet grade tests handins --build 'cpp=clang++ -o program {sources}' --run 'python=pypy3 {main}'

The languages are cpp, c, java, python and executable.
On Linux, a hand-in cannot read the answers, write outside its folder or use the network.")]
pub(in crate::cli) struct Grading {
    /// A folder that `promet oracle` wrote
    oracle: PathBuf,

    /// A zip or folder from Moodle, Canvas or Gradescope, or with a file or folder for each student
    handins: PathBuf,

    /// Where the results go; settled grades recorded there are not worked out again
    #[arg(short, long, value_name = "DIR", default_value = "grades")]
    output: PathBuf,

    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in as DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,

    /// The gradebook's column to fill in, if it has several assignments
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,

    /// What separates the cells of CSV [default: comma, and the gradebook's own for it]
    #[arg(long, value_enum)]
    separator: Option<SeparatorName>,

    /// How the hand-ins are laid out [default: told from their names]
    #[arg(long, value_enum)]
    platform: Option<PlatformName>,

    /// Grade everyone again, even if nothing has changed
    #[arg(long)]
    fresh: bool,

    /// Let the feedback quote failed cases and list every case's result, which gives them away
    #[arg(long)]
    reveal: bool,

    /// Print CSV instead of the table
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,

    /// Hand-ins to grade at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    building: Building,
}

#[derive(Clone, Copy, ValueEnum)]
enum SeparatorName {
    #[value(alias = ",")]
    Comma,
    #[value(alias = ";")]
    Semicolon,
    Tab,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlatformName {
    /// One file or folder for each student
    Plain,
    /// "Download all submissions", with or without folders
    Moodle,
    /// "Download Submissions"
    Canvas,
    /// "Export Submissions"
    Gradescope,
}

impl Grading {
    fn separator(&self) -> Option<CellSeparator> {
        self.separator.map(|name| match name {
            SeparatorName::Comma => CellSeparator::Comma,
            SeparatorName::Semicolon => CellSeparator::Semicolon,
            SeparatorName::Tab => CellSeparator::Tab,
        })
    }

    pub fn run(self) -> Result<(), Failure> {
        let grader = Grader {
            oracle: self.oracle.clone(),
            handins: self.handins.clone(),
            platform: self.platform.map(|name| match name {
                PlatformName::Plain => Platform::Plain,
                PlatformName::Moodle => Platform::Moodle,
                PlatformName::Canvas => Platform::Canvas,
                PlatformName::Gradescope => Platform::Gradescope,
            }),
            output: self.output.clone(),
            gradebook: self.gradebook.clone(),
            column: self.column.clone(),
            separator: self.separator(),
            limits: self.rules.limits(Duration::from_secs(5)),
            strict: self.rules.strict,
            reveals: self.reveal,
            jobs: self.jobs,
            fresh: self.fresh,
            cancel: trials::interruption()?,
        };
        let rules = self.building.rules(grader.limits)?;
        let workshop = grader.workshop(rules).map_err(failure)?;
        building::warn(&workshop);
        let class = trials::with_status(|status| grader.grade(&workshop, status));
        self.report(&class.map_err(failure)?)
    }

    fn report(&self, class: &Class) -> Result<(), Failure> {
        for note in &class.notes {
            streams::note(format_args!("note: {note}"));
        }
        let text = if self.csv {
            report::csv(&class.grades, self.separator().unwrap_or_default())
        } else if self.json {
            report::json(&class.grades)
        } else {
            report::table(&class.grades)
        };
        streams::emit(None, &[], |out| out.write_all(text.as_bytes()))?;

        let folder = streams::name(&self.output);
        let all = counted(class.grades.len(), "submission");
        let mut count = match class
            .grades
            .iter()
            .filter(|grade| grade.was_tried())
            .count()
        {
            0 => {
                let message = format!("no submission could be graded; the reasons are in {folder}");
                return Err(Failure::Input(message));
            }
            tried if tried < class.grades.len() => format!("{tried} of {all}"),
            _ => all,
        };
        if class.recalled > 0 {
            count += &format!(" ({} unchanged since the last run)", class.recalled);
        }
        streams::note(format_args!(
            "Graded {count}. CSV, JSON and feedback are in {folder}."
        ));
        if !class.uploads.is_empty() {
            let uploads = class.uploads.join(" and ");
            streams::note(format_args!("Upload {uploads} from there."));
        }
        Ok(())
    }
}

fn failure(error: GradeError) -> Failure {
    match error {
        // Here a rejected test set is bad input, not a verdict on anyone.
        GradeError::Set(error) => match Failure::from(error) {
            Failure::Verdict(message) => Failure::Input(format!("the test set is {message}")),
            failure => failure,
        },
        GradeError::Interrupted => Failure::Code(130, error.to_string()),
        _ => Failure::Input(error.to_string()),
    }
}
