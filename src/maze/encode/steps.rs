//! The step-indexed encoding of `check`; `encodings/steps.md` gives the argument.

use crate::maze::{ENTRANCE, EXIT, Maze, Task};
use crate::trusted::logic::{Cnf, Lit};
use std::collections::BTreeMap;

/// A variable "this model is open" for each model met so far, fixed by the configuration.
#[derive(Default)]
pub(in crate::maze) struct ModelStates(pub BTreeMap<u32, Lit>);

impl ModelStates {
    /// The literal that makes `room` passable, unless it always is.
    pub fn passable(&mut self, task: &Task, room: u32, cnf: &mut Cnf) -> Option<Lit> {
        let guard = task.guard(room)?;
        let is_open = task.config()[guard.variable() as usize - 1];
        let open = *self.0.entry(guard.variable()).or_insert_with(|| {
            let open = cnf.fresh();
            cnf.add([if is_open { open } else { !open }]);
            open
        });
        // A positive guard asks for the state that the configuration does not give.
        Some(if is_open == guard.is_positive() {
            !open
        } else {
            open
        })
    }
}

/// For each step from 1, the rooms that doors could lead to by exactly that step, whatever the
/// devices do, and that `keep` accepts with that step. It ends before the first empty layer, and is
/// `None` rather than hold more than `most` in all.
pub(in crate::maze) fn layers(
    maze: &Maze,
    most: usize,
    keep: impl Fn(u32, usize) -> bool,
) -> Option<Vec<Vec<u32>>> {
    let mut layers = Vec::new();
    let mut layer = vec![ENTRANCE];
    let mut total = 0;
    loop {
        layer.retain(|&room| keep(room, layers.len() + 1));
        total += layer.len();
        if total > most {
            return None;
        }
        if layer.is_empty() {
            return Some(layers);
        }
        let mut next: Vec<u32> = layer
            .iter()
            .filter_map(|&room| onward(maze, room))
            .flatten()
            .collect();
        next.sort_unstable();
        next.dedup();
        layers.push(std::mem::replace(&mut layer, next));
    }
}

/// The other rooms that `room` leads to, or `None` if it has an exit and a route can end there.
pub(super) fn onward(maze: &Maze, room: u32) -> Option<Vec<u32>> {
    let mut doors = maze.room(room).doors.to_vec();
    doors.retain(|&door| door != room);
    doors.sort_unstable();
    doors.dedup();
    (!doors.contains(&EXIT)).then_some(doors)
}

/// As [`onward`], less the entrance: the rooms that a shortest route may take next.
pub(in crate::maze) fn forward(maze: &Maze, room: u32) -> Option<Vec<u32>> {
    let mut doors = onward(maze, room)?;
    doors.retain(|&door| door != ENTRANCE);
    Some(doors)
}

/// Adds clauses that are satisfiable iff one can get out within `layers.len()` rooms. Returns the
/// variables "the route is in this room at this step", in the shape of `layers`.
pub(in crate::maze) fn encode(
    task: &Task,
    layers: &[Vec<u32>],
    states: &mut ModelStates,
    cnf: &mut Cnf,
) -> Vec<Vec<Lit>> {
    let places: Vec<Vec<Lit>> = layers
        .iter()
        .map(|layer| cnf.fresh_many(layer.len()))
        .collect();
    cnf.add(places.first().map(|first| first[0]));
    for (step, layer) in layers.iter().enumerate() {
        let next_place = |door: u32| {
            let index = layers.get(step + 1)?.binary_search(&door).ok()?;
            Some(places[step + 1][index])
        };
        for (&room, &here) in layer.iter().zip(&places[step]) {
            if let Some(passable) = states.passable(task, room, cnf) {
                cnf.add([!here, passable]);
            }
            if let Some(doors) = onward(task.maze(), room) {
                let mut ways = vec![!here];
                ways.extend(doors.into_iter().filter_map(next_place));
                cnf.add(ways);
            }
        }
    }
    places
}
