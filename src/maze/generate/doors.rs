//! Where the doors lead. Every room can be reached from the entrance.

use super::Shape;
use crate::maze::{ENTRANCE, EXIT};
use crate::random::Random;
use std::collections::VecDeque;

pub(super) struct DoorPlan {
    /// The doors of each room; entry 0 is unused.
    pub doors: Vec<[u32; 2]>,
    /// Rooms that must be made impassable, or they would offer a route that is too short.
    pub sealed: Vec<u32>,
}

/// The fewest rooms with which every route through `shape` can be `depth` rooms long.
pub(super) fn fewest_rooms(shape: Shape, depth: u32) -> u64 {
    if shape == Shape::Tree {
        2 * u64::from(depth) - 1
    } else {
        depth.into()
    }
}

impl DoorPlan {
    /// Doors by which every route that avoids the sealed rooms visits at least `depth` rooms.
    pub fn new(shape: Shape, rooms: u32, depth: u32, random: &mut Random) -> DoorPlan {
        let mut plan = DoorPlan {
            doors: vec![[EXIT; 2]; rooms as usize + 1],
            sealed: Vec::new(),
        };
        match shape {
            Shape::Tree => plan.tree(rooms, depth, random),
            Shape::Dag | Shape::Cyclic => plan.layers(rooms, depth, shape == Shape::Cyclic, random),
            Shape::Corridor => {
                for room in 1..rooms {
                    plan.doors[room as usize] = [room + 1; 2];
                }
            }
        }
        plan
    }

    /// A full top of `depth` levels, or if the rooms do not suffice a spine between sealed rooms.
    /// The other rooms each replace a random exit.
    fn tree(&mut self, rooms: u32, depth: u32, random: &mut Random) {
        let full = depth < 32 && (1 << depth) - 1 <= rooms;
        let mut level = vec![ENTRANCE];
        let mut last = ENTRANCE;
        for below in 2..=depth {
            let first = last + 1;
            for room in level {
                self.doors[room as usize] = [last + 1, last + 2];
                last += 2;
            }
            level = (first..=last).collect();
            if !full && below < depth {
                self.sealed.push(level.swap_remove(random.below(2)));
            }
        }
        let leaves = (1..=last).filter(|&room| self.doors[room as usize][0] == EXIT);
        let mut exits: Vec<(u32, u8)> = leaves.flat_map(|room| [(room, 0), (room, 1)]).collect();
        for room in last + 1..=rooms {
            let (parent, side) = exits.swap_remove(random.below(exits.len()));
            self.doors[parent as usize][side as usize] = room;
            exits.extend([(room, 0), (room, 1)]);
        }
    }

    /// Layers that widen to the square root of `rooms`. One door leads into each room from the
    /// layer before; a spare door leads to the next layer, past it, or if `cyclic` back.
    fn layers(&mut self, rooms: u32, depth: u32, cyclic: bool, random: &mut Random) {
        let starts = layer_starts(rooms, depth);
        for layer in 0..starts.len() - 1 {
            let start = |ahead: usize| starts[(layer + ahead).min(starts.len() - 1)];
            // The first rooms of this layer and of the three after it.
            let (this, next, second, third) = (start(0), start(1), start(2), start(3));
            let is_last = next == second;
            let may_skip = layer + 2 >= depth as usize && second < third;
            let furthest_back = this.saturating_sub(4 * rooms.isqrt()).max(1);
            let mut targets: Vec<u32> = (next..second).collect();
            while targets.len() < 2 * (next - this) as usize {
                // Three spare doors in ten lead back, and one skips a layer.
                let tenth = random.below(10);
                let spare_door = if cyclic && tenth < 3 {
                    random.between(furthest_back, next - 1)
                } else if is_last {
                    EXIT
                } else if may_skip && tenth == 3 {
                    random.between(second, third - 1)
                } else {
                    random.between(next, second - 1)
                };
                targets.push(spare_door);
            }
            random.shuffle(&mut targets);
            let doors = &mut self.doors[this as usize..next as usize];
            doors.as_flattened_mut().copy_from_slice(&targets);
        }
        if cyclic {
            self.doors[rooms as usize] = [EXIT, ENTRANCE];
        }
    }

    /// For each room, the rooms on its shortest way out past no sealed room, or 0 if it has none.
    pub fn distances(&self) -> Vec<u32> {
        // The doors into each room, as linked lists of `2 * room + side`.
        let rooms = self.doors.len();
        let mut first = vec![0; rooms];
        let mut next = vec![0; 2 * rooms];
        for (door, &target) in self.doors.as_flattened().iter().enumerate().skip(2) {
            next[door] = first[target as usize];
            first[target as usize] = door as u32;
        }
        let mut distances = vec![0; rooms];
        let mut met = vec![false; rooms];
        for &room in &self.sealed {
            met[room as usize] = true;
        }
        let mut queue = VecDeque::from([EXIT as usize]);
        while let Some(target) = queue.pop_front() {
            let mut door = first[target] as usize;
            while door != 0 {
                let room = door / 2;
                if !met[room] {
                    met[room] = true;
                    distances[room] = distances[target] + 1;
                    queue.push_back(room);
                }
                door = next[door] as usize;
            }
        }
        distances
    }
}

/// The first room of each of at least `depth` layers, and then one past the last room.
fn layer_starts(rooms: u32, depth: u32) -> Vec<u32> {
    let mut starts = vec![ENTRANCE];
    let mut start = ENTRANCE;
    let mut width = 1;
    while start <= rooms {
        let still_needed = depth.saturating_sub(starts.len() as u32);
        width = width.min(rooms + 1 - start - still_needed);
        start += width;
        starts.push(start);
        width = (2 * width).min(rooms.isqrt().max(2));
    }
    starts
}
