//! Answers with proofs: a SAT solver finds them, an independent search cross-validates them, and a
//! small checker confirms their certificates.
//!
//! The main problem is the [`maze`]; [`queens`] and [`mines`] stand on the same foundations.
//!
//! # As an oracle
//!
//! This compares a solver of your own with promet, on every two-room corridor:
//!
//! ```
//! use promet::maze::{self, Answer, EXIT, Maze, Question, Room, RoomType, Task};
//!
//! fn my_check(types: [RoomType; 2], open: bool) -> Answer {
//!     let blocking = if open { RoomType::Inverted } else { RoomType::Direct };
//!     if types.contains(&blocking) { Answer::Trapped } else { Answer::Exit(2) }
//! }
//!
//! let all = [RoomType::Free, RoomType::Direct, RoomType::Inverted];
//! for types in all.into_iter().flat_map(|first| all.map(|second| [first, second])) {
//!     let entrance = Room { model: 1, room_type: types[0], doors: &[2] };
//!     let last = Room { model: 1, room_type: types[1], doors: &[EXIT] };
//!     let corridor = Maze::new(1, [entrance, last])?;
//!     for open in [false, true] {
//!         let task = Task::new(corridor.clone(), [open], Question::Check)?;
//!         # #[cfg(feature = "solver")]
//!         assert_eq!(my_check(types, open), maze::solve(&task)?.answer);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! With `default-features = false` only the trusted core is built: the readers and the certificate
//! checkers, with no solver. `solver` adds everything that finds answers. `mines` and `workbench`
//! add the commands of those names, and are of no use to a library.
#![cfg_attr(not(feature = "solver"), forbid(unsafe_code))]

mod cli;
#[cfg_attr(
    not(feature = "solver"),
    allow(dead_code, unused_imports, unused_macros)
)]
mod course;
#[cfg_attr(not(feature = "solver"), allow(dead_code, unused_imports))]
mod files;
mod trusted;
mod verified;

/// Without a solver, test sets can be audited but not written.
#[cfg(not(feature = "solver"))]
pub mod judge {
    mod checksum;
    pub(crate) mod test_set;
}

#[cfg(feature = "solver")]
mod effort;
#[cfg(feature = "solver")]
mod engines;
#[cfg(feature = "solver")]
pub mod judge;
#[cfg(feature = "solver")]
pub mod maze;
#[cfg(feature = "solver")]
pub mod mines;
#[cfg(feature = "solver")]
mod process;
#[cfg(feature = "solver")]
mod progress;
#[cfg(feature = "solver")]
pub mod queens;
#[cfg(feature = "solver")]
mod random;
#[cfg(feature = "solver")]
mod sat;
#[cfg(all(feature = "workbench", unix))]
mod workbench;

#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(all(feature = "solver", fuzzing))]
pub use sat::fuzzing;
pub use trusted::certificate::{AuditError, Rejection};
pub use trusted::text::{ReadError, SyntaxError};
#[cfg(not(feature = "solver"))]
pub use trusted::{maze, mines, queens};
#[cfg(feature = "solver")]
pub use {
    effort::Cancel,
    engines::Engine,
    sat::{Cardinality, Format, Formula},
};
