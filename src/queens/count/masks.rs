//! Counts by backtracking over bit masks.
//!
//! Each unpinned column has a lane, with a bit for each unpinned row that its piece can still take.
//! Placing a piece is one AND across the lanes, which the compiler turns into vector instructions.
//! It leaves its own lane with one bit, so a position is dead as soon as a lane is empty or a row
//! is in no lane.

use super::permanent::permanent;
use super::rules::compatible;
use crate::effort::{Meter, Stopped};
use crate::queens::limits::COUNTED_PIECES;
use crate::queens::{Board, Square};

type Lanes = [u32; COUNTED_PIECES];

/// Fills the lanes that no column uses, so that they are never empty.
const UNUSED: u32 = 1 << 31;
/// From this many open rows per rook, the permanent is cheaper than trying them.
const DENSE: u32 = 5;
/// The meter is not worth consulting with fewer lanes than this left to fill.
const METERED: usize = 7;

pub(super) struct LaneBoard {
    /// The column of each lane, queens first, and the row of each bit.
    columns: Vec<u32>,
    rows: Vec<u32>,
    queens: usize,
    start: Lanes,
    /// What stays possible beside a piece, by its lane and bit.
    beside: Vec<[Lanes; 32]>,
    every_row: u32,
}

impl LaneBoard {
    pub fn new(board: &Board) -> LaneBoard {
        let rows = board.free_rows();
        let mut columns = board.free_columns();
        // Pieces near the middle rule out the most.
        let off_centre = |column: u32| (2 * column).abs_diff(board.size() + 1);
        columns.sort_by_key(|&column| (board.is_rook(column), off_centre(column)));

        let lanes_of = |possible: &dyn Fn(Square) -> bool| {
            let mut lanes = [UNUSED; COUNTED_PIECES];
            for (lane, &column) in lanes.iter_mut().zip(&columns) {
                *lane = 0;
                for (bit, &row) in rows.iter().enumerate() {
                    *lane |= u32::from(possible(Square { column, row })) << bit;
                }
            }
            lanes
        };
        let mut beside = vec![[[0; COUNTED_PIECES]; 32]; columns.len()];
        for (lane, &column) in columns.iter().enumerate() {
            for (bit, &row) in rows.iter().enumerate() {
                let piece = Square { column, row };
                beside[lane][bit] =
                    lanes_of(&|square| square == piece || compatible(board, piece, square));
            }
        }
        let pins = board.pins();
        LaneBoard {
            queens: board.free_queens().len(),
            start: lanes_of(&|square| pins.iter().all(|&pin| compatible(board, pin, square))),
            beside,
            every_row: UNUSED | ((1 << rows.len()) - 1),
            columns,
            rows,
        }
    }

    /// The solutions that have queens on `pieces`, which are in unpinned columns and rows. There
    /// are at most 20! of them.
    pub fn count_with(&self, pieces: &[Square], meter: &Meter) -> Result<u64, Stopped> {
        let mut lanes = self.start;
        let mut left: Vec<usize> = (0..self.columns.len()).collect();
        for piece in pieces {
            let find = |lines: &[u32], line| {
                lines
                    .iter()
                    .position(|&other| other == line)
                    .expect("the line is unpinned")
            };
            let lane = find(&self.columns, piece.column);
            lanes = both(&lanes, &self.beside[lane][find(&self.rows, piece.row)]);
            left.retain(|&other| other != lane);
        }
        if self.is_alive(&lanes) {
            self.count(&lanes, &left, meter)
        } else {
            Ok(0)
        }
    }

    /// The ways to fill the lanes `left` of a live position.
    fn count(&self, lanes: &Lanes, left: &[usize], meter: &Meter) -> Result<u64, Stopped> {
        // The last lane is not empty, and only one row is left for it.
        let [lane, rest @ ..] = left else {
            return Ok(1);
        };
        if rest.is_empty() {
            return Ok(1);
        }
        if left.len() >= METERED {
            meter.spend(64)?;
        }
        let masks = || left.iter().map(|&lane| lanes[lane]);
        let only_rooks = *lane >= self.queens;
        if only_rooks && masks().map(u32::count_ones).sum::<u32>() >= DENSE * left.len() as u32 {
            meter.spend(1 << left.len())?;
            return Ok(permanent(&Vec::from_iter(masks())));
        }
        let beside = &self.beside[*lane];
        let mut open = lanes[*lane];
        let mut count = 0;
        while open != 0 {
            let next = both(lanes, &beside[open.trailing_zeros() as usize]);
            open &= open - 1;
            if self.is_alive(&next) {
                count += self.count(&next, rest, meter)?;
            }
        }
        Ok(count)
    }

    #[inline]
    fn is_alive(&self, lanes: &Lanes) -> bool {
        let mut covered = UNUSED;
        let mut empty = 0;
        for &lane in lanes {
            covered |= lane;
            empty |= u32::from(lane == 0);
        }
        ((covered ^ self.every_row) | empty) == 0
    }
}

#[inline]
fn both(a: &Lanes, b: &Lanes) -> Lanes {
    let mut lanes = *a;
    for (lane, other) in lanes.iter_mut().zip(b) {
        *lane &= other;
    }
    lanes
}
