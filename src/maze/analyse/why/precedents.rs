//! The ways by which a sweep has got out so far.
//!
//! Where several rooms of a way share a model, it slips through for few flips, and many rooms are
//! needed only to stop it. A search that tries its flips first, and joins it where they meet, need
//! not find it again for each.

use super::needs::{NOTHING, Need};
use rustc_hash::FxHashSet;

/// The most stages that are held for each room of the maze.
const STAGES_PER_ROOM: usize = 16;

/// A room on a way out.
#[derive(Clone, Copy)]
struct Stage {
    room: u32,
    /// What this room and those after it need. Freeing rooms can only make that less.
    need: Need,
    /// The next stage. After the last one, free rooms lead out.
    next: Option<u32>,
}

pub(super) struct Precedents {
    stages: Vec<Stage>,
    /// By room: its stage on the latest way through it.
    latest: Vec<Option<u32>>,
    needs: FxHashSet<Need>,
}

impl Precedents {
    pub fn new(nodes: usize) -> Precedents {
        Precedents {
            stages: Vec::new(),
            latest: vec![None; nodes],
            needs: FxHashSet::default(),
        }
    }

    pub fn has_got_out(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    pub fn note_got_out(&mut self, need: Need) {
        self.needs.insert(need);
    }

    /// What the known way out from the door of `room` needs.
    #[inline]
    pub fn need_from(&self, room: u32) -> Option<Need> {
        Some(self.stages[self.latest[room as usize]? as usize].need)
    }

    /// The rooms of that way, up to the first from which free rooms lead out.
    pub fn way_from(&self, room: u32) -> Vec<u32> {
        let onward = |&stage: &u32| self.stages[stage as usize].next;
        let stages = std::iter::successors(self.latest[room as usize], onward);
        stages.map(|at| self.stages[at as usize].room).collect()
    }

    /// Starts a way at a room from which free rooms lead out.
    pub fn start(&mut self, room: u32) {
        self.add(room, NOTHING, None);
    }

    /// Notes that `need` leads out from `room`, by the known way from `door`.
    pub fn extend(&mut self, room: u32, need: Need, door: u32) {
        self.add(room, need, self.latest[door as usize]);
    }

    /// Forgets the ways once they take too much memory. They only save time.
    pub fn trim(&mut self) {
        if self.stages.len() > STAGES_PER_ROOM * self.latest.len() {
            self.stages.clear();
            self.latest.fill(None);
        }
    }

    fn add(&mut self, room: u32, need: Need, next: Option<u32>) {
        self.latest[room as usize] = Some(self.stages.len() as u32);
        self.stages.push(Stage { room, need, next });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ways_along_one_corridor_do_not_pile_up() {
        let mut precedents = Precedents::new(4);
        for need in 1..100 {
            precedents.start(3);
            precedents.extend(2, need, 3);
            precedents.extend(1, need, 2);
            assert_eq!(precedents.way_from(1), [1, 2, 3]);
            precedents.trim();
            assert!(precedents.stages.len() <= 4 * STAGES_PER_ROOM);
            let is_known = !precedents.stages.is_empty();
            assert_eq!(precedents.need_from(1), is_known.then_some(need));
        }
    }
}
