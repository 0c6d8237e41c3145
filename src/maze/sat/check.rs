//! `check` by SAT: whether one is trapped, and if not, the fewest steps that satisfy the
//! step-indexed encoding.
//!
//! Trapped is decided first, by a formula of linear size: a set of rooms that holds the entrance if
//! that is passable, holds every passable room behind its doors, and has no exit. Without it, the
//! steps would have to run to the number of rooms before giving up.
//!
//! A room is left out of a step if the doors alone put every exit too far from it. Devices can only
//! make a way longer, so no route within the horizon is lost.

use super::Unfinished;
use crate::effort::{Meter, Stopped};
use crate::maze::encode::steps::{self, ModelStates};
use crate::maze::{Answer, ENTRANCE, EXIT, Maze, Task};
use crate::sat::Solver;
use crate::trusted::logic::{Cnf, Lit};
use std::collections::VecDeque;

const FIRST_DETOUR: usize = 4;

pub(super) fn answer(task: &Task, max_places: usize, meter: &Meter) -> Result<Answer, Unfinished> {
    if task.maze().room_count() as usize > max_places {
        return Err(Unfinished::TooLarge);
    }
    if is_trapped(task, meter)? {
        return Ok(Answer::Trapped);
    }
    let to_exit = rooms_to_exit(task.maze());
    // No way out has `short` rooms or fewer. The detour allowed doubles until one fits; then
    // bisect.
    let mut short = to_exit[ENTRANCE as usize] as usize - 1;
    let mut detour = FIRST_DETOUR;
    loop {
        let horizon = short + detour;
        let in_time = |room: u32, step: usize| {
            (to_exit[room as usize] as usize).saturating_add(step - 1) <= horizon
        };
        let layers = steps::layers(task.maze(), max_places, in_time).ok_or(Unfinished::TooLarge)?;
        meter.spend(layers.iter().map(Vec::len).sum())?;
        let mut cnf = Cnf::default();
        let places = steps::encode(task, &layers, &mut ModelStates::default(), &mut cnf);
        let mut solver = Solver::new(cnf, meter);
        let mut fits = |rooms: usize| -> Result<bool, Stopped> {
            let too_far = places.get(rooms).into_iter().flatten();
            let beyond: Vec<Lit> = too_far.map(|&place| !place).collect();
            Ok(solver.solve(&beyond)?.is_some())
        };
        let mut enough = layers.len();
        if fits(enough)? {
            while enough - short > 1 {
                let middle = short.midpoint(enough);
                if fits(middle)? {
                    enough = middle
                } else {
                    short = middle
                }
            }
            return Ok(Answer::Exit(enough as u32));
        }
        short = horizon;
        detour *= 2;
    }
}

/// For each room, the fewest rooms on a way out from it if every room were passable.
pub(super) fn rooms_to_exit(maze: &Maze) -> Vec<u32> {
    let mut doors: Vec<(u32, u32)> = maze
        .rooms()
        .flat_map(|(from, room)| room.doors.iter().map(move |&to| (to, from)))
        .collect();
    doors.sort_unstable();
    let mut to_exit = vec![u32::MAX; maze.room_count() as usize + 1];
    let mut queue = VecDeque::from([EXIT]);
    to_exit[EXIT as usize] = 0;
    while let Some(room) = queue.pop_front() {
        let first = doors.partition_point(|&(to, _)| to < room);
        let into = doors[first..].iter().take_while(|&&(to, _)| to == room);
        for &(_, from) in into {
            if to_exit[from as usize] == u32::MAX {
                to_exit[from as usize] = to_exit[room as usize] + 1;
                queue.push_back(from);
            }
        }
    }
    to_exit
}

fn is_trapped(task: &Task, meter: &Meter) -> Result<bool, Stopped> {
    let maze = task.maze();
    let mut cnf = Cnf::default();
    let mut states = ModelStates::default();
    // For each room: one stands before it. One is inside if it is passable as well.
    let before = cnf.fresh_many(maze.room_count() as usize);
    cnf.add([before[ENTRANCE as usize - 1]]);
    for (number, room) in maze.rooms() {
        meter.spend(4)?;
        let passable = states.passable(task, number, &mut cnf);
        let mut not_inside = vec![!before[number as usize - 1]];
        not_inside.extend(passable.map(|passable| !passable));
        for &door in room.doors.iter().filter(|&&door| door != number) {
            let behind = (door != EXIT).then(|| before[door as usize - 1]);
            cnf.add(not_inside.iter().copied().chain(behind));
        }
    }
    Ok(Solver::new(cnf, meter).solve(&[])?.is_some())
}
