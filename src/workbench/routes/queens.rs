//! Routes for the queens view.

use super::JsonReply;
use crate::Cancel;
use crate::queens::{Board, BoardError, Piece, Placement, Search, SearchError};
use crate::workbench::refusal::Refusal;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub(super) struct Position {
    columns: Vec<ColumnChoice>,
    /// The solution on show, if the next is wanted rather than the first.
    after: Option<Vec<u32>>,
}

#[derive(Deserialize)]
struct ColumnChoice {
    rook: bool,
    pin: Option<u32>,
}

impl Position {
    fn board(&self) -> Result<Board, BoardError> {
        let mut board = Board::new(u32::try_from(self.columns.len()).unwrap_or(u32::MAX))?;
        for (number, column) in (1..).zip(&self.columns) {
            if column.rook {
                board.set_piece(number, Piece::Rook)?;
            }
            if let Some(row) = column.pin {
                board.pin(number, row)?;
            }
        }
        Ok(board)
    }

    fn search(&self, cancel: &Cancel) -> Result<Search, Refusal> {
        let board = self.board().map_err(Refusal::invalid)?;
        Ok(Search::new(&board).cancel_on(cancel.clone()))
    }
}

pub(super) fn next(position: Position, cancel: &Cancel) -> JsonReply {
    let search = position.search(cancel)?;
    let answer = match position.after {
        Some(rows) => search.after(&rows)?,
        None => search.first()?,
    };
    Ok(json!(answer.value.as_ref().map(Placement::rows)))
}

/// The count is text, because it may be too large for a JavaScript number.
pub(super) fn count(position: Position, cancel: &Cancel) -> JsonReply {
    Ok(position.search(cancel)?.count()?.value.to_string().into())
}

impl From<SearchError> for Refusal {
    fn from(error: SearchError) -> Refusal {
        match error {
            SearchError::Stopped => Refusal::out_of_time(),
            SearchError::Disagreement(_) => Refusal::bug(error),
            _ => Refusal::invalid(error),
        }
    }
}
