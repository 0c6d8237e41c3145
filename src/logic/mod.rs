//! Propositional logic that knows no problem and no solver.

pub(crate) mod cardinality;
mod cnf;
#[cfg(feature = "solver")]
mod formula;
pub(crate) mod lrat;
pub(crate) mod order;

pub(crate) use cnf::{Cnf, Lit, Terminated};
#[cfg(feature = "solver")]
pub use formula::{Format, Formula};
#[cfg(test)]
pub(crate) mod testing;
