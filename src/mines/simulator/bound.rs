//! A lower bound on the moves that visit every mine, after Held and Karp.
//!
//! A route is a spanning tree of the mines, a link from the start to one mine, and a free link out
//! of one mine; each mine then has exactly two links. So a toll on every link at a mine raises
//! every route by twice that toll, and the cheapest tree with its two links, less twice the tolls,
//! is a bound whatever the tolls are. They are tuned in floating point, but the bound is all in
//! integers.

use crate::mines::Cell;

/// Tolls are in this many parts of a move.
const PARTS: i64 = 1 << 10;
const ROUNDS: usize = 120;
/// The share of the gap that the first round aims to close, and how that shrinks with each round.
const FIRST_PACE: f64 = 1.5;
const SLOWING: f64 = 0.96;

/// `known` is the length of some route; it only guides the tuning.
pub(super) fn lower_bound(mines: &[Cell], known: usize) -> usize {
    let mut tolls = vec![0; mines.len()];
    let mut best = mines.len();
    let mut pace = FIRST_PACE;
    for _ in 0..ROUNDS {
        if best >= known {
            break;
        }
        let (cost, links) = cheapest_tree(mines, &tolls);
        let bound = cost - 2 * tolls.iter().sum::<i64>();
        best = best.max((bound.max(0) as usize).div_ceil(PARTS as usize));
        let gap = known as i64 * PARTS - bound;
        adjust(&mut tolls, &links, pace * gap as f64);
        pace *= SLOWING;
    }
    best
}

/// A subgradient step that aims to raise the bound by `gain`: a mine with over two links gets
/// dearer, and one with fewer cheaper.
fn adjust(tolls: &mut [i64], links: &[i64], gain: f64) {
    let excesses = links.iter().map(|count| count - 2);
    let imbalance: i64 = excesses.clone().map(|excess| excess.pow(2)).sum();
    let step = (gain / imbalance.max(1) as f64) as i64;
    for (toll, excess) in tolls.iter_mut().zip(excesses) {
        *toll += step * excess;
    }
}

/// The cost of the cheapest tree with its two extra links, by Prim's method, and the links at each
/// mine.
fn cheapest_tree(mines: &[Cell], tolls: &[i64]) -> (i64, Vec<i64>) {
    let price = |from: Cell, to: usize| PARTS * from.distance(mines[to]) as i64 + tolls[to];
    let mut cost = 0;
    let mut links = vec![0; mines.len()];
    let way_in = (0..mines.len())
        .map(|mine| (price(Cell::START, mine), mine))
        .min();
    let way_out = tolls.iter().copied().zip(0..).min();
    for (price, mine) in way_in.into_iter().chain(way_out) {
        cost += price;
        links[mine] += 1;
    }
    // Each mine outside the tree, with the price and the other end of its cheapest link into it.
    let mut outside: Vec<(usize, i64, usize)> =
        (1..mines.len()).map(|mine| (mine, i64::MAX, 0)).collect();
    let mut newest = 0;
    while !outside.is_empty() {
        let mut nearest = (i64::MAX, 0);
        for (place, (mine, cheapest, other)) in outside.iter_mut().enumerate() {
            let offer = price(mines[newest], *mine) + tolls[newest];
            if offer < *cheapest {
                *cheapest = offer;
                *other = newest;
            }
            if *cheapest < nearest.0 {
                nearest = (*cheapest, place);
            }
        }
        let (mine, price, other) = outside.swap_remove(nearest.1);
        cost += price;
        links[mine] += 1;
        links[other] += 1;
        newest = mine;
    }
    (cost, links)
}
