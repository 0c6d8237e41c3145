//! Whether someone's formula accepts exactly the hacks that work. `docs/laboratory.md` gives the
//! method.
//!
//! A variable up to the number of models is a flip, and any other is the author's *own*.

mod accepted;
mod clauses;
mod definitions;
mod omitted;
pub(super) mod order;
mod recognise;
mod report;
mod route;
#[cfg(test)]
mod tests;

pub use report::{EncodingReport, Exactness};

use super::explain::blocking_rooms;
use super::reference::Walker;
use super::{Question, Solver, Task, hack_order};
use crate::effort::{Meter, Stopped};
use crate::sat::{self, dimacs};
use crate::trusted::logic::{Cnf, Lit};
use crate::trusted::text::{ReadError, counted};
use order::DifferenceSearch;
use std::io::Read;

/// The searches take turns under each of these bounds on the flips, so that one which is hard
/// cannot hide a small counterexample from another.
const ROUNDS: [usize; 4] = [2, 4, 8, usize::MAX];

/// Why there is no [`EncodingReport`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExactnessError {
    /// The formula is not DIMACS, or could not be read.
    #[error(transparent)]
    Input(#[from] ReadError),
    /// The task is a check, which has no flips to accept.
    #[error("the task is a check; only the formula of a hack can be checked")]
    NotAHack,
    /// The [`Cancel`](crate::Cancel) signal was raised. Whether the formula is exact is unknown.
    #[error("the verdict is unknown{}", agreement(*.agreed_up_to))]
    #[non_exhaustive]
    Stopped {
        /// The formula is right about every set of at most this many flips.
        agreed_up_to: Option<usize>,
    },
    /// The search proposed these flips, and BFS and a fresh solver agree on them after all. That is
    /// a bug in promet.
    #[error("the search says that the formula errs on flips {0:?}, but it does not")]
    Unconfirmed(Vec<u32>),
}

fn agreement(agreed_up_to: Option<usize>) -> String {
    agreed_up_to.map_or_else(String::new, |most| {
        let most = counted(most, "flip");
        format!("; the formula is right about every set of at most {most}")
    })
}

/// Decides whether the DIMACS formula in `dimacs` accepts exactly the sets of flips that work for
/// `task`, a hack. Variable `i` is "flip model `i`", and the formula accepts a set if it extends to
/// a model.
///
/// ```
/// use promet::maze::{Exactness, Script, check_encoding};
///
/// // The entrance needs model 1 flipped. This formula forgets the limit.
/// let task = Script::new("tree 2  1 2 0 0  config 0 0  hack 1".as_bytes()).next().unwrap()?;
/// let report = check_encoding(&task, "p cnf 2 1  1 0".as_bytes())?;
/// assert_eq!(report.verdict, Exactness::Unsound);
/// assert_eq!(report.flips, Some(vec![1, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_encoding(task: &Task, dimacs: impl Read) -> Result<EncodingReport, ExactnessError> {
    Solver::new().check_encoding(task, dimacs)
}

impl Solver {
    /// As [`check_encoding`], until this solver is cancelled. The choice of engines plays no part.
    pub fn check_encoding(
        &self,
        task: &Task,
        dimacs: impl Read,
    ) -> Result<EncodingReport, ExactnessError> {
        if task.question() == Question::Check {
            return Err(ExactnessError::NotAHack);
        }
        let written = dimacs::read(dimacs, i32::MAX as u32)?;
        let formula = clauses::renumbered(&written, task.maze().model_count());
        let meter = Meter::new(&self.cancel);
        let mut agreed_up_to = None;
        let difference = first_difference(task, &formula, &meter, &mut agreed_up_to);
        let stopped = |Stopped| ExactnessError::Stopped { agreed_up_to };

        let mut report = EncodingReport::exact(task, &written);
        let Some(flips) = difference.map_err(stopped)? else {
            return Ok(report);
        };
        let route = Walker::new(task).shortest_route(&flips);
        let works = route.is_some() && flips.len() <= task.flip_limit();
        if accepts(task, formula, &flips, &meter).map_err(stopped)? == works {
            return Err(ExactnessError::Unconfirmed(flips));
        }
        report.verdict = if works {
            Exactness::Incomplete
        } else {
            Exactness::Unsound
        };
        if route.is_none() {
            report.blocking = blocking_rooms(task, &flips);
        }
        report.route = route;
        report.flips = Some(flips);
        Ok(report)
    }
}

/// The first set in hack order that `formula` accepts though it does not work, or the reverse.
fn first_difference(
    task: &Task,
    formula: &Cnf,
    meter: &Meter,
    agreed_up_to: &mut Option<usize>,
) -> Result<Option<Vec<u32>>, Stopped> {
    let models = task.maze().model_count();
    let formula = clauses::without_idle(formula, models);
    let proven = route::prove(task, &formula, meter)?;

    let mut searches: Vec<DifferenceSearch> = Vec::new();
    searches.extend(accepted::over_limit(task, &formula, &proven.rest, meter)?);
    if !proven.sound {
        searches.push(accepted::trapped(task, &formula, meter));
    }
    let doubtful = if proven.complete {
        &proven.rest
    } else {
        &formula
    };
    searches.push(omitted::search(task, doubtful, meter)?);

    for bound in ROUNDS {
        let mut first: Option<Vec<u32>> = None;
        for search in &mut searches {
            let most = first.as_ref().map_or(bound, Vec::len);
            let found = first.into_iter().chain(search.first(most)?);
            first = found.min_by(|a, b| hack_order(a).cmp(&hack_order(b)));
        }
        if first.is_some() {
            return Ok(first);
        }
        *agreed_up_to = Some(bound);
    }
    Ok(None)
}

/// Whether a solver that has seen nothing else extends `flips` to a model of `formula`.
fn accepts(task: &Task, mut formula: Cnf, flips: &[u32], meter: &Meter) -> Result<bool, Stopped> {
    for model in 1..=task.maze().model_count() {
        formula.add([Lit::new(model, flips.binary_search(&model).is_ok())]);
    }
    Ok(sat::Solver::new(formula, meter).solve(&[])?.is_some())
}
