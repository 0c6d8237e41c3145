//! The PROMET maze.

mod model;
mod script;
mod task;

pub use model::{ENTRANCE, EXIT, Maze, MazeError, Room, RoomType};
pub use script::Script;
pub use task::{Answer, Question, Task};
