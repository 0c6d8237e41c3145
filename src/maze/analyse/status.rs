//! How far an analysis has got.

use super::partial::seal_bounds;
use crate::maze::bounds::Bounds;
use crate::trusted::maze::analysis::AnalysisPart;
use crate::trusted::text::counted;
use std::fmt;

/// Each figure is there while its part is at work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Status {
    pub(super) answer: Option<Bounds>,
    /// The best hacks that have been found.
    pub(super) hacks: Option<usize>,
    /// The rooms that `why` may or may not need.
    pub(super) undecided_rooms: Option<usize>,
    pub(super) seal: Option<Bounds>,
}

impl Status {
    pub(super) fn finish(&mut self, part: AnalysisPart) {
        match part {
            AnalysisPart::Hacks => self.hacks = None,
            AnalysisPart::Why => self.undecided_rooms = None,
            AnalysisPart::Seal => self.seal = None,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        if let Some(hacks) = self.hacks {
            lines.push(format!("hacks: {hacks} so far"));
        }
        if let Some(rooms) = self.undecided_rooms {
            lines.push(format!("why: {} to try", counted(rooms, "room")));
        }
        lines.extend(self.seal.iter().map(|seal| seal_bounds(&seal.known())));
        lines.extend(self.answer.iter().map(Bounds::to_string));
        f.write_str(&lines.join("; "))
    }
}
