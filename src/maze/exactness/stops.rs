//! Proves a formula right about routes by following its own variables for rooms and doors.
//!
//! That a simple path must end at an exit is a pigeonhole argument, which a clause-learning solver
//! cannot make on a large maze with cycles; and such a maze has too many routes to list. But
//! `encodings/simple-path.md` makes the argument once for all mazes. So it is enough to compare the
//! formula with those clauses, one by one, and that takes little more than unit propagation.
//!
//! The proofs hold whichever variables are guessed. Under a wrong guess they just fail.

use super::definitions::{self, Values};
use super::omitted::all_false;
use super::order::flips_within_limit;
use super::traversal::{START, Traversal};
use crate::effort::{Meter, Stopped};
use crate::maze::cycles::Cycles;
use crate::maze::encode::escape::at_most_one;
use crate::maze::{Maze, Room, RoomType, Task};
use crate::sat::{Propagator, Solver};
use crate::trusted::logic::{Cnf, Lit};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A room as the formula passes it.
pub(super) struct Stop {
    pub room: u32,
    /// The literal that is guessed to put it on the route.
    pub variable: Option<Lit>,
    /// The literal of each door, which may be that of the stop behind it, and that stop's index.
    pub doors: Vec<(Lit, usize)>,
}

/// Tells which of the author's doors a route takes. The default knows none.
#[derive(Default)]
pub(super) struct Guide<'a> {
    stops: &'a [Stop],
    runs_back: bool,
    /// One literal for each variable that stands for a door.
    doors: Vec<Lit>,
}

impl<'a> Guide<'a> {
    pub fn new(stops: &'a [Stop], runs_back: bool) -> Self {
        let mut doors = Vec::from_iter(stops.iter().flat_map(|stop| &stop.doors).map(|it| it.0));
        doors.sort_unstable_by_key(|door| door.variable());
        doors.dedup_by_key(|door| door.variable());
        Guide {
            stops,
            runs_back,
            doors,
        }
    }

    /// The doors of `route`, and the negations of all others; or nothing, if it is lost on the way.
    pub fn values(&self, route: &[u32]) -> Option<Vec<Lit>> {
        let mut rooms = route.to_vec();
        if self.runs_back {
            rooms.reverse();
        }
        let mut stop = self.stops.first()?;
        let mut values = Vec::from_iter(self.doors.iter().map(|&door| !door));
        for room in rooms {
            let mut doors = stop.doors.iter();
            let &(taken, behind) = doors.find(|door| self.stops[door.1].room == room)?;
            stop = &self.stops[behind];
            for literal in [taken].into_iter().chain(stop.variable) {
                let place = values.binary_search_by_key(&literal.variable(), |l| l.variable());
                place.into_iter().for_each(|place| values[place] = literal);
            }
        }
        Some(values)
    }
}

