//! The PROMET maze: can one get out, and which fewest model flips open a way?
//!
//! Build a [`Task`] from a [`Maze`], or read tasks with [`Script`]. Then `solve` it, `prove` it and
//! [`audit`] the certificate, or `encode` it for another solver.

mod certificate;
mod cut;
mod model;
mod paths;
mod script;
mod task;
#[cfg(all(test, feature = "solver"))]
mod testing;

pub use certificate::audit;
pub(crate) use certificate::audit_tasks;
pub use model::{ENTRANCE, EXIT, Maze, MazeError, Room, RoomType};
pub use script::Script;
pub use task::{Answer, Question, Task};

#[cfg(feature = "solver")]
mod bounds;
#[cfg(feature = "solver")]
pub(crate) mod convert;
#[cfg(feature = "solver")]
mod cycles;
#[cfg(feature = "solver")]
pub(crate) mod draw;
#[cfg(feature = "solver")]
mod encode;
#[cfg(feature = "solver")]
pub(crate) mod explain;
#[cfg(feature = "solver")]
pub(crate) mod generate;
#[cfg(feature = "solver")]
mod reference;
#[cfg(feature = "solver")]
mod sat;
#[cfg(feature = "solver")]
mod solve;

#[cfg(feature = "solver")]
pub(crate) use {
    bounds::Bounds,
    certificate::Draft,
    script::Command,
    solve::{Event, Stream},
};
#[cfg(feature = "solver")]
pub use {
    bounds::Known,
    certificate::{Proved, prove},
    encode::{EncodeError, encode, encode_check_within},
    generate::{GenerateError, Generated, Outcome, Recipe, Shape},
    solve::{Solution, SolveError, Solver, solve},
};
