//! Judging other people's answers to maze tasks. The library offers `verify`; test sets, stress
//! tests and grading are commands.

pub(crate) mod build;
pub(crate) mod cases;
pub(crate) mod catalogue;
mod checksum;
pub(crate) mod grade;
pub(crate) mod handins;
pub(crate) mod oracle;
pub(crate) mod protocol;
pub(crate) mod runner;
pub(crate) mod solver_claim;
mod status;
pub(crate) mod steps;
pub(crate) mod stress;
pub(crate) mod test_set;
pub(crate) mod verify;

pub(crate) use verify::judge;
pub use verify::{Finding, Report, Verdict, Verifier, verify};
