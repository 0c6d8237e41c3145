//! Models of one large formula under many similar assumptions, each made by mending the last.
//!
//! A solver gives every variable a value in every call. Here all variables have one at all times,
//! and each clause watches one true literal, so a call costs only what it changes. A clause that
//! has lost all of them is mended by changing a variable, which is then *pinned* for the call.
//! Where all of a false clause is pinned, a clause is learnt and the last choice is taken back.

use super::Model;
use crate::effort::{Meter, Stopped};
use crate::trusted::logic::{Cnf, Lit};
use std::collections::BTreeSet;

/// The most literals of a clause that are weighed for a choice.
const MOST_WEIGHED: usize = 8;

pub(crate) struct Repairer<'a> {
    cnf: &'a Cnf,
    meter: &'a Meter,
    /// Their indices follow those of `cnf`. They hold only under the call's assumptions.
    learnt: Vec<Vec<Lit>>,
    /// By variable.
    values: Vec<bool>,
    pins: Vec<Pin>,
    /// By `Lit::index`. Each clause is with one true literal here, or else in one of the next two.
    watching: Vec<Vec<u32>>,
    suspect: Vec<u32>,
    /// False clauses that could be mended in several ways. They wait until nothing is forced.
    undecided: Vec<u32>,
    /// The literals that follow from the assumptions alone, and those that depend on choices.
    facts: Vec<Lit>,
    trail: Vec<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pin {
    Free,
    Fact,
    Trail(u32),
}

#[derive(Clone, Copy)]
struct Change {
    literal: Lit,
    was_true: bool,
    /// The number of choices up to here, and the clause that forced this if it is not one of them.
    level: u32,
    reason: Option<u32>,
}

