//! From cells to coordinates: the height of each layer, and where each link meets its boxes.

use super::{Floorplan, Grid, Link, Point, Size};

const LAYER_GAP: f64 = 32.0;
/// Layers stand further apart by this share of the widest sideways run between them.
const SLOPE: f64 = 0.14;
const WIDEST_GAP: f64 = 150.0;
const PORT_GAP: f64 = 16.0;
/// A port leans this share of the way towards its link's next cell, within a share of its reach.
const LEAN: f64 = 0.3;
const LEAN_REACH: f64 = 0.7;
/// Links keep this far from a box's corners.
const CORNER: f64 = 12.0;

pub(super) fn connect(
    grid: &Grid,
    mut centres: Vec<f64>,
    sizes: &[Size],
    links: &[Link],
) -> Floorplan {
    let half_width = |cell: usize| grid.widths[cell] / 2.0;
    let left_edges = (0..grid.cells()).map(|cell| centres[cell] - half_width(cell));
    let left = left_edges.fold(f64::MAX, f64::min);
    for x in &mut centres {
        *x = (*x - left).round();
    }
    let right_edges = (0..grid.cells()).map(|cell| centres[cell] + half_width(cell));
    let width = right_edges.fold(0.0, f64::max);

    let bands = bands(grid, &centres, sizes);
    let band = |cell: usize| bands[grid.layer[cell]];
    let starts = ports(grid, &centres, sizes, |chain| (chain[0], chain[1]));
    let ends = ports(grid, &centres, sizes, |chain| {
        (chain[chain.len() - 1], chain[chain.len() - 2])
    });
    let point = |x, y| Point { x, y };
    let mut wires = Vec::new();
    for (link, chain) in grid.chains.iter().enumerate() {
        let &[first, ref lanes @ .., last] = &chain[..] else {
            unreachable!("a link joins two boxes");
        };
        let mut wire = vec![
            point(starts[link], band(first).top + sizes[first].height),
            point(starts[link], band(first).bottom),
        ];
        for &lane in lanes {
            wire.push(point(centres[lane], band(lane).top));
            wire.push(point(centres[lane], band(lane).bottom));
        }
        wire.push(point(ends[link], band(last).top));
        wire.dedup();
        if first != links[link].from {
            wire.reverse();
        }
        wires.push(wire);
    }
    let corner = |cell: usize| point(centres[cell] - sizes[cell].width / 2.0, band(cell).top);
    Floorplan {
        corners: (0..sizes.len()).map(corner).collect(),
        wires,
        width,
        height: bands.last().map_or(0.0, |band| band.bottom),
    }
}

/// The heights between which a layer's boxes stand.
#[derive(Clone, Copy)]
struct Band {
    top: f64,
    bottom: f64,
}

fn bands(grid: &Grid, centres: &[f64], sizes: &[Size]) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut top = 0.0;
    for row in &grid.rows {
        let mut height: f64 = 0.0;
        let mut run: f64 = 0.0;
        for &cell in row {
            if !grid.is_lane(cell) {
                height = height.max(sizes[cell].height);
            }
            for &next in &grid.below[cell] {
                run = run.max((centres[cell] - centres[next]).abs());
            }
        }
        let bottom = top + height;
        bands.push(Band { top, bottom });
        top = bottom + (LAYER_GAP + SLOPE * run).min(WIDEST_GAP).round();
    }
    bands
}

/// Where each link meets the box at one of its ends. `end` gives that box and the cell next to it.
fn ports(
    grid: &Grid,
    centres: &[f64],
    sizes: &[Size],
    end: impl Fn(&[usize]) -> (usize, usize),
) -> Vec<f64> {
    let mut meeting = vec![Vec::new(); sizes.len()];
    for (link, chain) in grid.chains.iter().enumerate() {
        let (cell, next) = end(chain);
        meeting[cell].push((centres[next] - centres[cell], link));
    }
    let mut ports = vec![0.0; grid.chains.len()];
    for (cell, mut links) in meeting.into_iter().enumerate() {
        links.sort_by(|a, b| a.0.total_cmp(&b.0));
        let reach = if links.len() > 1 {
            sizes[cell].width / 2.0 - CORNER
        } else {
            0.0
        };
        let furthest = reach * LEAN_REACH;
        let lean = |&(offset, _): &(f64, usize)| (offset * LEAN).clamp(-furthest, furthest);
        let offsets = spread_evenly(links.iter().map(lean).collect(), reach);
        for (&(_, link), offset) in links.iter().zip(offsets) {
            ports[link] = centres[cell] + offset.round();
        }
    }
    ports
}

/// Moves ascending `wishes` apart, favouring neither side.
fn spread_evenly(wishes: Vec<f64>, reach: f64) -> Vec<f64> {
    let mirror = |places: &[f64]| -> Vec<f64> { places.iter().rev().map(|x| -x).collect() };
    let leftwards = mirror(&spread(mirror(&wishes), reach));
    let rightwards = spread(wishes, reach);
    let both = leftwards.into_iter().zip(rightwards);
    both.map(|(left, right)| (left + right) / 2.0).collect()
}

/// Moves ascending `wishes` apart, to the right where `-reach..=reach` has room.
fn spread(mut wishes: Vec<f64>, reach: f64) -> Vec<f64> {
    let count = wishes.len();
    let gap = PORT_GAP.min(2.0 * reach / (count.max(2) - 1) as f64);
    let mut least = -reach;
    for (index, x) in wishes.iter_mut().enumerate() {
        let most = reach - gap * (count - 1 - index) as f64;
        *x = x.max(least).min(most);
        least = *x + gap;
    }
    wishes
}
