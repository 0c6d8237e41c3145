//! Proves a formula sound if it counts steps, whatever its variables mean.
//!
//! Call a room *lost* if no passable rooms lead from it to an end. Then it is blocked, or all the
//! rooms after it are lost. So what follows both from its being blocked and from those being lost
//! follows from its being lost. Starting at the ends, this finds step by step which variables a
//! lost room makes false, until the first rooms cannot all be lost.

use super::traversal::{START, Traversal};
use crate::effort::Stopped;
use crate::maze::Task;
use crate::sat::{CaseTable, Propagator};

/// Whether all flips that `formula` accepts are shown to open a way out.
pub(super) fn forces_a_way_out(
    task: &Task,
    formula: &Propagator,
    traversals: &[Traversal; 2],
) -> Result<bool, Stopped> {
    // There is a case for each guard being false, and then in each traversal for each room having
    // only lost rooms after it.
    let guards = 2 * task.maze().model_count() as usize + 2;
    let size = traversals[0].size();
    let firsts = [guards, guards + size];
    let mut cases = CaseTable::new(formula, guards + 2 * size);
    for guard in (1..size as u32).filter_map(|room| task.guard(room)) {
        cases.assume(guard.index(), !guard);
    }
    for (traversal, first) in traversals.iter().zip(firsts) {
        let lost_after = |room: u32| first + room as usize;
        for room in 0..size as u32 {
            if traversal.is_end(room) {
                cases.refute(lost_after(room));
                continue;
            }
            for &next in traversal.next(room) {
                let blocked = task.guard(next).map(|guard| guard.index());
                let lost = blocked.into_iter().chain([lost_after(next)]);
                cases.within(lost_after(room), lost.collect());
            }
        }
    }
    let trapped = firsts.map(|first| first + START as usize);
    cases.settle(&trapped)?;
    Ok(trapped.iter().any(|&case| cases.is_refuted(case)))
}
