//! What is known about a hack while the engines are still at work.

use super::Answer;
use super::hack_order;
use crate::progress::Progress;
use crate::trusted::text::counted;
use std::fmt;

/// Engines only report here and never read back, so neither can lead the other astray.
pub(crate) type Bounds = Progress<Known>;

/// Bounds on the number of flips in the best hack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// No hack has fewer flips.
    pub at_least: usize,
    /// The best working hack met so far.
    pub best: Option<Vec<u32>>,
    /// The rooms of a shortest way out under that hack, which has been replayed.
    pub route: Option<Vec<u32>>,
}

impl Bounds {
    pub(crate) fn raise(&self, at_least: usize) {
        self.update(|known| known.at_least = known.at_least.max(at_least));
    }

    /// Reports a hack within the limit, unless a better one is known.
    pub(crate) fn improve(&self, hack: &[u32]) {
        let is_worse = |best: &Vec<u32>| hack_order(hack) < hack_order(best);
        self.update(|known| {
            if known.best.as_ref().is_none_or(is_worse) {
                known.best = Some(hack.to_vec());
            }
        });
    }

    /// What is known, without the route, which takes a walk.
    pub(crate) fn known(&self) -> Known {
        self.get()
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a hack needs at least {}",
            counted(self.at_least, "flip")
        )?;
        let Some(best) = &self.best else {
            return f.write_str("; none has been found yet");
        };
        let answer = Answer::Flip(best.clone());
        write!(f, " and at most {}; best so far: {answer}", best.len())
    }
}
