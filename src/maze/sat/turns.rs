//! Which formula a search works on.
//!
//! With cycles there are two, and either can be exponentially better than the other: cuts from
//! floods, and the whole maze with the doors of a simple path. Both are exact, so whichever finishes
//! has the answer. They take turns with growing allowances, which costs a small multiple of the
//! better one. Allowances are counted steps, so the winner is the same on every run.

use super::Tuning;
use super::relaxation::Relaxation;
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::cycles::Cycles;

/// The first allowance, in expected costs of the whole maze's formula.
const FIRST_TURN: u64 = 8;
/// How much each turn of the cuts exceeds the one before, and that of the paths which follows it.
const GROWTH: u64 = 4;

pub(super) fn take<T, E: From<Stopped>>(
    task: &Task,
    tuning: Tuning,
    meter: &Meter,
    search: impl Fn(&mut Relaxation) -> Result<T, E>,
) -> Result<T, E> {
    if tuning.paths_only {
        return search(&mut Relaxation::paths(task, meter));
    }
    let maze = task.maze();
    meter.spend(maze.room_count() as usize)?;
    // Solving the whole formula propagates through it about once for each model that is tried.
    let whole = u64::from(maze.room_count()) * (100 + u64::from(maze.model_count()).min(2000));
    let (patience, back_doors) = (tuning.patience.saturating_mul(whole), Cycles::of(maze).back_doors);
    let mut cuts = Relaxation::lazy(task, back_doors, patience, meter);
    if back_doors == 0 {
        return search(&mut cuts);
    }
    let mut allowance = FIRST_TURN.saturating_mul(patience.max(whole));
    loop {
        if let Some(result) = meter.within(allowance, || search(&mut cuts)) {
            return result;
        }
        if let Some(result) = meter.within(allowance / GROWTH, || search(&mut Relaxation::paths(task, meter))) {
            return result;
        }
        cuts.resume();
        allowance = allowance.saturating_mul(GROWTH);
    }
}
