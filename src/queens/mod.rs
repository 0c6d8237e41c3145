//! N queens, any of which may be a rook or pinned to a square.
//!
//! A [`Board`] has one piece in each column. No two may share a row, and two may share a diagonal
//! only if both are rooks. Columns and rows count from 1, and solutions are ordered as lists of
//! rows. A `Search`, which needs the feature `solver`, finds, lists, counts, proves and verifies
//! them; [`Board::audit`] checks a certificate without it.
//!
//! ```
//! use promet::queens::{Board, Piece};
//!
//! let mut board = Board::new(3)?;
//! let flaw = board.check(&[1, 3, 2]).unwrap_err();
//! assert_eq!(flaw.to_string(), "the queen in column 2, row 3 and the queen in column 3, row 2 share a diagonal");
//! board.set_piece(2, Piece::Rook)?;
//! board.set_piece(3, Piece::Rook)?;
//! assert_eq!(board.check(&[1, 3, 2])?.to_string(), "1 3 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod board;
mod encode;
mod placement;

#[cfg(feature = "solver")]
mod any;
#[cfg(feature = "solver")]
mod count;
#[cfg(feature = "solver")]
mod draw;
#[cfg(feature = "solver")]
mod export;
#[cfg(feature = "solver")]
mod limits;
#[cfg(feature = "solver")]
mod progress;
#[cfg(feature = "solver")]
mod prove;
#[cfg(feature = "solver")]
mod reference;
#[cfg(feature = "solver")]
mod search;
#[cfg(feature = "solver")]
mod solve;
#[cfg(all(test, feature = "solver"))]
mod tests;
#[cfg(feature = "solver")]
mod verify;

pub use audit::Question;
pub use board::{Board, BoardError, Piece, Square};
pub use placement::{Flaw, Placement};
#[cfg(feature = "solver")]
pub use {
    limits::LimitError,
    progress::Progress,
    prove::Proved,
    search::{Answer, Pages, Search, SearchError},
    verify::Mistake,
};
