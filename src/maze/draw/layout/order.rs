//! The order within each row, chosen for few crossings.

use super::Grid;
use crate::random::Random;

const SWEEPS: usize = 12;
/// Small grids get more fresh starts: this many cells in all, within `MOST_STARTS`.
const EFFORT: usize = 8000;
const MOST_STARTS: usize = 32;
const SWAP_PASSES: usize = 4;

/// Fills the rows in depth-first order, which leaves a forest without crossings.
pub(super) fn depth_first(grid: &mut Grid) {
    let mut seen = vec![false; grid.cells()];
    let mut stack: Vec<usize> = (0..grid.boxes)
        .rev()
        .filter(|&cell| grid.above[cell].is_empty())
        .collect();
    while let Some(cell) = stack.pop() {
        if !seen[cell] {
            seen[cell] = true;
            grid.rows[grid.layer[cell]].push(cell);
            stack.extend(grid.below[cell].iter().rev());
        }
    }
}

/// Sweeps down and up by barycentres, from several seeded starts, and keeps the best order met.
pub(super) fn untangle(grid: &mut Grid) {
    let mut rows = grid.rows.clone();
    let mut random = Random::new(0);
    let mut fewest = crossings(grid, &rows, &grid.places(&rows));
    for _ in 0..(EFFORT / grid.cells()).clamp(1, MOST_STARTS) {
        let mut places = grid.places(&rows);
        for sweep in 0..SWEEPS {
            if fewest == 0 {
                return;
            }
            improve(grid, &mut rows, &mut places, sweep % 2 == 0);
            let count = crossings(grid, &rows, &places);
            if count < fewest {
                fewest = count;
                grid.rows = rows.clone();
            }
        }
        for row in &mut rows {
            random.shuffle(row);
        }
    }
}

/// One sweep by barycentres, and then swaps of neighbours.
fn improve(grid: &Grid, rows: &mut [Vec<usize>], places: &mut [usize], downwards: bool) {
    if downwards {
        for row in rows.iter_mut() {
            sort_by_barycentre(row, &grid.above, places);
        }
    } else {
        for row in rows.iter_mut().rev() {
            sort_by_barycentre(row, &grid.below, places);
        }
    }
    for pass in 0..SWAP_PASSES {
        // Swaps that gain nothing let a long link work its way past another.
        let on_ties = pass == 1;
        for row in rows.iter_mut() {
            swap_neighbours(grid, row, places, on_ties);
        }
    }
}

/// Cells with no neighbours keep their places.
fn sort_by_barycentre(row: &mut [usize], neighbours: &[Vec<usize>], places: &mut [usize]) {
    let barycentre = |cell: usize| {
        let total: usize = neighbours[cell].iter().map(|&other| places[other]).sum();
        total as f64 / neighbours[cell].len() as f64
    };
    let mut free_places = Vec::new();
    let mut movable = Vec::new();
    for (place, &cell) in row.iter().enumerate() {
        if !neighbours[cell].is_empty() {
            free_places.push(place);
            movable.push((barycentre(cell), cell));
        }
    }
    movable.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (place, (_, cell)) in free_places.into_iter().zip(movable) {
        row[place] = cell;
        places[cell] = place;
    }
}

fn swap_neighbours(grid: &Grid, row: &mut [usize], places: &mut [usize], on_ties: bool) {
    for place in 1..row.len() {
        let (left, right) = (row[place - 1], row[place]);
        // The crossings between the links of the two.
        let mut now = 0;
        let mut swapped = 0;
        for side in [&grid.above, &grid.below] {
            for &ours in &side[left] {
                for &theirs in &side[right] {
                    now += usize::from(places[ours] > places[theirs]);
                    swapped += usize::from(places[ours] < places[theirs]);
                }
            }
        }
        if swapped < now || (on_ties && now > 0 && swapped == now) {
            row.swap(place - 1, place);
            places.swap(left, right);
        }
    }
}

fn crossings(grid: &Grid, rows: &[Vec<usize>], places: &[usize]) -> usize {
    let mut count = 0;
    for row in rows {
        // Where the links of the cells so far end, in ascending order.
        let mut ends: Vec<usize> = Vec::new();
        for &cell in row {
            let own = || grid.below[cell].iter().map(|&next| places[next]);
            for end in own() {
                count += ends.len() - ends.partition_point(|&other| other <= end);
            }
            for end in own() {
                ends.insert(ends.partition_point(|&other| other <= end), end);
            }
        }
    }
    count
}
