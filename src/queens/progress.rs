//! What a running search knows so far.

use crate::trusted::queens::placement::Spaced;
use std::fmt;

/// A view of a search's current question, for another thread. It displays as a line for a person.
/// Nothing in it has been cross-validated.
#[derive(Clone, Debug, Default)]
pub struct Progress(crate::progress::Progress<Discovered>);

/// What a [`Progress`] holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Discovered {
    /// The rows with which the first solution is known to start.
    start: Vec<u32>,
    pub(super) found: u128,
    pub(super) parts_done: usize,
    pub(super) parts: usize,
    pub(super) proving: bool,
}

impl Progress {
    /// How many solutions have been listed or counted.
    pub fn found(&self) -> u128 {
        self.0.get().found
    }

    /// The share of a count that is done, from 0 to 1. Other questions cannot tell.
    pub fn fraction(&self) -> Option<f64> {
        let known = self.0.get();
        (known.parts > 0).then(|| known.parts_done as f64 / known.parts as f64)
    }

    pub(super) fn update(&self, change: impl FnOnce(&mut Discovered)) {
        self.0.update(change);
    }

    pub(super) fn reset(&self) {
        self.0.set(Discovered::default());
    }

    pub(super) fn first_starts_with(&self, rows: &[u32]) {
        self.update(|known| {
            if rows.len() > known.start.len() {
                known.start = rows.to_vec();
            }
        });
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Discovered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = self.found;
        if self.proving {
            write!(f, "the answer is known, but not yet proved")
        } else if self.parts > 0 {
            // Rounded down, so that 100% means done.
            let share = 10_000 * self.parts_done as u64 / self.parts as u64;
            write!(f, "{}.{:02}% counted; ", share / 100, share % 100)?;
            write!(f, "at least {found} solutions")
        } else if found > 0 {
            let plural = if found == 1 { "" } else { "s" };
            write!(f, "at least {found} solution{plural}")
        } else if !self.start.is_empty() {
            write!(f, "the first solution starts with {}", Spaced(&self.start))
        } else {
            write!(f, "no solution is known yet")
        }
    }
}
