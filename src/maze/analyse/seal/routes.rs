//! Routes that some flips fail to shut.

use crate::effort::{Meter, Stopped};
use crate::maze::analyse::links::{NOWHERE, OUTSIDE, trail};
use crate::maze::{ENTRANCE, EXIT, Task};
use crate::trusted::logic::Lit;
use crate::trusted::maze::analysis::witness;
use std::cell::Cell;
use std::collections::VecDeque;

/// A set of numbers from 1 to 128, each as a [`bit`].
pub(super) type ModelSet = u128;

#[inline]
pub(super) fn bit(model: u32) -> ModelSet {
    1 << (model - 1)
}

/// Ascending.
pub(super) fn models_in(mut set: ModelSet) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() + 1);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A way through the doors, and the guards of which a seal must meet one.
#[derive(Clone)]
pub(super) struct Route {
    pub rooms: Vec<u32>,
    pub shutters: Vec<Lit>,
    /// Its number in the proof that is being written, or 0 until it has one.
    pub row: Cell<u32>,
}

impl Route {
    pub fn through(task: &Task, rooms: Vec<u32>) -> Route {
        Route {
            shutters: witness::shutters(task, &rooms),
            rooms,
            row: Cell::new(0),
        }
    }
}

/// A way out under `flips`, if there is any.
pub(super) fn first_open(
    task: &Task,
    flips: &[u32],
    meter: &Meter,
) -> Result<Option<Route>, Stopped> {
    meter.spend(task.maze().room_count() as usize)?;
    let rooms = least_guarded(task, |room| task.is_passable(room, flips));
    Ok(rooms.map(|rooms| Route::through(task, rooms)))
}

/// Ways out under `flips` that have no model in common, so that each takes a change of its own.
pub(super) fn open(task: &Task, flips: &[u32], meter: &Meter) -> Result<Vec<Route>, Stopped> {
    let mut is_used = vec![false; task.maze().model_count() as usize + 1];
    let mut routes = Vec::new();
    loop {
        meter.spend(task.maze().room_count() as usize)?;
        let is_allowed = |room| {
            let is_spent = |guard: Lit| is_used[guard.variable() as usize];
            !task.guard(room).is_some_and(is_spent) && task.is_passable(room, flips)
        };
        let Some(rooms) = least_guarded(task, is_allowed) else {
            return Ok(routes);
        };
        let route = Route::through(task, rooms);
        for guard in &route.shutters {
            is_used[guard.variable() as usize] = true;
        }
        let is_free = route.shutters.is_empty();
        routes.push(route);
        if is_free {
            return Ok(routes);
        }
    }
}

/// A way out through the fewest guarded rooms, which makes a short clause.
fn least_guarded(task: &Task, is_allowed: impl Fn(u32) -> bool) -> Option<Vec<u32>> {
    let mut came_from = vec![NOWHERE; task.maze().room_count() as usize + 1];
    let mut queue = VecDeque::new();
    let mut room = OUTSIDE;
    let mut doors: &[u32] = &[ENTRANCE];
    while !doors.contains(&EXIT) {
        for &door in doors {
            if came_from[door as usize] != NOWHERE || !is_allowed(door) {
                continue;
            }
            came_from[door as usize] = room;
            match task.guard(door) {
                None => queue.push_front(door),
                Some(_) => queue.push_back(door),
            }
        }
        room = queue.pop_front()?;
        doors = task.maze().room(room).doors;
    }
    let mut route = trail(&came_from, room);
    route.reverse();
    Some(route)
}
