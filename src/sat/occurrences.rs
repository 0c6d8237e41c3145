//! Where each literal of a formula occurs.

use crate::trusted::logic::{Cnf, Lit};

pub(crate) struct Occurrences {
    /// By `Lit::index`, where the literal's clauses start in `clauses`.
    starts: Vec<usize>,
    clauses: Vec<u32>,
}

impl Occurrences {
    pub fn new(cnf: &Cnf) -> Occurrences {
        let mut starts = vec![0; 2 * cnf.variables() as usize + 3];
        for literal in cnf.clauses().flatten() {
            starts[literal.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves `starts` at its start.
        let mut clauses = vec![0; total];
        for index in (0..cnf.len()).rev() {
            for literal in cnf.clause(index) {
                starts[literal.index()] -= 1;
                clauses[starts[literal.index()]] = index as u32;
            }
        }
        Occurrences { starts, clauses }
    }

    /// The indices of the clauses that hold `literal`, in ascending order.
    pub fn of(&self, literal: Lit) -> impl ExactSizeIterator<Item = usize> + '_ {
        let range = self.starts[literal.index()]..self.starts[literal.index() + 1];
        self.clauses[range].iter().map(|&index| index as usize)
    }
}
