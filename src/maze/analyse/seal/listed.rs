//! The first seal of a maze with few routes, such as a tree. With all of them as gates it is an
//! ordinary hack, for which the SAT side has methods that need every clause from the start.

use super::routes::Route;
use crate::effort::{Meter, Stopped};
use crate::maze::bounds::Bounds;
use crate::maze::sat::{self, Tuning};
use crate::maze::{Answer, ENTRANCE, EXIT, Method, Task};
use crate::trusted::logic::Lit;
use crate::trusted::maze::analysis::derived;
use std::collections::HashSet;

/// The most doors that listing the routes may try, with the rooms of those that it finds.
const MOST_STEPS: usize = 100_000;

/// The first seal, given that `routes` are all there are, and the method that chose it.
pub(super) fn first(
    task: &Task,
    routes: &[Route],
    tuning: Tuning,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<(Option<Vec<u32>>, Method), Stopped> {
    let gates = Vec::from_iter(routes.iter().map(|route| route.shutters.clone()));
    let gates = derived::gates_alone(task, &gates).map_err(|_| Stopped)?;
    match sat::answer(&gates, tuning, bounds, meter).map_err(|_| Stopped)? {
        (Answer::Flip(flips), method) => Ok((Some(flips), method)),
        (_, method) => Ok((None, method)),
    }
}

/// One route for each clause that some flips would break, unless they are too many to list.
pub(super) fn all_routes(task: &Task) -> Option<Vec<Route>> {
    let mut is_passed = vec![false; task.maze().room_count() as usize + 1];
    is_passed[ENTRANCE as usize] = true;
    // The rooms so far, and how many doors of each have been tried.
    let mut way = vec![(ENTRANCE, 0)];
    let mut clauses = HashSet::new();
    let mut routes = Vec::new();
    let mut steps = 0;
    while let Some((room, tried)) = way.last_mut() {
        steps += 1;
        if steps > MOST_STEPS {
            return None;
        }
        let doors = task.maze().room(*room).doors;
        let Some(&door) = doors.get(*tried) else {
            is_passed[*room as usize] = false;
            way.pop();
            continue;
        };
        // A script writes a lone door twice.
        let is_repeat = doors[..*tried].last() == Some(&door);
        *tried += 1;
        if is_repeat {
            continue;
        }
        if door == EXIT {
            steps += way.len();
            let route = Route::through(task, way.iter().map(|&(room, _)| room).collect());
            let is_opposed = |guard: &Lit| route.shutters.binary_search(&!*guard).is_ok();
            if !route.shutters.iter().any(is_opposed) && clauses.insert(route.shutters.clone()) {
                routes.push(route);
            }
        } else if !std::mem::replace(&mut is_passed[door as usize], true) {
            way.push((door, 0));
        }
    }
    Some(routes)
}
