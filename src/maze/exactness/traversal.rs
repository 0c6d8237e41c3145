//! The maze as an author may follow it: from the entrance on, or from the exits back.

use crate::maze::{ENTRANCE, EXIT, Maze};

/// Stands for a room before the first ones, and has no guard.
pub(super) const START: u32 = 0;

/// There is a way out exactly if passable rooms lead from [`START`] to an end.
pub(super) struct Traversal {
    /// By room: the rooms that may come next, and those of them that a shortest route can take.
    next: Vec<Vec<u32>>,
    useful: Vec<Vec<u32>>,
    is_end: Vec<bool>,
}

impl Traversal {
    /// The one from the entrance, and the one from the exits.
    pub fn both(maze: &Maze) -> [Traversal; 2] {
        let [mut on, mut back] = [(); 2].map(|()| Traversal::empty(maze));
        on.next[START as usize].push(ENTRANCE);
        back.is_end[ENTRANCE as usize] = true;
        for (number, room) in maze.rooms() {
            let mut doors = room.doors.to_vec();
            doors.sort_unstable();
            doors.dedup();
            for door in doors {
                if door == EXIT {
                    on.is_end[number as usize] = true;
                    back.next[START as usize].push(number);
                } else {
                    on.next[number as usize].push(door);
                    back.next[door as usize].push(number);
                }
            }
        }

        let (from_entrance, to_exit) = (on.reached(), back.reached());
        let is_between = |room: u32| from_entrance[room as usize] && to_exit[room as usize];
        for room in (1..=maze.room_count()).filter(|&room| is_between(room)) {
            if room == ENTRANCE {
                on.useful[START as usize].push(room);
            }
            if on.is_end(room) {
                back.useful[START as usize].push(room);
                continue;
            }
            for &door in &on.next[room as usize] {
                if door != room && door != ENTRANCE && is_between(door) {
                    on.useful[room as usize].push(door);
                    back.useful[door as usize].push(room);
                }
            }
        }
        [on, back]
    }

    fn empty(maze: &Maze) -> Traversal {
        let size = maze.room_count() as usize + 1;
        Traversal {
            next: vec![Vec::new(); size],
            useful: vec![Vec::new(); size],
            is_end: vec![false; size],
        }
    }

    /// By room, whether doors lead there without passing an end.
    fn reached(&self) -> Vec<bool> {
        let mut reached = vec![false; self.size()];
        let mut pending = vec![START];
        while let Some(room) = pending.pop() {
            if !std::mem::replace(&mut reached[room as usize], true) && !self.is_end(room) {
                pending.extend(self.next(room));
            }
        }
        reached
    }

    /// The number of rooms, [`START`] included.
    pub fn size(&self) -> usize {
        self.next.len()
    }

    pub fn next(&self, room: u32) -> &[u32] {
        &self.next[room as usize]
    }

    pub fn useful(&self, room: u32) -> &[u32] {
        &self.useful[room as usize]
    }

    pub fn is_end(&self, room: u32) -> bool {
        self.is_end[room as usize]
    }
}
