//! A robot that clears a square field of mines by driving over them.
//!
//! A [`Game`] hides its [`Field`] and shows a [`View`], so a robot written against the view cannot cheat:
//!
//! ```
//! use promet::mines::{Cell, Direction, Field, Game, Level};
//!
//! let field = Field::new(4, [Cell::new(2, 2)])?;
//! let mut game = Game::new(field, Level::Hunt);
//! assert_eq!(game.view().reading(Cell::START).map(|reading| reading.nearby), Some(1));
//! assert_eq!(game.view().reading(Cell::new(2, 2)), None);
//! game.step(Direction::Right)?;
//! game.step(Direction::Down)?;
//! assert!(game.view().is_over());
//! assert_eq!((game.view().moves(), game.view().score()), (2, 20));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod audit;
pub(crate) mod claim;
mod encode;
mod field;
mod game;
#[cfg(feature = "mines")]
pub(crate) mod simulator;

#[cfg(feature = "mines")]
pub(crate) use encode::Deductions;
pub use field::{Cell, Direction, Field, FieldError};
pub use game::{Game, Level, MoveError, Reading, View};
