//! Unit propagation alone, for many small questions about one large formula. A call of the solver
//! costs a pass over all variables; a question here costs only what it touches.

use super::Occurrences;
use crate::effort::{Meter, Stopped};
use crate::trusted::logic::{Cnf, Lit};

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
                let clause = self.cnf.clause(index).iter();
                let mut open = clause.filter(|&&other| !self.is_true[(!other).index()]);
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
