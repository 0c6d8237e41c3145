//! Answers with proofs.
#![cfg_attr(not(feature = "solver"), forbid(unsafe_code))]

mod certificate;
mod cli;
#[cfg(feature = "solver")]
mod effort;
#[cfg(feature = "solver")]
mod engines;
mod files;
#[cfg(feature = "solver")]
pub mod judge;
mod logic;
pub mod maze;
pub mod mines;
pub mod queens;
#[cfg(feature = "solver")]
mod random;
#[cfg(feature = "solver")]
mod sat;
mod text;

pub use certificate::{AuditError, Rejection};
#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(feature = "solver")]
pub use effort::Cancel;
#[cfg(feature = "solver")]
pub use engines::Engine;
#[cfg(feature = "solver")]
pub use logic::{Format, Formula};
pub use text::{ReadError, SyntaxError};
