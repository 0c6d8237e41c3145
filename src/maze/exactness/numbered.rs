//! A second guess at an author's rooms and doors, for rooms that `recognise` cannot tell apart.
//!
//! Near the exits many rooms look alike. Mixing them up does no harm to soundness, but spoils the
//! comparison with a simple path. This guess takes it that a true variable means "on the route",
//! that the route starts at the entrance, and that rooms are numbered in their order.

use super::stops::Stop;
use super::traversal::START;
use crate::effort::{Meter, Stopped};
use crate::maze::encode::steps::forward;
use crate::maze::{ENTRANCE, Task};
use crate::trusted::logic::{Cnf, Lit};
use std::collections::{HashMap, HashSet};

/// The furthest look ahead, in rooms.
const FURTHEST: usize = 6;

/// A room, with a variable that is guessed to put it on the route.
struct NumberedRoom {
    room: u32,
    variable: Lit,
    /// The variable of each door, which may be that of the room behind it, and that room's index.
    doors: Vec<(Lit, usize)>,
}

/// Variables that may stand for a door and the room behind it.
#[derive(Clone, Copy)]
struct DoorAndRoom {
    door: Lit,
    room: Lit,
}

/// The stops that could be matched. The first is at [`START`].
pub(super) fn guess(task: &Task, formula: &Cnf, meter: &Meter) -> Result<Vec<Stop>, Stopped> {
    let implications = Implications::new(task, formula, meter);
    let mut numbering = Numbering::default();
    if let Some(start) = implications.likeliest(implications.starts(), ENTRANCE)? {
        numbering.stop(ENTRANCE, start.room);
    }
    let mut next = 0;
    while next < numbering.stops.len() {
        numbering.match_doors(next, &implications)?;
        next += 1;
    }
    let first = numbering
        .stops
        .first()
        .map(|entrance| (entrance.variable, 1));
    let mut stops = vec![Stop {
        room: START,
        variable: None,
        doors: first.into_iter().collect(),
    }];
    stops.extend(numbering.stops.into_iter().map(|it| Stop {
        room: it.room,
        variable: Some(it.variable),
        doors: it.doors.iter().map(|door| (door.0, door.1 + 1)).collect(),
    }));
    Ok(stops)
}

#[derive(Default)]
struct Numbering {
    stops: Vec<NumberedRoom>,
    index_of: HashMap<(u32, Lit), usize>,
    used: HashSet<Lit>,
}

impl Numbering {
    /// The index of this stop, which is added if it is new.
    fn stop(&mut self, room: u32, variable: Lit) -> usize {
        self.used.insert(variable);
        *self.index_of.entry((room, variable)).or_insert_with(|| {
            self.stops.push(NumberedRoom {
                room,
                variable,
                doors: Vec::new(),
            });
            self.stops.len() - 1
        })
    }

    fn match_doors(&mut self, index: usize, implications: &Implications) -> Result<(), Stopped> {
        let NumberedRoom { room, variable, .. } = self.stops[index];
        let Some(mut doors) = forward(implications.task.maze(), room) else {
            return Ok(());
        };
        let mut candidates = implications.candidates(variable)?;
        implications.meter.spend(doors.len() * candidates.len())?;
        // Known stops narrow the choice for the others. Doors that no shortest route takes come
        // last, since most formulas leave them out.
        doors.sort_by_cached_key(|&door| self.known(door, &candidates).is_none());
        doors.extend(needless_doors(implications.task, room));
        for door in doors {
            let mut chosen = self.known(door, &candidates);
            if chosen.is_none() {
                let unused = candidates.iter().filter(|c| !self.used.contains(&c.room));
                chosen = implications.likeliest(unused.copied().collect(), door)?;
            }
            if chosen.is_none() {
                chosen = implications.likeliest(candidates.clone(), door)?;
            }
            if let Some(chosen) = chosen {
                candidates.retain(|other| other.door != chosen.door);
                let behind = self.stop(door, chosen.room);
                self.stops[index].doors.push((chosen.door, behind));
            }
        }
        Ok(())
    }

    fn known(&self, room: u32, candidates: &[DoorAndRoom]) -> Option<DoorAndRoom> {
        let is_known = |c: &DoorAndRoom| self.index_of.contains_key(&(room, c.room));
        candidates.iter().copied().find(is_known)
    }
}

/// The doors of `room` that lead to itself or to the entrance.
fn needless_doors(task: &Task, room: u32) -> Vec<u32> {
    let mut doors = task.maze().room(room).doors.to_vec();
    doors.retain(|&door| door == room || door == ENTRANCE);
    doors.sort_unstable();
    doors.dedup();
    doors
}

/// What each of the author's variables asks for once it is true.
struct Implications<'a> {
    task: &'a Task,
    meter: &'a Meter,
    /// The variables that unit clauses make true.
    units: Vec<Lit>,
    /// By variable: the literal over flips that it implies, and the lists of variables of which it
    /// implies one.
    guard: Vec<Option<Lit>>,
    choices: Vec<Vec<Vec<Lit>>>,
    /// By variable: whether a clause negates it with another, as it does for doors and counters.
    is_counted: Vec<bool>,
}

