//! Sets of flips that a formula accepts though they do not work. Each kind is a model of the
//! formula together with clauses of ours.

use super::demands::subsets;
use super::order::{DifferenceSearch, flip};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::encode::region;
use crate::sat::{Cardinality, Solver};
use crate::trusted::logic::{Cnf, Lit};
use rustc_hash::FxHashSet;

/// A sequential counter propagates best, and is used up to about this many clauses.
const LARGEST_SEQUENTIAL: usize = 4_000_000;

/// The search for accepted flips that leave no way out.
pub(super) fn trapped<'a>(task: &Task, formula: &Cnf, meter: &'a Meter) -> DifferenceSearch<'a> {
    let models = task.maze().model_count();
    let mut solver = Solver::new(formula.clone(), meter);
    region::add(task, &mut solver.cnf);
    DifferenceSearch::of_models(solver, models, 0..models as usize + 1)
}

/// The search for accepted flips that are too many, unless there are clearly none.
///
/// `counting` is a subset of `formula` that is likely to hold its counter. If that alone keeps the
/// limit, the solver is spared the clauses about routes.
pub(super) fn over_limit<'a>(
    task: &Task,
    formula: &Cnf,
    counting: &Cnf,
    meter: &'a Meter,
) -> Result<Option<DifferenceSearch<'a>>, Stopped> {
    let models = task.maze().model_count();
    let sizes = task.flip_limit() + 1..models as usize + 1;
    if sizes.is_empty() || forbids_each_excess(task, counting) {
        return Ok(None);
    }
    let with_too_many = |clauses: &Cnf| {
        let mut solver = Solver::new(clauses.clone(), meter);
        add_at_least(&mut solver.cnf, models, sizes.start);
        solver
    };
    if counting.len() < formula.len() && with_too_many(counting).solve(&[])?.is_none() {
        return Ok(None);
    }
    let solver = with_too_many(formula);
    Ok(Some(DifferenceSearch::of_models(solver, models, sizes)))
}

/// Whether `clause` says no more than that some flips, too many for the limit, are not all made.
pub(super) fn forbids_excess(task: &Task, clause: &[Lit]) -> bool {
    let models = task.maze().model_count();
    let is_left_alone = |literal: &Lit| !literal.is_positive() && literal.variable() <= models;
    clause.len() > task.flip_limit() && clause.iter().all(is_left_alone)
}

/// Whether each set of one flip too many has a clause of its own. A solver would need a conflict
/// for each. The clauses must be sorted, and repeat no literal.
fn forbids_each_excess(task: &Task, formula: &Cnf) -> bool {
    let size = task.flip_limit() + 1;
    let is_such = |clause: &&[Lit]| clause.len() == size && forbids_excess(task, clause);
    let distinct: FxHashSet<&[Lit]> = formula.clauses().filter(is_such).collect();
    distinct.len() == subsets(task.maze().model_count(), size)
}

fn add_at_least(cnf: &mut Cnf, models: u32, least: usize) {
    let left_alone: Vec<Lit> = (1..=models).map(|model| !flip(model)).collect();
    let most = left_alone.len() - least;
    let counter = if Cardinality::Sequential.size(left_alone.len(), most) <= LARGEST_SEQUENTIAL {
        Cardinality::Sequential
    } else {
        Cardinality::Network
    };
    counter.at_most(cnf, &left_alone, most);
}
