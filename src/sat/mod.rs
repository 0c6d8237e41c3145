//! Formulas and the solvers that decide them. It is the only code that names a SAT solver.

mod cases;
mod counters;
pub(crate) mod dimacs;
mod formula;
#[cfg(fuzzing)]
pub mod fuzzing;
mod occurrences;
pub(crate) mod output;
pub(crate) mod outside;
mod proof;
mod propagation;
mod repair;
mod solver;

pub(crate) use cases::CaseTable;
pub use counters::Cardinality;
pub use formula::{Format, Formula};
pub(crate) use occurrences::Occurrences;
pub(crate) use proof::{Proof, refute};
pub(crate) use propagation::Propagator;
pub(crate) use repair::Repairer;
pub(crate) use solver::{Model, Solver};

#[cfg(test)]
mod tests;
