//! The reference counter. It splits the board into parts, keeps one of each set that the board's
//! symmetries map onto each other, and counts those with bit masks on all cores.

mod masks;
mod parts;
mod permanent;
mod rules;

use super::{Board, Progress};
use crate::effort::{Cancel, Meter, Stopped};
use masks::LaneBoard;
use parts::BoardPart;
use rayon::prelude::*;
use rules::peaceful;

/// The board must be within `LimitError::on_count`, unless its pinned pieces attack each other.
pub(super) fn count(board: &Board, progress: &Progress, cancel: &Cancel) -> Result<u128, Stopped> {
    let pins = board.pins();
    if !peaceful(board, &pins) {
        return Ok(0);
    }
    if board.lines().all(|column| board.is_rook(column)) {
        return Ok((1..=board.free_columns().len() as u128).product());
    }
    let whole = LaneBoard::new(board);
    let parts = parts::split(board);
    progress.reset();
    progress.update(|known| known.parts = parts.len());
    let count_part = |part: &BoardPart| {
        if cancel.is_cancelled() {
            return Err(Stopped);
        }
        let each = whole.count_with(&part.pieces, &Meter::new(cancel))?;
        let count = part.weight * u128::from(each);
        progress.update(|known| {
            known.found += count;
            known.parts_done += 1;
        });
        Ok(count)
    };
    // Parts differ greatly in cost, so each core takes one at a time.
    parts.iter().par_bridge().map(count_part).sum()
}
