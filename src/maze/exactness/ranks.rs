//! Proves that a formula's true doors never form a cycle, if it ranks or orders the rooms.
//!
//! Suppose that they form one. There is a case for each door: that it is on that cycle. Then so is
//! some door before it and some door after it, and it inherits what those have in common. That
//! alone counts a unary rank up until it overflows.
//!
//! For the rest, look for a *tide*: a literal for each stop that no door can turn from true to
//! false. Around a cycle it cannot change at all. The highest bit of a binary rank is a tide, and
//! once it is level, so is the next. "Room 7 leads here" is one in a transitive closure.

use super::stops::Stop;
use crate::effort::Stopped;
use crate::sat::{CaseTable, Propagator};
use crate::trusted::logic::Lit;
use rustc_hash::FxHashSet;

/// A tide is sought from so many of a door's facts, and so many of the open variables near it.
const FACTS_TRIED: usize = 16;
const NEAR_TRIED: usize = 256;
/// A tide's literal is carried through so many more doors. Among the lowest bits of a comparator,
/// a gate may get through one.
const DOORS_AHEAD: usize = 2;

/// By stop. One that has no literal counts as false.
type Tide = Vec<Option<Lit>>;

/// Whether it is shown that no model has a cycle of true doors.
pub(super) fn forbid_cycles(
    formula: &Propagator,
    models: u32,
    stops: &[Stop],
) -> Result<bool, Stopped> {
    let mut cycle = SupposedCycle::new(formula, models, stops);
    let never_tides = cycle.spent.clone();
    loop {
        cycle.cases.settle(&[])?;
        cycle.alone.settle(&[])?;
        formula.meter.spend(cycle.doors.len())?;
        let Some(door) = (0..cycle.doors.len()).find(|&door| !cycle.cases.is_refuted(door)) else {
            return Ok(true);
        };
        if cycle.isolate(cycle.doors[door].1) || cycle.level_a_tide(door)? {
            continue;
        }
        // A variable may have been spent on a tide that put it at the wrong stop.
        if cycle.spent.len() == never_tides.len() {
            return Ok(false);
        }
        cycle.spent.clone_from(&never_tides);
    }
}

struct SupposedCycle<'a> {
    formula: &'a Propagator<'a>,
    /// A case for each door.
    cases: CaseTable<'a>,
    /// The same without what they inherit, which would pass for tides; and one with no door.
    alone: CaseTable<'a>,
    /// The stops that each door leads from and to, and by stop, the doors out of it and into it.
    doors: Vec<(usize, usize)>,
    leaving: Vec<Vec<usize>>,
    entering: Vec<Vec<usize>>,
    /// Variables that are no part of a new tide: flips, rooms, doors and earlier tides.
    spent: FxHashSet<u32>,
}

impl<'a> SupposedCycle<'a> {
    fn new(formula: &'a Propagator<'a>, models: u32, stops: &[Stop]) -> Self {
        let count = stops.iter().map(|stop| stop.doors.len()).sum::<usize>();
        let mut cycle = SupposedCycle {
            formula,
            cases: CaseTable::new(formula, count),
            alone: CaseTable::new(formula, count + 1),
            doors: Vec::new(),
            leaving: vec![Vec::new(); stops.len()],
            entering: vec![Vec::new(); stops.len()],
            spent: (1..=models).collect(),
        };
        for (from, stop) in stops.iter().enumerate() {
            cycle.spent.extend(stop.variable.map(Lit::variable));
            for &(taken, to) in &stop.doors {
                let door = cycle.doors.len();
                cycle.doors.push((from, to));
                cycle.leaving[from].push(door);
                cycle.entering[to].push(door);
                cycle.spent.insert(taken.variable());
                cycle.cases.assume(door, taken);
                cycle.alone.assume(door, taken);
            }
        }
        for (door, &(from, to)) in cycle.doors.iter().enumerate() {
            cycle.cases.within(door, cycle.entering[from].clone());
            cycle.cases.within(door, cycle.leaving[to].clone());
        }
        cycle
    }

