//! The rules of an analysis's certificate; `docs/analysis.md` specifies them.
//!
//! Each result is reduced to *claims*: ordinary tasks on derived mazes, whose answers the ordinary
//! rules confirm. All that is checked besides is that some lists of rooms follow the doors.

mod audit;
pub(crate) mod derived;
pub(crate) mod hacks;
mod results;
pub(crate) mod witness;

pub use audit::audit_analysis;
pub(crate) use audit::{audit_exporting, is_analysis};
pub use results::{Analysis, AnalysisPart, BestHacks, Seal};

/// The problem's name in a certificate's header.
pub(crate) const PROBLEM: &str = "analysis";
/// The version of the format.
pub(crate) const VERSION: u32 = 1;
/// The version of the maze's rules that the claims of this format follow.
const CLAIM_VERSION: u32 = 2;
/// Each claim is the only task of its maze.
pub(crate) const CLAIM_NUMBER: usize = 1;
