//! Notices a set of flips that the search keeps reaching in different orders.
//!
//! Walking on from new places is cheap, but with few models it can meet one set thousands of times.
//! Such a set is searched once from outside, which dominates every other state with those flips.

use std::collections::HashSet;

/// Sets are counted in this many slots, where a newcomer replaces the set before it.
const SLOTS: usize = 1 << 14;
/// How often a set walks on before it is searched from outside.
const WALKS: u8 = 3;
/// Larger sets cost more to compare than their walks do, and more sets take too much memory.
const LARGEST_SET: usize = 32;
const MOST_SETS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    WalkOn,
    FromOutside,
    Never,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// A hash and a count. Two sets with one hash cost time, but lose no hack.
    counts: Vec<(u32, u8)>,
    searched: HashSet<Vec<u32>>,
}

impl Repeats {
    /// How to treat a state with these flips, this time.
    pub fn visit(&mut self, flips: &[u32], steps: &mut usize) -> Arrival {
        if !(2..=LARGEST_SET).contains(&flips.len()) {
            return Arrival::WalkOn;
        }
        *steps += flips.len();
        self.counts.resize(SLOTS, (0, 0));
        let hash = flips
            .iter()
            .map(|&model| scattered(model))
            .fold(0, u64::wrapping_add);
        let (known, count) = &mut self.counts[hash as usize % SLOTS];
        if *known != (hash >> 32) as u32 {
            *known = (hash >> 32) as u32;
            *count = 0;
        }
        *count = count.saturating_add(1);
        if *count <= WALKS {
            return Arrival::WalkOn;
        }
        let mut set = flips.to_vec();
        set.sort_unstable();
        if self.searched.contains(&set) {
            Arrival::Never
        } else if self.searched.len() < MOST_SETS {
            self.searched.insert(set);
            Arrival::FromOutside
        } else {
            Arrival::WalkOn
        }
    }
}

/// A hash whose sums differ for different sets, as a multiple alone would not.
fn scattered(model: u32) -> u64 {
    let multiple = u64::from(model).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    multiple.wrapping_mul(multiple >> 32 | 1).rotate_left(32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_searched_from_outside_once_in_whatever_order_it_comes() {
        let mut repeats = Repeats::default();
        let orders = [
            [1, 2, 3],
            [3, 2, 1],
            [2, 1, 3],
            [1, 3, 2],
            [3, 1, 2],
            [1, 2, 4],
        ];
        let visits = orders.map(|flips| repeats.visit(&flips, &mut 0));
        let [on, outside, never] = [Arrival::WalkOn, Arrival::FromOutside, Arrival::Never];
        assert_eq!(visits, [on, on, on, outside, never, on]);
    }
}
