//! The first seal by SAT. The solver proposes flips that shut the routes known so far, and a search
//! of the maze either finds no way out or adds routes.

use super::routes::{self, Route};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::bounds::Bounds;
use crate::maze::exactness::order::DifferenceSearch;
use crate::sat;
use crate::trusted::logic::{Cnf, Lit};

/// Bounds on the flips, tried in turn. Most seals are small, and few routes show it.
const ROUNDS: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, usize::MAX];

/// The first seal of a maze that is open, if it has any. No set before it shuts all the `known`
/// routes, to which this adds.
pub(super) fn first(
    task: &Task,
    known: &mut Vec<Route>,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Stopped> {
    let variables = Variables::of(task);
    let count = variables.0.len();
    let propose_until_sealed = |solver: &mut sat::Solver, assumptions: &[Lit]| {
        while let Some(model) = solver.solve(assumptions)? {
            let proposal = model.true_up_to(count as u32);
            let flips = variables.models(&proposal);
            let open = routes::open(task, &flips, meter)?;
            if open.is_empty() {
                bounds.improve(&flips);
                return Ok(Some(proposal));
            }
            for route in open {
                let clause = route.shutters.iter().map(|&guard| variables.literal(guard));
                solver.cnf.add(clause);
                known.push(route);
            }
        }
        Ok(None)
    };
    let mut cnf = Cnf::default();
    cnf.declare(count as u32);
    let solver = sat::Solver::new(cnf, meter);
    let find = Box::new(propose_until_sealed);
    let mut search = DifferenceSearch::new(solver, count as u32, 0..count + 1, find);

    let mut least = 1;
    for most in ROUNDS {
        bounds.raise(least);
        if let Some(seal) = search.first(most)? {
            return Ok(Some(variables.models(&seal)));
        }
        least = most.saturating_add(1);
    }
    Ok(None)
}

/// The models that guard a room, ascending. Variable `i` is "the `i`-th of them is flipped".
struct Variables(Vec<u32>);

impl Variables {
    fn of(task: &Task) -> Variables {
        let guards = (1..=task.maze().room_count()).filter_map(|room| task.guard(room));
        let mut models: Vec<u32> = guards.map(Lit::variable).collect();
        models.sort_unstable();
        models.dedup();
        Variables(models)
    }

    fn literal(&self, guard: Lit) -> Lit {
        let smaller = self.0.partition_point(|&model| model < guard.variable());
        Lit::new(smaller as u32 + 1, guard.is_positive())
    }

    fn models(&self, variables: &[u32]) -> Vec<u32> {
        let model = |&variable: &u32| self.0[variable as usize - 1];
        variables.iter().map(model).collect()
    }
}
