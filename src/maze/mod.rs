//! The PROMET maze: can one get out, and which fewest model flips open a way?
//!
//! Build a [`Task`] from a [`Maze`], or read tasks with [`Script`]. Then [`solve`] it, [`prove`] it
//! and [`audit`] the certificate, [`analyse()`] it, or [`encode`] it for another solver.

pub(crate) mod analyse;
mod bounds;
pub(crate) mod convert;
mod cycles;
pub(crate) mod draw;
mod encode;
mod exactness;
pub(crate) mod explain;
pub(crate) mod generate;
mod hack_order;
pub mod import;
mod method;
mod prove;
mod reference;
mod sat;
#[cfg(test)]
mod script_tests;
mod solve;
#[cfg(test)]
mod testing;

pub use crate::trusted::maze::{Analysis, AnalysisPart, BestHacks, Seal, audit_analysis};
pub use crate::trusted::maze::{
    Answer, ENTRANCE, EXIT, Maze, MazeError, Question, Room, RoomType, Script, Task, audit,
};
pub use analyse::{AnalyseError, AnalysisOptions, AnalysisReport, PartialAnalysis, analyse};
pub use bounds::Known;
pub use encode::{EncodeError, Encoder, encode, encode_check_within};
pub use exactness::{Exactness, ExactnessError, ExactnessReport, check_encoding};
pub use generate::{GenerateError, Generated, Outcome, Recipe, Shape};
pub use method::Method;
pub use prove::{Proved, prove};
pub use solve::{Solution, SolveError, Solver, solve};

pub(crate) use crate::trusted::maze::script::{Command, Current};
pub(crate) use bounds::Bounds;
pub(crate) use hack_order::hack_order;
pub(crate) use prove::certificate_of;
pub(crate) use reference::Walker;
pub(crate) use solve::{Event, Stream};
