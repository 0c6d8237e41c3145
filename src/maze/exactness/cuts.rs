//! Cuts: sets of guards of which every way out needs one.
//!
//! A formula that implies a cut for each trapped set of flips is sound. Under a low limit a few cuts
//! cover all such sets, and in a formula that counts steps each follows by unit propagation.

use super::order::flips_within_limit;
use crate::effort::{Meter, Stopped};
use crate::maze::encode::region;
use crate::maze::{ENTRANCE, EXIT, Task};
use crate::sat::{Model, Propagator, Solver};
use crate::trusted::logic::Lit;
use std::collections::BTreeSet;

/// Whether all flips within the limit that `formula` accepts are shown to open a way out.
pub(super) fn are_all_implied(task: &Task, formula: &mut Propagator) -> Result<bool, Stopped> {
    let meter = formula.meter;
    let mut uncovered = Solver::new(flips_within_limit(task), meter);
    region::add(task, &mut uncovered.cnf);
    while let Some(trapped) = uncovered.solve(&[])? {
        let cut = broken(task, &trapped, meter)?.expect("a region leaves no way out");
        if !formula.implies(&cut)? {
            return Ok(false);
        }
        uncovered.cnf.add(cut);
    }
    Ok(true)
}

/// If the proposed flips leave no way out: guards that they all deny, of which every way out needs
/// one, and none of which can be spared.
pub(super) fn broken(
    task: &Task,
    proposal: &Model,
    meter: &Meter,
) -> Result<Option<Vec<Lit>>, Stopped> {
    let frontier = |granted: &BTreeSet<Lit>| {
        meter.spend(task.maze().room_count() as usize)?;
        let holds = |guard| proposal.holds(guard) || granted.contains(&guard);
        Ok(blocking_guards(task, holds))
    };
    let mut granted = BTreeSet::new();
    let mut needed = BTreeSet::new();
    let Some(mut blocking) = frontier(&granted)? else {
        return Ok(None);
    };
    while let Some(&guard) = blocking.difference(&needed).next() {
        granted.insert(guard);
        if let Some(further) = frontier(&granted)? {
            blocking = further;
        } else {
            granted.remove(&guard);
            needed.insert(guard);
        }
    }
    Ok(Some(blocking.into_iter().collect()))
}

/// The guards at which one is stopped if only those pass that `holds` accepts, or `None` if one
/// gets out.
fn blocking_guards(task: &Task, holds: impl Fn(Lit) -> bool) -> Option<BTreeSet<Lit>> {
    let mut met = vec![false; task.maze().room_count() as usize + 1];
    let mut blocking = BTreeSet::new();
    let mut pending = vec![ENTRANCE];
    while let Some(room) = pending.pop() {
        if room == EXIT {
            return None;
        }
        if std::mem::replace(&mut met[room as usize], true) {
            continue;
        }
        if let Some(guard) = task.guard(room).filter(|&guard| !holds(guard)) {
            blocking.insert(guard);
        } else {
            pending.extend(task.maze().room(room).doors);
        }
    }
    Some(blocking)
}
