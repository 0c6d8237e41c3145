//! The only code that names a SAT solver.

mod proof;
mod solver;

pub(crate) use proof::{Proof, refute};
#[cfg(feature = "mines")]
pub(crate) use solver::Model;
pub(crate) use solver::Solver;

#[cfg(test)]
mod tests;
