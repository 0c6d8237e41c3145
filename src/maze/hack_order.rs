//! The order in which hacks compete. The reference search and the tests' truths each state it for
//! themselves, so that a mistake here would show.

/// A key that sorts ascending lists of flips by their length, and then as lists.
pub(crate) fn hack_order(flips: &[u32]) -> (usize, &[u32]) {
    (flips.len(), flips)
}
