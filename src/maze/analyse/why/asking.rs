//! Decides rooms by asking the solver about the maze without them.
//!
//! Two things save questions. Rooms are freed in batches, which grow while that goes well. And the
//! flips that show one room to be needed are tried on the others, by two searches and no solver.
//! The result is that of asking about each room in turn.

use super::suspects::Suspects;
use crate::effort::{Meter, Stopped};
use crate::maze::analyse::error::Halt;
use crate::maze::analyse::evidence::within_limits;
use crate::maze::analyse::links::Links;
use crate::maze::{Method, Solver};
use crate::trusted::maze::analysis::derived;
use std::collections::HashSet;

/// How many of the rooms that one route shows to be needed have their flips tried on others.
const MOST_TRIES_PER_ROUTE: usize = 32;

/// Returns the methods that have answered.
pub(super) fn decide(
    suspects: &mut Suspects,
    solver: &Solver,
    meter: &Meter,
) -> Result<HashSet<Method>, Halt> {
    let mut methods = HashSet::new();
    if suspects.are_decided() {
        return Ok(methods);
    }
    let task = suspects.task;
    let onward = Links::onward(task.maze());
    let backward = onward.reversed();
    let mut queue = suspects.queue(&onward);
    let mut size = queue.len().div_ceil(2);
    let mut went_well = false;
    while !queue.is_empty() {
        let batch = &queue[..size.min(queue.len())];
        let mut others = suspects.kept.clone();
        for &room in batch {
            others[room as usize] = false;
        }
        let question = within_limits(derived::freed(task, &others, suspects.most))?;
        let solution = solver.solve(&question)?;
        methods.extend(solution.engines);
        if let Some(route) = solution.route {
            learn_around(suspects, route, [&onward, &backward], meter)?;
            if batch.len() == 1 && suspects.is_undecided(batch[0]) {
                return Err(Halt::unconfirmed("a better hack needs no room to be free"));
            }
            size = batch.len().div_ceil(2);
            went_well = false;
        } else {
            for &room in batch {
                suspects.free(room);
            }
            size = batch.len() * if went_well { 2 } else { 1 };
            went_well = true;
        }
        queue.retain(|&room| suspects.is_undecided(room));
    }
    Ok(methods)
}

/// Learns from `route`, and from the routes that its flips lead to. Under the flips that take one
/// past all of a route's rooms but one, any room that is met from both ends is needed too.
fn learn_around(
    suspects: &mut Suspects,
    route: Vec<u32>,
    [onward, backward]: [&Links; 2],
    meter: &Meter,
) -> Result<(), Stopped> {
    let task = suspects.task;
    let mut untried = learn(suspects, &route);
    while let Some(flips) = untried.pop() {
        if suspects.are_decided() {
            break;
        }
        let is_passable = |room| !suspects.kept[room as usize] || task.is_passable(room, &flips);
        meter.spend(2 * onward.nodes())?;
        let from_entrance = onward.reach(is_passable);
        let from_exits = backward.reach(is_passable);
        for &room in &from_entrance.rooms {
            if from_exits.has(room) && suspects.is_undecided(room) {
                let mut route = from_entrance.way_back(room);
                route.reverse();
                route.extend(&from_exits.way_back(room)[1..]);
                meter.spend(route.len())?;
                untried.extend(learn(suspects, &route));
            }
        }
    }
    Ok(())
}

/// For each room that `route` newly shows to be needed, the flips that open the rest of it.
fn learn(suspects: &mut Suspects, route: &[u32]) -> Vec<Vec<u32>> {
    let mut needed = suspects.learn(route);
    needed.truncate(MOST_TRIES_PER_ROUTE);
    let flips_without = |dropped: u32| {
        let mut flips = Vec::new();
        for &room in route {
            if room != dropped && suspects.kept[room as usize] {
                let guard = suspects.task.guard(room);
                flips.extend(guard.filter(|guard| guard.is_positive()));
            }
        }
        let mut models: Vec<u32> = flips.iter().map(|guard| guard.variable()).collect();
        models.sort_unstable();
        models.dedup();
        models
    };
    needed.into_iter().map(flips_without).collect()
}
