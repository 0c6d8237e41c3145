//! Certificates for maze answers; `docs/certificates.md` specifies them.
//!
//! Everything here but `prove` is trusted: a mistake in it could confirm a false answer.

mod audit;
mod cuts;
#[cfg(feature = "solver")]
mod prove;
pub(super) mod rivals;
pub(super) mod routes;
#[cfg(all(test, feature = "solver"))]
mod tests;
mod tree;

pub use audit::audit;
pub(crate) use audit::audit_tasks;
#[cfg(feature = "solver")]
pub(crate) use prove::Draft;
#[cfg(feature = "solver")]
pub use prove::{Proved, prove};

/// The problem's name in a certificate's header.
const PROBLEM: &str = "maze";
