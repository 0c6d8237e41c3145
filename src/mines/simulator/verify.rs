//! Judges someone else's run.

use super::{Shortest, tour};
use crate::mines::claim::{Claim, Illegal};
use crate::mines::{Cell, Field, View};

/// The first thing that is wrong with a run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("seed {seed} lays a mine at {missing}, which is not among the mines listed")]
    Seed { seed: u64, missing: Cell },
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("the route ends before the mine at {0} has exploded")]
    MineLeft(Cell),
    #[error("the route ends while {0} is still covered")]
    CellLeft(Cell),
    #[error("the score is {actual}, not {claimed}")]
    Score { claimed: i64, actual: usize },
    #[error("the route has {actual} moves, not {claimed}")]
    Moves { claimed: i64, actual: usize },
}

/// The finished game, and how short its route could have been.
pub(crate) fn verify(claim: &Claim) -> Result<(View, Shortest), Fault> {
    let field = &claim.field;
    if let Some(seed) = claim.seed {
        let seeded = Field::seeded(field.size(), field.mines().len(), seed).expect("such a field exists");
        if let Some(&missing) = seeded.mines().iter().find(|&&mine| !field.is_mined(mine)) {
            return Err(Fault::Seed { seed, missing });
        }
    }
    let view = claim.replay()?.view().clone();
    let is_covered = |cell: &Cell| view.reading(*cell).is_none();
    if let Some(mine) = field.mines().iter().copied().find(is_covered) {
        return Err(Fault::MineLeft(mine));
    }
    if let Some(cell) = Cell::all(field.size()).find(is_covered).filter(|_| !view.is_over()) {
        return Err(Fault::CellLeft(cell));
    }
    if let Some(claimed) = claim.score.filter(|&score| score != view.score() as i64) {
        return Err(Fault::Score { claimed, actual: view.score() });
    }
    if let Some(claimed) = claim.moves.filter(|&moves| moves != view.moves() as i64) {
        return Err(Fault::Moves { claimed, actual: view.moves() });
    }
    let tour = tour::plan(field, claim.level);
    let shortest = Shortest { lower_bound: tour.lower_bound, found: tour::length(&tour.stops).min(view.moves()) };
    Ok((view, shortest))
}
