//! Judging other people's answers to maze tasks: see [`verify`].

mod verify;

pub(crate) use verify::judge;
pub use verify::{Finding, Report, Verdict, Verifier, verify};