impl<'a> Repairer<'a> {
    /// All variables start as false.
    pub fn new(cnf: &'a Cnf, meter: &'a Meter) -> Self {
        let size = cnf.variables() as usize + 1;
        Repairer {
            cnf,
            meter,
            learnt: Vec::new(),
            values: vec![false; size],
            pins: vec![Pin::Free; size],
            watching: vec![Vec::new(); 2 * size],
            suspect: (0..cnf.len() as u32).rev().collect(),
            undecided: Vec::new(),
            facts: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Goes on from the values of `model`.
    pub fn adopt(&mut self, model: &Model) {
        for variable in 1..=self.cnf.variables() {
            self.make_true(Lit::new(variable, model.holds(Lit::new(variable, true))));
        }
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.values[literal.variable() as usize] == literal.is_positive()
    }

    /// Whether there is a model with `assumptions`, which must be of distinct variables. If so, the
    /// values are one. A stop leaves the repairer fit for another call.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, Stopped> {
        self.forget();
        for &literal in assumptions {
            self.pin_as_fact(literal);
        }
        loop {
            self.meter.spend(1)?;
            let may_choose = self.suspect.is_empty();
            let Some(index) = self.suspect.pop().or_else(|| self.undecided.pop()) else {
                return Ok(true);
            };
            let clause = self.clause(index);
            let mut effort = clause.len();
            if let Some(&literal) = clause.iter().find(|&&literal| self.holds(literal)) {
                self.watching[literal.index()].push(index);
                continue;
            }
            let mut free = clause.iter().filter(|&&l| self.pin(l) == Pin::Free);
            match (free.next().copied(), free.next()) {
                (None, _) => {
                    self.suspect.push(index);
                    if !self.learn(index) {
                        return Ok(false);
                    }
                }
                (Some(only), None) => self.force(only, index),
                _ if may_choose => effort += self.choose(index),
                _ => self.undecided.push(index),
            }
            self.meter.spend(effort)?;
        }
    }

    fn clause(&self, index: u32) -> &[Lit] {
        match (index as usize).checked_sub(self.cnf.len()) {
            Some(index) => &self.learnt[index],
            None => self.cnf.clause(index as usize),
        }
    }

    fn pin(&self, literal: Lit) -> Pin {
        self.pins[literal.variable() as usize]
    }

    fn level(&self) -> u32 {
        self.trail.last().map_or(0, |change| change.level)
    }

    /// Drops all that rested on the last call's assumptions, but keeps the values.
    fn forget(&mut self) {
        let changed = self.trail.drain(..).map(|change| change.literal);
        for literal in self.facts.drain(..).chain(changed) {
            self.pins[literal.variable() as usize] = Pin::Free;
        }
        let is_given = |index: &u32| (*index as usize) < self.cnf.len();
        for literal in self.learnt.drain(..).flatten() {
            self.watching[literal.index()].retain(is_given);
        }
        self.suspect.append(&mut self.undecided);
        self.suspect.retain(is_given);
    }

    fn make_true(&mut self, literal: Lit) {
        self.values[literal.variable() as usize] = literal.is_positive();
        self.suspect.append(&mut self.watching[(!literal).index()]);
    }

    fn pin_as_fact(&mut self, literal: Lit) {
        self.pins[literal.variable() as usize] = Pin::Fact;
        self.facts.push(literal);
        self.make_true(literal);
    }

    fn pin_on_trail(&mut self, literal: Lit, reason: Option<u32>) {
        self.pins[literal.variable() as usize] = Pin::Trail(self.trail.len() as u32);
        self.trail.push(Change {
            literal,
            was_true: self.holds(literal),
            level: self.level() + u32::from(reason.is_none()),
            reason,
        });
        self.make_true(literal);
    }

    /// Mends the clause `reason` by `literal`, the only one that is not pinned.
    fn force(&mut self, literal: Lit, reason: u32) {
        if self.places_on_trail(reason).next().is_some() {
            self.pin_on_trail(literal, Some(reason));
        } else {
            self.pin_as_fact(literal);
        }
        self.watching[literal.index()].push(reason);
    }

    /// Mends a clause by the literal that breaks the fewest others. Returns the steps it took.
    fn choose(&mut self, index: u32) -> usize {
        let mut effort = 0;
        let damage = |&literal: &Lit| {
            let is_broken = |&&other: &&u32| {
                let mut clause = self.clause(other).iter();
                !clause.any(|&rest| rest != !literal && self.holds(rest))
            };
            let at_risk = &self.watching[(!literal).index()];
            effort += at_risk.len();
            at_risk.iter().filter(is_broken).count()
        };
        let clause = self.clause(index).iter().copied();
        let free = clause.filter(|&literal| self.pin(literal) == Pin::Free);
        let best = free.take(MOST_WEIGHED).min_by_key(damage);
        let best = best.expect("the clause has free literals");
        self.pin_on_trail(best, None);
        self.watching[best.index()].push(index);
        effort
    }

    fn places_on_trail(&self, index: u32) -> impl Iterator<Item = usize> {
        let place = |&literal: &Lit| match self.pin(literal) {
            Pin::Trail(place) => Some(place as usize),
            Pin::Free | Pin::Fact => None,
        };
        self.clause(index).iter().filter_map(place)
    }

    /// Learns from a clause that is pinned false, unless the assumptions alone make it so.
    ///
    /// Only the last choice that it depends on is taken back, with those after it. Going back as
    /// far as the learnt clause allows would mostly undo a whole route for one closed door.
    fn learn(&mut self, conflict: u32) -> bool {
        let mut causes: BTreeSet<usize> = self.places_on_trail(conflict).collect();
        let culprit = loop {
            let Some(place) = causes.pop_last() else {
                return false;
            };
            let change = self.trail[place];
            let is_earlier = |&other: &usize| self.trail[other].level < change.level;
            match change.reason {
                Some(reason) if !causes.last().is_none_or(is_earlier) => {
                    causes.extend(self.places_on_trail(reason).filter(|&other| other != place));
                }
                _ => break change,
            }
        };
        let others = causes.into_iter().map(|place| !self.trail[place].literal);
        let clause = others.chain([!culprit.literal]).collect();
        while let Some(change) = self.trail.pop_if(|change| change.level >= culprit.level) {
            self.pins[change.literal.variable() as usize] = Pin::Free;
            if !change.was_true {
                self.make_true(!change.literal);
            }
        }
        let index = (self.cnf.len() + self.learnt.len()) as u32;
        self.learnt.push(clause);
        self.force(!culprit.literal, index);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort::Cancel;
    use crate::random::Random;
    use crate::sat::Solver;

    #[test]
    fn call_after_call_agrees_with_the_solver_though_some_are_stopped() {
        let meter = Meter::new(&Cancel::new());
        let mut answers = [0, 0];
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let mut variables = Vec::from_iter(1..=25);
            let mut draw = |count: usize| {
                random.shuffle(&mut variables);
                let signed = |&variable: &u32| Lit::new(variable, random.chance(50));
                Vec::from_iter(variables[..count].iter().map(signed))
            };
            let mut cnf = Cnf::default();
            cnf.declare(25);
            (0..80).for_each(|index| cnf.add(draw(if index % 9 == 0 { 2 } else { 3 })));
            let mut solver = Solver::new(cnf.clone(), &meter);
            let mut repairer = Repairer::new(&cnf, &meter);
            for call in 0..20 {
                meter
                    .attempt(5 * call, || repairer.solve(&draw(2)))
                    .unwrap();
                let assumptions = draw(3);
                let is_satisfiable = repairer.solve(&assumptions).unwrap();
                let expected = solver.solve(&assumptions).unwrap().is_some();
                assert_eq!(is_satisfiable, expected, "seed {seed}");
                let mut clauses = cnf.clauses().chain(assumptions.chunks(1));
                let is_model = clauses.all(|clause| clause.iter().any(|&l| repairer.holds(l)));
                assert_eq!(is_model, expected, "seed {seed}");
                answers[usize::from(expected)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
    }
}