    /// Those of `doors` that may still be on the cycle.
    fn possible(&self, doors: &[usize]) -> Vec<usize> {
        let doors = doors.iter().copied();
        doors.filter(|&door| !self.cases.is_refuted(door)).collect()
    }

    /// Refutes the doors into and out of the strong component of `stop`. Tells if there were any.
    fn isolate(&mut self, stop: usize) -> bool {
        let [after, before] = [&self.leaving, &self.entering].map(|doors| {
            let mut met = vec![false; doors.len()];
            let mut pending = vec![stop];
            while let Some(stop) = pending.pop() {
                if !std::mem::replace(&mut met[stop], true) {
                    let possible = self.possible(&doors[stop]).into_iter();
                    pending.extend(possible.flat_map(|door| <[usize; 2]>::from(self.doors[door])));
                }
            }
            met
        });
        let is_inside = |stop: usize| after[stop] && before[stop];
        let mut were_any = false;
        for (door, &(from, to)) in self.doors.iter().enumerate() {
            if is_inside(from) != is_inside(to) && !self.cases.is_refuted(door) {
                self.cases.refute(door);
                were_any = true;
            }
        }
        were_any
    }

    /// Finds a tide behind `door` that teaches something new, if it can.
    fn level_a_tide(&mut self, door: usize) -> Result<bool, Stopped> {
        for variable in self.variables_near(door)? {
            for sign in [true, false] {
                if !self.spent.contains(&variable)
                    && let Some(tide) = self.tide(self.doors[door].1, Lit::new(variable, sign))?
                    && self.level(&tide)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn variables_near(&self, door: usize) -> Result<Vec<u32>, Stopped> {
        let Propagator { cnf, holding, .. } = self.formula;
        let facts = self.alone.facts(door);
        let mut near = Vec::from_iter(facts.iter().take(FACTS_TRIED).map(|l| l.variable()));
        let mut met = FxHashSet::default();
        // The newest facts are those that the last tide has left.
        let mut sources = Vec::from_iter(facts.iter().rev().map(|&fact| !fact));
        let mut next = 0;
        while met.len() < NEAR_TRIED
            && let Some(&source) = sources.get(next)
        {
            next += 1;
            self.formula.meter.spend(4 * holding.of(source).len())?;
            for clause in holding.of(source).map(|index| cnf.clause(index)) {
                if met.len() >= NEAR_TRIED || clause.iter().any(|&l| self.alone.holds(door, l)) {
                    continue;
                }
                for &literal in clause {
                    let variable = literal.variable();
                    let is_open = !self.alone.holds(door, !literal);
                    if is_open && !self.spent.contains(&variable) && met.insert(variable) {
                        near.push(variable);
                        sources.extend([literal, !literal]);
                    }
                }
            }
        }
        Ok(near)
    }

    /// A tide that has `literal` at `first`, if the guesses for the other stops all hold.
    fn tide(&mut self, first: usize, literal: Lit) -> Result<Option<Tide>, Stopped> {
        if !self.goes_on(first, literal, DOORS_AHEAD)? {
            return Ok(None);
        }
        let mut tide = vec![None; self.leaving.len()];
        tide[first] = Some(literal);
        let mut pending = vec![(first, literal)];
        while let Some((stop, here)) = pending.pop() {
            for door in self.possible(&self.leaving[stop]) {
                let to = self.doors[door].1;
                if let Some(there) = tide[to] {
                    if !self.carries(door, here, there)? {
                        return Ok(None);
                    }
                } else if let Some(candidates) = self.candidates(door, here)? {
                    let Some(there) = self.successor(door, here, candidates)? else {
                        return Ok(None);
                    };
                    tide[to] = Some(there);
                    pending.push((to, there));
                }
            }
        }
        Ok(Some(tide))
    }

    /// Whether `here` implies `there` in `case`.
    fn carries(&mut self, case: usize, here: Lit, there: Lit) -> Result<bool, Stopped> {
        Ok(self.alone.probe(case, &[here, !there])?.is_none())
    }

    /// Whether it does so because of `door`.
    fn is_carried_by(&mut self, door: usize, here: Lit, there: Lit) -> Result<bool, Stopped> {
        let no_door = self.doors.len();
        Ok(self.carries(door, here, there)? && !self.carries(no_door, here, there)?)
    }

    /// The literals that `here` could imply, likeliest first; or `None` if `door` forbids `here`.
    fn candidates(&mut self, door: usize, here: Lit) -> Result<Option<Vec<Lit>>, Stopped> {
        let Some(implied) = self.alone.probe(door, &[here])? else {
            return Ok(None);
        };
        let Propagator { cnf, holding, .. } = self.formula;
        let beside = holding.of(!here).flat_map(|index| cnf.clause(index));
        let mut candidates: Vec<Lit> = beside.copied().collect();
        self.formula.meter.spend(candidates.len())?;
        candidates.retain(|&other| other != !here && !self.spent.contains(&other.variable()));
        // Where a door leads into a corridor, the literals of later stops follow too, but later.
        let place = |l: &Lit| implied.iter().position(|it| it == l).unwrap_or(usize::MAX);
        candidates.sort_by_cached_key(|l| (place(l), self.alone.holds(door, *l), l.index()));
        candidates.dedup();
        Ok(Some(candidates))
    }

    /// The first of `candidates` that `door` carries `here` to, and that is no mere gate.
    fn successor(
        &mut self,
        door: usize,
        here: Lit,
        candidates: Vec<Lit>,
    ) -> Result<Option<Lit>, Stopped> {
        for there in candidates {
            if self.is_carried_by(door, here, there)?
                && self.goes_on(self.doors[door].1, there, DOORS_AHEAD)?
            {
                return Ok(Some(there));
            }
        }
        Ok(None)
    }

    /// Whether `length` doors in a row from `stop` carry `here` to something, or forbid it.
    fn goes_on(&mut self, stop: usize, here: Lit, length: usize) -> Result<bool, Stopped> {
        if length == 0 {
            return Ok(true);
        }
        let mut doors = self.possible(&self.leaving[stop]).into_iter();
        let Some(door) = doors.find(|&door| self.doors[door].1 != stop) else {
            return Ok(true);
        };
        let Some(candidates) = self.candidates(door, here)? else {
            return Ok(true);
        };
        for there in candidates {
            if self.is_carried_by(door, here, there)?
                && self.goes_on(self.doors[door].1, there, length - 1)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives each door what follows from `tide` being the same on its two sides. Tells if any of
    /// that is new.
    fn level(&mut self, tide: &Tide) -> Result<bool, Stopped> {
        let mut is_new = false;
        for (door, &(from, to)) in self.doors.iter().enumerate() {
            let mut sides = Vec::from_iter(tide[from].into_iter().chain(tide[to]));
            if sides.is_empty() || self.cases.is_refuted(door) {
                continue;
            }
            let high = match sides.len() {
                2 => self.alone.probe(door, &sides)?,
                _ => None,
            };
            sides.iter_mut().for_each(|side| *side = !*side);
            let common = match (high, self.alone.probe(door, &sides)?) {
                (Some(high), Some(low)) => high.into_iter().filter(|l| low.contains(l)).collect(),
                (Some(only), None) | (None, Some(only)) => only,
                (None, None) => {
                    self.cases.refute(door);
                    is_new = true;
                    continue;
                }
            };
            is_new |= !common.is_empty();
            for literal in common {
                self.cases.assume(door, literal);
                self.alone.assume(door, literal);
            }
        }
        let variables = tide.iter().flatten().map(|literal| literal.variable());
        self.spent.extend(variables.filter(|_| is_new));
        Ok(is_new)
    }
}
