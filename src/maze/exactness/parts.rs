//! The parts of a formula that may still forbid flips that work. No two share a variable but flips,
//! so each is dropped once it is known to accept them all.

use super::stops::Guide;
use super::traversal::Traversal;
use super::{accepted, clauses, demands, witnesses};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::trusted::logic::{Cnf, Lit};
use std::cmp::Reverse;

/// The steps for listing the demands of routes. They take up to a byte each.
const LISTING: u64 = 1_000_000_000;
/// So many of a formula's largest parts are tried on the demands.
const PARTS_TRIED: usize = 4;

/// A part is the indices of its clauses.
pub(super) struct OpenParts<'a> {
    task: &'a Task,
    formula: &'a Cnf,
    /// The part in which the rooms and doors have been found, if they have.
    pub about_routes: Vec<usize>,
    others: Vec<Vec<usize>>,
}

impl<'a> OpenParts<'a> {
    pub fn new(task: &'a Task, formula: &'a Cnf) -> OpenParts<'a> {
        let is_own = |variable| variable > task.maze().model_count();
        let mut others = clauses::parts(formula, is_own);
        others.retain(|part| !is_about_excess(task, formula, part));
        OpenParts {
            task,
            formula,
            about_routes: Vec::new(),
            others,
        }
    }

    /// The number of clauses in the largest part.
    pub fn largest(&self) -> usize {
        let sizes = self.others.iter().map(Vec::len);
        sizes.fold(self.about_routes.len(), usize::max)
    }

    /// Notes that the rooms and doors are in the part that has `clause`.
    pub fn take_as_about_routes(&mut self, clause: usize) {
        if let Some(place) = self.others.iter().position(|part| part.contains(&clause)) {
            self.about_routes = self.others.swap_remove(place);
        }
    }

    /// The clauses of that part, with their variables as they are.
    pub fn route_clauses(&self) -> Cnf {
        clauses::subset(self.formula, self.about_routes.iter().copied())
    }

    /// The clauses that may forbid flips that work.
    pub fn doubtful(&self) -> Cnf {
        let indices = self.others.iter().flatten().chain(&self.about_routes);
        self.extract(indices.copied().collect())
    }

    /// Clauses that are likely to hold the counter, and little about routes.
    pub fn counting(&self) -> Cnf {
        let is_direct = |&index: &usize| is_about_excess(self.task, self.formula, &[index]);
        let direct = (0..self.formula.len()).filter(is_direct);
        self.extract(direct.chain(self.others.concat()).collect())
    }

    fn extract(&self, mut indices: Vec<usize>) -> Cnf {
        indices.sort_unstable();
        let subset = clauses::subset(self.formula, indices);
        clauses::renumbered(&subset, self.task.maze().model_count())
    }

    /// Tries the parts that may be about routes on the demand of each route. There is a `guide` if
    /// the rooms and doors have been found.
    pub fn serve_routes(
        &mut self,
        traversal: &Traversal,
        guide: Option<Guide>,
        meter: &Meter,
    ) -> Result<(), Stopped> {
        let task = self.task;
        if guide.is_some() && self.about_routes.is_empty() {
            return Ok(());
        }
        let list = || demands::of_routes(task, traversal, meter);
        let Some(demands) = meter.attempt(LISTING, list)? else {
            return Ok(());
        };
        if let Some(guide) = guide {
            if witnesses::serve_all(task, &self.route_clauses(), &demands, &guide, meter)? {
                self.about_routes.clear();
            }
            return Ok(());
        }
        let is_flip = |literal: &Lit| literal.variable() <= task.maze().model_count();
        self.others.sort_by_cached_key(|part| {
            let mut literals = part.iter().flat_map(|&index| self.formula.clause(index));
            Reverse((literals.any(is_flip), part.len()))
        });
        for place in (0..self.others.len().min(PARTS_TRIED)).rev() {
            let part = self.extract(self.others[place].clone());
            if witnesses::serve_all(task, &part, &demands, &Guide::default(), meter)? {
                self.others.swap_remove(place);
            }
        }
        Ok(())
    }
}

/// Whether `part` is one clause that only forbids more flips than the limit.
fn is_about_excess(task: &Task, formula: &Cnf, part: &[usize]) -> bool {
    matches!(*part, [only] if accepted::forbids_excess(task, formula.clause(only)))
}
