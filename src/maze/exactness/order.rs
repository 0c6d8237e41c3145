//! The first counterexample in hack order, from a solver that finds just any: first the size, then
//! one position at a time, each by bisection.

use crate::effort::Stopped;
use crate::maze::Task;
use crate::sat::Solver;
use crate::trusted::logic::{Cnf, Lit, cardinality};
use std::ops::Range;

/// Finds a counterexample that meets the assumptions. It may add clauses that rule none out.
type Find<'a> = Box<dyn FnMut(&mut Solver, &[Lit]) -> Result<Option<Vec<u32>>, Stopped> + 'a>;

/// The search for one kind of counterexample.
pub(in crate::maze) struct DifferenceSearch<'a> {
    /// Its variables from 1 to `models` are the flips.
    solver: Solver<'a>,
    models: u32,
    find: Find<'a>,
    /// The numbers of flips that a counterexample may still have.
    sizes: Range<usize>,
}

impl<'a> DifferenceSearch<'a> {
    /// A search in which `find` tells which of the solver's models are counterexamples. None of
    /// those models may have a number of flips outside `sizes`.
    pub fn new(solver: Solver<'a>, models: u32, sizes: Range<usize>, find: Find<'a>) -> Self {
        DifferenceSearch {
            solver,
            models,
            find,
            sizes,
        }
    }

    /// A search in which every model of the solver is a counterexample.
    pub fn of_models(solver: Solver<'a>, models: u32, sizes: Range<usize>) -> Self {
        let find = move |solver: &mut Solver, assumptions: &[Lit]| {
            let model = solver.solve(assumptions)?;
            Ok(model.map(|model| model.true_up_to(models)))
        };
        DifferenceSearch::new(solver, models, sizes, Box::new(find))
    }

    /// The first counterexample, if it has at most `most` flips. Once one is found, the search is
    /// used up.
    pub fn first(&mut self, most: usize) -> Result<Option<Vec<u32>>, Stopped> {
        let too_many = most.saturating_add(1).min(self.sizes.end);
        if too_many <= self.sizes.start {
            return Ok(None);
        }
        let mut bound = None;
        if too_many < self.sizes.end {
            bound = Some(!self.count(too_many)[too_many - 1]);
        }
        let Some(any) = self.find(bound)? else {
            self.sizes.start = too_many;
            return Ok(None);
        };
        let fewest = self.fewest(any)?;
        self.smallest_list(fewest).map(Some)
    }

    fn find(&mut self, assumption: Option<Lit>) -> Result<Option<Vec<u32>>, Stopped> {
        (self.find)(&mut self.solver, assumption.as_slice())
    }

    /// Output `i` is forced true by more than `i` flips.
    fn count(&mut self, cap: usize) -> Vec<Lit> {
        let flips: Vec<Lit> = (1..=self.models).map(flip).collect();
        cardinality::count(&mut self.solver.cnf, &flips, cap)
    }

    /// A counterexample with the fewest flips. From then on, the solver allows no more than that.
    fn fewest(&mut self, mut best: Vec<u32>) -> Result<Vec<u32>, Stopped> {
        let more_than = self.count(best.len() + 1);
        while self.sizes.start < best.len() {
            let most = self.sizes.start.midpoint(best.len());
            match self.find(Some(!more_than[most]))? {
                Some(smaller) => best = smaller,
                None => self.sizes.start = most + 1,
            }
        }
        if let Some(&larger) = more_than.get(best.len()) {
            self.solver.cnf.add([!larger]);
        }
        Ok(best)
    }

    fn smallest_list(&mut self, mut best: Vec<u32>) -> Result<Vec<u32>, Stopped> {
        // Whether each model below this is flipped has been settled.
        let mut settled = 1;
        for position in 0..best.len() {
            while settled < best[position] {
                let window = settled..settled.midpoint(best[position] + 1);
                let wish = self.solver.cnf.fresh();
                let one_of_window = window.clone().map(flip).chain([!wish]);
                self.solver.cnf.add(one_of_window);
                if let Some(earlier) = self.find(Some(wish))? {
                    best = earlier;
                    continue;
                }
                settled = window.end;
                for model in window {
                    self.solver.cnf.add([!flip(model)]);
                }
            }
            self.solver.cnf.add([flip(settled)]);
            settled += 1;
        }
        Ok(best)
    }
}

pub(super) fn flip(model: u32) -> Lit {
    Lit::new(model, true)
}

/// A formula whose first variables are the flips, and which keeps them within the limit.
pub(super) fn flips_within_limit(task: &Task) -> Cnf {
    let mut cnf = Cnf::default();
    let flips = cnf.fresh_many(task.maze().model_count() as usize);
    cardinality::at_most(&mut cnf, &flips, task.flip_limit());
    cnf
}
