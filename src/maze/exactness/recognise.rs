//! Guesses which of an author's clauses say "from this room, go on through one of these doors".
//!
//! It walks the maze and the formula side by side. A clause can stand for a room if each of its
//! literals implies the guard of a next room and a clause that can stand for that room, and no
//! useful door is left out. All such pairs are listed, and those that lead to none are struck out.
//! Numbers, signs and order play no part. The guess is never relied on: `stops` checks it.

use super::stops::Stop;
use super::traversal::{START, Traversal};
use crate::effort::Stopped;
use crate::maze::Task;
use crate::sat::Propagator;
use crate::trusted::logic::Lit;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::rc::Rc;

/// The most literals that are followed from a door, and the most clauses of a room's variable.
const NEAREST: usize = 64;
/// A guard may lie so many implications further from a door than the next room's variable.
const GUARD_DEPTH: usize = 2;
/// The most pairs that are followed for a room. The right one is among the first to be met, and
/// around a loop of free rooms nearly every clause would be.
const PAIRS_PER_ROOM: usize = 256;
/// How far a corridor is looked along, to see if a match runs into one that misses a door.
const CORRIDOR: usize = 8;

/// A room, and unless it is an end, a clause and the literal that sets the clause off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    room: u32,
    clause: Option<usize>,
    trigger: Option<Lit>,
}

struct Matching {
    pair: Pair,
    /// Each literal that may make the clause true, and the matches that it leads to, nearest first.
    options: Vec<(Lit, Vec<usize>)>,
    /// The clause's literals that are always false. Each may be any door.
    closed: usize,
    led_from: Vec<usize>,
    is_struck: bool,
}

struct Recogniser<'a> {
    task: &'a Task,
    formula: &'a Propagator<'a>,
    traversal: &'a Traversal,
    depth: usize,
    matches: Vec<Matching>,
    index_of: FxHashMap<Pair, usize>,
    implied: FxHashMap<Lit, Rc<[(Lit, usize)]>>,
}

/// The stops of `formula` in `traversal`, of which the first is at [`START`]. A room's variable
/// is at most `depth` implications away from that of a door into it.
pub(super) fn guess(
    task: &Task,
    formula: &Propagator,
    traversal: &Traversal,
    depth: usize,
) -> Result<Option<Vec<Stop>>, Stopped> {
    let mut recogniser = Recogniser {
        task,
        formula,
        traversal,
        depth,
        matches: Vec::new(),
        index_of: FxHashMap::default(),
        implied: FxHashMap::default(),
    };
    let at_start = |clause| Pair {
        room: START,
        clause: Some(clause),
        trigger: None,
    };
    let mut roots: Vec<usize> = (0..formula.cnf.len()).collect();
    roots.retain(|&clause| recogniser.has_fitting_length(at_start(clause)));
    roots.sort_by_key(|&clause| formula.cnf.clause(clause).len());
    for clause in roots {
        let root = recogniser.index(at_start(clause));
        let mut next = root;
        let mut standing: FxHashMap<u32, usize> = FxHashMap::default();
        while next < recogniser.matches.len() {
            let count = standing.entry(recogniser.room(next)).or_default();
            if *count < PAIRS_PER_ROOM {
                recogniser.follow(next)?;
                *count += usize::from(!recogniser.matches[next].is_struck);
            } else {
                recogniser.matches[next].is_struck = true;
            }
            next += 1;
        }
        recogniser.strike((root..next).collect())?;
        if !recogniser.matches[root].is_struck {
            return Ok(Some(recogniser.stops(root)));
        }
    }
    Ok(None)
}

