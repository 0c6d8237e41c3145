//! Unit propagation alone, for many small questions about one large formula. A call of the solver
//! costs a pass over all variables; a question here costs only what it touches.

use super::Occurrences;
use crate::effort::{Meter, Stopped};
use crate::trusted::logic::{Cnf, Lit};
use rustc_hash::FxHashMap;

/// A longer clause is not read afresh for each literal that becomes false.
const LONG: usize = 32;

pub(crate) struct Propagator<'a> {
    pub cnf: &'a Cnf,
    pub meter: &'a Meter,
    pub holding: Occurrences,
    /// By `Lit::index`: whether the literal is true, and whether the formula alone makes it so.
    is_true: Vec<bool>,
    is_fact: Vec<bool>,
    /// The true literals. The first `facts` of them follow from the formula alone.
    trail: Vec<Lit>,
    facts: usize,
    refuted: bool,
    /// By long clause, the places of the two literals that were last found not to be false.
    watched: FxHashMap<usize, [usize; 2]>,
}

impl<'a> Propagator<'a> {
    pub fn new(cnf: &'a Cnf, meter: &'a Meter) -> Result<Self, Stopped> {
        let literals = 2 * cnf.variables() as usize + 2;
        let mut propagator = Propagator {
            cnf,
            meter,
            holding: Occurrences::new(cnf),
            is_fact: Vec::new(),
            is_true: vec![false; literals],
            trail: Vec::new(),
            facts: 0,
            refuted: false,
            watched: FxHashMap::default(),
        };
        let mut units = Vec::new();
        for clause in cnf.clauses() {
            match clause {
                [] => propagator.refuted = true,
                [unit] => units.push(*unit),
                _ => {}
            }
        }
        propagator.refuted |= propagator.conflicts(&units)?;
        propagator.facts = propagator.trail.len();
        propagator.is_fact = propagator.is_true.clone();
        Ok(propagator)
    }

    /// Whether propagation shows, with no assumption, that `literal` is true.
    pub fn is_fact(&self, literal: Lit) -> bool {
        self.is_fact[literal.index()]
    }

    /// Whether propagation shows that `clause` follows from the formula.
    pub fn implies(&mut self, clause: &[Lit]) -> Result<bool, Stopped> {
        let mut denied: Vec<Lit> = clause.iter().map(|&literal| !literal).collect();
        // The conflict is usually one clause away, and soonest found from a rare literal.
        denied.sort_by_key(|&literal| self.holding.of(!literal).len());
        Ok(self.refuted || self.conflicts(&denied)?)
    }

    /// Whether propagation shows that no two of `literals` hold at once.
    pub fn implies_at_most_one(&mut self, literals: &[Lit]) -> Result<bool, Stopped> {
        for (index, &literal) in literals.iter().enumerate().skip(1) {
            if self.refuted || self.conflicts(&[literal])? {
                continue;
            }
            self.meter.spend(index)?;
            let is_false = |&earlier: &Lit| self.is_true[(!earlier).index()];
            if !literals[..index].iter().all(is_false) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Propagates `assumptions` in place of the last ones, and tells whether a clause became false.
    fn conflicts(&mut self, assumptions: &[Lit]) -> Result<bool, Stopped> {
        for literal in self.trail.drain(self.facts..) {
            self.is_true[literal.index()] = false;
        }
        for &literal in assumptions {
            if self.is_true[(!literal).index()] {
                return Ok(true);
            }
            if !std::mem::replace(&mut self.is_true[literal.index()], true) {
                self.trail.push(literal);
            }
        }
        let mut next = self.facts;
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            for index in self.holding.of(!literal) {
                self.meter.spend(1)?;
                let mut clause = self.cnf.clause(index);
                let is_true = |other: Lit| self.is_true[other.index()];
                let watched;
                if clause.len() > LONG {
                    let places = self.watched.entry(index).or_insert([0, 1]);
                    watched = rewatch(clause, places, is_true);
                    clause = &watched;
                }
                let mut open = clause.iter().filter(|&&other| !is_true(!other));
                match (open.next(), open.next()) {
                    (None, _) => return Ok(true),
                    (Some(&unit), None) if !self.is_true[unit.index()] => {
                        self.is_true[unit.index()] = true;
                        self.trail.push(unit);
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

/// Two literals that stand for `clause`: one of them is false only if the other is true, or if all
/// the rest are false too. The search goes on from `places`, and around.
fn rewatch(clause: &[Lit], places: &mut [usize; 2], is_true: impl Fn(Lit) -> bool) -> [Lit; 2] {
    for side in 0..2 {
        let (place, other) = (places[side], places[1 - side]);
        if is_true(clause[other]) {
            break;
        }
        let mut around = (place..clause.len()).chain(0..place);
        let open = around.find(|&next| next != other && !is_true(!clause[next]));
        places[side] = open.unwrap_or(place);
    }
    places.map(|place| clause[place])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort::Cancel;
    use crate::random::Random;

    /// Reads every clause again until nothing changes.
    fn conflicts_plainly(cnf: &Cnf, assumptions: &[Lit]) -> bool {
        let mut known = assumptions.to_vec();
        loop {
            let before = known.len();
            for clause in cnf.clauses() {
                let open = clause.iter().filter(|&&literal| !known.contains(&!literal));
                match Vec::from_iter(open.copied())[..] {
                    [] => return true,
                    [unit] if !known.contains(&unit) => known.push(unit),
                    _ => {}
                }
            }
            if known.len() == before {
                return false;
            }
        }
    }

    #[test]
    fn long_clauses_propagate_like_short_ones_in_question_after_question() {
        const VARIABLES: usize = LONG + 8;
        let meter = Meter::new(&Cancel::new());
        let mut answers = [0, 0];
        for seed in 0..100 {
            let mut random = Random::new(seed);
            let mut variables = Vec::from_iter(1..=VARIABLES as u32);
            let mut draw = |count: usize, percent_positive: usize| {
                random.shuffle(&mut variables);
                let signed = |&variable: &u32| Lit::new(variable, random.chance(percent_positive));
                Vec::from_iter(variables[..count].iter().map(signed))
            };
            let mut cnf = Cnf::default();
            cnf.declare(VARIABLES as u32);
            (0..6).for_each(|extra| cnf.add(draw(LONG + 1 + extra, 99)));
            (0..30).for_each(|_| cnf.add(draw(2, 5)));
            let mut propagator = Propagator::new(&cnf, &meter).unwrap();
            for question in 0..40 {
                let assumptions = draw(VARIABLES - question % 8, 0);
                let expected = conflicts_plainly(&cnf, &assumptions);
                let found = propagator.conflicts(&assumptions).unwrap();
                assert_eq!(found, expected, "seed {seed}, question {question}");
                answers[usize::from(expected)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
    }
}
