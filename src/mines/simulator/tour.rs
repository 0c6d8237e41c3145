//! The shortest route for a robot that knows the field.
//!
//! Nothing blocks the way, so a hunt is a travelling salesman's path through the mines, with
//! distances along rows and columns.

use super::route::{Tour, length};
use super::{bound, search, steer};
use crate::mines::{Cell, Field, Level};

/// Up to this many mines the route is always the shortest.
pub(super) const EXACT_MINES: usize = 18;

pub(super) fn plan(field: &Field, level: Level) -> Tour {
    let swept = steer::sweep_order(field.size());
    if level == Level::Standard {
        // Each move uncovers at most one cell, and the sweep wastes none.
        let stops: Vec<Cell> = swept.skip(1).collect();
        return Tour {
            lower_bound: stops.len(),
            stops,
        };
    }
    let mines: Vec<Cell> = swept.filter(|&cell| field.is_mined(cell)).collect();
    if mines.len() > EXACT_MINES {
        return search::search(field.size(), &mines);
    }
    let stops = exact(&mines);
    Tour {
        lower_bound: length(&stops),
        stops,
    }
}

/// As much of the lower bound `claimed` as can be confirmed, or the length of a route that refutes
/// it.
pub(super) fn recheck(field: &Field, level: Level, claimed: usize) -> Result<usize, usize> {
    // Spanning trees confirm most true bounds at a fraction of the cost of a plan.
    if field.mines().len() > 1 && bound::lower_bound(field.mines(), claimed) >= claimed {
        return Ok(claimed);
    }
    let tour = plan(field, level);
    let found = length(&tour.stops);
    if found < claimed {
        Err(found)
    } else {
        Ok(claimed.min(tour.lower_bound))
    }
}

/// Held and Karp's dynamic programme over the sets of mines.
pub(super) fn exact(mines: &[Cell]) -> Vec<Cell> {
    const NEVER: i16 = i16::MAX / 2;
    let count = mines.len();
    let distances = |from: Cell| {
        mines
            .iter()
            .map(|&to| from.distance(to) as i16)
            .collect::<Vec<_>>()
    };
    let between: Vec<Vec<i16>> = mines.iter().map(|&mine| distances(mine)).collect();
    let sets = 1usize << count;
    // `fewest[place(set, first)]` moves visit all of `set`, starting on its member `first`.
    let place = |set: usize, first: usize| set * count + first;
    let mut fewest = vec![NEVER; sets * count];
    for set in 1..sets {
        for first in (0..count).filter(|first| (set >> first) & 1 == 1) {
            let rest = set ^ (1 << first);
            let from_each = &fewest[place(rest, 0)..place(rest, count)];
            let onwards = from_each.iter().zip(&between[first]);
            // Nothing can wrap; saying so lets the compiler use vector instructions.
            let totals = onwards.map(|(rest, step)| rest.wrapping_add(*step));
            let best = totals.fold(NEVER, i16::min);
            fewest[place(set, first)] = if rest == 0 { 0 } else { best };
        }
    }
    let mut stops = Vec::new();
    let mut set = sets - 1;
    while set != 0 {
        let steps = distances(stops.last().copied().unwrap_or(Cell::START));
        let next = (0..count)
            .min_by_key(|&mine| steps[mine] + fewest[place(set, mine)])
            .expect("a mine is left");
        stops.push(mines[next]);
        set ^= 1 << next;
    }
    stops
}
