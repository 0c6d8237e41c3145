//! The only code that names a SAT solver.

mod proof;
mod solver;

pub(crate) use proof::{Proof, refute};
pub(crate) use solver::{Model, Solver};

#[cfg(test)]
mod tests;
