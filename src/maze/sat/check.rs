//! `check` by SAT: whether one is trapped, and if not, the fewest steps that satisfy the
//! step-indexed encoding.
//!
//! Trapped is decided first, by a formula of linear size: a set of rooms that holds the entrance if
//! that is passable, holds every passable room behind its doors, and has no exit. Without it, the
//! steps would have to run to the number of rooms before giving up.

use super::Failure;
use crate::effort::{Meter, Stopped};
use crate::logic::{Cnf, Lit};
use crate::maze::encode::steps::{self, States};
use crate::maze::{Answer, ENTRANCE, EXIT, Task};
use crate::sat::Solver;

/// The most pairs of a room and a step that a formula may have.
pub(crate) const MAX_PLACES: usize = 4_000_000;
const FIRST_HORIZON: usize = 8;

pub(super) fn answer(task: &Task, meter: &Meter) -> Result<Answer, Failure> {
    if task.maze().room_count() as usize > MAX_PLACES {
        return Err(Failure::TooLarge);
    }
    if is_trapped(task, meter)? {
        return Ok(Answer::Trapped);
    }
    // No way out has `short` rooms or fewer. The horizon doubles until one fits, then bisect.
    let (mut short, mut horizon) = (0, FIRST_HORIZON);
    loop {
        let layers = steps::layers(task.maze(), horizon, MAX_PLACES);
        meter.spend(layers.iter().map(Vec::len).sum())?;
        let mut cnf = Cnf::default();
        let places = steps::encode(task, &layers, &mut States::default(), &mut cnf);
        let mut solver = Solver::new(cnf, meter);
        let mut fits = |rooms: usize| -> Result<bool, Stopped> {
            let beyond: Vec<Lit> = places.get(rooms).into_iter().flatten().map(|&place| !place).collect();
            Ok(solver.solve(&beyond)?.is_some())
        };
        let mut enough = layers.len();
        if fits(enough)? {
            while enough - short > 1 {
                let middle = short.midpoint(enough);
                if fits(middle)? { enough = middle } else { short = middle }
            }
            return Ok(Answer::Exit(enough as u32));
        }
        if enough < horizon {
            return Err(Failure::TooLarge);
        }
        (short, horizon) = (horizon, 2 * horizon);
    }
}

fn is_trapped(task: &Task, meter: &Meter) -> Result<bool, Stopped> {
    let (maze, mut cnf, mut states) = (task.maze(), Cnf::default(), States::default());
    // For each room: one stands before it. One is inside if it is passable as well.
    let before = cnf.fresh_many(maze.room_count() as usize);
    cnf.add([before[ENTRANCE as usize - 1]]);
    for (number, room) in maze.rooms() {
        meter.spend(4)?;
        let passable = states.passable(task, number, &mut cnf);
        let not_inside = [!before[number as usize - 1]].into_iter().chain(passable.map(|passable| !passable));
        for &door in room.doors.iter().filter(|&&door| door != number) {
            cnf.add(not_inside.clone().chain((door != EXIT).then(|| before[door as usize - 1])));
        }
    }
    Ok(Solver::new(cnf, meter).solve(&[])?.is_some())
}
