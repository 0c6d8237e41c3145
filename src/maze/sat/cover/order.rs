//! One case split that shows a hack to be the best, in size and in order alike.
//!
//! Go through the models in ascending order, agreeing with the hack so far. A set that first
//! differs by lacking one of its models is a rival only with fewer flips. One that first differs by
//! an extra model is a rival with as many. These cases are disjoint, so together they cost about
//! one search. A rival of the same size replaces the hack, and all that was shown so far stands.

use super::branch::CoverSearch;
use super::node::Node;
use super::share;
use crate::maze::bounds::Bounds;
use crate::maze::sat::Unfinished;
use crate::trusted::logic::Lit;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// No hack has fewer flips; only the order is open.
    Order,
    /// There may be one with fewer.
    Fewest,
    /// Every case must be closed in the log, and the hack is not to be replaced.
    Proof,
}

/// Makes `hack` the first of its size, unless a rival is met that needs a fresh start.
pub(super) fn settle(
    search: &mut CoverSearch,
    hack: &mut Vec<u32>,
    goal: Goal,
    bounds: &Bounds,
) -> Result<Option<Vec<u32>>, Unfinished> {
    let size = hack.len();
    let mut node = search.root.clone();
    let mut undecided = BTreeSet::new();
    let mut is_stale = true;
    let mut position = 0;
    let mut model = 0;
    while position < size {
        model += 1;
        let flip = Lit::new(model, true);
        if is_stale && search.case.guard_of(model).is_none() {
            search.tighten(&mut node, size)?;
            undecided = node.guards.iter().map(|guard| guard.variable()).collect();
            is_stale = false;
        }
        if search.case.guard_of(model).is_none() {
            // A flip that meets no open row is wasted, but a proof has to say so.
            let needs_search = match model == hack[position] {
                true => goal != Goal::Order,
                false => goal == Goal::Proof || undecided.contains(&model),
            };
            while needs_search && let Some(rival) = differing(search, &node, flip, hack, position)?
            {
                if goal == Goal::Proof || rival.len() < size {
                    search.case.undo(0);
                    return Ok(Some(rival));
                }
                bounds.improve(&rival);
                *hack = rival;
                if goal == Goal::Order {
                    break;
                }
            }
            is_stale = model == hack[position];
            search.case.fix(if is_stale { flip } else { !flip });
        }
        position += usize::from(model == hack[position]);
    }
    // What is left holds all of the hack.
    search.log.bound(1, []);
    search.case.undo(0);
    Ok(None)
}

/// A rival that first differs from `hack` at `flip`.
fn differing(
    search: &mut CoverSearch,
    node: &Node,
    flip: Lit,
    hack: &[u32],
    position: usize,
) -> Result<Option<Vec<u32>>, Unfinished> {
    let (guard, most) = match flip.variable() == hack[position] {
        true => (!flip, hack.len() - 1),
        false => (flip, hack.len()),
    };
    let fixed = search.case.fixed().len();
    search.log.split(guard);
    search.case.fix(guard);
    let rival = share::below(search, node, most)?;
    search.case.undo(fixed);
    Ok(rival)
}
