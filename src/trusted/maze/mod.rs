//! The PROMET maze: its model, its readers and the rules of its certificates.
//!
//! Build a [`Task`] from a [`Maze`], or read tasks with [`Script`]. Then [`audit`] a certificate.

pub(crate) mod analysis;
pub(crate) mod certificate;
pub(crate) mod chain;
pub(crate) mod cut;
pub(crate) mod model;
pub(crate) mod paths;
pub(crate) mod script;
mod task;

pub use analysis::{Analysis, AnalysisPart, BestHacks, Seal, audit_analysis};
pub use certificate::audit;
pub use model::{ENTRANCE, EXIT, Maze, MazeError, Room, RoomType};
pub use script::Script;
pub use task::{Answer, Question, Task};