/// Whether in each model true doors lead from the first stop through passable rooms, until they
/// reach an end or run into a cycle.
pub(super) fn lead_on(
    task: &Task,
    formula: &mut Propagator,
    traversal: &Traversal,
    stops: &[Stop],
) -> Result<bool, Stopped> {
    let doors = |stop: &Stop| Vec::from_iter(stop.doors.iter().map(|door| door.0));
    if stops[0].room != START || !formula.implies(&doors(&stops[0]))? {
        return Ok(false);
    }
    for stop in stops {
        for &(taken, behind) in &stop.doors {
            let behind = &stops[behind];
            if !traversal.next(stop.room).contains(&behind.room) {
                return Ok(false);
            }
            let passable = task.guard(behind.room).map(|guard| vec![guard]);
            let onward = (!traversal.is_end(behind.room)).then(|| doors(behind));
            for mut clause in passable.into_iter().chain(onward) {
                clause.push(!taken);
                if !formula.implies(&clause)? {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// Whether no stop on a cycle is entered by two true doors, as it is where a walk closes one.
pub(super) fn are_entered_once(formula: &mut Propagator, stops: &[Stop]) -> Result<bool, Stopped> {
    let Some(mut on_cycle) = on_cycle(stops) else {
        return Ok(false);
    };
    let mut taken_into = vec![Vec::new(); stops.len()];
    for (index, stop) in stops.iter().enumerate() {
        for &(taken, behind) in &stop.doors {
            taken_into[behind].push(taken);
            on_cycle[behind] |= behind == index;
        }
    }
    if !taken_into[0].is_empty() {
        return Ok(false);
    }
    for (doors, is_on_cycle) in taken_into.iter().zip(on_cycle) {
        if is_on_cycle && !formula.implies_at_most_one(doors)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether each stop lies on a cycle with others, unless they are more than a maze can hold.
fn on_cycle(stops: &[Stop]) -> Option<Vec<bool>> {
    let numbers = |stop: &Stop| stop.doors.iter().map(|door| door.1 as u32 + 1).collect();
    let doors: Vec<Vec<u32>> = stops.iter().map(numbers).collect();
    let rooms = doors.iter().map(|doors| Room {
        model: 1,
        room_type: RoomType::Free,
        doors,
    });
    let maze = Maze::new(1, rooms).ok()?;
    Some(Cycles::of(&maze).on_cycle.split_off(1))
}

/// Whether `formula` holds whenever the flips are within the limit, the variables guessed trace a
/// simple path through passable rooms, and the others are computed or else false.
pub(super) fn allow_every_way_out(
    task: &Task,
    formula: &Cnf,
    traversal: &Traversal,
    stops: &[Stop],
    meter: &Meter,
) -> Result<bool, Stopped> {
    let mut ours = flips_within_limit(task);
    let mut values = Values::of_flips(formula, task.maze().model_count());
    SimplePath::add(task, traversal, &mut ours).stand_for(stops, &mut values);
    let doubtful = definitions::compute(formula, &mut values, &mut ours, meter)?;

    let mut unproved = Vec::new();
    let mut propagator = Propagator::new(&ours, meter)?;
    for index in doubtful {
        let clause = formula.clause(index);
        let is_true_by_default = |l: &Lit| !l.is_positive() && !values.has(l.variable());
        if clause.iter().any(is_true_by_default) {
            continue;
        }
        let clause: Vec<Lit> = clause.iter().filter_map(|&l| values.get(l)).collect();
        if !propagator.implies(&clause)? {
            unproved.push(clause);
        }
    }
    if unproved.is_empty() {
        return Ok(true);
    }
    let broken = unproved.iter().map(|clause| all_false(&mut ours, clause));
    let one_is_broken: BTreeSet<Lit> = broken.collect();
    ours.add(one_is_broken);
    Ok(Solver::new(ours, meter).solve(&[])?.is_none())
}

/// Our own variables for a shortest route.
struct SimplePath {
    /// By room, and by the two rooms of a useful door.
    on_route: Vec<Lit>,
    taken: FxHashMap<(u32, u32), Lit>,
}

impl SimplePath {
    /// Adds all that a shortest route satisfies.
    fn add(task: &Task, traversal: &Traversal, ours: &mut Cnf) -> SimplePath {
        let on_route = ours.fresh_many(traversal.size());
        let mut taken = FxHashMap::default();
        let mut taken_into = vec![Vec::new(); traversal.size()];
        for (room, &here) in (0..).zip(&on_route) {
            if room == START {
                ours.add([here]);
            } else if let Some(guard) = task.guard(room) {
                ours.add([!here, guard]);
            }
            if traversal.is_end(room) {
                continue;
            }
            let ways = ours.fresh_many(traversal.useful(room).len());
            for (&next, &way) in traversal.useful(room).iter().zip(&ways) {
                ours.add([!way, here]);
                ours.add([!way, on_route[next as usize]]);
                taken_into[next as usize].push(way);
                taken.insert((room, next), way);
            }
            at_most_one(ours, &ways);
            ours.add(ways.into_iter().chain([!here]));
        }
        for (doors, &here) in taken_into.into_iter().zip(&on_route).skip(1) {
            at_most_one(ours, &doors);
            ours.add(doors.into_iter().chain([!here]));
        }
        SimplePath { on_route, taken }
    }

    /// Lets these variables stand for those guessed. What several doors share is a room's.
    fn stand_for(&self, stops: &[Stop], values: &mut Values) {
        let never = !self.on_route[START as usize];
        let mut doors: FxHashMap<Lit, usize> = FxHashMap::default();
        // In a dead end, nearly any clause passes for a room.
        let entered = FxHashSet::from_iter(self.taken.keys().map(|door| door.1).chain([START]));
        let on_the_way = || stops.iter().filter(|stop| entered.contains(&stop.room));
        for stop in on_the_way() {
            if let Some(variable) = stop.variable {
                values.set(variable, self.on_route[stop.room as usize]);
            }
            for door in &stop.doors {
                *doors.entry(door.0).or_default() += 1;
            }
        }
        for stop in on_the_way() {
            for &(theirs, behind) in stop.doors.iter().filter(|door| doors[&door.0] == 1) {
                let ours = self.taken.get(&(stop.room, stops[behind].room));
                values.set(theirs, ours.copied().unwrap_or(never));
            }
        }
    }
}
