//! Whether someone's formula accepts exactly the hacks that work. `docs/laboratory.md` gives the
//! method.
//!
//! A variable up to the number of models is a flip, and any other is the author's *own*.

mod accepted;
mod clauses;
mod cuts;
mod definitions;
mod demands;
mod induction;
mod numbered;
mod omitted;
pub(super) mod order;
mod parts;
mod proofs;
mod ranks;
mod recognise;
mod report;
mod stops;
#[cfg(test)]
mod tests;
mod traversal;
mod witnesses;

pub use report::{Exactness, ExactnessReport};

use super::{Question, Solver, Task, hack_order};
use crate::effort::{Cancel, Meter, Stopped};
use crate::sat::{self, dimacs};
use crate::trusted::logic::{Cnf, Lit};
use crate::trusted::text::{ReadError, counted};
use order::DifferenceSearch;
use proofs::Proofs;
use std::io::Read;

/// The searches take turns under each of these bounds on the flips, so that one which is hard
/// cannot hide a small counterexample from another.
const ROUNDS: [usize; 4] = [2, 4, 8, usize::MAX];

/// The steps for which the searches are tried before the thorough proofs, if the formula is small
/// enough to load in that time. They settle a small maze, and find most faults in a large one.
const FIRST_TRY: u64 = 10_000_000;
const MOST_CLAUSES_FOR_FIRST_TRY: usize = 100_000;

/// Why there is no [`ExactnessReport`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExactnessError {
    /// The formula is not DIMACS, or could not be read.
    #[error(transparent)]
    Input(#[from] ReadError),
    /// The task is a check, which has no flips to accept.
    #[error("the task is a check; only the formula of a hack can be checked")]
    NotAHack,
    /// The [`Cancel`] signal was raised. Whether the formula is exact is unknown.
    #[error("the verdict is unknown{}", agreement(*.agreed_up_to))]
    #[non_exhaustive]
    Stopped {
        /// The formula is right about every set of at most this many flips.
        agreed_up_to: Option<usize>,
    },
    /// BFS and a fresh solver agree on a supposed counterexample. That is a bug in promet.
    #[error("the search says that the formula errs on flips {flips:?}, but it does not")]
    #[non_exhaustive]
    Unconfirmed {
        /// The flips that the search proposed.
        flips: Vec<u32>,
    },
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
/// assert_eq!(report.verdict(), Exactness::Unsound);
/// assert_eq!(report.flips(), Some(&[1, 2][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_encoding(task: &Task, dimacs: impl Read) -> Result<ExactnessReport, ExactnessError> {
    Solver::new().check_encoding(task, dimacs)
}

impl Solver {
    /// As [`check_encoding`], until this solver is cancelled. The choice of engines plays no part.
    pub fn check_encoding(
        &self,
        task: &Task,
        dimacs: impl Read,
    ) -> Result<ExactnessReport, ExactnessError> {
        if task.question() == Question::Check {
            return Err(ExactnessError::NotAHack);
        }
        let written = dimacs::read(dimacs, i32::MAX as u32)?;
        let formula = clauses::renumbered(&written, task.maze().model_count());
        let mut agreed_up_to = None;
        let difference = first_difference(task, &formula, &self.cancel, &mut agreed_up_to);
        let stopped = |Stopped| ExactnessError::Stopped { agreed_up_to };

        let report = ExactnessReport::new(task, &written, difference.map_err(stopped)?);
        if let Some(flips) = report.flips() {
            let works = report.verdict() == Exactness::Incomplete;
            let meter = Meter::new(&self.cancel);
            if accepts(task, formula, flips, &meter).map_err(stopped)? == works {
                let flips = flips.to_vec();
                return Err(ExactnessError::Unconfirmed { flips });
            }
        }
        Ok(report)
    }
}

/// The first set in hack order that `formula` accepts though it does not work, or the reverse.
fn first_difference(
    task: &Task,
    formula: &Cnf,
    cancel: &Cancel,
    agreed_up_to: &mut Option<usize>,
) -> Result<Option<Vec<u32>>, Stopped> {
    let meter = &Meter::new(cancel);
    let models = task.maze().model_count();
    let formula = clauses::without_idle(formula, models);
    let mut proofs = Proofs::new(task, &formula, meter)?;
    if !proofs.may_be_a_path() {
        proofs.derive_cuts()?;
    }
    if !proofs.is_sound {
        proofs.follow_stops()?;
    }
    if !proofs.is_right_about_routes() {
        let first_try = || search(task, &formula, &proofs, meter, agreed_up_to);
        if formula.len() <= MOST_CLAUSES_FOR_FIRST_TRY
            && let Some(first) = meter.attempt(FIRST_TRY, first_try)?
        {
            return Ok(first);
        }
        proofs.argue_thoroughly(cancel)?;
    }
    search(task, &formula, &proofs, meter, agreed_up_to)
}

/// Searches for each kind of difference that `proofs` have not ruled out.
fn search(
    task: &Task,
    formula: &Cnf,
    proofs: &Proofs,
    meter: &Meter,
    agreed_up_to: &mut Option<usize>,
) -> Result<Option<Vec<u32>>, Stopped> {
    let mut searches: Vec<DifferenceSearch> = Vec::new();
    searches.extend(accepted::over_limit(
        task,
        formula,
        &proofs.parts.counting(),
        meter,
    )?);
    if !proofs.is_sound {
        searches.push(accepted::trapped(task, formula, meter));
    }
    searches.push(omitted::search(task, &proofs.parts.doubtful(), meter)?);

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
        *agreed_up_to = Some(bound).max(*agreed_up_to);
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