impl Recogniser<'_> {
    fn is_flip(&self, literal: Lit) -> bool {
        literal.variable() <= self.task.maze().model_count()
    }

    /// The literals of a clause that can be true while `trigger` is.
    fn open(&self, clause: usize, trigger: Option<Lit>) -> impl Iterator<Item = Lit> {
        let literals = self.formula.cnf.clause(clause).iter().copied();
        literals
            .filter(move |&literal| Some(!literal) != trigger && !self.formula.is_fact(!literal))
    }

    fn has_fitting_length(&self, pair: Pair) -> bool {
        let Some(clause) = pair.clause else {
            return true;
        };
        let written = self.formula.cnf.clause(clause).len() - usize::from(pair.trigger.is_some());
        written >= self.traversal.useful(pair.room).len()
            && self.open(clause, pair.trigger).count() <= self.traversal.next(pair.room).len()
            && !self.open(clause, pair.trigger).any(|l| self.is_flip(l))
    }

    /// `literal`, and the nearest of those that it implies one clause at a time, with their depth.
    fn implied(&mut self, literal: Lit) -> Result<Rc<[(Lit, usize)]>, Stopped> {
        if let Some(known) = self.implied.get(&literal) {
            return Ok(known.clone());
        }
        let mut implied = vec![(literal, 0)];
        let mut next = 0;
        while implied.len() < NEAREST
            && let Some(&(trigger, depth)) = implied.get(next)
            && depth < self.depth + GUARD_DEPTH
        {
            next += 1;
            if self.is_flip(trigger) {
                continue;
            }
            for clause in self.formula.holding.of(!trigger) {
                self.formula.meter.spend(4)?;
                let mut open = self.open(clause, Some(trigger));
                if let (Some(only), None) = (open.next(), open.next())
                    && implied.len() < 4 * NEAREST
                    && implied.iter().all(|known| known.0 != only)
                {
                    implied.push((only, depth + 1));
                }
            }
        }
        Ok(self
            .implied
            .entry(literal)
            .or_insert(implied.into())
            .clone())
    }

    fn index(&mut self, pair: Pair) -> usize {
        *self.index_of.entry(pair).or_insert_with(|| {
            self.matches.push(Matching {
                pair,
                options: Vec::new(),
                closed: 0,
                led_from: Vec::new(),
                is_struck: false,
            });
            self.matches.len() - 1
        })
    }

    /// Lists where each literal of a match's clause may lead.
    fn follow(&mut self, index: usize) -> Result<(), Stopped> {
        let pair = self.matches[index].pair;
        let Some(clause) = pair.clause else {
            return Ok(());
        };
        let literals: Vec<Lit> = self.open(clause, pair.trigger).collect();
        let written = self.formula.cnf.clause(clause).len() - usize::from(pair.trigger.is_some());
        let closed = written - literals.len();
        let mut leads = Vec::new();
        for &literal in &literals {
            leads.push(self.leads(literal, pair.room)?);
            if leads.last().is_some_and(Vec::is_empty) {
                break;
            }
        }
        let rooms = leads.iter().flatten().map(|pair| pair.room);
        if leads.iter().any(Vec::is_empty) || self.left_out(pair.room, rooms) > closed {
            self.matches[index].is_struck = true;
            return Ok(());
        }
        self.matches[index].closed = closed;
        for (literal, pairs) in literals.into_iter().zip(leads) {
            let behind: Vec<usize> = pairs.into_iter().map(|pair| self.index(pair)).collect();
            for &other in &behind {
                self.matches[other].led_from.push(index);
            }
            self.matches[index].options.push((literal, behind));
        }
        Ok(())
    }

    /// The pairs that may come after `from` if `door` is true.
    fn leads(&mut self, door: Lit, from: u32) -> Result<Vec<Pair>, Stopped> {
        let implied = self.implied(door)?;
        let Recogniser { formula, .. } = *self;
        let is_granted = |guard| formula.is_fact(guard) || implied.iter().any(|it| it.0 == guard);
        let mut leads = Vec::new();
        for &room in self.traversal.next(from) {
            formula.meter.spend(implied.len())?;
            let pair = |clause, trigger| Pair {
                room,
                clause,
                trigger,
            };
            if !self.task.guard(room).is_none_or(is_granted) {
                continue;
            } else if self.traversal.is_end(room) {
                leads.push(pair(None, None));
                continue;
            }
            let most = NEAREST + 4 * self.traversal.next(room).len();
            let near = implied.iter().filter(|it| it.1 <= self.depth);
            for &(trigger, _) in near.filter(|it| !self.is_flip(it.0)) {
                let clauses = formula.holding.of(!trigger);
                if clauses.len() <= most {
                    formula.meter.spend(4 * clauses.len())?;
                    let pairs = clauses.map(|clause| pair(Some(clause), Some(trigger)));
                    leads.extend(pairs.filter(|&pair| self.has_fitting_length(pair)));
                }
            }
        }
        Ok(leads)
    }

    /// The number of useful doors of `from` that lead to none of `rooms`.
    fn left_out(&self, from: u32, rooms: impl Iterator<Item = u32>) -> usize {
        let rooms: FxHashSet<u32> = rooms.collect();
        let useful = self.traversal.useful(from).iter();
        useful.filter(|room| !rooms.contains(room)).count()
    }

    fn standing<'s>(&'s self, indices: &'s [usize]) -> impl Iterator<Item = usize> {
        let indices = indices.iter().copied();
        indices.filter(|&index| !self.matches[index].is_struck)
    }

    fn room(&self, index: usize) -> u32 {
        self.matches[index].pair.room
    }

    /// Strikes out those of `doubted` that no longer fit, and then those that led to them.
    fn strike(&mut self, mut doubted: Vec<usize>) -> Result<(), Stopped> {
        while let Some(index) = doubted.pop() {
            let it = &self.matches[index];
            self.formula.meter.spend(16 * (1 + it.options.len()))?;
            if it.is_struck || it.pair.clause.is_none() {
                continue;
            }
            let behind = || it.options.iter().map(|option| self.standing(&option.1));
            let rooms = behind().flatten().map(|other| self.room(other));
            if self.left_out(it.pair.room, rooms) > it.closed
                || behind().any(|mut left| left.next().is_none())
            {
                doubted.extend(&it.led_from);
                self.matches[index].is_struck = true;
            }
        }
        Ok(())
    }

    /// By match: how many of the rooms before its own have no match that leads to it, and how many
    /// have one. The clause that really stands for a room is reached through each of its doors.
    fn doors_missed(&self) -> Vec<(usize, Reverse<usize>)> {
        let mut doors_into = vec![0_usize; self.traversal.size()];
        for room in 0..self.traversal.size() as u32 {
            for &next in self.traversal.useful(room) {
                doors_into[next as usize] += 1;
            }
        }
        let missed = |it: &Matching| {
            let before = self.standing(&it.led_from).map(|other| self.room(other));
            let met = FxHashSet::from_iter(before).len();
            (
                doors_into[it.pair.room as usize].saturating_sub(met),
                Reverse(met),
            )
        };
        let own: Vec<_> = self.matches.iter().map(missed).collect();
        let mut along = own.clone();
        for _ in 0..CORRIDOR {
            let with_next = |(it, &(missed, met)): (&Matching, &(usize, _))| match &it.options[..] {
                [(_, behind)] => {
                    let later = self.standing(behind).map(|other| along[other].0).min();
                    (missed + later.unwrap_or(0), met)
                }
                _ => (missed, met),
            };
            along = self.matches.iter().zip(&own).map(with_next).collect();
        }
        along
    }

    /// Chooses one match for each literal, from `root` on.
    fn stops(&self, root: usize) -> Vec<Stop> {
        let doors_missed = self.doors_missed();
        let mut chosen = vec![root];
        let mut number_of = FxHashMap::from_iter([(root, 0)]);
        let mut stops = Vec::new();
        while let Some(&index) = chosen.get(stops.len()) {
            let Matching { pair, options, .. } = &self.matches[index];
            let mut options: Vec<_> = options.iter().collect();
            // Any literal passes for the door to a free end, so the surer ones choose first.
            options.sort_by_cached_key(|(_, behind)| {
                FxHashSet::from_iter(self.standing(behind).map(|other| self.room(other))).len()
            });
            let mut claimed = FxHashSet::default();
            let mut doors = Vec::new();
            for (literal, behind) in options {
                let best = self.standing(behind).min_by_key(|&other| {
                    let is_claimed = claimed.contains(&self.room(other));
                    let is_new = !number_of.contains_key(&other);
                    let width = Reverse(self.matches[other].options.len());
                    (is_claimed, doors_missed[other], is_new, width)
                });
                let best = best.expect("a match that stands has one behind each literal");
                claimed.insert(self.room(best));
                let number = *number_of.entry(best).or_insert_with(|| {
                    chosen.push(best);
                    chosen.len() - 1
                });
                doors.push((*literal, number));
            }
            stops.push(Stop {
                room: pair.room,
                variable: pair.trigger,
                doors,
            });
        }
        stops
    }
}