impl<'a> Implications<'a> {
    fn new(task: &'a Task, formula: &Cnf, meter: &'a Meter) -> Self {
        let size = formula.variables() as usize + 1;
        let mut implications = Implications {
            task,
            meter,
            units: Vec::new(),
            guard: vec![None; size],
            choices: vec![Vec::new(); size],
            is_counted: vec![false; size],
        };
        let models = task.maze().model_count();
        let synonyms = synonyms(formula, models);
        for clause in formula.clauses() {
            let (mut guards, mut wanted, mut negated) = (Vec::new(), Vec::new(), Vec::new());
            for &literal in clause {
                match synonyms.get(&literal) {
                    Some(&guard) => guards.push(guard),
                    None if literal.variable() <= models => guards.push(literal),
                    None if literal.is_positive() => wanted.push(literal),
                    None => negated.push(literal.variable() as usize),
                }
            }
            match (&negated[..], &guards[..]) {
                ([], []) if wanted.len() == 1 => implications.units.push(wanted[0]),
                (&[variable], &[guard]) if wanted.is_empty() => {
                    implications.guard[variable] = Some(guard);
                }
                (&[variable], []) => implications.choices[variable].push(wanted),
                ([_, _, ..], _) => negated
                    .iter()
                    .for_each(|&v| implications.is_counted[v] = true),
                _ => {}
            }
        }
        implications
    }

    fn starts(&self) -> Vec<DoorAndRoom> {
        let start = |&room: &Lit| DoorAndRoom { door: room, room };
        self.units.iter().map(start).collect()
    }

    fn choices(&self, variable: Lit) -> &[Vec<Lit>] {
        &self.choices[variable.variable() as usize]
    }

    /// What may come after the room that `here` stands for; first those with no variable between.
    fn candidates(&self, here: Lit) -> Result<Vec<DoorAndRoom>, Stopped> {
        let mut candidates = Vec::new();
        for &door in self.choices(here).iter().flatten() {
            candidates.push(DoorAndRoom { door, room: door });
            for choice in self.choices(door) {
                match choice[..] {
                    [room] if room != here => candidates.push(DoorAndRoom { door, room }),
                    _ => {}
                }
            }
        }
        candidates.sort_by_key(|c| c.door != c.room);
        self.meter.spend(1 + candidates.len())?;
        Ok(candidates)
    }

    /// The candidate that resembles `room` furthest ahead. Among equals it is the lowest variable,
    /// since authors mostly number rooms in their order and before all else.
    fn likeliest(
        &self,
        mut left: Vec<DoorAndRoom>,
        room: u32,
    ) -> Result<Option<DoorAndRoom>, Stopped> {
        for ahead in 0..=FURTHEST {
            let mut alike = Vec::new();
            for &candidate in &left {
                if self.resembles(candidate.room, room, ahead)? {
                    alike.push(candidate);
                }
            }
            if alike.is_empty() && ahead > 0 {
                break;
            }
            left = alike;
            if left.len() <= 1 {
                break;
            }
        }
        let rank = |c: &DoorAndRoom| (self.is_counted[c.room.variable() as usize], c.room);
        Ok(left.into_iter().min_by_key(rank))
    }

    fn resembles(&self, variable: Lit, room: u32, ahead: usize) -> Result<bool, Stopped> {
        self.meter.spend(1)?;
        if self.guard[variable.variable() as usize] != self.task.guard(room) {
            return Ok(false);
        }
        if ahead == 0 {
            return Ok(true);
        }
        let Some(doors) = forward(self.task.maze(), room) else {
            return Ok(self.choices(variable).is_empty());
        };
        let candidates = self.candidates(variable)?;
        'doors: for &door in &doors {
            for candidate in &candidates {
                if self.resembles(candidate.room, door, ahead - 1)? {
                    continue 'doors;
                }
            }
            return Ok(false);
        }
        let lengths = doors.len()..=self.task.maze().room(room).doors.len();
        let mut choices = self.choices(variable).iter();
        Ok(choices.any(|choice| lengths.contains(&choice.len())))
    }
}

/// The author's literals that two clauses make equal to one over a flip, such as "model 3 is open".
fn synonyms(formula: &Cnf, models: u32) -> HashMap<Lit, Lit> {
    let mut implications = HashSet::new();
    let mut synonyms = HashMap::new();
    for clause in formula.clauses() {
        // Clauses are sorted by variable, so a flip comes first.
        let [flip, own] = *clause else { continue };
        if flip.variable() > models || own.variable() <= models {
            continue;
        }
        implications.insert((!own, flip));
        if implications.contains(&(own, !flip)) {
            synonyms.extend([(own, !flip), (!own, flip)]);
        }
    }
    synonyms
}
