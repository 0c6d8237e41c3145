//! Analysing a hack: every best hack, why there is none better, and how to seal the maze.
//! `docs/analysis.md` gives the methods. Nothing here is trusted.

mod analyst;
mod direct;
mod error;
mod evidence;
mod links;
mod options;
mod partial;
mod reason;
mod report;
mod seal;
mod status;
#[cfg(test)]
mod tests;
mod why;

pub use error::AnalyseError;
pub use options::AnalysisOptions;
pub use partial::PartialAnalysis;
pub use report::AnalysisReport;
pub(crate) use status::Status;
pub(crate) use why::quick_why;

use super::{Question, Solver, Task};
use crate::progress::Progress;
use analyst::Analyst;

/// Analyses `task` with the default [`Solver`] and the default [`AnalysisOptions`].
///
/// ```
/// use promet::maze::{Script, Seal, analyse};
///
/// let script = "maze 3 3  1 1 2 2 3  2 2 2 0 0  3 3 2 0 0  config 0 0 0  hack";
/// let task = Script::new(script.as_bytes()).next().unwrap()?;
/// let analysis = analyse(&task)?.analysis;
/// let hacks = analysis.hacks.unwrap();
/// assert_eq!(hacks.listed, [[1, 2], [1, 3]]);
/// assert_eq!(hacks.always, [1]);
/// assert_eq!(analysis.why, Some(vec![1, 2, 3]));
/// assert_eq!(analysis.seal, Some(Seal::Flip(vec![])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyse(task: &Task) -> Result<AnalysisReport, AnalyseError> {
    Solver::new().analyse(task, &AnalysisOptions::new())
}

impl Solver {
    /// Analyses a hack. The parts run side by side. If the [`Cancel`](crate::Cancel) signal is
    /// raised, those that have not finished are [unknown](AnalysisReport::unknown).
    ///
    /// ```
    /// use promet::maze::{AnalysisOptions, AnalysisPart, Script, Seal, Solver, audit_analysis};
    ///
    /// let script = "maze 3 3  1 1 1 2 3  2 2 2 0 0  3 3 2 0 0  config 1 1 1  hack";
    /// let task = Script::new(script.as_bytes()).next().unwrap()?;
    /// let options = AnalysisOptions::new().only(&[AnalysisPart::Seal]).certified();
    /// let report = Solver::new().analyse(&task, &options)?;
    /// assert_eq!(report.analysis.seal, Some(Seal::Flip(vec![2, 3])));
    /// let certificate = report.certificate.unwrap();
    /// assert_eq!(audit_analysis([Ok(task)], &certificate[..])?, report.analysis);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &self,
        task: &Task,
        options: &AnalysisOptions,
    ) -> Result<AnalysisReport, AnalyseError> {
        self.analyse_reporting(task, options, &Progress::default())
    }

    /// As [`Solver::analyse`], keeping `status` up to date for whoever watches.
    pub(crate) fn analyse_reporting(
        &self,
        task: &Task,
        options: &AnalysisOptions,
        status: &Progress<Status>,
    ) -> Result<AnalysisReport, AnalyseError> {
        if task.question() == Question::Check {
            return Err(AnalyseError::NotAHack);
        }
        let analyst = Analyst {
            solver: self,
            task,
            options,
            status,
        };
        analyst.run()
    }
}
